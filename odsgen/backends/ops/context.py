"""What the methods of one op class share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.field_code import FieldCode, attempted
from odsgen.backends.type_code import build_type, transform_type
from odsgen.cpp.scope import DialectScope
from odsgen.formats.checks import read_op_format
from odsgen.formats.elements import OpFormat, Values
from odsgen.ods.inference import INFER_TYPE_INTERFACE, Inference, Rule, infer_for_constructor
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function


class OpContext:
    """`DEFAULTS` are filled in when an op is made. `IMPLIED` values are what absent attributes stand for."""

    def __init__(self, op: Op, scope: DialectScope) -> None:
        self.op = op
        self.scope = scope
        self.code = {attribute: attribute_code(attribute.constraint, scope) for attribute in op.attributes}
        self.defaults = self._defaults(Arity.SINGLE)
        self.tables = {"DEFAULTS": self.defaults, "IMPLIED": self._defaults(Arity.OPTIONAL)}
        self.format = format_of(op, scope)
        self.inferred_results = infer_for_constructor(op)
        self.syntax_hooks: list[str] = []

    def _defaults(self, arity: Arity) -> dict[Attribute, str]:
        candidates = [each for each in self.op.attributes if each.has_default and each.arity is arity]
        return {attribute: value for attribute in candidates if (value := self.code[attribute].default)}

    @property
    def needs_inference_hook(self) -> bool:
        if self.format and self.format.calls_inference_hook:
            return True
        return self.op.has_interface(INFER_TYPE_INTERFACE) and len(self.inferred_results) < len(self.op.results)

    @property
    def constructor_calls_hook(self) -> bool:
        """Whether the constructor leaves the result types to `infer_return_types`."""
        return self.needs_inference_hook and not any(result.is_variadic for result in self.op.results)

    def is_always_there(self, attribute: Attribute) -> bool:
        return attribute.is_required or attribute in self.defaults

    def default(self, attribute: Attribute) -> str | None:
        entries = (f"self.{name}[{key(attribute)}]" for name, table in self.tables.items() if attribute in table)
        return next(entries, None)

    def syntax(self, attribute: Attribute, element: Values) -> FieldCode:
        """How a format spells the attribute: through a pair of hooks, where that is written in C++."""
        if element.is_bare_enum:
            return self.code[attribute].bare_enum_syntax()
        if code := self.code[attribute].syntax(element.qualified, attribute.name):
            return code
        record = attribute.constraint.base
        name = names.snake_case(attribute.name if record.is_anonymous else record.name).rstrip("_")
        stubs = (
            Function(f"parse_{name}", ["parser: Parser", "/"], "Attribute"),
            Function(f"print_{name}", ["printer: Printer", "value: Attribute", "/"], "None"),
        )
        reason, location = f"the syntax of ${attribute.name}", self.op.location_of("arguments", attribute)
        parse, print_ = (self.scope.hook(stub, reason, location, (stub.name, record)) for stub in stubs)
        self.syntax_hooks += [parse, print_]
        return attempted(f"{parse}(parser)", lambda value: f"{print_}(printer, {value})")

    def hooks_behind(self, inferences: Iterable[Inference]) -> list[str]:
        """The hooks that these inferences call."""
        code = " ".join(self.inferred_type(inference, lambda _: "type") for inference in inferences if inference.code)
        reached = self.scope.reached_from(code)
        needed = reached - self.scope.fallback_hooks
        return [hook.name for hook in self.scope.hooks if hook.name in needed] if code else []

    def inferred_type(self, inference: Inference, type_of: Callable[[Part], str]) -> str:
        """The one type that `inference` gives, where `type_of` gives the type of its source."""
        if inference.source is None:
            return build_type(inference.target.constraint, self.scope) or ""
        source = type_of(inference.source)
        if inference.rule is Rule.ELEMENTS:
            return f"support.element_type({source})"
        if inference.rule is Rule.TRANSFORMED and inference.code:
            return transform_type(inference.code, source, self.scope, is_list=inference.source.is_variadic)
        return source


def format_of(op: Op, scope: DialectScope) -> OpFormat | None:
    return scope.memo(("format", op), lambda: read_op_format(op))


def key(attribute: Attribute) -> str:
    return literals.string(attribute.name)


def type_of_attribute(attribute: Part, attributes: str) -> str:
    name = literals.string(attribute.name)
    return f"support.type_of({attributes}.get({name}), {name})"
