"""Canonicalization of scf's loops."""

from collections.abc import Sequence

from ods_dialects import arith, scf
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.region_rewrites import (
    drop_arguments,
    drop_operands,
    drop_results,
    inline_before,
    only_terminates,
    replace_with_block,
    without,
)
from odsc.dialects._utils.static_values import Mixed, with_constants
from odsc.dialects.scf.loops import constant_trip_count, trip_count
from odsc.dialects.scf.parallel import forall_bounds, forall_parts
from odsgen.ir import Block, BoolAttr, Value, index, support
from odsgen.ir.operation import is_defined_in
from odsgen.ir.rewrite import Rewriter, constant_value

PATTERNS = Patterns()


@PATTERNS.on(scf.ForOp)
def remove_trivial_loop(op: scf.ForOp, rewriter: Rewriter) -> bool:
    count, body = constant_trip_count(op), op.region.entry
    if count == 1:
        return replace_with_block(op, body, rewriter, (op.lower_bound, *op.init_args))
    if count == 0:
        rewriter.replace(op, op.init_args)
        return True
    yielded = body.terminator.operands
    if count is None or not only_terminates(body) or any(is_defined_in(value, op) for value in yielded):
        return False
    rewriter.replace(op, yielded)
    return True


@PATTERNS.on(scf.ForOp)
def drop_idle_values(op: scf.ForOp, rewriter: Rewriter) -> bool:
    """A carried value that never changes, or that nothing reads."""
    body, idle = op.region.entry, set()
    for init, argument, result in zip(op.init_args, body.arguments[1:], op.results, strict=True):
        if body.terminator.operands[result.index] in (init, argument) or not (argument.use_count or result.use_count):
            rewriter.replace_uses(argument, init)
            rewriter.replace_uses(result, init)
            idle.add(result.index)
    if idle:
        drop_operands(body.terminator, idle, rewriter)
        drop_arguments(body, idle, start=1)
        drop_operands(op, idle, rewriter, start=3)
        drop_results(op, idle, rewriter)
    return bool(idle)


@PATTERNS.on(scf.WhileOp)
def remove_loop_that_never_repeats(op: scf.WhileOp, rewriter: Rewriter) -> bool:
    if constant_value(op.before.entry.terminator.operands[0]) is not BoolAttr(False):
        return False
    rewriter.replace(op, inline_before(op, op.before.entry, op.inits, rewriter)[1:])
    return True


@PATTERNS.on(scf.WhileOp)
def propagate_condition(op: scf.WhileOp, rewriter: Rewriter) -> bool:
    """The second region runs only when the condition is true."""
    condition, *passed = op.before.entry.terminator.operands
    arguments = op.after.entry.arguments
    known = [each for each, value in zip(arguments, passed, strict=True) if value is condition and each.use_count]
    for argument in known:
        rewriter.replace_uses(argument, arith.ConstantOp(BoolAttr(True)).result)
    return bool(known)


@PATTERNS.on(scf.WhileOp)
def drop_invariant_arguments(op: scf.WhileOp, rewriter: Rewriter) -> bool:
    """An argument of the first region that is unused, or that the second only ever hands back."""
    before, after, idle = op.before.entry, op.after.entry, set()
    passed = before.terminator.operands[1:]
    for argument, init, yielded in zip(before.arguments, op.inits, after.terminator.operands, strict=True):
        source = passed[yielded.index] if yielded.owner is after else yielded
        if source in (init, argument) or not argument.use_count:
            idle.add(argument.index)
    for position in idle:
        rewriter.replace_uses(before.arguments[position], op.inits[position])
    if idle:
        drop_arguments(before, idle)
        drop_operands(after.terminator, idle, rewriter)
        drop_operands(op, idle, rewriter)
    return bool(idle)


