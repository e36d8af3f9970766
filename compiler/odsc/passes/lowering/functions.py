"""The func dialect in MLIR's calling convention: a memref goes in as its fields, several results out as one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ods_dialects import func, llvm
from odsc.dialects.llvm.builders import build_call
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.descriptors import field_positions, field_types, word_count
from odsc.passes.lowering.memory import copy_bytes
from odsc.passes.lowering.symbols import ModuleSymbols, call_c, free, malloc
from odsc.passes.lowering.types import UNRANKED_DESCRIPTOR, llvm_type, pointer, void
from odsgen.ir import (
    ArrayAttr,
    BaseMemRefType,
    Block,
    DictionaryAttr,
    FunctionType,
    InsertionPoint,
    IntegerAttr,
    MemRefType,
    Operation,
    Type,
    UnitAttr,
    UnrankedMemRefType,
    Value,
    i8,
    i64,
)
from odsgen.ir.symbols import symbol_visibility
from odsgen.ir.syntax.functions import attribute_dictionaries

lowers = Lowerings()

# On a call whose first two arguments bound a loop: that many threads may each run a part of it.
THREADS = "odsc.threads"


def _parameter_types(type: Type) -> list[Type]:
    return field_types(type) if isinstance(type, BaseMemRefType) else [llvm_type(type)]


def packed_result_type(results: Sequence[Type]) -> Type | None:
    types = tuple(map(llvm_type, results))
    return llvm.LLVMStructType(types) if len(types) > 1 else next(iter(types), None)


def expand_arguments(types: Sequence[Type], values: Sequence[Value]) -> list[Value]:
    arguments: list[Value] = []
    for type, value in zip(types, values, strict=True):
        if isinstance(type, BaseMemRefType):
            arguments += [emit.member(value, *position) for position in field_positions(type)]
        else:
            arguments.append(value)
    return arguments


def unpack_results(call: Operation, count: int) -> list[Value]:
    return [emit.member(call.results[0], number) for number in range(count)] if count > 1 else list(call.results)


def _receive(block: Block, type: Type) -> Value:
    """Adds the parameters for one argument, and puts them back together."""
    fields = [block.add_argument(parameter) for parameter in _parameter_types(type)]
    if isinstance(type, BaseMemRefType):
        return emit.structure(llvm_type(type), fields, field_positions(type))
    return fields[0]


def _parameter_attributes(op: func.FuncOp) -> ArrayAttr | None:
    """LLVM's attributes of each argument. Those of a memref describe its aligned pointer."""
    found: list[DictionaryAttr] = []
    inputs, empty = op.function_type.inputs, DictionaryAttr({})
    for type, attributes in zip(inputs, attribute_dictionaries(op, "arg_attrs", len(inputs)), strict=True):
        kept = DictionaryAttr({name: value for name, value in attributes.items() if name.startswith("llvm.")})
        described = 1 if isinstance(type, MemRefType) else None if isinstance(type, UnrankedMemRefType) else 0
        found += [kept if n == described else empty for n in range(len(_parameter_types(type)))]
    return ArrayAttr(found) if any(map(len, found)) else None


@lowers(func.FuncOp)
def _function(op: func.FuncOp, operands: Sequence[Value], conversion: Conversion) -> None:
    type = op.function_type
    parameters = tuple(parameter for input in type.inputs for parameter in _parameter_types(input))
    is_variadic = bool(getattr(op.attributes.get("func.varargs"), "value", False))
    is_local = bool(op.body.blocks) and symbol_visibility(op) != "public"
    lowered = llvm.LLVMFuncOp(
        op.sym_name,
        llvm.LLVMFunctionType(packed_result_type(type.results) or void, parameters, is_variadic),
        linkage=llvm.LinkageAttr(llvm.Linkage.Internal if is_local else llvm.Linkage.External),
        sym_visibility=op.sym_visibility,
        arg_attrs=_parameter_attributes(op),
        no_inline=op.no_inline,
    )
    lowered.attributes |= {name: value for name, value in op.attributes.items() if name not in op.INHERENT}
    if op.body.blocks:
        move_body(op, lowered, conversion, _receive)
    if "llvm.emit_c_interface" in op.attributes:
        (_export_to_c if lowered.body.blocks else _import_from_c)(lowered, type)


def move_body(
    op: Operation, lowered: llvm.LLVMFuncOp, conversion: Conversion, receive: Callable[[Block, Type], Value]
) -> None:
    """`receive` adds the parameters for one argument to the entry block, and gives what stands for it."""
    lowered.body.set_blocks(op.regions[0].take_blocks())
    entry = lowered.body.entry
    whole, entry.arguments = entry.arguments, []
    with InsertionPoint.at_block_begin(entry):
        for old in whole:
            conversion.replace(old, receive(entry, old.type))
    for block, predecessors in lowered.body.predecessors().items():
        if not predecessors:  # the others are retyped with the branches that reach them
            conversion.retype_arguments(block)


def _c_interface(lowered: llvm.LLVMFuncOp, type: FunctionType) -> llvm.LLVMFuncOp:
    """Declares `_mlir_ciface_NAME`, which takes memrefs, and any structure that it returns, by address."""
    parameters = [pointer if isinstance(input, BaseMemRefType) else llvm_type(input) for input in type.inputs]
    result = lowered.function_type.return_type
    if isinstance(result, llvm.LLVMStructType):
        result, parameters = void, [pointer, *parameters]
    return llvm.LLVMFuncOp(f"_mlir_ciface_{lowered.sym_name}", llvm.LLVMFunctionType(result, tuple(parameters), False))


