"""Which ops may combine their operands in any order."""

from __future__ import annotations

from ods_dialects import arith
from odsc.dialects._utils.reductions import BY_OP
from odsgen.ir import Operation, Value

# The result of these depends on the order: by rounding, or in the sign of a zero.
INEXACT = (arith.AddFOp, arith.MulFOp, arith.MaxNumFOp, arith.MinNumFOp)


def allows(op: Operation, flag: arith.FastMathFlags) -> bool:
    return flag in getattr(op, "fastmath", arith.FastMathFlags.none)


def reassociable_update(old: Value, new: Value) -> Operation | None:
    """The op of `new = old <op> x`, if the xs may come in any order and nothing else sees the partial results."""
    op = new.defining_op
    if op is None or type(op) not in BY_OP or old.users != [op] or new.use_count != 1:
        return None
    if getattr(op, "overflow_flags", None):
        return None  # another order could overflow where this one does not
    return op if not isinstance(op, INEXACT) or allows(op, arith.FastMathFlags.reassoc) else None


def is_reassociable_sum(old: Value, new: Value) -> bool:
    return isinstance(reassociable_update(old, new), arith.AddFOp)
