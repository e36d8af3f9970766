"""The `canonicalize` pass."""

from dataclasses import dataclass

from odsc.passes import Analyses, Pass, option
from odsgen.ir import Operation
from odsgen.ir.rewrite import canonicalize


@dataclass
class Canonicalizer(Pass):
    """Fold ops, merge constants, erase dead code and apply each op's canonicalization patterns."""

    NAME = "canonicalize"

    max_iterations: int = option(-1, "stop after this many sweeps over the IR; -1 runs until nothing changes")

    def run(self, op: Operation, analyses: Analyses) -> None:
        if not canonicalize(op, max_sweeps=self.max_iterations if self.max_iterations >= 0 else None):
            analyses.preserve_all()
