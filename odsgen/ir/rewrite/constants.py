"""Constant ops: reading their values, building them, and keeping one of each."""

from __future__ import annotations

from odsgen.ir import traits
from odsgen.ir.blocks import Block
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import Operation, block_of
from odsgen.ir.uniqued import Attribute
from odsgen.ir.values import Value


def constant_value(value: Value) -> Attribute | None:
    """The attribute that `value` is known to hold, if a `ConstantLike` op defines it."""
    op = value.defining_op
    if op is None or traits.ConstantLike not in op._trait_set:
        return None
    fold = getattr(type(op), "fold", None)
    folded = fold(op, ()) if fold is not None and is_implemented(fold) else op.attributes.get("value")
    return folded if isinstance(folded, Attribute) else None


class ConstantPool:
    """Gathers constants at the start of the nearest isolated region, one for each value."""

    def __init__(self, root: Operation) -> None:
        self._root = root
        self._entry_blocks: dict[Block, Block] = {}
        self._pooled: dict[tuple[object, ...], Operation] = {}
        self._members: set[Operation | None] = {None}  # None is what comes before the start of a block

    def add(self, op: Operation, value: Attribute) -> Operation:
        """Returns the pool's constant for the value of `op`, which is `op` itself if it is the first."""
        entry = self._entry_block_for(block_of(op))
        pooled = self._pooled.setdefault((entry, op.DIALECT, value, op.results[0].type), op)
        if pooled is op:
            if op.parent_block is not entry or op.prev_op not in self._members:
                entry.insert(op.detach(), before=entry.first_op)
            self._members.add(op)
        return pooled

    def _entry_block_for(self, block: Block) -> Block:
        if block not in self._entry_blocks:
            region, parent = block.parent_region, block.parent_op
            assert region is not None and parent is not None
            may_be_isolated = parent.has_trait(traits.IsolatedFromAbove) or isinstance(parent, UnregisteredOp)
            is_top = parent is self._root or may_be_isolated
            self._entry_blocks[block] = region.entry if is_top else self._entry_block_for(block_of(parent))
        return self._entry_blocks[block]
