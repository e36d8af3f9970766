"""Values that meet a constraint: types, attributes, and the parameters of a dialect's own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from itertools import chain, islice
from operator import or_
from typing import Any, TypeVar

from odsgen import ir
from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.constraints import constraint_name
from odsgen.backends.type_code import build_type
from odsgen.backends.typedefs.parameters import Slot, read_slots
from odsgen.cpp import kinds
from odsgen.cpp.kinds import Kind
from odsgen.diagnostics import Diagnostic
from odsgen.instances import builtins
from odsgen.instances.choices import combinations
from odsgen.instances.sandbox import Sandbox
from odsgen.ir import predicates
from odsgen.ir.loading.sites import entity_name
from odsgen.ods.constraints import AttributeConstraint, Constraint, PropertyConstraint, TypeConstraint
from odsgen.ods.enums import Enum
from odsgen.ods.typedefs import Definition, Parameter

_Value = TypeVar("_Value")

STAND_IN = "!ext.type"
"""Takes the place of a type whose class the file does not define."""

_VARIANTS = 12
_LONGEST_LIST = 64
_OPEN_KINDS = ("Attribute", "TypedAttr", "ArrayAttr")  # those that may be, or hold, a dialect's attribute
_FEW_VALUES: dict[str, Sequence[Any]] = {"bool": (True, False), "float": (1.5, 0.0, -2.0)}
_REFUSALS = (Diagnostic, ValueError, OverflowError)


class NoInstance(Exception):
    """Says why a definition could not be instantiated."""


class Samples:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.types_for = cache(self._types_for)
        self.slots = cache(self._slots)
        self._entities: dict[str, list[Any]] = {}

    def definitions(self) -> Iterator[Definition]:
        for name in self.sandbox.names:
            yield from self.sandbox.dialect(name).scope.definitions

    def accepts(self, constraint: Constraint, value: object, dialect: str | None = None) -> bool | None:
        """None where only a hook could tell."""
        live = self.sandbox.dialect(dialect) if dialect else self.sandbox.own
        name, unchecked = constraint_name(constraint, live.scope), self.sandbox.context.unchecked
        unchecked.clear()
        if name is not None and not live.evaluate(name).accepts(value):
            return False
        return None if unchecked else True

    # For ops

    def _types_for(self, constraint: TypeConstraint) -> list[ir.Type]:
        if built := build_type(constraint, self.sandbox.own.scope):
            with suppress(Diagnostic):
                return [self.sandbox.own.evaluate(built)]
        kind = self.sandbox.own.scope.kind(constraint.cpp_type)
        hinted = builtins.types_hinted_by(constraint.summary)
        wrapped = (type for own in filter(is_printable, self._own(is_type=True)) for type in builtins.types_around(own))
        is_known = kind.root == "Type" and (not kind.cpp_name or bool(kind.definition))
        pools = (self.values(kind if is_known else kinds.TYPE), hinted, self._own_hinted(constraint), wrapped)
        if kind.definition:  # whatever a hook may say, a type of another class will not do
            name = kind.definition.prefixed_name
            of_class = ((type for type in pool if entity_name(type.__class__) == name) for pool in pools)
            return self._accepted(constraint, of_class, allows_unknown=True)
        accepted = self._accepted(constraint, pools, allows_unknown=is_known)
        return accepted or self._accepted(constraint, [[ir.parse_type(STAND_IN)]], allows_unknown=True)

    def _own_hinted(self, constraint: TypeConstraint) -> Iterator[ir.Type]:
        """The dialects' types, with one parameter at a time set to each value that the summary hints at."""
        for definition in self.definitions():
            entities = self.entities(definition)
            if definition.is_type and entities:
                plainest = entities[0]
                given = {each.accessor: getattr(plainest, each.accessor) for each in definition.parameters}
                for parameter, slot in self.slots(definition).items():
                    values = islice(self.values(slot.kind.present, constraint.summary), _LONGEST_LIST)
                    yield from _built(type(plainest), (given | {parameter.accessor: value} for value in values))

    def attributes_for(self, constraint: AttributeConstraint | PropertyConstraint) -> list[ir.Attribute]:
        """A few that differ in how they are written."""
        live = self.sandbox.own
        code, summary = attribute_code(constraint, live.scope), constraint.summary
        if constraint.is_unit:
            return [ir.UnitAttr()]
        if conversion := code.conversion:
            build = partial(live.evaluate, conversion.build("value"))
            pool = _built(build, ({"value": each} for each in self.values(conversion.value, summary)))
        else:
            pool = iter(self.values(code.storage_kind, summary))
        is_known = bool(code.storage_kind.definition or code.storage_kind.name != "Attribute")
        return _varied(self._accepted(constraint, [pool], allows_unknown=is_known), is_enum=bool(constraint.enum))

    def _accepted(
        self, constraint: Constraint, pools: Iterable[Iterable[_Value]], allows_unknown: bool
    ) -> list[_Value]:
        """From the first pool that has any; failing that, the values that a hook might accept."""
        unknown: list[_Value] = []
        for pool in pools:
            verdicts = {value: self.accepts(constraint, value) for value in pool}
            if certain := [value for value, verdict in verdicts.items() if verdict]:
                return certain
            unknown += [value for value, verdict in verdicts.items() if verdict is None]
        return unknown if allows_unknown else []

    # For a dialect's types and attributes

    def _slots(self, definition: Definition) -> dict[Parameter, Slot]:
        return read_slots(definition, self.sandbox.dialect(definition.dialect).scope)

    def entities(self, definition: Definition) -> list[Any]:
        """Instances of a type or an attribute for others to hold. Those with an empty list come last."""
        if definition.cpp_name not in self._entities:
            self._entities[definition.cpp_name] = []  # so that one which can hold itself comes to an end
            with suppress(NoInstance):
                required = [each.accessor for each in definition.parameters if not each.is_optional]
                self._entities[definition.cpp_name] = sorted(
                    self.build_entities(definition),
                    key=lambda entity: any(getattr(entity, name) == () for name in required),
                )
        return self._entities[definition.cpp_name]

    def build_entities(self, definition: Definition) -> list[Any]:
        """The smallest first. Raises `NoInstance` if there is none."""
        live = self.sandbox.dialect(definition.dialect)
        definition = next(each for each in live.scope.definitions if each.cpp_name == definition.cpp_name)
        cls = live.evaluate(live.scope.class_reference(definition))
        choices = {each.accessor: self._choices(slot) for each, slot in self.slots(definition).items()}
        sizes = {name: choice[0] for name, choice in choices.items()}
        variants = {name: choice[1] for name, choice in choices.items()}
        return list(dict.fromkeys(_built(cls, combinations(sizes, variants))))

    def _choices(self, slot: Slot) -> tuple[list[Any], list[Any]]:
        """A parameter's sizes, and its other values."""
        parameter, dialect = slot.parameter, slot.definition.dialect
        defaults = [self.sandbox.dialect(dialect).evaluate(slot.default.code)] if slot.default else []
        values = [
            value
            for value in self.values(slot.kind.present)
            if value not in defaults
            if parameter.constraint is None or self.accepts(parameter.constraint, value, dialect) is not False
        ]
        if not values and not defaults:
            raise NoInstance(f"no value is known for ${parameter.name}, a `{parameter.cpp_type}`")
        values = _varied(values, is_enum=bool(slot.kind.enum))
        if slot.kind.name == "list":
            lists = {len(value): value for value in reversed(values)}
            return [*defaults, *(lists[length] for length in range(3) if length in lists)], []
        return [*defaults, *values[:1]], values[1:]

    # By C++ type

    def values(self, kind: Kind, summary: str = "") -> Iterable[Any]:
        """Python values of a kind. The numbers and words in a constraint's `summary` are among them."""
        if kind.is_nullable:
            return chain(self.values(kind.present, summary), [None])
        if kind.definition:
            return self.entities(kind.definition)
        if kind.enum:
            return _enum_values(kind.enum)
        if kind.element:
            return _lists(list(self.values(kind.element, summary)), summary)
        if kind.root == "Type":
            return _of_kind(kind, chain(builtins.types(), self._own(is_type=True)))
        if kind.root == "Attribute":
            return _of_kind(kind, self._attributes(kind, summary))
        return _plain_values(kind, summary)

    def _own(self, is_type: bool) -> Iterator[Any]:
        for definition in self.definitions():
            if definition.is_type == is_type and definition.mnemonic is not None:
                yield from self.entities(definition)[:2]

    def _attributes(self, kind: Kind, summary: str) -> Iterator[ir.Attribute]:
        own = filter(is_printable, self._own(is_type=False)) if kind.name in _OPEN_KINDS else ()
        simple = [*builtins.attributes(summary), *own]
        yield from simple
        if kind.name == "ArrayAttr":
            yield from map(ir.ArrayAttr, _lists(simple, summary))
        if element := kinds.DENSE_ARRAYS.get(kind.name):
            yield from (ir.DenseArrayAttr(ir.parse_type(element), [1] * length) for length in range(3))


