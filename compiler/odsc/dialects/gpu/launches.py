"""gpu.launch."""

from collections.abc import Sequence
from typing import NamedTuple

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import enclosed, generic_unless, write
from odsc.dialects.gpu.attributions import (
    WORKGROUP_COUNT,
    Attributions,
    attributions_from,
    count_attribute,
    parse_attributions,
    print_attributions,
    verify_attributions,
    workgroup_count,
)
from odsc.dialects.gpu.tokens import parse_tokens, print_tokens
from odsgen.ir import Argument, Attribute, BlockArgument, Parser, Printer, SymbolRefAttr, Value, i32, index, support
from odsgen.ir.origins import location_of_op

_NAMES = ("module", "function")  # what outlining is to call them


class Level(NamedTuple):
    """The blocks, threads or clusters of a gpu.launch. Each field has x, y and z."""

    ids: Sequence[BlockArgument]
    sizes: Sequence[BlockArgument]
    size_operands: Sequence[Value]


def cluster_sizes(op: gpu.LaunchOp | gpu.LaunchFuncOp) -> list[Value]:
    return [size for size in (op.cluster_size_x, op.cluster_size_y, op.cluster_size_z) if size is not None]


def launch_levels(op: gpu.LaunchOp) -> dict[str, Level]:
    """By their keywords, in the order of the syntax."""
    arguments = op.body.entry.arguments
    clusters = {"clusters": Level(arguments[12:15], arguments[15:18], cluster_sizes(op))} if cluster_sizes(op) else {}
    return clusters | {
        "blocks": Level(arguments[0:3], arguments[6:9], (op.grid_size_x, op.grid_size_y, op.grid_size_z)),
        "threads": Level(arguments[3:6], arguments[9:12], (op.block_size_x, op.block_size_y, op.block_size_z)),
    }


def _index_argument_count(op: gpu.LaunchOp) -> int:
    return 18 if cluster_sizes(op) else 12


def launch_attributions(op: gpu.LaunchOp) -> Attributions:
    return attributions_from(op, _index_argument_count(op))


def _parse_level(parser: Parser, keyword: str) -> tuple[list[Argument], list[Argument], list[Value]]:
    """`keyword(%x, %y, %z) in (%size_x = %a, %size_y = %b, %size_z = %c)`"""
    parser.expect(keyword)
    at, ids = parser.mark(), parser.separated(parser.argument_name, "(", context=" in operand list")
    parser.expect("in")
    sizes = parser.assignments()
    if len(ids) != 3 or len(sizes) != 3:
        raise parser.error(f"expected 3 ids and 3 sizes of {keyword}, but got {len(ids)} and {len(sizes)}", at)
    operands = parser.resolve_all([operand for _, operand in sizes], index)
    return [Argument(name, index) for name in ids], [Argument(name, index) for name, _ in sizes], operands


@implements(gpu.LaunchOp.parse)
def parse_launch(parser: Parser, /) -> gpu.LaunchOp:
    token_type, names = parse_tokens(parser)
    dependencies = parser.resolve_all(names, gpu.AsyncTokenType())
    cluster_ids, cluster_dims, cluster = _parse_level(parser, "clusters") if parser.peek("clusters") else ([], [], [])
    block_ids, grid_dims, grid = _parse_level(parser, "blocks")
    thread_ids, block_dims, block = _parse_level(parser, "threads")
    shared = [parser.resolve(parser.operand(), i32)] if parser.accept("dynamic_shared_memory_size") else []
    size_segments = [1] * 6 + [1 if cluster else 0] * 3  # x, y and z of the grid, a block and a cluster
    segments = support.sizes(dependencies, *size_segments, shared)
    attributes: dict[str, Attribute] = {"operandSegmentSizes": segments}
    for name in filter(parser.accept, _NAMES):
        attributes[name] = SymbolRefAttr(enclosed(parser, "()", parser.symbol_name))
    workgroup, private = (parse_attributions(parser, kind) for kind in Attributions._fields)
    indices = [*block_ids, *thread_ids, *grid_dims, *block_dims, *cluster_ids, *cluster_dims]
    body = parser.region([*indices, *workgroup, *private])
    attributes |= count_attribute(workgroup)
    support.merge(parser, attributes, parser.attr_dict())
    operands = [*dependencies, *grid, *block, *cluster, *shared]
    return gpu.LaunchOp.create(operands, support.listed(token_type), attributes, [body])


@implements(gpu.LaunchOp.print)
def print_launch(op: gpu.LaunchOp, printer: Printer, /) -> None:
    generic_unless(op.body.blocks)
    generic_unless(support.all_have_type(op.body.entry.arguments[: _index_argument_count(op)], index))
    if op.results or op.async_dependencies:
        printer.write(" ")
        print_tokens(printer, op, support.optional_type(op.async_token), op.async_dependencies)
    for keyword, level in launch_levels(op).items():
        write(printer, f" {keyword}(", level.ids, ") in ")
        printer.assignments(level.sizes, level.size_operands)
    if op.dynamic_shared_memory_size is not None:
        write(printer, " dynamic_shared_memory_size ", op.dynamic_shared_memory_size)
    for name in filter(op.attributes.__contains__, _NAMES):
        printer.write(f" {name}({printer.text(op.attributes[name])})")
    for kind, buffers in launch_attributions(op)._asdict().items():
        print_attributions(printer, kind, buffers)
    printer.write(" ")
    printer.region(op.body, entry_arguments=False)
    printer.attr_dict(op.attributes, (*op.INHERENT, WORKGROUP_COUNT))


def verify_cluster_sizes(op: gpu.LaunchOp | gpu.LaunchFuncOp, /) -> None:
    if len(cluster_sizes(op)) not in (0, 3):
        raise op.op_error("cluster size must be all present")


implements(gpu.LaunchOp.verify)(verify_cluster_sizes)


@implements(gpu.LaunchOp.verify_regions)
def verify_launch_body(op: gpu.LaunchOp, /) -> None:
    if op.body.blocks:
        if len(op.body.entry.arguments) < _index_argument_count(op) + workgroup_count(op):
            raise op.op_error("unexpected number of region arguments")
        verify_attributions(op, launch_attributions(op))
    for terminator in (block.last_op for block in op.body.blocks):
        if terminator is not None and not terminator.successors and not isinstance(terminator, gpu.TerminatorOp):
            error = terminator.error("expected 'gpu.terminator' or a terminator with successors")
            raise error.note("in 'gpu.launch' body region", location_of_op(op))
