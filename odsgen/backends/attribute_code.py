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

    constraint: AttributeConstraint | PropertyConstraint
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

    def cast(self, attribute: str, may_be_none: bool = False) -> str:
        """An expression of type `Attribute`, as the class that the constraint demands."""
        annotation = f"{self.storage} | None" if may_be_none else self.storage
        return attribute if self.storage == "Attribute" else f"cast({annotation}, {attribute})"

    def unwrap(self, attribute: str) -> str:
        """The Python value of an expression whose static type is `storage`."""
        return self.conversion.unwrap(attribute) if self.conversion else attribute

    def wrap(self, variable: str) -> str:
        """The attribute for a variable that holds either that or its Python value."""
        if not self.conversion:
            return variable
        return f"{variable} if isinstance({variable}, Attribute) else {self.conversion.build(variable)}"

    @cached_property
    def default(self) -> str | None:
        """The default attribute; None if there is none, if it is null, or if it needs C++."""
        if default := self.unknown_default:
            self.scope.need("(no hook)", f"the default `{default.text}` is not filled in", default.location)
        return None if self._default == "None" else self._default

    @property
    def unknown_default(self) -> Code | None:
        """A default that needs C++."""
        return self.constraint.default if self._default is None else None

    @cached_property
    def _default(self) -> str | None:
        default = self.constraint.default
        return self._translate_default(default) if default and not self.constraint.is_unit else "None"

    def syntax(self, qualified: bool, name: str) -> FieldCode | None:
        """How an op's format spells the attribute called `name`; None if that needs C++."""
        raise NotImplementedError

    def bare_enum_syntax(self) -> FieldCode:
        """The enum's case alone, whatever the attribute's own format puts around it."""
        assert self.constraint.enum
        cls = enum_class(self.constraint.enum, self.scope)
        value = f"enums.parse(parser, {cls})"
        is_defined = self.storage_kind.definition is not None

        def print(attribute: str) -> str:
            case = f"{self.cast(attribute)}.value" if is_defined else self.unwrap(self.cast(attribute))
            return f"printer.write(enums.text({case}, is_bare=True))"

        return attempted(f"{self.storage}({value})" if is_defined else f"enums.to_attribute({cls}, {value})", print)

    def _translate_default(self, default: Code) -> str | None:
        value = self.conversion and cpp.translate_constant(default, self.scope, self.value_kind)
        if value and value.code == "None" and self.value_kind.is_nullable:
            return f"{self.storage}(())"
        return self.conversion.build(value.code) if self.conversion and value else None


class _Attribute(AttributeCode):
    constraint: AttributeConstraint

    def __init__(self, constraint: AttributeConstraint, scope: DialectScope) -> None:
        storage = scope.kind(constraint.storage_type)
        storage = storage if storage.root == "Attribute" else kinds.ATTRIBUTE
        super().__init__(scope, storage, Conversions(scope).of_attribute(constraint))
        self.constraint = constraint

    def _translate_default(self, default: Code) -> str | None:
        if self.storage_kind.name == "ArrayAttr" and default.text.strip() == "{}":
            return f"{self.storage}(())"
        builder = self.constraint.builder_call
        call = default._replace(text=builder.text.replace("$0", default.text)) if builder else default
        built = cpp.translate_constant(call, self.scope, kinds.ATTRIBUTE)
        if built and built.kind.name != "none":
            return built.code
        return super()._translate_default(default) or ("None" if built else None)

    def syntax(self, qualified: bool, name: str) -> FieldCode | None:
        constraint, scope = self.constraint, self.scope
        if constraint.enum and not self.storage_kind.definition:
            return self._enum_syntax(enum_class(constraint.enum, scope), name)
        if constraint.is_symbol_name:
            parse = f"{self.storage}(parser.symbol_name())"
            return attempted(parse, lambda attribute: f"printer.symbol_name({self.cast(attribute)}.value)")
        if self.storage_kind.definition or (scope.deferred_name(self.storage_kind) and not constraint.value_type):
            return field_code(self.storage_kind, scope, qualified=qualified)
        call = constraint.value_type and constraint.value_type.builder_call
        value_type = call and cpp.translate_constant(call, scope, kinds.TYPE)
        type_code = value_type.code if value_type else ""
        return attribute_field_code(self.storage_kind, scope, qualified=qualified, value_type=type_code)

    def _enum_syntax(self, cls: str, name: str) -> FieldCode:
        return FieldCode(
            f"enums.parse_attribute(parser, {cls}, {literals.string(name)})",
            f"enums.accept_attribute(parser, {cls})",
            lambda attribute: f"printer.write(enums.attribute_text({cls}, {attribute}))",
        )


