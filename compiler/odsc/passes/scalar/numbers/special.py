"""The special functions of real numbers, as straight-line arithmetic. Poles and domains are XLA's."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import factorial, inf, nan, pi
from typing import TYPE_CHECKING

from odsgen.ir import f32, f64

if TYPE_CHECKING:
    from odsc.passes.scalar.numbers.integers import Integer
    from odsc.passes.scalar.numbers.reals import Real

_SHIFT = 10  # from here on, the asymptotic series below reach double precision
_EULER = 0.5772156649015329
_DIGAMMA_ROOT, _DIGAMMA_ROOT_REST = 1.4616321449683622, 9.549995429965697e-17
_BESSEL_SWITCH = 20


def polynomial(x: Real, coefficients: Sequence[float]) -> Real:
    """The constant term comes first."""
    total = x.like(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total.multiply_add(x, coefficient)
    return total


@functools.cache
def fitted(function: Callable[[float], float], degree: int, low: float, high: float) -> Sequence[float]:
    """The polynomial through the Chebyshev points, which is nearly the best one."""
    import numpy as np
    from numpy.polynomial import Chebyshev, Polynomial

    return list(Chebyshev.interpolate(np.vectorize(function), degree, [low, high]).convert(kind=Polynomial).coef)


def _in_double(function: Callable[..., Real]) -> Callable[..., Real]:
    """A formula rounds many times, so it runs in double precision."""

    @functools.wraps(function)
    def widened(x: Real, *others: Real) -> Real:
        return function(*(x.like(each).to(f64) for each in (x, *others))).to(x.type)

    return widened


@functools.cache
def _bernoulli(n: int) -> Fraction:
    return -sum((math.comb(n + 1, k) * _bernoulli(k) for k in range(n)), Fraction()) / (n + 1) if n else Fraction(1)


def _is_whole(x: Real) -> Integer:
    return x.floor().equals(x)


def _alternating(n: Real) -> Real:
    """(-1)**n for a whole number."""
    return n.like(1).choose(_is_whole(n / 2), -1)


def _erf_inv_over_x(w: float) -> float:
    """erf_inv(x) / x is smooth in w = -log(1 - x * x). Newton's method climbs to it from zero."""
    x, y = math.sqrt(-math.expm1(-w)), 0.0
    for _ in range(60):
        y += (math.erfc(y) - math.exp(-w) / (1 + x)) * math.exp(y * y) * math.sqrt(pi) / 2
    return y / x


def _erf_inv_centre(t: float) -> float:
    return _erf_inv_over_x(t + 2.5)


def _erf_inv_tail(t: float) -> float:
    return _erf_inv_over_x((t + 3) ** 2)


def erf_inv(number: Real) -> Real:
    """Polynomials give single precision, and one step of Halley's method then gives double."""
    x = number if number.type is f64 else number.to(f32)
    size = abs(x)
    w, widest = -((1 - size) * (1 + size)).log(), 3.1 if x.type is f64 else 1
    centre = polynomial(w - 2.5, fitted(_erf_inv_centre, 9, -2.5, 2.5))
    y = size * centre.choose(w < 5, polynomial(w.sqrt() - 3, fitted(_erf_inv_tail, 10, -0.77, widest)))
    if x.type is f64:
        step = (y.erf() - size).choose(size < 0.5, (1 - size) - y.erfc()) * (y * y).exp() * (math.sqrt(pi) / 2)
        y -= step / (1 + y * step)
    return y.unless(size.equals(1), inf).copysign(x).to(number.type)


@functools.cache
def _lgamma_series() -> Sequence[float]:
    """Taylor's series of lgamma(2 + t) / t, whose coefficients hold zeta(k) - 1."""

    def zeta_less_one(k: int, end: int = 200) -> float:
        tail = end / (k - 1) + 1 / 2 + k / (12 * end) - k * (k + 1) * (k + 2) / (720 * end**3)
        return math.fsum([*(float(n) ** -k for n in range(2, end)), tail * float(end) ** -k])

    return [1 - _EULER, *((-1) ** k * zeta_less_one(k) / k for k in range(2, 28))]


