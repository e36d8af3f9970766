"""`raise-scf-to-affine` takes loops and accesses up to the affine dialect, where the loop passes can tune them."""

from __future__ import annotations

from dataclasses import dataclass

from ods_dialects import func
from odsc.passes import Analyses, Pass, option
from odsgen.ir import Operation

_SCF_LOOPS = ("scf.for", "scf.parallel", "scf.forall")
_AFFINE_LOOPS = ("affine.for", "affine.parallel")


@dataclass
class RaiseToAffine(Pass):
    """Turn scf loops, and the loads and stores in loops, into affine ones, so that the loop passes tune them."""

    NAME = "raise-scf-to-affine"
    ANCHOR = "builtin.module"

    threads: int = option(1, "how many threads share a nest")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for function in op.regions[0].entry.operations:
            if isinstance(function, func.FuncOp) and any(map(_may_be_raised, function.walk())):
                from odsc.passes.raising.loops import raise_function  # any other program need not wait for it to load

                raise_function(function, self.threads)


def _may_be_raised(op: Operation) -> bool:
    if op.OPERATION_NAME in ("memref.load", "memref.store"):
        return op.parent is not None and op.parent.OPERATION_NAME in _AFFINE_LOOPS
    return op.OPERATION_NAME in _SCF_LOOPS
