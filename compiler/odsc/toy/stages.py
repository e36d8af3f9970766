"""The passes that take Toy to each of its stages: `toy`, `affine` and `llvm`."""

from __future__ import annotations

from collections.abc import Iterator

from odsc.passes import Pass
from odsc.passes.transforms.canonicalize import Canonicalizer
from odsc.passes.transforms.cse import CSE
from odsc.passes.transforms.inline import Inliner
from odsc.toy.shape_inference import InferShapes


def passes_to(stage: str, *, optimize: bool) -> Iterator[Pass]:
    # Shapes come before any simplification, which could remove the very op that has wrong ones.
    yield from (Inliner(default_pipeline=""), InferShapes(), Canonicalizer(), CSE())
    if stage != "toy":
        yield from _to_affine(optimize)
    if stage == "llvm":
        yield from _to_llvm(optimize)


def _to_affine(optimize: bool) -> Iterator[Pass]:
    from odsc.passes.loops.fusion import LoopFusion
    from odsc.passes.loops.scalar_replacement import ScalarReplacement
    from odsc.toy.to_affine import ToyToAffine

    yield from (ToyToAffine(), Canonicalizer(), CSE())
    if optimize:
        yield from (LoopFusion(), ScalarReplacement())


def _to_llvm(optimize: bool) -> Iterator[Pass]:
    from odsc.passes.loops.optimize import OptimizeLoops
    from odsc.toy.to_llvm import ToyToLLVM

    if optimize:
        yield OptimizeLoops()
    yield ToyToLLVM()
