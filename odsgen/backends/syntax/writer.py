"""The elements that every format has: literals, whitespace, optional groups and custom directives."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from odsgen.backends.syntax.code import Code, Probe, Text, joined, statements, when
from odsgen.backends.syntax.conditions import Conditions
from odsgen.backends.syntax.custom import declare_hooks, is_input
from odsgen.cpp.scope import DialectScope
from odsgen.formats.elements import Custom, Element, Format, Group, Literal, Reference, Struct, Whitespace, without_flag
from odsgen.formats.round_trip.ambiguity import find_remedies
from odsgen.formats.round_trip.layout import Layout
from odsgen.ods.parts import Attribute
from odsgen.pycode.functions import Function
from odsgen.pycode.literals import string


def syntax_methods(parse: Sequence[str] = (), print: Sequence[str] = ()) -> list[Function]:
    """The two methods, with these bodies."""
    return [
        Function("parse", ["cls", "parser: Parser", "/"], "Self", statements(parse), ["classmethod"]),
        Function("print", ["self", "printer: Printer", "/"], "None", statements(print)),
    ]


class SyntaxWriter(ABC):
    def __init__(self, format: Format, scope: DialectScope, conditions: Conditions) -> None:
        self.scope = scope
        self.conditions = conditions
        self.remedies = find_remedies(format)
        self.layout = Layout(format, self.remedies)
        self.guards = {each.guard for each in self.remedies.elements if isinstance(each, Group)}
        self.hooks = declare_hooks(format, scope)

    @abstractmethod
    def own_directive(self, element: Element) -> Code:
        """For an element that only this kind of format has."""

    @abstractmethod
    def trial(self, element: Element) -> str:
        """A function that tries to read one item of an element."""

    @abstractmethod
    def parsed(self, element: Element) -> str:
        """What `parse` passes to a hook for an argument."""

    @abstractmethod
    def printed(self, element: Element) -> str:
        """What `print` passes to a hook for an argument."""

    @abstractmethod
    def store(self, outputs: Sequence[Element], values: str) -> list[str]:
        """Keeps the `values` that a hook has read."""

    @abstractmethod
    def probe_hook(self, call: str, outputs: Sequence[Element]) -> Probe:
        """For a custom directive that begins a group."""

    def declare(self, group: Group) -> list[str]:
        """Gives values to the locals that only one branch assigns."""
        return []

    def sequence(self, elements: Iterable[Element]) -> Code:
        return joined(map(self.element, elements))

    def element(self, element: Element) -> Code:
        code = self.directive(element)
        if isinstance(element, Struct):  # its space goes with whichever entry is printed first
            return code
        return Code(code.parse, when(code.printed_if, [*self.space_before(element), *code.print]), code.probe)

    def space_before(self, element: Element) -> list[str]:
        if following := self.layout.run_ons.get(element):
            return [f"support.end_token(printer, {string(following)})"]
        return [Text(self.layout.before.get(element, ""))]

    def directive(self, element: Element) -> Code:
        match element:
            case Literal():
                probe = Probe(f"{self.accept(element)}({string(element.text)})")
                return Code([f"parser.expect({string(element.text)})"], [Text(element.text)], probe)
            case Whitespace():
                return Code([], ["printer.newline()" if element.text == "\n" else Text(element.text)])
            case Custom():
                return self._custom(element)
            case Group():
                return self._group(element)
        return self.own_directive(element)

    def accept(self, element: Element) -> str:
        return "parser.accept_trailing" if element in self.remedies.stop_at_next_op else "parser.accept"

    def _custom(self, custom: Custom) -> Code:
        parse, print = self.hooks[custom]
        arguments = {each: each.target if isinstance(each, Reference) else each for each in custom.arguments}
        inputs = [self.parsed(target) for argument, target in arguments.items() if is_input(argument)]
        outputs = [argument for argument in arguments if not is_input(argument)]
        call = f"{parse}({', '.join(['parser', *inputs])})"
        receivers = ["printer", "self"] if self.remedies.is_op else ["printer"]
        write = f"{print}({', '.join([*receivers, *map(self.printed, arguments.values())])})"
        probe = self.probe_hook(call, outputs) if custom in self.guards else None
        return Code(self.store(outputs, call) if outputs else [call], [write], probe)

    def _group(self, group: Group) -> Code:
        declarations = self.declare(group)
        then = {element: self.element(element) for element in without_flag(group.then, group)}
        otherwise = self.sequence(without_flag(group.otherwise, group))
        probe, unread = self.probe_group(group, then)
        entered, skipped = [*probe.after, *joined(unread).parse], list(otherwise.parse)
        (skipped if group.is_inverted else entered).extend(self.set_flag(group.flag))
        return Code(
            [*declarations, *probe.before, *when(probe.test, entered, skipped)],
            when(self.conditions.fact(self.remedies.taken(group)), joined(then.values()).print, otherwise.print),
        )

    def probe_group(self, group: Group, then: dict[Element, Code]) -> tuple[Probe, list[Code]]:
        """The test for the first branch, and what is left of the branch after it."""
        if start := self.remedies.look_ahead.get(group):
            steps = (string(each.text) if isinstance(each, Literal) else self.trial(each) for each in start)
            return Probe(f"support.looking_at(parser, {', '.join(steps)})"), list(then.values())
        if group.guard not in then or (probe := then[group.guard].probe) is None:
            raise group.guard.error("first element of an optional group must be a literal, a parameter or a directive")
        return probe, [code for element, code in then.items() if element is not group.guard]

    def set_flag(self, flag: Attribute | None) -> list[str]:
        return [f"attributes[{string(flag.name)}] = {self.scope.runtime('UnitAttr')}()"] if flag else []

    def forced_groups(self) -> list[str]:
        """Statements that decide which groups show their defaults. Each may depend on those after it."""
        return [
            f"{self.conditions.local(group)} = {self.conditions.any_of(cases)}"
            for group, cases in self.remedies.forced.items()
            if () not in cases
        ]
