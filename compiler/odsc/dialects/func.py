"""Hooks of the func dialect."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import func
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, FunctionType, Operation, SymbolRefAttr, SymbolTables, Type, TypeAttr, Value
from odsgen.ir.rewrite import Rewriter, constant_value

func.DIALECT.allows_inlining = True


@func.DIALECT.constant_materializer
def materialize_function(value: Attribute, type: Type) -> Operation | None:
    names_function = isinstance(value, SymbolRefAttr) and not value.nested and isinstance(type, FunctionType)
    return func.ConstantOp(type, cast(SymbolRefAttr, value)) if names_function else None


def signature(function: Operation) -> FunctionType:
    return cast(FunctionType, cast(TypeAttr, function.attributes["function_type"]).value)


@implements(func.FuncOp.get_default_dialect)
def default_dialect() -> str:
    return "func"


@implements(func.ReturnOp.verify)
def verify_return(op: func.ReturnOp, /) -> None:
    function = cast(func.FuncOp, op.parent)
    results = signature(function).results
    if len(op.operands) != len(results):
        raise op.op_error(
            f"has {len(op.operands)} operands, but enclosing function (@{function.sym_name}) returns {len(results)}"
        )
    for position, operand in enumerate(op.operands):
        if operand.type is not results[position]:
            raise op.error(
                f"type of return operand {position} ('{operand.type}') doesn't match function result type "
                f"('{results[position]}') in function @{function.sym_name}"
            )


@implements(func.CallOp.verify_symbol_uses)
def verify_callee(op: func.CallOp, symbols: SymbolTables, /) -> None:
    callee = symbols.lookup(op, op.callee)
    if not isinstance(callee, func.FuncOp):
        raise op.op_error(f"'{op.callee}' does not reference a valid function")
    expected = signature(callee)
    if len(op.operands) != len(expected.inputs):
        raise op.op_error("incorrect number of operands for callee")
    for position, operand in enumerate(op.operands):
        if operand.type is not expected.inputs[position]:
            raise op.op_error(
                f"operand type mismatch: expected operand type '{expected.inputs[position]}', "
                f"but provided '{operand.type}' for operand number {position}"
            )
    if len(op.results) != len(expected.results):
        raise op.op_error("incorrect number of results for callee")
    for result in op.results:
        if result.type is not expected.results[result.index]:
            error = op.op_error(f"result type mismatch at index {result.index}")
            error.note("      op result types: " + ", ".join(f"'{each.type}'" for each in op.results))
            raise error.note("function result types: " + ", ".join(f"'{type}'" for type in expected.results))


@implements(func.CallOp.get_callable_for_callee)
def named_callee(op: func.CallOp, /) -> SymbolRefAttr:
    return cast(SymbolRefAttr, op.attributes["callee"])


@implements(func.CallOp.get_arg_operands)
def direct_arguments(op: func.CallOp, /) -> Sequence[Value]:
    return op.operands


@implements(func.CallIndirectOp.get_callable_for_callee)
def computed_callee(op: func.CallIndirectOp, /) -> Value:
    return op.callee


@implements(func.CallIndirectOp.get_arg_operands)
def indirect_arguments(op: func.CallIndirectOp, /) -> Sequence[Value]:
    return op.callee_operands


@implements(func.CallIndirectOp.canonicalize)
def call_known_function(op: func.CallIndirectOp, rewriter: Rewriter, /) -> bool:
    callee = constant_value(op.callee)
    if not isinstance(callee, SymbolRefAttr):
        return False
    call = func.CallOp([result.type for result in op.results], callee, op.callee_operands)
    call.attributes.update(op.attributes)
    rewriter.replace(op, call)
    return True


@implements(func.ConstantOp.verify_symbol_uses)
def verify_named_function(op: func.ConstantOp, symbols: SymbolTables, /) -> None:
    function = symbols.lookup(op, op.value)
    if not isinstance(function, func.FuncOp):
        raise op.op_error(f"reference to undefined function '{op.value}'")
    if signature(function) is not op.result.type:
        raise op.op_error("reference to function with mismatched type")


implements(func.ConstantOp.fold)(fold_constant)


@implements(func.ConstantOp.get_asm_result_names)
def name_constant(op: func.ConstantOp, /) -> Sequence[str]:
    return ("f",)
