"""affine.for and affine.yield."""

from collections.abc import Sequence

from ods_dialects import affine
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import (
    loop_regions,
    loop_successors,
    parse_body,
    parse_carried,
    print_body,
    print_carried,
)
from odsc.dialects.affine.maps import AppliedMap, lower_bound, set_bounds, upper_bound
from odsc.dialects.affine.scopes import verify_dims_and_symbols
from odsc.dialects.affine.syntax import parse_inputs, print_applied
from odsgen.ir import (
    AffineMap,
    AffineMapAttr,
    AffineSymbol,
    IntegerAttr,
    Parser,
    Printer,
    Speculatability,
    Value,
    hooks_of,
    index,
    support,
)
from odsgen.ir.interfaces import RegionSuccessor
from odsgen.ir.rewrite.folding import Constants, Folded
from odsgen.ir.verification.control_flow_checks import verify_carried

_SYMBOL = AffineMap(0, 1, [AffineSymbol(0)])


def _parse_bound(parser: Parser, side: str, prefix: str) -> AppliedMap:
    has_prefix = parser.accept(prefix)
    if parser.peek("%"):
        if len(operands := parser.operands()) != 1:
            raise parser.error("expected only one loop bound operand", parser.op_start)
        return AppliedMap(_SYMBOL, parser.resolve_all(operands, index))
    at, bound = parser.mark(), parser.attribute(index)
    if isinstance(bound, IntegerAttr):
        return AppliedMap(AffineMap.constant(bound.value))
    if not isinstance(bound, AffineMapAttr):
        raise parser.error("expected valid affine map representation for loop bounds", parser.op_start)
    inputs = parse_inputs(parser, bound)
    if len(bound.value.results) > 1 and not has_prefix:
        raise parser.error(f"{side} loop bound affine map with multiple results requires '{prefix}' prefix", at)
    return AppliedMap(bound.value, inputs)


def _print_bound(printer: Printer, bound: AppliedMap, prefix: str) -> None:
    if not bound.operands and (number := bound.map.constant_value) is not None:
        printer.write(str(number))
    elif bound.map == _SYMBOL:
        printer.operand(bound.operands[0])
    else:
        printer.write(prefix if len(bound.map.results) > 1 else "")
        print_applied(printer, AffineMapAttr(bound.map), bound.operands)


def _parse_step(parser: Parser) -> IntegerAttr:
    if not parser.accept("step"):
        return IntegerAttr(index, 1)
    at, step = parser.mark(), parser.attribute(index)
    if not isinstance(step, IntegerAttr) or step.value < 0:
        raise parser.error("expected step to be representable as a positive signed integer", at)
    return step


@implements(affine.AffineForOp.parse)
def parse_for(parser: Parser, /) -> affine.AffineForOp:
    iv = parser.argument(index)
    parser.expect("=")
    lower = _parse_bound(parser, "lower", "max")
    parser.expect("to", " between bounds")
    upper, step = _parse_bound(parser, "upper", "min"), _parse_step(parser)
    carried = parse_carried(parser, mismatch="mismatch between the number of loop-carried values and results")
    body = parse_body(parser, affine.AffineYieldOp.create, [iv, *carried.arguments])
    groups = (lower.operands, upper.operands, carried.inits)
    attributes = parser.attr_dict() | {
        "lowerBoundMap": AffineMapAttr(lower.map),
        "upperBoundMap": AffineMapAttr(upper.map),
        "step": step,
        "operandSegmentSizes": support.sizes(*groups),
    }
    return affine.AffineForOp.create(support.flattened(groups), carried.types, attributes, [body])


@implements(affine.AffineForOp.print)
def print_for(op: affine.AffineForOp, printer: Printer, /) -> None:
    iv, *arguments = op.region.entry.arguments
    printer.write(" ")
    printer.argument(iv, with_type=False)
    printer.write(" = ")
    _print_bound(printer, lower_bound(op), "max ")
    printer.write(" to ")
    _print_bound(printer, upper_bound(op), "min ")
    if op.step != 1:
        printer.write(f" step {op.step}")
    print_carried(printer, arguments, op.inits)
    print_body(printer, op.region)
    printer.attr_dict(op.attributes, op.INHERENT)


implements(hooks_of("affine.for").get_successor_regions)(loop_successors)


@implements(affine.AffineForOp.get_entry_successor_operands)
def initial_values(op: affine.AffineForOp, successor: RegionSuccessor, /) -> Sequence[Value]:
    return op.inits


@implements(hooks_of("affine.for").verify_region_trait)
def verify_for_carried(op: affine.AffineForOp, /) -> None:
    body = op.region.entry
    if len(body.arguments) > 1 or op.inits or op.results:
        verify_carried(op, op.inits, body.arguments[1:], body.terminator.operands, op.results)


@implements(affine.AffineForOp.verify_regions)
def verify_for(op: affine.AffineForOp, /) -> None:
    body = op.region.entry
    if not body.arguments or body.arguments[0].type is not index:
        raise op.op_error("expected body to have a single index argument for the induction variable")
    for side, bound in (("lower", lower_bound(op)), ("upper", upper_bound(op))):
        if len(bound.operands) != bound.map.num_inputs:
            raise op.op_error(f"expected {bound.map.num_inputs} {side} bound operands, but got {len(bound.operands)}")
        verify_dims_and_symbols(op, bound.operands, bound.map.num_dims)
        if not bound.map.results:
            raise op.op_error(f"expected {side} bound map to have at least one result")
    if op.step <= 0:
        raise op.op_error("expected step to be representable as a positive signed integer")


@implements(affine.AffineForOp.fold)
def simplify_bounds(op: affine.AffineForOp, constants: Constants, /) -> Folded:
    bounds = lower_bound(op), upper_bound(op)
    simpler = bounds[0].composed().reduced(max), bounds[1].composed().reduced(min)
    if simpler == bounds:
        return None
    set_bounds(op, *simpler)
    return op.results


@implements(affine.AffineForOp.get_speculatability)
def for_speculatability(op: affine.AffineForOp, /) -> Speculatability:
    """With any other step, the induction variable may wrap around and never stop."""
    return Speculatability.RecursivelySpeculatable if op.step == 1 else Speculatability.NotSpeculatable


implements(affine.AffineForOp.get_loop_regions, affine.AffineParallelOp.get_loop_regions)(loop_regions)


@implements(affine.AffineYieldOp.verify)
def verify_yield(op: affine.AffineYieldOp, /) -> None:
    parent = op.parent
    if not isinstance(parent, affine.AffineForOp | affine.AffineIfOp | affine.AffineParallelOp):
        raise op.op_error("only terminates affine.if/for/parallel regions")
    if len(parent.results) != len(op.operands):
        raise op.op_error("parent of yield must have same number of results as the yield operands")
    if op.operands and support.types(parent.results) != support.types(op.operands):
        raise op.op_error("types mismatch between yield op and its parent")


# The ops' own verifiers check what they carry, so the stock one need not ask for more hooks.
implements(hooks_of("affine", interface="mlir::LoopLikeOpInterface").verify_region_trait)(lambda op: None)
