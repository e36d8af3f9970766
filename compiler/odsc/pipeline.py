"""The stages between a user's module and the llvm dialect."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from ods_dialects import func, llvm, memref, scf
from odsc.codegen.entry_points import add_entry_points
from odsc.codegen.machine_code import VECTORIZED
from odsc.codegen.signatures import Signature, public_signatures
from odsc.codegen.targets import Target
from odsc.passes import Pass, run_passes
from odsc.passes.lowering.affine import LowerAffine
from odsc.passes.lowering.aliasing import AssertDisjointArguments, AssumeDisjointArguments
from odsc.passes.lowering.parallel import OutlineParallelLoops
from odsc.passes.lowering.structured import ForallToParallel
from odsc.passes.lowering.symbols import C_FUNCTIONS, ModuleSymbols
from odsc.passes.lowering.to_llvm import ConvertToLLVM
from odsc.passes.transforms.dead_symbols import SymbolDCE
from odsc.passes.transforms.inline import Inliner
from odsgen.ir import Operation, StringAttr, SymbolRefAttr, UnitAttr, VectorType
from odsgen.ir.operation import ancestors
from odsgen.ir.symbols import symbol_name

# What the lowerings, the runtime or LLVM itself may call in the C library.
_C_NAME = re.compile(
    rf"{'|'.join(C_FUNCTIONS)}|(odsc[_.]|llvm\.|pthread_|__).*|mem(cpy|move|set|cmp)|bcmp|[cm]alloc|realloc|putchar|getpid"
    r"|(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|erfc?|ldexp|fmod|fma|fm(in|ax)"
    r"|ceil|floor|trunc|round(even)?|rint|nearbyint)f?|dprintf|sched_yield|_longjmp"
)


class Lowered(NamedTuple):
    signatures: list[Signature]
    entry_points: dict[str, str]  # for each public function that can be called from outside


def graph_passes(module: Operation) -> list[Pass]:
    """From tensors to loops over memrefs."""
    return [Inliner(), SymbolDCE()]


def loop_passes(target: Target, threads: int) -> list[Pass]:
    """From plain loops to fast ones."""
    return [AssumeDisjointArguments()]


def lower(
    module: Operation,
    target: Target,
    entry_name: Callable[[str], str],
    *,
    threads: int = 1,
    optimize: bool = True,
    check_overlap: bool = False,
) -> Lowered:
    """Lowers `module` in place, and gives each public function an entry point called `entry_name(function)`.

    Optimised code assumes that the arguments do not overlap. With `check_overlap` it fails if they do.
    """
    run_passes(module, graph_passes(module), verify=False)
    signatures = list(public_signatures(module))
    passes = loop_passes(target, threads) if optimize else []
    passes += [AssertDisjointArguments()] if check_overlap else []
    passes += [LowerAffine(), ForallToParallel(), OutlineParallelLoops(threads if optimize else 1)]
    run_passes(module, passes, verify=False)
    _mark_vectorized(module)
    entry_points = {each.name: entry_name(each.name) for each in signatures if not each.refusal()}
    renamed = _rename_clashes(module, set(entry_points.values()))
    run_passes(module, [ConvertToLLVM(use_runtime=True)], verify=False)
    callable_ = [each for each in signatures if each.name in entry_points]
    add_entry_points(module, {entry_points[s.name]: (renamed.get(s.name, s.name), s) for s in callable_})
    return Lowered(signatures, entry_points)


def _mark_vectorized(module: Operation) -> None:
    """Marks each function that has loops, and vectors in each innermost one."""
    for function in module.regions[0].entry:
        loops = [op for op in function.walk() if isinstance(op, scf.ForOp | scf.ParallelOp | scf.WhileOp)]
        innermost = set(loops) - {outer for loop in loops for outer in ancestors(loop)}
        if innermost and all(map(_has_vectors, innermost)) and len(function.regions[0].blocks) == 1:
            function.attributes[VECTORIZED] = UnitAttr()


def _has_vectors(loop: Operation) -> bool:
    return any(isinstance(value.type, VectorType) for op in loop.walk() for value in op.operands)


def _rename_clashes(module: Operation, taken: Collection[str]) -> dict[str, str]:
    """A user's `@exp` must not stand in for the C library's, nor a `@main` with arguments for a C program's."""
    symbols, renamed = ModuleSymbols(module), {}
    for op in module.regions[0].entry:
        name = symbol_name(op) or ""
        is_function = isinstance(op, func.FuncOp | llvm.LLVMFuncOp) and bool(op.body.blocks)
        is_main = is_function and name == "main" and bool(op.regions[0].entry.arguments)
        if (is_function or isinstance(op, memref.GlobalOp)) and (is_main or name in taken or _C_NAME.fullmatch(name)):
            renamed[name] = symbols.fresh_name(f"user.{name}")
            op.attributes |= {"sym_name": StringAttr(renamed[name]), "sym_visibility": StringAttr("private")}
    for op in module.walk() if renamed else ():
        for key, value in op.attributes.items():
            if isinstance(value, SymbolRefAttr) and value.root in renamed:
                op.attributes[key] = SymbolRefAttr(renamed[value.root], value.nested)
    return renamed
