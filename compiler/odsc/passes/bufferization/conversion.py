"""Rewrites each op on tensors as one on the buffers that the placement has chosen."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from ods_dialects import arith, bufferization, func, memref, tensor
from odsc.dialects._utils.builders import index_constant
from odsc.dialects._utils.region_rewrites import drop_results, recreate, without
from odsc.dialects._utils.reshapes import reassociation
from odsc.dialects._utils.slices import window
from odsc.dialects._utils.static_values import mixed
from odsc.dialects._utils.tensors import element_of
from odsc.dialects.linalg.structured import is_structured, shape_of
from odsc.dialects.memref.layouts import collapsed_type, expanded_type, memref_type, strides_and_offset
from odsc.dialects.tensor.shapes import kept_dims
from odsc.passes.analysis.channels import CHOICES, LOOPS, Channel, blocks_in_order, channels_into, channels_of
from odsc.passes.bufferization.buffers import allocate, buffer_type, conformed, contiguous, copy_of, subview
from odsc.passes.bufferization.placement import Placement, statement_of
from odsc.passes.bufferization.roles import FUNCTION_BOUNDARY, destinations, is_tensor
from odsc.passes.transforms.extract import numbered_names
from odsc.rules import Rules
from odsgen.ir import (
    DYNAMIC,
    Attribute,
    Block,
    BlockArgument,
    DenseArrayAttr,
    FunctionType,
    InsertionPoint,
    MemRefType,
    Operation,
    RankedTensorType,
    SymbolTables,
    TypeAttr,
    Value,
    located_at,
    traits,
)
from odsgen.ir.operation import ancestors
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.symbols import nearest_symbol_table

# A rule gets the op and its operands as buffers. It gives a value for each result that is not an update in place.
_RULES = Rules[Callable[..., Sequence[Value]]]()
_SAME_ON_MEMREFS = frozenset({"vector.transfer_read", "vector.transfer_write", "vector.gather", "vector.scatter"})
_STRUCTURE = CHOICES | LOOPS | {"scf.forall"}


def can_convert(op: Operation) -> bool:
    """Whether it has a form on memrefs that needs no change to a function's type."""
    if op.has_trait(traits.Terminator):
        return bool(op.successors) or (op.parent is not None and op.parent.OPERATION_NAME in _STRUCTURE)
    name = op.OPERATION_NAME
    return name in _RULES.table or name in _SAME_ON_MEMREFS or name in _STRUCTURE or is_structured(op)


