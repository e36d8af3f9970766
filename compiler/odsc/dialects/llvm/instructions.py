"""The syntax, result types and checks of LLVM's instructions."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import TypeVar

from ods_dialects import llvm
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import accept_flag, colon_type, enclosed, write
from odsc.dialects.llvm.keywords import print_attr_dict
from odsc.dialects.llvm.structs import member_types
from odsc.dialects.llvm.symbols import string_type
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    Diagnostic,
    EffectInstance,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Parser,
    Printer,
    StringAttr,
    Type,
    TypeAttr,
    UnresolvedOperand,
    Value,
    VectorType,
    element_type_or_self,
    enums,
    hooks_of,
    i1,
    i32,
    i64,
    support,
)

# For the hooks that only MLIR's own definitions of these ops ask for.
_HOOKS = hooks_of("llvm")

Attributes = Mapping[str, Attribute]
Comparison = TypeVar("Comparison", llvm.ICmpOp, llvm.FCmpOp)

# In `rawConstantIndices`, this stands for the next operand.
DYNAMIC_INDEX = -(2**31)
OVERFLOW_FLAGS = {"nsw": 1, "nuw": 2}
ADDRESS_FLAGS = {"inbounds": 3, "inbounds_flag": 1, "nusw": 2, "nuw": 4}


def flag_names(flags: int, names: Mapping[str, int]) -> list[str]:
    """The fewest keywords for these bits."""
    found, flags = [], int(flags)  # an enum's operators are slow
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
    return enclosed(parser, "<>", lambda: _parse_flags(parser, OVERFLOW_FLAGS, ","))


@implements(llvm.print_overflow_flags)
def print_overflow_flags(printer: Printer, op: Operation, flags: IntegerAttr | None, /) -> None:
    if flags and flags.value:
        printer.write(f" overflow<{', '.join(flag_names(flags.value, OVERFLOW_FLAGS))}>")


implements(llvm.ConstantOp.fold)(fold_constant)


@implements(llvm.ConstantOp.verify)
def verify_constant(op: llvm.ConstantOp, /) -> None:
    value, type = op.attributes["value"], op.res.type
    match value:
        case IntegerAttr() | FloatAttr() | DenseElementsAttr() if value.type is type:
            pass
        case IntegerAttr():
            if not isinstance(type, IntegerType):
                raise op.op_error("expected integer type")
        case FloatAttr():
            if element_type_or_self(type) is not value.type and type is not IntegerType(value.type.width):
                raise op.op_error("attribute and type have different float semantics")
        case StringAttr():
            if type is not (wanted := string_type(value.value)):
                raise op.op_error(f"expected array type of {wanted.num_elements} i8 elements for the string constant")
        case ArrayAttr():
            if not isinstance(type, llvm.LLVMArrayType | llvm.LLVMStructType):
                raise op.op_error("expected array or struct type for array attribute")
        case ElementsAttr():
            if not isinstance(type, llvm.LLVMArrayType | VectorType):
                raise op.op_error("expected vector or array type")
            if (count := _element_count(type)) not in (None, given := value.type.num_elements):
                raise op.op_error(f"type and attribute have a different number of elements: {count} vs. {given}")
        case _:
            raise op.op_error("only supports integer, float, string or elements attributes")


def _element_count(type: Type) -> int | None:
    """In nested arrays and vectors. None if only the target knows."""
    if isinstance(type, VectorType):
        return None if type.is_scalable else type.num_elements
    if not isinstance(type, llvm.LLVMArrayType):
        return 1
    inner = _element_count(type.element_type)
    return None if inner is None else inner * type.num_elements


@implements(_HOOKS.get_i1_same_shape)
def condition_type(type: Type, /) -> Type:
    return type.with_element_type(i1) if isinstance(type, VectorType) else i1


def _parse_comparison(cls: type[Comparison], predicates: type[IntEnum], parser: Parser) -> Comparison:
    start, name = parser.mark(), parser.string()
    if (predicate := enums.from_spelling(predicates, name)) is None:
        raise parser.error(f"'{name}' is an incorrect value of the 'predicate' attribute", start)
    lhs = parser.operand()
    parser.expect(",")
    rhs = parser.operand()
    attributes = parser.attr_dict() | {"predicate": IntegerAttr(i64, predicate.value)}
    operands = parser.resolve_all([lhs, rhs], colon_type(parser))
    return cls.create(operands, [condition_type(operands[0].type)], attributes)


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
    print_attr_dict(printer, op, ["predicate"])
    printer.write(" : ")
    printer.type(op.lhs.type)


@implements(hooks_of("llvm.alloca").parse)
def parse_alloca(cls: type[llvm.AllocaOp], parser: Parser, /) -> llvm.AllocaOp:
    attributes = accept_flag(parser, "inalloca", "inalloca")
    count = parser.operand()
    parser.expect("x")
    attributes["elem_type"] = TypeAttr(parser.type())
    support.merge(parser, attributes, parser.attr_dict())
    if isinstance(alignment := attributes.get("alignment"), IntegerAttr) and not alignment.value:
        del attributes["alignment"]
    parser.expect(":")
    start, type = parser.mark(), parser.function_type()
    if len(type.inputs) != 1 or len(type.results) != 1:
        raise parser.error("expected trailing function type with one argument and one result", start)
    return cls.create([parser.resolve(count, type.inputs[0])], type.results, attributes)


@implements(llvm.AllocaOp.print)
def print_alloca(op: llvm.AllocaOp, printer: Printer, /) -> None:
    printer.write(" inalloca " if "inalloca" in op.attributes else " ")
    printer.operand(op.array_size)
    printer.write(f" x {printer.text(op.elem_type)}")
    printer.attr_dict(op.attributes, ("elem_type", "inalloca") if op.alignment else op.INHERENT)
    printer.write(" : ")
    printer.function_type([op.array_size.type], [op.res.type])


def _access_effects(op: llvm.LoadOp | llvm.StoreOp, access: EffectInstance) -> list[EffectInstance]:
    """A volatile or ordered access must keep its order with all others."""
    if "volatile_" in op.attributes or op.ordering > llvm.AtomicOrdering.unordered:
        return [access, EffectInstance("read"), EffectInstance("write")]
    return [access]


@implements(llvm.LoadOp.get_effects)
def load_effects(op: llvm.LoadOp, /) -> list[EffectInstance]:
    return _access_effects(op, EffectInstance("read", op.addr))


@implements(llvm.StoreOp.get_effects)
def store_effects(op: llvm.StoreOp, /) -> list[EffectInstance]:
    return _access_effects(op, EffectInstance("write", op.addr))


def address_indices(op: llvm.GEPOp) -> list[int | Value]:
    dynamic = iter(op.dynamic_indices)
    return [next(dynamic) if raw == DYNAMIC_INDEX else raw for raw in op.raw_constant_indices]


@implements(llvm.GEPOp.parse)
def parse_address(parser: Parser, /) -> llvm.GEPOp:
    flags, base = _parse_flags(parser, ADDRESS_FLAGS, "|"), parser.operand()
    names, raw = enclosed(parser, "[]", lambda: parse_indices(parser))
    attributes = parser.attr_dict() | {"noWrapFlags": flags, "rawConstantIndices": raw}
    parser.expect(":")
    type = parser.function_type()
    parser.expect(",")
    attributes["elem_type"] = TypeAttr(parser.type())
    return llvm.GEPOp.create(parser.resolve_all([base, *names], type.inputs), type.results, attributes)


@implements(_HOOKS.parse_gep_indices)
def parse_indices(parser: Parser, /) -> tuple[list[UnresolvedOperand], DenseArrayAttr]:
    names: list[UnresolvedOperand] = []
    raw = [] if parser.peek("]") else parser.separated(lambda: _parse_index(parser, names))
    return names, DenseArrayAttr(i32, raw)


@implements(_HOOKS.print_gep_indices)
def print_indices(printer: Printer, op: llvm.GEPOp, /, *parts: object) -> None:
    write(printer, [str(index) if isinstance(index, int) else index for index in address_indices(op)])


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
    print_indices(printer, op)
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
            type = member_types(type)[position]


def member_type(type: Type, position: Attribute) -> Type:
    assert isinstance(position, DenseArrayAttr)
    for number in position.values:
        if not isinstance(type, llvm.LLVMArrayType | llvm.LLVMStructType):
            raise Diagnostic(f"expected LLVM IR structure/array type, got: '{type}'")
        if number not in range(type.num_elements if isinstance(type, llvm.LLVMArrayType) else len(type.body)):
            raise Diagnostic(f"position out of bounds: {number}")
        type = type.element_type if isinstance(type, llvm.LLVMArrayType) else member_types(type)[number]
    return type


@implements(llvm.parse_insert_extract_value_element_type)
def parse_member_type(parser: Parser, container: Type, position: Attribute, /) -> Type:
    return member_type(container, position)


@implements(llvm.print_insert_extract_value_element_type, _HOOKS.print_shuffle_type)
def print_implied_type(printer: Printer, op: Operation, /, *parts: object) -> None:
    """The op's other parts imply it."""


