"""The files that include a .td file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from odsgen.diagnostics import Diagnostic, Source
from odsgen.lsp import unsaved
from odsgen.lsp.messages import Version
from odsgen.search import Search
from odsgen.search.outline import read_outline


def includers_of(path: str, version: Version) -> dict[str, Source]:
    """At any remove, the nearest first. They are sought in the include folders, and beside the open files."""
    settings, includers = version.settings, {}
    with unsaved.reading(version.texts):
        graph = Search(settings.include_dirs, settings.defines).index.graph
        indexed = sorted(graph.all_includers(path), key=lambda each: (len(graph.closure(each)), each))
        for includer in (*indexed, *_among_neighbours(path, [path, *dict(version.texts)])):
            with suppress(Diagnostic):
                includers[includer] = Source.read(includer)
    return includers


def _among_neighbours(path: str, files: list[str]) -> Iterator[str]:
    """It looks one folder up, but walks none, since a file may lie in a home folder."""
    included: dict[str, set[str]] = {}
    folders = {*(Path(file).parent for file in files), Path(path).parent.parent}
    for neighbour in sorted(each for folder in folders for each in folder.glob("*.td")):
        with suppress(Diagnostic):
            names = read_outline(Source.read(neighbour).text).includes
            included[os.path.realpath(neighbour)] = set(map(os.path.basename, names))
    reached = [path]
    for file in reached:
        reached += [each for each, names in included.items() if os.path.basename(file) in names and each not in reached]
    yield from reached[1:]
