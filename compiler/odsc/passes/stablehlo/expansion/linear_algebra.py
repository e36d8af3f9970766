"""Factorisations and triangular systems, as loops that find one row of every matrix in the batch at a time."""

from __future__ import annotations

from collections.abc import Sequence
from math import nan, prod

from ods_dialects import stablehlo
from odsc.passes.stablehlo.expansion.arrays import Array, expands, fill_region, repeat
from odsgen.ir import bf16, f16, f32, i32


def _batched(x: Array) -> Array:
    """With one batch dimension, and at least single precision."""
    return x.to(f32 if x.element in (f16, bf16) else x.element).reshape(prod(x.shape[:-2]), *x.shape[-2:])


def _unbatched(x: Array, like: Array) -> Array:
    return x.reshape(*like.shape).to(like.element)


def _transposed(x: Array, if_true: bool) -> Array:
    return x.transpose(0, 2, 1) if if_true else x


def _combined(weights: Array, rows: Array) -> Array:
    return weights.dot(rows, ([1], [1]), ([0], [0]))


def _no_failures(a: Array) -> Array:
    return Array.constant(0, i32).broadcast(a.shape[:1])


def _with_failure(failures: Array, step: Array, is_sound: Array) -> Array:
    """As in LAPACK, a matrix has the number of its first step that failed, counted from 1."""
    return failures.choose(is_sound | failures.compare("NE", 0), step + 1)


def cholesky(matrices: Array, is_lower: bool) -> tuple[Array, Array]:
    """The factors and their failures. It finds the upper factor, whose rows are contiguous."""
    a = _transposed(_batched(matrices), is_lower)

    def find_row(step: Array, factor: Array, failures: Array) -> list[Array]:
        row, columns = a.at(1, step) - _combined(factor.at(2, step).conj(), factor), Array.iota(a.shape[2])
        pivot = row.at(1, step).real()
        root = pivot.sqrt().to(a.element).expanded(1)
        row = (row / root).choose(columns.compare("GT", step), root).choose(columns.compare("GE", step), 0)
        return [factor.updated(1, step, row), _with_failure(failures, step, pivot.compare("GT", 0))]

    factor, failures = repeat(a.shape[1], [a.like(0).broadcast(a.shape), _no_failures(a)], find_row)
    factor = factor.choose(failures.compare("EQ", 0).broadcast(a.shape, [0]), nan)
    return _unbatched(_transposed(factor, is_lower), matrices), failures.reshape(*matrices.shape[:-2])


@expands(stablehlo.CholeskyOp)
def _cholesky(op: stablehlo.CholeskyOp, a: Array) -> Array:
    return cholesky(a, op.lower)[0]


@expands(stablehlo.TriangularSolveOp)
def _triangular_solve(op: stablehlo.TriangularSolveOp, a: Array, b: Array) -> Array:
    return solve(a, b, op.transpose_a.name, is_left=op.left_side, is_lower=op.lower, is_unit=op.unit_diagonal)


def solve(matrices: Array, sides: Array, transpose: str, *, is_left: bool, is_lower: bool, is_unit: bool) -> Array:
    """Every form is brought to a * x = b, and solved by substitution."""
    is_transposed = (transpose == "NO_TRANSPOSE") != is_left
    a = _transposed(_batched(matrices.conj() if transpose == "ADJOINT" else matrices), is_transposed)
    b, is_forward, size = _transposed(_batched(sides), not is_left), is_lower != is_transposed, a.shape[1]

    def find_row(step: Array, x: Array) -> list[Array]:
        position = step if is_forward else step.like(size - 1) - step
        weights, is_known = a.at(1, position), Array.iota(size).compare("LT" if is_forward else "GT", position)
        row = b.at(1, position) - _combined(weights.choose(is_known, 0), x)
        return [x.updated(1, position, row if is_unit else row / weights.at(1, position).expanded(1))]

    (x,) = repeat(size, [b.like(0).broadcast(b.shape)], find_row)
    return _unbatched(_transposed(x, not is_left), sides)


def _pivot_rows(column: Array, step: Array) -> Array:
    """For each matrix, the first row from `step` on with the largest element, as LAPACK measures it."""
    rows = Array.iota(column.shape[1]).broadcast(column.shape)
    sizes = (abs(column.real()) + abs(column.imag())).choose(rows.compare("GE", step), -1)

    def larger(best: Array, best_row: Array, size: Array, row: Array) -> list[Array]:
        is_larger = size.compare("GT", best)
        return [size.choose(is_larger, best), row.choose(is_larger, best_row)]

    types = [sizes.type(column.shape[:1]), rows.type(column.shape[:1])]
    search = stablehlo.ReduceOp(types, [sizes.value, rows.value], [sizes.like(-1).value, step.value], [1])
    fill_region(search.body, [sizes.type(()), rows.type(())] * 2, larger)
    return Array(search.results[1])


def _row_of_each(a: Array, rows: Array) -> Array:
    numbers = stablehlo.GatherDimensionNumbersAttr((1,), (1,), (0,), (0,), (1,), 1)
    sizes = [min(a.shape[0], 1), 1, a.shape[2]]
    return Array(stablehlo.GatherOp(a.type(a.shape[::2]), a.value, rows.value, numbers, sizes).result)


def lu(matrices: Array) -> Sequence[Array]:
    """Both factors in one matrix, the row that each step swapped in (counted from 1), and the failures."""
    whole, batch = _batched(matrices), matrices.shape[:-2]
    count, height, width = whole.shape

    def eliminate(step: Array, a: Array, swaps: Array, failures: Array) -> list[Array]:
        rows, columns = Array.iota(height).expanded(1), Array.iota(width)
        column, displaced = a.at(2, step), a.at(1, step).expanded(1)
        chosen = _pivot_rows(column, step)
        top, is_chosen = _row_of_each(a, chosen).expanded(1), rows.compare("EQ", chosen.reshape(count, 1, 1))
        pivot = top.at(2, step).expanded(2)
        is_sound = pivot.compare("NE", 0)
        factors = displaced.at(2, step).expanded(2).choose(is_chosen, column.expanded(2)) / pivot.choose(is_sound, 1)
        a = top.choose(rows.compare("EQ", step), displaced.choose(is_chosen, a))
        below = (a - factors * top).choose(columns.compare("GT", step), factors.choose(columns.compare("EQ", step), a))
        a = below.choose(rows.compare("GT", step), a)
        return [a, swaps.updated(1, step, chosen + 1), _with_failure(failures, step, is_sound.reshape(count))]

    steps = min(height, width)
    inits = [whole, Array.constant(0, i32).broadcast((count, steps)), _no_failures(whole)]
    factors, swaps, failures = repeat(steps, inits, eliminate)
    return _unbatched(factors, matrices), swaps.reshape(*batch, steps), failures.reshape(*batch)
