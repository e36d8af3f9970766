"""The meaning of the `sdy` dialect on one device."""

from ods_dialects import sdy
from odsc.interpreter.data import Array
from odsc.interpreter.machine import Interpreter, interprets


@interprets(sdy.ShardingConstraintOp)
def _constraint(interpreter: Interpreter, op: sdy.ShardingConstraintOp, tensor: Array) -> Array:
    return tensor
