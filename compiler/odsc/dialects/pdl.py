"""The syntax of the pdl dialect."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils import pdl_syntax
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    class_named,
    generic_unless,
    has_discardable_attributes,
    is_a,
    parse_named_operands,
    write,
)
from odsgen.ir import ArrayAttr, Diagnostic, IntegerAttr, Operation, Parser, Printer, Type, Value, hooks_of

_HOOKS = hooks_of("pdl")
_RANGE = hooks_of(pdl_syntax.RANGE)
_ELEMENTS = ("attribute", "operation", "type", "value")

implements(hooks_of("pdl.pattern", "pdl.rewrite").get_default_dialect)(lambda _: "pdl")
implements(_HOOKS.parse_operation_op_attributes)(parse_named_operands)
implements(_HOOKS.parse_range_type)(pdl_syntax.parse_range_type)
implements(_HOOKS.print_range_type)(pdl_syntax.print_range_type)


@implements(_HOOKS.print_operation_op_attributes)
def print_attributes(printer: Printer, op: Any, values: Sequence[Value], names: ArrayAttr, /) -> None:
    follows = has_discardable_attributes(op) and not op.type_values
    pdl_syntax.print_attribute_operands(printer, values, names, dictionary_follows=follows)


def _value_range() -> Type:
    return pdl_syntax.range_of(class_named("!pdl.value")())


@implements(_HOOKS.parse_results_value_type)
def parse_results_type(parser: Parser, position: IntegerAttr | None, /) -> Type:
    if position is None:
        return _value_range()
    parser.expect("->")
    return parser.type()


@implements(_HOOKS.print_results_value_type)
def print_results_type(printer: Printer, op: Operation, position: IntegerAttr | None, type: Type, /) -> None:
    if position is None:
        generic_unless(type is _value_range())
    else:
        write(printer, " -> ", type)


@implements(_RANGE.parse)
def parse_range(cls: Any, parser: Parser, /) -> Any:
    parser.expect("<")
    if not (mnemonic := parser.accept_keyword(_ELEMENTS)):
        raise parser.error(f"expected the element of a pdl.range, one of: {', '.join(_ELEMENTS)}")
    parser.expect(">")
    return cls(class_named(f"!pdl.{mnemonic}")())


@implements(_RANGE.print)
def print_range(type: Any, printer: Printer, /) -> None:
    printer.write(f"<{type.element_type.NAME.removeprefix('pdl.')}>")


@implements(_RANGE.verify)
def verify_range(type: Any, /) -> None:
    if not any(is_a(type.element_type, f"!pdl.{mnemonic}") for mnemonic in _ELEMENTS):
        allowed = ", ".join(f"!pdl.{mnemonic}" for mnemonic in _ELEMENTS)
        raise Diagnostic(f"expected element of pdl.range to be one of [{allowed}], but got '{type.element_type}'")
