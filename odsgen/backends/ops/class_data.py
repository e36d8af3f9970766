"""The class variables of an op: its traits, interfaces, counts, defaults and effects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.backends.interfaces import interface_names
from odsgen.backends.ops.context import OpContext, key
from odsgen.backends.ops.property_encodings import property_encodings
from odsgen.backends.verifiers import interface_verifiers
from odsgen.ir import traits
from odsgen.ods.inference import INFER_TYPE_INTERFACE
from odsgen.ods.ops import Op, OpNames
from odsgen.ods.parts import Part
from odsgen.ods.traits import NativeTrait, memory_effects, native_trait
from odsgen.pycode.literals import frozenset_of, string, tuple_of
from odsgen.tablegen import Record

_NAMING_OPS = ("HasParent", "HasAncestor", "SingleBlockImplicitTerminator")
# These traits only steer the generator, or repeat an interface.
_GENERATOR_ONLY = (
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
    "FirstAttrDerivedResultType",
    "InferTypeOpAdaptor",
    "SymbolName",
    "SymbolVisibility",
)
_SHORTHANDS = (traits.Pure, traits.ElementwiseMappable)


def class_data(context: OpContext, op_names: OpNames) -> dict[str, str]:
    op = context.op
    data = {}
    if names := _traits(context, op_names):
        data["TRAITS"] = tuple_of(f"traits.{name}" for name in names)
    if interfaces := [*interface_names(op), *_implied_interfaces(context)]:
        data["INTERFACES"] = frozenset_of(map(string, interfaces))
    data["COUNTS"] = f"Counts({', '.join(_counts(op))})"
    if op.inherent_names:
        data["INHERENT"] = tuple_of(map(string, op.inherent_names))
        if not op.dialect.record.get("usePropertiesForAttributes", 1):
            data["PROPERTIES"] = tuple_of(key(attribute) for attribute in op.attributes if attribute.is_property)
        data["BYTECODE"] = property_encodings(context)
    for name, table in context.tables.items():
        entries = [f"{key(attribute)}: {value}" for attribute, value in table.items()]
        if entries := [*entries, *(_empty_segments(op) if table is context.defaults else ())]:
            data[name] = f"support.defaults(lambda: {{{', '.join(entries)}}})"
    if forms := [tuple_of([key(each), form]) for each, code in context.code.items() if (form := code.generic_form)]:
        data["GENERIC_FORMS"] = tuple_of(forms)
    if effects := _effects(context):
        data["EFFECTS"] = tuple_of(effects)
    return data


def _empty_segments(op: Op) -> Iterator[str]:
    """As in MLIR, segment sizes that nothing states are all zero."""
    for name, parts in op.sized_segments.items():
        yield f"{string(name)}: support.sizes({', '.join('0' for _ in parts)})"


def _implied_interfaces(context: OpContext) -> Iterator[str]:
    """Where its file is included, mlir-tblgen gives this interface to an op whose results copy an operand's type."""
    op = context.op
    is_available = "InferTypeOpInterface" in context.scope.records.defs and not op.has_interface(INFER_TYPE_INTERFACE)
    is_copied = op.has_trait("SameOperandsAndResultType") and op.operands and op.results
    if is_available and is_copied and all(part.is_single for part in (op.operands[0], *op.results)):
        yield INFER_TYPE_INTERFACE


def _counts(op: Op) -> Iterator[str]:
    groups: dict[str, Sequence[Part]]
    groups = {"operands": op.operands, "results": op.results, "regions": op.regions, "successors": op.successors}
    for name, parts in groups.items():
        singles = len([part for part in parts if part.is_single])
        if parts:
            yield f"{name}={singles}" if singles == len(parts) else f"{name}=AtLeast({singles})"


def _traits(context: OpContext, op_names: OpNames) -> list[str]:
    op = context.op
    names = []
    for record in op.traits:
        if native := native_trait(record):
            names += _native(native, record, context, op_names)
        elif record.is_a("OpInterface"):
            names += interface_verifiers(record, context.scope)
        elif _states_effects(record) and not any(map(_states_some_effect, op.traits)) and not _part_effects(op):
            names.append(traits.NoMemoryEffect.name)
    for parts, trait in ((op.results, traits.TokenProducerTrait), (op.operands, traits.TokenConsumerTrait)):
        if any(part.constraint.element.cpp_type == "::mlir::TokenType" for part in parts):
            names.append(trait.name)
    for shorthand in _SHORTHANDS:
        members = [member.name for member in shorthand.implied]
        if set(members) <= set(names):
            names[names.index(members[0])] = shorthand.name
            names = [name for name in names if name not in members]
    return list(dict.fromkeys(names))


def _native(trait: NativeTrait, record: Record, context: OpContext, op_names: OpNames) -> list[str]:
    name = trait.cpp_name.removeprefix("mlir::OpTrait::")
    if name in _GENERATOR_ONLY:
        return []
    if name in _NAMING_OPS:
        ops = [string(op_names.resolve(parameter, context.op)) for parameter in trait.parameters]
        return [f"{name}({', '.join(ops)})"]
    if name in traits.BY_CPP_NAME:
        return [traits.BY_CPP_NAME[name].name]
    spelling = f"{name}<{', '.join(trait.parameters)}>" if trait.parameters else name
    reason = f"the native trait {spelling} is only a marker here, and checks nothing"
    context.scope.need(f"{context.op.class_name}.TRAITS", reason, context.op.record.location)
    return [f"Marker({string(spelling)})"]


def _states_effects(trait: Record) -> bool:
    return trait.is_a("MemoryEffects")


def _states_some_effect(trait: Record) -> bool:
    return _states_effects(trait) and bool(trait["effects"])


def _part_effects(op: Op) -> list[tuple[str, Part]]:
    return [(kind, part) for part in op.parts for kind in memory_effects(part.decorators)]


def _effects(context: OpContext) -> list[str]:
    op, effect = context.op, context.scope.runtime("Effect")
    whole = [kind for trait in op.traits if _states_effects(trait) for kind in memory_effects(trait["effects"])]
    return [
        *(f"{effect}({string(kind)})" for kind in whole),
        *(f"{effect}({string(kind)}, {string(part.accessor)})" for kind, part in _part_effects(op)),
    ]
