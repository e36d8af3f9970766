"""The rules of the ops that compute each element alone, or that make or move elements."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

from odsc.dialects._utils.sizes import common_shape, may_equal, total
from odsc.dialects._utils.stablehlo_geometry import Padding, paddings_of
from odsc.dialects._utils.tensors import element_of, pick, real_type, shape_of, tensor_like
from odsc.dialects.stablehlo.rules import (
    check_common_type,
    check_dimensions,
    check_lists,
    checks,
    expect_one_element,
    expect_one_shape,
    expect_result,
    expect_results,
    expect_types,
    if_static,
    infer_common_type,
    infers,
    rank_of,
    require,
    shaped_type,
    sizes_text,
    with_element,
)
from odsc.dialects.stablehlo.types import (
    are_compatible,
    are_compatible_shapes,
    bounded_tensor,
    bounds_of,
    is_per_axis,
    is_quantized,
    most_specific,
    storage_width,
)
from odsgen.ir import (
    DYNAMIC,
    ComplexType,
    DenseElementsAttr,
    IntegerType,
    Operation,
    RankedTensorType,
    TupleType,
    Type,
    Value,
    i1,
    i32,
    support,
)
from odsgen.ir.rewrite import constant_value

if TYPE_CHECKING:
    from ods_dialects import stablehlo


# Elementwise ops

infers("stablehlo.add")(infer_common_type)


@checks("stablehlo.add")
def check_add(op: stablehlo.AddOp) -> None:
    """It alone may mix the two kinds of quantization."""
    values = (op.result, op.lhs, op.rhs)
    if op.lhs.type is op.rhs.type is op.result.type or not any(is_per_axis(element_of(each)) for each in values):
        check_common_type(op)
        return
    expect_one_shape("its operands and result", values)
    result, *operands = elements = [element for element in map(element_of, values) if is_quantized(element)]
    stored = {(element.storage_type, element.expressed_type) for element in elements}
    require(len(elements) == 3 and len(stored) == 1, "expects one storage type and one expressed type")
    is_valid = {operand.axis for operand in operands} - {None} == {result.axis}
    require(is_valid, "expects its result to be quantized along the same dimension as its operands")


@infers("stablehlo.abs", "stablehlo.real", "stablehlo.imag")
def infer_real(op: Operation) -> Sequence[Type]:
    return [with_element(op.operands[0], real_type(element_of(op.operands[0])))]


@infers("stablehlo.is_finite", "stablehlo.compare")
def infer_mask(op: Operation) -> Sequence[Type]:
    expect_one_element("its operands", op.operands)
    return [with_element(op.operands[0], i1)]


@infers("stablehlo.complex")
def infer_complex(op: stablehlo.ComplexOp) -> Sequence[Type]:
    return [with_element(op.lhs, ComplexType(element_of(op.lhs)))]


def _check_scalar_or_whole(op: Operation, whole: Value) -> None:
    for position, operand in enumerate(op.operands):
        fits = not shape_of(operand) or are_compatible_shapes(shaped_type(operand), shaped_type(whole))
        require(fits, f"expects operand #{position} to be a scalar or to have the result's shape")


@infers("stablehlo.select")
def infer_select(op: stablehlo.SelectOp) -> Sequence[Type]:
    expect_types("on_false", [op.on_false], [op.on_true.type])
    _check_scalar_or_whole(op, op.on_true)
    return [most_specific([op.on_true.type, op.on_false.type])]


@infers("stablehlo.clamp")
def infer_clamp(op: stablehlo.ClampOp) -> Sequence[Type]:
    expect_one_element("its operands", op.operands)
    _check_scalar_or_whole(op, op.operand)
    return [op.operand.type]


def _expressed(value: Value) -> Type:
    return element.expressed_type if is_quantized(element := element_of(value)) else element


@infers("stablehlo.uniform_dequantize")
def infer_dequantize(op: stablehlo.UniformDequantizeOp) -> Sequence[Type]:
    return [with_element(op.operand, _expressed(op.operand))]


@checks("stablehlo.uniform_quantize")
def check_quantize(op: stablehlo.UniformQuantizeOp) -> None:
    require(_expressed(op.operand) is _expressed(op.result), f"expects its result to express {_expressed(op.operand)}")


@checks("stablehlo.bitcast_convert")
def check_bitcast(op: stablehlo.BitcastConvertOp) -> None:
    narrow, wide = sorted((op.operand, op.result), key=lambda value: storage_width(element_of(value)))
    require(storage_width(element_of(narrow)), "expects elements of at least one bit")
    pieces, rest = divmod(storage_width(element_of(wide)), storage_width(element_of(narrow)))
    is_mixed = isinstance(element_of(narrow), ComplexType) != isinstance(element_of(wide), ComplexType)
    narrow_shape = (*shape_of(wide), pieces) if pieces > 1 else shape_of(wide)
    fits = not rest and are_compatible(narrow.type, tensor_like(narrow, narrow_shape))
    require(fits and not is_mixed, f"cannot read '{op.operand.type}' as '{op.result.type}'")


# Ops that make elements


@infers("stablehlo.constant", "chlo.constant")
def infer_constant(op: stablehlo.ConstantOp) -> Sequence[Type]:
    return [op.value.type]


@checks("stablehlo.constant")
def check_constant(op: stablehlo.ConstantOp) -> None:
    """Quantized elements are given as they are stored."""
    element, given = element_of(op.output), op.value.type.element_type
    is_stored = is_quantized(element) and isinstance(given, IntegerType) and given.width == storage_width(element)
    expect_results(op, [op.value.type.with_element_type(element) if is_stored else op.value.type])


def constant_sizes(sizes: Value) -> Sequence[int]:
    """The elements of a vector, or DYNAMIC for each if it is no constant."""
    constant = constant_value(sizes)
    return constant.values if isinstance(constant, DenseElementsAttr) else [DYNAMIC] * shape_of(sizes)[0]


def _computed_shape(op: Operation, sizes: Value) -> Sequence[int]:
    """What the result's type and the operand that gives its sizes say together."""
    rank = rank_of(op.result)
    require(shape_of(sizes) == (rank,), f"expects {rank} sizes for its result, but got '{sizes.type}'")
    shape = _as_shape(constant_sizes(sizes))
    expect_results(op, [tensor_like(op.result, shape)])
    return common_shape(shape, shape_of(op.result))


