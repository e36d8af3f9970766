"""Checks at run time what the verifier cannot know of dynamic sizes."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import Any

from ods_dialects import arith, bufferization, cf, linalg, scf, tensor
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.reshapes import reassociation
from odsc.dialects._utils.slices import window
from odsc.dialects._utils.static_values import Mixed, mixed
from odsc.dialects._utils.tensors import pick
from odsc.dialects.affine.simplify import linear_form
from odsc.dialects.linalg.relayout import RelayoutOp, outer_order, tiles, unpacked_and_packed
from odsc.dialects.linalg.structured import is_structured, shape_of, structured
from odsc.dialects.tensor.shapes import kept_dims, whole_and_part
from odsc.passes import Analyses, Pass
from odsc.passes.linalg.sizes import add, evaluate, loop_ranges, multiply, size_of, sizes_of, sliced_sizes, subtract
from odsc.rules import Rules
from odsgen.ir import (
    DYNAMIC,
    AffineDim,
    InsertionPoint,
    Operation,
    RankedTensorType,
    TensorType,
    Value,
    i1,
    index,
    located_at,
)
from odsgen.ir.builtin.attributes import IntegerAttr

Condition = bool | Value
# What must hold, and what is wrong if it does not.
Requirement = tuple[Condition, str]

_REQUIREMENTS = Rules[Callable[[Any], Iterable[Requirement]]]()


class AssertSizes(Pass):
    """Make structured ops and tensor ops fail where their sizes disagree, or a slice leaves its tensor."""

    NAME = "assert-sizes"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for inner in list(op.walk()):
            if requirements := _structured if is_structured(inner) else _REQUIREMENTS.table.get(inner.OPERATION_NAME):
                where = inner.parent if isinstance(inner.parent, scf.InParallelOp) else inner
                with InsertionPoint(where), located_at(inner):
                    for condition, problem in requirements(inner):
                        if condition is not True:
                            cf.AssertOp(_as_value(condition), f"'{inner.OPERATION_NAME}' op {problem}")


def _as_value(condition: Condition) -> Value:
    return arith.ConstantOp(IntegerAttr(i1, int(condition))).result if isinstance(condition, bool) else condition


_PREDICATES = {operator.eq: arith.CmpIPredicate.eq, operator.le: arith.CmpIPredicate.sle}


def _compare(relation: Any, a: Mixed, b: Mixed) -> Condition:
    if isinstance(a, int) and isinstance(b, int):
        return bool(relation(a, b))
    return a is b or arith.CmpIOp(_PREDICATES[relation], as_index(a), as_index(b)).result


def _equal(a: Mixed, b: Mixed) -> Condition:
    return _compare(operator.eq, a, b)


def _at_most(a: Mixed, b: Mixed) -> Condition:
    return _compare(operator.le, a, b)


def _either(a: Condition, b: Condition) -> Condition:
    return a is True or b is True or arith.OrIOp(_as_value(a), _as_value(b)).result


def _same_sizes(have: Sequence[Mixed], want: Sequence[Mixed], what: str) -> Iterator[Requirement]:
    for dimension, (size, wanted) in enumerate(zip(have, want, strict=True)):
        if wanted != DYNAMIC:
            yield _equal(size, wanted), f"has the wrong size in dimension {dimension} of {what}"


def _inside(positions: Iterable[Mixed], size: Mixed, is_idle: Condition, problem: str) -> Iterator[Requirement]:
    for position in positions:
        for holds in (_at_most(0, position), _at_most(add(position, 1), size)):
            yield _either(is_idle, holds), problem


def _structured(op: Operation) -> Iterator[Requirement]:
    if not any(DYNAMIC in shape_of(operand) for operand in op.operands):
        return
    view = structured(op)
    ranges = loop_ranges(view)
    for number, (operand, map) in enumerate(zip(op.operands, view.indexing_maps, strict=True)):
        for dimension, (expr, size) in enumerate(zip(map.results, sizes_of(operand), strict=True)):
            where = f"dimension {dimension} of operand #{number}"
            if isinstance(expr, AffineDim):
                yield _equal(size, ranges[expr.position]), f"has sizes that disagree, in {where}"
                continue
            slopes = [linear_form(expr).terms.get(AffineDim(loop), 0) for loop in range(len(ranges))]
            ends = [(0, subtract(extent, 1)) for extent in ranges]
            corners = zip(
                *(pair[::-1] if slope < 0 else pair for pair, slope in zip(ends, slopes, strict=True)), strict=True
            )
            is_idle = reduce(_either, [_equal(extent, 0) for extent in ranges] or [False])
            positions = [evaluate(expr, corner) for corner in corners]
            yield from _inside(positions, size, is_idle, f"reaches outside {where}")


@_REQUIREMENTS(tensor.EmptyOp, tensor.SplatOp, tensor.GenerateOp, bufferization.AllocTensorOp)
def _new_tensor(op: Any) -> Iterator[Requirement]:
    for size in op.dynamic_extents if isinstance(op, tensor.GenerateOp) else op.dynamic_sizes:
        yield _at_most(0, size), "has a negative size"


@_REQUIREMENTS(tensor.ExtractSliceOp, tensor.InsertSliceOp, tensor.ParallelInsertSliceOp)
def _slice(op: Any) -> Iterator[Requirement]:
    (whole, part), lists = whole_and_part(op), window(op)
    for dimension, (offset, size, stride) in enumerate(zip(*lists, strict=True)):
        yield _at_most(0, size), "has a negative size"
        last = add(offset, multiply(subtract(size, 1), stride))
        yield from _inside([offset, last], size_of(whole, dimension), _equal(size, 0), f"leaves dimension {dimension}")
    if not isinstance(op, tensor.ExtractSliceOp):
        yield from _same_sizes(sizes_of(part), pick(lists.sizes, kept_dims(op)), "its source")


@_REQUIREMENTS(tensor.CastOp)
def _cast(op: tensor.CastOp) -> Iterator[Requirement]:
    shape = shape_of(op.dest)
    if isinstance(op.source.type, RankedTensorType) and shape:
        yield from _same_sizes(sizes_of(op.source), shape, "its source")
    elif isinstance(op.dest.type, RankedTensorType):
        yield _equal(tensor.RankOp(op.source).results[0], len(shape)), "has a source of the wrong rank"
        sizes = [tensor.DimOp(op.source, as_index(dimension)).result for dimension in range(len(shape))]
        yield from _same_sizes(sizes, shape, "its source")


@_REQUIREMENTS(tensor.ExpandShapeOp)
def _expand(op: tensor.ExpandShapeOp) -> Iterator[Requirement]:
    sizes = mixed(op.static_output_shape, op.output_shape)
    yield from ((_at_most(0, size), "has a negative size") for size in sizes)
    products = [multiply(*pick(sizes, group)) for group in reassociation(op)]
    yield from _same_sizes(sizes_of(op.src), products, "its source")


@_REQUIREMENTS(tensor.ReshapeOp)
def _reshape(op: tensor.ReshapeOp) -> Iterator[Requirement]:
    if isinstance(op.source.type, RankedTensorType) and isinstance(op.result.type, RankedTensorType):
        given = [tensor.ExtractOp(op.shape, [as_index(each)]).result for each in range(op.result.type.rank)]
        sizes = [size if size.type is index else arith.IndexCastOp(index, size).out for size in given]
        yield from ((_at_most(0, size), "has a negative size") for size in sizes)
        yield from _same_sizes(sizes, shape_of(op.result), "its result")
        counts = [multiply(*each) for each in (sizes, sizes_of(op.source))]
        yield _equal(*counts), "changes the number of elements"


@_REQUIREMENTS(tensor.PadOp)
def _pad(op: tensor.PadOp) -> Iterator[Requirement]:
    low, high = mixed(op.static_low, op.low), mixed(op.static_high, op.high)
    yield from ((_at_most(0, amount), "has negative padding") for amount in (*low, *high))
    padded = [reduce(add, parts) for parts in zip(sizes_of(op.source), low, high, strict=True)]
    yield from _same_sizes(padded, shape_of(op.result), "its result")


@_REQUIREMENTS(tensor.ConcatOp)
def _concat(op: tensor.ConcatOp) -> Iterator[Requirement]:
    shapes = list(map(sizes_of, op.inputs))
    total = reduce(add, (shape[op.dim] for shape in shapes))
    joined = [[*shape[: op.dim], total, *shape[op.dim + 1 :]] for shape in shapes]
    for number, shape in enumerate(joined[1:], 1):
        yield from _same_sizes(shape, joined[0], f"operand #{number}")
    yield from _same_sizes(joined[0], shape_of(op.result), "its result")


@_REQUIREMENTS(tensor.ScatterOp)
def _scatter(op: tensor.ScatterOp) -> Iterator[Requirement]:
    wanted = sliced_sizes(op.source, op.indices, op.dest, op.scatter_dims)
    yield from _same_sizes(sizes_of(op.source), wanted, "its source")


@_REQUIREMENTS(linalg.PackOp, linalg.UnPackOp)
def _relayout(op: RelayoutOp) -> Iterator[Requirement]:
    unpacked, packed = map(sizes_of, unpacked_and_packed(op))
    tile_of = dict(zip(op.inner_dims_pos, tiles(op), strict=True))
    yield from _same_sizes(packed[len(unpacked) :], tiles(op), "its tiles")
    may_pad = isinstance(op, linalg.UnPackOp) or op.padding_value is not None
    for dimension, count in zip(outer_order(op), packed, strict=False):
        fits = _at_most if may_pad and dimension in tile_of else _equal
        room = multiply(count, tile_of.get(dimension, 1))
        yield fits(unpacked[dimension], room), f"has tiles that do not fit dimension {dimension}"


@_REQUIREMENTS(linalg.SoftmaxOp, bufferization.MaterializeInDestinationOp)
def _source_and_destination(op: Operation) -> Iterator[Requirement]:
    source, dest = op.operands
    if isinstance(source.type, TensorType) and source.type.has_rank:
        yield from _same_sizes(sizes_of(dest), sizes_of(source), "its destination")
