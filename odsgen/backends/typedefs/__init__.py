"""The class of a `TypeDef` or an `AttrDef`."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.backends.constraints import class_constraint_name, constraint_name
from odsgen.backends.enums import enum_class
from odsgen.backends.interfaces import definition_methods, interface_names
from odsgen.backends.rendering import render
from odsgen.backends.syntax.definitions import DefinitionSyntax
from odsgen.backends.syntax.writer import syntax_methods
from odsgen.backends.typedefs.parameters import Slot, read_slots
from odsgen.cpp.kinds import Kind
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import Diagnostic
from odsgen.formats.definitions import read_format
from odsgen.formats.elements import DefinitionFormat
from odsgen.ir.builtin.attributes import TYPED_ATTRIBUTE
from odsgen.ods.cpp_names import unqualified
from odsgen.ods.traits import native_trait
from odsgen.ods.typedefs import Definition
from odsgen.pycode import literals
from odsgen.pycode.functions import Function

_REASONS = {"parse": "its syntax is C++", "print": "its syntax is C++", "verify": "genVerifyDecl"}
# What the runtime's `ShapedType` needs, and the interface method that gives each.
_SHAPE = {"shape": ("tuple[int, ...]", "tuple(self.get_shape())"), "element_type": ("Type", "self.get_element_type()")}


class DefinitionClass:
    def __init__(self, definition: Definition, scope: DialectScope) -> None:
        self.definition = definition
        self.scope = scope
        self.name = scope.class_name(definition) or definition.class_name
        self.slots = read_slots(definition, scope)
        self.members = {parameter.accessor: slot for parameter, slot in self.slots.items()}
        self.self_type = next((slot for parameter, slot in self.slots.items() if parameter.is_self_type), None)
        # Only a typed attribute prints its type, so without the interface that would be lost.
        self.interfaces = sorted({*interface_names(definition), *([TYPED_ATTRIBUTE] if self.self_type else [])})
        self.methods = [self._constructor(), *self._properties(), *self._syntax(), *self._verifiers()]
        taken = {*self.members, *(method.name for method in self.methods)}
        self.methods += definition_methods(definition, scope, taken)
        is_typed = TYPED_ATTRIBUTE in self.interfaces
        if is_typed and "type" not in taken and any(method.name == "get_type" for method in self.methods):
            known = f"{scope.runtime('is_implemented')}(self.get_type)"
            self.methods.append(_property("type", "Type | None", f"self.get_type() if {known} else None"))
        for method in self.methods:
            if method.is_hook:
                reason = _REASONS.get(method.name, "an interface method")
                scope.need(f"{self.name}.{method.name}", reason, definition.record.location)

    def render(self) -> str:
        definition = self.definition
        return render(
            "type" if definition.is_type else "attribute",
            definition=definition,
            name=self.name,
            shaped_type=definition.is_shaped and self.scope.runtime("ShapedType"),
            location=definition.is_location and self.scope.runtime("Location"),
            docstring=literals.docstring(definition.summary, definition.description),
            parameters={member: slot.annotation for member, slot in self.members.items()},
            interfaces=self.interfaces,
            traits=sorted({unqualified(native.cpp_name) for native in map(native_trait, definition.traits) if native}),
            methods=self.methods,
        )

    def _constructor(self) -> Function:
        parameters, body = ["cls"], []
        for position, (name, slot) in enumerate(self.members.items()):
            default = slot.default.code if slot.default else ""
            if "(" in default.removeprefix("()"):  # It may need a class that is not there yet.
                body.append(f"{name} = {default} if {name} is None else {name}")
                default = "None"
            annotation = self._accepted(slot.kind.present)
            if slot.kind.is_nullable or default == "None":
                annotation += " | None"
            if position == self.definition.positional_count:
                parameters.append("*")
            parameters.append(f"{name}: {annotation} = {default}" if default else f"{name}: {annotation}")
        values = [self._normalized(name, slot.kind) for name, slot in self.members.items()]
        return Function("__new__", parameters, "Self", [*body, f"return cls.intern({', '.join(values)})"])

    def _accepted(self, kind: Kind) -> str:
        """An enum may also be given by its value or its spelling."""
        annotation = self.scope.annotation(kind, is_argument=True)
        return f"{annotation} | int | str" if kind.enum else annotation

    def _normalized(self, value: str, kind: Kind) -> str:
        """Equal values must be interned as one, and a list must be hashable."""
        if kind.is_nullable:
            present = self._normalized(value, kind.present)
            return value if present == value else f"None if {value} is None else {present}"
        if kind.element:
            item = f"{value.rstrip('_')}_item"
            each = self._normalized(item, kind.element)
            return f"tuple({value})" if each == item else f"tuple({each} for {item} in {value})"
        if kind.enum:
            return f"enums.member({enum_class(kind.enum, self.scope)}, {value})"
        return f"{kind.name}({value})" if kind.name in ("bool", "float") else value

    def _properties(self) -> Iterator[Function]:
        if self.self_type and "type" not in self.members:
            yield _property("type", self.self_type.annotation, self.self_type.member.code)
        if self.definition.is_shaped:
            yield from self._shaped_members()
        if self.definition.record.get("genMnemonicAlias") and (mnemonic := self.definition.mnemonic):
            yield Function("get_alias", ["self", "/"], "str | None", [f"return {literals.string(mnemonic)}"])

    def _shaped_members(self) -> Iterator[Function]:
        for name, (annotation, value) in _SHAPE.items():
            if name not in self.members:
                yield _property(name, annotation, value)
        yield Function("with_element_type", ["self", "element_type: Type"], "Self")
        yield Function("with_shape", ["self", "shape: Iterable[int]"], self.scope.runtime("ShapedType"))

    def _syntax(self) -> Iterator[Function]:
        definition = self.definition
        if definition.assembly_format is not None:
            format = read_format(definition, lambda parameter, qualified: self.slots[parameter].spelling(qualified))
            yield from DefinitionSyntax(format, self.slots, self.scope).methods()
        elif definition.has_custom_format or any(not parameter.is_self_type for parameter in self.slots):
            parse, write = syntax_methods()
            parse.doc, write.doc = "Reads what follows the mnemonic.", "Writes what follows the mnemonic."
            yield from (parse, write)
        elif self.slots:
            yield from DefinitionSyntax(DefinitionFormat(definition, []), self.slots, self.scope).methods()

    def _constraint(self, slot: Slot) -> str | None:
        if slot.parameter.constraint:
            return constraint_name(slot.parameter.constraint, self.scope)
        return class_constraint_name(slot.kind.element or slot.kind, self.scope, self.definition.record.location)

    def _verifiers(self) -> Iterator[Function]:
        body = [
            f"checks.parameter({literals.string(parameter.name)}, {slot.member.code}, {constraint})"
            for parameter, slot in self.slots.items()
            if (constraint := self._constraint(slot))
        ]
        if trait := next((each for each in self.definition.traits if each.is_a("PredTrait")), None):
            raise Diagnostic("a type or an attribute cannot have a predicate trait; use genVerifyDecl", trait.location)
        if body:
            yield Function("verify_invariants", ["self", "/"], "None", body)
        if self.definition.has_verifier:
            doc = "Raises a `Diagnostic` if the parameters are not valid."
            yield Function("verify", ["self", "/"], "None", doc=doc)


def _property(name: str, annotation: str, value: str) -> Function:
    return Function(name, ["self"], annotation, [f"return {value}"], ["property"])
