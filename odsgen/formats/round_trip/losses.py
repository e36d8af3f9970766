"""Finds the valid instances that a format cannot express, because it would drop something or has nothing to print."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from odsgen.formats.elements import (
    AnyPart,
    Capture,
    DefinitionFormat,
    Element,
    Field,
    Format,
    Group,
    OIList,
    OpFormat,
    PropDict,
    Struct,
    Values,
    anchor_parts,
    parts_in,
    spelled,
    walk,
    without_flag,
)
from odsgen.formats.round_trip.facts import Case, Fact, Test, case_of, exists, presence, shown
from odsgen.formats.round_trip.remedies import Fallback
from odsgen.ods.inference import Inference, Rule
from odsgen.ods.parts import Attribute, Part, Region


def find_losses(format: Format, taken: Callable[[Group], Fact]) -> Iterator[Fallback]:
    """`taken` says when the first branch of a group is printed."""
    yield from _Search(format, taken).sequence(format.elements, ())
    written = parts_in(format.elements)
    for part in _parts_to_write(format):
        if part not in written:
            yield from _loss(None, f"the format has no place for ${part.name}", shown([part]), lost=part)
    if isinstance(format, OpFormat) and (wrong := [e for e in format.inferred.values() if not _is_verified(format, e)]):
        reason = f"the type of {spelled(inference.target for inference in wrong)} would be inferred wrongly"
        yield Fallback(None, reason, [(Fact(Test.INFERRED, holds=False, subject=inference),) for inference in wrong])


def _parts_to_write(format: Format) -> Sequence[AnyPart]:
    """The parts that no dictionary would carry."""
    if isinstance(format, DefinitionFormat):
        return [parameter for parameter in format.definition.parameters if not parameter.is_self_type]
    properties = [attribute for attribute in format.op.attributes if attribute.is_property]
    return [] if properties and format.has(PropDict) else properties


class _Search:
    def __init__(self, format: Format, taken: Callable[[Group], Fact]) -> None:
        self.adds_block = isinstance(format, OpFormat) and format.op.has_trait("SingleBlock")
        self.taken = taken

    def sequence(self, elements: Sequence[Element], case: Case) -> Iterator[Fallback]:
        """`case` holds of every instance that prints `elements`."""
        for element in elements:
            match element:
                case Values():
                    for part in element.parts:
                        yield from self._content(element, part, case)
                case Field() if element.parameter.is_optional and not element.is_list and element.spelling.first_tokens:
                    if (is_there := presence(element)).test is Test.EXISTS:
                        reason = f"{spelled(element.parts)} would be read as its default"
                        yield from _loss(element, reason, *case, is_there.negated())
                case Group():
                    yield from self._group(element, case)
                case Struct():
                    yield from self.sequence(element.entries, case)
                case OIList():
                    for clause in element.clauses:
                        for entered in case_of(shown(anchor_parts(clause))):
                            yield from self.sequence(without_flag(clause.elements, clause), entered)

    def _content(self, element: Values, part: Part, case: Case) -> Iterator[Fallback]:
        """Nothing stands for a missing attribute, and the parser may give an empty region a block."""
        if isinstance(part, Attribute) and shown([part]) not in case:
            yield from _loss(element, f"{spelled([part])} is absent", *case, exists(part, False))
        elif isinstance(part, Region) and self.adds_block and not part.constraint.record.get("blocks", 0):
            lacks_block = shown([part], False) if part.is_single else Fact(Test.BLOCKS, (part,), False)
            yield from _loss(element, f"{spelled([part])} has no block", *case, lacks_block)

    def _group(self, group: Group, case: Case) -> Iterator[Fallback]:
        taken = self.taken(group)
        deciding = taken.parts or parts_in(group.then)
        for branch, fact in ((group.then, taken), (group.otherwise, taken.negated())):
            for entered in case_of(*case, fact):
                yield from self.sequence(without_flag(branch, group), entered)
            fields = {each.parts[0]: each for each in walk(branch) if isinstance(each, Field)}
            for part in parts_in(branch):
                if not (part in deciding and branch is group.anchored):
                    reason, where = f"{spelled([part])} would be left out with its group", fields.get(part, group)
                    yield from _loss(where, reason, *case, fact.negated(), shown([part]), lost=part)
        if isinstance(guard := group.guard, Capture):
            reason = f"the group begins with {spelled(guard.parts)}, which is absent"
            yield from _loss(group, reason, *case, taken, presence(guard).negated())


def _is_verified(format: OpFormat, inference: Inference) -> bool:
    """Whether every op that verifies has the type that the parser would infer."""
    target, source = inference.target, inference.source
    if inference.is_loose or (source is not None and not source.is_single):
        return False
    # A list of all types gets just one for the target, unless the rule says how many there are.
    is_listed = target.KIND == "result" or (format.lists_every(type(target)) and not format.has_one_operand_type)
    return target.is_single or not is_listed or inference.is_ranged or inference.rule is Rule.ELEMENTS


def _loss(element: Element | None, reason: str, *facts: Fact, lost: AnyPart | None = None) -> Iterator[Fallback]:
    if cases := case_of(*facts):
        yield Fallback(element, reason, cases, lost)
