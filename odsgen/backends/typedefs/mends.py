"""Finds where the text of a type or an attribute would not read back, and what to do about each place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from odsgen.backends.typedefs.parameters import Slot
from odsgen.cpp import kinds, python
from odsgen.cpp.python import FALSE, TRUE, Expression
from odsgen.formats import tokens
from odsgen.formats.definitions import Custom, Element, Field, Group, Struct, Text, parameters_in, without_whitespace
from odsgen.formats.tokens import Tokens
from odsgen.ods.typedefs import Parameter

_COMMA, _COLON, _EQUALS = map(frozenset, ",:=")

Cases = list[Expression]
"""Conditions, any of which is enough."""


class Mends:
    """The remedies, from the least to the most visible: look further ahead, print a default, print the generic form.

    Elements are visited from right to left, so that what is printed after each one is already settled.
    """

    def __init__(self, elements: Sequence[Element], slots: Mapping[Parameter, Slot]) -> None:
        self.slots = slots
        self.shown: dict[Group, Cases] = {}  # when the anchor's branch is printed
        self.looks_ahead: set[Group | Struct] = set()
        self.leaves: dict[Field, int] = {}  # the items at the end of a list that belong to what follows
        self.generic: Cases = []
        self.reasons: dict[str, None] = {}  # for the generic form
        self._sequence(elements, [], ())
        unprinted = slots.keys() - set(parameters_in(elements))
        for parameter, slot in slots.items():
            if parameter in unprinted and not parameter.is_self_type:
                self._fall_back([slot.is_set], f"the format leaves out ${parameter.name}")

    def is_taken(self, group: Group) -> Expression:
        shown = _any(self.shown[group])
        return python.negate(shown) if group.is_inverted else shown

    def owner(self, group: Group) -> Group | None:
        """`group`, if its first branch is the anchor's."""
        return None if group.is_inverted else group

    def is_sure(self, field: Field, group: Group | None) -> bool:
        """Whether the field prints something whenever its branch of `group` is printed."""
        slot = self.slots[field.parameter]
        is_only_reason = group and [case.code for case in self.shown[group]] == [slot.is_visible.code]
        return not slot.may_be_blank or bool(is_only_reason)

    def lead_in(self, group: Group) -> tuple[list[str], Field | None]:
        """The literals that begin a group, and the field after them if that is sure to be there."""
        literals: list[str] = []
        for element in group.then:
            if not isinstance(element, Text):
                if isinstance(element, Field) and (not literals or self.is_sure(element, self.owner(group))):
                    return literals, element
                break
            literals += [element.token] if element.token else []
        return literals, None

    def _sequence(
        self,
        elements: Sequence[Element],
        after: Sequence[Element],
        path: Sequence[Expression],
        group: Group | None = None,
    ) -> None:
        """`path` holds wherever `elements` are printed."""
        for position, element in reversed([*enumerate(elements)]):
            rest = [*elements[position + 1 :], *after]
            if isinstance(element, Group):
                self._group(element, rest, path)
            elif isinstance(element, Field):
                self._field(element, rest, path, self.is_sure(element, group))
            elif isinstance(element, Struct):
                self._struct(element, rest, path)

    def _group(self, group: Group, rest: Sequence[Element], path: Sequence[Expression]) -> None:
        own, other = (group.otherwise, group.then) if group.is_inverted else (group.then, group.otherwise)
        name = f"${group.anchor[0].name}"
        self.shown[group] = [self.slots[parameter].is_set for parameter in parameters_in(own)]
        # The groups in the second branch are printed when this one is skipped, so they are settled first.
        self._sequence(
            group.otherwise, rest, [*path, python.negate(self.is_taken(group))], group if group.is_inverted else None
        )
        self._skipping(group, [*group.otherwise, *rest], path)
        self._sequence(group.then, rest, [*path, self.is_taken(group)], self.owner(group))
        if (opening := self.lead_in(group)[1]) and not self.is_sure(opening, self.owner(group)):
            blank = python.negate(self.slots[opening.parameter].is_visible)
            self._fall_back(
                [_all([*path, self.is_taken(group), blank])], f"the group of {name} would lack its first element"
            )
        lost = [_all([*path, _any(self.shown[group]), self.slots[each].is_set]) for each in parameters_in(other)]
        self._fall_back(lost, f"a value in the other branch is lost where {name} is printed")

    def _skipping(self, group: Group, rest: Sequence[Element], path: Sequence[Expression]) -> None:
        """Where the group is skipped, `rest` must not look like it."""
        literals, field = self.lead_in(group)
        opening = next((element for element in group.then if not isinstance(element, Text)), None)
        pattern = [*map(tokens.word, literals)] + ([self._first(field)] if field else [])
        pattern = pattern or ([self._first(opening)] if isinstance(opening, Struct) else [])
        if not pattern or not self._following(pattern[:1], rest):
            return
        self.looks_ahead.add(group)
        reason = f"what follows would be read as the group of ${group.anchor[0].name}"
        cases = self._following(pattern, rest)
        can_show = not group.is_inverted and not (field and self.slots[field.parameter].may_be_blank)
        if can_show and not any(parameters_in(group.otherwise)):
            self.shown[group] += cases
        else:
            self._fall_back([_all([*path, python.negate(self.is_taken(group)), case]) for case in cases], reason)

    def _field(self, field: Field, rest: Sequence[Element], path: Sequence[Expression], is_sure: bool) -> None:
        slot, first, name = self.slots[field.parameter], self._first(field), f"${field.parameter.name}"
        if slot.needs_hooks:
            return
        if not is_sure:
            blank = python.negate(slot.is_visible)
            cases = [_all([*path, blank, case]) for case in self._following([first], rest)]
            self._fall_back(cases, f"what follows would be read as {name}")
            if not slot.is_list and slot.default and slot.default.code != "None":
                self._fall_back([_all([*path, blank])], f"{name} would be read as its default")
        item = slot.kind.element or slot.kind
        if item.root == "Attribute" and not item.definition and first & {'"', "#"}:
            takes_type = Expression(f"fields.takes_type({slot.member.code})", kinds.BOOL)
            cases = [_all([*path, takes_type, case]) for case in self._following([_COLON], rest)]
            self._fall_back(cases, f"the colon that follows would be read as part of {name}")
        has_commas = slot.kind.enum and "," in (slot.kind.enum.separator or "")
        if has_commas:
            cases = [_all([*path, case]) for case in self._following([_EQUALS], rest)]
            self._fall_back(cases, f"the last flag of {name} would be read as a key")
        if slot.is_list or has_commas:
            self._list_end(field, rest, path)

    def _list_end(self, field: Field, rest: Sequence[Element], path: Sequence[Expression]) -> None:
        slot, pattern = self.slots[field.parameter], [_COMMA, self._first(field)]
        reason = f"the comma that follows would be read as part of ${field.parameter.name}"
        further = without_whitespace(rest)
        count = 0
        while self._is_one_more(further[2 * count : 2 * count + 2], field):
            count += 1
        if count and not self._following(pattern, further[2 * count :]):
            self.leaves[field] = count
        else:
            self._fall_back([_all([*path, slot.is_visible, case]) for case in self._following(pattern, rest)], reason)

    def _is_one_more(self, elements: Sequence[Element], items: Field) -> bool:
        match elements:
            case [Text(token=","), Field() as field]:
                return (
                    self.slots[field.parameter].kind == self.slots[items.parameter].kind.element
                    and field.qualified == items.qualified
                )
        return False

    def _struct(self, struct: Struct, rest: Sequence[Element], path: Sequence[Expression]) -> None:
        following = next(iter(without_whitespace(rest)), Text(">", ">"))
        if not isinstance(following, Text) or following.token not in ">)]}":
            self.looks_ahead.add(struct)
        slots = [self.slots[parameter] for parameter in parameters_in([struct])]
        key = [self._first(struct), _EQUALS]
        for pattern, is_set in ((key, _any), ([_COMMA, *key], _all)):
            is_open = python.negate(is_set([slot.is_set for slot in slots]))
            cases = [_all([*path, is_open, case]) for case in self._following(pattern, rest)]
            self._fall_back(cases, "what follows would be read as part of the struct")
        for entry, slot in zip(struct.entries, slots, strict=True):
            if isinstance(entry, Field):
                self._entry(entry, rest, [*path, slot.is_set])

    def _entry(self, field: Field, rest: Sequence[Element], path: Sequence[Expression]) -> None:
        """Any entry of a struct may be the last one that is printed."""
        slot = self.slots[field.parameter]
        self._field(field, rest, path, is_sure=not slot.may_be_blank or slot.is_set.code == slot.is_visible.code)
        cases = self._following([_EQUALS], rest) if slot.is_list else []
        if self.leaves.pop(field, None):
            cases = [TRUE]
        self._fall_back([_all([*path, case]) for case in cases], f"the end of ${field.parameter.name} would be misread")

    def _fall_back(self, cases: Iterable[Expression], reason: str) -> None:
        if possible := [case for case in cases if case != FALSE]:
            self.generic += possible
            self.reasons[reason] = None

    def _first(self, element: Element) -> Tokens:
        if isinstance(element, Struct):
            return frozenset().union(*(tokens.word(parameter.name) for parameter in parameters_in([element])))
        return self.slots[element.parameter].code(element).first_tokens if isinstance(element, Field) else frozenset()

    def _following(self, pattern: Sequence[Tokens], rest: Sequence[Element]) -> Cases:
        """The cases in which the text for `rest` may begin with `pattern`."""
        if not pattern or not rest or isinstance(rest[0], Custom):
            return [] if pattern else [TRUE]
        head, tail = rest[0], rest[1:]
        if isinstance(head, Text):
            matches = not head.token or pattern[0] & tokens.word(head.token)
            return self._following(pattern[bool(head.token) :], tail) if matches else []
        if isinstance(head, Group):
            taken = [self.is_taken(head)] if head.is_inverted else self.shown[head]
            inside = self._following(pattern, [*head.then, *tail])
            return _either(taken, inside, self._following(pattern, [*head.otherwise, *tail]))
        slots = [self.slots[parameter] for parameter in parameters_in([head])]
        visible = [slot.is_visible if isinstance(head, Field) else slot.is_set for slot in slots]
        beyond = [] if TRUE in visible else self._following(pattern, tail)
        return _either(visible, [TRUE] if pattern[0] & self._first(head) else [], beyond)


def _either(taken: Cases, if_taken: Cases, otherwise: Cases) -> Cases:
    if TRUE in if_taken:
        return [TRUE] if TRUE in otherwise else [*taken, *otherwise]
    is_taken = _any(taken)
    cases = [_all([is_taken, case]) for case in if_taken]
    cases += [_all([python.negate(is_taken), case]) for case in otherwise]
    return [case for case in cases if case != FALSE]


def _any(conditions: Iterable[Expression]) -> Expression:
    return python.join(conditions, needs_all=False)


def _all(conditions: Sequence[Expression]) -> Expression:
    codes = {condition.code for condition in conditions}
    is_contradiction = any(python.negate(condition).code in codes for condition in conditions)
    return FALSE if is_contradiction else python.join(conditions, needs_all=True)
