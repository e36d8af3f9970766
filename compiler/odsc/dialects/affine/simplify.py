"""Affine expressions as sums of terms, which gives each a normal form."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from odsgen.ir import AffineBinary, AffineConstant, AffineDim, AffineExpr, AffineKind, AffineSymbol
from odsgen.ir.builtin.affine import combine


class LinearForm(NamedTuple):
    """A constant plus multiples of terms. A term is a dimension, a symbol, or a product or quotient kept whole."""

    terms: Mapping[AffineExpr, int]
    constant: int = 0

    def plus(self, other: "LinearForm") -> "LinearForm":
        terms = dict(self.terms)
        for term, factor in other.terms.items():
            terms[term] = terms.get(term, 0) + factor
        return LinearForm({term: factor for term, factor in terms.items() if factor}, self.constant + other.constant)

    def times(self, scale: int) -> "LinearForm":
        return LinearForm({term: factor * scale for term, factor in self.terms.items() if scale}, self.constant * scale)

    def to_expr(self) -> AffineExpr:
        """Dimensions first, then symbols, the other terms and the constant."""
        total: AffineExpr = AffineConstant(0)
        for term in sorted(self.terms, key=_term_order):
            total += term * self.terms[term]
        return total + self.constant


def _term_order(term: AffineExpr) -> tuple[int, int]:
    if isinstance(term, AffineDim):
        return 0, term.position
    return (1, term.position) if isinstance(term, AffineSymbol) else (2, 0)


@lru_cache(maxsize=4096)
def linear_form(expr: AffineExpr) -> LinearForm:
    """`x mod c` becomes `x - c * (x floordiv c)`, so that it cancels against that quotient."""
    if isinstance(expr, AffineConstant):
        return LinearForm({}, expr.value)
    if not isinstance(expr, AffineBinary):
        return LinearForm({expr: 1})
    lhs, rhs = linear_form(expr.lhs), linear_form(expr.rhs)
    if expr.kind is AffineKind.ADD:
        return lhs.plus(rhs)
    if expr.kind is AffineKind.MUL and not (lhs.terms and rhs.terms):
        return rhs.times(lhs.constant) if rhs.terms else lhs.times(rhs.constant)
    if rhs.terms or rhs.constant <= 0:
        return _whole(combine(expr.kind, lhs.to_expr(), rhs.to_expr()))
    if expr.kind is AffineKind.MOD:
        return lhs.plus(_quotient(AffineKind.FLOORDIV, lhs, rhs.constant).times(-rhs.constant))
    return _quotient(expr.kind, lhs, rhs.constant)


def _whole(expr: AffineExpr) -> LinearForm:
    return LinearForm({}, expr.value) if isinstance(expr, AffineConstant) else LinearForm({expr: 1})


def _quotient(kind: AffineKind, dividend: LinearForm, divisor: int) -> LinearForm:
    common = math.gcd(divisor, dividend.constant, *dividend.terms.values())
    terms = {term: factor // common for term, factor in dividend.terms.items()}
    reduced = LinearForm(terms, dividend.constant // common)
    return reduced if common == divisor else _whole(combine(kind, reduced.to_expr(), AffineConstant(divisor // common)))


@lru_cache(maxsize=4096)
def simplify(expr: AffineExpr) -> AffineExpr:
    return linear_form(expr).to_expr() if isinstance(expr, AffineBinary) else expr


RangeOf = Callable[[AffineExpr], range | None]


def value_range(expr: AffineExpr, range_of: RangeOf) -> tuple[int, int] | None:
    """The least and greatest value of `expr`, given the values that each dimension and symbol takes."""
    match expr:
        case AffineConstant(value):
            return value, value
        case AffineBinary(AffineKind.MOD, _, AffineConstant(modulus)) if modulus > 0:
            return 0, modulus - 1
        case AffineBinary(kind, lhs, rhs):
            left, right = value_range(lhs, range_of), value_range(rhs, range_of)
            if left is None or right is None or kind is AffineKind.MOD:
                return None
            if kind is not AffineKind.ADD and right[0] <= 0 <= right[1]:
                return None
            corners = [AffineBinary(kind, AffineDim(0), AffineDim(1)).evaluate((x, y)) for x in left for y in right]
            return min(corners), max(corners)
    values = range_of(expr)
    return (values[0], values[-1]) if values else None


@lru_cache(maxsize=4096)
def divides(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinary):
        return False
    return expr.kind not in (AffineKind.ADD, AffineKind.MUL) or divides(expr.lhs) or divides(expr.rhs)


def simplify_with_ranges(expr: AffineExpr, range_of: RangeOf) -> AffineExpr:
    """Removes each division that has one answer over the values that its dividend takes."""
    if not isinstance(expr, AffineBinary) or not divides(expr):
        return expr
    lhs, rhs = simplify_with_ranges(expr.lhs, range_of), simplify_with_ranges(expr.rhs, range_of)
    if expr.kind not in (AffineKind.ADD, AffineKind.MUL) and isinstance(rhs, AffineConstant) and rhs.value > 0:
        is_remainder = expr.kind is AffineKind.MOD
        quotients = value_range(AffineBinary(AffineKind.FLOORDIV if is_remainder else expr.kind, lhs, rhs), range_of)
        if quotients and quotients[0] == quotients[1]:
            return lhs - quotients[0] * rhs.value if is_remainder else AffineConstant(quotients[0])
        if is_remainder and (values := range_of(lhs)) and values.step % rhs.value == 0:
            return AffineConstant(values.start % rhs.value)
    return expr if lhs is expr.lhs and rhs is expr.rhs else combine(expr.kind, lhs, rhs)
