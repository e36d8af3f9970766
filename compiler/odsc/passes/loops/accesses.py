"""The loads and stores in a loop, with their subscripts as affine expressions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ods_dialects import affine
from odsc.dialects.affine.maps import subscripts
from odsc.dialects.affine.simplify import linear_form
from odsc.passes.analysis.aliasing import may_alias
from odsc.passes.loops.space import ASSUMED_SIZE, Space, variables
from odsc.rounding import ceil_div
from odsgen.ir import DYNAMIC, AffineExpr, FloatType, IndexType, IntegerType, MemRefType, Operation, Type, Value
from odsgen.ir.effects import own_effects


def element_bytes(type: Type) -> int:
    return max(1, ceil_div(type.width, 8)) if isinstance(type, IntegerType | FloatType) else 8


def is_lane_type(type: Type) -> bool:
    """Whether a vector of `type` lies in memory as an array of it does; one of i1 does not."""
    return isinstance(type, IndexType) or (isinstance(type, IntegerType | FloatType) and type.width in (8, 16, 32, 64))


class Access(NamedTuple):
    """A read or a write. Without subscripts, it may touch any element."""

    op: Operation
    memref: Value
    subscripts: tuple[AffineExpr, ...] | None
    is_write: bool
    padding: Value | None = None  # if given, subscripts may leave the memref, and a read there gives this

    @property
    def type(self) -> MemRefType:
        assert isinstance(self.memref.type, MemRefType)
        return self.memref.type

    @property
    def element(self) -> tuple[Value, tuple[AffineExpr, ...] | None]:
        return self.memref, self.subscripts

    def inputs(self, space: Space) -> list[Value]:
        """What its address is computed from."""
        return [self.memref, *space.inputs(self.subscripts or ())]

    def depends_on(self, iv: AffineExpr) -> bool:
        return self.subscripts is None or iv in variables(self.subscripts)

    def steps(self, iv: AffineExpr) -> list[int] | None:
        """How far each subscript moves when `iv` grows by one, if that is fixed."""
        steps = None if self.subscripts is None else _steps(self.subscripts, iv)
        return None if steps is None else list(steps)

    def stride(self, iv: AffineExpr) -> int:
        """About how many elements lie between those that two successive iterations touch."""
        return ASSUMED_SIZE if self.subscripts is None else _stride(self.type, self.subscripts, iv)

    def is_contiguous(self, iv: AffineExpr) -> bool:
        """Whether one vector load or store can stand for successive iterations."""
        steps = self.steps(iv)
        if not steps or steps[-1] != 1 or any(steps[:-1]) or not is_lane_type(self.type.element_type):
            return False
        layout = self.type.strides_and_offset()
        return layout is not None and layout[0][-1] == 1

    def conflicts_with(self, other: Access) -> bool:
        """Whether their order can matter, judged by the memrefs alone."""
        return (self.is_write or other.is_write) and may_alias(self.memref, other.memref)


@lru_cache(maxsize=4096)
def _steps(subscripts: tuple[AffineExpr, ...], iv: AffineExpr) -> tuple[int, ...] | None:
    forms = [linear_form(subscript).terms for subscript in subscripts]
    if iv in variables(term for form in forms for term in form if term is not iv):
        return None
    return tuple(form.get(iv, 0) for form in forms)


@lru_cache(maxsize=4096)
def _stride(type: MemRefType, subscripts: tuple[AffineExpr, ...], iv: AffineExpr) -> int:
    steps = _steps(subscripts, iv)
    if steps is None:
        return 2 if iv not in variables(subscripts[:-1]) else ASSUMED_SIZE
    strides, _ = type.strides_and_offset() or ([DYNAMIC] * len(steps), 0)
    guesses = [ASSUMED_SIZE ** (len(steps) - axis - 1) + 1 for axis in range(len(steps))]
    known = [guess if stride == DYNAMIC else stride for stride, guess in zip(strides, guesses, strict=True)]
    return abs(sum(step * stride for step, stride in zip(steps, known, strict=True)))


def access_of(op: affine.AffineLoadOp | affine.AffineStoreOp, space: Space) -> Access:
    return Access(op, op.memref, tuple(space.exprs(subscripts(op))), isinstance(op, affine.AffineStoreOp))


def accesses_in(roots: Iterable[Operation], space: Space) -> list[Access] | None:
    """What the ops and those inside them do to memory, in order. None if one may do more than read and write."""
    found = []
    for op in (inner for root in roots for inner in root.walk()):
        if isinstance(op, (affine.AffineLoadOp, affine.AffineStoreOp)):
            found.append(access_of(op, space))
            continue
        effects = own_effects(op)
        if effects is None:
            return None
        for kind, value in effects:
            if kind not in ("read", "write") or value is None or not isinstance(value.type, MemRefType):
                return None
            found.append(Access(op, value, None, kind == "write"))
    return found
