"""What odsgen does, and MLIR does not, so that a format reads back what it prints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from odsgen.formats.elements import AttrDict, Element, PropDict, Types, Values, values_of
from odsgen.ods.inference import Inference
from odsgen.ods.parts import Attribute, Part


class Test(Enum):
    SHOWN = auto()  # one of some parts is there, and is not its default
    EXISTS = auto()  # an attribute is there, default or not
    FILLED = auto()  # a dictionary has entries to print
    BLOCKS = auto()  # each of some regions has a block
    INSTANCE = auto()  # an attribute is of one of `classes`
    INFERRED = auto()  # an inference gives the type that the op really has


class Fact(NamedTuple):
    """Something that can be asked of an op when it is printed."""

    test: Test
    subject: tuple[Part, ...] | AttrDict | PropDict | Inference
    holds: bool = True
    classes: tuple[str, ...] = ()

    def negated(self) -> Fact:
        return self._replace(holds=not self.holds)


Case = tuple[Fact, ...]  # the ops for which all of these hold


class Remedy(Enum):
    LOOK_AHEAD = auto()  # the parser tests `amount` tokens before it commits
    LEAVE_ITEMS = auto()  # a list leaves its last `amount` items to what follows
    COUNT_TYPES = auto()  # the parser reads as many types as it has read operands
    STOP_AT_NEXT_OP = auto()
    ADD_SPACE = auto()  # the printer keeps the element from running into the token before it
    SHOW_DEFAULT = auto()  # the printer writes a default that MLIR leaves out
    GENERIC_FORM = auto()


class Mend(NamedTuple):
    """A place where MLIR would not read back its own output. The last two remedies apply only in `cases`."""

    remedy: Remedy
    element: Element | None
    reason: str
    cases: Sequence[Case] = ()
    amount: int = 0


def shown(parts: Iterable[Part], holds: bool = True) -> Fact:
    return Fact(Test.SHOWN, tuple(parts), holds)


def exists(part: Part, holds: bool = True) -> Fact:
    """Whether a variable has anything to print."""
    has_own_test = isinstance(part, Attribute) and part.has_default
    return Fact(Test.EXISTS if has_own_test else Test.SHOWN, (part,), holds)


def assuming(case: Case, fact: Fact) -> Case | None:
    """`case` narrowed by `fact`, or None if no op is left."""
    if fact.test is Test.SHOWN and isinstance(fact.subject, tuple) and any(map(_is_always_there, fact.subject)):
        return case if fact.holds else None
    if fact.negated() in case or (fact.subject == () and fact.holds):
        return None
    return case if fact in case or fact.subject == () else (*case, fact)


def case_of(*facts: Fact) -> list[Case]:
    """The ops for which all `facts` hold: one case, or none."""
    case: Case | None = ()
    for fact in facts:
        case = None if case is None else assuming(case, fact)
    return [] if case is None else [case]


def _is_always_there(part: object) -> bool:
    if isinstance(part, Attribute):
        return part.is_required
    return isinstance(part, Part) and part.is_single and part.KIND != "region"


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
    return kept


def spelled(parts: Iterable[Part]) -> str:
    return " or ".join(f"${part.name or part.accessor}" for part in parts)


def described(element: Values | Types) -> str:
    values = values_of(element)
    name = f"{values.kind.KIND}s" if values.every else spelled(values.parts)
    return f"type({name})" if isinstance(element, Types) else name
