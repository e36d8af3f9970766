"""Checks that the shapes and dimension numbers of each op agree, so that lowerings can rely on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.tensors import (
    bit_width,
    dot_dimensions,
    element_of,
    others,
    paddings_of,
    pick,
    place,
    real_type,
    shape_of,
    tensor_like,
    windows_of,
)
from odsgen.ir import (
    ComplexType,
    DenseArrayAttr,
    DenseElementsAttr,
    Operation,
    RankedTensorType,
    Region,
    Type,
    Value,
    i1,
    implements,
)


def _require(op: Operation, holds: object, message: str) -> None:
    if not holds:
        raise op.op_error(message)


def _types_text(types: Iterable[Type]) -> str:
    return ", ".join(f"'{type}'" for type in types) or "nothing"


def _expect_types(op: Operation, what: str, values: Sequence[Value], types: Sequence[Type]) -> None:
    found = [value.type for value in values]
    if found != list(types):
        raise op.op_error(f"expects {what} to be {_types_text(types)}, but got {_types_text(found)}")


def _expect_result(op: Operation, shape: Iterable[int], element: Type | None = None) -> None:
    """The element type is that of the first operand, unless given."""
    _expect_types(op, "its result", op.results, [tensor_like(op.operands[0], shape, element)])


def _check_dimensions(op: Operation, what: str, dimensions: Sequence[int], rank: int) -> None:
    is_valid = len(set(dimensions)) == len(dimensions) and all(0 <= dimension < rank for dimension in dimensions)
    _require(op, is_valid, f"expects {what} to be distinct and in [0, {rank}), but got {list(dimensions)}")


def _check_lists(op: Operation, length: int, *names: str, least: int | None = None) -> None:
    for name in names:
        if isinstance(attribute := op.attributes.get(name), DenseArrayAttr):
            values = attribute.values
            _require(op, len(values) == length, f"expects {name} to have {length} entries, but got {len(values)}")
            is_valid = least is None or all(value >= least for value in values)
            _require(op, is_valid, f"expects {name} to be at least {least}, but got {list(values)}")


def _check_box(op: Operation, sizes: Sequence[int]) -> None:
    shape = shape_of(op.operands[0])
    fits = len(sizes) == len(shape) and all(0 <= size <= limit for size, limit in zip(sizes, shape, strict=True))
    _require(op, fits, f"has a slice of {list(sizes)}, which does not fit in {list(shape)}")


def _check_starts(op: Operation, starts: Sequence[Value]) -> None:
    rank = len(shape_of(op.operands[0]))
    _require(op, len(starts) == rank, f"expects {rank} start indices, but got {len(starts)}")
    _expect_types(op, "the start indices", starts, [tensor_like(starts[0], ()) for _ in starts])


# Elementwise ops


@implements(stablehlo.AbsOp.verify, stablehlo.RealOp.verify, stablehlo.ImagOp.verify)
def verify_real_result(op: Operation, /) -> None:
    _expect_result(op, shape_of(op.operands[0]), real_type(element_of(op.operands[0])))


@implements(stablehlo.ComplexOp.verify)
def verify_complex(op: stablehlo.ComplexOp, /) -> None:
    _expect_result(op, shape_of(op.lhs), ComplexType(element_of(op.lhs)))


@implements(stablehlo.SelectOp.verify, stablehlo.ClampOp.verify)
def verify_scalar_or_whole(op: Operation, /) -> None:
    for position, operand in enumerate(op.operands):
        fits = shape_of(operand) in ((), shape_of(op.result))
        _require(op, fits, f"expects operand #{position} to be a scalar or to have the result's shape")


@implements(stablehlo.BitcastConvertOp.verify)
def verify_bitcast(op: stablehlo.BitcastConvertOp, /) -> None:
    narrow, wide = sorted((op.operand, op.result), key=lambda value: bit_width(element_of(value)))
    pieces, rest = divmod(bit_width(element_of(wide)), bit_width(element_of(narrow)))
    is_mixed = isinstance(element_of(narrow), ComplexType) != isinstance(element_of(wide), ComplexType)
    fits = not rest and shape_of(narrow) == shape_of(wide) + (pieces,) * (pieces > 1)
    _require(op, fits and not is_mixed, f"cannot read '{op.operand.type}' as '{op.result.type}'")


# Ops that move elements


@implements(stablehlo.IotaOp.verify)
def verify_iota(op: stablehlo.IotaOp, /) -> None:
    _check_dimensions(op, "iota_dimension", [op.iota_dimension], len(shape_of(op.result)))


@implements(stablehlo.BroadcastInDimOp.verify)
def verify_broadcast(op: stablehlo.BroadcastInDimOp, /) -> None:
    source, target = shape_of(op.operand), shape_of(op.result)
    _check_lists(op, len(source), "broadcast_dimensions")
    _check_dimensions(op, "broadcast_dimensions", op.broadcast_dimensions, len(target))
    for size, wanted in zip(source, pick(target, op.broadcast_dimensions), strict=True):
        _require(op, size in (1, wanted), f"cannot broadcast a dimension of size {size} to {wanted}")
    _expect_result(op, target)


@implements(stablehlo.ReshapeOp.verify)
def verify_reshape(op: stablehlo.ReshapeOp, /) -> None:
    before, after = prod(shape_of(op.operand)), prod(shape_of(op.result))
    _require(op, before == after, f"cannot reshape {before} elements to {after}")
    _expect_result(op, shape_of(op.result))


@implements(stablehlo.TransposeOp.verify)
def verify_transpose(op: stablehlo.TransposeOp, /) -> None:
    shape = shape_of(op.operand)
    _check_lists(op, len(shape), "permutation")
    _check_dimensions(op, "permutation", op.permutation, len(shape))
    _expect_result(op, pick(shape, op.permutation))


@implements(stablehlo.ReverseOp.verify)
def verify_reverse(op: stablehlo.ReverseOp, /) -> None:
    _check_dimensions(op, "dimensions", op.dimensions, len(shape_of(op.operand)))


@implements(stablehlo.SliceOp.verify)
def verify_slice(op: stablehlo.SliceOp, /) -> None:
    shape = shape_of(op.operand)
    _check_lists(op, len(shape), "start_indices", "limit_indices", least=0)
    _check_lists(op, len(shape), "strides", least=1)
    for start, limit, size in zip(op.start_indices, op.limit_indices, shape, strict=True):
        _require(op, start <= limit <= size, f"cannot take {start}:{limit} from a dimension of size {size}")
    _expect_result(op, map(len, map(range, op.start_indices, op.limit_indices, op.strides)))


@implements(stablehlo.DynamicSliceOp.verify)
def verify_dynamic_slice(op: stablehlo.DynamicSliceOp, /) -> None:
    _check_starts(op, op.start_indices)
    _check_box(op, op.slice_sizes)
    _expect_result(op, op.slice_sizes)


@implements(stablehlo.DynamicUpdateSliceOp.verify)
def verify_dynamic_update_slice(op: stablehlo.DynamicUpdateSliceOp, /) -> None:
    _check_starts(op, op.start_indices)
    _check_box(op, shape_of(op.update))
    _expect_types(op, "the update", [op.update], [tensor_like(op.operand, shape_of(op.update))])
    _expect_result(op, shape_of(op.operand))


@implements(stablehlo.ConcatenateOp.verify)
def verify_concatenate(op: stablehlo.ConcatenateOp, /) -> None:
    shape, axis = shape_of(op.result), op.dimension
    _check_dimensions(op, "dimension", [axis], len(shape))
    _require(op, op.inputs, "expects at least one input")
    _require(op, all(len(shape_of(each)) == len(shape) for each in op.inputs), "expects inputs of the result's rank")
    sizes = [shape_of(each)[axis] for each in op.inputs]
    *inputs, result = (tensor_like(op.result, (*shape[:axis], n, *shape[axis + 1 :])) for n in (*sizes, sum(sizes)))
    _expect_types(op, "the inputs", op.inputs, inputs)
    _expect_types(op, "its result", op.results, [result])


@implements(stablehlo.PadOp.verify)
def verify_pad(op: stablehlo.PadOp, /) -> None:
    shape = shape_of(op.operand)
    _check_lists(op, len(shape), "edge_padding_low", "edge_padding_high")
    _check_lists(op, len(shape), "interior_padding", least=0)
    _expect_types(op, "the padding value", [op.padding_value], [tensor_like(op.operand, ())])
    padded = [padding.padded(size) for padding, size in zip(paddings_of(op), shape, strict=True)]
    _require(op, all(size >= 0 for size in padded), f"would give the negative shape {padded}")
    _expect_result(op, padded)


@implements(stablehlo.GatherOp.verify)
def verify_gather(op: stablehlo.GatherOp, /) -> None:
    numbers, shape, indices = op.dimension_numbers, shape_of(op.operand), shape_of(op.start_indices)
    dropped, vector = numbers.collapsed_slice_dims + numbers.operand_batching_dims, numbers.index_vector_dim
    _check_box(op, op.slice_sizes)
    _check_dimensions(op, "the collapsed and batching dimensions", dropped, len(shape))
    _require(op, set(pick(op.slice_sizes, dropped)) <= {0, 1}, "expects a slice of 1 in each dimension that it drops")
    _check_gather_indices(op)
    window, batch = pick(op.slice_sizes, others(len(shape), dropped)), pick(indices, others(len(indices), [vector]))
    rank, offsets = len(window) + len(batch), numbers.offset_dims
    _check_dimensions(op, "offset_dims", offsets, rank)
    is_valid = len(offsets) == len(window) and list(offsets) == sorted(offsets)
    _require(op, is_valid, f"expects {len(window)} offset_dims in rising order, but got {list(offsets)}")
    _expect_result(op, place(window + batch, offsets + others(rank, offsets)))
    _require(op, 0 not in op.slice_sizes or 0 in shape_of(op.result), "cannot take elements from an empty slice")


def _check_gather_indices(op: stablehlo.GatherOp) -> None:
    numbers, shape, indices = op.dimension_numbers, shape_of(op.operand), shape_of(op.start_indices)
    vector, batching = numbers.index_vector_dim, numbers.start_indices_batching_dims
    _check_dimensions(op, "index_vector_dim", [vector], len(indices) + 1)
    length = (*indices, 1)[vector]
    _require(op, len(numbers.start_index_map) == length, f"expects start_index_map to have {length} entries")
    indexed = numbers.start_index_map + numbers.operand_batching_dims
    _check_dimensions(op, "start_index_map and operand_batching_dims", indexed, len(shape))
    _check_dimensions(op, "start_indices_batching_dims", batching, len(indices))
    agree = vector not in batching and pick(indices, batching) == pick(shape, numbers.operand_batching_dims)
    _require(op, agree, "expects the batching dimensions of the operand and the indices to agree")


# Contractions


@implements(stablehlo.DotGeneralOp.verify)
def verify_dot(op: stablehlo.DotGeneralOp, /) -> None:
    sizes = []
    for name, operand, roles in zip(("lhs", "rhs"), op.operands, dot_dimensions(op), strict=True):
        shape = shape_of(operand)
        _check_dimensions(op, f"the batching and contracting dimensions of {name}", roles[0] + roles[2], len(shape))
        sizes.append([pick(shape, role) for role in roles])
    batch, free, contracting = zip(*sizes, strict=True)
    for role, (lhs, rhs) in {"batching": batch, "contracting": contracting}.items():
        _require(op, lhs == rhs, f"has {role} dimensions of sizes {list(lhs)} and {list(rhs)}, which differ")
    _expect_result(op, batch[0] + free[0] + free[1], element_of(op.result))


def _check_window(op: Operation, rank: int, *steps: str) -> None:
    _check_lists(op, rank, "window_strides", *steps, least=1)
    padding = op.attributes.get("padding")
    is_valid = padding is None or (isinstance(padding, DenseElementsAttr) and padding.type.shape == (rank, 2))
    _require(op, is_valid, f"expects a low and a high padding for each of {rank} dimensions")


@implements(stablehlo.ConvolutionOp.verify)
def verify_convolution(op: stablehlo.ConvolutionOp, /) -> None:
    numbers, rank = op.dimension_numbers, len(shape_of(op.lhs))
    ranks = map(len, (shape_of(op.rhs), numbers.input, numbers.kernel, numbers.output))
    _require(op, set(ranks) == {rank}, f"expects the kernel and each layout to have {rank} dimensions")
    _check_window(op, rank - 2, "lhs_dilation", "rhs_dilation")
    _check_lists(op, rank - 2, "window_reversal")
    batch, features, *spatial = pick(shape_of(op.lhs), numbers.input)
    inputs, outputs = pick(shape_of(op.rhs), numbers.kernel[:2])
    groups, batch_groups = op.feature_group_count, op.batch_group_count
    _require(op, 1 in (groups, batch_groups), "cannot have groups of both features and batches")
    _require(op, features == inputs * groups, f"expects {inputs * groups} input features, but got {features}")
    _require(op, batch % batch_groups == 0, f"cannot split a batch of {batch} into {batch_groups} groups")
    _require(op, outputs % (groups * batch_groups) == 0, f"cannot split {outputs} output features into its groups")
    counts = [window.count(size) for window, size in zip(windows_of(op), spatial, strict=True)]
    _expect_result(op, place([batch // batch_groups, outputs, *counts], numbers.output), element_of(op.result))


# Ops with regions


def _check_region(op: Operation, name: str, region: Region, arguments: Sequence[Type], results: Sequence[Type]) -> None:
    end = region.entry.last_op
    if not isinstance(end, stablehlo.ReturnOp):
        raise op.op_error(f"expects {name} to end with stablehlo.return")
    _expect_types(op, f"the arguments of {name}", region.entry.arguments, arguments)
    _expect_types(op, f"what {name} returns", end.operands, results)


def _check_reduction(op: stablehlo.ReduceOp | stablehlo.ReduceWindowOp, shape: Sequence[int]) -> None:
    """The body and the results may be of wider types than the inputs."""
    _require(op, len(op.results) == len(op.inputs), "expects a result for each input")
    _expect_types(op, "the init values", op.init_values, [tensor_like(input, ()) for input in op.inputs])
    scalars = [tensor_like(result, ()) for result in op.results]
    _check_region(op, "the body", op.body, scalars * 2, scalars)
    _expect_types(op, "its results", op.results, [tensor_like(result, shape) for result in op.results])


def _input_shape(op: stablehlo.ReduceOp | stablehlo.ReduceWindowOp) -> tuple[int, ...]:
    _require(op, op.operands and len(op.operands) % 2 == 0, "expects inputs, and an init value for each")
    _require(op, len(set(map(shape_of, op.inputs))) == 1, "expects all inputs to have one shape")
    return shape_of(op.inputs[0])


@implements(stablehlo.ReduceOp.verify_regions)
def verify_reduce(op: stablehlo.ReduceOp, /) -> None:
    shape = _input_shape(op)
    _check_dimensions(op, "dimensions", op.dimensions, len(shape))
    _check_reduction(op, pick(shape, others(len(shape), op.dimensions)))


@implements(stablehlo.ReduceWindowOp.verify_regions)
def verify_reduce_window(op: stablehlo.ReduceWindowOp, /) -> None:
    shape = _input_shape(op)
    _check_window(op, len(shape), "window_dimensions", "base_dilations", "window_dilations")
    _check_reduction(op, [window.count(size) for window, size in zip(windows_of(op), shape, strict=True)])


@implements(stablehlo.WhileOp.verify_regions)
def verify_while(op: stablehlo.WhileOp, /) -> None:
    types = [init.type for init in op.inits]
    _expect_types(op, "its results", op.results, types)
    _check_region(op, "the condition", op.cond, types, [RankedTensorType((), i1)])
    _check_region(op, "the body", op.body, types, types)


@implements(stablehlo.IfOp.verify_regions, stablehlo.CaseOp.verify_regions)
def verify_branches(op: Operation, /) -> None:
    _require(op, not shape_of(op.operands[0]), "expects a scalar to choose the branch")
    _require(op, op.regions, "expects at least one branch")
    for position, branch in enumerate(op.regions):
        _check_region(op, f"branch #{position}", branch, [], [result.type for result in op.results])


@implements(stablehlo.OptimizationBarrierOp.verify)
def verify_barrier(op: stablehlo.OptimizationBarrierOp, /) -> None:
    _expect_types(op, "its results", op.results, [input.type for input in op.inputs])
