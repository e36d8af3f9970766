"""Definitions, references, hovers and the outline of an .mlir file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from inspect import cleandoc

from odsgen.diagnostics import Source
from odsgen.formats.syntax import FIELD
from odsgen.lsp.messages import Document, Hover, Span, Symbol
from odsgen.lsp.mlir.dialects import Dialects, dialects_of
from odsgen.lsp.mlir.outline import Name, Outline, Scope
from odsgen.lsp.problems import token_at
from odsgen.reference import filters, markdown
from odsgen.split_input import parts

_OF_DIALECTS = ("op", "entity")
_LINE_WIDTH = 400

_outline = lru_cache(maxsize=1)(Outline)


@contextmanager
def part_at(document: Document, offset: int) -> Iterator[tuple[Outline, Dialects]]:
    text, dialects = document.source.text, dialects_of(document)
    start, end = next((start, end) for start, end in parts(text) if offset <= end)
    with dialects.reading(text):
        yield _outline(text, start, end, dialects), dialects


def definition(document: Document, offset: int) -> list[Span]:
    with part_at(document, offset) as (outline, dialects):
        name = outline.name_at(offset)
        if name and name.kind in _OF_DIALECTS:
            record = dialects.record(name.text)
            return [token_at(record.location)] if record else []
    return [_span(document.source, name.definition)] if name and name.definition else []


def references(document: Document, offset: int, with_definition: bool) -> list[Span]:
    with part_at(document, offset) as (outline, _):
        name = outline.name_at(offset)
    if name and name.kind in _OF_DIALECTS:
        found = [each for each in outline.names if each.text == name.text]
    elif name and name.definition:
        found = [each for each in outline.names if each.definition is name.definition]
        found = [each for each in found if with_definition or each is not name.definition]
    else:
        found = []
    return [_span(document.source, each) for each in found]


def hover(document: Document, offset: int) -> Hover | None:
    with part_at(document, offset) as (outline, dialects):
        name = outline.name_at(offset)
        if name and name.kind in _OF_DIALECTS:
            sections = list(filter(None, _description(name.text, dialects)))
        else:
            sections = [_defining_line(document.source, name.definition)] if name and name.definition else []
    return Hover(_span(document.source, name), "\n\n".join(sections)) if name and sections else None


def symbols(document: Document) -> list[Symbol]:
    source, dialects = document.source, dialects_of(document)
    with dialects.reading(source.text):
        outlines = [_outline(source.text, start, end, dialects) for start, end in parts(source.text)]
    return [symbol for outline in outlines for symbol in _symbols(source, outline.root)]


def _span(source: Source, name: Name) -> Span:
    return Span(source, name.start, name.end)


def _defining_line(source: Source, name: Name) -> str:
    line = source.text[source.text.rfind("\n", 0, name.start) + 1 : name.start + _LINE_WIDTH].partition("\n")[0]
    return markdown.fenced(line.strip(), "mlir")


def _description(name: str, dialects: Dialects) -> Iterator[str]:
    if record := dialects.record(name):
        yield f"### {markdown.code(name)}"
        yield markdown.text(record.get("summary", ""))
        if record.get(FIELD) is not None:
            yield markdown.fenced(filters.syntax(record, name), "text")
        elif record.get("hasCustomAssemblyFormat"):
            yield "Its syntax is written by hand."
        elif record.is_a("Op"):
            yield "It has only the generic form."
        yield markdown.description(record.get("description", ""), level=3)
    elif cls := dialects.classes(name.lstrip("!#").partition(".")[0]).get(name):  # installed without its .td files
        yield f"### {markdown.code(name)}"
        yield markdown.description(cleandoc(cls.__doc__ or ""), level=3)


def _symbols(source: Source, scope: Scope) -> Iterator[Symbol]:
    for op in scope.ops:
        children = [symbol for inner in op.scopes for symbol in _symbols(source, inner)]
        if op.symbol:
            whole = Span(source, op.start, max(op.start + len(source.text[op.start : op.end].rstrip()), op.symbol.end))
            kind = "Module" if op.is_symbol_table else "Function"
            yield Symbol(_span(source, op.symbol), whole, kind, op.name, children)
        else:
            yield from children
