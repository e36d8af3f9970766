"""Constraints, as functions at the top of a module that its ops and types share."""

from __future__ import annotations

import re

from odsgen import cpp
from odsgen.backends.attribute_code import attribute_code
from odsgen.cpp import kinds, python
from odsgen.cpp.kinds import Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.translator import Bindings
from odsgen.diagnostics import SourceLocation
from odsgen.ods.constraints import Constraint, PropertyConstraint, RegionConstraint, SuccessorConstraint
from odsgen.ods.predicates import Code
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function
from odsgen.pycode.scope import used_names

_OP = Expression("op", kinds.OPERATION)
_WORDS_IN_NAME = 7
_PREFIXES = {"float": "f", "signless integer": "i", "signed integer": "si", "unsigned integer": "ui"}
_NUMBER_TYPE = re.compile(rf"(\d+)-bit ({'|'.join(_PREFIXES)})")
_FILLERS = ("values", "any", "type", "attribute", "whose", "value", "is")
_LOOSE_ENDS = re.compile(r"^of |( (of|or|and|with|a|an|the))+$")


def constraint_name(constraint: Constraint, scope: DialectScope) -> str | None:
    """The name of the module's `checks.Constraint`, or None if the constraint accepts anything."""
    return scope.memo(("constraint", constraint.record), lambda: _define(constraint, scope))


def _define(constraint: Constraint, scope: DialectScope) -> str | None:
    kind = _subject(constraint)
    subject = Expression(kind.name.lower(), kind)
    if isinstance(constraint, PropertyConstraint):
        test = _property_test(constraint, subject, scope)
    else:
        test = _test(constraint, subject, scope)
    return None if test == python.TRUE else _helper(_wanted_name(constraint), constraint.summary, subject, test, scope)


def class_constraint_name(kind: Kind, scope: DialectScope, location: SourceLocation) -> str | None:
    """For a C++ class that is narrower than its Python class, as `FlatSymbolRefAttr` is."""
    if kind.name not in kinds.CLASSES or not kinds.CLASSES[kind.name].test:
        return None
    subject = Expression(kind.root.lower(), Kind(kind.root))
    code = Code(f"isa<::mlir::{kind.name}>($_self)", location)
    test = cpp.translate_predicate(code, scope, Bindings({"$_self": subject}), location).expression
    return _helper(names.snake_case(kind.name), f"an instance of {kind.name}", subject, test, scope)


def _helper(wanted: str, summary: str, subject: Expression, test: Expression, scope: DialectScope) -> str:
    def render(name: str) -> str:
        subjects = [subject, _OP] if _OP.code in used_names(test.code) else [subject]
        decorator = f"checks.{'constraint_with_op' if _OP in subjects else 'constraint'}({literals.string(summary)})"
        parameters = [f"{each.code}: {scope.annotation(each.kind)}" for each in subjects]
        return Function(name, parameters, "bool", [f"return {test.code}"], [decorator]).render()

    return scope.helper((summary, test.code), f"_{wanted}", render)


def _subject(constraint: Constraint) -> Kind:
    if isinstance(constraint, RegionConstraint | SuccessorConstraint):
        return Kind("Region" if isinstance(constraint, RegionConstraint) else "Block")
    return kinds.TYPE if constraint.record.is_a("TypeConstraint") else kinds.ATTRIBUTE


def _test(constraint: Constraint, subject: Expression, scope: DialectScope) -> Expression:
    known = Bindings({"$_self": subject})
    return cpp.translate_predicate(constraint.predicate, scope, known, constraint.record.location, _OP).expression


def _property_test(constraint: PropertyConstraint, attribute: Expression, scope: DialectScope) -> Expression:
    """The attribute must hold a value of the property's type, and that value must pass the predicate."""
    code = attribute_code(constraint, scope)
    if constraint.is_unit:
        return Expression(f"isinstance({attribute.code}, {code.storage})", kinds.BOOL)
    if not code.conversion:
        return _test(constraint, attribute.as_kind(kinds.ANY), scope)
    is_stored = Expression(code.conversion.test(attribute.code), kinds.BOOL, python.AND)
    if constraint.enum and constraint.predicate_is_base:
        return is_stored
    if (element := constraint.element) and element.element and constraint.predicate_is_base:
        # Its C++ would only apply the element's predicate to each value.
        each = _property_test(element, Expression("element", kinds.ATTRIBUTE), scope)
        all_pass = Expression(f"all({each.code} for element in {attribute.code})", kinds.BOOL)
        accepts_all = element.record["predicate"].name == "TruePred"
        return is_stored if accepts_all else python.join([is_stored, all_pass], needs_all=True)
    value = Expression(code.unwrap(attribute.code), code.value_kind)
    return python.join([is_stored, _test(constraint, value, scope)], needs_all=True)


def _wanted_name(constraint: Constraint) -> str:
    record = constraint.record
    while record.is_anonymous and (inner := record.get("baseAttr")) and inner["summary"] == record["summary"]:
        record = inner
    if not record.is_anonymous:
        return names.snake_case(record.name.rpartition("_")[2] or record.name).rstrip("_")
    return _name_from(constraint.summary)


def _name_from(summary: str) -> str:
    """`tensor of 64-bit float values` -> `tensor_of_f64`"""
    short = _NUMBER_TYPE.sub(lambda found: _PREFIXES[found[2]] + found[1], summary.lower())
    words = [word for word in re.findall(r"[a-z0-9]+", short) if word not in _FILLERS][:_WORDS_IN_NAME]
    return "_".join(_LOOSE_ENDS.sub("", " ".join(words)).split()) or "constraint"
