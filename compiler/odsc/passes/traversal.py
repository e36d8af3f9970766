"""Short ways through the IR."""

from collections.abc import Iterator

from odsgen.ir import Operation, Value, traits
from odsgen.ir.operation import ancestors


def child_ops(op: Operation) -> Iterator[Operation]:
    """The ops directly in its regions."""
    return (child for region in op.regions for block in region.blocks for child in block)


def defined_values(op: Operation) -> list[Value]:
    """Its results, and the arguments of its blocks."""
    return [*op.results, *(argument for region in op.regions for block in region for argument in block.arguments)]


def enclosing_function(op: Operation) -> Operation:
    return next(outer for outer in ancestors(op) if outer.has_trait(traits.IsolatedFromAbove))
