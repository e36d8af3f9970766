"""Writes a whole file of bytecode."""

from __future__ import annotations

from collections.abc import Collection

from odsgen import ir
from odsgen.diagnostics import BYTECODE_MAGIC, Diagnostic
from odsgen.ir.bytecode.emitter import Emitter, flagged
from odsgen.ir.bytecode.entity_writer import EntityNumbers, write_groups
from odsgen.ir.bytecode.layout import LATEST, PRODUCER, Section, Version
from odsgen.ir.bytecode.op_writer import OpWriter
from odsgen.ir.bytecode.resources import resource_sections
from odsgen.ir.syntax.reading import ExternalResources


def write_bytecode(op: ir.Operation, version: int | None, external_resources: ExternalResources) -> bytes:
    """`op` must verify. The sections that give out numbers are made before those that list what has one."""
    version = LATEST if version is None else version
    if not Version.FIRST <= version <= LATEST:
        raise Diagnostic(f"unsupported version requested {version}, must be in range [{Version.FIRST}, {LATEST}]")
    tables = EntityNumbers()
    ops = OpWriter(version, tables)
    sections = {Section.IR: ops.section(op)}
    sections[Section.ENTITY_SIZES], sections[Section.ENTITIES] = tables.entity_sections()
    sections[Section.RESOURCE_SIZES], sections[Section.RESOURCES] = resource_sections(tables, external_resources)
    sections[Section.DIALECTS] = _dialect_section(ops.classes, version, tables)
    sections[Section.STRINGS] = tables.string_section()
    if version >= Version.PROPERTIES:
        sections[Section.PROPERTIES] = _property_section(ops.properties)
    file = Emitter()
    file.raw(BYTECODE_MAGIC)
    file.varint(version)
    file.nul_terminated(PRODUCER)
    for section in sorted(sections):
        file.section(section, sections[section])
    return file.getvalue()


def _dialect_section(classes: Collection[type[ir.Operation]], version: int, tables: EntityNumbers) -> Emitter:
    names = []
    for cls in classes:
        dialect, _, name = cls.OPERATION_NAME.partition(".")
        number = tables.strings[name]
        if version >= Version.PROPERTIES:
            number = flagged(number, not issubclass(cls, ir.UnregisteredOp))
        names.append((tables.dialects[dialect if name else cls.OPERATION_NAME], number))
    section = Emitter()
    section.varint(len(tables.dialects))
    for dialect in tables.dialects:
        if version >= Version.DIALECT_VERSIONS:
            section.flagged_varint(tables.strings[dialect], False)
        else:
            section.varint(tables.strings[dialect])
    if version >= Version.OPTIONAL_ARGUMENT_LOCATIONS:
        section.varint(len(names))
    write_groups(section, names)
    return section


def _property_section(properties: Collection[bytes]) -> Emitter:
    section = Emitter()
    section.varint(len(properties))
    for encoded in properties:
        section.varint(len(encoded))
        section.raw(encoded)
    return section
