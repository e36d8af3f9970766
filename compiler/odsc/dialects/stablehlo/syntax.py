"""The custom directives for StableHLO's types, operand lists and slices."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ods_dialects import stablehlo
from odsgen.ir import (
    ComplexType,
    DenseArrayAttr,
    IntegerAttr,
    NeedsGenericForm,
    Operation,
    Parser,
    Printer,
    ShapedType,
    Type,
    UnresolvedOperand,
    Value,
    i32,
    i64,
    implements,
)


def _parse_signature(parser: Parser, operand_count: int, short_form: Callable[[], Sequence[Type]]) -> Sequence[Type]:
    """The types of the operands and then the result, from a function type or else the op's short form."""
    if not parser.peek("("):
        return short_form()
    at, signature = parser.mark(), parser.function_type()
    if (len(signature.inputs), len(signature.results)) != (operand_count, 1):
        raise parser.error(f"expected a function type with {operand_count} inputs and one result", at)
    return [*signature.inputs, *signature.results]


def _parse_uniform(parser: Parser, operand_count: int) -> Sequence[Type]:
    return _parse_signature(parser, operand_count, lambda: [parser.type()] * (operand_count + 1))


def _print_signature(printer: Printer, types: Sequence[Type], short_form: Sequence[Type] | None) -> None:
    if short_form:
        printer.types(short_form)
    else:
        printer.function_type(types[:-1], types[-1:])


@implements(stablehlo.print_unary_type, stablehlo.print_binary_type, stablehlo.print_clamp_type)
def print_uniform_type(printer: Printer, op: Operation, /, *types: Type) -> None:
    _print_signature(printer, types, types[:1] if len(set(types)) == 1 else None)


@implements(stablehlo.parse_unary_type)
def parse_unary_type(parser: Parser, /) -> tuple[Type, Type]:
    operand, result = _parse_uniform(parser, 1)
    return operand, result


@implements(stablehlo.parse_binary_type)
def parse_binary_type(parser: Parser, /) -> tuple[Type, Type, Type]:
    lhs, rhs, result = _parse_uniform(parser, 2)
    return lhs, rhs, result


@implements(stablehlo.parse_clamp_type)
def parse_clamp_type(parser: Parser, /) -> tuple[Type, Type, Type, Type]:
    low, operand, high, result = _parse_uniform(parser, 3)
    return low, operand, high, result


@implements(stablehlo.parse_select_type)
def parse_select_type(parser: Parser, /) -> tuple[Type, Type, Type, Type]:
    def mask_and_result() -> list[Type]:
        mask = parser.type()
        parser.expect(",")
        return [mask, *[parser.type()] * 3]

    mask, on_true, on_false, result = _parse_signature(parser, 3, mask_and_result)
    return mask, on_true, on_false, result


@implements(stablehlo.print_select_type)
def print_select_type(printer: Printer, op: Operation, /, *types: Type) -> None:
    _print_signature(printer, types, types[:2] if len(set(types[1:])) == 1 else None)


def _parts_of(type: Type) -> Type | None:
    if isinstance(type, ShapedType) and isinstance(type.element_type, ComplexType):
        return type.with_element_type(type.element_type.element_type)
    return None


@implements(stablehlo.parse_complex_type)
def parse_complex_type(parser: Parser, /) -> tuple[Type, Type, Type]:
    def result_alone() -> list[Type]:
        at, result = parser.mark(), parser.type()
        if (parts := _parts_of(result)) is None:
            raise parser.error("expected a tensor of complex numbers", at)
        return [parts, parts, result]

    lhs, rhs, result = _parse_signature(parser, 2, result_alone)
    return lhs, rhs, result


@implements(stablehlo.print_complex_type)
def print_complex_type(printer: Printer, op: Operation, lhs: Type, rhs: Type, result: Type, /) -> None:
    _print_signature(printer, [lhs, rhs, result], [result] if lhs is rhs is _parts_of(result) else None)


@implements(stablehlo.parse_passed)
def parse_passed(parser: Parser, /) -> tuple[list[UnresolvedOperand], list[Type], list[Type]]:
    if parser.accept("("):
        parser.expect(")")
        return [], [], []
    operands = parser.operands()
    parser.expect(":")
    types = parser.types()
    return operands, types, types


@implements(stablehlo.print_passed)
def print_passed(
    printer: Printer, op: Operation, values: Sequence[Value], inputs: Sequence[Type], outputs: Sequence[Type], /
) -> None:
    if list(inputs) != list(outputs):
        raise NeedsGenericForm
    printer.operands(values)
    printer.write(" : " if values else "()")
    printer.types(inputs)


@implements(stablehlo.parse_leading_operands)
def parse_leading_operands(parser: Parser, /) -> list[UnresolvedOperand]:
    operands = []
    while operand := parser.accept_operand():
        operands.append(operand)
        parser.expect(",")
    if not operands:
        parser.accept(",")  # JAX writes one after an empty list too
    return operands


@implements(stablehlo.print_leading_operands)
def print_leading_operands(printer: Printer, op: Operation, values: Sequence[Value], /) -> None:
    printer.operands(values)
    printer.write("," if values else "")


@implements(stablehlo.parse_float_format)
def parse_float_format(parser: Parser, /) -> tuple[IntegerAttr, IntegerAttr]:
    at = parser.mark()
    if not (bits := re.fullmatch(r"e(\d{1,9})m(\d{1,9})", parser.keyword())):
        raise parser.error("expected the bits of the exponent and the mantissa, as in e5m10", at)
    return IntegerAttr(i32, int(bits[1])), IntegerAttr(i32, int(bits[2]))


@implements(stablehlo.print_float_format)
def print_float_format(printer: Printer, op: Operation, exponent: IntegerAttr, mantissa: IntegerAttr, /) -> None:
    printer.write(f"e{exponent.value}m{mantissa.value}")


@implements(stablehlo.parse_ranges)
def parse_ranges(parser: Parser, /) -> tuple[DenseArrayAttr, DenseArrayAttr, DenseArrayAttr]:
    def one_range() -> tuple[int, int, int]:
        start = parser.integer()
        parser.expect(":")
        return start, parser.integer(), parser.integer() if parser.accept(":") else 1

    ranges = parser.separated(one_range, "[")
    starts, limits, strides = (DenseArrayAttr(i64, [each[column] for each in ranges]) for column in range(3))
    return starts, limits, strides


@implements(stablehlo.print_ranges)
def print_ranges(
    printer: Printer, op: Operation, starts: DenseArrayAttr, limits: DenseArrayAttr, strides: DenseArrayAttr, /
) -> None:
    ranges = zip(starts.values, limits.values, strides.values, strict=True)
    texts = (f"{start}:{limit}" + (f":{stride}" if stride != 1 else "") for start, limit, stride in ranges)
    printer.write(f"[{', '.join(texts)}]")
