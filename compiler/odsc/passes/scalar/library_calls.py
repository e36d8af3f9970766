"""`math-expand-library-calls`: the C library's functions as arithmetic, for machines that have no such library.

Each function stays in f32 or f64, whichever it is given. It computes garbage for special arguments, and then selects.
"""

from __future__ import annotations

import decimal
import functools
import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import inf, nan
from typing import Any

from ods_dialects import arith, scf, vector
from ods_dialects.math import TruncOp
from odsc.dialects._utils.builders import inside
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.scalar import approximations, pairs
from odsc.passes.scalar.approximations import exp_limit, ldexp, signed_power, with_limits_of_log
from odsc.passes.scalar.numbers import Integer, Real
from odsc.passes.scalar.numbers.reals import method
from odsc.passes.scalar.pairs import LN2, PI, PRECISE, Pair, fma, series
from odsgen.ir import Block, IntegerType, Operation, Type, Value, VectorType, bf16, f16, f32, f64, i64, index

_trunc = method(TruncOp)


def _odd(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    """Extends a function of positive numbers, which is x + O(x**3) near zero, by its symmetry."""

    def extended(x: Real) -> Real:
        size, tiny = abs(x), 2.0 ** -(x.type.format.fraction_bits // 2 + 2)
        result = function(size)
        return result.unless(x < 0, -result).choose(size > tiny, x)

    return extended


def sincos(x: Real) -> tuple[Real, Real]:
    sine, cosine, quarters = pairs.sine_and_cosine(abs(x))

    def turned(by: Integer) -> Real:
        size = sine.high.choose((by & 1).equals(0), cosine.high)
        return size.choose((by & 2).equals(0), -size)

    return turned(quarters.unless(x.bits() < 0, quarters + 2)), turned(quarters + 1)


@_odd
def tan(x: Real) -> Real:
    sine, cosine, quarters = pairs.sine_and_cosine(x)
    is_odd = (quarters & 1).equals(1)
    return (sine.unless(is_odd, -cosine) / cosine.unless(is_odd, sine)).high


def _other_leg(x: Real) -> Pair:
    return (Pair(-x) * x + 1).sqrt()


@_odd
def asin(x: Real) -> Real:
    return pairs.angle(Pair(x), _other_leg(x)).high


def _upper_angle(y: Pair, x: Real) -> Real:
    angle = pairs.angle(y, Pair(abs(x)))
    return angle.high.unless(x.bits() < 0, (-angle + PI).high)


def atan2(y: Real, x: Real) -> Real:
    """A point at infinity, and the origin, give way to a finite point in the same direction."""
    is_far = x.is_inf() | y.is_inf()
    rise, run = (each.unless(is_far, (each * 0).unless(each.is_inf(), 1)) for each in (abs(y), abs(x)))
    return _upper_angle(Pair(rise), run.unless((rise + run).equals(0), 1).copysign(x)).copysign(y)


def _hyperbolic(x: Real, sign: int) -> Real:
    """(exp(x) + sign * exp(-x)) / 2, scaled last so that it overflows no sooner than it must."""
    grown, n = pairs.exp(Pair(x))
    shrunk = Pair(ldexp(x.like(sign), -2 * n.minimum(x.type.width // 2))) / grown
    return ldexp((grown + shrunk).high, n - 1).unless(x > exp_limit(x), inf)


def _area(x: Real, sign: int) -> Real:
    """log(x + sqrt(x * x + sign)). A huge `x` is not squared, since that sum is then just twice it."""
    is_huge = x > 2**x.type.format.fraction_bits
    logarithm = pairs.log(((Pair(x) * x + sign).sqrt() + x).unless(is_huge, x))
    return logarithm.unless(is_huge, logarithm + LN2).high.choose(x < inf, x)


@_odd
def atanh(x: Real) -> Real:
    return (pairs.log((Pair(x) + 1) / (Pair(-x) + 1)).high * 0.5).choose(x < 1, nan).unless(x.equals(1), inf)


def log10(x: Real) -> Real:
    return with_limits_of_log((pairs.log(Pair(x)) * (1 / Fraction(PRECISE.ln(10)))).high, x)


def cbrt(x: Real) -> Real:
    """One step of Newton's method, from a guess that has more than half of its bits right."""
    guess = approximations.exp2(approximations.log2(abs(x)) * (1 / 3)).copysign(x)
    root = (Pair(x) / guess / guess - guess).high.multiply_add(1 / 3, guess)
    return root.choose(x.is_finite() & ~x.equals(0), x)


def _positive_power(x: Real, y: Pair) -> Real:
    """The exponential magnifies the logarithm's error up to 745 times."""
    logarithm = pairs.log(Pair(x), in_pairs=3)
    rough = with_limits_of_log(logarithm.high, x) * y.high
    grown, n = pairs.exp(logarithm * y)
    return ldexp(grown.high, n).choose(abs(rough) < exp_limit(x), (rough * inf).unless(rough < 0, 0))


def powf(x: Real, y: Real) -> Real:
    return approximations.powf(x, y, lambda size, exponent: _positive_power(size, Pair(exponent)))


def fpowi(x: Real, n: Integer) -> Real:
    """The two halves are exact for any exponent that leaves the power finite and not zero."""
    y = Pair((n & -4096).to(x.type)) + (n & 4095).to(x.type)
    return signed_power(_positive_power(abs(x), y), x, y.high, (n & 1).equals(1))


_ROOT_PI = PRECISE.sqrt(PRECISE.divide(PI.numerator, PI.denominator))
_ERF_SWITCH, _ERFC_CENTRE = 0.5, 3
_ERFC_TAILS: dict[Type, tuple[int, float]] = {f32: (10, 10.5), f64: (23, 27.5)}  # the degree, and where erfc is zero


def _erfc_tail(u: Decimal) -> Decimal:
    """erfc(x) * exp(x * x) * (x + 1/2), by Laplace's continued fraction. It is nearly flat in u = (x - c) / (x + c)."""
    x = denominator = _ERFC_CENTRE * (1 + u) / (1 - u)
    for k in range(int(600 / x) + 50, 0, -1):
        denominator = x + k / (2 * denominator)
    return (2 * x + 1) / (2 * denominator * _ROOT_PI)


@functools.cache
def _erfc_polynomial(degree: int, end: float) -> list[Fraction]:
    """As `fitted`, which is itself too coarse for f64, but in Newton's form and with more digits."""
    low, high = ((x - _ERFC_CENTRE) / (x + _ERFC_CENTRE) for x in (_ERF_SWITCH, end))
    fractions = (math.sin(math.pi * (k + 0.5) / (2 * degree + 2)) ** 2 for k in range(degree + 1))
    with decimal.localcontext(PRECISE):
        nodes = [Decimal(low + (high - low) * each) for each in fractions]
        terms = [_erfc_tail(node) for node in nodes]
        for order in range(1, degree + 1):
            for k in range(degree, order - 1, -1):
                terms[k] = (terms[k] - terms[k - 1]) / (nodes[k] - nodes[k - order])
        for order in reversed(range(degree)):
            for k in range(order, degree):
                terms[k] -= nodes[order] * terms[k + 1]
    return [Fraction(term) for term in terms]


def _erfc_far(x: Real) -> Real:
    degree, end = _ERFC_TAILS[x.type]
    tail = Pair((x - _ERFC_CENTRE) / (x + _ERFC_CENTRE)).polynomial(_erfc_polynomial(degree, end), 1)
    shrunk, n = pairs.exp(Pair(-x) * x)
    return ldexp((shrunk * tail / (Pair(x) + 0.5)).high, n).unless(x > end, 0)


def _erf_near(x: Real) -> Real:
    terms = series(lambda k: 2 * (-1) ** k / Fraction(_ROOT_PI) / (math.factorial(k) * (2 * k + 1)), _ERF_SWITCH**2, x)
    return (Pair(x * x).polynomial(terms, 1) * x).high


def erf(x: Real) -> Real:
    return _erf_near(x).choose(abs(x) < _ERF_SWITCH, 1 - _erfc_far(abs(x))).copysign(x)


def erfc(x: Real) -> Real:
    far = _erfc_far(abs(x))
    return (1 - _erf_near(x)).choose(abs(x) < _ERF_SWITCH, far.unless(x < 0, 2 - far))


def round_half_away(x: Real) -> Real:
    whole = _trunc(x)
    return whole.unless(abs(x - whole) >= 0.5, whole + x.like(1).copysign(x))


def remf(x: Real, y: Real) -> Real:
    """Long division, by `y` times a power of two that keeps each quotient a whole float, so no step rounds."""
    format, divisor = x.type.format, abs(y)
    fraction_mask = 2**format.fraction_bits - 1
    normal = divisor.unless(divisor < 1, divisor * 2**format.fraction_bits)
    significand = ((normal.bits() & fraction_mask) | x.like(1).bits()).reinterpreted(x.type)
    loop = scf.WhileOp([x.type], [abs(x).choose(x.is_finite() & (divisor > 0), nan).value])
    tested, rest = (Real(x.type, region.append(Block([x.type])).arguments[0]) for region in loop.regions)
    with inside(loop.before):
        scf.ConditionOp((tested >= divisor).value, [tested.value])
    with inside(loop.after):
        scale = (rest.bits() & ~fraction_mask).reinterpreted(x.type)
        step = significand * scale * 2.0 ** (1 - format.fraction_bits)
        step = step.unless(step < divisor, divisor)
        left = fma(-_trunc(rest / step), step, rest)
        scf.YieldOp([left.unless(left < 0, left + step).value])  # the quotient may have rounded up
    return Real(x.type, loop.results[0]).copysign(x)


_REUSED = ("exp", "exp2", "expm1", "log", "log2", "log1p", "tanh")
_FUNCTIONS: dict[str, Callable[..., Real | tuple[Real, Real]]] = {
    **{f"math.{name}": getattr(approximations, name) for name in _REUSED},
    "math.sin": lambda x: sincos(x)[0],
    "math.cos": lambda x: sincos(x)[1],
    "math.sincos": sincos,
    "math.tan": tan,
    "math.asin": asin,
    "math.acos": lambda x: _upper_angle(_other_leg(x), x),
    "math.atan": lambda x: atan2(x, x.like(1)),
    "math.atan2": atan2,
    "math.sinh": _odd(lambda x: _hyperbolic(x, -1)),
    "math.cosh": lambda x: _hyperbolic(abs(x), 1),
    "math.asinh": _odd(lambda x: _area(x, 1)),
    "math.acosh": lambda x: _area(x, -1).choose(x >= 1, nan),
    "math.atanh": atanh,
    "math.log10": log10,
    "math.cbrt": cbrt,
    "math.erf": erf,
    "math.erfc": erfc,
    "math.powf": powf,
    "math.fpowi": fpowi,
    "math.round": round_half_away,
    "arith.remf": remf,
}
_FLOATS = (f16, bf16, f32, f64)


def _widened(value: Value) -> Any:
    if value.type in _FLOATS:
        return Real(value.type, value).to(f64 if value.type is f64 else f32)
    extend = arith.IndexCastOp if value.type is index else arith.ExtSIOp
    return Integer(i64, value if value.type is i64 else extend(i64, value).result)


def _on_scalars(op: Operation, operands: Sequence[Value]) -> list[Value]:
    results = _FUNCTIONS[op.OPERATION_NAME](*map(_widened, operands))
    return [each.to(operands[0].type).value for each in (results if isinstance(results, tuple) else [results])]


def _lane_type(op: Operation, type: Type) -> Type:
    lane = type.element_type if isinstance(type, VectorType) and not type.is_scalable else type
    if lane in (*_FLOATS, index) or (isinstance(lane, IntegerType) and lane.width <= i64.width):
        return lane
    raise op.op_error(
        f"cannot be expanded on '{type}', only on scalars and fixed vectors of f16, bf16, f32, f64 and up to i64"
    )


def _expand(op: Operation, operands: Sequence[Value], _: Conversion) -> list[Value]:
    type, lanes = operands[0].type, [_lane_type(op, operand.type) for operand in operands]
    if not isinstance(type, VectorType):
        return _on_scalars(op, operands)
    columns = [
        vector.ToElementsOp([lane] * type.num_elements, operand).results
        for lane, operand in zip(lanes, operands, strict=True)
    ]
    rows = [_on_scalars(op, row) for row in zip(*columns, strict=True)]
    return [vector.FromElementsOp(type, column).results[0] for column in zip(*rows, strict=True)]


class ExpandLibraryCalls(Pass):
    """Expand each math op that would call the C library, and arith.remf, into arithmetic"""

    NAME = "math-expand-library-calls"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, Lowerings(dict.fromkeys(_FUNCTIONS, _expand)))
