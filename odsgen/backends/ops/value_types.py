"""Expressions for the types of an op's values: those that it has, and those that are inferred."""

from __future__ import annotations

from odsgen.backends.ops.context import OpContext, type_of_attribute
from odsgen.backends.ops.lists import Items, as_list
from odsgen.ods.inference import Inference, Rule
from odsgen.ods.parts import Arity, Attribute, Part, Result
from odsgen.pycode.literals import string

_TYPES = {
    Arity.SINGLE: "{}.type",
    Arity.OPTIONAL: "support.optional_type({})",
    Arity.VARIADIC: "support.types({})",
    Arity.NESTED: "[support.types(group) for group in {}]",
}


def types_of(part: Part) -> Items:
    if isinstance(part, Attribute):
        return type_of_attribute(part, "self.attributes"), Arity.SINGLE
    return _TYPES[part.arity].format(f"self.{part.accessor}"), part.arity


def inferred_types(context: OpContext, inference: Inference, source: Items) -> Items:
    """What `inference` gives for the types of its source: one type for all its values, perhaps one, or a list."""
    target, (types, arity) = inference.target, source
    if inference.rule is Rule.ELEMENTS and isinstance(target, Result):
        return f"support.element_types({types})", Arity.VARIADIC
    if arity in (Arity.VARIADIC, Arity.NESTED):
        if inference.rule is Rule.TRANSFORMED:
            return context.inferred_type(inference, lambda _: as_list(types, arity)), _transformed_arity(inference)
        if inference.rule is Rule.EQUAL and target.is_variadic:
            return source
        types, arity = f"support.first({as_list(types, arity)})", Arity.OPTIONAL
    if arity is Arity.OPTIONAL and target.is_single:
        types, arity = f"support.required({types}, {string(target.accessor)})", Arity.SINGLE
    inferred = context.inferred_type(inference, lambda _: types)
    if arity is Arity.OPTIONAL and inferred != types:
        return f"(None if {types} is None else {inferred})", arity
    return inferred, _transformed_arity(inference) if inference.rule is Rule.TRANSFORMED else arity


def _transformed_arity(inference: Inference) -> Arity:
    return Arity.VARIADIC if inference.is_ranged else Arity.SINGLE
