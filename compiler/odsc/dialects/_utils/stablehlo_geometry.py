"""The dimensions, padding and windows that StableHLO's ops state in their attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from odsc.dialects._utils.syntax import class_named, parameter
from odsc.dialects._utils.tensors import Shape, others, pick, shape_of
from odsgen.ir import DenseArrayAttr, DenseElementsAttr, Operation, Value

if TYPE_CHECKING:
    from ods_dialects import stablehlo


def dot_dimensions(op: stablehlo.DotGeneralOp) -> tuple[tuple[Shape, Shape, Shape], tuple[Shape, Shape, Shape]]:
    """The batch, free and contracting dimensions of each operand."""

    def roles(operand: Value, batch: Shape, contracting: Shape) -> tuple[Shape, Shape, Shape]:
        return batch, others(len(shape_of(operand)), batch, contracting), contracting

    numbers = op.dot_dimension_numbers
    return (
        roles(op.lhs, numbers.lhs_batching_dimensions, numbers.lhs_contracting_dimensions),
        roles(op.rhs, numbers.rhs_batching_dimensions, numbers.rhs_contracting_dimensions),
    )


class Layouts(NamedTuple):
    """A convolution's dimensions: batch and feature, or input and output feature; then the spatial ones."""

    input: Shape
    kernel: Shape
    output: Shape

    @classmethod
    def of(cls, it: stablehlo.ConvDimensionNumbersAttr) -> Layouts:
        return cls(
            (it.input_batch_dimension, it.input_feature_dimension, *it.input_spatial_dimensions),
            (it.kernel_input_feature_dimension, it.kernel_output_feature_dimension, *it.kernel_spatial_dimensions),
            (it.output_batch_dimension, it.output_feature_dimension, *it.output_spatial_dimensions),
        )

    def fields(self) -> list[int | Shape]:
        return [field for layout in self for field in (layout[0], layout[1], layout[2:])]

    def as_attribute(self) -> stablehlo.ConvDimensionNumbersAttr:
        numbers: stablehlo.ConvDimensionNumbersAttr = class_named("#stablehlo.conv")(*self.fields())
        return numbers


def layouts_of(op: stablehlo.ConvolutionOp | stablehlo.DynamicConvOp) -> Layouts:
    return Layouts.of(op.dimension_numbers)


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
        """How many positions the window takes."""
        padded, span = self.padding.padded(input_size), max((self.size - 1) * self.dilation + 1, 0)
        return 0 if padded <= 0 or span > padded else (padded - span) // self.stride + 1


def _steps(op: Operation, name: str) -> Shape:
    return found.values if name in op.INHERENT and isinstance(found := op.attributes.get(name), DenseArrayAttr) else ()


def windows_of(op: Operation) -> list[Window]:
    """A window for each spatial dimension of a convolution, or each dimension of a reduction."""
    if "dimension_numbers" in op.INHERENT:
        spatial = parameter(op.attributes["dimension_numbers"], "kernel_spatial_dimensions")
        sizes = pick(shape_of(op.operands[1]), spatial)
        spreads, dilations = _steps(op, "lhs_dilation"), _steps(op, "rhs_dilation")
    else:
        sizes = _steps(op, "window_dimensions")
        spreads, dilations = _steps(op, "base_dilations"), _steps(op, "window_dilations")
    ones, padding = [1] * len(sizes), op.attributes.get("padding") if "padding" in op.INHERENT else None
    edges = padding.values if isinstance(padding, DenseElementsAttr) and padding.num_elements else [0, 0] * len(sizes)
    paddings = map(Padding, edges[::2], edges[1::2], [spread - 1 for spread in spreads or ones])
    return list(map(Window, sizes, _steps(op, "window_strides") or ones, dilations or ones, paddings))
