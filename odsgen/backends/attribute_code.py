"""The code that an op needs for one of its attributes, or for a native property, which is stored as one."""

from __future__ import annotations

from functools import cached_property

from odsgen import cpp
from odsgen.backends.conversions import Conversion, Conversions
from odsgen.backends.enums import enum_class
from odsgen.backends.field_code import FieldCode, attempted, attribute_field_code, field_code, function_for
from odsgen.cpp import kinds
from odsgen.cpp.kinds import Kind
from odsgen.cpp.scope import DialectScope
from odsgen.ods.constraints import AttributeConstraint, PropertyConstraint
from odsgen.ods.predicates import Code
from odsgen.pycode import literals


class AttributeCode:
    """`storage` is the attribute's class, and `python_type` that of its Python value, which may be the same."""

    generic_form: str | None = None  # what converts a property that the generic form spells differently

    def __init__(self, scope: DialectScope, storage: Kind, conversion: Conversion | None) -> None:
        self.scope = scope
        self.conversion = conversion
        self.storage_kind = conversion.storage if conversion else storage
        self.value_kind = conversion.value if conversion else storage
        self.storage = scope.annotation(self.storage_kind)
        self.python_type = scope.annotation(self.value_kind)

    @property
    def parameter_type(self) -> str:
        """What a constructor takes."""
        if not self.conversion:
            return self.storage
        return f"{self.scope.annotation(self.value_kind, is_argument=True)} | {self.storage}"

    def unwrap(self, attribute: str) -> str:
        """The Python value of an expression whose static type is `storage`."""
        return self.conversion.unwrap(attribute) if self.conversion else attribute

    def wrap(self, variable: str) -> str:
        """The attribute for a variable that holds either that or its Python value."""
        if not self.conversion:
            return variable
        return f"{variable} if isinstance({variable}, Attribute) else {self.conversion.build(variable)}"

    @property
    def default(self) -> str | None:
        """The default attribute; None if there is none, or if it needs C++."""
        raise NotImplementedError

    def syntax(self, qualified: bool, name: str) -> FieldCode | None:
        """How an op's format spells the attribute called `name`; None if that needs C++."""
        raise NotImplementedError

    def _converted_default(self, default: Code) -> str | None:
        value = self.conversion and cpp.translate_constant(default, self.scope, self.value_kind)
        if value and value.code == "None" and self.value_kind.is_nullable:
            return f"{self.storage}(())"
        return self.conversion.build(value.code) if self.conversion and value else None

    def _report(self, default: Code) -> None:
        self.scope.need("(no hook)", f"the default `{' '.join(default.text.split())}` is not filled in", default.place)

    def _cast(self, attribute: str) -> str:
        return f"cast({self.storage}, {attribute})" if self.storage != "Attribute" else attribute


class _Attribute(AttributeCode):
    def __init__(self, constraint: AttributeConstraint, scope: DialectScope) -> None:
        storage = scope.kind(constraint.storage_type)
        storage = storage if storage.root == "Attribute" else kinds.ATTRIBUTE
        super().__init__(scope, storage, Conversions(scope).of_attribute(constraint))
        self.constraint = constraint

    @cached_property
    def default(self) -> str | None:
        default, builder = self.constraint.default, self.constraint.builder_call
        if not default or self.constraint.is_unit:
            return None
        call = default._replace(text=builder.text.replace("$0", default.text)) if builder else default
        built = cpp.translate_constant(call, self.scope, kinds.ATTRIBUTE)
        code = built.code if built and built.kind.name != "none" else self._converted_default(default)
        if code is None and built is None:
            self._report(default)
        return code

    def syntax(self, qualified: bool, name: str) -> FieldCode | None:
        constraint, scope = self.constraint, self.scope
        if constraint.enum and not self.storage_kind.definition:
            return self._enum_syntax(enum_class(constraint.enum, scope), name)
        if constraint.is_symbol_name:
            parse = f"{self.storage}(parser.symbol_name())"
            return attempted(parse, lambda attribute: f"printer.symbol_name({self._cast(attribute)}.value)")
        if self.storage_kind.definition or (scope.late_name(self.storage_kind) and not constraint.value_type):
            return field_code(self.storage_kind, scope, qualified=qualified)
        call = constraint.value_type and constraint.value_type.builder_call
        value_type = call and cpp.translate_constant(call, scope, kinds.TYPE)
        return attribute_field_code(
            self.storage_kind, scope, qualified=qualified, value_type=value_type.code if value_type else ""
        )

    def _enum_syntax(self, cls: str, name: str) -> FieldCode:
        return FieldCode(
            f"enums.parse_attribute(parser, {cls}, {literals.string(name)})",
            f"enums.accept_attribute(parser, {cls})",
            lambda attribute: f"printer.write(enums.attribute_text({cls}, {attribute}))",
        )


