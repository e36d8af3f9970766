"""The mistakes in a .td file, and its layout."""

from __future__ import annotations

import re
from collections.abc import Iterable

from odsgen.diagnostics import Diagnostic, Source, SourceLocation
from odsgen.lsp.messages import Definitions, Document, Fix, Problem, Span
from odsgen.lsp.problems import as_problem, distinct, is_in
from odsgen.lsp.settings import settings_for
from odsgen.lsp.td.evaluation import Unit, current_unit
from odsgen.lsp.td.generation import generated
from odsgen.ods.references import deprecated_uses
from odsgen.tablegen.formatter import format_source

_SUGGESTED = re.compile(r"did you mean '\$?([\w-]+)'\?$")
_MISTYPED = re.compile(r"\$?([\w-]+)")


def evaluate(document: Document) -> None:
    current_unit(document)


def check(document: Document) -> tuple[list[Problem], frozenset[str], Definitions]:
    """Its problems, the files that they depend on, and what it defines."""
    source, unit = document.source, current_unit(document)
    generation = generated(unit)
    errors = [*unit.errors, *generation.errors]
    own_warnings = [each for each in (*unit.remarks, *generation.warnings) if is_in(source, each.location)]
    diagnostics = [*settings_for(source.name, document.flags)[1], *errors, *own_warnings, *_deprecations(unit, source)]
    problems = distinct(_with_fix(as_problem(each, source, _include_of(each, unit, source))) for each in diagnostics)
    return problems, frozenset(unit.sources), serving_definitions(document)


def serving_definitions(document: Document) -> Definitions:
    unit, earlier = current_unit(document), document.definitions.get(document.source.name)
    is_good = not unit.errors and not generated(unit).errors
    if earlier and earlier.is_good and not is_good:
        return earlier
    return Definitions(unit.version, tuple(generated(unit).code), is_good)


def formatted(document: Document) -> str:
    return format_source(document.source)


def _deprecations(unit: Unit, source: Source) -> Iterable[Diagnostic]:
    if not unit.records.derived_from("Deprecated"):
        return ()
    return (warning for warning in deprecated_uses(unit.records) if is_in(source, warning.location))


def _include_of(diagnostic: Diagnostic, unit: Unit, source: Source) -> int:
    """The offset of the include by which this file reaches the one that has the mistake, or 0."""
    sources = unit.world.sources
    if isinstance(diagnostic.location, SourceLocation):
        for stretch in unit.preprocessor.stretches:
            if stretch.text is diagnostic.location.source.text:
                includes = (sources.location_at(position) for _, position in sources.include_chain(stretch.base))
                return next((each.offset for each in includes if is_in(source, each)), 0)
    return 0


def _with_fix(problem: Problem) -> Problem:
    """Offers the name that the message suggests, where the message is at the one that it quotes."""
    suggested, mistyped = _SUGGESTED.search(problem.message), _MISTYPED.fullmatch(problem.span.text)
    if not (suggested and mistyped and re.search(rf"'\$?{mistyped[1]}'", problem.message)):
        return problem
    name = Span(problem.span.source, problem.span.start + mistyped.start(1), problem.span.end)
    return problem._replace(fix=Fix(f"Change to '{suggested[1]}'", name, suggested[1]))
