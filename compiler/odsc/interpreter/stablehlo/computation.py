"""StableHLO's contractions, reductions and control flow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import prod

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import Padding, Window, dot_dimensions, layouts_of, windows_of
from odsc.dialects._utils.tensors import others, pick, shape_of
from odsc.dialects.stablehlo.accuracy import TF32, rounding_types
from odsc.dialects.stablehlo.reductions import Reduction, is_float_sum
from odsc.interpreter.data import Array, dtype_of, holds_integers
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.stablehlo.elementwise import convert, dtype_for, reduce_precision, widened
from odsc.interpreter.stablehlo.movement import pad
from odsc.interpreter.stablehlo.support import interprets
from odsgen.ir import Operation, Type


def factor(x: Array, op: Operation) -> Array:
    """Integers are multiplied in the result's type, and floats in double precision."""
    return widened(convert(x, dtype_for(op.result)) if holds_integers(x) else x)


def _grouped(x: Array, groups: Sequence[Sequence[int]]) -> Array:
    """`x` with one dimension for each group of its own."""
    return x.transpose([axis for group in groups for axis in group]).reshape([prod(pick(x.shape, g)) for g in groups])


def _rounded(x: Array, precision: Type | None) -> Array:
    if precision is TF32:
        return reduce_precision(x, 8, 10)
    return x if precision is None else convert(x, dtype_of(precision))


@interprets(stablehlo.DotGeneralOp)
def _dot(interpreter: Interpreter, op: stablehlo.DotGeneralOp, *operands: Array) -> Array:
    if op.algorithm is not None:
        operands = tuple(map(_rounded, operands, rounding_types(op.algorithm)))
    lhs, rhs = map(_grouped, (factor(x, op) for x in operands), dot_dimensions(op))
    return convert(lhs @ rhs.swapaxes(1, 2), dtype_for(op.result)).reshape(shape_of(op.result))


def taps_of(x: Array, value: Array | int, windows: Sequence[Window]) -> Iterator[Array]:
    """For each position within the windows, its element in every window. Leading dimensions have no window."""
    leading = x.ndim - len(windows)
    padded = pad(x, value, [Padding()] * leading + [window.padding for window in windows])
    starts = [
        np.arange(window.count(size)) * window.stride for window, size in zip(windows, x.shape[leading:], strict=True)
    ]
    for tap in np.ndindex(*(window.size for window in windows)):
        offsets = [start + at * window.dilation for start, at, window in zip(starts, tap, windows, strict=True)]
        yield padded[..., *np.ix_(*offsets)]


@interprets(stablehlo.ConvolutionOp)
def _convolution(interpreter: Interpreter, op: stablehlo.ConvolutionOp, lhs: Array, rhs: Array) -> Array:
    numbers = layouts_of(op)
    image, kernel = factor(lhs, op).transpose(numbers.input), factor(rhs, op).transpose(numbers.kernel)
    kernel = np.flip(kernel, tuple(axis for axis, flip in enumerate(op.window_reversal or (), 2) if flip))
    images = [
        part for half in np.split(image, op.batch_group_count) for part in np.split(half, op.feature_group_count, 1)
    ]
    total = np.zeros(pick(shape_of(op.result), numbers.output), image.dtype)
    for part, filters, sums in zip(
        images, np.split(kernel, len(images), 1), np.split(total, len(images), 1), strict=True
    ):
        for tap, at in zip(taps_of(part, 0, windows_of(op)), np.ndindex(kernel.shape[2:]), strict=True):
            sums += np.einsum("bi...,io->bo...", tap, filters[:, :, *at])
    return convert(total.transpose(np.argsort(numbers.output)), dtype_for(op.result))


def _combine(
    interpreter: Interpreter, op: Reduction, inits: Sequence[Array], terms: Iterable[Sequence[Array]]
) -> Results:
    """Runs the body on whole arrays, once for each term. Floats are summed in double precision."""
    dtypes, shape = list(map(dtype_for, op.results)), shape_of(op.results[0])
    if is_float_sum(op):
        total = sum((widened(x) for (x,) in terms), widened(inits[0]))
        return np.broadcast_to(convert(total, dtypes[0]), shape)
    totals: Sequence[Array] = list(map(convert, inits, dtypes))
    for term in terms:
        totals = interpreter.run_region(op.regions[0], [*totals, *map(convert, term, dtypes)])
    return results_of(op, [np.broadcast_to(total, shape) for total in totals])


@interprets(stablehlo.ReduceOp)
def _reduce(interpreter: Interpreter, op: stablehlo.ReduceOp, *operands: Array) -> Results:
    inputs, inits = operands[: len(op.results)], operands[len(op.results) :]
    if is_float_sum(op):
        terms = _grouped(widened(inputs[0]), [others(inputs[0].ndim, op.dimensions), op.dimensions])
        sums = np.ascontiguousarray(terms).sum(1, initial=-0.0)  # NumPy sums in pairs only along contiguous rows
        return _combine(interpreter, op, inits, [[sums.reshape(shape_of(op.results[0]))]])
    groups = [sorted(op.dimensions), *([axis] for axis in others(inputs[0].ndim, op.dimensions))]
    return _combine(interpreter, op, inits, zip(*(_grouped(x, groups) for x in inputs), strict=True))


@interprets(stablehlo.ReduceWindowOp)
def _reduce_window(interpreter: Interpreter, op: stablehlo.ReduceWindowOp, *operands: Array) -> Results:
    inputs, inits = operands[: len(op.results)], operands[len(op.results) :]
    taps = (taps_of(x, init, windows_of(op)) for x, init in zip(inputs, inits, strict=True))
    return _combine(interpreter, op, inits, zip(*taps, strict=True))


@interprets(stablehlo.WhileOp)
def _while(interpreter: Interpreter, op: stablehlo.WhileOp, *inits: Array) -> Results:
    carried: Sequence[Array] = inits
    while interpreter.run_region(op.cond, carried)[0]:
        carried = interpreter.run_region(op.body, carried)
    return results_of(op, carried)


@interprets(stablehlo.IfOp)
def _if(interpreter: Interpreter, op: stablehlo.IfOp, condition: Array) -> Results:
    return results_of(op, interpreter.run_region(op.true_branch if condition else op.false_branch))


@interprets(stablehlo.CaseOp)
def _case(interpreter: Interpreter, op: stablehlo.CaseOp, index: Array) -> Results:
    return results_of(op, interpreter.run_region(op.branches[int(index) if 0 <= index < len(op.branches) else -1]))