@_in_double
def lgamma(x: Real) -> Real:
    """A small argument is moved to 2 + t by the recurrence, which keeps the digits near the roots 1 and 2."""
    size = abs(x)
    n, log_size = size.round_even(), size.log()
    t = size - n
    product = (1 + t).choose(n < 1, 1)
    for k in range(2, _SHIFT):
        product *= (t + k).choose(n > k, 1)
    moved = product.log()
    small = t * polynomial(t, _lgamma_series()) + moved.unless(n < 2, -moved - log_size)
    stirling = [float(_bernoulli(k) / (k * (k - 1))) for k in range(2, 18, 2)]
    large = (size - 0.5) * (log_size - 1) + (
        polynomial(1 / (size * size), stirling) / size + (math.log(2 * pi) - 1) / 2
    )
    positive = small.choose(size < _SHIFT, large)
    sine = abs(t) * polynomial((pi * t).square(), [(-1) ** k / factorial(2 * k + 1) for k in range(11)])
    reflected = (-sine.log() - log_size - positive).unless(t.equals(0), inf)
    return positive.unless(x < 0, reflected).unless(size.equals(inf), inf)


@_in_double
def digamma(x: Real) -> Real:
    """Each term is taken less its value at the positive root, so that nothing cancels near it."""
    positive = x.unless(x < 0, 1 - x)
    distance = (positive - _DIGAMMA_ROOT) - _DIGAMMA_ROOT_REST
    shifted, root = positive + _SHIFT, _DIGAMMA_ROOT + _SHIFT
    series = [float(_bernoulli(k) / k) for k in range(2, 18, 2)]
    slopes = [sum(each / root ** (2 * n) for n, each in enumerate(series[k:])) for k in range(len(series))]
    slope = polynomial(1 / shifted.square(), slopes) * (1 / shifted + 1 / root)
    total = distance / shifted * (slope + 0.5) / root
    for k in reversed(range(_SHIFT)):
        total += distance / (_DIGAMMA_ROOT + k) / (positive + k)
    total += (distance / root).log1p()
    total = total.unless(x < 0, total - pi / (pi * (x - x.round_even())).tan())
    return total.unless(x.equals(inf), inf).unless((x <= 0) & _is_whole(x), nan)


def _zeta_of_positive(x: Real, q: Real) -> Real:
    """The first terms, and the formula of Euler and Maclaurin for the rest."""
    start, corrections = q + _SHIFT, x.like(0)
    for k in range(24, 0, -2):
        corrections = float(_bernoulli(k) / factorial(k)) + corrections * ((x + (k - 1)) / start) * ((x + k) / start)
    power = start ** (1 - x)
    total = (power * (1 / (x - 1) + (0.5 + corrections * x / start) / start)).unless(power.equals(0), 0)
    for k in reversed(range(_SHIFT)):
        total += (q + k) ** -x
    return total


@_in_double
def zeta(x: Real, q: Real) -> Real:
    """The terms with a negative base are the difference of two more sums."""
    is_negative, whole, sign = q < 0, q.floor(), _alternating(x)
    total = _zeta_of_positive(x, q.unless(is_negative, q - whole))
    reflected = (total + sign * _zeta_of_positive(x, (whole + 1) - q)) - sign * _zeta_of_positive(x, 1 - q)
    total = total.unless(is_negative, reflected).unless((q <= 0) & q.equals(whole), x.like(inf).choose(sign > 0, nan))
    return total.unless((x < 1) | ((q <= 0) & ~_is_whole(x)), nan).unless(x.equals(1), inf)


@_in_double
def polygamma(n: Real, x: Real) -> Real:
    derivative = _alternating(n + 1) * lgamma(n + 1).exp().round_even() * zeta(n + 1, x)
    return derivative.unless(n.equals(0), digamma(x)).choose(_is_whole(n) & (n >= 0), nan)


@_in_double
def bessel_i1e(x: Real) -> Real:
    size = abs(x)
    series = [1 / (2 * 4**k * factorial(k) * factorial(k + 1)) for k in range(36)]
    asymptotic = [math.prod(((2 * j - 1) ** 2 - 4) / (8 * j) for j in range(1, k + 1)) for k in range(26)]
    near = size * polynomial(size.square(), series) * (-size).exp()
    far = polynomial(1 / size, [each / math.sqrt(2 * pi) for each in asymptotic]) / size.sqrt()
    return near.choose(size < _BESSEL_SWITCH, far).copysign(x)
