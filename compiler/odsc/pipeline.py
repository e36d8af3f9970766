"""The stages between a user's module and the llvm dialect."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ods_dialects import scf
from odsc.codegen.entry_points import add_entry_points
from odsc.codegen.machine_code import VECTORIZED
from odsc.codegen.names import rename_clashes
from odsc.codegen.signatures import Signature, public_signatures
from odsc.codegen.targets import Target
from odsc.passes import Pass, graph, loops, run_passes
from odsc.passes.graph.buffers import PlanBuffers
from odsc.passes.lowering.affine import LowerAffine
from odsc.passes.lowering.aliasing import AssertDisjointArguments, AssumeDisjointArguments
from odsc.passes.lowering.parallel import OutlineParallelLoops
from odsc.passes.lowering.structured import ForallToParallel
from odsc.passes.lowering.to_llvm import lower_to_llvm
from odsc.passes.transforms.dead_symbols import SymbolDCE
from odsc.passes.transforms.hoist import LoopInvariantCodeMotion
from odsc.passes.transforms.inline import Inliner
from odsgen.ir import Operation, UnitAttr, VectorType
from odsgen.ir.operation import ancestors


class Options(NamedTuple):
    target: Target
    threads: int = 1
    optimize: bool = True  # optimised code assumes that its arguments do not overlap
    check_overlap: bool = False  # makes it fail if they do
    explain: bool = False


def graph_passes(options: Options) -> Iterator[Pass]:
    """From a whole program to few functions of loops over memrefs."""
    yield from graph.pipeline(options.target)
    yield from (Inliner(), SymbolDCE())


def loop_passes(options: Options) -> Iterator[Pass]:
    """From plain affine loops to tiled, vectorised and parallel scf loops."""
    if options.optimize:
        yield AssumeDisjointArguments()
        yield from loops.pipeline(options.target, options.threads, explain=options.explain)
    yield PlanBuffers()
    if options.check_overlap:
        yield AssertDisjointArguments()
    yield LowerAffine()
    if options.threads > 1:
        yield from (ForallToParallel(), OutlineParallelLoops(options.threads))
    if options.optimize:
        yield LoopInvariantCodeMotion()  # the short pipeline that LLVM runs on vector code does not hoist


def lower(module: Operation, options: Options, entry_name: Callable[[str], str]) -> list[Signature]:
    """Lowers `module` in place. Each public function that can have one gets an entry point, named by `entry_name`."""
    run_passes(module, graph_passes(options), verify=False)
    signatures = list(public_signatures(module))
    run_passes(module, loop_passes(options), verify=False)
    _mark_vectorized(module)
    exported = [signature for signature in signatures if not signature.refusal()]
    renamed = rename_clashes(module, {entry_name(signature.name) for signature in exported})
    lower_to_llvm(module, use_runtime=True)
    add_entry_points(module, [(entry_name(each.name), renamed.get(each.name, each.name), each) for each in exported])
    return signatures


def _mark_vectorized(module: Operation) -> None:
    """Marks each function that has loops, and vectors in each innermost one."""
    for function in module.regions[0].entry:
        loops = [op for op in function.walk() if isinstance(op, scf.ForOp | scf.ParallelOp | scf.WhileOp)]
        innermost = set(loops) - {outer for loop in loops for outer in ancestors(loop)}
        if innermost and all(map(_has_vectors, innermost)) and len(function.regions[0].blocks) == 1:
            function.attributes[VECTORIZED] = UnitAttr()


def _has_vectors(loop: Operation) -> bool:
    return any(isinstance(value.type, VectorType) for op in loop.walk() for value in op.operands)
