"""What a generated `verify_invariants` calls: constraints, and the checks that word MLIR's messages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.attributes import DenseArrayAttr
from odsgen.ir.loading.hooks import report_unchecked
from odsgen.ir.operation import Operation
from odsgen.ir.support import listed
from odsgen.ir.uniqued import Uniqued
from odsgen.ir.values import Value
from odsgen.ir.verification.unknowns import Questions, holds, possibly


class Constraint:
    """A predicate and its summary. It remembers the types and attributes that it accepted without a hook."""

    def __init__(self, summary: str, test: Callable[..., bool]) -> None:
        self.summary = summary
        self.test = test
        self.accepted: set[object] = set()

    def accepts(self, subject: object, op: Operation | None = None) -> bool:
        if subject in self.accepted:
            return True
        asked = Questions.asked
        if not holds(self.test, subject):
            return False
        # Dense data, which is held weakly, must be free to go.
        if Questions.asked == asked and isinstance(subject, Uniqued) and not hasattr(subject, "__weakref__"):
            self.accepted.add(subject)
        return True

    def refusal(self, error: Diagnostic, subject: object, op: Operation | None = None) -> Diagnostic:
        """The `error` for a subject that is not accepted, with a note if an interface is what it lacks."""
        Questions.lacking_interface = ""
        self.accepts(subject, op)
        if name := Questions.lacking_interface:
            error.note(f'if C++ attaches the interface, call `attach_interface(cls, "{name}")` in a hook file')
        return error

    @cached_property
    def optional(self) -> Group:
        return Group(self, is_optional=True)

    @cached_property
    def variadic(self) -> Group:
        return Group(self)

    def nested(self, name: str, sizes: str) -> Group:
        """The `VariadicOfVariadic` called `name`, whose inner sizes are in the attribute `sizes`."""
        return Group(self, nesting=(name, sizes))


class _ConstraintWithOp(Constraint):
    """One that reads `$_op`, so that its answer for one op says nothing of the next."""

    def accepts(self, subject: object, op: Operation | None = None) -> bool:
        if op is None:
            report_unchecked(f"$_op, in the constraint '{self.summary}'")
        return op is None or holds(self.test, subject, op)


class Group(NamedTuple):
    """A constraint on each of a varying number of values."""

    element: Constraint
    is_optional: bool = False
    nesting: tuple[str, str] | None = None


def constraint(summary: str) -> Callable[[Callable[[Any], bool]], Constraint]:
    return lambda test: Constraint(summary, test)


def constraint_with_op(summary: str) -> Callable[[Callable[[Any, Operation], bool]], Constraint]:
    return lambda test: _ConstraintWithOp(summary, test)


anything = Constraint("anything", lambda _: True)


def required(op: Operation, *names: str) -> None:
    for name in names:
        if name not in op.attributes:
            raise op.op_error(f"requires attribute '{name}'")


def attribute(op: Operation, name: str, wanted: Constraint, kind: str = "attribute") -> None:
    found = op.attributes.get(name)
    if found is not None and found not in wanted.accepted and not wanted.accepts(found, op):
        raise wanted.refusal(op.op_error(f"{kind} '{name}' failed to satisfy constraint: {wanted.summary}"), found, op)


def operands(op: Operation, *wanted: Constraint, rest: Constraint = anything) -> None:
    """One constraint for each operand, and one for a variadic `rest`."""
    position, count = 0, len(wanted)
    for value in op.operands:
        each = wanted[position] if position < count else rest
        if value.type not in each.accepted:
            _check_value(op, "operand", position, value, each, is_variadic=position >= count)
        position += 1  # noqa: SIM113 (this runs for every op, and `enumerate` is slower)


def results(op: Operation, *wanted: Constraint, rest: Constraint = anything) -> None:
    """One constraint for each result, and one for a variadic `rest`."""
    for value in op.results:
        each = wanted[value.index] if value.index < len(wanted) else rest
        if value.type not in each.accepted:
            _check_value(op, "result", value.index, value, each, is_variadic=value.index >= len(wanted))


def operand_groups(op: Operation, *wanted: Constraint | Group) -> None:
    _check_groups(op, "operand", op.operands, wanted)


def result_groups(op: Operation, *wanted: Constraint | Group) -> None:
    _check_groups(op, "result", op.results, wanted)


def _check_value(op: Operation, kind: str, position: int, value: Value, wanted: Constraint, is_variadic: bool) -> None:
    if not wanted.accepts(value.type, op):
        prefix = "variadic of " if is_variadic else ""
        error = op.op_error(f"{kind} #{position} must be {prefix}{wanted.summary}, but got '{value.type}'")
        raise wanted.refusal(error, value.type, op)


def _check_groups(op: Operation, kind: str, values: Sequence[Value], groups: Sequence[Constraint | Group]) -> None:
    position = 0
    for group, size in zip(groups, _sizes(op, kind, len(values), groups), strict=True):
        if isinstance(group, Group):
            if size > 1 or group.nesting:
                _check_size(op, kind, group, position, size)
            wanted, is_variadic = group.element, not group.is_optional
        elif size == 1:
            wanted, is_variadic = group, False
        else:
            raise op.op_error(f"{kind} group starting at #{position} requires 1 element, but found {size}")
        for value in values[position : position + size]:
            if value.type not in wanted.accepted:
                _check_value(op, kind, position, value, wanted, is_variadic)
            position += 1


def _sizes(op: Operation, kind: str, count: int, groups: Sequence[Constraint | Group]) -> Sequence[int]:
    name = f"{kind}SegmentSizes"
    if name in op.INHERENT and isinstance(stated := op.attributes.get(name), DenseArrayAttr):
        if len(stated) != len(groups):
            raise op.op_error(f"'{name}': size mismatch in attribute conversion: {len(stated)} vs {len(groups)}")
        return stated.raw
    varying = [type(group) is Group for group in groups]
    each, left_over = divmod(count - varying.count(False), varying.count(True))
    if left_over:
        raise op.op_error(f"requires the same number of values in each variadic {kind}")
    return [each if varies else 1 for varies in varying]


def _check_size(op: Operation, kind: str, group: Group, start: int, size: int) -> None:
    if group.is_optional:
        raise op.op_error(f"{kind} group starting at #{start} requires 0 or 1 element, but found {size}")
    if group.nesting:
        name, sizes_name = group.nesting
        sizes = op.attributes.get(sizes_name)
        if not isinstance(sizes, DenseArrayAttr):
            raise op.op_error(f"requires dense i32 array attribute '{sizes_name}'")
        if any(each < 0 for each in sizes):
            raise op.op_error(f"'{sizes_name}' attribute cannot have negative elements")
        if sum(sizes) != size:
            total = f"the total size ({sum(sizes)}) specified in attribute '{sizes_name}'"
            raise op.op_error(f"{name} count ({size}) does not match with {total}")


def trait(op: Operation, summary: str, test: Callable[[], bool]) -> None:
    """A predicate trait that may need a hook, or meet a value of the wrong kind."""
    if not holds(test):
        raise op.op_error(f"failed to verify that {summary}")


def interface(op: Operation, verify: Callable[[Operation], None]) -> None:
    """Runs an interface's verifier, or reports that its hook is missing."""
    possibly(verify, op)


def regions(op: Operation, positions: int | slice, name: str, wanted: Constraint) -> None:
    for position in _positions(positions, len(op.regions)):
        if not wanted.accepts(op.regions[position], op):
            named = f" ('{name}')" if name else ""
            raise op.op_error(f"region #{position}{named} failed to verify constraint: {wanted.summary}")


def successors(op: Operation, positions: int | slice, name: str, wanted: Constraint) -> None:
    for position in _positions(positions, len(op.successors)):
        if not wanted.accepts(op.successors[position], op):
            # The misplaced quote is MLIR's.
            raise op.op_error(f"successor #{position} ('{name})' failed to verify constraint: {wanted.summary}")


def _positions(positions: int | slice, count: int) -> Sequence[int]:
    return (positions,) if isinstance(positions, int) else range(count)[positions]


def parameter(name: str, value: object, wanted: Constraint) -> None:
    """A parameter of a type or an attribute. None is one that was left out, and a tuple is a list of them."""
    values = value if isinstance(value, tuple) else listed(value)
    for each in values:
        if not wanted.accepts(each):
            raise wanted.refusal(Diagnostic(f"failed to verify '{name}': {wanted.summary}"), each)
