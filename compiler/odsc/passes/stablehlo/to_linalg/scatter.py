"""The rule for scatter: a loop over its windows, or on a GPU over all its updates at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ods_dialects import arith, bufferization, memref, stablehlo
from odsc.dialects._utils.builders import as_index, inside, scf_if
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects._utils.tensors import element_of, others, pick, returned
from odsc.passes.linalg.loops import inside_parallel
from odsc.passes.linalg.sizes import add
from odsc.passes.scalar.numbers import Integer, Number
from odsc.passes.stablehlo.to_linalg.generic import Generic, generate
from odsc.passes.stablehlo.to_linalg.legalizer import RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.reordering import for_each, put_back
from odsc.passes.stablehlo.to_linalg.tensors import Tensor, clamped, from_cells, squeezed, to_cells
from odsc.target import Gpu
from odsgen.ir import Block, ComplexType, FloatType, InsertionPoint, MemRefType, Operation, Type, Value, i1, i64

_IN_ANY_ORDER = (stablehlo.AddOp, stablehlo.MulOp, stablehlo.MaxOp, stablehlo.MinOp, stablehlo.AndOp, stablehlo.OrOp)


def _converted(tensor: Tensor, element: Type) -> Tensor:
    if tensor.element is element:
        return tensor
    return generate(tensor.shape, element, lambda generic, at: generic.read(tensor, at).to(element))


def _placed(rank: int, axes: Iterable[int], items: Iterable[Any], default: int) -> list[Any]:
    given = dict(zip(axes, items, strict=True))
    return [given.get(axis, default) for axis in range(rank)]


class _Windows:
    """Where the updates go."""

    def __init__(self, op: stablehlo.ScatterOp, input: Tensor, starts: Tensor, updates: Tensor) -> None:
        self._numbers = numbers = op.scatter_dimension_numbers
        self._limits, self._starts, self._rank = input.shape, starts, len(updates.shape)
        self._windowed = others(len(input.shape), numbers.inserted_window_dims, numbers.input_batching_dims)
        self.batch = others(self._rank, numbers.update_window_dims)  # the dimensions of the updates that count windows
        self.shape = tuple(self.in_input(updates.shape, 1))

    def in_input(self, in_updates: Sequence[Any], default: int) -> list[Any]:
        """The items for the dimensions of a window."""
        return _placed(len(self._limits), self._windowed, pick(in_updates, self._numbers.update_window_dims), default)

    def start(self, at: Sequence[Mixed]) -> tuple[list[Mixed], Integer]:
        """Where a window begins once it is moved inside, and whether it was wholly inside before."""
        numbers, vector = self._numbers, self._numbers.index_vector_dim
        paired = [axis - 1 if axis > vector else axis for axis in numbers.scatter_indices_batching_dims]
        offsets = _placed(len(self._limits), numbers.input_batching_dims, pick(at, paired), 0)
        is_inside = Integer.constant(i1, 1)
        for component, axis in enumerate(numbers.scatter_dims_to_operand_dims):
            start = self._starts.extract([*at[:vector], component, *at[vector:]][: len(self._starts.shape)])
            last = self._limits[axis] - self.shape[axis]
            is_inside &= start.to(i64).unsigned() <= last
            offsets[axis] = clamped(start, last)
        return offsets, is_inside

    def of(self, updates: Tensor, at: Sequence[Mixed]) -> Tensor:
        sizes = tuple(1 if axis in self.batch else size for axis, size in enumerate(updates.shape))
        return updates.extract_slice(_placed(self._rank, self.batch, at, 0), sizes).reshape(self.shape)


@RULES(stablehlo.ScatterOp)
def _scatter(legalizer: Legalizer, op: stablehlo.ScatterOp, *operands: Tensor) -> Sequence[Tensor]:
    """One window at a time, in order. A window that is not wholly inside changes nothing."""
    count = len(op.results)
    inputs, updates = list(map(_converted, operands[:count], map(element_of, op.results))), operands[count + 1 :]
    if 0 in updates[0].shape:
        return inputs
    windows = _Windows(op, inputs[0], operands[count], updates[0])
    if (gpu := legalizer.target.gpu) and _can_share(op, inputs, gpu):
        return [_scatter_at_once(legalizer, op, inputs[0], updates[0], windows)]

    def update(at: list[Mixed], totals: Sequence[Tensor]) -> list[Tensor]:
        offsets, is_inside = windows.start(at)
        terms, generic = [windows.of(each, at) for each in updates], Generic()
        within = generic.loops(windows.shape)

        def combine() -> list[Number]:
            olds = list(map(generic.total, range(count)))
            news = [generic.read(term, within).to(old.type) for term, old in zip(terms, olds, strict=True)]
            combined = legalizer.apply(op.update_computation, olds + news)
            return [new.choose(is_inside, old) for new, old in zip(combined, olds, strict=True)]

        parts = generic.run([(total.extract_slice(offsets, windows.shape), within) for total in totals], combine)
        return [put_back(part, total, offsets) for total, part in zip(totals, parts, strict=True)]

    return for_each(pick(updates[0].shape, windows.batch), inputs, update)


def _combiner(op: stablehlo.ScatterOp) -> Operation | None:
    """The one op of its body, if that takes the old element and the update."""
    body, combiner = op.update_computation.entry, returned(op.update_computation)[0].defining_op
    return combiner if combiner and set(combiner.operands) == set(body.arguments) else None


def _can_share(op: stablehlo.ScatterOp, inputs: Sequence[Tensor], gpu: Gpu) -> bool:
    """Whether no two updates meet, or else the device has atomics for them and their order hardly matters."""
    element = inputs[0].element
    if len(inputs) > 1 or isinstance(element, ComplexType) or not squeezed(inputs[0].shape, inputs[0].shape):
        return False
    has_atomics = bit_width(element) == 32 or (bit_width(element) == 64 and "64-bit atomics" not in gpu.lacks)
    return bool(op.unique_indices) or (has_atomics and isinstance(_combiner(op), _IN_ANY_ORDER))


def _scatter_at_once(
    legalizer: Legalizer, op: stablehlo.ScatterOp, input: Tensor, updates: Tensor, windows: _Windows
) -> Tensor:
    """No op on tensors writes where its operands say in parallel, so this one works on a buffer."""
    (cells,), element = input.materialized(), input.element
    buffer = bufferization.ToBufferOp(MemRefType(squeezed(input.shape, input.shape), element_of(cells)), cells).buffer
    with inside_parallel(updates.shape or [1]) as ivs:
        at = ivs[: len(updates.shape)]
        offsets, is_inside = windows.start(pick(at, windows.batch))
        indices = list(map(as_index, squeezed(map(add, offsets, windows.in_input(at, 0)), input.shape)))
        update = updates.extract(at).to(element)

        def combined(old: Value) -> Value:
            return to_cells(legalizer.apply(op.update_computation, [from_cells(element, [old]), update])[0])[0]

        with inside(scf_if(is_inside.value)):
            if op.unique_indices:
                memref.StoreOp(combined(memref.LoadOp(buffer, indices).result), buffer, indices)
            elif isinstance(_combiner(op), stablehlo.AddOp):
                kind = arith.AtomicRMWKind.addf if isinstance(element, FloatType) else arith.AtomicRMWKind.addi
                memref.AtomicRMWOp(kind, update.value, buffer, indices)
            else:
                body = memref.GenericAtomicRMWOp(buffer, indices).regions[0].append(Block([element_of(cells)]))
                with InsertionPoint(body):
                    memref.AtomicYieldOp(combined(body.arguments[0]))
    result = bufferization.ToTensorOp(cells.type, buffer, restrict=True, writable=True).result
    return Tensor.of(input.shape, element, [result])
