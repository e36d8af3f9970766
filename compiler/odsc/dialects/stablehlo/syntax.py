"""The syntax of constants, and the custom directives for StableHLO's types, operand lists and slices."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import generic_unless, parse_i64, with_attr_dict, write
from odsgen.ir import (
    ComplexType,
    DenseArrayAttr,
    ElementsAttr,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    ShapedType,
    StringAttr,
    TupleType,
    Type,
    UnresolvedOperand,
    Value,
    fields,
    hooks_of,
    i32,
    i64,
    support,
)

_HOOKS = hooks_of("stablehlo")


def _parse_signature(parser: Parser, operand_count: int, short_form: Callable[[], Sequence[Type]]) -> Sequence[Type]:
    """The types of the operands and then the result, from a function type or else the op's short form."""
    if not parser.peek("("):
        return short_form()
    at, signature = parser.mark(), parser.function_type()
    if (len(signature.inputs), len(signature.results)) != (operand_count, 1):
        raise parser.error(f"expected a function type with {operand_count} inputs and one result", at)
    return [*signature.inputs, *signature.results]


def _parse_uniform(operand_count: int, parser: Parser) -> Sequence[Type]:
    return _parse_signature(parser, operand_count, lambda: [parser.type()] * (operand_count + 1))


def _print_signature(printer: Printer, types: Sequence[Type], short_form: Sequence[Type] | None) -> None:
    if short_form:
        printer.types(short_form)
    else:
        printer.function_type(types[:-1], types[-1:])


@implements(
    _HOOKS.print_same_operands_and_result_type__type_type,
    _HOOKS.print_same_operands_and_result_type__type_type_type,
    _HOOKS.print_same_operands_and_result_type__type_type_type_type,
)
def print_uniform_type(printer: Printer, op: Operation, /, *types: Type) -> None:
    _print_signature(printer, types, types[:1] if len(set(types)) == 1 else None)


implements(_HOOKS.parse_same_operands_and_result_type__type_type)(partial(_parse_uniform, 1))
implements(_HOOKS.parse_same_operands_and_result_type__type_type_type)(partial(_parse_uniform, 2))
implements(_HOOKS.parse_same_operands_and_result_type__type_type_type_type)(partial(_parse_uniform, 3))


@implements(_HOOKS.parse_variadic_same_operands_and_result_type)
def parse_variadic_uniform(parser: Parser, operands: Sequence[UnresolvedOperand], /) -> tuple[list[Type], Type]:
    *inputs, result = _parse_uniform(len(operands), parser)
    return inputs, result


@implements(_HOOKS.print_variadic_same_operands_and_result_type)
def print_variadic_uniform(
    printer: Printer, op: Operation, operands: Sequence[Value], inputs: Sequence[Type], result: Type, /
) -> None:
    print_uniform_type(printer, op, *inputs, result)


@implements(_HOOKS.parse_select_op_type)
def parse_select_type(parser: Parser, /) -> tuple[Type, Type, Type, Type]:
    def mask_and_result() -> list[Type]:
        mask = parser.type()
        parser.expect(",")
        return [mask, *[parser.type()] * 3]

    mask, on_true, on_false, result = _parse_signature(parser, 3, mask_and_result)
    return mask, on_true, on_false, result


@implements(_HOOKS.print_select_op_type)
def print_select_type(printer: Printer, op: Operation, /, *types: Type) -> None:
    _print_signature(printer, types, types[:2] if len(set(types[1:])) == 1 else None)


def _parts_of(type: Type) -> Type | None:
    if isinstance(type, ShapedType) and isinstance(type.element_type, ComplexType):
        return type.with_element_type(type.element_type.element_type)
    return None


@implements(_HOOKS.parse_complex_op_type)
def parse_complex_type(parser: Parser, /) -> tuple[Type, Type, Type]:
    def result_alone() -> list[Type]:
        at, result = parser.mark(), parser.type()
        if (parts := _parts_of(result)) is None:
            raise parser.error("expected a tensor of complex numbers", at)
        return [parts, parts, result]

    lhs, rhs, result = _parse_signature(parser, 2, result_alone)
    return lhs, rhs, result


@implements(_HOOKS.print_complex_op_type)
def print_complex_type(printer: Printer, op: Operation, lhs: Type, rhs: Type, result: Type, /) -> None:
    _print_signature(printer, [lhs, rhs, result], [result] if lhs is rhs is _parts_of(result) else None)


@implements(_HOOKS.parse_pairwise_op_type)
def parse_pairwise_types(parser: Parser, /) -> tuple[list[Type], list[Type]]:
    types = parser.types()
    return types, types


