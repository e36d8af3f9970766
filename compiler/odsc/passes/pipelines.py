"""Nested lists of passes, and their `--pass-pipeline` syntax."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from odsc.passes.options import configure, skip_brackets, split_outside_brackets
from odsc.passes.registry import find_pass, pass_names
from odsgen.diagnostics import Diagnostic, Source, SourceLocation, suggest
from odsgen.ir.passes import Pass

ANY_OP = "any"
_NAME = re.compile(r"([\w.$-]+)\s*")


class Pipeline(NamedTuple):
    """Passes, and pipelines for the ops one level down, to run on each op that `anchor` names."""

    anchor: str
    steps: Sequence[Pass | Pipeline]


def parse_pipeline(text: str) -> Pipeline:
    """Reads text such as `builtin.module(inline, func.func(cse, canonicalize{max-iterations=3}))`."""
    source = Source("<pipeline>", text)
    match _parse_steps(source, 0, len(text)):
        case [Pipeline() as pipeline]:
            return pipeline
    message = "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'"
    raise Diagnostic(message, SourceLocation(source, 0))


def _parse_steps(source: Source, start: int, end: int) -> list[Pass | Pipeline]:
    pieces = split_outside_brackets(source, start, end, ",")
    return [_parse_step(source, offset, offset + len(piece)) for offset, piece in pieces]


def _parse_step(source: Source, start: int, end: int) -> Pass | Pipeline:
    name = _NAME.match(source.text, start, end)
    if not name:
        raise Diagnostic("expected the name of a pass or an operation", SourceLocation(source, start))
    opening = name.end()
    bracket = source.text[opening:end][:1]
    after = skip_brackets(source, opening) if bracket in ("(", "{") else opening
    if after != end:
        raise Diagnostic("expected ',' between the elements of a pipeline", SourceLocation(source, after))
    if bracket == "(":
        return Pipeline(name[1], _parse_steps(source, opening + 1, end - 1))
    if pass_class := find_pass(name[1]):
        return configure(pass_class, source, min(opening + 1, end), end - 1)
    message = f"'{name[1]}' does not refer to a registered pass or pass pipeline{suggest(name[1], pass_names())}"
    raise Diagnostic(message, SourceLocation(source, start))
