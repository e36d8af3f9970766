"""Evaluates a .td file past its mistakes: what is wrong is left out, and what only follows from it is not reported."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice, takewhile

from odsgen.diagnostics import Diagnostic, Source, collect, unsaved_texts
from odsgen.lalr import Node
from odsgen.lsp import unsaved
from odsgen.lsp.messages import Document, Version
from odsgen.lsp.td.includers import includers_of
from odsgen.lsp.td.outline import RECORDS, Statement, outline_of
from odsgen.tablegen import Preprocessor, Record, Records, limits, syntax
from odsgen.tablegen.definitions import Class, World
from odsgen.tablegen.evaluator import Evaluator
from odsgen.tablegen.preprocessor import Stretch
from odsgen.tablegen.sources import Failure

_MAX_SYNTAX_ERRORS = 50  # each costs another reading of the file
_INCLUDERS_TRIED = 3
_UNKNOWN_NAME = re.compile(r"(?:couldn't find (?:multi)?class|variable not defined:) '(\w+)'")

_Key = tuple[tuple[int, str], ...]
_evaluated_includes: dict[_Key, _Evaluator | None] = {}  # a worker inherits them, and a unit uses one up


class Unit:
    """A root file with all that it includes."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self.preprocessor = _Preprocessor(version)
        self.errors = self.preprocessor.errors
        self.lacks_text = bool(self.errors)
        self.lost_names: set[str] = set()
        self.damaged: set[int] = set()  # the positions of the classes and defs that lack a member
        self.sources = {os.path.realpath(source.name): source for source in self.preprocessor.files.values()}
        stretches, (key, count) = self.preprocessor.stretches, self.preprocessor.leading_includes()
        if evaluator := _evaluated_includes.pop(key, None):
            stretches = stretches[count:]
            # Its records have the same positions, and are to find this version's files by them.
            vars(evaluator.world.sources).update(vars(self.preprocessor.sources))
        evaluator = evaluator or _Evaluator(World(self.preprocessor.sources))
        self.world, evaluator.unit = evaluator.world, self
        with collect() as self.remarks:
            evaluator.run(self._tree(stretches))
        classes = evaluator.half_classes | self.world.classes
        self.records = Records(self.world.defs, classes, list(self.preprocessor.files.values()))

    def is_sound(self, record: Record) -> bool:
        """Whether it has all that its text and its classes say."""
        of_classes = (each.positions[0] for each in record.ancestors.values())
        return self.damaged.isdisjoint([record.positions[0], *of_classes])

    @cached_property
    def _by_location(self) -> dict[tuple[str, int], list[Record]]:
        by_location: dict[tuple[str, int], list[Record]] = {}
        for record in self.world.defs.values():
            for source, offset in map(self.world.sources.location_at, record.positions):
                by_location.setdefault((source.name, offset), []).append(record)
        return by_location

    def records_at(self, source: Source, offset: int) -> list[Record]:
        """Those made by the `def` or `defm` whose name stands there, or by the instance that does."""
        return self._by_location.get((source.name, offset), [])

    def fail(self, failure: Failure) -> None:
        unknown = _UNKNOWN_NAME.match(failure.message)
        if not unknown or not (self.lacks_text or unknown[1] in self.lost_names):
            self.errors.append(self.preprocessor.sources.explain(failure))

    def _tree(self, stretches: list[Stretch]) -> Node:
        """Leaves out one statement after another until the rest parses."""
        for attempt in range(_MAX_SYNTAX_ERRORS):
            try:
                return syntax.parse(stretches, self.preprocessor.is_edited)
            except Failure as failure:
                position = failure.position or 0
                source, offset = self.world.sources.location_at(position)
                is_at_end = failure.message.endswith("the end of the file")
                if not (is_at_end and (attempt or self.lacks_text)):
                    self.fail(failure)
                start, end = self._lose_statement(source, offset - 1 if is_at_end else offset)
                remaining = list(_without(stretches, position - offset, start, end))
                if remaining == stretches:
                    break
                stretches = remaining
        return ("start", 0)

    def _lose_statement(self, source: Source, offset: int) -> tuple[int, int]:
        """The bounds of the statement to blame for a syntax error."""
        outline = outline_of(source.text)
        number = max(outline.token_from(offset), 0)
        statement, before = outline.statement_at(number), outline.statement_at(number - 1)
        if statement.first == number and number and outline.text(number - 1) not in (";", "}", "{"):
            statement = before  # which is unfinished
        elif statement.first == number and before.record and _is_left_open(before.record, outline.text):
            statement = before
        if statement.outer is None:
            return min(outline.tokens[number].start, offset), max(outline.tokens[number].end, offset + 1)
        statement = statement.record or statement
        self.lost_names.update(outline.text(each.name[0]) for each in statement.walk() if _names_a_global(each))
        return outline.bounds(statement)


