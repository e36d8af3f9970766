"""The `BYTECODE` of an op: how each of its properties is encoded."""

from __future__ import annotations

from odsgen.backends.ops.context import OpContext
from odsgen.cpp import kinds
from odsgen.ods import encodings
from odsgen.ods.constraints import PropertyConstraint
from odsgen.ods.parts import Attribute
from odsgen.pycode.literals import nested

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
            **dict.fromkeys(op.sized_segments, "segments"),
        }
    if op.record.get("useCustomPropertiesEncoding", 0):
        members = dict.fromkeys(members, _UNKNOWN)
    return nested(tuple(members.items()))


def _property_kind(part: Attribute, context: OpContext) -> encodings.Kind:
    constraint, storage = part.constraint, context.code[part].storage_kind
    assert isinstance(constraint, PropertyConstraint)
    writes_attribute = "writeAttribute(convertToAttribute(" in constraint.record.get("writeToMlirBytecode", "")
    if writes_attribute and not constraint.base.is_a("ArrayProp"):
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
    if kind.content:
        inner = _value_kind(kind.content)
        return _UNKNOWN if inner == _UNKNOWN else ("optional" if kind.is_nullable else "array", inner)
    if kind.enum:
        return "unsigned", kind.enum.width
    if kind.name == "int" and kind.width:
        return "unsigned" if kind.is_unsigned else "signed", kind.width
    return {"bool": "bool", "str": "string"}.get(kind.name, _UNKNOWN)