class Converter:
    def __init__(self, placement: Placement, is_converted: Callable[[Operation], bool], any_layout: bool) -> None:
        self.placement = placement
        self._is_converted = is_converted
        self._any_layout = any_layout  # of a function's arguments
        self._buffers: dict[Value, Value] = {}
        self._replaced: list[Operation] = []
        self._shared: dict[Operation, list[Channel]] = {}
        self._globals: dict[tuple[Operation, Attribute], str] = {}
        self._names: dict[Operation, set[str]] = {}

    def convert(self, top: Operation) -> None:
        self._convert(top)
        for channels in self._shared.values():
            _drop_sources(channels)
        for op in reversed(self._replaced):
            op.erase()
        for op, channels in self._shared.items():
            _drop_targets(op, channels)

    def _buffer(self, value: Value) -> Value:
        storage = self.placement.storage.get(value)
        return self._buffers[storage.view] if storage else value

    def _retype(self, value: Value, *, any_layout: bool = False) -> None:
        value.type = buffer_type(value.type, any_layout=any_layout)
        self._buffers[value] = value

    def _convert(self, op: Operation) -> None:
        has_tensors = any(value in self.placement.storage for value in (*op.operands, *op.results))
        for channel in channels_of(op):
            self._open(op, channel)
        if isinstance(op, func.FuncOp) and self._is_converted(op):
            self._convert_signature(op)
        for block in (block for region in op.regions for block in blocks_in_order(region)):
            self._convert_block(block)
        if has_tensors:
            with InsertionPoint(statement_of(op)), located_at(op):
                self._convert_op(op)

    def _convert_block(self, block: Block) -> None:
        for channel in channels_into(block):
            if is_tensor(channel.targets[0]):
                self._retype(channel.targets[0])
        ops = block.operations
        for argument in block.arguments:
            if is_tensor(argument) and self.placement.storage[argument].view is argument:
                with InsertionPoint.at_block_begin(block), located_at(block.parent_op or ops[0]):
                    self._wrap(argument)
        for op in ops:
            self._convert(op)

    def _open(self, op: Operation, channel: Channel) -> None:
        """A channel that owns its buffers carries memrefs. Any other is no longer needed."""
        storage = self.placement.storage.get(first := channel.targets[0])
        if storage and storage.view is first:
            for target in channel.targets:
                self._retype(target)
        elif storage:
            self._shared.setdefault(op, []).append(channel)

    def _convert_signature(self, function: func.FuncOp) -> None:
        inputs = [buffer_type(type, any_layout=self._any_layout) for type in function.function_type.inputs]
        results = map(buffer_type, function.function_type.results)
        function.attributes["function_type"] = TypeAttr(FunctionType(inputs, results))
        for argument in filter(is_tensor, function.body.entry.arguments if function.body.blocks else ()):
            self._retype(argument, any_layout=self._any_layout)

    def _wrap(self, value: Value) -> None:
        """For a tensor that stays one."""
        type = buffer_type(value.type, any_layout=True)
        self._buffers[value] = bufferization.ToBufferOp(type, value, read_only=True).buffer

    def _convert_op(self, op: Operation) -> None:
        operands = list(map(self._buffer, op.operands))
        if not self._is_converted(op):
            self._keep_on_tensors(op, operands)
        elif rule := _RULES.table.get(op.OPERATION_NAME):
            self._replace(op, rule(self, op, *operands))
        elif op.OPERATION_NAME in _SAME_ON_MEMREFS or is_structured(op):
            types = [result.type for result in op.results if not is_tensor(result)]
            with InsertionPoint(op):
                self._replace(op, recreate(op, operands, types).results)
        else:
            self._pass_on(op, operands)

    def _replace(self, op: Operation, values: Sequence[Value]) -> None:
        for result, value in zip([] if destinations(op) else op.results, values, strict=True):
            if is_tensor(result):
                self._buffers[result] = value
            else:
                result.replace_all_uses_with(value)
        self._replaced.append(op)

    def _pass_on(self, op: Operation, operands: Sequence[Value]) -> None:
        """For calls, terminators and loops, which only hand their operands to something else."""
        shared = {
            use for each in (op, op.parent) for channel in self._shared.get(each or op, ()) for use in channel.sources
        }
        any_layout = isinstance(op, func.CallOp) and self._any_layout
        for position, (old, buffer) in enumerate(zip(op.operands, operands, strict=True)):
            if old in self.placement.storage and (op, position) not in shared:
                type = buffer.type
                whole = RankedTensorType(type.shape, type.element_type) if isinstance(type, MemRefType) else type
                op.set_operand(position, conformed(buffer, buffer_type(whole, any_layout=any_layout)))
        for result in filter(is_tensor, op.results) if isinstance(op, FUNCTION_BOUNDARY) else ():
            self._retype(result)

    def _keep_on_tensors(self, op: Operation, operands: Sequence[Value]) -> None:
        for position, (old, buffer) in enumerate(zip(op.operands, operands, strict=True)):
            if old in self.placement.storage:
                type = buffer.type
                whole = RankedTensorType(type.shape, type.element_type) if isinstance(type, MemRefType) else old.type
                op.set_operand(position, bufferization.ToTensorOp(whole, buffer).result)
        for result in filter(is_tensor, op.results):
            with InsertionPoint.after(op):
                self._wrap(result)

    def constant(self, op: arith.ConstantOp) -> Value:
        table, type = nearest_symbol_table(op), MemRefType(shape_of(op.result), element_of(op.result))
        if table is None:
            raise op.op_error("has no module around it, in which to define its elements")
        if (table, op.value) not in self._globals:
            taken = self._names.setdefault(table, set(SymbolTables().symbols(table)))
            name = next(numbered_names("__constant", taken, start=len(taken)))
            where = InsertionPoint(next(each for each in (op, *ancestors(op)) if each.parent is table))
            memref.GlobalOp(name, type, sym_visibility="private", initial_value=op.value, constant=True, ip=where)
            taken.add(name)
            self._globals[table, op.value] = name
        return memref.GetGlobalOp(type, self._globals[table, op.value]).result


def _drop_sources(channels: Sequence[Channel]) -> None:
    uses = [use for channel in channels for use in channel.sources]
    for user in dict.fromkeys(use.op for use in uses):
        positions = {use.position for use in uses if use.op is user}
        user.set_operands(without(user.operands, positions))
        if isinstance(sizes := user.attributes.get("operandSegmentSizes"), DenseArrayAttr):
            *others, carried = sizes.values
            user.attributes["operandSegmentSizes"] = DenseArrayAttr(
                sizes.element_type, [*others, carried - len(positions)]
            )


def _drop_targets(op: Operation, channels: Sequence[Channel]) -> None:
    targets = [target for channel in channels for target in channel.targets]
    for target in targets:
        if isinstance(target, BlockArgument):
            target.owner.erase_argument(target.index)
    with InsertionPoint(op):
        drop_results(op, {result.index for result in op.results if result in targets}, Rewriter())


# New tensors


@_RULES(arith.ConstantOp)
def _constant(converter: Converter, op: arith.ConstantOp) -> list[Value]:
    return [converter.constant(op)]


@_RULES(tensor.EmptyOp)
def _empty(_: Converter, op: tensor.EmptyOp, *sizes: Value) -> list[Value]:
    return [allocate(mixed(shape_of(op.result), sizes), element_of(op.result))]