def _is_left_open(record: Statement, text_of: Callable[[int], str]) -> bool:
    return bool(record.children) and record.last == record.children[-1].last and text_of(record.last + 1) in RECORDS


def _names_a_global(statement: Statement) -> bool:
    return bool(statement.name) and statement.keyword != "field"


def _without(stretches: list[Stretch], base: int, start: int, end: int) -> Iterator[Stretch]:
    for each in stretches:
        if each.base != base:
            yield each
        else:
            parts = each._replace(end=min(each.end, start)), each._replace(start=max(each.start, end))
            yield from (part for part in parts if part.start < part.end)


class _Preprocessor(Preprocessor):
    def __init__(self, version: Version) -> None:
        super().__init__(version.settings.include_dirs, version.settings.defines)
        self.errors: list[Diagnostic] = []
        with unsaved.reading(version.texts):
            self._unsaved = set(unsaved_texts.values())
            try:
                self.run(Source.read(version.root))
            except Diagnostic as problem:
                self.errors.append(problem)
        self.files.setdefault(version.root, Source(version.root, ""))
        self.stretches = list(filter(syntax.has_tokens, self.stretches))

    def is_edited(self, stretch: Stretch) -> bool:
        return stretch.base == 0 or stretch.text in self._unsaved

    def leading_includes(self) -> tuple[_Key, int]:
        """The text that comes before any that is being edited, and how many stretches it has."""
        leading = list(takewhile(lambda each: not self.is_edited(each), self.stretches))
        return tuple((base + start, text[start:end]) for text, base, start, end in leading), len(leading)

    def include(self, name: str, position: int) -> None:
        try:
            super().include(name, position)
        except Failure as failure:
            if failure.position != position or not failure.message.startswith("could not find"):
                raise
            self.errors.append(self.sources.explain(failure))


