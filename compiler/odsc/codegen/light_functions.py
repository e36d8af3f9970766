"""Finds the functions that LLVM's full pipeline would take long over, and not make faster."""

from __future__ import annotations

from ods_dialects import func, memref, scf
from odsc.codegen.machine_code import VECTORIZED
from odsgen.ir import IndexType, Operation, SymbolTables, UnitAttr, Value, VectorType
from odsgen.ir.operation import ancestors

_LOOPS = (scf.ForOp, scf.ParallelOp, scf.WhileOp)


def mark_light_functions(module: Operation) -> None:
    """Marks those whose loops are vector code, and those that leave their work to outlined nests."""
    loops = {function: _innermost_loops(function) for function in module.regions[0].entry}
    symbols = SymbolTables().symbols(module)
    nests = {name for name, op in symbols.items() if loops[op] and "no_inline" in op.attributes}
    for function, innermost in loops.items():
        if isinstance(function, func.FuncOp) and len(function.body.blocks) == 1:
            scalar = [loop for loop in innermost if not _has_vectors(loop)]
            if len(scalar) < len(innermost):
                is_light = all(map(_only_packs, scalar))
            else:
                is_light = all(_calls(op, nests, function.sym_name) for op in (function, *scalar))
            if is_light:
                function.attributes[VECTORIZED] = UnitAttr()


def _innermost_loops(function: Operation) -> set[Operation]:
    loops: list[Operation] = [op for op in function.walk() if isinstance(op, _LOOPS)]
    return set(loops) - {outer for loop in loops for outer in ancestors(loop)}


def _has_vectors(loop: Operation) -> bool:
    return any(isinstance(value.type, VectorType) for op in loop.walk() for value in op.operands)


def _calls(root: Operation, nests: set[str], caller: str) -> bool:
    return any(isinstance(op, func.CallOp) and op.callee in nests and op.callee != caller for op in root.walk())


def _only_packs(loop: Operation) -> bool:
    """Whether it gathers elements into a temporary, as is done for the operands of a product."""
    for op in loop.regions[0].walk():
        if isinstance(op, memref.StoreOp):
            if not _is_temporary(op.memref):
                return False
        elif not isinstance(op, memref.LoadOp | scf.YieldOp) and not _computes_indices(op):
            return False
    return isinstance(loop, scf.ForOp) and not loop.results


def _computes_indices(op: Operation) -> bool:
    return bool(op.results) and not op.regions and all(isinstance(value.type, IndexType) for value in op.operands)


def _is_temporary(buffer: Value) -> bool:
    return isinstance(buffer.owner, memref.AllocOp | memref.AllocaOp | memref.ViewOp)
