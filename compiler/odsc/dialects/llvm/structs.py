"""LLVM's structures: literal, identified, opaque and recursive.

MLIR mutates an identified structure to give it a body. Here it is an immutable tree, shaped like its text: where it
recurs inside itself, a reference stands. So two files may give one name different bodies, and nothing that walks,
prints or pickles a type meets a cycle.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from ods_dialects import llvm
from odsc.dialects._utils.hooks import implements
from odsc.dialects.llvm.types import parse_member, print_member
from odsgen.ir import MissingHook, Parser, Printer, Type


def member_types(struct: llvm.LLVMStructType) -> tuple[Type, ...]:
    """The `body`, with each member as it is written on its own: a reference to `struct` is replaced by it."""
    if struct.identifier is None or not is_recursive(struct):
        return struct.body
    return tuple(_unfolded(member, frozenset(), struct) for member in struct.body)


@cache
def is_recursive(struct: llvm.LLVMStructType) -> bool:
    return any(struct.identifier in _identifiers(member) for member in struct.body)


def _reference(identifier: str) -> llvm.LLVMStructType:
    return llvm.LLVMStructType((), identifier, is_reference=True)


def _identifier(type: Type) -> str | None:
    return type.identifier if isinstance(type, llvm.LLVMStructType) else None


def _parts(type: Type) -> Iterator[Type]:
    for name in type.PARAMETERS:
        parameter = getattr(type, name)
        yield from (it for it in (parameter if isinstance(parameter, tuple) else (parameter,)) if isinstance(it, Type))


def _with_parts(type: Type, replace: Callable[[Type], Type]) -> Type:
    """Rebuilds `type` around the parts that hold an identified structure."""

    def replaced(parameter: Any) -> Any:
        if isinstance(parameter, tuple):
            return tuple(map(replaced, parameter))
        return replace(parameter) if isinstance(parameter, Type) and _identifiers(parameter) else parameter

    return type.intern(*(replaced(getattr(type, name)) for name in type.PARAMETERS))


@cache
def _identifiers(type: Type) -> frozenset[str]:
    """Those of the structures in `type`, itself included."""
    own = _identifier(type)
    return frozenset(() if own is None else (own,)).union(*map(_identifiers, _parts(type)))


@cache
def _unfolded(type: Type, enclosing: frozenset[str], whole: llvm.LLVMStructType) -> Type:
    """`type` as it is written inside the structures called `enclosing`. Outside `whole`, that is written in full."""
    if (identifier := _identifier(type)) is not None:
        if identifier in enclosing:
            return _reference(identifier)
        type, enclosing = whole if identifier == whole.identifier else type, enclosing | {identifier}
    return _with_parts(type, lambda part: _unfolded(part, enclosing, whole)) if _identifiers(type) else type


@cache
def _outline(type: Type) -> Type:
    """`type` with a reference for each identified structure in it, which is the same wherever `type` is written."""
    return _with_parts(type, lambda part: _outline(part) if (name := _identifier(part)) is None else _reference(name))


@dataclass
class _Identified:
    """The identified structures of one file."""

    enclosing: list[str] = field(default_factory=list)
    defined: dict[str, llvm.LLVMStructType] = field(default_factory=dict)


_files: WeakKeyDictionary[Parser, _Identified] = WeakKeyDictionary()


@implements(llvm.LLVMStructType.parse)
def parse_struct(parser: Parser, /) -> llvm.LLVMStructType:
    parser.expect("<")
    if parser.peek("("):
        struct = llvm.LLVMStructType(body=_parse_body(parser))
    elif "identifier" not in llvm.LLVMStructType.PARAMETERS:  # MLIR's definition leaves the rest to C++ storage
        raise MissingHook("llvm.LLVMStructType.parse")
    elif parser.accept("packed"):
        struct = llvm.LLVMStructType(_parse_body(parser), is_packed=True)
    elif parser.peek("opaque"):
        raise parser.error("only identified structs can be opaque")
    elif parser.peek('"'):
        struct = _parse_identified(parser, _files.setdefault(parser, _Identified()))
    else:
        raise parser.missing("expected '('")
    parser.expect(">")
    return struct


def _parse_body(parser: Parser) -> list[Type]:
    return parser.separated(lambda: parse_member(parser), "(")


def _parse_identified(parser: Parser, file: _Identified) -> llvm.LLVMStructType:
    identifier = parser.string()
    if parser.peek(">"):
        if identifier not in file.enclosing:
            raise parser.error("struct without a body only allowed in a recursive struct")
        return _reference(identifier)
    parser.expect(",")
    start = parser.mark()
    if identifier in file.enclosing:
        raise parser.error("identifier already used for an enclosing struct")
    file.enclosing.append(identifier)
    try:
        is_opaque = parser.accept("opaque")
        is_packed = not is_opaque and parser.accept("packed")
        struct = llvm.LLVMStructType(() if is_opaque else _parse_body(parser), identifier, is_packed, is_opaque)
    finally:
        file.enclosing.pop()
    if is_recursive(struct):  # an alias may have brought in its own body again
        body = [_unfolded(member, frozenset([identifier]), struct) for member in struct.body]
        struct = llvm.LLVMStructType(body, identifier, is_packed)
    if _outline(file.defined.setdefault(identifier, struct)) is not _outline(struct):
        problem = "identified type already used with a different body"
        raise parser.error("redeclaring defined struct as opaque" if is_opaque else problem, start)
    return struct


@implements(llvm.LLVMStructType.print)
def print_struct(struct: llvm.LLVMStructType, printer: Printer, /) -> None:
    printer.write("<")
    if struct.identifier is not None:
        printer.string(struct.identifier)
        if not struct.is_reference:
            printer.write(", ")
    if struct.is_opaque:
        printer.write("opaque")
    elif not struct.is_reference:
        printer.write("packed (" if struct.is_packed else "(")
        printer.separated(struct.body, lambda member: print_member(printer, member))
        printer.write(")")
    printer.write(">")
