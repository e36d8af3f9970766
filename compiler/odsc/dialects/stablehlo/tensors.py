"""The shapes and element types of tensor values, and the geometry of windows over them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from ods_dialects import stablehlo
from odsgen.ir import ComplexType, DenseElementsAttr, RankedTensorType, Region, ShapedType, Type, Value
from odsgen.ir.rewrite import constant_value

Shape = tuple[int, ...]
T = TypeVar("T")


def shape_of(value: Value) -> Shape:
    assert isinstance(value.type, ShapedType)
    return value.type.shape


def element_of(value: Value) -> Type:
    assert isinstance(value.type, ShapedType)
    return value.type.element_type


def tensor_like(value: Value, shape: Iterable[int] | None = None, element: Type | None = None) -> RankedTensorType:
    return RankedTensorType(shape_of(value) if shape is None else tuple(shape), element or element_of(value))


def real_type(element: Type) -> Type:
    return element.element_type if isinstance(element, ComplexType) else element


def bit_width(element: Type) -> int:
    width: int = getattr(real_type(element), "width")  # noqa: B009
    return 2 * width if isinstance(element, ComplexType) else width


def uniform_value(value: Value) -> Any:
    """The Python number in every element of a tensor, if it is such a constant; or else None."""
    constant = constant_value(value)
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        return constant.resized(tensor_like(value, ())).values[0]
    return None


def returned(region: Region) -> tuple[Value, ...]:
    return region.entry.terminator.operands


def pick(items: Sequence[T], dimensions: Iterable[int]) -> tuple[T, ...]:
    return tuple(items[dimension] for dimension in dimensions)


def others(rank: int, *taken: Iterable[int]) -> Shape:
    """The dimensions that are in none of the lists, in order."""
    return tuple(sorted(set(range(rank)).difference(*taken)))


def place(items: Sequence[T], dimensions: Sequence[int]) -> tuple[T, ...]:
    """The inverse of `pick` for a permutation: each item goes to its dimension."""
    return pick(items, sorted(range(len(dimensions)), key=dimensions.__getitem__))


def dot_dimensions(op: stablehlo.DotGeneralOp) -> tuple[tuple[Shape, Shape, Shape], tuple[Shape, Shape, Shape]]:
    """The batch, free and contracting dimensions of each operand."""

    def roles(operand: Value, batch: Shape, contracting: Shape) -> tuple[Shape, Shape, Shape]:
        return batch, others(len(shape_of(operand)), batch, contracting), contracting

    numbers = op.dot_dimension_numbers
    return (
        roles(op.lhs, numbers.lhs_batching_dimensions, numbers.lhs_contracting_dimensions),
        roles(op.rhs, numbers.rhs_batching_dimensions, numbers.rhs_contracting_dimensions),
    )


class Padding(NamedTuple):
    """How many elements go before, after and between those of one dimension."""

    low: int = 0
    high: int = 0
    interior: int = 0

    def padded(self, size: int) -> int:
        return self.low + size + max(size - 1, 0) * self.interior + self.high

    def kept(self, size: int) -> range:
        """The elements that a negative edge does not cut off."""
        step = self.interior + 1
        return range(max(0, -(self.low // step)), min(size, -((self.low - self.padded(size)) // step)))

    def position(self, index: int) -> int:
        return self.low + index * (self.interior + 1)


def paddings_of(op: stablehlo.PadOp) -> list[Padding]:
    return list(map(Padding, op.edge_padding_low, op.edge_padding_high, op.interior_padding))


class Window(NamedTuple):
    """How a window slides along one dimension of a padded input."""

    size: int
    stride: int
    dilation: int
    padding: Padding

    def count(self, input_size: int) -> int:
        """How many places the window takes."""
        padded, span = self.padding.padded(input_size), max((self.size - 1) * self.dilation + 1, 0)
        return 0 if padded <= 0 or span > padded else (padded - span) // self.stride + 1


def windows_of(op: stablehlo.ConvolutionOp | stablehlo.ReduceWindowOp) -> list[Window]:
    """A window for each spatial dimension of a convolution, or each dimension of a reduction."""
    if isinstance(op, stablehlo.ConvolutionOp):
        sizes = pick(shape_of(op.rhs), op.dimension_numbers.kernel[2:])
        spreads, dilations = op.lhs_dilation, op.rhs_dilation
    else:
        sizes, spreads, dilations = op.window_dimensions, op.base_dilations, op.window_dilations
    ones, padding = [1] * len(sizes), op.attributes.get("padding")
    edges = padding.values if isinstance(padding, DenseElementsAttr) else [0, 0] * len(sizes)
    paddings = map(Padding, edges[::2], edges[1::2], [spread - 1 for spread in spreads or ones])
    return list(map(Window, sizes, op.window_strides or ones, dilations or ones, paddings))