def _as_shape(sizes: Sequence[int]) -> Sequence[int]:
    require(all(size >= 0 or size == DYNAMIC for size in sizes), f"would give the negative shape {sizes_text(sizes)}")
    return sizes


@checks("stablehlo.iota", "stablehlo.dynamic_iota")
def check_iota(op: stablehlo.IotaOp | stablehlo.DynamicIotaOp) -> None:
    check_dimensions("iota_dimension", [op.iota_dimension], rank_of(op.results[0]))
    for sizes in op.operands:
        _computed_shape(op, sizes)


@infers("stablehlo.rng")
def infer_rng(op: stablehlo.RngOp) -> Sequence[Type]:
    expect_one_element("a and b", [op.a, op.b])
    is_valid = op.rng_distribution.name == "UNIFORM" or not isinstance(element_of(op.a), IntegerType)
    require(is_valid, "expects floats for a normal distribution")
    return [tensor_like(op.a, _as_shape(constant_sizes(op.shape)))]


@checks("stablehlo.rng_bit_generator")
def check_rng_bit_generator(op: stablehlo.RngBitGeneratorOp) -> None:
    expect_types("the output state", [op.output_state], [op.initial_state.type])


# Ops that move elements


@infers("stablehlo.broadcast")
def infer_broadcast(op: stablehlo.BroadcastOp) -> Sequence[Type]:
    check_lists(op, len(op.broadcast_sizes), "broadcast_sizes", least=0)
    return [tensor_like(op.operand, op.broadcast_sizes + shape_of(op.operand))]


def _check_same_quantization(op: Operation, moved: Sequence[int] | None = None) -> None:
    """`moved` has the position in the result of each dimension of the operand. One scale may be repeated."""
    before, after = element_of(op.operands[0]), element_of(op.result)
    if not (is_quantized(before) and is_quantized(after)):
        return
    if moved is not None and before.axis is not None:
        require(after.axis == moved[before.axis], f"expects a result quantized along dimension {moved[before.axis]}")
    repeats = len(after.scales) if len(before.scales) == 1 else 1
    is_valid = (before.scales * repeats, before.zero_points * repeats) == (after.scales, after.zero_points)
    require(is_valid, "expects its result to have the scales and zero points of its operand")


