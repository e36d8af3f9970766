"""Binds the format of a type or an attribute to its parameters, and refuses it where mlir-tblgen would."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from odsgen.diagnostics import suggest
from odsgen.formats.elements import (
    Custom,
    DefinitionFormat,
    Directive,
    Element,
    Field,
    Group,
    Literal,
    OIList,
    Params,
    Reference,
    Spelling,
    String,
    Struct,
    Variable,
    Whitespace,
    anchor_parts,
    walk,
)
from odsgen.formats.syntax import parse_format
from odsgen.ods.typedefs import Definition, Parameter

Speller = Callable[[Parameter, bool], Spelling]
"""Takes a parameter, and whether it is qualified."""


def read_format(definition: Definition, spell: Speller = lambda *_: Spelling()) -> DefinitionFormat:
    binder = _Binder(definition, spell)
    elements = binder.sequence(parse_format(definition.record))
    for parameter in definition.parameters:
        if parameter not in binder.bound and not parameter.is_optional and not parameter.is_self_type:
            raise Element(definition.record, 0).error(f"format is missing reference to parameter: {parameter.name}")
    return DefinitionFormat(definition, elements)


def parameters_in(elements: Iterable[Element]) -> list[Parameter]:
    return [element.parameter for element in walk(elements) if isinstance(element, Field)]


class _Binder:
    def __init__(self, definition: Definition, spell: Speller) -> None:
        self.spell = spell
        self.parameters = {parameter.name: parameter for parameter in definition.parameters}
        self.bound: dict[Parameter, Field] = {}

    def sequence(self, nodes: Iterable[Element]) -> list[Element]:
        elements: list[Element] = []
        for node in nodes:
            structs = [previous for previous in elements[-1:] if isinstance(previous, Struct)]
            if isinstance(node, Literal) and node.text == "," and any(p.is_optional for p in parameters_in(structs)):
                raise node.error("`struct` directive with optional parameters cannot be followed by a comma literal")
            elements += self._elements(node)
        return elements

    def _elements(self, node: Element) -> Sequence[Element]:
        match node:
            case Literal() | Whitespace():
                return [node]
            case Group():
                return [self._group(node)]
            case Directive(name="params"):
                return _listed(Params(*node.at, "", self._all_fields(node, node)))
            case Directive(name="struct"):
                return [self._struct(node)]
        return [self._value(node)]

    def _value(self, node: Element) -> Field | Custom:
        match node:
            case Variable():
                return self._variable(node, qualified=False)
            case Directive(name="qualified", arguments=[Variable() as variable]):
                return self._variable(variable, qualified=True)
            case Custom():
                return replace(node, arguments=[self._argument(argument) for argument in node.arguments])
            case Directive(name="qualified"):
                raise node.error("`qualified` argument list expected a variable")
            case Directive(name="ref"):
                raise node.error("`ref` is only allowed inside custom directives")
            case Directive(name="struct" | "params"):
                raise node.error(f"`{node.name}` is not allowed here")
            case Directive() | OIList():
                raise node.error("unsupported directive kind")
        raise node.error("expected a parameter, a `custom` directive or `params`")

    def _variable(self, node: Variable, qualified: bool) -> Field:
        if (parameter := self._parameter(node)) in self.bound:
            raise node.error(f"duplicate parameter '{node.name}'")
        return self._field(node, parameter, qualified)

    def _field(self, node: Element, parameter: Parameter, qualified: bool = False) -> Field:
        return self.bound.setdefault(parameter, Field(node, parameter, self.spell(parameter, qualified), qualified))

    def _parameter(self, node: Variable) -> Parameter:
        if node.name not in self.parameters:
            hint = suggest(node.name, self.parameters)
            raise node.error(f"{node.record.name} has no parameter named '{node.name}'{hint}")
        return self.parameters[node.name]

    def _argument(self, node: Element) -> Element:
        match node:
            case String():
                return node
            case Directive(name="ref", arguments=[Variable() as variable]):
                if (parameter := self._parameter(variable)) not in self.bound:
                    raise variable.error(f"parameter '{variable.name}' must be bound before it is referenced")
                return Reference(*node.at, Field(variable, parameter, self.bound[parameter].spelling))
        if not isinstance(field := self._value(node), Field):
            raise node.error("only variables, `ref` and strings may be used as parameters to a custom directive")
        return field

    def _all_fields(self, params: Element, outermost: Element) -> list[Field]:
        parameters = [parameter for parameter in self.parameters.values() if not parameter.is_self_type]
        if duplicate := next((parameter for parameter in parameters if parameter in self.bound), None):
            raise params.error(f"`params` captures duplicate parameter: {duplicate.name}")
        return [self._field(outermost, parameter) for parameter in parameters]

    def _struct(self, node: Directive) -> Struct:
        match node.arguments:
            case [Directive(name="params") as params]:
                return Struct(*node.at, self._all_fields(params, node))
            case []:
                raise node.error("`struct` argument list expected a parameter or directive")
        entries = [self._value(argument) for argument in node.arguments]
        for entry in entries:
            if len(parameters_in([entry])) != 1:
                raise entry.error("`struct` can only contain `custom` directives with a single argument")
        return Struct(*node.at, entries)

    def _group(self, node: Group) -> Group:
        bound = {inner: self._in_group(inner) for inner in (*node.then, *node.otherwise)}
        then, otherwise = ([e for inner in branch for e in bound[inner]] for branch in (node.then, node.otherwise))
        if not anchor_parts(anchor := bound[node.anchor][0]):
            raise node.anchor.error("optional group anchor must be a parameter or directive")
        return Group(*node.at, then, otherwise, anchor)

    def _in_group(self, node: Element) -> Sequence[Element]:
        elements = self._elements(node)
        if required := next((each for each in parameters_in(elements) if not each.is_optional), None):
            raise node.error(f"parameters in an optional group must be optional, and '{required.name}' is not")
        return elements


def _listed(params: Params) -> list[Element]:
    """`params` as plain elements: each optional parameter is in a group with the comma that goes with it."""
    fields, elements = params.fields, list[Element]()
    pivot = next((at for at, field in enumerate(fields) if not field.parameter.is_optional), 0)
    for at, field in enumerate(fields):
        field.is_in_params = True
        comma = [Literal(*params.at, ","), Whitespace(*params.at, " ")]
        item: list[Element] = [field, *comma] if at < pivot else [*comma, field]
        if at == pivot:
            elements.append(field)
        else:
            elements += [Group(*params.at, item, [], field)] if field.parameter.is_optional else item
    # With no required parameter, the first is printed whenever any is.
    if fields and fields[pivot].parameter.is_optional:
        return [params, Group(*params.at, elements, [], params)]
    return [params, *elements]
