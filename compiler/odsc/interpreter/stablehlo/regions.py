"""StableHLO's ops that apply a region to elements: scatters, sort and map."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cmp_to_key

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import windows_of
from odsc.dialects._utils.tensors import others, pick
from odsc.interpreter.data import Array, holds_integers
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.stablehlo.computation import taps_of
from odsc.interpreter.stablehlo.elementwise import convert, dtype_for, total_order
from odsc.interpreter.stablehlo.movement import broadcast, iota
from odsc.interpreter.stablehlo.support import interprets
from odsgen.ir import Region


def _update(interpreter: Interpreter, body: Region, totals: Sequence[Array], at: Array, terms: Sequence[Array]) -> None:
    """Combines each term into its flat position, in order. One round takes the first term left for each position."""
    pending = np.flatnonzero(at >= 0)
    while len(pending):
        positions, firsts = np.unique(at.flat[pending], return_index=True)
        new = [convert(term.flat[pending[firsts]], total.dtype) for term, total in zip(terms, totals, strict=True)]
        combined = interpreter.run_region(body, [*(total.flat[positions] for total in totals), *new])
        for total, values in zip(totals, combined, strict=True):
            total.flat[positions] = values
        pending = np.delete(pending, firsts)


@interprets(stablehlo.ScatterOp)
def _scatter(interpreter: Interpreter, op: stablehlo.ScatterOp, *operands: Array) -> Results:
    """A window that is not wholly inside is dropped."""
    count, numbers = len(op.results), op.scatter_dimension_numbers
    inputs, indices, updates = operands[:count], operands[count], operands[count + 1 :]
    shape, limits, vector = updates[0].shape, inputs[0].shape, numbers.index_vector_dim
    batch = others(len(shape), numbers.update_window_dims)
    windowed = others(len(limits), numbers.inserted_window_dims, numbers.input_batching_dims)
    paired = pick(batch, (axis - 1 if axis > vector else axis for axis in numbers.scatter_indices_batching_dims))
    where, is_inside = [np.zeros(shape, int) for _ in limits], np.full(shape, 0 not in limits)
    sizes = dict(zip(windowed, pick(shape, numbers.update_window_dims), strict=True))
    starts = np.moveaxis(indices if vector < indices.ndim else indices[..., None], vector, 0)
    for axis, start in zip(numbers.scatter_dims_to_operand_dims, starts, strict=True):
        start = broadcast(np.asarray(start), batch, shape)
        is_inside &= (start >= 0) & (start <= limits[axis] - sizes.get(axis, 1))
        where[axis] += start.astype(int)
    for axis, dimension in zip(
        numbers.input_batching_dims + windowed, paired + numbers.update_window_dims, strict=True
    ):
        where[axis] += iota(dimension, shape)
    flat = np.zeros(shape, int)
    for limit, position in zip(limits, where, strict=True):
        flat = flat * limit + position
    totals = [np.array(convert(x, dtype_for(result))) for x, result in zip(inputs, op.results, strict=True)]
    order = batch + numbers.update_window_dims
    terms = [update.transpose(order) for update in updates]
    _update(interpreter, op.regions[0], totals, np.where(is_inside, flat, -1).transpose(order), terms)
    return results_of(op, totals)


@interprets(stablehlo.SelectAndScatterOp)
def _select_and_scatter(
    interpreter: Interpreter, op: stablehlo.SelectAndScatterOp, x: Array, source: Array, init: Array
) -> Array:
    selected, total = np.full(source.shape, -1), np.full(x.shape, convert(init, dtype_for(op.result)))
    for tap in taps_of(np.arange(x.size).reshape(x.shape), -1, windows_of(op)) if x.size else ():
        (stays,) = interpreter.run_region(op.select, [np.take(x, selected), np.take(x, tap)])
        selected = np.where((tap < 0) | ((selected >= 0) & stays), selected, tap)
    _update(interpreter, op.scatter, [total], selected, [source])
    return total


@interprets(stablehlo.SortOp)
def _sort(interpreter: Interpreter, op: stablehlo.SortOp, *inputs: Array) -> Results:
    def order_of(rows: Sequence[Array]) -> list[int]:
        def compare(first: int, second: int) -> int:  # Python's sort is stable, and only asks which is less
            pairs = [row[position, ...] for row in rows for position in (first, second)]
            return -1 if interpreter.run_region(op.comparator, pairs)[0] else 0

        return sorted(range(len(rows[0])), key=cmp_to_key(compare))

    moved = [np.moveaxis(x, op.dimension, -1) for x in inputs]
    order = np.empty(moved[0].shape, int)
    for at in np.ndindex(order.shape[:-1]):
        order[at] = order_of([x[at] for x in moved])
    return results_of(op, [np.take_along_axis(x, np.moveaxis(order, -1, op.dimension), op.dimension) for x in inputs])


def top_k(x: Array, k: int) -> list[Array]:
    order = np.argsort(~(x if holds_integers(x) else total_order(x)), kind="stable")[..., :k]
    return [np.take_along_axis(x, order, -1), order.astype(np.int32)]


@interprets(stablehlo.MapOp)
def _map(interpreter: Interpreter, op: stablehlo.MapOp, *inputs: Array) -> Array:
    result = np.empty(inputs[0].shape, dtype_for(op.result))
    for at in np.ndindex(result.shape):
        (result[at],) = interpreter.run_region(op.computation, [x[*at, ...] for x in inputs])
    return result
