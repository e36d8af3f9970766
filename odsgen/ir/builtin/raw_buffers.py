"""Dense elements as MLIR lays them out, in bytecode and in hexadecimal text: one-bit elements go eight to a byte."""

from __future__ import annotations

from odsgen.ir.builtin.elements import Buffer, DenseElementsAttr, pack_words, scalar_type, storage_size, unpack_words
from odsgen.ir.builtin.shaped import ShapedType
from odsgen.ir.builtin.types import IntegerType
from odsgen.ir.uniqued import Type

_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


def from_raw_buffer(type: ShapedType, raw: Buffer) -> DenseElementsAttr | None:
    """None if the size fits neither the type nor a splat."""
    scalar, size, count = scalar_type(type.element_type), storage_size(type.element_type), type.num_elements
    if _is_packed(type.element_type):
        if raw in (b"\0", b"\xff"):
            raw = bytes([raw[0] & 1])
        elif len(raw) == (count + 7) // 8:
            raw = f"{int.from_bytes(raw, 'little'):0{count}b}"[::-1][:count].encode().translate(_FROM_DIGITS)
        else:
            return None
    elif not scalar.width and not raw and count:
        raw = bytes(size)
    elif len(raw) not in (size, size * count):
        return None
    elif scalar.width % 8 or not scalar.width:
        raw = pack_words(scalar, unpack_words(scalar, raw))  # clears the padding
    return DenseElementsAttr.from_bytes(type, raw)


def raw_buffer(attribute: DenseElementsAttr) -> Buffer:
    if not _is_packed(attribute.element_type):
        return attribute.buffer if scalar_type(attribute.element_type).width else b""
    data = attribute.data
    if attribute.is_splat:
        return b"\xff" if data[0] else b"\0"
    return int(data[::-1].translate(_TO_DIGITS) or b"0", 2).to_bytes((len(data) + 7) // 8, "little")


def _is_packed(element_type: Type) -> bool:
    return isinstance(element_type, IntegerType) and element_type.width == 1