class _Property(AttributeCode):
    def __init__(self, constraint: PropertyConstraint, scope: DialectScope) -> None:
        conversion = None if constraint.is_unit else Conversions(scope).of_property(constraint)
        super().__init__(scope, Kind("UnitAttr") if constraint.is_unit else kinds.ATTRIBUTE, conversion)
        self.constraint = constraint
        form = constraint.base.get("attrForm")
        if constraint.is_unit:
            self.generic_form = "fields.UnitProperty()"
        elif constraint.enum and form and (definition := scope.kind(form["storageType"]).definition):
            storage = ", is_stored_as_integer=False" if self.storage_kind.definition else ""
            self.generic_form = (
                f"fields.EnumProperty({literals.string(definition.name)}, {constraint.enum.width}{storage})"
            )

    @cached_property
    def default(self) -> str | None:
        default = None if self.constraint.is_unit else self.constraint.default
        code = default and self._converted_default(default)
        if default and not code:
            self._report(default)
        return code or None

    def syntax(self, qualified: bool, name: str) -> FieldCode | None:
        if self.constraint.is_unit:
            return attempted(f"fields.attribute(parser, {self.storage})", lambda _: 'printer.write("unit")')
        value = self._value_syntax(self.value_kind) if not self.constraint.has_own_syntax else None
        if not self.conversion or not value:
            return None
        if mnemonic := self.constraint.base.get("mnemonic"):
            value = _wrapped(mnemonic, value)
        return attempted(self.conversion.build(value.parse), lambda each: value.print(self.unwrap(self._cast(each))))

    def _value_syntax(self, kind: Kind) -> FieldCode | None:
        if not kind.is_nullable and not kind.element:
            return field_code(kind, self.scope)
        if not (inner := self._value_syntax(kind.present if kind.is_nullable else kind.element or kinds.ANY)):
            return None
        if not kind.is_nullable:
            parse = f'parser.separated({function_for(inner.parse)}, "[")'
            return attempted(parse, lambda value: f"fields.bracketed(printer, {value}, {inner.print_function})")
        some = _wrapped("some", inner) if '"some<"' in self.constraint.base["printer"] else inner
        parse = f'None if parser.accept("none") else {some.parse}'
        return attempted(parse, lambda value: f"fields.print_optional(printer, {value}, {some.print_function})")


def _wrapped(keyword: str, inner: FieldCode) -> FieldCode:
    word = literals.string(keyword)
    parse = f"fields.wrapped(parser, {word}, {function_for(inner.parse)})"
    return attempted(parse, lambda value: f"fields.print_wrapped(printer, {word}, {value}, {inner.print_function})")


def attribute_code(constraint: AttributeConstraint | PropertyConstraint, scope: DialectScope) -> AttributeCode:
    if isinstance(constraint, PropertyConstraint):
        return scope.memo(("property", constraint.record), lambda: _Property(constraint, scope))
    return scope.memo(("attribute", constraint.record), lambda: _Attribute(constraint, scope))
