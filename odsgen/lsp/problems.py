"""Puts a diagnostic in the open file that it concerns."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from odsgen.diagnostics import Diagnostic, Source, SourceLocation
from odsgen.lsp.messages import Problem, Span

_TOKEN = re.compile(r"""[%^@#!$]?[\w.$]+(?:-[a-z]+)*|"(?:[^"\\\n]|\\.)*"|`[^`\n]*`|.|""")


def token_at(location: SourceLocation) -> Span:
    found = _TOKEN.match(location.source.text, location.offset)
    assert found, "the pattern matches the empty text"
    return Span(location.source, *found.span())


def is_in(source: Source, location: object) -> bool:
    if not isinstance(location, SourceLocation):
        return False
    return location.source.name == source.name or os.path.realpath(location.source.name) == source.name


def as_problem(diagnostic: Diagnostic, source: Source, fallback: int = 0) -> Problem:
    """One that lies in another file stands at its first note in this one, or else at `fallback`."""
    located = [(each.location, each) for each in (diagnostic, *diagnostic.notes)]
    spans = [(token_at(location), each) for location, each in located if isinstance(location, SourceLocation)]
    here = next((span for span, each in spans if is_in(source, each.location)), None)
    is_elsewhere = diagnostic.location and not is_in(source, diagnostic.location)
    lines = [f"{diagnostic.location}: {diagnostic.message}" if is_elsewhere else diagnostic.message]
    lines += [f"note: {note.message}" for note in diagnostic.notes if not isinstance(note.location, SourceLocation)]
    related = tuple((span, str(each.message)) for span, each in spans if is_elsewhere or each is not diagnostic)
    span = here._replace(source=source) if here else token_at(SourceLocation(source, fallback))
    return Problem(span, diagnostic.severity, "\n".join(lines), related)


def distinct(problems: Iterable[Problem]) -> list[Problem]:
    """In the order of the file."""
    by_position = {(each.span.start, each.message): each for each in problems}
    return sorted(by_position.values(), key=lambda each: each.span.start)
