"""The syntax of map, reduce, transpose and broadcast, whose result types are those of their inits."""

from functools import partial

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import generic_unless
from odsc.dialects.linalg.bodies import empty_body, has_implied_body, tensor_types
from odsc.dialects.linalg.scalars import op_class
from odsc.dialects.linalg.syntax import Attributes, add_implied_body, parse_operands, print_operands
from odsgen.ir import (
    Block,
    BlockArgument,
    Operation,
    Parser,
    Printer,
    Region,
    Type,
    UnregisteredOp,
    Value,
    hooks_of,
    i64,
    support,
)
from odsgen.ir.origins import Origin, origin_of
from odsgen.ir.syntax.generic_parser import class_of_op
from odsgen.ir.syntax.strings import is_bare_name


def _parse_head(cls: type[Operation], parser: Parser) -> tuple[list[Value], list[Type], Attributes]:
    """`ins(...) outs(...) dimensions = [...] {attributes}`"""
    attributes: Attributes = {}
    inputs, inits = parse_operands(cls, parser, attributes)
    for name in cls.INHERENT:
        parser.expect(name)
        parser.expect("=")
        attributes[name] = parser.dense_array(i64)
    support.merge(parser, attributes, parser.attr_dict())
    return inputs + inits, tensor_types(inits), attributes


def _print_head(op: Operation, printer: Printer) -> None:
    print_operands(op, printer)
    for name in op.INHERENT:
        printer.write(f" {name} = {list(getattr(op, name))} ")
    printer.attr_dict(op.attributes, op.INHERENT)


def _origin(value: Value) -> Origin | None:
    if isinstance(value, BlockArgument):
        return value.origin
    return origin_of(value.owner) if isinstance(value.owner, Operation) else None


@implements(hooks_of("linalg.transpose", "linalg.broadcast").parse)
def parse_without_body(cls: type[Operation], parser: Parser, /) -> Operation:
    op = cls.create(*_parse_head(cls, parser), [Region()])
    if len(op.operands) != 2:
        raise parser.syntax_error(
            f"'{cls.OPERATION_NAME}' op expected 2 operands, but found {len(op.operands)}", parser.op_start
        )
    add_implied_body(op, parser)
    op.regions[0].entry.terminator.location = parser.location_at(parser.op_start)
    for argument, operand in zip(op.regions[0].entry.arguments, op.operands, strict=True):
        argument.origin = _origin(operand)
    return op


@implements(hooks_of("linalg.transpose", "linalg.broadcast").print)
def print_without_body(op: Operation, printer: Printer, /) -> None:
    generic_unless(has_implied_body(op))
    _print_head(op, printer)


def _payload_operands(cls: type[Operation], body: Block) -> list[Value]:
    """A reduction's payload gets the init first, and a map's does not get it."""
    inputs, init = body.arguments[:-1], body.arguments[-1:]
    return [*init, *inputs] if cls.OPERATION_NAME == "linalg.reduce" else [*inputs]


@implements(hooks_of("linalg.map", "linalg.reduce").parse)
def parse_with_body(cls: type[Operation], parser: Parser, /) -> Operation:
    """The body is either `{ dialect.op {attributes} }` in front, or `(arguments) {...}` behind."""
    if not parser.accept("{"):
        head = _parse_head(cls, parser)
        return cls.create(*head, [parser.region(parser.separated(partial(parser.argument, with_attributes=True), "("))])
    start = parser.mark()
    payload_class, payload_attributes = class_of_op(parser, parser.keyword(), start), parser.attr_dict()
    parser.expect("}")
    operands, result_types, attributes = _parse_head(cls, parser)
    body = empty_body(operands)
    payload = payload_class.create(_payload_operands(cls, body), support.types(body.arguments[-1:]), payload_attributes)
    for op in (payload, op_class("linalg.yield").create(payload.results)):
        op.location = parser.location_at(parser.op_start)
        body.append(op)
    return cls.create(operands, result_types, attributes, [Region([body])])


def _payload(op: Operation) -> Operation | None:
    """The one op of a body that the short form says in full."""
    body = op.regions[0].entry
    payload, terminator = body.first_op, body.terminator
    if payload is None or payload.next_op is not terminator:
        return None
    if terminator.attributes or terminator.operands != payload.results:
        return None
    has_properties = isinstance(payload, UnregisteredOp) and payload.properties
    if len(payload.results) != 1 or payload.regions or has_properties or not is_bare_name(payload.OPERATION_NAME):
        return None
    return payload if payload.operands and list(payload.operands) == _payload_operands(type(op), body) else None


@implements(hooks_of("linalg.map", "linalg.reduce").print)
def print_with_body(op: Operation, printer: Printer, /) -> None:
    if payload := _payload(op):
        printer.write(f" {{ {payload.OPERATION_NAME}")
        no_flags = [name for name, value in payload.attributes.items() if str(value) == "#arith.fastmath<none>"]
        printer.attr_dict(payload.attributes, no_flags[:1])
        printer.write(" }")
    _print_head(op, printer)
    if payload is None:
        with printer.indented():
            printer.newline()
            printer.write("(")
            printer.separated(op.regions[0].entry.arguments, printer.argument)
            printer.write(") ")
            printer.region(op.regions[0], entry_arguments=False)
