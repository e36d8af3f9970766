"""The syntax of the pdl_interp dialect."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils import pdl_syntax
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    class_named,
    generic_unless,
    has_arguments,
    has_discardable_attributes,
    is_a,
    parameter,
    parse_named_operands,
    write,
)
from odsgen.ir import ArrayAttr, Operation, Parser, Printer, Type, UnitAttr, UnresolvedOperand, Value, hooks_of

_HOOKS = hooks_of("pdl_interp")
_FOREACH = hooks_of("pdl_interp.foreach")

implements(_HOOKS.parse_create_operation_op_attributes)(parse_named_operands)
implements(_HOOKS.parse_range_type)(pdl_syntax.parse_range_type)
implements(_HOOKS.print_range_type)(pdl_syntax.print_range_type)


@implements(_HOOKS.get_get_value_type_op_value_type)
def value_of_type(handle: Type, /) -> Type:
    """A value has a type, and a range of values a range of types."""
    value: Type = class_named("!pdl.value")()
    return pdl_syntax.range_of(value) if is_a(handle, pdl_syntax.RANGE) else value


@implements(_HOOKS.print_create_operation_op_attributes)
def print_attributes(printer: Printer, op: Any, values: Sequence[Value], names: ArrayAttr, /) -> None:
    follows = has_discardable_attributes(op) and not (op.input_result_types or op.inferred_result_types)
    pdl_syntax.print_attribute_operands(printer, values, names, dictionary_follows=follows)


@implements(_HOOKS.parse_create_operation_op_results)
def parse_results(parser: Parser, /) -> tuple[list[UnresolvedOperand], list[Type], UnitAttr | None]:
    if not parser.accept("->"):
        return [], [], None
    if parser.accept("<"):
        parser.expect("inferred")
        parser.expect(">")
        return [], [], UnitAttr()
    parser.expect("(")
    operands = parser.operands()
    parser.expect(":")
    return operands, parser.until(")", parser.type), None


@implements(_HOOKS.print_create_operation_op_results)
def print_results(
    printer: Printer, op: Operation, values: Sequence[Value], types: list[Type], inferred: UnitAttr | None, /
) -> None:
    if inferred:
        generic_unless(not values)
        printer.write(" -> <inferred>")
    elif values:
        write(printer, " -> (", values, " : ", types, ")")


@implements(_FOREACH.parse)
def parse_foreach(cls: type[Operation], parser: Parser, /) -> Operation:
    variable = parser.argument()
    parser.expect("in")
    values = parser.resolve(parser.operand(), pdl_syntax.range_of(variable.type))
    body, attributes = parser.region([variable]), parser.attr_dict()
    parser.expect("->")
    return cls.create([values], (), attributes, [body], [parser.successor()])


@implements(_FOREACH.print)
def print_foreach(op: Operation, printer: Printer, /) -> None:
    (values,), (body,) = op.operands, op.regions
    generic_unless(has_arguments(body, [parameter(values.type, "element_type")]))
    variable = body.entry.arguments[0]
    write(printer, " ", variable, " : ", variable.type, " in ", values, " ")
    printer.region(body, entry_arguments=False)
    printer.attr_dict(op.attributes)
    printer.write(" -> ")
    printer.successor(op.successors[0])
