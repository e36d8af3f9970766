"""Walks a block of tensor ops, and builds the loops that store those results that need a buffer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from ods_dialects import memref, stablehlo
from odsc.codegen.targets import Target
from odsc.dialects.stablehlo.tensors import bit_width, element_of, shape_of, tensor_like, uniform_value
from odsc.passes.graph.extensions import has_kernels, kernel_for
from odsc.passes.graph.lowering.elementwise import compute
from odsc.passes.graph.lowering.fusion import is_fusible, stored_values
from odsc.passes.graph.lowering.nests import Buffer, Index, Nest, new_nest, storage_type
from odsc.passes.graph.lowering.views import VIEWS, broadcast_index
from odsc.passes.graph.numbers import Integer, Number
from odsgen.ir import AffineConstant, Block, DenseElementsAttr, IntegerType, Operation, Value, located_at

Lowering = TypeVar("Lowering", bound=Callable[..., None])

_ALIGNMENT = 64

LOWERINGS: dict[type[Operation], Callable[[Emitter, Any], None]] = {}


def lowers(*ops: type[Operation]) -> Callable[[Lowering], Lowering]:
    """Decorates `lower(emitter, op)`, which gives each result of the op a buffer and fills it."""

    def register(lower: Lowering) -> Lowering:
        LOWERINGS.update(dict.fromkeys(ops, lower))
        return lower

    return register


def buffer_for(tensor: Value, cells: Value) -> Buffer:
    return Buffer(cells, element_of(tensor), shape_of(tensor))


class Emitter:
    """Lowers one function. Only the op that defines a tensor writes to its buffer, unless it is carried by a loop."""

    def __init__(self, body: Block, target: Target, global_for: Callable[[DenseElementsAttr], Value]) -> None:
        self.target = target
        self.global_for = global_for
        self.buffers: dict[Value, Buffer] = {}
        self._stored = stored_values(body)
        self._destinations: dict[Value, Value] = {}
        self._temporaries: list[Value] = []

    # Blocks

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Frees, at its end, the buffers that were allocated inside it."""
        outer, self._temporaries = self._temporaries, []
        yield
        for temporary in self._temporaries:
            memref.DeallocOp(temporary)
        self._temporaries = outer

    def lower_ops(self, ops: Sequence[Operation]) -> None:
        for op in ops:
            with located_at(op):
                if not is_fusible(op) or (isinstance(op, stablehlo.ReshapeOp) and op.result in self._stored):
                    LOWERINGS[type(op)](self, op)
                elif op.result in self._stored:
                    buffer = self.allocate(op.result)
                    self.write(op.result, buffer)
                    self.buffers[op.result] = buffer

    def lower_into(self, ops: Sequence[Operation], results: Sequence[Value], outputs: Sequence[Buffer]) -> None:
        """Lowers `ops`, so that `results` end up in `outputs`. Where it can, it computes them right there."""
        local = set(ops)
        for result, output in zip(results, outputs, strict=True):
            while isinstance(op := result.defining_op, stablehlo.ReshapeOp) and op in local:
                self._stored.add(result)
                result = op.operand
            if result.defining_op in local:
                self._stored.add(result)
                self._destinations.setdefault(result, output.memref)
        self.lower_ops(ops)
        for result, output in zip(results, outputs, strict=True):
            self.write(result, output)

    # Buffers

    def temporary(self, like: Value) -> Buffer:
        cells = memref.AllocOp(storage_type(tensor_like(like)), [], [], alignment=_ALIGNMENT).result
        self._temporaries.append(cells)
        return buffer_for(like, cells)

    def allocate(self, tensor: Value) -> Buffer:
        """The memory that `tensor` is to be stored in."""
        return (
            buffer_for(tensor, self._destinations[tensor]) if tensor in self._destinations else self.temporary(tensor)
        )

    def define(self, tensor: Value) -> Buffer:
        """The buffer that the caller fills, and from which `tensor` is read from now on."""
        self.buffers[tensor] = self.allocate(tensor)
        return self.buffers[tensor]

    def stored(self, tensor: Value) -> Buffer:
        """A buffer that holds `tensor`, and that the caller must not write to."""
        return self.buffers.get(tensor) or self.copy(tensor)

    def copy(self, tensor: Value) -> Buffer:
        buffer = self.temporary(tensor)
        self.write(tensor, buffer)
        return buffer

    def write(self, tensor: Value, buffer: Buffer) -> None:
        """Stores `tensor` in `buffer`, unless it is there. A scalar fills any shape."""
        if self.buffers.get(tensor) != buffer:
            with new_nest() as nest:
                at = nest.counters(buffer.shape)
                nest.store(self.read(nest, tensor, at if shape_of(tensor) else ()).to(buffer.element), buffer, at)

    # Elements

    def scalar(self, tensor: Value) -> Any:
        with new_nest() as nest:
            return self.read(nest, tensor, ())

    def read(self, nest: Nest, tensor: Value, at: Index) -> Any:
        """One element, which is loaded or else computed in the nest."""
        key = tensor, tuple(at)
        if key not in nest.elements:
            if tensor in self.buffers:
                nest.elements[key] = nest.load(self.buffers[tensor], at)
            else:
                assert tensor.defining_op is not None
                with located_at(tensor.defining_op):
                    nest.elements[key] = self._element(nest, tensor.defining_op, at)
        return nest.elements[key]

    def _element(self, nest: Nest, op: Operation, at: Index) -> Any:
        element = element_of(op.result)
        if type(op) in VIEWS:
            return self.read(nest, op.operands[0], list(VIEWS[type(op)](op, at)))
        if isinstance(op, stablehlo.ConstantOp):
            return _constant(op)
        if isinstance(op, stablehlo.IotaOp):
            return nest.number(at[op.iota_dimension], shape_of(op.result)[op.iota_dimension]).to(element)
        if isinstance(op, stablehlo.BitcastConvertOp):
            return self._bitcast(nest, op, at)
        numbers = [self.read(nest, operand, broadcast_index(at, shape_of(operand))) for operand in op.operands]
        if not has_kernels(op):
            return compute(op, *numbers)
        kernel = kernel_for(op, self.target)
        result = kernel.compute(op, *numbers)
        if not isinstance(result, Number) or result.type is not element:
            raise op.op_error(f"has the kernel {kernel.compute.__name__}, which does not give a number of '{element}'")
        return result

    def _bitcast(self, nest: Nest, op: stablehlo.BitcastConvertOp, at: Index) -> Any:
        """The first piece of a wide element is its lowest."""
        source, target = element_of(op.operand), element_of(op.result)
        have, want = bit_width(source), bit_width(target)
        if source is target:
            return self.read(nest, op.operand, at)
        if have > want:
            bits = self.read(nest, op.operand, at[:-1]).bits()
            return (bits >> nest.number(at[-1] * want, have).to(bits.type)).to(IntegerType(want)).reinterpreted(target)
        places = [[*at, AffineConstant(piece)] for piece in range(want // have)] if have < want else [at]
        pieces = [self.read(nest, op.operand, place).bits().unsigned().to(IntegerType(want)) for place in places]
        return sum((piece << have * count for count, piece in enumerate(pieces[1:], 1)), pieces[0]).reinterpreted(
            target
        )


def _constant(op: stablehlo.ConstantOp) -> Any:
    element, number = element_of(op.result), uniform_value(op.result)
    if isinstance(number, float) and number != number:  # a Python float would not keep the bits of a NaN
        bits = int.from_bytes(op.attributes["value"].data, "little")  # type: ignore[attr-defined]
        return Integer.constant(IntegerType(bit_width(element)), bits).reinterpreted(element)
    return Number.kind_of(element).constant(element, number)
