"""Runs the ops around a large temporary on one item of their batch at a time, as attention does head by head."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from ods_dialects import linalg, scf, tensor
from odsc.dialects._utils import builders
from odsc.dialects._utils.region_rewrites import without
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.builders import generic
from odsc.dialects.linalg.interfaces import has_buffers
from odsc.dialects.linalg.structured import loops_in, shape_of, structured
from odsc.dialects.tensor.builders import empty, extract_slice, insert_slice
from odsc.passes import Analyses, Pass, option
from odsc.passes.linalg.rewriting import clone_body
from odsc.passes.loops.accesses import element_bytes
from odsgen.ir import DYNAMIC, AffineDim, AffineExpr, AffineMap, Block, InsertionPoint, Operation, Value, located_at
from odsgen.ir.effects import is_memory_effect_free, is_trivially_dead
from odsgen.ir.operation import block_of

_MOST_OPS = 32
_MOST_ITEMS = 16  # in a temporary of the least size; a smaller item would be too little work for several threads
_LEAST_RANK = 3  # the rows of a matrix are left to the loop passes


@dataclass
class TileBatches(Pass):
    """Put a loop over the batch around the ops that make and read a large temporary, which then holds one item."""

    NAME = "linalg-tile-batches"

    least_size: int = option(2**23, "bytes of the smallest temporary that is split")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        pending: list[Operation] = [inner for inner in op.walk() if isinstance(inner, linalg.GenericOp)]
        while pending:
            if (maker := pending.pop()).parent_block is None:
                continue
            for temporary in filter(self._is_worth_splitting, maker.results):
                if (batch := _Batch(block_of(maker), _bytes(temporary))).gather(temporary):
                    pending += _tile(batch)
                    break

    def _is_worth_splitting(self, value: Value) -> bool:
        shape, size = shape_of(value), _bytes(value)
        return len(shape) >= _LEAST_RANK and size > 0 and min(size, size // shape[0] * _MOST_ITEMS) >= self.least_size


def _bytes(value: Value) -> int:
    shape = shape_of(value)
    return prod(shape) * element_bytes(element_type(value.type)) if shape and DYNAMIC not in shape else 0


def _axis(map: AffineMap, loop: int) -> int | None:
    return map.results.index(AffineDim(loop)) if AffineDim(loop) in map.results else None


def _splits_along(op: Operation, loop: int) -> bool:
    """Whether the iterations of `loop` are generics of their own, which share no weights that each would pack again."""
    view, dim = structured(op), AffineDim(loop)
    if has_buffers(op) or loop in view.reduction_loops or any(DYNAMIC in shape_of(it) for it in op.operands):
        return False
    if any(
        not is_memory_effect_free(it) or it.regions or (isinstance(it, linalg.IndexOp) and it.dim == loop)
        for it in view.body
    ):
        return False
    for position, map in enumerate(view.indexing_maps):
        moved = [result for result in map.results if dim in result.walk()]
        is_reused = bool(view.reduction_loops) and 1 < len(loops_in(map)) < map.num_dims - 1
        if moved != [dim] and (moved or is_reused or position >= len(view.inputs)):
            return False
    return True


class _Batch:
    """Generics of one block that keep every tensor of at least `size` bytes among themselves."""

    def __init__(self, block: Block, size: int) -> None:
        self.block, self.size = block, size
        self.loops: dict[Operation, int] = {}  # each op's loop over the items
        self.axes: dict[Value, int] = {}  # where their results have the items

    @property
    def ops(self) -> list[Operation]:
        return [op for op in self.block if op in self.loops]

    def gather(self, temporary: Value) -> bool:
        """Finds the ops. Whatever reads one of their results before the last of them must be one too."""
        if not self._take_maker(temporary, 0):
            return False
        while reads := next(self._early_reads(), None):
            if not self._take_reader(*reads):
                return False
        return self._agrees()

    def _early_reads(self) -> Iterator[tuple[Operation, Value]]:
        ops = self.ops
        op = ops[0]
        while op is not ops[-1]:
            if op not in self.loops:
                yield from ((op, it) for inner in op.walk() for it in inner.operands if it in self.axes)
            assert op.next_op is not None
            op = op.next_op

    def _is_generic(self, op: object) -> bool:
        return isinstance(op, linalg.GenericOp) and op.parent_block is self.block

    def _take_maker(self, value: Value, axis: int) -> bool:
        op = value.owner
        assert isinstance(op, Operation)
        view = structured(op)
        return self._take(op, view.init_maps[value.index].results[axis])

    def _take_reader(self, op: Operation, value: Value) -> bool:
        if not self._is_generic(op) or value not in op.operands:
            return False
        return self._take(op, structured(op).indexing_maps[op.operands.index(value)].results[self.axes[value]])

    def _take(self, op: Operation, subscript: AffineExpr) -> bool:
        if not isinstance(subscript, AffineDim) or op in self.loops:
            return op in self.loops and subscript == AffineDim(self.loops[op])
        if len(self.loops) == _MOST_OPS or not _splits_along(op, loop := subscript.position):
            return False
        view, self.loops[op] = structured(op), loop
        axes = [_axis(map, loop) for map in view.indexing_maps]
        self.axes.update({it: axis or 0 for it, axis in zip(op.results, axes[len(view.inputs) :], strict=True)})
        for position, (operand, axis) in enumerate(zip(op.operands, axes, strict=True)):
            is_own = _bytes(operand) >= self.size or (position >= len(view.inputs) and operand.use_count == 1)
            if is_own and self._is_generic(operand.owner) and axis is not None and not self._take_maker(operand, axis):
                return False
        large = (result for result in op.results if _bytes(result) >= self.size)
        return all(self._take_reader(user, result) for result in large for user in result.users)

    def _agrees(self) -> bool:
        """Whether each op reads only its own item of what another makes, and none reads single elements of it."""
        captured = (it for op in self.loops for inner in structured(op).body for it in inner.operands)
        return self.axes.keys().isdisjoint(captured) and all(
            _axis(map, loop) == self.axes[operand]
            for op, loop in self.loops.items()
            for operand, map in zip(op.operands, structured(op).indexing_maps, strict=True)
            if operand in self.axes
        )


def _window(value: Value, axis: int, item: Value) -> tuple[list[Mixed], list[Mixed]]:
    shape = shape_of(value)
    return [item if at == axis else 0 for at in range(len(shape))], [*shape[:axis], 1, *shape[axis + 1 :]]


def _tile(batch: _Batch) -> list[Operation]:
    """Builds the loop where the last op stands, and gives the ops in it."""
    ops, items = batch.ops, dict[Value, Value]()
    outputs = [it for it in batch.axes if any(user not in batch.loops for user in it.users)]
    count = structured(ops[0]).static_loop_ranges()[batch.loops[ops[0]]]
    with InsertionPoint(ops[-1]), located_at(ops[-1]):
        loop = builders.scf_for(0, count, inits=[empty(shape_of(it), element_type(it.type)) for it in outputs])
        item, *wholes = loop.region.entry.arguments
        with builders.inside(loop):
            for op in ops:
                with located_at(op):
                    items.update(zip(op.results, _for_item(op, batch.loops[op], item, items), strict=True))
            pairs = zip(outputs, wholes, strict=True)
            scf.YieldOp([insert_slice(items[it], whole, *_window(it, batch.axes[it], item)) for it, whole in pairs])
    for old, new in zip(outputs, loop.results, strict=True):
        old.replace_all_uses_with(new)
    inits = {it.owner for op in ops for it in op.operands if isinstance(it.owner, tensor.EmptyOp)}
    for op in reversed(ops):
        op.erase()
    for op in filter(is_trivially_dead, inits):
        op.erase()
    return [op for op in loop.region.entry if isinstance(op, linalg.GenericOp)]


def _for_item(op: Operation, loop: int, item: Value, items: dict[Value, Value]) -> Sequence[Value]:
    """The op without `loop`. `items` has the item of each result so far."""
    view = structured(op)
    rank = len(view.iterator_types) - 1
    renumbered = [AffineDim(old - 1 if old > loop else old) for old in range(rank + 1)]
    kept = ([it.replace(renumbered) for it in map.results if it != AffineDim(loop)] for map in view.indexing_maps)

    def part(operand: Value, map: AffineMap) -> Value:
        if (axis := _axis(map, loop)) is None or operand in items:
            return items.get(operand, operand)
        if isinstance(operand.owner, tensor.EmptyOp):
            return empty(without(shape_of(operand), [axis]), element_type(operand.type))
        return extract_slice(operand, *_window(operand, axis, item), dropped_dims=[axis])

    def body(*elements: Value) -> list[Value]:
        mapping: dict[Any, Any] = dict(zip(view.body.arguments, elements, strict=True))
        return clone_body(view.body, mapping, lambda old: linalg.IndexOp(renumbered[old].position).result)

    operands, count = list(map(part, op.operands, view.indexing_maps)), len(view.inputs)
    maps, kinds = [AffineMap(rank, 0, it) for it in kept], without(view.iterator_types, [loop])
    return generic(operands[:count], operands[count:], maps, kinds, body).results
