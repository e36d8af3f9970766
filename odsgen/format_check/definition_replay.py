"""How C++ MLIR prints and reads the elements that only the format of a type or an attribute has."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from odsgen import ir
from odsgen.backends.syntax.conditions import ParameterConditions
from odsgen.format_check.replay import Replay
from odsgen.format_check.trace import ANY_KEYWORD, ATTRIBUTE, MISREAD, UNKNOWN, Trace
from odsgen.formats import tokens
from odsgen.formats.definitions import parameters_in, read_format
from odsgen.formats.elements import Element, Field, Group, Literal, Params, Struct, anchor_parts, parts_in, spelled
from odsgen.formats.round_trip.facts import shown
from odsgen.instances.samples import Samples
from odsgen.ir.fields import takes_type
from odsgen.ods.typedefs import Definition


class NestedReplays:
    """Traces the types and attributes inside an instance."""

    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        self._replay = cache(lambda definition: DefinitionReplay(definition, self))

    def __call__(self, value: ir.Type | ir.Attribute) -> Trace | None:
        for definition in self.samples.sandbox.dialect(value.DIALECT.name).scope.definitions if value.DIALECT else ():
            is_its_own = definition.name == value.NAME and definition.is_type == isinstance(value, ir.Type)
            if is_its_own and definition.assembly_format is not None:
                return self._replay(definition)(value)
        return None


class DefinitionReplay(Replay):
    def __init__(self, definition: Definition, nested: NestedReplays) -> None:
        self.mnemonic = definition.mnemonic or ""
        self.slots = nested.samples.slots(definition)
        live = nested.samples.sandbox.dialect(definition.dialect)
        super().__init__(read_format(definition), live, ParameterConditions(self.slots), nested)

    def start(self) -> Trace:
        return Trace(self.mnemonic)

    def own_element(self, element: Element) -> None:
        if isinstance(element, Struct):
            return self._struct(element)
        assert isinstance(element, Field)
        slot, value = self.slots[element.parameter], getattr(self.instance, element.parameter.accessor)
        if not self.holds(shown(element.parts)):
            return self._omit(element)
        self.trace.write(self.spaces.get(element, ""))
        if slot.needs_hooks or value is None:
            return self.trace.write(UNKNOWN)
        return self._items(element, value if slot.is_list else (value,))

    def skip(self, group: Group) -> None:
        match group.guard:
            case Literal(text=text):
                anchor = group.anchor.fields[0] if isinstance(group.anchor, Params) else group.anchor
                self.forbid(tokens.word(text), anchor, f"{MISREAD}the group of {spelled(anchor_parts(anchor)[:1])}")
            case Field() as field:
                self._omit(field)
            case Struct() as struct:
                self._struct(struct)

    def _omit(self, field: Field) -> None:
        """Only a `std::optional` has a parser that takes no for an answer."""
        slot = self.slots[field.parameter]
        if slot.needs_hooks:
            return
        if "optional<" in field.parameter.cpp_type:
            first = ATTRIBUTE if slot.kind.root == "Attribute" else slot.code(field).first_tokens
            self.forbid({ANY_KEYWORD} if slot.kind.enum else first, field, MISREAD + "{}")
        else:
            self.fail(field, "{} is left out, but the parser demands it")

    def _items(self, field: Field, items: Sequence[Any]) -> None:
        parameter, slot = field.parameter, self.slots[field.parameter]
        if not items:
            advice = f"make ${parameter.name} an OptionalArrayRefParameter, and the anchor of an optional group"
            self.fail(field, "{} is empty, but the parser demands an item", advice)
        for position, item in enumerate(items):
            text = self.printed(slot.code(field).print("value"), item)
            if parameter.prints_bare_flags and text.startswith('"'):
                text = text.strip('"')
                advice = "define the enum with I32Enum, which prints such a case in quotes"
                self.fail(field, "{} is printed bare, but is no keyword", advice)
            self.trace.write(", " if position else "")
            self.write(field, text, item)
        flags = slot.kind.enum.separator if slot.kind.enum and not self.trace.text.endswith('"') else None
        if slot.is_list or "," in (flags or ""):
            self.forbid({","}, field, "the comma that follows is read as part of {}")
        if items and isinstance(items[-1], ir.Attribute) and takes_type(items[-1]):
            self.forbid({":"}, field, "the colon that follows is read as part of {}")

    def _struct(self, struct: Struct) -> None:
        entries = [entry for entry in struct.entries if self.holds(shown(parts_in([entry])))]
        for position, entry in enumerate(entries):
            self.write(struct, f"{', ' if position else self.spaces[struct]}{parts_in([entry])[0].name} = ")
            self.sequence([entry])
        if any(parameter.is_optional for parameter in parameters_in([struct])):
            self.forbid({"," if entries else ANY_KEYWORD}, struct.entries[-1], MISREAD + "more of the struct")
