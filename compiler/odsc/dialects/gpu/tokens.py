"""The syntax of asynchronous ops: `async [%token, ...]`, either half of which may be missing."""

from collections.abc import Sequence

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import print_operand_list
from odsgen.ir import Operation, Parser, Printer, Type, UnresolvedOperand, Value


@implements(gpu.parse_async_dependencies)
def parse_tokens(parser: Parser, /) -> tuple[Type | None, list[UnresolvedOperand]]:
    at, is_async = parser.mark(), parser.accept("async")
    if is_async and not parser.names_results:
        raise parser.error("needs to be named when marked 'async'", at)
    return gpu.AsyncTokenType() if is_async else None, parser.operands("[") if parser.peek("[") else []


@implements(gpu.print_async_dependencies)
def print_tokens(printer: Printer, op: Operation, token_type: Type | None, dependencies: Sequence[Value], /) -> None:
    if token_type is not None:
        printer.write("async " if dependencies else "async")
    if dependencies:
        print_operand_list(printer, dependencies, "[]")
