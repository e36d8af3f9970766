"""Arithmetic on indices that folds what is known now, in any dialect, and the layouts of views that it computes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ods_dialects import arith, memref
from odsc.dialects._utils.builders import index_constant
from odsc.dialects._utils.reshapes import reassociation
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.memref.layouts import kept_dims, memref_type
from odsgen.ir import Operation, Value


class Layout(NamedTuple):
    offset: Mixed
    sizes: Sequence[Mixed]
    strides: Sequence[Mixed]


class IndexArithmetic(NamedTuple):
    constant: Callable[[int], Value]
    add_op: Callable[[Value, Value], Operation]
    multiply_op: Callable[[Value, Value], Operation]
    select_if_equal: Callable[[Value, Value, Value, Value], Value]

    def as_value(self, index: Mixed) -> Value:
        return self.constant(index) if isinstance(index, int) else index

    def add(self, lhs: Mixed, rhs: Mixed) -> Mixed:
        if isinstance(lhs, int) and isinstance(rhs, int):
            return lhs + rhs
        if 0 in (lhs, rhs):
            return lhs or rhs
        return self.add_op(self.as_value(lhs), self.as_value(rhs)).results[0]

    def multiply(self, *factors: Mixed) -> Mixed:
        known, product = 1, None
        for factor in factors:
            if isinstance(factor, int):
                known *= factor
            else:
                product = factor if product is None else self.multiply_op(product, factor).results[0]
        if product is None or known == 0:
            return known
        return product if known == 1 else self.multiply_op(product, self.constant(known)).results[0]

    def row_major(self, sizes: Sequence[Mixed]) -> list[Mixed]:
        strides: list[Mixed] = [1] * len(sizes)
        for dim in reversed(range(len(sizes) - 1)):
            strides[dim] = self.multiply(strides[dim + 1], sizes[dim + 1])
        return strides

    def distance(self, positions: Sequence[Mixed], strides: Sequence[Mixed]) -> Mixed:
        """How many elements lie between the first and the one at `positions`."""
        total: Mixed = 0
        for position, stride in zip(positions, strides, strict=True):
            total = self.add(total, self.multiply(position, stride))
        return total


ARITH_INDICES = IndexArithmetic(
    index_constant,
    arith.AddIOp,
    arith.MulIOp,
    lambda lhs, rhs, *choices: arith.SelectOp(arith.CmpIOp(arith.CmpIPredicate.eq, lhs, rhs), *choices).result,
)

# Joins the static and the dynamic half of one of an op's lists.
ListReader = Callable[[Sequence[int], Sequence[Value]], Sequence[Mixed]]


def _subview(op: memref.SubViewOp, source: Layout, indices: IndexArithmetic, read: ListReader) -> Layout:
    sizes, steps, kept = read(op.static_sizes, op.sizes), read(op.static_strides, op.strides), kept_dims(op)
    return Layout(
        indices.add(source.offset, indices.distance(read(op.static_offsets, op.offsets), source.strides)),
        [sizes[dim] for dim in kept],
        [indices.multiply(source.strides[dim], steps[dim]) for dim in kept],
    )


def _expand_shape(op: memref.ExpandShapeOp, source: Layout, indices: IndexArithmetic, read: ListReader) -> Layout:
    sizes = read(op.static_output_shape, op.output_shape)
    strides: list[Mixed] = [1] * len(sizes)
    for group, outer in zip(reassociation(op), source.strides, strict=True):
        for dim, inner in zip(group, indices.row_major([sizes[dim] for dim in group]), strict=True):
            strides[dim] = indices.multiply(outer, inner)
    return Layout(source.offset, sizes, strides)


def _collapse_shape(op: memref.CollapseShapeOp, source: Layout, indices: IndexArithmetic, _: ListReader) -> Layout:
    groups = reassociation(op)
    sizes = [indices.multiply(*(source.sizes[dim] for dim in group)) for group in groups]
    if memref_type(op.result).has_identity_layout:
        return Layout(source.offset, sizes, indices.row_major(sizes))
    return Layout(source.offset, sizes, [_innermost_stride(source, group, indices) for group in groups])


def _innermost_stride(source: Layout, group: Sequence[int], indices: IndexArithmetic) -> Mixed:
    """That of the last dimension with more than one element: the stride of a lone element can be anything."""
    chosen = source.strides[group[0]]
    for dim in group[1:]:
        size, stride = source.sizes[dim], source.strides[dim]
        if isinstance(size, int):
            chosen = chosen if size == 1 else stride
        else:
            chosen = indices.select_if_equal(size, *map(indices.as_value, (1, chosen, stride)))
    return chosen


# The layout of each view, from that of its first operand.
VIEWS: dict[type[Operation], Callable[[Any, Layout, IndexArithmetic, ListReader], Layout]] = {
    memref.SubViewOp: _subview,
    memref.ExpandShapeOp: _expand_shape,
    memref.CollapseShapeOp: _collapse_shape,
}
