"""The code that an op needs for the types of its operands and results."""

from __future__ import annotations

import re

from odsgen import cpp
from odsgen.backends.field_code import FieldCode, field_code
from odsgen.cpp import kinds
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.translator import Bindings
from odsgen.ods.constraints import TypeConstraint
from odsgen.ods.predicates import Code
from odsgen.pycode import names
from odsgen.pycode.functions import Function


def build_type(constraint: TypeConstraint, scope: DialectScope) -> str | None:
    """The one type that the constraint allows, if it says how to build it. That may call a hook."""
    call = constraint.builder_call
    if call is None:
        return None
    return scope.memo(call.text, lambda: cpp.translate_value(call, scope, Bindings({}), kinds.TYPE).expression.code)


def type_syntax(constraint: TypeConstraint, scope: DialectScope) -> FieldCode:
    kind = scope.kind(constraint.cpp_type)
    code = field_code(kind if kind.root == "Type" else kinds.TYPE, scope)
    assert code, "every type has a syntax"
    return code


def transform_type(code: Code, source: str, scope: DialectScope, *, is_list: bool) -> str:
    """What the transformer of a `TypesMatchWith` makes of a type or a list of them. It may raise a `Diagnostic`."""
    argument = Expression("types", kinds.list_of(kinds.TYPE)) if is_list else Expression("type", kinds.TYPE)
    known = Bindings({"$_self": argument})
    result, _ = scope.memo((code.text, is_list), lambda: cpp.translate_value(code, scope, known, kinds.TYPE))
    if result.code == argument.code:
        return source
    parameter = f"{argument.code}: {scope.annotation(argument.kind, is_argument=True)}"
    return f"predicates.compute({_helper(result, parameter, scope)}, {source})"


def _helper(result: Expression, parameter: str, scope: DialectScope) -> str:
    returns = "Sequence[Type]" if result.kind.name == "list" else "Type"
    # Another dialect's classes are looked up by name, so mypy knows nothing of them.
    is_untyped = result.code.startswith(("predicates.type_class(", "predicates.as_a("))
    body = f"return cast({returns}, {result.code})" if is_untyped else f"return {result.code}"
    last_member = (re.findall(r"\.(\w+)(?![\w(])", result.code) or ["derived_type"])[-1]
    wanted = f"_{names.identifier(last_member)}_of"
    return scope.helper(result.code, wanted, lambda name: Function(name, [parameter], returns, [body]).render())
