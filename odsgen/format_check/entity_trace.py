"""How C++ MLIR prints a type or an attribute by its format, and reads it back."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import Any

from odsgen import ir
from odsgen.format_check.trace import ATTRIBUTE, MISREAD, UNKNOWN, Fault, Trace, runs_together
from odsgen.formats import syntax, tokens
from odsgen.formats.definitions import (
    Custom,
    Element,
    Field,
    Group,
    Struct,
    Text,
    parameters_in,
    read_format,
    without_whitespace,
)
from odsgen.instances.samples import Samples
from odsgen.instances.sandbox import LiveDialect
from odsgen.ir.fields import takes_type
from odsgen.ods.typedefs import Definition, Parameter


class _Keywords:
    def __contains__(self, token: object) -> bool:
        return bool(re.match("[A-Za-z_]", str(token)))


def printed(live: LiveDialect, code: str, value: object) -> str:
    """What a line of a generated printer writes for `value`."""
    printer = ir.Printer()
    try:
        live.evaluate(code, printer=printer, value=value)
    except ir.MissingHook:
        return UNKNOWN
    return printer.aliases.complete("".join(printer.parts))


class EntityTracer:
    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        self._formats = cache(read_format)

    def trace(self, definition: Definition, entity: Any) -> Trace:
        """The text starts with the mnemonic."""
        return _Walk(self, definition, entity).whole(self._formats(definition))

    def write_value(self, trace: Trace, text: str, value: object, fault: Fault) -> None:
        """Writes a parameter, an attribute or a type, and minds what its parser does once its text has ended."""
        trace.write(text)
        if not isinstance(value, ir.Type | ir.Attribute) or text == UNKNOWN:
            return
        if text.startswith(("#", "!")) or value.DIALECT is None:
            return
        definitions = self.samples.sandbox.dialect(value.DIALECT.name).scope.definitions
        for definition in definitions:
            is_its_own = definition.name == value.NAME and definition.is_type == isinstance(value, ir.Type)
            if is_its_own and definition.assembly_format is not None:
                trace.inherit_open_end(self.trace(definition, value), fault)


class _Walk:
    def __init__(self, tracer: EntityTracer, definition: Definition, entity: Any) -> None:
        self.tracer = tracer
        self.definition = definition
        self.entity = entity
        self.live = tracer.samples.sandbox.dialect(definition.dialect)
        self.slots = tracer.samples.slots(definition)
        self.trace = Trace()

    def whole(self, elements: Sequence[Element]) -> Trace:
        self.trace.write(self.definition.mnemonic or "")
        self._sequence(elements)
        self._lose(self.slots.keys() - set(parameters_in(elements)), "the format has no place for ${}")
        return self.trace

    def _fault(self, parameter: Parameter, problem: str, **details: Any) -> Fault:
        """Located at the parameter's name, or else at the `params` that stands for it."""
        text = self.definition.record[syntax.FIELD]
        found = re.search(rf"\${parameter.name}\b", text) or re.search(r"(struct\s*\(\s*)?\bparams\b", text)
        return Fault(found.start() if found else 0, problem.format(parameter.name), parameter, **details)

    def _is_set(self, parameter: Parameter) -> bool:
        return bool(self.live.evaluate(self.slots[parameter].is_set.code, self=self.entity))

    def _lose(self, parameters: Container[Parameter], problem: str) -> None:
        for parameter in self.slots:
            if parameter in parameters and not parameter.is_self_type and self._is_set(parameter):
                self.trace.fail(self._fault(parameter, problem, is_loss=True))

    def _sequence(self, elements: Sequence[Element]) -> None:
        for element in elements:
            match element:
                case Text():
                    self._write(element.printed)
                case Custom():
                    self.trace.write(element.space + UNKNOWN)
                case Field():
                    self._field(element)
                case Struct():
                    self._struct(element)
                case Group():
                    self._group(element)

    def _write(self, text: str) -> None:
        self._keep_apart(text)
        self.trace.write(text)

    def _keep_apart(self, text: str) -> None:
        if runs_together(self.trace.text, text):
            offset = self.definition.record[syntax.FIELD].find(f"`{text.strip()}`")
            self.trace.fail(Fault(max(offset, 0), "two tokens are printed with no space between them"))

    def _group(self, group: Group) -> None:
        is_taken = any(map(self._is_set, group.anchor)) != group.is_inverted
        taken, skipped = (group.then, group.otherwise) if is_taken else (group.otherwise, group.then)
        self._lose([*parameters_in(skipped)], "${} would be left out with its group")
        guard = without_whitespace(group.then)[0]
        if isinstance(guard, Text) and not is_taken:
            self.trace.forbids(tokens.word(guard.token), self._fault(group.anchor[0], MISREAD + "the group of ${}"))
        elif isinstance(guard, Field) and not is_taken:
            self._omit(guard)
        elif isinstance(guard, Struct) and not is_taken:
            self._struct(guard)
        self._sequence(taken)

    def _omit(self, field: Field) -> None:
        """Only a `std::optional` has a parser that takes no for an answer."""
        parameter, slot = field.parameter, self.slots[field.parameter]
        if slot.needs_hooks:
            return
        if "optional<" in parameter.cpp_type:
            first = ATTRIBUTE if slot.kind.root == "Attribute" else slot.code(field).first_tokens
            self.trace.forbids(_Keywords() if slot.kind.enum else first, self._fault(parameter, MISREAD + "${}"))
        else:
            self.trace.fail(self._fault(parameter, "${} is left out, but the parser demands it"))

    def _field(self, field: Field) -> None:
        parameter, slot = field.parameter, self.slots[field.parameter]
        value = getattr(self.entity, parameter.accessor)
        if not self._is_set(parameter):
            self._omit(field)
        elif slot.needs_hooks or value is None:
            self.trace.write(field.space + UNKNOWN)
        else:
            self._items(field, value if slot.is_list else (value,))

    def _items(self, field: Field, items: Sequence[Any]) -> None:
        parameter, slot = field.parameter, self.slots[field.parameter]
        if not items:
            advice = f"make ${parameter.name} an OptionalArrayRefParameter, and the anchor of an optional group"
            self.trace.fail(self._fault(parameter, "${} is empty, but the parser demands an item", advice=advice))
        self.trace.write(field.space)
        for position, item in enumerate(items):
            text = printed(self.live, slot.code(field).print("value"), item)
            if parameter.prints_bare_flags and text.startswith('"'):
                text = text.strip('"')
                advice = "define the enum with I32Enum, which prints such a case in quotes"
                self.trace.fail(self._fault(parameter, "${} is printed bare, but is no keyword", advice=advice))
            self.trace.write(", " if position else "")
            self._keep_apart(text)
            self.tracer.write_value(self.trace, text, item, self._fault(parameter, MISREAD + "more of ${}"))
        self._after_field(parameter, items)

    def _after_field(self, parameter: Parameter, items: Sequence[Any]) -> None:
        slot = self.slots[parameter]
        flags = slot.kind.enum.separator if slot.kind.enum and not self.trace.text.endswith('"') else None
        if slot.is_list or "," in (flags or ""):
            self.trace.forbids({","}, self._fault(parameter, "the comma that follows is read as part of ${}"))
        if items and isinstance(items[-1], ir.Attribute) and takes_type(items[-1]):
            self.trace.forbids({":"}, self._fault(parameter, "the colon that follows is read as part of ${}"))

    def _struct(self, struct: Struct) -> None:
        parameters = [*parameters_in([struct])]
        shown = [(each, entry) for each, entry in zip(parameters, struct.entries, strict=True) if self._is_set(each)]
        for position, (parameter, entry) in enumerate(shown):
            self._write(f"{', ' if position else struct.space}{parameter.name} = ")
            self._sequence([entry])
        if any(parameter.is_optional for parameter in parameters):
            fault = self._fault(parameters[-1], MISREAD + "more of the struct")
            self.trace.forbids({","} if shown else _Keywords(), fault)
