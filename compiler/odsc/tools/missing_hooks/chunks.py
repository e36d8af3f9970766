"""Reads one chunk of a file, and notes each missing hook that it meets."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import NamedTuple

from odsc.tools.missing_hooks.families import find_stub, is_open
from odsgen.diagnostics import Diagnostic, Source, Where, collect, report
from odsgen.ir import Block, Context, MissingHook, Parser
from odsgen.ir.loading.hooks import Skipped, SkippedWarning
from odsgen.ir.syntax.reading import parse_file

# A line that defines an alias, or starts an op whose name has its dialect.
_STATEMENT = re.compile(r'^[ \t]*+(?:[#!][\w$.-]++ *=|(?:%[^=\n]++= *)?(?P<op>"?\w++\.[\w$.]++))', re.MULTILINE)
_HOOK_NAME = re.compile(r"`(\w+\.[\w.]+)`")


class Outcome(StrEnum):
    READ = "read"
    BLOCKED = "blocked by missing hooks"
    FAILED = "failed for other reasons"
    MEANT_TO_FAIL = "meant to fail"


class Chunk(NamedTuple):
    outcome: Outcome
    blocking: dict[str, Where]  # each hook without which it cannot be read, and where
    skipped: dict[str, set[Skipped]]  # each hook that it was read without
    error: Diagnostic | None = None


def read_chunk(source: Source, start: int, end: int) -> Chunk | None:
    """None for one that holds only comments."""
    if start:  # a file that is not meant to be split may have a comment such as `// ----- Title`
        start += len(source.text[start:end].partition("\n")[0])
    if Parser(source, start, end).at_end:
        return None
    with collect() as messages:
        chunk = _read(source, start, end)
    for message in messages:
        if not isinstance(message, SkippedWarning):
            report(message)
    return chunk


def _read(source: Source, start: int, end: int) -> Chunk:
    unchecked = Context.current().unchecked
    unchecked.clear()
    try:
        parse_file(source, start, end)
    except Diagnostic as problem:
        if hook := _hook_behind(problem):
            return Chunk(Outcome.BLOCKED, _hooks_of_each_op(source, start, end) | {hook: problem.location}, {})
        if "expected-error" in source.text[start:end]:
            return Chunk(Outcome.MEANT_TO_FAIL, {}, dict(unchecked))
        return Chunk(Outcome.FAILED, {}, dict(unchecked), problem)
    return Chunk(Outcome.READ, {}, dict(unchecked))


def _hooks_of_each_op(source: Source, start: int, end: int) -> dict[str, Where]:
    """Parsing stops at the first missing hook. To see past it, this reads the first op of each name on its own."""
    found: dict[str, Where] = {}
    tried: set[str] = set()
    aliases = Parser(source, start, end)
    for statement in _STATEMENT.finditer(source.text, start, end):
        try:
            if statement["op"] is None:
                aliases.skip_to(statement.start() - start)
                aliases.define_alias()
            elif statement["op"] not in tried:
                tried.add(statement["op"])
                parser = Parser(source, statement.start(), end)
                parser.aliases = aliases.aliases
                parser.operation(Block())
        except Diagnostic as problem:
            if hook := _hook_behind(problem):  # other errors mean nothing, as the op is out of its context
                found.setdefault(hook, problem.location)
    return found


def _hook_behind(problem: Diagnostic) -> str | None:
    """The missing hook, or the one that an error names where a stock hook or a guess did not fit the text."""
    if isinstance(problem, MissingHook):
        return problem.hook_name
    named = (name for each in (problem, *problem.notes) for name in _HOOK_NAME.findall(each.message))
    return next((name for name in named if (stub := find_stub(name)) and is_open(stub)), None)
