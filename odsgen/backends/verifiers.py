"""An op's `verify_invariants`: the checks that mlir-tblgen writes, in its order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from odsgen import cpp
from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.constraints import constraint_name
from odsgen.cpp import kinds, python
from odsgen.cpp.kinds import Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.translator import Bindings, getter_key
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, Region, Successor, ValuePart
from odsgen.ods.predicates import Predicate, code_in, read_predicate
from odsgen.pycode import names
from odsgen.pycode.functions import Function
from odsgen.pycode.literals import string

_PLACEHOLDER = re.compile(r'"(?:[^"\\]|\\.)*"|//.*|/\*(?s:.*?)\*/|\$([A-Za-z]\w*)')


def verify_invariants(op: Op, scope: DialectScope) -> list[str]:
    """The statements of the method; none if there is nothing to check."""
    return [
        *_attributes(op, scope),
        *_values(op.operands, scope),
        *_values(op.results, scope),
        *_traits(op, scope),
        *_regions_or_successors([*op.regions, *op.successors], scope),
        *_interfaces(op, scope),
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
        holds, may_fail = cpp.translate_predicate(predicate, scope, known, trait.place)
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
        variables[f"${name}"] = getters[getter_key(name)] = value
        if isinstance(part, Attribute):
            stored = Expression(f"self.attributes.get({string(name)})", kinds.ATTRIBUTE.nullable)
            getters[getter_key(f"{name}Attr")] = stored
    return Bindings(variables, getters)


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


def _interfaces(op: Op, scope: DialectScope) -> Iterator[str]:
    """The `verify` of a dialect's own interfaces. Those of MLIR's are the runtime's business."""
    for interface in (use.interface for use in op.interfaces):
        if interface.has_verifier and interface.cpp_name != f"mlir::{interface.class_name}":
            reason = f"the `verify` of the interface {interface.class_name}"
            name = f"verify_{names.snake_case(interface.class_name)}"
            stub = Function(name, ["op: Operation", "/"], "None", doc=f"Stands for {reason}.")
            yield f"checks.interface(self, {scope.hook(stub, reason, interface.record.place)})"
