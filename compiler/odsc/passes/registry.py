"""Finds a pass by its flag name, importing only the module that defines it."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Iterator

from odsc.passes.options import configure
from odsc.rules import import_installed_hooks
from odsgen.diagnostics import Source
from odsgen.ir.passes import DEFINED_PASSES, Pass

# The module within odsc, and the class, of each bundled pass.
_BUNDLED = {
    "affine-loop-unroll": "passes.transforms.unroll:AffineLoopUnroll",
    "apply-patterns": "passes.transforms.canonicalize:ApplyPatterns",
    "canonicalize": "passes.transforms.canonicalize:Canonicalizer",
    "control-flow-sink": "passes.transforms.sink:ControlFlowSink",
    "cse": "passes.transforms.cse:CSE",
    "extract-blocks": "passes.transforms.extract:ExtractBlocks",
    "inline": "passes.transforms.inline:Inliner",
    "loop-invariant-code-motion": "passes.transforms.hoist:LoopInvariantCodeMotion",
    "print-op-stats": "passes.transforms.op_stats:PrintOpStats",
    "reconcile-unrealized-casts": "passes.transforms.dead_code:ReconcileUnrealizedCasts",
    "remove-dead-values": "passes.transforms.dead_code:RemoveDeadValues",
    "sccp": "passes.transforms.sccp:SCCP",
    "scf-loop-unroll": "passes.transforms.unroll:ScfLoopUnroll",
    "strip-debuginfo": "passes.transforms.strip_locations:StripDebugInfo",
    "symbol-dce": "passes.transforms.dead_symbols:SymbolDCE",
    "view-op-graph": "passes.transforms.op_graph:ViewOpGraph",
    "affine-loop-fusion": "passes.loops.fusion:LoopFusion",
    "affine-scalrep": "passes.loops.scalar_replacement:ScalarReplacement",
    "affine-loop-normalize": "passes.loops.normalize:NormalizeLoops",
    "affine-loop-distribute": "passes.loops.distribution:DistributeLoops",
    "affine-fuse-pointwise": "passes.loops.pointwise_fusion:FusePointwise",
    "affine-expand-copies": "passes.loops.copies:ExpandCopies",
    "affine-fuse-rows": "passes.loops.row_fusion:FuseRows",
    "affine-loop-coalescing": "passes.loops.coalescing:CoalesceLoops",
    "affine-tile-contractions": "passes.loops.contraction_tiling:TileContractions",
    "affine-loop-interchange": "passes.loops.interchange:InterchangeLoops",
    "affine-block-sums": "passes.loops.long_sums:BlockSums",
    "affine-loop-unroll-jam": "passes.loops.unroll_jam:UnrollAndJam",
    "affine-loop-tile": "passes.loops.tiling:TileLoops",
    "affine-parallelize": "passes.loops.parallel:ParallelizeLoops",
    "affine-promote-accumulators": "passes.loops.accumulators:PromoteAccumulators",
    "affine-vectorize": "passes.loops.vectorize:VectorizeLoops",
    "raise-scf-to-affine": "passes.raising:RaiseToAffine",
    "lower-affine": "passes.lowering.affine:LowerAffine",
    "scf-forall-to-parallel": "passes.lowering.structured:ForallToParallel",
    "convert-scf-to-cf": "passes.lowering.structured:ConvertSCFToCF",
    "outline-parallel-loops": "passes.lowering.parallel:OutlineParallelLoops",
    "convert-vector-to-scf": "passes.lowering.transfers:ConvertVectorToSCF",
    "vector-unroll": "passes.lowering.unrolling:UnrollVectors",
    "arith-expand": "passes.lowering.arith_expand:ArithExpand",
    "memref-expand": "passes.lowering.memref_expand:MemRefExpand",
    "expand-strided-metadata": "passes.lowering.memref_expand:ExpandStridedMetadata",
    "convert-math-to-funcs": "passes.lowering.math_calls:ConvertMathToFuncs",
    "convert-math-to-libm": "passes.lowering.math_calls:ConvertMathToLibm",
    "convert-complex-to-standard": "passes.scalar.complex_to_standard:ConvertComplexToStandard",
    "erase-memory-spaces": "passes.memory.spaces:EraseMemorySpaces",
    "legalize-types": "passes.groups:LegalizeTypes",
    "convert-to-llvm": "passes.lowering.to_llvm:ConvertToLLVM",
    "convert-arith-to-llvm": "passes.lowering.to_llvm:ConvertArithToLLVM",
    "convert-cf-to-llvm": "passes.lowering.to_llvm:ConvertCFToLLVM",
    "convert-complex-to-llvm": "passes.lowering.to_llvm:ConvertComplexToLLVM",
    "convert-index-to-llvm": "passes.lowering.to_llvm:ConvertIndexToLLVM",
    "convert-func-to-llvm": "passes.lowering.to_llvm:ConvertFuncToLLVM",
    "convert-math-to-llvm": "passes.lowering.to_llvm:ConvertMathToLLVM",
    "convert-ub-to-llvm": "passes.lowering.to_llvm:ConvertUBToLLVM",
    "convert-vector-to-llvm": "passes.lowering.to_llvm:ConvertVectorToLLVM",
    "llvm-request-c-wrappers": "passes.lowering.to_llvm:RequestCWrappers",
    "finalize-memref-to-llvm": "passes.lowering.to_llvm:FinalizeMemRefToLLVM",
    "convert-elementwise-to-linalg": "passes.linalg.generalization:ConvertElementwiseToLinalg",
    "linalg-generalize-named-ops": "passes.linalg.generalization:GeneralizeNamedOps",
    "linalg-reassociate-contractions": "passes.linalg.generalization:ReassociateContractions",
    "linalg-approximate-math": "passes.linalg.generalization:AllowApproximations",
    "convert-tensor-to-linalg": "passes.linalg.decomposition:ConvertTensorToLinalg",
    "linalg-decompose-aggregates": "passes.linalg.decomposition:DecomposeAggregates",
    "assert-sizes": "passes.linalg.size_checks:AssertSizes",
    "linalg-fuse-elementwise-ops": "passes.linalg.fusion:FuseElementwiseOps",
    "linalg-tile-batches": "passes.linalg.batches:TileBatches",
    "convert-linalg-to-loops": "passes.linalg.loops:ConvertLinalgToLoops",
    "convert-linalg-to-affine-loops": "passes.linalg.loops:ConvertLinalgToAffineLoops",
    "convert-linalg-to-parallel-loops": "passes.linalg.loops:ConvertLinalgToParallelLoops",
    "one-shot-bufferize": "passes.bufferization.one_shot:OneShotBufferize",
    "buffer-deallocation-pipeline": "passes.bufferization.deallocation:DeallocateBuffers",
    "empty-tensor-to-alloc-tensor": "passes.bufferization.allocations:EmptyTensorToAllocTensor",
    "convert-bufferization-to-memref": "passes.bufferization.allocations:ConvertBufferizationToMemRef",
    "static-results-to-arguments": "passes.bufferization.out_parameters:ResultsToArguments",
    "linalg-compile": "passes.groups:CompileStructured",
    "math-approximate": "passes.scalar.approximations:ApproximateMath",
    "math-expand-library-calls": "passes.scalar.library_calls:ExpandLibraryCalls",
    "outline-nests": "passes.memory.outlining:OutlineNests",
    "plan-buffers": "passes.memory.buffers:PlanBuffers",
    "assume-disjoint-arguments": "passes.memory.disjoint_arguments:AssumeDisjointArguments",
    "assert-disjoint-arguments": "passes.memory.disjoint_arguments:AssertDisjointArguments",
    "stablehlo-resolve-custom-calls": "passes.stablehlo.custom_calls:ResolveCustomCalls",
    "stablehlo-expand": "passes.stablehlo.expansion.expand:Expand",
    "stablehlo-simplify": "passes.stablehlo.simplify:Simplify",
    "stablehlo-decompose": "passes.stablehlo.decompose:Decompose",
    "stablehlo-legalize-to-linalg": "passes.stablehlo.to_linalg.functions:LegalizeToLinalg",
    "stablehlo-to-affine": "passes.groups:LowerGraph",
    "stablehlo-compile": "passes.groups:CompileGraph",
    "affine-optimize": "passes.groups:OptimizeLoops",
    "gpu-unify-memory": "passes.gpu.unify:UnifyMemory",
    "convert-linalg-to-gpu": "passes.gpu.from_linalg:ConvertLinalgToGPU",
    "gpu-map-parallel-loops": "passes.gpu.parallel_loops:MapParallelLoops",
    "gpu-map-serial-code": "passes.gpu.serial:MapSerialCode",
    "gpu-kernel-outlining": "passes.gpu.outlining:OutlineKernels",
    "gpu-defer-assertions": "passes.gpu.assertions:DeferAssertions",
    "gpu-place-buffers": "passes.gpu.buffers:PlaceBuffers",
    "gpu-compile": "passes.groups:CompileForGPU",
    "convert-gpu-to-llvm": "passes.gpu.kernel_lowering:ConvertGPUToLLVM",
    "legalize-for-spirv": "passes.gpu.spirv:LegalizeForSPIRV",
    "gpu-to-llvm": "passes.gpu.host_lowering:GPUToLLVM",
    "toy-shape-inference": "toy.shape_inference:InferShapes",
    "toy-to-affine": "toy.to_affine:ToyToAffine",
    "toy-to-llvm": "toy.to_llvm:ToyToLLVM",
}


def find_pass(name: str) -> type[Pass] | None:
    """The pass called `name`: one already defined, a bundled one, or one from an installed `ods_hooks` module."""
    if name not in DEFINED_PASSES and name in _BUNDLED:
        DEFINED_PASSES[name] = _import_bundled(name)
    if name not in DEFINED_PASSES:
        import_installed_hooks()
    return DEFINED_PASSES.get(name)


def pass_names() -> list[str]:
    """The names of all passes, sorted."""
    import_installed_hooks()
    return sorted({*DEFINED_PASSES, *_BUNDLED})


def bundled_passes(flags: Iterable[str]) -> Iterator[Pass]:
    """A pass for each `name` or `name=options`. A user's pass of the same name does not replace it."""
    for flag in flags:
        name, _, options = flag.partition("=")
        yield configure(_import_bundled(name), Source(f"--{name}", options), 0, len(options))


def _import_bundled(name: str) -> type[Pass]:
    module, _, class_name = _BUNDLED[name].partition(":")
    defined = dict(DEFINED_PASSES)
    pass_class: type[Pass] = getattr(importlib.import_module(f"odsc.{module}"), class_name)
    DEFINED_PASSES.update(defined)  # a user's pass wins over a bundled one in the imported module
    return pass_class
