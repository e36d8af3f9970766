"""`vector-unroll`: what moves or combines the lanes of vectors becomes shuffles and arithmetic in one dimension."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from ods_dialects import arith, scf, ub, vector
from odsc.dialects._utils.builders import as_index, constant, index_constant
from odsc.dialects._utils.reductions import BY_COMBINING_KIND, ReductionKind
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.static_values import mixed
from odsc.dialects.vector.products import loop_extents
from odsc.dialects.vector.types import vector_type
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, convert
from odsc.passes.lowering import lanes
from odsc.passes.lowering.lanes import Lanes, Rewrite, numbered
from odsc.passes.lowering.types import is_too_wide
from odsc.rounding import next_power_of_two
from odsc.rules import Rules
from odsgen.ir import (
    FloatType,
    InsertionPoint,
    IntegerType,
    Operation,
    Type,
    Value,
    VectorType,
    element_type_or_self,
    i1,
    i32,
    index,
)

Masking = vector.MaskOp | None

_rewrites = Rules[Rewrite]()

_POISON = -1
_MOST_STEPS = 256  # a longer reduction has few results, and takes each with one `vector.reduction`
_CONTRACT = arith.FastMathFlags.contract


# Ops that only move lanes


def _window(offsets: Sequence[int], sizes: Sequence[int]) -> tuple[slice, ...]:
    return tuple(slice(offset, offset + size) for offset, size in zip(offsets, sizes, strict=True))


def _overwritten(dest: Lanes, offsets: Sequence[int], part: Lanes) -> Lanes:
    result = dest.copy()
    result[_window(offsets, [*[1] * (dest.ndim - part.ndim), *part.shape])] = part
    return result


def _shuffled(op: vector.ShuffleOp, first: Lanes, second: Lanes) -> Lanes:
    rows = np.concatenate([np.atleast_1d(first), np.atleast_1d(second)])
    return np.stack([np.full_like(rows[0], _POISON) if row == _POISON else rows[row] for row in op.mask])


# Each gives the lanes of the op's results, one after the other, from those of its one or two operands.
_MOVES: dict[type[Operation], Callable[..., Lanes]] = {
    vector.BroadcastOp: lambda op, source: np.broadcast_to(source, op.vector.type.shape),
    vector.TransposeOp: lambda op, source: source.transpose(list(op.permutation)),
    vector.ShuffleOp: _shuffled,
    vector.InterleaveOp: lambda op, lhs, rhs: np.stack([lhs, rhs], axis=-1),
    vector.DeinterleaveOp: lambda op, source: np.stack([source[..., ::2], source[..., 1::2]]),
    vector.ExtractStridedSliceOp: lambda op, source: source[_window(op.offsets, op.sizes)],
    vector.InsertStridedSliceOp: lambda op, part, dest: _overwritten(dest, op.offsets, part),
}


@_rewrites(*_MOVES)
def _move(op: Operation, _: Masking) -> list[Value]:
    first, *others = op.operands
    sources = [numbered(first), *(numbered(other) + numbered(first).size for other in others)]
    parts = _MOVES[type(op)](op, *sources).reshape(len(op.results), -1)
    pairs = zip(parts, op.results, strict=True)
    return [lanes.shaped(lanes.pick(first, part, *others), result.type) for part, result in pairs]


def _part_number(op: vector.ExtractOp | vector.InsertOp, whole: Value) -> int | Value:
    """Which of the equal parts of `whole` the op names."""
    position = mixed(op.static_position, op.dynamic_position)
    sizes = vector_type(whole).shape[: len(position)]
    if _POISON in position:
        return _POISON
    if not op.dynamic_position:
        return int(lanes.spread(range(len(sizes)), sizes)[tuple(op.static_position)])
    number, *rest = map(as_index, position)
    for size, inner in zip(sizes[1:], rest, strict=True):
        number = arith.AddIOp(arith.MulIOp(number, index_constant(size)), inner).result
    return number


@_rewrites(vector.ExtractOp)
def _extract(op: vector.ExtractOp, _: Masking) -> Value:
    number, type, count = _part_number(op, op.source), op.result.type, numbered(op.result).size
    if number == _POISON:
        return ub.PoisonOp(type).result
    if not isinstance(type, VectorType):
        return lanes.extract(lanes.flat(op.source), number)
    if isinstance(number, int):
        return lanes.shaped(lanes.pick(op.source, np.arange(count) + number * count), type)
    source, first = lanes.flat(op.source), arith.MulIOp(number, index_constant(count))
    scalars = [lanes.extract(source, arith.AddIOp(first, index_constant(lane)).result) for lane in range(count)]
    return lanes.shaped(lanes.concatenate(scalars), type)


@_rewrites(vector.InsertOp)
def _insert(op: vector.InsertOp, _: Masking) -> Value:
    number, type, part = _part_number(op, op.dest), op.dest.type, op.value_to_store
    if number == _POISON:
        return ub.PoisonOp(type).result
    if not isinstance(part.type, VectorType):
        return lanes.shaped(lanes.insert(part, lanes.flat(op.dest), number), type)
    count, whole = part.type.num_elements, numbered(op.dest).ravel()
    if isinstance(number, int):
        moved = _overwritten(whole, [number * count], np.arange(count) + whole.size)
        return lanes.shaped(lanes.pick(op.dest, moved, part), type)
    numbers = vector.StepOp(VectorType((whole.size // count,), index))
    is_chosen = arith.CmpIOp(arith.CmpIPredicate.eq, numbers, lanes.splat(number, whole.size // count)).result
    chosen, repeated = lanes.pick(is_chosen, whole // count), lanes.pick(part, whole % count)
    return lanes.shaped(lanes.select(chosen, repeated, lanes.flat(op.dest)), type)


# Masks


@_rewrites(vector.CreateMaskOp)
def _create_mask(op: vector.CreateMaskOp, _: Masking) -> Value:
    shape = vector_type(op.result).shape
    along = [
        lanes.pick(vector.CreateMaskOp(VectorType((shape[axis],), i1), [bound]).result, lanes.spread([axis], shape))
        for axis, bound in enumerate(op.operands)
    ]
    return lanes.shaped(reduce(lambda lhs, rhs: arith.AndIOp(lhs, rhs).result, along), op.result.type)


@_rewrites(vector.MaskOp)
def _empty_mask(op: vector.MaskOp, _: Masking) -> Sequence[Value]:
    yielded = op.mask_region.entry.terminator.operands
    return [lanes.select(op.mask, yielded[0], op.passthru)] if op.passthru else yielded


@_rewrites(vector.GatherOp)
def _masked_gather(op: vector.GatherOp, masking: Any) -> Operation:
    """Lanes that `vector.mask` turns off are zero, as in MLIR."""
    mask = arith.AndIOp(op.mask, masking.mask).result
    otherwise = lanes.select(masking.mask, op.pass_thru, constant(op.result.type, 0))
    return vector.GatherOp(op.base, op.offsets, op.indices, mask, otherwise, alignment=op.alignment)


@_rewrites(vector.ExpandLoadOp, vector.CompressStoreOp)
def _packed_access(op: vector.ExpandLoadOp | vector.CompressStoreOp, _: Masking) -> Value | Operation:
    """The distance of each lane is the number of lanes before it that are on."""
    if any(size != 1 for each in (op.mask, op.operands[-1]) for size in vector_type(each).shape[:-1]):
        raise op.op_error("can be lowered only on a vector of one row")
    mask, value = lanes.flat(op.mask), lanes.flat(op.operands[-1])
    if vector_type(mask).shape != vector_type(value).shape:
        raise op.op_error("cannot be lowered: its mask has another number of lanes")
    counts = arith.ExtUIOp(vector_type(mask).with_element_type(i32), mask).result
    distances = vector.ScanOp(vector.CombiningKind.ADD, counts, constant(VectorType((), i32), 0), 0, False).dest
    if isinstance(op, vector.CompressStoreOp):
        return vector.ScatterOp(op.base, op.indices, distances, mask, value)
    return lanes.shaped(vector.GatherOp(op.base, op.indices, distances, mask, value).result, op.result.type)


# Ops that combine lanes


def _kind(op: Any, type: Type) -> ReductionKind:
    element = element_type_or_self(type)
    combining = op.kind or vector.CombiningKind.ADD
    if (kind := BY_COMBINING_KIND.get((combining, isinstance(element, FloatType)))) is None:
        raise op.op_error(f"cannot be lowered: '{combining.name.lower()}' does not combine values of type '{element}'")
    return kind


def _neutral_where_off(kind: ReductionKind, mask: Value, value: Value) -> Value:
    return lanes.select(mask, value, constant(value.type, kind.neutral_for(value.type)))


def _reduce(op: Any, masking: Masking, points: Lanes, terms: Callable[[Lanes], Value], **flags: Any) -> Value:
    """Combines terms with `op.acc`, in order. `points` has a row for each result, and numbers the lanes of the mask."""
    kind, points = _kind(op, op.acc.type), points.reshape(numbered(op.acc).size, -1)

    def masked_terms(chosen: Lanes) -> Value:
        value = terms(chosen)
        return _neutral_where_off(kind, lanes.pick(masking.mask, chosen), value) if masking else value

    total = lanes.flat(op.acc)
    if len(points) == 1 or points.shape[1] > _MOST_STEPS:
        total = lanes.concatenate(
            [
                vector.ReductionOp(kind.combining_kind, masked_terms(row), acc=lanes.extract(total, number)).dest
                for number, row in enumerate(points)
            ]
        )
    else:
        for column in points.T:
            total = kind.op(total, masked_terms(column), **(flags if kind.is_float else {})).result
    return lanes.shaped(total, op.acc.type)


def _leading(numbers: Lanes, axes: Sequence[int]) -> Lanes:
    return np.moveaxis(numbers, axes, range(len(axes)))


@_rewrites(vector.ReductionOp)
def _masked_reduction(op: vector.ReductionOp, masking: Any) -> Operation:
    source = _neutral_where_off(_kind(op, op.dest.type), masking.mask, op.vector)
    return vector.ReductionOp(op.kind, source, acc=op.acc, fastmath=op.fastmath)


@_rewrites(vector.MultiDimReductionOp)
def _multi_reduction(op: vector.MultiDimReductionOp, masking: Masking) -> Value:
    kept = [axis for axis in range(vector_type(op.source).rank) if axis not in op.reduction_dims]
    return _reduce(op, masking, _leading(numbered(op.source), kept), lambda chosen: lanes.pick(op.source, chosen))


def _promoted(op: Operation, value: Value, element: Type) -> Value:
    own = vector_type(value).element_type
    if own is element:
        return value
    extensions = {
        (FloatType, FloatType): arith.ExtFOp,
        (IntegerType, IntegerType): arith.ExtSIOp,
        (IntegerType, FloatType): arith.SIToFPOp,
    }
    extend: Any = extensions.get((type(own), type(element)))
    if extend is None or (type(own) is type(element) and bit_width(own) >= bit_width(element)):
        raise op.op_error(f"cannot be lowered: '{own}' does not extend to '{element}'")
    result: Value = extend(vector_type(value).with_element_type(element), value).result
    return result


def _multiply(lhs: Value, rhs: Value, **flags: Any) -> Value:
    is_float = isinstance(vector_type(lhs).element_type, FloatType)
    return (arith.MulFOp(lhs, rhs, **flags) if is_float else arith.MulIOp(lhs, rhs)).result


@_rewrites(vector.ContractionOp)
def _contract(op: vector.ContractionOp, masking: Masking) -> Value:
    loops = [loop_extents(op, number) for number in range(3)]
    shape = [extent.size for _, extent in sorted((loops[0] | loops[1]).items())]
    factors = [_promoted(op, lanes.flat(each), element_type_or_self(op.acc.type)) for each in (op.lhs, op.rhs)]
    numbers = [lanes.spread(list(axes), shape).ravel() for axes in loops[:2]]

    def products(chosen: Lanes) -> Value:
        lhs, rhs = (lanes.pick(factor, each[chosen]) for factor, each in zip(factors, numbers, strict=True))
        return _multiply(lhs, rhs, fastmath=_CONTRACT)

    points = _leading(lanes.spread(range(len(shape)), shape), list(loops[2]))
    return _reduce(op, masking, points, products, fastmath=_CONTRACT)


@_rewrites(vector.OuterProductOp)
def _outer_product(op: vector.OuterProductOp, masking: Masking) -> Value:
    rows, columns = np.indices((numbered(op.lhs).size, numbered(op.rhs).size))
    lhs, rhs = lanes.pick(op.lhs, rows), lanes.pick(op.rhs, columns)
    if op.acc is None:
        return lanes.shaped(_multiply(lhs, rhs), op.result.type)
    kind, acc = _kind(op, op.acc.type), lanes.flat(op.acc)
    total = (vector.FMAOp(lhs, rhs, acc) if kind.op is arith.AddFOp else kind.op(_multiply(lhs, rhs), acc)).result
    return lanes.shaped(lanes.select(lanes.flat(masking.mask), total, acc) if masking else total, op.result.type)


@_rewrites(vector.ScanOp)
def _scan(op: vector.ScanOp, _: Masking) -> list[Value]:
    """As in MLIR, an inclusive scan does not read its initial value, and the second result is the last slice."""
    kind, slices = _kind(op, op.source.type), _leading(numbered(op.source), [op.reduction_dim])
    terms = [lanes.pick(op.source, each) for each in (slices if op.inclusive else slices[:-1])]
    totals = [terms.pop(0) if op.inclusive else lanes.flat(op.initial_value)]
    for term in terms:
        totals.append(kind.op(totals[-1], term).result)
    whole = lanes.pick(lanes.concatenate(totals), np.argsort(slices, axis=None))
    return [lanes.shaped(whole, op.source.type), lanes.shaped(totals[-1], op.initial_value.type)]


lowers = lanes.as_lowerings(_rewrites)


@lowers(scf.ForOp)
def _pad_carried_vectors(loop: scf.ForOp, operands: Sequence[Value], _: Conversion) -> Any:
    """From one block to the next, LLVM holds a vector in scalars unless its lanes number a power of two."""
    body = loop.region.entry
    for number, result in enumerate(loop.results):
        type = result.type
        if not isinstance(type, VectorType) or type.rank < 2 or type.is_scalable or is_too_wide(type):
            continue
        if (count := type.num_elements).bit_count() == 1:
            continue
        padded = np.r_[:count, [_POISON] * (next_power_of_two(count) - count)]
        for op, position in ((loop, number - len(loop.results)), (body.terminator, number)):
            with InsertionPoint(op):
                updated = list(op.operands)
                updated[position] = lanes.pick(updated[position], padded)
                op.set_operands(updated)
        assert body.first_op is not None and loop.next_op is not None
        for value, first_user in ((body.arguments[number + 1], body.first_op), (result, loop.next_op)):
            with InsertionPoint(first_user):
                placeholder = ub.PoisonOp(type)
                value.replace_all_uses_with(placeholder.result)
                value.type = VectorType((len(padded),), type.element_type)
                placeholder.result.replace_all_uses_with(lanes.shaped(lanes.pick(value, np.arange(count)), type))
            placeholder.erase()
    return NotImplemented


class UnrollVectors(Pass):
    """Lower the vector ops that move or combine lanes to ops on one dimension, between shape casts"""

    NAME = "vector-unroll"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, lowers)