@PATTERNS.on(scf.WhileOp)
def drop_idle_results(op: scf.WhileOp, rewriter: Rewriter) -> bool:
    """A value that scf.condition passes on, if it is unused or comes from outside."""
    condition, after, idle = op.before.entry.terminator, op.after.entry, set()
    for value, argument, result in zip(condition.operands[1:], after.arguments, op.results, strict=True):
        if not is_defined_in(value, op):
            rewriter.replace_uses(argument, value)
            rewriter.replace_uses(result, value)
        if not (argument.use_count or result.use_count):
            idle.add(result.index)
    if idle:
        drop_arguments(after, idle)
        drop_operands(condition, idle, rewriter, start=1)
        drop_results(op, idle, rewriter)
    return bool(idle)


def _trip_counts(lower: Sequence[Mixed], upper: Sequence[Mixed], steps: Sequence[Mixed]) -> list[int | None]:
    return [trip_count(*bounds) for bounds in zip(lower, upper, steps, strict=True)]


def _fix_induction_variables(body: Block, positions: set[int], lower: Sequence[Mixed], rewriter: Rewriter) -> None:
    for position in positions:
        rewriter.replace_uses(body.arguments[position], as_index(lower[position]))
    drop_arguments(body, positions)


@PATTERNS.on(scf.ParallelOp)
def drop_trivial_dimensions(op: scf.ParallelOp, rewriter: Rewriter) -> bool:
    bounds = (op.lower_bound, op.upper_bound, op.step)
    counts = _trip_counts(*bounds)
    single = {position for position, count in enumerate(counts) if count == 1}
    if 0 in counts:
        rewriter.replace(op, op.init_vals)
    elif len(single) == len(counts):
        _run_once(op, rewriter)
    elif single:
        _fix_induction_variables(op.region.entry, single, op.lower_bound, rewriter)
        _set_bounds(op, [without(group, single) for group in bounds])
    return 0 in counts or bool(single)


@PATTERNS.on(scf.ParallelOp)
def merge_with_nested(op: scf.ParallelOp, rewriter: Rewriter) -> bool:
    body = op.region.entry
    inner = body.first_op
    if not isinstance(inner, scf.ParallelOp) or inner.next_op is not body.last_op or op.results or inner.results:
        return False
    if any(bound.owner is body for bound in inner.operands):
        return False
    _set_bounds(op, [op.lower_bound + inner.lower_bound, op.upper_bound + inner.upper_bound, op.step + inner.step])
    return replace_with_block(inner, inner.region.entry, rewriter, [body.add_argument(index) for _ in inner.step])


def _set_bounds(op: scf.ParallelOp, bounds: Sequence[Sequence[Value]]) -> None:
    groups = [*bounds, op.init_vals]
    op.set_operands(support.flattened(groups))
    op.attributes["operandSegmentSizes"] = support.sizes(*groups)


def _run_once(op: scf.ParallelOp, rewriter: Rewriter) -> None:
    reduce = op.region.entry.terminator
    rewriter.inline_block(op.region.entry, op, op.lower_bound)
    results: list[Value] = []
    for region, init, value in zip(reduce.regions, op.init_vals, reduce.operands, strict=True):
        results += inline_before(op, region.entry, (init, value), rewriter)
    rewriter.erase(reduce)
    rewriter.replace(op, results)


@PATTERNS.on(scf.ForallOp)
def simplify_forall_bounds(op: scf.ForallOp, rewriter: Rewriter) -> bool:
    bounds = [with_constants(entries) for entries in forall_bounds(op)]
    counts = [] if "mapping" in op.attributes else _trip_counts(*bounds)
    single = {position for position, count in enumerate(counts) if count == 1}
    if 0 in counts:
        rewriter.replace(op, op.outputs)
        return True
    if not single and bounds == forall_bounds(op):
        return False
    _fix_induction_variables(op.region.entry, single, bounds[0], rewriter)
    if len(single) == len(bounds[0]) and not op.results:
        return replace_with_block(op, op.region.entry, rewriter)
    operands, attributes = forall_parts([without(entries, single) for entries in bounds], list(op.outputs))
    op.set_operands(operands)
    op.attributes.update(attributes)
    return True
