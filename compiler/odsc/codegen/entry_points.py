"""The functions through which Python and C call a program.

`const char *entry(arguments..., results...)` takes plain numbers and pointers, and the address for each
result. It returns the message of a failure or null, and frees what the program left allocated.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ods_dialects import llvm
from odsc.codegen.machine_code import VECTORIZED
from odsc.codegen.signatures import Parameter, Signature
from odsc.dialects._utils.static_values import mixed
from odsc.dialects.llvm.builders import build_call
from odsc.dialects.memref.layouts import strides_and_offset
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.descriptors import Descriptor, pointers
from odsc.passes.lowering.functions import packed_result_type, unpack_results
from odsc.passes.lowering.symbols import ModuleSymbols, call_c
from odsc.passes.lowering.types import llvm_type, pointer, size_of
from odsgen.diagnostics import Diagnostic
from odsgen.ir import (
    DYNAMIC,
    BaseMemRefType,
    Block,
    ComplexType,
    FloatType,
    InsertionPoint,
    IntegerType,
    MemRefType,
    Operation,
    SymbolTables,
    Type,
    UnitAttr,
    UnrankedMemRefType,
    Value,
    f32,
    f64,
    i1,
    i64,
)

_FRAME_WORDS = 70  # the size of %frame in runtime/calls.ll


def passed_type(scalar: Type) -> Type:
    """A type that C has. A 16-bit float goes as its bits."""
    return scalar if scalar in (f32, f64) else IntegerType(8 * size_of(llvm_type(scalar)))


def passed_types(parameter: Parameter) -> list[Type]:
    if isinstance(parameter.type, MemRefType):
        return [pointer, *[i64] * len(parameter.dynamic_sizes + parameter.dynamic_strides)]
    if isinstance(parameter.type, ComplexType):
        return [parameter.type.element_type] * 2
    return [i64, pointer] if isinstance(parameter.type, UnrankedMemRefType) else [passed_type(parameter.type)]


def entry_types(signature: Signature) -> list[Type]:
    types = [type for parameter in signature.parameters for type in passed_types(parameter)]
    return [*types, *[pointer] * len(signature.results)]


def add_entry_points(module: Operation, entries: Sequence[tuple[str, str, Signature]]) -> None:
    """Each of `entries` is the name of an entry point, that of the lowered function, and its signature."""
    has_frame = any(name.startswith("odsc_") for name in SymbolTables().symbols(module))
    names = [name for name, _, _ in entries]
    with ModuleSymbols(module, use_runtime=True).active():
        for name, callee, signature in entries:
            if names.count(name) > 1:
                raise Diagnostic(f"two functions would have the name '{name}' in C; rename one", signature.location)
            entry = _add_function(module, name, entry_types(signature))
            (_build_in_frame if has_frame else _build_plain)(entry, callee, signature)


def add_packed_entry_point(module: Operation, name: str, entry_name: str, signature: Signature) -> None:
    """A way into an entry point that takes one pointer: to its arguments, each in the next eight bytes."""
    packed = _add_function(module, name, [pointer])
    with InsertionPoint(block := packed.body.append(Block([pointer]))):
        arguments = [
            llvm.LoadOp(type, emit.offset(block.arguments[0], i64, [number]))
            for number, type in enumerate(entry_types(signature))
        ]
        llvm.ReturnOp(arg=build_call(pointer, arguments, callee=entry_name, no_inline=UnitAttr()))


def _add_function(module: Operation, name: str, parameters: Sequence[Type]) -> llvm.LLVMFuncOp:
    type = llvm.LLVMFunctionType(pointer, parameters, False)
    function = llvm.LLVMFuncOp(name, type, ip=InsertionPoint(module.regions[0].entry))
    function.attributes[VECTORIZED] = UnitAttr()  # there is nothing in it to optimise
    return function


def _build_plain(entry: llvm.LLVMFuncOp, callee: str, signature: Signature) -> None:
    with InsertionPoint(block := entry.body.append(Block(entry.function_type.params))):
        _call(callee, signature, block.arguments)
        llvm.ReturnOp(arg=llvm.ZeroOp(pointer))


def _build_in_frame(entry: llvm.LLVMFuncOp, callee: str, signature: Signature) -> None:
    start, run, leave = (entry.body.append(Block(types)) for types in (entry.function_type.params, (), ()))
    with InsertionPoint(start):
        frame = llvm.AllocaOp(pointer, emit.as_value(_FRAME_WORDS), i64, alignment=16).res
        call_c("odsc_enter", frame)
        llvm.CondBrOp(emit.compare("eq", call_c("_setjmp", frame).results[0], 0), [], [], run, leave)
    with InsertionPoint(run):
        for type, result in zip(signature.results, _call(callee, signature, start.arguments), strict=True):
            if isinstance(type, BaseMemRefType):
                call_c("odsc_keep", pointers(type, result)[0])
            if isinstance(type, UnrankedMemRefType):
                call_c("odsc_keep", emit.member(result, 1))
        llvm.BrOp([], leave)
    with InsertionPoint(leave):
        llvm.ReturnOp(arg=call_c("odsc_leave", frame))


def _call(callee: str, signature: Signature, given: Sequence[Value]) -> list[Value]:
    remaining = iter(given)
    arguments = [value for parameter in signature.parameters for value in _receive(parameter, remaining)]
    call = build_call(packed_result_type(signature.results), arguments, callee=callee, no_inline=UnitAttr())
    results = unpack_results(call, len(signature.results))
    for type, result, address in zip(signature.results, results, remaining, strict=True):
        if isinstance(type, IntegerType):
            result = resize(result, passed_type(type), is_signed=type is not i1 and not type.is_unsigned)
        llvm.StoreOp(result, address)
    return results


def _receive(parameter: Parameter, given: Iterator[Value]) -> list[Value]:
    """The arguments of the lowered function, from those of the entry point."""
    type, (first, *rest) = parameter.type, [next(given) for _ in passed_types(parameter)]
    if isinstance(type, UnrankedMemRefType) or first.type is llvm_type(type):
        return [first, *rest]
    if isinstance(type, ComplexType):
        return [emit.structure(llvm_type(type), [first, *rest])]
    if isinstance(type, FloatType):
        return [llvm.BitcastOp(type, first).res]
    if not isinstance(type, MemRefType):
        return [resize(first, llvm_type(type), is_signed=False)]
    sizes, (strides, offset) = mixed(type.shape, rest), strides_and_offset(type)
    steps = emit.row_major(sizes) if type.has_identity_layout else mixed(strides, rest[len(parameter.dynamic_sizes) :])
    offset = 0 if offset == DYNAMIC else offset
    aligned = emit.offset(first, llvm_type(type.element_type), [-offset], in_bounds=False)
    return Descriptor(llvm.ZeroOp(pointer).res, aligned, offset, sizes, steps).fields()
