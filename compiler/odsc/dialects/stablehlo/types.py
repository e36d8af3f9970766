"""What StableHLO asks of types: when two are compatible, their bounds, and their quantization."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeGuard

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import bit_width, common_shape
from odsc.dialects._utils.syntax import class_named, is_a, parameter
from odsgen.ir import (
    DYNAMIC,
    ComplexType,
    FloatType,
    IntegerType,
    RankedTensorType,
    ShapedType,
    TensorType,
    TupleType,
    Type,
    hooks_of,
)
from odsgen.ir.shapes import could_be_equal

if TYPE_CHECKING:
    from ods_dialects.quant import UniformType

# Other dialects include StableHLO's constraints too.
_CONSTRAINTS = hooks_of()
_STORAGE_WIDTHS = (2, 4, 8, 16, 32)


def is_quantized(element: Type) -> TypeGuard[UniformType]:
    return is_a(element, "!quant.uniform")


@implements(_CONSTRAINTS.is_uniform_quantized_type)
def is_per_tensor(element: Type, /) -> bool:
    return is_quantized(element) and not element.scale_shape


@implements(_CONSTRAINTS.is_uniform_quantized_per_axis_type)
def is_per_axis(element: Type, /) -> bool:
    return is_quantized(element) and element.axis is not None


@implements(_CONSTRAINTS.uniform_quantized_type_is_signed, _CONSTRAINTS.uniform_quantized_per_axis_type_is_signed)
def is_stored_signed(element: UniformType, /) -> bool:
    return element.is_signed


@implements(
    _CONSTRAINTS.uniform_quantized_type_get_storage_type, _CONSTRAINTS.uniform_quantized_per_axis_type_get_storage_type
)
def storage_type(element: UniformType, /) -> Type:
    return element.storage_type


@implements(_CONSTRAINTS.is_valid_stablehlo_quantized_element_type)
def is_valid_quantization(element: Type, /) -> bool:
    if not is_quantized(element) or element.storage_type.width not in _STORAGE_WIDTHS:
        return False
    return all(element.storage_type_min <= point <= element.storage_type_max for point in element.zero_points)


@implements(_CONSTRAINTS.is_valid_quantized_dimension)
def has_scale_for_each_index(type: Type, /) -> bool:
    if not isinstance(type, RankedTensorType) or not is_quantized(element := type.element_type) or element.axis is None:
        return True
    return element.axis < len(type.shape) and type.shape[element.axis] in (DYNAMIC, len(element.scales))


def bounds_of(type: Type) -> Sequence[int]:
    """A bound, or DYNAMIC, for each dimension. Empty if the type has none."""
    encoding = type.encoding if isinstance(type, RankedTensorType) else None
    return parameter(encoding, "bounds") if encoding and is_a(encoding, "#stablehlo.type_extensions") else ()


@implements(_CONSTRAINTS.has_single_bounded_dimension)
def has_single_bounded_dimension(type: Type, /) -> bool:
    bounded = [bound for bound in bounds_of(type) if bound != DYNAMIC]
    return isinstance(type, RankedTensorType) and len(bounded) == type.shape.count(DYNAMIC) == 1


@implements(
    _CONSTRAINTS.uniform_quantized_type_get_storage_type_integral_width,
    _CONSTRAINTS.uniform_quantized_per_axis_type_get_storage_type_integral_width,
)
def storage_width(element: Type, /) -> int:
    return bit_width(element.storage_type if is_quantized(element) else element)


def are_compatible_elements(first: Type, second: Type) -> bool:
    if not (is_quantized(first) and is_quantized(second)):
        return first is second
    names = ("storage_type", "storage_type_min", "storage_type_max", "expressed_type")
    is_alike = all(getattr(first, name) == getattr(second, name) for name in names)
    return is_alike and is_per_axis(first) == is_per_axis(second)


def is_promotable(element: Type, to: Type) -> bool:
    """Whether `to` is of the same kind, and no narrower."""
    if is_quantized(element) and is_quantized(to):
        is_same_kind = element.expressed_type is to.expressed_type
    else:
        is_same_kind = isinstance(element, IntegerType | FloatType | ComplexType) and isinstance(to, type(element))
    return is_same_kind and storage_width(element) <= storage_width(to)


def _is_within_bounds(type: ShapedType, bounded: Type) -> bool:
    return all(bound == DYNAMIC or size <= bound for size, bound in zip(type.shape, bounds_of(bounded), strict=False))


def are_compatible_shapes(first: ShapedType, second: ShapedType) -> bool:
    if not (first.has_rank and second.has_rank):
        return True
    is_bounded = _is_within_bounds(first, second) and _is_within_bounds(second, first)
    return is_bounded and could_be_equal(first.shape, second.shape)


def are_compatible(first: Type, second: Type) -> bool:
    """Whether they differ only in sizes that are dynamic in one, and in scales and zero points."""
    if first is second:
        return True
    if isinstance(first, TensorType) and isinstance(second, TensorType):
        return are_compatible_shapes(first, second) and are_compatible_elements(first.element_type, second.element_type)
    return isinstance(first, TupleType) and isinstance(second, TupleType) and all_compatible(first.types, second.types)


def all_compatible(first: Sequence[Type], second: Sequence[Type]) -> bool:
    return len(first) == len(second) and all(map(are_compatible, first, second))


def most_specific(types: Sequence[Type]) -> Type:
    """The type with all that compatible types say: each static size, or else the lowest bound."""
    ranked = [type for type in dict.fromkeys(types) if isinstance(type, RankedTensorType)]
    if len(ranked) <= 1:
        return (ranked or types)[0]
    shape = common_shape(*(type.shape for type in ranked))
    bounded = [type for type in ranked if bounds_of(type)]
    bounds = [
        min({bounds_of(type)[axis] for type in bounded} - {DYNAMIC}, default=DYNAMIC) if size == DYNAMIC else DYNAMIC
        for axis, size in enumerate(shape)
    ]
    return bounded_tensor(shape, ranked[0].element_type, bounds)


def bounded_tensor(shape: Sequence[int], element: Type, bounds: Sequence[int]) -> RankedTensorType:
    is_bounded = any(bound != DYNAMIC for bound in bounds)
    return RankedTensorType(shape, element, class_named("#stablehlo.type_extensions")(bounds) if is_bounded else None)
