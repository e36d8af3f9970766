"""What each kind of reduction computes, and the value that it starts from."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from ods_dialects import arith
from odsc.dialects.builders import constant
from odsgen.ir import IntegerType, Operation, Type, Value, element_type_or_self

Kind = arith.AtomicRMWKind


class Reduction(NamedTuple):
    combine: Callable[[Value, Value], Operation]
    identity: Callable[[int], float]  # for elements of this many bits

    def start(self, type: Type) -> Value:
        element = element_type_or_self(type)
        return constant(type, self.identity(element.width if isinstance(element, IntegerType) else 64))


REDUCTIONS = {
    Kind.addf: Reduction(arith.AddFOp, lambda _: 0.0),
    Kind.mulf: Reduction(arith.MulFOp, lambda _: 1.0),
    Kind.maximumf: Reduction(arith.MaximumFOp, lambda _: -math.inf),
    Kind.minimumf: Reduction(arith.MinimumFOp, lambda _: math.inf),
    Kind.maxnumf: Reduction(arith.MaxNumFOp, lambda _: math.nan),
    Kind.minnumf: Reduction(arith.MinNumFOp, lambda _: math.nan),
    Kind.addi: Reduction(arith.AddIOp, lambda _: 0),
    Kind.muli: Reduction(arith.MulIOp, lambda _: 1),
    Kind.andi: Reduction(arith.AndIOp, lambda _: -1),
    Kind.ori: Reduction(arith.OrIOp, lambda _: 0),
    Kind.xori: Reduction(arith.XOrIOp, lambda _: 0),
    Kind.maxs: Reduction(arith.MaxSIOp, lambda bits: -(1 << bits - 1)),
    Kind.mins: Reduction(arith.MinSIOp, lambda bits: (1 << bits - 1) - 1),
    Kind.maxu: Reduction(arith.MaxUIOp, lambda _: 0),
    Kind.minu: Reduction(arith.MinUIOp, lambda _: -1),
}
