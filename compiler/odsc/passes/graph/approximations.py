"""Puts straight-line arithmetic, which vectorises, in place of calls to the C library."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ods_dialects import arith
from odsc.passes import Analyses, Pass
from odsc.passes.graph.numbers import Integer, Real
from odsgen.ir import InsertionPoint, Operation, Type, bf16, f16, f32, f64, i32, located_at


class _Precision(NamedTuple):
    exp_terms: int
    log_terms: int
    ln2_high: float  # has so few bits that its product with any exponent is exact
    ln2_low: float


_PRECISIONS: dict[Type, _Precision] = {
    f32: _Precision(7, 4, 22713 / 2**15, 1.4286068203094173e-06),
    f64: _Precision(13, 10, 2977044471 / 2**32, 1.9082149292705877e-10),
}


def _polynomial(x: Real, coefficients: Sequence[float]) -> Real:
    """The constant term comes first."""
    total = x.like(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total.multiply_add(x, coefficient)
    return total


def _limited(x: Real, low: float, high: float) -> Real:
    """NaN stays. Unlike `maximum` and `minimum`, each side is one instruction on x86."""
    x = x.unless(x < low, low)
    return x.unless(x > high, high)


def _power_of_two(exponent: Integer, like: Real) -> Any:
    format = like.type.format
    return ((exponent + format.bias) << format.fraction_bits).reinterpreted(like.type)


def _split_exp(x: Real) -> tuple[Integer, Real]:
    """`n` and `p` such that exp(x) is 2**n * (1 + p)."""
    precision = _PRECISIONS[x.type]
    shift = x.like(1.5 * 2**x.type.format.fraction_bits)  # adding this leaves a whole number in the low bits
    shifted = x.multiply_add(1 / math.log(2), shift)
    n = shifted - shift
    rest = n.multiply_add(-precision.ln2_low, n.multiply_add(-precision.ln2_high, x))
    series = _polynomial(rest, [1 / math.factorial(k) for k in range(2, precision.exp_terms + 1)])
    return shifted.bits() - shift.bits(), series.multiply_add(rest * rest, rest)


def _scaled(x: Real, exponent: Integer) -> Any:
    """`x * 2**exponent`, in two steps so that the result may be subnormal or infinite."""
    half = exponent >> 1
    return x * _power_of_two(half, x) * _power_of_two(exponent - half, x)


def exp(x: Real) -> Any:
    limit = (x.type.format.bias + x.type.format.fraction_bits + 2) * math.log(2)
    is_zero = x < -limit  # a product that underflows is slow, and masked scores are common
    n, p = _split_exp(x.unless(x > limit, limit).unless(is_zero, 0))
    return _scaled(p + 1, n).unless(is_zero, 0)


def _flat_point(x: Real) -> float:
    """Past this, exp(-x) is lost beside 1."""
    return (x.type.format.fraction_bits + 3) * math.log(2)


def _small_expm1(x: Real) -> Any:
    n, p = _split_exp(x)
    scale = _power_of_two(n, x)
    return p.multiply_add(scale, scale - 1)


def expm1(x: Real) -> Any:
    flat = _flat_point(x)
    return _small_expm1(_limited(x, -flat, flat)).copysign(x).unless(x > flat, exp(x))


def tanh(x: Real) -> Any:
    twice = 2 * abs(x)
    grown = _small_expm1(twice.unless(twice > _flat_point(x), _flat_point(x)))
    return (grown / (grown + 2)).copysign(x)


def log(x: Real) -> Any:
    """With x = 2**n * m and m near 1, log(m) is 2 * atanh(s) for s = (m - 1) / (m + 1)."""
    format, precision = x.type.format, _PRECISIONS[x.type]
    is_subnormal = x < 2.0 ** (1 - format.bias)
    bits = x.unless(is_subnormal, x * 2**format.fraction_bits).bits()
    exponent = (bits - x.like(math.sqrt(0.5)).bits()) >> format.fraction_bits
    f = (bits - (exponent << format.fraction_bits)).reinterpreted(x.type) - 1
    n = exponent.to(i32).to(x.type) - x.like(format.fraction_bits).choose(is_subnormal, 0)
    s = f / (2 + f)
    square = s * s
    series = square * _polynomial(square, [2 / (2 * k + 3) for k in range(precision.log_terms)])
    result = n.multiply_add(precision.ln2_high, f + s.multiply_add(series - f, n * precision.ln2_low))
    return result.choose(x < math.inf, x).unless(x < 0, math.nan).unless(x.equals(0), -math.inf)


def log1p(x: Real) -> Any:
    rounded = 1 + x
    lost = (x - (rounded - 1)) / rounded
    return (log(rounded) + lost.choose(lost.is_finite(), 0)).copysign(x)


@functools.cache
def _fitted(function: Callable[[float], float], degree: int, low: float, high: float) -> Sequence[float]:
    """The polynomial through the Chebyshev points, which is nearly the best one."""
    import numpy as np
    from numpy.polynomial import Chebyshev, Polynomial

    return list(Chebyshev.interpolate(np.vectorize(function), degree, [low, high]).convert(kind=Polynomial).coef)


_ERFC_IS_ZERO = 10.5


def _erfc_tail(u: float) -> float:
    """erfc(x) * exp(x * x) * (x + 2) is smooth in u = (x - 2) / (x + 2)."""
    x = 2 * (1 + u) / (1 - u)
    return math.erfc(x) * math.exp(x * x) * (x + 2)


def _erf_over_x(square: float) -> float:
    return math.erf(math.sqrt(square)) / math.sqrt(square)


def erfc(x: Real) -> Any:
    size = abs(x).unless(abs(x) > _ERFC_IS_ZERO, _ERFC_IS_ZERO)
    reciprocal = 1 / (size + 2)
    tail = _polynomial((size - 2) * reciprocal, _fitted(_erfc_tail, 9, -1, 0.7)) * reciprocal
    head = (size.bits() & -4096).reinterpreted(x.type)  # its square is exact
    n, p = _split_exp(-(head * head))
    small = _scaled(p.multiply_add(tail, tail) * _polynomial((head - size) * (head + size), _EXP_NEAR_ZERO), n)
    return small.unless(x < 0, 2 - small)


def erf(x: Real) -> Any:
    near_zero = x * _polynomial(x * x, _fitted(_erf_over_x, 6, 0, 1))
    return near_zero.choose(abs(x) < 1, (1 - erfc(abs(x))).copysign(x))


_EXP_NEAR_ZERO = [1 / math.factorial(k) for k in range(5)]
_IN_DOUBLE = {f"math.{function.__name__}": function for function in (exp, expm1, tanh, log, log1p)}
_IN_SINGLE = _IN_DOUBLE | {"math.erf": erf, "math.erfc": erfc}


@dataclass
class ApproximateMath(Pass):
    """Expand scalar exp, log, tanh, erf and their kin into arithmetic, where they are marked fastmath<afn>."""

    NAME = "math-approximate"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        found = [inner for inner in op.walk() if _can_expand(inner)]
        for call in found:
            x = Real(call.result.type, call.operands[0])
            with InsertionPoint(call), located_at(call):
                result = _IN_SINGLE[call.OPERATION_NAME](x if x.type is f64 else x.to(f32)).to(x.type)
            call.result.replace_all_uses_with(result.value)
            call.erase()
        if not found:
            analyses.preserve_all()


def _can_expand(op: Any) -> bool:
    if op.OPERATION_NAME not in _IN_SINGLE or arith.FastMathFlags.afn not in op.fastmath:
        return False
    return op.result.type in (f16, bf16, f32) or (op.result.type is f64 and op.OPERATION_NAME in _IN_DOUBLE)
