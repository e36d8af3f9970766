"""The `loop-invariant-code-motion` pass."""

from itertools import repeat

from odsc.passes import Analyses, Pass
from odsc.passes.analysis.speculation import can_speculate
from odsgen.ir import Operation, traits
from odsgen.ir.interfaces import LoopLikeOpInterface
from odsgen.ir.operation import is_defined_in
from odsgen.ir.rewrite.patterns import is_available
from odsgen.ir.verification.dominance import reverse_postorder


class LoopInvariantCodeMotion(Pass):
    """Move the pure ops that give the same result in every iteration out of their loops."""

    NAME = "loop-invariant-code-motion"

    def run(self, op: Operation, analyses: Analyses) -> None:
        loops = [inner for inner in op.walk() if inner.regions and isinstance(inner, LoopLikeOpInterface)]
        if not sum(hoist_invariants(loop) for loop in reversed(loops) if loop is not op):
            analyses.preserve_all()


def hoist_invariants(loop: LoopLikeOpInterface) -> int:
    """Returns how many ops moved."""
    if not is_available(getattr(loop, "get_loop_regions", None)):
        return 0
    moved = 0
    for region in loop.get_loop_regions():
        for op in [op for block in reverse_postorder(region) for op in block]:
            if _is_invariant(op, loop) and not op.has_trait(traits.Terminator) and can_speculate(op):
                op.move_before(loop)
                moved += 1
    return moved


def _is_invariant(op: Operation, loop: Operation) -> bool:
    if not op.regions:
        return not any(map(is_defined_in, op.operands, repeat(loop)))
    used = (operand for inner in op.walk() for operand in inner.operands)
    return all(not is_defined_in(value, loop) or is_defined_in(value, op) for value in used)
