"""The two sections of resources: builtin's blobs, and the groups that belong to tools."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.elements import Buffer
from odsgen.ir.bytecode.cursor import Cursor, item_at
from odsgen.ir.bytecode.emitter import Emitter
from odsgen.ir.bytecode.entity_reader import EntityTables
from odsgen.ir.bytecode.entity_writer import EntityNumbers
from odsgen.ir.bytecode.layout import ResourceKind
from odsgen.ir.syntax.reading import ExternalResources
from odsgen.ir.syntax.strings import blob_text, hex_bytes

MAX_ALIGNMENT = 2**24  # a file holds up to twice that in padding


class _Blob(NamedTuple):
    alignment: int
    data: Buffer


_Value = _Blob | bool | str | None  # None only declares a blob


def read_resources(sizes: Cursor, contents: Cursor, tables: EntityTables, dialects: list[str]) -> ExternalResources:
    """Returns the external resources, whose blobs are kept as MLIR's text has them, and adds builtin's to `tables`."""
    external: ExternalResources = {}
    with contents, sizes:
        for _ in range(sizes.count()):
            group = external.setdefault(tables.string(sizes.varint()), {})
            for key, value in _read_group(sizes, contents, tables):
                if value is None:
                    raise Diagnostic(f"the external resource '{key}' has no value")
                group[key] = blob_text(*value) if isinstance(value, _Blob) else value
        while sizes.remaining > 0:
            if (dialect := sizes.choice(dialects, "dialect")) != "builtin":
                raise Diagnostic(f"unexpected resources for dialect '{dialect}'")
            for key, value in _read_group(sizes, contents, tables):
                if isinstance(value, bool | str):
                    raise Diagnostic(f"expected the resource '{key}' to be a blob")
                tables.resources.append(ir.Resource(key, value.data, value.alignment) if value else ir.Resource(key))
    return external


def _read_group(sizes: Cursor, contents: Cursor, tables: EntityTables) -> Iterator[tuple[str, _Value]]:
    for _ in range(sizes.count()):
        key, size = tables.string(sizes.varint()), sizes.varint()
        kind = item_at(tuple(ResourceKind), sizes.byte(), "resource kind")
        with contents.part(size) as entry:
            value = _read_value(entry, kind, tables) if size else None
        yield key, value


def _read_value(entry: Cursor, kind: ResourceKind, tables: EntityTables) -> _Value:
    if kind is ResourceKind.BOOL:
        return bool(entry.byte())
    if kind is ResourceKind.STRING:
        return tables.string(entry.varint())
    alignment, size = entry.varint(), entry.varint()
    entry.align(alignment)
    return _Blob(alignment, entry.view(size))


def _from_text(value: str | bool) -> _Value:
    if isinstance(value, str) and (data := hex_bytes(value)) and len(data) >= 4:
        alignment = int.from_bytes(data[:4], "little")
        return _Blob(alignment, memoryview(data)[4:]) if alignment.bit_count() == 1 else value
    return value


def resource_sections(tables: EntityNumbers, external: ExternalResources) -> tuple[Emitter, Emitter]:
    """The sizes of the resources, and the resources."""
    sizes, contents = Emitter(), Emitter()

    def write_group(owner: int, entries: Mapping[str, _Value]) -> None:
        sizes.numbers((owner, len(entries)))
        for key, value in entries.items():
            start = contents.size
            kind = _write_value(contents, key, value, tables)
            sizes.numbers((tables.strings[key], contents.size - start))
            sizes.byte(kind)

    sizes.varint(len(external))
    for name, group in external.items():
        write_group(tables.strings[name], {key: _from_text(value) for key, value in group.items()})
    names = tables.printer.resources
    if resources := {**tables.resources, **names}:  # those that only a text mentions come last, as they need no number
        blobs = {names[it]: None if it.buffer is None else _Blob(it.alignment or 1, it.buffer) for it in resources}
        write_group(tables.dialects["builtin"], blobs)
    return sizes, contents


def _write_value(contents: Emitter, key: str, value: _Value, tables: EntityNumbers) -> ResourceKind:
    if isinstance(value, bool):
        contents.boolean(value)
        return ResourceKind.BOOL
    if isinstance(value, str):
        contents.varint(tables.strings[value])
        return ResourceKind.STRING
    if value is not None:
        if value.alignment > MAX_ALIGNMENT or value.alignment.bit_count() != 1:
            raise Diagnostic(f"the alignment of the resource '{key}' must be a power of two up to {MAX_ALIGNMENT}")
        contents.numbers((value.alignment, len(value.data)))
        contents.align(value.alignment)
        contents.raw(value.data)
    return ResourceKind.BLOB
