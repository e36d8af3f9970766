"""All the loop passes, in the order in which they are meant to run."""

from __future__ import annotations

from dataclasses import dataclass

from odsc.passes import Analyses, Pass, option, run_passes
from odsc.passes.loops.accumulators import PromoteAccumulators
from odsc.passes.loops.contraction_tiling import TileContractions
from odsc.passes.loops.distribution import DistributeLoops
from odsc.passes.loops.interchange import InterchangeLoops
from odsc.passes.loops.normalize import NormalizeLoops
from odsc.passes.loops.parallel import ParallelizeLoops
from odsc.passes.loops.target_pass import TargetPass
from odsc.passes.loops.tiling import TileLoops
from odsc.passes.loops.vectorize import VectorizeLoops
from odsgen.ir import Operation


@dataclass
class OptimizeLoops(TargetPass):
    """Reorder, tile, pack, vectorise and parallelise affine loops, as odsc.compile does."""

    NAME = "affine-optimize"

    threads: int = option(1, "how many threads share a nest")

    def steps(self) -> list[Pass]:
        target, explain = self.machine, self.explain
        return [
            NormalizeLoops(),
            DistributeLoops().on(target),
            TileContractions(explain=explain, threads=self.threads).on(target),
            InterchangeLoops(explain=explain).on(target),
            TileLoops(explain=explain).on(target),
            ParallelizeLoops(threads=self.threads),
            PromoteAccumulators(),
            VectorizeLoops(explain=explain).on(target),
        ]

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        run_passes(op, self.steps(), verify=False)
