"""The steps that patterns take with an op's regions."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from odsgen.ir import Attribute, Block, InsertionPoint, Operation, Region, Type, Value
from odsgen.ir.origins import origin_of
from odsgen.ir.rewrite import Rewriter

_Item = TypeVar("_Item")


def without(items: Iterable[_Item], positions: Collection[int]) -> list[_Item]:
    return [item for position, item in enumerate(items) if position not in positions]


def only_terminates(block: Block) -> bool:
    return block.first_op is block.last_op


def replace_uses_in(users: Iterable[Operation], old: Value, new: Value, rewriter: Rewriter) -> None:
    for user in users:
        user.set_operands([new if operand is old else operand for operand in user.operands])
        rewriter.modified(user)


def inline_before(op: Operation, block: Block, arguments: Sequence[Value], rewriter: Rewriter) -> Sequence[Value]:
    """Moves a block in front of `op`, without its terminator, and returns what that passed on."""
    terminator = block.terminator
    rewriter.inline_block(block, op, arguments)
    yielded = terminator.operands
    rewriter.erase(terminator)
    return yielded


def replace_with_block(op: Operation, block: Block, rewriter: Rewriter, arguments: Sequence[Value] = ()) -> bool:
    """For an op that is known to run this block of its own exactly once."""
    rewriter.replace(op, inline_before(op, block, arguments, rewriter))
    return True


def insert_blocks_after(head: Block, blocks: Sequence[Block]) -> None:
    region = head.parent_region
    assert region is not None
    position = region.blocks.index(head) + 1
    region.blocks[position:position] = blocks
    for block in blocks:
        block.parent_region = region


def recreate(
    op: Operation, operands: Sequence[Value], types: Sequence[Type], attributes: dict[str, Attribute] | None = None
) -> Operation:
    """Builds an op of the same kind and location, with the regions of `op` and by default a copy of its attributes."""
    regions = [Region(region.take_blocks()) for region in op.regions]
    attributes = dict(op.attributes) if attributes is None else attributes
    clone = op.create(operands, types, attributes, regions, op.successors)
    clone.location = origin_of(op)
    return InsertionPoint.current().insert(clone)


def drop_results(op: Operation, positions: Collection[int], rewriter: Rewriter) -> None:
    """Replaces `op` with a clone that has its regions, and lacks these results, which nothing may use."""
    kept = without(op.results, positions)
    clone = recreate(op, op.operands, [result.type for result in kept])
    for old, new in zip(kept, clone.results, strict=True):
        rewriter.replace_uses(old, new)
    rewriter.erase(op)


def drop_operands(op: Operation, positions: Collection[int], rewriter: Rewriter, start: int = 0) -> None:
    """`positions` count from the operand at `start`."""
    op.set_operands((*op.operands[:start], *without(op.operands[start:], positions)))
    rewriter.modified(op)


def drop_arguments(block: Block, positions: Collection[int], start: int = 0) -> None:
    for position in sorted(positions, reverse=True):
        block.erase_argument(start + position)


def drop_empty_else(op: Operation, rewriter: Rewriter) -> bool:
    otherwise = op.regions[1]
    if op.results or not otherwise.blocks or not only_terminates(otherwise.entry):
        return False
    otherwise.take_blocks()
    return True


def take_branch(op: Operation, condition: bool, rewriter: Rewriter) -> bool:
    """For an op with a then and an else region."""
    region = op.regions[0 if condition else 1]
    if region.blocks:
        return replace_with_block(op, region.entry, rewriter)
    rewriter.erase(op)
    return True
