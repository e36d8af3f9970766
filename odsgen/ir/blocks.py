"""Blocks, which are linked lists of ops, and the regions that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from odsgen.ir.values import BlockArgument, Picklable

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation
    from odsgen.ir.origins import Origin
    from odsgen.ir.uniqued import Type


class Block(Picklable):
    """A sequence of ops with arguments."""

    __slots__ = ("_branches", "arguments", "first_op", "last_op", "parent_region")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments = [BlockArgument(type, self, index) for index, type in enumerate(argument_types)]
        self.first_op: Operation | None = None
        self.last_op: Operation | None = None
        self.parent_region: Region | None = None
        self._branches: dict[Operation, None] = {}  # some may have left the IR

    @property
    def parent_op(self) -> Operation | None:
        region = self.parent_region
        return None if region is None else region.parent_op

    @property
    def terminator(self) -> Operation:
        """The last op."""
        if self.last_op is None:
            raise ValueError("an empty block has no terminator")
        return self.last_op

    @property
    def successors(self) -> tuple[Block, ...]:
        return () if self.last_op is None else self.last_op.successors

    @property
    def users(self) -> Iterator[Operation]:
        """The ops that branch here, with one entry for each edge."""
        attached = (op for op in self._branches if op.parent_block is not None)
        return (op for op in attached for successor in op.successors if successor is self)

    @property
    def operations(self) -> list[Operation]:
        """A snapshot of the ops."""
        return list(self)

    def __iter__(self) -> Iterator[Operation]:
        """The ops in order. The one just given out may be erased or moved."""
        op = self.first_op
        while op is not None:
            following = op.next_op
            yield op
            op = following

    def __reversed__(self) -> Iterator[Operation]:
        op = self.last_op
        while op is not None:
            preceding = op.prev_op
            yield op
            op = preceding

    def append(self, op: Operation) -> None:
        self.insert(op, None)

    def insert(self, op: Operation, before: Operation | None) -> None:
        """Puts a detached op in front of `before`, or at the end."""
        if op.parent_block is not None:
            raise ValueError(f"'{op.OPERATION_NAME}' is already in a block")
        if before is not None and before.parent_block is not self:
            raise ValueError(f"'{before.OPERATION_NAME}' is not in this block")
        op.parent_block = self
        op.next_op = before
        if before is None:
            preceding = self.last_op
            self.last_op = op
        else:
            preceding = before.prev_op
            before.prev_op = op
        op.prev_op = preceding
        if preceding is None:
            self.first_op = op
        else:
            preceding.next_op = op

    def add_argument(self, type: Type, origin: Origin | None = None) -> BlockArgument:
        argument = BlockArgument(type, self, len(self.arguments), origin)
        self.arguments.append(argument)
        return argument

    def erase_argument(self, index: int) -> None:
        if self.arguments[index].use_count:
            raise ValueError(f"argument #{index} is still in use")
        del self.arguments[index]
        for position, argument in enumerate(self.arguments):
            argument.index = position

    def split_before(self, op: Operation | None) -> Block:
        """Moves `op` and all after it to a new block, which is in no region yet."""
        tail = Block()
        while op is not None:
            following = op.next_op
            tail.append(op.detach())
            op = following
        return tail


class Region(Picklable):
    """The blocks inside an op."""

    __slots__ = ("blocks", "parent_op")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.parent_op: Operation | None = None
        self.set_blocks(blocks)

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    def append(self, block: Block) -> Block:
        block.parent_region = self
        self.blocks.append(block)
        return block

    def set_blocks(self, blocks: Iterable[Block]) -> None:
        """Reorders, adds and drops blocks in one step."""
        self.blocks = list(blocks)
        for block in self.blocks:
            block.parent_region = self

    def take_blocks(self) -> list[Block]:
        """Empties the region, so that its blocks can go to another."""
        blocks, self.blocks = self.blocks, []
        for block in blocks:
            block.parent_region = None
        return blocks

    def predecessors(self) -> dict[Block, list[Block]]:
        """For each block, the blocks that branch to it, with one entry for each edge."""
        found: dict[Block, list[Block]] = {block: [] for block in self.blocks}
        for block in self.blocks:
            for successor in block.successors:
                found.setdefault(successor, []).append(block)
        return found

    def walk(self) -> Iterator[Operation]:
        """Every op inside, parents first."""
        for block in list(self.blocks):
            for op in block:
                if not op.regions:
                    yield op
                    continue
                inside = op.walk()
                yield next(inside)
                if op.parent_block is block:
                    yield from inside

    def clone(self, mapping: dict[Any, Any] | None = None) -> Region:
        """A deep copy; see `Operation.clone`."""
        mapping = {} if mapping is None else mapping
        clone = Region()
        for block in self.blocks:
            new_block = mapping[block] = clone.append(Block())
            for argument in block.arguments:
                mapping[argument] = new_block.add_argument(argument.type, argument.origin)
                mapping[argument]._name = argument._name
        ops = [op for block in self.blocks for op in block]
        for op in ops:
            for result in op.results:
                mapping.pop(result, None)  # left by an earlier clone
        for op in ops:
            mapping[op.parent_block].append(op.clone(mapping))
        self._remap_forward_uses(ops, clone, mapping)
        return clone

    def __copy__(self) -> Region:
        return self.clone()

    @staticmethod
    def _remap_forward_uses(ops: list[Operation], clone: Region, mapping: dict[Any, Any]) -> None:
        """An op cloned before the definition of its operand still uses the original."""
        for op in ops:
            for result in op.results:
                if mapping[result].use_count != result.use_count:
                    result.replace_all_uses_with(mapping[result], where=clone.contains)

    def ancestor_of(self, op: Operation) -> Operation | None:
        """The op that stands directly in this region and is, or holds, `op`."""
        inner: Operation | None = op
        while inner is not None and inner.parent_block is not None:
            if inner.parent_block.parent_region is self:
                return inner
            inner = inner.parent
        return None

    def contains(self, op: Operation) -> bool:
        """Whether `op` is inside, at any depth."""
        return self.ancestor_of(op) is not None
