"""What a definition may say that has a meaning outside C++, and that neither generated code nor a hook stands for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from odsgen import cpp
from odsgen.backends.verifiers import interface_definition
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import SourceLocation
from odsgen.ir.verification.interface_checks import INTERFACE_CHECKS
from odsgen.ods.constraints import AttributeConstraint, PropertyConstraint, read_constraint
from odsgen.ods.interfaces import Interface
from odsgen.ods.references import converts_storage, is_in_base_file, own_code, own_setting, reachable, references
from odsgen.ods.traits import memory_effects
from odsgen.tablegen import Record

_Test = Callable[[Record, str, DialectScope], object]

_DECLARED = "DeclareInterfaceMethods"
_NOT_FOLLOWED = ("Pred", "Dialect", "AttrOrTypeDef")  # the last two, where they are not roots, are another dialect's
_VERIFIED_BY_RUNTIME = {entry.name for entry in INTERFACE_CHECKS}
_PLAIN_BUILD = r"(?!.*(\$0[ )]*([-+*/%&|^!?.]|<<|>>)|[-+*/%&|^!~<][ (]*\$0)).*"
# The two `defvar`s of Properties.td, ours and MLIR's, which encode a property as its attribute.
_AS_ATTRIBUTE = r".*(readAttribute\(attr\)|writeAttribute\(convertTo).*"
_PLAIN_EQUALITY = r"\$_lhs == \$_rhs|\$_lhs\.bitwiseIsEqual\(\$_rhs\)"


def _is_true(record: Record, field: str, scope: DialectScope) -> object:
    return record[field]


def _is_false(record: Record, field: str, scope: DialectScope) -> bool:
    return not record[field]


def _is_own(unless: str = "") -> _Test:
    return lambda record, field, scope: own_code(record, field, unless)


def _converts_storage(record: Record, field: str, scope: DialectScope) -> bool:
    return converts_storage(record)


def _is_unit_set_by_default(record: Record, field: str, scope: DialectScope) -> bool:
    constraint = read_constraint(record)
    is_unit = isinstance(constraint, AttributeConstraint | PropertyConstraint) and constraint.is_unit
    return is_unit and record.get(field, "false") not in ("", "false")


def _names_unknown_method(record: Record, field: str, scope: DialectScope) -> bool:
    interface = Interface(record)
    return not {method.name for each in (*interface.bases, interface) for method in each.methods} >= set(record[field])


def _is_another_kind(record: Record, field: str, scope: DialectScope) -> object:
    return own_setting(record, field) and scope.kind(record[field]) != scope.kind(record["cppType"])


def _is_not_in_runtime(record: Record, field: str, scope: DialectScope) -> bool:
    interface = Interface(record)
    is_base_verifier = interface.has_verifier and is_in_base_file(record.location)
    return is_base_verifier and interface.cpp_name not in _VERIFIED_BY_RUNTIME


def _has_own_bodies(record: Record, field: str, scope: DialectScope) -> bool:
    methods = Interface(record).methods
    return not is_in_base_file(record.location) and any(method.has_body or method.has_default for method in methods)


def _is_bare_interface_trait(record: Record, field: str, scope: DialectScope) -> bool:
    return not record.is_a("Interface") and not record.is_a("MemoryEffects")


class Ignored(NamedTuple):
    """The `fields` of a class, what happens in their place, and when that differs from what they say."""

    class_name: str
    fields: str
    instead: str
    applies: _Test = _is_own()


IGNORED = (
    Ignored("Dialect", "hasCanonicalizer", "the dialect's own patterns are not run", _is_true),
    Ignored("Dialect", "hasOperationInterfaceFallback", "an op has only the interfaces that it lists", _is_true),
    Ignored("Dialect", "isExtensible", "the dialect has only what its .td defines", _is_true),
    Ignored("Op", "useCustomPropertiesEncoding", "in bytecode, the op's properties cannot be read", _is_true),
    Ignored("Op", "opDocGroup", "the reference does not group ops", _is_true),
    Ignored("OpDocGroup", "summary description", "the reference does not group ops", _is_true),
    Ignored("DerivedAttr", "body", "a derived attribute has no accessor", _is_true),
    Ignored("Attr", "convertFromStorage", "the accessor gives the stored value", _converts_storage),
    Ignored("Attr", "constBuilderCall", "the constructor stores the value that it is given", _is_own(_PLAIN_BUILD)),
    Ignored("Attr", "defaultValue", "a unit attribute is absent until it is set", _is_unit_set_by_default),
    Ignored("Property", "defaultValue", "a unit property is false until it is set", _is_unit_set_by_default),
    Ignored("Property", "description", "the reference shows only its summary"),
    Ignored("Property", "convertFromStorage", "the accessor gives the stored value", _converts_storage),
    Ignored("Property", "assignToStorage", "the constructor stores the value that it is given"),
    Ignored("Property", "optionalParser", "an optional group tries the property's `parser`"),
    Ignored("Property", "convertToAttribute convertFromAttribute", "the generic form follows the storage type"),
    Ignored("Property", "readFromMlirBytecode writeToMlirBytecode", "bytecode cannot read it", _is_own(_AS_ATTRIBUTE)),
    Ignored("EnumAttrInfo", "parameterParser parameterPrinter", "a case is written as its keyword"),
    Ignored("EnumParameter", "parser printer", "a case is written as its keyword"),
    Ignored("AttrOrTypeDef", "skipDefaultBuilders", "the parameters do not go through a C++ builder", _is_true),
    Ignored("AttrOrTypeDef", "hasStorageCustomConstructor", "the parameters are stored as they are given", _is_true),
    Ignored("AttrOrTypeDef", "genStorageClass", "the parameters alone make an instance, which is immutable", _is_false),
    Ignored("AttrOrTypeParameter", "comparator", "only equal values are the same", _is_own(_PLAIN_EQUALITY)),
    Ignored("AttrOrTypeParameter", "convertFromStorage", "the value is kept as it is read", _converts_storage),
    Ignored("AttrOrTypeParameter", "cppStorageType", "the value is read as its cppType", _is_another_kind),
    Ignored("AttrOrTypeParameter", "syntax", "the reference shows the parameter's name"),
    Ignored("Interface", "extraClassOf", "each class that lists the interface always has it"),
    Ignored("Interface", "methods", "those with a C++ body or default are left to attach_interface", _has_own_bodies),
    Ignored(_DECLARED, "alwaysOverriddenMethods", "a name that is no method here has no hook", _names_unknown_method),
    Ignored("OpInterface", "verify", "the runtime does not have this check", _is_not_in_runtime),
    Ignored("InterfaceTrait", "trait", "an interface is known only by its def", _is_bare_interface_trait),
    Ignored("SideEffect", "effect", "only memory effects are known", lambda effect, *_: not memory_effects([effect])),
    Ignored(
        "SideEffect",
        "resource",
        "all effects are taken to be on one resource",
        lambda effect, *_: not effect["resource"].endswith("::DefaultResource"),
    ),
    Ignored("SideEffect", "stage effectOnFullRegion", "an effect may come in any order, and on any part", _is_true),
)


def ignored_fields(roots: list[Record], scope: DialectScope) -> Iterator[tuple[str, SourceLocation]]:
    """A message and a location for each field that is ignored in `roots`, or in a record that they use."""
    own = set(roots)

    def step(record: Record) -> Iterable[Record]:
        if record.is_a(_DECLARED):
            return [interface_definition(record, scope).record]
        return [used for used in references(record) if used in own or not any(map(used.is_a, _NOT_FOLLOWED))]

    # An `ArrayProp` or an `OptionalProp` keeps no reference to the property inside it.
    for record in reachable([*roots, *scope.records.derived_from("Property")], step):
        name = record.superclasses[-1] if record.is_anonymous else record.name
        classes = [_DECLARED] if record.is_a(_DECLARED) else record.ancestors  # its other fields are copies
        for row in (row for row in IGNORED if row.class_name in classes):
            for field in row.fields.split():
                if field in record and row.applies(record, field, scope):
                    location = own_setting(record, field) or record.location
                    yield f"`{field}` of {name} is ignored: {row.instead}", location
    yield from _unknown_defaults(scope)


def _unknown_defaults(scope: DialectScope) -> Iterator[tuple[str, SourceLocation]]:
    for definition in scope.definitions:
        for parameter in definition.parameters:
            default = parameter.default
            if default and not cpp.translate_constant(default, scope, scope.kind(parameter.cpp_type)):
                message = f"the default `{default.text}` of {definition.class_name}'s '{parameter.name}' is None here"
                yield message, definition.record.field_location("parameters")
