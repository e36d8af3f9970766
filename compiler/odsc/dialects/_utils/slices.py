"""What the slices of tensors and the views of buffers share: offsets, sizes and strides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from odsc.dialects._utils.static_values import Mixed, constant_int, mixed, split, with_constants
from odsgen.ir import DYNAMIC, Value

if TYPE_CHECKING:
    from ods_dialects import memref, tensor

    TensorSliceOp = tensor.ExtractSliceOp | tensor.InsertSliceOp | tensor.ParallelInsertSliceOp
    SliceOp = TensorSliceOp | memref.SubViewOp | memref.ReinterpretCastOp


class Window(NamedTuple):
    """The three lists of an op that has OffsetSizeAndStrideOpInterface."""

    offsets: list[Mixed]
    sizes: list[Mixed]
    strides: list[Mixed]

    def with_constants(self) -> Window:
        """With its number in place of each constant operand that could be written as one."""
        offsets, sizes, strides = self
        return Window(with_constants(offsets, minimum=0), with_constants(sizes, minimum=0), with_constants(strides))

    def split(self) -> tuple[tuple[list[int], list[int], list[int]], tuple[list[Value], list[Value], list[Value]]]:
        """The three static lists, and the three lists of operands."""
        static, dynamic = zip(*map(split, self), strict=True)
        return static, dynamic

    def covers(self, sizes: Sequence[Mixed]) -> bool:
        """Whether it is known to take every element of something of these sizes, in order."""
        starts_at_zero = all(constant_int(offset) == 0 for offset in self.offsets)
        return starts_at_zero and self.sizes == list(sizes) and all(constant_int(it) == 1 for it in self.strides)


def window(op: SliceOp) -> Window:
    return Window(
        mixed(op.static_offsets, op.offsets), mixed(op.static_sizes, op.sizes), mixed(op.static_strides, op.strides)
    )


def match_dims(full: Sequence[tuple[int, ...]], reduced: Sequence[tuple[int, ...]]) -> list[int] | None:
    """Where each reduced dimension is among the full ones, if only size 1 is left out. Each starts with its size."""
    kept: list[int] = []
    for position, dimension in enumerate(full):
        if len(kept) < len(reduced) and dimension == reduced[len(kept)]:
            kept.append(position)
        elif dimension[0] != 1:
            return None
    return kept if len(kept) == len(reduced) else None


def match_sizes(full: Sequence[int], reduced: Sequence[int]) -> list[int] | None:
    return match_dims([(size,) for size in full], [(size,) for size in reduced])


def out_of_bounds(shape: Sequence[int], *window: Sequence[int]) -> str | None:
    """How static offsets, sizes and strides are known to leave `shape`."""
    for axis, (limit, offset, size, stride) in enumerate(zip(shape, *window, strict=True)):
        if DYNAMIC in (limit, offset):
            continue
        if offset >= limit:
            return f"offset {axis} is out-of-bounds: {offset} >= {limit}"
        if DYNAMIC not in (size, stride) and (last := offset + (size - 1) * stride) >= limit:
            return f"slice along dimension {axis} runs out-of-bounds: {last} >= {limit}"
    return None
