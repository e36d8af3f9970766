"""The lowerings from the core dialects down to the llvm dialect."""

PASSES = {
    "lower-affine": "affine:LowerAffine",
    "scf-forall-to-parallel": "structured:ForallToParallel",
    "convert-scf-to-cf": "structured:ConvertSCFToCF",
    "outline-parallel-loops": "parallel:OutlineParallelLoops",
    "assume-disjoint-arguments": "aliasing:AssumeDisjointArguments",
    "assert-disjoint-arguments": "aliasing:AssertDisjointArguments",
    "convert-to-llvm": "to_llvm:ConvertToLLVM",
    "convert-arith-to-llvm": "to_llvm:ConvertArithToLLVM",
    "convert-cf-to-llvm": "to_llvm:ConvertCFToLLVM",
    "convert-func-to-llvm": "to_llvm:ConvertFuncToLLVM",
    "convert-math-to-llvm": "to_llvm:ConvertMathToLLVM",
    "convert-ub-to-llvm": "to_llvm:ConvertUBToLLVM",
    "convert-vector-to-llvm": "to_llvm:ConvertVectorToLLVM",
    "finalize-memref-to-llvm": "to_llvm:FinalizeMemRefToLLVM",
}
