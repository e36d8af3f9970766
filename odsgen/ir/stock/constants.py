"""Reads `dialect.constant <value>`, as nearly every hand-written constant is spelt."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from odsgen.diagnostics import Diagnostic
from odsgen.ir import traits
from odsgen.ir.blocks import Block
from odsgen.ir.insertion import InsertionPoint
from odsgen.ir.loading.hooks import MissingHook, Skipped, hook_name, report_unchecked, stock
from odsgen.ir.loading.names import hooks_of
from odsgen.ir.operation import Counts, Operation
from odsgen.ir.syntax.parser import Parser
from odsgen.ir.uniqued import Attribute, Type


# MLIR has no parser for these, so this is a convention and not a fact: it is reported, and has no printer.
@stock.each(hooks_of(traits.ConstantLike).parse)
def parser_of(cls: type[Operation]) -> Callable[[Parser], Operation] | None:
    return partial(_parse, cls) if Counts(results=1) == cls.COUNTS and "value" in cls.INHERENT else None


def _parse(cls: type[Operation], parser: Parser) -> Operation:
    hook, location = hook_name(cls.parse), parser.location_at(parser.op_start)
    try:
        op = _value_alone(cls, parser)
    except Diagnostic as problem:
        raise MissingHook(hook, location).note(f"it is not a plain value: {problem.message}") from None
    report_unchecked(hook, location, Skipped.SYNTAX)
    return op


def _value_alone(cls: type[Operation], parser: Parser) -> Operation:
    if parser.peek("{") or parser.at_next_statement():
        raise Diagnostic("expected a value")
    value = parser.attribute()
    attributes = parser.attr_dict()
    if "value" in attributes or not (parser.at_next_statement() or parser.starts_line(parser.pos)):
        raise Diagnostic("more follows the value")
    op = cls.create([], [_result_type(cls, value)], {"value": value, **attributes})
    op.verify_invariants()
    return op


def _result_type(cls: Any, value: Attribute) -> Type:
    """The one that the definition implies, which the constructor then does not ask for; else that of the value."""
    constructor = cls.__init__.__code__
    if constructor.co_varnames[1 : constructor.co_argcount] == ("value",):
        op: Operation = cls(value, ip=InsertionPoint(Block()))
        return op.results[0].type
    if not isinstance(type := getattr(value, "type", None), Type):
        raise Diagnostic("the value has no type")
    return type
