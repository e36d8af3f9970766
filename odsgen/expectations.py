"""`--verify-diagnostics`: compares the messages of a run with the `expected-error` comments in its input."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, Where
from odsgen.ir.loading.hooks import SkippedWarning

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
    location: SourceLocation

    def is_met_by(self, diagnostic: Diagnostic) -> bool:
        is_on_line = self.line == _line(diagnostic.location, self.location.source)
        return is_on_line and self.severity == diagnostic.severity and bool(self.pattern.search(diagnostic.message))


def has_expectations(source: Source, start: int, end: int) -> bool:
    return bool(_EXPECTATION.search(source.text, start, end))


def mismatches(
    source: Source, start: int, end: int, diagnostics: Iterable[Diagnostic], *, only_expected: bool = False
) -> list[Diagnostic]:
    """What to report about this part of the input: an error for each surprise, and warnings about the dialects.

    With `only_expected`, a message that no comment expects is no surprise.
    """
    expectations = list(_expectations(source, start, end))
    unmet = dict.fromkeys(expectations)
    found: list[Diagnostic] = []
    for diagnostic in [each for main in diagnostics for each in _with_notes(main)]:
        met = [expectation for expectation in expectations if expectation.is_met_by(diagnostic)]
        if met:
            unmet.pop(next((expectation for expectation in met if expectation in unmet), met[0]), None)
        elif isinstance(diagnostic, SkippedWarning) or _is_about_definitions(diagnostic):
            found.append(diagnostic)
        elif not only_expected:
            found.append(Diagnostic(f"unexpected {diagnostic.severity}: {diagnostic.message}", diagnostic.location))
    return found + [Diagnostic(f'expected {it.severity} "{it.text}" was not produced', it.location) for it in unmet]


def _with_notes(diagnostic: Diagnostic) -> list[Diagnostic]:
    notes = [] if _is_about_definitions(diagnostic) else diagnostic.notes
    return [diagnostic, *(note for note in notes if note.location)]


def _is_about_definitions(diagnostic: Diagnostic) -> bool:
    """No test of IR can expect a warning about a .td file that was loaded for it."""
    location = diagnostic.location
    file = location.source.name if isinstance(location, SourceLocation) else location or ""
    return diagnostic.severity == "warning" and file.endswith((".td", ".inc"))


def _expectations(source: Source, start: int, end: int) -> Iterator[_Expectation]:
    comments = {source.line_column(found.start())[0]: found for found in _EXPECTATION.finditer(source.text, start, end)}
    for own_line, found in comments.items():
        where, location = found["where"] or "0", SourceLocation(source, found.start())
        line: int | None = own_line
        if step := {"above": -1, "below": 1}.get(where):
            while line in comments:
                line += step
        else:
            line = None if where == "unknown" else own_line + int(where)
        yield _Expectation(found["severity"], line, _pattern(found, location), found["text"], location)


def _pattern(found: re.Match[str], location: SourceLocation) -> re.Pattern[str]:
    """The text is literal, except within `{{ }}` in the `-re` form."""
    parts = re.split(r"\{\{(.*?)\}\}", found["text"]) if found["is_regex"] else [found["text"]]
    parts[::2] = map(re.escape, parts[::2])
    try:
        return re.compile("".join(f"(?:{part})" for part in parts))
    except re.error as problem:
        raise Diagnostic(f"invalid regex: {problem.msg}", location) from None


def _line(location: Where, source: Source) -> int | None:
    found = re.fullmatch(re.escape(source.name) + r":([0-9]+):[0-9]+", str(location))
    return int(found[1]) if found else None
