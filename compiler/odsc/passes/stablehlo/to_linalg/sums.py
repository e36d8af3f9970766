"""The rules for contractions, reductions and scans."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from ods_dialects import arith, stablehlo
from odsc.dialects._utils.stablehlo_geometry import Padding, Window, dot_dimensions, layouts_of, windows_of
from odsc.dialects._utils.tensors import Shape, element_of, inverse_permute, others, pick, shape_of
from odsc.dialects.stablehlo.reductions import Reduction, is_float_sum
from odsc.passes.scalar.numbers import Complex, Number
from odsc.passes.scalar.numbers.reals import two_sum
from odsc.passes.stablehlo.scans import LONGEST_PLAIN_SCAN, scan_of
from odsc.passes.stablehlo.to_linalg.generic import Generic, Subscripts, generate_all
from odsc.passes.stablehlo.to_linalg.legalizer import RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.reused_weights import PANEL, in_panels
from odsc.passes.stablehlo.to_linalg.tensors import Tensor
from odsgen.ir import AffineConstant, AffineExpr, ComplexType, Operation, f64

_MOST_UNROLLED = 9
_ANY_ORDER = arith.FastMathFlagsAttr(arith.FastMathFlags.reassoc | arith.FastMathFlags.contract)


def _in_any_order(old: Number, new: Number) -> Number:
    """Marks `new = old + x` or `new = old * x`, so that the loops around it may be reordered."""
    for before, after in zip(old.parts, new.parts, strict=True):
        op = after.defining_op
        if isinstance(op, arith.AddFOp | arith.MulFOp) and before.owner is op.parent_block and before in op.operands:
            op.attributes["fastmath"] = _ANY_ORDER
    return new


# Contractions


def _contract(
    op: Operation, generic: Generic, factors: Sequence[tuple[Tensor, Subscripts]], at: Subscripts, shape: Shape
) -> Tensor:
    element = element_of(op.result)

    def body() -> list[Number]:
        lhs, rhs = (generic.read(*factor).to(element) for factor in factors)
        total = generic.total()
        return [_in_any_order(total, lhs.multiply_add(rhs, total))]

    return generic.run([(Tensor.zeros(shape, element), at)], body)[0]


@RULES(stablehlo.DotGeneralOp)
def _dot(legalizer: Legalizer, op: stablehlo.DotGeneralOp, lhs: Tensor, rhs: Tensor) -> list[Tensor]:
    generic, (lhs_roles, rhs_roles) = Generic(), dot_dimensions(op)
    batch, rows, depth = (generic.loops(pick(lhs.shape, role)) for role in lhs_roles)
    widths, shape = pick(rhs.shape, rhs_roles[1]), shape_of(op.result)
    left = lhs, inverse_permute(batch + rows + depth, sum(lhs_roles, ()))
    if legalizer.target.gpu is None and (panels := in_panels(op, rhs)):
        *columns, column = generic.loops([*widths[:-1], widths[-1] // PANEL, PANEL])
        right, split = (panels, [*batch, *columns, *depth, column]), (*shape[:-1], shape[-1] // PANEL, PANEL)
        return [_contract(op, generic, [left, right], [*batch, *rows, *columns, column], split).reshape(shape)]
    columns = generic.loops(widths)
    right = rhs, list(inverse_permute(batch + columns + depth, sum(rhs_roles, ())))
    return [_contract(op, generic, [left, right], batch + rows + columns, shape)]


def _unpadded_windows(op: stablehlo.ConvolutionOp | stablehlo.ReduceWindowOp) -> list[Window]:
    if any(window.padding != Padding() for window in windows_of(op)):
        raise op.op_error("cannot be lowered with padding; run stablehlo-decompose first")
    return windows_of(op)


def _in_windows(windows: Sequence[Window], positions: Subscripts, taps: Subscripts) -> list[AffineExpr]:
    return [
        at * window.stride + tap * window.dilation for window, at, tap in zip(windows, positions, taps, strict=True)
    ]


@RULES(stablehlo.ConvolutionOp)
def _convolution(_: Legalizer, op: stablehlo.ConvolutionOp, image: Tensor, kernel: Tensor) -> list[Tensor]:
    generic, layouts, groups = Generic(), layouts_of(op), op.feature_group_count * op.batch_group_count
    batches, outputs, *counts = pick(shape_of(op.result), layouts.output)
    inputs, _outputs, *sizes = pick(kernel.shape, layouts.kernel)
    (batch, *positions), taps = generic.loops([batches, *counts]), generic.loops(sizes)
    feature, group, member = generic.loops([inputs, groups, outputs // groups])
    output, flips = group * (outputs // groups) + member, op.window_reversal or [False] * len(sizes)
    plane = [batch + group * batches, feature] if op.batch_group_count > 1 else [batch, feature + group * inputs]
    weights = [tap * -1 + (size - 1) if flip else tap for tap, size, flip in zip(taps, sizes, flips, strict=True)]
    in_image = inverse_permute(plane + _in_windows(_unpadded_windows(op), positions, taps), layouts.input)
    in_kernel = inverse_permute([feature, output, *weights], layouts.kernel)
    at = inverse_permute([batch, output, *positions], layouts.output)
    return [_contract(op, generic, [(image, in_image), (kernel, in_kernel)], at, shape_of(op.result))]


# Reductions


def _reduce(
    legalizer: Legalizer,
    op: Reduction,
    operands: Sequence[Tensor],
    sizes: Sequence[int],
    source: Callable[[Subscripts, Subscripts], Subscripts],
) -> list[Tensor]:
    """`source` gives the subscripts of a term from those of its result and its own position among `sizes`."""
    shape, elements = shape_of(op.results[0]), list(map(element_of, op.results))
    inputs, inits = operands[: len(elements)], operands[len(elements) :]
    initial = [init.number.to(element) for init, element in zip(inits, elements, strict=True)]

    def combined(generic: Generic, totals: Sequence[Number], at: Subscripts) -> list[Number]:
        terms = [generic.read(input, at).to(element) for input, element in zip(inputs, elements, strict=True)]
        return legalizer.apply(op.body, [*totals, *terms])

    def unrolled(generic: Generic, at: Subscripts) -> list[Number]:
        totals = initial
        for term in itertools.product(*map(range, sizes)):
            totals = combined(generic, totals, source(at, list(map(AffineConstant, term))))
        return totals

    def step() -> list[Number]:
        totals = list(map(generic.total, range(len(elements))))
        return list(map(_in_any_order, totals, combined(generic, totals, source(at, term))))

    if prod(sizes) <= _MOST_UNROLLED:
        return generate_all(shape, elements, unrolled)
    generic = Generic()
    at, term = generic.loops(shape), generic.loops(sizes)
    return generic.run([(Tensor.splat(shape, number), at) for number in initial], step)


@RULES(stablehlo.ReduceOp)
def _reduce_dimensions(legalizer: Legalizer, op: stablehlo.ReduceOp, *operands: Tensor) -> list[Tensor]:
    shape, reduced = operands[0].shape, tuple(sorted(op.dimensions))
    order = others(len(shape), reduced) + reduced
    return _reduce(legalizer, op, operands, pick(shape, reduced), lambda at, term: inverse_permute([*at, *term], order))


@RULES(stablehlo.ReduceWindowOp)
def _reduce_window(legalizer: Legalizer, op: stablehlo.ReduceWindowOp, *operands: Tensor) -> list[Tensor]:
    if scan := scan_of(op):
        return _scan(legalizer, op, operands[0], operands[1], *scan)
    windows = _unpadded_windows(op)
    return _reduce(legalizer, op, operands, op.window_dimensions, lambda at, term: _in_windows(windows, at, term))


# Scans


def _scan(
    legalizer: Legalizer, op: stablehlo.ReduceWindowOp, input: Tensor, init: Tensor, axis: int, is_backwards: bool
) -> list[Tensor]:
    """A reduction that also writes down each total on the way, so the time is linear."""
    generic, shape, element = Generic(), input.shape, element_of(op.results[0])
    at = generic.loops(shape)
    if is_backwards:
        at[axis] = at[axis] * -1 + (shape[axis] - 1)
    row_shape, row = (*shape[:axis], *shape[axis + 1 :]), [*at[:axis], *at[axis + 1 :]]

    def plain() -> list[Number]:
        in_order = [generic.total(1), generic.read(input, at).to(element)]
        return 2 * legalizer.apply(op.body, in_order[::-1] if is_backwards else in_order)

    def accurate() -> list[Number]:
        return _add_accurately(generic.read(input, at).to(element), *map(generic.total, range(1, len(totals) + 1)))

    if is_long := is_float_sum(op) and shape[axis] > LONGEST_PLAIN_SCAN:
        wide = ComplexType(f64) if isinstance(element, ComplexType) else f64
        totals = [Tensor.zeros(row_shape, wide)] * (2 if element is wide else 1)
    else:
        totals = [Tensor.splat(row_shape, init.number.to(element))]
    outputs = [(Tensor.empty(shape, element), at), *((total, row) for total in totals)]
    return generic.run(outputs, accurate if is_long else plain)[:1]


def _add_accurately(term: Any, total: Any, error: Any = None) -> list[Number]:
    """The sum in the type of `term`, and what to carry on: a total in f64, and for f64 terms what it has lost."""
    if error is None:
        total += term.to(total.type)
        return [total.to(term.type), total]
    if isinstance(term, Complex):
        parts = (_add_accurately(*map(part, (term, total, error))) for part in (Complex.real, Complex.imag))
        return list(map(Complex.joined, *parts))
    total, lost = two_sum(total, term)
    error += lost
    return [(total + error).choose(error.equals(error), total), total, error]  # past an infinity the error is NaN
