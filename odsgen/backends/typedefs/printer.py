"""The body of `print` for a type or an attribute."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from odsgen.backends.typedefs.custom import CustomCalls
from odsgen.backends.typedefs.mends import Mends
from odsgen.cpp import python
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.formats.definitions import Custom, Element, Field, Group, Struct, Text, parameters_in
from odsgen.pycode.functions import Writer
from odsgen.pycode.literals import comment, string, tuple_of

_WORD, _INTEGER, _OTHER = range(3)
_ENDINGS = {"str": _OTHER, "int": _INTEGER}
# After a digit, only these would be read as more of the number.
_CONTINUES_INTEGER = re.compile(r"\d|x[\da-fA-F]")


class PrinterWriter(Writer):
    def __init__(self, mends: Mends, scope: DialectScope) -> None:
        super().__init__()
        self.mends = mends
        self.slots = mends.slots
        self.scope = scope
        self._text = ""  # to be written, with any that follows it
        self._endings = {_WORD}  # how the text so far may end; the mnemonic comes first

    def body(self, elements: Sequence[Element]) -> list[str]:
        if self.mends.generic:
            self._generic(python.join(self.mends.generic, needs_all=False))
        if python.TRUE not in self.mends.generic:
            self._sequence(elements, None)
        self._statement()
        return self.lines

    def _generic(self, condition: Expression) -> None:
        slots = [slot for parameter, slot in self.slots.items() if not parameter.is_self_type]
        entries = [
            tuple_of([string(slot.parameter.name), slot.member.code, slot.code().print_function]) for slot in slots
        ]
        with self._when(condition):
            self.line(comment(f"In the custom form, {'; or '.join(self.mends.reasons)}."))
            self.line(f"fields.print_generic(printer, {', '.join(entries)})")
            if condition != python.TRUE:
                self.line("return")

    def _statement(self, *statements: str) -> None:
        if self._text:
            self.line(f"printer.write({string(self._text)})")
        self._text = ""
        self.line(*statements)

    @contextmanager
    def _when(self, condition: Expression) -> Iterator[None]:
        if condition == python.TRUE:
            yield
            return
        before = self._endings
        with self._branch(f"if {condition.code}"):
            yield
        self._endings = self._endings | before

    @contextmanager
    def _branch(self, header: str) -> Iterator[None]:
        self._statement()
        with self.block(header):
            yield
            self._statement()

    def _sequence(self, elements: Sequence[Element], group: Group | None) -> None:
        for element in elements:
            match element:
                case Text(printed="\n"):
                    self._statement("printer.newline()")
                    self._endings = {_OTHER}
                case Text():
                    self._write(element.printed)
                case Field():
                    is_sure = self.mends.is_sure(element, group)
                    with self._when(python.TRUE if is_sure else self.slots[element.parameter].is_visible):
                        self._value(element)
                case Custom():
                    self._value(element)
                case Struct():
                    self._struct(element)
                case Group():
                    self._group(element)

    def _value(self, value: Field | Custom) -> None:
        self._write(value.space)
        if isinstance(value, Custom):
            self._statement(CustomCalls(value, self.slots, self.scope).print)
            self._endings = {_OTHER}
            return
        slot = self.slots[value.parameter]
        code, member, kind = slot.code(value), slot.member.code, slot.kind.element or slot.kind
        is_stripped = kind.definition and not value.qualified
        if not is_stripped and any(token[0].isalnum() for token in code.first_tokens):
            self._keep_apart("0")
        self._endings = {_WORD if kind.enum else _ENDINGS.get(kind.name, _WORD)}
        self._statement(f"printer.separated({member}, {code.print_function})" if slot.is_list else code.print(member))

    def _write(self, text: str) -> None:
        if text[:1].isalnum() or text[:1] in ("_", "-"):
            self._keep_apart(text)
        if text:
            self._text += text
            self._endings = {_WORD if text[-1].isalnum() or text[-1] in "_$." else _OTHER}

    def _keep_apart(self, word: str) -> None:
        """MLIR spaces what follows a group as if the group were left out, which can join two words."""
        if _WORD in self._endings or (_INTEGER in self._endings and _CONTINUES_INTEGER.match(word)):
            if self._text:
                self._text += " "
            else:
                self._statement("fields.end_word(printer)")

    def _struct(self, struct: Struct) -> None:
        parameters = [*parameters_in([struct])]
        is_first_known = len(parameters) == 1 or (parameters and not parameters[0].is_optional)
        if parameters and not is_first_known:
            prefix = f", {string(struct.space)}" if struct.space else ""
            self._statement(f"write_key = fields.key_writer(printer{prefix})")
        for entry, parameter in zip(struct.entries, parameters, strict=True):
            with self._when(self.slots[parameter].is_set):
                if is_first_known:
                    self._write(f"{struct.space if parameter is parameters[0] else ', '}{parameter.name} = ")
                else:
                    self._statement(f"write_key({string(parameter.name)})")
                    self._endings = {_OTHER}
                slot = self.slots[parameter]
                has_gap = slot.kind.is_nullable and slot.is_set.code != slot.is_visible.code
                with self._when(slot.is_visible if has_gap else python.TRUE):
                    self._value(entry)

    def _group(self, group: Group) -> None:
        shown = python.join(self.mends.shown[group], needs_all=False)
        own, other = (group.otherwise, group.then) if group.is_inverted else (group.then, group.otherwise)
        before = self._endings
        with self._when(shown):
            self._sequence(own, group)
        if shown != python.TRUE and any(not isinstance(element, Text) or element.printed for element in other):
            after, self._endings = self._endings, before
            with self._branch("else"):
                self._sequence(other, None)
            self._endings = self._endings | after
