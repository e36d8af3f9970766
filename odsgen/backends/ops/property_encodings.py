"""The `BYTECODE` of an op: how each of its properties is encoded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.cpp import kinds
from odsgen.ods.constraints import PropertyConstraint
from odsgen.ods.parts import Attribute, Operand, Result
from odsgen.pycode.literals import nested

if TYPE_CHECKING:
    from odsgen.backends.ops.context import OpContext
    from odsgen.ods import encodings

_KNOWN_PROPERTIES = ("IntProp", "EnumProp", "_cls_StringProp", "_cls_UnitProp", "ArrayProp", "OptionalProp")
_UNKNOWN = "unknown"


def property_encodings(context: OpContext) -> str:
    """In mlir-tblgen's order: attributes by name, native properties as they are declared, then segment sizes."""
    op = context.op
    members = {part.name: _property_kind(part, context) for part in op.attributes if part.is_property}
    if op.dialect.record.get("usePropertiesForAttributes", 1):
        attributes = sorted((part for part in op.attributes if not part.is_property), key=lambda part: part.name)
        members = {
            **{part.name: "attribute" if part.is_required else "optional attribute" for part in attributes},
            **members,
            **{name: "segments" for name in map(op.segment_sizes, (Operand, Result)) if name},
        }
    if op.record.get("useCustomPropertiesEncoding", 0):
        members = dict.fromkeys(members, _UNKNOWN)
    return nested(tuple(members.items()))


def _property_kind(part: Attribute, context: OpContext) -> encodings.Kind:
    constraint, storage = part.constraint, context.code[part].storage_kind
    assert isinstance(constraint, PropertyConstraint)
    if "writeAttribute(convertToAttribute(" in constraint.record["writeToMlirBytecode"] and not constraint.base.is_a(
        "ArrayProp"
    ):
        return "attribute"
    if constraint.has_own_encoding or not any(map(constraint.base.is_a, _KNOWN_PROPERTIES)):
        return _UNKNOWN
    if constraint.is_unit:
        return "unit"
    if storage.definition:
        return "enum attribute", storage.definition.name
    if storage.name in kinds.DENSE_ARRAYS:
        return "dense array", int(kinds.DENSE_ARRAYS[storage.name][1:])
    return _value_kind(context.scope.kind(constraint.storage_type))


def _value_kind(kind: kinds.Kind) -> encodings.Kind:
    if kind.is_nullable or kind.element:
        inner = _value_kind(kind.present if kind.is_nullable else kind.element or kinds.ANY)
        return _UNKNOWN if inner == _UNKNOWN else ("optional" if kind.is_nullable else "array", inner)
    if kind.enum:
        return "unsigned", kind.enum.width
    if kind.name == "int" and kind.width:
        return "unsigned" if kind.is_unsigned else "signed", kind.width
    return {"bool": "bool", "str": "string"}.get(kind.name, _UNKNOWN)
