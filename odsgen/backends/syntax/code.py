"""The code for a piece of a format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from odsgen.pycode.functions import indented
from odsgen.pycode.literals import string


class Text(str):
    """Among statements, text to print. Neighbours share one call."""


class Probe(NamedTuple):
    """How a parser finds out whether an element is there: it runs `before`, and if `test` holds, `after`."""

    test: str
    after: Sequence[str] = ()
    before: Sequence[str] = ()


class Code(NamedTuple):
    """The statements that read and write an element. One that can begin an optional group has a `probe`."""

    parse: Sequence[str]
    print: Sequence[str]
    probe: Probe | None = None
    printed_if: str = "True"


def joined(pieces: Iterable[Code]) -> Code:
    parse, print = list[str](), list[str]()
    for piece in pieces:
        parse += piece.parse
        print += piece.print
    return Code(parse, print)


def statements(lines: Iterable[str]) -> list[str]:
    """`lines`, with a call for each run of `Text`."""
    written: list[str] = []
    for kind, run in groupby(lines, type):
        if kind is not Text:
            written += run
        elif text := "".join(run):
            written.append(f"printer.write({string(text)})")
    return written


def block(header: str, lines: Iterable[str]) -> list[str]:
    return [f"{header}:", *indented(statements(lines) or ["pass"])]


def when(test: str, then: Sequence[str], otherwise: Sequence[str] = ()) -> list[str]:
    """An `if` statement, or as little of one as will do."""
    if test in ("True", "False"):
        return list(then if test == "True" else otherwise)
    if not any(otherwise):
        return block(f"if {test}", then)
    if not any(then) and not {"is", "or", "and", "not"} & set(test.split()):
        return block(f"if not {test}", otherwise)
    return [*block(f"if {test}", then), *block("else", otherwise)]
