"""The parser's and the verifier's messages about an .mlir file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, collect
from odsgen.expectations import has_expectations, mismatches
from odsgen.ir.loading.hooks import SkippedWarning
from odsgen.ir.syntax.reading import parse_file
from odsgen.ir.syntax.scanner import Scanner
from odsgen.lsp.messages import Document, Problem
from odsgen.lsp.mlir.dialects import Dialects, dialects_of
from odsgen.lsp.mlir.outline import Op, Outline
from odsgen.lsp.problems import as_problem, distinct, is_in
from odsgen.lsp.settings import settings_for
from odsgen.split_input import parts

_MAX_ERRORS = 20  # in one part; each costs another reading of it
_TRAILING_LOCATION = re.compile(r'"(?:[^"\\\n]|\\.)*"|//.*|(?<=[^=,]\s)(?P<location>loc\()')
_RUN_LINE = re.compile(r"// *RUN:((?:.*\\\n)*[^|\n]*)")
_FLAG_OF_A_PASS = re.compile(r"\s--?(?!-|split-input|verify-|allow-unreg|mlir-|defs\b|load\b|no-|strict\b|[IDo])")


def check(document: Document) -> list[Problem]:
    source = document.source
    commands = " ".join(_RUN_LINE.findall(source.text))
    problems = [as_problem(each, source) for each in settings_for(source.name, document.flags)[1]]
    dialects = dialects_of(document)
    with dialects.reading(source.text):
        dialects.allow_unregistered = "-allow-unregistered-dialect" in commands
        dialects.unchecked.clear()
        for start, end in parts(source.text):
            if has_expectations(source, start, end):
                diagnostics = _unexpected(source, start, end, runs_passes=bool(_FLAG_OF_A_PASS.search(commands)))
            else:
                diagnostics = _all_diagnostics(source, start, end, dialects)
            first_line = end - len(source.text[start:end].lstrip())
            for each in diagnostics:
                problem = as_problem(each, source, first_line)
                problems.append(problem._replace(severity="note") if isinstance(each, SkippedWarning) else problem)
    return distinct(problems)


def _read(source: Source, start: int, end: int) -> list[Diagnostic]:
    """What ods-opt would report. An error comes last."""
    with collect() as diagnostics:
        try:
            parse_file(source, start, end)
        except Diagnostic as problem:
            diagnostics.append(problem)
    return diagnostics


def _unexpected(source: Source, start: int, end: int, runs_passes: bool) -> Iterator[Diagnostic]:
    try:
        found = mismatches(source, start, end, _read(source, start, end))
    except Diagnostic as problem:  # a bad regular expression
        found = [problem]
    for each in found:
        if runs_passes and each.message.endswith("was not produced"):
            each.severity = "remark"
            each.note("it may come from a pass of the RUN line, and the server runs none")
        yield each


def _all_diagnostics(source: Source, start: int, end: int, dialects: Dialects) -> Iterator[Diagnostic]:
    """After an error in a function, or any other symbol, it reads the text again without that one."""
    outline: Outline | None = None
    lost: list[str] = []
    for _ in range(_MAX_ERRORS):
        diagnostics = _read(source, start, end)
        error = diagnostics.pop() if diagnostics and diagnostics[-1].severity == "error" else None
        yield from diagnostics
        if error is None:
            return
        if not is_in(source, error.location):
            again = _read(bare := _without_locations(source, start, end), start, end)
            if again and again[-1].severity == "error":
                source, error = bare, again[-1]
        outline = outline or Outline(source.text, start, end, dialects)
        symbol = _symbol_around(outline, error, source)
        follows = any(re.search(rf"['\"@]{re.escape(name)}(?![\w$.])", error.message) for name in lost)
        if not lost or (symbol and not follows):
            yield error
        if symbol is None or symbol.symbol is None:
            return
        lost.append(symbol.symbol.text[1:])
        source = _blanked(source, [(symbol.start, symbol.end)])


def _symbol_around(outline: Outline, error: Diagnostic, source: Source) -> Op | None:
    """The outermost one that is no symbol table."""
    if not (isinstance(error.location, SourceLocation) and is_in(source, error.location)):
        return None
    offset = error.location.offset
    ops = [scope.op_at(offset) for scope in outline.scope_at(offset).outwards()]
    return next((op for op in reversed(ops) if op and op.symbol and offset < op.end and not op.is_symbol_table), None)


def _without_locations(source: Source, start: int, end: int) -> Source:
    """An op's `loc(...)` sends its error to another file, but it is wanted at the op."""
    scanner, bounds = Scanner(source, 0, end), list[tuple[int, int]]()
    for found in _TRAILING_LOCATION.finditer(source.text, start, end):
        if found["location"] and (not bounds or bounds[-1][1] <= found.start()):
            with suppress(Diagnostic):
                bounds.append((found.start(), scanner.end_of_brackets(found.end() - 1)))
    return _blanked(source, bounds)


def _blanked(source: Source, bounds: list[tuple[int, int]]) -> Source:
    pieces: list[str] = []
    done = 0
    for start, end in bounds:
        pieces += source.text[done:start], re.sub(r"[^\n]", " ", source.text[start:end])
        done = end
    return Source(source.name, "".join(pieces) + source.text[done:])
