"""`convert-vector-to-scf`: transfers, and loads and stores of several dimensions, go one row at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ods_dialects import arith, memref, scf, vector
from odsc.dialects._utils.builders import (
    as_index,
    constant,
    index_constant,
    induction_variable,
    inside,
    scf_for,
    scf_if,
)
from odsc.dialects._utils.sizes import has_unit_stride
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.memref.layouts import memref_type
from odsc.dialects.vector.transfers import Transfer, transferred
from odsc.dialects.vector.types import vector_type
from odsc.passes import Analyses, Pass, option
from odsc.passes.conversion import convert
from odsc.passes.lowering import lanes
from odsc.passes.lowering.lanes import Lanes, Rewrite
from odsc.rules import Rules
from odsgen.ir import AffineDim, MemRefType, Operation, Value, VectorType, element_type_or_self, i1

_rewrites = Rules[Rewrite]()


class _Row(NamedTuple):
    start: list[Value]
    mask: Value | None


@dataclass
class _Window:
    """The elements of a memref that an op reaches, in the memref's order of dimensions."""

    base: Value
    indices: Sequence[Value]
    extents: dict[int, int]  # by dimension of the memref, in order
    unchecked: Sequence[int]  # the dimensions that may be out of bounds
    masks: Sequence[Value]

    @property
    def along(self) -> int | None:
        """The dimension in which a row runs."""
        return max(self.extents, default=None)

    @property
    def length(self) -> int:
        return 1 if self.along is None else self.extents[self.along]

    @property
    def row_count(self) -> int:
        return prod(self.extents.values()) // self.length

    @property
    def has_adjacent_lanes(self) -> bool:
        type = memref_type(self.base)
        return self.along == type.rank - 1 and has_unit_stride(type) and not isinstance(type.element_type, VectorType)

    def rows(self) -> Iterator[_Row]:
        masks = {dim: self._mask_along(dim) for dim in self.extents}
        others = [mask for mask in self.masks if not self._is_separable(mask)]
        outer = list(self.extents)[:-1]
        for number, position in enumerate(product(*(range(self.extents[dim]) for dim in outer))):
            start, mask = list(self.indices), None if self.along is None else masks[self.along]
            for dim, step in zip(outer, position, strict=True):
                start[dim] = _advanced(start[dim], step)
                if (across := masks[dim]) is not None:
                    mask = lanes.both(mask, lanes.pick(across, np.full(self.length, step)))
            for other in others:
                mask = lanes.both(mask, lanes.pick(other, np.arange(self.length) + number * self.length))
            yield _Row(start, mask)

    def _is_separable(self, mask: Value) -> bool:
        """Such a mask need never be built whole."""
        return bool(self.extents) and isinstance(mask.defining_op, vector.CreateMaskOp)

    def _mask_along(self, dim: int) -> Value | None:
        type, index, mask = VectorType((self.extents[dim],), i1), self.indices[dim], None
        for created in filter(self._is_separable, self.masks):
            assert created.defining_op is not None
            bound = created.defining_op.operands[list(self.extents).index(dim)]
            mask = lanes.both(mask, vector.CreateMaskOp(type, [bound]).result)
        if dim not in self.unchecked:
            return mask
        room = arith.SubIOp(memref.DimOp(self.base, index_constant(dim)), index).result
        mask = lanes.both(mask, vector.CreateMaskOp(type, [room]).result)
        if (known := constant_int(index)) is not None and known >= 0:
            return mask
        before_start = vector.CreateMaskOp(type, [arith.SubIOp(index_constant(0), index).result])
        return lanes.both(mask, arith.XOrIOp(before_start, constant(type, 1)).result)

    def element(self, row: _Row, step: int | Value) -> list[Value]:
        return [_advanced(index, step) if dim == self.along else index for dim, index in enumerate(row.start)]


def _advanced(index: Value, step: int | Value) -> Value:
    return index if step == 0 else arith.AddIOp(index, as_index(step)).result


def _guarded(mask: Value, step: int | Value, build: Callable[[], list[Value]], otherwise: list[Value]) -> list[Value]:
    branch = scf_if(lanes.extract(mask, step), [value.type for value in otherwise])
    with inside(branch.then_region):
        if values := build():
            scf.YieldOp(values)
    if otherwise:
        with inside(branch.else_region):
            scf.YieldOp(otherwise)
    return list(branch.results)


def _read_row(window: _Window, row: _Row, padding: Value | None) -> Value:
    """`padding` is a whole row. Only a row with a mask needs it."""
    steps, element = range(window.length), memref_type(window.base).element_type

    def load(step: int | Value) -> list[Value]:
        return [memref.LoadOp(window.base, window.element(row, step)).result]

    if row.mask is None or padding is None:
        if window.has_adjacent_lanes:
            return vector.LoadOp(VectorType((window.length,), element), window.base, row.start).result
        return lanes.concatenate([load(step)[0] for step in steps])
    if window.has_adjacent_lanes:
        return vector.MaskedLoadOp(window.base, row.start, row.mask, padding).result
    if isinstance(element, VectorType):
        padded = lanes.shaped(lanes.pick(padding, np.arange(element.num_elements)), element)
        return lanes.concatenate([_guarded(row.mask, step, partial(load, step), [padded])[0] for step in steps])
    with inside(loop := scf_for(0, window.length, 1, [padding])):
        step, so_far = loop.region.entry.arguments
        scf.YieldOp(_guarded(row.mask, step, lambda: [lanes.insert(load(step)[0], so_far, step)], [so_far]))
    return loop.results[0]


