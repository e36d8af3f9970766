"""Between an attribute and the Python value that it stands for."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from odsgen import cpp
from odsgen.backends.enums import enum_class
from odsgen.cpp import kinds
from odsgen.cpp.kinds import Kind
from odsgen.cpp.scope import DialectScope
from odsgen.ods.constraints import AttributeConstraint, PropertyConstraint
from odsgen.ods.enums import Enum
from odsgen.pycode import literals


class Conversion(NamedTuple):
    """`unwrap` and `build` write the code for each way. `test` asks whether any attribute is such storage."""

    storage: Kind
    value: Kind
    unwrap: Callable[[str], str]
    build: Callable[[str], str]
    test: Callable[[str], str]


# The attributes whose `value` is their Python value and their constructor's one argument.
_HOLDERS = {
    "BoolAttr": kinds.BOOL,
    "StringAttr": kinds.STR,
    "TypeAttr": kinds.TYPE,
    "AffineMapAttr": Kind("AffineMap"),
    "IntegerSetAttr": Kind("IntegerSet"),
}


class Conversions:
    """Finds the conversion for a constraint. There is none for an attribute with no obvious Python value."""

    def __init__(self, scope: DialectScope) -> None:
        self.scope = scope

    def of_attribute(self, constraint: AttributeConstraint) -> Conversion | None:
        storage, enum = self.scope.kind(constraint.storage_type), constraint.enum
        if enum:
            return self._enum_attribute(storage, enum) if storage.definition else self._enum_integer(enum)
        if storage.name in ("IntegerAttr", "FloatAttr"):
            return self._number(storage.name, self._value_type(constraint))
        if storage.name in kinds.DENSE_ARRAYS:
            return self._dense_array(storage.name)
        if storage.name == "FlatSymbolRefAttr":
            return self._simple("SymbolRefAttr", kinds.STR, "root")._replace(storage=storage)
        if storage.name == "TypeAttr":
            return self._type(self.scope.kind(constraint.base["returnType"] or "Type"))
        if storage.name == "ArrayAttr" and (element := constraint.base.get("elementAttr")):
            inner = self.of_attribute(AttributeConstraint(element))
            return inner and self._array(inner)
        return self._simple(storage.name, _HOLDERS[storage.name]) if storage.name in _HOLDERS else None

    def of_property(self, constraint: PropertyConstraint) -> Conversion | None:
        base = constraint.base
        if (enum := constraint.enum) and base.get("storeInCustomAttribute"):
            return self._enum_attribute(self.scope.kind(base["attrForm"]["storageType"]), enum)
        kind = self.scope.kind(constraint.storage_type)
        if kind.name == "list" and kind.element and not kind.is_nullable and not constraint.is_array_of_attributes:
            name = f"DenseI{kind.element.width}ArrayAttr"
            return self._dense_array(name) if name in kinds.DENSE_ARRAYS else None
        if constraint.is_unit:
            return self._unit()
        if (element := constraint.element) is None:
            return self._of_kind(kind)
        inner = self.of_property(element)
        return inner and (self._optional(inner) if constraint.is_optional_value else self._array(inner))

    def _of_kind(self, kind: Kind) -> Conversion | None:
        if kind.content:
            inner = self._of_kind(kind.content)
            return inner and (self._optional(inner) if kind.is_nullable else self._array(inner))
        if kind.enum:
            return self._enum_integer(kind.enum)
        if kind.name == "int" and kind.width:
            number = self._number("IntegerAttr", self.scope.runtime(f"i{kind.width}"))
            member = "unsigned_value" if kind.is_unsigned else "value"
            return number._replace(value=kind, unwrap=lambda attribute: f"{attribute}.{member}")
        holder = {"bool": "BoolAttr", "str": "StringAttr"}.get(kind.name)
        return self._simple(holder, kind) if holder else None

    def _value_type(self, constraint: AttributeConstraint) -> str:
        """The type that a plain number is given."""
        type = constraint.value_type
        if type and type.builder_call and (built := cpp.translate_constant(type.builder_call, self.scope, kinds.TYPE)):
            return built.code
        if "Float" in constraint.storage_type:
            return self.scope.runtime("f64")
        return f"{self.scope.runtime('IntegerType')}({type.record.get('bitwidth', 64) if type else 64})"

    def _simple(self, name: str, value: Kind, member: str = "value") -> Conversion:
        cls = self.scope.runtime(name)
        return Conversion(
            Kind(name),
            value,
            lambda attribute: f"{attribute}.{member}",
            lambda value: f"{cls}({value})",
            lambda attribute: f"isinstance({attribute}, {cls})",
        )

    def _number(self, name: str, type: str) -> Conversion:
        simple = self._simple(name, kinds.INT if name == "IntegerAttr" else kinds.FLOAT)
        return simple._replace(build=lambda value: simple.build(f"{type}, {value}"))

    def _type(self, kind: Kind) -> Conversion:
        simple, cls = self._simple("TypeAttr", kinds.TYPE), self.scope.annotation(kind)
        if kind.root != "Type" or cls == "Type":
            return simple
        return simple._replace(value=kind, unwrap=lambda attribute: f"cast({cls}, {attribute}.value)")

    def _dense_array(self, name: str) -> Conversion:
        element = kinds.DENSE_ARRAYS[name]
        item = kinds.PLAIN_KINDS[kinds.DENSE_ITEMS[element]]
        simple, type = self._simple("DenseArrayAttr", kinds.list_of(item), "values"), self.scope.runtime(element)
        return simple._replace(
            storage=Kind(name),
            build=lambda value: simple.build(f"{type}, {value}"),
            test=lambda attribute: f"predicates.is_dense_array({attribute}, {type})",
        )

    def _array(self, inner: Conversion) -> Conversion:
        simple, cls = self._simple("ArrayAttr", kinds.list_of(inner.value)), self.scope.annotation(inner.storage)
        item = "row" if inner.value.name == "list" else "item"
        unwrapped = inner.unwrap(f"cast({'Any' if cls == 'Attribute' else cls}, {item})")
        return simple._replace(
            unwrap=lambda attribute: f"tuple({unwrapped} for {item} in {attribute})",
            build=lambda value: simple.build(f"{inner.build(item)} for {item} in {value}"),
            test=lambda attribute: f"{simple.test(attribute)} and all({inner.test(item)} for {item} in {attribute})",
        )

    def _optional(self, inner: Conversion) -> Conversion:
        """An array of one element or none. Its Python value is a tuple too, if None would stand for two things."""
        any_length = self._array(inner)
        array = any_length._replace(test=lambda attribute: f"{any_length.test(attribute)} and len({attribute}) <= 1")
        if inner.value.is_nullable:
            return array
        return array._replace(
            value=inner.value.nullable,
            unwrap=lambda attribute: f"support.first({array.unwrap(attribute)})",
            build=lambda value: array.build(f"support.listed({value})"),
        )

    def _unit(self) -> Conversion:
        """For a `UnitProp` inside another property, where it cannot be absent."""
        unit, boolean = self.scope.runtime("UnitAttr"), self.scope.runtime("BoolAttr")
        return Conversion(
            kinds.ATTRIBUTE,
            kinds.BOOL,
            lambda attribute: f"({attribute} is not {boolean}(False))",
            lambda value: f"({unit}() if {value} else {boolean}(False))",
            lambda attribute: f"isinstance({attribute}, {unit} | {boolean})",
        )

    def _enum_integer(self, enum: Enum) -> Conversion:
        cls = enum_class(enum, self.scope)
        return Conversion(
            Kind("IntegerAttr"),
            Kind("int", enum=enum),
            lambda attribute: f"enums.from_attribute({cls}, {attribute})",
            lambda value: f"enums.to_attribute({cls}, {value})",
            lambda attribute: f"enums.is_case({attribute}, {cls})",
        )

    def _enum_attribute(self, storage: Kind, enum: Enum) -> Conversion | None:
        if not (definition := storage.definition) or len(definition.parameters) != 1:
            return None
        member, is_own = definition.parameters[0].accessor, self.scope.class_name(definition)
        return Conversion(
            storage,
            Kind("int", enum=enum),
            lambda attribute: f"{attribute}.{member}" if is_own else f"cast(int, cast(Any, {attribute}).{member})",
            lambda value: self.scope.construction(definition, [value]),
            lambda attribute: f"predicates.is_a({attribute}, {literals.string(definition.name)})",
        )
