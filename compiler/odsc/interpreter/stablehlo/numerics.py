"""StableHLO's transforms, linear algebra and batch normalisation, in double precision."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import others, shape_of
from odsc.interpreter.data import Array
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.stablehlo.elementwise import convert, dtype_for, widened
from odsc.interpreter.stablehlo.support import interprets

_TRANSFORMS: dict[str, Callable[..., Array]] = {
    "FFT": np.fft.fftn,
    "IFFT": np.fft.ifftn,
    "RFFT": np.fft.rfftn,
    "IRFFT": np.fft.irfftn,
}


@interprets(stablehlo.FftOp)
def _fft(interpreter: Interpreter, op: stablehlo.FftOp, x: Array) -> Array:
    shape, count = shape_of(op.result), len(op.fft_length)
    if 0 in shape:
        return np.zeros(shape, dtype_for(op.result))
    lengths = shape[-count:] if op.fft_type.name == "IRFFT" else x.shape[-count:]
    return convert(_TRANSFORMS[op.fft_type.name](widened(x), lengths, range(-count, 0)), dtype_for(op.result))


@interprets(stablehlo.CholeskyOp)
def _cholesky(interpreter: Interpreter, op: stablehlo.CholeskyOp, a: Array) -> Array:
    return convert(cholesky(a, op.lower), dtype_for(op.result))


def cholesky(a: Array, is_lower: bool) -> Array:
    factors = widened(a)
    for at in np.ndindex(a.shape[:-2]):
        try:
            factors[at] = np.linalg.cholesky(factors[at], upper=not is_lower)
        except np.linalg.LinAlgError:
            factors[at] = np.nan
        if np.isnan(factors[at]).any():
            factors[at] = np.nan
    return factors


@interprets(stablehlo.TriangularSolveOp)
def _triangular_solve(interpreter: Interpreter, op: stablehlo.TriangularSolveOp, a: Array, b: Array) -> Array:
    is_lower = op.lower == (op.transpose_a.name == "NO_TRANSPOSE")
    a = {"NO_TRANSPOSE": a, "TRANSPOSE": a.mT, "ADJOINT": a.conj().mT}[op.transpose_a.name]
    return convert(solve(a, b, is_left=op.left_side, is_lower=is_lower, is_unit=op.unit_diagonal), dtype_for(op.result))


def solve(a: Array, b: Array, *, is_left: bool, is_lower: bool, is_unit: bool) -> Array:
    """Eliminates one column at a time."""
    a, x = widened(a), widened(b)
    if not is_left:
        a, x, is_lower = a.mT, x.mT, not is_lower
    for k in range(a.shape[-1])[:: 1 if is_lower else -1]:
        if not is_unit:
            x[..., k, :] /= a[..., k, k, None]
        rest = slice(k + 1, None) if is_lower else slice(k)
        x[..., rest, :] -= a[..., rest, k, None] * x[..., None, k, :]
    return x if is_left else x.mT


def _features_last(op: Any, x: Array) -> tuple[Array, tuple[int, ...]]:
    """Also gives the other dimensions."""
    return np.moveaxis(widened(x), op.feature_index, -1), others(x.ndim - 1)


def _batch_norm_results(op: Any, whole: Array, *vectors: Array) -> Results:
    arrays = (np.moveaxis(whole, -1, op.feature_index), *vectors)
    return results_of(op, [convert(each, dtype_for(op.operand)) for each in arrays])


@interprets(stablehlo.BatchNormInferenceOp, stablehlo.BatchNormTrainingOp)
def _batch_norm(interpreter: Interpreter, op: Any, operand: Array, *vectors: Array) -> Results:
    (x, batch), (scale, offset, *given) = _features_last(op, operand), map(widened, vectors)
    mean, variance = given or (x.mean(batch), x.var(batch))
    normalized = (x - mean) / np.sqrt(variance + op.epsilon) * scale + offset
    return _batch_norm_results(op, normalized, mean, variance)


@interprets(stablehlo.BatchNormGradOp)
def _batch_norm_grad(interpreter: Interpreter, op: stablehlo.BatchNormGradOp, *operands: Array) -> Results:
    (x, batch), (outer, _) = _features_last(op, operands[0]), _features_last(op, operands[-1])
    scale, mean, variance = map(widened, operands[1:-1])
    deviation = np.sqrt(variance + op.epsilon)
    normalized = (x - mean) / deviation
    inner = outer - outer.mean(batch) - normalized * (outer * normalized).mean(batch)
    return _batch_norm_results(op, inner * scale / deviation, (outer * normalized).sum(batch), outer.sum(batch))
