"""Puts a dialect together from its files: all in one evaluation, less those that fail."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from odsgen.definition_files import Generated
from odsgen.diagnostics import Diagnostic, SourceLocation
from odsgen.installation import mark_found
from odsgen.search.index import DialectIndex

# Files that are built apart may give different ops one name in TableGen, as MLIR's transform dialect does.
_SAME_DEF_NAME = re.compile(r"def already exists: \w+Op")


class Assembly(NamedTuple):
    modules: list[Generated]
    """More than one only if some files cannot be evaluated together. The last has most of them."""
    warnings: list[Diagnostic]


class Assembler:
    """`generate` takes the files to evaluate, in order, and raises a Diagnostic if they give no module."""

    def __init__(self, index: DialectIndex, name: str, generate: Callable[[Sequence[str]], Generated]) -> None:
        self.index, self.graph, self.name, self.generate = index, index.graph, name, cache(generate)
        declaration = index.declarations[name][0]
        self.counts = index.members[declaration]
        files = {declaration.file, *self.counts}
        self.own = {path for path in files if self.graph.hider(path) not in files}
        self.candidates = self._first_candidates()
        self.tried = set(self.candidates)
        self.loaded: set[str] = set()
        self.read_apart: list[tuple[str, Diagnostic]] = []
        self.assembly = Assembly([], _ambiguity(index, name))
        # By location, since many files may include one mistake; each with the files that it has cost.
        self.failures: dict[str, tuple[Diagnostic, set[str]]] = {}

    def run(self) -> Assembly:
        while roots := self._outermost():
            if problem := self._problem_of(roots):
                self._set_one_aside(roots, problem)
            else:
                self._accept(roots)
        for root, problem in self.read_apart:
            if not _SAME_DEF_NAME.fullmatch(problem.message) or self._shares_an_op(self.generate((root,))):
                self._warn(problem, f"so {root} is read apart, and the other files of '{self.name}' win over it")
        for problem, files in self.failures.values():
            if lost := sorted(files & self.own - self.loaded):
                self._warn(problem, f"the dialect '{self.name}' goes without {', '.join(lost)}")
        return self.assembly

    def _shares_an_op(self, module: Generated) -> bool:
        return any(_op_names(module) & _op_names(each) for each in self.assembly.modules if each is not module)

    def _problem_of(self, roots: Sequence[str]) -> Diagnostic | None:
        try:
            self.generate(tuple(roots))
        except Diagnostic as problem:
            return problem
        return None

    def _accept(self, roots: Sequence[str]) -> None:
        self.assembly.modules.append(self.generate(tuple(roots)))
        self.loaded.update(*map(self.graph.closure, roots))
        self.candidates -= self.loaded

    def _set_one_aside(self, roots: Sequence[str], problem: Diagnostic) -> None:
        root = self._blamed(problem, roots)
        if len(roots) == 1 or str(problem.location) in self.failures:
            self._give_up(root, problem)
            return
        # A file that ends in the middle of a statement makes the next one fail.
        for suspect in (root, *roots[: roots.index(root)][-1:]):
            if own_problem := self._problem_of([suspect]):
                self._give_up(suspect, own_problem)
                return
        self._accept([root])
        self.read_apart.append((root, problem))

    def _give_up(self, root: str, problem: Diagnostic) -> None:
        self.candidates.discard(root)
        if str(problem.location) not in self.failures:
            includer = {self.index.nearest_includer(root)} - self.tried  # it may be valid only when included
            self.candidates |= includer
            self.tried |= includer
        self.failures.setdefault(str(problem.location), (problem, set()))[1].update(self.graph.closure(root))

    def _warn(self, problem: Diagnostic, consequence: str) -> None:
        self.assembly.warnings.append(as_warning(problem, consequence))

    def _first_candidates(self) -> set[str]:
        graph, own = self.graph, self.own
        # A file that only includes several of them knows the order in which they are valid.
        lists = {
            path
            for path in {includer for each in own for includer in graph.includers.get(each, ())}
            if not graph.outlines[path].definitions and path not in graph.incomplete
            if len(own.intersection(graph.includes[path])) > 1
        }
        candidates = (own | lists) - self.index.fragments
        for path in sorted(own & self.index.fragments):
            if not any(path in graph.closure(each) for each in candidates):
                candidates.add(self.index.nearest_includer(path))
        return candidates

    def _outermost(self) -> list[str]:
        """The one with most of the dialect comes first."""
        roots = self.graph.outermost(self.candidates)
        return sorted(roots, key=lambda root: -sum(self.counts.get(each, 0) for each in self.graph.closure(root)))

    def _blamed(self, problem: Diagnostic, roots: Sequence[str]) -> str:
        location = problem.location
        file = self.graph.real_path(location.source.name) if isinstance(location, SourceLocation) else None
        return next((root for root in roots if file in self.graph.closure(root)), roots[-1])


def _op_names(module: Generated) -> set[str]:
    return set(mark_found(module.instantiate()).DIALECT.operations)


def as_warning(problem: Diagnostic, consequence: str) -> Diagnostic:
    return Diagnostic(problem.message, problem.location, problem.notes, severity="warning").note(consequence)


def _ambiguity(index: DialectIndex, name: str) -> list[Diagnostic]:
    """The order of the folders decides between folders, but nothing that the user said decides within one."""
    chosen, *rivals = index.declarations[name]
    for rival in rivals:
        if index.folder_number(rival) == index.folder_number(chosen) and rival.file != chosen.file:
            message = f"the dialect '{name}' is taken from this file, but {rival.file} declares it too; --defs chooses"
            return [Diagnostic(message, chosen.file, severity="warning")]
    return []
