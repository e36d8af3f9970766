"""`expand-strided-metadata` and `memref-expand`: views become `memref.reinterpret_cast` and arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import arith, memref
from odsc.dialects._utils.builders import index_constant
from odsc.dialects._utils.static_values import Mixed, mixed, split, with_constants
from odsc.dialects.memref.layouts import memref_type, strides_and_offset
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.lowering.indices import ARITH_INDICES, VIEWS, Layout
from odsgen.ir import DYNAMIC, MemRefType, Operation, Type, Value, index

_metadata_lowers = Lowerings()
_reshape_lowers = Lowerings()


# Each of these has the aligned pointer of its operand.
_SAME_POINTER = (*VIEWS, memref.ReinterpretCastOp, memref.CastOp, memref.AssumeAlignmentOp)


def _as_typed(layout: Layout, type: MemRefType) -> Layout:
    """With the numbers that the type has in place of what computes them."""

    def known(numbers: Sequence[int], entries: Sequence[Mixed]) -> list[Mixed]:
        return [entry if number == DYNAMIC else number for number, entry in zip(numbers, entries, strict=True)]

    strides, offset = strides_and_offset(type)
    return Layout(known([offset], [layout.offset])[0], known(type.shape, layout.sizes), known(strides, layout.strides))


def _reinterpreted(source: Value, type: Type, layout: Layout) -> Value:
    assert isinstance(type, MemRefType)
    offset, sizes, strides = _as_typed(layout, type)
    static, dynamic = zip(*map(split, ([offset], sizes, strides)), strict=True)
    return memref.ReinterpretCastOp(type, source, *dynamic, *static).result


def _is_strided(buffer: Value) -> bool:
    return isinstance(buffer.type, MemRefType) and buffer.type.strides_and_offset() is not None


def _read(static: Sequence[int], dynamic: Sequence[Value]) -> list[Mixed]:
    return with_constants(mixed(static, dynamic), minimum=0)


def _traced(buffer: Value) -> tuple[Value, Layout] | None:
    """A memref with the same pointers, and the layout of `buffer`, if the op that made it shows them."""
    op, type = buffer.defining_op, memref_type(buffer)
    if isinstance(op, memref.AllocOp | memref.AllocaOp | memref.GetGlobalOp) and type.has_identity_layout:
        sizes = mixed(type.shape, op.operands)
        return buffer, Layout(0, sizes, ARITH_INDICES.row_major(sizes))
    if isinstance(op, memref.ExtractStridedMetadataOp):
        return buffer, Layout(0, (), ())
    if isinstance(op, memref.ReinterpretCastOp):
        (offset,), sizes = _read(op.static_offsets, op.offsets), _read(op.static_sizes, op.sizes)
        return op.source, Layout(offset, sizes, _read(op.static_strides, op.strides))
    if isinstance(op, memref.CastOp | memref.AssumeAlignmentOp) and _is_strided(op.operands[0]):
        return _metadata(op.operands[0])
    return None


def _metadata(buffer: Value) -> tuple[Value, Layout]:
    type = memref_type(buffer)
    if (found := _traced(buffer)) is None:
        whole, each = MemRefType((), type.element_type, None, type.memory_space), [index] * type.rank
        base, offset, *rest = memref.ExtractStridedMetadataOp(whole, each, each, buffer).results
        found = base, Layout(offset, rest[: type.rank], rest[type.rank :])
    return found[0], _as_typed(found[1], type)


@_metadata_lowers(*VIEWS)
def _view(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    if not _is_strided(operands[0]) or not _is_strided(op.results[0]):
        return NotImplemented
    base, layout = _metadata(operands[0])
    return _reinterpreted(base, op.results[0].type, VIEWS[type(op)](op, layout, ARITH_INDICES, _read))


@_metadata_lowers(memref.ExtractStridedMetadataOp)
def _extract_metadata(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    if (found := _traced(operands[0])) is None:
        return NotImplemented
    base, (offset, sizes, strides) = found[0], _as_typed(found[1], memref_type(operands[0]))
    if base.type is not op.results[0].type:
        base = _reinterpreted(base, op.results[0].type, Layout(0, (), ()))
    return [base, *map(ARITH_INDICES.as_value, (offset, *sizes, *strides))]


@_metadata_lowers(memref.ExtractAlignedPointerAsIndexOp)
def _extract_pointer(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    view = operands[0].defining_op
    if view is None or not isinstance(view, _SAME_POINTER):
        return NotImplemented
    return memref.ExtractAlignedPointerAsIndexOp(view.operands[0])


class ExpandStridedMetadata(Pass):
    """Spell out the offset, sizes and strides of each subview, expand_shape and collapse_shape"""

    NAME = "expand-strided-metadata"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, _metadata_lowers)


@_reshape_lowers(memref.ReshapeOp)
def _reshape(op: memref.ReshapeOp, operands: Sequence[Value], _: Conversion) -> Any:
    if not isinstance(type := op.result.type, MemRefType):
        return NotImplemented

    def load_size(dim: int) -> Value:
        size = memref.LoadOp(op.shape, [index_constant(dim)]).result
        return size if size.type is index else arith.IndexCastOp(index, size).out

    sizes: list[Mixed] = [load_size(dim) if size == DYNAMIC else size for dim, size in enumerate(type.shape)]
    return _reinterpreted(op.source, type, Layout(0, sizes, ARITH_INDICES.row_major(sizes)))


class MemRefExpand(Pass):
    """Replace each memref.reshape to a known rank with a memref.reinterpret_cast"""

    NAME = "memref-expand"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, _reshape_lowers)
