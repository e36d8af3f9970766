"""Tiles contractions for the caches and registers, and packs their operands.

for batch; for each block of columns; for each block of the sum:
    pack the right operands                                  (stays in L2)
    for each tile of rows:
        pack the left operands, unless they lie along the sum   (stays in L1)
        for each panel of columns: update one register tile
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from math import prod

from odsc.codegen.targets import Target
from odsc.passes import Analyses, option
from odsc.passes.loops.blocking import Blocking, choose_blocking, depth_tiles, must_pack
from odsc.passes.loops.contraction import Contraction, as_contraction, size_of
from odsc.passes.loops.kernel import Kernel
from odsc.passes.loops.nests import nests_in
from odsc.passes.loops.packing import LeftOperand, Point, RightOperand, Slab, TiledAxis
from odsc.passes.loops.parallel import is_worth_sharing, shared_loop
from odsc.passes.loops.space import Index, tile_limits
from odsc.passes.loops.target_pass import TargetPass
from odsgen.ir import AffineExpr, Diagnostic, Operation

_Range = tuple[Index, Sequence[Index]]  # a start, and limits


@dataclass
class TileContractions(TargetPass):
    """Give matrix products and convolutions packed operands and a register-tiled vector kernel."""

    NAME = "affine-tile-contractions"

    threads: int = option(1, "how many threads share a nest")
    rows: int = option(0, "rows in a register tile, in place of the model's")
    vectors: int = option(0, "vectors across a register tile, in place of the model's")
    depth: int = option(0, "steps of the sum in a block, in place of the model's")
    panels: int = option(0, "register tiles across a block, in place of the model's")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        given = Blocking(0, self.rows, self.vectors, self.depth, self.panels)
        if min(given) < 0:
            raise Diagnostic("the size of a tile cannot be negative")
        for nest in nests_in(op):
            if contraction := as_contraction(nest):
                blocking = choose_blocking(contraction, self.machine, given)
                self.remark(nest.root, _explanation(contraction, blocking, self.machine))
                threads = self.threads if is_worth_sharing(nest.iterations // blocking.lanes) else 1
                # Tiles are counted by multiplying extents, so nothing may run unless each is positive.
                with nest.replaced(), nest.guarded():
                    _Schedule(contraction, blocking, self.machine).build(threads)


def _explanation(contraction: Contraction, blocking: Blocking, target: Target) -> str:
    batch, rows, columns, depth = map(size_of, contraction[1:5])
    steps = prod(depth_tiles(contraction, blocking.depth))
    return (
        f"contraction of {batch} x ({rows} rows, {columns} columns, depth {depth}): "
        f"a {blocking.rows}x{blocking.columns} tile fills {blocking.rows * blocking.vectors} of "
        f"{target.vector_registers} registers; {steps} steps of it fit an L1 of {target.caches[0].size} bytes; "
        f"a block {blocking.panels * blocking.columns} columns wide fits half an L2 of {target.caches[1].size}"
    )


class _Schedule:
    def __init__(self, contraction: Contraction, blocking: Blocking, target: Target) -> None:
        self.contraction = contraction
        self.blocking = blocking
        self.space = space = contraction.nest.space
        self.batch = TiledAxis(space, contraction.batch)
        self.rows = TiledAxis(space, contraction.rows, blocking.rows)
        self.columns = TiledAxis(space, contraction.columns, blocking.vectors, blocking.lanes)
        self.depth = dict(zip(contraction.depth, depth_tiles(contraction, blocking.depth), strict=True))
        self.packed = [it for it in contraction.lefts if must_pack(it, contraction, blocking.rows, target.caches[0])]
        self.kernel = Kernel(contraction, self.columns, has_fma=target.has_fma)

    def build(self, threads: int) -> None:
        ranges: dict[TiledAxis, _Range] = {axis: (0, [axis.tiles]) for axis in (self.batch, self.columns, self.rows)}
        if threads == 1:
            self._build(ranges)
            return
        axis = self._axis_to_share(threads)
        share = axis.tiles.ceildiv(threads)
        with shared_loop(self.space, threads) as thread:
            self._build(ranges | {axis: (thread * share, [thread * share + share, axis.tiles])})

    def _axis_to_share(self, threads: int) -> TiledAxis:
        """Threads that split the rows each pack all the right operands, so the columns go first on a tie."""
        batch = size_of(self.contraction.batch)
        if batch % threads == 0 or batch >= 8 * threads:
            return self.batch
        return self.rows if size_of(self.contraction.rows) > size_of(self.contraction.columns) else self.columns

    def _build(self, ranges: dict[TiledAxis, _Range]) -> None:
        contraction, panels = self.contraction, self.blocking.panels
        lefts = [LeftOperand(left, self.rows, self.depth, is_packed=left in self.packed) for left in contraction.lefts]
        rights = [RightOperand(access, self.columns, self.depth, panels) for access in contraction.rights]
        with self._over(ranges[self.batch]) as item:
            fixed = self.batch.members(item)[0]
            with self._over(ranges[self.columns], panels) as first, self._slabs(fixed) as slab:
                width = self._block_width(ranges[self.columns][1], first)
                with self.space.loop(width) as panel:
                    for right in rights:
                        right.pack(slab, panel, first + panel)
                with self._over(ranges[self.rows]) as tile:
                    rows = self.rows.members(tile)
                    for left in lefts:
                        left.pack(slab, rows)
                    with self.space.loop(width) as panel:
                        self.kernel.build(slab, rows, first + panel, panel, lefts, rights)
        for operand in (*lefts, *rights):
            operand.release()

    def _block_width(self, ends: Sequence[Index], first: AffineExpr) -> Sequence[Index]:
        panels = self.blocking.panels
        return tile_limits(ends[0], first, panels) if len(ends) == 1 else [panels, *(end - first for end in ends)]

    def _over(self, tiles: _Range, step: int = 1) -> AbstractContextManager[AffineExpr]:
        return self.space.loop(tiles[1], lower=tiles[0], step=step)

    @contextmanager
    def _slabs(self, fixed: Point) -> Iterator[Slab]:
        """Builds inside the loops over the blocks of the sum."""
        with ExitStack() as stack:
            starts, ranges = {}, {}
            for loop, size in self.depth.items():
                start = starts[loop.counter] = stack.enter_context(self.space.loop(loop.extent, step=size))
                ranges[loop.counter] = [1] if size == 1 else tile_limits(loop.extent, start, size)
            yield Slab(fixed, starts, ranges)
