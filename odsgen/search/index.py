"""Which files declare each dialect and add to it. It follows the names of classes, and evaluates almost nothing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.search.graph import IncludeGraph

_MEMBER_CLASSES = frozenset({"Op", "AttrOrTypeDef"})
_BASE_CLASSES = _MEMBER_CLASSES | {"Dialect", "Pattern"}


class Declaration(NamedTuple):
    """A def that derives from `Dialect`."""

    file: str
    record: str


class _Ancestry(NamedTuple):
    bases: set[str]  # among `_BASE_CLASSES`
    words: list[tuple[str, set[str]]]  # of each header on the way, with its file


class DialectIndex:
    def __init__(self, folders: Sequence[str], defines: Sequence[str] = ()) -> None:
        self.graph = IncludeGraph(folders)
        self.defines = defines
        self.declarations: dict[str, list[Declaration]] = {}
        """By the dialect's name. The first is the one that counts."""
        self.members: dict[Declaration, dict[str, int]] = {}
        """The files that add ops, types or attributes, each with about how many."""
        self.fragments: set[str] = set()
        """The files that use a class or a dialect which only their includers bring."""
        self.pattern_files: set[str] = set()
        self._class_files: dict[str, list[str]] = {}
        self._dialect_files: dict[str, list[str]] = {}
        self._ancestries: dict[tuple[str, str], _Ancestry] = {}
        self._surroundings: dict[str, set[str]] = {}
        for path, outline in self.graph.outlines.items():
            for name in outline.classes:
                self._class_files.setdefault(name, []).append(path)
        self._survey()
        for rivals in self.declarations.values():
            rivals.sort(key=lambda each: (self.folder_number(each), -sum(self.members[each].values()), each))

    def folder_number(self, declaration: Declaration) -> int:
        return self.graph.folder_number.get(declaration.file, len(self.graph.folders))

    def main_file(self, name: str) -> str:
        """The one that `--defs` would take for most of a dialect."""
        declaration = self.declarations[name][0]
        counts = self.members[declaration]
        path = max(counts, key=counts.__getitem__, default=declaration.file)
        return self.nearest_includer(path) if path in self.fragments else path

    def nearest_includer(self, path: str) -> str:
        """The smallest file that includes this one and may be valid alone; or else the file itself."""
        graph = self.graph
        includers = graph.all_includers(path) - self.fragments
        return min(includers, key=lambda each: (each in graph.incomplete, len(graph.closure(each)), each), default=path)

    def _survey(self) -> None:
        members: list[tuple[str, int, _Ancestry]] = []
        for path, outline in self.graph.outlines.items():
            for parents, (names, words) in outline.definitions.items():
                ancestry = self._ancestry(path, parents, words)
                if ancestry.bases & _MEMBER_CLASSES:
                    members.append((path, len(names), ancestry))
                elif "Pattern" in ancestry.bases:
                    self.pattern_files.add(path)
                elif "Dialect" in ancestry.bases:
                    for record, name in names.items():
                        self._declare(Declaration(path, record), name)
        for path, count, ancestry in members:
            for declaration in {each for file, words in ancestry.words for each in self._mentioned(file, words)}:
                self.members[declaration][path] = self.members[declaration].get(path, 0) + count

    def _declare(self, declaration: Declaration, stated_name: str | None) -> None:
        self.members[declaration] = {}
        self._dialect_files.setdefault(declaration.record, []).append(declaration.file)
        for name in [stated_name] if stated_name is not None else self._computed_names(declaration):
            self.declarations.setdefault(name, []).append(declaration)

    def _computed_names(self, declaration: Declaration) -> list[str]:
        from odsgen.tablegen import evaluate

        for path in (declaration.file, *self.graph.includers.get(declaration.file, ())[:1]):
            with suppress(Diagnostic):
                dialects = evaluate(path, self.graph.folders, self.defines).derived_from("Dialect")
                meant = [each for each in dialects if each.name == declaration.record]
                # A `defm` or a paste makes the record's own name differ from what is written.
                meant = meant or [each for each in dialects if each.name.startswith(declaration.record)]
                return [each["name"] for each in meant if each["name"]]
        return []

    def _ancestry(self, path: str, parents: Iterable[str], words: set[str]) -> _Ancestry:
        ancestry = _Ancestry(set(), [(path, words)])
        for parent in parents:
            if parent in _BASE_CLASSES:
                ancestry.bases.add(parent)
            if file := self._visible(path, self._class_files.get(parent, ())):
                inherited = self._class_ancestry(file, parent)
                ancestry.bases.update(inherited.bases)
                ancestry.words.extend(inherited.words if inherited.bases else ())
        return ancestry

    def _class_ancestry(self, path: str, name: str) -> _Ancestry:
        if (path, name) not in self._ancestries:
            self._ancestries[path, name] = _Ancestry(set(), [])  # a class that derives from itself ends here
            self._ancestries[path, name] = self._ancestry(path, *self.graph.outlines[path].classes[name])
        return self._ancestries[path, name]

    def _mentioned(self, path: str, words: set[str]) -> Iterator[Declaration]:
        for word in words:
            if word in self._dialect_files and (file := self._visible(path, self._dialect_files[word])):
                yield Declaration(file, word)
            for file in self._class_files.get(word, ()):  # a `defvar` may stand for a dialect
                parents, value = self.graph.outlines[file].classes[word]
                if not parents and file in self.graph.closure(path):
                    yield from self._mentioned(file, value & self._dialect_files.keys() - self._class_files.keys())

    def _visible(self, path: str, definers: Sequence[str]) -> str | None:
        """Which of the files that define one name is meant in `path`."""
        closure = self.graph.closure(path)
        file = next((each for each in definers if each in closure), None)
        if file or not definers:
            return file
        if path not in self._surroundings:
            self._surroundings[path] = self.graph.surroundings(path)
        if file := next((each for each in definers if each in self._surroundings[path]), None):
            self.fragments.add(path)
        return file
