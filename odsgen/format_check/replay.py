"""How C++ MLIR prints an instance by its format, and reads it back: the elements that every format has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any

from odsgen import ir
from odsgen.backends.syntax.conditions import Conditions
from odsgen.format_check.trace import MISREAD, UNKNOWN, Fault, Trace, runs_together
from odsgen.formats.elements import (
    Custom,
    Element,
    Field,
    Format,
    Group,
    Literal,
    Struct,
    Whitespace,
    described,
    parts_in,
    without_flag,
)
from odsgen.formats.round_trip.facts import Fact, taken_by_mlir
from odsgen.formats.round_trip.layout import Layout
from odsgen.formats.round_trip.losses import find_losses
from odsgen.formats.round_trip.remedies import Remedies
from odsgen.instances.sandbox import LiveDialect

Nested = Callable[[ir.Type | ir.Attribute], Trace | None]
"""The trace of a type or an attribute, if it has a format."""


class Replay(ABC):
    """Calling it with an instance gives the trace, whose text starts with the op's name or the mnemonic."""

    instance: Any
    trace: Trace

    def __init__(self, format: Format, live: LiveDialect, conditions: Conditions, nested: Nested) -> None:
        self.live, self.conditions, self.nested = live, conditions, nested
        self.elements = format.elements
        self.remedies = Remedies(format)  # MLIR has none
        self.spaces = Layout(format, self.remedies).before
        # What else a type's format lacks shows when it is read back.
        losses = (each for each in find_losses(format, taken_by_mlir) if self.remedies.is_op or each.lost)
        self.losses = [(conditions.any_of(loss.cases), loss) for loss in losses]

    @abstractmethod
    def start(self) -> Trace: ...

    @abstractmethod
    def own_element(self, element: Element) -> None:
        """For an element that only this kind of format has."""

    @abstractmethod
    def skip(self, group: Group) -> None:
        """Notes what the parser would take for a group that is not printed."""

    def __call__(self, instance: Any) -> Trace:
        return copy(self)._replay(instance)  # an instance may hold another of its class

    def _replay(self, instance: Any) -> Trace:
        self.instance = instance
        self.trace = self.start()
        self.sequence(self.elements)
        for condition, loss in self.losses:
            try:
                is_lost = self.evaluate(condition)
            except ir.MissingHook:
                continue
            if is_lost:
                subject = None if self.remedies.is_op else loss.lost
                self.trace.fail(Fault(loss.element.offset if loss.element else 0, loss.reason, subject, is_loss=True))
        return self.trace

    def evaluate(self, code: str) -> Any:
        return self.live.evaluate(code, self=self.instance)

    def holds(self, fact: Fact) -> bool:
        return bool(self.evaluate(self.conditions.fact(fact)))

    def printed(self, code: str, value: object) -> str:
        """What a line of a generated printer writes for `value`."""
        printer = ir.Printer()
        try:
            self.live.evaluate(code, printer=printer, value=value)
        except ir.MissingHook:
            return UNKNOWN
        return printer.aliases.complete("".join(printer.parts))

    def sequence(self, elements: Sequence[Element]) -> None:
        for element in elements:
            if not isinstance(element, Field | Struct):  # their space is left out with them
                self.trace.write(self.spaces.get(element, ""))
            match element:
                case Literal():
                    self.write(element, element.text)
                case Whitespace():
                    self.trace.write(" " if element.text else "")
                case Custom():
                    self.trace.write(UNKNOWN)
                case Group() if self.holds(taken_by_mlir(element)):
                    self.sequence(without_flag(element.then, element))
                case Group():
                    self.skip(element)
                    self.sequence(without_flag(element.otherwise, element))
                case _:
                    self.own_element(element)

    def write(self, element: Element, text: str, value: object = None) -> None:
        """The parser of a `value` that is written without its name may go on after its text has ended."""
        if runs_together(self.trace.text, text):
            self.fail(element, "two tokens are printed with no space between them")
        self.trace.write(text)
        is_stripped = not text.startswith(("#", "!", UNKNOWN))
        if is_stripped and isinstance(value, ir.Type | ir.Attribute) and (inner := self.nested(value)):
            self.trace.inherit_open_end(inner, fault(element, MISREAD + "more of {}"))

    def fail(self, element: Element, problem: str, advice: str = "") -> None:
        self.trace.fail(fault(element, problem)._replace(advice=advice))

    def forbid(self, tokens: Iterable[str], element: Element, problem: str) -> None:
        self.trace.forbid(frozenset(tokens), fault(element, problem))


def fault(element: Element, problem: str) -> Fault:
    """Braces in `problem` stand for the element."""
    return Fault(element.offset, problem.replace("{}", described(element)), next(iter(parts_in([element])), None))
