"""The custom calls that need no package."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ods_dialects import chlo, stablehlo
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.stablehlo.custom_calls import Letters, known_call
from odsc.passes.stablehlo.expansion.arrays import Array, expands
from odsc.passes.stablehlo.expansion.linear_algebra import cholesky, lu, solve
from odsc.passes.stablehlo.expansion.regions import top_k
from odsgen.ir import Operation


def _potrf(op: Operation, letters: Letters, a: Array) -> Sequence[Array]:
    """The other triangle stays as it was."""
    is_lower, positions = letters["uplo"] == "L", Array.iota(a.shape[-1])
    factor, failures = cholesky(a, is_lower)
    return factor.choose(positions.compare("LE" if is_lower else "GE", positions.expanded(1)), a), failures


def _trsm(op: Operation, letters: Letters, a: Array, b: Array) -> Array:
    transpose = {"N": "NO_TRANSPOSE", "T": "TRANSPOSE", "C": "ADJOINT"}[letters["trans_x"]]
    is_left, is_lower, is_unit = letters["side"] == "L", letters["uplo"] == "L", letters["diag"] == "U"
    return solve(a, b, transpose, is_left=is_left, is_lower=is_lower, is_unit=is_unit)


_CALLS: dict[str, Callable[..., Array | Sequence[Array]]] = {
    "potrf": _potrf,
    "trsm": _trsm,
    "getrf": lambda op, letters, a: lu(a),
    "mhlo.topk": lambda op, letters, x: top_k(x, shape_of(op.results[0])[-1]),
    "mhlo.erf": lambda op, letters, x: Array(chlo.ErfOp(x.value).result),
    "Sharding": lambda op, letters, x: x,
}


@expands(stablehlo.CustomCallOp)
def _custom_call(op: stablehlo.CustomCallOp, *operands: Array) -> Array | Sequence[Array] | None:
    call = known_call(op)
    return None if call is None else _CALLS[call.name](op, call.letters, *operands)
