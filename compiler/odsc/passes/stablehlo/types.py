"""The tensor types that the graph compiler has code for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from odsc.passes.traversal import defined_values
from odsgen.diagnostics import Diagnostic
from odsgen.ir import (
    ComplexType,
    IntegerType,
    Operation,
    RankedTensorType,
    Signedness,
    TensorType,
    Type,
    Value,
    bf16,
    f16,
    f32,
    f64,
    i1,
)
from odsgen.ir.builtin.elements import numpy_dtype

_INTEGERS = [IntegerType(width, signedness) for width in (8, 16, 32, 64) for signedness in Signedness]
_ELEMENTS = [i1, *_INTEGERS, f16, bf16, f32, f64, ComplexType(f32), ComplexType(f64)]


def is_supported_type(type: Type) -> bool:
    if not isinstance(type, RankedTensorType):
        return False
    return type.has_static_shape and type.encoding is None and type.element_type in _ELEMENTS


def has_plain_types(root: Operation) -> bool:
    """Whether each tensor under `root` is static and not quantized, as the rewrites of graphs assume."""
    from odsc.dialects.stablehlo.limitations import is_plain_tensor  # a program with no tensors need not load it

    return all(map(is_plain_tensor, {value.type for op in root.walk() for value in tensors_of(op)}))


def is_hlo_op(op: Operation) -> bool:
    return op.OPERATION_NAME.startswith(("stablehlo.", "chlo."))


def tensors_of(op: Operation) -> list[Value]:
    return [value for value in (*op.operands, *defined_values(op)) if isinstance(value.type, TensorType)]


def tensor_type(shape: Iterable[int], dtype: Any) -> RankedTensorType:
    """The type of a NumPy array."""
    for element in _ELEMENTS:
        if numpy_dtype(element) == dtype:
            return RankedTensorType(shape, element)
    raise Diagnostic(f"no tensor holds the dtype {dtype}")
