"""The named parts of an op: operands, results, attributes, regions and successors."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar

from odsgen.ods.constraints import (
    AttributeConstraint,
    Constraint,
    PropertyConstraint,
    RegionConstraint,
    SuccessorConstraint,
    TypeConstraint,
)
from odsgen.tablegen import Record


class Arity(Enum):
    SINGLE = auto()
    OPTIONAL = auto()
    VARIADIC = auto()
    NESTED = auto()  # VariadicOfVariadic


class Part:
    """`name` is the .td's, and may be empty. `accessor` is Python's. `index` counts parts of the same kind."""

    KIND: ClassVar[str]
    constraint: Constraint

    def __init__(self, name: str, index: int, constraint: Constraint, entry: Record) -> None:
        self.name = name
        self.index = index
        self.constraint = constraint
        is_annotated = entry.is_a("OpVariable")
        self.decorators: Sequence[Record] = entry["decorators"] if is_annotated else ()
        self.summary: str = entry["summary"] or "" if is_annotated else ""
        self.accessor = ""

    @property
    def arity(self) -> Arity:
        raise NotImplementedError

    @property
    def is_single(self) -> bool:
        return self.arity is Arity.SINGLE

    @property
    def is_variadic(self) -> bool:
        return self.arity in (Arity.VARIADIC, Arity.NESTED)

    def __repr__(self) -> str:
        return f"<{self.KIND} ${self.name}>"


class ValuePart(Part):
    constraint: TypeConstraint

    @property
    def arity(self) -> Arity:
        if self.constraint.is_variadic_of_variadic:
            return Arity.NESTED
        if self.constraint.is_variadic:
            return Arity.VARIADIC
        return Arity.OPTIONAL if self.constraint.is_optional else Arity.SINGLE


class Operand(ValuePart):
    KIND = "operand"


class Result(ValuePart):
    KIND = "result"


class Attribute(Part):
    """An attribute, or a native property, which is stored as one."""

    KIND = "attribute"
    constraint: AttributeConstraint | PropertyConstraint

    @property
    def is_property(self) -> bool:
        return isinstance(self.constraint, PropertyConstraint)

    @property
    def is_unit(self) -> bool:
        return self.constraint.is_unit

    @property
    def has_default(self) -> bool:
        return self.constraint.default is not None and not self.is_unit

    @property
    def arity(self) -> Arity:
        """Optional where an op may lack the attribute. One that is merely default-valued is always there."""
        is_optional = self.constraint.is_optional and not self.is_property
        return Arity.OPTIONAL if is_optional or self.is_unit else Arity.SINGLE

    @property
    def is_required(self) -> bool:
        return self.is_single and not self.has_default


class Region(Part):
    KIND = "region"
    constraint: RegionConstraint

    @property
    def arity(self) -> Arity:
        return Arity.VARIADIC if self.constraint.is_variadic else Arity.SINGLE


class Successor(Part):
    KIND = "successor"
    constraint: SuccessorConstraint

    @property
    def arity(self) -> Arity:
        return Arity.VARIADIC if self.constraint.is_variadic else Arity.SINGLE
