"""Dependence analysis: how many iterations apart two accesses can touch the same element.

Each subscript gives a linear equation over the induction variables of the two accesses. The GCD test and the
propagation of bounds then refute the equations, or narrow each loop's distance to an interval.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from ods_dialects import affine
from odsc.dialects.affine.simplify import linear_form, value_range
from odsc.passes.analysis.aliasing import has_distinct_elements
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.space import UNBOUNDED, Space, variables
from odsc.rounding import ceil_div
from odsgen.ir import AffineExpr, Operation
from odsgen.ir.operation import is_defined_in

Interval = tuple[int, int]  # both ends are included
Distances = tuple[Interval, ...]  # one for each loop, the outermost first
_Unknown = tuple[str, AffineExpr]

_ANY = (-UNBOUNDED, UNBOUNDED)


class Dependence(NamedTuple):
    """Two accesses whose order matters. `level` is the outermost loop in which their iterations differ."""

    source: Access
    target: Access
    level: int
    distances: Distances

    @property
    def reason(self) -> str:
        if self.source.memref is self.target.memref:
            return "an iteration may depend on an earlier one"
        return "two of its memrefs may overlap; --assume-disjoint-arguments says that arguments do not"


class _System:
    """The equations that say that two accesses meet. The loops `firsts[i]` and `seconds[i]` are compared."""

    def __init__(self, space: Space, firsts: Sequence[affine.AffineForOp], seconds: Sequence[affine.AffineForOp]):
        self.space = space
        self.roots: dict[str, Operation] = {"first": firsts[0], "second": seconds[0]}
        self.pairs = [(space.iv(one), space.iv(other)) for one, other in zip(firsts, seconds, strict=True)]
        self.bounds: dict[_Unknown, Interval] = {}
        self.equations: list[tuple[dict[_Unknown, int], int]] = []
        for first, second in self.pairs:
            self.bounds["distance", first] = _ANY
            self._narrow_distance(first, second)

    def _unknown(self, side: str, term: AffineExpr) -> _Unknown:
        """What is defined outside the loops has one value on both sides."""
        varies = any(is_defined_in(self.space.value_of(part), self.roots[side]) for part in variables([term]))
        unknown = (side if varies else "both", term)
        if unknown not in self.bounds:
            self.bounds[unknown] = value_range(term, self.space.range_of) or _ANY
        return unknown

    def equate(self, first: AffineExpr, second: AffineExpr) -> None:
        left, right = linear_form(first), linear_form(second)
        lefts, rights = dict(left.terms), dict(right.terms)
        factors: dict[_Unknown, int] = {}
        for one, other in self.pairs:
            if one in lefts and lefts[one] == rights.get(other):
                factors["distance", one] = rights.pop(other)
                del lefts[one]
        for side, terms, sign in (("first", lefts, -1), ("second", rights, 1)):
            for term, factor in terms.items():
                unknown = self._unknown(side, term)
                factors[unknown] = factors.get(unknown, 0) + sign * factor
        self.equations.append(({key: it for key, it in factors.items() if it}, left.constant - right.constant))

    def solve(self) -> Distances | None:
        for _ in range(len(self.bounds)):  # each round can settle one more digit of a mixed-radix subscript
            before = dict(self.bounds)
            if not all(self._narrow(*equation) for equation in self.equations):
                return None
            if self.bounds == before:
                break
        if not all(self._narrow_distance(first, second) for first, second in self.pairs):
            return None
        return tuple(self.bounds["distance", first] for first, _ in self.pairs)

    def _narrow(self, factors: dict[_Unknown, int], total: int) -> bool:
        """Uses `sum(factor * unknown) == total`, and says whether that can still hold."""
        if not factors or total % math.gcd(*factors.values()):
            return not factors and total == 0
        for unknown, factor in factors.items():
            others = [sorted(it * end for end in self.bounds[key]) for key, it in factors.items() if key != unknown]
            low, high = total - sum(ends[1] for ends in others), total - sum(ends[0] for ends in others)
            if factor < 0:
                low, high, factor = -high, -low, -factor
            if not self._intersect(unknown, ceil_div(low, factor), high // factor):
                return False
        return True

    def _narrow_distance(self, first: AffineExpr, second: AffineExpr) -> bool:
        start, end = self.bounds[self._unknown("first", first)], self.bounds[self._unknown("second", second)]
        return self._intersect(("distance", first), end[0] - start[1], end[1] - start[0])

    def _intersect(self, unknown: _Unknown, low: int, high: int) -> bool:
        old = self.bounds[unknown]
        new = self.bounds[unknown] = max(old[0], low), min(old[1], high)
        return new[0] <= new[1]


def distances(
    first: Access,
    second: Access,
    firsts: Sequence[affine.AffineForOp],
    seconds: Sequence[affine.AffineForOp],
    space: Space,
) -> Distances | None:
    """For each pair of loops, how many iterations after `first` it is that `second` conflicts. None if never."""
    if not first.conflicts_with(second):
        return None
    # A view that is made inside the loops may be other memory in each iteration.
    is_one_array = first.memref is second.memref and not is_defined_in(first.memref, firsts[0])
    pairs: list[tuple[AffineExpr, AffineExpr]] = []
    if is_one_array and first.subscripts and second.subscripts and has_distinct_elements(first.memref):
        pairs = list(zip(first.subscripts, second.subscripts, strict=True))
    is_same_element = firsts is seconds and first.subscripts == second.subscripts
    if is_same_element and all((iv, iv) in pairs for iv in map(space.iv, firsts)):
        return ((0, 0),) * len(firsts)  # each iteration has an element of its own
    system = _System(space, firsts, seconds)
    for one, other in pairs:
        system.equate(one, other)
    return system.solve()


def positive_parts(box: Distances) -> Iterator[tuple[int, Distances]]:
    """The distances in `box` that lead to a later iteration, grouped by the loop that carries them."""
    for level, (low, high) in enumerate(box):
        if high > 0:
            yield level, (*[(0, 0)] * level, (max(low, 1), high), *box[level + 1 :])
        if not low <= 0 <= high:
            return


def negated(box: Distances) -> Distances:
    return tuple((-high, -low) for low, high in box)


def dependences(accesses: Iterable[Access], loops: Sequence[affine.AffineForOp], space: Space) -> list[Dependence]:
    """The dependences that `loops`, which are nested around all the accesses, carry."""
    found = []
    distinct = {(access.element, access.is_write): access for access in accesses}.values()
    for first, second in combinations_with_replacement(distinct, 2):
        box = distances(first, second, loops, loops, space)
        if box is not None:
            found += [Dependence(first, second, *part) for part in positive_parts(box)]
            if first is not second:
                found += [Dependence(second, first, *part) for part in positive_parts(negated(box))]
    return found


def runs_backwards(
    earlier: Iterable[Access],
    later: Sequence[Access],
    firsts: Sequence[affine.AffineForOp],
    seconds: Sequence[affine.AffineForOp],
    space: Space,
) -> bool:
    """Whether one of `later` may conflict with what one of `earlier` does in a later iteration.

    If not, the two give the same result in one nest as in two, so they may be fused or split.
    """
    boxes = (distances(first, second, firsts, seconds, space) for first in earlier for second in later)
    return any(any(positive_parts(negated(box))) for box in boxes if box is not None)


def keeps_order(dependence: Dependence, order: Iterable[int]) -> bool:
    """Whether the source still runs first if the loops `order` become the outermost."""
    for level in order:
        low = dependence.distances[level][0]
        if low:
            return low > 0
    return True
