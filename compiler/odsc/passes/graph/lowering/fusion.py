"""Decides which tensors are stored. Every other one is computed inside the loops that read it."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.tensors import dot_dimensions, pick, shape_of, uniform_value, windows_of
from odsc.passes.graph.extensions import has_kernels
from odsc.passes.graph.lowering.elementwise import ELEMENTWISE
from odsc.passes.graph.lowering.views import VIEWS, split_groups
from odsgen.ir import Block, Operation, Value, traits

_DEEPEST = 100  # bounds the recursion that builds a body
_MOST_COPIES = 3
_CHEAP = (
    *(stablehlo.AddOp, stablehlo.SubtractOp, stablehlo.MulOp, stablehlo.NegOp, stablehlo.MaxOp, stablehlo.MinOp),
    *(stablehlo.AndOp, stablehlo.OrOp, stablehlo.XorOp, stablehlo.NotOp, stablehlo.CompareOp, stablehlo.SelectOp),
    *(stablehlo.ConvertOp, stablehlo.RealOp, stablehlo.ImagOp),
)


class Reads(NamedTuple):
    """How a tensor is read. Two reads share a path if one nest makes both at the same index."""

    paths: frozenset[tuple[object, ...]] = frozenset()
    repeats: bool = False
    depth: int = 0

    def __or__(self, other: Reads) -> Reads:
        return Reads(self.paths | other.paths, self.repeats or other.repeats, max(self.depth, other.depth))


def is_elementwise(op: Operation) -> bool:
    return type(op) in ELEMENTWISE or has_kernels(op)


def is_fusible(op: Operation) -> bool:
    """Whether one element of the result can be computed alone."""
    if isinstance(op, stablehlo.ConstantOp):
        return uniform_value(op.result) is not None
    if isinstance(op, stablehlo.ReshapeOp):
        return split_groups(shape_of(op.operand), shape_of(op.result)) is not None
    return type(op) in VIEWS or is_elementwise(op) or isinstance(op, stablehlo.IotaOp | stablehlo.BitcastConvertOp)


def stored_values(body: Block) -> set[Value]:
    """The results of fusible ops that get a buffer all the same, among others that always have one."""
    stored: set[Value] = set()
    reads: dict[Value, Reads] = {}
    for op in reversed([inner for outer in body for inner in outer.walk()]):
        own = reads.get(op.results[0], Reads()) if op.results else Reads()
        if not is_fusible(op) or op.result in stored or not _is_worth_fusing(op, own):
            stored.update(op.results)
            own = Reads(frozenset([(op,)]))
        for position, operand in enumerate(op.operands):
            if _needs_buffer(op, position, stored):
                stored.add(operand)
            else:
                reads[operand] = reads.get(operand, Reads()) | _reads_of_operand(op, position, own)
    return stored


def _is_worth_fusing(op: Operation, reads: Reads) -> bool:
    if isinstance(op, stablehlo.ConstantOp):
        return True
    if reads.depth > _DEEPEST:
        return False
    if type(op) in VIEWS:
        return True
    return not reads.repeats and len(reads.paths) <= (_MOST_COPIES if _is_cheap(op) else 1)


def _is_cheap(op: Operation) -> bool:
    """Whether computing it again costs about as much as loading it."""
    small = stablehlo.ConstantOp | stablehlo.BroadcastInDimOp
    large = {operand for operand in op.operands if not isinstance(operand.defining_op, small)}
    return isinstance(op, stablehlo.IotaOp) or (type(op) in _CHEAP and len(large) <= 1)


def _needs_buffer(op: Operation, position: int, stored: set[Value]) -> bool:
    if isinstance(op, stablehlo.ReshapeOp):
        return op.result in stored  # the two then share it
    if isinstance(op, stablehlo.DynamicSliceOp | stablehlo.GatherOp):
        return position == 0
    return (
        op.has_trait(traits.Terminator)
        and isinstance(op.parent, stablehlo.WhileOp)
        and op.parent_block is op.parent.body.entry
    )


def _reads_of_operand(op: Operation, position: int, own: Reads) -> Reads:
    operand = op.operands[position]
    keeps_index = is_elementwise(op) and shape_of(operand) == shape_of(op.result)
    paths = own.paths if keeps_index else frozenset((*path, op, position) for path in own.paths)
    repeats = own.repeats or operand.parent_block is not op.parent_block or _repeats(op, position)
    return Reads(paths, repeats, own.depth + 1)


def _repeats(op: Operation, position: int) -> bool:
    """Whether `op` may read an element of this operand more than once."""
    match op:
        case stablehlo.DotGeneralOp():
            return prod(pick(shape_of(op.operands[1 - position]), dot_dimensions(op)[1 - position][1])) > 1
        case stablehlo.ReduceWindowOp() if position < len(op.inputs):
            return any(window.size > window.stride or window.dilation > 1 for window in windows_of(op))
        case stablehlo.ReduceOp():
            return position >= len(op.inputs)
        case stablehlo.PadOp():
            return position == 1
        case stablehlo.ConvolutionOp() | stablehlo.ReduceWindowOp():
            return True
    return is_fusible(op) and prod(shape_of(op.operands[position])) < prod(shape_of(op.result))
