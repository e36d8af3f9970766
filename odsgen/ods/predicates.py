"""Predicates: trees of `and`, `or` and `not` over C++ expressions, with their substitutions made."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from odsgen.diagnostics import Diagnostic, SourceLocation
from odsgen.tablegen import Record

_Substitutions: TypeAlias = tuple[tuple[str, str], ...]

# Predicates that share their parts can double in size at each step.
_MAX_DEPTH = 100
_MAX_PARTS = 20_000
_MAX_CHARACTERS = 2**22


class Code(NamedTuple):
    """C++ from a `.td` file."""

    text: str
    location: SourceLocation

    @property
    def one_line(self) -> str:
        return " ".join(self.text.split())


class Junction(NamedTuple):
    """`And` or `Or`. With no children, `And` is true and `Or` is false."""

    needs_all: bool
    children: tuple[Predicate, ...]


class Negation(NamedTuple):
    child: Predicate


class Wrapper(NamedTuple):
    """`Concat`: code around a predicate, which stands where the code says `$_child`."""

    code: Code
    child: Predicate


Predicate: TypeAlias = Code | Junction | Negation | Wrapper
TRUE = Junction(True, ())


def read_code(record: Record, field: str) -> Code | None:
    """The C++ in a field, or None where the field is missing, unset or blank."""
    text = record.get(field)
    return Code(text.strip(), record.field_location(field)) if isinstance(text, str) and text.strip() else None


def read_predicate(owner: Record) -> Predicate:
    """The `predicate` field of a constraint or a trait."""
    return _Reader(owner).read(owner.get("predicate"), (), depth=0)


class _Reader:
    def __init__(self, owner: Record) -> None:
        self.owner = owner
        self.parts = self.characters = 0

    def read(self, record: Record | None, substitutions: _Substitutions, depth: int) -> Predicate:
        self.parts += 1
        self._limit(depth, _MAX_DEPTH, "levels")
        self._limit(self.parts, _MAX_PARTS, "parts")
        if record is None:
            return TRUE
        if record.is_a("CPred"):
            return self._code(record["predExpr"] or "", record, substitutions)
        if not record.is_a("CombinedPred"):
            raise Diagnostic(f"predicate '{record.name}' must derive from CPred or CombinedPred", record.location)
        kind = record["kind"].name
        if kind == "PredCombinerSubstLeaves":
            substitutions = ((record["pattern"], record["replacement"]), *substitutions)
        children = tuple(self.read(child, substitutions, depth + 1) for child in record["children"])
        if kind in ("PredCombinerAnd", "PredCombinerOr"):
            return Junction(kind == "PredCombinerAnd", children)
        if len(children) != 1:
            raise Diagnostic(f"a predicate of kind '{kind}' takes exactly one child", record.location)
        if kind == "PredCombinerConcat":
            around = f"{record['prefix']}($_child){record['suffix']}"
            return Wrapper(self._code(around, record, substitutions), *children)
        return Negation(*children) if kind == "PredCombinerNot" else children[0]

    def _code(self, text: str, record: Record, substitutions: _Substitutions) -> Code:
        for pattern, replacement in substitutions:
            if pattern:
                self.characters += text.count(pattern) * len(replacement)
                self._limit(self.characters, _MAX_CHARACTERS, "characters of substitutions")
                text = text.replace(pattern, replacement)
        return Code(text, record.location)

    def _limit(self, amount: int, most: int, unit: str) -> None:
        if amount > most:
            raise Diagnostic(f"this predicate has more than {most:,} {unit}", self.owner.location)


def code_in(predicate: Predicate) -> Iterator[Code]:
    match predicate:
        case Code():
            yield predicate
        case Wrapper(code, child):
            yield from (code, *code_in(child))
        case Negation(child):
            yield from code_in(child)
        case Junction(_, children):
            yield from chain.from_iterable(map(code_in, children))
