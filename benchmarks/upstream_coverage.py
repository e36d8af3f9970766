"""Holds instances of every op, type and attribute in MLIR's own dialects against mlir-opt, and prints a table.

Run it with `llvm-config`, or `llvm-config-22`, on the PATH. Disagreements and findings go to standard error.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from odsgen import ir
from odsgen.backends import Options
from odsgen.diagnostics import Diagnostic, Source, collect
from odsgen.format_check.findings import Trial, Verdict
from odsgen.format_check.subjects import Outcome, subjects_of
from odsgen.instances.ops import wrapper_text
from odsgen.instances.samples import STAND_IN, Samples
from odsgen.instances.sandbox import Sandbox
from odsgen.ods.dialects import own_dialects
from odsgen.tablegen import Preprocessor, Records, evaluate_preprocessed

SEPARATOR = "// -----\n"
# The instances meet their definitions, but know nothing of the verifiers that are written in C++.
UNVERIFIED = ("--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-assume-verified")
GENERIC = "--mlir-print-op-generic"
# The ops of these dialects use types that their files do not include.
TYPES = {"LLVMDialect.td": "LLVMIR/LLVMTypes.td", "TransformDialect.td": "Transform/IR/TransformTypes.td"}
COLUMNS = (
    "defined",
    "with a format",
    "compared",
    "instances",
    "same text",
    "other text",
    "flagged",
    "confirmed",
    "missed",
)


class Case(NamedTuple):
    """An instance: the text that mlir-opt is given, and the custom form that odsgen prints."""

    trial: Trial
    source: str
    ours: str


class Reply(NamedTuple):
    """What mlir-opt makes of a case. The texts are empty where it refuses their input, or crashes."""

    custom: str
    generic: str
    read_back: str
    verified: str


@cache
def llvm_folder(name: str) -> Path:
    config = shutil.which("llvm-config-22") or shutil.which("llvm-config") or sys.exit("this needs MLIR 22")
    return Path(subprocess.check_output([config, f"--{name}"], text=True).strip())


def mlir_opt(groups: Sequence[Sequence[str]], *flags: str) -> list[str]:
    """One output for each input. A crash costs the group that it is in."""
    texts = [text + "\n" for group in groups for text in group]
    command = [llvm_folder("bindir") / "mlir-opt", "--split-input-file", "--allow-unregistered-dialect", *flags]
    environment = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    done = subprocess.run(
        [*command, "--mlir-print-local-scope", "--mlir-disable-threading"],
        input=SEPARATOR.join(texts),
        env=environment,
        capture_output=True,
        errors="replace",
    )
    if done.returncode in (0, 1) and len(outputs := done.stdout.split(SEPARATOR)) == len(texts):
        return [output.strip() for output in outputs]
    half = len(groups) // 2
    return mlir_opt(groups[:half], *flags) + mlir_opt(groups[half:], *flags) if half else [""] * len(texts)


def ask_mlir(groups: Sequence[Sequence[Case]]) -> Iterator[list[Reply]]:
    def regrouped(outputs: list[str]) -> list[list[str]]:
        remaining = iter(outputs)
        return [[next(remaining) for _ in group] for group in groups]

    custom = regrouped(mlir_opt([[case.source for case in group] for group in groups], *UNVERIFIED))
    sources = [[case.source * any(texts) for case in group] for group, texts in zip(groups, custom, strict=True)]
    flagged = [[case.source * bool(case.trial.fault) for case in group] for group in groups]
    generic, read_back = (regrouped(mlir_opt(texts, GENERIC, *UNVERIFIED)) for texts in (sources, custom))
    for columns in zip(custom, generic, read_back, regrouped(mlir_opt(flagged, GENERIC)), strict=True):
        yield [Reply(*row) for row in zip(*columns, strict=True)]


def cases_of(verdict: Verdict) -> Iterator[Case]:
    for trial in verdict.trials:
        if trial.outcome is Outcome.NEEDS_HOOK:
            continue
        if isinstance(trial.instance, ir.Operation):
            source, ours = (wrapper_text(trial.instance, generic=generic) for generic in (True, False))
        else:
            source = ours = f'"ext.use"() {{it = {trial.instance}}} : () -> ()'
        if STAND_IN not in source:
            yield Case(trial, source, ours)


def comparable(text: str) -> str:
    """Without the module around it, and the names that C++ gives to values."""
    body = re.sub(r"\Amodule \{\n|\n\}\Z", "", text)
    body = re.sub(r"(?m)^\s*%[^=(\n]* = ", "", body)
    names: dict[str, str] = {}
    body = re.sub(r"%[\w.$-]+", lambda name: names.setdefault(name[0], f"%{len(names)}"), body)
    return "\n".join(line.strip() for line in body.splitlines())


def tally_subject(name: str, cases: Sequence[Case], replies: Sequence[Reply], tally: Counter[str]) -> None:
    notes: dict[str, str] = {}
    for case, reply in zip(cases, replies, strict=True):
        is_op, fault = isinstance(case.trial.instance, ir.Operation), case.trial.fault
        is_same = comparable(reply.custom) == comparable(case.ours)
        if not reply.custom and (is_op or not fault):
            notes.setdefault("refused", case.source)
            continue
        tally["instances"] += 1
        reads_back = reply.read_back == reply.generic and (is_op or is_same)
        if fault:
            is_valid = bool(reply.verified) if is_op else ir.is_implemented(case.trial.instance.verify)
            verdict = "unconfirmed" if reads_back else "confirmed" if is_valid else "confirmed, but may be invalid"
            notes.setdefault(f"{verdict}: {fault.problem}", case.trial.text)
        elif not reads_back and is_op:
            notes.setdefault("missed", reply.custom)
        else:
            tally["same text" if is_same else "other text"] += 1
            if not is_same:
                notes.setdefault("other text", f"{case.ours}\n{reply.custom}")
    tally["compared"] += any(reply.custom for reply in replies)
    tally["flagged"] += any(case.trial.fault for case in cases)
    tally["confirmed"] += any(note.startswith("confirmed") for note in notes)
    tally["missed"] += "missed" in notes
    for note, text in notes.items():
        print(f"{name}: {note}: {' '.join(text.split())}", file=sys.stderr)


def survey(sandbox: Sandbox, seen: set[str], tally: Counter[str]) -> None:
    with sandbox.entered():
        subjects = [subject for subject in subjects_of(Samples(sandbox)) if subject.name not in seen]
        verdicts = [Verdict(subject) for subject in subjects if subject.record["assemblyFormat"] is not None]
        cases = {verdict.subject.name: found for verdict in verdicts if (found := list(cases_of(verdict)))}
    seen.update(subject.name for subject in subjects)
    tally.update({"defined": len(subjects), "with a format": len(verdicts)})
    for verdict in verdicts:
        if not verdict.trials:
            print(*verdict.unchecked, file=sys.stderr)
    for (name, group), replies in zip(cases.items(), ask_mlir(list(cases.values())), strict=False):
        tally_subject(name, group, replies, tally)


def root_files(folder: Path) -> Iterator[Path]:
    """The files of definitions that no neighbour includes."""
    for path in sorted(folder.rglob("*.td")):
        neighbours = "".join(other.read_text() for other in path.parent.glob("*.td"))
        if not re.search("Passes|Interfaces", path.name) and f'{path.parent.name}/{path.name}"' not in neighbours:
            yield path


def read(path: Path, includes: Path) -> Records:
    def preprocessed(text: str) -> Preprocessor:
        preprocessor = Preprocessor([includes], [])
        preprocessor.run(Source(str(path), text))
        return preprocessor

    text = path.read_text()
    names = {Path(name).name for name in preprocessed(text).files}
    types = [file for dialect, file in TYPES.items() if dialect in names and Path(file).name not in names]
    return evaluate_preprocessed(preprocessed("".join(f'include "mlir/Dialect/{file}"\n' for file in types) + text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="the files whose path holds a match")
    only, includes = parser.parse_args().only, llvm_folder("includedir")
    tallies, seen = defaultdict[str, Counter[str]](Counter), set[str]()
    for path in root_files(includes / "mlir/Dialect"):
        try:
            with collect():
                records = read(path, includes) if re.search(only, str(path)) else None
                for dialect in own_dialects(records) if records else ():
                    sandbox = Sandbox(records, Options(dialect.name, selects=lambda name: name not in seen))
                    survey(sandbox, seen, tallies[dialect.name])
        except Diagnostic as problem:
            print(f"{path.name}: skipped: {problem.message}", file=sys.stderr)
    rows = {f"`{name}`": tallies[name] for name in sorted(tallies) if tallies[name]["defined"]}
    print(f"| dialect | {' | '.join(COLUMNS)} |\n| --- |{' ---: |' * len(COLUMNS)}")
    for name, tally in (rows | {"all": sum(rows.values(), Counter[str]())}).items():
        print(f"| {name} | {' | '.join(f'{tally[column]:,}' for column in COLUMNS)} |")


if __name__ == "__main__":
    main()
