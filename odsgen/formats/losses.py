"""Finds the valid ops that a format cannot express, because it would drop something or has nothing to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.formats.elements import (
    Clause,
    Custom,
    Element,
    Group,
    OIList,
    OpFormat,
    PropDict,
    Values,
    anchor_parts,
    parts_in,
)
from odsgen.formats.mends import Case, Fact, Mend, Remedy, Test, case_of, exists, shown, spelled
from odsgen.ods.inference import Inference, Rule
from odsgen.ods.parts import Attribute, Part, Region


def find_losses(format: OpFormat) -> Iterator[Mend]:
    yield from _Search(format).sequence(format.elements, (), None)
    if not format.has(PropDict):
        written = parts_in(format.elements)
        for attribute in format.op.attributes:
            if attribute.is_property and attribute not in written:
                yield from _loss(None, f"the format has no place for ${attribute.name}", shown([attribute]))
    if doubtful := [inference for inference in format.inferred.values() if not _is_verified(format, inference)]:
        reason = f"the type of {spelled(inference.target for inference in doubtful)} would be inferred wrongly"
        yield Mend(Remedy.GENERIC_FORM, None, reason, [(Fact(Test.INFERRED, each, False),) for each in doubtful])


class _Search:
    def __init__(self, format: OpFormat) -> None:
        self.adds_block = format.op.has_trait("SingleBlock")

    def sequence(self, elements: Sequence[Element], case: Case, flag: Attribute | None) -> Iterator[Mend]:
        """`case` holds of every op that prints `elements`."""
        for element in elements:
            match element:
                case Group():
                    yield from self._group(element, case)
                case OIList():
                    for clause in element.clauses:
                        yield from self._clause(clause)
                case Values():
                    for part in element.parts:
                        if part is not flag:
                            yield from self._content(element, part, case)

    def _content(self, element: Values, part: Part, case: Case) -> Iterator[Mend]:
        """Nothing stands for a missing attribute, and the parser may give an empty region a block."""
        if isinstance(part, Attribute) and shown([part]) not in case:
            yield from _loss(element, f"{spelled([part])} is absent", *case, exists(part, False))
        elif isinstance(part, Region) and self.adds_block and not part.constraint.record.get("blocks", 0):
            lacks_block = shown([part], False) if part.is_single else Fact(Test.BLOCKS, (part,), False)
            yield from _loss(element, f"{spelled([part])} has no block", *case, lacks_block)

    def _group(self, group: Group, case: Case) -> Iterator[Mend]:
        anchor = anchor_parts(group.anchor)
        taken = shown(anchor, not group.is_inverted)
        for branch, fact in ((group.then, taken), (group.otherwise, taken.negated())):
            for entered in case_of(*case, fact):
                yield from self.sequence(branch, entered, group.flag)
            for part in parts_in(branch):
                if not (part in anchor and branch is group.anchored):
                    reason = f"{spelled([part])} would be left out with its group"
                    yield from _loss(group, reason, *case, fact.negated(), shown([part]))
        guard = group.guard
        if isinstance(guard, Values | Custom) and not _is_always_printed(guard):
            reason = f"the group begins with {spelled(parts_in([guard]))}, which is absent"
            yield from _loss(group, reason, *case, taken, shown(parts_in([guard]), False))

    def _clause(self, clause: Clause) -> Iterator[Mend]:
        for entered in case_of(shown(anchor_parts(clause))):
            yield from self.sequence(clause.elements, entered, clause.flag)


def _is_always_printed(guard: Values | Custom) -> bool:
    if isinstance(guard, Custom):
        return True
    return guard.attribute is not None or guard.parts[0].is_single


def _is_verified(format: OpFormat, inference: Inference) -> bool:
    """Whether every op that verifies has the type that the parser would infer."""
    target, source = inference.target, inference.source
    if inference.is_loose or (source is not None and not source.is_single):
        return False
    # A list of all types gets just one for the target, unless the rule says how many there are.
    is_listed = target.KIND == "result" or (format.lists_every(type(target)) and not format.has_one_operand_type)
    return target.is_single or not is_listed or inference.is_ranged or inference.rule is Rule.ELEMENTS


def _loss(element: Element | None, reason: str, *facts: Fact) -> Iterator[Mend]:
    if cases := case_of(*facts):
        yield Mend(Remedy.GENERIC_FORM, element, reason, cases)