def _write_row(window: _Window, row: _Row, value: Value) -> None:
    if window.has_adjacent_lanes:
        if row.mask is None:
            vector.StoreOp(value, window.base, row.start)
        else:
            vector.MaskedStoreOp(window.base, row.start, row.mask, value)
        return
    element = memref_type(window.base).element_type

    def store(step: Any) -> list[Value]:
        if isinstance(element, VectorType):
            part = lanes.shaped(lanes.pick(value, lanes.numbered(value).reshape(window.length, -1)[step]), element)
        else:
            part = lanes.extract(value, step)
        memref.StoreOp(part, window.base, window.element(row, step))
        return []

    if row.mask is None:
        for step in range(window.length):
            store(step)
    elif isinstance(element, VectorType):
        for step in range(window.length):
            _guarded(row.mask, step, partial(store, step), [])
    else:
        with inside(loop := scf_for(0, window.length)):
            _guarded(row.mask, induction_variable(loop), partial(store, induction_variable(loop)), [])


def _write(window: _Window, value: Value, stored: Lanes) -> None:
    """`stored` has the lanes of `value` in the order of memory."""
    for row, numbers in zip(window.rows(), stored.reshape(window.row_count, -1), strict=True):
        _write_row(window, row, lanes.pick(value, numbers))


def _transfer_window(op: Transfer, masking: vector.MaskOp | None) -> _Window:
    type, element = vector_type(transferred(op)), memref_type(op.base).element_type
    inner = type.shape[len(op.permutation_map.results) :]
    if element_type_or_self(element) is not type.element_type or getattr(element, "shape", ()) != inner:
        raise op.op_error(f"cannot be lowered: '{type}' is not made of elements of type '{element}'")
    if masking and inner:
        raise op.op_error("cannot be lowered with a mask on a memref of vectors")
    dims = _memref_dims(op)
    extents = dict(sorted((dim, type.shape[axis]) for axis, dim in dims.items()))
    unchecked = [dim for axis, dim in dims.items() if not op.in_bounds[axis]]
    masks = [mask for mask in (op.mask, masking and masking.mask) if mask]
    return _Window(op.base, op.indices, extents, unchecked, masks)


def _memref_dims(op: Transfer) -> dict[int, int]:
    """By dimension of the vector, unless that is broadcast."""
    return {axis: each.position for axis, each in enumerate(op.permutation_map.results) if isinstance(each, AffineDim)}


def _in_vector_order(op: Transfer) -> Lanes:
    """For each lane of the vector, its number among those of the window."""
    shape, dims = vector_type(transferred(op)).shape, _memref_dims(op)
    axes = [*sorted(dims, key=dims.__getitem__), *range(len(op.permutation_map.results), len(shape))]
    return lanes.spread(axes, shape)


@_rewrites(vector.TransferReadOp)
def _transfer_read(op: vector.TransferReadOp, masking: vector.MaskOp | None) -> Any:
    if not isinstance(op.base.type, MemRefType):
        return NotImplemented
    window, order = _transfer_window(op, masking), _in_vector_order(op)
    padding = lanes.pick(op.padding, np.tile(lanes.numbered(op.padding).ravel(), window.length))
    read = lanes.pick(lanes.concatenate([_read_row(window, row, padding) for row in window.rows()]), order)
    if masking and masking.passthru:
        read = lanes.select(lanes.pick(masking.mask, order), read, lanes.flat(masking.passthru))
    return lanes.shaped(read, op.vector.type)


@_rewrites(vector.TransferWriteOp)
def _transfer_write(op: vector.TransferWriteOp, masking: vector.MaskOp | None) -> Any:
    if not isinstance(op.base.type, MemRefType):
        return NotImplemented
    return _write(_transfer_window(op, masking), op.value_to_store, np.argsort(_in_vector_order(op), axis=None))


def _plain_window(op: Any, value: Value) -> _Window:
    shape, rank = vector_type(value).shape, len(op.indices)
    while len(shape) > rank and shape[0] == 1:
        shape = shape[1:]
    if len(shape) > rank:
        raise op.op_error("cannot be lowered: its vector has more dimensions than its memref")
    masks = [op.mask] if isinstance(op, vector.MaskedLoadOp | vector.MaskedStoreOp) else []
    return _Window(op.base, op.indices, dict(enumerate(shape, rank - len(shape))), (), masks)


@_rewrites(vector.LoadOp, vector.MaskedLoadOp)
def _load(op: vector.LoadOp | vector.MaskedLoadOp, _: vector.MaskOp | None) -> Value:
    window, type = _plain_window(op, op.result), vector_type(op.result)
    otherwise = op.pass_thru if isinstance(op, vector.MaskedLoadOp) else None
    rows = zip(window.rows(), lanes.numbered(op.result).reshape(window.row_count, -1), strict=True)
    parts = [_read_row(window, row, otherwise and lanes.pick(otherwise, numbers)) for row, numbers in rows]
    return lanes.shaped(lanes.concatenate(parts), type)


@_rewrites(vector.StoreOp, vector.MaskedStoreOp)
def _store(op: vector.StoreOp | vector.MaskedStoreOp, _: vector.MaskOp | None) -> None:
    _write(_plain_window(op, op.value_to_store), op.value_to_store, lanes.numbered(op.value_to_store))


lowers = lanes.as_lowerings(_rewrites)


@dataclass
class ConvertVectorToSCF(Pass):
    """Lower transfers on memrefs to loads and stores of rows, or of single elements where those are not adjacent"""

    NAME = "convert-vector-to-scf"

    full_unroll: bool = option(False, "Taken as MLIR takes it; rows are always unrolled")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, lowers)
