"""What the server and its workers tell each other: plain data, with positions as offsets and files by real path."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from odsgen.diagnostics import Source
from odsgen.lsp.settings import Settings, is_under, settings_for

Texts = tuple[tuple[str, str], ...]
"""The path and the text of each open .td file."""


class Version(NamedTuple):
    """A .td file at one moment. Its `root` is itself, or for a fragment a file that includes it."""

    root: str
    settings: Settings
    texts: Texts


class Definitions(NamedTuple):
    """The version of an open .td file that serves the .mlir files: the last good one, if there was any."""

    version: Version
    dialects: tuple[str, ...]
    is_good: bool


class Document(NamedTuple):
    """An open file, with all that an answer about it may depend on."""

    source: Source
    flags: Settings
    texts: Texts
    definitions: Mapping[str, Definitions]
    unchecked: tuple[str, ...]  # the .td files whose definitions are out of date
    open_paths: tuple[str, ...]

    @property
    def settings(self) -> Settings:
        """A file of no project, such as MLIR's own, takes those of the open files whose include folders hold it."""
        path = self.source.name
        settings = settings_for(path, self.flags)[0]
        for other in (settings_for(each, self.flags)[0] for each in self.open_paths):
            if not settings.project and is_under(path, other.include_dirs):
                settings = settings.joined(other)
        return settings


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def path(self) -> str:
        return os.path.realpath(self.source.name)

    def moved_to(self, source: Source) -> Span:
        """The same text in another version of the file. Within what has changed, that is a guess."""
        old, new = self.source.text, source.text
        if old == new or not self.end:
            return self._replace(source=source)
        same_start = _common_length(old, new)
        same_end = _common_length(old[same_start:][::-1], new[same_start:][::-1])
        if self.start < same_start:
            start = self.start
        elif self.start >= len(old) - same_end:
            start = self.start + len(new) - len(old)
        else:
            line_start = old.rfind("\n", 0, self.start) + 1
            found = new.find(old[line_start : self.end], max(same_start - (self.end - line_start), 0))
            start = same_start if found < 0 else found + self.start - line_start
        return Span(source, start, min(start + self.end - self.start, len(new)))


def _common_length(first: str, second: str) -> int:
    """Of the start that they share."""
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])


class Fix(NamedTuple):
    title: str
    span: Span
    replacement: str


class Problem(NamedTuple):
    span: Span
    severity: str
    message: str
    related: tuple[tuple[Span, str], ...] = ()
    fix: Fix | None = None


class Hover(NamedTuple):
    span: Span
    markdown: str


class Choice(NamedTuple):
    text: str
    kind: str  # a member of the protocol's CompletionItemKind
    detail: str = ""


class Completions(NamedTuple):
    span: Span  # what a choice replaces
    choices: Iterable[Choice]


class Symbol(NamedTuple):
    """An entry of the outline."""

    name: Span
    whole: Span
    kind: str  # a member of the protocol's SymbolKind
    detail: str
    children: list[Symbol]
