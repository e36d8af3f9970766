"""The syntax of reduce and while."""

from __future__ import annotations

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.dimension_syntax import parse_dimensions
from odsc.dialects.stablehlo.reductions import combiner_of
from odsgen.ir import (
    Argument,
    Block,
    DenseArrayAttr,
    InsertionPoint,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    UnresolvedOperand,
    i64,
    implements,
    located_at,
    traits,
)


def _is_combiner(op_class: type[Operation] | None) -> bool:
    """Whether `applies` may name this op."""
    if op_class is None or op_class.DIALECT is not stablehlo.DIALECT:
        return False
    return op_class.COUNTS.operands == 2 and op_class.has_trait(traits.Commutative)


def _applying(op_class: type[Operation], scalar: Type) -> Region:
    block = Block([scalar, scalar])
    with InsertionPoint(block) as end:
        stablehlo.ReturnOp(end.insert(op_class.create(block.arguments, [scalar])).results)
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


@implements(stablehlo.ReduceOp.parse)
def parse_reduce(parser: Parser, /) -> stablehlo.ReduceOp:
    pairs = parser.separated(lambda: _parse_input(parser))
    at, combiner = parser.mark(), None
    if parser.accept("applies"):
        combiner = parser.context.op_class(parser.keyword())
        if len(pairs) != 1 or not _is_combiner(combiner):
            raise parser.error("expected one input, and a commutative binary op of stablehlo to apply to it", at)
    for word in ("across", "dimensions", "="):
        parser.expect(word)
    attributes = {"dimensions": DenseArrayAttr(i64, parse_dimensions(parser)), **parser.attr_dict()}
    parser.expect(":")
    signature = parser.function_type()
    operands = parser.resolve_all([pair[side] for side in (0, 1) for pair in pairs], signature.inputs)
    with located_at(parser.place(at)):
        body = _applying(combiner, signature.inputs[1]) if combiner else _parse_reducer(parser)
    return stablehlo.ReduceOp.create(operands, signature.results, attributes, [body])


def _applied_op(op: stablehlo.ReduceOp) -> Operation | None:
    """The one op of the body, where naming it says everything."""
    inner = combiner_of(op)
    if inner is None or inner.attributes or not _is_combiner(type(inner)):
        return None
    return inner if inner.result.type is op.init_values[0].type else None


@implements(stablehlo.ReduceOp.print)
def print_reduce(op: stablehlo.ReduceOp, printer: Printer, /) -> None:
    for position, (input, init) in enumerate(zip(op.inputs, op.init_values, strict=True)):
        printer.write(", (" if position else "(")
        printer.operand(input)
        printer.write(" init: ")
        printer.operand(init)
        printer.write(")")
    if applied := _applied_op(op):
        printer.write(f" applies {applied.OPERATION_NAME}")
    printer.write(f" across dimensions = {list(op.dimensions)}")
    printer.attr_dict(op.attributes, ["dimensions"])
    printer.write(" : ")
    printer.function_type([operand.type for operand in op.operands], [result.type for result in op.results])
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


@implements(stablehlo.WhileOp.parse)
def parse_while(parser: Parser, /) -> stablehlo.WhileOp:
    assignments = parser.assignments()
    types = parser.types() if parser.accept(":") else []
    inits = parser.resolve_all([init for _, init in assignments], types)
    attributes = parser.attr_dict_with_keyword()
    arguments = [Argument(name, type) for (name, _), type in zip(assignments, types, strict=True)]
    parser.expect("cond")
    cond = parser.region(arguments)
    parser.expect("do")
    return stablehlo.WhileOp.create(inits, types, attributes, [cond, parser.region(arguments)])


@implements(stablehlo.WhileOp.print)
def print_while(op: stablehlo.WhileOp, printer: Printer, /) -> None:
    printer.assignments(op.body.entry.arguments, op.inits)
    printer.write(" : " if op.inits else "")
    printer.types([init.type for init in op.inits])
    printer.attr_dict_with_keyword(op.attributes)
    printer.newline()
    printer.write("cond ")
    printer.region(op.cond, entry_arguments=False)
    printer.write(" do ")
    printer.region(op.body, entry_arguments=False)
