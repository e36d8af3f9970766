"""StableHLO's contractions, reductions and control flow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.tensors import Padding, Window, dot_dimensions, others, pick, shape_of, windows_of
from odsc.interpreter.data import Fault
from odsc.interpreter.machine import Interpreter, interprets, results_of
from odsc.interpreter.stablehlo.elementwise import Array, convert, dtype_for, widened
from odsc.interpreter.stablehlo.movement import pad
from odsgen.ir import Operation


def _factor(x: Array, op: Operation) -> Array:
    """Integers are multiplied in the result's type, and floats in double precision."""
    return widened(convert(x, dtype_for(op.result)) if x.dtype.kind in "biu" else x)


def _grouped(x: Array, groups: Sequence[Sequence[int]]) -> Array:
    """`x` with one dimension for each group of its own."""
    return x.transpose([axis for group in groups for axis in group]).reshape([prod(pick(x.shape, g)) for g in groups])


@interprets(stablehlo.DotGeneralOp)
def _dot(interpreter: Interpreter, op: stablehlo.DotGeneralOp, *operands: Array) -> Array:
    lhs, rhs = map(_grouped, (_factor(x, op) for x in operands), dot_dimensions(op))
    return convert(lhs @ rhs.swapaxes(1, 2), dtype_for(op.result)).reshape(shape_of(op.result))


def _taps(x: Array, value: Any, windows: Sequence[Window]) -> Iterator[Array]:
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
    numbers = op.dimension_numbers
    image, kernel = _factor(lhs, op).transpose(numbers.input), _factor(rhs, op).transpose(numbers.kernel)
    kernel = np.flip(kernel, tuple(axis for axis, flip in enumerate(op.window_reversal or (), 2) if flip))
    images = [
        part for half in np.split(image, op.batch_group_count) for part in np.split(half, op.feature_group_count, 1)
    ]
    total = np.zeros(pick(shape_of(op.result), numbers.output), image.dtype)
    for part, filters, sums in zip(
        images, np.split(kernel, len(images), 1), np.split(total, len(images), 1), strict=True
    ):
        for tap, at in zip(_taps(part, 0, windows_of(op)), np.ndindex(kernel.shape[2:]), strict=True):
            sums += np.einsum("bi...,io->bo...", tap, filters[:, :, *at])
    return convert(total.transpose(np.argsort(numbers.output)), dtype_for(op.result))


def _combine(interpreter: Interpreter, op: Operation, inits: Sequence[Array], terms: Iterable[Sequence[Array]]) -> Any:
    """Runs the body on whole arrays, once for each term."""
    dtypes, shape = list(map(dtype_for, op.results)), shape_of(op.results[0])
    totals: Sequence[Array] = list(map(convert, inits, dtypes))
    for term in terms:
        totals = interpreter.run_region(op.regions[0], [*totals, *map(convert, term, dtypes)])
    return results_of(op, [np.broadcast_to(total, shape) for total in totals])


@interprets(stablehlo.ReduceOp)
def _reduce(interpreter: Interpreter, op: stablehlo.ReduceOp, *operands: Array) -> Any:
    inputs, inits = operands[: len(op.results)], operands[len(op.results) :]
    groups = [sorted(op.dimensions), *([axis] for axis in others(inputs[0].ndim, op.dimensions))]
    return _combine(interpreter, op, inits, zip(*(_grouped(x, groups) for x in inputs), strict=True))


@interprets(stablehlo.ReduceWindowOp)
def _reduce_window(interpreter: Interpreter, op: stablehlo.ReduceWindowOp, *operands: Array) -> Any:
    inputs, inits = operands[: len(op.results)], operands[len(op.results) :]
    taps = (_taps(x, init, windows_of(op)) for x, init in zip(inputs, inits, strict=True))
    return _combine(interpreter, op, inits, zip(*taps, strict=True))


@interprets(stablehlo.WhileOp)
def _while(interpreter: Interpreter, op: stablehlo.WhileOp, *inits: Array) -> Any:
    carried: Sequence[Array] = inits
    while interpreter.run_region(op.cond, carried)[0]:
        carried = interpreter.run_region(op.body, carried)
    return results_of(op, carried)


@interprets(stablehlo.IfOp)
def _if(interpreter: Interpreter, op: stablehlo.IfOp, condition: Array) -> Any:
    return results_of(op, interpreter.run_region(op.true_branch if condition else op.false_branch))


@interprets(stablehlo.CaseOp)
def _case(interpreter: Interpreter, op: stablehlo.CaseOp, index: Array) -> Any:
    return results_of(op, interpreter.run_region(op.branches[int(index) if 0 <= index < len(op.branches) else -1]))


@interprets(stablehlo.CustomCallOp)
def _custom_call(interpreter: Interpreter, op: stablehlo.CustomCallOp, *operands: Array) -> Any:
    from odsc.passes.graph.extensions import resolved_call  # the passes import the interpreter

    if (body := resolved_call(op)) is None:
        raise Fault(f"calls '{op.call_target_name}', which no installed package defines")
    return results_of(op, interpreter.run_region(body, operands))
