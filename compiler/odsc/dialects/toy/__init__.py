"""What the toy dialect's definition leaves to hooks."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import toy
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    Diagnostic,
    FunctionType,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    SymbolRefAttr,
    SymbolTables,
    TensorType,
    Type,
    Value,
)
from odsgen.ir.rewrite.folding import Constants
from odsgen.ir.shapes import have_compatible_shapes

toy.DIALECT.allows_inlining = True


def _could_be(actual: Type, declared: Type) -> bool:
    """Whether the types are equal, but for a shape that one of them leaves open."""
    are_tensors = isinstance(actual, TensorType) and isinstance(declared, TensorType)
    return actual is declared or (are_tensors and have_compatible_shapes(actual, declared))


# Syntax


@implements(toy.parse_binary_types)
def parse_binary_types(parser: Parser, /) -> tuple[Type, Type, Type]:
    at, type = parser.mark(), parser.type()
    if not isinstance(type, FunctionType):
        return type, type, type
    if (len(type.inputs), len(type.results)) != (2, 1):
        raise parser.error("expected two operand types and one result type", at)
    return type.inputs[0], type.inputs[1], type.results[0]


@implements(toy.print_binary_types)
def print_binary_types(printer: Printer, op: Operation, lhs: Type, rhs: Type, result: Type, /) -> None:
    printer.type(result if lhs is rhs is result else FunctionType((lhs, rhs), (result,)))


# Verifiers


@implements(toy.StructType.verify)
def verify_struct_type(struct: toy.StructType, /) -> None:
    for member in struct.element_types:
        if not isinstance(member, TensorType | toy.StructType):
            raise Diagnostic(f"element type for a struct must either be a TensorType or a StructType, got: '{member}'")


@implements(toy.AddOp.verify, toy.MulOp.verify)
def verify_binary(op: Operation, /) -> None:
    lhs, rhs = (operand.type for operand in op.operands)
    if not have_compatible_shapes(lhs, rhs):
        raise op.op_error(f"has operands of different shapes: '{lhs}' and '{rhs}'")
    if not have_compatible_shapes(lhs, rhs, op.result.type):
        raise op.op_error(f"result '{op.result.type}' must have the shape of the operands")


@implements(toy.ReshapeOp.verify)
def verify_reshape(op: toy.ReshapeOp, /) -> None:
    source, target = op.input.type, op.result.type
    if not (isinstance(source, RankedTensorType) and isinstance(target, RankedTensorType) and source.has_static_shape):
        return
    if source.rank and source.num_elements != target.num_elements:
        raise op.op_error(
            f"cannot reshape {source.num_elements} elements into '{target}', which has {target.num_elements}"
        )


@implements(toy.TransposeOp.verify)
def verify_transpose(op: toy.TransposeOp, /) -> None:
    if not _could_be(_transposed(op.input.type), op.result.type):
        raise op.error("expected result shape to be a transpose of the input")


@implements(toy.ReturnOp.verify)
def verify_return(op: toy.ReturnOp, /) -> None:
    if len(op.input) > 1:
        raise op.op_error("expects at most 1 return operand")
    results = _signature(op.parent).results
    if len(op.input) != len(results):
        counts = f"({len(op.input)}) as the enclosing function ({len(results)})"
        raise op.op_error(f"does not return the same number of values {counts}")
    if results and not _could_be(op.input[0].type, results[0]):
        raise op.error(
            f"type of return operand ('{op.input[0].type}') doesn't match function result type ('{results[0]}')"
        )


@implements(toy.GenericCallOp.verify_symbol_uses)
def verify_callee(op: toy.GenericCallOp, symbols: SymbolTables, /) -> None:
    callee = symbols.lookup(op, op.callee)
    if not isinstance(callee, toy.FuncOp):
        raise op.op_error(f"'{op.callee}' does not reference a valid function")
    signature = _signature(callee)
    for values, types in ((op.operands, signature.inputs), (op.results, signature.results)):
        if len(values) != len(types) or not all(map(_could_be, [value.type for value in values], types)):
            raise op.op_error(f"does not match the type of '{op.callee}', which is '{signature}'")


def _signature(function: Operation | None) -> FunctionType:
    assert isinstance(function, toy.FuncOp) and isinstance(function.function_type, FunctionType)
    return function.function_type


@implements(toy.StructAccessOp.verify)
def verify_struct_access(op: toy.StructAccessOp, /) -> None:
    assert isinstance(op.input.type, toy.StructType)
    members = op.input.type.element_types
    if not 0 <= op.index < len(members):
        raise op.op_error("index should be within the range of the input struct type")
    if not _could_be(op.output.type, members[op.index]):
        raise op.op_error("must have the same result type as the struct element referred to by the index")


@implements(toy.StructConstantOp.verify)
def verify_struct_constant(op: toy.StructConstantOp, /) -> None:
    if not _initializes(op.attributes["value"], op.output.type):
        raise op.op_error(f"value does not fit the type '{op.output.type}'")


def _initializes(value: Attribute, type: Type) -> bool:
    if isinstance(type, toy.StructType):
        members = type.element_types
        return isinstance(value, ArrayAttr) and len(value) == len(members) and all(map(_initializes, value, members))
    if not isinstance(value, DenseElementsAttr) or not isinstance(type, TensorType):
        return False
    return value.element_type is type.element_type and _could_be(value.type, type)


@implements(toy.CastOp.are_cast_compatible)
def are_cast_compatible(inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
    return _could_be(inputs[0], outputs[0])


# Shape inference


@implements(toy.AddOp.infer_shapes, toy.MulOp.infer_shapes, toy.CastOp.infer_shapes)
def take_shape_of_operand(op: Operation, /) -> None:
    op.result.type = op.operands[0].type


@implements(toy.TransposeOp.infer_shapes)
def reverse_shape(op: toy.TransposeOp, /) -> None:
    op.result.type = _transposed(op.input.type)


def _transposed(type: Type) -> Type:
    return type.with_shape(type.shape[::-1]) if isinstance(type, RankedTensorType) else type


@implements(toy.StructAccessOp.infer_shapes)
def take_shape_of_member(op: toy.StructAccessOp, /) -> None:
    if isinstance(member := _literal(op.output), DenseElementsAttr):
        op.output.type = member.type


def _member(struct: Attribute | None, index: int) -> Attribute | None:
    return struct.elements[index] if isinstance(struct, ArrayAttr) else None


def _literal(value: Value) -> Attribute | None:
    op = value.defining_op
    if isinstance(op, toy.StructAccessOp):
        return _member(_literal(op.input), op.index)
    return op.attributes["value"] if isinstance(op, toy.StructConstantOp) else None


# Calls


@implements(toy.GenericCallOp.get_callable_for_callee)
def get_callee(op: toy.GenericCallOp, /) -> SymbolRefAttr:
    return SymbolRefAttr(op.callee)


@implements(toy.GenericCallOp.get_arg_operands)
def get_arguments(op: toy.GenericCallOp, /) -> Sequence[Value]:
    return op.inputs


@toy.DIALECT.cast_materializer
def materialize_cast(value: Value, type: Type) -> Operation | None:
    return toy.CastOp(type, value)


# Folding


@toy.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(value, ArrayAttr):
        return toy.StructConstantOp(type, value)
    return toy.ConstantOp(value) if isinstance(value, DenseElementsAttr) and value.type is type else None


implements(toy.ConstantOp.fold, toy.StructConstantOp.fold)(fold_constant)


@implements(toy.StructAccessOp.fold)
def fold_struct_access(op: toy.StructAccessOp, constants: Constants, /) -> Attribute | None:
    return _member(constants[0], op.index)


load_patterns_lazily(toy.DIALECT)
