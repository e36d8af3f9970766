"""`convert-scf-to-cf`: structured control flow becomes blocks and branches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import NotImplementedType
from typing import Any

from ods_dialects import arith, cf, memref, scf
from odsc.dialects._utils.builders import as_index, index_constant
from odsc.dialects._utils.region_rewrites import inline_before, insert_blocks_after
from odsc.dialects.scf.parallel import forall_bounds
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.lowering.stack import keep_stack_bounded
from odsgen.ir import Block, InsertionPoint, Operation, Region, Value, traits
from odsgen.ir.operation import ancestors, block_of
from odsgen.ir.rewrite import Rewriter

forall_lowers = Lowerings()
loop_lowers = Lowerings()
branch_lowers = Lowerings()


class ForallToParallel(Pass):
    """Turn each scf.forall into an scf.parallel"""

    NAME = "scf-forall-to-parallel"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, forall_lowers)


class ConvertSCFToCF(Pass):
    """Lower the scf dialect to blocks and branches"""

    NAME = "convert-scf-to-cf"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        lower_to_branches(op)


def lower_to_branches(root: Operation) -> None:
    convert(root, forall_lowers | loop_lowers)
    keep_stack_bounded(root)
    convert(root, branch_lowers, backwards=True)


@forall_lowers(scf.ForallOp)
def _forall(op: scf.ForallOp, operands: Sequence[Value], _: Conversion) -> None:
    if op.outputs:
        raise op.op_error("cannot be lowered while it has shared outputs; use memrefs in place of tensors")
    lower, upper, steps = (list(map(as_index, bounds)) for bounds in forall_bounds(op))
    body = op.region.entry
    if not lower:
        inline_before(op, body, (), Rewriter())
        return
    scf.ParallelOp([], lower, upper, steps, []).region.set_blocks(op.region.take_blocks())
    body.terminator.erase()
    scf.ReduceOp([], num_reductions=0, ip=InsertionPoint(body))


@loop_lowers(scf.ParallelOp)
def _parallel(op: scf.ParallelOp, operands: Sequence[Value], _: Conversion) -> Sequence[Value]:
    def nest(positions: list[Value], carried: Sequence[Value]) -> Sequence[Value]:
        depth, types = len(positions), [value.type for value in carried]
        loop = scf.ForOp(types, op.lower_bound[depth], op.upper_bound[depth], op.step[depth], carried)
        body = loop.region.append(Block([op.step[depth].type, *types]))
        position, *carried = body.arguments
        with InsertionPoint(body):
            if depth + 1 < len(op.step):
                scf.YieldOp(nest([*positions, position], carried))
            else:
                _run_iteration(op, [*positions, position], carried, scf.YieldOp([]))
        return loop.results

    return nest([], op.init_vals)


def _run_iteration(op: scf.ParallelOp, positions: Sequence[Value], carried: Sequence[Value], end: Operation) -> None:
    reduction, rewriter = op.region.entry.terminator, Rewriter()
    rewriter.inline_block(op.region.entry, end, positions)
    steps = zip(reduction.regions, carried, reduction.operands, strict=True)
    end.set_operands([inline_before(end, region.entry, pair, rewriter)[0] for region, *pair in steps])
    reduction.erase()


# Each of these gets the op at the end of its block and the block to continue in, whose arguments stand for its
# results. It ends the first with a branch, and returns the blocks that go between the two.
Flattener = Callable[[Any, Block], list[Block]]


def _flattens(op_class: type[Operation]) -> Callable[[Flattener], Flattener]:
    def register(flatten: Flattener) -> Flattener:
        @branch_lowers(op_class)
        def lower(op: Operation, operands: Sequence[Value], _: Conversion) -> Sequence[Value] | NotImplementedType:
            return split_around(op, flatten) if _may_hold_blocks(op) else NotImplemented

        return flatten

    return register


def _may_hold_blocks(op: Operation) -> bool:
    holder = next(outer for outer in ancestors(op) if outer.OPERATION_NAME not in branch_lowers.table)
    return not holder.has_trait(traits.SingleBlock) and not isinstance(holder, memref.AllocaScopeOp)


def split_around(op: Operation, flatten: Flattener) -> Sequence[Value]:
    """Splits the block after `op`, puts the blocks from `flatten` in between, and returns the new results."""
    head = block_of(op)
    tail = head.split_before(op.next_op)
    for result in op.results:
        tail.add_argument(result.type)
    insert_blocks_after(head, [*flatten(op, tail), tail])
    return tail.arguments


def _exits(blocks: Sequence[Block]) -> list[Operation]:
    return [block.terminator for block in blocks if isinstance(block.terminator, scf.YieldOp)]


def _redirect(region: Region, destination: Block) -> list[Block]:
    """Takes the blocks of a region, whose yields now branch to `destination`."""
    blocks = region.take_blocks()
    for end in _exits(blocks):
        cf.BranchOp(end.operands, destination, ip=InsertionPoint(end))
        end.erase()
    return blocks


@_flattens(scf.ForOp)
def _for(op: scf.ForOp, tail: Block) -> list[Block]:
    header, *rest = op.region.take_blocks()
    body = [header.split_before(header.first_op), *rest]
    position, *carried = header.arguments
    (end,) = _exits(body)
    with InsertionPoint(end):
        cf.BranchOp([arith.AddIOp(position, op.step), *end.operands], header)
    end.erase()
    with InsertionPoint(header):
        less = arith.CmpIPredicate.ult if op.unsigned_cmp else arith.CmpIPredicate.slt
        cf.CondBranchOp(arith.CmpIOp(less, position, op.upper_bound), [], carried, body[0], tail)
    cf.BranchOp([op.lower_bound, *op.init_args], header)
    return [header, *body]


@_flattens(scf.IfOp)
def _if(op: scf.IfOp, tail: Block) -> list[Block]:
    then, otherwise = _redirect(op.then_region, tail), _redirect(op.else_region, tail)
    cf.CondBranchOp(op.condition, [], [], then[0], otherwise[0] if otherwise else tail)
    return then + otherwise


@_flattens(scf.WhileOp)
def _while(op: scf.WhileOp, tail: Block) -> list[Block]:
    before = op.before.take_blocks()
    after = _redirect(op.after, before[0])
    (test,) = (block.terminator for block in before if isinstance(block.terminator, scf.ConditionOp))
    cf.CondBranchOp(test.operands[0], test.operands[1:], test.operands[1:], after[0], tail, ip=InsertionPoint(test))
    test.erase()
    cf.BranchOp(op.inits, before[0])
    return before + after


@_flattens(scf.ExecuteRegionOp)
def _execute_region(op: scf.ExecuteRegionOp, tail: Block) -> list[Block]:
    blocks = _redirect(op.region, tail)
    cf.BranchOp([], blocks[0])
    return blocks


@_flattens(scf.IndexSwitchOp)
def _index_switch(op: scf.IndexSwitchOp, tail: Block) -> list[Block]:
    blocks: list[Block] = []
    test = InsertionPoint(op)
    for number, region in zip(op.cases, op.case_regions, strict=True):
        case, otherwise = _redirect(region, tail), Block()
        with test:
            matches = arith.CmpIOp(arith.CmpIPredicate.eq, op.arg, index_constant(number))
            cf.CondBranchOp(matches, [], [], case[0], otherwise)
        blocks += [*case, otherwise]
        test = InsertionPoint(otherwise)
    default = _redirect(op.default_region, tail)
    cf.BranchOp([], default[0], ip=test)
    return blocks + default
