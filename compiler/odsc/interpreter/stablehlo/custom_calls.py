"""Custom calls: those that a package defines, and those that need none."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.stablehlo.custom_calls import Letters, known_call
from odsc.interpreter.data import Array, Fault
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.stablehlo.elementwise import convert, dtype_for, widened
from odsc.interpreter.stablehlo.numerics import cholesky, solve
from odsc.interpreter.stablehlo.regions import top_k
from odsc.interpreter.stablehlo.support import interprets
from odsc.registry import resolved_call
from odsgen.ir import Operation


def _potrf(op: Operation, letters: Letters, a: Array) -> Sequence[Array]:
    """The second result is the size of the first leading minor that is not positive definite, or 0."""
    is_lower, failures = letters["uplo"] == "L", np.zeros(a.shape[:-2], int)
    factors, triangle = cholesky(a, is_lower), np.tri(a.shape[-1], dtype=bool)
    for size in range(a.shape[-1], 0, -1) if np.isnan(factors).any() else ():
        failures = np.where(np.isnan(cholesky(a[..., :size, :size], is_lower)[..., 0, 0]), size, failures)
    return np.where(triangle if is_lower else triangle.T, factors, a), failures


def _trsm(op: Operation, letters: Letters, a: Array, b: Array) -> Sequence[Array]:
    is_lower = (letters["uplo"] == "L") == (letters["trans_x"] == "N")
    a = {"N": a, "T": a.mT, "C": a.conj().mT}[letters["trans_x"]]
    return [solve(a, b, is_left=letters["side"] == "L", is_lower=is_lower, is_unit=letters["diag"] == "U")]


def _getrf(op: Operation, letters: Letters, matrices: Array) -> Sequence[Array]:
    factors, swaps, failures = widened(matrices), *(np.zeros(shape_of(each), int) for each in op.results[1:])
    for at in np.ndindex(failures.shape):
        a = factors[at]
        for k in range(swaps.shape[-1]):
            chosen = k + int(np.argmax(abs(a[k:, k].real) + abs(a[k:, k].imag)))
            a[[k, chosen]], swaps[*at, k] = a[[chosen, k]], chosen + 1
            if a[k, k] == 0:
                failures[at] = failures[at] or k + 1
            else:
                a[k + 1 :, k] /= a[k, k]
            a[k + 1 :, k + 1 :] -= np.outer(a[k + 1 :, k], a[k, k + 1 :])
    return factors, swaps, failures


_CALLS: dict[str, Callable[..., Sequence[Array]]] = {
    "potrf": _potrf,
    "trsm": _trsm,
    "getrf": _getrf,
    "mhlo.topk": lambda op, letters, x: top_k(x, shape_of(op.results[0])[-1]),
    "mhlo.erf": lambda op, letters, x: [np.vectorize(math.erf, [float])(widened(x))],
    "Sharding": lambda op, letters, x: [x],
}


@interprets(stablehlo.CustomCallOp)
def _custom_call(interpreter: Interpreter, op: stablehlo.CustomCallOp, *operands: Array) -> Results:
    if (body := resolved_call(op)) is not None:
        return results_of(op, interpreter.run_region(body, operands))
    if (call := known_call(op)) is None:
        raise Fault(f"calls '{op.call_target_name}', which no installed package defines")
    arrays = _CALLS[call.name](op, call.letters, *operands)
    return results_of(op, list(map(convert, arrays, map(dtype_for, op.results))))
