"""Predicates: trees of `and`, `or` and `not` over C++ expressions, with their substitutions made."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from odsgen.diagnostics import Diagnostic, Place
from odsgen.tablegen import Record

_Substitutions: TypeAlias = tuple[tuple[str, str], ...]


class Code(NamedTuple):
    """C++ from a `.td` file."""

    text: str
    place: Place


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
    text = record.get(field, None)
    return Code(text.strip(), record.field_place(field)) if isinstance(text, str) and text.strip() else None


def read_predicate(owner: Record) -> Predicate:
    """The `predicate` field of a constraint or a trait."""
    return _read(owner.get("predicate", None), ())


def _read(record: Record | None, substitutions: _Substitutions) -> Predicate:
    if record is None:
        return TRUE
    if record.is_a("CPred"):
        return _substitute(record["predExpr"] or "", record, substitutions)
    if not record.is_a("CombinedPred"):
        raise Diagnostic(f"predicate '{record.name}' must derive from CPred or CombinedPred", record.place)
    kind = record["kind"].name
    if kind == "PredCombinerSubstLeaves":
        substitutions = ((record["pattern"], record["replacement"]), *substitutions)
    children = tuple(_read(child, substitutions) for child in record["children"])
    if kind in ("PredCombinerAnd", "PredCombinerOr"):
        return Junction(kind == "PredCombinerAnd", children)
    if len(children) != 1:
        raise Diagnostic(f"a predicate of kind '{kind}' takes exactly one child", record.place)
    if kind == "PredCombinerConcat":
        return Wrapper(_substitute(f"{record['prefix']}($_child){record['suffix']}", record, substitutions), *children)
    return Negation(*children) if kind == "PredCombinerNot" else children[0]


def _substitute(text: str, record: Record, substitutions: _Substitutions) -> Code:
    for pattern, replacement in substitutions:
        text = text.replace(pattern, replacement) if pattern else text
    return Code(text, record.place)
