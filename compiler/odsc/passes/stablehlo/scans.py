"""Recognises the windows that make a cumulative op, which takes linear time."""

from __future__ import annotations

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import Padding, Window, windows_of
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.stablehlo.limitations import limitation_of
from odsc.dialects.stablehlo.reductions import combiner_of
from odsc.interpreter.machine import Interpreter, hook_for
from odsc.passes.stablehlo.elementwise import ELEMENTWISE
from odsgen.ir import DenseElementsAttr
from odsgen.ir.rewrite import constant_value

LONGEST_PLAIN_SCAN = 128  # a longer one of floats carries its total in f64


def scan_of(op: stablehlo.ReduceWindowOp) -> tuple[int, bool] | None:
    """The dimension and whether it runs backwards, if the windows are all the prefixes or suffixes along one."""
    wide = [(axis, each) for axis, each in enumerate(windows_of(op)) if each != Window(1, 1, 1, Padding())]
    if len(wide) != 1 or len(op.inputs) != 1:
        return None
    axis, window = wide[0]
    size = shape_of(op.inputs[0])[axis]
    directions = {Window(size, 1, 1, Padding(low=size - 1)): False, Window(size, 1, 1, Padding(high=size - 1)): True}
    return (axis, directions[window]) if window in directions and _ignores_padding(op) else None


def is_closed(op: stablehlo.ReduceWindowOp) -> bool:
    """Whether the body is elementwise ops on its arguments alone."""
    block = op.body.entry
    operands = (it for inner in block for it in inner.operands)
    return all(it.parent_block is block for it in operands) and all(
        type(it) in ELEMENTWISE and hook_for(it.OPERATION_NAME) and not limitation_of(it)
        for it in block.operations[:-1]
    )


def _ignores_padding(op: stablehlo.ReduceWindowOp) -> bool:
    """Whether taking in the init value once more changes nothing."""
    if isinstance(combiner_of(op, in_any_order=True), stablehlo.MaxOp | stablehlo.MinOp):
        return True
    if not isinstance(constant := constant_value(op.init_values[0]), DenseElementsAttr) or not is_closed(op):
        return False
    init = constant.to_numpy()
    with np.errstate(all="ignore"):
        return bool(Interpreter(op).run_region(op.body, [init, init])[0] == init)
