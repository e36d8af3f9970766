"""What may be written at a position in a .td file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from odsgen.diagnostics import Source
from odsgen.formats.syntax import DIRECTIVE_NAMES, FIELD
from odsgen.lsp.messages import Choice, Completions, Document, Span
from odsgen.lsp.td.names import Names, is_visible
from odsgen.lsp.td.outline import KEYWORDS, RECORDS, Statement, Token, outline_of
from odsgen.tablegen.analyzer import Analyzer

_NAME_BEFORE = re.compile(r"[$!]?\w*\Z")
_FORMAT_WORD_BEFORE = re.compile(r"\$?[\w-]*\Z")
_FILE_BEFORE = re.compile(r'[^"/]*\Z')
_OPEN_COMMENT = re.compile(r"//.*\Z|/\*(?!(?s:.)*\*/)")
_TYPE_DIRECTIVES = ("custom", "params", "qualified", "ref", "struct")
_OP_DIRECTIVES = tuple(name for name in DIRECTIVE_NAMES if name not in ("params", "struct"))
_IDLE_TRIGGERS = (*'"/#%^@',)  # the editor asks after these for the sake of includes and of .mlir files
_BUILTIN_TYPES = ("bit", "bits", "code", "dag", "int", "list", "string")


def complete(document: Document, offset: int) -> Completions | None:
    names = Names(document)
    source, outline = names.source, outline_of(names.source.text)
    number = outline.token_from(offset - 1)
    token = outline.tokens[number] if number >= 0 else Token("mark", "", 0)
    if _is_within_text(token, offset):
        pattern = _FILE_BEFORE if outline.text(number - 1) == "include" else _FORMAT_WORD_BEFORE
        typed = _before(source, offset, pattern)
        choices = _in_text(names, number, source.text[token.start + 1 : typed.start], typed.text)
    elif _OPEN_COMMENT.search(source.text, token.end, offset) or source.text.endswith(_IDLE_TRIGGERS, 0, offset):
        return None
    else:
        typed = _before(source, offset, _NAME_BEFORE)
        choices = _in_code(names, outline.token_from(typed.start - 1), typed.text)
    return Completions(typed, list({choice.text: choice for choice in choices}.values()))


def _is_within_text(token: Token, offset: int) -> bool:
    is_left_open = token.kind == "string" and not token.text[1:].endswith('"')
    return token.kind in ("string", "code") and (offset < token.end or (is_left_open and offset == token.end))


def _before(source: Source, offset: int, pattern: re.Pattern[str]) -> Span:
    found = pattern.search(source.text, source.text.rfind("\n", 0, offset) + 1, offset)
    assert found, "the patterns match the empty text"
    return Span(source, found.start(), offset)


def _in_text(names: Names, number: int, before: str, typed: str) -> Iterable[Choice]:
    source, outline = names.source, outline_of(names.source.text)
    if outline.text(number - 1) == "include":
        yield from _files(names, before)
        return
    statement = outline.statement_at(number)
    is_format = any(outline.text(each) == FIELD for each in statement.assigned)
    if typed.startswith("$") or (is_format and before.count("`") % 2 == 0):
        yield from (Choice(name, "Variable") for name, _ in names.dollar_names(source, number))
        if not typed.startswith("$"):
            lineage = names.lineage((source, each) for each in names.set_by(statement))
            is_op = not any(names.member(*each, "mnemonic", "field") for each in lineage)
            directives = _OP_DIRECTIVES if is_op else _TYPE_DIRECTIVES
            yield from (Choice(name, "Keyword", "directive") for name in directives)


def _files(names: Names, folder: str) -> Iterator[Choice]:
    for root in names.include_folders():
        with suppress(OSError, ValueError), os.scandir(os.path.join(root, folder)) as entries:
            for entry in sorted(entries, key=lambda each: each.name):
                if entry.name.endswith(".td"):
                    yield Choice(entry.name, "File")
                elif entry.is_dir() and not entry.name.startswith("."):
                    yield Choice(f"{entry.name}/", "Folder")


def _in_code(names: Names, previous: int, typed: str) -> Iterable[Choice]:
    """`previous` is the token before the name that is being typed."""
    source, outline = names.source, outline_of(names.source.text)
    statement, mark = outline.statement_at(previous), outline.text(previous)
    if typed.startswith("!"):
        return (Choice(name, "Function") for name in Analyzer(names.unit.world).calls.operator_names())
    if typed.startswith("$"):
        return (Choice(name, "Variable") for name, _ in names.dollar_names(source, previous + 1) if name != typed)
    if mark == ".":
        return _fields(names, names.classes_of_value(source, previous - 1))
    if mark == "let":
        return _fields(names, [(source, each) for each in names.set_by(statement)])
    if statement.keyword in RECORDS and previous == statement.first:
        return ()  # a new name
    is_in_header = statement.keyword in ("def", "class") and outline.opener(previous + 1) is None
    if mark in (":", ",") and is_in_header:
        return _classes(names)
    is_at_start = previous < 0 or (mark in (";", "{", "}") and previous not in outline.partners) or mark == "in"
    keywords = [Choice(each, "Keyword") for each in (*(KEYWORDS if is_at_start else ()), *_BUILTIN_TYPES)]
    return [*keywords, *_classes(names), *_values(names, statement, previous + 1)]


def _fields(names: Names, records: list[tuple[Source, Statement]]) -> Iterator[Choice]:
    for source, record in names.lineage(records):
        outline = outline_of(source.text)
        for name in (outline.text(each.name[0]) for each in record.children if each.keyword == "field" and each.name):
            if found := names.member(source, record, name, "field"):
                yield Choice(name, "Field", found.declaration.type)


def _classes(names: Names) -> Iterator[Choice]:
    for unit in reversed(names.units):
        for name, class_ in unit.world.classes.items():
            parameters = ", ".join(f"{each.type} {word}" for word, each in class_.parameters.items())
            yield Choice(name, "Class", parameters and f"<{parameters}>")


def _values(names: Names, statement: Statement, number: int) -> Iterator[Choice]:
    for unit in reversed(names.units):
        for name, value in unit.world.globals.items():
            if not getattr(value, "is_anonymous", False) or name != value.name:
                yield Choice(name, "Constant", ", ".join(each.title for each in getattr(value, "parents", ())))
    for name, declarations in outline_of(names.source.text).declarations.items():
        for each in declarations:
            if each.keyword == "multiclass" or is_visible(each, number):
                yield Choice(name, "Class" if each.keyword == "multiclass" else "Variable", each.type)
    if statement.record:
        yield from _fields(names, [(names.source, statement.record)])
