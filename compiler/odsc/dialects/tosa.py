"""The syntax of the tosa dialect."""

from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import parse_while, print_assignments, print_while
from odsc.dialects._utils.syntax import class_named, colon_type, generic_unless, parameter, write
from odsgen.ir import (
    DYNAMIC,
    Attribute,
    DenseElementsAttr,
    FunctionType,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    Region,
    ShapedType,
    TensorType,
    TypeAttr,
    UnitAttr,
    element_type_or_self,
    enums,
    hooks_of,
    index,
    support,
)

_HOOKS = hooks_of("tosa")
_IF, _WHILE = hooks_of("tosa.cond_if"), hooks_of("tosa.while_loop")

# The entries of a dictionary whose value may be a bare case: the enum's attribute, and the ops that allow it.
_BARE_ENUMS = {
    "nan_mode": ("#tosa.nan_mode", "argmax max_pool2d clamp maximum minimum reduce_max reduce_min"),
    "rounding_mode": ("#tosa.rounding_mode", "rescale apply_scale"),
    "mode": ("#tosa.resize_mode", "resize"),
    "block_size": ("#tosa.block_size", "matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled"),
}
_ENUM_ENTRY = {f"tosa.{mnemonic}": name for name, (_, ops) in _BARE_ENUMS.items() for mnemonic in ops.split()}
_WITH_BARE_ENUM = hooks_of(*_ENUM_ENTRY)


@implements(_WITH_BARE_ENUM.parse)
def parse_with_bare_enum(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes: dict[str, Attribute] = {}

    def entry() -> None:
        at, name = parser.mark(), parser.keyword_or_string()
        if not name or name in attributes:
            raise parser.error("expected an attribute name that is neither empty nor repeated", at)
        if not parser.accept("="):
            attributes[name] = UnitAttr()
        elif name == _ENUM_ENTRY[cls.OPERATION_NAME] and parser.peek_keyword():
            attributes[name] = _parse_case(parser, name)
        else:
            attributes[name] = parser.attribute()

    operands = parser.operands()
    if parser.peek("{"):
        parser.separated(entry, "{")
    parser.expect(":")
    signature = parser.function_type()
    return cls.create(parser.resolve_all(operands, signature.inputs), signature.results, attributes)


def _parse_case(parser: Parser, name: str) -> Attribute:
    cls, at, case = class_named(_BARE_ENUMS[name][0]), parser.mark(), parser.keyword()
    try:
        attribute: Attribute = cls(case)
    except ValueError:
        raise parser.error(f"invalid {name} value: {case}", at) from None
    return attribute


@implements(_WITH_BARE_ENUM.print)
def print_with_bare_enum(op: Operation, printer: Printer, /) -> None:
    def entry(name: str) -> None:
        value = op.attributes[name]
        printer.keyword_or_string(name)
        is_bare = name == _ENUM_ENTRY[op.OPERATION_NAME]
        write(printer, " = ", enums.spelling(parameter(value, "value")) if is_bare else value)

    write(printer, " ", op.operands)
    elided = support.at_default(op, op.DEFAULTS)
    if names := sorted(name for name in op.attributes if name != "nan_mode" or name not in elided):
        printer.write(" {")
        printer.separated(names, entry)
        printer.write("}")
    printer.write(" : ")
    printer.function_type(support.types(op.operands), support.types(op.results))


@implements(_HOOKS.parse_variable_op_type_or_initial_value)
def parse_variable_type(parser: Parser, /) -> tuple[DenseElementsAttr, TypeAttr, Attribute | None]:
    at = parser.mark()
    initial = parser.attribute() if parser.accept("=") else None
    type = colon_type(parser) if initial is None else getattr(initial, "type", None)
    if not isinstance(type, ShapedType) or not type.has_rank:
        raise parser.error("expected ranked type", at)
    sizes = [-1 if size == DYNAMIC else size for size in type.shape]
    return DenseElementsAttr(RankedTensorType([len(sizes)], index), sizes), TypeAttr(type.element_type), initial


@implements(_HOOKS.print_variable_op_type_or_initial_value)
def print_variable_type(
    printer: Printer, op: Operation, shape: DenseElementsAttr, element: TypeAttr, initial: Attribute | None, /
) -> None:
    generic_unless(shape.type.rank == 1 and TensorType.can_hold(element.value))
    generic_unless(all(size >= -1 for size in shape.values))
    declared = RankedTensorType([DYNAMIC if size == -1 else size for size in shape.values], element.value)
    if initial is None:
        write(printer, ": ", declared)
        return
    type = getattr(initial, "type", None)
    generic_unless(isinstance(type, ShapedType) and type.has_rank and type.shape == declared.shape)
    generic_unless(element_type_or_self(parameter(initial, "type")) is element.value)
    write(printer, "= ", initial)


@implements(_IF.parse)
def parse_if(cls: type[Operation], parser: Parser, /) -> Operation:
    condition = parser.operand()
    pairs = parser.assignments() if parser.peek("(") else None
    operands = [parser.resolve(condition, colon_type(parser))]
    signature = FunctionType((), parser.arrow_types()) if pairs is None else parser.function_type()
    operands += parser.resolve_all([input for _, input in pairs or ()], signature.inputs)
    regions = [parser.region(), parser.region() if parser.accept("else") else Region()]
    return cls.create(operands, signature.results, parser.attr_dict(), regions)


@implements(_IF.print)
def print_if(op: Any, printer: Printer, /) -> None:
    write(printer, " ", op.condition)
    if op.input_list:
        print_assignments(printer, op.then_graph, op.input_list)
    write(printer, " : ", op.condition.type)
    if op.input_list:
        printer.write(" ")
        printer.function_type(support.types(op.input_list), support.types(op.results))
    elif op.results:
        printer.arrow_types(support.types(op.results))
    else:
        printer.write(" -> ()")
    printer.write(" ")
    printer.region(op.then_graph)
    printer.write(" else ")
    printer.region(op.else_graph)
    printer.attr_dict(op.attributes)


implements(_WHILE.parse)(parse_while)
implements(_WHILE.print)(print_while)