@implements(llvm.InsertValueOp.verify)
def verify_insertion(op: llvm.InsertValueOp, /) -> None:
    if op.value.type is not member_type(op.container.type, op.attributes["position"]):
        raise op.op_error(f"Type mismatch: cannot insert '{op.value.type}' into '{op.container.type}'")


@implements(_HOOKS.parse_shuffle_type)
def parse_shuffle_type(parser: Parser, type: Type, mask: Attribute, /) -> Type:
    return shuffled_type(type, mask)


def shuffled_type(type: Type, mask: Attribute) -> Type:
    if not isinstance(type, VectorType) or not isinstance(mask, DenseArrayAttr) or not len(mask):
        raise Diagnostic("expected a vector type and a mask that is not empty")
    return VectorType((len(mask),), type.element_type, [type.is_scalable])


@implements(_HOOKS.get_val_and_bool_struct_type)
def exchange_type(type: Type, /) -> Type:
    return llvm.LLVMStructType(body=(type, i1))


_RESULT_TYPES: dict[str, Callable[[Sequence[Value], Attributes], Type]] = {
    "llvm.icmp": lambda operands, _: condition_type(operands[0].type),
    "llvm.fcmp": lambda operands, _: condition_type(operands[0].type),
    "llvm.cmpxchg": lambda operands, _: exchange_type(operands[2].type),
    "llvm.extractvalue": lambda operands, attributes: member_type(operands[0].type, attributes["position"]),
    "llvm.shufflevector": lambda operands, attributes: shuffled_type(operands[0].type, attributes["mask"]),
}


@implements.each(hooks_of("llvm.*").infer_return_types)
def inference_of(cls: type[Operation]) -> Callable[..., list[Type]] | None:
    """Our definitions ask for it, so that these constructors take no result type."""
    infer = _RESULT_TYPES.get(cls.OPERATION_NAME)
    return None if infer is None else lambda operands, attributes, regions: [infer(operands, attributes)]