@checks("stablehlo.broadcast_in_dim")
def check_broadcast_in_dim(op: stablehlo.BroadcastInDimOp | stablehlo.DynamicBroadcastInDimOp) -> None:
    source = shape_of(op.operand)
    target = _computed_shape(op, op.operands[1]) if len(op.operands) > 1 else shape_of(op.result)
    check_lists(op, len(source), "broadcast_dimensions")
    check_dimensions("broadcast_dimensions", op.broadcast_dimensions, len(target))
    for size, wanted in zip(source, pick(target, op.broadcast_dimensions), strict=True):
        require(size == 1 or may_equal(size, wanted), f"cannot broadcast a dimension of size {size} to {wanted}")
    expect_result(op, target)
    _check_same_quantization(op, op.broadcast_dimensions)


@checks("stablehlo.dynamic_broadcast_in_dim")
def check_dynamic_broadcast_in_dim(op: stablehlo.DynamicBroadcastInDimOp) -> None:
    check_broadcast_in_dim(op)
    known = (op.known_expanding_dimensions or ()) + (op.known_nonexpanding_dimensions or ())
    check_dimensions("the known expanding and nonexpanding dimensions", known, rank_of(op.operand))


@checks("stablehlo.reshape", "stablehlo.dynamic_reshape")
def check_reshape(op: stablehlo.ReshapeOp | stablehlo.DynamicReshapeOp) -> None:
    shape = _computed_shape(op, op.operands[1]) if len(op.operands) > 1 else shape_of(op.result)
    before, after = (DYNAMIC if DYNAMIC in sizes else prod(sizes) for sizes in (shape_of(op.operand), shape))
    require(may_equal(before, after), f"cannot reshape {before} elements to {after}")
    expect_result(op, shape)
    _check_same_quantization(op)


def _bounds(value: Value) -> list[int]:
    return list(bounds_of(value.type) or [DYNAMIC] * rank_of(value))


@infers("stablehlo.transpose")
def infer_transpose(op: stablehlo.TransposeOp) -> Sequence[Type]:
    shape, order = shape_of(op.operand), op.permutation
    check_lists(op, len(shape), "permutation")
    check_dimensions("permutation", order, len(shape))
    return [bounded_tensor(pick(shape, order), element_of(op.operand), pick(_bounds(op.operand), order))]


@checks("stablehlo.transpose")
def check_transpose(op: stablehlo.TransposeOp) -> None:
    expect_results(op, infer_transpose(op))
    _check_same_quantization(op, list(map(op.permutation.index, range(len(op.permutation)))))


@infers("stablehlo.reverse")
def infer_reverse(op: stablehlo.ReverseOp) -> Sequence[Type]:
    check_dimensions("dimensions", op.dimensions, rank_of(op.operand))
    return [op.operand.type]


def _limits(value: Value) -> list[int]:
    """The size of each dimension, or else its bound, or else DYNAMIC."""
    return list(map(max, shape_of(value), _bounds(value)))


@infers("stablehlo.slice")
def infer_slice(op: stablehlo.SliceOp) -> Sequence[Type]:
    check_lists(op, rank_of(op.operand), "start_indices", "limit_indices", least=0)
    check_lists(op, rank_of(op.operand), "strides", least=1)
    for start, limit, size in zip(op.start_indices, op.limit_indices, _limits(op.operand), strict=True):
        require(start <= limit, f"cannot take {start}:{limit}, which runs backwards")
        require(size == DYNAMIC or limit <= size, f"cannot take {start}:{limit} from a dimension of size {size}")
    return [tensor_like(op.operand, map(len, map(range, op.start_indices, op.limit_indices, op.strides)))]


def check_box(sizes: Sequence[int], shape: Sequence[int]) -> None:
    pairs = zip(sizes, shape, strict=False)
    fits = all(size == DYNAMIC or (size >= 0 and (limit == DYNAMIC or size <= limit)) for size, limit in pairs)
    is_valid = fits and len(sizes) == len(shape)
    require(is_valid, f"has a slice of {sizes_text(sizes)}, which does not fit in {sizes_text(shape)}")


def _check_starts(op: Operation, starts: Sequence[Value]) -> None:
    rank = rank_of(op.operands[0])
    require(len(starts) == rank, f"expects {rank} start indices, but got {len(starts)}")
    expect_types("the start indices", starts, [tensor_like(starts[0], ()) for _ in starts])


@infers("stablehlo.dynamic_slice")
def infer_dynamic_slice(op: stablehlo.DynamicSliceOp) -> Sequence[Type]:
    _check_starts(op, op.start_indices)
    check_box(op.slice_sizes, shape_of(op.operand))
    return [tensor_like(op.operand, op.slice_sizes)]


