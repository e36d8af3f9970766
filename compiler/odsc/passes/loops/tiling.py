"""Tiles a nest for the cache."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass

from odsc.passes import Analyses, option
from odsc.passes.loops.dependence import Dependence
from odsc.passes.loops.footprint import Tiles, choose_tiles
from odsc.passes.loops.nests import Loop, Nest, nests_in
from odsc.passes.loops.space import tile_limits
from odsc.passes.target_pass import TargetPass
from odsgen.diagnostics import warn
from odsgen.ir import Operation
from odsgen.ir.origins import location_of_op


@dataclass
class TileLoops(TargetPass):
    """Tile each affine nest whose reuse does not fit in the cache."""

    NAME = "affine-loop-tile"

    tile_size: int = option(0, "use this size for every loop, in place of the model's")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in nests_in(op):
            if self.tile_size > 0:
                tiles: Tiles | None = Tiles(dict.fromkeys(nest.loops, self.tile_size), "the size was given")
            else:
                tiles = choose_tiles(nest, self.machine)
            if tiles is None:
                continue
            obstacle = _backward_dependence(nest, len(nest.loops) - len(tiles.sizes))
            if obstacle is None:
                self.remark(nest.root, f"tiled by {'x'.join(map(str, tiles.sizes.values()))}: {tiles.reason}")
                _tile(Nest(list(tiles.sizes), nest.accesses, nest.space), tiles.sizes)
            elif self.tile_size > 0:
                warn(f"not tiled: {obstacle.reason}", location_of_op(nest.root))
            else:
                self.remark(nest.root, f"not tiled: {obstacle.reason}")


def _backward_dependence(nest: Nest, first_level: int) -> Dependence | None:
    """One that keeps the loops from `first_level` inwards from running in any order."""
    inner = (dependence for dependence in nest.dependences if dependence.level >= first_level)
    return next((dependence for dependence in inner if any(low < 0 for low, _ in dependence.distances)), None)


def _tile(nest: Nest, sizes: Mapping[Loop, int]) -> None:
    space = nest.space
    split = [loop for loop in nest.loops if sizes[loop] != loop.size]
    with nest.replaced(), ExitStack() as stack:
        starts = {loop: stack.enter_context(space.loop(loop.extent, step=sizes[loop])) for loop in split}
        indices = {}
        for loop in nest.loops:
            limits = tile_limits(loop.extent, starts[loop], sizes[loop]) if loop in starts else [loop.extent]
            indices[loop.iv] = stack.enter_context(space.loop(limits)) + starts.get(loop, 0)
        nest.move_body(indices)
