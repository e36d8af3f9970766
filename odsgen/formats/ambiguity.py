"""Finds where a parser could take the wrong turn: an element that is left out, or a list that has ended, is
followed by text that looks like more of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.formats.elements import (
    AttrDict,
    Clause,
    Custom,
    Element,
    Group,
    OIList,
    OpFormat,
    PropDict,
    Types,
    Values,
    anchor_parts,
    parts_in,
    values_of,
    walk,
    without_flag,
)
from odsgen.formats.mends import (
    Case,
    Fact,
    Mend,
    Remedy,
    Test,
    assuming,
    case_of,
    described,
    exists,
    shown,
    simplified,
    spelled,
)
from odsgen.formats.syntax import Literal, Whitespace
from odsgen.formats.tokens import Tokens, classes_beginning, first_tokens
from odsgen.ods.parts import Arity, Attribute, Operand

_MAX_LOOK_AHEAD = 4
_COMMA = frozenset(",")
_PROP_DICT = [frozenset("<"), frozenset("{")]
_BEGINS_STATEMENT = frozenset('"^#')
_END = frozenset({"end of the op"})


def find_ambiguities(format: OpFormat) -> Iterator[Mend]:
    return _Search(format).sequence(format.elements, [], ())


def lead_in(group: Group) -> list[Element]:
    """What is sure to be printed at the start of a group: its literals, then at most one value."""
    elements: list[Element] = []
    for element in _tokens_only(group.then)[:_MAX_LOOK_AHEAD]:
        if isinstance(element, Literal):
            elements.append(element)
            continue
        is_sure = element is group.anchor and group.flag is None
        if isinstance(element, Values | Types) and (is_sure or not elements):
            elements.append(element)
        break
    return elements


class _Search:
    def __init__(self, format: OpFormat) -> None:
        self.order = list(walk(format.elements))

    def sequence(self, elements: Sequence[Element], after: Sequence[Element], case: Case) -> Iterator[Mend]:
        """`after` is printed after `elements`, and `case` holds of every op that prints them."""
        for position, element in enumerate(elements):
            rest = [*elements[position + 1 :], *after]
            match element:
                case Group():
                    yield from self._group(element, rest, case)
                case OIList():
                    yield from self._oilist(element, rest)
                case AttrDict() | PropDict():
                    opening = _PROP_DICT if isinstance(element, PropDict) else [first_tokens(element)]
                    if cases := _matches(opening, rest, Fact(Test.FILLED, element, False)):
                        yield _generic(element, "what follows would be read as the dictionary", cases)
                case Values() | Types():
                    yield from _type_suffix(element, rest, case)
                    yield from self._omission(element, rest, case)
                    yield from self._list_end(element, rest, case)

    def _group(self, group: Group, rest: Sequence[Element], case: Case) -> Iterator[Mend]:
        taken = shown(anchor_parts(group.anchor), not group.is_inverted)
        for skipped in case_of(*case, taken.negated()):
            yield from _skipped_group(group, [*without_flag(group.otherwise, group), *rest], skipped)
            yield from self.sequence(without_flag(group.otherwise, group), rest, skipped)
        for entered in case_of(*case, taken):
            yield from self.sequence(without_flag(group.then, group), rest, entered)

    def _oilist(self, oilist: OIList, rest: Sequence[Element]) -> Iterator[Mend]:
        if _can_match([_END], rest):
            yield Mend(Remedy.STOP_AT_NEXT_OP, oilist, "an op with the name of a clause would be read as that clause")
        for position, clause in enumerate(oilist.clauses):
            if cases := _matches([first_tokens(clause.keyword)], rest):
                yield _generic(clause, f"what follows would be read as the clause `{clause.keyword.text}`", cases)
            for entered in case_of(shown(anchor_parts(clause))):
                after = [*oilist.clauses[position + 1 :], *rest]
                yield from self.sequence(without_flag(clause.elements, clause), after, entered)

    def _omission(self, element: Values | Types, rest: Sequence[Element], case: Case) -> Iterator[Mend]:
        for absent in case_of(*case, _presence(element).negated()) if _may_be_empty(element) else ():
            tokens = first_tokens(element)
            if cases := _matches([tokens], rest, *absent):
                yield self._overrun(element, f"what follows would be read as {described(element)}", cases)
            if tokens & _BEGINS_STATEMENT and _can_match([_END], rest, *absent):
                yield Mend(Remedy.STOP_AT_NEXT_OP, element, f"the next op would be read as {described(element)}")

    def _list_end(self, element: Values | Types, rest: Sequence[Element], case: Case) -> Iterator[Mend]:
        if element.arity not in (Arity.VARIADIC, Arity.NESTED):
            return
        reason = f"the comma that follows would be read as part of {described(element)}"
        item, facts = first_tokens(element), (*case, _presence(element))
        singles, further = _singles_after_commas(item, rest)
        if not _can_match([_COMMA, item], rest, *facts):
            if _can_match([_COMMA], rest, *facts):
                yield Mend(Remedy.LOOK_AHEAD, element, reason, amount=2)
        elif singles and not self._is_counted(element) and not _can_match([_COMMA, item], further, *facts):
            yield Mend(Remedy.LEAVE_ITEMS, element, reason, amount=singles)
        else:
            yield self._overrun(element, reason, _matches([_COMMA, item], rest, *facts))

    def _overrun(self, element: Values | Types, reason: str, cases: Sequence[Case]) -> Mend:
        return (
            Mend(Remedy.COUNT_TYPES, element, reason) if self._is_counted(element) else _generic(element, reason, cases)
        )

    def _is_counted(self, element: Values | Types) -> bool:
        """Whether these are the types of operands that the parser has already read."""
        if not isinstance(element, Types) or element.of.kind is not Operand or element.arity is Arity.NESTED:
            return False
        earlier = self.order[: self.order.index(element)]
        return any(
            isinstance(e, Values) and (e.parts, e.every) == (element.of.parts, element.of.every) for e in earlier
        )


def _skipped_group(group: Group, rest: Sequence[Element], skipped: Case) -> Iterator[Mend]:
    pattern = [first_tokens(element) for element in lead_in(group)]
    if not pattern:
        return
    anchor = anchor_parts(group.anchor)
    reason = f"what follows would be read as the group of {spelled(anchor)}"
    length = 1
    while length < len(pattern) and _can_match(pattern[:length], rest, *skipped):
        length += 1
    cases = _matches(pattern[:length], rest, *skipped)
    if length > 1:
        yield Mend(Remedy.LOOK_AHEAD, group, reason, amount=length)
    if cases and _can_show_default(group):
        without_own = [tuple(fact for fact in case if fact != shown(anchor, False)) for case in cases]
        yield Mend(Remedy.SHOW_DEFAULT, group, reason, simplified(without_own))
    elif cases:
        yield _generic(group, reason, cases)
    if (pattern[0] & _BEGINS_STATEMENT or _is_keyword(group.guard)) and _can_match([_END], rest, *skipped):
        yield Mend(Remedy.STOP_AT_NEXT_OP, group, f"the next op would be read as the group of {spelled(anchor)}")


def _type_suffix(element: Values | Types, rest: Sequence[Element], case: Case) -> Iterator[Mend]:
    """A string, or an attribute of an unknown dialect, takes a colon after it for the start of its type."""
    if isinstance(element, Values) and element.attribute and {'"', "#", "0"} <= first_tokens(element):
        is_open = Fact(Test.INSTANCE, (element.attribute,), True, ("StringAttr", "OpaqueAttr"))
        if cases := _matches([frozenset(":")], rest, *case, is_open):
            yield _generic(element, f"what follows would be read as the type of {described(element)}", cases)


def _can_show_default(group: Group) -> bool:
    parts = parts_in([group])
    return len(parts) == 1 and isinstance(parts[0], Attribute) and parts[0].is_single and not group.is_inverted


def _generic(element: Element, reason: str, cases: Sequence[Case]) -> Mend:
    return Mend(Remedy.GENERIC_FORM, element, reason, cases)


def _singles_after_commas(item: Tokens, rest: Sequence[Element]) -> tuple[int, Sequence[Element]]:
    """How many times `rest` begins with a comma and exactly one more item, and what comes after those."""
    rest, count = _tokens_only(rest), 0
    # A region defines names as it is read, so it cannot be given back.
    while "{" not in item and [first_tokens(element) for element in rest[:2]] == [_COMMA, item]:
        if not isinstance(rest[1], Values | Types) or rest[1].arity is not Arity.SINGLE:
            break
        rest, count = rest[2:], count + 1
    return count, rest


def _matches(pattern: Sequence[Tokens], rest: Sequence[Element], *facts: Fact) -> list[Case]:
    """The cases in which the text that `rest` prints may begin with `pattern`."""
    return simplified(found for case in case_of(*facts) for found in _follow(pattern, rest, case))


def _can_match(pattern: Sequence[Tokens], rest: Sequence[Element], *facts: Fact) -> bool:
    return any(True for case in case_of(*facts) for _ in _follow(pattern, rest, case))


def _follow(pattern: Sequence[Tokens], rest: Sequence[Element], start: Case) -> Iterator[Case]:
    pending: list[tuple[Sequence[Tokens], Sequence[Element], Case | None]] = [(pattern, rest, start)]
    while pending:
        pattern, rest, case = pending.pop()
        if case is None:
            continue
        if not pattern or (not rest and pattern[0] is _END):
            yield case
        elif rest:
            for fact, printed in reversed(_alternatives(rest[0])):
                narrowed = assuming(case, fact) if fact else case
                if printed is not None:
                    pending.append((pattern, [*printed, *rest[1:]], narrowed))
                elif pattern[0] & first_tokens(rest[0]):
                    if narrowed is not None and (classes := classes_beginning(rest[0], pattern[0])):
                        narrowed = assuming(narrowed, Fact(Test.INSTANCE, tuple(parts_in(rest[:1])), True, classes))
                    # Only a literal is known to be one token long; anything else may match all the rest.
                    pending.append((pattern[1:] if isinstance(rest[0], Literal) else (), rest[1:], narrowed))


def _alternatives(element: Element) -> list[tuple[Fact | None, Sequence[Element] | None]]:
    """What may be printed for an element, and when: other elements, or with None, the element's own text."""
    match element:
        case Whitespace():
            return [(None, ())]
        case OIList():
            return [(None, element.clauses)]
        case Group():
            taken = shown(anchor_parts(element.anchor), not element.is_inverted)
            return [
                (taken, without_flag(element.then, element)),
                (taken.negated(), without_flag(element.otherwise, element)),
            ]
        case Clause():
            taken = shown(anchor_parts(element))
            return [(taken, without_flag(element.elements, element)), (taken.negated(), ())]
        case AttrDict() | PropDict():
            return [(Fact(Test.FILLED, element), None), (None, ())]
        case Values() | Types() if _may_be_empty(element):
            return [(_presence(element), None), (_presence(element).negated(), ())]
        case Custom():
            return []
    return [(None, None)]


def _may_be_empty(element: Values | Types) -> bool:
    """An attribute does not count: an op that lacks one where it is printed takes the generic form."""
    return values_of(element).attribute is None and element.arity is not Arity.SINGLE


def _presence(element: Values | Types) -> Fact:
    parts = values_of(element).parts
    return exists(parts[0]) if len(parts) == 1 else shown(parts)


def _is_keyword(element: Element) -> bool:
    return isinstance(element, Literal) and element.is_keyword


def _tokens_only(elements: Sequence[Element]) -> list[Element]:
    return [element for element in elements if not isinstance(element, Whitespace)]
