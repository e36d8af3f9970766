"""Ops with a region that are a loop, a sort or a scatter in another form."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from ods_dialects import chlo, stablehlo
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects._utils.stablehlo_geometry import windows_of
from odsc.dialects._utils.tensors import element_of, returned, shape_of, tensor_like
from odsc.passes.stablehlo.expansion.arrays import Array, applied, expands, fill_region, repeat
from odsgen.ir import DenseElementsAttr, FloatType, Operation, RankedTensorType, Value, i32, i64, traits

_MOST_INSERTED = 128  # the rule for top_k may take k steps an element, so a larger k is a sort


def _is_scalar_function(op: Operation) -> bool:
    is_scalar = all(isinstance(each.type, RankedTensorType) and not shape_of(each) for each in op.operands + op.results)
    return is_scalar and (op.has_trait(traits.Elementwise) or isinstance(op, stablehlo.SelectOp | stablehlo.ClampOp))


@expands(stablehlo.MapOp)
def _map(op: stablehlo.MapOp, *inputs: Array) -> Array:
    """A body of elementwise ops is applied to whole tensors. Any other runs in a loop."""
    shape, (*ops, _) = inputs[0].shape, op.computation.entry.operations
    if not all(isinstance(each, stablehlo.ConstantOp) or _is_scalar_function(each) for each in ops):
        flat, zeros = [each.flat() for each in inputs], Array.constant(0, element_of(op.result))

        def compute(step: Array, result: Array) -> list[Array]:
            return [result.updated(0, step, *applied(op.computation, [each.at(0, step) for each in flat]))]

        return repeat(prod(shape), [zeros.broadcast([prod(shape)])], compute)[0].reshape(*shape)
    whole: dict[Value, Value] = dict(zip(op.computation.entry.arguments, op.operands, strict=True))

    def widened(value: Value) -> Value:
        return Array(whole.get(value, value)).broadcast(shape).value

    for inner in ops:
        types = [tensor_like(result, shape if inner.operands else ()) for result in inner.results]
        clone = recreate(inner, list(map(widened, inner.operands)), types)
        whole.update(zip(inner.results, clone.results, strict=True))
    return Array(widened(*returned(op.computation)))


@expands(chlo.ScanOp)
def _scan(op: chlo.ScanOp, *operands: Array) -> Sequence[Array]:
    inputs, inits, axis, count = operands[: len(op.inputs)], operands[len(op.inputs) :], op.dimension, len(op.outputs)
    length = shape_of([*op.inputs, *op.outputs][0])[axis]

    def advance(step: Array, *carried: Array) -> list[Array]:
        position = step.like(length - 1) - step if op.is_reverse else step
        results = applied(op.body, [*(each.at(axis, position) for each in inputs), *carried[count:]])
        outputs = [each.updated(axis, position, part) for each, part in zip(carried[:count], results, strict=False)]
        return outputs + results[count:]

    outputs = [Array.constant(0, element_of(each)).broadcast(shape_of(each)) for each in op.outputs]
    return repeat(length, [*outputs, *inits], advance)


@expands(chlo.TopKOp)
def _top_k(op: chlo.TopKOp, x: Array) -> list[Array] | None:
    return top_k(x, op.k) if op.k > _MOST_INSERTED else None


def top_k(x: Array, k: int) -> list[Array]:
    if k <= _MOST_INSERTED:
        return list(map(Array, chlo.TopKOp(x.value, k).results))
    last, order = x.rank - 1, "TOTALORDER" if isinstance(x.element, FloatType) else None
    positions = Array.iota(x.shape[last]).broadcast(x.shape)
    sort = stablehlo.SortOp([x.type(), positions.type()], [x.value, positions.value], dimension=last, is_stable=True)
    types = [x.type(())] * 2 + [positions.type(())] * 2
    fill_region(sort.comparator, types, lambda a, b, *rest: [a.compare("GT", b, order)])
    return [Array(each).slice(last, 0, k) for each in sort.results]


@expands(stablehlo.SelectAndScatterOp)
def _select_and_scatter(op: stablehlo.SelectAndScatterOp, x: Array, source: Array, init: Array) -> Array:
    """Finds the flat position that each window selects. Padding has the position -1, which a scatter drops."""
    size, windows = prod(x.shape), windows_of(op)
    positions = Array.constant(0, i32 if size < 2**31 else i64).broadcast(x.shape)
    for axis, length in enumerate(x.shape):
        positions = positions * length + Array.iota(length, positions.element).broadcast(x.shape, [axis])

    def select(best: Array, best_at: Array, other: Array, other_at: Array) -> list[Array]:
        stays = other_at.compare("LT", 0) | (best_at.compare("GE", 0) & applied(op.select, [best, other])[0])
        return [best.choose(stays, other), best_at.choose(stays, other_at)]

    edges = np.array([window.padding[:2] for window in windows], np.int64).reshape(x.rank, 2)
    selection = stablehlo.ReduceWindowOp(
        [x.type(source.shape), positions.type(source.shape)],
        [x.value, positions.value],
        [x.like(0).value, positions.like(-1).value],
        [window.size for window in windows],
        window_strides=[window.stride for window in windows],
        padding=DenseElementsAttr(RankedTensorType(edges.shape, i64), edges),
    )
    fill_region(selection.body, [x.type(()), positions.type(())] * 2, select)
    element = element_of(op.result)
    inits = init.to(element).broadcast([size])
    numbers = stablehlo.ScatterDimensionNumbersAttr((), (0,), (), (), (0,), x.rank)
    scatter = stablehlo.ScatterOp(
        [inits.type()], [inits.value], selection.results[1], [source.to(element).value], numbers
    )
    fill_region(scatter.regions[0], [inits.type(())] * 2, lambda *pair: applied(op.scatter, pair))
    return Array(scatter.results[0]).reshape(*x.shape)
