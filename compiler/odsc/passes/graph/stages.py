"""All the graph passes, in the order in which they are meant to run."""

from __future__ import annotations

from dataclasses import dataclass

from odsc.passes import Analyses, run_passes
from odsc.passes.graph.types import tensors_of
from odsc.passes.loops.target_pass import TargetPass
from odsgen.ir import Operation


@dataclass
class CompileGraph(TargetPass):
    """Inline, simplify and lower the functions on tensors, as odsc.compile does."""

    NAME = "stablehlo-compile"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        if not any(map(tensors_of, op.walk())):
            analyses.preserve_all()
            return
        # A program without tensors need not wait for these to load.
        from odsc.passes.graph.custom_calls import ResolveCustomCalls
        from odsc.passes.graph.decompose import Decompose
        from odsc.passes.graph.lowering.functions import LowerToAffine
        from odsc.passes.graph.outlining import OutlineNests
        from odsc.passes.graph.simplify import Simplify
        from odsc.passes.transforms.cse import CSE
        from odsc.passes.transforms.inline import Inliner

        steps = [ResolveCustomCalls(), Inliner(default_pipeline=""), Simplify(), Decompose(), CSE()]
        run_passes(op, [*steps, LowerToAffine().on(self.machine), OutlineNests()], verify=False)
