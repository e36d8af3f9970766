"""An op's properties, in the order and the encodings that its class lists in `BYTECODE`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sized
from operator import attrgetter
from typing import TYPE_CHECKING, Any, cast

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.bytecode import members
from odsgen.ir.bytecode.layout import Version
from odsgen.ir.bytecode.members import Codec, Kind
from odsgen.ir.predicates import attribute_class
from odsgen.ir.support import first, listed

if TYPE_CHECKING:
    from odsgen.ir.bytecode.entity_reader import DialectReader
    from odsgen.ir.bytecode.entity_writer import DialectWriter

SEGMENTS = "segments"
UNKNOWN = "unknown"  # only C++ can read and write it
ATTRIBUTE_KINDS = ("attribute", "optional attribute", SEGMENTS)
"""The kinds that MLIR also finds in the attribute dictionary, where versions without properties have them."""

_MAY_BE_ABSENT = ("optional attribute", "unit")
_MAX_INDEX_BITS = 8
_value = attrgetter("value")


def _integer(width: int, is_unsigned: bool = False) -> Codec:
    type = ir.IntegerType(width)
    number = attrgetter("unsigned_value" if is_unsigned else "signed_value")
    return members.VARINT.converting(lambda bits: ir.IntegerAttr(type, bits), number)


def _dense_array(width: int) -> Codec:
    type = ir.IntegerType(width)
    return members.array_of(members.VARINT).converting(lambda bits: ir.DenseArrayAttr(type, bits), attrgetter("values"))


def _enum_attribute(name: str) -> Codec:
    def build(number: int) -> Any:
        try:
            return attribute_class(name)(number)
        except ValueError as problem:
            raise Diagnostic(str(problem)) from None

    return members.VARINT.converting(build, lambda attribute: int(getattr(attribute, attribute.PARAMETERS[0])))


def _segments(count: int) -> Codec:
    """All of the sizes, or only those that are not zero, each packed with its index. We write all."""

    def read(reader: DialectReader) -> ir.Attribute:
        length, is_sparse = reader.flagged_varint()
        index_bits = reader.varint() if is_sparse and length else 0
        if index_bits > _MAX_INDEX_BITS:
            raise Diagnostic(f"reading sparse array with indexing above {_MAX_INDEX_BITS} bits: {index_bits}")
        sizes = [0] * count
        for position, number in enumerate(reader.numbers(length)):
            size, index = divmod(number, 1 << index_bits) if is_sparse else (number, position)
            if index >= count:
                raise Diagnostic(f"found the size of segment #{index}, but there are only {count}")
            sizes[index] = size
        return ir.DenseArrayAttr(ir.i32, sizes)

    def write(writer: DialectWriter, sizes: ir.DenseArrayAttr) -> None:
        writer.flagged_varint(len(sizes), False)
        writer.numbers(sizes)

    return Codec(read, write)


_CODECS: dict[str, Callable[..., Codec]] = {
    "attribute": lambda: members.codec("attribute"),
    "optional attribute": lambda: members.codec("optional attribute"),
    "unit": lambda: members.BOOL.converting(lambda is_set: ir.UnitAttr() if is_set else None, bool),
    "bool": lambda: members.BOOL.converting(ir.BoolAttr, _value),
    "string": lambda: members.STRING.converting(ir.StringAttr, _value),
    "signed": _integer,
    "unsigned": lambda width: _integer(width, is_unsigned=True),
    "enum attribute": _enum_attribute,
    "dense array": _dense_array,
    "array": lambda kind: members.array_of(_codec(kind)).converting(ir.ArrayAttr, tuple),
    "optional": lambda kind: members.optional(_codec(kind)).converting(lambda it: ir.ArrayAttr(listed(it)), first),
}


def _codec(kind: Kind) -> Codec:
    return members.look_up(_CODECS, kind)


class PropertyLayout:
    """How one class of ops has its properties in one version of the format."""

    def __init__(self, cls: type[ir.Operation], version: int) -> None:
        self.cls = cls
        self.kinds: dict[str, Kind] = dict(cls.BYTECODE or ())
        self._version = version
        self._unknown = next((name for name, kind in self.kinds.items() if kind == UNKNOWN), None)

    @functools.cached_property
    def _codecs(self) -> list[tuple[str, Codec]]:
        self._check_decodable()
        segments = [name for name, kind in self.kinds.items() if kind == SEGMENTS]
        codecs = [(name, _codec(kind)) for name, kind in self.kinds.items() if kind != SEGMENTS]
        if self._version >= Version.NATIVE_SEGMENT_SIZES:
            return codecs + [(name, _segments(len(cast(Sized, self.cls.DEFAULTS[name])))) for name in segments]
        # They were attributes then, and sorted among the others by their names in snake case.
        attributes = [name for name, _ in codecs if self.kinds[name] in ATTRIBUTE_KINDS]
        for name in reversed(segments):
            old_name = name.replace("SegmentSizes", "_segment_sizes")
            codecs.insert(sum(1 for other in attributes if other < old_name), (name, _codec("attribute")))
        return codecs

    def _check_decodable(self) -> None:
        name = self.cls.OPERATION_NAME
        if issubclass(self.cls, ir.UnregisteredOp):
            error = Diagnostic(f"the properties of '{name}' can only be decoded with the op's definition")
            raise error.note("pass --defs FILE.td, or -I with the folder of its .td files, or convert the file to text")
        if self._unknown:
            raise Diagnostic(f"only C++ can decode the property '{self._unknown}' of '{name}'")
        if self.cls.BYTECODE is None and self.cls.INHERENT:
            raise Diagnostic(f"the module that defines '{name}' is too old to decode its properties; regenerate it")

    def read(self, reader: DialectReader) -> dict[str, ir.Attribute]:
        codecs = self._codecs
        try:
            with reader:
                return {name: value for name, codec in codecs if (value := codec.read(reader)) is not None}
        except Diagnostic as problem:
            reason = "the file is damaged, or was written with another definition of the op"
            raise problem.note(f"in the properties of '{self.cls.OPERATION_NAME}': {reason}") from None

    def can_encode(self, attributes: Mapping[str, ir.Attribute]) -> bool:
        if not self.kinds or self._unknown or self._version < Version.PROPERTIES:
            return False
        return all(name in attributes or kind in _MAY_BE_ABSENT for name, kind in self.kinds.items())

    def write(self, writer: DialectWriter, attributes: Mapping[str, ir.Attribute]) -> None:
        for name, codec in self._codecs:
            codec.write(writer, attributes.get(name))
