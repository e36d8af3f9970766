"""Orders the loops of a nest so that the innermost touches the fewest cache lines."""

from __future__ import annotations

from odsc.passes import Analyses
from odsc.passes.loops.accesses import element_bytes
from odsc.passes.loops.dependence import keeps_order
from odsc.passes.loops.nests import Loop, Nest, nests_in
from odsc.passes.target_pass import TargetPass
from odsc.target import Target
from odsgen.ir import Operation


class InterchangeLoops(TargetPass):
    """Reorder the loops of each affine nest for locality, as far as its dependences allow."""

    NAME = "affine-loop-interchange"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in nests_in(op):
            order = best_order(nest, self.machine)
            if order != sorted(order):
                costs = ", ".join(f"{_cost(nest, loop, self.machine)[0]:.2f}" for loop in nest.loops)
                self.remark(nest.root, f"loops reordered to {order}: as the innermost they touch {costs} lines a step")
                with nest.replaced(), nest.inside(nest.loops[level] for level in order) as indices:
                    nest.move_body(indices)


def _cost(nest: Nest, loop: Loop, target: Target) -> tuple[float, int]:
    """The new cache lines that one step of `loop` touches; then, to break ties, the bytes that it moves by."""
    line = target.caches[0].line
    moves = [access.stride(loop.iv) * element_bytes(access.type.element_type) for access in nest.accesses]
    weights = [1.5 if access.is_write else 1 for access in nest.accesses]  # a written line goes back, too
    return sum(weight * min(move, line) / line for weight, move in zip(weights, moves, strict=True)), sum(moves)


def best_order(nest: Nest, target: Target) -> list[int]:
    """The levels of the nest, the new outermost first."""
    levels = list(range(len(nest.loops)))
    wanted = sorted(levels, key=lambda level: _cost(nest, nest.loops[level], target), reverse=True)
    reductions = [level for level in wanted if nest.is_reduction(nest.loops[level])]
    if nest.is_short_reduction([nest.loops[level] for level in reductions]):
        wanted = [level for level in wanted if level not in reductions] + reductions  # the sum stays in a register
    if wanted == levels:
        return levels
    order: list[int] = []
    while wanted:
        order.append(next(it for it in wanted if all(keeps_order(each, [*order, it]) for each in nest.dependences)))
        wanted.remove(order[-1])
    return order
