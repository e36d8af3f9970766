"""Translates the C++ expressions in predicates, builder calls and defaults to Python."""

from __future__ import annotations

from typing import NamedTuple

from odsgen.cpp import arithmetic, python
from odsgen.cpp.calls import NULL
from odsgen.cpp.conditions import Conditions
from odsgen.cpp.kinds import SINGLE, Kind
from odsgen.cpp.python import Expression, Translation
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.syntax import Node, Untranslatable
from odsgen.cpp.translator import Bindings
from odsgen.diagnostics import SourceLocation
from odsgen.ods.predicates import Code, Predicate, code_in
from odsgen.ods.typedefs import Parameter


class ParameterValue(NamedTuple):
    """What a parameter holds. It is nullable if its default is null, or needs C++ and so stays unknown."""

    kind: Kind
    default: Expression | None


def parameter_value(parameter: Parameter, scope: DialectScope) -> ParameterValue:
    kind = scope.kind(parameter.cpp_type)
    if parameter.default is None:
        return ParameterValue(kind, None)
    default = translate_constant(parameter.default, scope, kind)
    return ParameterValue(kind, default) if default and default != NULL else ParameterValue(kind.nullable, NULL)


def translate_predicate(
    predicate: Predicate, scope: DialectScope, known: Bindings, location: SourceLocation, op: Expression | None = None
) -> Translation:
    """`op` is what `$_op` means in a constraint."""

    def translate() -> Translation:
        translator = Conditions(scope, Code("", location), allows_hooks=True)
        return translator.translation(translator.predicate(predicate, with_op(known, op, predicate, scope)))

    return scope.translated(translate, may_choose=True)


def with_op(known: Bindings, op: Expression | None, predicate: Predicate, scope: DialectScope) -> Bindings:
    if op and any("$_op" in code.text for code in code_in(predicate)) and scope.allows_additions():
        return known._replace(variables={"$_op": op, **known.variables})
    return known


def translate_value(code: Code, scope: DialectScope, known: Bindings, kind: Kind) -> Translation:
    """A value of the given kind, or a list of them. What we cannot translate is left to hooks."""

    def translate() -> Translation:
        is_constant = not known.variables and scope.allows_additions()
        translator = Conditions(scope, code, allows_hooks=True, is_constant=is_constant)
        value = translator.parse_and(lambda node: translator.present(translator.value(node, known, kind)), code.text)
        return translator.translation(value or translator.as_hook(code, known, f"compute_{kind.root}", kind))

    return scope.translated(translate)


def translate_constant(
    code: Code, scope: DialectScope, kind: Kind, subject: Expression | None = None
) -> Expression | None:
    """A value that depends at most on `$_self`. None if it needs C++, or has no value, as `1 / 0` has none."""
    translator = Conditions(scope, code, allows_hooks=False, is_constant=not subject)
    known = Bindings({"$_self": subject} if subject else {})

    def translate(node: Node) -> Expression:
        value = translator.convert(translator.value(node, known, kind), kind)
        if value is None:
            raise Untranslatable
        value = translator.storable(value)
        return translator.checked(_as_written(value) if (kind.element or kind).present == SINGLE else value)

    return translator.parse_and(translate, code.text)


def _as_written(value: Expression) -> Expression:
    """A `float` parameter holds the number that its text gives, so its default must be 0.1 and not 0.10000000149."""
    if value.items:
        return python.tuple_of([_as_written(item) for item in value.items], SINGLE)
    return arithmetic.shortest_single(value)
