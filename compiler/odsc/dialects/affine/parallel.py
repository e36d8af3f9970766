"""affine.parallel."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import affine, arith
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import parse_body, print_body, print_operand_list, print_result_list
from odsc.dialects.affine.maps import AppliedMap, group_sizes, parallel_bounds
from odsc.dialects.affine.scopes import verify_dims_and_symbols
from odsgen.ir import (
    AffineMap,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Parser,
    Printer,
    RankedTensorType,
    Type,
    Value,
    i32,
    i64,
    index,
)
from odsgen.ir.rewrite.folding import Constants, Folded


def _numbers(attribute: Attribute) -> list[int]:
    return [cast(IntegerAttr, element).value for element in cast(ArrayAttr, attribute)]


def steps(op: affine.AffineParallelOp) -> list[int]:
    return _numbers(op.attributes["steps"])


def reductions(op: affine.AffineParallelOp) -> list[arith.AtomicRMWKind]:
    return [arith.AtomicRMWKind(number) for number in _numbers(op.attributes["reductions"])]


def bound_parts(lower: Sequence[AppliedMap], upper: Sequence[AppliedMap]) -> tuple[list[Value], dict[str, Attribute]]:
    """The operands and the attributes that hold these bounds, which have one entry for each loop."""
    operands: list[Value] = []
    attributes: dict[str, Attribute] = {}
    for side, bounds in (("lower", lower), ("upper", upper)):
        joined, sizes = AppliedMap.joined(bounds), [len(bound.map.results) for bound in bounds]
        operands += joined.operands
        attributes[f"{side}BoundsMap"] = AffineMapAttr(joined.map)
        attributes[f"{side}BoundsGroups"] = DenseElementsAttr(RankedTensorType([len(sizes)], i32), sizes)
    return operands, attributes


def _parse_bounds(parser: Parser, keyword: str, extremum: str) -> list[AppliedMap]:
    def bound() -> AppliedMap:
        if parser.accept(extremum):
            map, operands = parser.affine_map_of_operands("(")
        else:
            expr, dims, symbols = parser.affine_expr_of_operands()
            map, operands = AffineMap(len(dims), len(symbols), [expr]), dims + symbols
        return AppliedMap(map, parser.resolve_all(operands, index))

    parser.expect(keyword)
    return parser.separated(bound, "(")


def _print_bounds(printer: Printer, keyword: str, extremum: str, bounds: Sequence[AppliedMap]) -> None:
    def print_bound(bound: AppliedMap) -> None:
        is_single = len(bound.map.results) == 1
        printer.write("" if is_single else f"{extremum}(")
        printer.affine_map_of_operands(*bound)
        printer.write("" if is_single else ")")

    printer.write(f" {keyword} (")
    printer.separated(bounds, print_bound)
    printer.write(")")


def _parse_steps(parser: Parser) -> list[int]:
    map, _ = parser.affine_map_of_operands("(")
    if map.num_inputs:
        raise parser.error("steps must be constant integers", parser.op_start)
    return [AffineMap(0, 0, [step]).constant_value or 0 for step in map.results]


def _parse_reduction(parser: Parser) -> int:
    at, name = parser.mark(), parser.string()
    if name not in arith.AtomicRMWKind.__members__:
        raise parser.error(f'invalid reduction value: "{name}"', at)
    return arith.AtomicRMWKind[name].value


@implements(affine.AffineParallelOp.parse)
def parse_parallel(parser: Parser, /) -> affine.AffineParallelOp:
    ivs = parser.separated(lambda: parser.argument(index), "(")
    operands, attributes = bound_parts(_parse_bounds(parser, "=", "max"), _parse_bounds(parser, "to", "min"))
    lists = {
        "steps": _parse_steps(parser) if parser.accept("step") else [1] * len(ivs),
        "reductions": parser.separated(lambda: _parse_reduction(parser), "(") if parser.accept("reduce") else [],
    }
    attributes |= {name: ArrayAttr(IntegerAttr(i64, number) for number in numbers) for name, numbers in lists.items()}
    types = parser.arrow_types()
    body = parse_body(parser, affine.AffineYieldOp.create, ivs)
    return affine.AffineParallelOp.create(operands, types, parser.attr_dict() | attributes, [body])


@implements(affine.AffineParallelOp.print)
def print_parallel(op: affine.AffineParallelOp, printer: Printer, /) -> None:
    lower, upper = parallel_bounds(op)
    printer.write(" ")
    print_operand_list(printer, op.region.entry.arguments)
    _print_bounds(printer, "=", "max", lower)
    _print_bounds(printer, "to", "min", upper)
    if any(step != 1 for step in steps(op)):
        printer.write(f" step ({', '.join(map(str, steps(op)))})")
    if op.results:
        names = ", ".join(f'"{kind.name}"' for kind in reductions(op))
        printer.write(f" reduce ({names})")
        print_result_list(printer, op.results)
    print_body(printer, op.region)
    printer.attr_dict(op.attributes, op.INHERENT)


def _can_reduce(kind: str, type: Type) -> bool:
    """The last letter of a kind says what it takes."""
    if kind.endswith("f"):
        return isinstance(type, FloatType)
    if not isinstance(type, IntegerType):
        return kind == "assign"
    return type.is_signed if kind.endswith("s") else type.is_unsigned if kind.endswith("u") else True


@implements(affine.AffineParallelOp.verify)
def verify_parallel(op: affine.AffineParallelOp, /) -> None:
    _verify_nest(op)
    if len(reductions(op)) != len(op.results):
        raise op.op_error("a reduction must be specified for each output")
    if not all(_can_reduce(kind.name, result.type) for kind, result in zip(reductions(op), op.results, strict=True)):
        raise op.op_error("result type cannot match reduction attribute")
    count = op.lower_bounds_map.num_inputs + op.upper_bounds_map.num_inputs
    if len(op.operands) != count:
        raise op.op_error(f"expected {count} bound operands, but got {len(op.operands)}")
    for bounds in parallel_bounds(op):
        for bound in bounds[:1]:  # those of one side have the same operands
            verify_dims_and_symbols(op, bound.operands, bound.map.num_dims)
    if any(step <= 0 for step in steps(op)):
        raise op.op_error("expected each step to be positive")


def _verify_nest(op: affine.AffineParallelOp) -> None:
    ivs = op.region.entry.arguments
    lower, upper = group_sizes(op, "lower"), group_sizes(op, "upper")
    if not len(ivs) == len(lower) == len(upper) == len(steps(op)):
        raise op.op_error(
            f"the number of region arguments ({len(ivs)}) and the number of map groups for lower ({len(lower)}) "
            f"and upper bound ({len(upper)}), and the number of steps ({len(steps(op))}) must all match"
        )
    for side, sizes, map in (("lower", lower, op.lower_bounds_map), ("upper", upper, op.upper_bounds_map)):
        if any(size <= 0 for size in sizes):
            raise op.op_error(f"expected {side} bound map to have at least one result")
        if sum(sizes) != len(map.results):
            raise op.op_error(f"expected {side} bounds map to have {sum(sizes)} results")
    if any(iv.type is not index for iv in ivs):
        raise op.op_error("expected each region argument to be an index")


@implements(affine.AffineParallelOp.fold)
def simplify_bounds(op: affine.AffineParallelOp, constants: Constants, /) -> Folded:
    lower, upper = ([bound.composed() for bound in bounds] for bounds in parallel_bounds(op))
    operands, attributes = bound_parts(lower, upper)
    if tuple(operands) == op.operands and attributes.items() <= op.attributes.items():
        return None
    op.set_operands(operands)
    op.attributes.update(attributes)
    return op.results
