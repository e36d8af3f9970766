"""`convert-to-llvm`, and the passes that each do one dialect's share of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from ods_dialects import func, llvm, memref
from odsc.passes import Analyses, Pass, option
from odsc.passes.conversion import Lowerings, convert
from odsc.passes.lowering import affine, arith, branches, copies, functions, math, memory, vector, views
from odsc.passes.lowering.structured import lower_to_branches
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import llvm_type, unsupported_part
from odsgen.ir import Attribute, Block, Operation, Region, Type, traits
from odsgen.ir.effects import is_trivially_dead

_MEMREF = memory.lowers | views.lowers | copies.lowers
_EVERYTHING = (
    _MEMREF | arith.lowers | arith.ub_lowers | math.lowers | vector.lowers | branches.lowers | functions.lowers
)


@dataclass
class ConvertToLLVM(Pass):
    """Lower all the core dialects to the llvm dialect"""

    NAME = "convert-to-llvm"
    ANCHOR = "builtin.module"

    use_runtime: bool = option(False, "Allocate, fail and start threads through odsc's runtime, not the C library")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        lower_to_llvm(op, self.use_runtime)


def lower_to_llvm(module: Operation, use_runtime: bool = False) -> None:
    """Leaves nothing but the llvm dialect, or names an op that it cannot lower."""
    convert(module, affine.lowers | memory.scope_lowers)
    lower_to_branches(module)
    _lower_modules(module, _EVERYTHING, use_runtime)
    convert(module, Lowerings(), is_legal=_is_lowered)


def _is_lowered(op: Operation) -> bool:
    return op.DIALECT is llvm.DIALECT or op.has_trait(traits.SymbolTable)


def _lower_modules(module: Operation, lowerings: Lowerings, use_runtime: bool = False) -> None:
    for inner in module.regions[0].entry:
        if inner.has_trait(traits.SymbolTable):
            _lower_modules(inner, lowerings, use_runtime)
    _refuse_unsupported_types(module, lowerings)
    symbols = ModuleSymbols(module, use_runtime)
    with symbols.active():
        convert(module, lowerings, llvm_type)
        while symbols.helpers:
            _lower_helper(symbols.helpers.pop(), module)
    for function in module.regions[0].entry:
        if isinstance(function, func.FuncOp | llvm.LLVMFuncOp) and function.body.blocks:
            tidy(function)


def _lower_helper(helper: func.FuncOp, module: Operation) -> None:
    """Lowers a helper all the way, apart from the module, where a pass for one dialect must leave the others."""
    scratch = type(module).create(regions=[Region([Block()])])
    scratch.regions[0].entry.append(helper)
    lower_to_branches(scratch)
    convert(scratch, _EVERYTHING, llvm_type)
    for lowered in scratch.regions[0].entry:
        module.regions[0].entry.append(lowered.detach())


def _types_in(op: Operation) -> Iterator[Type]:
    yield from (result.type for result in op.results)
    if isinstance(op, func.FuncOp):
        yield from (*op.function_type.inputs, *op.function_type.results)
    elif isinstance(op, memref.GlobalOp):
        yield op.type


def _refuse_unsupported_types(module: Operation, lowerings: Lowerings) -> None:
    unsupported = cache(unsupported_part)
    for op in module.walk():
        if op.OPERATION_NAME in lowerings.table:
            for type in (*_types_in(op), *(operand.type for operand in op.operands)):
                if (part := unsupported(type)) is not None:
                    raise op.op_error(f"cannot be lowered to LLVM: the type '{part}' is not supported")


def tidy(function: Operation) -> None:
    """Erases the llvm ops that nothing uses, mostly parts of descriptors, and keeps each constant once."""
    entry = function.regions[0].entry
    constants: dict[tuple[Type, Attribute], Operation] = {}
    for op in reversed(list(function.walk())):
        if op.DIALECT is not llvm.DIALECT:
            continue
        if is_trivially_dead(op):
            op.erase()
        elif isinstance(op, llvm.ConstantOp) and op.parent is function:
            kept = constants.setdefault((op.res.type, op.value), op)
            if kept is not op:
                op.res.replace_all_uses_with(kept.results[0])
                op.erase()
    for constant in constants.values():
        entry.insert(constant.detach(), entry.first_op)


@dataclass
class _ConvertDialect(Pass):
    """Lowers one dialect. Casts join it to the others until they are lowered too."""

    ANCHOR = "builtin.module"
    LOWERINGS: ClassVar[Lowerings]

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        _lower_modules(op, self.LOWERINGS)


class ConvertArithToLLVM(_ConvertDialect):
    """Lower the arith dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-arith-to-llvm", arith.lowers


class ConvertCFToLLVM(_ConvertDialect):
    """Lower the cf dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-cf-to-llvm", branches.lowers


class ConvertFuncToLLVM(_ConvertDialect):
    """Lower the func dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-func-to-llvm", functions.lowers


class ConvertMathToLLVM(_ConvertDialect):
    """Lower the math dialect to the llvm dialect and calls to the C library"""

    NAME, LOWERINGS = "convert-math-to-llvm", math.lowers


class ConvertUBToLLVM(_ConvertDialect):
    """Lower the ub dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-ub-to-llvm", arith.ub_lowers


class ConvertVectorToLLVM(_ConvertDialect):
    """Lower the vector dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-vector-to-llvm", vector.lowers


class FinalizeMemRefToLLVM(_ConvertDialect):
    """Lower the memref dialect to the llvm dialect"""

    NAME, LOWERINGS = "finalize-memref-to-llvm", _MEMREF | memory.scope_lowers
