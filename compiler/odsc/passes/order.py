"""The whole order of passes, from each front end to the llvm dialect. Each entry is a flag of ods-opt."""

from collections.abc import Iterator

# odsc.compile and odsc build run `TO_LOOPS`, `to_scf` and `TO_LLVM`.
TO_LOOPS = ("stablehlo-compile", "linalg-compile", "legalize-types", "math-approximate", "inline", "symbol-dce")
TO_LLVM = ("convert-to-llvm=use-runtime",)
# It comes after outline-nests, where it would part a contraction from the nests that finish its result.
DEALLOCATE = "buffer-deallocation-pipeline=report-leaks=false"

# For a GPU they run `TO_LAUNCHES` and `TO_KERNELS`, then `convert-gpu-to-llvm` and for OpenCL `legalize-for-spirv`.
TO_LAUNCHES = (
    *("gpu-unify-memory", "stablehlo-compile", "linalg-compile", "inline=default-pipeline=", "symbol-dce"),
    *("convert-bufferization-to-memref", "convert-linalg-to-gpu"),
)
TO_KERNELS = (
    *("assume-disjoint-arguments", "gpu-map-parallel-loops", "gpu-map-serial-code", DEALLOCATE),
    *("gpu-kernel-outlining", "symbol-dce", "gpu-defer-assertions", "plan-buffers", "gpu-place-buffers"),
)
GPU_HOST_TO_LLVM = ("legalize-types", "gpu-to-llvm")


def to_scf(threads: int, *, optimize: bool, check_overlap: bool) -> Iterator[str]:
    if optimize:
        yield from (f"raise-scf-to-affine=threads={threads}", "assume-disjoint-arguments", *affine_optimize(threads))
    yield "plan-buffers"
    if check_overlap:
        yield "assert-disjoint-arguments"
    yield "lower-affine"
    if threads > 1:
        yield from ("scf-forall-to-parallel", f"outline-parallel-loops=threads={threads}")
    if optimize:
        yield "loop-invariant-code-motion"  # the short pipeline that LLVM runs on vector code does not hoist


def stablehlo_compile(*, for_gpu: bool = False) -> Iterator[str]:
    yield from ("stablehlo-resolve-custom-calls", "inline=default-pipeline=", "stablehlo-expand", "stablehlo-simplify")
    yield from ("stablehlo-decompose", "cse", "stablehlo-to-affine=deallocate=false")
    if not for_gpu:
        yield from ("outline-nests", DEALLOCATE)


def linalg_compile(*, for_gpu: bool = False) -> Iterator[str]:
    yield from (
        "inline=default-pipeline=",
        "symbol-dce",
        "canonicalize",
        "convert-elementwise-to-linalg",
        "assert-sizes",
    )
    yield from ("linalg-decompose-aggregates", "convert-tensor-to-linalg", "linalg-generalize-named-ops")
    yield from ("linalg-reassociate-contractions", "linalg-approximate-math")
    yield from lower_generics("canonicalize", "cse", for_gpu=for_gpu)
    if not for_gpu:
        yield from ("outline-nests", DEALLOCATE)


def lower_generics(*cleanups: str, for_gpu: bool = False) -> Iterator[str]:
    """What every front end on tensors ends in. stablehlo-to-affine runs it after stablehlo-legalize-to-linalg."""
    yield "linalg-fuse-elementwise-ops"
    if not for_gpu:
        yield "linalg-tile-batches"
    yield "one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
    if for_gpu:
        yield from (*cleanups, "static-results-to-arguments", "convert-linalg-to-gpu")
    else:
        yield from ("convert-linalg-to-affine-loops", *cleanups, "static-results-to-arguments")


def legalize_types(*, has_complex: bool, has_memory_spaces: bool) -> Iterator[str]:
    if has_complex:
        yield "convert-complex-to-standard"
    if has_memory_spaces:
        yield "erase-memory-spaces"


def affine_optimize(threads: int) -> Iterator[str]:
    yield from ("affine-loop-normalize", "affine-loop-distribute", "affine-fuse-pointwise", "affine-fuse-rows")
    yield from ("affine-loop-coalescing", f"affine-tile-contractions=threads={threads}", "affine-expand-copies")
    yield from ("affine-loop-interchange", "affine-block-sums", "affine-loop-unroll-jam", "affine-loop-tile")
    yield from (f"affine-parallelize=threads={threads}", "affine-promote-accumulators", "affine-vectorize")


def toy_to(stage: str, *, optimize: bool) -> Iterator[str]:
    """What toyc runs to reach `toy`, `affine` or `llvm`."""
    # Shapes come before any simplification, which could remove the very op that has wrong ones.
    yield from ("inline=default-pipeline=", "toy-shape-inference", "canonicalize", "cse")
    if stage != "toy":
        yield from ("toy-to-affine", "canonicalize", "cse")
        if optimize:
            yield from ("affine-loop-fusion", "affine-scalrep")
    if stage == "llvm":
        if optimize:
            yield "affine-optimize"
        yield "toy-to-llvm"
