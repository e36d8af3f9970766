"""Straight-line code that a register tile can run in vector lanes: one step of a sum, or what comes around the sum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ods_dialects import affine
from odsc.passes.analysis.speculation import can_speculate
from odsc.passes.loops.accesses import Access, accesses_in, is_lane_type
from odsc.passes.loops.nests import Loop, Nest, as_loop, body_of, enclosing_loops, nests_in
from odsc.passes.loops.space import Space
from odsgen.ir import Operation, traits
from odsgen.ir.operation import is_defined_in

_ADDRESSING = affine.AffineLoadOp | affine.AffineStoreOp | affine.AffineApplyOp


class Statement(NamedTuple):
    """Loads, lane-wise arithmetic on them, and one store."""

    loads: list[Access]
    arithmetic: list[Operation]
    store: Access

    def is_pointwise(self, lane_loop: Loop) -> bool:
        """Whether it reads no other element of what it writes, and each load is one vector or one scalar."""
        iv = lane_loop.iv
        return all(
            load.element == self.store.element
            if load.conflicts_with(self.store)
            else load.is_contiguous(iv) or not load.depends_on(iv)
            for load in self.loads
        )


class Ends(NamedTuple):
    """What is done to each element of a result before its sum, such as a fill, and after it."""

    prologue: Statement | None = None
    epilogue: Statement | None = None


def as_statement(ops: Sequence[Operation], loops: Sequence[Loop], space: Space) -> Statement | None:
    """`ops` lie in `loops`, use their induction variables only in subscripts, and share no value with other ops."""
    ivs, own = [space.value_of(loop.iv) for loop in loops], set(ops)
    indices = {*ivs, *(op.result for op in ops if isinstance(op, affine.AffineApplyOp))}
    arithmetic = [op for op in ops if not isinstance(op, _ADDRESSING)]
    if not all(_is_lane_wise(op) and indices.isdisjoint(op.operands) for op in arithmetic):
        return None
    if not all(own.issuperset(result.users) for op in ops for result in op.results):
        return None
    accesses = accesses_in(ops, space) or []
    if not accesses or [access for access in accesses if access.is_write] != accesses[-1:]:
        return None
    *loads, store = accesses
    inputs = space.inputs(subscript for access in accesses for subscript in access.subscripts or ())
    is_plain = (
        store.op.operands[0] not in indices
        and all(is_lane_type(access.type.element_type) for access in accesses)
        and not any(value not in ivs and is_defined_in(value, loops[0].op) for value in inputs)
    )
    return Statement(loads, arithmetic, store) if is_plain else None


def _is_lane_wise(op: Operation) -> bool:
    """Lanes past the edge compute on zeros, so an op must not trap."""
    return (op.has_trait(traits.Vectorizable) and can_speculate(op)) or op.has_trait(traits.ConstantLike)


def nests_with_ends(root: Operation) -> Iterator[tuple[Nest, Ends]]:
    """Each nest. One that stands between a prologue and an epilogue also takes in the loops around them all."""
    for nest in nests_in(root):
        yield _with_ends(nest) or (nest, Ends())


def _with_ends(inner: Nest) -> tuple[Nest, Ends] | None:
    space = inner.space
    if not all(map(inner.is_reduction, inner.loops)) or (holder := as_loop(inner.root.parent, space)) is None:
        return None
    body, outer = body_of(holder.op), enclosing_loops(holder, space)
    position = body.index(inner.root)
    parts = body[:position], body[position + 1 :]
    ends = Ends(*(as_statement(ops, outer, space) for ops in parts))
    if any(ops and end is None for ops, end in zip(parts, ends, strict=True)):
        return None
    return Nest([*outer, *inner.loops], inner.accesses, space), ends
