"""Flat buffers, and the loop nests that read and write them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import prod
from typing import NamedTuple

from ods_dialects import affine, arith, memref
from odsc.dialects import builders
from odsc.dialects.affine.simplify import LinearForm, linear_form
from odsc.dialects.stablehlo.tensors import Shape, real_type
from odsc.passes.graph.numbers import Integer, Number
from odsgen.ir import (
    DYNAMIC,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineMapAttr,
    Block,
    ComplexType,
    InsertionPoint,
    IntegerType,
    MemRefType,
    Operation,
    ShapedType,
    StridedLayoutAttr,
    Type,
    Value,
    i1,
    i8,
    i32,
    i64,
    index,
)
from odsgen.ir.builtin.shaped import row_major_strides

Index = Sequence[AffineExpr]

ZERO = AffineConstant(0)
_UNSET = AffineMap(0, 0, [0])


def _cell_type(element: Type) -> Type:
    """A boolean takes a byte, and a complex number two cells."""
    return IntegerType(max(element.width, 8)) if isinstance(element, IntegerType) else real_type(element)


def _cell_count(element: Type) -> int:
    return 2 if isinstance(element, ComplexType) else 1


def storage_type(tensor: ShapedType) -> MemRefType:
    return MemRefType([tensor.num_elements * _cell_count(tensor.element_type)], _cell_type(tensor.element_type))


class Buffer(NamedTuple):
    """A tensor in a one-dimensional memref, in row-major order."""

    memref: Value
    element: Type
    shape: Shape

    @property
    def strides(self) -> list[int]:
        return [stride * _cell_count(self.element) for stride in row_major_strides(self.shape)]

    def address(self, at: Index) -> AffineExpr:
        return sum((position * stride for position, stride in zip(at, self.strides, strict=True)), ZERO)

    def offset(self, starts: Iterable[Integer | None], sizes: Shape) -> Value:
        """Where a box of `sizes` begins, once it is moved from `starts` to lie inside the tensor."""
        total = Integer.constant(i64, 0)
        for start, size, limit, stride in zip(starts, sizes, self.shape, self.strides, strict=True):
            if start is not None and size < limit:
                wide = start.to(i64).maximum(0) if start.is_signed else start.to(i64).unsigned()
                total += wide.minimum(limit - size).to(i64) * stride
        return arith.IndexCastOp(index, total.value).out

    def from_offset(self, offset: Value, sizes: Shape) -> Buffer:
        """A view whose first element is at `offset`, and which reaches to the end of a box of `sizes`."""
        span = _cell_count(self.element) + sum(
            (size - 1) * step for size, step in zip(sizes, self.strides, strict=True)
        )
        span *= 0 not in sizes
        type = MemRefType([span], _cell_type(self.element), StridedLayoutAttr(DYNAMIC, [1]))
        return self._replace(
            memref=memref.SubViewOp(type, self.memref, [offset], [], [], [DYNAMIC], [span], [1]).result
        )


class Nest:
    """The body of a perfect nest. Its loops are built last, once the subscripts show which of them merge."""

    def __init__(self) -> None:
        self.body = Block()
        self.elements: dict[tuple[Value, tuple[AffineExpr, ...]], Number] = {}
        self._extents: list[int] = []
        self._subscripts: dict[Operation, LinearForm] = {}

    def counters(self, extents: Iterable[int]) -> list[AffineExpr]:
        """Adds inner loops."""
        return [self._counter(extent) for extent in extents]

    def _counter(self, extent: int) -> AffineExpr:
        if extent == 1:
            return ZERO
        self._extents.append(extent)
        return AffineDim(len(self._extents) - 1)

    def _subscripted(self, op: Operation, expr: AffineExpr) -> Operation:
        self._subscripts[op] = linear_form(expr)
        return op

    def index_value(self, expr: AffineExpr) -> Value:
        return self._subscripted(affine.AffineApplyOp(_UNSET, []), expr).results[0]

    def number(self, expr: AffineExpr, limit: int) -> Integer:
        """The value of `expr`, which is below `limit`."""
        type = i32 if limit <= 2**31 else i64
        return Integer(type, arith.IndexCastOp(type, self.index_value(expr)).result)

    def load(self, buffer: Buffer, at: Index) -> Number:
        cells = []
        for part in range(_cell_count(buffer.element)):
            load = affine.AffineLoadOp(_cell_type(buffer.element), buffer.memref, [], _UNSET)
            cells.append(self._subscripted(load, buffer.address(at) + part).result)
        if buffer.element is i1:
            return Integer(i8, *cells).compare("ne", 0)
        return Number.kind_of(buffer.element)(buffer.element, *cells)

    def store(self, number: Number, buffer: Buffer, at: Index) -> None:
        for part, cell in enumerate((number.to(i8) if number.type is i1 else number).parts):
            self._subscripted(affine.AffineStoreOp(cell, buffer.memref, [], _UNSET), buffer.address(at) + part)

    def _merged_loops(self) -> dict[AffineExpr, int]:
        """The extent for each counter that is left. One merges into the next where it only continues its steps."""
        loops: dict[AffineExpr, int] = {}
        for position, extent in enumerate(self._extents):
            outer, inner = AffineDim(max(position - 1, 0)), AffineDim(position)
            steps = (form.terms for form in self._subscripts.values())
            merges = position and all(each.get(outer, 0) == each.get(inner, 0) * extent for each in steps)
            loops[inner] = extent * loops.pop(outer) if merges else extent
        return loops

    def build(self) -> None:
        if prod(self._extents) == 0:
            for op in reversed(self.body.operations):
                op.erase()
            return
        with ExitStack() as inside:
            counters = {}
            for counter, extent in self._merged_loops().items():
                loop = builders.affine_for(0, extent)
                inside.enter_context(builders.inside(loop))
                counters[counter] = builders.induction_variable(loop)
            for op, form in self._subscripts.items():
                _set_subscript(op, form, counters)
            for op in self.body.operations:
                InsertionPoint.current().insert(op.detach())


def _set_subscript(op: Operation, form: LinearForm, counters: dict[AffineExpr, Value]) -> None:
    used = [counter for counter in counters if counter in form.terms]
    terms: dict[AffineExpr, int] = {AffineDim(position): form.terms[each] for position, each in enumerate(used)}
    op.attributes["map"] = AffineMapAttr(AffineMap(len(used), 0, [LinearForm(terms, form.constant).to_expr()]))
    op.set_operands([*op.operands, *map(counters.__getitem__, used)])


@contextmanager
def new_nest() -> Iterator[Nest]:
    """Builds the body of a nest. With no counters there is no loop, and its values can be used after it."""
    nest = Nest()
    with InsertionPoint(nest.body):
        yield nest
    nest.build()
