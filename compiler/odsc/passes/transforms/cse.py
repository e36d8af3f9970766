"""The `cse` pass: an op that repeats one that dominates it gives way to that one."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from odsc.passes import Analyses, Pass
from odsgen.ir import Block, Operation, Region, traits
from odsgen.ir.context import UnregisteredOp
from odsgen.ir.dominance import DominatorTree
from odsgen.ir.effects import effects_of, is_memory_effect_free, is_trivially_dead

_Known = dict[Hashable, Operation]


@dataclass
class CSE(Pass):
    """Eliminate common subexpressions."""

    NAME = "cse"

    def run(self, op: Operation, analyses: Analyses) -> None:
        eliminator = _Eliminator()
        for region in op.regions:
            eliminator.visit_region(region, {})
        if not eliminator.changed:
            analyses.preserve_all()


class _Eliminator:
    def __init__(self) -> None:
        self.changed = False

    def visit_region(self, region: Region, known: _Known) -> None:
        """Walks the dominator tree. `known` is a stack: what a block adds is popped when its subtree is done."""
        children = DominatorTree(region).children if len(region.blocks) > 1 else {}
        outer_size = len(known)
        pending = [(block, outer_size) for block in region.blocks[:1]]
        while pending:
            block, size = pending.pop()
            _truncate(known, size)
            self._visit_block(block, known)
            pending += [(child, len(known)) for child in reversed(children.get(block, ()))]
        _truncate(known, outer_size)

    def _visit_block(self, block: Block, known: _Known) -> None:
        reads: _Known = {}  # those since the last write
        for op in block:
            if op.regions:
                is_isolated = op.has_trait(traits.IsolatedFromAbove) or isinstance(op, UnregisteredOp)
                for region in op.regions:
                    self.visit_region(region, {} if is_isolated else known)
            if is_trivially_dead(op):
                self._erase(op)
            elif not op.results or traits.Terminator in op._trait_set:
                if reads and _may_write(op):
                    reads.clear()
            elif is_memory_effect_free(op):
                self._merge(op, known)
            elif not op.regions and _only_reads(op):
                self._merge(op, reads)
            elif reads and _may_write(op):
                reads.clear()

    def _merge(self, op: Operation, known: _Known) -> None:
        operands: Hashable = op.operands
        if len(op.operands) == 2 and traits.Commutative in op._trait_set:
            operands = frozenset(op.operands)
        key = (operands, *_signature(op), _regions_key(op, {}) if op.regions else None)
        first = known.setdefault(key, op)
        if first is not op:
            for result, earlier in zip(op.results, first.results, strict=True):
                result.replace_all_uses_with(earlier)
            self._erase(op)

    def _erase(self, op: Operation) -> None:
        op.erase()
        self.changed = True


def _truncate(known: _Known, size: int) -> None:
    while len(known) > size:
        known.popitem()


def _only_reads(op: Operation) -> bool:
    effects = effects_of(op)
    return effects is not None and all(effect.kind == "read" for effect in effects)


def _may_write(op: Operation) -> bool:
    effects = effects_of(op)
    return effects is None or any(effect.kind in ("write", "free") for effect in effects)


def _signature(op: Operation) -> tuple[Hashable, ...]:
    return (type(op), frozenset(op.attributes.items()), *[result.type for result in op.results])


def _regions_key(op: Operation, numbers: dict[object, int]) -> Hashable:
    """Equal for ops whose regions differ only in the identity of what they define, which `numbers` replaces."""
    return tuple(tuple(_block_key(block, numbers) for block in region) for region in op.regions)


def _block_key(block: Block, numbers: dict[object, int]) -> Hashable:
    key: list[Hashable] = [argument.type for argument in block.arguments]
    for defined in (block, *block.arguments):
        numbers[defined] = len(numbers)
    for op in block:
        used = tuple([numbers.get(each, each) for each in (*op.operands, *op.successors)])
        key.append((used, _signature(op), getattr(op, "properties", None), _regions_key(op, numbers)))
        for result in op.results:
            numbers[result] = len(numbers)
    return tuple(key)
