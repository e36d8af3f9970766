"""Which ops may run where the program would not have run them.

MLIR calls some ops pure that can trap. Their definitions stay as MLIR's, since the verifier of affine symbols asks
for that purity, and the passes ask here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from odsgen.ir import (
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineKind,
    AffineMapAttr,
    IntegerSetAttr,
    MemRefType,
    Operation,
)
from odsgen.ir.effects import is_memory_effect_free, is_pure

_DIVISIONS = (AffineKind.MOD, AffineKind.FLOORDIV, AffineKind.CEILDIV)
# Ops that pass values between the lanes of a GPU, so that their results depend on which lanes run them.
_CONVERGENT = ("gpu.rotate", "gpu.shuffle", "gpu.subgroup_broadcast", "gpu.subgroup_mma_compute")


def can_speculate(op: Operation) -> bool:
    return is_pure(op) and not any(map(_may_trap, op.walk()))


def can_sink(op: Operation) -> bool:
    """Whether `op` may run on fewer paths than it does. One that can trap may, just as it may be erased if unused."""
    return is_memory_effect_free(op) and not any(inner.OPERATION_NAME in _CONVERGENT for inner in op.walk())


def may_divide_by_zero(exprs: Iterable[AffineExpr]) -> bool:
    parts = (part for expr in exprs for part in expr.walk())
    divisors = (part.rhs for part in parts if isinstance(part, AffineBinary) and part.kind in _DIVISIONS)
    return not all(isinstance(divisor, AffineConstant) and divisor.value > 0 for divisor in divisors)


def _may_invert_zero(op: Any) -> bool:
    from odsc.dialects.arith.integers import uniform_integer  # a module without arith need not load it

    base, exponent = map(uniform_integer, op.operands)
    return base in (None, 0) and (exponent is None or exponent < 0)


def _may_misfit(op: Any) -> bool:
    """The interpreter checks the sizes and strides that the source's type leaves open."""
    source = op.operands[0].type
    return not (isinstance(source, MemRefType) and source.has_static_shape and source.has_identity_layout)


_CONDITIONS: dict[str, Callable[[Any], bool]] = {
    "affine.delinearize_index": lambda op: bool(op.dynamic_basis),
    "math.ipowi": _may_invert_zero,
    "memref.cast": _may_misfit,
    "memref.collapse_shape": _may_misfit,
    "memref.expand_shape": _may_misfit,
}


def _may_trap(op: Operation) -> bool:
    for attribute in op.attributes.values():
        if isinstance(attribute, AffineMapAttr) and may_divide_by_zero(attribute.value.results):
            return True
        if isinstance(attribute, IntegerSetAttr) and may_divide_by_zero(attribute.value.constraints):
            return True
    return op.OPERATION_NAME in _CONDITIONS and _CONDITIONS[op.OPERATION_NAME](op)
