"""The table of expansions, and the array notation that they are written in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from ods_dialects import chlo, stablehlo
from odsc.dialects._utils.tensors import element_of, others, pick, real_type, shape_of, tensor_like
from odsc.rules import Rules
from odsgen.ir import (
    Block,
    DenseElementsAttr,
    InsertionPoint,
    Operation,
    RankedTensorType,
    Region,
    Type,
    Value,
    i1,
    i32,
)
from odsgen.ir.builtin.elements import numpy_dtype

# An expansion gets an op and its operands. It gives the results, or None to leave the op.
expands = Rules[Callable[..., "Array | Sequence[Array] | None"]]()


def _binary(op: Callable[[Value, Value], Operation]) -> Callable[[Array, Array | float], Array]:
    return lambda lhs, rhs: Array(op(*lhs.aligned(rhs)).result)


class Array:
    """A value of static shape. Each operation builds StableHLO, and broadcasts as NumPy does."""

    def __init__(self, value: Value) -> None:
        self.value, self.shape, self.element = value, shape_of(value), element_of(value)
        self.rank = len(self.shape)

    @staticmethod
    def constant(numbers: Any, element: Type) -> Array:
        array = np.asarray(numbers, numpy_dtype(element))
        return Array(stablehlo.ConstantOp(DenseElementsAttr(RankedTensorType(array.shape, element), array)).result)

    @staticmethod
    def iota(size: int, element: Type = i32) -> Array:
        return Array(stablehlo.IotaOp(RankedTensorType([size], element), 0).result)

    @staticmethod
    def concatenated(parts: Sequence[Array], axis: int) -> Array:
        shape = list(parts[0].shape)
        shape[axis] = sum(part.shape[axis] for part in parts)
        return Array(stablehlo.ConcatenateOp(parts[0].type(shape), [part.value for part in parts], axis).result)

    @staticmethod
    def stacked(parts: Sequence[Array], axis: int) -> Array:
        return Array.concatenated([part.expanded(axis) for part in parts], axis)

    def type(self, shape: Iterable[int] | None = None, element: Type | None = None) -> RankedTensorType:
        return tensor_like(self.value, shape, element)

    def like(self, other: Array | float) -> Array:
        return other if isinstance(other, Array) else Array.constant(other, self.element)

    def aligned(self, *rest: Array | float) -> list[Value]:
        tensors = [self, *map(self.like, rest)]
        shape = np.broadcast_shapes(*(each.shape for each in tensors))
        return [each.broadcast(shape).value for each in tensors]

    # Elements

    __add__ = _binary(stablehlo.AddOp)
    __sub__ = _binary(stablehlo.SubtractOp)
    __mul__ = _binary(stablehlo.MulOp)
    __truediv__ = _binary(stablehlo.DivOp)
    __and__ = _binary(stablehlo.AndOp)
    __or__ = _binary(stablehlo.OrOp)
    __xor__ = _binary(stablehlo.XorOp)
    __lshift__ = _binary(stablehlo.ShiftLeftOp)
    __rshift__ = _binary(stablehlo.ShiftRightLogicalOp)

    def compare(self, direction: str, other: Array | float, kind: str | None = None) -> Array:
        lhs, rhs = self.aligned(other)
        relation, order = stablehlo.ComparisonDirection[direction], stablehlo.ComparisonType[kind] if kind else None
        return Array(stablehlo.CompareOp(tensor_like(lhs, None, i1), lhs, rhs, relation, compare_type=order).result)

    def choose(self, condition: Array, other: Array | float) -> Array:
        """These elements where `condition` holds, and `other` elsewhere."""
        on_true, on_false, mask = self.aligned(other, condition)
        return Array(stablehlo.SelectOp(mask, on_true, on_false).result)

    def to(self, element: Type) -> Array:
        if element is self.element:
            return self
        return Array(stablehlo.ConvertOp(self.type(None, element), self.value).result)

    def __abs__(self) -> Array:
        return Array(stablehlo.AbsOp(self.type(None, real_type(self.element)), self.value).result)

    def sqrt(self) -> Array:
        return Array(stablehlo.SqrtOp(self.value).result)

    def conj(self) -> Array:
        return self if real_type(self.element) is self.element else Array(chlo.ConjOp(self.value).result)

    def real(self) -> Array:
        return Array(stablehlo.RealOp(self.type(None, real_type(self.element)), self.value).result)

    def imag(self) -> Array:
        return Array(stablehlo.ImagOp(self.type(None, real_type(self.element)), self.value).result)

    # Shapes

    def broadcast(self, shape: Sequence[int], dimensions: Sequence[int] | None = None) -> Array:
        if dimensions is None:
            if self.shape == tuple(shape):
                return self
            dimensions = range(len(shape) - self.rank, len(shape))
        return Array(stablehlo.BroadcastInDimOp(self.type(shape), self.value, list(dimensions)).result)

    def expanded(self, axis: int) -> Array:
        """With a new dimension of size 1 at `axis`."""
        return self.broadcast((*self.shape[:axis], 1, *self.shape[axis:]), others(self.rank + 1, [axis]))

    def reshape(self, *shape: int) -> Array:
        return self if shape == self.shape else Array(stablehlo.ReshapeOp(self.type(shape), self.value).result)

    def flat(self) -> Array:
        return self.reshape(prod(self.shape))

    def transpose(self, *order: int) -> Array:
        if list(order) == sorted(order):
            return self
        return Array(stablehlo.TransposeOp(self.type(pick(self.shape, order)), self.value, order).result)

    def moved(self, source: int, destination: int) -> Array:
        rest = others(self.rank, [source])
        return self.transpose(*rest[:destination], source, *rest[destination:])

    def reverse(self, *axes: int) -> Array:
        return Array(stablehlo.ReverseOp(self.value, axes).result)

    def slice(self, axis: int, start: int, stop: int) -> Array:
        starts, stops = [0] * self.rank, list(self.shape)
        starts[axis], stops[axis] = start, stop
        type = self.type(high - low for low, high in zip(starts, stops, strict=True))
        return Array(stablehlo.SliceOp(type, self.value, starts, stops, [1] * self.rank).result)

    def _starts(self, axis: int, position: Array) -> list[Value]:
        zero = position.like(0)
        return [(position if each == axis else zero).value for each in range(self.rank)]

    def at(self, axis: int, position: Array | int) -> Array:
        """One slice, without `axis`."""
        if isinstance(position, int):
            part = self.slice(axis, position, position + 1)
        else:
            sizes, starts = (*self.shape[:axis], 1, *self.shape[axis + 1 :]), self._starts(axis, position)
            part = Array(stablehlo.DynamicSliceOp(self.type(sizes), self.value, starts, sizes).result)
        return part.reshape(*self.shape[:axis], *self.shape[axis + 1 :])

    def updated(self, axis: int, position: Array, part: Array) -> Array:
        update, starts = part.expanded(axis).value, self._starts(axis, position)
        return Array(stablehlo.DynamicUpdateSliceOp(self.type(), self.value, update, starts).result)

    # Sums

    def dot(
        self,
        other: Array,
        contracting: tuple[Sequence[int], Sequence[int]],
        batching: tuple[Sequence[int], Sequence[int]] = ((), ()),
        element: Type | None = None,
    ) -> Array:
        """The batch comes first in the result, then the free dimensions of each side."""
        rows = pick(self.shape, others(self.rank, batching[0], contracting[0]))
        columns = pick(other.shape, others(other.rank, batching[1], contracting[1]))
        type = self.type(pick(self.shape, batching[0]) + rows + columns, element)
        numbers = stablehlo.DotDimensionNumbersAttr(*map(tuple, batching + contracting))
        return Array(stablehlo.DotGeneralOp(type, self.value, other.value, numbers).result)

    def sum(self, axes: Sequence[int]) -> Array:
        if not axes:
            return self
        type = self.type(pick(self.shape, others(self.rank, axes)))
        op = stablehlo.ReduceOp([type], [self.value], [self.like(0).value], axes)
        fill_region(op.body, [self.type(())] * 2, lambda total, term: [total + term])
        return Array(op.results[0])


def fill_region(region: Region, types: Sequence[Type], body: Callable[..., Sequence[Array]]) -> None:
    block = region.append(Block(types))
    with InsertionPoint(block):
        stablehlo.ReturnOp([each.value for each in body(*map(Array, block.arguments))])


def repeat(count: int, inits: Sequence[Array], body: Callable[..., Sequence[Array]]) -> Sequence[Array]:
    """A loop. `body` gets the number of the iteration and what is carried, and gives what to carry on."""
    if not count:
        return inits
    carried = [Array.constant(0, i32), *inits]
    types = [each.type() for each in carried]
    loop = stablehlo.WhileOp(types, [each.value for each in carried])
    fill_region(loop.cond, types, lambda step, *rest: [step.compare("LT", count)])
    fill_region(loop.body, types, lambda step, *rest: [step + 1, *body(step, *rest)])
    return list(map(Array, loop.results[1:]))


def applied(region: Region, arguments: Sequence[Array]) -> list[Array]:
    """Clones the ops of a region to the insertion point, and gives what it returns."""
    *ops, end = region.entry.operations
    mapping: dict[Value, Value] = dict(zip(region.entry.arguments, (each.value for each in arguments), strict=True))
    for op in ops:
        InsertionPoint.current().insert(op.clone(mapping))
    return [Array(mapping.get(value, value)) for value in end.operands]
