"""Turns the tree of a value into the value, or into an expression for it, and checks its types.

A method named after a rule of grammar.lark takes the node's position, then its children.
"""

from collections.abc import Sequence

from odsgen.diagnostics import suggest
from odsgen.lalr import Node
from odsgen.tablegen import limits, literals, punctuation
from odsgen.tablegen.calls import Calls, agreed_type
from odsgen.tablegen.conversion import NUMBER, Mismatch, convert, described
from odsgen.tablegen.definitions import INSTANCE, Arguments, Class, Definition, Instance, Template, World
from odsgen.tablegen.expressions import (
    DAG_LITERAL,
    LIST,
    Apply,
    Environment,
    Expr,
    Operator,
    TypedList,
    Variable,
    type_of,
)
from odsgen.tablegen.operators import BANGS
from odsgen.tablegen.punctuation import bits_of, from_bits
from odsgen.tablegen.records import Record
from odsgen.tablegen.scopes import MISSING, Scope
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import ANY, BIT, DAG, INT, STRING, BitsType, ListType, RecordType, Type, element_type
from odsgen.tablegen.values import Bits, Dag, Literal, Value

_CLASS_NAMES = {int: "an int", Bits: "bits", str: "a string", tuple: "a list", Dag: "a dag", Record: "a record"}
_DAG_OPERATORS = ("ID", "UNSET", "instance", "bang", "list_literal", "field_access", "list_slice", "paste")


