"""What `--check-formats` finds in a .td file, as warnings, with its suggestions as fixes."""

from __future__ import annotations

from functools import cache

from odsgen.backends import Options
from odsgen.diagnostics import Source
from odsgen.format_check.findings import Verdict
from odsgen.format_check.subjects import Subject, subjects_of
from odsgen.formats.syntax import FIELD
from odsgen.instances.samples import Samples
from odsgen.instances.sandbox import Sandbox
from odsgen.lsp.messages import Document, Fix, Problem, Span
from odsgen.lsp.problems import as_problem, is_in
from odsgen.lsp.td.evaluation import Unit, current_unit
from odsgen.lsp.td.generation import generated
from odsgen.lsp.td.outline import outline_of
from odsgen.ods.dialects import members_of
from odsgen.tablegen import Record
from odsgen.tablegen.values import ESCAPE


def format_findings(document: Document, number: int) -> list[Problem] | None:
    """For one definition, so that other jobs can come between. None after the last."""
    source = document.source
    subjects = _subjects(current_unit(document), source.name)
    if number >= len(subjects):
        return None
    sandbox, subject = subjects[number]
    with sandbox.entered():
        verdict = Verdict(subject)
        diagnostics = verdict.diagnostics()
        fix = _fix(subject.record, verdict.suggestion, source) if verdict.findings else None
    at_record = subject.record.location.offset if is_in(source, subject.record.location) else 0
    problems = [as_problem(each, source, at_record) for each in diagnostics]
    return [each._replace(severity="warning", fix=fix) if each.severity == "error" else each for each in problems]


@cache
def sandbox_of(unit: Unit, dialect: str) -> Sandbox:
    return Sandbox(generated(unit).sound, Options(dialect))


@cache
def _subjects(unit: Unit, path: str) -> list[tuple[Sandbox, Subject]]:
    source = Source(path, "")

    def is_here(record: Record) -> bool:
        if record.get(FIELD) is None:
            return False
        return is_in(source, record.location) or is_in(source, record.text_location(FIELD, 0))

    subjects = []
    if any(map(is_here, members_of(generated(unit).sound))):
        for sandbox in (sandbox_of(unit, dialect) for dialect in generated(unit).code):
            with sandbox.entered():
                subjects += [(sandbox, each) for each in subjects_of(Samples(sandbox)) if is_here(each.record)]
    return subjects


def _fix(record: Record, format: str | None, source: Source) -> Fix | None:
    """Only a format that is one literal in this file can be replaced."""
    location, outline = record.text_location(FIELD, 0), outline_of(source.text)
    if format is None or not is_in(source, location):
        return None
    literal = outline.tokens[outline.token_from(location.offset)]
    if literal.kind == "code" and literal.text[2:-2] == record[FIELD] and "}]" not in format:
        content = literal.text[2:-2]
        replacement = "[{" + content.replace(content.strip(), format) + "}]"
    elif literal.kind == "string" and len(ESCAPE.sub("?", literal.text[1:-1])) == len(record[FIELD]):
        replacement = '"' + format.replace("\\", "\\\\").replace('"', '\\"') + '"'
    else:
        return None
    return Fix(f"Change the format to: {format}", Span(source, literal.start, literal.end), replacement)
