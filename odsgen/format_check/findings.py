"""Judges one subject's instances, and words the verdict."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.format_check.subjects import Outcome, Subject, first_fault
from odsgen.format_check.suggestions import suggest_format
from odsgen.format_check.trace import UNKNOWN, Fault
from odsgen.formats.syntax import FIELD
from odsgen.instances.samples import NoInstance
from odsgen.ir import MissingHook

_UNEXPLAINED = Fault(0, "its text is read as something else, or not at all")


class Trial(NamedTuple):
    """One instance: its text in C++ MLIR, what goes wrong there, and what happens here."""

    instance: Any
    text: str
    fault: Fault | None
    outcome: Outcome


class Verdict:
    """`findings` holds the smallest instance for each fault. `unchecked` says what the trials could not cover."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.trials: list[Trial] = []
        self.unchecked: list[str] = []
        try:
            self.trials = list(self._trials())
        except NoInstance as reason:
            self.unchecked.append(f"could not instantiate '{subject.name}': {reason}")
        except MissingHook as missing:  # such as a default that names an op of another dialect
            self.unchecked.append(f"could not instantiate '{subject.name}': it needs `{missing.hook_name}`")
        else:
            self.unchecked += [f"'{subject.name}' is checked only in part: {gap}" for gap in self._gaps()]
        self.findings: dict[Fault, Trial] = {}
        for trial in self.trials:
            if trial.fault:
                self.findings.setdefault(trial.fault, trial)

    def _trials(self) -> Iterator[Trial]:
        instances, tracer = self.subject.instances(), self.subject.tracer(self.subject.record)
        for instance in instances:
            trace, outcome = tracer(instance), self.subject.round_trip(instance)
            own = _UNEXPLAINED if outcome is Outcome.BROKEN else None
            yield Trial(instance, trace.text, trace.first_fault() or own, outcome)

    def _gaps(self) -> Iterator[str]:
        yield from self.subject.gaps
        if any(UNKNOWN in trial.text or trial.outcome is Outcome.NEEDS_HOOK for trial in self.trials):
            yield "some of its syntax is written in C++"

    def diagnostics(self) -> list[Diagnostic]:
        faults = sorted(self.findings, key=lambda fault: fault.offset)
        errors = [self._error(fault, self.findings[fault]) for fault in faults]
        if errors and (format := self.suggestion):
            errors[-1].note(f"every instance reads back with: {format}" + self._exceptions())
        return errors + [Diagnostic(gap, self.subject.record.location, severity="remark") for gap in self.unchecked]

    def _error(self, fault: Fault, trial: Trial) -> Diagnostic:
        subject, record = self.subject, self.subject.record
        claim = "has an instance that its format cannot carry" if fault.is_loss else "does not read back in C++ MLIR"
        error = Diagnostic(f"'{subject.name}' {claim}: {fault.problem}", record.text_location(FIELD, fault.offset))
        error.note(f"smallest instance: {subject.describe(trial.instance)}")
        error.note(f"MLIR prints: {trial.text.strip()}")
        if record.get("hasVerifier") or record.get("genVerifyDecl"):
            error.note("it has a verifier in C++, which may refuse that instance")
        if trial.outcome is not Outcome.NEEDS_HOOK:
            error.note(trial.outcome.value)
        return error.note(fault.advice) if fault.advice else error

    def _exceptions(self) -> str:
        return " (but for what no format can fix)" if any(fault.advice for fault in self.findings) else ""

    @cached_property
    def suggestion(self) -> str | None:
        """A format under which every instance reads back."""
        subject = self.subject
        # Most edits fail on an instance that failed before, so those go first.
        instances = [trial.instance for trial in (*self.findings.values(), *self.trials)]
        fault = first_fault(subject.tracer(subject.record), instances)
        return fault and suggest_format(
            subject.record, fault, lambda record: first_fault(subject.tracer(record), instances), subject.parameters
        )
