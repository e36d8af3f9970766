"""Reads the section that holds the ops, with their blocks and regions."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from operator import length_hint
from typing import Any, NamedTuple

from odsgen import ir
from odsgen.diagnostics import Diagnostic, Source
from odsgen.ir.bytecode.cursor import Cursor, item_at
from odsgen.ir.bytecode.entity_reader import DialectReader, EntityTables
from odsgen.ir.bytecode.layout import (
    HAS_ATTRIBUTES,
    HAS_OPERANDS,
    HAS_PROPERTIES,
    HAS_REGIONS,
    HAS_RESULTS,
    HAS_SUCCESSORS,
    HAS_USE_LIST_ORDERS,
    Section,
    Version,
)
from odsgen.ir.bytecode.members import codec, expect
from odsgen.ir.bytecode.properties import PropertyLayout
from odsgen.ir.bytecode.use_lists import UseListOrder, read_use_list_orders
from odsgen.ir.loading.unregistered import unregistered_op_class
from odsgen.ir.syntax.generic_parser import current_name, inherent_attributes
from odsgen.ir.syntax.limits import MAX_NESTING

_allocate = object.__new__
_ZERO, _ONE, _TWO, _THREE = 1, 3, 5, 7  # as varints, which are quicker to compare than to decode
_FEW_ATTRIBUTES = 32
_BYTES_PER_ATTRIBUTE = 32
_TOO_MANY_VALUES = "a region defines more values than it states"
_RARE_PARTS = HAS_SUCCESSORS | HAS_USE_LIST_ORDERS | HAS_REGIONS


class OpName(NamedTuple):
    dialect: str
    name: str
    was_registered: bool


_Header = tuple[type[ir.Operation], dict[str, ir.Attribute], bool, ir.Attribute | None]
"""What many ops share: a class, attributes, whether it adds no field to Operation, and unregistered properties."""


def _blank_results(count: int) -> list[ir.OpResult]:
    results = list(map(_allocate, repeat(ir.OpResult, count)))
    for result in results:
        result._users, result._name = [], None
    return results


class OpReader:
    def __init__(
        self, cursor: Cursor, version: int, tables: EntityTables, names: list[OpName], properties: list[tuple[int, int]]
    ) -> None:
        self._cursor = cursor
        self._version = version
        self._tables = tables
        self._names = names
        self._properties = properties
        self._type = functools.cache(tables.type)
        self._layout = functools.cache(lambda name: PropertyLayout(self._op_class(name), version))
        self._headers: dict[tuple[int, int | None, int | None], _Header] = {}
        self._property_reader = DialectReader(tables)
        self._locations: list[int] = []
        self._use_list_orders: list[UseListOrder] = []
        self._depth = 0
        self._unclaimed = cursor.remaining  # bytes that no count of values, blocks or regions has laid claim to
        self._growth = 0

    def read(self) -> ir.Block:
        """The ops at the top. Nothing can use their results, which have no numbers."""
        block = ir.Block()
        with self._cursor as cursor:
            count, has_arguments = cursor.flagged_varint()
            if has_arguments:
                raise Diagnostic("unexpected arguments for the top-level block")
            self._operations(block, count, (), [], chain.from_iterable(map(_blank_results, repeat(1))))
            self._tables.check_locations(self._locations)
            for order in self._use_list_orders:
                order.apply()
        return block

    def _operations(
        self, block: ir.Block, count: int, blocks: Sequence[ir.Block], values: list[ir.Value], blanks: Iterator[Any]
    ) -> None:
        """Reads ops into an empty block. This is the hot loop, so it does the work of `create` and `append` itself."""
        cursor, headers, type_at, location_at = self._cursor, self._headers, self._type, self._tables.location
        stream, varints, locations = cursor.stream, cursor.varints, self._locations
        base = ir.Operation
        previous: Any = None
        for _ in range(count):
            name = next(stream, 0)
            name = name >> 1 if name & 1 else cursor.varint_from_last_byte()
            parts, location = next(stream, 0), next(varints)
            dictionary = next(varints) if parts & HAS_ATTRIBUTES else None
            key = name, dictionary, next(varints) if parts & HAS_PROPERTIES else None
            cls, attributes, is_plain, properties = headers.get(key) or self._header(*key)
            op: Any = _allocate(base if is_plain else cls)  # stores are twice as fast if all go to one class
            op.attributes = attributes.copy()
            op._source = location_at
            op._origin = location
            locations.append(location)

            length = next(stream, 0) if parts & HAS_RESULTS else _ZERO
            if length == _ONE and (result := next(blanks, None)):
                result.type = type_at(next(varints))
                result.owner = op
                result.index = 0
                op.results = (result,)
            else:
                op.results = () if length == _ZERO else self._results(op, cursor.varint_from_last_byte(), blanks)

            length = next(stream, 0) if parts & HAS_OPERANDS else _ZERO
            try:
                if length == _TWO:
                    operands: tuple[ir.Value, ...] = values[next(varints)], values[next(varints)]
                elif length == _THREE:
                    operands = values[next(varints)], values[next(varints)], values[next(varints)]
                elif length == _ONE:
                    operands = (values[next(varints)],)
                elif length == _ZERO:
                    operands = ()
                else:
                    operands = tuple(map(values.__getitem__, cursor.numbers(cursor.varint_from_last_byte())))
            except IndexError:
                raise Diagnostic("invalid value index") from None
            op.operands = operands
            for operand in operands:
                operand._users.append(op)

            op.parent_block = block
            op.prev_op = previous
            op.next_op = None
            if previous is None:
                block.first_op = op
            else:
                previous.next_op = op
            previous = op
            op.regions = op.successors = ()
            if is_plain:
                op.__class__ = cls
            elif isinstance(op, ir.UnregisteredOp):
                op.properties = properties
            if parts & _RARE_PARTS:
                self._rare_parts(op, parts, blocks, values)
        block.last_op = previous

    def _results(self, op: ir.Operation, count: int, blanks: Iterator[ir.OpResult]) -> tuple[ir.OpResult, ...]:
        results = tuple(islice(blanks, self._cursor.fitting(count)))
        if len(results) != count:
            raise Diagnostic(_TOO_MANY_VALUES)
        for index, result in enumerate(results):
            result.type, result.owner, result.index = self._type(self._cursor.varint()), op, index
        return results

    def _header(self, name: int, dictionary: int | None, properties: int | None) -> _Header:
        cls = self._layout(name).cls
        entries = () if dictionary is None else expect(self._tables.attribute(dictionary), "DictionaryAttr").entries
        attributes = {current_name(cls, key): value for key, value in entries}
        inherent, as_attribute = ({}, None) if properties is None else self._read_properties(name, properties)
        for key, value in inherent.items():
            if attributes.setdefault(key, value) is not value:
                raise Diagnostic(f"'{key}' has one value as a property and another as an attribute")
        is_plain = cls.__basicsize__ == ir.Operation.__basicsize__ and not cls.__dictoffset__
        header = cls, cls.DEFAULTS | attributes, is_plain, as_attribute
        if len(attributes) <= _FEW_ATTRIBUTES:
            self._headers[name, dictionary, properties] = header
        else:
            self._grow(_BYTES_PER_ATTRIBUTE * len(attributes))  # each op has its own copy
        return header

    def _read_properties(self, name: int, index: int) -> tuple[dict[str, ir.Attribute], ir.Attribute | None]:
        """By name; and as one attribute, which is how a writer that did not know the op has them."""
        if self._version < Version.PROPERTIES:
            raise Diagnostic(f"unexpected properties in version {self._version} of the bytecode")
        layout, (start, end) = self._layout(name), item_at(self._properties, index, "properties")
        self._grow(_BYTES_PER_ATTRIBUTE * (end - start))
        reader = self._property_reader.moved_to(start, end)
        if self._names[name].was_registered:
            return layout.read(reader), None
        with reader:
            written = codec("attribute").read(reader)
        if issubclass(layout.cls, ir.UnregisteredOp):
            return {}, written
        return inherent_attributes(ir.Parser(Source(reader.location, "")), layout.cls, written, 0), None

    def _op_class(self, index: int) -> type[ir.Operation]:
        dialect, name, _ = item_at(self._names, index, "operation name")
        self._grow(len(dialect) + len(name))
        full_name, context = f"{dialect}.{name}" if name else dialect, ir.Context.current()
        if not dialect or "\0" in full_name:
            raise Diagnostic("invalid operation name")
        if cls := context.op_class(full_name):
            return cls
        if not context.allow_unregistered and not context.load_dialect(dialect):
            message = f"dialect '{dialect}' is unknown. If this is intended, pass --allow-unregistered-dialect"
            raise Diagnostic(message).note(context.advice_for(dialect))
        return unregistered_op_class(full_name)

    def _grow(self, size: int) -> None:
        self._growth += size
        if self._growth > self._tables.growth_limit:
            raise Diagnostic(f"the ops expand past the limit of {self._tables.growth_limit} bytes")

    def _claim(self, count: int) -> int:
        """A number of things that are made before they are read, and that each take a byte of their own."""
        self._unclaimed -= count
        if self._unclaimed < 0:
            raise Diagnostic("the bytecode states more values, blocks and regions than it has room for")
        return count

    def _rare_parts(self, op: ir.Operation, parts: int, blocks: Sequence[ir.Block], values: list[ir.Value]) -> None:
        cursor = self._cursor
        if parts & HAS_SUCCESSORS:
            op.successors = tuple([cursor.choice(blocks, "successor") for _ in range(cursor.count())])
            for successor in op.successors:
                successor._branches[op] = None
        if parts & HAS_USE_LIST_ORDERS and self._version >= Version.USE_LIST_ORDERS:
            self._use_list_orders += read_use_list_orders(cursor, op.results)
        if parts & HAS_REGIONS:
            count, is_isolated = cursor.flagged_varint()
            has_section = count and is_isolated and self._version >= Version.REGION_SECTIONS
            end = cursor.size_of_section(Section.IR) + cursor.position if has_section else None
            self._depth += 1
            if self._depth > MAX_NESTING:
                raise Diagnostic(f"nesting is deeper than the limit of {MAX_NESTING} levels")
            inner = [] if is_isolated else values
            op.regions = tuple([self._region(op, inner) for _ in range(self._claim(count))])
            self._depth -= 1
            if end not in (None, cursor.position):
                raise Diagnostic(f"the regions of '{op.OPERATION_NAME}' do not fill their section")

    def _region(self, op: ir.Operation, values: list[ir.Value]) -> ir.Region:
        """Its values are made first, as blanks, so that one can be used ahead of its definition."""
        cursor = self._cursor
        region = ir.Region([ir.Block() for _ in range(self._claim(cursor.varint()))])
        region.parent_op = op
        if not region.blocks:
            return region
        own = _blank_results(self._claim(cursor.varint()))
        first, blanks = len(values), iter(own)
        values += own
        for block in region.blocks:
            count, has_arguments = cursor.flagged_varint()
            for argument in self._arguments(block) if has_arguments else ():
                if (blank := next(blanks, None)) is None:
                    raise Diagnostic(_TOO_MANY_VALUES)
                values[-1 - length_hint(blanks)] = argument
                if blank._users:
                    blank.replace_all_uses_with(argument)
            self._operations(block, count, region.blocks, values, blanks)
        if next(blanks, None):
            raise Diagnostic("a region defines fewer values than it states")
        del values[first:]
        return region

    def _arguments(self, block: ir.Block) -> list[ir.BlockArgument]:
        cursor = self._cursor
        has_flag = self._version >= Version.OPTIONAL_ARGUMENT_LOCATIONS
        for _ in range(cursor.count()):
            type, has_location = cursor.flagged_varint() if has_flag else (cursor.varint(), True)
            argument = block.add_argument(self._type(type))
            if has_location:
                self._locations.append(location := cursor.varint())
                argument._origin = functools.partial(self._tables.location, location)
        if self._version >= Version.USE_LIST_ORDERS and cursor.byte():
            self._use_list_orders += read_use_list_orders(cursor, block.arguments)
        return block.arguments
