"""Affine expressions. The operators simplify exactly as MLIR's do."""

from __future__ import annotations

import enum
import functools
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Self, cast

from odsgen.ir.builtin import arguments

_INT64 = range(-(2**63), 2**63)
_NEGATABLE = range(1 - 2**63, 0)


class AffineKind(enum.Enum):
    """The operator of an `AffineBinary`, by its spelling."""

    ADD = "+"
    MUL = "*"
    MOD = "mod"
    FLOORDIV = "floordiv"
    CEILDIV = "ceildiv"

    __hash__ = object.__hash__  # an Enum's own is a Python call, and interning hashes one for every expression


class AffineExpr:
    """An immutable, interned expression. Combine with `+ - * // %` and `ceildiv`."""

    __slots__ = ("depth", "is_symbolic", "largest_known_divisor", "_num_dims", "_num_symbols")
    __match_args__: ClassVar[tuple[str, ...]]
    _instances: ClassVar[dict[tuple[Any, ...], Any]] = {}

    depth: int
    is_symbolic: bool  # it holds no dimension
    largest_known_divisor: int
    _num_dims: int  # how many a map needs to hold it
    _num_symbols: int

    @classmethod
    def _intern(cls, *fields: Any) -> Self:
        expr: Self | None = cls._instances.get(key := (cls, fields))
        if expr is None:
            expr = object.__new__(cls)
            for name, field in zip(cls.__match_args__, fields, strict=True):
                setattr(expr, name, field)
            expr._summarize()
            return cast(Self, cls._instances.setdefault(key, expr))  # only now, since another thread may look
        return expr

    def _summarize(self) -> None:
        self.depth, self.is_symbolic = 0, not isinstance(self, AffineDim)
        self.largest_known_divisor = abs(self.value) if isinstance(self, AffineConstant) else 1
        self._num_dims = self.position + 1 if isinstance(self, AffineDim) else 0
        self._num_symbols = self.position + 1 if isinstance(self, AffineSymbol) else 0

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(AffineKind.ADD, self, as_expr(other))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(AffineKind.MUL, self, as_expr(other))

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(AffineKind.FLOORDIV, self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine(AffineKind.CEILDIV, self, as_expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(AffineKind.MOD, self, as_expr(other))

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -other

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def walk(self) -> Iterator[AffineExpr]:
        """Every subexpression, operands first."""
        return iter(_parts(self))

    def replace(self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()) -> AffineExpr:
        """Substitutes by position. Positions past the end of a list stay."""
        if isinstance(self, AffineDim):
            return dims[self.position] if self.position < len(dims) else self
        if isinstance(self, AffineBinary):
            lhs, rhs = self.lhs.replace(dims, symbols), self.rhs.replace(dims, symbols)
            return self if lhs is self.lhs and rhs is self.rhs else combine(self.kind, lhs, rhs)
        return symbols[self.position] if isinstance(self, AffineSymbol) and self.position < len(symbols) else self

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        """The value at a point. A zero divisor raises ZeroDivisionError."""
        if isinstance(self, AffineBinary):
            return _ARITHMETIC[self.kind](self.lhs.evaluate(dims, symbols), self.rhs.evaluate(dims, symbols))
        if isinstance(self, AffineConstant):
            return self.value
        assert isinstance(self, AffineDim | AffineSymbol)
        return (symbols if self.is_symbolic else dims)[self.position]

    def text(self, dims: Sequence[str] = (), symbols: Sequence[str] = ()) -> str:
        """MLIR's spelling, with these names in place of `d0` and `s0`."""
        return _template(self, False).format(dims or _Numbered("d"), symbols or _Numbered("s"))

    def __repr__(self) -> str:
        return self.text()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, name) for name in self.__match_args__)


class AffineDim(AffineExpr):
    """`d0`"""

    __slots__ = __match_args__ = ("position",)
    position: int

    def __new__(cls, position: int) -> Self:
        known: Self | None = cls._instances.get((cls, (position,))) if type(position) is int else None
        return known or cls._intern(arguments.natural(position))


class AffineSymbol(AffineExpr):
    """`s0`"""

    __slots__ = __match_args__ = ("position",)
    position: int

    def __new__(cls, position: int) -> Self:
        return cls._intern(arguments.natural(position))


class AffineConstant(AffineExpr):
    """An integer."""

    __slots__ = __match_args__ = ("value",)
    value: int

    def __new__(cls, value: int) -> Self:
        known: Self | None = cls._instances.get((cls, (value,))) if type(value) is int else None
        return known or cls._intern(arguments.integer(value))


