"""The include folders and macros of a file: from the flags, odsgen.toml and CMake's tablegen_compile_commands.yml."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from odsgen.configuration import configuration_for
from odsgen.diagnostics import Diagnostic, Source, collect

COMPILE_COMMANDS = "tablegen_compile_commands.yml"
_BUILD_FOLDERS = (".", "build*", "build/*", "cmake-build*")
_ENTRY = re.compile(r"""filepath:\s*(["']?)(?P<file>.*)\1\s*\n\s*includes: *(["']?)(?P<folders>.*)\3""")


class Settings(NamedTuple):
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    project: str | None = None  # the path of its odsgen.toml

    def joined(self, later: Settings) -> Settings:
        return Settings(
            tuple(dict.fromkeys(self.include_dirs + later.include_dirs)),
            tuple(dict.fromkeys(self.defines + later.defines)),
            self.project or later.project,
        )


@cache
def settings_for(path: str, flags: Settings) -> tuple[Settings, list[Diagnostic]]:
    """With what is wrong in the files that give them. A file that cannot be read adds nothing."""
    settings = flags
    with collect() as problems:
        for read in (_configured, _compiled):
            try:
                settings = settings.joined(read(path))
            except Diagnostic as problem:
                problems.append(problem)
    return settings, problems


def nearness(path: str, other: str) -> int:
    """How many leading components two paths share."""
    return len(os.path.commonprefix([path.split(os.sep), other.split(os.sep)]))  # noqa: RUF071 (these are lists)


def is_under(path: str, folders: Iterable[str]) -> bool:
    return any(Path(path).is_relative_to(os.path.realpath(folder)) for folder in folders)


def _configured(path: str) -> Settings:
    file, include_dirs, defines = configuration_for(path)
    return Settings(tuple(include_dirs), tuple(defines), file)


def _compiled(path: str) -> Settings:
    """A file that CMake does not list takes the folders of the listed ones nearest to it."""
    for folder in Path(path).parents:
        databases = (each for build in _BUILD_FOLDERS for each in sorted(folder.glob(f"{build}/{COMPILE_COMMANDS}")))
        for database in databases:
            entries = list(_entries(database))
            if folder != database.parent:  # a folder far above may hold the build of another project
                entries = [(file, dirs) for file, dirs in entries if folder in Path(file).parents]
            if entries:
                best = max(nearness(path, file) for file, _ in entries)
                return Settings(tuple(each for file, dirs in entries if nearness(path, file) == best for each in dirs))
    return Settings()


def _entries(database: Path) -> Iterator[tuple[str, list[str]]]:
    for entry in _ENTRY.finditer(Source.read(database).text):
        folders = [os.path.normpath(database.parent / each) for each in entry["folders"].split(";") if each]
        yield os.path.realpath(database.parent / entry["file"]), folders
