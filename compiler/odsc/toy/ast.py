"""The syntax tree of a Toy program."""

from __future__ import annotations

from typing import NamedTuple

from odsgen.diagnostics import SourceLocation


class Number(NamedTuple):
    location: SourceLocation
    value: float


class Tensor(NamedTuple):
    location: SourceLocation
    shape: tuple[int, ...]
    elements: tuple[Tensor | Number, ...]


class StructLiteral(NamedTuple):
    location: SourceLocation
    members: tuple[Literal, ...]


class Variable(NamedTuple):
    location: SourceLocation
    name: str


class Binary(NamedTuple):
    location: SourceLocation
    operator: str
    lhs: Expression
    rhs: Expression


class Call(NamedTuple):
    location: SourceLocation
    callee: str
    arguments: tuple[Expression, ...]


class Declaration(NamedTuple):
    """A variable, a parameter or a member. It holds a tensor unless it names a struct."""

    location: SourceLocation
    name: str
    struct: str | None = None
    shape: tuple[int, ...] = ()
    value: Expression | None = None


class Return(NamedTuple):
    location: SourceLocation
    value: Expression | None


class Function(NamedTuple):
    location: SourceLocation
    name: str
    parameters: tuple[Declaration, ...]
    body: tuple[Statement, ...]


class Struct(NamedTuple):
    location: SourceLocation
    name: str
    members: tuple[Declaration, ...]


Literal = Number | Tensor | StructLiteral
Expression = Literal | Variable | Binary | Call
Statement = Expression | Declaration | Return
Program = tuple[Function | Struct, ...]
