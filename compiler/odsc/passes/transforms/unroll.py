"""Loop unrolling, for `affine.for` and `scf.for`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ods_dialects import affine, arith, scf
from odsc.dialects._utils.builders import affine_apply, constant, induction_variable
from odsc.dialects._utils.folding import width_of
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.affine.maps import AppliedMap, constant_trip_count, lower_bound, set_bounds, upper_bound
from odsc.dialects.scf import loops as scf_loops
from odsc.passes import Analyses, Pass, option
from odsgen.diagnostics import Diagnostic, warn
from odsgen.ir import AffineDim, InsertionPoint, IntegerAttr, Operation, Value, index
from odsgen.ir.origins import located_at, location_of_op
from odsgen.ir.rewrite import Rewriter

_FULLY = -1
_MOST_COPIES = 100_000


class _Loop(ABC):
    """What unrolling needs to know of a kind of loop. New ops go to the ambient insertion point."""

    def __init__(self, op: Any) -> None:
        self.op = op

    @abstractmethod
    def trip_count(self) -> int | None: ...

    @abstractmethod
    def first(self) -> Value:
        """The induction variable on the first iteration."""

    @abstractmethod
    def advanced(self, iv: Value, iterations: int) -> Value: ...

    @abstractmethod
    def obstacle(self, factor: int) -> str | None:
        """Why the loop cannot be split into groups of `factor` iterations."""

    @abstractmethod
    def split(self, rest: _Loop, factor: int) -> None:
        """Ends this loop after its last whole group of iterations, and starts its copy `rest` there."""

    @abstractmethod
    def scale_step(self, factor: int) -> None: ...


class _AffineLoop(_Loop):
    op: affine.AffineForOp

    def trip_count(self) -> int | None:
        return constant_trip_count(self.op) if len(self.op.lower_bound_map.results) == 1 else None

    def first(self) -> Value:
        return affine_apply(*lower_bound(self.op))

    def advanced(self, iv: Value, iterations: int) -> Value:
        return affine_apply(AffineDim(0) + iterations * self.op.step, [iv])

    def obstacle(self, factor: int) -> str | None:
        is_simple = len(self.op.lower_bound_map.results) == len(self.op.upper_bound_map.results) == 1
        return None if is_simple or self.trip_count() is not None else "a bound is a min or a max"

    def split(self, rest: _Loop, factor: int) -> None:
        start, stop, step, count = lower_bound(self.op), upper_bound(self.op), self.op.step, self.trip_count()
        bounds = AppliedMap.joined([start, stop])
        lower, upper = bounds.map.results[:2]
        groups = (upper - lower).ceildiv(step) // factor if count is None else count // factor
        end = lower + groups * (factor * step)
        set_bounds(self.op, start, bounds.with_results([end]).composed())
        # A loop that never runs has a negative number of groups.
        set_bounds(rest.op, bounds.with_results([end, lower] if count is None else [end]).composed(), stop)

    def scale_step(self, factor: int) -> None:
        self.op.attributes["step"] = IntegerAttr(index, self.op.step * factor)


class _ScfLoop(_Loop):
    op: scf.ForOp

    @property
    def _step(self) -> int:
        """Zero, unless it is a positive constant."""
        step = constant_int(self.op.step) or 0
        return step % (1 << width_of(self.op.step)) if self.op.unsigned_cmp else max(step, 0)

    def trip_count(self) -> int | None:
        return scf_loops.constant_trip_count(self.op)

    def first(self) -> Value:
        return self.op.lower_bound

    def advanced(self, iv: Value, iterations: int) -> Value:
        if (start := constant_int(iv)) is not None:
            return constant(iv.type, start + iterations * self._step)
        return arith.AddIOp(iv, constant(iv.type, iterations * self._step)).result

    def obstacle(self, factor: int) -> str | None:
        if not self._step:
            return "its step is not a positive constant"
        return "its new step would overflow" if (self._step * factor).bit_length() >= width_of(self.op.step) else None

    def split(self, rest: _Loop, factor: int) -> None:
        start, stop, count = self.op.lower_bound, self.op.upper_bound, self.trip_count()
        if count is not None:
            end = self.advanced(start, count - count % factor)
        else:
            reached = (arith.MaxUIOp if self.op.unsigned_cmp else arith.MaxSIOp)(start, stop)
            left_over = arith.RemUIOp(arith.SubIOp(reached, start), constant(start.type, self._step * factor))
            end = arith.SubIOp(reached, left_over).result
        self.op.set_operand(1, end)
        rest.op.set_operand(0, end)

    def scale_step(self, factor: int) -> None:
        self.op.set_operand(2, constant(self.op.step.type, self._step * factor))


@dataclass
class _Unroll(Pass):
    OP: ClassVar[type[Operation]]
    LOOP: ClassVar[type[_Loop]]

    unroll_factor: int = option(4, "how many copies of the body to make; -1 unrolls fully")
    unroll_up_to_factor: bool = option(False, "fully unroll a loop with fewer iterations than the factor")
    unroll_full_threshold: int | None = option(
        None, "with a factor of -1, unroll any loop with at most this many iterations"
    )
    unroll_num_reps: int = option(1, "how many times to unroll the innermost loops")
    cleanup_unroll: bool = option(False, "fully unroll the loop that runs the iterations left over")

    def __post_init__(self) -> None:
        if self.unroll_factor < 1 and self.unroll_factor != _FULLY:
            raise Diagnostic(f"the unroll factor of pass '{self.NAME}' must be positive or -1")

    def run(self, op: Operation, analyses: Analyses) -> None:
        limit = self.unroll_full_threshold if self.unroll_factor == _FULLY else None
        for _ in range(self.unroll_num_reps):
            loops = [inner for inner in op.walk() if isinstance(inner, self.OP) and inner is not op]
            if limit is None:
                loops = [
                    loop for loop in loops if not any(isinstance(inner, self.OP) for inner in loop.regions[0].walk())
                ]
            for loop in map(self.LOOP, reversed(loops)):
                with located_at(loop.op):
                    self._unroll(loop, limit)

    def _unroll(self, loop: _Loop, limit: int | None) -> None:
        count, factor = loop.trip_count(), self.unroll_factor
        if factor == _FULLY:
            if count is not None and (limit is None or count <= limit):
                _unroll_fully(loop, count)
        elif count is not None and count <= factor:
            if count == factor or self.unroll_up_to_factor:
                _unroll_fully(loop, count)
        elif obstacle := loop.obstacle(factor):
            warn(f"this loop is not unrolled: {obstacle}", location_of_op(loop.op))
        elif factor > 1:
            self._unroll_by_factor(loop, factor, count)

    def _unroll_by_factor(self, loop: _Loop, factor: int, count: int | None) -> None:
        _check_size(loop, factor)
        if count is None or count % factor:
            rest = _split_off_rest(loop, factor)
            if count is not None and (count % factor == 1 or self.cleanup_unroll):
                _unroll_fully(rest, count % factor)
        _repeat_body(loop, factor)
        if count is not None and count < 2 * factor:
            _unroll_fully(loop, 1)


class AffineLoopUnroll(_Unroll):
    """Unroll the innermost affine.for loops."""

    NAME = "affine-loop-unroll"
    OP = affine.AffineForOp
    LOOP = _AffineLoop


class ScfLoopUnroll(_Unroll):
    """Unroll the innermost scf.for loops."""

    NAME = "scf-loop-unroll"
    OP = scf.ForOp
    LOOP = _ScfLoop


def _check_size(loop: _Loop, copies: int) -> None:
    if copies > _MOST_COPIES:
        raise loop.op.op_error(f"would be unrolled into {copies} copies; the limit is {_MOST_COPIES}")


def _inits(op: Operation) -> Sequence[Value]:
    return op.operands[len(op.operands) - len(op.results) :]


def _split_off_rest(loop: _Loop, factor: int) -> _Loop:
    op = loop.op
    rest = type(loop)(InsertionPoint.after(op).insert(op.clone()))
    for old, new in zip(op.results, rest.op.results, strict=True):
        old.replace_all_uses_with(new)
    rest.op.set_operands([*op.operands[: len(op.operands) - len(op.results)], *op.results])
    with InsertionPoint(op):
        loop.split(rest, factor)
    return rest


def _clone_iterations(
    loop: _Loop, iv: Value, iterations: range, carried: Sequence[Value], where: InsertionPoint
) -> Sequence[Value]:
    """Clones the body for each of `iterations` after `iv`, and gives what the last copy yields."""
    body = loop.op.regions[0].entry
    *ops, terminator = body
    is_counted = bool(body.arguments[0].use_count)
    for iteration in iterations:
        mapping: dict[Any, Any] = dict(zip(body.arguments[1:], carried, strict=True))
        if is_counted:
            with where:
                mapping[body.arguments[0]] = loop.advanced(iv, iteration) if iteration else iv
        for op in ops:
            where.insert(op.clone(mapping))
        carried = [mapping.get(value, value) for value in terminator.operands]
    return carried


def _unroll_fully(loop: _Loop, count: int) -> None:
    _check_size(loop, count)
    with InsertionPoint(loop.op) as before:
        first = loop.first() if count and induction_variable(loop.op).use_count else induction_variable(loop.op)
    Rewriter().replace(loop.op, _clone_iterations(loop, first, range(count), _inits(loop.op), before))


def _repeat_body(loop: _Loop, factor: int) -> None:
    terminator = loop.op.regions[0].entry.terminator
    iv, end = induction_variable(loop.op), InsertionPoint(terminator)
    terminator.set_operands(_clone_iterations(loop, iv, range(1, factor), terminator.operands, end))
    with InsertionPoint(loop.op):
        loop.scale_step(factor)
