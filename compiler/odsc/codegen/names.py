"""Keeps a user's names apart from those of the C library."""

from __future__ import annotations

import re
from collections.abc import Collection

from ods_dialects import func, llvm, memref
from odsc.codegen.translation import Symbol, is_defined
from odsc.passes.lowering.symbols import C_FUNCTIONS, ModuleSymbols
from odsgen.ir import Operation, StringAttr, SymbolRefAttr
from odsgen.ir.symbols import symbol_name

# What the lowerings, the runtime or LLVM itself may call in the C library.
_C_NAME = re.compile(
    rf"{'|'.join(C_FUNCTIONS)}|(odsc[_.]|llvm\.|pthread_|__).*|mem(cpy|move|set|cmp)|bcmp"
    r"|(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|erfc?|ldexp|fmod|fma|fm(in|ax)"
    r"|ceil|floor|trunc|round(even)?|rint|nearbyint)f?|calloc|realloc|putchar|getpid|dprintf|sched_yield|_longjmp"
)


def rename_clashes(module: Operation, taken: Collection[str]) -> dict[str, str]:
    """A user's `@exp` must not stand in for the C library's, nor a `@main` with arguments for a C program's."""
    symbols, renamed = ModuleSymbols(module), {}
    for op in module.regions[0].entry:
        name = symbol_name(op) or ""
        if _may_rename(op) and (name in taken or _C_NAME.fullmatch(name) or _is_main_with_arguments(op)):
            renamed[name] = symbols.fresh_name(f"user.{name}")
            op.attributes |= {"sym_name": StringAttr(renamed[name]), "sym_visibility": StringAttr("private")}
    for op in module.walk() if renamed else ():
        for key, value in op.attributes.items():
            if isinstance(value, SymbolRefAttr) and value.root in renamed:
                op.attributes[key] = SymbolRefAttr(renamed[value.root], value.nested)
    return renamed


def _may_rename(op: Operation) -> bool:
    if isinstance(op, llvm.GlobalOp) and op.linkage is llvm.Linkage.External and op.sym_name.startswith("__"):
        return False  # C may read it, and the names of that form that LLVM calls are none that a variable would have
    if isinstance(op, Symbol):
        return is_defined(op)
    return isinstance(op, memref.GlobalOp) or (isinstance(op, func.FuncOp) and bool(op.body.blocks))


def _is_main_with_arguments(op: Operation) -> bool:
    return isinstance(op, func.FuncOp | llvm.LLVMFuncOp) and op.sym_name == "main" and bool(op.body.entry.arguments)
