"""Bodies for the `dropped_hooks` of `_former_names`. It loads only with an earlier definition that asks for one."""

from typing import Any

from odsc.dialects._utils.hooks import implements, implements_for
from odsc.dialects._utils.syntax import colon_type, write
from odsgen.ir import Operation, Parser, Printer, Type, hooks_of, support


@implements_for("verify", "cf.cond_br")
@implements_for("verify_regions", "memref.alloca_scope")
@implements_for("verify_regions", "scf.execute_region", "scf.if", "scf.while")
def leave_to_the_interface(op: Operation, /) -> None:
    """The verifier of an interface checks these now."""


@implements_for("parse", "cf.switch")
def parse_switch(parser: Parser, /) -> Operation:
    from odsc.dialects.cf import create_switch, parse_cases

    flag = parser.operand()
    type = colon_type(parser)
    parser.expect(",")
    parser.expect("[")
    block, operands, types, values, blocks, groups, group_types = parse_cases(parser, type)
    parser.expect("]")
    targets = zip(blocks, map(parser.resolve_all, groups, group_types), strict=True)
    cases: list[Any] = list(zip(() if values is None else values.values, targets, strict=True))
    op = create_switch(parser.resolve(flag, type), (block, parser.resolve_all(operands, types)), cases)
    op.attributes.update(parser.attr_dict())
    return op


@implements_for("print", "cf.switch")
def print_switch(op: Operation, printer: Printer, /) -> None:
    from odsc.dialects.cf import print_cases

    write(printer, " ", op.operands[0], f" : {op.operands[0].type}, [")
    printer.newline()
    print_cases(printer, op)
    printer.write("]")
    printer.attr_dict(op.attributes, op.INHERENT)


@implements(hooks_of("vector").parse_lane_types)
def parse_lane_types(parser: Parser, type: Type, /) -> list[Type]:
    return support.element_types(type)


@implements(hooks_of("vector").print_lane_types)
def print_lane_types(printer: Printer, op: Operation, /, *types: object) -> None:
    """The type of the result implies them."""


@implements_for("verify", "vector.from_elements")
def verify_elements(op: Operation, /) -> None:
    if support.types(op.operands) != support.element_types(op.results[0].type):
        raise op.op_error("failed to verify that operand types match result element type")


_HOOKS = hooks_of("stablehlo")


@implements(_HOOKS.parse_dot)
def parse_dot(parser: Parser, /) -> tuple[Any, ...]:
    from odsc.dialects.stablehlo import dimension_syntax

    return dimension_syntax.parse_dot_numbers(parser), *dimension_syntax.parse_precision_and_algorithm(parser)


@implements(_HOOKS.print_dot)
def print_dot(printer: Printer, op: Operation, numbers: Any, precisions: Any, algorithm: Any, /) -> None:
    from odsc.dialects.stablehlo import dimension_syntax

    dimension_syntax.print_dot_numbers(printer, op, numbers)
    dimension_syntax.print_precision_and_algorithm(printer, op, precisions, algorithm)


@implements(_HOOKS.parse_window)
def parse_window(parser: Parser, /) -> Any:
    from odsc.dialects.stablehlo import dimension_syntax

    parser.expect("{")
    fields = dimension_syntax.parse_window(parser)
    parser.expect("}")
    return fields


@implements(_HOOKS.print_window)
def print_window(printer: Printer, op: Operation, /, *fields: Any) -> None:
    from odsc.dialects.stablehlo import dimension_syntax

    printer.write("{")
    dimension_syntax.print_window(printer, op, *fields)
    printer.write("}")


@implements(_HOOKS.parse_passed)
def parse_passed(parser: Parser, /) -> tuple[Any, ...]:
    if parser.accept("("):
        parser.expect(")")
        return [], [], []
    operands = parser.operands()
    parser.expect(":")
    return operands, (types := parser.types()), types


@implements(_HOOKS.print_passed)
def print_passed(printer: Printer, op: Operation, values: Any, inputs: Any, outputs: Any, /) -> None:
    write(printer, values, " : " if values else "()", inputs)
