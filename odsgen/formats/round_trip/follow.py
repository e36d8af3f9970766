"""Whether, and in which cases, the text of some elements may begin with given tokens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odsgen.formats.elements import (
    AttrDict,
    Capture,
    Clause,
    Custom,
    Element,
    Group,
    Literal,
    OIList,
    PropDict,
    Struct,
    Whitespace,
    anchor_parts,
    parts_in,
    without_flag,
)
from odsgen.formats.round_trip.facts import ALWAYS, Case, Fact, Test, assuming, case_of, presence, shown, simplified
from odsgen.formats.round_trip.remedies import Remedies
from odsgen.formats.tokens import Tokens, classes_beginning, first_tokens, is_one_number, reader


class Expected(NamedTuple):
    """One step of a pattern: one of `tokens`, or with a `value`, a whole item of that element."""

    tokens: Tokens
    value: Capture | None = None
    matches_end: bool = False  # of the format


def expected(element: Element, matches_end: bool = False) -> Expected:
    return Expected(first_tokens(element), element if isinstance(element, Capture) else None, matches_end)


Pattern = Sequence[Expected]


class Follower:
    def __init__(self, remedies: Remedies) -> None:
        self.taken = remedies.taken

    def matches(self, pattern: Pattern, rest: Sequence[Element], *facts: Fact) -> list[Case]:
        """The cases, among those where `facts` hold, in which the text for `rest` may begin with `pattern`."""
        return simplified(self._follow(pattern, rest, facts))

    def can_match(self, pattern: Pattern, rest: Sequence[Element], *facts: Fact) -> bool:
        return any(True for _ in self._follow(pattern, rest, facts))

    def _follow(self, pattern: Pattern, rest: Sequence[Element], facts: Case) -> Iterator[Case]:
        pending = [(pattern, rest, case) for case in case_of(*facts)]
        while pending:
            pattern, rest, case = pending.pop()
            if not pattern or (not rest and pattern[0].matches_end):
                yield case
                continue
            for fact, printed in reversed(self._alternatives(rest[0]) if rest else []):
                if printed is None and not pattern[0].tokens & first_tokens(rest[0]):
                    continue
                if printed is None and (classes := classes_beginning(rest[0], pattern[0].tokens)):
                    fact = Fact(Test.INSTANCE, tuple(parts_in(rest[:1])), classes=classes)
                if (narrowed := assuming(case, fact)) is None:
                    continue
                if printed is None:
                    pending.append((pattern[1:] if _ends_with(pattern[0], rest[0]) else (), rest[1:], narrowed))
                else:
                    pending.append((pattern, [*printed, *rest[1:]], narrowed))

    def _alternatives(self, element: Element) -> list[tuple[Fact, Sequence[Element] | None]]:
        """What may be printed for an element, and when: other elements, or with None, the element's own text."""
        match element:
            case Capture() if element.may_be_empty:
                return _either(presence(element), None, ())
            case Whitespace():
                return [(ALWAYS, ())]
            case Group():
                branches = (without_flag(branch, element) for branch in (element.then, element.otherwise))
                return _either(self.taken(element), *branches)
            case OIList():
                return [(ALWAYS, element.clauses)]
            case Clause():
                return _either(shown(anchor_parts(element)), without_flag(element.elements, element), ())
            case Struct():
                return _either(shown(parts_in([element])), None, ())
            case AttrDict() | PropDict():
                return [(Fact(Test.FILLED, subject=element), None), (ALWAYS, ())]
            case Custom():
                return []
        return [(ALWAYS, None)]


def _either(fact: Fact, *branches: Sequence[Element] | None) -> list[tuple[Fact, Sequence[Element] | None]]:
    return list(zip((fact, fact.negated()), branches, strict=True))


def _ends_with(step: Expected, element: Element) -> bool:
    """Whether the step reads just the text of the element. If that is unknown, the text may match all the pattern."""
    if step.value is None or not isinstance(element, Capture):
        return step.value is None and isinstance(element, Literal)
    are_numbers = is_one_number(step.value) and is_one_number(element)
    return not element.is_list and (are_numbers or is_read_alike(step.value, element))


def is_read_alike(one: Element, other: Element) -> bool:
    return reader(one) is not None and reader(one) == reader(other)
