"""The shapes and element types of tensor values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from odsgen.ir import DYNAMIC, ComplexType, DenseElementsAttr, RankedTensorType, Region, ShapedType, Type, Value
from odsgen.ir.rewrite import constant_value

Shape = tuple[int, ...]
T = TypeVar("T")


def shape_of(value: Value) -> Shape:
    assert isinstance(value.type, ShapedType)
    return value.type.shape


def element_of(value: Value) -> Type:
    assert isinstance(value.type, ShapedType)
    return value.type.element_type


def tensor_like(value: Value, shape: Iterable[int] | None = None, element: Type | None = None) -> RankedTensorType:
    return RankedTensorType(shape_of(value) if shape is None else tuple(shape), element or element_of(value))


def refines(precise: Type, vague: Type) -> bool:
    """Whether two ranked tensor types differ at most in sizes that only `precise` knows."""
    return (
        isinstance(precise, RankedTensorType)
        and isinstance(vague, RankedTensorType)
        and precise.rank == vague.rank
        and precise.with_shape(vague.shape) is vague
        and all(size in (known, DYNAMIC) for known, size in zip(precise.shape, vague.shape, strict=True))
    )


def real_type(element: Type) -> Type:
    return element.element_type if isinstance(element, ComplexType) else element


def uniform_value(value: Value) -> Any:
    """The Python number in every element of a tensor, if it is such a constant; or else None."""
    constant = constant_value(value)
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        return constant.resized(tensor_like(value, ())).values[0]
    return None


def returned(region: Region) -> tuple[Value, ...]:
    return region.entry.terminator.operands


def pick(items: Sequence[T], dimensions: Iterable[int]) -> tuple[T, ...]:
    return tuple(items[dimension] for dimension in dimensions)


def others(rank: int, *taken: Iterable[int]) -> Shape:
    """The dimensions that are in none of the lists, in order."""
    return tuple(sorted(set(range(rank)).difference(*taken)))


def inverse_permute(items: Sequence[T], dimensions: Sequence[int]) -> tuple[T, ...]:
    """The inverse of `pick` for a permutation: each item goes to its dimension."""
    return pick(items, sorted(range(len(dimensions)), key=dimensions.__getitem__))
