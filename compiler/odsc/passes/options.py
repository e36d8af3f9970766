"""Reads a pass's options from text such as `unroll-factor=4 sizes={2,3}`."""

from __future__ import annotations

import dataclasses
import enum
import types
import typing
from collections.abc import Callable, Iterator
from typing import Any

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, suggest
from odsgen.ir.passes import Pass

_CLOSERS = {"{": "}", "(": ")", "[": "]", '"': '"', "'": "'"}
_DEEPEST = 64
_BOOLEANS = {"true": True, "1": True, "": True, "false": False, "0": False}


def option_fields(pass_class: type[Pass]) -> dict[str, dataclasses.Field[Any]]:
    """The options of a pass, by flag."""
    if any(isinstance(member, dataclasses.Field) for member in vars(pass_class).values()):
        raise Diagnostic(f"pass '{pass_class.NAME}' has options, so its class needs @dataclass")
    fields = (field for field in dataclasses.fields(pass_class) if field.init)
    return {field.metadata.get("flag") or field.name.replace("_", "-"): field for field in fields}


def configure(pass_class: type[Pass], source: Source, start: int, end: int) -> Pass:
    """Makes the pass from the options in `source.text[start:end]`."""
    fields = option_fields(pass_class)
    values = {}
    for offset, item in split_outside_brackets(source, start, end, " \t\n"):
        flag, _, text = item.partition("=")
        if flag not in fields:
            message = f"pass '{pass_class.NAME}' has no option '{flag}'{suggest(flag, fields)}"
            raise Diagnostic(message, SourceLocation(source, offset))
        name = fields[flag].name
        try:
            values[name] = _read(_unwrap(text), typing.get_type_hints(pass_class)[name])
        except ValueError as error:
            message = f"invalid value '{text}' for option '{flag}' of pass '{pass_class.NAME}': {error}"
            raise Diagnostic(message, SourceLocation(source, offset)) from None
    for flag, field in fields.items():
        if field.name not in values and field.default is field.default_factory is dataclasses.MISSING:
            raise Diagnostic(f"pass '{pass_class.NAME}' needs the option '{flag}'", SourceLocation(source, start))
    return pass_class(**values)


def split_outside_brackets(source: Source, start: int, end: int, separators: str) -> Iterator[tuple[int, str]]:
    """The non-empty pieces between separators that no bracket or quote encloses, each with its offset."""
    text, position = source.text, start
    while position < end:
        while position < end and text[position] not in separators:
            position = skip_brackets(source, position) if text[position] in _CLOSERS else position + 1
        if piece := text[start:position].strip():
            yield text.index(piece, start), piece
        start = position = position + 1


def skip_brackets(source: Source, opening: int, depth: int = 0) -> int:
    """The offset after the bracket or quote that closes the one at `opening`."""
    if depth > _DEEPEST:
        raise Diagnostic(f"brackets are nested more than {_DEEPEST} deep", SourceLocation(source, opening))
    text, position = source.text, opening + 1
    closer = _CLOSERS[text[opening]]
    while position < len(text) and text[position] != closer:
        nests = text[position] in _CLOSERS and closer not in "\"'"
        position = skip_brackets(source, position, depth + 1) if nests else position + 1
    if position == len(text):
        raise Diagnostic(f"missing closing '{closer}'", SourceLocation(source, opening))
    return position + 1


def _unwrap(text: str) -> str:
    is_wrapped = text[:1] in ("{", '"', "'") and skip_brackets(Source("", text), 0) == len(text)
    return text[1:-1] if is_wrapped else text


def _read(text: str, kind: Any) -> object:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return _read(text, arguments[0])
    if origin is typing.Literal:
        return _choose(text, {str(choice): choice for choice in arguments})
    if origin is not None:
        items = split_outside_brackets(Source("", text), 0, len(text), ",")
        return tuple(_read(_unwrap(item), arguments[0]) for _, item in items)
    if issubclass(kind, enum.Enum):
        return _choose(text, {member.name.lower().replace("_", "-"): member for member in kind})
    if kind is bool:
        return _choose(text.lower(), _BOOLEANS)
    return _number(text, kind) if kind in (int, float) else kind(text)


def _choose(text: str, choices: dict[str, Any]) -> object:
    if text not in choices:
        raise ValueError(f"expected one of {', '.join(filter(None, choices))}")
    return choices[text]


def _number(text: str, kind: Callable[[str], float]) -> float:
    try:
        return kind(text)
    except ValueError:
        raise ValueError("expected an integer" if kind is int else "expected a number") from None
