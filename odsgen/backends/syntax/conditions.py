"""The questions that a generated `print` asks of its op, type or attribute."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from odsgen.backends.ops.context import OpContext, key
from odsgen.backends.ops.lists import Items, as_list
from odsgen.backends.ops.value_types import inferred_types, types_of
from odsgen.cpp import python
from odsgen.formats.elements import AnyPart, AttrDict, Group, OpFormat, PropDict, anchor_parts, parts_in
from odsgen.formats.round_trip.facts import Case, Fact, Test
from odsgen.ods.inference import Inference
from odsgen.ods.parts import Arity, Attribute, Operand, Part, Region, Result
from odsgen.ods.typedefs import Parameter
from odsgen.pycode.literals import string, tuple_of
from odsgen.pycode.names import Namer

if TYPE_CHECKING:
    from odsgen.backends.typedefs.parameters import Slot


class Conditions(ABC):
    """Each answer is `True`, `False` or an expression."""

    def __init__(self) -> None:
        self._locals: dict[Group, str] = {}

    def any_of(self, cases: Iterable[Case]) -> str:
        return _joined("or", [_joined("and", [self.fact(fact) for fact in case]) for case in cases])

    def fact(self, fact: Fact) -> str:
        if isinstance(fact.subject, Group):
            return _not_unless(fact.holds) + self.local(fact.subject)
        return _joined("or" if fact.holds else "and", [self._part(part, fact) for part in fact.parts])

    def local(self, group: Group) -> str:
        """The variable that says whether a group is printed, where that is not up to its own values."""
        if group not in self._locals:
            self._locals[group] = Namer(self._locals.values()).claim(f"shows_{anchor_parts(group.anchor)[0].accessor}")
        return self._locals[group]

    @abstractmethod
    def _part(self, part: AnyPart, fact: Fact) -> str: ...


class ParameterConditions(Conditions):
    def __init__(self, slots: Mapping[Parameter, Slot]) -> None:
        super().__init__()
        self.slots = slots

    def _part(self, part: AnyPart, fact: Fact) -> str:
        assert isinstance(part, Parameter)
        slot = self.slots[part]
        if fact.test is Test.TAKES_TYPE:
            return f"{_not_unless(fact.holds)}fields.takes_type({slot.member.code})"
        condition = slot.is_set if fact.test is Test.SHOWN else slot.is_visible
        return (condition if fact.holds else python.negate(condition)).code


class OpConditions(Conditions):
    def __init__(self, context: OpContext, format: OpFormat) -> None:
        super().__init__()
        self.context = context
        self.format = format

    def fact(self, fact: Fact) -> str:
        if isinstance(fact.subject, Inference):
            return self._is_inferred(fact.subject, fact.holds)
        if isinstance(fact.subject, AttrDict | PropDict):
            return _not_unless(fact.holds) + self.entries(fact.subject)
        return super().fact(fact)

    def _part(self, part: AnyPart, fact: Fact) -> str:
        assert isinstance(part, Part)
        test, holds = fact.test, fact.holds
        if test is Test.INSTANCE:
            classes = " | ".join(map(self.context.scope.runtime, fact.classes))
            return f"{_not_unless(holds)}isinstance(self.attributes.get({string(part.name)}), {classes})"
        if isinstance(part, Attribute):
            return self._attribute(part, test, holds)
        value = f"self.{part.accessor}"
        if test is Test.BLOCKS:
            return f"{_not_unless(holds)}all(region.blocks for region in {value})"
        if part.arity is Arity.OPTIONAL:
            return f"{value} is {_not_unless(not holds)}None"
        if part.is_single and not isinstance(part, Region):
            return str(holds)
        return _not_unless(holds) + (f"{value}.blocks" if part.is_single else value)

    def _attribute(self, attribute: Attribute, test: Test, holds: bool) -> str:
        name, default = key(attribute), self.context.default(attribute)
        is_always_there = self.context.is_always_there(attribute)
        if test is Test.EXISTS or default is None:
            return str(holds) if is_always_there else f"{name} {_not_unless(holds)}in self.attributes"
        if is_always_there:
            return f"self.attributes[{name}] is {_not_unless(not holds)}{default}"
        return f"self.attributes.get({name}) {_not_unless(not holds)}in (None, {default})"

    def _is_inferred(self, inference: Inference, holds: bool) -> str:
        target, negation = inference.target, _not_unless(holds)
        source = types_of(inference.source) if inference.source else ("", Arity.SINGLE)
        if target.is_single and source[1] is not Arity.SINGLE and not inference.is_ranged:
            return self._compare_to_first(inference, source, holds)
        expected, arity = inferred_types(self.context, inference, source)
        if target.is_single and arity is Arity.SINGLE:
            return f"self.{target.accessor}.type is {negation}{expected}"
        values = as_list(f"self.{target.accessor}", target.arity)
        is_listed = self.format.lists_every(Operand) and not self.format.has_one_operand_type
        is_shared = isinstance(target, Operand) and not is_listed
        if is_shared and arity in (Arity.SINGLE, Arity.OPTIONAL):
            return f"{negation}support.all_have_type({values}, {expected})"
        types = f"list({expected})" if arity is Arity.VARIADIC else as_list(expected, arity)
        return f"support.types({values}) {'==' if holds else '!='} {types}"

    def _compare_to_first(self, inference: Inference, source: Items, holds: bool) -> str:
        """The source may have no value, and then nothing can be inferred."""
        expected, _ = inferred_types(self.context, inference, source)
        present = _not_unless(holds) + as_list(*source)
        same = f"self.{inference.target.accessor}.type is {_not_unless(holds)}{expected}"
        return _joined("and" if holds else "or", [present, same])

    def entries(self, dictionary: AttrDict | PropDict) -> str:
        """What a dictionary would print."""
        if isinstance(dictionary, PropDict):
            return f"support.properties(self, {self._not_in_dictionary() or '()'})"
        return f"support.without(self.attributes, {self.elided() or '()'})"

    def elided(self) -> str | None:
        """The names that attr-dict leaves out."""
        return "self.INHERENT" if self.format.has(PropDict) else self._not_in_dictionary()

    def _not_in_dictionary(self) -> str | None:
        op, format = self.format.op, self.format
        written = set(parts_in(format.elements))
        names = [attribute.name for attribute in op.attributes if attribute in written]
        for kind in filter(format.derives_sizes, (Operand, Result)):
            names += filter(None, [op.segment_sizes(kind)])
        if format.derives_sizes(Operand) and not format.has(PropDict):  # MLIR's prop-dict shows these all the same
            names += op.nested_operands
        items = list(map(string, dict.fromkeys(names)))
        tables = [f"self.{name}" for name, table in self.context.tables.items() if not written.issuperset(table)]
        if defaults := " | ".join(tables):
            at_default = f"support.at_default(self, {defaults})"
            return tuple_of([*items, f"*{at_default}"]) if items else at_default
        return tuple_of(items) if items else None


def _not_unless(holds: bool) -> str:
    return "" if holds else "not "


def _joined(operator: str, terms: Sequence[str]) -> str:
    decisive, neutral = ("True", "False") if operator == "or" else ("False", "True")
    if decisive in terms:
        return decisive
    terms = [term for term in dict.fromkeys(terms) if term != neutral]
    other = " and " if operator == "or" else " or "
    return f" {operator} ".join(f"({term})" if other in term and len(terms) > 1 else term for term in terms) or neutral
