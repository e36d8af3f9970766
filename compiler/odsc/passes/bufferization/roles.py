"""What each op does with the buffers of its tensors."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import bufferization, func, tensor
from odsc.dialects.linalg.structured import is_structured, reads_init, structured
from odsc.passes.analysis.channels import Use
from odsgen.ir import Operation, TensorType, Value

# The result is the first operand's memory, seen in another way.
VIEWS = (tensor.ExtractSliceOp, tensor.ExpandShapeOp, tensor.CollapseShapeOp, tensor.CastOp, tensor.ReshapeOp)
ALLOCATIONS = (tensor.EmptyOp, tensor.FromElementsOp, bufferization.AllocTensorOp)
SLICE_INSERTIONS = (tensor.InsertSliceOp, tensor.ParallelInsertSliceOp)
FUNCTION_BOUNDARY = (func.FuncOp, func.CallOp, func.ReturnOp)

# The operand that each op's result is an update of.
_DESTINATIONS = {
    "tensor.insert": 1,
    "tensor.insert_slice": 1,
    "bufferization.materialize_in_destination": 1,
    "vector.transfer_write": 1,
    "vector.scatter": 0,
}


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType)


def destinations(op: Operation) -> Sequence[Use]:
    """For each tensor that `op` gives, the operand that it updates. Empty if it updates none."""
    if is_structured(op):
        return [Use(op, len(op.operands) - len(op.results) + result.index) for result in op.results]
    position = _DESTINATIONS.get(op.OPERATION_NAME)
    return [Use(op, position)] if position is not None and op.results else []


def is_read(use: Use) -> bool:
    """Whether the elements of the tensor matter to this use."""
    op, position = use
    if is_structured(op):
        view = structured(op)
        return position < len(view.inputs) or reads_init(view, position)
    if isinstance(op, bufferization.MaterializeInDestinationOp):
        return position == 0
    return not isinstance(op, tensor.DimOp | tensor.RankOp | bufferization.DeallocTensorOp)


def go_in_step(read: Use, written: Use) -> bool:
    """Whether two operands of one op, if they share a buffer, have each element read just before it is written."""
    if not is_structured(read.op):
        return False
    view = structured(read.op)
    map = view.indexing_maps[written.position]
    return read.position < len(view.inputs) and map.is_permutation and view.indexing_maps[read.position] == map
