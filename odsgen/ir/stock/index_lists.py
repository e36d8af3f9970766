"""`custom<DynamicIndexList>`: a list of numbers and operands, such as `[0, %i, [4]]`, where `[4]` is scalable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from odsgen.ir.builtin.attributes import DYNAMIC, DenseArrayAttr
from odsgen.ir.builtin.types import i1, i64
from odsgen.ir.loading.hooks import stock
from odsgen.ir.loading.names import hooks_of
from odsgen.ir.operation import Operation
from odsgen.ir.stock.overloads import match_overload
from odsgen.ir.syntax.parser import Parser
from odsgen.ir.syntax.printer import NeedsGenericForm, Printer
from odsgen.ir.syntax.scopes import UnresolvedOperand
from odsgen.ir.uniqued import Type
from odsgen.ir.values import Value

_BRACKETS = {"Square": "[]", "Paren": "()", "LessGreater": "<>", "Braces": "{}"}

# The overloads, by their stubs' annotations: operands and numbers, then perhaps the scalable flags, the operands'
# types, and C++ that names the brackets.
_PARSER = (
    r"Parser(, str)* -> tuple\[list\[UnresolvedOperand\], DenseArrayAttr( \| None)?"
    r"(?P<flags>, DenseArrayAttr( \| None)?)?(?P<types>, list\[Type\])?\]"
)
_PRINTER = (
    r"Printer, Operation, tuple\[Value, \.\.\.\], DenseArrayAttr( \| None)?"
    r"(?P<flags>, DenseArrayAttr( \| None)?)?(?P<types>, list\[Type\])?(, str)* -> None"
)


class IndexList(NamedTuple):
    dynamic: list[UnresolvedOperand]
    static: list[int]  # each DYNAMIC stands for the next operand
    scalable: list[bool]
    types: list[Type]


def parse_index_list(parser: Parser, brackets: str = "[]", *, with_types: bool = False) -> IndexList:
    dynamic: list[UnresolvedOperand] = []
    static: list[int] = []
    types: list[Type] = []

    def entry(may_be_scalable: bool = True) -> bool:
        if operand := parser.accept_operand():
            dynamic.append(operand)
            static.append(DYNAMIC)
            if with_types:
                parser.expect(":")
                types.append(parser.type())
            return False
        start, number = parser.mark(), parser.accept_integer()
        if number is None:
            if not (may_be_scalable and parser.accept("[")):
                raise parser.error("expected SSA value or integer")
            entry(may_be_scalable=False)
            parser.expect("]")
            return True
        if not DYNAMIC < number < -DYNAMIC:
            raise parser.error("integer value too large", start)
        static.append(number)
        return False

    return IndexList(dynamic, static, parser.separated(entry, brackets[0]), types)


def parse_fixed_index_list(parser: Parser) -> tuple[list[UnresolvedOperand], DenseArrayAttr]:
    """`[1, %size]`"""
    at, found = parser.mark(), parse_index_list(parser)
    if any(found.scalable):
        raise parser.error("this list cannot have a scalable entry", at)
    return found.dynamic, DenseArrayAttr(i64, found.static)


def parse_i64(parser: Parser) -> int:
    at, value = parser.mark(), parser.integer()
    if not -(2**63) <= value < 2**63:
        raise parser.error("integer value too large", at)
    return value


def print_index_list(
    printer: Printer,
    dynamic: Sequence[Value],
    static: Sequence[int],
    brackets: str = "[]",
    scalable: Sequence[object] = (),
    *,
    with_types: bool = False,
) -> None:
    if static.count(DYNAMIC) != len(dynamic) or len(scalable) not in (0, len(static)):
        raise NeedsGenericForm
    operands = iter(dynamic)

    def entry(position: int) -> None:
        if is_scalable := scalable and scalable[position]:
            printer.write("[")
        if static[position] == DYNAMIC:
            printer.operand(operand := next(operands))
            if with_types:
                printer.write(" : ")
                printer.type(operand.type)
        else:
            printer.write(str(static[position]))
        if is_scalable:
            printer.write("]")

    printer.write(brackets[0])
    printer.separated(range(len(static)), entry)
    printer.write(brackets[1])


def _brackets(arguments: Sequence[object]) -> str:
    last = arguments[-1] if arguments else None
    return _BRACKETS.get(last.rpartition("::")[2], "[]") if isinstance(last, str) else "[]"


@stock.each(hooks_of().parse_dynamic_index_list)
def parser_of(stub: Callable[..., Any]) -> Callable[..., Any] | None:
    if (overload := match_overload(stub, "parse_dynamic_index_list", _PARSER)) is None:
        return None
    with_flags, with_types = bool(overload["flags"]), bool(overload["types"])

    def parse(parser: Parser, /, *code: str) -> tuple[Any, ...]:
        start, found = parser.mark(), parse_index_list(parser, _brackets(code), with_types=with_types)
        results: list[Any] = [found.dynamic, DenseArrayAttr(i64, found.static)]
        if with_flags:
            results.append(DenseArrayAttr(i1, found.scalable))
        elif any(found.scalable):
            raise parser.error("this list cannot have a scalable entry", start)
        return (*results, found.types) if with_types else tuple(results)

    return parse


@stock.each(hooks_of().print_dynamic_index_list)
def printer_of(stub: Callable[..., Any]) -> Callable[..., None] | None:
    if (overload := match_overload(stub, "print_dynamic_index_list", _PRINTER)) is None:
        return None
    with_flags, with_types = bool(overload["flags"]), bool(overload["types"])

    def print(printer: Printer, op: Operation, dynamic: Sequence[Value], static: Any, /, *rest: Any) -> None:
        scalable = rest[0].values if with_flags and rest[0] is not None else ()
        numbers = () if static is None else static.values
        print_index_list(printer, dynamic, numbers, _brackets(rest), scalable, with_types=with_types)

    return print
