"""Interfaces: a typed class for each, and their methods on the classes that have them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from odsgen import cpp
from odsgen.backends.rendering import render
from odsgen.backends.verifiers import accessor_kind
from odsgen.cpp.scope import DialectScope
from odsgen.ir import RESERVED_NAMES
from odsgen.ods.cpp_names import returned_expressions, unqualified
from odsgen.ods.interfaces import Interface, InterfaceUse, Method
from odsgen.ods.ops import Op
from odsgen.ods.parts import Attribute
from odsgen.ods.typedefs import Definition
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function
from odsgen.tablegen import Record

# The methods that the runtime calls. They return what C++ passes out through callbacks and references.
_SIGNATURES = {
    "areCastCompatible": ("inputs: Sequence[Type], outputs: Sequence[Type]", "bool"),
    "getAlias": ("", "str | None"),
    "getArgOperands": ("", "Sequence[Value]"),
    "getArrayAttrMaxRanks": ("", "Sequence[int]"),
    "getAsmBlockArgumentNames": ("region: Region", "Sequence[str | None]"),
    "getAsmResultNames": ("", "Sequence[str | None]"),
    "getCallableForCallee": ("", "SymbolRefAttr | Value"),
    "getCallableRegion": ("", "Region | None"),
    "getDefaultDialect": ("", "str"),
    "getDpsInitsMutable": ("", "Sequence[Value]"),
    "getEffects": ("", "Iterable[EffectInstance]"),
    "getInitsMutable": ("", "Sequence[Value]"),
    "getLoopRegions": ("", "Sequence[Region]"),
    "getLoopResults": ("", "Sequence[Value] | None"),
    "getRegionIterArgs": ("", "Sequence[Value]"),
    "getRegionKind": ("index: int", "str"),
    "getSpeculatability": ("", "Speculatability"),
    "getSuccessorOperands": ("index: int", "Sequence[Value]"),
    "getViewSource": ("", "Value"),
    "getYieldedValuesMutable": ("", "Sequence[Value] | None"),
    "inferReturnTypes": (
        "operands: Sequence[Value], attributes: dict[str, Attribute], regions: Sequence[Region]",
        "Sequence[Type]",
    ),
    "isCompatibleReturnTypes": ("inferred: Sequence[Type], actual: Sequence[Type]", "bool"),
    "verifySymbolUses": ("symbols: SymbolTables", "None"),
}
_ANSWERING_TRAITS = {
    "getRegionKind": ("HasOnlyGraphRegion",),
    "getSpeculatability": ("AlwaysSpeculatableImplTrait", "RecursivelySpeculatableImplTrait"),
}
# Those that a `.td` often answers with a constant: its C++ as a regex, and its Python from what that captures.
_CONSTANTS: dict[str, tuple[str, Callable[[str], str]]] = {
    "getDefaultDialect": (r'"(\w*)"', literals.string),
    "getRegionKind": (r"(?:(?:::)?mlir::)?RegionKind::(Graph|SSACFG)", literals.string),
    "isDeclaration": ("(true|false)", str.title),
    "isOptionalSymbol": ("(true)", str.title),
}
_NO_RESULT = ("void", "LogicalResult", "ParseResult")
_BASES = ("OpInterface", "TypeInterface", "AttrInterface")


def interface_names(owner: Op | Definition) -> list[str]:
    return [use.interface.cpp_name for use in owner.interfaces]


def interface_methods(op: Op, scope: DialectScope) -> list[Function]:
    """A stub for each method that the op must implement, unless an accessor, a trait or a constant answers it."""
    taken = {part.accessor for part in op.parts}
    constants = _constant_results(op)
    functions = []
    for method in _to_implement(op.interfaces, op.record, constants):
        if _is_answered_by_traits(method, op) or (stub := _stub(method, scope, RESERVED_NAMES)).name in taken:
            continue
        if constant := constants.get(method.name):
            functions.append(replace(stub, body=[f"return {constant}"], doc=""))
        else:
            functions.append(_from_accessor(stub, method, op, scope) or stub)
    return functions


def _constant_results(op: Op) -> dict[str, str]:
    returned = returned_expressions(op.record["extraClassDeclaration"])
    if "getVisibility" in op.record.get("extraClassDeclaration", ""):  # then `sym_visibility` does not tell it
        returned = {name: text for name, text in returned.items() if name != "isDeclaration"}
    return {
        name: spell(found[1])
        for name, (pattern, spell) in _CONSTANTS.items()
        if (found := re.fullmatch(pattern, returned.get(name, "")))
    }


def definition_methods(definition: Definition, scope: DialectScope, taken: Iterable[str]) -> list[Function]:
    """The same for a type or an attribute, whose getters answer for its parameters."""
    getters = {f"get_{names.snake_case(each.name)}": each for each in definition.parameters}
    functions = []
    for method in _to_implement(definition.interfaces, definition.record):
        if definition.is_shaped and method.name in ("hasRank", "cloneWith"):
            continue  # The runtime's `ShapedType` has members of its own for these.
        stub = _stub(method, scope, frozenset(taken))
        if (parameter := getters.get(stub.name)) and not method.arguments:
            returns = scope.annotation(cpp.parameter_value(parameter, scope).kind)
            stub = replace(stub, returns=returns, body=[f"return self.{parameter.accessor}"], doc="")
        functions.append(stub)
    return functions


def _to_implement(uses: Sequence[InterfaceUse], owner: Record, answered: Iterable[str] = ()) -> Iterator[Method]:
    """The methods that a class must implement, and those whose default it overrides in its C++ declarations."""
    declared = set(re.findall(r"(\w+)\s*\(", owner.get("extraClassDeclaration", "")))
    methods: dict[str, Method] = {}
    for use in uses:
        overridden = use.always_overridden.union(declared & _SIGNATURES.keys(), answered)
        for method in InterfaceUse(use.interface, overridden).methods_to_implement():
            methods.setdefault(method.name, method)
    return iter(methods.values())


def _is_answered_by_traits(method: Method, op: Op) -> bool:
    if method.name == "getEffects":
        has_trait = any(trait.is_a("SideEffectsTraitBase") for trait in op.traits)
        return has_trait or any(part.decorators for part in op.parts)
    # `inferReturnTypes` goes with the op's constructor.
    return method.name == "inferReturnTypes" or any(map(op.has_trait, _ANSWERING_TRAITS.get(method.name, ())))


def _stub(method: Method, scope: DialectScope, reserved: frozenset[str]) -> Function:
    if method.name in _SIGNATURES:
        written, returns = (_with_runtime_names(text, scope) for text in _SIGNATURES[method.name])
        parameters = [written] if written else []
    else:
        namer = names.Namer()
        parameters = [
            f"{namer.claim(names.local_name(name))}: {scope.annotation(scope.kind(type), is_argument=True)}"
            for type, name in method.arguments
        ]
        has_result = unqualified(method.return_type).strip() not in _NO_RESULT
        returns = scope.annotation(scope.kind(method.return_type), is_argument=True) if has_result else "None"
    receiver, decorators = ("cls", ["classmethod"]) if method.is_static else ("self", [])
    summary = " ".join(re.split(r"(?<=[a-z]{2}\.)\s|\n\s*\n", method.description.strip())[0].split())
    name = names.member_name(method.name, reserved)
    return Function(name, [receiver, *parameters, "/"], returns, decorators=decorators, doc=summary)


def _with_runtime_names(text: str, scope: DialectScope) -> str:
    """The dialect may have an attribute of a builtin one's name."""
    return re.sub(r"\b[A-Z]\w+Attr", lambda cls: scope.runtime(cls[0]), text)


