"""The `control-flow-sink` pass."""

from collections.abc import Iterator

from odsc.passes import Analyses, Pass
from odsc.passes.analysis.speculation import can_sink
from odsc.passes.traversal import child_ops
from odsgen.ir import Operation, Region
from odsgen.ir.interfaces import InvocationBounds
from odsgen.ir.operation import ancestors
from odsgen.ir.rewrite import constant_value
from odsgen.ir.rewrite.patterns import is_available


class ControlFlowSink(Pass):
    """Move ops into the only region that uses them, if it runs at most once."""

    NAME = "control-flow-sink"

    def run(self, op: Operation, analyses: Analyses) -> None:
        regions = [region for branch in _inner_first(op) for region in _run_at_most_once(branch)]
        if not sum(map(_sink_into, regions)):
            analyses.preserve_all()


def _inner_first(op: Operation) -> Iterator[Operation]:
    for inner in (child for child in child_ops(op) if child.regions):
        yield from _inner_first(inner)
    yield op


def _run_at_most_once(op: Operation) -> list[Region]:
    get_bounds = getattr(op, "get_region_invocation_bounds", None)
    if get_bounds is None or not is_available(get_bounds):
        return []
    bounds: list[InvocationBounds] = []
    get_bounds([constant_value(operand) for operand in op.operands], bounds)
    return [region for region, (_, most) in zip(op.regions, bounds, strict=False) if most in (0, 1)]


def _sink_into(region: Region) -> int:
    """Returns how many ops moved."""
    moved = 0
    users = [op for block in region.blocks for op in block]
    while users:
        for operand in users.pop().operands:
            if (op := operand.defining_op) is not None and _belongs_in(op, region):
                region.entry.insert(op.detach(), before=region.entry.first_op)
                users.append(op)
                moved += 1
    return moved


def _belongs_in(op: Operation, region: Region) -> bool:
    # In a graph region, an op may use the results of the op around it.
    if region.contains(op) or op in ancestors(region.entry.terminator):
        return False
    return all(region.contains(user) for result in op.results for user in result.users) and can_sink(op)
