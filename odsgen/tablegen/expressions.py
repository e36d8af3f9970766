"""Values that are not known yet, because they depend on a template argument, a loop variable or a field.

Resolving one substitutes what is known and folds what it can, which gives a finished value or another expression.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from operator import is_
from typing import TYPE_CHECKING, Any

from odsgen.tablegen import limits
from odsgen.tablegen.records import Record
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import ANY, DAG, INT, STRING, BitsType, ListType, RecordType, Type, common_type
from odsgen.tablegen.values import Bits, Dag, Unfinished, Value, measure, spell, spell_all

if TYPE_CHECKING:
    from odsgen.tablegen.definitions import World

_OPERATORS_SPELLED = 200

FINISHED = (str, Record, int, tuple, Dag, type(None), Bits, Type)
"""The classes of operands that need no resolving. A type is the operand of `!cast<T>` and the like."""


class Environment:
    """What is known while resolving.

    Fields are bound only once `record` is complete. The pass that does so is final: no more defs can appear,
    so `!exists` may answer no and `!cast` may fail.
    """

    __slots__ = ("bindings", "is_final", "loop_values", "record", "visited", "world")

    def __init__(
        self, world: World, bindings: dict[Variable, Value], record: Record | None = None, is_final: bool = False
    ) -> None:
        self.world = world
        self.bindings = bindings
        self.loop_values: dict[str, Value] = {}
        self.record = record
        self.is_final = is_final
        self.visited: dict[str, bool] = {}
        """Whether the work on each field is done; a field that is still in progress refers to itself."""

    def resolve(self, value: Value) -> Value:
        return value.resolve(self) if isinstance(value, Expr) else value

    def tentatively(self, values: Iterable[Value]) -> list[Value]:
        """Resolves parts that may never be needed, or whose own variables are still unbound."""
        was_final, self.is_final = self.is_final, False
        resolved = [value.resolve(self) if isinstance(value, Expr) else value for value in values]
        self.is_final = was_final
        return resolved

    def field(self, name: str) -> Value:
        """The resolved value of a field of the record, or None."""
        if self.record is None:
            return None
        value = self.record.values.get(name)
        if not isinstance(value, Expr):
            return value
        if name not in self.visited:
            self.visited[name] = False
            was_final, self.is_final = self.is_final, True
            value = self.record.values[name] = value.resolve(self)
            self.is_final, self.visited[name] = was_final, True
        return value if self.visited[name] else None


class Expr:
    __slots__ = ("type",)
    type: Type

    def resolve(self, environment: Environment) -> Value:
        """Gives this very object where nothing changed."""
        raise NotImplementedError


class Variable(Expr):
    """A template argument, or the variable of a loop or an operator. It is known by identity, so none is shadowed."""

    __slots__ = ("name",)

    def __init__(self, name: str, type_: Type) -> None:
        self.name = name
        self.type = type_

    def resolve(self, environment: Environment) -> Value:
        return environment.bindings.get(self, self)

    def __repr__(self) -> str:
        return self.name


class OwnField(Variable):
    """A field of the record that is being defined."""

    __slots__ = ()

    def resolve(self, environment: Environment) -> Value:
        # As in llvm-tblgen, the variable of a `foreach` statement takes the place of a field of the same name.
        value = environment.loop_values.get(self.name)
        if value is None or not type_of(value).is_a(self.type):
            value = environment.field(self.name)
        return self if value is None else value


class Operator:
    """A function of finished values. `accepts` gives the Python classes that each operand may have."""

    __slots__ = ("accepts", "fold", "name", "needs_environment", "spelling")

    def __init__(
        self,
        name: str,
        fold: Callable[..., Value],
        accepts: Iterable[Any],
        needs_environment: bool = False,
        spelling: Callable[..., str] | None = None,
    ) -> None:
        self.name = name
        self.fold = fold
        self.accepts = accepts
        self.needs_environment = needs_environment
        self.spelling = spelling


class Apply(Expr):
    """An operator that waits for its operands."""

    __slots__ = ("operands", "operator", "position")

    def __init__(self, operator: Operator, operands: Sequence[Value], type_: Type, position: int) -> None:
        self.operator = operator
        self.operands = operands
        self.type = type_
        self.position = position

    def resolve(self, environment: Environment) -> Value:
        operands = [each.resolve(environment) if isinstance(each, Expr) else each for each in self.operands]
        return self.folded(environment, operands)

    def folded(self, environment: Environment, operands: Sequence[Value]) -> Value:
        operator, world = self.operator, environment.world
        world.steps += limits.STEPS_PER_OPERATOR
        try:
            if world.steps > limits.MAX_STEPS:
                world.spend(0)  # which raises; this path is too hot to call it every time
            if all(map(isinstance, operands, operator.accepts)):
                fold = operator.fold
                value = fold(environment, *operands) if operator.needs_environment else fold(*operands)
                if isinstance(value, str):
                    world.steps += len(value) // limits.CHARACTERS_PER_STEP
                elif isinstance(value, tuple):
                    world.steps += len(value) // limits.ELEMENTS_PER_STEP
                elif isinstance(value, Bits):
                    world.steps += len(value.bits)
                return value
            if environment.is_final and any(map(_is_partial, operands)):
                return self._folded_partially(environment, operands)
        except Unfinished:
            pass
        except Failure as failure:
            raise failure.at(self.position) from None
        return self.with_operands(operands)

    def _folded_partially(self, environment: Environment, operands: Sequence[Value]) -> Value:
        """`!size([a, b])` is 2, even where `a` will never be known."""
        operands = [opened(operand) for operand in operands]
        if not all(map(isinstance, operands, self.operator.accepts)):
            raise Unfinished
        context = [environment] if self.operator.needs_environment else []
        return closed(self.operator.fold(*context, *operands), self.position)

    def with_operands(self, operands: Sequence[Value]) -> Apply:
        if all(map(is_, operands, self.operands)):
            return self
        return type(self)(self.operator, operands, self.type, self.position)

    def __repr__(self) -> str:
        return self._spelled(iter(range(_OPERATORS_SPELLED)))

    def _spelled(self, allowance: Iterator[int]) -> str:
        """Expressions share parts, so the full text of one may be astronomically long."""
        if next(allowance, None) is None:
            return "..."
        parts = [Variable(each._spelled(allowance), ANY) if isinstance(each, Apply) else each for each in self.operands]
        if self.operator.spelling:
            return self.operator.spelling(*parts)
        if isinstance(parts[0], Type):
            return f"!{self.operator.name}<{parts[0]}>({spell_all(parts[1:2])})"
        return f"!{self.operator.name}({spell_all(parts)})"


def _list(*items: Value) -> tuple[Value, ...]:
    measure(items)
    return items


def _dag(names: tuple[str | None, ...], operator: Value, *args: Value) -> Dag:
    return Dag(operator, names[0], args, names[1:])


LIST = Operator("list", _list, repeat(FINISHED), spelling=lambda *items: spell(items))
DAG_LITERAL = Operator("dag", _dag, repeat(FINISHED), spelling=lambda *parts: repr(_dag(*parts)))


def any_unknown(values: Iterable[Value]) -> bool:
    return any(map(isinstance, values, repeat(Expr)))


def _is_partial(value: Value) -> bool:
    return isinstance(value, Apply) and value.operator in (LIST, DAG_LITERAL)


def opened(value: Value) -> Value:
    """A list or dag that waits for some elements, as a tuple or Dag that holds their expressions."""
    return value.operator.fold(*map(opened, value.operands)) if _is_partial(value) else value


def closed(value: Value, position: int) -> Value:
    """Undoes `opened`."""
    if isinstance(value, tuple):
        items = [closed(item, position) for item in value]
        return Apply(LIST, items, type_of(value), position) if any_unknown(items) else value
    if isinstance(value, Dag):
        items = [closed(item, position) for item in (value.operator, *value.args)]
        names = (value.name, *value.names)
        return Apply(DAG_LITERAL, (names, *items), DAG, position) if any_unknown(items) else value
    return value


class TypedList(tuple[Value, ...]):
    """A list written `[...]<T>`, whose type its elements do not tell."""

    type: Type


_SIMPLE_TYPES = ((str, STRING), (int, INT), (Dag, DAG), (type(None), ANY))


def type_of(value: Value) -> Type:
    if isinstance(value, (Expr, TypedList)):
        return value.type
    if isinstance(value, Record):
        return RecordType(value.ancestors)
    if isinstance(value, tuple):
        return ListType(shared_type(value) or ANY)
    if isinstance(value, Bits):
        return BitsType(len(value.bits))
    for representation, type_ in _SIMPLE_TYPES:
        if isinstance(value, representation):
            return type_
    raise TypeError(value)


def shared_type(values: Iterable[Value]) -> Type | None:
    """The type that all these values have, if there is one."""
    shared: Type | None = ANY
    for value in {int if type(value) is int else id(value): value for value in values}.values():
        shared = shared and common_type(shared, type_of(value))
    return shared
