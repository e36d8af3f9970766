"""Positions in the files of one evaluation, and how a failure at one is explained to the user."""

from bisect import bisect_right
from pathlib import Path
from typing import Self

from odsgen.diagnostics import Diagnostic, Source, SourceLocation
from odsgen.files import defs_dir

_NOTES_AT_EACH_END = 4
_ROOM_OF_MAIN_FILE = 1 << 20


class Failure(Exception):
    """A mistake in a .td file, on its way out through the instantiations that led to it."""

    def __init__(self, message: str, position: int | None = None) -> None:
        self.message = message
        self.position = position
        self.notes: list[tuple[str, int]] = []
        self.trail: list[tuple[str, int]] = []

    def at(self, position: int) -> Self:
        """Locates the failure, unless something nearer to its cause already has."""
        if self.position is None:
            self.position = position
        return self

    def note(self, message: str, position: int) -> Self:
        self.notes.append((message, position))
        return self

    def within(self, activity: str, position: int) -> Self:
        self.trail.append((activity, position))
        return self.at(position)


class SourceMap:
    """Lays files end to end, so that a position in any of them is one integer."""

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._sources: list[Source] = []
        self._included_at: list[int | None] = []
        self._end = 0

    def add(self, source: Source, included_at: int | None) -> int:
        """Gives the position of the file's first character."""
        self._starts.append(self._end)
        self._sources.append(source)
        self._included_at.append(included_at)
        # Room to grow: an edit to one file then leaves the positions in the others, and their cached trees, valid.
        self._end += max(1 << len(source.text).bit_length(), _ROOM_OF_MAIN_FILE if included_at is None else 0)
        return self._starts[-1]

    def location_at(self, position: int) -> SourceLocation:
        index = self._index(position)
        return SourceLocation(self._sources[index], position - self._starts[index])

    def gives_way(self, position: int) -> bool:
        """Whether what is defined here may be defined again, as it was free to be on MLIR 22's base files."""
        return Path(self._sources[self._index(position)].name) == defs_dir() / "mlir/IR/detail/Since22.td"

    def same_file(self, first: int, second: int) -> bool:
        return self._index(first) == self._index(second)

    def explain(self, failure: Failure) -> Diagnostic:
        """The error stands in the file whose statement was running, even where a base class noticed it."""
        chain = [("the error arises here", failure.position or 0), *failure.trail]
        blamed = next(position for _, position in chain if self.same_file(position, chain[-1][1]))
        notes = [note for note in dict.fromkeys(chain) if note[1] != blamed]
        del notes[_NOTES_AT_EACH_END:-_NOTES_AT_EACH_END]
        includes = self.include_chain(blamed)
        del includes[_NOTES_AT_EACH_END:-_NOTES_AT_EACH_END]
        diagnostic = Diagnostic(failure.message, self.location_at(blamed))
        for message, position in (*failure.notes, *notes, *includes):
            diagnostic.note(message, self.location_at(position))
        return diagnostic

    def include_chain(self, position: int) -> list[tuple[str, int]]:
        chain = []
        while (included_at := self._included_at[self._index(position)]) is not None:
            chain.append(("included from here", included_at))
            position = included_at
        return chain

    def _index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1
