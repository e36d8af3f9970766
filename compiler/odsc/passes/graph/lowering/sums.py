"""Lowers contractions and reductions: one nest fills the result, and another adds each term to it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from math import prod

from ods_dialects import affine, arith, stablehlo
from odsc.dialects.stablehlo.reductions import Reduction, scan_of
from odsc.dialects.stablehlo.tensors import (
    Padding,
    Window,
    dot_dimensions,
    element_of,
    others,
    pick,
    place,
    returned,
    shape_of,
    windows_of,
)
from odsc.passes.graph.lowering.emitter import Emitter, lowers
from odsc.passes.graph.lowering.nests import ZERO, Buffer, Index, Nest, new_nest
from odsc.passes.graph.numbers import Number
from odsgen.ir import AffineConstant, AffineExpr

_MOST_UNROLLED = 9
_ANY_ORDER = arith.FastMathFlagsAttr(arith.FastMathFlags.reassoc | arith.FastMathFlags.contract)


def _allow_any_order(old: Number, new: Number) -> None:
    """Marks `new = old + x` or `new = old * x`, so that the loops around it may be reordered."""
    for before, after in zip(old.parts, new.parts, strict=True):
        op = after.defining_op
        is_total = isinstance(before.defining_op, affine.AffineLoadOp)
        if isinstance(op, arith.AddFOp | arith.MulFOp) and is_total and before in op.operands:
            op.attributes["fastmath"] = _ANY_ORDER


# Contractions


def _contract(
    emitter: Emitter, op: stablehlo.DotGeneralOp | stablehlo.ConvolutionOp, indices: Callable[[Nest], Sequence[Index]]
) -> None:
    """`indices` adds the loops, and says where the two operands and the result are in them."""
    buffer = emitter.define(op.result)
    with new_nest() as nest:
        nest.store(Number.kind_of(buffer.element).constant(buffer.element, 0), buffer, nest.counters(buffer.shape))
    with new_nest() as nest:
        *places, at = indices(nest)
        lhs, rhs = (emitter.read(nest, *each).to(buffer.element) for each in zip(op.operands, places, strict=True))
        total = nest.load(buffer, at)
        _allow_any_order(total, updated := lhs.multiply_add(rhs, total))
        nest.store(updated, buffer, at)


@lowers(stablehlo.DotGeneralOp)
def lower_dot(emitter: Emitter, op: stablehlo.DotGeneralOp) -> None:
    lhs_roles, rhs_roles = dot_dimensions(op)

    def indices(nest: Nest) -> Sequence[Index]:
        batch, rows, depth = (nest.counters(pick(shape_of(op.lhs), role)) for role in lhs_roles)
        columns = nest.counters(pick(shape_of(op.rhs), rhs_roles[1]))
        lhs, rhs = place(batch + rows + depth, sum(lhs_roles, ())), place(batch + columns + depth, sum(rhs_roles, ()))
        return lhs, rhs, batch + rows + columns

    _contract(emitter, op, indices)


def _unpadded_windows(op: stablehlo.ConvolutionOp | stablehlo.ReduceWindowOp) -> list[Window]:
    if any(window.padding != Padding() for window in windows_of(op)):
        raise op.op_error("cannot be lowered with padding; run stablehlo-decompose first")
    return windows_of(op)


def _in_windows(windows: Sequence[Window], places: Index, taps: Index) -> list[AffineExpr]:
    return [at * window.stride + tap * window.dilation for window, at, tap in zip(windows, places, taps, strict=True)]


@lowers(stablehlo.ConvolutionOp)
def lower_convolution(emitter: Emitter, op: stablehlo.ConvolutionOp) -> None:
    numbers, windows, groups = (
        op.dimension_numbers,
        _unpadded_windows(op),
        op.feature_group_count * op.batch_group_count,
    )
    batches, outputs, *counts = pick(shape_of(op.result), numbers.output)
    inputs, _, *sizes = pick(shape_of(op.rhs), numbers.kernel)
    flips = op.window_reversal or [False] * len(sizes)

    def indices(nest: Nest) -> Sequence[Index]:
        (batch, *places), taps = nest.counters([batches, *counts]), nest.counters(sizes)
        feature, group, member = nest.counters([inputs, groups, outputs // groups])
        output = group * (outputs // groups) + member
        image = [batch + group * batches, feature] if op.batch_group_count > 1 else [batch, feature + group * inputs]
        weights = [tap * -1 + (size - 1) if flip else tap for tap, size, flip in zip(taps, sizes, flips, strict=True)]
        return (
            place(image + _in_windows(windows, places, taps), numbers.input),
            place([feature, output, *weights], numbers.kernel),
            place([batch, output, *places], numbers.output),
        )

    _contract(emitter, op, indices)


# Reductions


def _combine(emitter: Emitter, nest: Nest, op: Reduction, totals: Sequence[Number], at: Index) -> list[Number]:
    """Runs the body on the totals so far and the inputs' elements at `at`."""
    block = op.body.entry
    terms = [emitter.read(nest, input, at).to(total.type) for input, total in zip(op.inputs, totals, strict=True)]
    for inner in block:
        for result in inner.results:
            nest.elements.pop((result, ()), None)
    nest.elements.update({(name, ()): each for name, each in zip(block.arguments, [*totals, *terms], strict=True)})
    return [emitter.read(nest, value, ()) for value in returned(op.body)]


