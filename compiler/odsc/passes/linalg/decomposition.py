"""Writes the ops that make a new tensor, and linalg's aggregates, as structured ops, slices and reshapes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from math import inf

from ods_dialects import arith, linalg, math, scf, tensor, ub
from odsc.dialects._utils import builders
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.folding import uniform
from odsc.dialects._utils.static_values import Mixed, mixed
from odsc.dialects._utils.tensors import element_of, inverse_permute, others, pick
from odsc.dialects.linalg.builders import BodyBuilder, generic, transpose
from odsc.dialects.linalg.relayout import RelayoutOp, outer_order, tiles, unpacked_and_packed
from odsc.dialects.linalg.structured import is_structured, projection, shape_of, structured
from odsc.dialects.tensor.builders import collapse_shape, empty, expand_shape, extract_slice, insert_slice
from odsc.dialects.tensor.shapes import cast_to
from odsc.passes import Analyses, Pass
from odsc.passes.linalg.generalization import select_whole
from odsc.passes.linalg.rewriting import (
    Replacement,
    clone_body,
    copied,
    generated,
    pointwise,
    replace_ops,
)
from odsc.passes.linalg.sizes import add, multiply, size_of, sizes_of, sliced_sizes
from odsc.rules import Rules
from odsgen.ir import (
    DYNAMIC,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    Operation,
    RankedTensorType,
    Signedness,
    TensorType,
    Type,
    Value,
    f32,
    f64,
    i1,
    index,
)

TENSOR_OPS = Rules[Replacement]()
AGGREGATES = Rules[Replacement]()


class ConvertTensorToLinalg(Pass):
    """Write pad, concat, generate, splat, gather, scatter and bitcast as structured ops and slices."""

    NAME = "convert-tensor-to-linalg"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        replace_ops(op, lambda inner: TENSOR_OPS.table.get(inner.OPERATION_NAME))


class DecomposeAggregates(Pass):
    """Write softmax, pack and unpack as structured ops, slices and reshapes."""

    NAME = "linalg-decompose-aggregates"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        replace_ops(op, lambda inner: AGGREGATES.table.get(inner.OPERATION_NAME))


def _placed(source: Value, dest: Value, offsets: Sequence[Mixed]) -> Value:
    """A copy into a slice of `dest`, so that what computes `source` can be fused to write it right there."""
    sizes = sizes_of(source)
    return insert_slice(copied(source, extract_slice(dest, offsets, sizes)), dest, offsets, sizes)


# Tensor ops


@TENSOR_OPS(arith.ConstantOp)
def _splat_constant(op: arith.ConstantOp) -> Sequence[Value] | None:
    type = op.result.type
    if not isinstance(type, RankedTensorType) or type.encoding or (element := uniform(op.value)) is None:
        return None
    if isinstance(type.element_type, ComplexType) or not _is_signless(type.element_type):
        return None  # arith has no such scalar constants
    return [copied(arith.ConstantOp(element).result, empty(type.shape, type.element_type))]


def _is_signless(type: Type) -> bool:
    return not isinstance(type, IntegerType) or type.signedness is Signedness.SIGNLESS


@TENSOR_OPS(arith.SelectOp)
def _select(op: arith.SelectOp) -> Sequence[Value] | None:
    return select_whole(op) if isinstance(op.result.type, TensorType) and op.condition.type is i1 else None


@TENSOR_OPS(ub.PoisonOp)
def _poison(op: ub.PoisonOp) -> Sequence[Value] | None:
    type = op.result.type
    is_static = isinstance(type, RankedTensorType) and type.has_static_shape
    return [tensor.EmptyOp(type, []).result] if is_static else None


@TENSOR_OPS(tensor.EmptyOp)
def _empty(op: tensor.EmptyOp) -> Sequence[Value] | None:
    """If a reduction starts from it, it holds zeros as in the interpreter, and not what its memory held last."""
    views = [structured(user) for user in op.result.users if is_structured(user)]
    totals = (
        pair for it in views if it.reduction_loops for pair in zip(it.op.operands, it.body.arguments, strict=False)
    )
    element = element_of(op.result)
    is_number = isinstance(element, IntegerType | IndexType | FloatType) and _is_signless(element)
    if not is_number or not any(init is op.result and total.use_count for init, total in totals):
        return None
    return [copied(builders.constant(element, 0), tensor.EmptyOp(op.result.type, op.dynamic_sizes).result)]


@TENSOR_OPS(tensor.SplatOp)
def _splat(op: tensor.SplatOp) -> Sequence[Value]:
    return [copied(op.input, empty(mixed(shape_of(op.aggregate), op.dynamic_sizes), op.input.type))]


def _from_body(op: Operation, sizes: Sequence[Mixed]) -> Value:
    block = op.regions[0].entry

    def element_at(indices: list[Value]) -> Value:
        return clone_body(block, dict(zip(block.arguments, indices, strict=True)))[0]

    return generated(sizes, element_of(op.result), element_at)


@TENSOR_OPS(tensor.GenerateOp)
def _generate(op: tensor.GenerateOp) -> Sequence[Value]:
    return [_from_body(op, mixed(shape_of(op.result), op.dynamic_extents))]


@TENSOR_OPS(tensor.PadOp)
def _pad(op: tensor.PadOp) -> Sequence[Value]:
    low, high = mixed(op.static_low, op.low), mixed(op.static_high, op.high)
    edges = zip(shape_of(op.result), sizes_of(op.source), low, high, strict=True)
    sizes = [reduce(add, parts) if static == DYNAMIC else static for static, *parts in edges]
    if DYNAMIC not in shape_of(op.result) and all(map(_reduces, op.result.users)):
        # The loop passes read through a plain copy, and what computes the source stays with what comes before it.
        return [insert_slice(op.source, _from_body(op, sizes), low, sizes_of(op.source))]
    return [_placed(op.source, _from_body(op, sizes), low)]


def _reduces(op: Operation) -> bool:
    return is_structured(op) and bool(structured(op).reduction_loops)


@TENSOR_OPS(tensor.ConcatOp)
def _concat(op: tensor.ConcatOp) -> Sequence[Value]:
    lengths, sizes = [size_of(input, op.dim) for input in op.inputs], sizes_of(op.inputs[0])
    sizes[op.dim] = reduce(add, lengths)
    sizes = [size if static == DYNAMIC else static for size, static in zip(sizes, shape_of(op.result), strict=True)]
    whole, offsets = empty(sizes, element_of(op.result)), list[Mixed]([0] * len(sizes))
    for input, length in zip(op.inputs, lengths, strict=True):
        whole = _placed(input, whole, offsets)
        offsets[op.dim] = add(offsets[op.dim], length)
    return [whole]


@TENSOR_OPS(tensor.BitcastOp)
def _bitcast(op: tensor.BitcastOp) -> Sequence[Value] | None:
    before, after = element_of(op.source), element_of(op.dest)
    if not isinstance(op.source.type, RankedTensorType) or not (_is_signless(before) and _is_signless(after)):
        return None
    return pointwise([op.source], [empty(sizes_of(op.source), after)], lambda bits: [arith.BitcastOp(after, bits)])


def _indexed(indices: Value, dims: Sequence[int], rank: int, at: Sequence[Value]) -> list[Value]:
    """For gather and scatter: the subscripts in the whole tensor of the element `at` of the slices."""
    batch_rank = len(shape_of(indices)) - 1
    batch, inner = at[:batch_rank], at[batch_rank:]
    subscripts = dict(zip(range(rank) if len(inner) == rank else others(rank, dims), inner, strict=True))
    for component, dimension in enumerate(dims):
        found = tensor.ExtractOp(indices, [*batch, as_index(component)]).result
        subscripts[dimension] = found if found.type is index else arith.IndexCastOp(index, found).out
    return [subscripts[dimension] for dimension in range(rank)]


@TENSOR_OPS(tensor.GatherOp)
def _gather(op: tensor.GatherOp) -> Sequence[Value]:
    sizes = sliced_sizes(op.result, op.indices, op.source, op.gather_dims)

    def element_at(at: list[Value]) -> Value:
        return tensor.ExtractOp(op.source, _indexed(op.indices, op.gather_dims, len(shape_of(op.source)), at)).result

    return [generated(sizes, element_of(op.result), element_at)]


@TENSOR_OPS(tensor.ScatterOp)
def _scatter(op: tensor.ScatterOp) -> Sequence[Value]:
    sizes, rank = sizes_of(op.source), len(shape_of(op.dest))

    def updated(dest: Value, at: list[Value]) -> Value:
        if len(at) == len(sizes):
            element = tensor.ExtractOp(op.source, at).result
            return tensor.InsertOp(element, dest, _indexed(op.indices, op.scatter_dims, rank, at)).result
        loop = builders.scf_for(0, sizes[len(at)], inits=[dest])
        with builders.inside(loop):
            iv, carried = loop.region.entry.arguments
            scf.YieldOp([updated(carried, [*at, iv])])
        return loop.results[0]

    return [updated(op.dest, [])]


# Aggregates


def _tile_groups(op: RelayoutOp) -> tuple[list[list[int]], list[int]]:
    """How the unpacked dimensions split into counts and tiles, and the permutation that then packs those."""
    groups: list[list[int]] = []
    for dimension in range(len(shape_of(unpacked_and_packed(op)[0]))):
        start = sum(map(len, groups))
        groups.append([start, start + 1] if dimension in op.inner_dims_pos else [start])
    return groups, [groups[it][0] for it in outer_order(op)] + [groups[it][1] for it in op.inner_dims_pos]


def _split_sizes(op: RelayoutOp, permutation: Sequence[int]) -> Sequence[Mixed]:
    return inverse_permute([*sizes_of(unpacked_and_packed(op)[1])[: len(outer_order(op))], *tiles(op)], permutation)


@AGGREGATES(linalg.PackOp)
def _pack(op: linalg.PackOp) -> Sequence[Value]:
    (groups, permutation), source = _tile_groups(op), op.source
    sizes = _split_sizes(op, permutation)
    whole = empty([multiply(*pick(sizes, group)) for group in groups], element_of(source))
    if op.padding_value is not None:
        source = _placed(source, copied(op.padding_value, whole), [0] * len(groups))
    split = expand_shape(cast_to(source, whole.type), groups, sizes) if op.inner_dims_pos else source
    return _transposed(split, op.dest, permutation)


@AGGREGATES(linalg.UnPackOp)
def _unpack(op: linalg.UnPackOp) -> Sequence[Value]:
    groups, permutation = _tile_groups(op)
    init = empty(_split_sizes(op, permutation), element_of(op.source))
    (split,) = _transposed(op.source, init, inverse_permute(range(len(permutation)), permutation))
    whole = collapse_shape(split, groups) if op.inner_dims_pos else split
    return [extract_slice(whole, [0] * len(groups), sizes_of(op.dest))]


def _transposed(input: Value, init: Value, permutation: Sequence[int]) -> Sequence[Value]:
    """linalg.transpose wants each size to be as static on both sides."""
    type = init.type
    assert isinstance(type, RankedTensorType)
    return transpose(input, cast_to(init, type.with_shape(pick(shape_of(input), permutation))), permutation).results


@AGGREGATES(linalg.SoftmaxOp)
def _softmax(op: linalg.SoftmaxOp) -> Sequence[Value] | None:
    """The sum may be added up in any order, as a contraction's may."""
    if isinstance(op.input.type, MemRefType):
        return None
    sizes, element = sizes_of(op.input), element_of(op.input)
    kept = others(len(sizes), [op.dimension])
    whole, row = projection(len(sizes), range(len(sizes))), projection(len(sizes), kept)
    parallel, reduction = linalg.IteratorType.parallel, linalg.IteratorType.reduction
    loops = [parallel if loop in kept else reduction for loop in range(len(sizes))]

    def reduced(input: Value, initial: float, combine: type[arith.MaxNumFOp | arith.AddFOp]) -> Value:
        init = copied(builders.constant(element, initial), empty(pick(sizes, kept), element))
        any_order = partial(combine, fastmath=arith.FastMathFlags.reassoc)
        return generic([input], [init], [whole, row], loops, lambda x, y: [any_order(y, x)]).results[0]

    def by_rows(input: Value, rows: Value, init: Value, body: BodyBuilder) -> Value:
        return generic([input, rows], [init], [whole, row, whole], [parallel] * len(sizes), body).results[0]

    greatest = reduced(op.input, -inf, arith.MaxNumFOp)
    powers = by_rows(op.input, greatest, op.output, lambda x, top, _: [math.ExpOp(arith.SubFOp(x, top))])
    totals = reduced(powers, 0, arith.AddFOp)
    if element not in (f32, f64):  # the reciprocal of a long sum could be subnormal
        return [by_rows(powers, totals, powers, lambda x, total, _: [arith.DivFOp(x, total)])]
    (scales,) = pointwise([totals], [totals], lambda total: [arith.DivFOp(builders.constant(element, 1), total)])
    return [by_rows(powers, scales, powers, lambda x, scale, _: [arith.MulFOp(x, scale)])]
