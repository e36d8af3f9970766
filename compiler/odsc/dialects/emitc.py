"""The syntax of the emitc dialect."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import (
    parse_loop_range,
    parse_switch_cases,
    print_body,
    print_branches,
    print_loop_range,
    print_switch_cases,
)
from odsc.dialects._utils.syntax import (
    accept_flag,
    generic_unless,
    has_arguments,
    has_discardable_attributes,
    is_a,
    parameter,
    parse_static_shaped_type,
    print_shaped_body,
    write,
)
from odsgen.ir import (
    Argument,
    Attribute,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    Region,
    StringAttr,
    Type,
    TypeAttr,
    UnitAttr,
    hooks_of,
    i1,
    index,
    support,
)

_HOOKS = hooks_of("emitc")
_EXPRESSION, _INCLUDE, _ARRAY = hooks_of("emitc.expression"), hooks_of("emitc.include"), hooks_of("!emitc.array")
_FOR, _IF, _DO = hooks_of("emitc.for"), hooks_of("emitc.if"), hooks_of("emitc.do")

implements(_HOOKS.parse_switch_cases)(parse_switch_cases)
implements(_HOOKS.print_switch_cases)(print_switch_cases)
implements(_ARRAY.print)(print_shaped_body)
implements(_ARRAY.parse)(parse_static_shaped_type)


def _initializer_type(type: Type) -> Type:
    if is_a(type, "!emitc.array"):
        return RankedTensorType(parameter(type, "shape"), parameter(type, "element_type"))
    return type


@implements(_HOOKS.parse_emit_c_global_op_type_and_initial_value, _HOOKS.parse_emit_c_field_op_type_and_initial_value)
def parse_type_and_initial_value(parser: Parser, /) -> tuple[TypeAttr, Attribute | None]:
    type = parser.type()
    return TypeAttr(type), parser.attribute(_initializer_type(type)) if parser.accept("=") else None


@implements(_HOOKS.print_emit_c_global_op_type_and_initial_value, _HOOKS.print_emit_c_field_op_type_and_initial_value)
def print_type_and_initial_value(printer: Printer, op: Operation, type: TypeAttr, initial: Attribute | None, /) -> None:
    printer.type(type.value)
    if initial is not None:
        generic_unless(getattr(initial, "type", None) in (None, _initializer_type(type.value)))
        printer.write(" = ")
        printer.attribute_without_type(initial)


@implements(_INCLUDE.parse)
def parse_include(cls: type[Operation], parser: Parser, /) -> Operation:
    is_standard = parser.accept("<")
    attributes: dict[str, Attribute] = {"include": StringAttr(parser.string())}
    if is_standard:
        parser.expect(">", " for standard include")
        attributes["is_standard_include"] = UnitAttr()
    return cls.create((), (), attributes)


@implements(_INCLUDE.print)
def print_include(op: Any, printer: Printer, /) -> None:
    generic_unless(not has_discardable_attributes(op))
    name = StringAttr(op.include)
    write(printer, *((" <", name, ">") if op.is_standard_include else (" ", name)))


@implements(_EXPRESSION.parse)
def parse_expression(cls: type[Operation], parser: Parser, /) -> Operation:
    names = parser.operands()
    attributes = accept_flag(parser, "noinline", "do_not_inline")
    parser.expect(":")
    signature = parser.function_type()
    operands = parser.resolve_all(names, signature.inputs)
    with parser.scopes.isolated():
        body = parser.region([Argument(*pair) for pair in zip(names, signature.inputs, strict=True)])
    return cls.create(operands, signature.results, attributes, [body])


@implements(_EXPRESSION.print)
def print_expression(op: Any, printer: Printer, /) -> None:
    types = support.types(op.operands)
    generic_unless(not has_discardable_attributes(op) and has_arguments(op.region, types))
    # The arguments take the operands' names, and no argument can be called `%0#1`.
    generic_unless(len(set(op.operands)) == len(op.operands))
    generic_unless("#" not in printer.captured(lambda: printer.operands(op.operands)))
    write(printer, " ", op.operands, " noinline" if op.do_not_inline else "", " : ")
    printer.function_type(types, [op.result.type])
    printer.write(" ")
    names = printer._value_names
    names.update(zip(op.region.entry.arguments, [names[operand] for operand in op.operands], strict=True))
    printer.region(op.region, entry_arguments=False)


def _parse_body(cls: type[Operation], parser: Parser, arguments: Sequence[Argument] = ()) -> Region:
    return support.with_terminator(parser, parser.region(arguments), cls)


@implements(_FOR.parse)
def parse_for(cls: type[Operation], parser: Parser, /) -> Operation:
    iv, bounds = parse_loop_range(parser)
    type = parser.type() if parser.accept(":") else index
    operands, body = parser.resolve_all(bounds, type), _parse_body(cls, parser, [Argument(iv, type)])
    return cls.create(operands, (), parser.attr_dict(), [body])


@implements(_FOR.print)
def print_for(op: Any, printer: Printer, /) -> None:
    type = op.step.type
    generic_unless(has_arguments(op.region, [type]))
    printer.write(" ")
    print_loop_range(printer, op.region.entry.arguments[0], op.operands)
    if type is not index:
        write(printer, "  : ", type)
    print_body(printer, op.region)
    printer.attr_dict(op.attributes)


@implements(_IF.parse)
def parse_if(cls: type[Operation], parser: Parser, /) -> Operation:
    condition = parser.resolve(parser.operand(), i1)
    regions = [_parse_body(cls, parser), _parse_body(cls, parser) if parser.accept("else") else Region()]
    return cls.create([condition], (), parser.attr_dict(), regions)


@implements(_IF.print)
def print_if(op: Operation, printer: Printer, /) -> None:
    write(printer, " ", op.operands)
    print_branches(printer, op)
    printer.attr_dict(op.attributes)


@implements(_DO.parse)
def parse_do(cls: type[Operation], parser: Parser, /) -> Operation:
    body = support.with_block(parser.region())
    parser.expect("while")
    condition = parser.region()
    return cls.create((), (), parser.attr_dict_with_keyword(), [body, condition])


@implements(_DO.print)
def print_do(op: Operation, printer: Printer, /) -> None:
    printer.write(" ")
    printer.region(op.regions[0])
    printer.write(" while ")
    printer.region(op.regions[1], empty_block=True)
    printer.attr_dict_with_keyword(op.attributes)
