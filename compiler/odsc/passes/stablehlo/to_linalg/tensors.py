"""A tensor of StableHLO as the tensors, or the scalars, that hold it at the structured level."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, TypeVar

from ods_dialects import arith, tensor
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects._utils.tensors import Shape, real_type
from odsc.dialects.tensor.builders import collapse_shape, empty, expand_shape, extract_slice, insert_slice
from odsc.passes.linalg.rewriting import copied
from odsc.passes.scalar.numbers import Integer, Number
from odsgen.ir import ComplexType, IntegerType, Type, Value, i1, i8, i32, i64, index

T = TypeVar("T")


def cell_type(element: Type) -> Type:
    """Integers are signless, as arith wants. A boolean takes a byte, since a vector of i1 is packed."""
    return IntegerType(max(element.width, 8)) if isinstance(element, IntegerType) else real_type(element)


def to_cells(number: Number) -> Sequence[Value]:
    return (number.to(i8) if number.type is i1 else number).parts


def from_cells(element: Type, cells: Iterable[Value]) -> Any:
    return Integer(i8, *cells).compare("ne", 0) if element is i1 else Number.kind_of(element)(element, *cells)


def squeezed(items: Iterable[T], shape: Shape) -> tuple[T, ...]:
    """Without the items for dimensions of size one."""
    return tuple(item for item, size in zip(items, shape, strict=True) if size != 1)


def clamped(start: Integer, last: int) -> Mixed:
    """The nearest index from zero to `last`."""
    if last == 0:
        return 0
    wide = start.to(i32 if start.type.width <= i32.width and last < 2**31 else i64)
    inside = (wide.maximum(0) if start.is_signed else wide.unsigned()).minimum(last)
    return arith.IndexCastOp(index, inside.value).out


@dataclass(frozen=True, eq=False)
class Tensor:
    """Its `parts` are one tensor of cells, or two if it is complex, and lack the dimensions of size one.

    If all its elements are known to be equal, as when there is only one, it is just that `number`.
    """

    shape: Shape
    element: Type
    parts: tuple[Value, ...] = ()
    number: Any = None

    @staticmethod
    def of(shape: Shape, element: Type, parts: Iterable[Value]) -> Tensor:
        whole = Tensor(shape, element, tuple(parts))
        return Tensor.splat(shape, whole.extract([0] * len(shape))) if prod(shape) == 1 else whole

    @staticmethod
    def splat(shape: Shape, number: Number) -> Tensor:
        return Tensor(shape, number.type, number=number)

    @staticmethod
    def zeros(shape: Shape, element: Type) -> Tensor:
        return Tensor.splat(shape, Number.kind_of(element).constant(element, 0))

    @staticmethod
    def empty(shape: Shape, element: Type) -> Tensor:
        count = 2 if isinstance(element, ComplexType) else 1
        return Tensor(shape, element, tuple(empty(squeezed(shape, shape), cell_type(element)) for _ in range(count)))

    def materialized(self) -> Sequence[Value]:
        """Its parts. A splat is filled in anew each time, so that each user may overwrite its own."""
        if self.number is None:
            return self.parts
        return list(map(copied, to_cells(self.number), Tensor.empty(self.shape, self.element).parts))

    def copy(self) -> Tensor:
        if self.number is not None:
            return self
        return Tensor.of(
            self.shape, self.element, map(copied, self.parts, Tensor.empty(self.shape, self.element).parts)
        )

    def extract(self, indices: Sequence[Mixed]) -> Any:
        if self.number is not None:
            return self.number
        at = list(map(as_index, squeezed(indices, self.shape)))
        return from_cells(self.element, [tensor.ExtractOp(part, at).result for part in self.parts])

    def insert(self, number: Number, indices: Sequence[Mixed]) -> Tensor:
        if prod(self.shape) == 1:
            return Tensor.splat(self.shape, number)
        at = list(map(as_index, squeezed(indices, self.shape)))
        pairs = zip(to_cells(number), self.materialized(), strict=True)
        return Tensor.of(self.shape, self.element, (tensor.InsertOp(*pair, at).result for pair in pairs))

    def extract_slice(self, offsets: Sequence[Mixed], sizes: Shape) -> Tensor:
        if self.number is not None or prod(sizes) == 1:
            return Tensor.splat(sizes, self.extract(offsets))
        window = [squeezed(each, self.shape) for each in (offsets, sizes, [1] * len(sizes))]
        return Tensor.of(sizes, self.element, (_window_of(part, *window) for part in self.parts))

    def insert_slice(self, source: Tensor, offsets: Sequence[Mixed], strides: Sequence[int] | None = None) -> Tensor:
        """It is a copy into a slice, so that what computes `source` can be fused to write it right there."""
        if 0 in source.shape:
            return self
        if source.shape == self.shape:
            return source
        if prod(source.shape) == 1:
            return self.insert(source.number, offsets)
        window = [squeezed(each, self.shape) for each in (offsets, source.shape, strides or [1] * len(offsets))]
        pairs = zip(source.parts or to_cells(source.number), self.materialized(), strict=True)
        parts = (insert_slice(copied(new, _window_of(part, *window)), part, *window) for new, part in pairs)
        return Tensor.of(self.shape, self.element, parts)

    def reshape(self, shape: Shape) -> Tensor:
        if self.number is not None:
            return Tensor.splat(shape, self.number)
        before, after = squeezed(self.shape, self.shape), squeezed(shape, shape)
        return Tensor.of(shape, self.element, (_reshaped(part, before, after) for part in self.parts))


def _window_of(part: Value, offsets: Sequence[Mixed], sizes: Sequence[Mixed], strides: Sequence[Mixed]) -> Value:
    dropped = [axis for axis, size in enumerate(sizes) if size == 1]
    return extract_slice(part, offsets, sizes, strides, dropped_dims=dropped)


def _reshaped(part: Value, before: Shape, after: Shape) -> Value:
    """Merges as few dimensions as it can, since fusion sees through a split but not through a merge."""
    merged: list[list[int]] = []
    split: list[list[int]] = []
    boundaries = {prod(before[:axis]) for axis in range(len(before))} & {prod(after[:it]) for it in range(len(after))}
    for groups, shape in ((merged, before), (split, after)):
        for axis in range(len(shape)):
            if prod(shape[:axis]) in boundaries:
                groups.append([])
            groups[-1].append(axis)
    if len(merged) < len(before):
        part = collapse_shape(part, merged)
    return expand_shape(part, split, after) if len(split) < len(after) else part
