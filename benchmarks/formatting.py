"""Formats every .td file under some folders, checks that nothing is lost, and counts the lines that change.

A file fails if its tokens or comments differ afterwards, or if a second run changes it. With `--tblgen`, it also
fails if that program prints other records for it. No file is rewritten.
"""

from __future__ import annotations

import argparse
import difflib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from odsgen.diagnostics import Diagnostic, Source
from odsgen.tablegen.formatter import format_source

# Not the formatter's own lexer, so that a mistake is not shared.
WORD = re.compile(
    r"""//.* | /\*(?s:.*?)\*/ | \[\{(?s:.*?)\}\] | "(?:[^"\\\n]|\\.)*"
      | ^[ \t]*\#(?:ifn?def|define)[ \t]+\w+ | ^[ \t]*\#(?:else|endif)\b | [-+$!]?\w+ | \.\.\. | \S""",
    re.VERBOSE | re.MULTILINE,
)


def words(text: str) -> list[str]:
    return [word.lstrip(" \t") for word in WORD.findall(text)]


def changed_lines(before: str, after: str) -> int:
    difference = difflib.unified_diff(before.splitlines(), after.splitlines(), n=0)
    return sum(line.startswith("-") for line in list(difference)[2:])


def records(command: list[str], text: str) -> bytes | None:
    done = subprocess.run(command, input=text.encode(errors="surrogateescape"), capture_output=True, check=False)
    return None if done.returncode else done.stdout


def check(path: Path, tblgen: list[str], counts: Counter[str]) -> None:
    source = Source.read(path)
    text = format_source(source)
    if words(text) != words(source.text):
        raise Diagnostic("its tokens or comments changed", source.name)
    if format_source(Source(source.name, text)) != text:
        raise Diagnostic("a second run changes it", source.name)
    counts["lines"] += source.text.count("\n")
    counts["lines after"] += text.count("\n")
    counts["lines changed"] += changed_lines(source.text, text)
    counts["files changed"] += text != source.text
    if tblgen and text != source.text:
        command = [*tblgen, f"-I{path.parent}"]
        before = records(command, source.text)
        counts["not evaluated" if before is None else "records compared"] += 1
        if before is not None and before != records(command, text):
            raise Diagnostic("its records changed", source.name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--tblgen", metavar="PROGRAM", help="such as llvm-tblgen-22")
    parser.add_argument("-I", dest="include_dirs", action="append", default=[], metavar="DIR", help="for --tblgen")
    arguments = parser.parse_args()
    tblgen = [arguments.tblgen, *(f"-I{each}" for each in arguments.include_dirs)] if arguments.tblgen else []
    status = 0
    for folder in arguments.folders:
        counts = Counter({"files": 0, "failed": 0})
        for path in sorted(folder.rglob("*.td")):
            counts["files"] += 1
            try:
                check(path, tblgen, counts)
            except Diagnostic as problem:
                counts["failed"] += 1
                print(problem, file=sys.stderr)
        print(f"{folder}: {', '.join(f'{count} {name}' for name, count in counts.items())}")
        status |= counts["failed"] > 0 or counts["files"] == 0
    return status


if __name__ == "__main__":
    sys.exit(main())
