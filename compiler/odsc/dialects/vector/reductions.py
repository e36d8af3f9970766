"""Verifiers of `vector.multi_reduction` and `vector.scan`."""

from ods_dialects import vector
from odsc.dialects._utils.hooks import implements
from odsc.dialects.vector.types import can_combine, dimensions, vector_of, vector_type


@implements(vector.MultiDimReductionOp.verify)
def verify_multi_reduction(op: vector.MultiDimReductionOp, /) -> None:
    source = vector_type(op.source)
    kept = [each for position, each in enumerate(dimensions(source)) if position not in op.reduction_dims]
    if op.dest.type is not (vector_of(kept, source.element_type) if kept else source.element_type):
        raise op.op_error(f"destination type '{op.dest.type}' is incompatible with source type '{source}'")


@implements(vector.ScanOp.verify)
def verify_scan(op: vector.ScanOp, /) -> None:
    source, initial = vector_type(op.source), vector_type(op.initial_value)
    if op.reduction_dim >= source.rank:
        raise op.op_error(f"reduction dimension {op.reduction_dim} has to be less than {source.rank}")
    if initial.rank != source.rank - 1:
        raise op.op_error(f"initial value rank {initial.rank} has to be equal to {source.rank - 1}")
    if initial.shape != tuple(size for position, size in enumerate(source.shape) if position != op.reduction_dim):
        raise op.op_error("incompatible input/initial value shapes")
    if not can_combine(op.kind, source.element_type):
        raise op.op_error(f"unsupported reduction type '{source.element_type}' for kind '{op.kind.name.lower()}'")
