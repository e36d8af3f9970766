"""Finds where a pattern's function gave up, by watching its lines. So the function itself needs no code for it."""

from __future__ import annotations

import ast
import functools
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Uniqued
from odsgen.ir.values import OpResult, Value

_LONGEST_VALUE = 100
_SHOWN = (Operation, Value, Uniqued, int, float, str, list, tuple, type(None))


class Exit(NamedTuple):
    """A `return` or `continue` that ran."""

    location: str
    code: str
    """The condition that led to it, or else the statement itself."""
    comment: str
    values: list[str]
    """Such as `op.lhs.type is i32`, for what that code reads."""


class _Statement(NamedTuple):
    node: ast.Return | ast.Continue
    guard: ast.expr | None


def call_watched(exits: list[Exit], function: Callable[..., bool], *arguments: object) -> bool:
    """Calls a function, and adds to `exits` each `continue` with a comment that it runs, and a false `return`."""

    def watch(frame: FrameType, event: str, result: object) -> Callable[..., Any]:
        statement = _statements(frame.f_code.co_filename).get(frame.f_lineno)
        if event == "return" and not result:
            exits.append(_exit(frame, statement))
        elif event == "line" and statement and isinstance(statement.node, ast.Continue):
            skipped = _exit(frame, statement)
            if skipped.comment:
                exits.append(skipped)
        return watch

    def on_call(frame: FrameType, *_: object) -> Callable[..., Any] | None:
        return watch if frame.f_back is caller else None

    caller, debugger = sys._getframe(), sys.gettrace()
    sys.settrace(on_call)
    try:
        return function(*arguments)
    finally:
        sys.settrace(debugger)


def _exit(frame: FrameType, statement: _Statement | None) -> Exit:
    file, line = frame.f_code.co_filename, frame.f_lineno
    if statement is None:
        return Exit(f"{file}:{line}", "it returns here", "", [])
    node, guard = statement
    is_plain = isinstance(node, ast.Continue) or node.value is None or isinstance(node.value, ast.Constant)
    shown = guard if guard and is_plain else node
    comment = linecache.getline(file, line).partition("# ")[2].strip() if is_plain else ""
    values = {ast.unparse(path): path for path in _paths(shown, frame)}
    described = (f"{text} is {what}" for text, path in values.items() for what in _value_of(path, frame))
    code = f"`{ast.unparse(shown)}`{' holds' if shown is guard else ''}"
    return Exit(f"{file}:{shown.lineno}", code, comment, list(described))


@functools.lru_cache(maxsize=32)
def _statements(file: str) -> dict[int, _Statement]:
    """By line. It is empty for code whose text is gone."""
    found: dict[int, _Statement] = {}
    with suppress(SyntaxError):
        for parent in ast.walk(ast.parse("".join(linecache.getlines(file)))):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.Return | ast.Continue):
                    guard = parent.test if isinstance(parent, ast.If) and node in parent.body else None
                    lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
                    found |= dict.fromkeys(lines, _Statement(node, guard))
    return found


def _paths(node: ast.AST, frame: FrameType) -> Iterator[ast.expr]:
    """The local variables in some code, each with the attributes and constant indices after it. No calls."""
    root = node
    while isinstance(root, ast.Attribute) or (isinstance(root, ast.Subscript) and isinstance(root.slice, ast.Constant)):
        root = root.value
    if isinstance(node, ast.expr) and isinstance(root, ast.Name):
        if root.id in frame.f_locals:
            yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _paths(child, frame)


def _value_of(path: ast.expr, frame: FrameType) -> list[str]:
    """Nothing where `and` or `or` kept the pattern itself from reading it, or where it says nothing."""
    try:
        value = eval(compile(ast.Expression(path), "<trace>", "eval"), {}, frame.f_locals)
    except Exception:
        return []
    return [_described(value)] if isinstance(value, _SHOWN) else []


def _described(value: object) -> str:
    match value:
        case Operation():
            text = value.OPERATION_NAME
        case OpResult():
            text = f"result #{value.index} of {value.owner.OPERATION_NAME}"
        case Value():
            text = f"block argument #{value.index}"
        case list() | tuple():
            text = f"[{', '.join(map(_described, value))}]"
        case Uniqued():
            text = str(value)
        case _:
            text = repr(value) if isinstance(value, _SHOWN) else type(value).__name__
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
