"""Special functions of one number at a time, in the widest floats. Poles and domains are XLA's."""

import math
from statistics import NormalDist

import numpy as np

from odsc.interpreter.data import Scalar

_PI = 4 * np.arctan(np.longdouble(1))
_TERMS = np.arange(2000, dtype=np.longdouble)  # after so many, two corrections give the rest of a series


def erf_inv(x: float) -> float:
    if not abs(x) < 1:
        return x * math.inf if abs(x) == 1 else math.nan
    y = -NormalDist().inv_cdf((1 - abs(x)) / 2) / math.sqrt(2)
    if abs(x) < 0.5:  # 1 - x has lost digits, which a step of Newton's method restores
        y -= (math.erf(y) - abs(x)) * math.exp(y * y) * math.sqrt(math.pi) / 2
    return math.copysign(y, x)


def lgamma(x: float) -> Scalar:
    if 0.5 < x < 4:  # Python's loses digits near the roots 1 and 2, and the integral of digamma does not
        (points, weights), root = np.polynomial.legendre.leggauss(16), 1 if x < 1.5 else 2
        half = (np.longdouble(x) - root) / 2
        return half * np.dot(weights, [digamma(root + half * (1 + each)) for each in points]) + 0.0
    try:
        return math.lgamma(x)
    except (ValueError, OverflowError):
        return math.inf


def digamma(x: Scalar) -> Scalar:
    if x <= 0:
        rest = x - np.rint(x)
        return digamma(1 - np.longdouble(x)) - _PI / np.tan(_PI * rest) if rest else math.nan
    end = np.longdouble(x) + len(_TERMS)
    return np.log(end) - 1 / (2 * end) - 1 / (12 * end**2) + 1 / (120 * end**4) - (1 / (x + _TERMS)).sum()


def zeta(x: float, q: Scalar) -> Scalar:
    if x == 1:
        return math.inf
    if not x > 1 or (q <= 0 and x != np.floor(x)):
        return math.nan
    if q <= 0 and q == np.floor(q):
        return math.nan if x % 2 == 1 else math.inf
    if q < 0:
        sign, nearest = -1 if x % 2 == 1 else 1, np.ceil(q) - np.longdouble(q)
        return (zeta(x, 1 + (q - np.ceil(q))) + sign * zeta(x, nearest)) - sign * zeta(x, 1 - np.longdouble(q))
    power, end = np.longdouble(x), np.longdouble(q) + len(_TERMS)
    rest = 1 / (power - 1) + 1 / (2 * end) + power / (12 * end**2) - power * (power + 1) * (power + 2) / (720 * end**4)
    scale = end ** (1 - power)
    return ((q + _TERMS) ** -power).sum() + (scale * rest if scale else 0)


def polygamma(n: float, x: float) -> Scalar:
    if n < 0 or n != np.floor(n):
        return math.nan
    factorial = math.factorial(int(n)) if n <= 170 else math.inf
    return (1 if n % 2 == 1 else -1) * float(factorial) * zeta(n + 1, x) if n else digamma(x)


def bessel_i1e(x: float) -> Scalar:
    size, k = np.longdouble(abs(x)), _TERMS[1:]
    if size < 1000:
        total = size / 2 * (1 + np.cumprod(size**2 / (4 * k * (k + 1))).sum()) * np.exp(-size)
    else:
        total = (1 + np.cumprod(((2 * k - 1) ** 2 - 4) / (8 * k * size))[:10].sum()) / np.sqrt(2 * _PI * size)
    return np.copysign(total, x)
