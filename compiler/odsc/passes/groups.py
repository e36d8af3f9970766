"""The passes that only run others, in the order that order.py gives."""

from __future__ import annotations

from dataclasses import dataclass, replace

from odsc.passes import Analyses, option, order
from odsc.passes.target_pass import TargetPass, run_for_target
from odsc.passes.traversal import defined_values
from odsc.registry import has_kernels
from odsgen.ir import BaseMemRefType, ComplexType, FunctionType, Operation, TensorType, TypeAttr


class CompileGraph(TargetPass):
    """Inline, simplify and lower the functions of StableHLO, as odsc.compile does."""

    NAME = "stablehlo-compile"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        if any(map(_is_stablehlo, op.walk())):  # any other program need not wait for these passes to load
            run_for_target(op, order.stablehlo_compile(for_gpu=bool(self.machine.gpu)), self.machine, self.explain)
        else:
            analyses.preserve_all()


@dataclass
class LowerGraph(TargetPass):
    """Lower StableHLO through linalg to affine loops, with elementwise ops and views fused into their readers."""

    NAME = "stablehlo-to-affine"

    deallocate: bool = option(True, "free each temporary buffer after its last use")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        from odsc.passes.stablehlo.support import graph_functions

        functions = graph_functions(op)  # any other may hold linalg, whose sizes are yet to be checked
        run_for_target(op, ["stablehlo-legalize-to-linalg"], self.machine, self.explain)
        flags = [
            *order.lower_generics("cse", for_gpu=bool(self.machine.gpu)),
            *([order.DEALLOCATE] if self.deallocate else []),
        ]
        for function in functions:
            run_for_target(function, flags, self.machine, self.explain)


def _is_stablehlo(op: Operation) -> bool:
    return op.OPERATION_NAME.startswith(("stablehlo.", "chlo.", "sdy.")) or has_kernels(op)


class CompileStructured(TargetPass):
    """Check, fuse and bufferize the ops on tensors, and lower linalg to affine loops, as odsc.compile does."""

    NAME = "linalg-compile"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        if any(map(_is_structured, op.walk())):
            run_for_target(op, order.linalg_compile(for_gpu=bool(self.machine.gpu)), self.machine, self.explain)
        else:
            analyses.preserve_all()


def _is_structured(op: Operation) -> bool:
    has_tensors = any(isinstance(value.type, TensorType) for value in defined_values(op))
    return has_tensors or op.OPERATION_NAME.startswith(("linalg.", "bufferization."))


class LegalizeTypes(TargetPass):
    """Expand the arithmetic on complex numbers and erase memory spaces, as odsc.compile does for a CPU."""

    NAME = "legalize-types"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        types = {result.type for inner in op.walk() for result in inner.results}
        for symbol in op.regions[0].entry:
            for declared in (each.value for each in symbol.attributes.values() if isinstance(each, TypeAttr)):
                types |= {*declared.inputs, *declared.results} if isinstance(declared, FunctionType) else {declared}
        flags = order.legalize_types(
            has_complex=any(isinstance(type, ComplexType) for type in types),
            has_memory_spaces=any(isinstance(type, BaseMemRefType) and type.memory_space is not None for type in types),
        )
        run_for_target(op, flags, self.machine, self.explain)


class CompileForGPU(TargetPass):
    """Take a module to kernels of the gpu dialect and a host that launches them, as odsc.compile does for a GPU."""

    NAME = "gpu-compile"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        run_for_target(op, (*order.TO_LAUNCHES, *order.TO_KERNELS), replace(self.machine, gpu=self.gpu), self.explain)


@dataclass
class OptimizeLoops(TargetPass):
    """Reorder, tile, pack, vectorise and parallelise affine loops, as odsc.compile does."""

    NAME = "affine-optimize"

    threads: int = option(1, "how many threads share a nest")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        run_for_target(op, order.affine_optimize(self.threads), self.machine, self.explain)
