"""Arithmetic on the sizes and positions of a kernel, which builds no op for what is known now."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import prod

from ods_dialects import arith
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.static_values import Mixed
from odsc.passes.lowering.indices import ARITH_INDICES
from odsgen.ir import Value

_NO_WRAP = arith.IntegerOverflowFlags.nsw | arith.IntegerOverflowFlags.nuw
_INDICES = ARITH_INDICES._replace(
    add_op=partial(arith.AddIOp, overflow_flags=_NO_WRAP), multiply_op=partial(arith.MulIOp, overflow_flags=_NO_WRAP)
)
_ASSUMED_SIZE = 1024


@dataclass(frozen=True)
class Natural:
    """An index that is never negative, so that dividing it takes no correction."""

    mixed: Mixed

    @property
    def value(self) -> Value:
        return as_index(self.mixed)

    def __add__(self, other: Natural | int) -> Natural:
        return Natural(_INDICES.add(self.mixed, _mixed(other)))

    def __mul__(self, other: Natural | int) -> Natural:
        return Natural(_INDICES.multiply(self.mixed, _mixed(other)))

    def __divmod__(self, other: Natural | int) -> tuple[Natural, Natural]:
        lhs, rhs = self.mixed, _mixed(other)
        if isinstance(lhs, int) and isinstance(rhs, int):
            return Natural(lhs // rhs), Natural(lhs % rhs)
        if rhs == 1:
            return self, Natural(0)
        operands = as_index(lhs), as_index(rhs)
        return Natural(arith.DivUIOp(*operands).result), Natural(arith.RemUIOp(*operands).result)

    def ceildiv(self, divisor: int) -> Natural:
        return divmod(self + (divisor - 1), divisor)[0]

    def __lt__(self, other: Natural | int) -> Value:
        return arith.CmpIOp(arith.CmpIPredicate.ult, self.value, as_index(_mixed(other))).result

    def clamped_below(self, end: Natural) -> Natural:
        """Itself, or the last position before `end`, which is not zero."""
        last = end.mixed - 1 if isinstance(end.mixed, int) else arith.SubIOp(end.mixed, as_index(1)).result
        return Natural(arith.MinUIOp(self.value, as_index(last)).result)

    def is_multiple_of(self, factor: int) -> bool:
        """Whether that is known now."""
        return factor == 1 or (isinstance(self.mixed, int) and self.mixed % factor == 0)


def _mixed(number: Natural | int) -> Mixed:
    return number if isinstance(number, int) else number.mixed


def product(sizes: Iterable[Natural]) -> Natural:
    return reduce(Natural.__mul__, sizes, Natural(1))


def estimated_product(sizes: Iterable[Natural]) -> int:
    """For a model, which must assume something of a size that is not known."""
    return prod(size.mixed if isinstance(size.mixed, int) else _ASSUMED_SIZE for size in sizes)


def delinearize(position: Natural, sizes: Sequence[Natural]) -> list[Natural]:
    """The subscripts of a position in row-major order."""
    inner: list[Natural] = []
    for size in reversed(sizes[1:]):
        position, subscript = divmod(position, size)
        inner.insert(0, subscript)
    return [position, *inner] if sizes else []
