"""scf.parallel with its reductions, and scf.forall."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import scf
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import parse_body, parse_carried, print_carried, print_operand_list
from odsc.dialects._utils.static_values import Mixed, constant_int, mixed, split
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DenseArrayAttr,
    OpaqueAttr,
    Operation,
    Parser,
    Printer,
    Region,
    UnregisteredOp,
    Value,
    hooks_of,
    i64,
    index,
    support,
)
from odsgen.ir.interfaces import RegionSuccessor
from odsgen.ir.loading.hooks import Skipped
from odsgen.ir.rewrite.patterns import is_available
from odsgen.ir.stock.index_lists import parse_index_list, print_index_list
from odsgen.ir.verification.slice_checks import verify_index_list

_STATIC_BOUNDS = ("staticLowerBound", "staticUpperBound", "staticStep")


def _parse_bounds(parser: Parser, keyword: str, count: int) -> list[Value]:
    parser.expect(keyword)
    at, operands = parser.mark(), parser.operands("(")
    if len(operands) != count:
        raise parser.error(f"expected {count} operands", at)
    return parser.resolve_all(operands, index)


@implements(scf.ParallelOp.parse)
def parse_parallel(parser: Parser, /) -> scf.ParallelOp:
    ivs = parser.separated(lambda: parser.argument(index), "(")
    groups = [_parse_bounds(parser, keyword, len(ivs)) for keyword in ("=", "to", "step")]
    inits = parser.operands("(") if parser.accept("init") else []
    types = parser.arrow_types()
    groups.append(parser.resolve_all(inits, types))
    body = parse_body(parser, scf.ReduceOp.create, ivs)
    attributes = parser.attr_dict() | {"operandSegmentSizes": support.sizes(*groups)}
    return scf.ParallelOp.create(support.flattened(groups), types, attributes, [body])


@implements(scf.ParallelOp.print)
def print_parallel(op: scf.ParallelOp, printer: Printer, /) -> None:
    lists = {" ": op.region.entry.arguments, " = ": op.lower_bound, " to ": op.upper_bound, " step ": op.step}
    for text, values in (lists | {" init ": op.init_vals}).items():
        if values:
            printer.write(text)
            print_operand_list(printer, values)
    printer.arrow_types(support.types(op.results))
    printer.write(" ")
    printer.region(op.region, entry_arguments=False)
    printer.attr_dict(op.attributes, op.INHERENT)


@implements(scf.ParallelOp.verify)
def verify_parallel(op: scf.ParallelOp, /) -> None:
    ivs = op.region.entry.arguments
    if not op.step:
        raise op.op_error("needs at least one tuple element for lowerBound, upperBound and step")
    if any(step is not None and step <= 0 for step in map(constant_int, op.step)):
        raise op.op_error("constant step operand must be positive")
    for count in map(len, (op.step, op.lower_bound, op.upper_bound)):
        if len(ivs) != count:
            raise op.op_error(
                f"expects the same number of induction variables: {len(ivs)} as bound and step values: {count}"
            )
    if any(iv.type is not index for iv in ivs):
        raise op.op_error("expects arguments for the induction variable to be of index type")
    _verify_reduced_values(op, op.region.entry.terminator)


def _verify_reduced_values(op: scf.ParallelOp, reduce: Operation) -> None:
    if not isinstance(reduce, scf.ReduceOp):
        raise op.op_error("expects body to terminate with 'scf.reduce'")
    for what, count in (("reductions", len(reduce.regions)), ("initial values", len(op.init_vals))):
        if len(op.results) != count:
            raise op.op_error(
                f"expects number of results: {len(op.results)} to be the same as number of {what}: {count}"
            )
    for owner, what, values in ((reduce, "reduction operand", reduce.operands), (op, "initial value", op.init_vals)):
        for result, value in zip(op.results, values, strict=False):
            if result.type is not value.type:
                raise owner.op_error(
                    f"expects type of {result.index}-th {what}: '{value.type}' to be the same as "
                    f"the {result.index}-th result type: '{result.type}'"
                )


@implements(scf.ReduceOp.verify_regions)
def verify_reductions(op: scf.ReduceOp, /) -> None:
    if len(op.regions) != len(op.operands):
        raise op.op_error(
            f"expects number of reduction regions: {len(op.regions)} "
            f"to be the same as number of reduction operands: {len(op.operands)}"
        )
    for position, (operand, region) in enumerate(zip(op.operands, op.regions, strict=True)):
        if support.types(region.entry.arguments) != [operand.type] * 2:
            raise op.op_error(
                f"expected two block arguments with type '{operand.type}' in the {position}-th reduction region"
            )
        if not isinstance(region.entry.last_op, scf.ReduceReturnOp):
            raise op.op_error("reduction bodies must be terminated with an 'scf.reduce.return' op")


@implements(scf.ReduceReturnOp.verify)
def verify_reduced_value(op: scf.ReduceReturnOp, /) -> None:
    arguments = cast(Block, op.parent_block).arguments
    if arguments and op.operands[0].type is not arguments[0].type:
        raise op.op_error(f"must have type '{arguments[0].type}' (the type of the reduction inputs)")


def forall_bounds(op: scf.ForallOp) -> list[list[Mixed]]:
    """The lower bounds, the upper bounds and the steps."""
    return [
        mixed(op.static_lower_bound, op.dynamic_lower_bound),
        mixed(op.static_upper_bound, op.dynamic_upper_bound),
        mixed(op.static_step, op.dynamic_step),
    ]


def forall_parts(bounds: list[list[Mixed]], outputs: list[Value]) -> tuple[list[Value], dict[str, Attribute]]:
    """The operands and the attributes of an scf.forall."""
    static, dynamic = zip(*map(split, bounds), strict=True)
    attributes: dict[str, Attribute] = {"operandSegmentSizes": support.sizes(*dynamic, outputs)}
    attributes |= {name: DenseArrayAttr(i64, numbers) for name, numbers in zip(_STATIC_BOUNDS, static, strict=True)}
    return support.flattened([*dynamic, outputs]), attributes


def _parse_mixed_bounds(parser: Parser, keyword: str) -> list[Mixed]:
    parser.expect(keyword)
    start, (dynamic, static, scalable, _) = parser.mark(), parse_index_list(parser, "()")
    if any(scalable):
        raise parser.error("a bound cannot be scalable", start)
    return mixed(static, parser.resolve_all(dynamic, index))


def _empty_in_parallel() -> Operation:
    return scf.InParallelOp.create(regions=[Region([Block()])])


@implements(scf.ForallOp.parse)
def parse_forall(parser: Parser, /) -> scf.ForallOp:
    ivs = parser.separated(lambda: parser.argument(index), "(")
    bounds: list[list[Mixed]]
    if parser.peek("in"):
        bounds = [[0] * len(ivs), _parse_mixed_bounds(parser, "in"), [1] * len(ivs)]
    else:
        bounds = [_parse_mixed_bounds(parser, keyword) for keyword in ("=", "to", "step")]
    shared = parse_carried(parser, "shared_outs")
    body = parse_body(parser, _empty_in_parallel, ivs + shared.arguments)
    operands, attributes = forall_parts(bounds, shared.inits)
    return scf.ForallOp.create(operands, shared.types, parser.attr_dict() | attributes, [body])


@implements(scf.ForallOp.print)
def print_forall(op: scf.ForallOp, printer: Printer, /) -> None:
    body, (lower, upper, steps) = op.region.entry, forall_bounds(op)
    printer.write(" ")
    print_operand_list(printer, body.arguments[: len(steps)])
    is_normalized = all(constant_int(it) == 0 for it in lower) and all(constant_int(it) == 1 for it in steps)
    for text, entries in ({" in ": upper} if is_normalized else {" = ": lower, " to ": upper, " step ": steps}).items():
        printer.write(text)
        static, dynamic = split(entries)
        print_index_list(printer, dynamic, static, "()")
    print_carried(printer, body.arguments[len(steps) :], op.outputs, "shared_outs")
    printer.write(" ")
    merges = op.results or body.terminator.attributes or body.terminator.regions[0].entry.first_op
    printer.region(op.region, entry_arguments=False, terminators=bool(merges))
    printer.attr_dict(op.attributes, ("operandSegmentSizes", *_STATIC_BOUNDS))


def _verify_mapping(op: scf.ForallOp, mapping: ArrayAttr, rank: int) -> None:
    masks = sum(1 for entry in mapping if "mlir::DeviceMaskingAttrInterface" in entry.INTERFACES)
    may_hide_mask = not masks and any(isinstance(entry, OpaqueAttr) for entry in mapping)
    if len(mapping) - masks not in ((rank, rank + 1) if may_hide_mask else (rank,)):
        raise op.op_error("mapping attribute size must match op rank")
    if masks > 1:
        raise op.op_error('"mapping" supports at most one device masking attribute')


@implements(scf.ForallOp.verify)
def verify_forall(op: scf.ForallOp, /) -> None:
    rank, arguments = len(op.static_lower_bound), op.region.entry.arguments
    if len(op.results) != len(op.outputs):
        raise op.op_error(f"produces {len(op.results)} results, but has only {len(op.outputs)} outputs")
    if len(arguments) != rank + len(op.outputs):
        raise op.op_error(f"region expects {rank} arguments")
    for iv in arguments[:rank]:
        if iv.type is not index:
            raise op.op_error(f"expects {iv.index}-th block argument to be an index")
    for position, output in enumerate(op.outputs):
        if arguments[rank + position].type is not output.type:
            raise op.op_error(f"type mismatch between {position}-th output and corresponding block argument")
    if isinstance(mapping := op.attributes.get("mapping"), ArrayAttr) and mapping.elements:
        _verify_mapping(op, mapping, rank)
    verify_index_list(op, "lower bound", rank, op.static_lower_bound, op.dynamic_lower_bound)
    verify_index_list(op, "upper bound", rank, op.static_upper_bound, op.dynamic_upper_bound)
    verify_index_list(op, "step", rank, op.static_step, op.dynamic_step)


@implements(hooks_of("scf.*").get_dps_inits_mutable)
def shared_outputs(op: scf.ForallOp, /) -> Sequence[Value]:
    return op.outputs


@implements(scf.InParallelOp.parse)
def parse_in_parallel(parser: Parser, /) -> scf.InParallelOp:
    region = support.with_block(parser.region())
    return scf.InParallelOp.create(regions=[region], attributes=parser.attr_dict())


@implements(scf.InParallelOp.print)
def print_in_parallel(op: scf.InParallelOp, printer: Printer, /) -> None:
    printer.write(" ")
    printer.region(op.region)
    printer.attr_dict(op.attributes)


@implements(scf.InParallelOp.verify)
def verify_merging_ops(op: scf.InParallelOp, /) -> None:
    for inner in op.region.entry:
        if not isinstance(inner, UnregisteredOp) and "mlir::ParallelCombiningOpInterface" not in inner.INTERFACES:
            raise op.op_error("expected only ParallelCombiningOpInterface ops")


@implements(hooks_of("scf", interface="mlir::InParallelOpInterface").verify_region_trait)
def verify_merged_destinations(op: Operation, /) -> None:
    """After the region, so that each op in it is known to be well formed."""
    loop = cast(scf.ForallOp, op.parent)
    outputs = loop.region.entry.arguments[len(loop.static_step) :]
    for inner in op.regions[0].entry:
        destinations = getattr(type(inner), "get_updated_destinations", None)
        can_ask = is_available(destinations, Skipped.CHECKS)
        if destinations and can_ask and not all(each in outputs for each in destinations(inner)):
            raise inner.op_error("may only insert into an output block argument")


@implements(hooks_of("scf.parallel", "scf.forall").get_successor_regions)
def parallel_successors(op: Operation, point: Operation, successors: list[RegionSuccessor], /) -> None:
    """No value passes from one iteration to another."""
    successors += [(op.regions[0], ()), (None, ())]


@implements(scf.ReduceOp.get_mutable_successor_operands)
def passes_nothing(op: scf.ReduceOp, successor: RegionSuccessor, /) -> Sequence[Value]:
    return ()
