"""Analyses, for a pass to ask for as `analyses.get(CallGraph)`."""

from odsc.passes.analysis.call_graph import CallGraph
from odsc.passes.analysis.liveness import Liveness
from odsgen.ir import Operation
from odsgen.ir.verification.dominance import DominanceInfo

__all__ = ["CallGraph", "Dominance", "Liveness"]


class Dominance(DominanceInfo):
    """Which values an op may use. It learns about a region when first asked."""

    def __init__(self, root: Operation) -> None:
        super().__init__()
