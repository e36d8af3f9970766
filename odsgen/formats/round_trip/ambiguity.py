"""Finds where a parser could take the wrong turn: an element that is left out, or a list that has ended, is
followed by text that looks like more of it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.formats.elements import (
    AttrDict,
    Capture,
    Element,
    Field,
    Format,
    Group,
    Literal,
    OIList,
    PropDict,
    Struct,
    Types,
    Values,
    anchor_parts,
    described,
    parts_in,
    spelled,
    walk,
    without_flag,
    without_whitespace,
)
from odsgen.formats.round_trip.facts import Case, Fact, Test, case_of, presence, shown, simplified
from odsgen.formats.round_trip.follow import Expected, Follower, Pattern, expected, is_read_alike
from odsgen.formats.round_trip.losses import find_losses
from odsgen.formats.round_trip.remedies import Fallback, Remedies
from odsgen.formats.tokens import first_tokens, reader
from odsgen.ods.parts import Arity, Attribute, Operand

_COMMA, _COLON, _EQUALS, _LESS, _BRACE = (Expected(frozenset(token)) for token in ",:=<{")
_END = Expected(frozenset(), matches_end=True)
_BEGINS_STATEMENT = frozenset('"^#')

Rest = Sequence[Element]  # what is printed after an element


def find_remedies(format: Format) -> Remedies:
    remedies = Remedies(format)
    _Search(remedies).sequence(format.elements, [], ())
    remedies.fallbacks = [*find_losses(format, remedies.taken), *reversed(remedies.fallbacks)]
    return remedies


class _Search(Follower):
    """Goes from right to left, so that what is printed after each element is already settled."""

    def __init__(self, remedies: Remedies) -> None:
        super().__init__(remedies)
        self.remedies = remedies
        self.in_oilists = set(walk(each for each in remedies.elements if isinstance(each, OIList)))

    def sequence(self, elements: Sequence[Element], after: Rest, case: Case) -> None:
        """`case` holds of every instance that prints `elements`."""
        for position, element in reversed([*enumerate(elements)]):
            rest = [*elements[position + 1 :], *after]
            match element:
                case Capture():
                    self._capture(element, rest, case)
                case Group():
                    self._group(element, rest, case)
                case OIList():
                    self._oilist(element, rest)
                case Struct():
                    self._struct(element, rest, case)
                case AttrDict() | PropDict():
                    opening = [_LESS, _BRACE] if isinstance(element, PropDict) else [expected(element)]
                    is_empty = Fact(Test.FILLED, holds=False, subject=element)
                    self._forbid(element, "what follows would be read as the dictionary", opening, rest, is_empty)

    def _forbid(self, element: Element, reason: str, pattern: Pattern, rest: Rest, *facts: Fact) -> None:
        """The generic form is for the instances where `facts` hold and `rest` begins with `pattern`."""
        if cases := self.matches(pattern, rest, *facts):
            self.remedies.fallbacks.append(Fallback(element, reason.replace("{}", described(element)), cases))

    # Values

    def _capture(self, element: Capture, rest: Rest, case: Case) -> None:
        has_commas = isinstance(element, Field) and element.spelling.has_commas
        if has_commas:
            self._forbid(element, "the last flag of {} would be read as a key", [_EQUALS], rest, *case)
        if element.is_list or has_commas:
            self._list_end(element, rest, (*case, presence(element)))
        if element.may_be_empty:
            absent = (*case, presence(element).negated())
            self._overrun(element, "what follows would be read as {}", [expected(element)], rest, absent)
        if takes_type := _takes_type(element):
            self._forbid(element, "what follows would be read as the type of {}", [_COLON], rest, *case, takes_type)

    def _list_end(self, element: Capture, rest: Rest, case: Case) -> None:
        one_more = [_COMMA, expected(element)]
        rest = without_whitespace(rest)
        singles = _singles_after_commas(element, rest)
        if singles and not self._is_counted(element) and not self.can_match(one_more, rest[len(singles) :], *case):
            self.remedies.items_to_leave[element] = len(singles) // 2
        else:
            self._overrun(element, "the comma that follows would be read as part of {}", one_more, rest, case)

    def _overrun(self, element: Capture, reason: str, pattern: Pattern, rest: Rest, case: Case) -> None:
        if not self._is_counted(element):
            self._forbid(element, reason, pattern, rest, *case)
        elif self.can_match(pattern, rest, *case):
            self.remedies.counted.add(element)

    def _is_counted(self, element: Capture) -> bool:
        """Whether these are the types of operands that the parser has already read."""
        if not isinstance(element, Types) or element.of.kind is not Operand or element.arity is Arity.NESTED:
            return False
        earlier = self.remedies.elements[: self.remedies.elements.index(element)]
        return any(isinstance(e, Values) and (e.parts, e.every) == (element.parts, element.of.every) for e in earlier)

    # Optional groups

    def _group(self, group: Group, rest: Rest, case: Case) -> None:
        otherwise = without_flag(group.otherwise, group)
        for skipped in case_of(*case, self.taken(group).negated()):
            self.sequence(otherwise, rest, skipped)
            self._skipped_group(group, list(self._sure_start(group, rest)), [*otherwise, *rest], skipped)
        for entered in case_of(*case, self.taken(group)):
            self.sequence(without_flag(group.then, group), rest, entered)

    def _sure_start(self, group: Group, rest: Rest) -> Iterator[Element]:
        """What the text is sure to begin with where a group is taken. It may go on past the end of the group."""
        after = [] if group in self.in_oilists else rest  # any clause may come next
        elements = without_whitespace([*without_flag(group.then, group), *after])
        for position, element in enumerate(elements):
            if isinstance(element, Literal):
                yield element
                continue
            is_sure = isinstance(element, Capture) and self._is_demanded(element, group)
            if is_sure or (position == 0 and isinstance(element, Capture | Struct)):
                yield element
            if isinstance(element, Capture) and element.is_list and is_sure:
                yield from _singles_after_commas(element, elements[position + 1 :])
            if not is_sure or reader(element) is None or (isinstance(element, Capture) and element.is_list):
                return

    def _is_demanded(self, element: Capture, group: Group) -> bool:
        """Whether the text has this element wherever it has the group, and the parser can try it in advance."""
        if element is group.anchor and not isinstance(element, Field):
            return True
        if isinstance(element, Values) and element.kind is not Operand:
            return element.attribute is not None and element.attribute.is_single
        return self.remedies.is_sure(element)

    def _skipped_group(self, group: Group, start: Sequence[Element], rest: Rest, skipped: Case) -> None:
        """Where the group is skipped, `rest` must not look like the `start` of the group."""
        if not start or start[0] not in group.then:
            return
        if _may_begin_statement(start[0]) and self.remedies.is_op and self.can_match([_END], rest, *skipped):
            self.remedies.stop_at_next_op.add(start[0])
        lead_in = _lead_in(group, start)
        length, cases = self._shortest_test(start, len(lead_in), rest, skipped)
        if length > 1:
            self.remedies.look_ahead[group] = start[:length]
        if _can_show_default(group, lead_in):  # which, unlike a longer look-ahead, also serves MLIR's parser
            is_taken = self.taken(group)
            if cases := self.matches([expected(each) for each in lead_in], rest, *skipped):
                others = [tuple(fact for fact in case if fact != is_taken.negated()) for case in cases]
                self.remedies.forced[group] = simplified([(is_taken,), *others])
            return
        self.remedies.looks_past_lead_in |= length > len(lead_in)
        if cases:
            reason = f"what follows would be read as the group of {spelled(anchor_parts(group.anchor))}"
            self.remedies.fallbacks.append(Fallback(group, reason, cases))

    def _shortest_test(self, start: Rest, lead_in: int, rest: Rest, skipped: Case) -> tuple[int, list[Case]]:
        """How much of `start` the parser should test, and the cases in which even that misleads it."""
        pattern: list[Expected] = []
        best: tuple[int, list[Case]] = (0, [])
        for length, element in enumerate(start, 1):
            # After an op comes another, and after a type anything at all.
            may_follow_format = not self.remedies.is_op or _may_begin_statement(element)
            pattern.append(expected(element, matches_end=length > lead_in and may_follow_format))
            cases = self.matches(pattern, rest, *skipped)
            if length <= lead_in or cases != best[1]:
                best = length, cases
            if not cases:
                break
        return best

    # Directives

    def _oilist(self, oilist: OIList, rest: Rest) -> None:
        if self.can_match([_END], rest):
            self.remedies.stop_at_next_op.add(oilist)
        for position, clause in reversed([*enumerate(oilist.clauses)]):
            later, elements = oilist.clauses[position + 1 :], without_flag(clause.elements, clause)
            for entered in case_of(shown(anchor_parts(clause))):
                self.sequence(elements, [*later, *rest], entered)
                if oilist.separator and later:
                    self.sequence(elements, [oilist.separator, *later], entered)
            reason = f"what follows would be read as the clause `{clause.keyword.text}`"
            self._forbid(clause, reason, [expected(clause.keyword)], rest)
            if oilist.separator:
                self._forbid(clause, reason, [expected(oilist.separator), expected(clause.keyword)], rest)

    def _struct(self, struct: Struct, rest: Rest, case: Case) -> None:
        following = without_whitespace(rest)[:1]
        if not all(isinstance(each, Literal) and each.text in (">", ")", "]", "}") for each in following):
            self.remedies.open_structs.add(struct)
        reason, key = "what follows would be read as part of the struct", [expected(struct), _EQUALS]
        self._forbid(struct, reason, key, rest, *case, shown(parts_in([struct]), False))
        # Any entry may be the last one that is printed.
        for entry in struct.entries:
            is_printed = shown(parts_in([entry]))
            self._forbid(struct, reason, [_COMMA, *key], rest, *case, is_printed.negated())
            if isinstance(entry, Field):
                self._capture(entry, rest, (*case, is_printed))
            if isinstance(entry, Field) and entry.is_list:
                pattern = [] if self.remedies.items_to_leave.pop(entry, None) else [_EQUALS]
                self._forbid(entry, "the end of {} would be misread", pattern, rest, *case, is_printed)


def _takes_type(element: Capture) -> Fact | None:
    """A string, or an attribute of an unknown dialect, takes a colon after it for the start of its type."""
    if isinstance(element, Field):
        return Fact(Test.TAKES_TYPE, (element.parameter,)) if element.spelling.may_take_type else None
    if isinstance(element, Values) and element.attribute and {'"', "#", "0"} <= first_tokens(element):
        return Fact(Test.INSTANCE, (element.attribute,), classes=("StringAttr", "OpaqueAttr"))
    return None


def _singles_after_commas(items: Capture, rest: Rest) -> Rest:
    """The start of `rest` that looks like more of a list: each time a comma and exactly one item."""
    length = 0
    for comma, single in zip(rest[::2], rest[1::2], strict=False):
        is_single = isinstance(single, Capture) and not (single.is_list or single.may_be_empty)
        if not (items.is_list and first_tokens(comma) == _COMMA.tokens and is_single and is_read_alike(items, single)):
            break
        length += 2
    return rest[:length]


def _lead_in(group: Group, start: Sequence[Element]) -> Sequence[Element]:
    """The part of `start` that is in the group, up to its first value."""
    own = [element for element in start if element in group.then]
    return own[: next((at + 1 for at, element in enumerate(own) if not isinstance(element, Literal)), None)]


def _can_show_default(group: Group, lead_in: Sequence[Element]) -> bool:
    if group.is_inverted or parts_in(group.otherwise):
        return False
    first, *others = parts_in(group.then)
    if any(isinstance(element, Field) for element in walk(group.then)):
        return not any(isinstance(element, Field) and element.may_be_empty for element in lead_in)
    return not others and isinstance(first, Attribute) and first.is_single


def _may_begin_statement(element: Element) -> bool:
    return bool(first_tokens(element) & _BEGINS_STATEMENT) or (isinstance(element, Literal) and element.is_keyword)
