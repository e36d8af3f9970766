"""--gen-rewriters: a Python function for each declarative rewrite rule."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from odsgen.backends import Options
from odsgen.backends.rendering import render, render_generated
from odsgen.backends.rewriters.body import Body
from odsgen.backends.rewriters.building import Builder
from odsgen.backends.rewriters.matching import Matcher
from odsgen.backends.rewriters.scope import PatternScope
from odsgen.diagnostics import warn
from odsgen.ods.patterns import Pattern, read_patterns
from odsgen.pycode import literals
from odsgen.tablegen import Records


class PatternFunction(NamedTuple):
    name: str
    root: str
    location: str
    docstring: list[str]
    body: Body


def rewriters(records: Records, options: Options) -> str:
    scope, functions = pattern_functions(records, options)
    if not functions:
        warn(f"{records.main.name} defines no patterns")
    return render_generated(scope, records, ["Rewrite patterns."], render("patterns", patterns=functions))


def pattern_functions(records: Records, options: Options) -> tuple[PatternScope, list[PatternFunction]]:
    """The patterns whose root op is selected, and the scope that holds their hooks and helpers."""
    patterns = [pattern for pattern in read_patterns(records) if options.selects(pattern.source.op.name)]
    scope = PatternScope(records, options, patterns)
    # Users write against the hooks' names, so a first round declares those before anything else takes a name.
    for pattern in patterns:
        _body(pattern, scope)
    bodies = [_body(pattern, scope) for pattern in patterns]
    return scope, list(map(_function, bodies))


def _body(pattern: Pattern, scope: PatternScope) -> Body:
    body = Body(pattern, scope)
    with Matcher(body).matched():
        Builder(body).rewrite()
    return body


def _function(body: Body) -> PatternFunction:
    pattern, scope = body.pattern, body.scope
    root = scope.op_class(pattern.source.op)
    source, offset = pattern.record.location
    location = f"{Path(source.name).name}:{source.line_column(offset)[0]}"  # no folder, which varies between builds
    return PatternFunction(scope.claim(pattern.name), root, location, literals.docstring(pattern.summary), body)