@infers("stablehlo.dynamic_update_slice")
def infer_dynamic_update_slice(op: stablehlo.DynamicUpdateSliceOp) -> Sequence[Type]:
    _check_starts(op, op.start_indices)
    check_box(shape_of(op.update), shape_of(op.operand))
    expect_types("the update", [op.update], [tensor_like(op.operand, shape_of(op.update))])
    return [op.operand.type]


def _check_entry_for_each_dimension(op: Operation, entries: Value) -> None:
    rank = rank_of(op.operands[0])
    require(may_equal(shape_of(entries)[0], rank), f"expects {rank} entries in each vector, but got '{entries.type}'")


@checks("stablehlo.real_dynamic_slice")
def check_real_dynamic_slice(op: stablehlo.RealDynamicSliceOp) -> None:
    _check_entry_for_each_dimension(op, op.start_indices)
    expect_result(op, [DYNAMIC] * rank_of(op.operand))


@infers("stablehlo.concatenate")
def infer_concatenate(op: stablehlo.ConcatenateOp) -> Sequence[Type]:
    require(op.inputs, "expects at least one input")
    first, axis = op.inputs[0], op.dimension
    check_dimensions("dimension", [axis], rank_of(first))
    require(len(set(map(rank_of, op.inputs))) == 1, "expects inputs of one rank")
    shape, joined = common_shape(*map(shape_of, op.inputs)), [shape_of(input)[axis] for input in op.inputs]
    inputs = [tensor_like(first, (*shape[:axis], size, *shape[axis + 1 :])) for size in joined]
    expect_types("the inputs", op.inputs, inputs)
    shape[axis] = total(*joined)
    return [tensor_like(first, shape)]


@infers("stablehlo.pad")
def infer_pad(op: stablehlo.PadOp) -> Sequence[Type]:
    shape = shape_of(op.operand)
    check_lists(op, len(shape), "edge_padding_low", "edge_padding_high")
    check_lists(op, len(shape), "interior_padding", least=0)
    expect_types("the padding value", [op.padding_value], [tensor_like(op.operand, ())])
    padded = [if_static(padding.padded, size) for padding, size in zip(paddings_of(op), shape, strict=True)]
    return [tensor_like(op.operand, _as_shape(padded))]


@checks("stablehlo.dynamic_pad")
def check_dynamic_pad(op: stablehlo.DynamicPadOp) -> None:
    _check_entry_for_each_dimension(op, op.interior_padding)
    expect_types("the padding value", [op.padding_value], [tensor_like(op.operand, ())])
    lows, highs, interiors = map(constant_sizes, op.operands[2:])
    require(all(each >= 0 or each == DYNAMIC for each in interiors), "expects interior_padding to be at least 0")

    def padded(size: int, *padding: int) -> int:
        return if_static(lambda size, *padding: Padding(*padding).padded(size), size, *padding)

    expect_result(op, _as_shape(list(map(padded, shape_of(op.operand), lows, highs, interiors))))


# Sizes and tuples


@infers("stablehlo.get_dimension_size")
def infer_get_dimension_size(op: stablehlo.GetDimensionSizeOp) -> Sequence[Type]:
    check_dimensions("dimension", [op.dimension], rank_of(op.operand))
    return [RankedTensorType((), i32)]


@infers("stablehlo.set_dimension_size")
def infer_set_dimension_size(op: stablehlo.SetDimensionSizeOp) -> Sequence[Type]:
    """The size that the dimension had becomes its bound."""
    shape, bounds, axis = list(shape_of(op.operand)), _bounds(op.operand), op.dimension
    check_dimensions("dimension", [axis], len(shape))
    require(not shape_of(op.size), "expects a scalar size")
    shape[axis], bounds[axis] = DYNAMIC, _limits(op.operand)[axis]
    return [bounded_tensor(shape, element_of(op.operand), bounds)]


@infers("stablehlo.tuple")
def infer_tuple(op: stablehlo.TupleOp) -> Sequence[Type]:
    return [TupleType(support.types(op.val))]


@infers("stablehlo.get_tuple_element")
def infer_get_tuple_element(op: stablehlo.GetTupleElementOp) -> Sequence[Type]:
    assert isinstance(op.operand.type, TupleType)
    types = op.operand.type.types
    require(0 <= op.index < len(types), f"cannot take element {op.index} of a tuple of {len(types)}")
    return [types[op.index]]


@infers("stablehlo.optimization_barrier")
def infer_barrier(op: Operation) -> Sequence[Type]:
    return support.types(op.operands)
