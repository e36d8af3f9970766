"""Translates the C++ expressions in predicates, builder calls and defaults to Python."""

from __future__ import annotations

from typing import NamedTuple

from odsgen.cpp.calls import NULL
from odsgen.cpp.conditions import Conditions
from odsgen.cpp.kinds import Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.syntax import Node, Untranslatable
from odsgen.cpp.translator import Bindings, parse_and
from odsgen.diagnostics import Place
from odsgen.ods.predicates import Code, Predicate
from odsgen.ods.typedefs import Parameter


class Translation(NamedTuple):
    """Python for some C++. It `may_fail` if it calls a hook or makes a cast, say, that nothing has checked."""

    expression: Expression
    may_fail: bool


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


def translate_predicate(predicate: Predicate, scope: DialectScope, known: Bindings, place: Place) -> Translation:
    translator = Conditions(scope, Code("", place), allows_hooks=True)
    return Translation(translator.predicate(predicate, known), translator.may_fail)


def translate_value(code: Code, scope: DialectScope, known: Bindings, kind: Kind) -> Translation:
    """A value of the given kind, or a list of them. What we cannot translate is left to hooks."""
    translator = Conditions(scope, code, allows_hooks=True)
    value = parse_and(lambda node: translator.present(translator.value(node, known, kind)), code.text)
    return Translation(value or translator.as_hook(code, known, f"compute_{kind.root}", kind), translator.may_fail)


def translate_constant(code: Code, scope: DialectScope, kind: Kind) -> Expression | None:
    """A constant of the given kind, or None if it needs C++."""
    translator = Conditions(scope, code, allows_hooks=False)

    def translate(node: Node) -> Expression:
        value = translator.convert(translator.value(node, Bindings({}), kind), kind)
        if value is None:
            raise Untranslatable
        return value

    return parse_and(translate, code.text)
