"""What the threads of a block or the lanes of a subgroup do together."""

import math
from collections.abc import Sequence
from typing import Any

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.regions import parse_body, print_result_list
from odsc.dialects._utils.syntax import enclosed, parse_operand_group, print_operand_group, write
from odsgen.ir import (
    Attribute,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    Parser,
    Printer,
    Speculatability,
    Type,
    UnitAttr,
    Value,
    VectorType,
    element_type_or_self,
    enums,
    fields,
    hooks_of,
    i64,
    index,
    support,
)
from odsgen.ir.interfaces import RegionSuccessor
from odsgen.ir.rewrite.folding import Constants, Folded

_REDUCED_TYPES: dict[str, type[Type]] = {
    **dict.fromkeys(("add", "mul"), Type),
    **dict.fromkeys(("minnumf", "maxnumf", "minimumf", "maximumf"), FloatType),
    **dict.fromkeys(("minsi", "minui", "maxsi", "maxui", "and", "or", "xor"), IntegerType),
}


@implements(
    gpu.parse_all_reduce_operation__opt_all_reduce_operation_attr,
    gpu.parse_all_reduce_operation__all_reduce_operation_attr,
)
def parse_reduction_kind(parser: Parser, /) -> Any:
    if (keyword := parser.accept_keyword()) is None:
        if parser.custom_op == gpu.SubgroupReduceOp.OPERATION_NAME:
            raise parser.error("invalid op kind")
        return None
    if (kind := enums.from_spelling(gpu.AllReduceOperation, keyword)) is None:
        raise parser.error("invalid op kind")
    return gpu.AllReduceOperationAttr(kind)


@implements(
    gpu.print_all_reduce_operation__opt_all_reduce_operation_attr,
    gpu.print_all_reduce_operation__all_reduce_operation_attr,
)
def print_reduction_kind(printer: Printer, op: Operation, kind: gpu.AllReduceOperationAttr | None, /) -> None:
    if kind is not None:
        printer.write(f" {enums.spelling(kind.value)}")


def _verify_reduction_kind(op: Operation, kind: gpu.AllReduceOperation) -> None:
    name, type = enums.spelling(kind), op.results[0].type
    if not isinstance(element_type_or_self(type), _REDUCED_TYPES[name]):
        raise op.error(f"`{name}` reduction operation is not compatible with type '{type}'")


@implements(gpu.AllReduceOp.verify_regions)
def verify_all_reduce(op: gpu.AllReduceOp, /) -> None:
    if (op.op is None) != bool(op.body.blocks):
        raise op.error("expected either an op attribute or a non-empty body")
    if op.op is not None:
        _verify_reduction_kind(op, op.op)
        return
    if len(op.body.entry.arguments) != 2:
        raise op.error("expected two region arguments")
    if not support.all_have_type(op.body.entry.arguments, op.result.type):
        raise op.error("incorrect region argument type")
    yields = [block.last_op for block in op.body.blocks if isinstance(block.last_op, gpu.YieldOp)]
    for terminator in yields:
        if len(terminator.operands) != 1:
            raise op.error("expected one gpu.yield operand")
        if terminator.operands[0].type is not op.result.type:
            raise op.error("incorrect gpu.yield type")
    if not yields:
        raise op.error("expected gpu.yield op in region")


@implements(gpu.SubgroupReduceOp.verify)
def verify_subgroup_reduce(op: gpu.SubgroupReduceOp, /) -> None:
    _verify_reduction_kind(op, op.op)
    if op.cluster_size is not None:
        _verify_power_of_two(op, "size", op.cluster_size)
    elif op.cluster_stride != 1:
        raise op.op_error("cluster stride can only be specified if cluster size is specified")
    _verify_power_of_two(op, "stride", op.cluster_stride)


def _verify_power_of_two(op: Operation, name: str, number: int) -> None:
    if (unsigned := number % 2**32).bit_count() != 1:
        raise op.op_error(f"cluster {name} {unsigned} is not a power of two")


def mark_uniform(op: gpu.AllReduceOp | gpu.SubgroupReduceOp, constants: Constants, /) -> Folded:
    """Every thread runs the first block of a launch."""
    if op.uniform or not isinstance(op.parent, gpu.LaunchOp) or op.parent_block is not op.parent.body.entry:
        return None
    op.attributes["uniform"] = UnitAttr()
    return op.results


implements(gpu.AllReduceOp.fold)(mark_uniform)


@implements(gpu.SubgroupReduceOp.fold)
def fold_subgroup_reduce(op: gpu.SubgroupReduceOp, constants: Constants, /) -> Folded:
    return op.value if op.cluster_size == 1 else mark_uniform(op, constants)


