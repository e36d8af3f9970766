// Ops on the tiles that a subgroup multiplies in hardware.

#ifndef ODSC_GPU_MATRICES_TD
#define ODSC_GPU_MATRICES_TD

include "gpu/Base.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

class GPU_IsElementOf<string matrix, string element> : TypesMatchWith<
    "value type matches element type of mma_matrix", matrix, element,
    "::llvm::cast<gpu::MMAMatrixType>($_self).getElementType()">;

defvar GPU_TilePosition = (ins Variadic<Index>:$indices, IndexAttr:$leadDimension, OptionalAttr<UnitAttr>:$transpose);

def GPU_SubgroupMmaLoadMatrixOp : GPU_Op<"subgroup_mma_load_matrix",
    "Reads a tile whose rows are `leadDimension` elements apart", [MemoryEffects<[MemRead]>]> {
  let arguments = !con((ins Arg<GPU_MMAMemRef, "", [MemRead]>:$srcMemref), GPU_TilePosition);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)";
  let hasVerifier = 1;
}

def GPU_SubgroupMmaStoreMatrixOp : GPU_Op<"subgroup_mma_store_matrix",
    "Writes a tile with its rows `leadDimension` elements apart", [MemoryEffects<[MemWrite]>]> {
  let arguments = !con((ins MMAMatrixOf<[SI8, UI8, I32, F16, F32, F64]>:$src,
                            Arg<GPU_MMAMemRef, "", [MemWrite]>:$dstMemref), GPU_TilePosition);
  let assemblyFormat = "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` type($dstMemref)";
  let hasVerifier = 1;
}

def GPU_SubgroupMmaComputeOp : GPU_Op<"subgroup_mma_compute", "Gives `C + A * B`",
    [Pure, AllTypesMatch<["opC", "res"]>]> {
  let arguments = (ins MMAMatrixOf<[SI8, UI8, F16, F32, F64]>:$opA, MMAMatrixOf<[SI8, UI8, F16, F32, F64]>:$opB,
                       MMAMatrixOf<[I32, F16, F32, F64]>:$opC,
                       OptionalAttr<UnitAttr>:$a_transpose, OptionalAttr<UnitAttr>:$b_transpose);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) `->` type($res)";
  let hasVerifier = 1;
}

def GPU_SubgroupMmaConstantMatrixOp : GPU_Op<"subgroup_mma_constant_matrix", "A tile filled with one value",
    [Pure, GPU_IsElementOf<"res", "value">]> {
  let arguments = (ins AnyTypeOf<[SI8, UI8, I32, F16, F32]>:$value);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$value attr-dict `:` type($res)";
}

def GPU_SubgroupMmaExtractThreadLocalOp : GPU_Op<"subgroup_mma_extract_thread_local",
    "One element of this thread's share of a tile", [Pure, GPU_IsElementOf<"matrix", "res">]> {
  let arguments = (ins GPU_MMAMatrix:$matrix, Variadic<Index>:$indices);
  let results = (outs AnyIntegerOrFloat:$res);
  let assemblyFormat = "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)";
}

def GPU_SubgroupMmaInsertThreadLocalOp : GPU_Op<"subgroup_mma_insert_thread_local",
    "A tile with one element of this thread's share replaced", [Pure, GPU_IsElementOf<"matrix", "value">]> {
  let arguments = (ins AnyIntegerOrFloat:$value, GPU_MMAMatrix:$matrix, Variadic<Index>:$indices);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat =
      "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)";
}

def GPU_SubgroupMmaElementwiseOp : GPU_Op<"subgroup_mma_elementwise", "Applies `opType` to each element of tiles",
    [Pure, AllTypesMatch<["args"]>]> {
  let arguments = (ins Variadic<GPU_MMAMatrix>:$args, MMAElementWiseAttr:$opType);
  let results = (outs GPU_MMAMatrix:$res);
  let assemblyFormat = "$opType $args attr-dict `:` functional-type($args, $res)";
}

#endif // ODSC_GPU_MATRICES_TD
