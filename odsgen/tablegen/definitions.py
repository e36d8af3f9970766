"""Classes and records under construction: fields, inheritance, instantiation, and the world that holds the results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, report, suggest
from odsgen.tablegen import limits
from odsgen.tablegen.control import lazy_operator, truth
from odsgen.tablegen.conversion import Mismatch, convert, described
from odsgen.tablegen.expressions import Apply, Environment, Expr, OwnField, Variable
from odsgen.tablegen.punctuation import BitOf, bits_of, from_bits, is_bits
from odsgen.tablegen.records import Field, Record, declaration, describe
from odsgen.tablegen.sources import Failure, SourceMap
from odsgen.tablegen.types import STRING, BitsType, RecordType, Type
from odsgen.tablegen.values import Value, brief, spell, spell_all

Arguments = dict[Variable, Value]


class Check(NamedTuple):
    """An `assert`, or a `dump`, which has no condition."""

    position: int
    message: Value
    condition: Value = None
    is_dump: bool = False

    def resolved(self, environment: Environment) -> Check:
        condition = environment.resolve(self.condition)
        # The message of an assertion that holds is never needed, and need not make sense.
        message = "" if truth(condition) else environment.resolve(self.message)
        return Check(self.position, message, condition, self.is_dump)

    def run(self, environment: Environment) -> None:
        position, message, condition, _ = self.resolved(environment)
        text = message if isinstance(message, str) else spell(message)
        if self.is_dump:
            report(Diagnostic(text, environment.world.sources.location_at(position), severity="note"))
        elif truth(condition) is None:
            raise Failure(f"assert condition must be of type bit, bits, or int, not '{brief(condition)}'", position)
        elif not truth(condition):
            raise Failure(f"assertion failed: {text}", position)


class Template:
    """What a class and a multiclass share: template arguments, and NAME."""

    def __init__(self, name: str, separator: str) -> None:
        self.title = name
        self.prefix = name + separator
        self.parameters: dict[str, Variable] = {}
        self.defaults: Arguments = {}
        self.name_variable = Variable(f"{self.prefix}NAME", STRING)

    def bind(self, world: World, arguments: Iterable[tuple[Variable, Value]], name: Value) -> Environment:
        environment = Environment(world, {self.name_variable: name})
        bindings = environment.bindings
        bindings.update(arguments)
        for parameter, default in self.defaults.items():
            if parameter not in bindings:
                bindings[parameter] = default.resolve(environment) if isinstance(default, Expr) else default
        return environment


class Definition:
    """The fields of a class, or of a def that is not finished. The name of a def may itself be unknown."""

    def __init__(self, name: Value, position: int, is_anonymous: bool = False) -> None:
        self.name = name
        self.is_anonymous = is_anonymous
        self.positions: tuple[int, ...] = (position,)
        self.values: dict[str, Value] = {}
        self.fields: dict[str, Field] = {}
        self.parents: tuple[Class, ...] = ()
        self.ancestors: dict[str, Class] = {}
        self.checks: list[Check] = []
        self.environments: tuple[tuple[Environment, ...], ...] = ()
        """For each parent, what resolves its template arguments, from the innermost."""

    def declare(self, name: str, field: Field) -> None:
        """A field that is declared again keeps its type, and loses its value."""
        earlier = self.fields.get(name)
        self.fields[name] = earlier._replace(position=field.position) if earlier else field
        self.values[name] = _stored(None, self.fields[name].type, field.position)

    def assign(self, name: str, value: Value, position: int, bits: Sequence[int] | None = None) -> None:
        field = self.fields.get(name)
        if field is None:
            raise Failure(f"value '{name}' unknown{suggest(name, self.fields)}", position)
        if bits is not None:
            value = self._with_bits(name, bits, value, position)
        elif isinstance(value, OwnField) and value.name == name:
            raise Failure(f"recursion / self-assignment for field '{name}'", position)
        try:
            self.values[name] = _stored(value, field.type, position)
        except Mismatch:
            message = f"field '{name}' of type '{field.type}' is incompatible with {described(value)}"
            raise Failure(message, position) from None
        self.fields[name] = Field(field.type, position, field.may_stay_unresolved)

    def _with_bits(self, name: str, indices: Sequence[int], value: Value, position: int) -> Value:
        type_ = self.fields[name].type
        if not isinstance(type_, BitsType):
            raise Failure(f"value '{name}' is not a bits type", position)
        if len(set(indices)) < len(indices) or max(indices) >= type_.width:
            raise Failure(f"the bits to set must be distinct, and within the {type_.width} of '{name}'", position)
        try:
            new_bits = bits_of(convert(value, BitsType(len(indices)), position), len(indices), position)
        except Mismatch:
            raise Failure(f"{described(value)} is not compatible with bit range", position) from None
        bits = list(bits_of(self.values[name], type_.width, position))
        for index, bit in zip(indices, new_bits, strict=True):
            bits[index] = bit
        return from_bits(bits, position)

    def inherit(self, parent: Class, environment: Environment, position: int) -> None:
        if parent.title in self.ancestors:
            raise Failure(f"already subclass of '{parent.title}'", position)
        values = _resolved(parent.values, environment)
        if self.parents or self.values:
            self._merge(parent, values, position)
            self.ancestors = self.ancestors | parent.type.classes
        else:
            self.values, self.fields, self.ancestors = values, parent.fields.copy(), parent.type.classes
        self.parents += (parent,)
        self.environments += ((environment,),)
        if parent.checks:
            environment.world.spend(len(parent.checks))
            self.checks += [check.resolved(environment) for check in parent.checks]

    def _merge(self, parent: Class, values: dict[str, Value], position: int) -> None:
        for name, field in parent.fields.items():
            earlier = self.fields.setdefault(name, field)
            try:
                self.values[name] = values[name] if earlier is field else _stored(values[name], earlier.type, position)
            except Mismatch:
                message = f"new definition of '{name}' of type '{field.type}' is incompatible with"
                raise Failure(f"{message} previous definition of type '{earlier.type}'", position) from None

    def resolved(self, environment: Environment, used_at: int | None) -> Definition:
        """A copy, for one turn of a loop or one use of a multiclass."""
        environment.world.spend(limits.STEPS_PER_RECORD)
        copy = Definition(environment.resolve(self.name), 0, self.is_anonymous)
        copy.positions = self.positions if used_at is None else (*self.positions, used_at)
        copy.values, copy.fields = _resolved(self.values, environment), self.fields.copy()
        copy.parents, copy.ancestors = self.parents, self.ancestors
        snapshot = Environment(environment.world, environment.bindings.copy())  # a loop binds its variable again
        copy.environments = tuple((*inner, snapshot) for inner in self.environments)
        copy.checks = [check.resolved(environment) for check in self.checks]
        return copy


def _resolved(values: dict[str, Value], environment: Environment) -> dict[str, Value]:
    environment.world.spend(len(values) // limits.ELEMENTS_PER_STEP)
    resolved = values.copy()
    for name, value in values.items():
        if isinstance(value, Expr):
            resolved[name] = value.resolve(environment)
    return resolved


def _stored(value: Value, type_: Type, position: int) -> Value:
    """A field of bits holds each bit apart, so that `let` can set some of them."""
    value = convert(value, type_, position)
    return from_bits(bits_of(value, type_.width, position), position) if isinstance(type_, BitsType) else value


class Class(Definition, Template):
    def __init__(self, name: str, position: int) -> None:
        Definition.__init__(self, name, position)
        Template.__init__(self, name, ":")
        self.type = RecordType({name: self})
        self.lineage: tuple[str, ...] = (name,)
        """The names of its superclasses, then its own."""

    def inherit(self, parent: Class, environment: Environment, position: int) -> None:
        if self.title in parent.type.classes:
            raise Failure(f"class '{self.title}' cannot derive from itself", position)
        super().inherit(parent, environment, position)
        self.type.classes = self.ancestors | {self.title: self}
        self.lineage = (*self.lineage[:-1], *parent.lineage, self.title)
        environment.world.spend(len(self.lineage))

    def describe(self) -> str:
        parameters = [declaration(each.type, each.name, self.defaults.get(each)) for each in self.parameters.values()]
        title = f"{self.title}<{', '.join(parameters)}>" if parameters else self.title
        return describe(title, self.lineage[:-1], self.fields, self.values)


class Instance(Apply):
    """`Class<arguments>`. The operands are the class, the parameters that are given, and a value for each."""

    __slots__ = ()

    def folded(self, environment: Environment, operands: Sequence[Value]) -> Value:
        environment.world.spend(1)
        if not environment.is_final:
            for operand in operands:
                if isinstance(operand, Expr):
                    return self.with_operands(operands)
        return environment.world.instantiate(tuple(operands), self.position)


INSTANCE = lazy_operator("instance", lambda class_, _, *values: f"{class_.title}<{spell_all(values)}>")


class World:
    """All that is defined so far."""

    def __init__(self, sources: SourceMap) -> None:
        self.sources = sources
        self.classes: dict[str, Class] = {}
        self.defs: dict[str, Record] = {}
        self.globals: dict[str, Value] = {}
        """Defs, sets, and the variables of the outermost scope."""
        self.own_name = Variable("NAME", STRING)
        """Stands for the name of an anonymous def, which is settled last."""
        self.steps = 0
        self._instances: dict[tuple[Value, ...], Record] = {}
        self._anonymous_names = self._depth = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.MAX_STEPS:
            raise Failure(f"this statement takes more than {limits.MAX_STEPS} steps to evaluate")

    def new_anonymous_name(self) -> str:
        self._anonymous_names += 1
        return f"anonymous_{self._anonymous_names - 1}"

    def instantiate(self, key: tuple[Value, ...], position: int) -> Record:
        """Equal arguments give the same record."""
        if record := self._instances.get(key):
            return record
        class_, parameters, *values = key
        if self._depth >= limits.MAX_INSTANTIATION_DEPTH:
            message = f"'{class_.title}' is instantiated more than {limits.MAX_INSTANTIATION_DEPTH} levels deep"
            raise Failure(f"{message}; does its recursion end?", position)
        self._depth += 1
        try:
            definition = Definition(self.new_anonymous_name(), position, is_anonymous=True)
            environment = class_.bind(self, zip(parameters, values, strict=True), class_.name_variable)
            definition.inherit(class_, environment, position)
            record = self._instances[key] = self._finish(definition.name, definition)
        except Failure as failure:
            raise failure.within(f"while instantiating '{class_.title}'", position) from None
        finally:
            self._depth -= 1
        return record

    def define(self, definition: Definition) -> Record:
        name = definition.name
        if not isinstance(name, str):
            raise Failure(f"record name '{brief(name)}' could not be fully resolved", definition.positions[-1])
        while definition.is_anonymous and name in self.defs:
            name = self.new_anonymous_name()
        self.free(name)
        if name in self.defs:
            failure = Failure(f"def already exists: {name}", definition.positions[-1])
            raise failure.note("previous definition", self.defs[name].positions[-1])
        try:
            record = self._finish(str(name), definition)
            _check_resolved(record)
        except Failure as failure:
            for position in definition.positions:
                failure.within(f"while defining '{name}'", position)
            raise
        return record

    def free(self, name: str) -> None:
        """Forgets a def that gives way to another of its name."""
        if name in self.defs and self.sources.gives_way(self.defs[name].positions[0]):
            del self.defs[name], self.globals[name]

    def final_environment(self, record: Record) -> Environment:
        return Environment(self, {self.own_name: record.name}, record, is_final=True)

    def _finish(self, name: str, definition: Definition) -> Record:
        self.spend(limits.STEPS_PER_RECORD)
        record = Record(name, definition, self.sources)
        environment = self.final_environment(record)
        for field, value in record.values.items():
            if isinstance(value, Expr):
                environment.field(field)
        for check in definition.checks:
            check.run(environment)
        self.defs[name] = self.globals[name] = record
        return record


def _check_resolved(record: Record) -> None:
    for name, value in record.values.items():
        if isinstance(value, Expr) and not record.fields[name].may_stay_unresolved and not _names_own_bits(value):
            message = f"initializer of '{name}' in '{record.name}' could not be fully resolved: {brief(value)}"
            raise Failure(message, record.fields[name].position)


def _names_own_bits(value: Value) -> bool:
    """Bits may go on referring to the unset bits of other fields, as an instruction's encoding does."""
    if not is_bits(value):
        return False
    wholes = (bit.operands[0] if isinstance(bit, BitOf) else bit for bit in value.operands)
    return all(isinstance(whole, OwnField) or not isinstance(whole, Expr) for whole in wholes)
