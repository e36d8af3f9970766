"""Symbols: ops that other ops refer to by name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from odsgen.ir import traits
from odsgen.ir.builtin.attributes import StringAttr, SymbolRefAttr
from odsgen.ir.uniqued import Attribute

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation

VISIBILITIES = ("public", "private", "nested")


def symbol_name(op: Operation) -> str | None:
    name = op.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def symbol_visibility(op: Operation) -> str:
    """`public`, `private` or `nested`."""
    visibility = op.attributes.get("sym_visibility")
    return visibility.value if isinstance(visibility, StringAttr) else "public"


def nearest_symbol_table(op: Operation) -> Operation | None:
    """`op` itself if it is a symbol table, or else the nearest one around it."""
    table: Operation | None = op
    while table is not None and not table.has_trait(traits.SymbolTable):
        table = table.parent
    return table


def symbol_references(op: Operation) -> Iterator[SymbolRefAttr]:
    """The references in the attributes of `op`, at any depth."""
    return chain.from_iterable(map(_references_in, reversed(op.attributes.values())))


@lru_cache(maxsize=4096)
def _references_in(attribute: Attribute) -> tuple[SymbolRefAttr, ...]:
    found: list[SymbolRefAttr] = []
    pending: list[object] = [attribute]
    while pending:
        item = pending.pop()
        if isinstance(item, SymbolRefAttr):
            found.append(item)
        elif isinstance(item, Attribute):
            pending += [getattr(item, name) for name in item.PARAMETERS]
        elif isinstance(item, tuple):
            pending += item
    return tuple(found)


class SymbolTables:
    """Looks symbols up. It reads each table once, so make a new one after adding or renaming a symbol."""

    def __init__(self) -> None:
        self._tables: dict[Operation, dict[str, Operation]] = {}

    def symbols(self, table: Operation) -> dict[str, Operation]:
        """The symbols directly in `table`."""
        if table not in self._tables:
            ops = (op for region in table.regions for block in region.blocks for op in block)
            self._tables[table] = {name: op for op in ops if (name := symbol_name(op)) is not None}
        return self._tables[table]

    def keep_only(self, tables: Iterable[Operation]) -> None:
        """Forgets the other tables, which may have changed."""
        self._tables = {table: self._tables[table] for table in tables if table in self._tables}

    def lookup(self, user: Operation, reference: SymbolRefAttr | str) -> Operation | None:
        """What `reference` names in the symbol table nearest to `user`."""
        found = nearest_symbol_table(user)
        for name in (reference,) if isinstance(reference, str) else (reference.root, *reference.nested):
            if found is None or not found.has_trait(traits.SymbolTable):
                return None
            found = self.symbols(found).get(name)
        return found
