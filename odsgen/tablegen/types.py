"""TableGen's types: which fit which, and what two have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.tablegen.records import Record
from odsgen.tablegen.values import Bits, Dag

if TYPE_CHECKING:
    from odsgen.tablegen.definitions import Class


class Type:
    __slots__ = ("name", "representation")

    def __init__(self, name: str, representation: type) -> None:
        self.name = name
        self.representation = representation
        """The Python class of this type's values."""

    def is_a(self, other: Type) -> bool:
        """Whether a value of this type is one of the other as it stands."""
        return self is other or other is ANY or (self is BIT and other is INT)

    def converts_to(self, other: Type) -> bool:
        """Whether some values of this type can be given to a field of the other."""
        if self is INT or self is BIT:
            return other in (INT, BIT, ANY) or (isinstance(other, BitsType) and (self is INT or other.width == 1))
        return self is ANY or self.is_a(other)

    def __repr__(self) -> str:
        return self.name


BIT = Type("bit", int)
INT = Type("int", int)
STRING = Type("string", str)
DAG = Type("dag", Dag)
ANY = Type("?", object)
"""The type of `?` and of the elements of `[]`. Values are checked when they arrive."""


class BitsType(Type):
    __slots__ = ("width",)

    def __init__(self, width: int) -> None:
        super().__init__(f"bits<{width}>", Bits)
        self.width = width

    def is_a(self, other: Type) -> bool:
        return other is ANY or self.name == other.name

    def converts_to(self, other: Type) -> bool:
        return self.is_a(other) or other is INT or (other is BIT and self.width == 1)


class ListType(Type):
    __slots__ = ("element",)

    def __init__(self, element: Type) -> None:
        self.representation = tuple
        self.name = "list"
        self.element = element

    def is_a(self, other: Type) -> bool:
        return self.element.is_a(other.element) if isinstance(other, ListType) else other is ANY

    def converts_to(self, other: Type) -> bool:
        return self.element.converts_to(other.element) if isinstance(other, ListType) else other is ANY

    def __repr__(self) -> str:
        return f"list<{self.element}>"


class RecordType(Type):
    """The records that derive from all of these classes."""

    __slots__ = ("classes",)

    def __init__(self, classes: dict[str, Class]) -> None:
        self.representation = Record
        self.name = "record"
        self.classes = classes

    def is_a(self, other: Type) -> bool:
        return self.classes.keys() >= other.classes.keys() if isinstance(other, RecordType) else other is ANY

    def __repr__(self) -> str:
        implied = {name for each in self.classes.values() for name in each.lineage[:-1]}
        names = sorted(self.classes.keys() - implied)
        return names[0] if len(names) == 1 else f"{{{', '.join(names)}}}"


def common_type(first: Type, second: Type) -> Type | None:
    if first is second or first is ANY:
        return second
    if second is ANY:
        return first
    if isinstance(first, RecordType) and isinstance(second, RecordType):
        return RecordType({name: each for name, each in first.classes.items() if name in second.classes})
    if isinstance(first, ListType) and isinstance(second, ListType):
        element = common_type(first.element, second.element)
        return element and ListType(element)
    if second.is_a(first):
        return first
    if first.converts_to(second):
        return second
    return first if second.converts_to(first) else None


def element_type(type_: Type) -> Type:
    return type_.element if isinstance(type_, ListType) else ANY
