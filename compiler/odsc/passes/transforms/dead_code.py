"""Passes that only erase: unused values, and casts that cancel."""

from odsc.passes import Analyses, Pass
from odsc.passes.casts import casts_among, reconcile_casts
from odsgen.ir import Operation
from odsgen.ir.rewrite import apply_patterns


class RemoveDeadValues(Pass):
    """Erase unused ops that have no effect, unreachable blocks and unused block arguments."""

    NAME = "remove-dead-values"

    def run(self, op: Operation, analyses: Analyses) -> None:
        analyses.changed_only(apply_patterns(op, (), fold=False))


class ReconcileUnrealizedCasts(Pass):
    """Erase the casts between lowerings that cancel each other."""

    NAME = "reconcile-unrealized-casts"

    def run(self, op: Operation, analyses: Analyses) -> None:
        reconcile_casts(casts_among(op.walk()))
