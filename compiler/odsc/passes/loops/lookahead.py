"""Fetches the next block of a contraction's right operands while the register tiles work on this one.

With few rows, packing would otherwise spend a good part of the time waiting for memory.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from odsc.passes.loops.loads import Point
from odsc.passes.loops.nests import Loop
from odsc.passes.loops.packing import RightOperand, Slab
from odsc.passes.loops.space import ExprLike, Space
from odsc.rounding import ceil_div
from odsgen.ir import AffineExpr

_STRETCHES = (16, 8, 4)  # steps of the sum between two rounds of prefetches


class Block(NamedTuple):
    slab: Slab
    first: AffineExpr  # of its panels

    def following(self, space: Space, depth: Mapping[Loop, int], panels: int) -> Block:
        """The loops of the sum count like the digits of a number, and carry into the columns."""
        carry: ExprLike = 1
        starts = {}
        for loop, size in reversed(list(depth.items())):
            count, digit = ceil_div(loop.size, size), self.slab.starts[loop.iv] // size + carry
            starts[loop.iv], carry = space.computed(digit % count * size), digit // count
        return Block(self.slab._replace(starts=starts), space.computed(self.first + carry * panels))


class Lookahead:
    """What one register tile fetches: its share of the panel that will take the place of its own."""

    def __init__(
        self, rights: Sequence[RightOperand], block: Block, panel: AffineExpr, row_tile: AffineExpr, row_tiles: int
    ) -> None:
        columns = rights[0].axis
        self.stretch = next((steps for steps in _STRETCHES if steps <= row_tiles), _STRETCHES[-1])
        self._rights, self._slab, self._row_tile, self._space = rights, block.slab, row_tile, columns.space
        self._members = columns.members(self._space.least(block.first + panel, columns.tiles - 1))
        self._share = ceil_div(self.stretch, row_tiles)

    def fetch(self, outer: Point, along: Loop, steps: int, start: AffineExpr) -> None:
        """For the stretch from `start` on, of the `steps` that the innermost loop of the sum takes in a block."""
        stretch = self._row_tile * ceil_div(steps, self.stretch) + start // self.stretch
        for offset in range(self._share):
            number = self._space.least(stretch * self._share + offset, steps - 1)
            for right in self._rights:
                right.prefetch(self._slab, outer, along, self._members, number)
