"""Tiles contractions for the caches and registers, and packs their operands.

for batch; for each block of columns; for each block of the sum:
    pack the right operands                                  (stays in L2)
    for each tile of rows:
        pack the left operands, unless they lie along the sum   (stays in L1)
        for each panel of columns: update one register tile
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from math import prod

from odsc.passes import Analyses, option
from odsc.passes.analysis.aliasing import underlying
from odsc.passes.loops.accesses import Access
from odsc.passes.loops.blocking import (
    Blocking,
    choose_blocking,
    choose_window_blocking,
    count_row_tiles,
    depth_tiles,
    is_read_in_place,
    must_pack,
)
from odsc.passes.loops.contraction import Contraction, Window, as_contraction, as_window, size_of
from odsc.passes.loops.lane_wise import nests_with_ends
from odsc.passes.loops.loads import Point
from odsc.passes.loops.lookahead import Block, Lookahead
from odsc.passes.loops.nests import stored_value
from odsc.passes.loops.packing import (
    LeftOperand,
    PaddedLeftOperand,
    RightOperand,
    Slab,
    TiledAxis,
    TransposedLeftOperand,
)
from odsc.passes.loops.padding import as_padded_copy
from odsc.passes.loops.pairing import PairSums, takes_pairs
from odsc.passes.loops.parallel import is_worth_sharing, shared_loop
from odsc.passes.loops.reductions import is_reassociable_sum
from odsc.passes.loops.register_tile import RegisterTile
from odsc.passes.loops.space import ExprLike, as_number, tile_limits
from odsc.passes.loops.tile_sums import TileSums
from odsc.passes.loops.window_tiles import WindowTiles
from odsc.passes.target_pass import TargetPass
from odsc.target import Target
from odsgen.ir import AffineExpr, Diagnostic, Operation

_Range = tuple[ExprLike, Sequence[ExprLike]]  # a start, and limits

SHORTEST_RUN = 32  # steps, to pay for asking whether they meet the padding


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
        for nest, ends in nests_with_ends(op):
            if contraction := as_contraction(nest, ends):
                self._tile(contraction, given)
            elif window := as_window(nest, ends):
                self._slide(window)

    def _threads(self, contraction: Contraction, lanes: int) -> int:
        return self.threads if is_worth_sharing(contraction.nest.iterations // lanes) else 1

    def _tile(self, contraction: Contraction, given: Blocking) -> None:
        blocking = choose_blocking(contraction, self.machine, given)
        self.remark(contraction.nest.root, _explanation(contraction, blocking, self.machine))
        stays = [it for it in contraction.lefts if not _reads_padding(it, contraction, blocking, self.machine)]
        with self._replacing(contraction, stays) as direct:
            _Schedule(direct, blocking, self.machine).build(self._threads(contraction, blocking.lanes))

    def _slide(self, window: Window) -> None:
        contraction, blocking = window.contraction, choose_window_blocking(window, self.machine)
        self.remark(
            contraction.nest.root,
            f"window of {size_of(contraction.depth)} steps: {blocking.rows} sums of {blocking.lanes} lanes stay in "
            f"registers, and share the loads of {size_of(window.unrolled)} unrolled steps",
        )
        with self._replacing(contraction, ()) as direct:
            tiles = WindowTiles(window._replace(contraction=direct), blocking, has_fma=self.machine.has_fma)
            tiles.build(self._threads(contraction, blocking.lanes))

    @contextmanager
    def _replacing(self, contraction: Contraction, stays: Collection[Access]) -> Iterator[Contraction]:
        """Builds in place of the nest. Each padded copy among its operands goes too, unless it is in `stays`."""
        nest, copies = contraction.nest, []

        def direct(access: Access) -> Access:
            copy = None if access in stays else as_padded_copy(underlying(access.memref))
            if copy is None or copy.reader is not nest.root or not copy.can_forward(access):
                return access
            self.remark(nest.root, "a padded operand is read from its source, with no padded copy")
            copies.append(copy)
            return copy.forwarded(access)

        with nest.replaced():
            lefts, rights = (list(map(direct, side)) for side in (contraction.lefts, contraction.rights))
            # Tiles are counted by multiplying extents, so nothing may run unless each is positive.
            with nest.guarded():
                yield contraction._replace(lefts=lefts, rights=rights)
        for op in (op for copy in copies for op in reversed(copy.ops)):
            op.erase()


def _reads_padding(left: Access, contraction: Contraction, blocking: Blocking, target: Target) -> bool:
    """Whether a left operand could do without a padded copy, at little cost."""
    return must_pack(left, contraction, blocking.rows, target.caches[0]) or _has_long_runs(left, contraction, blocking)


def _has_long_runs(left: Access, contraction: Contraction, blocking: Blocking) -> bool:
    is_long = depth_tiles(contraction, blocking.depth)[-1] >= SHORTEST_RUN
    return is_long and left.is_contiguous(contraction.depth[-1].iv) and left.type.memory_space is None


def _explanation(contraction: Contraction, blocking: Blocking, target: Target) -> str:
    batch, rows, columns, depth = map(size_of, contraction[1:5])
    steps = prod(depth_tiles(contraction, blocking.depth))
    return (
        f"contraction of {batch} x ({rows} rows, {columns} columns, depth {depth}): "
        f"a {blocking.rows}x{blocking.columns} tile fills {blocking.rows * blocking.vectors} of "
        f"{target.vector_registers} registers; {steps} steps of it fit an L1 of {target.caches[0].size} bytes; "
        f"a block {blocking.panels * blocking.columns} columns wide fits half an L2 of {target.caches[1].size}"
        f"{'; the next block is prefetched' if blocking.looks_ahead else ''}"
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
        kind = PairSums if takes_pairs(contraction, target) else TileSums
        sums = kind(contraction, self.columns, has_fma=target.has_fma)
        self.depth[contraction.depth[-1]] += self.depth[contraction.depth[-1]] % sums.STEPS
        self.packed = [it for it in contraction.lefts if must_pack(it, contraction, blocking.rows, target.caches[0])]
        # A block that is summed by itself, and then added to the output, loses fewer digits.
        is_sum = is_reassociable_sum(contraction.load.op.result, stored_value(contraction.store))
        blocks = {loop: size for loop, size in self.depth.items() if as_number(loop.extent) != size}
        self.register_tile = RegisterTile(sums, blocks, starts_from_zero=is_sum and bool(blocks))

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
        contraction, blocking, panels = self.contraction, self.blocking, self.blocking.panels
        lefts = [self._left_operand(it, ranges[self.rows][0]) for it in contraction.lefts]
        rights = [
            RightOperand(it, self.columns, self.depth, 0 if is_read_in_place(it, contraction, blocking) else panels)
            for it in contraction.rights
        ]
        packed = [right for right in rights if right.buffer is not None]
        row_tiles = count_row_tiles(contraction, blocking.rows)
        with self._over(ranges[self.batch]) as item:
            fixed = self.batch.members(item)[0]
            with self._over(ranges[self.columns], panels) as first, self._slabs(fixed) as slab:
                width = self._block_width(ranges[self.columns][1], first)
                for right in packed:
                    with self.space.loop(width) as panel:
                        right.pack(slab, panel, first + panel)
                ahead = Block(slab, first).following(self.space, self.depth, panels) if blocking.looks_ahead else None
                with self._over(ranges[self.rows]) as tile:
                    rows = self.rows.members(tile)
                    for left in lefts:
                        left.pack(slab, tile, rows)
                    with self.space.loop(width) as panel:
                        lookahead = ahead and Lookahead(rights, ahead, panel, tile - ranges[self.rows][0], row_tiles)
                        self.register_tile.build(slab, rows, first + panel, panel, lefts, rights, lookahead)
        for operand in (*lefts, *rights):
            operand.release()

    def _left_operand(self, left: Access, first_tile: ExprLike) -> LeftOperand:
        is_transposed = left in self.packed and left.is_contiguous(self.contraction.rows[-1].iv)
        if is_transposed and left.padding is None and self.rows.has_unbroken_tiles():
            return TransposedLeftOperand(left, self.rows, self.depth, first_tile)
        if left.padding is not None and _has_long_runs(left, self.contraction, self.blocking):
            return PaddedLeftOperand(left, self.rows, self.depth, self.blocking.lanes)
        return LeftOperand(left, self.rows, self.depth, is_packed=left in self.packed or left.padding is not None)

    def _block_width(self, ends: Sequence[ExprLike], first: AffineExpr) -> Sequence[ExprLike]:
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
                start = starts[loop.iv] = stack.enter_context(self.space.loop(loop.extent, step=size))
                ranges[loop.iv] = [1] if size == 1 else tile_limits(loop.extent, start, size)
            yield Slab(fixed, starts, ranges)