def is_printable(entity: ir.Type | ir.Attribute) -> bool:
    """False where its syntax is left to a hook."""
    try:
        return bool(str(entity))
    except ir.MissingHook:
        return False


def _of_kind(kind: Kind, pool: Iterable[Any]) -> Iterator[Any]:
    if kind.cpp_name:  # an interface, or a class that only C++ knows
        return (each for each in pool if kind.cpp_name in each.INTERFACES)
    _, python, test = kinds.CLASSES[kind.name]
    code = re.sub(r"\{(\w+)\}", lambda name: "value" if name[1] == "0" else f"ir.{name[1]}", test or "True")
    is_of_kind = eval(f"lambda value: isinstance(value, ir.{python}) and {code}", {"ir": ir, "predicates": predicates})
    return filter(is_of_kind, pool)


def _plain_values(kind: Kind, summary: str) -> Sequence[Any]:
    if kind.name == "int":
        near = [number + step for number in builtins.numbers_in(summary) for step in (0, 1, -1)]
        return [number for number in dict.fromkeys([1, 2, 0, -1, *near]) if number >= 0 or not kind.is_unsigned]
    if kind.name == "str":
        return ["text", *re.findall(r"[\w.]+", summary)]
    if kind.name in ("AffineMap", "IntegerSet"):
        return [each.value for each in _of_kind(Kind(f"{kind.name}Attr"), builtins.attributes(""))]
    return _FEW_VALUES.get(kind.name, ())