class AffineBinary(AffineExpr):
    """An operator and its operands, as given: use the Python operators to simplify."""

    __match_args__ = ("kind", "lhs", "rhs")
    __slots__ = __match_args__
    kind: AffineKind
    lhs: AffineExpr
    rhs: AffineExpr

    def __new__(cls, kind: AffineKind, lhs: AffineExpr, rhs: AffineExpr) -> Self:
        return cls._intern(kind, lhs, rhs)

    def _summarize(self) -> None:
        self.depth = 1 + max(self.lhs.depth, self.rhs.depth)
        self._num_dims = max(self.lhs._num_dims, self.rhs._num_dims)
        self._num_symbols = max(self.lhs._num_symbols, self.rhs._num_symbols)
        self.is_symbolic = self._num_dims == 0
        left, right = self.lhs.largest_known_divisor, self.rhs.largest_known_divisor
        if self.kind is AffineKind.MUL:
            self.largest_known_divisor = left * right
        elif self.kind in (AffineKind.ADD, AffineKind.MOD):
            self.largest_known_divisor = math.gcd(left, right)
        else:
            exact = isinstance(self.rhs, AffineConstant) and right and left % right == 0
            self.largest_known_divisor = left // right if exact else 1


@functools.lru_cache(maxsize=4096)
def _parts(expr: AffineExpr) -> tuple[AffineExpr, ...]:
    return (*_parts(expr.lhs), *_parts(expr.rhs), expr) if isinstance(expr, AffineBinary) else (expr,)


