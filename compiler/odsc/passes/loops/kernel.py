"""The innermost code of a contraction: one tile of the output, held in registers for a block of the sum."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack

from ods_dialects import arith, memref, vector
from odsc.dialects import builders
from odsc.passes.loops.accumulators import fold_over
from odsc.passes.loops.contraction import Contraction
from odsc.passes.loops.nests import stored_value
from odsc.passes.loops.packing import LeftOperand, Point, RightOperand, Slab, TiledAxis, indices_at
from odsc.passes.loops.widening import Widener, varying_values
from odsgen.ir import AffineExpr, Value


class Kernel:
    def __init__(self, contraction: Contraction, columns: TiledAxis, *, has_fma: bool) -> None:
        self.contraction = contraction
        self.columns = columns
        self.space = columns.space
        self.has_fma = has_fma
        loads = (contraction.load, *contraction.lefts, *contraction.rights)
        self.varying = varying_values(contraction.arithmetic, [load.op.result for load in loads])

    def build(
        self,
        slab: Slab,
        rows: Sequence[Point],
        tile: AffineExpr,
        panel: AffineExpr,
        lefts: Sequence[LeftOperand],
        rights: Sequence[RightOperand],
    ) -> None:
        columns = self.columns.members(tile)
        points = [{**slab.fixed, **row, **column} for row in rows for column in columns]

        def step(steps: Point, sums: Sequence[Value]) -> list[Value]:
            vectors = [{it.access.op.result: it.read(panel, steps, n) for it in rights} for n in range(len(columns))]
            remaining, updated = iter(sums), []
            for row in range(len(rows)):
                broadcast = self._widener().broadcast
                scalars = {it.access.op.result: broadcast(it.read(slab, steps, rows, row)) for it in lefts}
                updated += [self._update(next(remaining), scalars | column) for column in vectors]
            return updated

        inits = [self.columns.load(self.contraction.load, point) for point in points]
        self._prefetch(slab, rows, tile + 1)
        totals = fold_over(self.space, slab.ranges, inits, step)
        for number in range(len(columns)):
            self._store(totals[number :: len(columns)], points[number :: len(columns)])

    def _prefetch(self, slab: Slab, rows: Sequence[Point], tile: AffineExpr) -> None:
        """Asks for the next tile of the output, which would otherwise stall the first steps of its sum."""
        out, last = self.contraction.store, self.columns.members(self.space.least(tile, self.columns.tiles - 1))[-1]
        for row in rows:
            memref.PrefetchOp(out.memref, indices_at(self.space, out, {**slab.fixed, **row, **last}), True, 3, True)

    def _widener(self) -> Widener:
        return Widener(self.space, self.columns.lanes, self.varying, has_fma=self.has_fma)

    def _update(self, partial: Value, operands: dict[Value, Value]) -> Value:
        widener = self._widener()
        widener.vectors.update({self.contraction.load.op.result: partial, **operands})
        widener.copy(self.contraction.arithmetic)
        return widener.vector(stored_value(self.contraction.store))

    def _store(self, column: Sequence[Value], points: Sequence[Point]) -> None:
        """Masked stores are slow, so only a vector that crosses the edge takes them."""
        out, space = self.contraction.store, self.space
        places = [indices_at(space, out, point) for point in points]
        left = self.columns.lanes_left(points[0])
        with ExitStack() as stack:
            if left is not None:
                is_whole = arith.CmpIOp(arith.CmpIPredicate.sge, *space.values([left, self.columns.lanes])).result
                choice = builders.scf_if(is_whole, with_else=True)
                with builders.inside(choice.else_region):
                    mask = self.columns.mask(left)
                    for lanes, place in zip(column, places, strict=True):
                        vector.MaskedStoreOp(out.memref, place, mask, lanes)
                stack.enter_context(builders.inside(choice.then_region))
            for lanes, place in zip(column, places, strict=True):
                vector.StoreOp(lanes, out.memref, place)