def _from_accessor(stub: Function, method: Method, op: Op, scope: DialectScope) -> Function | None:
    """The method, where mlir-tblgen writes one of this name for an argument, result or region."""
    verb, _, rest = names.snake_case(method.name).partition("_")
    parts = {names.snake_case(name): part for name, part in op.named.items()}
    if method.is_static or len(method.arguments) != (1 if verb == "set" else 0):
        return None
    if verb == "get" and rest in parts and not (method.name in _SIGNATURES and isinstance(parts[rest], Attribute)):
        returns = scope.annotation(accessor_kind(parts[rest], scope))
        return replace(stub, returns=returns, body=[f"return self.{parts[rest].accessor}"], doc="")
    if not rest.endswith("_attr") or not isinstance(part := parts.get(rest.removesuffix("_attr")), Attribute):
        return None
    key = literals.string(part.name)
    if verb == "set":
        parameters = ["self", "attribute: Attribute", "/"]
        return Function(stub.name, parameters, "None", [f"self.attributes[{key}] = attribute"])
    if lookup := {"get": f"get({key})", "remove": f"pop({key}, None)"}.get(verb):
        return Function(stub.name, ["self", "/"], "Attribute | None", [f"return self.attributes.{lookup}"])
    return None


def render_interface(interface: Interface, name: str, scope: DialectScope) -> str:
    """The class lists the methods of its bases too."""
    kind = next(filter(interface.record.is_a, _BASES), None)
    reserved = RESERVED_NAMES if kind == "OpInterface" else frozenset({"parse", "print", "verify", "intern"})
    stubs = (_stub(method, scope, reserved) for each in (*interface.bases, interface) for method in each.methods)
    methods = {stub.name: replace(stub, body=["raise NotImplementedError"]) for stub in stubs}
    # No runtime class stands for a dialect's interface, so any object with its methods will do.
    base = f"{scope.imported('odsgen.ir', 'interfaces')}.{kind}" if kind else scope.imported("typing", "Protocol")
    docstring = literals.docstring(interface.description)
    return render("interface", interface=interface, name=name, base=base, docstring=docstring, methods=methods.values())
