"""What a name in a .td file refers to. The text decides where it can, so a broken file has answers too."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from odsgen.diagnostics import Source
from odsgen.files import defs_dir
from odsgen.lsp.messages import Document, Span
from odsgen.lsp.problems import token_at
from odsgen.lsp.td.evaluation import Unit, current_unit, last_good_unit
from odsgen.lsp.td.outline import Declaration, Outline, Statement, outline_of
from odsgen.tablegen import Dag, Record

DOLLAR_NAME = re.compile(r"\$\w+")
PART_FIELDS = ("arguments", "results", "regions", "successors", "parameters")
_TYPES = ("class", "multiclass", "deftype")
_VALUES = ("def", "defvar", "defset", "defm")


class Found(NamedTuple):
    source: Source
    declaration: Declaration

    @property
    def span(self) -> Span:
        token = outline_of(self.source.text).tokens[self.declaration.token]
        return Span(self.source, token.start, token.end)


class Names:
    """Resolves names as the unit of one document sees them. `more` are files that it does not include."""

    def __init__(self, document: Document, more: Mapping[str, Source] = {}) -> None:
        self._more = more
        self.document = document
        self.unit = current_unit(document)
        self.source = self.unit.sources.get(document.source.name, document.source)
        self.declared = cache(self._declared)

    @cached_property
    def units(self) -> list[Unit]:
        """The present one, and the last good one if it is broken."""
        earlier = last_good_unit(self.document) if self.unit.errors else None
        return [self.unit, earlier] if earlier else [self.unit]

    @cached_property
    def sources(self) -> dict[str, Source]:
        """A file stays among them while the include that brought it is being edited."""
        return self.unit.sources | self.units[-1].sources | self.unit.sources | dict(self._more)

    # Words

    def word(self, source: Source, number: int) -> Found | None:
        outline = outline_of(source.text)
        name, statement = outline.text(number), outline.statement_at(number)
        own = [Found(source, each) for each in outline.declarations.get(name, ())]
        if itself := next((each for each in own if each.declaration.token == number), None):
            return itself
        if outline.text(number - 1) == ".":
            return self.field(self.classes_of_value(source, number - 2), name) or self._only_field(name)
        if number in statement.assigned:
            return next(filter(None, (self.field([(source, each)], name) for each in self.set_by(statement))), None)
        if outline.text(number + 1) == "=" and (template := self.template_around(source, number)):
            return self.member(template.source, template.declaration.statement, name, "parameter")
        if _stands_for_type(outline, statement, number):
            return self.declared(name, _TYPES, source)
        visible = [each for each in own if is_visible(each.declaration, number)]
        record = statement.outer if statement.is_in_body else None
        inherited = self.field(self.lineage([(source, record)])[1:], name) if record else None
        # An inherited field hides a template argument.
        if visible and not (inherited and visible[-1].declaration.keyword == "parameter"):
            return visible[-1]
        return inherited or self.declared(name, _VALUES, source) or self.declared(name, _TYPES, source)

    def _declared(self, name: str, keywords: tuple[str, ...], near: Source | None = None) -> Found | None:
        """A global. A class that is declared ahead is found where it is defined."""
        sources = [*([near] if near else []), *self.sources.values()]
        pattern = re.compile(rf"(?:class|def\w*|>)\s+{re.escape(name)}\b")
        found = [
            Found(source, each)
            for source in sources
            if name in source.text and pattern.search(source.text)
            for each in outline_of(source.text).declarations.get(name, ())
            if each.scope is None and each.keyword in keywords
        ]
        return max(found, key=lambda each: each.declaration.statement.last > each.declaration.token + 1, default=None)

    def lineage(self, records: Iterable[tuple[Source, Statement]]) -> list[tuple[Source, Statement]]:
        """These, and then all their classes."""
        lineage = list(records)
        for source, statement in lineage:
            for number in statement.parents:
                parent = self.declared(outline_of(source.text).text(number), _TYPES, source)
                if parent and all(parent.declaration.statement is not each for _, each in lineage):
                    lineage.append((parent.source, parent.declaration.statement))
        return lineage

    def field(self, records: Iterable[tuple[Source, Statement]], name: str) -> Found | None:
        return next(filter(None, (self.member(*each, name, "field") for each in self.lineage(records))), None)

    def member(self, source: Source, record: Statement, name: str, keyword: str) -> Found | None:
        declarations = outline_of(source.text).declarations.get(name, ())
        return next((Found(source, it) for it in declarations if it.scope is record and it.keyword == keyword), None)

    def _only_field(self, name: str) -> Found | None:
        """For a value whose class the text does not tell."""
        sources = (source for source in self.sources.values() if name in source.text)
        found = [Found(it, each) for it in sources for each in outline_of(it.text).declarations.get(name, ())]
        fields = [each for each in found if each.declaration.keyword == "field"]
        return fields[0] if len(fields) == 1 else None

    def set_by(self, let: Statement) -> list[Statement]:
        """The classes and defs whose fields a `let` sets."""
        if let.is_in_body:
            return [let.outer] if let.outer else []
        return [each for each in let.walk() if each.parents]

    def template_around(self, source: Source, number: int) -> Found | None:
        outline = outline_of(source.text)
        opener = outline.opener(number)
        if opener is None or outline.text(opener) != "<":
            return None
        return self.declared(outline.text(opener - 1), _TYPES, source)

    def classes_of_value(self, source: Source, last: int) -> list[tuple[Source, Statement]]:
        """For the value that ends at this token: a name, `Class<...>` or `!cast<Class>(...)`."""
        outline = outline_of(source.text)
        opener = outline.partners.get(last, last)
        if outline.text(last) == ">":
            found = self.declared(outline.text(opener - 1), _TYPES, source)
        elif outline.text(last) == ")" and outline.text(opener - 4) == "!cast":
            found = self.declared(outline.text(opener - 2), _TYPES, source)
        elif last >= 0 and outline.tokens[last].kind == "word":
            found = self.word(source, last)
            if found and found.declaration.type:
                found = self.declared(found.declaration.type, _TYPES, found.source)
        else:
            found = None
        return [(found.source, found.declaration.statement)] if found else []

    # What only evaluation tells

    def record_named(self, name: str) -> Record | None:
        found = (unit.world.defs.get(name) for unit in self.units)
        return next(filter(None, found), None)

    def records_of(self, source: Source, statement: Statement) -> list[Record]:
        """Those that a def gives, that derive from a class, or that a `let ... in` holds."""
        outline = outline_of(source.text)
        name = outline.text(statement.name[0]) if len(statement.name) == 1 else ""
        if statement.keyword == "class":
            return next(filter(None, (unit.records.derived_from(name) for unit in self.units)), [])
        if statement.keyword not in ("def", "defm"):
            return [record for each in statement.children for record in self.records_of(source, each)]
        offsets = [outline.tokens[each].start for each in (*statement.name[:1], statement.first, *statement.parents)]
        records = dict.fromkeys(record for offset in offsets for record in self.unit.records_at(source, offset))
        return list(records) or list(filter(None, [self.record_named(name)]))

    # $names

    def dollar_names(self, source: Source, number: int) -> Iterator[tuple[str, Span]]:
        """The `$names` that a token's statement can use, each with where it is bound."""
        outline = outline_of(source.text)
        statement = outline.statement_at(number)
        owner = statement.record or statement
        written = [each for each in range(owner.first, owner.last + 1) if outline.tokens[each].kind == "dollar"]
        inherited = [name for record in self.records_of(source, owner) for name in _part_names(record)]
        if inherited or any(outline.text(name) in PART_FIELDS for let in owner.walk() for name in let.assigned):
            written = [each for each in written if _is_part(outline, each)]  # and not a builder's parameter
        for each in written:
            yield outline.text(each), Span(source, outline.tokens[each].start, outline.tokens[each].end)
        yield from inherited

    def dollar_name(self, source: Source, number: int, span: Span) -> list[Span]:
        """A format in a class may get the name from each of its defs. In a pattern, the first mention binds it."""
        outline = outline_of(source.text)
        statement = outline.statement_at(number)
        if outline.tokens[number].kind == "dollar" and statement.assigned:
            return [span]
        bound = {(it.path, it.start): it for name, it in self.dollar_names(source, number) if name == span.text}
        is_in_def = statement.record is not None and statement.record.keyword == "def"
        return list(bound.values())[:1] if is_in_def else list(bound.values())

    # Includes

    def include_folders(self) -> list[str]:
        version = self.unit.version
        return [*version.settings.include_dirs, os.path.dirname(version.root), os.fspath(defs_dir())]

    def included(self, name: str) -> str | None:
        paths = (os.path.join(folder, name) for folder in self.include_folders())
        return next((os.path.realpath(path) for path in paths if os.path.isfile(path)), None)


def is_visible(local: Declaration, number: int) -> bool:
    return local.scope is not None and local.token < number <= local.scope.last


def _stands_for_type(outline: Outline, statement: Statement, number: int) -> bool:
    is_in_angles = outline.text(number - 1) == "<" and outline.text(number - 2).startswith(("list", "!", "]"))
    following = outline.tokens[number + 1]
    is_declaring = following.kind == "word" and any(
        each.token == number + 1 and each.type for each in outline.declarations.get(following.text, ())
    )
    return number in statement.parents or following.text == "<" or is_in_angles or is_declaring


def _is_part(outline: Outline, number: int) -> bool:
    """Whether a `$name` is in the value of `let arguments` or its like."""
    assigned = [each for each in outline.statement_at(number).assigned if each < number]
    return bool(assigned) and outline.text(assigned[-1]) in PART_FIELDS


def _part_names(record: Record) -> Iterator[tuple[str, Span]]:
    for dag in (record.values.get(field) for field in PART_FIELDS):
        for name in filter(None, dag.names if isinstance(dag, Dag) else ()):
            position = getattr(name, "position", None)  # a computed name has none
            location = record.location if position is None else record.sources.location_at(position - 1)
            yield f"${name}", token_at(location)