def _initial(emitter: Emitter, nest: Nest, op: Reduction) -> list[Number]:
    pairs = zip(op.init_values, op.results, strict=True)
    return [emitter.read(nest, init, ()).to(element_of(result)) for init, result in pairs]


def _store_all(nest: Nest, numbers: Sequence[Number], buffers: Sequence[Buffer], at: Index) -> None:
    for number, buffer in zip(numbers, buffers, strict=True):
        nest.store(number, buffer, at)


def _reduce(emitter: Emitter, op: Reduction, sizes: Sequence[int], source: Callable[[Index, Index], Index]) -> None:
    """`source` gives the place of a term from that of its result and its own position among `sizes`."""
    buffers, is_unrolled = list(map(emitter.define, op.results)), prod(sizes) <= _MOST_UNROLLED
    with new_nest() as nest:
        at, totals = nest.counters(buffers[0].shape), _initial(emitter, nest, op)
        for term in itertools.product(*map(range, sizes)) if is_unrolled else ():
            totals = _combine(emitter, nest, op, totals, source(at, list(map(AffineConstant, term))))
        _store_all(nest, totals, buffers, at)
    if not is_unrolled:
        with new_nest() as nest:
            at = nest.counters(buffers[0].shape)
            totals = [nest.load(buffer, at) for buffer in buffers]
            updated = _combine(emitter, nest, op, totals, source(at, nest.counters(sizes)))
            for old, new in zip(totals, updated, strict=True):
                _allow_any_order(old, new)
            _store_all(nest, updated, buffers, at)


@lowers(stablehlo.ReduceOp)
def lower_reduce(emitter: Emitter, op: stablehlo.ReduceOp) -> None:
    shape, reduced = shape_of(op.inputs[0]), tuple(sorted(op.dimensions))
    order = others(len(shape), reduced) + reduced
    _reduce(emitter, op, pick(shape, reduced), lambda at, term: place([*at, *term], order))


@lowers(stablehlo.ReduceWindowOp)
def lower_reduce_window(emitter: Emitter, op: stablehlo.ReduceWindowOp) -> None:
    if scan := scan_of(op):
        _scan(emitter, op, *scan)
    else:
        windows = _unpadded_windows(op)
        _reduce(emitter, op, op.window_dimensions, lambda at, term: _in_windows(windows, at, term))


def _scan(emitter: Emitter, op: stablehlo.ReduceWindowOp, axis: int, is_backwards: bool) -> None:
    """Each result follows from its neighbour, so the time is linear."""
    buffer = emitter.define(op.results[0])
    shape, step = buffer.shape, -1 if is_backwards else 1
    first = AffineConstant(shape[axis] - 1) if is_backwards else ZERO
    with new_nest() as nest:
        at = nest.counters([*shape[:axis], 1, *shape[axis + 1 :]])
        at[axis] = first
        _store_all(nest, _combine(emitter, nest, op, _initial(emitter, nest, op), at), [buffer], at)
    with new_nest() as nest:
        at = nest.counters([*shape[:axis], shape[axis] - 1, *shape[axis + 1 :]])
        at[axis] = first + at[axis] * step
        previous = nest.load(buffer, at)
        at[axis] += step
        _store_all(nest, _combine(emitter, nest, op, [previous], at), [buffer], at)