def _export_to_c(lowered: llvm.LLVMFuncOp, type: FunctionType) -> None:
    wrapper, result_type = _c_interface(lowered, type), packed_result_type(type.results)
    with InsertionPoint(entry := wrapper.body.append(Block(wrapper.function_type.params))):
        given = entry.arguments[len(entry.arguments) - len(type.inputs) :]
        arguments = [
            llvm.LoadOp(llvm_type(input), value).res if isinstance(input, BaseMemRefType) else value
            for input, value in zip(type.inputs, given, strict=True)
        ]
        result = build_call(result_type, expand_arguments(type.inputs, arguments), callee=lowered.sym_name).result
        if result is not None and isinstance(result_type, llvm.LLVMStructType):
            llvm.StoreOp(result, entry.arguments[0])
            result = None
        llvm.ReturnOp(arg=result)


def _import_from_c(lowered: llvm.LLVMFuncOp, type: FunctionType) -> None:
    callee, result_type = _c_interface(lowered, type).sym_name, packed_result_type(type.results)
    lowered.attributes["linkage"] = llvm.LinkageAttr(llvm.Linkage.Private)
    with InsertionPoint(entry := lowered.body.append(Block())):
        received = [(input, _receive(entry, input)) for input in type.inputs]
        arguments = [emit.spill(value) if isinstance(input, BaseMemRefType) else value for input, value in received]
        if isinstance(result_type, llvm.LLVMStructType):
            slot = llvm.AllocaOp(pointer, emit.as_value(1), result_type).res
            build_call(None, [slot, *arguments], callee=callee)
            llvm.ReturnOp(arg=llvm.LoadOp(result_type, slot))
        else:
            llvm.ReturnOp(arg=build_call(result_type, arguments, callee=callee).result)


def _move_descriptor(unranked: Value, allocate: Callable[[Value], Value]) -> Value:
    """An unranked memref points into its function's stack, so it crosses a return on the heap."""
    rank = emit.member(unranked, 0)
    size = emit.as_value(emit.multiply(word_count(rank), 8))
    copy = allocate(size)
    copy_bytes(copy, emit.member(unranked, 1), size)
    return emit.structure(UNRANKED_DESCRIPTOR, [rank, copy])


@lowers(func.ReturnOp)
def _return(op: func.ReturnOp, operands: Sequence[Value], _: Conversion) -> None:
    values = [
        _move_descriptor(value, malloc) if isinstance(old.type, UnrankedMemRefType) else value
        for old, value in zip(op.operands, operands, strict=True)
    ]
    if len(values) > 1:
        values = [emit.structure(llvm.LLVMStructType(tuple(value.type for value in values)), values)]
    llvm.ReturnOp(arg=next(iter(values), None))


@lowers(func.CallOp, func.CallIndirectOp)
def _call(op: func.CallOp | func.CallIndirectOp, operands: Sequence[Value], _: Conversion) -> list[Value]:
    arguments = expand_arguments([operand.type for operand in op.operands], operands)
    callee = op.callee if isinstance(op, func.CallOp) else None
    threads = op.attributes.get(THREADS)
    if callee and isinstance(threads, IntegerAttr) and ModuleSymbols.current().use_runtime:
        _call_on_threads(callee, arguments, threads.value)
        return []
    result_type = packed_result_type([result.type for result in op.results])
    call = build_call(result_type, arguments, callee=callee)
    if "no_inline" in op.attributes:
        call.attributes["no_inline"] = UnitAttr()
    results = unpack_results(call, len(op.results))
    for number, result in enumerate(op.results):
        if isinstance(result.type, UnrankedMemRefType):
            on_heap = results[number]
            results[number] = _move_descriptor(on_heap, lambda size: llvm.AllocaOp(pointer, size, i8, alignment=8).res)
            free(emit.member(on_heap, 1))
    return results


def _call_on_threads(callee: str, arguments: Sequence[Value], threads: int) -> None:
    """Hands the thread pool a task that runs any part of the range, with the other arguments in a structure."""
    begin, end, *captured = arguments
    closure_type = llvm.LLVMStructType((i64, *(value.type for value in captured)))

    def run_part(closure: Value, first: Value, last: Value) -> None:
        start, *rest = (emit.member(llvm.LoadOp(closure_type, closure).res, n) for n in range(len(closure_type.body)))
        build_call(None, [llvm.AddOp(start, first), llvm.AddOp(start, last), *rest], callee=callee)
        func.ReturnOp([])

    task = llvm.AddressOfOp(pointer, ModuleSymbols.current().helper(callee, [pointer, i64, i64], [], run_part))
    top = emit.intrinsic("stacksave", pointer).results[0]
    closure = emit.spill(emit.structure(closure_type, [begin, *captured]))
    call_c("odsc_parallel", task.res, closure, llvm.SubOp(end, begin).res, emit.as_value(threads))
    emit.intrinsic("stackrestore", None, top)


@lowers(func.ConstantOp)
def _function_address(op: func.ConstantOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.AddressOfOp(pointer, op.value)
