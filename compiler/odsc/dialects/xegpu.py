"""The syntax of the xegpu dialect."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    class_named,
    generic_unless,
    is_a,
    parse_fixed_index_list,
    parse_shaped_body,
    print_shaped_body,
    write,
)
from odsgen.ir import (
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    Operation,
    Parser,
    Printer,
    UnresolvedOperand,
    Value,
    hooks_of,
    parse_attribute,
)
from odsgen.ir.stock.index_lists import print_index_list

_HOOKS = hooks_of("xegpu")
_TENSOR, _MEMORY, _LAYOUT = hooks_of("!xegpu.tensor_desc"), hooks_of("!xegpu.mem_desc"), hooks_of("#xegpu.mem_layout")
_ENCODINGS = ("#xegpu.block_tdesc_attr", "#xegpu.scatter_tdesc_attr")


@implements(_HOOKS.parse_optional_dynamic_index_list)
def parse_offsets(parser: Parser, /) -> tuple[list[UnresolvedOperand], DenseArrayAttr | None]:
    return parse_fixed_index_list(parser) if parser.peek("[") else ([], None)


@implements(_HOOKS.print_optional_dynamic_index_list)
def print_offsets(printer: Printer, op: Operation, dynamic: Sequence[Value], static: DenseArrayAttr | None, /) -> None:
    if static is None or not len(static):
        generic_unless(not dynamic)
    else:
        print_index_list(printer, dynamic, static.values)


def _default_encoding() -> Attribute:
    return parse_attribute(f"{_ENCODINGS[0]}<>")


@implements(_TENSOR.parse)
def parse_tensor_desc(cls: Any, parser: Parser, /) -> Any:
    shape, element = parse_shaped_body(parser, allow_dynamic=True)
    encoding = layout = None
    while parser.accept(","):
        at, attribute = parser.mark(), parser.attribute()
        if layout is None and is_a(attribute, "#xegpu.layout"):
            layout = attribute
        elif encoding is None and any(is_a(attribute, name) for name in _ENCODINGS):
            encoding = attribute
        else:
            raise parser.error("expected at most one encoding and one layout", at)
    parser.expect(">")
    return cls(shape, element, encoding or _default_encoding(), layout)


@implements(_TENSOR.print)
def print_tensor_desc(type: Any, printer: Printer, /) -> None:
    print_shaped_body(type, printer, None if type.encoding is _default_encoding() else type.encoding, type.layout)


@implements(_MEMORY.parse)
def parse_mem_desc(cls: Any, parser: Parser, /) -> Any:
    shape, element = parse_shaped_body(parser, allow_dynamic=False)
    layout = parser.stripped_attribute(class_named("#xegpu.mem_layout")) if parser.accept(",") else None
    parser.expect(">")
    return cls(shape, element, layout)


implements(_MEMORY.print)(lambda type, printer: print_shaped_body(type, printer, type.mem_layout))


@implements(_LAYOUT.parse)
def parse_mem_layout(cls: Any, parser: Parser, /) -> Any:
    entries: dict[str, Attribute] = {}

    def entry() -> None:
        at, name = parser.mark(), parser.keyword()
        if name in entries:
            raise parser.error(f"duplicate key '{name}' in mem layout attribute", at)
        parser.expect("=")
        entries[name] = parser.attribute()

    parser.separated(entry, "<")
    return cls(DictionaryAttr(entries))


@implements(_LAYOUT.print)
def print_mem_layout(layout: Any, printer: Printer, /) -> None:
    printer.write("<")
    printer.separated(layout.attrs.items(), lambda entry: write(printer, f"{entry[0]} = ", entry[1]))
    printer.write(">")