@functools.lru_cache(maxsize=4096)
def combine(kind: AffineKind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """The simplified `lhs kind rhs`."""
    if kind is AffineKind.ADD or kind is AffineKind.MUL:
        simplify = _simplify_add if kind is AffineKind.ADD else _simplify_mul
        return simplify(lhs, rhs) or AffineBinary(kind, *_ordered(lhs, rhs))
    simplified = _simplify_mod(lhs, rhs) if kind is AffineKind.MOD else _simplify_division(kind, lhs, rhs)
    return simplified or AffineBinary(kind, lhs, rhs)


_ARITHMETIC: dict[AffineKind, Callable[[int, int], int]] = {
    AffineKind.ADD: operator.add,
    AffineKind.MUL: operator.mul,
    AffineKind.MOD: operator.mod,
    AffineKind.FLOORDIV: operator.floordiv,
    AffineKind.CEILDIV: lambda lhs, rhs: -(-lhs // rhs),
}


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else AffineConstant(value)


def _fold(kind: AffineKind, lhs: int, rhs: int) -> AffineExpr | None:
    value = _ARITHMETIC[kind](lhs, rhs)
    return AffineConstant(value) if value in _INT64 else None


def _ordered(lhs: AffineExpr, rhs: AffineExpr) -> tuple[AffineExpr, AffineExpr]:
    """Two bare variables go in order of position, with dimensions first."""
    if not (isinstance(lhs, AffineDim | AffineSymbol) and isinstance(rhs, AffineDim | AffineSymbol)):
        return lhs, rhs
    return (rhs, lhs) if (rhs.is_symbolic, rhs.position) < (lhs.is_symbolic, lhs.position) else (lhs, rhs)


def _peel(expr: AffineExpr, kind: AffineKind) -> tuple[AffineExpr, int] | None:
    """`(e, c)` if the expression is `e kind c`, with a constant `c`."""
    if isinstance(expr, AffineBinary) and expr.kind is kind and isinstance(expr.rhs, AffineConstant):
        return expr.lhs, expr.rhs.value
    return None


def _then(kind: AffineKind, expr: AffineExpr, constant: AffineExpr | None) -> AffineExpr | None:
    return constant and combine(kind, expr, constant)


def _simplify_add(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, AffineConstant) and isinstance(rhs, AffineConstant):
        return _fold(AffineKind.ADD, lhs.value, rhs.value)
    if isinstance(lhs, AffineConstant) or (lhs.is_symbolic and not rhs.is_symbolic):
        return rhs + lhs
    shifted = _peel(lhs, AffineKind.ADD)
    if isinstance(rhs, AffineConstant):
        if rhs.value == 0:
            return lhs
        return shifted and _then(AffineKind.ADD, shifted[0], _fold(AffineKind.ADD, shifted[1], rhs.value))
    left, left_factor = _peel(lhs, AffineKind.MUL) or (lhs, 1)
    right, right_factor = _peel(rhs, AffineKind.MUL) or (rhs, 1)
    if left is right:
        return _then(AffineKind.MUL, left, _fold(AffineKind.ADD, left_factor, right_factor))
    if shifted:
        return shifted[0] + rhs + shifted[1]
    return _as_remainder(lhs, rhs)


def _as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """Recognises `e - (e floordiv q) * q` in `lhs + rhs`."""
    if not isinstance(rhs, AffineBinary) or rhs.kind is not AffineKind.MUL:
        return None
    match rhs.lhs:
        case AffineBinary(AffineKind.MUL, AffineBinary(AffineKind.FLOORDIV, dividend, divisor), multiplier):
            if dividend is lhs and divisor is multiplier and rhs.rhs is AffineConstant(-1):
                return lhs % divisor
        case AffineBinary(AffineKind.FLOORDIV, dividend, divisor):
            if dividend is lhs and isinstance(divisor, AffineConstant) and divisor.value > 0 and divisor is -rhs.rhs:
                return lhs % divisor
            if isinstance(lhs, AffineBinary) and lhs.kind is AffineKind.ADD and (last := _simplify_add(lhs.rhs, rhs)):
                return lhs.lhs + last
    return None


def _simplify_mul(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, AffineConstant) and isinstance(rhs, AffineConstant):
        return _fold(AffineKind.MUL, lhs.value, rhs.value)
    if not lhs.is_symbolic and not rhs.is_symbolic:
        return None
    if not rhs.is_symbolic or isinstance(lhs, AffineConstant):
        return rhs * lhs
    scaled = _peel(lhs, AffineKind.MUL)
    if not isinstance(rhs, AffineConstant):
        return scaled and scaled[0] * rhs * scaled[1]
    if rhs.value in (0, 1):
        return lhs if rhs.value else rhs
    return scaled and _then(AffineKind.MUL, scaled[0], _fold(AffineKind.MUL, scaled[1], rhs.value))


def _simplify_division(kind: AffineKind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if not isinstance(rhs, AffineConstant) or rhs.value == 0:
        return None
    if rhs.value == 1:
        return lhs
    match lhs:
        case AffineConstant(value):
            return _fold(kind, value, rhs.value)
        case AffineBinary(AffineKind.MUL, term, AffineConstant(factor)) if factor % rhs.value == 0:
            return _then(AffineKind.MUL, term, _fold(kind, factor, rhs.value))
        case AffineBinary(AffineKind.ADD, left, right) if kind is AffineKind.FLOORDIV:
            if left.largest_known_divisor % rhs.value == 0 or right.largest_known_divisor % rhs.value == 0:
                return left // rhs + right // rhs
    return None


def _simplify_mod(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if not isinstance(rhs, AffineConstant) or rhs.value < 1:
        return None
    if lhs.largest_known_divisor % rhs.value == 0:
        return AffineConstant(0)
    match lhs:
        case AffineConstant(value):
            return AffineConstant(value % rhs.value)
        case AffineBinary(AffineKind.ADD, left, right) if left.largest_known_divisor % rhs.value == 0:
            return right % rhs
        case AffineBinary(AffineKind.ADD, left, right) if right.largest_known_divisor % rhs.value == 0:
            return left % rhs
        case AffineBinary(AffineKind.MOD, left, AffineConstant(modulus)) if modulus >= 1 and modulus % rhs.value == 0:
            return left % rhs
    return None


class _Numbered:
    """Stands for the list of names `d0, d1, ...`."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def __getitem__(self, position: int) -> str:
        return f"{self.prefix}{position}"


@functools.lru_cache(maxsize=4096)
def _template(expr: AffineExpr, parenthesize: bool) -> str:
    """The spelling, as a format string over the list of dimensions and the list of symbols."""
    match expr:
        case AffineDim(position):
            return f"{{0[{position}]}}"
        case AffineSymbol(position):
            return f"{{1[{position}]}}"
        case AffineConstant(value):
            return str(value)
        case AffineBinary(AffineKind.ADD, lhs, AffineBinary(AffineKind.MUL, term, AffineConstant(-1))):
            is_sum = isinstance(term, AffineBinary) and term.kind is AffineKind.ADD
            text = f"{_template(lhs, False)} - {_template(term, is_sum)}"
        case AffineBinary(AffineKind.ADD, lhs, AffineBinary(AffineKind.MUL, term, AffineConstant(value))) if (
            value in _NEGATABLE
        ):
            text = f"{_template(lhs, False)} - {_template(term, True)} * {-value}"
        case AffineBinary(AffineKind.ADD, lhs, AffineConstant(value)) if value in _NEGATABLE:
            text = f"{_template(lhs, False)} - {-value}"
        case AffineBinary(AffineKind.MUL, lhs, AffineConstant(-1)):
            text = f"-{_template(lhs, True)}"
        case AffineBinary(kind, lhs, rhs):
            binds_tightly = kind is not AffineKind.ADD
            text = f"{_template(lhs, binds_tightly)} {kind.value} {_template(rhs, binds_tightly)}"
    return f"({text})" if parenthesize else text
