"""The pass that leaves contractions and reductions in the few forms that are lowered."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import stablehlo
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.stablehlo_geometry import Padding, layouts_of, windows_of
from odsc.dialects._utils.tensors import element_of, inverse_permute, shape_of, tensor_like, uniform_value
from odsc.dialects.stablehlo.reductions import Reduction, combiner_of
from odsc.passes import Analyses, Pass
from odsc.passes.stablehlo import folding
from odsc.passes.stablehlo.scans import LONGEST_PLAIN_SCAN, is_closed, scan_of
from odsc.passes.stablehlo.transposed_convolution import split_phases
from odsc.passes.stablehlo.types import has_plain_types
from odsgen.ir import (
    DenseElementsAttr,
    FloatType,
    InsertionPoint,
    IntegerType,
    Operation,
    Type,
    Value,
    bf16,
    f16,
    f32,
    f64,
    i1,
)
from odsgen.ir.rewrite import Rewriter, apply_patterns, pattern


class Decompose(Pass):
    """Split transposed convolutions, make the padding of windows an op, and take sums of 16-bit floats in f32."""

    NAME = "stablehlo-decompose"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        if has_plain_types(op):
            windows = [split_phases, pad_convolution, pad_reduction]
            apply_patterns(op, [*folding.PATTERNS, *windows, widen_contraction, widen_reduction, widen_scan])


def _padded(tensor: Value, value: Value, paddings: Sequence[Padding]) -> Value:
    type = tensor_like(tensor, map(Padding.padded, paddings, shape_of(tensor)))
    return stablehlo.PadOp(type, tensor, value, *zip(*paddings, strict=True)).result


def _use_padded(op: Operation, rewriter: Rewriter, values: Sequence[Value], paddings: Sequence[Padding]) -> bool:
    """Pads the first operands, each with its value."""
    for position, value in enumerate(values):
        op.set_operand(position, _padded(op.operands[position], value, paddings))
    for name in ("padding", "lhs_dilation", "base_dilations"):
        op.attributes.pop(name, None)
    rewriter.modified(op)
    return True


@pattern(stablehlo.ConvolutionOp)
def pad_convolution(op: stablehlo.ConvolutionOp, rewriter: Rewriter) -> bool:
    paddings = [Padding(), Padding(), *(window.padding for window in windows_of(op))]
    if set(paddings) == {Padding()}:
        return False
    zero = stablehlo.ConstantOp(DenseElementsAttr(tensor_like(op.lhs, ()), 0)).output
    return _use_padded(op, rewriter, [zero], inverse_permute(paddings, layouts_of(op).input))


@pattern(stablehlo.ReduceWindowOp)
def pad_reduction(op: stablehlo.ReduceWindowOp, rewriter: Rewriter) -> bool:
    paddings = [window.padding for window in windows_of(op)]
    return any(map(any, paddings)) and not scan_of(op) and _use_padded(op, rewriter, op.init_values, paddings)


def _converted(tensor: Value, element: Type) -> Value:
    """An init value stays a constant, by which a scan is known."""
    type, number = tensor_like(tensor, None, element), uniform_value(tensor)
    if element_of(tensor) is element:
        return tensor
    if isinstance(number, float) and element in (f32, f64):
        return stablehlo.ConstantOp(DenseElementsAttr(type, number)).output
    return stablehlo.ConvertOp(type, tensor).result


def _compute_in(op: Operation, rewriter: Rewriter, element: Type) -> bool:
    if all(element_of(value) is element for value in (*op.operands, op.results[0])):
        return False
    wide = op.clone({operand: _converted(operand, element) for operand in op.operands})
    blocks = [region.entry for region in wide.regions]
    inner = [it for block in blocks for each in block for it in each.results if element_of(it) is not i1]
    for value in (*wide.results, *inner, *(it for block in blocks for it in block.arguments)):
        value.type = tensor_like(value, None, element)
    InsertionPoint.current().insert(wide)
    rewriter.replace(op, _converted(wide.results[0], element_of(op.results[0])))
    return True


@pattern(stablehlo.DotGeneralOp, stablehlo.ConvolutionOp, benefit=2)
def widen_contraction(op: stablehlo.DotGeneralOp | stablehlo.ConvolutionOp, rewriter: Rewriter) -> bool:
    """A sum of floats is taken in the widest type that the op names. Any other is taken in the result's."""
    named = [element_of(value) for value in (op.result, *op.operands)]
    if isinstance(op, stablehlo.DotGeneralOp) and op.algorithm is not None:
        named.append(op.algorithm.accumulation_type)
    if all(isinstance(each, IntegerType) for each in named):
        return False  # the product extends each element as it reads it
    floats = [f32, *(each for each in named if isinstance(each, FloatType))]
    return _compute_in(op, rewriter, max(floats, key=bit_width) if named[0] in floats else named[0])


@pattern(stablehlo.ReduceOp, stablehlo.ReduceWindowOp, benefit=2)
def widen_reduction(op: Reduction, rewriter: Rewriter) -> bool:
    is_inexact = isinstance(combiner_of(op, in_any_order=True), stablehlo.AddOp | stablehlo.MulOp)
    return is_inexact and element_of(op.results[0]) in (f16, bf16) and _compute_in(op, rewriter, f32)


@pattern(stablehlo.ReduceWindowOp, benefit=2)
def widen_scan(op: stablehlo.ReduceWindowOp, rewriter: Rewriter) -> bool:
    """A long chain of steps such as logaddexp's would stall, once each term is below the last digit of the total."""
    element, steps = element_of(op.results[0]), op.body.entry.operations[:-1]
    if element not in (f16, bf16, f32) or max(op.window_dimensions, default=0) <= LONGEST_PLAIN_SCAN or len(steps) < 2:
        return False
    is_plain = all(element_of(it) in (element, i1) for step in steps for it in step.results)
    return is_plain and is_closed(op) and bool(scan_of(op)) and _compute_in(op, rewriter, f64)
