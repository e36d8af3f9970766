"""The syntax of reduce and while."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import resolve_carried
from odsc.dialects._utils.syntax import generic_unless, has_arguments, write
from odsc.dialects._utils.tensors import tensor_like
from odsc.dialects.stablehlo.dimension_syntax import parse_dimensions
from odsc.dialects.stablehlo.reductions import combiner_of
from odsgen.ir import (
    Argument,
    Block,
    DenseArrayAttr,
    Operation,
    Parser,
    Printer,
    Region,
    ShapedType,
    UnresolvedOperand,
    Value,
    hooks_of,
    i64,
    support,
    traits,
)

if TYPE_CHECKING:
    from ods_dialects import stablehlo

_COMMUTATIVE = (traits.Commutative, traits.Marker("mlir::hlo::OpTrait::IsCommutative"))


def _is_combiner(op_class: type[Operation] | None) -> bool:
    """Whether `applies` may name this op."""
    if op_class is None or not op_class.OPERATION_NAME.startswith("stablehlo."):
        return False
    return op_class.COUNTS.operands == 2 and any(map(op_class.has_trait, _COMMUTATIVE))


def _applying(parser: Parser, op_class: type[Operation], input: Value) -> Region:
    if not isinstance(input.type, ShapedType) or not (return_class := parser.context.op_class("stablehlo.return")):
        raise parser.error(f"expected a tensor to reduce, but got '{input.type}'")
    scalar = tensor_like(input, ())
    block = Block([scalar, scalar])
    combiner = op_class.create(block.arguments, [scalar])
    for op in (combiner, return_class.create(combiner.results)):
        op.location = parser.location_at(parser.op_start)
        block.append(op)
    return Region([block])


def _parse_input(parser: Parser) -> tuple[UnresolvedOperand, UnresolvedOperand]:
    parser.expect("(")
    input = parser.operand()
    parser.expect("init")
    parser.expect(":")
    init = parser.operand()
    parser.expect(")")
    return input, init


def _parse_reducer(parser: Parser) -> Region:
    parser.expect("reducer")
    pairs: list[list[Argument]] = []
    while parser.peek("("):
        at = parser.mark()
        pairs.append(parser.separated(parser.argument, "("))
        if len(pairs[-1]) != 2:
            raise parser.error("expected two arguments for each input", at)
    return parser.region([pair[side] for side in (0, 1) for pair in pairs])


@implements(hooks_of("stablehlo.reduce").parse)
def parse_reduce(cls: type[Operation], parser: Parser, /) -> Operation:
    pairs = parser.separated(lambda: _parse_input(parser))
    at, combiner = parser.mark(), None
    if parser.accept("applies"):
        combiner = parser.context.op_class(parser.keyword_or_string())
        if len(pairs) != 1 or not _is_combiner(combiner):
            raise parser.error("expected one input, and a commutative binary op of stablehlo to apply to it", at)
    for word in ("across", "dimensions", "="):
        parser.expect(word)
    attributes = {"dimensions": DenseArrayAttr(i64, parse_dimensions(parser)), **parser.attr_dict()}
    parser.expect(":")
    signature = parser.function_type()
    operands = parser.resolve_all([pair[side] for side in (0, 1) for pair in pairs], signature.inputs)
    body = _applying(parser, combiner, operands[0]) if combiner else _parse_reducer(parser)
    return cls.create(operands, signature.results, attributes, [body])


def _applied_op(op: stablehlo.ReduceOp) -> Operation | None:
    """The one op of the body, where naming it says everything."""
    inner = combiner_of(op)
    if inner is None or inner.attributes or not _is_combiner(type(inner)):
        return None
    types = {value.type for value in (inner.result, *inner.operands)}
    return inner if types == {tensor_like(op.inputs[0], ())} else None


@implements(hooks_of("stablehlo.reduce").print)
def print_reduce(op: stablehlo.ReduceOp, printer: Printer, /) -> None:
    for position, (input, init) in enumerate(zip(op.inputs, op.init_values, strict=True)):
        write(printer, ", (" if position else "(", input, " init: ", init, ")")
    if applied := _applied_op(op):
        printer.write(f" applies {applied.OPERATION_NAME}")
    printer.write(f" across dimensions = {list(op.dimensions)}")
    printer.attr_dict(op.attributes, ["dimensions"])
    printer.write(" : ")
    printer.function_type(support.types(op.operands), support.types(op.results))
    if not applied:
        _print_reducer(op.body, printer)


def _print_reducer(body: Region, printer: Printer) -> None:
    arguments = body.entry.arguments
    count = len(arguments) // 2
    printer.newline()
    printer.write(" reducer")
    for position in range(count):
        printer.write("(")
        printer.separated(arguments[position::count], printer.argument)
        printer.write(") ")
    printer.write(" ")
    printer.region(body, entry_arguments=False)


@implements(hooks_of("stablehlo.while").parse)
def parse_while(cls: type[Operation], parser: Parser, /) -> Operation:
    assignments = parser.assignments()
    types = parser.types() if parser.accept(":") else []
    inits, arguments, _ = resolve_carried(parser, assignments, types)
    attributes = parser.attr_dict_with_keyword()
    parser.expect("cond")
    cond = parser.region(arguments)
    parser.expect("do")
    return cls.create(inits, types, attributes, [cond, parser.region(arguments)])


@implements(hooks_of("stablehlo.while").print)
def print_while(op: stablehlo.WhileOp, printer: Printer, /) -> None:
    types = support.types(op.operands)
    generic_unless(support.types(op.results) == types and all(has_arguments(each, types) for each in op.regions))
    printer.assignments(op.body.entry.arguments, op.operands)
    printer.write(" : " if types else "")
    printer.types(types)
    printer.attr_dict_with_keyword(op.attributes)
    printer.newline()
    printer.write("cond ")
    printer.region(op.cond, entry_arguments=False)
    printer.write(" do ")
    printer.region(op.body, entry_arguments=False)
