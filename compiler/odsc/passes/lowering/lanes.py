"""Builders that see a vector of any rank as its lanes in row-major order, which is how LLVM will hold it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ods_dialects import arith, vector
from odsc.dialects._utils.static_values import Mixed, split
from odsc.dialects.vector.masking import masked_op
from odsc.dialects.vector.types import is_masked, vector_type
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering.types import is_too_wide
from odsc.passes.lowering.vector import is_lowered_directly
from odsc.rounding import next_power_of_two
from odsc.rules import Rules
from odsgen.ir import Operation, Type, Value, VectorType

# Numbers of lanes, arranged by NumPy as the op arranges the lanes themselves.
Lanes = NDArray[Any]

# Takes an op, and the `vector.mask` around it if there is one. Builds what replaces it, or returns NotImplemented.
Rewrite = Callable[[Any, vector.MaskOp | None], Any]


def as_lowerings(rewrites: Rules[Rewrite]) -> Lowerings:
    def lower(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
        masking = op if isinstance(op, vector.MaskOp) else None
        inner = (masking and masked_op(masking)) or op
        if is_masked(op) or is_lowered_directly(op) or inner.OPERATION_NAME not in rewrites.table:
            return NotImplemented
        types = [value.type for value in (*inner.operands, *inner.results)]
        if any(isinstance(type, VectorType) and (type.is_scalable or is_too_wide(type)) for type in types):
            return NotImplemented
        return rewrites.table[inner.OPERATION_NAME](inner, masking)

    return Lowerings(dict.fromkeys((*rewrites.table, vector.MaskOp.OPERATION_NAME), lower))


def numbered(value: Value) -> Lanes:
    """A scalar counts as one lane."""
    shape = value.type.shape if isinstance(value.type, VectorType) else ()
    return np.arange(np.prod(shape, dtype=int)).reshape(shape)


def spread(axes: Sequence[int], shape: Sequence[int]) -> Lanes:
    """For each point of `shape`, its lane in a vector whose dimensions run along `axes`."""
    numbers = np.zeros([1] * len(shape), int)
    for axis in axes:
        numbers = numbers * shape[axis] + np.indices(shape, sparse=True)[axis]
    return np.broadcast_to(numbers, shape)


def flat(value: Value) -> Value:
    if not isinstance(value.type, VectorType):
        return splat(value, 1)
    return shaped(value, VectorType((value.type.num_elements,), value.type.element_type))


def shaped(value: Value, type: Type) -> Value:
    """The same lanes as another vector type, or the only lane as a scalar."""
    if not isinstance(type, VectorType):
        return extract(flat(value), 0)
    if value.type is not type and isinstance(cast := value.defining_op, vector.ShapeCastOp):
        value = cast.source
    return value if value.type is type else vector.ShapeCastOp(type, value).result


def splat(scalar: Value, count: int) -> Value:
    return vector.BroadcastOp(VectorType((count,), scalar.type), scalar).vector


def pick(value: Value, lanes: Lanes, second: Value | None = None) -> Value:
    """A vector of one dimension. The lanes of `second` are numbered after those of `value`."""
    source, mask = flat(value), np.ravel(lanes).tolist()
    if second is None and mask == list(range(vector_type(source).num_elements)):
        return source
    return vector.ShuffleOp(source, source if second is None else flat(second), mask).results[0]


def concatenate(parts: Sequence[Value]) -> Value:
    """Scalars, or vectors. Those are joined by halves, so that no lane is moved many times."""
    if not isinstance(parts[0].type, VectorType):
        return vector.FromElementsOp(VectorType((len(parts),), parts[0].type), parts).dest
    if len(parts) == 1:
        return flat(parts[0])
    half = next_power_of_two(len(parts)) // 2
    first, second = concatenate(parts[:half]), concatenate(parts[half:])
    return pick(first, np.arange(sum(vector_type(each).num_elements for each in (first, second))), second)


def extract(value: Value, lane: Mixed) -> Value:
    static, dynamic = split([lane])
    return vector.ExtractOp(value, dynamic, static).result


def insert(scalar: Value, value: Value, lane: Mixed) -> Value:
    static, dynamic = split([lane])
    return vector.InsertOp(scalar, value, dynamic, static).result


def select(mask: Value, if_on: Value, if_off: Value) -> Value:
    return arith.SelectOp(mask, if_on, if_off).result


def both(first: Value | None, second: Value | None) -> Value | None:
    """None stands for a condition that always holds."""
    return arith.AndIOp(first, second).result if first and second else first or second
