"""What odsgen's parser and printer do, and MLIR's do not, so that a format reads back what it prints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from odsgen.formats.elements import AnyPart, Capture, Clause, Element, Format, Group, OpFormat, Struct, parts_in, walk
from odsgen.formats.round_trip.facts import ALWAYS, Case, Fact, Test, presence, shown, taken_by_mlir


class Fallback(NamedTuple):
    """The `cases` in which only the generic form will do. The custom form would drop the part `lost`."""

    element: Element | None
    reason: str
    cases: Sequence[Case]
    lost: AnyPart | None = None


class Remedies:
    """From the least visible to the most. There are none for a format that is sound in MLIR too."""

    def __init__(self, format: Format) -> None:
        self.look_ahead: dict[Group, Sequence[Element]] = {}  # what the parser must see before it takes a group
        self.looks_past_lead_in = False  # whether that ever spares the generic form by looking past the first value
        self.items_to_leave: dict[Capture, int] = {}  # at the end of a list, for the elements after it
        self.counted: set[Capture] = set()  # types, of which as many are read as there are operands
        self.stop_at_next_op: set[Element] = set()
        self.open_structs: set[Struct] = set()  # after which a comma and an unknown key are no error
        self.forced: dict[Group, Sequence[Case]] = {}  # when to print a group although it holds only defaults
        self.fallbacks: list[Fallback] = []

        self.is_op = isinstance(format, OpFormat)
        self.elements = walk(format.elements)
        self._groups = {inner: each for each in self.elements if isinstance(each, Group) for inner in each.anchored}
        self._clauses = {inner: each for each in self.elements if isinstance(each, Clause) for inner in each.elements}

    def taken(self, group: Group) -> Fact:
        """That odsgen prints the first branch of a group."""
        if group in self.forced:
            return ALWAYS if () in self.forced[group] else Fact(Test.FORCED, subject=group)
        # Each parameter has a value to print beside one that is set, so a type loses none for want of the anchor.
        return taken_by_mlir(group) if self.is_op else shown(parts_in(group.anchored), not group.is_inverted)

    def is_sure(self, element: Capture) -> bool:
        """Whether an element prints something whenever the branch that it is in is printed."""
        if not element.may_be_empty:
            return True
        if group := self._groups.get(element):
            return presence(element) == (self.taken(group).negated() if group.is_inverted else self.taken(group))
        return element in self._clauses and presence(element) == shown(parts_in([self._clauses[element]]))
