"""Checks each dialect of a file, reports what it finds, and sums up."""

from __future__ import annotations

from collections import Counter

from odsgen.backends import Options
from odsgen.diagnostics import Diagnostic, counted, report
from odsgen.format_check.findings import Verdict
from odsgen.format_check.subjects import Subject, subjects_of
from odsgen.formats.syntax import FIELD
from odsgen.instances.samples import Samples
from odsgen.instances.sandbox import Sandbox
from odsgen.ods.dialects import own_dialects
from odsgen.progress import progress
from odsgen.tablegen import Records


def check_formats(records: Records, options: Options) -> tuple[str, bool]:
    """A summary, and whether all is well. The findings themselves are reported as diagnostics."""
    names = [options.dialect] if options.dialect else [dialect.name for dialect in own_dialects(records)]
    if not names:
        raise Diagnostic(f"{records.main.name} defines no dialect")
    tallies = {name: _check_dialect(Sandbox(records, options._replace(dialect=name))) for name in names}
    summary = "".join(_summary(name, tally) for name, tally in tallies.items())
    return summary, not any(tally["with findings"] for tally in tallies.values())


def _check_dialect(sandbox: Sandbox) -> Counter[str]:
    tally = Counter[str]()
    with sandbox.entered():
        subjects = list(subjects_of(Samples(sandbox)))
    tally["written in C++"] = sum(1 for subject in subjects if subject.record.get("hasCustomAssemblyFormat"))
    with_format = [subject for subject in subjects if subject.record[FIELD] is not None]
    for subject in progress(with_format, lambda subject: f"checking {subject.name}"):
        for diagnostic in _check_subject(sandbox, subject, tally):
            report(diagnostic)
    return tally


def _check_subject(sandbox: Sandbox, subject: Subject, tally: Counter[str]) -> list[Diagnostic]:
    with sandbox.entered():
        verdict = Verdict(subject)
        diagnostics = verdict.diagnostics()
    tally.update(formats=1, instances=len(verdict.trials))
    if verdict.findings:
        tally["with findings"] += 1
    if verdict.unchecked:
        tally["checked in part" if verdict.trials else "not instantiated"] += 1
    return diagnostics


def _summary(dialect: str, tally: Counter[str]) -> str:
    extras = [f", {tally[label]} {label}" for label in ("checked in part", "not instantiated") if tally[label]]
    unseen = f"; not checked: {count} with hasCustomAssemblyFormat" if (count := tally["written in C++"]) else ""
    return (
        f"{dialect}: {counted(tally['formats'], 'format')}, {counted(tally['instances'], 'instance')}; "
        f"{tally['with findings'] or 'none'} with findings{''.join(extras)}{unseen}\n"
    )
