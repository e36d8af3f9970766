"""One element of each elementwise op, from an element of each operand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ods_dialects import chlo, stablehlo
from odsc.dialects._utils.tensors import element_of
from odsc.passes.scalar.numbers import Complex, Integer, Number, Real
from odsgen.ir import Operation

_CHLO_METHODS = (
    *("square", "conj", "tan", "sinh", "cosh", "asin", "acos", "atan", "asinh", "acosh", "atanh", "_asin_acos_kernel"),
    *("erf", "erfc", "erf_inv", "lgamma", "digamma", "polygamma", "zeta", "bessel_i1e"),
    *("is_inf", "is_pos_inf", "is_neg_inf", "next_after", "mulhi"),
)

# The method of the first operand that computes each op.
_METHODS: dict[type[Operation], str] = {
    stablehlo.AddOp: "__add__",
    stablehlo.SubtractOp: "__sub__",
    stablehlo.MulOp: "__mul__",
    stablehlo.DivOp: "__truediv__",
    stablehlo.RemOp: "__mod__",
    stablehlo.PowOp: "__pow__",
    stablehlo.MaxOp: "maximum",
    stablehlo.MinOp: "minimum",
    stablehlo.Atan2Op: "atan2",
    stablehlo.AndOp: "__and__",
    stablehlo.OrOp: "__or__",
    stablehlo.XorOp: "__xor__",
    stablehlo.NotOp: "__invert__",
    stablehlo.ShiftLeftOp: "shift_left",
    stablehlo.ShiftRightLogicalOp: "shift_right_logical",
    stablehlo.ShiftRightArithmeticOp: "shift_right_arithmetic",
    stablehlo.ClzOp: "leading_zeros",
    stablehlo.PopulationCountOp: "population",
    stablehlo.NegOp: "__neg__",
    stablehlo.AbsOp: "__abs__",
    stablehlo.SignOp: "sign",
    stablehlo.CeilOp: "ceil",
    stablehlo.FloorOp: "floor",
    stablehlo.RoundOp: "round",
    stablehlo.RoundNearestEvenOp: "round_even",
    stablehlo.SqrtOp: "sqrt",
    stablehlo.RsqrtOp: "rsqrt",
    stablehlo.CbrtOp: "cbrt",
    stablehlo.ExpOp: "exp",
    stablehlo.Exp2Op: "exp2",
    stablehlo.Log2Op: "log2",
    stablehlo.Expm1Op: "expm1",
    stablehlo.LogOp: "log",
    stablehlo.Log1pOp: "log1p",
    stablehlo.LogisticOp: "logistic",
    stablehlo.SineOp: "sin",
    stablehlo.CosineOp: "cos",
    stablehlo.TanOp: "tan",
    stablehlo.TanhOp: "tanh",
    stablehlo.IsFiniteOp: "is_finite",
    stablehlo.RealOp: "real",
    stablehlo.ImagOp: "imag",
    **{chlo.DIALECT.operations[f"chlo.{name}"]: name for name in _CHLO_METHODS},
}


def _compare(op: stablehlo.CompareOp, lhs: Number, rhs: Number) -> Integer:
    relation = op.comparison_direction.name.lower()
    if op.compare_type is stablehlo.ComparisonType.TOTALORDER and isinstance(lhs, Real):
        return lhs.total_order().compare(relation, lhs.like(rhs).total_order())
    return lhs.compare(relation, rhs)


_FUNCTIONS: dict[type[Operation], Callable[..., Any]] = {
    stablehlo.CompareOp: _compare,
    stablehlo.SelectOp: lambda op, mask, on_true, on_false: on_true.choose(mask, on_false),
    stablehlo.ClampOp: lambda op, low, x, high: x.maximum(low).minimum(high),
    stablehlo.ConvertOp: lambda op, x: x.to(element_of(op.result)),
    stablehlo.ComplexOp: lambda op, real, imag: Complex.joined(real, imag),
    stablehlo.ReducePrecisionOp: lambda op, x: x.reduce_precision(op.exponent_bits, op.mantissa_bits),
}

ELEMENTWISE = frozenset([*_METHODS, *_FUNCTIONS])
# These only change where an element is read from.
VIEWS = frozenset(
    [stablehlo.BroadcastInDimOp, stablehlo.TransposeOp, stablehlo.SliceOp, stablehlo.ReverseOp, stablehlo.ReshapeOp]
)


def is_computable(op: Operation) -> bool:
    """Whether an elementwise op has a meaning for its element type."""
    return type(op) in _FUNCTIONS or hasattr(Number.kind_of(element_of(op.operands[0])), _METHODS[type(op)])


def compute(op: Operation, first: Number, *others: Number) -> Any:
    if type(op) in _FUNCTIONS:
        return _FUNCTIONS[type(op)](op, first, *others)
    return getattr(first, _METHODS[type(op)])(*others)
