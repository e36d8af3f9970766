"""Syntax that memref's accesses share with affine's."""

from collections.abc import Sequence

from odsgen.ir import Attribute, BoolAttr, MemRefType, Parser, Printer, Value, fields, i32, index


def parse_memref_type(parser: Parser) -> MemRefType:
    """`: memref<...>`"""
    parser.expect(":")
    return fields.type_of_class(parser, MemRefType)


def parse_prefetch_hints(parser: Parser) -> dict[str, Attribute]:
    """`, read, locality<3>, data`"""
    parser.expect(",")
    intent = parser.keyword()
    for token in (",", "locality", "<"):
        parser.expect(token)
    locality = parser.attribute(i32)
    for token in (">", ","):
        parser.expect(token)
    cache = parser.keyword()
    if intent not in ("read", "write"):
        raise parser.error("rw specifier has to be 'read' or 'write'", parser.op_start)
    if cache not in ("data", "instr"):
        raise parser.error("cache type has to be 'data' or 'instr'", parser.op_start)
    return {"isWrite": BoolAttr(intent == "write"), "localityHint": locality, "isDataCache": BoolAttr(cache == "data")}


def print_prefetch_hints(printer: Printer, is_write: bool, locality: int, is_data: bool) -> None:
    printer.write(f", {'write' if is_write else 'read'}, locality<{locality}>, {'data' if is_data else 'instr'}")


def parse_dma_stride(parser: Parser) -> list[Value]:
    """`, %stride, %elements_per_stride`, or nothing."""
    stride = parser.operands() if parser.accept(",") else []
    if len(stride) not in (0, 2):
        raise parser.error("expected two stride related operands", parser.op_start)
    return parser.resolve_all(stride, index)


def print_trailing_operands(printer: Printer, values: Sequence[Value]) -> None:
    for value in values:
        printer.write(", ")
        printer.operand(value)
