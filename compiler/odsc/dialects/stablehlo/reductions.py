"""Recognises the common forms of reduction."""

from __future__ import annotations

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import Padding, Window, windows_of
from odsc.dialects._utils.tensors import element_of, real_type, returned, shape_of, uniform_value
from odsgen.ir import FloatType, Operation

Reduction = stablehlo.ReduceOp | stablehlo.ReduceWindowOp

_NEUTRAL = {stablehlo.AddOp: 0, stablehlo.MulOp: 1}


def combiner_of(op: Reduction, *, in_any_order: bool = False) -> Operation | None:
    """The op that is all of the body, if it takes the two arguments as they come, or else `in_any_order`."""
    block = op.body.entry
    inner = block.first_op
    if inner is None or inner.next_op is not block.last_op:
        return None
    arguments = tuple(block.arguments)
    orders = [arguments, arguments[::-1]] if in_any_order else [arguments]
    return inner if inner.operands in orders and returned(op.body) == inner.results else None


def is_float_sum(op: Reduction) -> bool:
    """Whether it adds real or complex numbers, so that each step rounds."""
    is_sum = isinstance(combiner_of(op, in_any_order=True), stablehlo.AddOp)
    return is_sum and isinstance(real_type(element_of(op.results[0])), FloatType)


def _ignores_padding(op: Reduction) -> bool:
    """Whether taking in the init value once more changes nothing."""
    combiner, init = combiner_of(op, in_any_order=True), uniform_value(op.init_values[0])
    if isinstance(combiner, stablehlo.MaxOp | stablehlo.MinOp):
        return True
    return init is not None and any(isinstance(combiner, kind) and init == value for kind, value in _NEUTRAL.items())


def scan_of(op: stablehlo.ReduceWindowOp) -> tuple[int, bool] | None:
    """The dimension and whether it runs backwards, if the windows are all the prefixes or suffixes along one."""
    wide = [(axis, each) for axis, each in enumerate(windows_of(op)) if each != Window(1, 1, 1, Padding())]
    if len(wide) != 1 or not _ignores_padding(op):
        return None
    axis, window = wide[0]
    size = shape_of(op.inputs[0])[axis]
    directions = {Window(size, 1, 1, Padding(low=size - 1)): False, Window(size, 1, 1, Padding(high=size - 1)): True}
    return (axis, directions[window]) if window in directions else None
