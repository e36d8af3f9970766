"""Analyses and transformations of affine loops, and the pipeline that makes plain nests fast."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from odsc.codegen.targets import Target
    from odsc.passes import Pass

PASSES = {
    "affine-loop-fusion": "fusion:LoopFusion",
    "affine-scalrep": "scalar_replacement:ScalarReplacement",
    "affine-loop-normalize": "normalize:NormalizeLoops",
    "affine-loop-distribute": "distribution:DistributeLoops",
    "affine-tile-contractions": "contraction_tiling:TileContractions",
    "affine-loop-interchange": "interchange:InterchangeLoops",
    "affine-loop-tile": "tiling:TileLoops",
    "affine-parallelize": "parallel:ParallelizeLoops",
    "affine-promote-accumulators": "accumulators:PromoteAccumulators",
    "affine-vectorize": "vectorize:VectorizeLoops",
    "affine-optimize": "optimize:OptimizeLoops",
}


def pipeline(target: Target, threads: int = 1, *, explain: bool = False) -> list[Pass]:
    """The passes that take plain affine loops to tiled vector code for `target`."""
    from odsc.passes.loops.optimize import OptimizeLoops

    return OptimizeLoops(threads=threads, explain=explain).on(target).steps()
