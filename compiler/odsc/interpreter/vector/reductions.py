"""Ops that combine lanes, each in the order of its subscripts. Lanes that a mask turns off are left out."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ods_dialects import vector
from odsc.interpreter import scalars
from odsc.interpreter.data import Array, Datum, dtype_of, element, lanes, lanewise, scalar, zero
from odsc.interpreter.machine import Interpreter
from odsc.interpreter.scalars import combine
from odsc.interpreter.vector.support import on_vectors
from odsgen.ir import AffineDim, FloatType, Type, VectorType, element_type_or_self


def _kind(op: Any) -> str:
    return str(op.kind.name).lower()


def _as_value(type: Type, array: Array) -> Datum:
    return array if isinstance(type, VectorType) else element(array, ())


def reduce_lanes(kind: str, type: Type, source: Array, start: Sequence[Datum] = ()) -> Datum:
    return functools.reduce(functools.partial(combine, kind, type), [*start, *lanes(source)])


@on_vectors(vector.ReductionOp, maskable=True)
def _reduce(interpreter: Interpreter, op: vector.ReductionOp, source: Array, *start: Datum, mask: Any = ...) -> Datum:
    kind, type, chosen = _kind(op), op.dest.type, source[mask]
    # As in MLIR's lowering, a sum of floats starts from +0.0.
    if not start and (kind == "add" or not chosen.size):
        start = (scalars.neutral_element(kind, type),)
    return reduce_lanes(kind, type, chosen, start)


@on_vectors(vector.MultiDimReductionOp, maskable=True)
def _reduce_axes(interpreter: Interpreter, op: Any, source: Array, start: Datum, *, mask: Any = None) -> Datum:
    type, totals = element_type_or_self(op.dest.type), np.array(start, source.dtype)
    for point in np.ndindex(source.shape):
        if mask is None or mask[point]:
            at = tuple(index for axis, index in enumerate(point) if axis not in op.reduction_dims)
            totals[at] = combine(_kind(op), type, element(totals, at), element(source, point))
    return _as_value(op.dest.type, totals)


@on_vectors(vector.ScanOp)
def _scan(interpreter: Interpreter, op: vector.ScanOp, source: Array, initial: Array) -> list[Array]:
    """An inclusive scan does not use the initial value."""
    rows = [
        source.take([index], op.reduction_dim).reshape(initial.shape) for index in range(source.shape[op.reduction_dim])
    ]
    if not op.inclusive:
        rows = [initial, *rows[:-1]]
    for index in range(1, len(rows)):
        rows[index] = combine(_kind(op), op.initial_value.type, rows[index - 1], rows[index])
    return [np.stack(rows, op.reduction_dim), rows[-1]]


def _promoted(array: Array, source: Type, target: Type) -> Array:
    if isinstance(source, FloatType):
        return np.array([scalar(target, float(lane)) for lane in lanes(array)], dtype_of(target)).reshape(array.shape)
    numbers = [scalar(target, scalars.as_signed(source, lane)) for lane in lanes(array)]
    return np.array(numbers, dtype_of(target)).reshape(array.shape)


@on_vectors(vector.ContractionOp, maskable=True)
def _contract(interpreter: Interpreter, op: Any, lhs: Array, rhs: Array, start: Datum, *, mask: Any = None) -> Datum:
    type = element_type_or_self(op.result.type)
    lhs = _promoted(lhs, op.lhs.type.element_type, type)
    rhs = _promoted(rhs, op.rhs.type.element_type, type)
    totals, maps = np.array(start, dtype_of(type)), [each.value for each in op.attributes["indexing_maps"].elements]
    sizes = dict(zip((*maps[0].results, *maps[1].results), (*lhs.shape, *rhs.shape), strict=True))
    for point in np.ndindex(*(sizes[AffineDim(loop)] for loop in range(maps[0].num_dims))):
        if mask is None or mask[point]:
            left, right, at = (map.evaluate(point) for map in maps)
            product = combine("mul", type, element(lhs, left), element(rhs, right))
            totals[at] = combine(_kind(op), type, element(totals, at), product)
    return _as_value(op.result.type, totals)


@on_vectors(vector.OuterProductOp, maskable=True)
def _outer_product(interpreter: Interpreter, op: Any, lhs: Array, rhs: Datum, *start: Array, mask: Any = True) -> Datum:
    type = op.result.type
    if isinstance(rhs, np.ndarray):
        lhs, rhs = np.broadcast_arrays(lhs[:, None], rhs)
    if not start:
        return np.where(mask, combine("mul", type, lhs, rhs), zero(type))
    if _kind(op) == "add" and isinstance(type.element_type, FloatType):
        result = lanewise(functools.partial(scalars.fused_multiply_add, type.element_type), type, lhs, rhs, *start)
    else:
        result = combine(_kind(op), type, combine("mul", type, lhs, rhs), *start)
    return np.where(mask, result, start[0])