class _Evaluator(Evaluator):
    """Until it is given a unit to report to, it stops at the first mistake."""

    unit: Unit | None = None

    def __init__(self, world: World) -> None:
        super().__init__(world)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), limits.PYTHON_FRAMES))
        self.half_classes: dict[str, Class] = {}

    def run(self, statements: Node) -> None:
        analyzer = self.analyzer
        state = analyzer.scope, analyzer.current_def, self.multiclass, self.overrides
        open_bodies, open_sets = len(self.bodies), len(self.sets)
        for statement in statements[2:]:
            try:
                super().run(("start", 0, statement))
            except Failure as failure:
                if self.unit is None:
                    raise
                self._lose(self.unit, statement, failure)
                analyzer.scope, analyzer.current_def, self.multiclass, self.overrides = state
                del self.bodies[open_bodies:], self.sets[open_sets:]

    def _lose(self, unit: Unit, statement: Node, failure: Failure) -> None:
        if not self._is_damaged_def(statement, unit.damaged):
            unit.fail(failure)
        unit.lost_names.update(_names_in(statement))
        if statement[0] == "define_class":
            _, position, name = statement[2]
            if name in self.world.classes and self.world.classes[name].positions[0] == position:
                self.half_classes[name] = self.world.classes.pop(name)

    def _is_damaged_def(self, statement: Node, damaged: set[int]) -> bool:
        if statement[0] != "define_record":
            return False
        _, position, name, parents, _ = statement
        named = [self.world.classes[token[2]] for _, _, token, *_ in parents[2:] if token[2] in self.world.classes]
        classes = (each for parent in named for each in parent.type.classes.values())
        return not damaged.isdisjoint([name[1] if name else position, *(it.positions[0] for it in classes)])

    def declare_field(self, position: int, *children: Node) -> None:  # type: ignore[override]
        self._member(super().declare_field, position, *children)

    def assign_field(self, position: int, *children: Node) -> None:  # type: ignore[override]
        self._member(super().assign_field, position, *children)

    def _member(self, run: Callable[..., None], position: int, *children: Node) -> None:
        scope = self.analyzer.scope
        try:
            run(position, *children)
        except Failure as failure:
            if self.unit is None:
                raise
            self.analyzer.scope = scope
            definition = scope.definition
            assert definition, "the grammar has fields only in bodies"
            if self.unit.damaged.isdisjoint(each.positions[0] for each in definition.ancestors.values()):
                self.unit.fail(failure.at(position))
            self.unit.damaged.add(definition.positions[0])


def _names_in(statement: Node) -> Iterator[str]:
    """The names that it was to define, with those of the statements inside."""
    yield from (child[2] for child in statement[2:4] if child and child[0] == "ID")
    for block in (child for child in statement[2:] if child and child[0] == "statements"):
        for inner in block[2:]:
            yield from _names_in(inner)


def evaluate_includes(versions: list[Version]) -> bool:
    """Does ahead of time the part of their evaluation that an edit leaves as it is. Says whether any is new."""
    earlier = dict(_evaluated_includes)
    _evaluated_includes.clear()
    for preprocessor in map(_Preprocessor, versions):
        key, count = preprocessor.leading_includes()
        if key in earlier:
            _evaluated_includes[key] = earlier[key]
        elif key not in _evaluated_includes:
            _evaluated_includes[key] = _flawless(preprocessor, count)
    return earlier.keys() != _evaluated_includes.keys()


def _flawless(preprocessor: _Preprocessor, count: int) -> _Evaluator | None:
    """None if there is anything to report, which is left to the unit."""
    evaluator = _Evaluator(World(preprocessor.sources))
    with suppress(Failure), collect() as remarks:
        evaluator.run(syntax.parse(preprocessor.stretches[:count]))
        return None if remarks else evaluator
    return None


@cache
def evaluated(version: Version) -> Unit:
    return Unit(version)


def current_unit(document: Document) -> Unit:
    """A file that is valid only when included is read through a file that includes it."""
    path = document.source.name
    earlier = document.definitions.get(path)
    version = Version(earlier.version.root if earlier else path, document.settings, document.texts)
    if path not in evaluated(version).sources:
        version = version._replace(root=path)
    unit = evaluated(version)
    was_checked_alone = earlier and (earlier.is_good or earlier.version.root != path)
    if not was_checked_alone and _unknown_names(unit):
        return _through_includer(version) or unit
    return unit


@cache
def _through_includer(version: Version) -> Unit | None:
    unknown_alone = _unknown_names(evaluated(version))
    for includer in islice(includers_of(version.root, version), _INCLUDERS_TRIED):
        unit = evaluated(version._replace(root=includer))
        if version.root in unit.sources and not unit.lacks_text and _unknown_names(unit) < unknown_alone:
            return unit
    return None


def _unknown_names(unit: Unit) -> int:
    return sum(1 for error in unit.errors if _UNKNOWN_NAME.match(error.message))


def last_good_unit(document: Document) -> Unit | None:
    earlier = document.definitions.get(document.source.name)
    return evaluated(earlier.version) if earlier and earlier.is_good else None
