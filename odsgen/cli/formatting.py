"""odsgen --format."""

from itertools import zip_longest

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, read_input, report
from odsgen.files import write_atomically
from odsgen.tablegen.formatter import format_source

_BYTE_ORDER_MARK = "\ufeff"


def format_files(paths: list[str], output: str, in_place: bool, check: bool) -> bool:
    """Says whether all went well. A file with an error does not stop the others."""
    is_well = True
    for path in paths:
        try:
            mark, source = _read(path)
            text = format_source(source)
            if not check:
                write_atomically(path if in_place else output, mark + text, only_if_changed=in_place)
            elif text != source.text:
                pairs = enumerate(zip_longest(text, source.text))
                first_change = next(offset for offset, (new, old) in pairs if new != old)
                raise Diagnostic("not formatted; run odsgen --format -i", SourceLocation(source, first_change))
        except Diagnostic as problem:
            report(problem)
            is_well = False
    return is_well


def _read(path: str) -> tuple[str, Source]:
    """Unlike `Source.read`, loses nothing: the byte order mark, if any, and the text encode to the same bytes."""
    name, data = read_input(path)
    if b"\0" in data:
        raise Diagnostic("cannot format UTF-16 or other text with zero bytes; save it as UTF-8", name)
    text = data.decode("utf-8", "surrogateescape")
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    return mark, Source(name, text.removeprefix(mark))
