"""What an attribute's C++ getter gives, where that is not what its Python accessor gives.

The accessor of an `I32Attr` is a signed integer, but the getter is a `uint32_t`; that of an `IndexAttr` is an `APInt`.
"""

from __future__ import annotations

from odsgen import cpp
from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.conversions import Conversions
from odsgen.cpp import kinds
from odsgen.cpp.kinds import Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.ods.constraints import AttributeConstraint
from odsgen.ods.parts import Attribute
from odsgen.ods.predicates import Code
from odsgen.ods.references import converts_storage
from odsgen.pycode import literals

# The `convertFromStorage` of the base files' integer attributes, and whether each reads the bits as unsigned.
_EXTENSIONS = {"$_self.getValue().getZExtValue()": True, "$_self.getValue().getSExtValue()": False}


def as_getter(accessor: Expression, part: Attribute, scope: DialectScope) -> Expression:
    """An op's accessor, with the kind that tells the translator how the getter differs."""
    constraint, code = part.constraint, attribute_code(part.constraint, scope)
    kind = accessor.kind.present
    if isinstance(constraint, AttributeConstraint) and kind in (kinds.INT, kinds.FLOAT):
        stored = f"self.attributes.get({', '.join(filter(None, (literals.string(part.name), code.default)))})"
        attribute = Expression(f"predicates.cast({stored}, {code.storage})", code.storage_kind)
        kind = _number(constraint, kind, attribute, scope)
    elif converts_storage(constraint.base):
        kind = kind._replace(in_cpp=kinds.UNKNOWN_GETTER)
    elif isinstance(constraint, AttributeConstraint) and kind.element:
        kind = _array(constraint, kind.element, scope)
    if accessor.kind.is_nullable and code.unknown_default and kind.name in ("bool", "int", "float"):
        return Expression(f"predicates.present({accessor.code})", kind)  # C++ has a number here, and no optional.
    return accessor.as_kind(kind._replace(is_nullable=accessor.kind.is_nullable))


def _array(constraint: AttributeConstraint, element: Kind, scope: DialectScope) -> Kind:
    returned, record = scope.kind(constraint.base["returnType"] or ""), constraint.base.get("elementAttr")
    holds_attributes = returned.name == "ArrayAttr" and record
    if holds_attributes and (inner := Conversions(scope).of_attribute(AttributeConstraint(record))):
        return kinds.list_of(element._replace(in_cpp=(inner.build("{0}"), inner.storage)))
    return returned if returned.element and returned.element.name == element.name else kinds.list_of(element)


def _number(constraint: AttributeConstraint, kind: Kind, stored: Expression, scope: DialectScope) -> Kind:
    base, type = constraint.base, constraint.value_type
    reader, returned = (base["convertFromStorage"] or "").strip(), scope.kind(base["returnType"] or "")
    if reader == "$_self.getValue()" and returned.has_own_width:
        if kind == kinds.FLOAT:
            return kind._replace(in_cpp=(f"{stored.code}.value", kinds.APFLOAT))
        return kind._replace(in_cpp=(stored.code, kinds.APINT))
    width = type.record.get("bitwidth", 0) if type else 0
    if type and 0 < width <= 64 and reader in _EXTENSIONS and (returned.width or returned == kinds.BOOL):
        extended = Kind("int", width=width, is_unsigned=_EXTENSIONS[reader], in_cpp=("{0}", returned))
        is_unsigned = type.record.is_a("UI") or (width == 1 and not type.record.is_a("SI"))
        return Kind("int", width=width, is_unsigned=is_unsigned, in_cpp=("{0}", extended))
    read = cpp.translate_constant(Code(reader, base.location), scope, returned, stored)
    return kind._replace(in_cpp=(read.code, read.kind) if read and returned.name != "any" else kinds.UNKNOWN_GETTER)
