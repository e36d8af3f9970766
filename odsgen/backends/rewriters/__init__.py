"""--gen-rewriters: a Python function for each declarative rewrite rule."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.rendering import render_generated
from odsgen.backends.rewriters.body import Body
from odsgen.backends.rewriters.building import Builder
from odsgen.backends.rewriters.matching import Matcher
from odsgen.backends.rewriters.scope import PatternScope
from odsgen.diagnostics import warn
from odsgen.ods.patterns import Pattern, read_patterns
from odsgen.pycode import literals
from odsgen.pycode.functions import Function
from odsgen.tablegen import Records


def rewriters(records: Records, options: Options) -> str:
    scope, functions = pattern_functions(records, options)
    if not functions:
        warn(f"{records.main.name} defines no patterns")
    listing = f"PATTERNS: list[RewritePattern] = [{', '.join(function.name for function in functions)}]"
    patterns = [each.render() for each in functions]
    definitions = [*(hook.render() for hook in scope.hooks), *scope.helpers_for("\n".join(patterns)), *patterns]
    return render_generated(scope, records, ["Rewrite patterns."], [*definitions, listing])


def pattern_functions(records: Records, options: Options) -> tuple[PatternScope, list[Function]]:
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


def _function(body: Body) -> Function:
    pattern, scope = body.pattern, body.scope
    root = scope.op_class(pattern.source.op)
    settings = [root]
    if pattern.benefit != 1:
        settings.append(f"benefit={pattern.benefit}")
    if body.needs:
        settings.append(f"needs={literals.tuple_of(body.needs)}")
    name, decorator = scope.claim(pattern.name), f"pattern({', '.join(settings)})"
    return Function(name, [f"op: {root}", "rewriter: Rewriter"], "bool", body.out.lines, [decorator], pattern.summary)
