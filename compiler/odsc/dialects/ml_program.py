"""The syntax of the ml_program dialect."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import colon_type, enclosed, name_results, write
from odsgen.ir import (
    Attribute,
    Operation,
    Parser,
    Printer,
    StringAttr,
    Type,
    TypeAttr,
    UnresolvedOperand,
    Value,
    hooks_of,
)
from odsgen.ir.syntax import functions

_HOOKS = hooks_of("ml_program")


def _name_of_global(op: Any) -> list[str]:
    symbol = op.attributes["global"]
    return [symbol.nested[-1] if symbol.nested else symbol.root]


name_results("ml_program", {"global_load": _name_of_global, "global_load_const": _name_of_global})


@implements(_HOOKS.parse_symbol_visibility)
def parse_visibility(parser: Parser, /) -> Attribute:
    if not (attributes := functions.parse_visibility(parser)):
        raise parser.error("expected 'public', 'private', or 'nested'")
    return attributes["sym_visibility"]


@implements(_HOOKS.print_symbol_visibility)
def print_visibility(printer: Printer, op: Operation, visibility: StringAttr | None, /) -> None:
    printer.write("public" if visibility is None else visibility.value)


@implements(_HOOKS.parse_typed_initial_value)
def parse_typed_initial_value(parser: Parser, /) -> tuple[TypeAttr, Attribute | None]:
    initial = enclosed(parser, "()", parser.attribute) if parser.peek("(") else None
    return TypeAttr(colon_type(parser)), initial


@implements(_HOOKS.print_typed_initial_value)
def print_typed_initial_value(printer: Printer, op: Operation, type: TypeAttr, initial: Attribute | None, /) -> None:
    if initial is not None:
        write(printer, "(", initial, ")")
    write(printer, " : ", type)


@implements(_HOOKS.parse_token_ordering)
def parse_ordering(parser: Parser, /) -> tuple[list[UnresolvedOperand], Type]:
    parser.expect("ordering")
    parser.expect("(")
    if parser.accept("("):
        parser.expect(")")
        consumed = []
    else:
        consumed = parser.operands()
    parser.expect("->")
    produced = parser.type()
    parser.expect(")")
    return consumed, produced


@implements(_HOOKS.print_token_ordering)
def print_ordering(printer: Printer, op: Operation, consumed: Sequence[Value], produced: Type, /) -> None:
    write(printer, " ordering(", consumed or "()", " -> ", produced, ")")
