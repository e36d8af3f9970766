"""`ods-opt --missing-hooks`: the hooks that some files need, the most needed first."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from odsc.tools.missing_hooks.chunks import Chunk, Outcome, read_chunk
from odsc.tools.missing_hooks.ranking import Rank, rank
from odsgen.diagnostics import Diagnostic, Source, counted, report
from odsgen.files import write_atomically
from odsgen.progress import activity, progress

_ERRORS_SHOWN = 3
_OTHERS_SHOWN = 10  # so that those which block stay on the screen
_QUOTED = re.compile(r"['`\"].*['`\"]", re.DOTALL)


def list_missing_hooks(
    inputs: Sequence[str], output: str, split: Callable[[Source], Iterable[tuple[int, int]]]
) -> None:
    """Prints the ranking, and writes stubs to `output` unless that is `-`. `split` gives the chunks of a file."""
    if output != "-" and os.path.isfile(output) and os.path.getsize(output):
        raise Diagnostic(f"'{output}' exists, and may hold your hooks; pass it to --load, and give -o a new file")
    chunks: list[Chunk] = []
    with activity("reading"):
        for path in progress([file for each in inputs for file in _files(each)], os.path.basename):
            source = Source.read(path)
            chunks += filter(None, (read_chunk(source, start, end) for start, end in split(source)))
    blocking, others = rank(chunks)
    write_atomically("-", "".join(f"{line}\n" for line in _table(chunks, blocking, others)))
    _report_other_errors(chunks)
    if output != "-":
        from odsc.tools.missing_hooks.stubs import write_stubs

        write_stubs([*blocking, *others], output)


def _files(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    if files := sorted(str(file) for file in Path(path).rglob("*.mlir") if file.is_file()):
        return files
    raise Diagnostic(f"there is no .mlir file under '{path}'")


def _table(chunks: Sequence[Chunk], blocking: Sequence[Rank], others: Sequence[Rank]) -> Iterator[str]:
    outcomes = Counter(chunk.outcome for chunk in chunks)
    tally = ", ".join(f"{count} {outcome.value}" for outcome in Outcome if (count := outcomes[outcome]))
    yield counted(len(chunks), "chunk") + (tally and f": {tally}")
    if blocking:
        yield from ("", "blocks   alone  hook")
        yield from (f"{each.chunks:6}  {each.alone:6}  {each.label}" for each in blocking)
    if others:
        yield from ("", "chunks  skipped   hook")
        yield from (f"{each.chunks:6}  {each.skipped:8}  {each.label}" for each in others[:_OTHERS_SHOWN])
        if rest := others[_OTHERS_SHOWN:]:
            yield f"and {len(rest)} more that block nothing; -o FILE.py writes their stubs too"
    if not blocking and not others:
        yield "No missing hook was met."


def _report_other_errors(chunks: Sequence[Chunk]) -> None:
    """The commonest, since one may show a folder that -I lacks, or a mistake in a new hook."""
    alike: defaultdict[str, list[Diagnostic]] = defaultdict(list)
    for error in filter(None, (chunk.error for chunk in chunks)):
        alike[_QUOTED.sub("", error.message)].append(error)
    for first, *rest in sorted(alike.values(), key=len, reverse=True)[:_ERRORS_SHOWN]:
        message = f"{counted(1 + len(rest), 'chunk')} failed like this: {first.message}"
        report(Diagnostic(message, first.location, first.notes, "warning"))
