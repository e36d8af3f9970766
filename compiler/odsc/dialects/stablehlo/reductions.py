"""Recognises the common forms of reduction."""

from __future__ import annotations

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import element_of, real_type, returned
from odsgen.ir import FloatType, Operation

Reduction = stablehlo.ReduceOp | stablehlo.ReduceWindowOp


def combiner_of(op: Reduction, *, in_any_order: bool = False) -> Operation | None:
    """The op that is all of the body, if it takes the two arguments as they come, or else `in_any_order`."""
    block = op.body.entry
    inner = block.first_op
    if inner is None or inner.next_op is not block.last_op:
        return None
    arguments = tuple(block.arguments)
    orders = [arguments, arguments[::-1]] if in_any_order else [arguments]
    return inner if inner.operands in orders and returned(op.body) == inner.results else None


def is_float_sum(op: Reduction) -> bool:
    """Whether it adds real or complex numbers, so that each step rounds."""
    is_sum = isinstance(combiner_of(op, in_any_order=True), stablehlo.AddOp)
    return is_sum and isinstance(real_type(element_of(op.results[0])), FloatType)
