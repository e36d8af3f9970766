"""Runs statements. A method named after a rule of grammar.lark takes the node's position, then its children."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from odsgen.diagnostics import suggest
from odsgen.lalr import Node
from odsgen.tablegen.analyzer import Analyzer
from odsgen.tablegen.conversion import NUMBER, described
from odsgen.tablegen.definitions import Arguments, Check, Class, Definition, Template, World
from odsgen.tablegen.expansion import Branch, Entry, Expansion, Loop, Multiclass, definitions_in
from odsgen.tablegen.expressions import Environment, TypedList, Variable, type_of
from odsgen.tablegen.operators import BANGS
from odsgen.tablegen.records import Field, Record
from odsgen.tablegen.scopes import Scope
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import DAG, STRING, ListType, RecordType, Type, element_type
from odsgen.tablegen.values import Value

_LET_MODES = ("append", "prepend")
_CONCATENATIONS = {STRING: "strconcat", DAG: "con"}


class Override(NamedTuple):
    """One assignment of a `let ... in`."""

    name: str
    value: Value
    position: int
    bits: Sequence[int] | None
    mode: str | None


class OpenSet(NamedTuple):
    position: int
    element: Type
    members: list[Record]


class Evaluator:
    def __init__(self, world: World) -> None:
        self.world = world
        self.analyzer = Analyzer(world)
        self.multiclasses: dict[str, Multiclass] = {}
        self.multiclass: Multiclass | None = None
        self.bodies: list[list[Entry]] = []
        """Of the multiclass, loops and branches that are being read. Outside them, an entry takes effect at once."""
        self.overrides: list[Override] = []
        self.sets: list[OpenSet] = []

    def run(self, statements: Node) -> None:
        for kind, position, *children in statements[2:]:
            if not self.bodies:
                self.world.steps = 0
            try:
                getattr(self, kind)(position, *children)
            except Failure as failure:
                raise failure.at(position) from None
            except RecursionError:
                raise Failure("this is nested too deeply to evaluate", position) from None

    @contextmanager
    def _scope(self, definition: Definition | None = None) -> Iterator[Scope]:
        outer = self.analyzer.scope
        self.analyzer.scope = Scope(outer, definition)
        yield self.analyzer.scope
        self.analyzer.scope = outer

    # Classes and defs

    def define_class(self, position: int, token: Node, parameters: Node, parents: Node, body: Node) -> None:
        self._require_outermost("a class", position)
        _, position, name = token
        if name in self.world.classes and self.world.sources.gives_way(self.world.classes[name].positions[0]):
            del self.world.classes[name]
        class_ = self.world.classes.setdefault(name, Class(name, position))
        if class_.fields or class_.parents or class_.parameters:
            raise Failure(f"class '{name}' already defined", position).note("previous definition", class_.positions[0])
        if name in self.analyzer.types:
            raise Failure(f"there is already a defined type alias '{name}'", position)
        with self._scope(class_):
            self._declare_parameters(class_, parameters)
            self._fill(class_, class_.name_variable, parents, body)

    def define_record(self, position: int, name_node: Node | None, parents: Node, body: Node) -> None:
        name_node = None if name_node and name_node[0] == "UNSET" else name_node
        if name_node:
            definition = Definition(self._object_name(name_node), name_node[1])
        else:
            definition = Definition(self.world.new_anonymous_name(), position, is_anonymous=True)
        self.analyzer.current_def = None if self.multiclass else definition
        with self._scope(definition):
            self._fill(definition, definition.name if name_node else self.world.own_name, parents, body)
        self.analyzer.current_def = None
        self._add(definition)

    def _object_name(self, node: Node) -> Value:
        """In a multiclass, a name that does not mention NAME begins with it."""
        name = self.analyzer.name(node)
        if type_of(name) is not STRING:
            raise Failure(f"the name of a record must be a string, but is {described(name)}", node[1])
        return self._prefixed(name, node[1])

    def _prefixed(self, name: Value, position: int) -> Value:
        if self.multiclass is None:
            return name
        prefix = self.multiclass.name_variable
        if Environment(self.world, {prefix: Variable("", STRING)}).resolve(name) is not name:
            return name
        return self.analyzer.apply(BANGS["strconcat"].operator, (prefix, name), STRING, position)

    def _declare_parameters(self, template: Template, parameters: Node) -> None:
        visible = self.analyzer.scope.parameters
        visible["NAME"] = template.name_variable
        for _, _, _, type_node, (_, position, name), default in parameters[2:]:
            if name in visible:
                raise Failure(f"a template argument named '{name}' has already been defined", position)
            parameter = Variable(template.prefix + name, self.analyzer.value(type_node))
            if default:
                template.defaults[parameter] = self.analyzer.typed(default, parameter.type, f"the default of '{name}'")
            visible[name] = template.parameters[name] = parameter

    def _fill(self, definition: Definition, name: Value, parents: Node, body: Node) -> None:
        for _, position, token, *nodes in parents[2:]:
            parent = self.analyzer.class_named(token)
            self._inherit(definition, name, parent, self.analyzer.arguments(parent, nodes, position), position)
        self._apply_overrides(definition)
        with self._scope(definition):
            for kind, position, *children in body[2:]:
                getattr(self, kind)(position, *children)

    def _inherit(self, heir: Definition, name: Value, parent: Class, arguments: Arguments, position: int) -> None:
        try:
            heir.inherit(parent, parent.bind(self.world, arguments.items(), name), position)
        except Failure as failure:
            raise failure.within(f"while deriving from '{parent.title}'", position) from None

    @property
    def _definition(self) -> Definition:
        assert self.analyzer.scope.definition, "the grammar has fields only in bodies"
        return self.analyzer.scope.definition

    def declare_field(self, _: int, keyword: Node | None, type_node: Node, token: Node, value: Node | None) -> None:
        _, position, name = token
        if name == "NAME":
            raise Failure("'NAME' is a reserved variable name", position)
        if name in self.analyzer.scope.variables:
            raise Failure("local variable of this name already exists", position)
        self._definition.declare(name, Field(self.analyzer.value(type_node), position, keyword is not None))
        if value:
            self._definition.assign(name, self.analyzer.value(value), position)

    def assign_field(self, _: int, mode: Node | None, token: Node, bits: Node | None, value: Node) -> None:
        self._assign(self._override(mode, token, bits, value), self._definition)

    def _override(self, mode: Node | None, token: Node, bits: Node | None, value: Node) -> Override:
        if mode and mode[2] not in _LET_MODES:
            raise Failure(f"expected '=' after '{mode[2]}'{suggest(mode[2], _LET_MODES)}", token[1])
        if mode and bits:
            raise Failure(f"cannot {mode[2]} to a range of bits", bits[1])
        indices = self.analyzer.bit_indices(bits) if bits else None
        return Override(token[2], self.analyzer.value(value), token[1], indices, mode[2] if mode else None)

    def _assign(self, override: Override, definition: Definition) -> None:
        name, value, position, bits, mode = override
        if mode and name in definition.fields:
            type_ = definition.fields[name].type
            concatenation = "listconcat" if isinstance(type_, ListType) else _CONCATENATIONS.get(type_)
            if concatenation is None:
                message = f"cannot {mode} to field '{name}' of type '{type_}': it is no list, string or dag"
                raise Failure(message, position)
            current = definition.values[name]
            definition.assign(name, value, position)  # which checks its type
            if current is None:
                return
            operands = [current, definition.values[name]] if mode == "append" else [definition.values[name], current]
            value = self.analyzer.apply(BANGS[concatenation].operator, operands, type_, position)
        definition.assign(name, value, position, bits)

    def _apply_overrides(self, definition: Definition) -> None:
        try:
            for override in self.overrides:
                self._assign(override, definition)
        except Failure as failure:
            raise failure.note("while applying it to this", definition.positions[-1]) from None

    # Multiclasses

    def define_multiclass(self, position: int, token: Node, parameters: Node, parents: Node, body: Node) -> None:
        self._require_outermost("a multiclass", position)
        _, position, name = token
        if name in self.multiclasses:
            raise Failure(f"multiclass '{name}' already defined", position)
        if not parents[2:] and not body[2:]:
            raise Failure("a multiclass must contain at least one def", position)
        multiclass = self.multiclass = Multiclass(name)
        self.bodies.append(multiclass.body)
        with self._scope():
            self._declare_parameters(multiclass, parameters)
            for parent in parents[2:]:
                multiclass.body += self._expand(parent, multiclass.name_variable, None)
            self.run(body)
        self.bodies.pop()
        self.multiclasses[name], self.multiclass = multiclass, None

    def expand_multiclass(self, position: int, name_node: Node | None, parents: Node) -> None:
        name = self._object_name(name_node) if name_node else self._prefixed(self.world.new_anonymous_name(), position)
        if not parents[2:]:
            raise Failure("expected ':' and a multiclass after the name of a defm", position)
        entries: list[Entry] = []
        has_class = False
        for index, parent in enumerate(parents[2:]):
            has_class = has_class or (index > 0 and parent[2][2] in self.world.classes)
            if has_class:
                self._add_superclass(entries, parent)
            else:
                entries += self._expand(parent, name, parent[1])
        for definition in definitions_in(entries):
            self._apply_overrides(definition)
        for entry in entries:
            self._add(entry)

    def _expand(self, reference: Node, name: Value, used_at: int | None) -> list[Entry]:
        _, position, (_, _, title), *nodes = reference
        multiclass = self.multiclasses.get(title)
        if multiclass is None:
            advice = "; it is a class" if title in self.world.classes else suggest(title, self.multiclasses)
            raise Failure(f"couldn't find multiclass '{title}'{advice}", position)
        arguments = self.analyzer.arguments(multiclass, nodes, position)
        try:
            environment = multiclass.bind(self.world, arguments.items(), name)
            return list(Expansion(environment, not self.bodies, used_at).of(multiclass.body))
        except Failure as failure:
            raise failure.within(f"while expanding '{title}'", position) from None

    def _add_superclass(self, entries: list[Entry], reference: Node) -> None:
        _, position, token, *nodes = reference
        parent = self.analyzer.class_named(token)
        arguments = self.analyzer.arguments(parent, nodes, position)
        for definition in definitions_in(entries):
            name = self.world.own_name if definition.is_anonymous else definition.name
            self._inherit(definition, name, parent, arguments, position)

    # Blocks

    def let(self, _: int, overrides: Node, block: Node) -> None:
        outer = self.overrides
        self.overrides = outer + [self._override(*override[2:]) for override in overrides[2:]]
        with self._scope():
            self.run(block)
        self.overrides = outer

    def foreach(self, position: int, token: Node, sequence: Node, block: Node) -> None:
        items = self.analyzer.loop_items(sequence)
        variable = Variable(token[2], element_type(type_of(items)))
        self._add(Loop(position, items, variable, self._deferred(block, [variable])))

    def branch(self, position: int, condition: Node, then: Node, otherwise: Node | None) -> None:
        holds = self.analyzer.operand(condition, NUMBER, "the condition of 'if'")
        self._add(Branch(position, holds, self._deferred(then), self._deferred(otherwise) if otherwise else []))

    def _deferred(self, block: Node, variables: Iterable[Variable] = ()) -> list[Entry]:
        self.bodies.append([])
        with self._scope() as scope:
            scope.parameters = {variable.name: variable for variable in variables}
            self.run(block)
        return self.bodies.pop()

    def define_set(self, position: int, type_node: Node, token: Node, block: Node) -> None:
        if self.multiclass:
            raise Failure("a defset cannot be defined inside a multiclass", position)
        type_ = self.analyzer.value(type_node)
        if not isinstance(type_, ListType):
            raise Failure("the type of a defset must be a list", type_node[1])
        self._require_new_global(token)
        self.sets.append(OpenSet(position, type_.element, []))
        self.run(block)
        members = self.world.globals[token[2]] = TypedList(self.sets.pop().members)
        members.type = type_

    # Simple statements

    def define_type(self, position: int, token: Node, type_node: Node) -> None:
        if self.multiclass:
            raise Failure("a deftype cannot be defined inside a multiclass", position)
        _, position, name = token
        if name in self.analyzer.types or name in self.world.classes:
            raise Failure(f"type of this name '{name}' already exists", position)
        type_ = self.analyzer.value(type_node)
        if isinstance(type_, RecordType):
            raise Failure(f"cannot define type alias for class type '{type_}'", type_node[1])
        self.analyzer.types[name] = type_

    def define_variable(self, _: int, token: Node, value: Node) -> None:
        scope, (_, position, name) = self.analyzer.scope, token
        if name in scope.variables:
            raise Failure("local variable of this name already exists", position)
        if scope.definition and name in scope.definition.fields:
            raise Failure("field of this name already exists", position)
        if scope.outer is None:
            self._require_new_global(token)
        (scope.variables if scope.outer else self.world.globals)[name] = self.analyzer.value(value)

    def assertion(self, _: int, condition: Node, message: Node) -> None:
        holds = self.analyzer.operand(condition, NUMBER, "the condition of 'assert'")
        self._add_check(Check(condition[1], self.analyzer.value(message), holds))

    def dump(self, position: int, node: Node) -> None:
        message = self.analyzer.value(node)
        if isinstance(message, Record):
            message = message.describe()
        self._add_check(Check(position, message, is_dump=True))

    def _add_check(self, check: Check) -> None:
        if definition := self.analyzer.scope.definition:
            definition.checks.append(check)
        else:
            self._add(check)

    def _add(self, entry: Entry) -> None:
        if self.bodies:
            self.bodies[-1].append(entry)
        elif isinstance(entry, Definition):
            self._enlist(self.world.define(entry))
        elif isinstance(entry, Check):
            entry.run(Environment(self.world, {}, is_final=True))
        else:
            for each in Expansion(Environment(self.world, {}), is_complete=True).of([entry]):
                self._add(each)

    def _enlist(self, record: Record) -> None:
        for position, element, members in self.sets:
            if not type_of(record).is_a(element):
                message = f"adding record of incompatible type '{type_of(record)}' to a defset of '{element}'"
                raise Failure(message, record.positions[-1]).note("the defset is here", position)
            members.append(record)

    def _require_outermost(self, what: str, position: int) -> None:
        if self.bodies:
            raise Failure(f"{what} cannot be defined inside a multiclass, a foreach or an if", position)

    def _require_new_global(self, token: Node) -> None:
        self.world.free(token[2])
        if token[2] in self.world.globals:
            raise Failure(f"def or global variable named '{token[2]}' already exists", token[1])
