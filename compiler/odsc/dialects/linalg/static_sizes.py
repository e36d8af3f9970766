"""The patterns that give an op's operands every static size that is known, through casts and shared loops."""

from collections.abc import Hashable, Sequence
from typing import Any

from ods_dialects import linalg, tensor
from odsc.dialects._utils.tensors import refines
from odsc.dialects.linalg.folds import is_valid
from odsc.dialects.linalg.interfaces import has_buffers
from odsc.dialects.linalg.relayout import outer_order
from odsc.dialects.linalg.structured import is_projected_permutation, is_structured, structured
from odsc.dialects.tensor.shapes import cast_to, more_static
from odsgen.ir import DYNAMIC, Block, InsertionPoint, Operation, RankedTensorType, Type, Value, support
from odsgen.ir.rewrite import Rewriter, pattern

_RELAYOUTS = ("linalg.pack", "linalg.unpack")
STRUCTURED_OPS = [name for name, cls in linalg.DIALECT.operations.items() if is_structured(cls)]


def _dimension_labels(op: Any) -> list[Sequence[Hashable]]:
    """For the first operands, a label for each dimension. Those with the same one have the same size."""
    if op.OPERATION_NAME in _RELAYOUTS:
        order = outer_order(op)
        outer = [("tiles", at) if at in op.inner_dims_pos else at for at in order]
        unpacked, packed = range(len(order)), [*outer, *(("tile", at) for at in op.inner_dims_pos)]
        return [unpacked, packed] if op.OPERATION_NAME == "linalg.pack" else [packed, unpacked]
    maps = structured(op).indexing_maps if is_structured(op) else ()
    return [each.results for each in maps] if all(map(is_projected_permutation, maps)) else []


def _spread_sizes(op: Operation, types: Sequence[Type]) -> list[Type]:
    tensors = {
        position: (type, list(zip(labels, type.shape, strict=True)))
        for position, (type, labels) in enumerate(zip(types, _dimension_labels(op), strict=False))
        if isinstance(type, RankedTensorType)
    }
    sizes = {label: size for _, dimensions in tensors.values() for label, size in dimensions if size != DYNAMIC}
    spread = list(types)
    for position, (type, dimensions) in tensors.items():
        shape = [sizes.get(label, size) if size == DYNAMIC else size for label, size in dimensions]
        spread[position] = type.with_shape(shape)
    return spread


def _first_init(op: Operation) -> int:
    return len(structured(op).inputs) if is_structured(op) else 1


def _clone_with(op: Operation, operands: Sequence[Value]) -> Operation:
    clone = op.clone()
    clone.set_operands(operands)
    for result, init in zip(clone.results, operands[_first_init(op) :], strict=False):
        result.type = init.type
    return clone


def _accepts(op: Operation, types: Sequence[Type]) -> bool:
    trial = _clone_with(op, Block(types).arguments)
    accepted = is_valid(trial)
    trial.erase()
    return accepted


def _replace(op: Operation, operands: Sequence[Value], types: Sequence[Type], rewriter: Rewriter) -> None:
    clone = InsertionPoint.current().insert(_clone_with(op, list(map(cast_to, operands, types))))
    rewriter.replace(op, [cast_to(new, old.type) for new, old in zip(clone.results, op.results, strict=True)])


@pattern(*STRUCTURED_OPS, *_RELAYOUTS, "linalg.softmax")
def use_static_sizes(op: Operation, rewriter: Rewriter) -> bool:
    if has_buffers(op):
        return False
    operands = [more_static(operand) for operand in op.operands]
    types = _spread_sizes(op, support.types(operands))
    if types == support.types(op.operands) or not _accepts(op, types):
        return False
    _replace(op, operands, types, rewriter)
    return True


@pattern(tensor.CastOp)
def absorb_cast_of_result(cast: tensor.CastOp, rewriter: Rewriter) -> bool:
    """Only within one block: elsewhere, the sizes that the cast asserts may hold only when it runs."""
    op = cast.source.defining_op
    if op is None or not is_structured(op) or op.parent_block is not cast.parent_block:
        return False
    if cast.dest.type is cast.source.type or not refines(cast.dest.type, cast.source.type):
        return False
    types = support.types(op.operands)
    types[_first_init(op) + cast.source.index] = cast.dest.type
    types = _spread_sizes(op, types)
    if not _accepts(op, types):
        return False
    with InsertionPoint(op):
        _replace(op, op.operands, types, rewriter)
    return True
