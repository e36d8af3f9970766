"""Which ops may combine their operands in any order."""

from __future__ import annotations

from typing import NamedTuple

from ods_dialects import arith, vector
from odsgen.ir import Operation, Value

Kind = vector.CombiningKind


class Combiner(NamedTuple):
    kind: Kind
    neutral: float | None = None  # None where combining a value with itself changes nothing
    is_exact: bool = True


COMBINERS: dict[type[Operation], Combiner] = {
    arith.AddFOp: Combiner(Kind.ADD, -0.0, is_exact=False),
    arith.MulFOp: Combiner(Kind.MUL, 1.0, is_exact=False),
    arith.MaximumFOp: Combiner(Kind.MAXIMUMF),
    arith.MinimumFOp: Combiner(Kind.MINIMUMF),
    arith.MaxNumFOp: Combiner(Kind.MAXNUMF, is_exact=False),
    arith.MinNumFOp: Combiner(Kind.MINNUMF, is_exact=False),
    arith.AddIOp: Combiner(Kind.ADD, 0),
    arith.MulIOp: Combiner(Kind.MUL, 1),
    arith.XOrIOp: Combiner(Kind.XOR, 0),
    arith.AndIOp: Combiner(Kind.AND),
    arith.OrIOp: Combiner(Kind.OR),
    arith.MaxSIOp: Combiner(Kind.MAXSI),
    arith.MinSIOp: Combiner(Kind.MINSI),
    arith.MaxUIOp: Combiner(Kind.MAXUI),
    arith.MinUIOp: Combiner(Kind.MINUI),
}


def allows(op: Operation, flag: arith.FastMathFlags) -> bool:
    return flag in getattr(op, "fastmath", arith.FastMathFlags.none)


def reassociable_update(old: Value, new: Value) -> Operation | None:
    """The op of `new = old <op> x`, if the xs may come in any order and nothing else sees the partial results."""
    op = new.defining_op
    if op is None or type(op) not in COMBINERS or old.users != [op] or new.use_count != 1:
        return None
    if getattr(op, "overflow_flags", None):
        return None  # another order could overflow where this one does not
    return op if COMBINERS[type(op)].is_exact or allows(op, arith.FastMathFlags.reassoc) else None
