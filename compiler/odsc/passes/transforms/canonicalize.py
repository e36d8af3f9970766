"""The passes that run the greedy driver."""

import sys
from dataclasses import dataclass

from odsc.passes import Analyses, Pass, option
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Operation
from odsgen.ir.rewrite import apply_patterns, canonicalize


@dataclass
class Canonicalizer(Pass):
    """Fold ops, merge constants, erase dead code and apply each op's canonicalization patterns."""

    NAME = "canonicalize"

    max_iterations: int = option(-1, "stop after this many sweeps over the IR; -1 runs until nothing changes")

    def run(self, op: Operation, analyses: Analyses) -> None:
        analyses.changed_only(canonicalize(op, max_sweeps=self.max_iterations if self.max_iterations >= 0 else None))


@dataclass
class ApplyPatterns(Pass):
    """Apply the `PATTERNS` of the files given with --load."""

    NAME = "apply-patterns"

    fold: bool = option(True, "also fold ops and merge constants")

    def run(self, op: Operation, analyses: Analyses) -> None:
        loaded = [module for name, module in sys.modules.items() if name.startswith("ods_loaded_")]
        patterns = [pattern for module in loaded for pattern in getattr(module, "PATTERNS", ())]
        if not patterns:
            raise Diagnostic("--apply-patterns needs a file given with --load that has a list named PATTERNS")
        if not apply_patterns(op, dict.fromkeys(patterns), fold=self.fold):
            analyses.preserve_all()
