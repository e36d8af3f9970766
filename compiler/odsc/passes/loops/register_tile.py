"""The innermost code of a contraction: one tile of the output, held in registers for a block of the sum."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from ods_dialects import affine, arith, memref
from odsc.dialects._utils import builders
from odsc.passes.loops.accumulators import fold_over
from odsc.passes.loops.loads import Point, either, indices_at
from odsc.passes.loops.lookahead import Lookahead
from odsc.passes.loops.nests import Loop
from odsc.passes.loops.packing import LeftOperand, RightOperand, Slab
from odsc.passes.loops.space import ExprLike
from odsc.passes.loops.tile_sums import TileSums
from odsgen.ir import AffineExpr, Value

_Step = Callable[[AffineExpr, Sequence[Value]], Sequence[Value]]


class RegisterTile:
    """`blocks` has the size of a block in each loop of the sum that has several."""

    def __init__(self, sums: TileSums, blocks: Mapping[Loop, int], *, starts_from_zero: bool) -> None:
        self.sums = sums
        self.contraction = sums.contraction
        self.columns = sums.columns
        self.space = sums.space
        self.blocks = blocks
        self.starts_from_zero = starts_from_zero

    def build(
        self,
        slab: Slab,
        rows: Sequence[Point],
        tile: AffineExpr,
        panel: AffineExpr,
        lefts: Sequence[LeftOperand],
        rights: Sequence[RightOperand],
        lookahead: Lookahead | None,
    ) -> None:
        columns, sums, along = self.columns.members(tile), self.sums, self.contraction.depth[-1]
        points = [{**slab.fixed, **row, **column} for row in rows for column in columns]

        def run(outer: Point, inits: Sequence[Value]) -> Sequence[Value]:
            readers = {left.access.op.result: left.reader(slab, outer, rows) for left in lefts}

            def step(first: AffineExpr, partials: Sequence[Value]) -> list[Value]:
                steps = [{**outer, along.iv: first + offset} for offset in range(sums.STEPS)]
                remaining, updated = iter(partials), []

                def right(operand: RightOperand, number: int) -> Value:
                    return sums.from_vectors([operand.read(slab, panel, at, number, columns[number]) for at in steps])

                vectors = [{it.access.op.result: right(it, number) for it in rights} for number in range(len(columns))]
                for row in range(len(rows)):
                    scalars = {it: sums.from_scalars([read(at, row) for at in steps]) for it, read in readers.items()}
                    updated += [sums.update(next(remaining), scalars | column) for column in vectors]
                return updated

            if lookahead is None:
                return self._fold(0, slab.ranges[along.iv], inits, step)
            return self._in_stretches(slab, outer, inits, step, lookahead)

        self._prefetch(slab, rows, tile + 1)
        outer_ranges = slab.without(along).ranges
        if self.starts_from_zero:
            zero = builders.constant(sums.type, -0.0)
            partials = fold_over(self.space, outer_ranges, [zero] * len(points), run)
            totals = self._added(slab, points, partials)
        else:
            totals = fold_over(self.space, outer_ranges, self._so_far(slab, points), run)
        totals = self._finished(slab, points, totals)
        for number in range(len(columns)):
            sums.store(totals[number :: len(columns)], points[number :: len(columns)])

    def _in_stretches(
        self, slab: Slab, outer: Point, inits: Sequence[Value], step: _Step, lookahead: Lookahead
    ) -> Sequence[Value]:
        """The innermost loop of the sum, with prefetches every few steps."""
        along, stretch = self.contraction.depth[-1], lookahead.stretch
        limits, steps = slab.ranges[along.iv], self.blocks.get(along, along.size)
        loop = self.space.new_loop(limits, step=stretch, inits=inits)
        with builders.inside(loop):
            start, partials = self.space.iv(loop), loop.region.entry.arguments[1:]
            lookahead.fetch(outer, along, steps, start)
            rests = () if along.size % stretch == steps % stretch == 0 else (limit - start for limit in limits)
            affine.AffineYieldOp(self._fold(start, [stretch, *rests], partials, step))
        return loop.results

    def _fold(
        self, start: ExprLike, limits: Sequence[ExprLike], inits: Sequence[Value], step: _Step
    ) -> Sequence[Value]:
        """The steps of the innermost loop of the sum from `start` on, as many as the least of `limits`."""
        iv, stride = self.contraction.depth[-1].iv, self.sums.STEPS
        counts = {iv: [limit // stride for limit in limits]}
        return fold_over(self.space, counts, inits, lambda at, partials: step(at[iv] * stride + start, partials))

    def _first_block(self, slab: Slab) -> list[AffineExpr]:
        """What is not negative in the first block of the sum, if that has a prologue to run."""
        return [-slab.starts[loop.iv] for loop in self.blocks if self.contraction.ends.prologue]

    def _so_far(self, slab: Slab, points: Sequence[Point]) -> Sequence[Value]:
        sums, types = self.sums, [self.sums.type] * len(points)
        return either(self.space, self._first_block(slab), types, lambda: sums.start(points), lambda: sums.load(points))

    def _added(self, slab: Slab, points: Sequence[Point], partials: Sequence[Value]) -> Sequence[Value]:
        """Each branch has its own additions, since the registers could not hold two tiles."""

        def plus(values: Iterable[Value]) -> list[Value]:
            return [arith.AddFOp(value, partial).result for value, partial in zip(values, partials, strict=True)]

        sums, types = self.sums, [self.sums.type] * len(points)
        first, later = lambda: plus(sums.start(points)), lambda: plus(sums.load(points))
        return either(self.space, self._first_block(slab), types, first, later)

    def _finished(self, slab: Slab, points: Sequence[Point], totals: Sequence[Value]) -> Sequence[Value]:
        if self.contraction.ends.epilogue is None:
            return totals
        last_block = [slab.starts[loop.iv] + size - loop.extent for loop, size in self.blocks.items()]
        types = [self.sums.type] * len(points)
        return either(self.space, last_block, types, lambda: self.sums.finish(points, totals), lambda: totals)

    def _prefetch(self, slab: Slab, rows: Sequence[Point], tile: AffineExpr) -> None:
        """Asks for the next tile of the output, which would otherwise stall the first steps of its sum."""
        out, last = self.contraction.store, self.columns.members(self.space.least(tile, self.columns.tiles - 1))[-1]
        for row in rows:
            memref.PrefetchOp(out.memref, indices_at(self.space, out, {**slab.fixed, **row, **last}), True, 3, True)
