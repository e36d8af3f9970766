"""Removes what a region's branches no longer need: unreachable blocks, and dead block arguments."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from odsgen.ir import traits
from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.attributes import DenseArrayAttr
from odsgen.ir.effects import is_memory_effect_free
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.operation import Operation
from odsgen.ir.values import Value
from odsgen.ir.verification.dominance import reverse_postorder

_SEGMENT_SIZES = "operandSegmentSizes"


def simplify_control_flow(region: Region) -> bool:
    """Returns whether anything was removed."""
    if len(region.blocks) < 2:
        return False
    lost_blocks = _erase_unreachable_blocks(region)
    return _erase_dead_values(region) or lost_blocks


def _erase_unreachable_blocks(region: Region) -> bool:
    reached = set(reverse_postorder(region))
    if len(reached) == len(region.blocks):
        return False
    _erase_together([op for block in region.blocks if block not in reached for op in block])
    region.set_blocks([block for block in region.blocks if block in reached])
    return True


def _erase_together(ops: list[Operation]) -> None:
    """Erases ops that may use each other's results."""
    for op in ops:
        for inner in op.walk():
            inner.set_operands(())
    for op in ops:
        op.erase()


def _erase_dead_values(region: Region) -> bool:
    """Erases the ops and arguments that feed nothing but each other, as in an unused induction variable."""
    if not any(block.arguments for block in region.blocks[1:]):
        return False
    ops = [op for block in region.blocks for op in block]
    branches = {op: _forwarded_operands(op) for op in ops if op.successors}
    live = _live_values(ops, branches)
    dead_ops = [op for op in ops if live.isdisjoint(op.results) and _only_computes(op)]
    dead_arguments = [argument for block in region.blocks[1:] for argument in block.arguments if argument not in live]
    for branch, forwarded in branches.items():
        if dead := {position for position, argument in (forwarded or {}).items() if argument not in live}:
            _erase_operands(branch, dead)
    _erase_together(dead_ops)
    for argument in reversed(dead_arguments):
        argument.owner.erase_argument(argument.index)
    return bool(dead_ops or dead_arguments)


def _live_values(ops: list[Operation], branches: dict[Operation, dict[int, Value] | None]) -> set[Value]:
    pending: list[Value] = []
    sources: dict[Value, list[Value]] = {}
    for op in ops:
        if (forwarded := branches.get(op)) is not None:
            for position, operand in enumerate(op.operands):
                if position in forwarded:
                    sources.setdefault(forwarded[position], []).append(operand)
                else:
                    pending.append(operand)
        elif not _only_computes(op):
            pending += (*_used_by(op), *_arguments_of(op.successors))
        else:
            sources.update({result: _used_by(op) for result in op.results})
    live: set[Value] = set()
    while pending:
        if (value := pending.pop()) not in live:
            live.add(value)
            pending += sources.get(value, ())
    return live


def _only_computes(op: Operation) -> bool:
    return bool(op.results) and not op.has_trait(traits.Terminator) and is_memory_effect_free(op)


def _used_by(op: Operation) -> list[Value]:
    return [operand for inner in op.walk() for operand in inner.operands] if op.regions else list(op.operands)


def _arguments_of(blocks: Iterable[Block]) -> Iterator[Value]:
    return (argument for block in blocks for argument in block.arguments)


def _forwarded_operands(branch: Operation) -> dict[int, Value] | None:
    """The block argument that each forwarded operand becomes, by position; None if they cannot be dropped."""
    if not is_implemented(getattr(type(branch), "get_successor_operands", None)):
        return None
    has_own_groups = len(branch.successors) == 1 or branch.has_trait(traits.AttrSizedOperandSegments)
    if not has_own_groups or not isinstance(branch.COUNTS.successors, int):
        return None
    # The interface gives values, and one value may sit at several positions. So ask a copy with distinct operands.
    operands = [Value(operand.type, branch, position) for position, operand in enumerate(branch.operands)]
    probe: Any = branch.create(operands, (), branch.attributes, (), branch.successors)
    groups = [probe.get_successor_operands(index) for index in range(len(branch.successors))]
    probe.erase()
    forwarded: dict[int, Value] = {}
    for successor, passed in zip(branch.successors, groups, strict=True):
        if len(passed) != len(successor.arguments) or any(value.index in forwarded for value in passed):
            return None
        forwarded.update({value.index: argument for value, argument in zip(passed, successor.arguments, strict=True)})
    return forwarded


def _erase_operands(op: Operation, positions: Collection[int]) -> None:
    op.set_operands([operand for position, operand in enumerate(op.operands) if position not in positions])
    if isinstance(segments := op.attributes.get(_SEGMENT_SIZES), DenseArrayAttr):
        sizes = [int(size) for size in segments.values]
        ends = list(itertools.accumulate(sizes))
        for position in positions:
            sizes[bisect.bisect_right(ends, position)] -= 1
        op.attributes[_SEGMENT_SIZES] = DenseArrayAttr(segments.element_type, sizes)
