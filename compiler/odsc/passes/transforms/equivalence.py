"""Keys that are equal for ops that do the same."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from odsgen.ir import Block, Operation
from odsgen.ir.loading.unregistered import UnregisteredOp

# Stands for each value and block whose identity does not matter.
Numbers = dict[object, Hashable]


def signature(op: Operation) -> tuple[Hashable, ...]:
    return (type(op), frozenset(op.attributes.items()), *[result.type for result in op.results])


def regions_key(op: Operation, numbers: Numbers) -> Hashable:
    """Equal for ops whose regions differ only in the identity of what they define, which `numbers` replaces."""
    return tuple([tuple([_block_key(block, numbers) for block in region.blocks]) for region in op.regions])


def _block_key(block: Block, numbers: Numbers) -> Hashable:
    for defined in (block, *block.arguments):
        numbers[defined] = len(numbers)
    return tuple([argument.type for argument in block.arguments]), ops_key(block, numbers)


def ops_key(ops: Iterable[Operation], numbers: Numbers) -> Hashable:
    key: list[Hashable] = []
    for op in ops:
        used = tuple([numbers.get(each, each) for each in (*op.operands, *op.successors)])
        inside = regions_key(op, numbers) if op.regions else None
        key.append((used, signature(op), op.properties if isinstance(op, UnregisteredOp) else None, inside))
        for result in op.results:
            numbers[result] = len(numbers)
    return tuple(key)
