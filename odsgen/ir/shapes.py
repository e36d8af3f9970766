"""Whether shapes agree, where some of their sizes are known only at run time."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from odsgen.ir.builtin.attributes import DYNAMIC
from odsgen.ir.builtin.shaped import ShapedType, VectorType
from odsgen.ir.uniqued import Type


def could_be_equal(*shapes: Sequence[int]) -> bool:
    if len({len(shape) for shape in shapes}) > 1:
        return False
    return all(len(set(sizes) - {DYNAMIC}) <= 1 for sizes in zip(*shapes, strict=True))


def have_compatible_shapes(*types: Type) -> bool:
    """Whether the types are all unshaped, or could all have the same sizes."""
    shaped = [type for type in types if isinstance(type, ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    return could_be_equal(*(type.shape for type in shaped if type.has_rank))


def could_have_one_shape(types: Sequence[Type]) -> bool:
    """Compatible shapes that are all scalable, or all fixed. MLIR asks this of a list, but not of a pair."""
    is_scalable = {isinstance(type, VectorType) and type.is_scalable for type in types}
    return len(is_scalable) <= 1 and have_compatible_shapes(*types)


def broadcast_shapes(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...] | None:
    """The shape that NumPy's broadcasting gives, or None where there is none."""
    shape = []
    for sizes in zip_longest(reversed(first), reversed(second), fillvalue=1):
        stretched = set(sizes) - {1}
        if len(stretched - {DYNAMIC}) > 1:
            return None
        shape.append(max(stretched, default=1))  # a known size, if there is one, as DYNAMIC is negative
    return tuple(reversed(shape))
