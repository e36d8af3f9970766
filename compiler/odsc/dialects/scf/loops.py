"""scf.for and scf.while."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import scf
from odsc.dialects._utils.folding import width_of
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import (
    loop_regions,
    loop_successors,
    parse_body,
    parse_carried,
    parse_loop_range,
    parse_while,
    print_body,
    print_carried,
    print_loop_range,
    print_while,
)
from odsc.dialects._utils.static_values import Mixed, constant_int
from odsc.dialects._utils.syntax import accept_flag
from odsc.rounding import ceil_div
from odsgen.ir import Argument, BoolAttr, Operation, Parser, Printer, Speculatability, Value, hooks_of, index
from odsgen.ir.interfaces import RegionSuccessor
from odsgen.ir.origins import location_of_op
from odsgen.ir.rewrite.folding import Constants
from odsgen.ir.verification.control_flow_checks import verify_carried

implements(*(cls.get_loop_regions for cls in (scf.ForOp, scf.WhileOp, scf.ParallelOp, scf.ForallOp)))(loop_regions)


def trip_count(lower: Mixed, upper: Mixed, step: Mixed) -> int | None:
    """How often a signed induction variable takes a value, if its bounds are constant or the same."""
    if lower == upper:
        return 0
    start, stop, stride = map(constant_int, (lower, upper, step))
    if start is None or stop is None:
        return None
    if stop <= start:
        return 0
    return None if stride is None or stride <= 0 else ceil_div(stop - start, stride)


def constant_trip_count(op: scf.ForOp) -> int | None:
    bounds: list[Mixed] = list(op.operands[:3])
    if op.unsigned_cmp:
        span = 1 << width_of(op.step)
        bounds = [bound if (number := constant_int(bound)) is None else number % span for bound in bounds]
    return trip_count(*bounds)


@implements(scf.ForOp.parse)
def parse_for(parser: Parser, /) -> scf.ForOp:
    attributes = accept_flag(parser, "unsigned", "unsignedCmp")
    iv, bounds = parse_loop_range(parser)
    carried = parse_carried(parser, mismatch="mismatch in number of loop-carried values and defined values")
    type = parser.type() if parser.accept(":") else index
    operands = parser.resolve_all(bounds, type) + carried.inits
    body = parse_body(parser, scf.YieldOp.create, [Argument(iv, type), *carried.arguments])
    return scf.ForOp.create(operands, carried.types, attributes | parser.attr_dict(), [body])


@implements(scf.ForOp.print)
def print_for(op: scf.ForOp, printer: Printer, /) -> None:
    iv, *arguments = op.region.entry.arguments
    printer.write(" unsigned " if op.unsigned_cmp else " ")
    print_loop_range(printer, iv, op.operands[:3])
    print_carried(printer, arguments, op.init_args)
    if iv.type is not index:
        printer.write(f"  : {iv.type}")
    print_body(printer, op.region)
    printer.attr_dict(op.attributes, ("unsignedCmp",))


@implements(scf.ForOp.verify)
def verify_for(op: scf.ForOp, /) -> None:
    if len(op.init_args) != len(op.results):
        raise op.op_error("mismatch in number of loop-carried values and defined values")


implements(hooks_of("scf.for").get_successor_regions)(loop_successors)


@implements(scf.ForOp.get_entry_successor_operands)
def initial_values(op: scf.ForOp, successor: RegionSuccessor, /) -> Sequence[Value]:
    return op.init_args


@implements(hooks_of("scf.for").verify_region_trait)
def verify_for_carried(op: scf.ForOp, /) -> None:
    body = op.region.entry
    if len(body.arguments) > 1 or op.results or body.terminator.operands:
        verify_carried(op, op.init_args, body.arguments[1:], body.terminator.operands, op.results)


@implements(scf.ForOp.verify_regions)
def verify_for_body(op: scf.ForOp, /) -> None:
    body = op.region.entry
    if not body.arguments or body.arguments[0].type is not op.lower_bound.type:
        raise op.op_error("expected induction variable to be same type as bounds and step")


@implements(scf.ForOp.get_speculatability)
def for_speculatability(op: scf.ForOp, /) -> Speculatability:
    """With any other step, the induction variable may wrap around and never stop."""
    return Speculatability.RecursivelySpeculatable if constant_int(op.step) == 1 else Speculatability.NotSpeculatable


implements(hooks_of("scf.while").parse)(parse_while)
implements(hooks_of("scf.while").print)(print_while)


@implements(scf.WhileOp.verify)
def verify_while(op: scf.WhileOp, /) -> None:
    for name, region, cls in (("before", op.before, scf.ConditionOp), ("after", op.after, scf.YieldOp)):
        if not isinstance(terminator := region.entry.terminator, cls):
            error = op.op_error(f"expects the '{name}' region to terminate with '{cls.OPERATION_NAME}'")
            raise error.note("terminator here", location_of_op(terminator))


@implements(hooks_of("scf.while").get_successor_regions)
def while_successors(op: scf.WhileOp, point: Operation, successors: list[RegionSuccessor], /) -> None:
    if point.parent_block is op.before.entry:
        successors += [(None, op.results), (op.after, op.after.entry.arguments)]
    else:
        successors.append((op.before, op.before.entry.arguments))


@implements(scf.WhileOp.get_entry_successor_operands)
def initial_state(op: scf.WhileOp, successor: RegionSuccessor, /) -> Sequence[Value]:
    return op.inits


@implements(hooks_of("scf.condition").get_successor_regions)
def successors_for_condition(op: scf.ConditionOp, constants: Constants, successors: list[RegionSuccessor], /) -> None:
    loop = cast(scf.WhileOp, op.parent)
    if constants[0] is not BoolAttr(False):
        successors.append((loop.after, loop.after.entry.arguments))
    if constants[0] is not BoolAttr(True):
        successors.append((None, loop.results))


@implements(scf.ConditionOp.get_mutable_successor_operands)
def passed_state(op: scf.ConditionOp, successor: RegionSuccessor, /) -> Sequence[Value]:
    return op.args


# The ops' own verifiers check what they carry, so the stock one need not ask for more hooks.
implements(hooks_of("scf", interface="mlir::LoopLikeOpInterface").verify_region_trait)(lambda op: None)
