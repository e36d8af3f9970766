// Calls of a device's sparse linear algebra library, which knows matrices by handles.

#ifndef ODSC_GPU_SPARSE_TD
#define ODSC_GPU_SPARSE_TD

include "gpu/Base.td"

defvar SpMat = GPU_SparseSpMatHandle;
defvar DnTensor = GPU_SparseDnTensorHandle;

// Handles

def GPU_CreateDnTensorOp : GPU_AsyncOp<"create_dn_tensor", "A handle for a dense vector or matrix",
    (ins AnyMemRef:$memref, Variadic<Index>:$dims), (outs DnTensor:$dnTensor),
    "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)", [AttrSizedOperandSegments]>;

def GPU_DestroyDnTensorOp : GPU_AsyncOp<"destroy_dn_tensor", "Releases a dense handle",
    (ins DnTensor:$dnTensor), (outs), "$dnTensor attr-dict">;

class GPU_CreateSpMatOp<string mnemonic, string layout, list<string> buffers,
                        list<string> sizes = ["rows", "cols", "nnz"]>
    : GPU_AsyncOp<mnemonic, "A handle for a matrix that is stored " # layout,
        !con(!dag(ins, !listsplat(Index, !size(sizes)), sizes),
             !dag(ins, !listsplat(AnyMemRef, !size(buffers)), buffers)),
        (outs SpMat:$spmat),
        !interleave(!foreach(name, sizes # buffers, "$" # name), " `,` ") # " attr-dict `:` " #
        !interleave(!foreach(name, buffers, "type($" # name # ")"), " `,` ")>;

def GPU_CreateCooOp : GPU_CreateSpMatOp<"create_coo", "as two lists of coordinates", ["rowIdxs", "colIdxs", "values"]>;
def GPU_CreateCooAoSOp : GPU_CreateSpMatOp<"create_coo_aos", "as pairs of coordinates", ["idxs", "values"]>;
def GPU_CreateCsrOp : GPU_CreateSpMatOp<"create_csr", "by compressed rows", ["rowPos", "colIdxs", "values"]>;
def GPU_CreateCscOp : GPU_CreateSpMatOp<"create_csc", "by compressed columns", ["colPos", "rowIdxs", "values"]>;
def GPU_CreateBsrOp : GPU_CreateSpMatOp<"create_bsr", "by compressed rows of blocks",
    ["bRowPos", "bColIdxs", "values"], ["brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"]>;

def GPU_Create2To4SpMatOp : GPU_AsyncOp<"create_2to4_spmat", "A handle for a matrix with two zeros in every four",
    (ins Index:$rows, Index:$cols, GPU_Prune2To4SpMatFlagAttr:$pruneFlag, AnyMemRef:$memref), (outs SpMat:$spMat),
    "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)">;

def GPU_DestroySpMatOp : GPU_AsyncOp<"destroy_sp_mat", "Releases a sparse handle",
    (ins SpMat:$spmat), (outs), "$spmat attr-dict">;

def GPU_SpMatGetSizeOp : GPU_AsyncOp<"spmat_get_size", "How many rows, columns and stored elements a matrix has",
    (ins SpMat:$spmat), (outs Index:$rows, Index:$cols, Index:$nnz), "$spmat attr-dict">;

def GPU_SetCsrPointersOp : GPU_AsyncOp<"set_csr_pointers", "Gives a handle other buffers of compressed rows",
    (ins SpMat:$spmat, AnyMemRef:$positions, AnyMemRef:$coordinates, AnyMemRef:$values), (outs), [{
      $spmat `,` $positions `,` $coordinates `,` $values attr-dict
      `:` type($positions) `,` type($coordinates) `,` type($values)
    }]>;

// Products. Each needs scratch buffers, whose sizes another op gives.

defvar Modes = (ins GPU_TransposeModeAttr:$modeA, GPU_TransposeModeAttr:$modeB);

defvar SpMV = (ins GPU_TransposeModeAttr:$modeA, SpMat:$spmatA, DnTensor:$dnX, DnTensor:$dnY, TypeAttr:$computeType);
defvar SpMVFormat = "$spmatA (`{` $modeA^ `}`)? `,` $dnX `,` $dnY ";

def GPU_SpMVBufferSizeOp : GPU_AsyncOp<"spmv_buffer_size", "The scratch bytes that gpu.spmv needs",
    SpMV, (outs Index:$bufferSz), SpMVFormat # "attr-dict `into` $computeType">;

def GPU_SpMVOp : GPU_AsyncOp<"spmv", "Multiplies a sparse matrix by a dense vector",
    !con(SpMV, (ins AnyMemRef:$buffer)), (outs),
    SpMVFormat # "`,` $buffer attr-dict `:` type($buffer) `into` $computeType">;

defvar SpMM = !con(Modes, (ins SpMat:$spmatA, DnTensor:$dnmatB, DnTensor:$dnmatC, TypeAttr:$computeType));
defvar SpMMFormat = "$spmatA (`{` $modeA^ `}`)? `,` $dnmatB (`{` $modeB^ `}`)? `,` $dnmatC ";

def GPU_SpMMBufferSizeOp : GPU_AsyncOp<"spmm_buffer_size", "The scratch bytes that gpu.spmm needs",
    SpMM, (outs Variadic<Index>:$bufferSzs), SpMMFormat # "attr-dict `:` type($bufferSzs) `into` $computeType",
    [AttrSizedResultSegments]>;

def GPU_SpMMOp : GPU_AsyncOp<"spmm", "Multiplies a sparse matrix by a dense one",
    !con(SpMM, (ins Variadic<AnyMemRef>:$buffers)), (outs),
    SpMMFormat # "`,` $buffers attr-dict `:` type($buffers) `into` $computeType", [AttrSizedOperandSegments]>;

defvar SDDMM = !con(Modes, (ins DnTensor:$dnmatA, DnTensor:$dnmatB, SpMat:$spmatC, TypeAttr:$computeType));
defvar SDDMMFormat = "$dnmatA (`{` $modeA^ `}`)? `,` $dnmatB (`{` $modeB^ `}`)? `,` $spmatC ";

def GPU_SDDMMBufferSizeOp : GPU_AsyncOp<"sddmm_buffer_size", "The scratch bytes that gpu.sddmm needs",
    SDDMM, (outs Index:$bufferSz), SDDMMFormat # "attr-dict `into` $computeType">;

def GPU_SDDMMOp : GPU_AsyncOp<"sddmm", "Multiplies two dense matrices, only where a sparse one has elements",
    !con(SDDMM, (ins AnyMemRef:$buffer)), (outs),
    SDDMMFormat # "`,` $buffer attr-dict `:` type($buffer) `into` $computeType">;

// The product of two sparse matrices takes several steps, which share a descriptor.

defvar SpGEMM = !con((ins GPU_SparseSpGEMMOpHandle:$desc), Modes,
                     (ins SpMat:$spmatA, SpMat:$spmatB, SpMat:$spmatC, TypeAttr:$computeType));
defvar SpGEMMFormat = "$spmatA (`{` $modeA^ `}`)? `,` $spmatB (`{` $modeB^ `}`)? `,` $spmatC `,` $desc ";

def GPU_SpGEMMCreateDescrOp : GPU_AsyncOp<"spgemm_create_descr", "Starts a product of two sparse matrices",
    (ins), (outs GPU_SparseSpGEMMOpHandle:$desc), "attr-dict">;

def GPU_SpGEMMWorkEstimationOrComputeOp : GPU_AsyncOp<"spgemm_work_estimation_or_compute",
    "Does one step of such a product, and gives the scratch bytes that it needs",
    !con(SpGEMM, (ins Index:$bufferSz, AnyMemRef:$buffer, GPU_SpGEMMWorkEstimationOrComputeKindAttr:$kind)),
    (outs Index:$bufferSzNew),
    !strconcat("`{` $kind `}` ", SpGEMMFormat,
               "`,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)")>;

def GPU_SpGEMMCopyOp : GPU_AsyncOp<"spgemm_copy", "Puts the finished product in `spmatC`",
    SpGEMM, (outs), SpGEMMFormat # "attr-dict `:` $computeType">;

def GPU_SpGEMMDestroyDescrOp : GPU_AsyncOp<"spgemm_destroy_descr", "Releases the descriptor of a product",
    (ins GPU_SparseSpGEMMOpHandle:$desc), (outs), "$desc attr-dict">;

#endif // ODSC_GPU_SPARSE_TD
