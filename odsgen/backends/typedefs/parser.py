"""The body of `parse` for a type or an attribute."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.backends.field_code import function_for
from odsgen.backends.typedefs.custom import CustomCalls
from odsgen.backends.typedefs.mends import Mends
from odsgen.backends.typedefs.parameters import Slot
from odsgen.cpp.scope import DialectScope
from odsgen.formats.definitions import Custom, Element, Field, Group, Struct, Text, parameters_in, without_whitespace
from odsgen.ods.typedefs import Definition
from odsgen.pycode.functions import Writer
from odsgen.pycode.literals import string, tuple_of


class ParserWriter(Writer):
    def __init__(self, definition: Definition, mends: Mends, scope: DialectScope) -> None:
        super().__init__()
        self.definition = definition
        self.mends = mends
        self.slots = mends.slots
        self.scope = scope

    def body(self, elements: Sequence[Element]) -> list[str]:
        if self.mends.generic:
            self._generic()
        always_read = {each.parameter for each in elements if isinstance(each, Field)}
        for parameter, slot in self.slots.items():
            if parameter.is_self_type and parameter not in always_read:
                self.line(f"{slot.variable} = {self._self_type(slot)}")
            elif slot.default and parameter not in always_read:
                is_evident = slot.kind.name in ("int", "bool", "str", "float") and not slot.kind.is_nullable
                self.line(f"{slot.variable}{'' if is_evident else ': ' + slot.annotation} = {slot.default.code}")
        self._sequence(elements, None)
        self.line(f"return {self._construction([slot.variable for slot in self.slots.values()])}")
        return self.lines

    def _construction(self, values: Sequence[str]) -> str:
        return "cls(" + self.scope.construction(self.definition, values).partition("(")[2]

    def _self_type(self, slot: Slot) -> str:
        if slot.annotation == "Type" and slot.default:
            return f"parser.self_type or {slot.default.code}"
        default = slot.default.code if slot.default else "None"
        return f"fields.self_type(parser, {self.scope.annotation(slot.kind.present)}, {default})"

    def _generic(self) -> None:
        readers: list[str] = []
        values: list[str] = []
        for parameter, slot in self.slots.items():
            values.append(self._self_type(slot) if parameter.is_self_type else f"found[{len(readers)}]")
            if not parameter.is_self_type:
                parse = function_for(slot.code().parse)
                readers.append(tuple_of([string(parameter.name), string(slot.multiplicity), parse]))
        with self.block("if fields.at_generic(parser)"):
            self.line(
                f"found = fields.parse_generic(parser, {', '.join(readers)})", f"return {self._construction(values)}"
            )

    def _sequence(self, elements: Sequence[Element], group: Group | None) -> None:
        for element in elements:
            match element:
                case Text() if element.token:
                    self.line(f"parser.expect({string(element.token)})")
                case Field():
                    self._field(element, is_sure=self.mends.is_sure(element, group))
                case Custom():
                    self._custom(element)
                case Struct():
                    self._struct(element)
                case Group():
                    self._group(element)

    def _field(self, field: Field, *, is_sure: bool, in_struct: bool = False) -> None:
        slot = self.slots[field.parameter]
        code = slot.code(field)
        if slot.is_list:
            value = self._items(field, in_struct)
        elif is_sure:
            value = code.parse
        elif slot.default and not slot.kind.is_nullable:
            value = f"fields.either({code.accept}, {slot.default.code})"
        else:
            value = code.accept
        self.line(f"{slot.variable} = {value}")

    def _items(self, field: Field, in_struct: bool = False) -> str:
        accept = function_for(self.slots[field.parameter].code(field).accept)
        leave = f", leave={self.mends.leaves[field]}" if field in self.mends.leaves else ""
        return f"fields.{'struct_items' if in_struct else 'items'}(parser, {accept}{leave})"

    def _custom(self, custom: Custom) -> None:
        calls = CustomCalls(custom, self.slots, self.scope)
        targets = ", ".join(slot.variable for slot in calls.bound)
        self.line(f"{targets} = {calls.parse}" if targets else calls.parse)

    def _struct(self, struct: Struct) -> None:
        parameters = [*parameters_in([struct])]
        if not parameters:
            return
        with self.block(f"for {'key' if len(parameters) > 1 else '_'} in {self._keys(struct)}"):
            for position, (entry, parameter) in enumerate(zip(struct.entries, parameters, strict=True)):
                if len(parameters) == 1:
                    self._entry(entry)
                    continue
                test = f"{'elif' if position else 'if'} key == {string(parameter.name)}"
                with self.block("else" if parameter is parameters[-1] else test):
                    self._entry(entry)

    def _keys(self, struct: Struct) -> str:
        arguments = ["parser"]
        for kind, is_optional in (("required", False), ("optional", True)):
            if keys := [string(each.name) for each in parameters_in([struct]) if each.is_optional == is_optional]:
                arguments.append(f"{kind}={tuple_of(keys)}")
        if struct in self.mends.looks_ahead:
            arguments.append("is_last=False")
        return f"fields.keys({', '.join(arguments)})"

    def _entry(self, entry: Field | Custom) -> None:
        if isinstance(entry, Custom):
            self._custom(entry)
        else:
            self._field(entry, is_sure=True, in_struct=True)

    def _group(self, group: Group) -> None:
        elements = without_whitespace(group.then)
        test, consumed, assignment = self._entering(group, elements)
        rest, owner = elements[consumed:], None if group.is_inverted else group
        otherwise = without_whitespace(group.otherwise)
        if not rest and not assignment and otherwise:
            with self.block(f"if not {test}"):
                self._sequence(otherwise, group if group.is_inverted else None)
            return
        with self.block(f"if {test}"):
            self.line(*assignment)
            self._sequence(rest, owner)
        if otherwise:
            with self.block("else"):
                self._sequence(otherwise, group if group.is_inverted else None)

    def _entering(self, group: Group, elements: Sequence[Element]) -> tuple[str, int, list[str]]:
        """The test for the group, how many of its elements that reads, and how to keep what it read."""
        literals, field = self.mends.lead_in(group)
        quoted = [string(literal) for literal in literals]
        if literals and (group not in self.mends.looks_ahead or (len(literals) == 1 and not field)):
            return f"parser.accept({quoted[0]})", 1, []
        if field:
            slot = self.slots[field.parameter]
            accept = f"{self._items(field)} or None" if slot.is_list else slot.code(field).accept
            accept = f"fields.after(parser, {tuple_of(quoted)}, {function_for(accept)})" if literals else accept
            found = f"new_{slot.variable}"
            return f"({found} := {accept}) is not None", len(literals) + 1, [f"{slot.variable} = {found}"]
        if literals:
            return f"support.looking_at(parser, {', '.join(quoted)})", 0, []
        return self._entering_without_literal(elements)

    def _entering_without_literal(self, elements: Sequence[Element]) -> tuple[str, int, list[str]]:
        match elements[:1]:
            case [Custom() as custom]:
                calls = CustomCalls(custom, self.slots, self.scope)
                targets = ", ".join(slot.variable for slot in calls.bound)
                found = f"new_{calls.bound[0].variable}" if calls.bound else "found"
                test = f"({found} := fields.attempt(parser, lambda: {calls.parse})) is not None"
                return test, 1, [f"{targets} = {found}"] if targets else []
            case [Struct() as struct]:
                keys = tuple_of(string(parameter.name) for parameter in parameters_in([struct]))
                return f"parser.peek_keyword() in {keys}", 0, []
        raise self.definition.format_error(
            "first element of an optional group must be a literal, a parameter or a directive"
        )
