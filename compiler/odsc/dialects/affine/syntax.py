"""How the operands of a map or a set are written."""

from collections.abc import Sequence

from odsc.dialects._utils.regions import print_operand_list
from odsgen.ir import AffineMapAttr, IntegerSetAttr, Parser, Printer, Value, index


def parse_dims_and_symbols(parser: Parser) -> tuple[list[Value], list[Value]]:
    """`(%i, %j)[%n]`"""
    dims, symbols = parser.operands("("), parser.operands("[") if parser.peek("[") else []
    return parser.resolve_all(dims, index), parser.resolve_all(symbols, index)


def parse_inputs(parser: Parser, attribute: AffineMapAttr | IntegerSetAttr) -> list[Value]:
    """The dimensions and symbols, of which there must be as many as `attribute` takes."""
    dims, symbols = parse_dims_and_symbols(parser)
    kind = "affine map" if isinstance(attribute, AffineMapAttr) else "integer set"
    if len(dims) != attribute.value.num_dims:
        raise parser.error(f"dim operand count and {kind} dim count must match", parser.op_start)
    if len(symbols) != attribute.value.num_symbols:
        raise parser.error(f"symbol operand count and {kind} symbol count must match", parser.op_start)
    return dims + symbols


def print_applied(printer: Printer, attribute: AffineMapAttr | IntegerSetAttr, operands: Sequence[Value]) -> None:
    """`#map(%i, %j)[%n]`"""
    printer.attribute(attribute)
    print_operand_list(printer, operands[: attribute.value.num_dims])
    if symbols := operands[attribute.value.num_dims :]:
        print_operand_list(printer, symbols, "[]")
