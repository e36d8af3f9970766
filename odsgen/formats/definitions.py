"""The assemblyFormat of a type or an attribute: its elements, bound to parameters and checked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import TypeAlias

from odsgen.diagnostics import suggest
from odsgen.formats import syntax
from odsgen.formats.spacing import Spacing
from odsgen.ods.predicates import Code
from odsgen.ods.typedefs import Definition, Parameter


class Text:
    """A literal, or with no `token`, whitespace. It is `printed` with its spaces."""

    def __init__(self, token: str, printed: str) -> None:
        self.token = token
        self.printed = printed


class Field:
    """A parameter, printed after `space`."""

    def __init__(self, parameter: Parameter, qualified: bool = False) -> None:
        self.parameter = parameter
        self.qualified = qualified
        self.space = ""


class Custom:
    """`custom<Name>(...)`. It reads the fields among its arguments; a bare parameter is a `ref`."""

    def __init__(self, node: syntax.Custom, arguments: Sequence[Field | Parameter | Code]) -> None:
        self.node = node
        self.arguments = arguments
        self.space = ""


class Struct:
    def __init__(self, entries: Sequence[Field | Custom]) -> None:
        self.entries = entries
        self.space = ""


class Group:
    """An optional group. `then` is printed if the anchor has a value, or if it `is_inverted`, if it has none."""

    def __init__(self, then: list[Element], otherwise: list[Element], anchor: Sequence[Parameter]) -> None:
        self.then = then
        self.otherwise = otherwise
        self.anchor = anchor
        self.is_inverted = not set(anchor) <= set(parameters_in(then))


Element: TypeAlias = Text | Field | Custom | Struct | Group


def parameters_in(elements: Iterable[Element]) -> Iterator[Parameter]:
    for element in elements:
        match element:
            case Field():
                yield element.parameter
            case Custom():
                yield from (argument.parameter for argument in element.arguments if isinstance(argument, Field))
            case Struct():
                yield from parameters_in(element.entries)
            case Group():
                yield from parameters_in([*element.then, *element.otherwise])


def without_whitespace(elements: Iterable[Element]) -> list[Element]:
    return [element for element in elements if not isinstance(element, Text) or element.token]


def read_format(definition: Definition) -> list[Element]:
    nodes = syntax.parse_format(definition.record)
    binder = _Binder(definition)
    elements = binder.sequence(nodes)
    for parameter in definition.parameters:
        if parameter not in binder.seen and not parameter.is_optional and not parameter.is_self_type:
            raise syntax.Node(definition.record, 0).error(f"format is missing reference to parameter: {parameter.name}")
    return elements


class _Binder:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.parameters = {parameter.name: parameter for parameter in definition.parameters}
        self.seen: set[Parameter] = set()
        self.spacing = Spacing()

    def sequence(self, nodes: Iterable[syntax.Node]) -> list[Element]:
        elements: list[Element] = []
        for node in nodes:
            previous = elements[-1] if elements else None
            is_comma = isinstance(node, syntax.Literal) and node.text == ","
            if (
                is_comma
                and isinstance(previous, Struct)
                and any(each.is_optional for each in parameters_in([previous]))
            ):
                raise node.error("`struct` directive with optional parameters cannot be followed by a comma literal")
            elements += self._elements(node)
        return elements

    def _elements(self, node: syntax.Node) -> Sequence[Element]:
        match node:
            case syntax.Literal():
                return [Text(node.text, self.spacing.literal(node.text))]
            case syntax.Whitespace():
                # Unlike an op's format, this one remembers the punctuation before a space.
                self.spacing.wants_space = False
                self.spacing.after_punctuation |= not node.text
                return [Text("", node.text)]
            case syntax.Group():
                return [self._group(node)]
            case syntax.Directive(name="params"):
                return self._listed(self._all_fields(node))
        element = (
            self._struct(node) if isinstance(node, syntax.Directive) and node.name == "struct" else self._value(node)
        )
        element.space = self.spacing.value()
        return [element]

    def _value(self, node: syntax.Node) -> Field | Custom:
        match node:
            case syntax.Variable():
                parameter = self._parameter(node)
                if parameter in self.seen:
                    raise node.error(f"duplicate parameter '{node.name}'")
                self.seen.add(parameter)
                return Field(parameter)
            case syntax.Directive(name="qualified", arguments=[syntax.Variable() as variable]):
                field = self._value(variable)
                return Field(field.parameter, qualified=True) if isinstance(field, Field) else field
            case syntax.Custom():
                return Custom(node, [self._argument(argument) for argument in node.arguments])
            case syntax.Directive(name="qualified"):
                raise node.error("`qualified` argument list expected a variable")
            case syntax.Directive(name="ref"):
                raise node.error("`ref` is only allowed inside custom directives")
            case syntax.Directive(name="struct" | "params"):
                raise node.error(f"`{node.name}` is not allowed here")
            case syntax.Directive() | syntax.OIList():
                raise node.error("unsupported directive kind")
        raise node.error("expected a parameter, a `custom` directive or `params`")

    def _parameter(self, node: syntax.Variable) -> Parameter:
        if node.name not in self.parameters:
            name = self.definition.record.name
            raise node.error(f"{name} has no parameter named '{node.name}'{suggest(node.name, self.parameters)}")
        return self.parameters[node.name]

    def _argument(self, node: syntax.Node) -> Field | Parameter | Code:
        match node:
            case syntax.String():
                return Code(node.text, node.place)
            case syntax.Directive(name="ref", arguments=[syntax.Variable() as variable]):
                if (parameter := self._parameter(variable)) not in self.seen:
                    raise variable.error(f"parameter '{variable.name}' must be bound before it is referenced")
                return parameter
        if not isinstance(field := self._value(node), Field):
            raise node.error("only variables, `ref` and strings may be used as parameters to a custom directive")
        return field

    def _all_fields(self, node: syntax.Node) -> list[Field]:
        parameters = [parameter for parameter in self.parameters.values() if not parameter.is_self_type]
        if duplicate := next((parameter for parameter in parameters if parameter in self.seen), None):
            raise node.error(f"`params` captures duplicate parameter: {duplicate.name}")
        self.seen.update(parameters)
        return [Field(parameter) for parameter in parameters]

    def _struct(self, node: syntax.Directive) -> Struct:
        match node.arguments:
            case [syntax.Directive(name="params") as params]:
                return Struct(self._all_fields(params))
            case []:
                raise node.error("`struct` argument list expected a parameter or directive")
        entries = [self._value(argument) for argument in node.arguments]
        for argument, entry in zip(node.arguments, entries, strict=True):
            if len([*parameters_in([entry])]) != 1:
                raise argument.error("`struct` can only contain `custom` directives with a single argument")
        return Struct(entries)

    def _listed(self, fields: Sequence[Field]) -> list[Element]:
        """`params` as plain elements: each optional parameter is in a group with the comma that goes with it."""
        pivot = next((at for at, field in enumerate(fields) if not field.parameter.is_optional), 0)
        space, elements = Text("", self.spacing.value()), list[Element]()
        for at, field in enumerate(fields):
            comma = Text(",", ", ")
            part: list[Element] = [field, comma] if at < pivot else [comma, field]
            if at == pivot:
                elements.append(field)
            else:
                elements += [Group(part, [], [field.parameter])] if field.parameter.is_optional else part
        # With no required parameter, the first is printed whenever any is.
        if fields and fields[pivot].parameter.is_optional:
            elements = [Group(elements, [], [field.parameter for field in fields])]
        return [space, *elements]

    def _group(self, node: syntax.Group) -> Group:
        before, anchor = copy(self.spacing), list[Parameter]()
        branches = []
        for nodes in (node.then, node.otherwise):
            # What follows is spaced as if the second branch were always taken.
            self.spacing = copy(before)
            branch: list[Element] = []
            for inner in nodes:
                branch += (elements := self.sequence([inner]))
                anchor += parameters_in(elements) if inner is node.anchor else ()
                if required := next((each for each in parameters_in(elements) if not each.is_optional), None):
                    raise inner.error(f"parameters in an optional group must be optional, and '{required.name}' is not")
            branches.append(branch)
        if not anchor:
            raise node.anchor.error("optional group anchor must be a parameter or directive")
        return Group(branches[0], branches[1], anchor)
