"""Syntax and verifiers of `vector.contract` and `vector.outerproduct`."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import vector
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import colon_type, generic_unless, iterator_types, parse_attribute_of, write
from odsc.dialects.vector.types import Dimension, can_combine, dimensions, vector_of, vector_type
from odsgen.ir import (
    AffineDim,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    IntegerType,
    Parser,
    Printer,
    StringAttr,
    Type,
    VectorType,
    element_type_or_self,
    support,
)

_LEADING_ATTRIBUTES = ("indexing_maps", "iterator_types", "kind")


def _parse_operand_types(parser: Parser) -> tuple[Type, Type]:
    lhs = colon_type(parser)
    parser.expect(",")
    return lhs, parser.type()


@implements(vector.ContractionOp.parse)
def parse_contract(parser: Parser, /) -> vector.ContractionOp:
    at, leading = parser.mark(), parse_attribute_of(parser, DictionaryAttr)
    operands = parser.operands()
    if len(operands) != 3:
        raise parser.error("expected 3 operands; a mask goes on an enclosing 'vector.mask'", parser.op_start)
    attributes = parser.attr_dict()
    support.merge(parser, attributes, dict(leading.items()))
    types = _parse_operand_types(parser)
    if parser.accept(","):  # MLIR reads more types here, such as the accumulator's, and ignores them
        parser.separated(parser.type)
    parser.expect("into")
    result = parser.type()
    attributes["iterator_types"] = iterator_types(parser, attributes, at, vector)
    return vector.ContractionOp.create(parser.resolve_all(operands, [*types, result]), [result], attributes)


@implements(vector.ContractionOp.print)
def print_contract(op: vector.ContractionOp, printer: Printer, /) -> None:
    leading = {name: op.attributes[name] for name in _LEADING_ATTRIBUTES}
    leading["iterator_types"] = ArrayAttr(StringAttr(each.name) for each in op.iterator_types)
    printer.attr_dict(leading)
    write(printer, " ", op.operands)
    printer.attr_dict(op.attributes, _LEADING_ATTRIBUTES)
    write(printer, " : ", (op.lhs.type, op.rhs.type), " into ", op.result.type)


def _verified_loops(op: vector.ContractionOp, number: int, attribute: Attribute) -> list[int]:
    """The loop that indexes each dimension of an operand."""
    subject, count = f"expected indexing map {number} to", len(op.iterator_types)
    if not isinstance(attribute, AffineMapAttr):
        raise op.op_error(f"{subject} be an affine map")
    map, rank = attribute.value, len(dimensions(op.operands[number].type))
    if map.num_symbols:
        raise op.op_error(f"{subject} have no symbols")
    if map.num_dims != count:
        raise op.op_error(f"{subject} have {count} number of inputs")
    if len(map.results) != rank:
        raise op.op_error(f"{subject} have {rank} number of outputs")
    loops = [each.position for each in map.results if isinstance(each, AffineDim)]
    if len(set(loops)) != rank:
        raise op.op_error(f"{subject} be a projected permutation of its inputs")
    return loops


def loop_extents(op: vector.ContractionOp, number: int) -> dict[int, Dimension]:
    """The loops that index an operand of a valid op, each with the dimension that it runs along."""
    results = cast(AffineMapAttr, op.indexing_maps.elements[number]).value.results
    loops = [cast(AffineDim, each).position for each in results]
    return dict(zip(loops, dimensions(op.operands[number].type), strict=True))


@implements(vector.ContractionOp.verify)
def verify_contract(op: vector.ContractionOp, /) -> None:
    element = vector_type(op.lhs).element_type
    if isinstance(element, IntegerType) and not element.is_signless:
        raise op.op_error("only supports signless integer types")
    if len(op.indexing_maps) != 3:
        raise op.op_error("expected an indexing map for each vector operand")
    *_, result_loops = [_verified_loops(op, *each) for each in enumerate(op.indexing_maps.elements)]
    lhs, rhs, iterators = loop_extents(op, 0), loop_extents(op, 1), op.iterator_types
    shared = lhs.keys() & rhs.keys()
    contracting = {loop for loop in shared if iterators[loop].name == "reduction"}
    if not contracting:
        raise op.op_error("expected at least one contracting dimension pair")
    for name, loops in (("contracting", contracting), ("batch", shared - contracting)):
        if any(lhs[loop].size != rhs[loop].size for loop in loops):
            raise op.op_error(f"invalid {name} dimension map")
    _verify_result_shape(op, rhs | lhs, contracting, result_loops)
    if not can_combine(op.kind, element_type_or_self(op.result.type)):
        raise op.op_error("unsupported contraction type")
    if len(lhs | rhs) != len(iterators):
        raise op.op_error("invalid indexing maps are non-invertible")


def _verify_result_shape(
    op: vector.ContractionOp, extents: dict[int, Dimension], contracting: set[int], loops: Sequence[int]
) -> None:
    result, has_dimensions = op.result.type, len(extents) > len(contracting)
    if any(isinstance(type, VectorType) != has_dimensions for type in (result, op.acc.type)):
        raise op.op_error("invalid accumulator/result vector shape")
    if not isinstance(result, VectorType):
        return
    if len(extents) != len(op.iterator_types):
        raise op.op_error("expected all dimensions to be either a LHS or a RHS dimension")
    scalable = result.scalable_dims if result.rank == len(loops) else ()
    expected = VectorType([extents[loop].size for loop in loops], result.element_type, scalable)
    if result is not expected or op.acc.type is not expected:
        raise op.op_error(f"invalid accumulator/result vector shape, expected: '{expected}'")


def outer_product_type(lhs: VectorType, rhs: Type) -> VectorType:
    return vector_of(dimensions(lhs)[:1] + dimensions(rhs)[:1], lhs.element_type)


@implements(vector.OuterProductOp.parse)
def parse_outer_product(parser: Parser, /) -> vector.OuterProductOp:
    operands, attributes = parser.operands(), parser.attr_dict()
    lhs, rhs = _parse_operand_types(parser)
    if len(operands) < 2:
        raise parser.error("expected at least 2 operands", parser.op_start)
    if not isinstance(lhs, VectorType):
        raise parser.error("expected vector type for operand #1", parser.op_start)
    result = outer_product_type(lhs, rhs)
    types = [lhs, rhs, *[result] * (len(operands) - 2)]
    return vector.OuterProductOp.create(parser.resolve_all(operands, types), [result], attributes)


@implements(vector.OuterProductOp.print)
def print_outer_product(op: vector.OuterProductOp, printer: Printer, /) -> None:
    """With no accumulator `kind` means nothing, and MLIR leaves it out."""
    generic_unless(op.result.type is outer_product_type(vector_type(op.lhs), op.rhs.type))
    write(printer, " ", op.operands)
    printer.attr_dict(op.attributes, ("kind",) if op.acc is None else ())
    write(printer, " : ", (op.lhs.type, op.rhs.type))


@implements(vector.OuterProductOp.verify)
def verify_outer_product(op: vector.OuterProductOp, /) -> None:
    lhs, rhs, result = vector_type(op.lhs), op.rhs.type, vector_type(op.result)
    if lhs.rank != 1:
        raise op.op_error("expected 1-d vector for operand #1")
    if isinstance(rhs, VectorType) and rhs.rank != 1:
        raise op.op_error("expected 1-d vector for operand #2")
    shape = outer_product_type(lhs, rhs).shape
    if result.rank != len(shape):
        raise op.op_error(f"expected {len(shape)}-d vector result")
    for number, (size, actual) in enumerate(zip(shape, result.shape, strict=True), 1):
        if size != actual:
            raise op.op_error(f"expected #{number} operand dim to match result dim #{number}")
    if isinstance(rhs, VectorType) and lhs.is_scalable and not rhs.is_scalable:
        raise op.op_error("expected either both or only #2 operand dim to be scalable")
    if op.acc is not None and op.acc.type is not result:
        raise op.op_error("expected operand #3 of same type as result type")
    if not can_combine(op.kind, result.element_type):
        raise op.op_error("unsupported outerproduct type")
