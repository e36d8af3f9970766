"""The syntax of the irdl dialect."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    class_named,
    generic_unless,
    has_discardable_attributes,
    parse_named_operands,
    print_named_operands,
    write,
)
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    Operation,
    Parser,
    Printer,
    Region,
    StringAttr,
    UnresolvedOperand,
    Value,
    hooks_of,
    support,
)
from odsgen.ir.syntax.strings import is_bare_name

_HOOKS = hooks_of("irdl")
_VARIADICITIES = ("single", "optional", "variadic")

implements(_HOOKS.parse_attributes_op)(parse_named_operands)


@implements(_HOOKS.print_attributes_op)
def print_attributes(printer: Printer, op: Operation, values: Sequence[Value], names: ArrayAttr, /) -> None:
    generic_unless(values or not has_discardable_attributes(op))
    print_named_operands(printer, values, names, "{")


@implements(_HOOKS.parse_single_block_region)
def parse_body(parser: Parser, /) -> Region:
    return support.with_block(parser.accept_region() or Region())


@implements(_HOOKS.print_single_block_region)
def print_body(printer: Printer, op: Operation, body: Region, /) -> None:
    if body.entry.first_op is not None or body.entry.arguments:
        printer.region(body)


def _parse_values(parser: Parser, keywords: Sequence[str]) -> tuple[list[UnresolvedOperand], ArrayAttr, list[str]]:
    """`(name: optional %value, ...)`"""
    names: list[StringAttr] = []
    variadicities: list[str] = []

    def entry() -> UnresolvedOperand:
        names.append(StringAttr(parser.keyword()))
        parser.expect(":")
        variadicities.append(parser.accept_keyword(keywords) or "single")
        return parser.operand()

    return parser.separated(entry, "("), ArrayAttr(names), variadicities


@implements(_HOOKS.parse_named_value_list)
def parse_values(parser: Parser, /) -> tuple[list[UnresolvedOperand], ArrayAttr]:
    return _parse_values(parser, ())[:2]


@implements(_HOOKS.parse_named_value_list_with_variadicity)
def parse_variadic_values(parser: Parser, /) -> tuple[list[UnresolvedOperand], ArrayAttr, Attribute]:
    operands, names, keywords = _parse_values(parser, _VARIADICITIES)
    variadicities = [class_named("#irdl.variadicity")(keyword) for keyword in keywords]
    return operands, names, class_named("#irdl.variadicity_array")(variadicities)


@implements(_HOOKS.print_named_value_list, _HOOKS.print_named_value_list_with_variadicity)
def print_values(printer: Printer, op: Operation, values: Sequence[Value], names: Any, array: Any = None, /) -> None:
    keywords = ["single"] * len(values) if array is None else [each.value.name for each in array.value]
    generic_unless(len(values) == len(names) == len(keywords) and all(is_bare_name(name.value) for name in names))

    def entry(position: int) -> None:
        variadicity = "" if keywords[position] == "single" else f"{keywords[position]} "
        write(printer, f"{names[position].value}: {variadicity}", values[position])

    printer.write("(")
    printer.separated(range(len(values)), entry)
    printer.write(")")
