"""Constraints on the types, attributes, properties, regions and successors of an op."""

from __future__ import annotations

from functools import cached_property

from odsgen.ods.cpp_names import qualify
from odsgen.ods.enums import Enum
from odsgen.ods.predicates import Code, Predicate, read_code, read_predicate
from odsgen.tablegen import Record


class Constraint:
    """A predicate, and the words that messages use for it."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.summary: str = record.get("summary", "")

    @cached_property
    def predicate(self) -> Predicate:
        return read_predicate(self.record)

    @property
    def default(self) -> Code | None:
        """That of an attribute or a property."""
        return read_code(self.record, "defaultValue")

    def _text(self, field: str, default: str) -> str:
        text: str = self.record.get(field, "")
        return text.strip() or default


class TypeConstraint(Constraint):
    """What an operand or a result, or a group of them, may be."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.is_optional = record.is_a("Optional")
        self.is_variadic = record.is_a("Variadic")
        self.is_variadic_of_variadic = record.is_a("VariadicOfVariadic")
        self.segment_attribute: str | None = record.get("segmentAttrName")
        self.cpp_type = self._text("cppType", "::mlir::Type")

    @cached_property
    def element(self) -> TypeConstraint:
        """The constraint on each value of a group."""
        return TypeConstraint(self.record["baseType"]) if self.is_optional or self.is_variadic else self

    @property
    def builder_call(self) -> Code | None:
        """Builds the one type that the constraint allows."""
        return read_code(self.element.record, "builderCall")


class AttributeConstraint(Constraint):
    """What an attribute may be. `base` is the record inside `OptionalAttr`, `ConfinedAttr` and their like."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.base = _innermost(record, "baseAttr")
        self.is_optional = bool(record.get("isOptional", 0))
        self.is_derived = record.is_a("DerivedAttr")
        self.is_symbol_name = self.base.name == "SymbolNameAttr"
        self.storage_type = self._text("storageType", "::mlir::Attribute")
        self.is_unit = qualify(self.storage_type) == "mlir::UnitAttr"

    @property
    def builder_call(self) -> Code | None:
        """Builds the attribute from the C++ value `$0`."""
        return read_code(self.record, "constBuilderCall") or read_code(self.base, "constBuilderCall")

    @property
    def value_type(self) -> TypeConstraint | None:
        record = self.record.get("valueType")
        return TypeConstraint(record) if record else None

    @property
    def enum(self) -> Enum | None:
        """The enum of an `EnumAttr`, or of an old-style enum, which is stored as an integer attribute."""
        if self.base.is_a("EnumAttrInfo"):
            return Enum(self.base)
        return Enum(self.base.required("enum")) if self.base.is_a("EnumAttr") else None


class PropertyConstraint(Constraint):
    """A native property. `base` is the record inside `DefaultValuedProp` and `ConfinedProp`."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.base = _innermost(record, "baseProperty")
        self.storage_type = self._text("storageType", "")
        self.is_optional = False  # Even an `OptionalProp` is always there, as an array of one value or none.
        self.is_array_of_attributes = self.base.is_a("ArrayProp") and not self.base.is_a("IntArrayProp")
        self.is_optional_value = self.base.is_a("OptionalProp")
        self.is_unit = self.base.name in ("UnitProp", "UnitProperty")

    @property
    def element(self) -> PropertyConstraint | None:
        """The property inside an `ArrayProp` or an `OptionalProp`."""
        container = next(filter(self.base.is_a, ("ArrayProp", "OptionalProp")), None)
        return PropertyConstraint(self.base.template_arguments(container)[0]) if container else None

    @property
    def keyword(self) -> str | None:
        """The word of a value that is written `keyword<value>`."""
        if not self.is_optional_value:
            return self.base.get("mnemonic") if self.enum else None
        element, can_delegate = self.base.template_arguments("OptionalProp")
        return None if can_delegate and element["optionalParser"] and not element["defaultValue"] else "some"

    @property
    def predicate_is_base(self) -> bool:
        """Whether no `ConfinedProp` adds to the predicate."""
        return self.record["predicate"] is self.base["predicate"]

    @property
    def has_own_syntax(self) -> bool:
        """Whether the `.td` replaces the parser or the printer that `Properties.td` gives its class."""
        return self._replaces("parser", "printer")

    @property
    def has_own_encoding(self) -> bool:
        return self._replaces("readFromMlirBytecode", "writeToMlirBytecode")

    def _replaces(self, *names: str) -> bool:
        fields = [record.fields[name] for record in (self.record, self.base) for name in names]
        files = (self.record.sources.location_at(field.position).source.name for field in fields)
        return not all(file.endswith(("IR/Properties.td", "IR/EnumAttr.td")) for file in files)

    @property
    def enum(self) -> Enum | None:
        return Enum(self.base.required("enum")) if self.base.is_a("EnumProp") else None


class RegionConstraint(Constraint):
    @property
    def is_variadic(self) -> bool:
        return self.record.is_a("VariadicRegion")


class SuccessorConstraint(Constraint):
    @property
    def is_variadic(self) -> bool:
        return self.record.is_a("VariadicSuccessor")


_KINDS = {
    "TypeConstraint": TypeConstraint,
    "AttrConstraint": AttributeConstraint,
    "PropConstraint": PropertyConstraint,
    "RegionConstraint": RegionConstraint,
    "SuccessorConstraint": SuccessorConstraint,
}


def read_constraint(record: Record) -> Constraint | None:
    """The constraint that a record states, looking inside `Arg` and `Res`; None where it states none."""
    if record.is_a("OpVariable"):
        record = record["constraint"]
    return next((kind(record) for name, kind in _KINDS.items() if record.is_a(name)), None)


def _innermost(record: Record, field: str) -> Record:
    while inner := record.get(field):
        record = inner
    return record