@implements(gpu.RotateOp.verify)
def verify_rotate(op: gpu.RotateOp, /) -> None:
    if op.offset >= (width := op.width % 2**32):
        raise op.op_error(f"offset must be in the range [0, {width})")


@implements(gpu.SubgroupBroadcastOp.verify)
def verify_broadcast(op: gpu.SubgroupBroadcastOp, /) -> None:
    needs_lane = op.broadcast_type is gpu.BroadcastType.specific_lane
    if needs_lane != (op.lane is not None):
        raise op.op_error(f"lane {'must' if needs_lane else 'can only'} be specified for `specific_lane` broadcast")


@implements(gpu.SubgroupBroadcastOp.get_speculatability)
def broadcast_speculatability(op: gpu.SubgroupBroadcastOp, /) -> Speculatability:
    """Which lane is the first active one depends on the branches around the op."""
    return Speculatability.NotSpeculatable if op.lane is None else Speculatability.Speculatable


@implements(gpu.SubgroupBroadcastOp.fold)
def fold_repeated_broadcast(op: gpu.SubgroupBroadcastOp, constants: Constants, /) -> Folded:
    return op.src if isinstance(op.src.owner, gpu.SubgroupBroadcastOp) else None


@implements(gpu.WarpExecuteOnLane0Op.parse)
def parse_warp_region(parser: Parser, /) -> gpu.WarpExecuteOnLane0Op:
    operands = [parser.resolve(enclosed(parser, "()", parser.operand), index)]
    warp_size = enclosed(parser, "[]", lambda: fields.integer(parser, 64))
    attributes: dict[str, Attribute] = {"warp_size": IntegerAttr(i64, warp_size)}
    operands += parse_operand_group(parser, "args")
    types = parser.arrow_types()
    body = parse_body(parser, gpu.YieldOp.create)
    support.merge(parser, attributes, parser.attr_dict())
    return gpu.WarpExecuteOnLane0Op.create(operands, types, attributes, [body])


@implements(gpu.WarpExecuteOnLane0Op.print)
def print_warp_region(op: gpu.WarpExecuteOnLane0Op, printer: Printer, /) -> None:
    write(printer, "(", op.laneid, f")[{op.warp_size}]")
    print_operand_group(printer, "args", op.args)
    print_result_list(printer, op.results)
    printer.write(" ")
    printer.region(op.warp_region, terminators=support.shows_terminator(op.warp_region))
    printer.attr_dict(op.attributes, op.INHERENT)


@implements(gpu.WarpExecuteOnLane0Op.verify)
def verify_warp_region(op: gpu.WarpExecuteOnLane0Op, /) -> None:
    body = op.warp_region.entry
    if len(op.args) != len(body.arguments):
        raise op.op_error("expected same number op arguments and block arguments.")
    if not isinstance(terminator := body.last_op, gpu.YieldOp):
        return  # the trait reports it
    if len(terminator.operands) != len(op.results):
        raise op.op_error("expected same number of yield operands and return values.")
    wholes: Sequence[Value] = (*body.arguments, *terminator.operands)
    for whole, share in zip(wholes, (*op.args, *op.results), strict=True):
        if problem := _distribution_problem(whole.type, share.type, op.warp_size):
            raise op.op_error(problem)


def _distribution_problem(whole: Type, share: Type, lanes: int) -> str | None:
    if whole is share:
        return None
    if not isinstance(whole, VectorType) or not isinstance(share, VectorType):
        return "expected vector type for distributed operands."
    if whole.rank != share.rank or whole.element_type is not share.element_type:
        return "expected distributed vectors to have same rank and element type."
    for dim, (size, part) in enumerate(zip(whole.shape, share.shape, strict=True)):
        if size % part:
            return (
                f"expected expanded vector dimension #{dim} ({size}) to be a multipler of "
                f"the distributed vector dimension ({part})"
            )
    if math.prod(whole.shape) != lanes * math.prod(share.shape):
        return f"incompatible distribution dimensions from '{whole}' to '{share}' with warp size = {lanes}"
    return None


@implements(gpu.WarpExecuteOnLane0Op.are_types_compatible)
def is_distributed(op: gpu.WarpExecuteOnLane0Op, whole: Type, share: Type, /) -> bool:
    return _distribution_problem(whole, share, op.warp_size) is None


@implements(hooks_of("gpu.warp_execute_on_lane_0").get_successor_regions)
def warp_successors(op: Operation, point: Operation, successors: list[RegionSuccessor], /) -> None:
    successors.append((op.regions[0], ()) if point is op else (None, op.results))
