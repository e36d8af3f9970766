// The linalg dialect and its attributes.

#ifndef LINALG_BASE
#define LINALG_BASE

include "mlir/Dialect/Linalg/IR/LinalgEnums.td"
include "mlir/Dialect/Utils/StructuredOpsUtils.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "Loop nests over tensors or buffers, described by indexing maps";
  let cppNamespace = "::mlir::linalg";
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
}

let assemblyFormat = "`<` $value `>`" in {
def ElementwiseKindAttr : EnumAttr<Linalg_Dialect, ElementwiseKind, "elementwise_kind">;
def UnaryFnAttr : EnumAttr<Linalg_Dialect, UnaryFn, "unary_fn">;
def BinaryFnAttr : EnumAttr<Linalg_Dialect, BinaryFn, "binary_fn">;
def TernaryFnAttr : EnumAttr<Linalg_Dialect, TernaryFn, "ternary_fn">;
def TypeFnAttr : EnumAttr<Linalg_Dialect, TypeFn, "type_fn">;
def IteratorTypeEnum : EnumAttr<Linalg_Dialect, IteratorType, "iterator_type">;
}

// The summary is part of the verifier's message.
def IteratorTypeArrayAttr : TypedArrayAttrBase<IteratorTypeEnum, "Iterator type should be an enum.">;

#endif // LINALG_BASE
