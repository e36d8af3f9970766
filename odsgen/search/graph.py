"""The .td files under the include folders, and which includes which. Each goes by its real path."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache as memoized

from odsgen import cache
from odsgen.diagnostics import Diagnostic, Source
from odsgen.files import defs_dir
from odsgen.search.listing import Stamp, stamps, td_files
from odsgen.search.outline import Outline, read_outline


class IncludeGraph:
    def __init__(self, folders: Sequence[str]) -> None:
        self.folders = folders
        self.outlines: dict[str, Outline] = {}
        self.includes: dict[str, list[str]] = {}
        self.includers: dict[str, list[str]] = {}
        self.incomplete: set[str] = set()
        """The files that have an include which is nowhere."""
        self.folder_number: dict[str, int] = {}
        """Of the first folder that lists each file."""
        self.unlisted: dict[str, Stamp] = {}
        """Where else an include was found or sought, such as among the bundled files or as a `.td.inc`."""
        self._closures: dict[str, set[str]] = {}
        self._listed: set[str] = set()
        self.real_path: Callable[[str], str] = memoized(os.path.realpath)
        self._bundled = os.fspath(defs_dir())
        for number, folder in enumerate(folders):
            files = td_files(folder)
            self._listed.update(files)
            new = [path for path in map(self.real_path, files) if path not in self.outlines]
            self.folder_number |= dict.fromkeys(new, number)
            self.outlines |= _cached_outlines(folder, new)
        self._follow_includes()

    def _follow_includes(self) -> None:
        pending = list(self.outlines)
        while pending:
            path = pending.pop()
            found = [self._find(name, path) for name in self.outlines[path].includes]
            self.includes[path] = list(filter(None, found))
            if None in found:
                self.incomplete.add(path)
            for included in self.includes[path]:
                self.includers.setdefault(included, []).append(path)
                if included not in self.outlines:
                    self.outlines[included] = _outline_of(included)
                    pending.append(included)

    def _find(self, name: str, includer: str) -> str | None:
        for folder in (*self.folders, os.path.dirname(includer), self._bundled):
            path = os.path.join(folder, name)
            if path in self._listed:
                return self.real_path(path)
            is_listable = name.endswith(".td") and "/." not in f"/{name}" and folder != self._bundled
            if not is_listable or os.path.isfile(path):
                if path not in self.unlisted:
                    self.unlisted |= stamps([path])
                if os.path.isfile(path):
                    return self.real_path(path)
        return None

    def hider(self, path: str) -> str | None:
        """The file that an include reaches in place of this one, as an earlier folder has it under the same name."""
        if number := self.folder_number.get(path):
            name = os.path.relpath(path, self.real_path(self.folders[number]))
            earlier = (os.path.join(folder, name) for folder in self.folders[:number])
            return next((self.real_path(each) for each in earlier if each in self._listed), None)
        return None

    def closure(self, path: str) -> set[str]:
        """A file, and all that it includes at any depth."""
        if path not in self._closures:
            self._closures[path] = _reachable([path], self.includes)
        return self._closures[path]

    def outermost(self, paths: Iterable[str]) -> list[str]:
        """Those that no other of them includes."""
        roots: list[str] = []
        for path in sorted(paths, key=lambda path: (-len(self.closure(path)), path)):
            if not any(path in self.closure(root) for root in roots):
                roots.append(path)
        return sorted(roots)

    def all_includers(self, path: str) -> set[str]:
        return _reachable([path], self.includers) - {path}

    def surroundings(self, path: str) -> set[str]:
        """What a file may see when another includes it."""
        return _reachable(self.all_includers(path), self.includes)


def _reachable(starts: Iterable[str], edges: Mapping[str, list[str]]) -> set[str]:
    seen, pending = set(), list(starts)
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            pending += edges.get(path, ())
    return seen


def _cached_outlines(folder: str, paths: list[str]) -> dict[str, Outline]:
    """Reads only the files that have changed."""
    entry = cache.key(cache.own_code(), "outlines", folder)
    earlier = cache.fetch_value(entry) or {}
    now = {}
    for path, stamp in stamps(paths).items():
        is_unchanged = path in earlier and earlier[path][0] == stamp
        now[path] = earlier[path] if is_unchanged else (stamp, tuple(_outline_of(path)))
    if now != earlier:
        cache.store_value(entry, now)
    return {path: Outline(*outline) for path, (_, outline) in now.items()}


def _outline_of(path: str) -> Outline:
    try:
        return read_outline(Source.read(path).text)
    except Diagnostic:
        return read_outline("")  # a dialect that includes it reports why
