"""The meaning of the `sdy` dialect on one device."""

from typing import Any

from ods_dialects import sdy
from odsc.interpreter.machine import Interpreter, interprets


@interprets(sdy.ShardingConstraintOp)
def _constraint(interpreter: Interpreter, op: sdy.ShardingConstraintOp, tensor: Any) -> Any:
    return tensor
