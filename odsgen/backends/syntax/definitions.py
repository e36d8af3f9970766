"""The elements that only the format of a type or an attribute has."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from odsgen import cpp
from odsgen.backends.field_code import function_for
from odsgen.backends.syntax.code import Code, Probe, Text, block, when
from odsgen.backends.syntax.conditions import ParameterConditions
from odsgen.backends.syntax.writer import SyntaxWriter, syntax_methods
from odsgen.cpp import kinds
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.translator import Bindings
from odsgen.formats.definitions import parameters_in
from odsgen.formats.elements import DefinitionFormat, Element, Field, Group, Literal, String, Struct
from odsgen.ods import predicates
from odsgen.ods.typedefs import Parameter
from odsgen.pycode.functions import Function
from odsgen.pycode.literals import comment, string, tuple_of

if TYPE_CHECKING:
    from odsgen.backends.typedefs.parameters import Slot


class DefinitionSyntax(SyntaxWriter):
    def __init__(self, format: DefinitionFormat, slots: Mapping[Parameter, Slot], scope: DialectScope) -> None:
        super().__init__(format, scope, ParameterConditions(slots))
        self.format = format
        self.slots = slots

    def methods(self) -> list[Function]:
        """A format that prints nothing needs no `print`."""
        generic, custom = self._generic_form(), self.sequence(self.format.elements)
        parse = [*generic.parse, *self._defaults(), *custom.parse]
        parse.append(self._create([slot.variable for slot in self.slots.values()]))
        print = generic.print
        if generic.printed_if != "True":
            print = [*self.forced_groups(), *when(generic.printed_if, [*generic.print, "return"]), *custom.print]
        return [method for method in syntax_methods(parse, print) if method.body]

    def _create(self, values: Sequence[str]) -> str:
        return "return cls(" + self.scope.construction(self.format.definition, values).partition("(")[2]

    def _defaults(self) -> list[str]:
        always_read = {each.parameter for each in self.format.elements if isinstance(each, Field)}
        lines = []
        for parameter, slot in self.slots.items():
            if parameter.is_self_type and parameter not in always_read:
                lines.append(f"{slot.variable} = {self._self_type(slot)}")
            elif slot.default and parameter not in always_read:
                is_evident = slot.kind.name in ("int", "bool", "str", "float") and not slot.kind.is_nullable
                lines.append(f"{slot.variable}{'' if is_evident else ': ' + slot.annotation} = {slot.default.code}")
        return lines

    def _self_type(self, slot: Slot) -> str:
        if slot.annotation == "Type" and slot.default:
            return f"parser.self_type or {slot.default.code}"
        default = slot.default.code if slot.default else "None"
        return f"fields.self_type(parser, {self.scope.annotation(slot.kind.present)}, {default})"

    def _generic_form(self) -> Code:
        """`<generic a = [], b = [1]>`. A format with a long look-ahead reads it too, since stored text may have it."""
        fallbacks = self.remedies.fallbacks
        if not fallbacks and not self.remedies.looks_past_lead_in:
            return Code([], [], printed_if="False")
        readers, writers, values = list[str](), list[str](), list[str]()
        for parameter, slot in self.slots.items():
            values.append(self._self_type(slot) if parameter.is_self_type else f"found[{len(readers)}]")
            if not parameter.is_self_type:
                name, code = string(parameter.name), slot.code()
                readers.append(tuple_of([name, string(slot.multiplicity), function_for(code.parse)]))
                writers.append(tuple_of([name, slot.member.code, code.print_function]))
        parse = [f"found = fields.parse_generic(parser, {', '.join(readers)})", self._create(values)]
        reasons = "; or ".join(dict.fromkeys(fallback.reason for fallback in fallbacks))
        print = [comment(f"In the custom form, {reasons}."), f"fields.print_generic(printer, {', '.join(writers)})"]
        test = self.conditions.any_of(case for fallback in fallbacks for case in fallback.cases)
        return Code(when("fields.at_generic(parser)", parse), print, printed_if=test)

    def own_directive(self, element: Element) -> Code:
        if isinstance(element, Struct):
            return self._struct(element)
        assert isinstance(element, Field)
        return self._field(element)

    def _field(self, field: Field, in_struct: bool = False) -> Code:
        slot = self.slots[field.parameter]
        code, is_sure = slot.code(field), self.remedies.is_sure(field)
        read, write = code.parse if is_sure or in_struct else code.accept, code.print(slot.member.code)
        if slot.is_list:
            read, write = self._list(field, in_struct), f"printer.separated({slot.member.code}, {code.print_function})"
        elif read != code.parse and slot.default and not slot.kind.is_nullable:
            read = f"fields.either({read}, {slot.default.code})"
        printed_if = "True" if is_sure else slot.is_visible.code
        return Code([f"{slot.variable} = {read}"], [write], self._probe_field(field), printed_if)

    def _list(self, field: Field, in_struct: bool = False) -> str:
        leave = f", leave={count}" if (count := self.remedies.items_to_leave.get(field)) else ""
        return f"fields.{'struct_items' if in_struct else 'items'}(parser, {self.trial(field)}{leave})"

    def trial(self, element: Element) -> str:
        assert isinstance(element, Field)
        return function_for(self.slots[element.parameter].code(element).accept)

    def _probe_field(self, field: Field, literals: Sequence[str] = ()) -> Probe:
        slot = self.slots[field.parameter]
        accept = f"{self._list(field)} or None" if slot.is_list else slot.code(field).accept
        accept = f"fields.after(parser, {tuple_of(literals)}, {function_for(accept)})" if literals else accept
        return Probe(f"(new_{slot.variable} := {accept}) is not None", [f"{slot.variable} = new_{slot.variable}"])

    def probe_group(self, group: Group, then: dict[Element, Code]) -> tuple[Probe, list[Code]]:
        """Keeps a field that ends the look-ahead: types nest, so reading it twice could take exponential time."""
        *start, last = self.remedies.look_ahead.get(group, [None])
        literals = [string(each.text) for each in start if isinstance(each, Literal)]
        if isinstance(last, Field) and last in then and len(literals) == len(start):
            return self._probe_field(last, literals), list(then.values())[list(then).index(last) + 1 :]
        return super().probe_group(group, then)

    def _struct(self, struct: Struct) -> Code:
        if not (parameters := parameters_in([struct])):
            return Code([], [])
        is_first_known = len(parameters) == 1 or not parameters[0].is_optional
        prefix = f", {string(space)}" if (space := self.layout.before[struct]) else ""
        parse, print = list[str](), [] if is_first_known else [f"write_key = fields.key_writer(printer{prefix})"]
        for entry, parameter in zip(struct.entries, parameters, strict=True):
            code = self._field(entry, in_struct=True) if isinstance(entry, Field) else self.directive(entry)
            slot, name = self.slots[parameter], string(parameter.name)
            test = "else" if parameter is parameters[-1] else f"{'elif' if parse else 'if'} key == {name}"
            parse += block(test, code.parse) if len(parameters) > 1 else code.parse
            separator = self.space_before(struct) if parameter is parameters[0] else [Text(", ")]
            key = [*separator, Text(f"{parameter.name} = ")] if is_first_known else [f"write_key({name})"]
            may_be_null = slot.kind.is_nullable and slot.is_set.code != slot.is_visible.code
            print += when(slot.is_set.code, [*key, *when(slot.is_visible.code if may_be_null else "True", code.print)])
        parse = block(f"for {'key' if len(parameters) > 1 else '_'} in {self._keys(struct)}", parse)
        keys = tuple_of(string(parameter.name) for parameter in parameters)
        return Code(parse, print, Probe(f"parser.peek_keyword() in {keys}", parse))

    def _keys(self, struct: Struct) -> str:
        arguments = ["parser"]
        for kind, is_optional in (("required", False), ("optional", True)):
            if keys := [string(each.name) for each in parameters_in([struct]) if each.is_optional == is_optional]:
                arguments.append(f"{kind}={tuple_of(keys)}")
        if struct in self.remedies.open_structs:
            arguments.append("is_last=False")
        return f"fields.keys({', '.join(arguments)})"

    # The arguments of custom directives

    def parsed(self, element: Element) -> str:
        return self.slots[element.parameter].variable if isinstance(element, Field) else self.printed(element)

    def printed(self, element: Element) -> str:
        if isinstance(element, Field):
            return self.slots[element.parameter].member.code
        assert isinstance(element, String)
        code = predicates.Code(element.text, element.location)
        value = cpp.translate_value(code, self.scope, Bindings({}), kinds.ANY)
        return value.expression.code or "None"  # A builder or a context has no counterpart.

    def store(self, outputs: Sequence[Element], values: str) -> list[str]:
        return [f"{', '.join(map(self.parsed, outputs))} = {values}"]

    def probe_hook(self, call: str, outputs: Sequence[Element]) -> Probe:
        found = f"new_{self.parsed(outputs[0])}" if outputs else "found"
        test = f"({found} := fields.attempt(parser, lambda: {call})) is not None"
        return Probe(test, self.store(outputs, found) if outputs else [])
