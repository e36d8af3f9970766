"""Between offsets in text whose lines end in LF, and the protocol's positions and structures."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import accumulate, takewhile

from lsprotocol import types
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from odsgen.diagnostics import Source
from odsgen.lsp.messages import Completions, Problem, Span, Symbol
from odsgen.lsp.session import OpenFile

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
    "remark": types.DiagnosticSeverity.Hint,
}


def with_line_feeds(text: str) -> str:
    """It leaves each character's line and column as they were."""
    return re.sub("\r\n?", "\n", text)


class Conversions:
    """`codec` counts columns in the units that the editor chose."""

    def __init__(self, codec: PositionCodec, files: Mapping[str, OpenFile]) -> None:
        self._units = codec.client_num_units
        self._files = files

    def offset(self, source: Source, position: types.Position) -> int:
        start = source.offset(position.line + 1, 1)
        if start is None:
            return len(source.text)
        line = source.text[start : start + position.character].partition("\n")[0]
        ends = takewhile(lambda end: end <= position.character, accumulate(map(self._units, line)))
        return start + (len(line) if line.isascii() else len(list(ends)))

    def bounds(self, source: Source, range: types.Range) -> tuple[int, int]:
        return self.offset(source, range.start), self.offset(source, range.end)

    def _position(self, source: Source, offset: int) -> types.Position:
        line, column = source.line_column(offset)
        before = source.text[offset - column + 1 : offset]
        return types.Position(line - 1, len(before) if before.isascii() else self._units(before))

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.source, span.start), self._position(span.source, span.end))

    def location(self, span: Span) -> types.Location:
        """A span may come from the last good version of an open file."""
        if file := self._files.get(span.path):
            return types.Location(file.uri, self.range(span.moved_to(file.source)))
        return types.Location(from_fs_path(span.path) or span.path, self.range(span))

    def edit(self, file: OpenFile, span: Span, replacement: str) -> types.TextEdit:
        return types.TextEdit(self.range(span), replacement.replace("\n", file.newline))

    def diagnostic(self, problem: Problem) -> types.Diagnostic:
        related = [types.DiagnosticRelatedInformation(self.location(span), text) for span, text in problem.related]
        return types.Diagnostic(
            range=self.range(problem.span),
            message=problem.message,
            severity=_SEVERITIES[problem.severity],
            source="odsgen",
            related_information=related or None,
        )

    def completion_items(self, completions: Completions) -> list[types.CompletionItem]:
        replaced = self.range(completions.span)
        return [
            types.CompletionItem(
                label=text,
                kind=types.CompletionItemKind[kind],
                detail=detail or None,
                text_edit=types.TextEdit(replaced, text),
            )
            for text, kind, detail in completions.choices
        ]

    def symbol(self, symbol: Symbol) -> types.DocumentSymbol:
        return types.DocumentSymbol(
            name=" ".join(symbol.name.text.split()),
            kind=types.SymbolKind[symbol.kind],
            range=self.range(symbol.whole),
            selection_range=self.range(symbol.name),
            detail=symbol.detail or None,
            children=list(map(self.symbol, symbol.children)),
        )
