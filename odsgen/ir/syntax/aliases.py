"""Gives names such as `#map1` to what is printed.

A name depends on everything else in the file, so the printer writes numbered placeholders, which are filled in at
the end. That saves printing the file twice.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from odsgen.ir.builtin.attributes import AffineMapAttr, DistinctAttr, IntegerSetAttr, UnitAttr
from odsgen.ir.builtin.locations import Location
from odsgen.ir.builtin.types import TupleType
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.syntax.naming import sanitize
from odsgen.ir.uniqued import Type, Uniqued

MARK = "\0"  # stands on both sides of a placeholder; printed strings have it escaped
_REFERENCE, _DEFERRED, _DISTINCT = "r", "l", "d"  # the kinds of placeholder, by their first letter
_LONG_TUPLE = 16


def alias_stem(entity: Uniqued) -> str | None:
    """The name of the entity's alias before its number, if it should have one."""
    match entity:
        case AffineMapAttr():
            return "map"
        case IntegerSetAttr():
            return "set"
        case Location():
            return "loc"
        case DistinctAttr(referenced=referenced) if not isinstance(referenced, UnitAttr):
            return "distinct"
        case TupleType(types=types) if len(types) > _LONG_TUPLE:
            return "tuple"
    get_alias = getattr(entity, "get_alias", None)
    if not get_alias or not is_implemented(get_alias) or not (name := get_alias()):
        return None
    name = sanitize(name).replace(".", "2E")
    return f"{name}_" if name[-1].isdigit() else name


class Aliases:
    """The placeholders of one printed text."""

    def __init__(self) -> None:
        self.definitions: dict[Uniqued, str] = {}
        self.requested: dict[Uniqued, str] = {}  # the stems of those that get an alias, in MLIR's order of visit
        self.needed_early: set[Uniqued] = set()  # locations that must be defined ahead of the ops
        self._keys: dict[Uniqued, int] = {}
        self._entities: list[Uniqued] = []
        self._names: dict[Uniqued, str] = {}
        self._depths: dict[Uniqued, int] = {}
        self._distinct_numbers: dict[Uniqued, int] = {}

    def reference(self, entity: Uniqued) -> str:
        """Stands for the alias, or for the definition if none is requested in the end."""
        return self._placeholder(_REFERENCE, entity)

    def deferred_reference(self, location: Location) -> str:
        """Stands for an alias that may be defined after its use."""
        return self._placeholder(_DEFERRED, location)

    def distinct_number(self, attribute: DistinctAttr) -> str:
        return self._placeholder(_DISTINCT, attribute)

    def _placeholder(self, kind: str, entity: Uniqued) -> str:
        if entity not in self._keys:
            self._keys[entity] = len(self._entities)
            self._entities.append(entity)
        return f"{MARK}{kind}{self._keys[entity]}{MARK}"

    def complete(self, text: str) -> str:
        """Fills in the placeholders, and puts the definitions around the text."""
        if not self._entities:
            return text
        ordered = sorted(self.requested, key=lambda it: (self._depth(it), not isinstance(it, Type), self.requested[it]))
        self._assign_names(ordered)
        early = self._defined_early(text)
        before = "".join([self._definition(entity) for entity in ordered if entity in early])
        after = "".join([self._definition(entity) for entity in ordered if entity not in early])
        return "".join([self._fill(part) for part in (before, text, after)])

    def _assign_names(self, ordered: list[Uniqued]) -> None:
        counts: Counter[str] = Counter()
        for entity in ordered:
            stem = self.requested[entity]
            self._names[entity] = f"{'!' if isinstance(entity, Type) else '#'}{stem}{counts[stem] or ''}"
            counts[stem] += 1

    def _definition(self, entity: Uniqued) -> str:
        return f"{self._names[entity]} = {self.definitions[entity]}\n"

    def _defined_early(self, text: str) -> set[Uniqued]:
        early: set[Uniqued] = set()
        pending = [*self.needed_early, *self._referenced_by(text)]
        while pending:
            if (entity := pending.pop()) not in early:
                early.add(entity)
                pending += self._referenced_by(self.definitions[entity])
        return early

    def _referenced_by(self, text: str) -> list[Uniqued]:
        return [self._entities[int(key[1:])] for key in set(text.split(MARK)[1::2]) if key[0] == _REFERENCE]

    def _fill(self, text: str) -> str:
        parts = text.split(MARK)
        filled = {key: self._value(key) for key in dict.fromkeys(parts[1::2])}
        parts[1::2] = [filled[key] for key in parts[1::2]]
        return "".join(parts)

    def _value(self, key: str) -> str:
        entity = self._entities[int(key[1:])]
        if key[0] == _DISTINCT:
            return str(self._distinct_numbers.setdefault(entity, len(self._distinct_numbers)))
        return self._names.get(entity) or self._fill(self.definitions[entity])

    def _depth(self, entity: Uniqued) -> int:
        """How deep the aliases inside it lie. Shallow ones are defined first, so each comes before its uses."""
        if entity not in self._depths:
            parts = _entities_in(tuple(getattr(entity, name) for name in entity.PARAMETERS))
            inner = max(map(self._depth, parts), default=0)
            self._depths[entity] = inner + 1 if inner or entity in self.requested else 0
        return self._depths[entity]


def _entities_in(parameter: object) -> Iterator[Uniqued]:
    if isinstance(parameter, Uniqued):
        yield parameter
    elif isinstance(parameter, tuple):
        for part in parameter:
            yield from _entities_in(part)
