"""`convert-to-llvm`, and the passes that each do one dialect's share of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from ods_dialects import func, llvm, memref
from odsc.passes import Analyses, Pass, option, run_passes
from odsc.passes.conversion import Lowerings, convert
from odsc.passes.lowering import affine, arith, branches, complex, copies, functions, index, math, memory, vector, views
from odsc.passes.lowering.stack import move_large_allocas_to_heap
from odsc.passes.lowering.structured import lower_to_branches
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import MAX_WIDTH, is_too_wide, llvm_type, unsupported_part
from odsgen.ir import Attribute, Block, Operation, Region, Type, UnitAttr, traits
from odsgen.ir.effects import is_trivially_dead
from odsgen.ir.symbols import nearest_symbol_table

_unsupported_part = cache(unsupported_part)

_MEMREF = memory.lowers | views.lowers | copies.lowers
_EVERYTHING = (
    _MEMREF
    | arith.lowers
    | arith.ub_lowers
    | math.lowers
    | vector.lowers
    | branches.lowers
    | functions.lowers
    | index.lowers
    | complex.lowers
)


@dataclass
class ConvertToLLVM(Pass):
    """Lower all the core dialects to the llvm dialect"""

    NAME = "convert-to-llvm"
    ANCHOR = "builtin.module"

    use_runtime: bool = option(False, "Allocate, fail and start threads through odsc's runtime, not the C library")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        lower_to_llvm(op, use_runtime=self.use_runtime)


def lower_to_llvm(module: Operation, others: Lowerings | None = None, *, use_runtime: bool = False) -> None:
    """Leaves nothing but the llvm dialect, or names an op that it cannot lower. `others` win over the usual ones."""
    if use_runtime:
        move_large_allocas_to_heap(module)
    convert(module, affine.lowers | memory.scope_lowers)
    _expand_complex(module)
    _unroll_vectors(module)
    lower_to_branches(module)
    _lower_modules(module, _EVERYTHING | (others or Lowerings()), use_runtime)
    convert(module, Lowerings(), is_legal=_is_lowered)


def _expand_complex(module: Operation) -> None:
    names = {op.OPERATION_NAME for op in module.walk()}
    if any(name.startswith("complex.") for name in names - complex.lowers.table.keys()):
        from odsc.passes.scalar.complex_to_standard import ConvertComplexToStandard

        run_passes(module, [ConvertComplexToStandard()], verify=False)


def _unroll_vectors(module: Operation) -> None:
    """Leaves only the vector ops that LLVM has instructions for. Most programs have no others, and import nothing."""
    if any(map(_needs_unrolling, module.walk())):
        from odsc.passes.lowering import transfers, unrolling

        convert(module, transfers.lowers)
        convert(module, unrolling.lowers)
        for op in filter(_needs_unrolling, module.walk()):
            _refuse_types_of(op)
            raise op.error(f"failed to legalize operation '{op.OPERATION_NAME}'")


def _needs_unrolling(op: Operation) -> bool:
    return op.OPERATION_NAME.startswith("vector.") and not vector.is_lowered_directly(op)


def _is_lowered(op: Operation) -> bool:
    return op.DIALECT is llvm.DIALECT or op.has_trait(traits.SymbolTable)


def _lower_modules(module: Operation, lowerings: Lowerings, use_runtime: bool = False) -> None:
    for inner in module.regions[0].entry:
        if inner.has_trait(traits.SymbolTable):
            _lower_modules(inner, lowerings, use_runtime)
    _lower_inside(module, module, lowerings, use_runtime)


def _lower_inside(root: Operation, module: Operation, lowerings: Lowerings, use_runtime: bool = False) -> None:
    """`root` is `module` or a function in it."""
    _refuse_unsupported_types(root, lowerings)
    symbols = ModuleSymbols(module, use_runtime)
    with symbols.active():
        convert(root, lowerings, llvm_type)
        while symbols.helpers:
            _lower_helper(symbols.helpers.pop(), module)
    for function in module.regions[0].entry if root is module else [root]:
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
    ops = [op for op in module.walk() if op.OPERATION_NAME in lowerings.table]
    types = {value.type for op in ops for value in op.operands + op.results}
    types.update(type for op in ops if not op.results and op.attributes for type in _types_in(op))
    for op in ops if any(map(_unsupported_part, types)) else ():
        _refuse_types_of(op)


def _refuse_types_of(op: Operation) -> None:
    for type in (*_types_in(op), *(operand.type for operand in op.operands)):
        if (part := _unsupported_part(type)) is not None:
            limit = f"; the limit is {MAX_WIDTH} bits or lanes" if is_too_wide(part) else ""
            raise op.op_error(f"cannot be lowered to LLVM: the type '{part}' is not supported{limit}")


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


class _ConvertDialect(Pass):
    """Lowers one dialect. Casts join it to the others until they are lowered too."""

    LOWERINGS: ClassVar[Lowerings]

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        module = nearest_symbol_table(op)
        if module is None:
            raise op.op_error("has no module around it, in which to declare what it calls")
        if module is op:
            _lower_modules(op, self.LOWERINGS)
        else:
            _lower_inside(op, module, self.LOWERINGS)


class ConvertArithToLLVM(_ConvertDialect):
    """Lower the arith dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-arith-to-llvm", arith.lowers


class ConvertCFToLLVM(_ConvertDialect):
    """Lower the cf dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-cf-to-llvm", branches.lowers
    ANCHOR = "builtin.module"


class ConvertComplexToLLVM(_ConvertDialect):
    """Lower the complex dialect to the llvm dialect, and its arithmetic to arith and math"""

    NAME, LOWERINGS = "convert-complex-to-llvm", complex.lowers

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        _expand_complex(op)
        super().run(op, analyses)


class ConvertFuncToLLVM(_ConvertDialect):
    """Lower the func dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-func-to-llvm", functions.lowers
    ANCHOR = "builtin.module"


class RequestCWrappers(Pass):
    """Mark each function `llvm.emit_c_interface`, so that its lowering adds a wrapper for C"""

    NAME = "llvm-request-c-wrappers"
    ANCHOR = "func.func"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        op.attributes["llvm.emit_c_interface"] = UnitAttr()


class ConvertIndexToLLVM(_ConvertDialect):
    """Lower the index dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-index-to-llvm", index.lowers


class ConvertMathToLLVM(_ConvertDialect):
    """Lower the math dialect to the llvm dialect and calls to the C library"""

    NAME, LOWERINGS = "convert-math-to-llvm", math.lowers


class ConvertUBToLLVM(_ConvertDialect):
    """Lower the ub dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-ub-to-llvm", arith.ub_lowers


class ConvertVectorToLLVM(_ConvertDialect):
    """Lower the vector dialect to the llvm dialect"""

    NAME, LOWERINGS = "convert-vector-to-llvm", vector.lowers

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        _unroll_vectors(op)
        super().run(op, analyses)


class FinalizeMemRefToLLVM(_ConvertDialect):
    """Lower the memref dialect to the llvm dialect"""

    NAME, LOWERINGS = "finalize-memref-to-llvm", _MEMREF | memory.scope_lowers
    ANCHOR = "builtin.module"
