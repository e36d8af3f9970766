// Ops that can be computed a tile at a time.

#ifndef MLIR_TILINGINTERFACE
#define MLIR_TILINGINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def TilingInterface : OpInterface<"TilingInterface"> {
  let description = "An op with an iteration space that can be cut into tiles.";
  let methods = [
    _OptionalMethod<"Which loops are parallel and which reduce.",
        "::llvm::SmallVector<utils::IteratorType>", "getLoopIteratorTypes">,
    _OptionalMethod<"The range of each loop.", "::llvm::SmallVector<::mlir::Range>",
        "getIterationDomain", (ins "::mlir::OpBuilder &":$b)>,
    _OptionalMethod<"Builds the op for one tile.", "::llvm::FailureOr<::mlir::TilingResult>",
        "getTiledImplementation",
        (ins "::mlir::OpBuilder &":$b, "::llvm::ArrayRef<::mlir::OpFoldResult>":$offsets,
             "::llvm::ArrayRef<::mlir::OpFoldResult>":$sizes)>,
    _OptionalMethod<"Where that tile lands in a result.", "::llvm::LogicalResult",
        "getResultTilePosition",
        (ins "::mlir::OpBuilder &":$b, "unsigned":$resultNumber,
             "::llvm::ArrayRef<::mlir::OpFoldResult>":$offsets,
             "::llvm::ArrayRef<::mlir::OpFoldResult>":$sizes,
             "::llvm::SmallVector<::mlir::OpFoldResult> &":$resultOffsets,
             "::llvm::SmallVector<::mlir::OpFoldResult> &":$resultSizes)>,
  ];
}

let description = "An op whose reductions can be tiled too, and merged afterwards." in
def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>;

}

#endif // MLIR_TILINGINTERFACE
