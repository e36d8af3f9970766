"""The passes that run the greedy driver."""

import sys
from dataclasses import dataclass
from typing import Literal

from odsc.passes import Analyses, Pass, option
from odsgen.diagnostics import Diagnostic, warn
from odsgen.ir import Operation
from odsgen.ir.rewrite import apply_patterns
from odsgen.ir.rewrite.greedy import Settings, settle
from odsgen.ir.rewrite.patterns import CanonicalPatterns


@dataclass
class Canonicalizer(Pass):
    """Fold ops, merge constants, erase dead code and apply each op's canonicalization patterns."""

    NAME = "canonicalize"

    max_iterations: int = option(-1, "stop after this many sweeps over the IR; -1 runs until nothing changes")
    max_num_rewrites: int = option(-1, "end each sweep after this many rewrites")
    region_simplify: Literal["disabled", "normal", "aggressive"] = option("normal", "erase dead blocks and arguments")
    top_down: bool = option(True, "start each sweep at the first op")
    test_convergence: bool = option(False, "fail if a limit stops it while there is more to do")
    disable_patterns: tuple[str, ...] = option((), "leave out the patterns with these names")
    enable_patterns: tuple[str, ...] = option((), "use only the patterns with these names")

    def __post_init__(self) -> None:
        if self.region_simplify == "aggressive":
            warn("region-simplify=aggressive works as normal does: equal blocks are not merged")

    def run(self, op: Operation, analyses: Analyses) -> None:
        patterns = CanonicalPatterns(self._is_wanted)
        settings = Settings(
            simplify_control_flow=self.region_simplify != "disabled",
            top_down=self.top_down,
            max_sweeps=self.max_iterations if self.max_iterations >= 0 else None,
            max_rewrites=self.max_num_rewrites if self.max_num_rewrites > 0 else None,
        )
        analyses.changed_only(settle(op, patterns, settings))
        if self.test_convergence and settle(op, patterns, settings):
            raise op.error("canonicalization did not converge within its limits")

    def _is_wanted(self, name: str) -> bool:
        return name not in self.disable_patterns and (not self.enable_patterns or name in self.enable_patterns)


@dataclass
class ApplyPatterns(Pass):
    """Apply the `PATTERNS` of the files given with --load."""

    NAME = "apply-patterns"

    fold: bool = option(True, "also fold ops and merge constants")

    def run(self, op: Operation, analyses: Analyses) -> None:
        loaded = [module for name, module in sys.modules.items() if name.startswith("ods_loaded.")]
        patterns = [pattern for module in loaded for pattern in getattr(module, "PATTERNS", ())]
        if not patterns:
            raise Diagnostic("--apply-patterns needs a file given with --load that has a list named PATTERNS")
        if not apply_patterns(op, dict.fromkeys(patterns), fold=self.fold):
            analyses.preserve_all()
