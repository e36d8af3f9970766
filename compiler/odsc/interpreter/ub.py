"""The meaning of the `ub` dialect. Poison may be any value, and here it is zero."""

from ods_dialects import ub
from odsc.interpreter.data import Datum, Fault, zero
from odsc.interpreter.machine import Interpreter, interprets


@interprets(ub.PoisonOp)
def _poison(interpreter: Interpreter, op: ub.PoisonOp) -> Datum:
    return zero(op.result.type)


@interprets(ub.UnreachableOp)
def _unreachable(interpreter: Interpreter, op: ub.UnreachableOp) -> None:
    raise Fault("was reached")
