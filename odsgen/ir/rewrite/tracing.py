"""A greedy driver that reports, as remarks, each rewrite and why each other pattern did not match."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from odsgen.diagnostics import ArgumentError, Diagnostic, Where, report, suggest, warn
from odsgen.ir.loading.hooks import hook_name, is_implemented
from odsgen.ir.operation import Operation
from odsgen.ir.origins import location_of_op
from odsgen.ir.rewrite.exits import Exit, call_watched
from odsgen.ir.rewrite.folding import Folder
from odsgen.ir.rewrite.greedy import Driver, Plan, Plans, Settings, current_driver
from odsgen.ir.rewrite.patterns import RewritePattern
from odsgen.ir.rewrite.rewriter import Rewriter
from odsgen.ir.syntax.printer import Printer
from odsgen.ir.syntax.writing import printer_within
from odsgen.ir.values import Value

_MOST_ELEMENTS = 16


@contextmanager
def traced(names: Sequence[str]) -> Iterator[None]:
    if not all(isinstance(name, str) for name in names):
        raise ArgumentError("trace_patterns takes the names of patterns and ops, as strings")

    class ThisDriver(_TracingDriver):
        choice = _Choice(names)

    token = current_driver.set(ThisDriver)
    try:
        yield
    finally:
        current_driver.reset(token)
    ThisDriver.choice.warn_of_unmet()


def _key(name: str) -> str:
    """`ReshapeTwice` in a .td file is `reshape_twice` in Python."""
    return name if "." in name else name.replace("_", "").lower()


class _Choice:
    """What to trace, and what has been said of it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.wanted = {_key(name): name for name in names}
        self.met: dict[str, str] = {}
        self.reported: set[tuple[Operation, str]] = set()

    def includes(self, *names: str) -> bool:
        keys = {_key(name): name for name in names}
        self.met |= keys
        return not self.wanted or not self.wanted.keys().isdisjoint(keys)

    def warn_of_unmet(self) -> None:
        if not self.wanted and not self.met:
            warn("there was nothing to trace: no pass applied patterns to an op")
        for key, name in self.wanted.items():
            if key not in self.met:
                problem = f"nothing was traced for '{name}': no pattern of that name, or for that op, was tried"
                warn(problem + suggest(name, self.met.values()))


class _Changes:
    """What a pattern or a folder has done so far."""

    def __init__(self) -> None:
        self.touched: dict[Operation, None] = {}
        self.replacements: list[Value] = []
        self.erased: list[Operation] = []


class _TracingDriver(Driver):
    choice: ClassVar[_Choice]
    _changes: _Changes | None = None
    _printer: Printer | None = None  # naming and verifying take as long as the function is, so it is kept

    def __init__(self, root: Operation, plans: Plans, settings: Settings) -> None:
        super().__init__(root, _AllPlans(plans.table, plans.fold), settings)

    def _fold(self, op: Operation, folders: Sequence[Folder]) -> bool:
        name = f"{op.OPERATION_NAME}.fold"
        fold = functools.partial(super()._fold, op, folders)
        return self._shown(op, name, None, fold) if self.choice.includes(name, op.OPERATION_NAME) else fold()

    def _match(self, op: Operation, patterns: Sequence[RewritePattern]) -> None:
        super()._match(op, [each._replace(rewrite=functools.partial(self._try, each)) for each in patterns])

    def _try(self, pattern: RewritePattern, op: Operation, rewriter: Rewriter) -> bool:
        missing = [need for need in pattern.needs if not is_implemented(need)]
        if not self.choice.includes(pattern.name, op.OPERATION_NAME):
            return not missing and pattern.rewrite(op, rewriter)
        exits: list[Exit] = []

        def rewrite() -> bool:
            return call_watched(exits, pattern.rewrite, op, rewriter)

        if not missing and (answer := self._shown(op, pattern.name, pattern.location, rewrite)):
            return answer
        remark = _remark(op, f"'{pattern.name}' did not match '{op.OPERATION_NAME}'")
        for need in missing:
            remark.note(f"it is off while the hook '{hook_name(need)}' is missing", pattern.location)
        for reason, location in _reasons(pattern, exits):
            remark.note(reason, location)
        if (op, text := str(remark)) not in self.choice.reported:  # each sweep tries it again
            self.choice.reported.add((op, text))
            report(remark)
        return False

    def _shown(self, op: Operation, name: str, rule: Where, rewrite: Callable[[], bool]) -> bool:
        """Runs a pattern or a folder, and reports what it changed."""
        remark = _remark(op, f"'{name}' rewrote '{op.OPERATION_NAME}'")
        before = self._first_line(op)
        changes = self._changes = _Changes()
        try:
            answer = rewrite()
        finally:
            self._changes = None
        if not answer:
            return answer
        self._printer = None
        if rule:
            remark.note("the rule is here", rule)
        remark.note(f"before: {before}")
        for each in {**changes.touched, op: None}:
            if each.parent_block is not None:
                remark.note(f"after: {self._first_line(each)}")
        for value in changes.replacements:
            if value.parent_block is not None and value.defining_op not in changes.touched:
                remark.note(f"replaced with {self._first_line(value)}")
        for each in changes.erased:
            if each is not op or not op.results:
                remark.note(f"erased '{each.OPERATION_NAME}'")
        report(remark)
        return answer

    def _first_line(self, what: Operation | Value) -> str:
        printer = self._printer = self._printer or printer_within(self._root)
        printer.large_elements_limit = _MOST_ELEMENTS
        if isinstance(what, Operation):
            printer.operation(what)
        else:
            printer.operand(what)
        line, more, _ = printer.aliases.complete("".join(printer.parts)).partition("\n")
        printer.parts.clear()
        return f"{line} ..." if more else line

    def _sweep(self) -> bool:
        self._printer = None
        return super()._sweep()

    def _inserted(self, op: Operation) -> None:
        self._printer = None
        if self._changes:
            self._changes.touched[op] = None
        super()._inserted(op)

    def replace_uses(self, old: Value, new: Value) -> None:
        self._printer = None
        if self._changes:
            self._changes.replacements.append(new)
        super().replace_uses(old, new)

    def erase(self, op: Operation) -> None:
        self._printer = None
        if self._changes:
            self._changes.erased.append(op)
        super().erase(op)

    def _erase_dead(self, op: Operation) -> None:
        if self.choice.includes(op.OPERATION_NAME):
            report(_remark(op, f"'{op.OPERATION_NAME}' was erased, as nothing uses it"))
        super()._erase_dead(op)


class _AllPlans(Plans):
    """Has the patterns that are off too, so that the trace can say why."""

    def __missing__(self, op_class: type[Operation]) -> Plan:
        plan = self[op_class] = super().__missing__(op_class)._replace(patterns=self.table.rooted_at(op_class))
        return plan


def _reasons(pattern: RewritePattern, exits: list[Exit]) -> Iterator[tuple[str, str]]:
    """A generated pattern's comments speak of its rule. Any other is explained by its own code."""
    commented = [each for each in exits if each.comment and pattern.location]
    for each in commented or exits[-1:]:
        values = f"; {', '.join(each.values)}" if each.values else ""
        yield (each.comment + values, pattern.location) if commented else (each.code + values, each.location)


def _remark(op: Operation, message: str) -> Diagnostic:
    return Diagnostic(message, location_of_op(op), severity="remark")
