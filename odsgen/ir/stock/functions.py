"""The syntax and the body of function-like ops."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from odsgen.diagnostics import Diagnostic
from odsgen.ir.blocks import Region
from odsgen.ir.interfaces import FunctionOpInterface
from odsgen.ir.loading.hooks import hook_name, stock
from odsgen.ir.loading.names import hooks_of
from odsgen.ir.operation import Counts, Operation
from odsgen.ir.symbols import symbol_name
from odsgen.ir.syntax.functions import parse_function, print_function
from odsgen.ir.syntax.parser import Parser
from odsgen.ir.syntax.printer import NeedsGenericForm, Printer
from odsgen.ir.verification.interface_checks import builtin_signature

_FUNCTIONS = hooks_of(FunctionOpInterface)
_STARTS_NO_OP = ",:=([<"
_USUAL_ATTRIBUTES = frozenset({"function_type", "arg_attrs", "res_attrs", "sym_visibility"})


def _is_plain(cls: type[Operation]) -> bool:
    """Whether the usual syntax has room for all that the op holds. A symbol need not declare its `sym_name`."""
    if Counts(regions=1) != cls.COUNTS or "function_type" not in cls.INHERENT:
        return False
    if "sym_name" in cls.INHERENT:
        return True
    return _USUAL_ATTRIBUTES.issuperset(cls.INHERENT) and not hasattr(cls, "is_optional_symbol")


@stock.each(_FUNCTIONS.parse)
def parser_of(cls: type[Operation]) -> Callable[[Parser], Operation] | None:
    return partial(_parse, cls) if _is_plain(cls) else None


def _parse(cls: type[Operation], parser: Parser) -> Operation:
    try:
        op = parse_function(cls, parser)
        if not op.regions[0].blocks and parser.text[parser.pos] in _STARTS_NO_OP:
            raise parser.syntax_error("expected operation name in quotes")  # as the next op would, but with the note
        return op
    except Diagnostic as problem:
        is_bundled = not (cls.DIALECT and cls.DIALECT.file)  # and so known to have this syntax
        is_in_signature = parser.custom_op and "expected" in problem.message
        if is_in_signature and not is_bundled:
            problem.note(f"it is read as an ordinary function; if its syntax differs, write `{hook_name(cls.parse)}`")
        raise


@stock.each(_FUNCTIONS.print)
def printer_of(cls: type[Operation]) -> Callable[[Operation, Printer], None] | None:
    return _print if _is_plain(cls) else None


def _print(op: Operation, printer: Printer, /) -> None:
    if symbol_name(op) is None or builtin_signature(op) is None:
        raise NeedsGenericForm
    print_function(op, printer)


@stock(_FUNCTIONS.get_callable_region)
def body_if_defined(op: Operation, /) -> Region | None:
    return op.regions[0] if op.regions[0].blocks else None
