"""The `cse` pass: an op that repeats one that dominates it gives way to that one."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Literal

from odsc.passes import Analyses, Pass
from odsc.passes.transforms.equivalence import regions_key, signature
from odsgen.ir import Block, Operation, Region, traits
from odsgen.ir.effects import always_stays, effects_of, is_memory_effect_free, is_trivially_dead
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.verification.dominance import DominatorTree

_Known = dict[Hashable, Operation]
_Role = Literal["stays", "pure", "unknown"]

_ROLES: dict[type[Operation], _Role] = {}


class CSE(Pass):
    """Eliminate common subexpressions."""

    NAME = "cse"

    def run(self, op: Operation, analyses: Analyses) -> None:
        changed: dict[Operation, None] = {}
        _Eliminator(op, changed).visit_root()
        analyses.changed_only([op] if op in changed else list(changed))


class _Eliminator:
    """Works in one isolated op, and adds it to `changed` if it erases anything."""

    def __init__(self, root: Operation, changed: dict[Operation, None]) -> None:
        self._root = root
        self._changed = changed

    def visit_root(self) -> None:
        for region in self._root.regions:
            self._visit_region(region, {})

    def _visit_region(self, region: Region, known: _Known) -> None:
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
                self._visit_inside(op, known)
            role = _ROLES.get(type(op)) or _ROLES.setdefault(type(op), _role_of(type(op)))
            if role != "stays" and not (op.results and op.results[0].use_count) and is_trivially_dead(op):
                self._erase(op)
            elif role == "pure" or (role == "unknown" and op.results and is_memory_effect_free(op)):
                self._merge(op, known)
            elif role == "unknown" and op.results and not op.regions and _only_reads(op):
                self._merge(op, reads)
            elif reads and _may_write(op):
                reads.clear()

    def _visit_inside(self, op: Operation, known: _Known) -> None:
        if op.has_trait(traits.IsolatedFromAbove):
            _Eliminator(op, self._changed).visit_root()
            return
        # Under a mask, an op computes something else than the same op outside.
        starts_afresh = isinstance(op, UnregisteredOp) or "mlir::vector::MaskingOpInterface" in op.INTERFACES
        for region in op.regions:
            self._visit_region(region, {} if starts_afresh else known)

    def _merge(self, op: Operation, known: _Known) -> None:
        operands: Hashable = op.operands
        if len(op.operands) == 2 and op.has_trait(traits.Commutative):
            operands = frozenset(op.operands)
        key = (operands, signature(op), regions_key(op, {}) if op.regions else None)
        first = known.setdefault(key, op)
        if first is not op:
            for result, earlier in zip(op.results, first.results, strict=True):
                result.replace_all_uses_with(earlier)
            self._erase(op)

    def _erase(self, op: Operation) -> None:
        op.erase()
        self._changed[self._root] = None


def _role_of(op_class: type[Operation]) -> _Role:
    """What the class alone says about its ops. Asking each op for its effects is slow."""
    if always_stays(op_class):
        return "stays"
    is_pure = op_class.has_trait(traits.NoMemoryEffect) and not op_class.has_trait(traits.RecursiveMemoryEffects)
    return "pure" if is_pure and op_class.COUNTS.results != 0 else "unknown"


def _truncate(known: _Known, size: int) -> None:
    while len(known) > size:
        known.popitem()


def _only_reads(op: Operation) -> bool:
    effects = effects_of(op)
    return effects is not None and all(effect.kind == "read" for effect in effects)


def _may_write(op: Operation) -> bool:
    effects = effects_of(op)
    return effects is None or any(effect.kind in ("write", "free") for effect in effects)