def _enum_values(enum: Enum) -> list[int]:
    values = [case.value for case in enum.cases]
    flags = [value for value in values if value.bit_count() == 1] if enum.is_bit_enum else []
    combined = [reduce(or_, flags[:2])] if flags else []
    return list(dict.fromkeys([*values[:2], *combined, *values[2:]]))


def _lists(items: Sequence[_Value], summary: str) -> Iterator[tuple[_Value, ...]]:
    yield from dict.fromkeys([tuple(items[:1]), tuple(items[:2]), (), tuple(items[1::-1])])
    for length in dict.fromkeys([1, 2, *builtins.numbers_in(summary)]):
        if 0 < length <= _LONGEST_LIST:
            yield from ((item,) * length for item in items)


def _built(build: Callable[..., Any], arguments: Iterable[dict[str, Any]]) -> Iterator[Any]:
    for each in arguments:
        with suppress(*_REFUSALS):
            yield build(**each)


def _varied(values: Iterable[_Value], is_enum: bool) -> list[_Value]:
    """The first value of each outline: what is left of its text where all words, and all numbers, look alike."""
    outlines: dict[object, _Value] = {}
    outline: object
    for value in values:
        try:
            outline = value if is_enum else re.sub(r"\w+", lambda word: str(word[0][0].isdigit()), repr(value))
        except ir.MissingHook:
            outline = type(value)
        outlines.setdefault((outline, value == 0), value)
        if len(outlines) == _VARIANTS:
            break
    return list(outlines.values())
