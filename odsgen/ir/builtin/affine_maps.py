"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from odsgen.diagnostics import ArgumentError
from odsgen.ir.builtin.affine import AffineConstant, AffineDim, AffineExpr, AffineSymbol, as_expr


class _MapFields(NamedTuple):
    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]


class AffineMap(_MapFields):
    """`(d0, d1)[s0] -> (d0 + s0, d1)`"""

    __slots__ = ()

    def __new__(cls, num_dims: int, num_symbols: int, results: Iterable[AffineExpr | int]) -> Self:
        return tuple.__new__(cls, (num_dims, num_symbols, _over(num_dims, num_symbols, results)))

    @classmethod
    def identity(cls, rank: int) -> Self:
        return cls(rank, 0, map(AffineDim, range(rank)))

    @classmethod
    def constant(cls, *values: int) -> Self:
        return cls(0, 0, values)

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    @property
    def is_identity(self) -> bool:
        return self.results == tuple(map(AffineDim, range(self.num_dims)))

    @property
    def is_permutation(self) -> bool:
        return len(self.results) == self.num_dims and set(self.results) == set(map(AffineDim, range(self.num_dims)))

    @property
    def constant_value(self) -> int | None:
        """Its only result, if that is a constant."""
        results = self.results
        return results[0].value if len(results) == 1 and isinstance(results[0], AffineConstant) else None

    def evaluate(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """The results for these dimensions, followed by these symbols."""
        dims, symbols = inputs[: self.num_dims], inputs[self.num_dims :]
        return tuple(result.evaluate(dims, symbols) for result in self.results)

    def compose(self, inner: AffineMap) -> AffineMap:
        """This map applied to the results of `inner`, whose symbols come after ours."""
        shifted = [AffineSymbol(self.num_symbols + position) for position in range(inner.num_symbols)]
        dims = [result.replace((), shifted) for result in inner.results]
        return AffineMap(inner.num_dims, self.num_symbols + inner.num_symbols, (r.replace(dims) for r in self.results))

    def __repr__(self) -> str:
        return f"{_spell_inputs(self.num_dims, self.num_symbols)} -> ({', '.join(map(str, self.results))})"


class _SetFields(NamedTuple):
    num_dims: int
    num_symbols: int
    constraints: tuple[AffineExpr, ...]
    equalities: tuple[bool, ...]


class IntegerSet(_SetFields):
    """The points where each constraint is `>= 0`, or `== 0` if it is marked in `equalities`."""

    __slots__ = ()

    def __new__(
        cls, num_dims: int, num_symbols: int, constraints: Iterable[AffineExpr | int], equalities: Iterable[bool]
    ) -> Self:
        constraints, equalities = _over(num_dims, num_symbols, constraints), tuple(equalities)
        if len(constraints) != len(equalities):
            raise ArgumentError(f"equalities needs a flag for each of {len(constraints)} constraints")
        return super().__new__(cls, num_dims, num_symbols, constraints, equalities)

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    def contains(self, inputs: Sequence[int]) -> bool:
        """Whether it holds for these dimensions, followed by these symbols."""
        values = AffineMap(self.num_dims, self.num_symbols, self.constraints).evaluate(inputs)
        return all(value == 0 if equal else value >= 0 for value, equal in zip(values, self.equalities, strict=True))

    def __repr__(self) -> str:
        pairs = zip(self.constraints, self.equalities, strict=True)
        constraints = ", ".join(f"{expr} {'==' if equal else '>='} 0" for expr, equal in pairs)
        return f"{_spell_inputs(self.num_dims, self.num_symbols)} : ({constraints})"


def _over(num_dims: int, num_symbols: int, expressions: Iterable[AffineExpr | int]) -> tuple[AffineExpr, ...]:
    """The expressions, which may use no other inputs than these."""
    checked = tuple(map(as_expr, expressions))
    for expr in checked:
        if expr._num_dims > num_dims or expr._num_symbols > num_symbols:
            raise ArgumentError(f"'{expr}' uses an input that is not among {_spell_inputs(num_dims, num_symbols)}")
    return checked


def _spell_inputs(num_dims: int, num_symbols: int) -> str:
    dims = ", ".join(f"d{position}" for position in range(num_dims))
    symbols = ", ".join(f"s{position}" for position in range(num_symbols))
    return f"({dims})[{symbols}]" if symbols else f"({dims})"
