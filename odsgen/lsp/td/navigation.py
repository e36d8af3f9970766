"""Definitions, references and the outline of a .td file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from odsgen.diagnostics import Source
from odsgen.lsp.messages import Document, Span, Symbol
from odsgen.lsp.problems import token_at
from odsgen.lsp.td.includers import includers_of
from odsgen.lsp.td.names import DOLLAR_NAME, Names
from odsgen.lsp.td.outline import Statement, outline_of

_SYMBOL_KINDS = {
    "class": "Class",
    "multiclass": "Class",
    "def": "Object",
    "defm": "Object",
    "defset": "Array",
    "deftype": "TypeParameter",
    "defvar": "Variable",
    "field": "Field",
}


def definition(document: Document, offset: int) -> list[Span]:
    names = Names(document)
    return mention_at(names, names.source, offset)[1]


def references(document: Document, offset: int, with_definition: bool) -> list[Span]:
    names = Names(document)
    mention, targets = mention_at(names, names.source, offset)
    if mention is None or not targets:
        return []
    wanted = {_location(names, each) for each in targets}
    is_include = mention.text.startswith('"')
    spelling = os.path.basename(mention.text.strip('"')) if is_include else mention.text
    pattern = re.compile(rf"(?<![\w$]){re.escape(spelling)}(?!\w)")
    found = []
    for view, source in _mentioning(names, spelling, targets[0]):
        for match in pattern.finditer(source.text):
            candidate, its_targets = mention_at(view, source, match.start())
            if candidate and not wanted.isdisjoint(_location(names, each) for each in its_targets):
                found.append(candidate)
    uses = [each for each in found if is_include or _location(names, each) not in wanted]
    return [*targets, *uses] if with_definition and not is_include else uses


def symbols(document: Document) -> list[Symbol]:
    return list(_symbols(document.source, outline_of(document.source.text).root))


def mention_at(names: Names, source: Source, offset: int) -> tuple[Span | None, list[Span]]:
    """The name or the included path at an offset, and where it is defined."""
    outline = outline_of(source.text)
    if (number := outline.token_at(offset)) is None:
        return None, []
    token = outline.tokens[number]
    span = Span(source, token.start, token.end)
    if token.kind == "word":
        if found := names.word(source, number):
            return span, [found.span]
        record = names.record_named(token.text)  # its name was pasted together
        return span, [token_at(record.location)] if record else []
    if outline.text(number - 1) == "include":
        path = names.included(token.text.strip('"'))
        return span, [Span(Source(path, ""), 0, 0)] if path else []
    for match in DOLLAR_NAME.finditer(source.text, token.start, token.end):
        if match.start() <= offset <= match.end():
            span = Span(source, *match.span())
            return span, names.dollar_name(source, number, span)
    return None, []


def _location(names: Names, span: Span) -> tuple[str, int]:
    path = span.path
    return path, span.moved_to(names.sources[path]).start if path in names.sources else span.start


def _mentioning(names: Names, spelling: str, target: Span) -> Iterator[tuple[Names, Source]]:
    """The files that have this text and can see the target, each with what resolves its names."""
    own = dict(names.sources)
    yield from ((names, source) for source in own.values() if spelling in source.text)
    outline = outline_of(target.source.text)
    owner = outline.statement_at(outline.token_from(target.start)).record
    if spelling.startswith("$") and owner and owner.keyword == "def":
        return
    others = {path: source for path, source in includers_of(target.path, names.unit.version).items() if path not in own}
    wider = Names(names.document, others)
    for source in (each for each in others.values() if spelling in each.text):
        view = Names(names.document._replace(source=source)) if spelling.startswith("$") else wider
        yield view, source if view is wider else view.source


def _symbols(source: Source, outer: Statement) -> Iterator[Symbol]:
    outline = outline_of(source.text)
    for statement in outer.children:
        whole, children = Span(source, *outline.bounds(statement)), list(_symbols(source, statement))
        name = statement.name or (statement.assigned if statement.is_in_body else statement.parents[:1])
        if name and (statement.is_in_body or statement.keyword in _SYMBOL_KINDS):
            span = Span(source, outline.tokens[name[0]].start, outline.tokens[name[-1]].end)
            detail = ", ".join(map(outline.text, statement.parents)) if statement.name else ""
            yield Symbol(span, whole, _SYMBOL_KINDS.get(statement.keyword, "Property"), detail, children)
        else:
            yield from children