@implements(_HOOKS.print_pairwise_op_type)
def print_pairwise_types(printer: Printer, op: Operation, inputs: Sequence[Type], outputs: Sequence[Type], /) -> None:
    generic_unless(list(inputs) == list(outputs))
    printer.types(inputs)


@implements(_HOOKS.parse_tuple_op_type)
def parse_tuple_type(parser: Parser, /) -> tuple[list[Type], Type]:
    result = fields.type_of_class(parser, TupleType)
    return list(result.types), result


@implements(_HOOKS.print_tuple_op_type)
def print_tuple_type(printer: Printer, op: Operation, inputs: Sequence[Type], result: Type, /) -> None:
    generic_unless(result is TupleType(inputs))
    printer.type(result)


@implements(_HOOKS.parse_custom_call_target)
def parse_call_target(parser: Parser, /) -> StringAttr:
    return StringAttr(parser.symbol_name())


@implements(_HOOKS.print_custom_call_target)
def print_call_target(printer: Printer, op: Operation, target: StringAttr, /) -> None:
    generic_unless(target.value)
    printer.symbol_name(target.value)


@implements(_HOOKS.parse_variadic_operand_with_attribute)
def parse_leading_operands(parser: Parser, /) -> list[UnresolvedOperand]:
    operands = []
    while operand := parser.accept_operand():
        operands.append(operand)
        parser.expect(",")
    if not operands:
        parser.accept(",")  # JAX writes one after an empty list too
    return operands


@implements(_HOOKS.print_variadic_operand_with_attribute)
def print_leading_operands(printer: Printer, op: Operation, values: Sequence[Value], /) -> None:
    printer.operands(values)
    printer.write("," if values else "")


@implements(_HOOKS.parse_exponent_mantissa)
def parse_float_format(parser: Parser, /) -> tuple[IntegerAttr, IntegerAttr]:
    at = parser.mark()
    if not (bits := re.fullmatch(r"e(\d{1,9})m(\d{1,9})", parser.keyword())):
        raise parser.error("expected the bits of the exponent and the mantissa, as in e5m10", at)
    return IntegerAttr(i32, int(bits[1])), IntegerAttr(i32, int(bits[2]))


@implements(_HOOKS.print_exponent_mantissa)
def print_float_format(printer: Printer, op: Operation, exponent: IntegerAttr, mantissa: IntegerAttr, /) -> None:
    printer.write(f"e{exponent.value}m{mantissa.value}")


@implements(_HOOKS.parse_slice_ranges)
def parse_ranges(parser: Parser, /) -> tuple[DenseArrayAttr, DenseArrayAttr, DenseArrayAttr]:
    def one_range() -> tuple[int, int, int]:
        start = parse_i64(parser)
        parser.expect(":")
        return start, parse_i64(parser), parse_i64(parser) if parser.accept(":") else 1

    ranges = parser.separated(one_range, "[")
    starts, limits, strides = (DenseArrayAttr(i64, [each[column] for each in ranges]) for column in range(3))
    return starts, limits, strides


@implements(_HOOKS.print_slice_ranges)
def print_ranges(
    printer: Printer, op: Operation, starts: DenseArrayAttr, limits: DenseArrayAttr, strides: DenseArrayAttr, /
) -> None:
    ranges = zip(starts.values, limits.values, strides.values, strict=True)
    texts = (f"{start}:{limit}" + (f":{stride}" if stride != 1 else "") for start, limit, stride in ranges)
    printer.write(f"[{', '.join(texts)}]")


@implements(hooks_of("stablehlo.constant").parse)
def parse_constant(cls: type[Operation], parser: Parser, /) -> Operation:
    """Where the type is not the value's, as for quantized elements, the generic form follows the name."""
    if not parser.accept("("):
        attributes = parser.attr_dict()
        value = fields.attribute(parser, ElementsAttr)
        support.merge(parser, attributes, {"value": value})
        return cls.create([], [value.type], attributes)
    parser.expect(")")
    attributes = {}
    if parser.accept("<"):
        attributes = parser.attr_dict()
        parser.expect(">")
    with_attr_dict(parser, attributes)
    for token in (":", "(", ")", "->"):
        parser.expect(token)
    return cls.create([], [parser.type()], attributes)


@implements(hooks_of("stablehlo.constant").print)
def print_constant(op: Operation, printer: Printer, /) -> None:
    value = op.attributes["value"]
    if support.type_of(value, "value") is op.result.type:
        printer.attr_dict(op.attributes, ["value"])
        write(printer, " ", value)
    else:
        write(printer, "() <{value = ", value, "}>")
        printer.attr_dict(op.attributes, ["value"])
        write(printer, " : () -> ", op.result.type)
