"""How each kind of member of an attribute, a type or a property is read and written.

A generated table names a kind by a word, or by a tuple of a word and its arguments: `("array", "type")`.
Those words are part of what generated code relies on.
"""

from __future__ import annotations

import functools
import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.elements import Buffer, Scalar

if TYPE_CHECKING:
    from odsgen.ir.bytecode.entity_reader import DialectReader
    from odsgen.ir.bytecode.entity_writer import DialectWriter

Kind = str | tuple[Any, ...]

_WORD_MASK = 2**64 - 1
# By their names in C++.
_CLASSES: dict[str, Any] = {
    **{
        name: cls for name, cls in vars(ir).items() if isinstance(cls, type) and issubclass(cls, ir.Attribute | ir.Type)
    },
    "LocationAttr": ir.Location,
    "FlatSymbolRefAttr": ir.SymbolRefAttr,
    "DenseIntElementsAttr": ir.DenseElementsAttr,
    "DenseElementsAttr": ir.DenseElementsAttr | ir.DenseStringElementsAttr,
}


class Codec(NamedTuple):
    read: Callable[[DialectReader], Any]
    write: Callable[[DialectWriter, Any], None]

    def converting(self, after_reading: Callable[[Any], Any], before_writing: Callable[[Any], Any]) -> Codec:
        return Codec(
            lambda reader: after_reading(self.read(reader)),
            lambda writer, value: self.write(writer, before_writing(value)),
        )


def expect(entity: Any, class_name: str) -> Any:
    """Only builtin classes are checked here: a dialect's own may be kept as text, for want of a hook."""
    if not isinstance(entity, _CLASSES.get(class_name, object)):
        raise Diagnostic(f"expected {class_name}, but got {entity.NAME}")
    return entity


VARINT = Codec(lambda reader: reader.varint(), lambda writer, value: writer.varint(value))
SIGNED_VARINT = Codec(lambda reader: reader.signed_varint(), lambda writer, value: writer.signed_varint(value))
BOOL = Codec(lambda reader: bool(reader.byte()), lambda writer, value: writer.boolean(value))
STRING = Codec(
    lambda reader: reader.tables.string(reader.varint()),
    lambda writer, text: writer.varint(writer.tables.strings[text]),
)
_TYPE = Codec(
    lambda reader: reader.tables.type(reader.varint()), lambda writer, type: writer.varint(writer.tables.types[type])
)
_ATTRIBUTE = Codec(
    lambda reader: reader.tables.attribute(reader.varint()),
    lambda writer, attribute: writer.varint(writer.tables.attributes[attribute]),
)
_RESOURCE = Codec(
    lambda reader: reader.choice(reader.tables.resources, "resource handle"),
    lambda writer, resource: writer.varint(writer.tables.resources[resource]),
)
_DOUBLE = SIGNED_VARINT.converting(
    lambda bits: struct.unpack("d", struct.pack("q", bits))[0],
    lambda value: struct.unpack("q", struct.pack("d", value))[0],
)
_OPTIONAL_VARINT = VARINT.converting(
    lambda number: number >> 1 if number & 1 else None, lambda value: 0 if value is None else value << 1 | 1
)


def _blob() -> Codec:
    def write(writer: DialectWriter, blob: Buffer) -> None:
        writer.varint(len(blob))
        writer.raw(blob)

    return Codec(lambda reader: reader.view(reader.varint()), write)


def _of_class(entity: Codec, class_name: str | None) -> Codec:
    return entity._replace(read=lambda reader: expect(entity.read(reader), class_name)) if class_name else entity


def _optional_attribute(class_name: str = "Attribute") -> Codec:
    def read(reader: DialectReader) -> Any:
        number = reader.varint()
        return expect(reader.tables.attribute(number >> 1), class_name) if number & 1 else None

    def write(writer: DialectWriter, attribute: ir.Attribute | None) -> None:
        _OPTIONAL_VARINT.write(writer, None if attribute is None else writer.tables.attributes[attribute])

    return Codec(read, write)


