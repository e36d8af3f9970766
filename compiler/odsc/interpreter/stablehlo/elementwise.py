"""StableHLO's elementwise ops. They take arrays of any shape, so that a reduction's body can run on many at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ml_dtypes
import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import element_of
from odsc.interpreter.data import Array, dtype_of, holds_integers
from odsc.interpreter.machine import Interpreter
from odsc.interpreter.stablehlo.support import interprets
from odsgen.ir import Operation, Value


def dtype_for(value: Value) -> np.dtype[Any]:
    return dtype_of(element_of(value))


def widened(x: Array) -> Array:
    """Inexact numbers in double precision, so that an op rounds once."""
    x = np.asarray(x)
    return x if holds_integers(x) else x.astype(complex if x.dtype.kind == "c" else float)


def _extended(x: Array) -> Array:
    """Complex numbers in the widest type, for a formula that would cancel or overflow in double precision."""
    return x.astype(np.clongdouble) if x.dtype.kind == "c" else x


def convert(x: Array, dtype: np.dtype[Any]) -> Array:
    """A float beyond an integer type gives the nearest limit, and NaN gives zero."""
    x = np.asarray(x)
    if x.dtype.kind == "c" and dtype.kind != "c":
        x = x.real
    if holds_integers(x) or dtype.kind not in "iu":
        return widened(x).astype(dtype)
    limits, x = np.iinfo(dtype), widened(x)
    too_large = x >= float(limits.max)
    inside = np.where(too_large | np.isnan(x), 0, np.maximum(x, limits.min)).astype(dtype)
    return np.where(too_large, dtype.type(limits.max), inside)


def _as(kind: str, x: Array) -> Array:
    """The same bits as signed ("i") or unsigned ("u") integers."""
    return np.asarray(x).view(f"{kind}{x.itemsize}")


def _remainder(x: Array, y: Array) -> Array:
    return np.where(y == 0, x, np.fmod(x, y)) if holds_integers(x) else np.fmod(x, y)


def _divide(x: Array, y: Array) -> Array:
    if x.dtype.kind == "c":
        return np.where(np.isfinite(x) & np.isinf(y), 0, _extended(x) / y)
    return np.where(y == 0, ~y, (x - _remainder(x, y)) // y) if holds_integers(x) else x / y


def _power(x: Array, y: Array) -> Array:
    if x.dtype.kind != "i":
        return np.power(_extended(x), y)
    return np.where(y >= 0, np.power(x, np.maximum(y, 0)), np.where(abs(x) == 1, np.power(x, y & 1), 0))


def _extreme(choose: Callable[[Array, Array], Any], of_zeros: Callable[[Array, Array], Any]) -> Callable[..., Any]:
    """NumPy does not order -0.0 before 0.0."""
    return lambda x, y: np.where((x == 0) & (y == 0) & (x.dtype.kind == "f"), of_zeros(x, y), choose(x, y))


_maximum = _extreme(np.maximum, np.add)
_minimum = _extreme(np.minimum, lambda x, y: np.where(np.signbit(x.real), x, y))


def _atan2(y: Array, x: Array) -> Array:
    y, x = _extended(y), _extended(x)
    return -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)) if x.dtype.kind == "c" else np.arctan2(y, x)


def _round_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _leading_zeros(x: Array) -> Any:
    bits = _as("u", x)
    for shift in (1, 2, 4, 8, 16, 32):
        bits = bits | (bits >> shift)
    return np.bitwise_count(~bits)


def _log1p(x: Array) -> Any:
    if x.dtype.kind != "c":
        return np.log1p(x)
    x = _extended(x)
    near_zero = np.log1p(x.real * (2 + x.real) + x.imag**2) / 2 + 1j * np.angle(1 + x)
    return np.where(abs(x) < 0.5, near_zero, np.log(1 + x))


def _logistic(x: Array) -> Any:
    return np.where(x.real < 0, np.exp(x) / (1 + np.exp(x)), 1 / (1 + np.exp(-x)))


def interpret_as(functions: Mapping[type[Operation], Callable[..., Any]]) -> None:
    """Gives each op the meaning of a NumPy function, computed in double precision."""

    def apply(function: Callable[..., Any], interpreter: Interpreter, op: Operation, *operands: Array) -> Array:
        return np.asarray(function(*map(widened, operands))).astype(dtype_for(op.result))

    for op_class, function in functions.items():
        interprets(op_class)(partial(apply, function))


interpret_as(
    {
        stablehlo.AddOp: np.add,
        stablehlo.SubtractOp: np.subtract,
        stablehlo.MulOp: lambda x, y: _extended(x) * y,
        stablehlo.DivOp: _divide,
        stablehlo.RemOp: _remainder,
        stablehlo.PowOp: _power,
        stablehlo.MaxOp: _maximum,
        stablehlo.MinOp: _minimum,
        stablehlo.ClampOp: lambda low, x, high: _minimum(_maximum(x, low), high),
        stablehlo.Atan2Op: _atan2,
        stablehlo.AndOp: np.bitwise_and,
        stablehlo.OrOp: np.bitwise_or,
        stablehlo.XorOp: np.bitwise_xor,
        stablehlo.NotOp: np.invert,
        stablehlo.ShiftLeftOp: lambda x, y: _as("u", x) << _as("u", y),
        stablehlo.ShiftRightLogicalOp: lambda x, y: _as("u", x) >> _as("u", y),
        stablehlo.ShiftRightArithmeticOp: lambda x, y: _as("i", x) >> _as("i", y),
        stablehlo.ClzOp: _leading_zeros,
        stablehlo.PopulationCountOp: lambda x: np.bitwise_count(_as("u", x)),
        stablehlo.NegOp: np.negative,
        stablehlo.AbsOp: np.abs,
        stablehlo.SignOp: lambda x: np.where(x == 0, x, np.sign(_extended(x))),
        stablehlo.CeilOp: np.ceil,
        stablehlo.FloorOp: np.floor,
        stablehlo.RoundOp: _round_away,
        stablehlo.RoundNearestEvenOp: np.rint,
        stablehlo.SqrtOp: np.sqrt,
        stablehlo.RsqrtOp: lambda x: 1 / np.sqrt(x),
        stablehlo.CbrtOp: lambda x: x ** (1 / 3) if x.dtype.kind == "c" else np.cbrt(x),
        stablehlo.ExpOp: np.exp,
        stablehlo.Exp2Op: lambda x: np.exp2(_extended(x)),
        stablehlo.Log2Op: lambda x: np.log2(_extended(x)),
        stablehlo.Expm1Op: lambda x: np.where(x.imag == 0, np.expm1(x.real), np.expm1(_extended(x))),
        stablehlo.LogOp: np.log,
        stablehlo.Log1pOp: _log1p,
        stablehlo.LogisticOp: _logistic,
        stablehlo.SineOp: np.sin,
        stablehlo.CosineOp: np.cos,
        stablehlo.TanOp: np.tan,
        stablehlo.TanhOp: np.tanh,
        stablehlo.IsFiniteOp: np.isfinite,
        stablehlo.RealOp: np.real,
        stablehlo.ImagOp: np.imag,
        stablehlo.ComplexOp: lambda x, y: np.stack(np.broadcast_arrays(x, y), -1).view(complex)[..., 0],
    }
)


@interprets(stablehlo.SelectOp)
def _select(interpreter: Interpreter, op: stablehlo.SelectOp, mask: Array, on_true: Array, on_false: Array) -> Array:
    return np.where(mask, on_true, on_false)


@interprets(stablehlo.ConvertOp)
def _convert(interpreter: Interpreter, op: stablehlo.ConvertOp, x: Array) -> Array:
    return convert(x, dtype_for(op.result))


@interprets(stablehlo.BitcastConvertOp)
def _bitcast(interpreter: Interpreter, op: stablehlo.BitcastConvertOp, x: Array) -> Array:
    dtype = dtype_for(op.result)
    if dtype.itemsize > x.itemsize:
        return np.ascontiguousarray(x).view(dtype)[..., 0]
    return (x[..., None] if dtype.itemsize < x.itemsize else x).view(dtype)


_COMPARISONS = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "GE": np.greater_equal,
    "GT": np.greater,
    "LE": np.less_equal,
    "LT": np.less,
}


def total_order(x: Array) -> Array:
    bits = _as("i", x)
    return np.where(bits < 0, bits ^ np.iinfo(bits.dtype).max, bits)


@interprets(stablehlo.CompareOp)
def _compare(interpreter: Interpreter, op: stablehlo.CompareOp, x: Array, y: Array) -> Array:
    is_total = op.compare_type is not None and op.compare_type.name == "TOTALORDER" and x.dtype.kind not in "biuc"
    return np.asarray(_COMPARISONS[op.comparison_direction.name](*map(total_order if is_total else widened, (x, y))))


@interprets(stablehlo.ReducePrecisionOp)
def _reduce_precision(interpreter: Interpreter, op: stablehlo.ReducePrecisionOp, x: Array) -> Array:
    return reduce_precision(x, op.exponent_bits, op.mantissa_bits)


def reduce_precision(x: Array, exponent_bits: int, mantissa_bits: int) -> Array:
    own, rounded = ml_dtypes.finfo(x.dtype), widened(x)
    if mantissa_bits < own.nmant:
        step = np.ldexp(1.0, np.maximum(np.frexp(rounded)[1] - 1, own.minexp) - mantissa_bits)
        rounded = np.rint(rounded / step) * step
    if exponent_bits < own.nexp:
        bias, size = 2 ** (exponent_bits - 1) - 1, abs(rounded)
        rounded = np.copysign(np.select([size >= 2.0 ** (bias + 1), size < 2.0 ** (1 - bias)], [np.inf, 0], size), x)
    return np.asarray(rounded).astype(x.dtype)
