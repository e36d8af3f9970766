"""The syntax of the shape dialect."""

from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import print_body, print_result_list
from odsc.dialects._utils.syntax import (
    class_named,
    colon_type,
    generic_unless,
    has_arguments,
    name_results,
    parse_i64,
    with_attr_dict,
    write,
)
from odsgen.ir import (
    DenseElementsAttr,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    StringAttr,
    hooks_of,
    index,
    support,
)

_CONST_SHAPE, _REDUCE = hooks_of("shape.const_shape"), hooks_of("shape.reduce")
_ASSUMING, _LIBRARY = hooks_of("shape.assuming"), hooks_of("shape.function_library")

name_results("shape", {"const_size": lambda op: [f"c{op.attributes['value'].value}"]})


@implements(_CONST_SHAPE.parse)
def parse_const_shape(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes = parser.attr_dict()
    extents = parser.separated(lambda: parse_i64(parser), "[")
    support.merge(parser, attributes, {"shape": DenseElementsAttr(RankedTensorType([len(extents)], index), extents)})
    return cls.create((), [colon_type(parser)], attributes)


@implements(_CONST_SHAPE.print)
def print_const_shape(op: Any, printer: Printer, /) -> None:
    extents = op.attributes["shape"]
    generic_unless(extents.type is RankedTensorType([extents.type.num_elements], index))
    printer.write(" ")
    printer.attr_dict(op.attributes, ["shape"])
    write(printer, f"{extents.values} : ", op.result.type)


@implements(_REDUCE.parse)
def parse_reduce(cls: type[Operation], parser: Parser, /) -> Operation:
    parser.expect("(")
    names = [parser.operand()]
    if parser.accept(","):
        names += parser.operands()
    parser.expect(")")
    shape_type, results = colon_type(parser), parser.arrow_types()
    operands, body = parser.resolve_all(names, [shape_type, *results]), parser.region()
    return cls.create(operands, results, parser.attr_dict(), [body])


@implements(_REDUCE.print)
def print_reduce(op: Operation, printer: Printer, /) -> None:
    shape, *inits = op.operands
    generic_unless(support.types(inits) == support.types(op.results))
    write(printer, "(", op.operands, ") : ", shape.type)
    printer.arrow_types(support.types(op.results))
    printer.write(" ")
    printer.region(op.regions[0])
    printer.attr_dict(op.attributes)


@implements(_ASSUMING.parse)
def parse_assuming(cls: type[Operation], parser: Parser, /) -> Operation:
    witness, results = parser.resolve(parser.operand(), class_named("!shape.witness")()), parser.arrow_types()
    body = support.with_terminator(parser, parser.region(), cls)
    return cls.create([witness], results, parser.attr_dict(), [body])


@implements(_ASSUMING.print)
def print_assuming(op: Operation, printer: Printer, /) -> None:
    generic_unless(has_arguments(op.regions[0], []))
    write(printer, " ", op.operands)
    print_result_list(printer, op.results)
    print_body(printer, op.regions[0])
    printer.attr_dict(op.attributes)


@implements(_LIBRARY.parse)
def parse_library(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes = with_attr_dict(parser, {"sym_name": StringAttr(parser.symbol_name())}, keyword=True)
    body = support.with_block(parser.region())
    parser.expect("mapping")
    support.merge(parser, attributes, {"mapping": parser.attribute()})
    return cls.create((), (), attributes, [body])


@implements(_LIBRARY.print)
def print_library(op: Any, printer: Printer, /) -> None:
    printer.write(" ")
    printer.symbol_name(op.sym_name)
    printer.attr_dict_with_keyword(op.attributes, ["sym_name", "mapping"])
    printer.write(" ")
    printer.region(op.body)
    write(printer, " mapping ", op.attributes["mapping"])
