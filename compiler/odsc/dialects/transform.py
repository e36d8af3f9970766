"""The syntax of the transform dialect and its extensions."""

from collections.abc import Sequence
from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import (
    class_named,
    generic_unless,
    is_a,
    name_results,
    parameter,
    parse_i64,
    with_attr_dict,
    write,
)
from odsgen.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnresolvedOperand,
    Value,
    hooks_of,
    i64,
    index,
    support,
)

_HOOKS = hooks_of("transform")
_SPLIT = hooks_of("transform.structured.split")
_PARAM_OPERAND = "#transform.param_operand"

name_results("transform", {"foreach_match": lambda op: ["updated_root", *["yielded"] * (len(op.results) - 1)]})


def _parse_size_types(parser: Parser, count: int) -> tuple[Type, ...]:
    """`(target) -> size`, where `count` results have that one type."""
    at, signature = parser.mark(), parser.function_type()
    if len(signature.inputs) != 1 or len(signature.results) != 1:
        raise parser.error("expects a trailing functional type with one argument and one result", at)
    return (*signature.inputs, *signature.results * count)


implements(_HOOKS.parse_multitile_sizes_types)(lambda parser: _parse_size_types(parser, 3))
implements(_HOOKS.parse_continuous_tile_size_types)(lambda parser: _parse_size_types(parser, 2))


@implements(_HOOKS.print_multitile_sizes_types, _HOOKS.print_continuous_tile_size_types)
def print_size_types(printer: Printer, op: Operation, target: Type, /, *sizes: Type) -> None:
    generic_unless(len(set(sizes)) == 1)
    printer.function_type([target], sizes[:1])


@implements(_HOOKS.parse_apply_registered_pass_options)
def parse_pass_options(parser: Parser, /) -> tuple[DictionaryAttr, list[UnresolvedOperand]]:
    options: dict[str, Attribute] = {}
    operands: list[UnresolvedOperand] = []

    def value() -> Attribute:
        if parser.peek("["):
            return ArrayAttr(parser.nested(parser.separated, value, "["))
        if operand := parser.accept_operand():
            operands.append(operand)
            reference: Attribute = class_named(_PARAM_OPERAND)(IntegerAttr(i64, len(operands) - 1))
            return reference
        at, attribute = parser.mark(), parser.attribute()
        if is_a(attribute, _PARAM_OPERAND):
            raise parser.error("the param_operand attribute is reserved for the generic form", at)
        return attribute

    def option() -> None:
        at, key = parser.mark(), parser.keyword_or_string()
        if not key or key in options:
            raise parser.error("expected a key that is neither empty nor repeated in options dictionary", at)
        parser.expect("=")
        options[key] = value()

    parser.separated(option, "{", context=" in options dictionary")
    return DictionaryAttr(options), operands


@implements(_HOOKS.print_apply_registered_pass_options)
def print_pass_options(
    printer: Printer, op: Operation, options: DictionaryAttr | None, operands: Sequence[Value], /
) -> None:
    unused = dict(enumerate(operands))

    def value(attribute: Attribute) -> None:
        if isinstance(attribute, ArrayAttr):
            printer.write("[")
            printer.separated(attribute, value)
            printer.write("]")
        elif is_a(attribute, _PARAM_OPERAND):
            position = parameter(attribute, "index").value
            generic_unless(position in unused)
            printer.operand(unused.pop(position))
        else:
            printer.attribute(attribute)

    def option(entry: tuple[str, Attribute]) -> None:
        write(printer, StringAttr(entry[0]), " = ")
        value(entry[1])

    printer.write("{")
    printer.separated(() if options is None else options.items(), option)
    printer.write("}")
    generic_unless(not unused)


@implements(_HOOKS.parse_foreach_match_symbols)
def parse_matchers(parser: Parser, /) -> tuple[ArrayAttr, ArrayAttr]:
    def pair() -> tuple[SymbolRefAttr, SymbolRefAttr]:
        matcher = parser.symbol_name()
        parser.expect("->")
        return SymbolRefAttr(matcher), SymbolRefAttr(parser.symbol_name())

    matchers, actions = zip(*parser.separated(pair), strict=True)
    return ArrayAttr(matchers), ArrayAttr(actions)


@implements(_HOOKS.print_foreach_match_symbols)
def print_matchers(printer: Printer, op: Operation, matchers: ArrayAttr, actions: ArrayAttr, /) -> None:
    generic_unless(len(matchers) == len(actions) > 0)
    generic_unless(not any(parameter(symbol, "nested") for symbol in [*matchers, *actions]))

    def pair(position: int) -> None:
        printer.newline(2)
        write(printer, matchers[position], " -> ", actions[position])

    printer.separated(range(len(matchers)), pair)


@implements(_HOOKS.parse_sequence_op_operands)
def parse_sequence_operands(
    parser: Parser, /
) -> tuple[UnresolvedOperand | None, Type | None, list[UnresolvedOperand], list[Type]]:
    if not (operands := parser.operands()):
        return None, None, [], []
    parser.expect(":")
    has_parentheses = parser.accept("(")
    types = support.types_for(parser, operands)
    if has_parentheses:
        parser.expect(")")
    return operands[0], types[0], operands[1:], types[1:]


@implements(_HOOKS.print_sequence_op_operands)
def print_sequence_operands(
    printer: Printer, op: Operation, root: Value | None, _: object, extras: Sequence[Value], types: list[Type], /
) -> None:
    if root is None:
        generic_unless(not extras)
    elif extras:
        write(printer, [root, *extras], " : (", [root.type, *types], ")")
    else:
        write(printer, root, " : ", root.type)


@implements(_HOOKS.parse_alternatives_op_selected_region)
def parse_selected_region(parser: Parser, /) -> tuple[IntegerAttr | None, UnresolvedOperand | None]:
    if operand := parser.accept_operand():
        return None, operand
    return IntegerAttr(index, parse_i64(parser)), None


@implements(_HOOKS.print_alternatives_op_selected_region)
def print_selected_region(printer: Printer, op: Operation, number: IntegerAttr | None, param: Value | None, /) -> None:
    if number is None:
        write(printer, support.listed(param))
    else:
        generic_unless(param is None)
        printer.write(str(int(number.value)))


@implements(_SPLIT.parse)
def parse_split(cls: type[Operation], parser: Parser, /) -> Operation:
    operands = [parser.operand()]
    parser.expect("after")
    operands += support.listed(parser.accept_operand())
    size = DYNAMIC if len(operands) > 1 else parse_i64(parser)
    attributes = with_attr_dict(parser, {"static_chunk_sizes": IntegerAttr(i64, size)})
    parser.expect(":")
    types = support.types_for(parser, operands)
    return cls.create(parser.resolve_all(operands, types), types[:1], attributes)


@implements(_SPLIT.print)
def print_split(op: Any, printer: Printer, /) -> None:
    size, dynamic = op.attributes["static_chunk_sizes"].value, op.dynamic_chunk_sizes
    generic_unless((size == DYNAMIC) == (dynamic is not None) and op.split_list.type is op.target.type)
    write(printer, " ", op.target, " after ", str(size) if dynamic is None else dynamic, " ")
    printer.attr_dict(op.attributes, ["static_chunk_sizes"])
    write(printer, " : ", support.types(op.operands))
