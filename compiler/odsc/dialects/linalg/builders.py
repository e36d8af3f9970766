"""Builds structured ops with their bodies, and with a result for each init that is a tensor."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ods_dialects import linalg
from odsc.dialects.linalg.bodies import empty_body, implied_body, tensor_types
from odsc.dialects.linalg.structured import default_maps
from odsgen.ir import AffineMap, Diagnostic, InsertionPoint, Operation, Value, as_value
from odsgen.ir.origins import location_of_op

__all__ = ["broadcast", "generic", "map", "named", "reduce", "transpose"]

_Op = TypeVar("_Op", bound=Operation)

# It gets one element of each operand, and returns what to yield.
BodyBuilder = Callable[..., Sequence[Value | Operation]]


def _with_implied_body(op: _Op) -> _Op:
    try:
        op.regions[0].append(implied_body(op, location_of_op(op)))
    except Diagnostic as problem:
        op.erase()
        raise op.op_error(problem.message) from None
    return op


def _with_body(op: _Op, body: BodyBuilder) -> _Op:
    block = op.regions[0].append(empty_body(op.operands))
    with InsertionPoint(block):
        linalg.YieldOp([as_value(value) for value in body(*block.arguments)])
    return op


def named(cls: Callable[..., _Op], inputs: Sequence[Value], inits: Sequence[Value], **attributes: Any) -> _Op:
    """A named op, `contract` or `elementwise`. `attributes` go to its constructor."""
    op = cls(tensor_types(inits), inputs, inits, **attributes)
    if "indexing_maps" in op.INHERENT and (maps := default_maps(type(op), op.operands)):
        op.attributes.setdefault("indexing_maps", maps)
    return _with_implied_body(op)


def transpose(input: Value, init: Value, permutation: Sequence[int]) -> linalg.TransposeOp:
    return _with_implied_body(linalg.TransposeOp(tensor_types([init]), input, init, permutation))


def broadcast(input: Value, init: Value, dimensions: Sequence[int]) -> linalg.BroadcastOp:
    return _with_implied_body(linalg.BroadcastOp(tensor_types([init]), input, init, dimensions))


def generic(
    inputs: Sequence[Value],
    inits: Sequence[Value],
    indexing_maps: Sequence[AffineMap],
    iterator_types: Sequence[linalg.IteratorType],
    body: BodyBuilder,
) -> linalg.GenericOp:
    return _with_body(linalg.GenericOp(tensor_types(inits), inputs, inits, indexing_maps, iterator_types), body)


def map(inputs: Sequence[Value], init: Value, body: BodyBuilder) -> linalg.MapOp:
    return _with_body(linalg.MapOp(tensor_types([init]), inputs, init), body)


def reduce(
    inputs: Sequence[Value], inits: Sequence[Value], dimensions: Sequence[int], body: BodyBuilder
) -> linalg.ReduceOp:
    return _with_body(linalg.ReduceOp(tensor_types(inits), inputs, inits, dimensions), body)
