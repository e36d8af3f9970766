"""Each kind of reduction: its op, its names in the dialects and in LLVM, and the value that it starts from."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ods_dialects import arith
from ods_dialects.arith import AtomicRMWKind as Atomic
from ods_dialects.vector import CombiningKind as Combining
from odsgen.ir import IntegerType, Type, element_type_or_self


class ReductionKind(NamedTuple):
    op: type[Any]
    atomic_kind: Atomic
    combining_kind: Combining
    identity: float  # for integers, an infinity stands for the least or the greatest signed one
    llvm_op: str
    llvm_reduce: str  # ends the name of the intrinsic `llvm.vector.reduce.*`
    llvm_atomic: str | None = None  # None where it takes a loop around cmpxchg

    @property
    def is_float(self) -> bool:
        return self.atomic_kind.name.endswith("f")

    def identity_for(self, type: Type) -> float:
        if self.is_float or math.isfinite(self.identity):
            return self.identity
        element = element_type_or_self(type)
        limit = 1 << ((element.width if isinstance(element, IntegerType) else 64) - 1)
        return -limit if self.identity < 0 else limit - 1

    def neutral_for(self, type: Type) -> float:
        """The identity, but for a sum of floats the zero that keeps the sign of another."""
        return -0.0 if self.op is arith.AddFOp else self.identity_for(type)


_KINDS = (
    ReductionKind(arith.AddFOp, Atomic.addf, Combining.ADD, 0.0, "fadd", "fadd", "fadd"),
    ReductionKind(arith.MulFOp, Atomic.mulf, Combining.MUL, 1.0, "fmul", "fmul"),
    ReductionKind(arith.MaximumFOp, Atomic.maximumf, Combining.MAXIMUMF, -math.inf, "intr.maximum", "fmaximum"),
    ReductionKind(arith.MinimumFOp, Atomic.minimumf, Combining.MINIMUMF, math.inf, "intr.minimum", "fminimum"),
    ReductionKind(arith.MaxNumFOp, Atomic.maxnumf, Combining.MAXNUMF, math.nan, "intr.maxnum", "fmax"),
    ReductionKind(arith.MinNumFOp, Atomic.minnumf, Combining.MINNUMF, math.nan, "intr.minnum", "fmin"),
    ReductionKind(arith.AddIOp, Atomic.addi, Combining.ADD, 0, "add", "add", "add"),
    ReductionKind(arith.MulIOp, Atomic.muli, Combining.MUL, 1, "mul", "mul"),
    ReductionKind(arith.AndIOp, Atomic.andi, Combining.AND, -1, "and", "and", "and_"),
    ReductionKind(arith.OrIOp, Atomic.ori, Combining.OR, 0, "or", "or", "or_"),
    ReductionKind(arith.XOrIOp, Atomic.xori, Combining.XOR, 0, "xor", "xor", "xor"),
    ReductionKind(arith.MaxSIOp, Atomic.maxs, Combining.MAXSI, -math.inf, "intr.smax", "smax", "max"),
    ReductionKind(arith.MinSIOp, Atomic.mins, Combining.MINSI, math.inf, "intr.smin", "smin", "min"),
    ReductionKind(arith.MaxUIOp, Atomic.maxu, Combining.MAXUI, 0, "intr.umax", "umax", "umax"),
    ReductionKind(arith.MinUIOp, Atomic.minu, Combining.MINUI, -1, "intr.umin", "umin", "umin"),
)

BY_OP = {kind.op: kind for kind in _KINDS}
BY_ATOMIC_KIND = {kind.atomic_kind: kind for kind in _KINDS}
BY_COMBINING_KIND = {(kind.combining_kind, kind.is_float): kind for kind in _KINDS}
