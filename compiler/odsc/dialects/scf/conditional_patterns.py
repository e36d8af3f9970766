"""Canonicalization of scf.if, scf.index_switch and scf.execute_region."""

from ods_dialects import arith, cf, scf
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.region_rewrites import (
    drop_empty_else,
    drop_operands,
    drop_results,
    inline_before,
    insert_blocks_after,
    only_terminates,
    replace_uses_in,
    replace_with_block,
    take_branch,
)
from odsc.dialects._utils.static_values import constant_int
from odsgen.ir import BoolAttr, InsertionPoint, Operation, Region, Value, interfaces
from odsgen.ir.operation import block_of, is_defined_in
from odsgen.ir.rewrite import Rewriter, constant_value

PATTERNS = Patterns()


@PATTERNS.on(scf.IfOp)
def take_known_branch(op: scf.IfOp, rewriter: Rewriter) -> bool:
    condition = constant_value(op.condition)
    return isinstance(condition, BoolAttr) and take_branch(op, condition.value, rewriter)


@PATTERNS.on(scf.IndexSwitchOp)
def take_known_case(op: scf.IndexSwitchOp, rewriter: Rewriter) -> bool:
    if (value := constant_int(op.arg)) is None:
        return False
    region = op.case_regions[op.cases.index(value)] if value in op.cases else op.default_region
    return replace_with_block(op, region.entry, rewriter)


@PATTERNS.on(scf.ExecuteRegionOp)
def inline_single_block(op: scf.ExecuteRegionOp, rewriter: Rewriter) -> bool:
    if op.no_inline or len(op.region.blocks) > 1 or not isinstance(op.region.entry.last_op, scf.YieldOp):
        return False
    return replace_with_block(op, op.region.entry, rewriter)


@PATTERNS.on(scf.ExecuteRegionOp)
def inline_many_blocks(op: scf.ExecuteRegionOp, rewriter: Rewriter) -> bool:
    """Only into a region that may have many blocks."""
    if op.no_inline or not isinstance(op.parent, (interfaces.FunctionOpInterface, scf.ExecuteRegionOp)):
        return False
    block = block_of(op)
    rest = block.split_before(op.next_op)
    for terminator in _yields(op):
        cf.BranchOp(terminator.operands, rest, ip=InsertionPoint(terminator))
        rewriter.erase(terminator)
    cf.BranchOp((), op.region.entry)
    insert_blocks_after(block, [*op.region.take_blocks(), rest])
    rewriter.replace(op, [rest.add_argument(result.type) for result in op.results])
    return True


def _yields(op: Operation) -> list[Operation]:
    terminators = (block.last_op for region in op.regions for block in region.blocks)
    return [terminator for terminator in terminators if isinstance(terminator, scf.YieldOp)]


@PATTERNS.on(scf.IfOp)
def merge_with_previous(op: scf.IfOp, rewriter: Rewriter) -> bool:
    """Two in a row that test one condition."""
    first = op.prev_op
    if not isinstance(first, scf.IfOp) or first.condition is not op.condition:
        return False
    merged = scf.IfOp([result.type for result in (*first.results, *op.results)], op.condition)
    for region, earlier, later in zip(merged.regions, first.regions, op.regions, strict=True):
        region.set_blocks(earlier.take_blocks() or later.take_blocks())
        if later.blocks:
            terminator = region.entry.terminator
            for result, value in zip(first.results, terminator.operands, strict=True):
                replace_uses_in(_users_in(later, result), result, value, rewriter)
            terminator.set_operands((*terminator.operands, *inline_before(terminator, later.entry, (), rewriter)))
    rewriter.replace(op, merged.results[len(first.results) :])
    rewriter.replace(first, merged.results[: len(first.results)])
    return True


def _does_nothing(region: Region) -> bool:
    return not region.blocks or only_terminates(region.entry)


@PATTERNS.on(scf.IfOp)
def merge_with_nested(op: scf.IfOp, rewriter: Rewriter) -> bool:
    """One that holds nothing but another tests both conditions."""
    inner = op.then_region.entry.first_op
    if not isinstance(inner, scf.IfOp) or inner.next_op is not op.then_region.entry.last_op:
        return False
    if op.results or inner.results or not (_does_nothing(op.else_region) and _does_nothing(inner.else_region)):
        return False
    inner.set_operand(0, arith.AndIOp(op.condition, inner.condition).result)
    return replace_with_block(op, op.then_region.entry, rewriter)


@PATTERNS.on(scf.IfOp)
def propagate_condition(op: scf.IfOp, rewriter: Rewriter) -> bool:
    changed = False
    for region, truth in zip(op.regions, (True, False), strict=True):
        if op.condition.use_count > 1 and (users := _users_in(region, op.condition)):
            replace_uses_in(users, op.condition, arith.ConstantOp(BoolAttr(truth)).result, rewriter)
            changed = True
    return changed


def _users_in(region: Region, value: Value) -> list[Operation]:
    return [inner for inner in region.walk() if value in inner.operands]


@PATTERNS.on(scf.IfOp, scf.IndexSwitchOp, scf.ExecuteRegionOp)
def forward_outer_values(op: Operation, rewriter: Rewriter) -> bool:
    """A result that comes from outside needs no region: it is one value, or for scf.if a choice of two."""
    changed, terminators = False, _yields(op)
    for result in op.results:
        values = list(dict.fromkeys(terminator.operands[result.index] for terminator in terminators))
        if not result.use_count or any(is_defined_in(value, op) for value in values):
            continue
        if len(values) == 1:
            rewriter.replace_uses(result, values[0])
        elif isinstance(op, scf.IfOp):
            rewriter.replace_uses(result, arith.SelectOp(op.condition, values[0], values[1]).result)
        changed |= not result.use_count
    return changed


@PATTERNS.on(scf.IfOp, scf.IndexSwitchOp, scf.ExecuteRegionOp)
def drop_unused_results(op: Operation, rewriter: Rewriter) -> bool:
    unused = {result.index for result in op.results if not result.use_count}
    if unused:
        for terminator in _yields(op):
            drop_operands(terminator, unused, rewriter)
        drop_results(op, unused, rewriter)
    return bool(unused)


PATTERNS.on(scf.IfOp)(drop_empty_else)
