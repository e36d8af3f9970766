"""Source files, locations in them, and the one exception that reports bad input."""

from __future__ import annotations

import codecs
import os
import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, Self

from odsgen.progress import is_terminal, print_message

__all__ = ["Diagnostic", "Place", "Source", "SourceLocation", "collect", "warn"]

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNMARKED_ENCODINGS: dict[tuple[int, ...], str] = {(1, 3): "utf-16-le", (0, 2): "utf-16-be"}
_ASCII_LOOKALIKES = dict(zip("\u2018\u2019\u201c\u201d\u2013\u2014\u2212\u3001\u3002\xd7", "''\"\"---,.x", strict=True))
_SEVERITY_COLORS = {"error": "1;31", "warning": "1;35", "remark": "1;34", "note": "1;36"}
_EXCERPT_WIDTH = 200
BYTECODE_MAGIC = b"ML\xefR"

unsaved_texts: dict[str, str] = {}
"""What an editor holds in place of some files, by their real paths. Only the language server's workers fill it."""


class Source:
    """The text of one input. Lines end in LF; bytes that are not UTF-8 are kept as `surrogateescape` keeps them."""

    __slots__ = ("_line_starts", "bytecode", "name", "text")

    def __init__(self, name: str, text: str, bytecode: bytes | None = None) -> None:
        self.name = name
        self.text = text
        self.bytecode = bytecode  # a whole file of MLIR's bytecode, whose `text` is only the magic number
        self._line_starts: list[int] | None = None

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a file, or standard input where the path is `-`."""
        name = os.fspath(path)
        if unsaved_texts and (text := unsaved_texts.get(os.path.realpath(name))) is not None:
            return cls(name, text)
        return cls.from_bytes(*read_input(name))

    @classmethod
    def from_bytes(cls, name: str, data: bytes) -> Self:
        if data.startswith(BYTECODE_MAGIC):
            return cls(name, BYTECODE_MAGIC.decode(errors="surrogateescape"), data)
        encoding = _wide_encoding(data)
        text = data.decode(encoding, "replace") if encoding else data.decode("utf-8", "surrogateescape")
        text = text.removeprefix("\ufeff")
        if "\r" in text:
            text = text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")
        return cls(name, text)

    def line_column(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        starts = self._starts()
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int | None:
        """The inverse of `line_column`, or None where the text has no such line."""
        starts = self._starts()
        return min(starts[line - 1] + max(column - 1, 0), len(self.text)) if 0 < line <= len(starts) else None

    def _starts(self) -> list[int]:
        if self._line_starts is None:
            self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", self.text))]
        return self._line_starts

    def __repr__(self) -> str:
        return f"<Source {self.name}>"


def read_input(path: str) -> tuple[str, bytes]:
    """What messages call a file, and its content. The path `-` is standard input."""
    if path == "-":
        return "<stdin>", sys.stdin.buffer.read()
    try:
        with open(path, "rb") as file:
            return path, file.read()
    except OSError as problem:
        raise Diagnostic(f"cannot open input file '{path}': {problem.strerror}") from None


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero halves of its first two characters.
    zeros = tuple(index for index, byte in enumerate(data[:4]) if byte == 0)
    return _UNMARKED_ENCODINGS.get(zeros)


class SourceLocation(NamedTuple):
    """A character of a source. Prints as `file:line:column`."""

    source: Source
    offset: int

    def __str__(self) -> str:
        line, column = self.source.line_column(self.offset)
        return f"{self.source.name}:{line}:{column}"

    def excerpt(self) -> tuple[str, str]:
        """The line that holds this location, cut to a readable width, and the indent of a caret under it."""
        text = self.source.text
        start = text.rfind("\n", 0, self.offset) + 1
        before = text[start : self.offset]
        after = text[self.offset : self.offset + _EXCERPT_WIDTH + 1].partition("\n")[0]
        if len(before) > _EXCERPT_WIDTH:
            before = "..." + before[-_EXCERPT_WIDTH // 2 :]
        if len(after) > _EXCERPT_WIDTH:
            after = after[: _EXCERPT_WIDTH // 2] + "..."
        return before + after, "".join(map(_blank_of_same_width, before))


Place = SourceLocation  # its former name
Where = SourceLocation | str | None


def _blank_of_same_width(character: str) -> str:
    import unicodedata

    if character == "\t":
        return character
    if unicodedata.combining(character):
        return ""
    return "  " if unicodedata.east_asian_width(character) in "WF" else " "


class Diagnostic(Exception):
    """An error, warning or remark about the input. A location given as a string is printed with no source line.

    `place` is the released name of `location`, so the parameters keep it.
    """

    def __init__(
        self, message: str, place: Where = None, notes: Iterable[Diagnostic] = (), severity: str = "error"
    ) -> None:
        super().__init__(message)
        self.message = message
        self.location = place
        self.notes = list(notes)
        self.severity = severity

    @property
    def place(self) -> Where:
        return self.location

    @place.setter
    def place(self, location: Where) -> None:
        self.location = location

    def note(self, message: str, place: Where = None) -> Self:
        self.notes.append(Diagnostic(message, place, severity="note"))
        return self

    def render(self, color: bool = False) -> str:
        """`file:line:column: error: message`, the line and a caret, then each note; with no last newline."""

        def paint(text: str, style: str) -> str:
            # Input must not be able to drive the terminal, nor fail to encode.
            text = re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)
            return f"\x1b[{style}m{text}\x1b[0m" if color and text and style else text

        where = paint(f"{_as_typed(str(self.location))}: " if self.location else "", "1")
        severity = paint(f"{self.severity}: ", _SEVERITY_COLORS.get(self.severity, "1"))
        lines = [where + severity + paint(_as_typed(self.message), "1")]
        if isinstance(self.location, SourceLocation):
            line, indent = self.location.excerpt()
            lines += [paint(line, ""), indent + paint("^", "1;32")]
        return "\n".join([*lines, *(note.render(color) for note in self.notes)])

    def __str__(self) -> str:
        return self.render()


class ArgumentError(Diagnostic, TypeError, ValueError):
    """Python code passed an argument that can mean nothing."""


def _as_typed(text: str) -> str:
    """Restores the accents of a path that reached us as undecoded bytes, as it does in an ASCII locale."""
    try:
        return text.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        return text


_collected: ContextVar[list[Diagnostic] | None] = ContextVar("collected diagnostics", default=None)


def report(diagnostic: Diagnostic) -> None:
    """Hands a diagnostic to the innermost `collect()`, or else prints it to standard error."""
    collected = _collected.get()
    if collected is not None:
        collected.append(diagnostic)
        return
    print_message(diagnostic.render(color=is_terminal() and not os.environ.get("NO_COLOR")))


def warn(message: str, place: Where = None) -> None:
    report(Diagnostic(message, place, severity="warning"))


@contextmanager
def collect() -> Iterator[list[Diagnostic]]:
    """Gathers what `warn` and `report` would print."""
    collected: list[Diagnostic] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def suggest(name: str, candidates: Iterable[str]) -> str:
    """The end of a message that offers the candidate nearest to a mistyped name, or "" where none is near."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in candidates if candidate != name}
    nearest = get_close_matches(name[:_EXCERPT_WIDTH].lower(), by_lower_case, n=1, cutoff=0.7)
    return f"; did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""


def counted(count: int, noun: str) -> str:
    """`1 operand`, `2 operands`"""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def unexpected_character(location: SourceLocation) -> Diagnostic:
    """The error for a character that starts no token. It names those, such as curly quotes, that pass for ASCII."""
    import unicodedata

    character = location.source.text[location.offset]
    if "!" <= character <= "~":
        return Diagnostic(f"unexpected character '{character}'", location)
    if "\udc80" <= character <= "\udcff":
        return Diagnostic(f"unexpected byte 0x{ord(character) & 0xFF:02X}; save the file as UTF-8", location)
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    lookalike = _ASCII_LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    advice = f"; did you mean '{lookalike}'?" if lookalike != character and lookalike.isascii() else ""
    return Diagnostic(f"unexpected character {name}{advice}", location)
