from ods_dialects import loom
from odsgen.ir import implements


@implements(loom.parse_dialect_type)
def parse_type(parser, /):
    start, word = parser.mark(), parser.keyword()
    if not word.startswith("ply"):
        raise parser.error("expected a thread", start)
    return loom.ThreadType(int(word.removeprefix("ply")))


@implements(loom.print_dialect_type)
def print_type(printer, type, /):
    if isinstance(type, loom.ThreadType):
        printer.write(f"ply{type.ply}")
