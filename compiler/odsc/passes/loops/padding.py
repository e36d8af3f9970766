"""Finds a buffer that is only a padded copy of another, so that a register tile can read the original."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from ods_dialects import affine, memref
from odsc.dialects._utils.reshapes import reassociation
from odsc.dialects.affine.simplify import simplify
from odsc.dialects.memref.layouts import memref_type
from odsc.passes.analysis.aliasing import may_alias
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.coalescing import collapsed
from odsc.passes.loops.neighbours import ops_after, ops_between
from odsc.passes.loops.nests import nest_at, stored_value
from odsc.passes.loops.space import Space, as_number
from odsgen.ir import DYNAMIC, MemRefType, Operation, Value
from odsgen.ir.effects import own_effects
from odsgen.ir.operation import block_of, is_defined_in


class PaddedCopy(NamedTuple):
    """A new buffer, a nest that fills it, a copy into a slice of it, and then one nest with one load of it."""

    buffer: Value
    value: Value  # of the padding
    offsets: Sequence[int]
    fill: Operation
    copy: memref.CopyOp
    reader: Operation
    ops: list[Operation]  # all but the reader that have to do with the buffer, in order

    @property
    def source(self) -> Value:
        return self.copy.source

    def can_forward(self, access: Access) -> bool:
        """Whether an element is padding just when its subscripts leave the source, collapsed as `access` has it."""
        whole, part = memref_type(self.buffer).shape, memref_type(self.source).shape
        is_box = all(whole[axis] == part[axis] for group in _groups(access.memref) for axis in group[1:])
        return is_box and _stays_unchanged(self.copy, self.reader)

    def forwarded(self, access: Access) -> Access:
        """`access` as one of the source. This may build a view."""
        groups, shape = _groups(access.memref), memref_type(self.source).shape
        starts = [self.offsets[first] * prod(shape[axis] for axis in rest) for first, *rest in groups]
        subscripts = tuple(simplify(it - start) for it, start in zip(access.subscripts or (), starts, strict=True))
        view = self.source if len(groups) == len(shape) else collapsed(self.source, groups)
        return access._replace(memref=view, subscripts=subscripts, padding=self.value)


def _groups(view: Value) -> Sequence[Sequence[int]]:
    """The axes of the buffer that each axis of `view` stands for."""
    if isinstance(op := view.defining_op, memref.CollapseShapeOp):
        return reassociation(op)
    return [[axis] for axis in range(memref_type(view).rank)]


def as_padded_copy(buffer: Value) -> PaddedCopy | None:
    alloc = buffer.defining_op
    if not isinstance(alloc, memref.AllocOp) or not _is_dense(buffer):
        return None
    views = [user for user in buffer.users if isinstance(user, memref.CollapseShapeOp | memref.SubViewOp)]
    users = [*buffer.users, *(user for view in views for user in view.result.users)]
    region = block_of(alloc).parent_region
    holders = {region.ancestor_of(user) for user in users} if region else set()
    ops = [op for op in ops_after(alloc) if op in holders]
    match [op for op in ops if op not in views and not isinstance(op, memref.DeallocOp)]:
        case [fill, memref.CopyOp() as copy, affine.AffineForOp() as reader] if len(ops) == len(holders):
            pass
        case _:
            return None
    slice, value = copy.target.defining_op, _filled_with(fill)
    if not isinstance(slice, memref.SubViewOp) or slice not in views or value is None or not _is_whole_box(slice, copy):
        return None
    whole = {buffer, *(view.result for view in views if isinstance(view, memref.CollapseShapeOp))}
    match sorted((user for user in users if user not in ops), key=reader.region.contains):
        case [affine.AffineStoreOp() as store, affine.AffineLoadOp() as load] if {store.memref, load.memref} <= whole:
            others = [alloc, *(op for op in ops if op is not reader)]
            return PaddedCopy(buffer, value, slice.static_offsets, fill, copy, reader, others)
    return None


def _is_whole_box(slice: memref.SubViewOp, copy: memref.CopyOp) -> bool:
    is_static = set(slice.static_strides) == {1} and DYNAMIC not in slice.static_offsets
    return is_static and _is_dense(copy.source) and tuple(slice.static_sizes) == memref_type(copy.source).shape


def _is_dense(buffer: Value) -> bool:
    type = buffer.type
    return isinstance(type, MemRefType) and type.has_static_shape and type.has_identity_layout and 0 not in type.shape


def _filled_with(op: Operation) -> Value | None:
    """The value that the nest `op` stores to every element of a memref, if it does nothing else."""
    nest = nest_at(op, Space())
    if nest is None or len(nest.body) != 1 or not isinstance(nest.body[0], affine.AffineStoreOp):
        return None
    store, value = nest.accesses[0], stored_value(nest.accesses[0])
    loops = [(loop.iv, as_number(loop.extent)) for loop in nest.loops if as_number(loop.extent) != 1]
    axes = [(it, size) for it, size in zip(store.subscripts or (), store.type.shape, strict=True) if size != 1]
    return value if loops == axes and not is_defined_in(value, op) else None


def _stays_unchanged(copy: memref.CopyOp, reader: Operation) -> bool:
    """Whether the source of `copy` is neither written nor freed before `reader` ends."""
    for op in (inner for outer in (*ops_between(copy, reader), reader) for inner in outer.walk()):
        effects = own_effects(op)
        changed = [value for kind, value in effects or () if kind not in ("read", "allocate")]
        if effects is None or any(value is None or may_alias(value, copy.source) for value in changed):
            return False
    return True
