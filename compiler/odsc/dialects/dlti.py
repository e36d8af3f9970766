"""The syntax of the dlti dialect's attributes, for MLIR's own definitions of them."""

from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import class_named
from odsgen.ir import Attribute, Parser, Printer, StringAttr, Type, hooks_of

_ENTRY = hooks_of("#dlti.dl_entry")
_TABLES = hooks_of("#dlti.dl_spec", "#dlti.map", "#dlti.target_system_spec", "#dlti.target_device_spec")


def _parse_key(parser: Parser) -> Type | StringAttr:
    if parser.peek('"'):
        return StringAttr(parser.string())
    if (type := parser.accept_type()) is None:
        raise parser.error("expected a type or a quoted string")
    return type


def _print_entry(printer: Printer, entry: Any, separator: str) -> None:
    """A key never uses an alias."""
    printer.write(f"{entry.key}{separator}{printer.text(entry.value)}")


@implements(_ENTRY.parse)
def parse_entry(cls: Any, parser: Parser, /) -> Any:
    parser.expect("<")
    key = _parse_key(parser)
    parser.expect(",")
    value = parser.attribute()
    parser.expect(">")
    return cls(key, value)


@implements(_ENTRY.print)
def print_entry(entry: Attribute, printer: Printer, /) -> None:
    printer.write("<")
    _print_entry(printer, entry, ", ")
    printer.write(">")


@implements(_TABLES.parse)
def parse_table(cls: Any, parser: Parser, /) -> Any:
    """Each entry is `key = value`, or a whole `#dlti.dl_entry`."""
    entry_class = class_named("#dlti.dl_entry")

    def entry() -> Any:
        if parser.peek("#"):
            return parser.stripped_attribute(entry_class)
        key = _parse_key(parser)
        parser.expect("=")
        return entry_class(key, parser.attribute())

    return cls(parser.separated(entry, "<"))


@implements(_TABLES.print)
def print_table(table: Any, printer: Printer, /) -> None:
    printer.write("<")
    printer.separated(table.entries, lambda entry: _print_entry(printer, entry, " = "))
    printer.write(">")