def array_of(item: Codec) -> Codec:
    def write(writer: DialectWriter, values: Any) -> None:
        writer.varint(len(values))
        for value in values:
            item.write(writer, value)

    return Codec(lambda reader: tuple([item.read(reader) for _ in range(reader.count())]), write)


def optional(present: Codec) -> Codec:
    def write(writer: DialectWriter, value: Any) -> None:
        writer.boolean(value is not None)
        if value is not None:
            present.write(writer, value)

    return Codec(lambda reader: present.read(reader) if reader.byte() else None, write)


def _optional_array(kind: Kind) -> Codec:
    return optional(array_of(codec(kind))).converting(lambda values: values or (), lambda values: values or None)


def _composite(*kinds: Kind) -> Codec:
    parts = [codec(kind) for kind in kinds]

    def write(writer: DialectWriter, values: Any) -> None:
        for part, value in zip(parts, values, strict=True):
            part.write(writer, value)

    return Codec(lambda reader: tuple([part.read(reader) for part in parts]), write)


def _number(type_member: str) -> Codec:
    """The bits of an integer or a float, whose type is an earlier member."""

    def read(reader: DialectReader) -> int:
        type = reader.members[type_member]
        if not isinstance(type, Scalar):
            raise Diagnostic(f"expected the type of a number, but got {type.NAME}")
        if type.width <= 8:
            bits = reader.byte()
        elif type.width <= 64:
            bits = reader.signed_varint() & _WORD_MASK
        else:
            words = [reader.signed_varint() & _WORD_MASK for _ in range(reader.count())]
            bits = int.from_bytes(struct.pack(f"<{len(words)}Q", *words), "little")
        return bits if bits.bit_length() <= type.width else bits & (1 << type.width) - 1

    def write(writer: DialectWriter, number: int) -> None:
        width = writer.members[type_member].width
        bits = number & (1 << width) - 1
        if width <= 8:
            writer.byte(bits)
        elif width <= 64:
            writer.signed_varint(bits)
        else:
            count = (bits.bit_length() + 63) // 64 or 1
            array_of(SIGNED_VARINT).write(writer, struct.unpack(f"<{count}Q", bits.to_bytes(8 * count, "little")))

    return Codec(read, write)


def _element_strings(type_member: str, splat_member: str) -> Codec:
    """One string for each element of a shaped type, or one for all."""

    def read(reader: DialectReader) -> list[str]:
        count = 1 if reader.members[splat_member] else static(reader.members[type_member]).num_elements
        return [STRING.read(reader) for _ in range(reader.fitting(count))]

    def write(writer: DialectWriter, strings: tuple[str, ...]) -> None:
        for string in strings:
            STRING.write(writer, string)

    return Codec(read, write)


def static(type: ir.ShapedType) -> ir.ShapedType:
    if not type.has_static_shape:
        raise Diagnostic("elements literal type must have static shape")
    return type


_CODECS: dict[str, Callable[..., Codec]] = {
    "varint": lambda: VARINT,
    "signed varint": lambda: SIGNED_VARINT,
    "optional varint": lambda: _OPTIONAL_VARINT,
    "bool": lambda: BOOL,
    "double": lambda: _DOUBLE,
    "string": lambda: STRING,
    "resource": lambda: _RESOURCE,
    "blob": _blob,
    "type": lambda class_name=None: _of_class(_TYPE, class_name),
    "attribute": lambda class_name=None: _of_class(_ATTRIBUTE, class_name),
    "optional attribute": _optional_attribute,
    "array": lambda kind: array_of(look_up(_CODECS, kind)),
    "optional array": _optional_array,
    "composite": _composite,
    "number": _number,
    "element strings": _element_strings,
}


def look_up(codecs: dict[str, Callable[..., Codec]], kind: Kind) -> Codec:
    word, *arguments = (kind,) if isinstance(kind, str) else kind
    return codecs[word](*arguments)


@functools.cache
def codec(kind: Kind) -> Codec:
    return look_up(_CODECS, kind)
