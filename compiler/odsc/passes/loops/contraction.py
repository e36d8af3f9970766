"""Recognises a contraction by its accesses alone: matrix products, batched or transposed, and convolutions."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from ods_dialects import affine
from odsc.passes.loops.accesses import Access, is_lane_type
from odsc.passes.loops.nests import Loop, Nest
from odsc.passes.loops.space import variables
from odsgen.ir import Operation, traits
from odsgen.ir.effects import is_pure
from odsgen.ir.operation import is_defined_in

_FEWEST_ROWS = 3
_SHORTEST_SUM = 4


class Contraction(NamedTuple):
    """`out[batch, row, column] = f(out[...], left[batch, row, depth], right[batch, depth, column])`.

    Each role may take several loops and each side several operands. `out` is contiguous in the last column loop.
    """

    nest: Nest
    batch: list[Loop]
    rows: list[Loop]
    columns: list[Loop]
    depth: list[Loop]
    load: Access
    store: Access
    lefts: list[Access]
    rights: list[Access]
    arithmetic: list[Operation]


def size_of(loops: list[Loop]) -> int:
    return prod(loop.size for loop in loops)


def as_contraction(nest: Nest) -> Contraction | None:
    if len(nest.loops) < 3 or len(nest.updates) != 1 or not _is_plain(nest):
        return None
    load, store = nest.updates[0]
    depth = [loop for loop in nest.loops if not store.depends_on(loop.counter)]
    outer = [loop for loop in nest.loops if loop not in depth]
    lane_loop = next((loop for loop in outer if store.is_contiguous(loop.counter)), None)
    operands = [access for access in nest.accesses if access not in (load, store)]
    if lane_loop is None or any(operand.is_write for operand in operands):
        return None
    rights = [operand for operand in operands if operand.depends_on(lane_loop.counter)]
    lefts = [operand for operand in operands if operand not in rights]
    outer.sort(key=lambda loop: (loop is lane_loop, -store.stride(loop.counter)))
    rows = [loop for loop in outer if loop is not lane_loop and not _moves(loop, rights)]
    columns = [loop for loop in outer if loop not in rows and not _moves(loop, lefts)]
    batch = [loop for loop in outer if loop not in rows and loop not in columns]
    if not rights or size_of(rows) < _FEWEST_ROWS or size_of(depth) < _SHORTEST_SUM or size_of(outer) <= 0:
        return None
    if not all(nest.is_independent(nest.loops.index(loop)) for loop in outer):
        return None
    if not nest.dependences:  # the sum may run in any order
        depth.sort(key=lambda loop: -sum(left.stride(loop.counter) for left in lefts))
    arithmetic = [op for op in nest.body if not isinstance(op, _ADDRESSING)]
    return Contraction(nest, batch, rows, columns, depth, load, store, lefts, rights, arithmetic)


_ADDRESSING = affine.AffineLoadOp | affine.AffineStoreOp | affine.AffineApplyOp


def _moves(loop: Loop, accesses: list[Access]) -> bool:
    return any(access.depends_on(loop.counter) for access in accesses)


def _is_plain(nest: Nest) -> bool:
    """Whether the body is lane-wise arithmetic on what it loads, with the counters used only in subscripts."""
    counters = [nest.space.value_of(loop.counter) for loop in nest.loops]
    indices = {*counters, *(op.result for op in nest.body if isinstance(op, affine.AffineApplyOp))}
    for op in nest.body:
        if isinstance(op, affine.AffineStoreOp) and op.operands[0] in indices:
            return False
        # Lanes past the edge compute on zeros, so an op must not trap.
        is_lane_wise = (op.has_trait(traits.Vectorizable) and is_pure(op)) or op.has_trait(traits.ConstantLike)
        if not isinstance(op, _ADDRESSING) and not (is_lane_wise and indices.isdisjoint(op.operands)):
            return False
    inputs = [nest.space.value_of(it) for access in nest.accesses for it in variables(access.subscripts or ())]
    return (
        all(loop.extent.is_symbolic for loop in nest.loops)
        and all(is_lane_type(access.type.element_type) for access in nest.accesses)
        and not any(value not in counters and is_defined_in(value, nest.root) for value in inputs)
    )
