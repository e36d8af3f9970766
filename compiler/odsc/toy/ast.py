"""The syntax tree of a Toy program."""

from __future__ import annotations

from typing import NamedTuple

from odsgen.diagnostics import Place


class Number(NamedTuple):
    place: Place
    value: float


class Tensor(NamedTuple):
    place: Place
    shape: tuple[int, ...]
    elements: tuple[Tensor | Number, ...]


class StructLiteral(NamedTuple):
    place: Place
    members: tuple[Literal, ...]


class Variable(NamedTuple):
    place: Place
    name: str


class Binary(NamedTuple):
    place: Place
    operator: str
    lhs: Expression
    rhs: Expression


class Call(NamedTuple):
    place: Place
    callee: str
    arguments: tuple[Expression, ...]


class Declaration(NamedTuple):
    """A variable, a parameter or a member. It holds a tensor unless it names a struct."""

    place: Place
    name: str
    struct: str | None = None
    shape: tuple[int, ...] = ()
    value: Expression | None = None


class Return(NamedTuple):
    place: Place
    value: Expression | None


class Function(NamedTuple):
    place: Place
    name: str
    parameters: tuple[Declaration, ...]
    body: tuple[Statement, ...]


class Struct(NamedTuple):
    place: Place
    name: str
    members: tuple[Declaration, ...]


Literal = Number | Tensor | StructLiteral
Expression = Literal | Variable | Binary | Call
Statement = Expression | Declaration | Return
Program = tuple[Function | Struct, ...]
