"""How values pass between the blocks of scf, affine and cf, and out of regions."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from ods_dialects import affine, scf
from odsgen.ir import Block, Operation, Region, Value
from odsgen.ir.interfaces import BranchOpInterface
from odsgen.ir.verification.dominance import reverse_postorder

# Each runs one of its regions, once.
CHOICES = frozenset(
    {"scf.if", "scf.index_switch", "scf.execute_region", "affine.if", "memref.alloca_scope", "vector.mask"}
)
LOOPS = frozenset({"scf.for", "scf.while", "affine.for"})


class Use(NamedTuple):
    op: Operation
    position: int

    @property
    def value(self) -> Value:
        return self.op.operands[self.position]


def uses_of(value: Value) -> Iterator[Use]:
    for user in dict.fromkeys(value.users):
        yield from (Use(user, position) for position, operand in enumerate(user.operands) if operand is value)


class Channel(NamedTuple):
    """Each of the `targets` takes the value of one of the `sources`."""

    sources: list[Use]
    targets: list[Value]
    init: Use | None = None  # the source that is an operand of the loop itself


def channels_of(op: Operation) -> Iterator[Channel]:
    """Those that `op` holds, but for the branches inside its regions."""
    if isinstance(op, scf.ForOp | affine.AffineForOp | scf.ForallOp):
        body, count = op.regions[0].entry, len(op.results)
        for number, result in enumerate(op.results):
            init = Use(op, len(op.operands) - count + number)
            yields = [] if isinstance(op, scf.ForallOp) else [Use(body.terminator, number)]
            yield Channel([init, *yields], [body.arguments[number - count], result], init)
    elif isinstance(op, scf.WhileOp):
        before, after = op.before.entry, op.after.entry
        for number, argument in enumerate(before.arguments):
            yield Channel([Use(op, number), Use(after.terminator, number)], [argument], Use(op, number))
        for number, result in enumerate(op.results):
            yield Channel([Use(before.terminator, number + 1)], [after.arguments[number], result])
    elif op.OPERATION_NAME in CHOICES:
        exits = [block.terminator for region in op.regions for block in region if not block.successors]
        for number, result in enumerate(op.results):
            yield Channel([Use(exit, number) for exit in exits], [result])


def operands_by_edge(branch: Operation) -> list[range]:
    """For each successor, the positions of the operands that it gets."""
    if not isinstance(branch, BranchOpInterface):
        raise branch.op_error("does not say what it passes to its successors")
    counts = [len(branch.get_successor_operands(edge)) for edge in range(len(branch.successors))]
    first = len(branch.operands) - sum(counts)  # they come last, in order
    return [range(*bounds) for bounds in pairwise(accumulate(counts, initial=first))]


def channels_into(block: Block) -> Iterator[Channel]:
    """The arguments of a block that branches lead to."""
    starts = []
    for branch in dict.fromkeys(block.users):
        edges = zip(branch.successors, operands_by_edge(branch), strict=True)
        starts += [Use(branch, positions.start) for successor, positions in edges if successor is block]
    for argument in block.arguments if starts else ():
        yield Channel([Use(branch, start + argument.index) for branch, start in starts], [argument])


def blocks_in_order(region: Region) -> list[Block]:
    """Each block after those that dominate it."""
    if len(region.blocks) < 2:
        return list(region.blocks)
    return list(dict.fromkeys([*reverse_postorder(region), *region.blocks]))
