"""The graph compiler: from StableHLO to affine loops over buffers."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from odsc.codegen.targets import Target
    from odsc.passes import Pass

PASSES = {
    "stablehlo-resolve-custom-calls": "custom_calls:ResolveCustomCalls",
    "stablehlo-simplify": "simplify:Simplify",
    "stablehlo-decompose": "decompose:Decompose",
    "stablehlo-to-affine": "lowering.functions:LowerToAffine",
    "stablehlo-compile": "stages:CompileGraph",
    "outline-nests": "outlining:OutlineNests",
    "math-approximate": "approximations:ApproximateMath",
    "plan-buffers": "buffers:PlanBuffers",
}


def pipeline(target: Target) -> list[Pass]:
    """The passes that come before the loop passes. `PlanBuffers` comes after those."""
    from odsc.passes.graph.approximations import ApproximateMath
    from odsc.passes.graph.stages import CompileGraph

    return [CompileGraph().on(target), ApproximateMath()]
