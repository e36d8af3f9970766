"""Sizes, strides and offsets as a type holds them, where DYNAMIC stands for one that is known only at run time."""

import math
from collections.abc import Sequence
from typing import TypeVar

from odsc.dialects._utils.static_values import constant_int, fold_into_static
from odsgen.ir import (
    DYNAMIC,
    ComplexType,
    IntegerAttr,
    MemRefType,
    Operation,
    RankedTensorType,
    ShapedType,
    Speculatability,
    Type,
    Value,
    index,
)
from odsgen.ir.rewrite.folding import Constants, Folded

_Ranked = TypeVar("_Ranked", RankedTensorType, MemRefType)


def product(*factors: int) -> int:
    return 0 if 0 in factors else DYNAMIC if DYNAMIC in factors else math.prod(factors)


def total(*terms: int) -> int:
    return DYNAMIC if DYNAMIC in terms else sum(terms)


def may_equal(lhs: int, rhs: int) -> bool:
    return lhs == rhs or DYNAMIC in (lhs, rhs)


def common_shape(*shapes: Sequence[int]) -> list[int]:
    """All that is known from several shapes that could be equal."""
    return [max(sizes) for sizes in zip(*shapes, strict=True)]  # DYNAMIC is negative


def verify_dynamic_sizes(op: Operation, type: ShapedType, count: int) -> None:
    if count != (expected := type.num_dynamic_dims if type.has_rank else 0):
        raise op.op_error(f"incorrect number of dynamic sizes, has {count}, expected {expected}")


def with_constant_sizes(type: _Ranked, sizes: Sequence[Value]) -> tuple[_Ranked, list[Value]]:
    """The type once it holds the sizes that are constant, and the other sizes."""
    shape, dynamic = fold_into_static(type.shape, sizes, minimum=0)
    return type.with_shape(shape), dynamic


def constant_axis(dim: Operation) -> int | None:
    """The dimension that a tensor.dim or memref.dim asks about, if it is known and its source has it."""
    type, axis = dim.operands[0].type, constant_int(dim.operands[1])
    has_axis = axis is not None and isinstance(type, ShapedType) and type.has_rank and 0 <= axis < type.rank
    return axis if has_axis else None


def dim_speculatability(dim: Operation, /) -> Speculatability:
    return Speculatability.NotSpeculatable if constant_axis(dim) is None else Speculatability.Speculatable


def fold_rank(op: Operation, constants: Constants, /) -> Folded:
    type = op.operands[0].type
    return IntegerAttr(index, type.rank) if isinstance(type, ShapedType) and type.has_rank else None


def bit_width(element_type: Type) -> int:
    """In the default data layout, where an index or a pointer has 64 bits."""
    if isinstance(element_type, ComplexType):
        return 2 * bit_width(element_type.element_type)
    return getattr(element_type, "width", 64)


def has_unit_stride(type: MemRefType) -> bool:
    """Whether the elements along the last dimension are adjacent."""
    layout = type.strides_and_offset()
    return layout is not None and layout[0][-1:] in ((), (1,))


def symbol_count(type: MemRefType) -> int:
    """How many symbols an allocation of this type takes for its layout."""
    layout = None if type.has_identity_layout else type.layout_map
    return 0 if layout is None else layout.num_symbols
