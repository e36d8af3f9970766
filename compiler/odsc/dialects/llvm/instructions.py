"""The syntax, result types and checks of LLVM's instructions."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import TypeVar

from ods_dialects import llvm
from odsgen.ir import (
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    Diagnostic,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    TypeAttr,
    UnresolvedOperand,
    Value,
    VectorType,
    enums,
    i1,
    i32,
    i64,
    implements,
    index,
    support,
)

Attributes = Mapping[str, Attribute]
Comparison = TypeVar("Comparison", llvm.ICmpOp, llvm.FCmpOp)

# In `rawConstantIndices`, this stands for the next operand.
DYNAMIC_INDEX = -(2**31)
OVERFLOW_FLAGS = {"nsw": 1, "nuw": 2}
ADDRESS_FLAGS = {"inbounds": 3, "nusw": 2, "nuw": 4}


def flag_names(flags: int, names: Mapping[str, int]) -> list[str]:
    """The fewest keywords for these bits."""
    found = []
    for name, bits in names.items():
        if flags & bits == bits:
            found.append(name)
            flags &= ~bits
    return found


def _parse_flags(parser: Parser, names: Mapping[str, int], separator: str) -> IntegerAttr:
    flags = 0
    while keyword := parser.accept_keyword([*names, "none"]):
        flags |= names.get(keyword, 0)
        if not parser.accept(separator):
            break
    return IntegerAttr(i32, flags)


@implements(llvm.parse_overflow_flags)
def parse_overflow_flags(parser: Parser, /) -> IntegerAttr:
    if not parser.accept("overflow"):
        return IntegerAttr(i32, 0)
    parser.expect("<")
    flags = _parse_flags(parser, OVERFLOW_FLAGS, ",")
    parser.expect(">")
    return flags


@implements(llvm.print_overflow_flags)
def print_overflow_flags(printer: Printer, op: Operation, flags: IntegerAttr | None, /) -> None:
    if flags and flags.value:
        printer.write(f" overflow<{', '.join(flag_names(flags.value, OVERFLOW_FLAGS))}>")


@implements(llvm.ConstantOp.fold)
def fold_constant(op: llvm.ConstantOp, constants: Sequence[Attribute | None], /) -> Attribute:
    return op.attributes["value"]


@implements(llvm.ConstantOp.verify)
def verify_constant(op: llvm.ConstantOp, /) -> None:
    value, type = op.attributes["value"], op.res.type
    if not isinstance(value, IntegerAttr | FloatAttr | DenseElementsAttr):
        raise op.op_error("only supports integer, float and dense elements attributes")
    if value.type is not type and not (value.type is index and isinstance(type, IntegerType)):
        raise op.op_error(f"attribute and type have different types: '{value.type}' vs. '{type}'")


@implements(llvm.ICmpOp.infer_return_types, llvm.FCmpOp.infer_return_types)
def infer_condition(operands: Sequence[Value], attributes: Attributes, regions: Sequence[Region], /) -> list[Type]:
    type = operands[0].type
    return [type.with_element_type(i1) if isinstance(type, VectorType) else i1]


def _parse_comparison(cls: type[Comparison], predicates: type[IntEnum], parser: Parser) -> Comparison:
    start, name = parser.mark(), parser.string()
    if (predicate := enums.from_spelling(predicates, name)) is None:
        raise parser.error(f"'{name}' is an incorrect value of the 'predicate' attribute", start)
    lhs = parser.operand()
    parser.expect(",")
    rhs = parser.operand()
    attributes = parser.attr_dict() | {"predicate": IntegerAttr(i64, predicate.value)}
    parser.expect(":")
    operands = parser.resolve_all([lhs, rhs], parser.type())
    return cls.create(operands, infer_condition(operands, attributes, ()), attributes)


@implements(llvm.ICmpOp.parse)
def parse_icmp(parser: Parser, /) -> llvm.ICmpOp:
    return _parse_comparison(llvm.ICmpOp, llvm.ICmpPredicate, parser)


@implements(llvm.FCmpOp.parse)
def parse_fcmp(parser: Parser, /) -> llvm.FCmpOp:
    return _parse_comparison(llvm.FCmpOp, llvm.FCmpPredicate, parser)


@implements(llvm.ICmpOp.print, llvm.FCmpOp.print)
def print_comparison(op: llvm.ICmpOp | llvm.FCmpOp, printer: Printer, /) -> None:
    printer.write(f' "{enums.spelling(op.predicate)}" ')
    printer.operands(op.operands)
    is_strict = isinstance(op, llvm.FCmpOp) and not op.fastmath_flags
    printer.attr_dict(op.attributes, ["predicate", *["fastmathFlags"] * is_strict])
    printer.write(" : ")
    printer.type(op.lhs.type)


def address_indices(op: llvm.GEPOp) -> list[int | Value]:
    dynamic = iter(op.dynamic_indices)
    return [next(dynamic) if raw == DYNAMIC_INDEX else raw for raw in op.raw_constant_indices]


@implements(llvm.GEPOp.parse)
def parse_address(parser: Parser, /) -> llvm.GEPOp:
    flags, names = _parse_flags(parser, ADDRESS_FLAGS, "|"), [parser.operand()]
    raw = parser.separated(lambda: _parse_index(parser, names), "[")
    attributes = parser.attr_dict() | {"noWrapFlags": flags, "rawConstantIndices": DenseArrayAttr(i32, raw)}
    parser.expect(":")
    type = parser.function_type()
    parser.expect(",")
    attributes["elem_type"] = TypeAttr(parser.type())
    return llvm.GEPOp.create(parser.resolve_all(names, type.inputs), type.results, attributes)


def _parse_index(parser: Parser, names: list[UnresolvedOperand]) -> int:
    if parser.peek_operand():
        names.append(parser.operand())
        return DYNAMIC_INDEX
    start, number = parser.mark(), parser.integer()
    if abs(number) >= -DYNAMIC_INDEX:
        raise parser.error("integer value too large", start)
    return number


@implements(llvm.GEPOp.print)
def print_address(op: llvm.GEPOp, printer: Printer, /) -> None:
    printer.write(f" {'|'.join(flag_names(op.no_wrap_flags, ADDRESS_FLAGS))} " if op.no_wrap_flags else " ")
    printer.operand(op.base)
    printer.write("[")
    printer.separated(
        address_indices(op), lambda i: printer.write(str(i)) if isinstance(i, int) else printer.operand(i)
    )
    printer.write("]")
    printer.attr_dict(op.attributes, op.INHERENT)
    printer.write(" : ")
    printer.function_type(support.types(op.operands), [op.res.type])
    printer.write(", ")
    printer.type(op.elem_type)


@implements(llvm.GEPOp.verify)
def verify_address(op: llvm.GEPOp, /) -> None:
    if op.raw_constant_indices.count(DYNAMIC_INDEX) != len(op.dynamic_indices):
        raise op.op_error("expected as many dynamic indices as specified in 'rawConstantIndices'")
    type = op.elem_type
    for number, position in enumerate(op.raw_constant_indices[1:], 1):
        if isinstance(type, llvm.LLVMArrayType | VectorType):
            type = type.element_type
        elif not isinstance(type, llvm.LLVMStructType):
            raise op.op_error(f"type '{type}' cannot be indexed (index #{number})")
        elif position == DYNAMIC_INDEX:
            raise op.op_error(f"expected index {number} indexing a struct to be constant")
        elif position not in range(len(type.body)):
            raise op.op_error(f"index {number} indexing a struct is out of bounds")
        else:
            type = type.body[position]


def _member_type(type: Type, position: Attribute) -> Type:
    assert isinstance(position, DenseArrayAttr)
    for number in position.values:
        if not isinstance(type, llvm.LLVMArrayType | llvm.LLVMStructType):
            raise Diagnostic(f"expected LLVM IR structure/array type, got: '{type}'")
        if number not in range(type.num_elements if isinstance(type, llvm.LLVMArrayType) else len(type.body)):
            raise Diagnostic(f"position out of bounds: {number}")
        type = type.element_type if isinstance(type, llvm.LLVMArrayType) else type.body[number]
    return type


@implements(llvm.ExtractValueOp.infer_return_types)
def infer_member(operands: Sequence[Value], attributes: Attributes, regions: Sequence[Region], /) -> list[Type]:
    return [_member_type(operands[0].type, attributes["position"])]


@implements(llvm.parse_member_type)
def parse_member_type(parser: Parser, container: Type, position: Attribute, /) -> Type:
    return _member_type(container, position)


@implements(llvm.print_member_type)
def print_member_type(printer: Printer, op: Operation, member: Type, container: Type, position: Attribute, /) -> None:
    """The container and the position imply it."""


@implements(llvm.InsertValueOp.verify)
def verify_insertion(op: llvm.InsertValueOp, /) -> None:
    if op.value.type is not _member_type(op.container.type, op.attributes["position"]):
        raise op.op_error(f"Type mismatch: cannot insert '{op.value.type}' into '{op.container.type}'")


@implements(llvm.ShuffleVectorOp.infer_return_types)
def infer_shuffled(operands: Sequence[Value], attributes: Attributes, regions: Sequence[Region], /) -> list[Type]:
    type, mask = operands[0].type, attributes["mask"]
    if not isinstance(type, VectorType) or not isinstance(mask, DenseArrayAttr) or not len(mask):
        raise Diagnostic("expected a vector type and a mask that is not empty")
    return [VectorType((len(mask),), type.element_type)]


@implements(llvm.AtomicCmpXchgOp.infer_return_types)
def infer_exchange(operands: Sequence[Value], attributes: Attributes, regions: Sequence[Region], /) -> list[Type]:
    return [llvm.LLVMStructType((operands[2].type, i1))]


@implements(llvm.BrOp.get_successor_operands)
def branch_operands(op: llvm.BrOp, number: int, /) -> Sequence[Value]:
    return op.dest_operands


@implements(llvm.CondBrOp.get_successor_operands)
def conditional_branch_operands(op: llvm.CondBrOp, number: int, /) -> Sequence[Value]:
    return op.false_dest_operands if number else op.true_dest_operands
