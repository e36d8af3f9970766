"""Dialects, and which of those in a file a command is about."""

from __future__ import annotations

from collections.abc import Iterable

from odsgen.diagnostics import Diagnostic, suggest
from odsgen.tablegen import Record, Records


class Dialect:
    def __init__(self, record: Record) -> None:
        if record["name"] is None:
            raise Diagnostic(f"dialect '{record.name}' has no name; add `let name = \"...\";`", record.location)
        self.record = record
        self.name: str = record["name"]
        self.summary: str = record.get("summary", "")
        self.description: str = record.get("description", "")


def members_of(records: Records) -> list[Record]:
    """The ops, and then the types and attributes, of every dialect."""
    return records.derived_from("Op") + records.derived_from("AttrOrTypeDef")


def dialect_of(member: Record) -> Record:
    dialect: Record = member["opDialect" if member.is_a("Op") else "dialect"]
    return dialect


def read_dialects(records: Records) -> dict[str, Dialect]:
    """Every dialect that a file defines or includes, by name."""
    return {dialect.name: dialect for dialect in map(Dialect, records.derived_from("Dialect"))}


def own_dialects(records: Records) -> list[Dialect]:
    """The dialects that the main file adds to. Where it only includes others, the one that comes last."""
    members = [(record, dialect) for record in members_of(records) if (dialect := dialect_of(record))]
    declared = [(record, record) for record in records.derived_from("Dialect")]
    for candidates in (members, declared):
        if own := _distinct(dialect for record, dialect in candidates if record.location.source is records.main):
            return own
    with_ops = [(record, dialect) for record, dialect in members if record.is_a("Op")]
    return _distinct(dialect for _, dialect in (with_ops or declared)[-1:])


def select_dialect(records: Records, name: str | None = None) -> Dialect | None:
    """The dialect called `name`, or by default the file's own; None if the file knows no dialect."""
    if name:
        dialects = read_dialects(records)
        if name not in dialects:
            hint = suggest(name, dialects) or f"; it has {_listed(dialects.values()) or 'none'}"
            raise Diagnostic(f"{records.main.name} has no dialect named '{name}'{hint}")
        return dialects[name]
    own = own_dialects(records)
    if len(own) > 1:
        message = f"when more than 1 dialect is present, one must be selected via '--dialect': {_listed(own)}"
        raise Diagnostic(message, own[1].record.location)
    return own[0] if own else None


def _distinct(records: Iterable[Record]) -> list[Dialect]:
    return [Dialect(record) for record in {record["name"]: record for record in records}.values()]


def _listed(dialects: Iterable[Dialect]) -> str:
    return ", ".join(f"'{dialect.name}'" for dialect in dialects)
