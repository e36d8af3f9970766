"""The rules of contractions, linear algebra, transforms and normalisation, and of the attributes for accuracy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import common_shape, may_equal
from odsc.dialects._utils.stablehlo_geometry import layouts_of, windows_of
from odsc.dialects._utils.tensors import (
    Shape,
    element_of,
    inverse_permute,
    others,
    pick,
    real_type,
    shape_of,
    tensor_like,
)
from odsc.dialects.stablehlo.region_verifiers import check_window, window_counts
from odsc.dialects.stablehlo.rules import (
    check_dimensions,
    check_lists,
    checks,
    expect_one_element,
    expect_result,
    expect_types,
    if_static,
    infers,
    rank_of,
    require,
    sizes_text,
)
from odsc.dialects.stablehlo.types import is_per_axis, is_quantized
from odsgen.ir import DYNAMIC, ArrayAttr, ComplexType, Diagnostic, Operation, Type, Value, hooks_of
from odsgen.ir.shapes import could_be_equal

if TYPE_CHECKING:
    from ods_dialects import stablehlo

Roles = tuple[Shape, Shape]  # the batching and the contracting dimensions of one operand


def check_precisions(op: Operation) -> None:
    precisions = op.attributes.get("precision_config")
    require(not isinstance(precisions, ArrayAttr) or len(precisions) <= 2, "expects at most a precision for each side")


def _check_quantized_product(op: Operation) -> None:
    """Either all are quantized, or the weights alone, or none."""
    lhs, rhs, result = map(element_of, (*op.operands[:2], op.result))
    if not is_quantized(rhs):
        require(not is_quantized(lhs) and not is_quantized(result), "expects rhs to be quantized too")
    elif is_quantized(lhs) and is_quantized(result):
        require(lhs.storage_type is rhs.storage_type, "expects lhs and rhs to have one storage type")
        require(lhs.expressed_type is rhs.expressed_type is result.expressed_type, "expects one expressed type")
        require(is_per_axis(rhs) or not is_per_axis(result), "expects its result to be quantized per tensor, as rhs is")
    else:
        require(
            lhs is result is rhs.expressed_type, f"expects lhs and its result to be quantized, or {rhs.expressed_type}"
        )


def product_sizes(operands: Sequence[Value], roles: Sequence[Roles]) -> tuple[Shape, Shape, Shape]:
    """The sizes of the batch, and of the free dimensions of each side."""
    sizes = []
    for name, operand, (batching, contracting) in zip(("lhs", "rhs"), operands, roles, strict=True):
        shape = shape_of(operand)
        check_dimensions(f"the batching and contracting dimensions of {name}", batching + contracting, len(shape))
        sizes.append([pick(shape, role) for role in (batching, others(len(shape), batching, contracting), contracting)])
    batch, free, depth = zip(*sizes, strict=True)
    for role, (lhs, rhs) in {"batching": batch, "contracting": depth}.items():
        message = f"has {role} dimensions of sizes {sizes_text(lhs)} and {sizes_text(rhs)}, which differ"
        require(could_be_equal(lhs, rhs), message)
    return tuple(common_shape(*batch)), free[0], free[1]


def _check_product(op: Operation, lhs: Roles, rhs: Roles) -> None:
    batch, rows, columns = product_sizes(op.operands, (lhs, rhs))
    expect_result(op, batch + rows + columns, element_of(op.result))
    check_precisions(op)


@checks("stablehlo.dot_general")
def check_dot_general(op: stablehlo.DotGeneralOp) -> None:
    numbers = op.dot_dimension_numbers
    lhs = numbers.lhs_batching_dimensions, numbers.lhs_contracting_dimensions
    _check_product(op, lhs, (numbers.rhs_batching_dimensions, numbers.rhs_contracting_dimensions))
    _check_quantized_product(op)
    if is_quantized(rhs := element_of(op.rhs)):
        require(not any(rhs.zero_points), "expects the zero points of rhs to be 0")
        require(rhs.axis not in numbers.rhs_contracting_dimensions, "cannot sum along the quantized dimension of rhs")


@checks("stablehlo.dot")
def check_dot(op: stablehlo.DotOp) -> None:
    require({rank_of(op.lhs), rank_of(op.rhs)} <= {1, 2}, "expects vectors or matrices")
    _check_product(op, ((), (rank_of(op.lhs) - 1,)), ((), (0,)))


@checks("stablehlo.convolution", "stablehlo.dynamic_conv")
def check_convolution(op: stablehlo.ConvolutionOp | stablehlo.DynamicConvOp) -> None:
    layouts, rank = layouts_of(op), rank_of(op.lhs)
    ranks = map(len, (shape_of(op.rhs), *layouts))
    require(set(ranks) == {rank}, f"expects the kernel and each layout to have {rank} dimensions")
    for name, layout in layouts._asdict().items():
        check_dimensions(f"the dimensions of the {name}", layout, rank)
    check_window(op, rank - 2, "lhs_dilation", "rhs_dilation")
    if op.window_reversal:
        check_lists(op, rank - 2, "window_reversal")
    check_precisions(op)
    _check_quantized_product(op)
    for value, layout in ((op.rhs, layouts.kernel), (op.result, layouts.output)):
        if is_quantized(element := element_of(value)):
            require(element.axis in (None, layout[1]), "expects only output features to be a quantized dimension")
    batch, features, *spatial = pick(shape_of(op.lhs), layouts.input)
    inputs, outputs = pick(shape_of(op.rhs), layouts.kernel[:2])
    groups, batch_groups = op.feature_group_count, op.batch_group_count
    require(1 in (groups, batch_groups), "cannot have groups of both features and batches")
    wanted = if_static(lambda inputs: inputs * groups, inputs)
    require(may_equal(features, wanted), f"expects {wanted} input features, but got {features}")
    require(
        batch == DYNAMIC or batch % batch_groups == 0, f"cannot split a batch of {batch} into {batch_groups} groups"
    )
    is_valid = outputs == DYNAMIC or outputs % (groups * batch_groups) == 0
    require(is_valid, f"cannot split {outputs} output features into its groups")
    counts = window_counts(windows_of(op), spatial)
    for padding in op.operands[2:]:
        expect_types("the padding", [padding], [tensor_like(padding, (rank - 2, 2))])
        counts = [DYNAMIC] * len(counts)
    shape = [if_static(lambda batch: batch // batch_groups, batch), outputs, *counts]
    expect_result(op, inverse_permute(shape, layouts.output), element_of(op.result))


def _check_square(a: Value) -> None:
    require(rank_of(a) >= 2 and may_equal(*shape_of(a)[-2:]), f"expects a to hold square matrices, but got '{a.type}'")


@infers("stablehlo.cholesky")
def infer_cholesky(op: stablehlo.CholeskyOp) -> Sequence[Type]:
    _check_square(op.a)
    return [op.a.type]


@infers("stablehlo.triangular_solve")
def infer_triangular_solve(op: stablehlo.TriangularSolveOp) -> Sequence[Type]:
    _check_square(op.a)
    require(op.transpose_a.name != "TRANSPOSE_INVALID", "expects a valid transpose_a")
    *batch, _, size = shape_of(op.a)
    matrix = (size, DYNAMIC) if op.left_side else (DYNAMIC, size)
    expect_types("b", [op.b], [tensor_like(op.a, (*batch, *matrix))])
    return [op.b.type]


@infers("stablehlo.fft")
def infer_fft(op: stablehlo.FftOp) -> Sequence[Type]:
    """The transform of real numbers keeps half of the last dimension, since the rest mirrors it."""
    shape, lengths, kind = shape_of(op.operand), op.fft_length, op.fft_type.name
    most = min(len(shape), 3)
    require(1 <= len(lengths) <= most, f"expects between 1 and {most} lengths, but got {len(lengths)}")
    check_lists(op, len(lengths), "fft_length", least=0)
    batch, real = shape[: -len(lengths)], real_type(element_of(op.operand))
    signal = tensor_like(op.operand, batch + lengths, real)
    half = lengths[-1] // 2 + 1 if lengths[-1] else 0
    spectrum = tensor_like(op.operand, (*batch, *lengths[:-1], half), ComplexType(real))
    whole = tensor_like(op.operand, None, ComplexType(real))
    operand, result = {"RFFT": (signal, spectrum), "IRFFT": (spectrum, signal)}.get(kind, (whole, op.operand.type))
    expect_types(f"the operand of {kind}", [op.operand], [operand])
    return [result]


def _check_features(
    op: stablehlo.BatchNormGradOp | stablehlo.BatchNormInferenceOp | stablehlo.BatchNormTrainingOp,
    vectors: Sequence[Value],
) -> Type:
    """Gives the type that has an element for each feature."""
    check_dimensions("feature_index", [op.feature_index], rank_of(op.operand))
    expect_one_element("its operands", op.operands)
    type = tensor_like(op.operand, [shape_of(op.operand)[op.feature_index]])
    expect_types("the values for each feature", vectors, [type] * len(vectors))
    return type


@infers("stablehlo.batch_norm_inference")
def infer_batch_norm_inference(op: stablehlo.BatchNormInferenceOp) -> Sequence[Type]:
    _check_features(op, op.operands[1:])
    return [op.operand.type]


@infers("stablehlo.batch_norm_training")
def infer_batch_norm_training(op: stablehlo.BatchNormTrainingOp) -> Sequence[Type]:
    return [op.operand.type, *[_check_features(op, op.operands[1:])] * 2]


@infers("stablehlo.batch_norm_grad")
def infer_batch_norm_grad(op: stablehlo.BatchNormGradOp) -> Sequence[Type]:
    expect_types("grad_output", [op.grad_output], [op.operand.type])
    return [op.operand.type, *[_check_features(op, op.operands[1:4])] * 2]


@implements(hooks_of("#stablehlo.dot_algorithm").verify)
def verify_algorithm(algorithm: stablehlo.DotAlgorithmAttr, /) -> None:
    if min(algorithm.lhs_component_count, algorithm.rhs_component_count, algorithm.num_primitive_operations) < 1:
        raise Diagnostic("expected the counts of components and of primitive operations to be positive")


@implements(hooks_of("#stablehlo.result_accuracy").verify)
def verify_accuracy(accuracy: stablehlo.ResultAccuracyAttr, /) -> None:
    tolerances = (accuracy.atol, accuracy.rtol, accuracy.ulps)
    if min(tolerances) < 0:
        raise Diagnostic("expected atol, rtol and ulps to be at least 0")
    if any(tolerances) != (accuracy.mode.value.name == "TOLERANCE"):
        raise Diagnostic("expected one of atol, rtol and ulps if, and only if, the mode is TOLERANCE")
