"""Writes the section that holds the ops, with their blocks and regions."""

from __future__ import annotations

from odsgen import ir
from odsgen.diagnostics import warn
from odsgen.ir.bytecode import layout
from odsgen.ir.bytecode.emitter import Emitter
from odsgen.ir.bytecode.entity_writer import DialectWriter, EntityNumbers, Numbering
from odsgen.ir.bytecode.layout import Section, Version
from odsgen.ir.bytecode.properties import ATTRIBUTE_KINDS, PropertyLayout
from odsgen.ir.origins import as_location, location_of_op
from odsgen.ir.traits import IsolatedFromAbove


class OpWriter:
    def __init__(self, version: int, tables: EntityNumbers) -> None:
        self.classes: Numbering[type[ir.Operation]] = Numbering()
        self.properties: Numbering[bytes] = Numbering()
        self._version = version
        self._tables = tables
        self._values: dict[ir.Value, int] = {}
        self._blocks: dict[ir.Block, int] = {}
        self._headers: dict[tuple[object, ...], tuple[int, list[int]]] = {}
        self._layouts: dict[type[ir.Operation], PropertyLayout] = {}
        self._warned: set[tuple[type[ir.Operation], str]] = set()

    def section(self, op: ir.Operation) -> Emitter:
        out = Emitter()
        out.flagged_varint(1, False)
        self._operation(out, op)
        return out

    def _operation(self, out: Emitter, op: ir.Operation) -> None:
        key = type(op), op.properties if isinstance(op, ir.UnregisteredOp) else None, *op.attributes.items()
        parts, header = self._headers.get(key) or self._headers.setdefault(key, self._header(op))
        numbers = [self._tables.attributes[op.location], *header]
        if op.results:
            parts |= layout.HAS_RESULTS
            numbers += [len(op.results), *[self._tables.types[result.type] for result in op.results]]
        try:
            if op.operands:
                parts |= layout.HAS_OPERANDS
                numbers += [len(op.operands), *map(self._values.__getitem__, op.operands)]
            if op.successors:
                parts |= layout.HAS_SUCCESSORS
                numbers += [len(op.successors), *map(self._blocks.__getitem__, op.successors)]
        except KeyError:
            raise op.op_error("uses a value or a block from outside the op that is written as bytecode") from None
        out.varint(self.classes[type(op)])
        out.byte(parts | layout.HAS_REGIONS if op.regions else parts)
        out.numbers(numbers)
        if op.regions:
            self._regions(out, op)

    def _header(self, op: ir.Operation) -> tuple[int, list[int]]:
        """Whether the op has attributes and properties, and the numbers of those that it has."""
        writer, attributes = DialectWriter(self._tables), op.attributes
        cls = type(op)
        properties = self._layouts.get(cls) or self._layouts.setdefault(cls, PropertyLayout(cls, self._version))
        if isinstance(op, ir.UnregisteredOp) and op.properties:
            if self._version < Version.PROPERTIES:
                raise op.op_error(f"has properties, which version {self._version} of the bytecode cannot hold")
            writer.varint(self._tables.attributes[op.properties])
        elif properties.can_encode(attributes):
            properties.write(writer, attributes)
            attributes = {name: value for name, value in attributes.items() if name not in properties.kinds}
        else:
            attributes = {name: value for name, value in attributes.items() if self._goes_as_attribute(op, name)}
        parts, numbers = 0, []
        if attributes:
            parts |= layout.HAS_ATTRIBUTES
            numbers.append(self._tables.attributes[ir.DictionaryAttr(attributes)])
        if writer.size:
            parts |= layout.HAS_PROPERTIES
            numbers.append(self.properties[writer.getvalue()])
        return parts, numbers

    def _goes_as_attribute(self, op: ir.Operation, name: str) -> bool:
        """Where properties cannot be encoded, MLIR drops a native one. We only drop what has its default value."""
        kinds = self._layouts[type(op)].kinds
        if name not in kinds or kinds[name] in ATTRIBUTE_KINDS:
            return True
        if op.attributes[name] is op.DEFAULTS.get(name):
            return False
        if (type(op), name) not in self._warned:
            self._warned.add((type(op), name))
            reason = "only C++ can encode this op's properties"
            if self._version < Version.PROPERTIES:
                reason = f"version {self._version} of the bytecode has no properties"
            message = f"{reason}, so '{name}' of '{op.OPERATION_NAME}' goes as an attribute"
            warn(f"{message}; only odsgen reads that back as a property", location_of_op(op))
        return True

    def _regions(self, out: Emitter, op: ir.Operation) -> None:
        is_isolated, outer = op.has_trait(IsolatedFromAbove), self._values
        out.flagged_varint(len(op.regions), is_isolated)
        inner = Emitter() if is_isolated and self._version >= Version.REGION_SECTIONS else out
        self._values = {} if is_isolated else outer
        for region in op.regions:
            self._region(inner, region)
        self._values = outer
        if inner is not out:
            out.section(Section.IR, inner)

    def _region(self, out: Emitter, region: ir.Region) -> None:
        out.varint(len(region.blocks))
        if not region.blocks:
            return
        values: list[ir.Value] = []
        for block in region.blocks:
            values += [*block.arguments, *[result for op in block for result in op.results]]
        out.varint(len(values))
        self._values.update({value: number for number, value in enumerate(values, len(self._values))})
        outer_blocks, self._blocks = self._blocks, {block: number for number, block in enumerate(region.blocks)}
        for block in region.blocks:
            ops = block.operations
            out.flagged_varint(len(ops), bool(block.arguments))
            if block.arguments:
                self._arguments(out, block)
            for op in ops:
                self._operation(out, op)
        self._blocks = outer_blocks
        for value in values:
            del self._values[value]

    def _arguments(self, out: Emitter, block: ir.Block) -> None:
        out.varint(len(block.arguments))
        for argument in block.arguments:
            type, location = self._tables.types[argument.type], as_location(argument.origin)
            if self._version < Version.OPTIONAL_ARGUMENT_LOCATIONS:
                out.numbers((type, self._tables.attributes[location]))
            elif isinstance(location, ir.UnknownLoc):
                out.flagged_varint(type, False)
            else:
                out.flagged_varint(type, True)
                out.varint(self._tables.attributes[location])
        if self._version >= Version.USE_LIST_ORDERS:
            out.boolean(False)  # no orders follow
