"""The syntax of the async dialect."""

from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import class_named, enclosed, generic_unless, is_a, parameter, with_attr_dict, write
from odsgen.ir import Argument, Operation, Parser, Printer, Type, Value, hooks_of, support

_HOOKS = hooks_of("async")
_VALUE = "!async.value"
_EXECUTE = hooks_of("async.execute")


@implements(hooks_of(_VALUE).parse)
def parse_value(cls: Any, parser: Parser, /) -> Any:
    return cls(enclosed(parser, "<>", parser.type))


implements(hooks_of(_VALUE).print)(lambda type, printer: write(printer, "<", type.value_type, ">"))


def _awaited(type: Type) -> Type | None:
    return parameter(type, "value_type") if is_a(type, _VALUE) else None


@implements(_HOOKS.parse_await_result_type)
def parse_await_types(parser: Parser, /) -> tuple[Type, Type | None]:
    type = parser.type()
    return type, _awaited(type)


@implements(_HOOKS.print_await_result_type)
def print_await_types(printer: Printer, op: Operation, operand: Type, result: Type | None, /) -> None:
    generic_unless(result is _awaited(operand))
    printer.type(operand)


@implements(_EXECUTE.parse)
def parse_execute(cls: type[Operation], parser: Parser, /) -> Operation:
    arguments: list[Argument] = []

    def value() -> Value:
        name = parser.operand()
        parser.expect("as")
        argument = parser.argument()
        if (awaited := _awaited(argument.type)) is None:
            raise parser.error(f"expected an async value, but got '{argument.type}'", name)
        arguments.append(argument._replace(type=awaited))
        return parser.resolve(name, argument.type)

    token = class_named("!async.token")()
    dependencies = parser.resolve_all(parser.operands("["), token) if parser.peek("[") else []
    values = parser.separated(value, "(") if parser.peek("(") else []
    results = [token, *parser.arrow_types()]
    attributes = with_attr_dict(parser, {"operandSegmentSizes": support.sizes(dependencies, values)}, keyword=True)
    return cls.create([*dependencies, *values], results, attributes, [parser.region(arguments)])


@implements(_EXECUTE.print)
def print_execute(op: Any, printer: Printer, /) -> None:
    values, arguments = op.body_operands, op.body_region.entry.arguments
    generic_unless(support.types(arguments) == [_awaited(value.type) for value in values])
    if op.dependencies:
        write(printer, " [", op.dependencies, "]")
    if values:
        printer.write(" (")
        pairs = zip(values, arguments, strict=True)
        printer.separated(pairs, lambda pair: write(printer, pair[0], " as ", pair[1], ": ", pair[0].type))
        printer.write(")")
    printer.arrow_types(support.types(op.body_results))
    printer.attr_dict_with_keyword(op.attributes, ["operandSegmentSizes"])
    printer.write(" ")
    printer.region(op.body_region, entry_arguments=False)