@_RULES(bufferization.AllocTensorOp)
def _alloc_tensor(_: Converter, op: bufferization.AllocTensorOp, *operands: Value) -> list[Value]:
    if op.copy is not None:
        return [copy_of(operands[0], op.memory_space)]
    return [allocate(mixed(shape_of(op.result), op.dynamic_sizes), element_of(op.result), op.memory_space)]


@_RULES(tensor.FromElementsOp)
def _from_elements(_: Converter, op: tensor.FromElementsOp, *elements: Value) -> list[Value]:
    shape = shape_of(op.result)
    buffer = allocate(shape, element_of(op.result))
    numbers = [index_constant(it) for it in range(max(shape, default=0))]
    for element, subscripts in zip(elements, itertools.product(*(numbers[:size] for size in shape)), strict=True):
        memref.StoreOp(element, buffer, subscripts)
    return [buffer]


@_RULES(bufferization.ToTensorOp)
def _to_tensor(_: Converter, op: bufferization.ToTensorOp, buffer: Value) -> list[Value]:
    """Without `restrict`, the memory may change while the tensor is still needed."""
    return [buffer if op.restrict or not isinstance(buffer.type, MemRefType) else copy_of(buffer)]


# Elements and sizes


@_RULES(tensor.DimOp)
def _dim(_: Converter, op: Operation, buffer: Value, dimension: Value) -> Sequence[Value]:
    return memref.DimOp(buffer, dimension).results


@_RULES(tensor.RankOp)
def _rank(_: Converter, op: Operation, buffer: Value) -> Sequence[Value]:
    return memref.RankOp(buffer).results


@_RULES(tensor.ExtractOp)
def _extract(_: Converter, op: Operation, buffer: Value, *indices: Value) -> Sequence[Value]:
    return memref.LoadOp(buffer, indices).results


@_RULES(tensor.InsertOp)
def _insert(_: Converter, op: Operation, element: Value, buffer: Value, *indices: Value) -> Sequence[Value]:
    return memref.StoreOp(element, buffer, indices).results


# Views


@_RULES(tensor.ExtractSliceOp)
def _extract_slice(_: Converter, op: tensor.ExtractSliceOp, buffer: Value, *lists: Value) -> list[Value]:
    return [subview(buffer, window(op), kept_dims(op))]


@_RULES(tensor.CastOp)
def _cast(_: Converter, op: tensor.CastOp, buffer: Value) -> list[Value]:
    if isinstance(buffer.type, MemRefType) and isinstance(op.dest.type, RankedTensorType):
        return [memref.CastOp(buffer.type.with_shape(op.dest.type.shape), buffer).dest]
    return [conformed(buffer, buffer_type(op.dest.type))]


@_RULES(tensor.ExpandShapeOp)
def _expand(_: Converter, op: tensor.ExpandShapeOp, buffer: Value, *sizes: Value) -> list[Value]:
    groups = reassociation(op)
    type = expanded_type(memref_type(buffer), shape_of(op.result), groups)
    return [memref.ExpandShapeOp(type, buffer, groups, sizes, op.static_output_shape).result]


@_RULES(tensor.CollapseShapeOp)
def _collapse(_: Converter, op: tensor.CollapseShapeOp, buffer: Value) -> list[Value]:
    groups, shape, source = reassociation(op), shape_of(op.result), memref_type(buffer)
    if DYNAMIC in (*source.shape, *strides_and_offset(source)[0]) or not collapsed_type(source, shape, groups):
        buffer = contiguous(buffer)
    type = collapsed_type(memref_type(buffer), shape, groups)
    assert type is not None
    return [memref.CollapseShapeOp(type, buffer, groups).result]


@_RULES(tensor.ReshapeOp)
def _reshape(_: Converter, op: tensor.ReshapeOp, buffer: Value, shape: Value) -> list[Value]:
    return [memref.ReshapeOp(buffer_type(op.result.type), contiguous(buffer), contiguous(shape)).result]


# Copies


@_RULES(tensor.InsertSliceOp, tensor.ParallelInsertSliceOp)
def _insert_slice(converter: Converter, op: Any, source: Value, dest: Value, *lists: Value) -> list[Value]:
    if not converter.placement.is_already_inserted(op):
        memref.CopyOp(source, subview(dest, window(op), kept_dims(op)))
    return []


@_RULES(bufferization.MaterializeInDestinationOp)
def _materialize(_: Converter, op: Operation, source: Value, dest: Value) -> list[Value]:
    if source is not dest:
        memref.CopyOp(source, dest)
    return []


@_RULES(bufferization.ToBufferOp)
def _to_buffer(_: Converter, op: bufferization.ToBufferOp, buffer: Value) -> list[Value]:
    return [conformed(buffer, op.buffer.type)]


@_RULES(bufferization.DeallocTensorOp)
def _dealloc_tensor(_: Converter, op: Operation, buffer: Value) -> list[Value]:
    """Other tensors may lie in the buffer, so it is left to the pass that frees them all."""
    return []
