"""Reads a whole file of bytecode: its header, and its sections in the order that they need each other."""

from __future__ import annotations

from odsgen import ir
from odsgen.diagnostics import BYTECODE_MAGIC, Diagnostic, warn
from odsgen.ir.bytecode.cursor import Cursor
from odsgen.ir.bytecode.entity_reader import EntityTables
from odsgen.ir.bytecode.layout import LATEST, PRODUCER, Section, Version
from odsgen.ir.bytecode.op_reader import OpName, OpReader
from odsgen.ir.bytecode.resources import read_resources
from odsgen.ir.syntax.reading import ExternalResources

_REQUIRED = (Section.STRINGS, Section.DIALECTS, Section.ENTITIES, Section.ENTITY_SIZES, Section.IR)
_RESOURCE_SECTIONS = (Section.RESOURCE_SIZES, Section.RESOURCES)


def read_bytecode(name: str, data: bytes) -> tuple[ir.Block, ExternalResources]:
    """The ops at the top of a file that starts with the magic number. Large constants are views of `data`."""
    with Cursor(name, data, len(BYTECODE_MAGIC), len(data)) as file:
        version, producer = file.varint(), file.nul_terminated()
        if version > LATEST:
            raise Diagnostic(f"bytecode version {version} is newer than the current version {LATEST}")
        sections = _sections(file, version)
    try:
        return _read_sections(sections, version, producer)
    except Diagnostic as problem:
        if producer != PRODUCER:
            problem.note(f"in bytecode version {version} produced by: {producer[:200]}")
        raise


def _sections(file: Cursor, version: int) -> dict[Section, Cursor]:
    sections = {}
    while file.remaining:
        section, size = file.section_header()
        if section in sections:
            raise Diagnostic(f"duplicate top-level section: {section.title}")
        sections[section] = file.part(size)
    required = [*_REQUIRED, *([Section.PROPERTIES] if version >= Version.PROPERTIES else [])]
    if not sections.keys().isdisjoint(_RESOURCE_SECTIONS):
        required += _RESOURCE_SECTIONS
    for section in required:
        if section not in sections:
            raise Diagnostic(f"missing data for top-level section: {section.title}")
    return sections


def _read_sections(sections: dict[Section, Cursor], version: int, producer: str) -> tuple[ir.Block, ExternalResources]:
    tables = EntityTables(sections[Section.STRINGS])
    if producer == PRODUCER:
        tables.distinct_attributes = {}
    with sections[Section.DIALECTS] as section:
        dialects = [_dialect(section, version, tables) for _ in range(section.count())]
        names = _op_names(section, version, tables, dialects)
    tables.read_sizes(sections[Section.ENTITY_SIZES], sections[Section.ENTITIES], dialects)
    external: ExternalResources = {}
    if Section.RESOURCES in sections:
        external = read_resources(sections[Section.RESOURCE_SIZES], sections[Section.RESOURCES], tables, dialects)
    properties = _property_bounds(sections[Section.PROPERTIES]) if Section.PROPERTIES in sections else []
    return OpReader(sections[Section.IR], version, tables, names, properties).read(), external


def _dialect(section: Cursor, version: int, tables: EntityTables) -> str:
    index, is_versioned = section.flagged_varint() if version >= Version.DIALECT_VERSIONS else (section.varint(), False)
    name = tables.string(index)
    if is_versioned:
        warn(f"ignoring the version of dialect '{name}': its ops are read as they are defined today", section.location)
        section.skip(section.size_of_section(Section.DIALECT_VERSION))
    return name


def _op_names(section: Cursor, version: int, tables: EntityTables, dialects: list[str]) -> list[OpName]:
    if version >= Version.OPTIONAL_ARGUMENT_LOCATIONS:
        section.count()  # of all the names, for readers that reserve room
    names = []
    while section.remaining > 0:
        dialect = section.choice(dialects, "dialect")
        for number in section.numbers(section.varint()):
            index, was_registered = divmod(number, 2) if version >= Version.PROPERTIES else (number, False)
            names.append(OpName(dialect, tables.string(index), bool(was_registered)))
    return names


def _property_bounds(section: Cursor) -> list[tuple[int, int]]:
    with section:
        count = section.count() if section.remaining else 0
        return [(section.skip(section.varint()), section.position) for _ in range(count)]
