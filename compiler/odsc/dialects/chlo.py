"""What the chlo dialect needs by hand. The hooks serve the StableHLO project's own definitions too."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from ods_dialects import chlo
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements, implements_for
from odsc.dialects._utils.sizes import may_equal
from odsc.dialects._utils.syntax import generic_unless, parse_i64, with_attr_dict, write
from odsc.dialects._utils.tensors import Shape, element_of, others, pick, shape_of, tensor_like
from odsc.dialects.stablehlo.dimension_syntax import use_struct_syntax
from odsc.dialects.stablehlo.numeric_verifiers import check_precisions, product_sizes
from odsc.dialects.stablehlo.rules import (
    Invalid,
    bind_rules,
    check_dimensions,
    check_lists,
    checks,
    expect_one_element,
    expect_result,
    expect_types,
    infers,
    rank_of,
    require,
    shaped_type,
    sizes_text,
    with_element,
)
from odsc.dialects.stablehlo.verifiers import infer_mask
from odsgen.ir import (
    DYNAMIC,
    ComplexType,
    DenseArrayAttr,
    IntegerAttr,
    Operation,
    Parser,
    Printer,
    RankedTensorType,
    Region,
    Type,
    UnrankedTensorType,
    Value,
    hooks_of,
    i1,
    i32,
    i64,
    support,
)
from odsgen.ir.shapes import broadcast_shapes

_BROADCASTING = (
    *("add", "subtract", "multiply", "divide", "remainder", "power", "maximum", "minimum", "atan2", "next_after"),
    *("polygamma", "zeta", "shift_left", "shift_right_arithmetic", "shift_right_logical", "and", "or", "xor"),
)

chlo.DIALECT.allows_inlining = True
implements_for("fold", "chlo.constant")(fold_constant)
use_struct_syntax("#chlo.ragged_dot")
infers("chlo.is_inf", "chlo.is_neg_inf", "chlo.is_pos_inf")(infer_mask)


def _are_ranked(values: Sequence[Value]) -> bool:
    return all(shaped_type(value).has_rank for value in values)


def _broadcast_pair(first: Shape, second: Shape) -> Shape:
    if (shape := broadcast_shapes(first, second)) is None:
        raise Invalid(f"cannot broadcast {sizes_text(first)} and {sizes_text(second)} to one shape")
    return shape


def _broadcast(op: Operation, element: Type) -> Sequence[Type]:
    expect_one_element("its operands", op.operands[-2:])
    if not _are_ranked(op.operands):
        return [UnrankedTensorType(element)]
    shapes = sorted(map(shape_of, op.operands), key=len)
    axes = op.attributes.get("broadcast_dimensions")
    if isinstance(axes, DenseArrayAttr) and len(shapes) == 2 and len(shapes[0]) < len(shapes[1]):
        small, large = shapes
        check_lists(op, len(small), "broadcast_dimensions")
        check_dimensions("broadcast_dimensions", axes.values, len(large))
        sizes = dict(zip(axes.values, small, strict=True))
        shapes[0] = tuple(sizes.get(axis, 1) for axis in range(len(large)))
    return [RankedTensorType(reduce(_broadcast_pair, shapes), element)]


@infers("chlo.broadcast_select", *(f"chlo.broadcast_{name}" for name in _BROADCASTING))
def infer_broadcast(op: Operation) -> Sequence[Type]:
    return _broadcast(op, element_of(op.operands[-1]))


@infers("chlo.broadcast_compare")
def infer_broadcast_compare(op: Operation) -> Sequence[Type]:
    return _broadcast(op, i1)


@infers("chlo.broadcast_complex")
def infer_broadcast_complex(op: Operation) -> Sequence[Type]:
    return _broadcast(op, ComplexType(element_of(op.operands[0])))


@infers("chlo.constant_like")
def infer_constant_like(op: chlo.ConstantLikeOp) -> Sequence[Type]:
    element = support.type_of(op.attributes["value"], "value")
    require(not isinstance(element, RankedTensorType), "expects a value of one element")
    return [with_element(op.operand, element)]


@infers("chlo.top_k")
def infer_top_k(op: chlo.TopKOp) -> Sequence[Type]:
    if not _are_ranked(op.operands):
        return [op.operand.type, UnrankedTensorType(i32)]
    require(shape_of(op.operand), "expects an operand of rank 1 or more")
    *batch, size = shape_of(op.operand)
    require(op.k >= 0 and (size == DYNAMIC or op.k <= size), f"cannot take {op.k} of {sizes_text([size])} elements")
    return [tensor_like(op.operand, (*batch, op.k), element) for element in (None, i32)]


@checks("chlo.ragged_dot")
def check_ragged_dot(op: chlo.RaggedDotOp) -> None:
    """Groups of free rows each take their own rhs; groups of a contracting dimension each give their own result."""
    check_precisions(op)
    if not _are_ranked(op.operands):
        return
    numbers, lhs, rhs = op.ragged_dot_dimension_numbers, shape_of(op.lhs), shape_of(op.rhs)
    batching, contracting = numbers.lhs_batching_dimensions, numbers.lhs_contracting_dimensions
    rhs_roles = numbers.rhs_batching_dimensions, numbers.rhs_contracting_dimensions
    batch, rows, _ = product_sizes(op.operands[:2], [(batching, contracting), rhs_roles])
    require(len(numbers.lhs_ragged_dimensions) == 1, "expects one ragged dimension of lhs")
    check_dimensions("lhs_ragged_dimensions", numbers.lhs_ragged_dimensions, len(lhs))
    (ragged,), grouped = numbers.lhs_ragged_dimensions, numbers.rhs_group_dimensions
    check_dimensions("the batching, contracting and group dimensions of rhs", sum(rhs_roles, grouped), len(rhs))
    is_free = ragged not in batching + contracting
    require(
        len(grouped) == (1 if is_free else 0),
        "expects a group dimension of rhs if, and only if, the ragged dimension is free",
    )
    outer = batching + (others(len(lhs), batching, contracting) if is_free else contracting)
    count = pick(rhs, grouped) or shape_of(op.group_sizes)[-1:] or (DYNAMIC,)
    prefix = pick(lhs, outer[: outer.index(ragged)]) if rank_of(op.group_sizes) > 1 else ()
    expect_types("group_sizes", [op.group_sizes], [tensor_like(op.group_sizes, prefix + count)])
    columns = pick(rhs, others(len(rhs), *rhs_roles, grouped))
    expect_result(op, (count if ragged in contracting else ()) + batch + rows + columns, element_of(op.result))


# scan(%x) inits (%total) dimension=0 {...} : (...) -> (...)


@infers("chlo.scan")
def infer_scan(op: chlo.ScanOp) -> Sequence[Type]:
    terminator, axis = op.body.entry.last_op if op.body.blocks else None, op.dimension
    if terminator is None or len(terminator.operands) < len(op.inits):
        raise Invalid("expects the body to return a value for each init")
    is_ranked = all(isinstance(value.type, RankedTensorType) for value in (*op.operands, *terminator.operands))
    require(is_ranked, "expects ranked tensors")
    count = len(terminator.operands) - len(op.inits)
    outputs, carries = terminator.operands[:count], terminator.operands[count:]
    require(op.inputs or outputs, "expects an input or an output")
    length = DYNAMIC if op.scan_dim_size is None else op.scan_dim_size
    for input in op.inputs:
        check_dimensions("dimension", [axis], rank_of(input))
        require(may_equal(length, shape_of(input)[axis]), f"expects each input to have {length} steps")
        length = max(length, shape_of(input)[axis])
    slices = [tensor_like(each, shape_of(each)[:axis] + shape_of(each)[axis + 1 :]) for each in op.inputs]
    expect_types("the arguments of the body", op.body.entry.arguments, [*slices, *support.types(op.inits)])
    stacked = [tensor_like(each, (*shape_of(each)[:axis], length, *shape_of(each)[axis:])) for each in outputs]
    return [*stacked, *support.types(carries)]


@implements_for("get_asm_block_argument_names", "chlo.scan")
def name_scan_arguments(op: chlo.ScanOp, region: Region, /) -> Sequence[str | None]:
    return ["input" if argument.index < len(op.inputs) else "carry" for argument in region.entry.arguments]


@implements(hooks_of("chlo.scan").parse)
def parse_scan(cls: type[Operation], parser: Parser, /) -> Operation:
    inputs = parser.operands("(")
    parser.expect("inits")
    inits = parser.operands("(")
    parser.expect("dimension")
    parser.expect("=")
    attributes = with_attr_dict(parser, {"dimension": IntegerAttr(i64, parse_i64(parser))}, keyword=True)
    body = parser.region()
    parser.expect(":")
    at, signature = parser.mark(), parser.function_type()
    if len(signature.results) < len(inits):
        raise parser.error("expected a result type for each init", at)
    attributes["operandSegmentSizes"] = DenseArrayAttr(i32, [len(inputs), len(inits)])
    attributes["resultSegmentSizes"] = DenseArrayAttr(i32, [len(signature.results) - len(inits), len(inits)])
    return cls.create(parser.resolve_all([*inputs, *inits], signature.inputs), signature.results, attributes, [body])


@implements(hooks_of("chlo.scan").print)
def print_scan(op: chlo.ScanOp, printer: Printer, /) -> None:
    generic_unless(len(op.carries) == len(op.inits))
    write(printer, "(", op.inputs, ") inits (", op.inits, f") dimension={op.dimension} ")
    printer.attr_dict_with_keyword(op.attributes, ["dimension", "operandSegmentSizes", "resultSegmentSizes"])
    printer.write(" ")
    printer.region(op.body)
    printer.write(" : ")
    printer.function_type(support.types(op.operands), support.types(op.results))


bind_rules("chlo")
