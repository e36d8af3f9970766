"""Merges a loop with the one inside it, where it only continues that one's steps in every access."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import prod

from ods_dialects import affine, memref
from odsc.dialects.affine.maps import set_bounds
from odsc.dialects.affine.simplify import simplify
from odsc.dialects.memref.layouts import collapsed_type, memref_type
from odsc.passes import Analyses, Pass
from odsc.passes.loops.accesses import Access, access_of, accesses_in
from odsc.passes.loops.dependence import dependences
from odsc.passes.loops.nests import Loop, affine_loops, as_loop, body_of
from odsc.passes.loops.space import Space, as_expr, substitute
from odsgen.ir import DYNAMIC, AffineExpr, AffineMapAttr, InsertionPoint, Operation, Value, located_at
from odsgen.ir.effects import is_trivially_dead
from odsgen.ir.operation import is_defined_in

_Joins = defaultdict[Value, set[int]]  # for each memref, the axes that collapse into the one before


class CoalesceLoops(Pass):
    """Merge adjacent affine loops that are contiguous in every access, and collapse their memrefs to match."""

    NAME = "affine-loop-coalescing"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for root in [loop for loop in affine_loops(op) if not isinstance(loop.parent, affine.AffineForOp)][::-1]:
            coalesce(root)


def coalesce(root: Operation) -> None:
    space, pairs, joins = Space(), [], _Joins(set)
    for outer, inner in _adjacent_loops(root, space):
        if (needed := _joins_for(outer, inner, root, space)) is not None:
            pairs.append((outer, inner))
            for buffer, axes in needed.items():
                joins[buffer] |= axes
    if pairs:
        _rewrite_accesses(root, [outer for outer, _ in pairs], joins, space)
        _merge(pairs, space)


def _adjacent_loops(root: Operation, space: Space) -> Iterator[tuple[Loop, Loop]]:
    for op in affine_loops(root):
        inner = as_loop(op, space)
        if inner and op is not root and inner.is_static:
            outer = as_loop(op.parent, space)
            if outer and body_of(outer.op) == [op] and _reaches(root, outer.op):
                yield outer, inner


def _reaches(root: Operation, loop: Operation | None) -> bool:
    """Whether only affine loops lie between the two."""
    return loop is root or (isinstance(loop, affine.AffineForOp) and _reaches(root, loop.parent))


def _only_in_subscripts(index: Value) -> bool:
    return all(
        _only_in_subscripts(user.result)
        if isinstance(user, affine.AffineApplyOp)
        else isinstance(user, affine.AffineLoadOp)
        or (isinstance(user, affine.AffineStoreOp) and user.operands[0] is not index)
        for user in index.users
    )


def _joins_for(outer: Loop, inner: Loop, root: Operation, space: Space) -> _Joins | None:
    """What must collapse for the two loops to be one. None if they cannot be."""
    accesses, joins = accesses_in([inner.op], space), _Joins(set)
    if not accesses or not all(_only_in_subscripts(space.value_of(loop.iv)) for loop in (outer, inner)):
        return None
    for access in accesses:
        axes = _axes_to_join(access, outer, inner)
        if axes is None or (axes and is_defined_in(access.memref, root)):
            return None
        joins[access.memref].update(axes)
    # A dependence between rows would become one between the steps of the merged loop, and keep it out of vectors.
    is_reduction = not any(access.is_write and access.depends_on(inner.iv) for access in accesses)
    return joins if is_reduction or not dependences(accesses, [outer.op, inner.op], space) else None


def _axes_to_join(access: Access, outer: Loop, inner: Loop) -> range | None:
    across, along = access.steps(outer.iv), access.steps(inner.iv)
    if across is None or along is None:
        return None
    gaps = [step - inner.size * inner_step for step, inner_step in zip(across, along, strict=True)]
    uneven = [axis for axis, gap in enumerate(gaps) if gap]
    if not uneven:
        return range(0)
    axes, shape = range(uneven[0] + 1, uneven[-1] + 1), access.type.shape
    strides, _ = access.type.strides_and_offset() or ([DYNAMIC] * len(shape), 0)
    if any(min(shape[axis], strides[axis]) <= 0 or strides[axis - 1] != strides[axis] * shape[axis] for axis in axes):
        return None
    return axes if axes and sum(gaps[axis] * strides[axis] for axis in uneven) == 0 else None


def _groups(buffer: Value, joined: Collection[int]) -> list[list[int]]:
    groups: list[list[int]] = []
    for axis in range(memref_type(buffer).rank):
        if axis not in joined:
            groups.append([])
        groups[-1].append(axis)
    return groups


def collapsed(buffer: Value, groups: Sequence[Sequence[int]]) -> Value:
    type = memref_type(buffer)
    sizes = [[type.shape[axis] for axis in group] for group in groups]
    result = collapsed_type(type, [DYNAMIC if DYNAMIC in group else prod(group) for group in sizes], groups)
    assert result is not None
    return memref.CollapseShapeOp(result, buffer, groups).result


def _linearized(access: Access, group: Sequence[int]) -> AffineExpr:
    assert access.subscripts is not None
    position = access.subscripts[group[0]]
    for axis in group[1:]:
        position = position * access.type.shape[axis] + access.subscripts[axis]
    return position


def _rewrite_accesses(root: Operation, dropped: Sequence[Loop], joins: _Joins, space: Space) -> None:
    """All the accesses under `root` take the same view, since the analysis can compare subscripts only then."""
    with InsertionPoint(root), located_at(root):
        views = {buffer: collapsed(buffer, _groups(buffer, axes)) for buffer, axes in joins.items() if axes}
    zeros = {loop.iv: as_expr(0) for loop in dropped}
    for op in list(root.walk())[::-1]:
        if isinstance(op, affine.AffineLoadOp | affine.AffineStoreOp):
            access = access_of(op, space)
            groups = _groups(op.memref, joins[op.memref])
            at = space.applied(simplify(substitute(_linearized(access, group), zeros)) for group in groups)
            stored = op.operands[:1] if access.is_write else ()
            op.set_operands([*stored, views.get(op.memref, op.memref), *at.operands])
            op.attributes["map"] = AffineMapAttr(at.map)
        elif isinstance(op, affine.AffineApplyOp) and is_trivially_dead(op):
            op.erase()


def _merge(pairs: Sequence[tuple[Loop, Loop]], space: Space) -> None:
    """Each inner loop takes over all the steps of its outer one. The outermost pair comes first."""
    extents: dict[Operation, AffineExpr] = {}
    for outer, inner in pairs:
        extents[inner.op] = extents.get(outer.op, outer.extent) * inner.size
        set_bounds(inner.op, space.applied([0]), space.applied([extents[inner.op]]))
        inner.op.move_before(outer.op)
        outer.op.erase()
