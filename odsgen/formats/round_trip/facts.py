"""What can be asked of an op, a type or an attribute when it is printed."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from odsgen.formats.elements import AnyPart, AttrDict, Capture, Field, Group, PropDict, anchor_parts
from odsgen.ods.inference import Inference
from odsgen.ods.parts import Attribute, Part


class Test(Enum):
    SHOWN = auto()  # one of some parts is there, and is not its default
    EXISTS = auto()  # a part has something to print, default or not
    FORCED = auto()  # a group that may have to show its default is printed
    FILLED = auto()  # a dictionary has entries to print
    BLOCKS = auto()  # each of some regions has a block
    INSTANCE = auto()  # an attribute is of one of `classes`
    TAKES_TYPE = auto()  # a colon after a parameter would be read as the start of its type
    INFERRED = auto()  # an inference gives the type that the op really has


class Fact(NamedTuple):
    test: Test
    parts: tuple[AnyPart, ...] = ()
    holds: bool = True
    subject: Group | AttrDict | PropDict | Inference | None = None  # for a test that is not of parts
    classes: tuple[str, ...] = ()

    def negated(self) -> Fact:
        return Fact(self.test, self.parts, not self.holds, self.subject, self.classes)


Case = tuple[Fact, ...]  # the instances for which all of these hold
ALWAYS = Fact(Test.SHOWN, holds=False)


def shown(parts: Iterable[AnyPart], holds: bool = True) -> Fact:
    return Fact(Test.SHOWN, tuple(parts), holds)


def exists(part: Part, holds: bool = True) -> Fact:
    has_own_test = isinstance(part, Attribute) and part.has_default
    return Fact(Test.EXISTS if has_own_test else Test.SHOWN, (part,), holds)


def presence(element: Capture) -> Fact:
    """That an element which `may_be_empty` is not."""
    if not element.may_be_empty:
        return ALWAYS
    has_own_test = isinstance(element, Field) and not element.spelling.is_empty_at_default
    return Fact(Test.EXISTS if has_own_test else Test.SHOWN, tuple(element.parts))


def taken_by_mlir(group: Group) -> Fact:
    """That MLIR prints the first branch."""
    return shown(anchor_parts(group.anchor), not group.is_inverted)


def assuming(case: Case, fact: Fact) -> Case | None:
    """`case` narrowed by `fact`, or None if no instance is left."""
    if not fact.parts and fact.subject is None:
        return None if fact.holds else case
    if fact.test is Test.SHOWN and any(map(_is_always_there, fact.parts)):
        return case if fact.holds else None
    if fact.negated() in case:
        return None
    return case if fact in case else (*case, fact)


def case_of(*facts: Fact) -> list[Case]:
    """The instances for which all `facts` hold: one case, or none."""
    case: Case | None = ()
    for fact in facts:
        case = None if case is None else assuming(case, fact)
    return [] if case is None else [case]


def _is_always_there(part: AnyPart) -> bool:
    if not isinstance(part, Part):
        return not part.is_optional
    return part.is_required if isinstance(part, Attribute) else part.is_single and part.KIND != "region"


def simplified(cases: Iterable[Case]) -> list[Case]:
    """Shortens `a or (not a and b)` to `a or b`."""
    kept: list[Case] = []
    for case in dict.fromkeys(cases):
        for earlier in kept:
            differences = [fact for fact in earlier if fact not in case]
            if len(differences) == 1:
                case = tuple(fact for fact in case if fact != differences[0].negated())
        if not any(set(earlier) <= set(case) for earlier in kept):
            kept.append(case)
    return [()] if () in kept else kept
