"""`--verify-diagnostics`: compares the messages of a run with the `expected-error` comments in its input."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, Place, Source
from odsgen.ir.hooks import SkippedChecks

_EXPECTATION = re.compile(
    r"expected-(?P<severity>error|warning|note|remark)(?P<is_regex>-re)? *"
    r"(?:@(?P<where>[+-][0-9]{1,9}|above|below|unknown))? *\{\{(?P<text>.*)\}\}[ \t]*$",
    re.MULTILINE,
)


class _Expectation(NamedTuple):
    severity: str
    line: int | None
    pattern: re.Pattern[str]
    text: str
    place: Place

    def is_met_by(self, diagnostic: Diagnostic) -> bool:
        is_in_place = self.line == _line(diagnostic.place, self.place.source)
        return is_in_place and self.severity == diagnostic.severity and bool(self.pattern.search(diagnostic.message))


def mismatches(source: Source, start: int, end: int, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """What to report about this part of the input: an error for each surprise, and warnings of missing hooks."""
    expectations = list(_expectations(source, start, end))
    unmet = dict.fromkeys(expectations)
    found: list[Diagnostic] = []
    for diagnostic in [each for main in diagnostics for each in (main, *(note for note in main.notes if note.place))]:
        met = [expectation for expectation in expectations if expectation.is_met_by(diagnostic)]
        if met:
            unmet.pop(next((expectation for expectation in met if expectation in unmet), met[0]), None)
        elif isinstance(diagnostic, SkippedChecks):
            found.append(diagnostic)
        else:
            found.append(Diagnostic(f"unexpected {diagnostic.severity}: {diagnostic.message}", diagnostic.place))
    return found + [Diagnostic(f'expected {it.severity} "{it.text}" was not produced', it.place) for it in unmet]


def _expectations(source: Source, start: int, end: int) -> Iterator[_Expectation]:
    comments = {source.line_column(found.start())[0]: found for found in _EXPECTATION.finditer(source.text, start, end)}
    for own_line, found in comments.items():
        where, place = found["where"] or "0", Place(source, found.start())
        line: int | None = own_line
        if step := {"above": -1, "below": 1}.get(where):
            while line in comments:
                line += step
        else:
            line = None if where == "unknown" else own_line + int(where)
        yield _Expectation(found["severity"], line, _pattern(found, place), found["text"], place)


def _pattern(found: re.Match[str], place: Place) -> re.Pattern[str]:
    """The text is literal, except within `{{ }}` in the `-re` form."""
    parts = re.split(r"\{\{(.*?)\}\}", found["text"]) if found["is_regex"] else [found["text"]]
    try:
        return re.compile("".join(f"(?:{part})" if odd % 2 else re.escape(part) for odd, part in enumerate(parts)))
    except re.error as problem:
        raise Diagnostic(f"invalid regex: {problem.msg}", place) from None


def _line(place: Place | str | None, source: Source) -> int | None:
    found = re.fullmatch(re.escape(source.name) + r":([0-9]+):[0-9]+", str(place))
    return int(found[1]) if found else None
