"""The register tiles of a sliding window, such as a depthwise convolution or a pooling.

for batch; for each tile of rows; for each vector of columns:
    start one sum for each row
    for the outer steps of the window: take the unrolled steps, loading each vector once
    store the sums
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, product

from odsc.passes.loops.accesses import Access
from odsc.passes.loops.accumulators import fold_over
from odsc.passes.loops.blocking import WindowBlocking
from odsc.passes.loops.contraction import Window
from odsc.passes.loops.loads import Point, either, shared_margins
from odsc.passes.loops.nests import Loop
from odsc.passes.loops.packing import TiledAxis
from odsc.passes.loops.parallel import shared_loop
from odsc.passes.loops.space import ExprLike, as_expr, as_number
from odsc.passes.loops.tile_sums import Loaded, TileSums
from odsgen.ir import AffineExpr, Value

_Spans = dict[Loop, tuple[ExprLike, Sequence[ExprLike]]]  # a start, and limits


def _pieces(loop: Loop, size: int) -> Iterator[tuple[AffineExpr, AffineExpr, int]]:
    """The start and stop of the whole tiles, then of the rest, each with the steps that a tile surely has."""
    whole, total = loop.extent // size * size, as_number(loop.extent)
    if total is None or total >= size:
        yield as_expr(0), whole, size
    if rest := (1 if total is None else total % size):
        yield whole, loop.extent, rest


class WindowTiles:
    def __init__(self, window: Window, blocking: WindowBlocking, *, has_fma: bool) -> None:
        self.contraction, self.unrolled = window
        self.space = self.contraction.nest.space
        self.blocking = blocking
        columns = TiledAxis(self.space, self.contraction.columns, lanes=blocking.lanes)
        self.sums = TileSums(self.contraction, columns, has_fma=has_fma)

    def build(self, threads: int) -> None:
        """Threads share the longest loop of the batch."""
        batch, (row,), space = self.contraction.batch, self.contraction.rows, self.space
        outer, inner = (batch[:-1], batch[-1:]) if self.blocking.strip else (batch, [])
        spans: _Spans = {loop: (0, [loop.extent]) for loop in batch}
        with ExitStack() as stack:
            if threads > 1 and batch:
                shared = max(batch, key=lambda loop: loop.size)
                share = shared.extent.ceildiv(threads)
                begin = stack.enter_context(shared_loop(space, threads)) * share
                spans[shared] = begin, [begin + share, shared.extent]
            fixed = stack.enter_context(self._over(outer, spans))
            for start, stop, count in _pieces(row, self.blocking.rows):
                with space.loop(stop, lower=start, step=count) as first:
                    self._across([{**fixed, row.iv: first + offset} for offset in range(count)], inner, spans)

    @contextmanager
    def _over(self, loops: Sequence[Loop], spans: _Spans) -> Iterator[Point]:
        with ExitStack() as stack:
            yield {it.iv: stack.enter_context(self.space.loop(spans[it][1], lower=spans[it][0])) for it in loops}

    def _across(self, rows: Sequence[Point], down: Sequence[Loop], spans: _Spans) -> None:
        """A last vector that is partial gets code of its own, so that the others need no masks."""
        (column,), space, (lanes, _, strip) = self.contraction.columns, self.space, self.blocking
        for start, stop, count in _pieces(column, lanes):
            with ExitStack() as stack:
                limits = [stop]
                if strip:
                    start = stack.enter_context(space.loop(stop, lower=start, step=strip))
                    limits.append(start + strip)
                fixed = stack.enter_context(self._over(down, spans))
                first = stack.enter_context(space.loop(limits, lower=start, step=lanes))
                with space.assuming([column.extent - first - count]):
                    self._tile([{**row, **fixed, column.iv: first} for row in rows])

    def _tile(self, points: Sequence[Point]) -> None:
        sums = self.sums
        ranges = {loop.iv: [loop.extent] for loop in self.contraction.depth if loop not in self.unrolled}
        unrolled = [
            {loop.iv: as_expr(step) for loop, step in zip(self.unrolled, steps, strict=True)}
            for steps in product(*(range(loop.size) for loop in self.unrolled))
        ]

        def step(outer: Point, partials: Sequence[Value]) -> Sequence[Value]:
            steps = [[{**point, **outer, **inner} for inner in unrolled] for point in points]
            return self._guarded(steps, partials)

        sums.store(sums.finish(points, fold_over(self.space, ranges, list(sums.start(points)), step)), points)

    def _guarded(self, steps: Sequence[Sequence[Point]], partials: Sequence[Value]) -> Sequence[Value]:
        """One test serves all the loads where a whole row of the window may be padding."""
        padded = next((right for right in self.contraction.rights if right.padding is not None), None)
        margins = shared_margins(self.space, padded, chain(*steps)) if padded else []
        inside, outside = (partial(self._updated, steps, partials, absent) for absent in (None, padded))
        return either(self.space, margins, [self.sums.type] * len(partials), inside, outside)

    def _updated(
        self, steps: Sequence[Sequence[Point]], partials: Sequence[Value], absent: Access | None
    ) -> Iterator[Value]:
        """Each sum after its `steps`. The operand `absent` gives nothing but padding."""
        sums, loaded = self.sums, Loaded()
        present = [it for it in (*self.contraction.lefts, *self.contraction.rights) if it is not absent]
        padding = {absent.op.result: sums.broadcast(absent.padding)} if absent and absent.padding else {}
        for points, total in zip(steps, partials, strict=True):
            for point in points:
                total = sums.update(total, padding | {it.op.result: sums.read(it, point, loaded) for it in present})
            yield total