class Analyzer:
    def __init__(self, world: World) -> None:
        self.world = world
        self.scope = Scope()
        self.types: dict[str, Type] = {"bit": BIT, "int": INT, "string": STRING, "code": STRING, "dag": DAG}
        self.current_def: Definition | None = None
        """The def that is being read, where it may refer to itself by name."""
        self.nothing_known = Environment(world, {})
        self.calls = Calls(self)

    def value(self, node: Node) -> Value:
        kind = node[0]
        if kind == "ID":
            return self._identifier(node[1], node[2])
        return (literals.LITERALS.get(kind) or getattr(self, kind))(*node[1:])

    def name(self, node: Node) -> Value:
        """A value in which a word that is no local variable stands for itself, as after `def` and `#`."""
        if node[0] in ("paste", "trailing_paste"):
            return self._paste(node[1], self.name(node[2]), node[3:])
        word = node
        while word[0] in ("field_access", "list_slice"):
            word = word[2]
        if word[0] != "ID" or self.scope.lookup(word[2]) is not MISSING:
            return self.value(node)
        if word is not node:
            raise Failure(f"here '{word[2]}' is only text, not the global of that name; use !strconcat", word[1])
        return word[2]

    def typed(self, node: Node, type_: Type, what: str) -> Value:
        value = self.value(node)
        try:
            return convert(value, type_, node[1])
        except Mismatch:
            raise Failure(f"{what} must be of type '{type_}', but is {described(value)}", node[1]) from None

    def operand(self, node: Node, accepts: type | tuple[type, ...], what: str) -> Value:
        """A value whose type has one of these Python classes."""
        value = self.value(node)
        representation = value.type.representation if isinstance(value, Expr) else type(value)
        if representation is object or issubclass(representation, accepts):
            return value
        wanted = " or ".join(name for each, name in _CLASS_NAMES.items() if issubclass(each, accepts))
        raise Failure(f"{what} must be {wanted}, but is {described(value)}", node[1])

    def apply(self, operator: Operator, operands: Sequence[Value], type_: Type, position: int) -> Value:
        return Apply(operator, operands, type_, position).folded(self.nothing_known, operands)

    def _identifier(self, position: int, name: str) -> Value:
        value = self.scope.lookup(name)
        if value is MISSING:
            value = self.world.globals.get(name, MISSING)
        if value is not MISSING:
            return value
        if self.current_def and self.current_def.name == name:
            own_type = RecordType(self.current_def.ancestors)
            return Apply(BANGS["cast"].operator, (own_type, name), own_type, position)
        if name in self.world.classes:
            raise Failure(f"variable not defined: '{name}' is a class; an instance is written '{name}<...>'", position)
        nearest = suggest(name, [*self.world.globals, *self.scope.names()])
        raise Failure(f"variable not defined: '{name}'{nearest}", position)

    # Types and classes

    def named_type(self, position: int, token: Node) -> Type:
        name = token[2]
        if name not in self.types and name not in self.world.classes:
            raise Failure(f"couldn't find class '{name}'{suggest(name, [*self.types, *self.world.classes])}", position)
        return self.types.get(name) or self.world.classes[name].type

    def bits_type(self, _: int, token: Node) -> Type:
        width = literals.integer(*token[1:])
        if not 0 <= width <= limits.MAX_BITS:
            raise Failure(f"the width of bits must be from 0 to {limits.MAX_BITS}", token[1])
        return BitsType(width)

    def list_type(self, _: int, element: Node) -> Type:
        return ListType(self.value(element))

    def class_named(self, token: Node) -> Class:
        _, position, name = token
        if name in self.world.classes:
            return self.world.classes[name]
        advice = "; it is a def" if name in self.world.defs else suggest(name, self.world.classes)
        raise Failure(f"couldn't find class '{name}'{advice}", position)

    def arguments(self, template: Template, nodes: Sequence[Node], position: int) -> Arguments:
        parameters = list(template.parameters.values())
        if len(nodes) > len(parameters):
            message = f"too many template arguments: '{template.title}' takes {len(parameters)}"
            raise Failure(message, nodes[len(parameters)][1])
        given: Arguments = {}
        has_named = False
        for parameter, node in zip(parameters, nodes, strict=False):
            if node[0] == "named_argument":
                has_named, parameter, node = True, _parameter_named(template, node[2]), node[3]
            elif has_named:
                raise Failure("positional argument should be put before named argument", node[1])
            if parameter in given:
                raise Failure(f"template argument '{parameter}' is specified more than once", node[1])
            given[parameter] = self.typed(node, parameter.type, f"template argument '{parameter.name}'")
        for parameter in parameters:
            if parameter not in given and template.defaults.get(parameter) is None:
                raise Failure(f"value not specified for template argument '{parameter}'", position)
        return given

    def instance(self, position: int, name: Node, *nodes: Node) -> Value:
        class_ = self.class_named(name)
        given = self.arguments(class_, nodes, position)
        operands = (class_, tuple(given), *given.values())
        return Instance(INSTANCE, operands, class_.type, position).folded(self.nothing_known, operands)

    # Strings, lists, bits and dags

    def string(self, _: int, *tokens: Node) -> Value:
        parts = [literals.quoted(position, text) for _, position, text in tokens]
        return parts[0] if len(parts) == 1 else "".join(parts)

    def paste(self, position: int, first: Node, *rest: Node) -> Value:
        return self._paste(position, self.value(first), rest)

    trailing_paste = paste

    def _paste(self, position: int, first: Value, rest: Sequence[Node]) -> Value:
        if isinstance(first, tuple) or (isinstance(first, Expr) and isinstance(first.type, ListType)):
            lists = [first, *(self.operand(node, tuple, "what is pasted to a list") for node in rest)]
            return self.calls.call("listconcat", lists, position)
        parts = [self._text(first, position), *(self._text(self.name(node), node[1]) for node in rest)]
        return self.apply(BANGS["strconcat"].operator, parts, STRING, position)

    def _text(self, value: Value, position: int) -> Value:
        type_ = type_of(value)
        if type_.representation in (tuple, Dag) or value is None:
            raise Failure(f"cannot paste {described(value)} into a string", position)
        return value if type_ is STRING else self.apply(BANGS["cast"].operator, (STRING, value), STRING, position)

    def list_literal(self, position: int, items: Node, element: Node | None) -> Value:
        if element:
            type_ = ListType(self.value(element))
            values = [self.typed(item, type_.element, "an element of this list") for item in items[2:]]
        else:
            values = [self.value(item) for item in items[2:]]
            type_ = ListType(agreed_type(values, items[2:], "elements of a list"))
        result = self.apply(LIST, values, type_, position)
        if element and isinstance(result, tuple):
            result = TypedList(result)
            result.type = type_
        return result

    def bits(self, position: int, *nodes: Node) -> Value:
        bits: list[Value] = []
        for node in reversed(nodes):
            value = self.value(node)
            type_ = type_of(value)
            try:
                if isinstance(type_, BitsType):
                    bits += bits_of(value, type_.width, node[1])
                else:
                    bits.append(convert(value, BIT, node[1]))
            except Mismatch:
                raise Failure(f"{described(value)} is not convertible to a bit", node[1]) from None
            if len(bits) > limits.MAX_BITS:
                raise Failure(f"this would have more than {limits.MAX_BITS} bits", position)
        return from_bits(bits, position)

    def dag(self, position: int, *parts: Node) -> Value:
        if parts[0][2][0] not in _DAG_OPERATORS:
            raise Failure("a dag begins with its operator, such as 'ins' or 'outs'", parts[0][1])
        values, names = [], []
        for kind, _, *children in parts:
            value, name = (None, *children) if kind == "unset_argument" else (self.value(children[0]), children[1])
            values.append(value)
            names.append(name and Literal.at(name[2][1:], name[1] + 1))
        return self.apply(DAG_LITERAL, (tuple(names), *values), DAG, position)

    # Parts of values

    def field_access(self, _: int, base: Node, token: Node) -> Value:
        record, (_, position, name) = self.value(base), token
        type_ = type_of(record)
        classes = reversed(type_.classes.values()) if isinstance(type_, RecordType) else ()
        owners: list[Record | Class] = [record] if isinstance(record, Record) else [*classes]
        field = next((owner.fields[name] for owner in owners if name in owner.fields), None)
        if field is None and (type_ is not ANY or record is None):
            nearest = suggest(name, (each for owner in owners for each in owner.fields))
            raise Failure(f"cannot access field '{name}' of {described(record)}{nearest}", position)
        return self.apply(punctuation.FIELD, (record, name), field.type if field else ANY, position)

    def bit_slice(self, position: int, base: Node, ranges: Node) -> Value:
        whole = self.operand(base, NUMBER, "a value whose bits are taken")
        type_, indices = type_of(whole), self.bit_indices(ranges)
        width = type_.width if isinstance(type_, BitsType) else 64
        if max(indices) >= width:
            raise Failure(f"invalid bit range for {described(whole)}", ranges[1])
        bits = bits_of(whole, width, position)
        return from_bits([bits[index] if index < len(bits) else 0 for index in indices], position)

    def bit_indices(self, ranges: Node) -> Sequence[int]:
        """The least significant first."""
        indices = self.indices(ranges[2:])
        if not isinstance(indices, tuple) or not all(isinstance(index, int) and index >= 0 for index in indices):
            raise Failure("expected constant bit numbers that are not negative", ranges[1])
        return indices[::-1]

    def list_slice(self, _: int, base: Node, ranges: Node) -> Value:
        items = self.operand(base, tuple, "a value that is subscripted")
        kind, position, first, *rest = ranges
        if rest or kind == "subscripts_and_comma" or _is_span(first):
            return self.apply(punctuation.SLICE, (items, self.indices(ranges[2:])), type_of(items), position)
        index = self.operand(first, (*NUMBER, tuple), "an index")
        if isinstance(type_of(index), ListType):
            return self.apply(punctuation.SLICE, (items, index), type_of(items), position)
        return self.apply(punctuation.ELEMENT, (items, index), element_type(type_of(items)), position)

    def indices(self, nodes: Sequence[Node]) -> Value:
        """The list of the numbers in ranges such as `1, 3...5, 9-7`."""
        return self.calls.call("listconcat", [self._index_list(node) for node in nodes], nodes[0][1])

    def loop_items(self, node: Node) -> Value:
        """What `foreach` runs over: a list, a number, or ranges with or without braces."""
        if node[0] == "bits" and node[2:]:
            return self.indices(node[2:])
        if _is_span(node):
            return self.indices([node])
        items = self.operand(node, (int, tuple), "what foreach runs over")
        return (items,) if isinstance(items, int) else items

    def _index_list(self, node: Node) -> Value:
        if _is_span(node):
            first, last = (self.typed(end, INT, "the end of a range") for end in node[2:])
            ends = (first, -last if node[0] == "dashed_span" else last)
            if any(isinstance(end, int) and end < 0 for end in ends):
                raise Failure("invalid range, cannot be negative", node[1])
            return self.apply(punctuation.SPAN, ends, ListType(INT), node[1])
        index = self.operand(node, (*NUMBER, tuple), "an index")
        if not isinstance(type_of(index), ListType):
            index = self.apply(LIST, [index], ListType(type_of(index)), node[1])
        try:
            return convert(index, ListType(INT), node[1])
        except Mismatch:
            raise Failure(f"expected numbers, got {described(index)}", node[1]) from None

    def span(self, position: int, *_: Node) -> Value:
        raise Failure("a range cannot stand here; is a comma missing?", position)

    dashed_span = span

    def bang(self, position: int, token: Node, type_node: Node | None, *nodes: Node) -> Value:
        return self.calls.bang(position, token[2][1:], type_node, nodes)

    def cond(self, position: int, *cases: Node) -> Value:
        return self.calls.cond(position, cases)

    def switch(self, position: int, key: Node, *cases_and_default: Node) -> Value:
        return self.calls.switch(position, key, cases_and_default[:-1], cases_and_default[-1])


def _is_span(node: Node) -> bool:
    return node[0] in ("span", "dashed_span")


def _parameter_named(template: Template, token: Node) -> Variable:
    kind, position, name, *_ = (*token, None)
    if kind == "string":
        name = literals.quoted(*name[1:])
    elif kind != "ID":
        raise Failure("the name of named argument should be a valid identifier", position)
    if name not in template.parameters:
        nearest = suggest(name, template.parameters)
        raise Failure(f"'{template.title}' has no template argument '{name}'{nearest}", position)
    return template.parameters[name]
