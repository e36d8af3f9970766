"""Lays out TableGen by changing its white space. docs/formatting.md describes the style."""

from odsgen.diagnostics import Diagnostic, Source, report
from odsgen.tablegen.formatter.groups import find_groups
from odsgen.tablegen.formatter.layout import lay_out
from odsgen.tablegen.formatter.spacing import space
from odsgen.tablegen.formatter.tokens import read

_MAX_PASSES = 10


def format_source(source: Source) -> str:
    """The text laid out, with the line ending of its first line. Raises a Diagnostic if it does not parse."""
    if "\r" in source.text and "\n" not in source.text:
        return format_source(Source(source.name, source.text.replace("\r", "\n"))).replace("\n", "\r")
    newline = "\r\n" if source.text.partition("\n")[0].endswith("\r") else "\n"
    tokens, warnings = read(source)
    for warning in warnings:
        report(warning)
    spellings = [token.text for token in tokens]
    text = source.text
    # What moves can leave a column that lines up with nothing, so go on until nothing moves.
    for _ in range(_MAX_PASSES):
        find_groups(tokens)
        space(tokens)
        before, text = text, lay_out(tokens, newline)
        if text == before:
            return text
        tokens, _ = read(Source(source.name, text))
        if [token.text for token in tokens] != spellings:
            break
    raise Diagnostic("found no stable layout that keeps every token; this is a bug in odsgen", source.name)
