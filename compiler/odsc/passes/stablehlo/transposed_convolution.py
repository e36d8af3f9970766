"""Takes the holes out of a convolution whose input is dilated, such as the gradient of a strided one.

With elements `d` apart, every `d`-th result meets them with the same taps of the kernel. Those results are a phase:
`out[low + d * q - phase] = sum(x[q + m] * w[d * m + phase])`, a plain convolution for which phases are more features.
"""

from __future__ import annotations

from math import prod

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import Layouts, Padding, Window, layouts_of, windows_of
from odsc.dialects._utils.tensors import shape_of
from odsc.passes.stablehlo.expansion.arrays import Array
from odsgen.ir import DenseArrayAttr, DenseElementsAttr, InsertionPoint, RankedTensorType, i1, i64
from odsgen.ir.rewrite import Rewriter, pattern

LEAST_WORK = 2**22  # products; fewer do not pay for the code


@pattern(stablehlo.ConvolutionOp, benefit=3)
def split_phases(op: stablehlo.ConvolutionOp, rewriter: Rewriter) -> bool:
    """Along one dimension at a time."""
    layouts, windows, shape = layouts_of(op), windows_of(op), shape_of(op.result)
    along = next((n for n, it in enumerate(windows) if it.padding.interior and it.stride == it.dilation == 1), None)
    if along is None or op.feature_group_count * op.batch_group_count > 1 or 0 in shape_of(op.lhs):
        return False
    if prod(shape) * prod(shape_of(op.rhs)) < max(LEAST_WORK * shape[layouts.output[1]], 1):
        return False
    window, axis = windows[along], layouts.output[2 + along]
    spread, low = window.padding.interior + 1, window.padding.low
    positions = range(-(low // spread), -((low + 1 - shape[axis]) // spread) + 1)
    # The first phases may have one tap more. A tap of zero would not do for the rest, since an input may be infinite.
    groups = range(window.size % spread, spread), range(window.size % spread)
    parts = [_phases(op, along, positions, phases) for phases in groups if phases]
    joined = parts[0] if len(parts) == 1 else Array.concatenated(parts, axis + 1)
    start = spread - 1 - low % spread
    rewriter.replace(op, _merged(joined, axis).slice(axis, start, start + shape[axis]).value)
    return True


def _phases(op: stablehlo.ConvolutionOp, along: int, positions: range, phases: range) -> Array:
    """The results of phases that have equally many taps. After the positions comes the phase, the last one first."""
    layouts, window, result = layouts_of(op), windows_of(op)[along], Array(op.result)
    taps = len(range(phases.start, window.size, window.padding.interior + 1))
    axis, features = layouts.output[2 + along], layouts.output[1]
    shape = [*result.shape[:axis], len(positions), *result.shape[axis + 1 :]]
    if not taps:
        return result.like(0).broadcast([*shape[: axis + 1], len(phases), *shape[axis + 1 :]])
    shape[features] *= len(phases)
    plain = op.clone()
    plain.set_operand(1, _kernel(op, layouts, along, window, phases, taps).value)
    plain.result.type = result.type(shape)
    last = positions[-1] + taps - shape_of(op.lhs)[layouts.input[2 + along]]
    _set_padding(plain, along, Padding(-positions.start, last))
    InsertionPoint.current().insert(plain)
    return _split(Array(plain.result), features, len(phases)).moved(features, axis + 1)


def _kernel(
    op: stablehlo.ConvolutionOp, layouts: Layouts, along: int, window: Window, phases: range, taps: int
) -> Array:
    """For each phase its own taps, with features of its own."""
    axis, features, spread = layouts.kernel[2 + along], layouts.kernel[1], window.padding.interior + 1
    kernel = Array(op.rhs).reverse(axis) if op.window_reversal and op.window_reversal[along] else Array(op.rhs)
    if missing := -window.size % spread:
        kernel = Array.concatenated([kernel, kernel.like(0).broadcast(_resized(kernel, axis, missing))], axis)
    table = _split(kernel, axis, kernel.shape[axis] // spread).slice(axis, 0, taps)
    return _merged(
        table.slice(axis + 1, phases.start, phases.stop).reverse(axis + 1).moved(axis + 1, features), features
    )


def _set_padding(op: stablehlo.ConvolutionOp, along: int, padding: Padding) -> None:
    paddings = [padding if n == along else window.padding for n, window in enumerate(windows_of(op))]
    edges = [edge for each in paddings for edge in each[:2]]
    op.attributes["padding"] = DenseElementsAttr(RankedTensorType((len(paddings), 2), i64), edges)
    op.attributes["lhs_dilation"] = DenseArrayAttr(i64, [each.interior + 1 for each in paddings])
    if op.window_reversal:
        op.attributes["window_reversal"] = DenseArrayAttr(
            i1, [it and n != along for n, it in enumerate(op.window_reversal)]
        )


def _resized(array: Array, axis: int, *sizes: int) -> tuple[int, ...]:
    return *array.shape[:axis], *sizes, *array.shape[axis + 1 :]


def _split(array: Array, axis: int, count: int) -> Array:
    return array.reshape(*_resized(array, axis, count, array.shape[axis] // count))


def _merged(array: Array, axis: int) -> Array:
    """With `axis` and the next as one."""
    return array.reshape(*array.shape[:axis], prod(array.shape[axis : axis + 2]), *array.shape[axis + 2 :])
