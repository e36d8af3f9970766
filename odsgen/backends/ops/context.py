"""What the methods of one op class share."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.type_code import build_type, transform_type
from odsgen.cpp.scope import DialectScope
from odsgen.ods.inference import INFER_TYPE_INTERFACE, Inference, Rule, infer_for_constructor
from odsgen.ods.ops import Op
from odsgen.ods.parts import Attribute, Part
from odsgen.pycode import literals


class OpContext:
    def __init__(self, op: Op, scope: DialectScope) -> None:
        self.op = op
        self.scope = scope
        self.code = {attribute: attribute_code(attribute.constraint, scope) for attribute in op.attributes}
        self.inferred_results = infer_for_constructor(op)

    @cached_property
    def defaults(self) -> dict[Attribute, str]:
        """The attributes that `DEFAULTS` fills in, with their values."""
        values = {attribute: self.code[attribute].default for attribute in self.op.attributes if attribute.is_single}
        return {attribute: value for attribute, value in values.items() if value}

    @property
    def needs_inference_hook(self) -> bool:
        return self.op.has_interface(INFER_TYPE_INTERFACE) and len(self.inferred_results) < len(self.op.results)

    def is_always_there(self, attribute: Attribute) -> bool:
        return attribute.is_required or attribute in self.defaults

    def default(self, attribute: Attribute, owner: str = "self") -> str | None:
        if attribute in self.defaults:
            return f"{owner}.DEFAULTS[{key(attribute)}]"
        return self.code[attribute].default if attribute.has_default else None

    def stored(self, attribute: Attribute, expression: str, may_be_none: bool = False) -> str:
        """An expression of type `Attribute`, as the class that the constraint demands."""
        storage = self.code[attribute].storage
        return expression if storage == "Attribute" else f"cast({storage}{' | None' * may_be_none}, {expression})"

    def inferred_type(self, inference: Inference, type_of: Callable[[Part], str]) -> str:
        """The one type that `inference` gives, where `type_of` gives the type of its source."""
        if inference.source is None:
            return build_type(inference.target.constraint, self.scope)
        source = type_of(inference.source)
        if inference.rule is Rule.ELEMENTS:
            return f"support.element_type({source})"
        if inference.rule is Rule.TRANSFORMED and inference.code:
            return transform_type(inference.code.text, source, self.scope, inference.code.place)
        return source


def key(attribute: Attribute) -> str:
    return literals.string(attribute.name)


def type_of_attribute(attribute: Part, attributes: str) -> str:
    name = literals.string(attribute.name)
    return f"support.type_of({attributes}.get({name}), {name})"
