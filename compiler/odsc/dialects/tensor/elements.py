"""Checks of the ops that make a tensor, and of those that read or replace its elements."""

from collections.abc import Sequence
from itertools import pairwise

from ods_dialects import tensor
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import dim_speculatability, verify_dynamic_sizes
from odsc.dialects._utils.tensors import refines
from odsc.dialects.tensor.shapes import concatenated_type, gathered_type, padded_shape, tensor_type
from odsgen.ir import DYNAMIC, Operation, RankedTensorType, Value, index
from odsgen.ir.shapes import could_be_equal
from odsgen.ir.verification.slice_checks import verify_index_list


@implements(tensor.EmptyOp.verify, tensor.GenerateOp.verify)
def verify_size_operands(op: Operation, /) -> None:
    verify_dynamic_sizes(op, tensor_type(op.result), len(op.operands))


@implements(tensor.SplatOp.verify)
def verify_splat(op: tensor.SplatOp, /) -> None:
    verify_dynamic_sizes(op, tensor_type(op.aggregate), len(op.dynamic_sizes))


def _yields_an_element(op: Operation) -> bool:
    return op.regions[0].entry.terminator.operands[0].type is tensor_type(op.result).element_type


@implements(tensor.GenerateOp.verify_regions)
def verify_generator(op: tensor.GenerateOp, /) -> None:
    arguments = op.body.entry.arguments
    if any(argument.type is not index for argument in arguments):
        raise op.error("all body arguments must be index")
    if len(arguments) != tensor_type(op.result).rank:
        raise op.error("must have one body argument per input dimension")
    if not _yields_an_element(op):
        raise op.op_error("body must be terminated with a `yield` operation of the tensor element type")


@implements(tensor.PadOp.verify)
def verify_pad(op: tensor.PadOp, /) -> None:
    source, result = tensor_type(op.source), tensor_type(op.result)
    if not len(op.static_low) == len(op.static_high) == source.rank:
        raise op.error(f"failed to infer expectedType from sourceType '{source}', specified resultType is '{result}'")
    shape = padded_shape(source.shape, op.static_low, op.static_high)
    if negative := [axis for axis, size in enumerate(shape) if DYNAMIC < size < 0]:
        raise op.op_error(f"takes more from dimension {negative[0]} than it has")
    if not refines(result, result.with_shape(shape)):
        expected = RankedTensorType(shape, source.element_type)
        raise op.error(f"specified type '{result}' does not match the inferred type '{expected}'")
    verify_index_list(op, "low padding", source.rank, op.static_low, op.low)
    verify_index_list(op, "high padding", source.rank, op.static_high, op.high)


@implements(tensor.PadOp.verify_regions)
def verify_padding(op: tensor.PadOp, /) -> None:
    arguments, rank = op.region.entry.arguments, tensor_type(op.result).rank
    if len(arguments) != rank:
        raise op.error(f"expected the block to have {rank} arguments")
    for argument in arguments:
        if argument.type is not index:
            raise op.op_error(f"expected block argument {argument.index + 1} to be an index")
    if not _yields_an_element(op):
        raise op.op_error("expected yield type to match shape element type")


@implements(tensor.ConcatOp.verify)
def verify_concat(op: tensor.ConcatOp, /) -> None:
    inputs, result = list(map(tensor_type, op.inputs)), tensor_type(op.result)
    if not inputs:
        raise op.op_error("requires at least one input")
    if any(type.rank != result.rank for type in inputs):
        raise op.op_error("rank of concatenated inputs must match result rank")
    if any(type.element_type is not result.element_type for type in inputs):
        raise op.op_error("inputs and result element type must match")
    if not 0 <= op.dim < result.rank:
        raise op.op_error("concatenation dim must be less than the tensor rank")
    for axis in range(result.rank):
        if axis != op.dim and not could_be_equal(*([type.shape[axis]] for type in inputs)):
            raise op.op_error(f"static concatenation size mismatch along non-concatenated dimension {axis}")
    inferred = concatenated_type(op.dim, inputs)
    if not could_be_equal(inferred.shape, result.shape):
        raise op.op_error(f"result type '{result}'does not match inferred shape '{inferred}' static sizes")


implements(tensor.DimOp.get_speculatability)(dim_speculatability)


@implements(tensor.ExtractOp.verify)
def verify_extract(op: tensor.ExtractOp, /) -> None:
    if len(op.indices) != tensor_type(op.tensor).rank:
        raise op.op_error("incorrect number of indices for extract_element")


@implements(tensor.InsertOp.verify)
def verify_insert(op: tensor.InsertOp, /) -> None:
    if len(op.indices) != tensor_type(op.dest).rank:
        raise op.op_error("incorrect number of indices")


@implements(tensor.GatherOp.verify)
def verify_gather(op: tensor.GatherOp, /) -> None:
    _verify_dims(op, "gather_dims", op.gather_dims, "source", tensor_type(op.source).rank)
    _verify_slices(op, op.source, op.gather_dims, "result", op.result)


@implements(tensor.ScatterOp.verify)
def verify_scatter(op: tensor.ScatterOp, /) -> None:
    _verify_dims(op, "scatter_dims", op.scatter_dims, "dest", tensor_type(op.dest).rank)
    if not op.unique:
        raise op.op_error("requires 'unique' attribute to be set")
    _verify_slices(op, op.dest, op.scatter_dims, "source", op.source)


def _verify_dims(op: tensor.GatherOp | tensor.ScatterOp, name: str, dims: Sequence[int], whole: str, rank: int) -> None:
    if not dims:
        raise op.op_error(f"{name} must be non-empty")
    if len(dims) > rank:
        raise op.op_error(f"{name} overflow {whole} rank")
    if tensor_type(op.indices).shape[-1:] != (len(dims),):
        raise op.op_error(f"{name} length must match the size of last dimension of indices")
    for dim in dims:
        if not 0 <= dim < rank:
            raise op.op_error(f"{name} value must be {'non-negative' if dim < 0 else f'smaller than {whole} rank'}")
    if any(first >= second for first, second in pairwise(dims)):
        raise op.op_error(f"{name} values must be strictly increasing")


def _verify_slices(
    op: tensor.GatherOp | tensor.ScatterOp, whole: Value, dims: Sequence[int], name: str, slices: Value
) -> None:
    full, reduced = (
        gathered_type(tensor_type(whole), tensor_type(op.indices), dims, keeps_unit_dims=keeps)
        for keeps in (True, False)
    )
    if slices.type not in (full, reduced):
        raise op.op_error(
            f"{name} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{slices.type}')"
        )
