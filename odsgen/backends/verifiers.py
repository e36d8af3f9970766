"""An op's `verify_invariants`, which has mlir-tblgen's checks in its order, and its interfaces' verifiers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from odsgen import cpp
from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.constraints import constraint_name
from odsgen.backends.getters import as_getter
from odsgen.cpp import kinds, python
from odsgen.cpp.kinds import Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.translator import Bindings, getter_key
from odsgen.ods.cpp_names import declared_methods
from odsgen.ods.interfaces import Interface
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, Region, Successor, ValuePart
from odsgen.ods.predicates import Predicate, code_in, read_predicate
from odsgen.ods.references import is_in_base_file
from odsgen.pycode import names
from odsgen.pycode.functions import stub_for
from odsgen.pycode.literals import string
from odsgen.tablegen import Record

_PLACEHOLDER = re.compile(r'"(?:[^"\\]|\\.)*"|//.*|/\*(?s:.*?)\*/|\$([A-Za-z]\w*)')


def verify_invariants(op: Op, scope: DialectScope) -> list[str]:
    """The statements of the method; none if there is nothing to check."""
    return [
        *_attributes(op, scope),
        *_values(op.operands, scope),
        *_values(op.results, scope),
        *_traits(op, scope),
        *_regions_or_successors([*op.regions, *op.successors], scope),
    ]


def _attributes(op: Op, scope: DialectScope) -> Iterator[str]:
    if required := sorted(attribute.name for attribute in op.attributes if attribute.is_required):
        yield f"checks.required(self, {', '.join(map(string, required))})"
    for attribute in sorted(op.attributes, key=lambda attribute: not attribute.is_property):
        if constraint := constraint_name(attribute.constraint, scope):
            kind = ', "property"' if attribute.is_property else ""
            yield f"checks.attribute(self, {string(attribute.name)}, {constraint}{kind})"


def _values(parts: Sequence[ValuePart], scope: DialectScope) -> Iterator[str]:
    constraints = [constraint_name(part.constraint.element, scope) for part in parts]
    written = [name or "checks.anything" for name in constraints]
    varying = [part for part in parts if not part.is_single]
    if varying and (varying != [parts[-1]] or varying[0].arity is not Arity.VARIADIC):
        groups = [name + _arity(part) for name, part in zip(written, parts, strict=True)]
        yield f"checks.{parts[0].KIND}_groups(self, {', '.join(groups)})"
    elif any(constraints):
        arguments = written[:-1] if varying else written
        if varying and constraints[-1]:
            arguments.append(f"rest={constraints[-1]}")
        yield f"checks.{parts[0].KIND}s(self, {', '.join(arguments)})"


def _arity(part: ValuePart) -> str:
    if part.arity is Arity.NESTED:
        return f".nested({string(part.name)}, {string(part.constraint.segment_attribute or '')})"
    return "" if part.is_single else f".{part.arity.name.lower()}"


def _traits(op: Op, scope: DialectScope) -> Iterator[str]:
    traits = [trait for trait in op.traits if trait.is_a("PredTrait")]
    known = _bindings(op, scope) if traits else Bindings({})
    for trait in traits:
        predicate = read_predicate(trait)
        holds, may_fail = cpp.translate_predicate(predicate, scope, known, trait.location)
        if may_fail:
            _check_names(op, predicate)
            yield f"checks.trait(self, {string(trait['summary'])}, lambda: {holds.code})"
        elif holds != python.TRUE:
            yield f"if {python.negate(holds).code}:"
            yield f"    raise self.op_error({string('failed to verify that ' + trait['summary'])})"


def _check_names(op: Op, predicate: Predicate) -> None:
    """A misspelt `$name` would otherwise become a hook, and check nothing."""
    for code in code_in(predicate):
        for name in filter(None, _PLACEHOLDER.findall(code.text)):
            if name not in op.record.fields:  # where derived attributes are
                op.find(name, "a trait's predicate")


def _bindings(op: Op, scope: DialectScope) -> Bindings:
    """What `$name`, `getName()` and `getNameAttr()` mean in a trait."""
    self = Expression("self", kinds.OPERATION)
    variables, getters = dict.fromkeys(("$_op", "$_self", "this"), self), {}
    for name, part in op.named.items():
        value = Expression(f"self.{part.accessor}", accessor_kind(part, scope))
        if isinstance(part, Attribute):
            value = as_getter(value, part, scope)
            stored = Expression(f"self.attributes.get({string(name)})", kinds.ATTRIBUTE.nullable)
            getters[getter_key(f"{name}Attr")] = stored
        variables[f"${name}"] = getters[getter_key(name)] = value
    return Bindings(variables, getters, declared_methods(op.record["extraClassDeclaration"]))


def accessor_kind(part: Part, scope: DialectScope) -> Kind:
    if isinstance(part, Attribute):
        code = attribute_code(part.constraint, scope)
        if part.is_unit:
            return kinds.BOOL
        return code.value_kind if part.is_required or code.default else code.value_kind.nullable
    kind = Kind({"region": "Region", "successor": "Block"}.get(part.KIND, "Value"))
    return {
        Arity.SINGLE: kind,
        Arity.OPTIONAL: kind.nullable,
        Arity.VARIADIC: kinds.list_of(kind),
        Arity.NESTED: kinds.list_of(kinds.list_of(kind)),
    }[part.arity]


def _regions_or_successors(parts: Sequence[Region | Successor], scope: DialectScope) -> Iterator[str]:
    for part in parts:
        if constraint := constraint_name(part.constraint, scope):
            positions = f"slice({part.index}, None)" if part.is_variadic else part.index
            yield f"checks.{part.KIND}s(self, {positions}, {string(part.name)}, {constraint})"


def interface_definition(use: Record, scope: DialectScope) -> Interface:
    """`DeclareOpInterfaceMethods` and its like copy only some fields, and keep no reference to the interface."""

    def definitions() -> dict[str, Interface]:
        found = (each for each in scope.records.derived_from("Interface") if not each.is_a("DeclareInterfaceMethods"))
        return {interface.cpp_name: interface for interface in map(Interface, found)}

    interface = Interface(use)
    is_copy = use.is_a("DeclareInterfaceMethods")
    return scope.memo("interfaces", definitions).get(interface.cpp_name, interface) if is_copy else interface


def interface_verifiers(use: Record, scope: DialectScope) -> Iterator[str]:
    """A `Trait` for the `verify` of an interface and of each base, so that it runs after the traits before it.

    Those of the base files are the runtime's business.
    """
    for record in (*(base.record for base in Interface(use).bases), use):
        interface = interface_definition(record, scope)
        if interface.has_verifier and not is_in_base_file(interface.record.location):
            reason = f"the `verify` of the interface {interface.class_name}"
            name = f"verify_{names.snake_case(interface.class_name)}"
            stub = stub_for(reason, name, ["op: Operation"], "None")
            hook = scope.hook(stub, reason, interface.record.location, interface.cpp_name)
            stage = "regions" if interface.record["verifyWithRegions"] else "check"
            yield f"Trait({string(interface.class_name)}, {stage}=lambda op: checks.interface(op, {hook}))"
