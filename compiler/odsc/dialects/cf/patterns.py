"""cf's canonicalization patterns: jumps that are known, pointless, or lead straight to another."""

from itertools import islice
from typing import cast

from ods_dialects import arith, cf
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.region_rewrites import replace_uses_in
from odsc.dialects.cf import Target, create_switch, switch_cases
from odsgen.ir import Block, BoolAttr, InsertionPoint, IntegerAttr, Operation, Region
from odsgen.ir.operation import block_of
from odsgen.ir.origins import origin_of
from odsgen.ir.rewrite import Rewriter, constant_value

PATTERNS = Patterns()

_JUMPS = ("cf.br", "cf.cond_br", "cf.switch")


def _jump(op: Operation, target: Target, rewriter: Rewriter) -> bool:
    block, operands = target
    rewriter.replace(op, cf.BranchOp(operands, block))
    return True


def _has_edges(block: Block, count: int) -> bool:
    return len(list(islice(block.users, count + 1))) == count


def _final(target: Target) -> Target:
    """Where a jump ends up after the blocks that only jump on. Such blocks in a ring are left alone."""
    (block, operands), seen = target, set()
    while isinstance(jump := block.first_op, cf.BranchOp):
        if block in seen:
            return target
        if any(user is not jump for argument in block.arguments for user in argument.users):
            break
        seen.add(block)
        operands = tuple(operands[value.index] if value.owner is block else value for value in jump.operands)
        block = jump.dest
    return block, operands


def _targets(op: cf.CondBranchOp) -> tuple[Target, Target]:
    return (op.true_dest, op.true_dest_operands), (op.false_dest, op.false_dest_operands)


@PATTERNS.on(*_JUMPS)
def merge_blocks(op: Operation, rewriter: Rewriter) -> bool:
    """Appends each block that only one cf.br reaches to the block of that cf.br.

    Dropping a block takes a walk over the region, so its first jump does this for all of them.
    """
    region = cast(Region, block_of(op).parent_region)
    terminators = (block.last_op for block in region.blocks)
    if op is not next(each for each in terminators if each and each.OPERATION_NAME in _JUMPS):
        return False
    merged = set()
    for block in region.blocks:
        while isinstance(jump := block.last_op, cf.BranchOp) and _has_edges(jump.dest, 1):
            if jump.dest is block or any(value.owner is jump.dest for value in jump.operands):
                break
            merged.add(jump.dest)
            rewriter.inline_block(jump.dest, jump, jump.operands)
            rewriter.erase(jump)
    region.set_blocks([block for block in region.blocks if block not in merged])
    return bool(merged)


def skip_empty_blocks(op: cf.BranchOp, rewriter: Rewriter) -> bool:
    target = _final((op.dest, op.operands))
    return target[0] is not op.dest and _jump(op, target, rewriter)


@PATTERNS.on(cf.CondBranchOp)
def take_known_branch(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    condition = constant_value(op.condition)
    return isinstance(condition, BoolAttr) and _jump(op, _targets(op)[0 if condition.value else 1], rewriter)


@PATTERNS.on(cf.CondBranchOp)
def skip_empty_branches(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    (if_true, true_operands), (if_false, false_operands) = map(_final, _targets(op))
    if (if_true, if_false) == op.successors:
        return False
    jump = cf.CondBranchOp(op.condition, true_operands, false_operands, if_true, if_false)
    jump.attributes = op.attributes | jump.attributes
    rewriter.replace(op, jump)
    return True


@PATTERNS.on(cf.CondBranchOp)
def select_operands(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    """Both edges lead to one block, so only their operands depend on the condition."""
    if op.true_dest is not op.false_dest:
        return False
    pairs = list(zip(op.true_dest_operands, op.false_dest_operands, strict=True))
    if any(a is not b for a, b in pairs) and not _has_edges(op.true_dest, 2):
        return False
    operands = [a if a is b else arith.SelectOp(op.condition, a, b).result for a, b in pairs]
    return _jump(op, (op.true_dest, operands), rewriter)


@PATTERNS.on(cf.CondBranchOp)
def propagate_condition(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    """In a block that only one edge reaches, the condition is known."""
    changed = False
    for block, truth in zip(op.successors, (True, False), strict=True):
        if block is op.parent_block or not _has_edges(block, 1):
            continue
        if users := [user for user in block if op.condition in user.operands]:
            replace_uses_in(users, op.condition, arith.ConstantOp(BoolAttr(truth)).result, rewriter)
            changed = True
    return changed


@PATTERNS.on(cf.SwitchOp)
def simplify_switch(op: cf.SwitchOp, rewriter: Rewriter) -> bool:
    default, cases = (op.default_destination, op.default_operands), switch_cases(op)
    if isinstance(flag := constant_value(op.flag), IntegerAttr):
        return _jump(op, next((target for value, target in cases if value == flag.unsigned_value), default), rewriter)
    new_default = _final(default)
    new_cases = [(value, _final(target)) for value, target in cases if _final(target) != new_default]
    if not new_cases:
        return _jump(op, new_default, rewriter)
    if (new_default, new_cases) == (default, cases):
        return False
    switch = create_switch(op.flag, new_default, new_cases)
    switch.location = origin_of(op)
    rewriter.replace(op, InsertionPoint.current().insert(switch))
    return True
