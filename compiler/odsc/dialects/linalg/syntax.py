"""The syntax of the structured ops."""

from collections.abc import Sequence

from ods_dialects import linalg
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import generic_unless, iterator_types, parse_operand_group, print_operand_group, write
from odsc.dialects.linalg.bodies import has_implied_body, implied_body
from odsc.dialects.linalg.interfaces import MEMOIZED_MAPS
from odsc.dialects.linalg.structured import default_maps, inputs_and_inits
from odsgen.ir import (
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    Diagnostic,
    DictionaryAttr,
    Operation,
    Parser,
    Printer,
    Region,
    StringAttr,
    Value,
    fields,
    hooks_of,
    support,
)

Attributes = dict[str, Attribute]

_SEGMENTS = "operandSegmentSizes"
_GENERIC_TRAITS = ("doc", "indexing_maps", "iterator_types", "library_call")


def parse_operands(cls: type[Operation], parser: Parser, attributes: Attributes) -> tuple[list[Value], list[Value]]:
    """`<{properties}> {attributes} ins(...) outs(...)`, all optional. It adds to `attributes`."""
    support.merge(parser, attributes, support.parse_prop_dict(parser, cls.INHERENT))
    support.merge(parser, attributes, parser.attr_dict())
    inputs, inits = parse_operand_group(parser, "ins"), parse_operand_group(parser, "outs")
    if _SEGMENTS in cls.INHERENT:
        support.merge(parser, attributes, {_SEGMENTS: support.sizes(inputs, inits)})
    return inputs, inits


def print_operands(op: Operation, printer: Printer) -> None:
    inputs, inits = inputs_and_inits(op)
    print_operand_group(printer, "ins", inputs)
    print_operand_group(printer, "outs", inits)


def add_implied_body(op: Operation, parser: Parser) -> None:
    try:
        op.regions[0].append(implied_body(op, parser.location_at(parser.op_start)))
    except Diagnostic as problem:
        raise parser.error(problem.message, parser.op_start) from None


def _parse_kind(parser: Parser) -> Attribute:
    parser.expect("kind")
    parser.expect("=")
    if (kind := parser.attribute()).NAME != "linalg.elementwise_kind":
        raise parser.error("expected ElementwiseKind attribute")
    return kind


def _parse_maps(parser: Parser) -> ArrayAttr:
    parser.expect("=")
    start, maps = parser.mark(), fields.attribute(parser, ArrayAttr)
    if not all(isinstance(element, AffineMapAttr) for element in maps.elements):
        raise parser.error("element of indexing_maps array is not an affine_map", start)
    return maps


# The ops whose syntax is not their own are the named ones.
@implements(hooks_of("linalg.*").parse)
def parse_named(cls: type[Operation], parser: Parser, /) -> Operation:
    attributes: Attributes = {"kind": _parse_kind(parser)} if "kind" in cls.INHERENT else {}
    takes_maps = "indexing_maps" in cls.INHERENT
    if takes_maps and parser.accept("indexing_maps"):
        attributes["indexing_maps"] = _parse_maps(parser)
    inputs, inits = parse_operands(cls, parser, attributes)
    support.merge(parser, attributes, parser.attr_dict())
    if takes_maps and "indexing_maps" not in attributes:
        if (maps := default_maps(cls, inputs + inits)) is None:
            raise parser.error("expected 'indexing_maps' attribute", parser.op_start)
        attributes["indexing_maps"] = maps
    op = cls.create(inputs + inits, parser.arrow_types(), attributes, [Region()])
    add_implied_body(op, parser)
    return op


@implements(hooks_of("linalg.*").print)
def print_named(op: Operation, printer: Printer, /) -> None:
    generic_unless(has_implied_body(op))
    elided = [_SEGMENTS, MEMOIZED_MAPS]
    if "kind" in op.INHERENT:
        elided.append("kind")
        write(printer, " kind=", op.attributes["kind"])
    if "indexing_maps" in op.INHERENT:
        elided.append("indexing_maps")
        if (maps := op.attributes.get("indexing_maps")) and maps is not default_maps(type(op), op.operands):
            write(printer, " indexing_maps = ", maps)
    printer.attr_dict(op.attributes, elided)
    print_operands(op, printer)
    printer.arrow_types(support.types(op.results))


@implements(hooks_of("linalg.generic").parse)
def parse_generic(cls: type[Operation], parser: Parser, /) -> Operation:
    start = parser.mark()
    attributes = dict(fields.attribute(parser, DictionaryAttr).entries)
    attributes["iterator_types"] = iterator_types(parser, attributes, start, linalg)
    inputs, inits = parse_operands(cls, parser, attributes)
    if parser.accept("attrs"):
        parser.expect("=")
        support.merge(parser, attributes, parser.attr_dict())
    body = parser.region()
    return cls.create(inputs + inits, parser.arrow_types(), attributes, [body])


@implements(hooks_of("linalg.generic").print)
def print_generic(op: linalg.GenericOp, printer: Printer, /) -> None:
    generic_unless(op.operands)  # or the body would be read as a second dictionary
    shown = {name: op.attributes[name] for name in _GENERIC_TRAITS if name in op.attributes}
    printer.attr_dict(shown | {"iterator_types": ArrayAttr(StringAttr(kind.name) for kind in op.iterator_types)})
    print_operands(op, printer)
    if others := support.without(op.attributes, (*_GENERIC_TRAITS, _SEGMENTS)):
        printer.write(" attrs = ")
        printer.attr_dict(others)
    printer.write(" ")
    printer.region(op.region)
    printer.arrow_types(support.types(op.results))


@implements(hooks_of("linalg.yield").parse)
def parse_yield(cls: type[Operation], parser: Parser, /) -> Operation:
    operands, attributes = parser.operands(), parser.attr_dict()
    if not operands:
        return cls.create(attributes=attributes)
    parser.expect(":")
    return cls.create(parser.resolve_all(operands, parser.separated(parser.type)), (), attributes)


@implements(hooks_of("linalg.yield").print)
def print_yield(op: Operation, printer: Printer, /) -> None:
    if op.operands:
        write(printer, " ", op.operands)
    printer.attr_dict(op.attributes)
    if op.operands:
        write(printer, " : ", support.types(op.operands))


_RESULT_NAMES = {
    "linalg.map": "mapped",
    "linalg.reduce": "reduced",
    "linalg.transpose": "transposed",
    "linalg.broadcast": "broadcasted",
    "linalg.pack": "pack",
    "linalg.unpack": "unpack",
}


@implements(hooks_of(*_RESULT_NAMES).get_asm_result_names)
def name_results(op: Operation, /) -> Sequence[str | None]:
    return support.result_names((_RESULT_NAMES[op.OPERATION_NAME], op.results))


@implements(hooks_of("linalg.generic", "linalg.map", "linalg.reduce").get_asm_block_argument_names)
def name_arguments(op: Operation, region: Region, /) -> Sequence[str | None]:
    inputs, inits = inputs_and_inits(op)
    return ["in"] * len(inputs) + ["out" if op.OPERATION_NAME == "linalg.generic" else "init"] * len(inits)
