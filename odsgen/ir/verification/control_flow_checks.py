"""What the control flow interfaces verify about the values that pass between blocks, and between regions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from odsgen.diagnostics import Diagnostic
from odsgen.ir import traits
from odsgen.ir.blocks import Region
from odsgen.ir.builtin.attributes import DenseArrayAttr
from odsgen.ir.interfaces import BranchOpInterface, RegionBranchOpInterface, RegionSuccessor
from odsgen.ir.operation import Operation
from odsgen.ir.origins import location_of_op
from odsgen.ir.values import Value

REGION_TERMINATOR = "mlir::RegionBranchTerminatorOpInterface"


def verify_branch(op: BranchOpInterface) -> None:
    for index, block in enumerate(op.successors):
        operands = op.get_successor_operands(index)
        if len(operands) != len(block.arguments):
            raise op.error(
                f"branch has {len(operands)} operands for successor #{index}, "
                f"but target block has {len(block.arguments)}"
            )
        for operand, argument in zip(operands, block.arguments, strict=True):
            if operand.type is not argument.type:
                raise op.error(f"type mismatch for bb argument #{argument.index} of successor #{index}")


def verify_branch_weights(op: Operation) -> None:
    _verify_weights(op, "branch", "successors", len(op.successors))


def verify_region_weights(op: Operation) -> None:
    _verify_weights(op, "region", "regions", len(op.regions))


def _verify_weights(op: Operation, kind: str, targets: str, count: int) -> None:
    weights = op.attributes.get(f"{kind}_weights")
    if isinstance(weights, DenseArrayAttr) and weights.values:
        if len(weights) != count:
            raise op.error(f"expects number of {kind} weights to match number of {targets}: {len(weights)} vs {count}")
        if not any(weights.values):
            raise op.error("branch weights cannot all be zero")


def verify_loop(op: Operation) -> None:
    def values(method: str) -> Sequence[Value] | None:
        return getattr(op, method)() if hasattr(op, method) else None

    inits, arguments = values("get_inits_mutable") or (), values("get_region_iter_args") or ()
    verify_carried(op, inits, arguments, values("get_yielded_values_mutable") or (), values("get_loop_results"))


def verify_carried(
    op: Operation,
    inits: Sequence[Value],
    arguments: Sequence[Value],
    yielded: Sequence[Value] = (),
    results: Sequence[Value] | None = None,
) -> None:
    """Checks that what a loop carries keeps its count and its types."""
    counts = [("inits", inits, "region iter_args", arguments)]
    if yielded:
        counts.append(("region iter_args", arguments, "yielded values", yielded))
    if results is not None:
        counts.append(("loop results", results, "region iter_args", arguments))
    for first_name, first, second_name, second in counts:
        if len(first) != len(second):
            raise op.op_error(f"different number of {first_name} and {second_name}: {len(first)} != {len(second)}")
    for first_name, first, second_name, second in (
        ("init", inits, "region iter_arg", arguments),
        ("region iter_arg", arguments, "yielded value", yielded),
        ("region iter_arg", arguments, "loop result", results or ()),
    ):
        for at, (lhs, rhs) in enumerate(zip(first, second, strict=False)):
            if lhs.type is not rhs.type:
                raise op.op_error(
                    f"{at}-th {first_name} and {at}-th {second_name} have different type: '{lhs.type}' != '{rhs.type}'"
                )


def verify_in_parallel(op: Operation) -> None:
    if len(op.regions) != 1:
        raise op.error("expected single region op")
    if len(op.regions[0].blocks) != 1:
        raise op.error("expected single block op region")


def verify_region_branch(op: RegionBranchOpInterface) -> None:
    """Checks the values along each edge that starts at `op`, or at a terminator of its regions."""
    _verify_edges(op, op, getattr(op, "get_entry_successor_operands", None), ())
    for region in op.regions:
        for block in region.blocks:
            if (end := block.last_op) is None:
                continue
            if traits.ReturnLike in end._trait_set:
                _verify_edges(op, end, None, end.operands)
            elif REGION_TERMINATOR in end.INTERFACES and (
                passed := getattr(end, "get_mutable_successor_operands", None)
            ):
                _verify_edges(op, end, passed, ())


def _verify_edges(
    op: RegionBranchOpInterface,
    source: Operation,
    passed_to: Callable[[RegionSuccessor], Sequence[Value]] | None,
    values: Sequence[Value],
) -> None:
    """With no `passed_to`, each successor gets `values`."""
    successors: list[RegionSuccessor] = []
    op.get_successor_regions(source, successors)
    for successor in successors:
        if passed_to is not None:
            values = passed_to(successor)
        target, inputs = successor
        if len(values) != len(inputs):
            counts = f"has {len(values)} operands, but region successor needs {len(inputs)} inputs"
            raise _bad_edge(op, source, target, f"region branch point {counts}")
        for at, value in enumerate(values):
            given, needed = value.type, inputs[at].type
            if given is not needed and not getattr(op, "are_types_compatible", operator.is_)(given, needed):
                problem = f"successor operand type #{at} '{given}' should match successor input type #{at} '{needed}'"
                raise _bad_edge(op, source, target, problem)


def _bad_edge(op: Operation, source: Operation, target: Region | None, problem: str) -> Diagnostic:
    start = "parent" if source is op else f"Operation {source.OPERATION_NAME}"
    end = "parent" if target is None else f"Region #{op.regions.index(target)}"
    error = op.op_error(f"along control flow edge from {start} to {end}: {problem}")
    return error.note("region branch point", location_of_op(source))
