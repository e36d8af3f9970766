"""Binds the variables and directives of a format to the parts of an op, refusing whatever stands where it cannot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from odsgen.diagnostics import counted, suggest
from odsgen.formats.elements import (
    AttrDict,
    Clause,
    Custom,
    Directive,
    Element,
    FunctionalType,
    Group,
    Literal,
    OIList,
    PropDict,
    Reference,
    String,
    Types,
    Values,
    Variable,
    Whitespace,
    children,
)
from odsgen.ods.ops import Op
from odsgen.ods.parts import Attribute, Operand, Part, Region, Result, Successor, ValuePart

_LISTS: dict[str, type[Part]] = {"operands": Operand, "results": Result, "regions": Region, "successors": Successor}
_ARGUMENT_COUNTS = {"type": 1, "qualified": 1, "enum": 1, "ref": 1, "functional-type": 2}


class Position(Enum):
    TOP = auto()
    CUSTOM = auto()
    TYPE = auto()
    REF = auto()


class Binder:
    """`bound` and `typed` collect the parts whose values and whose types the format has carried so far."""

    def __init__(self, op: Op) -> None:
        self.op = op
        self.bound: set[Part] = set()
        self.typed: set[Part] = set()
        self.directives: set[str] = set()

    def bind_all(self, nodes: Sequence[Element], position: Position = Position.TOP) -> list[Element]:
        return [self.bind(node, position) for node in nodes]

    def bind(self, node: Element, position: Position) -> Element:
        match node:
            case Variable():
                return self._variable(node, position)
            case Directive():
                return self._directive(node, position)
            case String():
                _require(position is Position.CUSTOM, node, "strings may only be used as 'custom' directive arguments")
                return node
            case Literal() | Whitespace():
                message = "literals may only be used in the top-level section of the format"
                _require(position is Position.TOP, node, message)
                return node
            case Custom():
                _require(position is Position.TOP, node, "`custom` can only be used at the top-level context")
                return self._custom(node)
            case OIList():
                _require(position is Position.TOP, node, "'oilist' is only valid as a top-level directive")
                return replace(node, clauses=[self._clause(clause) for clause in node.clauses])
        assert isinstance(node, Group)
        _require(position is Position.TOP, node, "optional groups can only be used as top-level elements")
        then, otherwise = self.bind_all(node.then), self.bind_all(node.otherwise)
        return Group(*node.at, then, otherwise, [*then, *otherwise][children(node).index(node.anchor)])

    def _variable(self, node: Variable, position: Position) -> Values:
        part = self.op.named.get(node.name)
        if part is None:
            message = "expected variable to refer to an argument, region, result, or successor"
            raise node.error(f"{message}, but '{node.name}' is none{suggest(node.name, self.op.named)}")
        kind = "property" if isinstance(part, Attribute) and part.is_property else part.KIND
        if isinstance(part, Result):
            if position is not Position.TYPE:
                raise node.error("result variables can only be used as a child to a 'type' directive")
        elif position is Position.TYPE:
            if isinstance(part, Attribute):
                plural = "properties" if part.is_property else "attributes"
                raise node.error(f"{plural} cannot be used as children to a `type` directive")
            if not isinstance(part, Operand):
                raise node.error(f"{kind}s can only be used at the top level or in a ref directive")
        elif position is Position.REF:
            _require(part in self.bound, node, f"{kind} '{part.name}' must be bound before it is referenced")
        else:
            _require(part not in self.bound, node, f"{kind} '{part.name}' is already bound")
            self.bound.add(part)
        return Values(node, type(part), [part])

    def _directive(self, node: Directive, position: Position) -> Element:
        name, count = node.name, _ARGUMENT_COUNTS.get(node.name, 0)
        if name in ("params", "struct"):
            raise node.error(f"unsupported directive kind: '{name}' is for types and attributes")
        _require(len(node.arguments) == count, node, f"'{name}' takes {counted(count, 'argument')}")
        if name in _LISTS:
            return self._list(node, position)
        if name == "type":
            _require(position is not Position.TYPE, node, "'type' cannot be used as a child of another `type`")
            return Types(node, self._types(node.arguments[0], is_reference=position is Position.REF).of)
        if name == "functional-type":
            _require(position is Position.TOP, node, "'functional-type' is only valid as a top-level directive")
            return FunctionalType(*node.at, *map(self._types, node.arguments))
        if name == "ref":
            _require(position is Position.CUSTOM, node, "'ref' is only valid within a `custom` directive")
            return Reference(*node.at, self.bind(node.arguments[0], Position.REF))
        if name == "qualified":
            return self._qualified(node, position)
        if name == "enum":
            return self._enum(node, position)
        return self._dictionary(node, position)

    def _list(self, node: Directive, position: Position) -> Values:
        name, kind = node.name, _LISTS[node.name]
        parts = [part for part in self.op.parts if isinstance(part, kind)]
        if kind is Result:
            message = "'results' directive can only be used as a child to a 'type' directive"
            _require(position is Position.TYPE, node, message)
        elif position is Position.TYPE:
            _require(kind is Operand, node, f"'{name}' is only valid as a top-level directive")
        elif position is Position.REF:
            _require(name in self.directives, node, f"'ref' of '{name}' is not bound by a prior '{name}' directive")
        else:
            is_free = name not in self.directives and self.bound.isdisjoint(parts)
            _require(is_free, node, f"'{name}' directive creates overlap in format")
            self.bound.update(parts)
            self.directives.add(name)
        return Values(node, kind, parts, every=True)

    def _types(self, node: Element, is_reference: bool = False) -> Types:
        values = self.bind(node, Position.TYPE)
        if not isinstance(values, Values) or not issubclass(values.kind, ValuePart):
            raise node.error("invalid argument to 'type' directive")
        what = f"{values.kind.KIND}s" if values.every else f"${values.parts[0].name}"
        name = f"type({what})"
        if is_reference:
            _require(name in self.directives, node, f"'ref' of '{name}' is not bound by a prior 'type' directive")
        else:
            subject = f"'{what}' 'type'" if values.every else f"'type' of '{what[1:]}'"
            is_free = name not in self.directives and self.typed.isdisjoint(values.parts)
            _require(is_free, node, f"{subject} is already bound")
            self.typed.update(values.parts)
            self.directives.add(name)
        return Types(node, values)

    def _qualified(self, node: Directive, position: Position) -> Element:
        element = self.bind(node.arguments[0], position)
        if not isinstance(element, Types | Values) or (isinstance(element, Values) and not _is_attribute(element)):
            raise node.error("'qualified' directive expects an attribute or a `type` directive")
        element.qualified = True
        return element

    def _enum(self, node: Directive, position: Position) -> Values:
        _require(position is Position.TOP, node, "'enum' is only valid as a top-level directive")
        element = self.bind(node.arguments[0], position) if isinstance(node.arguments[0], Variable) else None
        if not isinstance(element, Values) or not (element.attribute and element.attribute.constraint.enum):
            raise node.error("'enum' directive expects an enum attribute")
        element.is_bare_enum = _is_attribute(element)  # a property is its value already
        return element

    def _dictionary(self, node: Directive, position: Position) -> AttrDict | PropDict:
        name = node.name.removesuffix("-with-keyword")
        _require(position is not Position.TYPE, node, f"'{name}' directive can only be used as a top-level directive")
        if position is Position.REF:
            _require(name in self.directives, node, f"'ref' of '{name}' is not bound by a prior '{name}' directive")
        else:
            _require(name not in self.directives, node, f"'{name}' directive has already been seen")
            self.directives.add(name)
        return PropDict(*node.at) if name == "prop-dict" else AttrDict(*node.at, with_keyword=name != node.name)

    def _custom(self, node: Custom) -> Custom:
        arguments = self.bind_all(node.arguments, Position.CUSTOM)
        for argument in arguments:
            if isinstance(argument, Values) and argument.every:
                raise argument.error("only variables and types may be used as parameters to a custom directive")
        return replace(node, arguments=arguments)

    def _clause(self, node: Clause) -> Clause:
        _require(isinstance(node.elements[0], Literal), node, "expected literal at the start of an oilist clause")
        return replace(node, elements=self.bind_all(node.elements))


def _is_attribute(values: Values) -> bool:
    return values.attribute is not None and not values.attribute.is_property


def _require(condition: bool, node: Element, message: str) -> None:
    if not condition:
        raise node.error(message)
