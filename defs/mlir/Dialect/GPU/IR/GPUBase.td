// The gpu dialect itself, its types and its address spaces.

#ifndef GPU_BASE
#define GPU_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def GPU_Dialect : Dialect {
  let name = "gpu";
  let summary = "Kernels for GPUs, and the host's code that launches them";
  let cppNamespace = "::mlir::gpu";
  let hasOperationAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

class GPU_Attr<string attrName, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<GPU_Dialect, attrName, traits> {
  let mnemonic = attrMnemonic;
}

class GPU_I32Enum<string name, string description, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, description, cases> {
  let genSpecializedAttr = 0;
  let cppNamespace = "::mlir::gpu";
}

class GPU_I32EnumAttr<string mnemonic, GPU_I32Enum enumInfo> : EnumAttr<GPU_Dialect, enumInfo, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

def GPU_AddressSpaceGlobal : I32EnumAttrCase<"Global", 1, "global">;
def GPU_AddressSpaceWorkgroup : I32EnumAttrCase<"Workgroup", 2, "workgroup">;
def GPU_AddressSpacePrivate : I32EnumAttrCase<"Private", 3, "private">;
def GPU_AddressSpaceEnum : GPU_I32Enum<"AddressSpace", "GPU address space",
    [GPU_AddressSpaceGlobal, GPU_AddressSpaceWorkgroup, GPU_AddressSpacePrivate]>;
def GPU_AddressSpaceAttr : GPU_I32EnumAttr<"address_space", GPU_AddressSpaceEnum>;

// MLIR writes these types in C++, and has only their constraints under these names. So no format strips them.
class GPU_Type<string name, string typeMnemonic, string purpose>
    : TypeDef<GPU_Dialect, name, [NativeTypeTrait<"AlwaysQualified">]> {
  let mnemonic = typeMnemonic;
  let summary = purpose;
}

def GPU_AsyncToken : GPU_Type<"AsyncToken", "async.token", "async token type">;
def GPU_SparseDnTensorHandle : GPU_Type<"SparseDnTensorHandle", "sparse.dntensor_handle", "dense tensor handle type">;
def GPU_SparseSpMatHandle : GPU_Type<"SparseSpMatHandle", "sparse.spmat_handle", "sparse matrix handle type">;
def GPU_SparseSpGEMMOpHandle
    : GPU_Type<"SparseSpGEMMOpHandle", "sparse.spgemmop_handle", "SpGEMM operation handle type">;

def GPU_MMAMatrix : GPU_Type<"MMAMatrix", "mma_matrix", "MMAMatrix type"> {
  let description = "A tile that a subgroup holds. `operand` is its role in `C += A * B`: AOp, BOp or COp.";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType,
                        StringRefParameter<>:$operand);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def IsMMAMatrixTypePred : CPred<"::llvm::isa<::mlir::gpu::MMAMatrixType>($_self)">;

class MMAMatrixOf<list<Type> allowedTypes>
    : ContainerType<AnyTypeOf<allowedTypes>, IsMMAMatrixTypePred,
                    "::llvm::cast<::mlir::gpu::MMAMatrixType>($_self).getElementType()",
                    "gpu.mma_matrix", "::mlir::gpu::MMAMatrixType">;

def GPU_MMAMemRef : MemRefOf<[I8, I32, F16, F32, F64, VectorOfRankAndType<[1], [I8, I32, F16, F32, F64]>]>;

// The op waits for the tokens in `asyncDependencies`. If it has the result `asyncToken`, the host does not wait for it.
def GPU_AsyncOpInterface : OpInterface<"AsyncOpInterface"> {
  let cppNamespace = "::mlir::gpu";
}

#endif // GPU_BASE
