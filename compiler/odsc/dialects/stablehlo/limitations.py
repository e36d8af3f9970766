"""The valid forms of an op that neither the compiler nor the interpreter runs."""

from __future__ import annotations

import functools

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import element_of, shape_of, tensor_like
from odsc.dialects.stablehlo.accuracy import asked_accuracy, can_follow, can_meet
from odsc.dialects.stablehlo.reductions import Reduction
from odsc.dialects.stablehlo.shorthands import Einsum, is_plain_einsum, is_plain_index_select
from odsc.dialects.stablehlo.types import is_quantized
from odsgen.ir import ComplexType, IntegerType, Operation, RankedTensorType, Type

_NOT_COMPLEX = ("chlo.bessel_i1e", "chlo.top_k")


@functools.cache
def is_plain_tensor(type: Type) -> bool:
    """Whether it has a static shape, no encoding, and elements that are not quantized."""
    if not isinstance(type, RankedTensorType):
        return False
    return type.has_static_shape and type.encoding is None and not is_quantized(type.element_type)


def _is_usual_generator(op: stablehlo.RngBitGeneratorOp) -> bool:
    is_usual_state = str(op.initial_state.type) in ("tensor<2xui64>", "tensor<3xui64>")
    element = element_of(op.output)
    return is_usual_state and isinstance(element, IntegerType) and element.width in (8, 16, 32, 64)


def limitation_of(op: Operation) -> str | None:
    """The op's types are plain tensors."""
    if (accuracy := asked_accuracy(op)) and not can_meet(accuracy, element_of(op.result)):
        return f"{op.OPERATION_NAME} with a result_accuracy that cannot be promised"
    if isinstance(op, stablehlo.DotGeneralOp) and op.algorithm is not None and not can_follow(op, op.algorithm):
        return f"{op.OPERATION_NAME} with an algorithm on other types than f16, bf16, tf32, f32 and f64"
    if isinstance(op, Einsum) and not is_plain_einsum(op):
        return f"{op.OPERATION_NAME} without one letter for each size, used once in each tensor"
    if isinstance(op, stablehlo.TorchIndexSelectOp) and not is_plain_index_select(op):
        return f"{op.OPERATION_NAME} with types that do not suit its dim and batch_dims"
    if isinstance(op, stablehlo.RngBitGeneratorOp) and not _is_usual_generator(op):
        return f"{op.OPERATION_NAME} other than from a state of 2 or 3 ui64 to integers of 8 to 64 bits"
    if isinstance(op, Reduction) and [it.type for it in op.init_values] != [tensor_like(it, ()) for it in op.inputs]:
        return f"{op.OPERATION_NAME} with init values that are not scalars of the inputs' types"
    if isinstance(op, stablehlo.GatherOp) and 0 in op.slice_sizes and 0 not in shape_of(op.result):
        return f"{op.OPERATION_NAME} of elements from an empty slice"
    if op.OPERATION_NAME in _NOT_COMPLEX and isinstance(element_of(op.operands[0]), ComplexType):
        return f"{op.OPERATION_NAME} on {element_of(op.operands[0])}"
    return None