class _Property(AttributeCode):
    constraint: PropertyConstraint

    def __init__(self, constraint: PropertyConstraint, scope: DialectScope) -> None:
        conversion = None if constraint.is_unit else Conversions(scope).of_property(constraint)
        super().__init__(scope, Kind("UnitAttr") if constraint.is_unit else kinds.ATTRIBUTE, conversion)
        self.constraint = constraint
        form = constraint.base.get("attrForm")
        if constraint.is_unit:
            self.generic_form = "fields.UnitProperty()"
        elif constraint.enum and form and (definition := scope.kind(form["storageType"]).definition):
            storage = ", is_stored_as_integer=False" if self.storage_kind.definition else ""
            name = literals.string(definition.name)
            self.generic_form = f"fields.EnumProperty({name}, {constraint.enum.width}{storage})"

    def syntax(self, qualified: bool, name: str) -> FieldCode | None:
        if self.constraint.is_unit:
            return attempted(f"fields.attribute(parser, {self.storage})", lambda _: 'printer.write("unit")')
        if not (value := self._value_syntax()) or not self.conversion:
            return None
        return attempted(self.conversion.build(value.parse), lambda each: value.print(self.unwrap(self.cast(each))))

    def _translate_default(self, default: Code) -> str | None:
        is_container = self.constraint.element is not None and self.storage_kind.name == "ArrayAttr"
        if is_container and default.text.strip() in ("std::nullopt", "{}"):
            return f"{self.storage}(())"
        return super()._translate_default(default)

    def _value_syntax(self) -> FieldCode | None:
        """For the Python value."""
        constraint = self.constraint
        if constraint.has_own_syntax:
            return None
        if constraint.is_unit:
            return attempted("fields.unit(parser)", 'printer.write("unit" if {} else "unit_absent")'.format)
        element = constraint.element
        inner = _Property(element, self.scope)._value_syntax() if element else _plain(self.value_kind, self.scope)
        if inner and constraint.keyword:
            inner = _wrapped(constraint.keyword, inner)
        if not inner or not element:
            return inner
        if not constraint.is_optional_value:
            return _bracketed(inner)
        return _or_none(inner) if self.value_kind.is_nullable else _at_most_one(inner)


def _plain(kind: Kind, scope: DialectScope) -> FieldCode | None:
    """For a property that only its C++ type describes."""
    if not kind.content:
        return field_code(kind, scope)
    inner = _plain(kind.content, scope)
    return inner and (_or_none(inner) if kind.is_nullable else _bracketed(inner))


def _bracketed(inner: FieldCode) -> FieldCode:
    parse = f'parser.separated({function_for(inner.parse)}, "[")'
    return attempted(parse, lambda value: f"fields.bracketed(printer, {value}, {inner.print_function})")


def _or_none(inner: FieldCode) -> FieldCode:
    parse = f'None if parser.accept("none") else {inner.parse}'
    return attempted(parse, lambda value: f"fields.print_optional(printer, {value}, {inner.print_function})")


def _at_most_one(inner: FieldCode) -> FieldCode:
    parse = f'(() if parser.accept("none") else ({inner.parse},))'
    return attempted(parse, lambda value: f"fields.print_at_most_one(printer, {value}, {inner.print_function})")


def _wrapped(keyword: str, inner: FieldCode) -> FieldCode:
    word = literals.string(keyword)
    parse = f"fields.wrapped(parser, {word}, {function_for(inner.parse)})"
    return attempted(parse, lambda value: f"fields.print_wrapped(printer, {word}, {value}, {inner.print_function})")


def attribute_code(constraint: AttributeConstraint | PropertyConstraint, scope: DialectScope) -> AttributeCode:
    if isinstance(constraint, PropertyConstraint):
        return scope.memo(("property", constraint.record), lambda: _Property(constraint, scope))
    return scope.memo(("attribute", constraint.record), lambda: _Attribute(constraint, scope))
