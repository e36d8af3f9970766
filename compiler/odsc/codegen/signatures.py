"""What a public function takes and returns, as Python and C see it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ods_dialects import func, llvm
from odsc.dialects.llvm.symbols import result_types
from odsc.dialects.memref.layouts import strides_and_offset
from odsc.passes.analysis.aliasing import argument_attribute
from odsc.passes.analysis.buffer_uses import may_be_written
from odsc.passes.lowering.types import FLOATS, unsupported_part
from odsgen.diagnostics import ArgumentError, Diagnostic, Where, counted
from odsgen.ir import (
    DYNAMIC,
    BaseMemRefType,
    ComplexType,
    IndexType,
    IntegerType,
    MemRefType,
    Operation,
    RankedTensorType,
    SymbolTables,
    Type,
    TypeAttr,
    f32,
    f64,
)
from odsgen.ir.builtin.elements import storage_size
from odsgen.ir.origins import location_of_op
from odsgen.ir.symbols import symbol_visibility


@dataclass(frozen=True)
class Parameter:
    """One argument. A ranked memref is passed as its first element, then its `dynamic_sizes` and `dynamic_strides`."""

    type: Type
    is_written: bool = False
    is_result: bool = False  # `bufferize.result`: Python allocates it, and returns it
    outer_type: RankedTensorType | None = None  # `odsc.type`: the tensor whose bytes the memref holds

    @property
    def dynamic_sizes(self) -> list[int]:
        shape = self.type.shape if isinstance(self.type, MemRefType) else ()
        return [dim for dim, size in enumerate(shape) if size == DYNAMIC]

    @property
    def dynamic_strides(self) -> list[int]:
        if not isinstance(self.type, MemRefType) or self.type.has_identity_layout:
            return []
        return [dim for dim, stride in enumerate(strides_and_offset(self.type)[0]) if stride == DYNAMIC]


@dataclass(frozen=True)
class Signature:
    name: str
    location: Where
    parameters: tuple[Parameter, ...]
    results: tuple[Type, ...]

    def miscounted(self, given: int) -> ArgumentError:
        count = sum(1 for parameter in self.parameters if not parameter.is_result)
        return self.misused(f"takes {counted(count, 'argument')}, but got {given}")

    def misused(self, reason: str) -> ArgumentError:
        return ArgumentError(f"'{self.name}' {reason}", self.location)

    def refusal(self) -> Diagnostic | None:
        """Why the function cannot be called from outside, if it cannot."""
        for type in (*(parameter.type for parameter in self.parameters), *self.results):
            if not _can_cross(type):
                return Diagnostic(f"'{self.name}' cannot be called from outside: it has a '{type}'", self.location)
        if any(parameter.is_result and not _is_allocatable(parameter.type) for parameter in self.parameters):
            message = f"a 'bufferize.result' of '{self.name}' needs a static shape and the identity layout"
            return Diagnostic(message, self.location)
        return None


def _can_cross(type: Type) -> bool:
    if isinstance(type, ComplexType):
        return type.element_type in (f32, f64)
    if not isinstance(type, BaseMemRefType):
        return type in FLOATS or isinstance(type, IndexType) or (isinstance(type, IntegerType) and 0 < type.width <= 64)
    element = type.element_type
    if isinstance(element, IntegerType) and element.width not in (1, 8, 16, 32, 64):
        return False
    return not isinstance(element, BaseMemRefType) and _can_cross(element) and not unsupported_part(type)


def _is_allocatable(type: Type) -> bool:
    return isinstance(type, MemRefType) and type.has_static_shape and type.has_identity_layout


def public_signatures(module: Operation) -> Iterator[Signature]:
    symbols = SymbolTables()
    for op in module.regions[0].entry:
        if not isinstance(op, func.FuncOp | llvm.LLVMFuncOp) or not op.body.blocks or symbol_visibility(op) != "public":
            continue
        if isinstance(op, llvm.LLVMFuncOp) and op.linkage is not llvm.Linkage.External:
            continue
        parameters = (_parameter(op, number, symbols) for number in range(len(op.body.entry.arguments)))
        results = op.function_type.results if isinstance(op, func.FuncOp) else result_types(op.function_type)
        yield Signature(op.sym_name, location_of_op(op), tuple(parameters), tuple(results))


def _parameter(function: Operation, number: int, symbols: SymbolTables) -> Parameter:
    argument = function.regions[0].entry.arguments[number]
    if not isinstance(argument.type, BaseMemRefType):
        return Parameter(argument.type)
    is_result = argument_attribute(function, number, "bufferize.result") is not None
    outer = argument_attribute(function, number, "odsc.type")
    outer_type = outer.value if isinstance(outer, TypeAttr) and isinstance(outer.value, RankedTensorType) else None
    if outer is not None and not (outer_type and _holds(argument.type, outer_type)):
        raise function.op_error(f"argument #{number} has an 'odsc.type' that is not a tensor of the same size")
    return Parameter(argument.type, is_result or may_be_written(argument, symbols), is_result, outer_type)


def _holds(memref: Type, tensor: RankedTensorType) -> bool:
    if not isinstance(memref, MemRefType) or not _is_allocatable(memref) or not tensor.has_static_shape:
        return False
    before, after = (type.num_elements * storage_size(type.element_type) for type in (memref, tensor))
    return before == after
