// Ops that work out their own result types.

#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"

// Enough for inference without a hook.
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

class _InferenceArguments<string operands, dag answer> {
  dag all = !con((ins "::mlir::MLIRContext *":$context,
                      "::std::optional<::mlir::Location>":$location, operands:$operands,
                      "::mlir::DictionaryAttr":$attributes, "::mlir::OpaqueProperties":$properties,
                      "::mlir::RegionRange":$regions),
                 answer);
}

let cppNamespace = "::mlir" in {

def InferTypeOpInterface : OpInterface<"InferTypeOpInterface"> {
  let description = "An op whose result types follow from its operands, attributes and regions.";
  defvar types = "::llvm::SmallVectorImpl<::mlir::Type> &";
  let methods = [
    StaticInterfaceMethod<"Computes the result types.", "::llvm::LogicalResult", "inferReturnTypes",
        _InferenceArguments<"::mlir::ValueRange", (ins types:$inferredReturnTypes)>.all>,
    _OptionalStaticMethod<"Sharpens the given result types.", "::llvm::LogicalResult",
        "refineReturnTypes",
        _InferenceArguments<"::mlir::ValueRange", (ins types:$returnTypes)>.all>,
    StaticInterfaceMethod<"Whether the inferred types allow the actual ones.", "bool",
        "isCompatibleReturnTypes", (ins "::mlir::TypeRange":$lhs, "::mlir::TypeRange":$rhs),
        _cppBody, "return lhs == rhs;">,
  ];
  let verify = _cppBody;
  let verifyWithRegions = 1;
}

def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface"> {
  let description = "An op that can tell the shapes and element types of its results.";
  let methods = [
    _OptionalStaticMethod<"What is known of each result.", "::llvm::LogicalResult",
        "inferReturnTypeComponents",
        _InferenceArguments<"::mlir::ValueShapeRange",
            (ins "::llvm::SmallVectorImpl<::mlir::ShapedTypeComponents> &":$inferredReturnShapes)>.all>,
    _OptionalMethod<"Builds ops that compute each result's shape.", "::llvm::LogicalResult",
        "reifyReturnTypeShapes",
        (ins "::mlir::OpBuilder &":$builder, "::mlir::ValueRange":$operands,
             "::llvm::SmallVectorImpl<::mlir::Value> &":$reifiedReturnShapes)>,
  ];
}

def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface"> {
  let description = "An op that can build IR for the dimensions of its ranked results.";
  let methods = [
    _OptionalMethod<"Every dimension of every result.", "::llvm::LogicalResult", "reifyResultShapes",
        (ins "::mlir::OpBuilder &":$builder,
             "::mlir::ReifiedRankedShapedTypeDims &":$reifiedReturnShapes)>,
    _OptionalMethod<"Every dimension of one result.",
        "::llvm::FailureOr<::llvm::SmallVector<::mlir::OpFoldResult>>", "reifyShapeOfResult",
        (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex)>,
    _OptionalMethod<"One dimension of one result.", "::llvm::FailureOr<::mlir::OpFoldResult>",
        "reifyDimOfResult", (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex, "int":$dim)>,
  ];
}

}

//--- Bundles. In C++, an "Adaptor" one changes the signature of the method to write.

class InferTypeOpAdaptorBase<code additionalDecls = "">
    : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>,
                 NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>,
                 DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>,
                 InferShapedTypeOpAdaptorBase<overridenMethods>, NativeOpTrait<"InferTensorType">]>;

def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase<
    "static bool isCompatibleReturnTypes(::mlir::TypeRange l, ::mlir::TypeRange r);">;

foreach suffix = ["", "WithReify"] in {
  defvar methods = !if(!empty(suffix), ["inferReturnTypeComponents"],
                       ["inferReturnTypeComponents", "reifyReturnTypeShapes"]);
  def "InferShapedTypeOpAdaptor" # suffix : InferShapedTypeOpAdaptorBase<methods>;
  def "InferTensorType" # suffix : InferTensorTypeBase<methods>;
  def "InferTensorTypeAdaptor" # suffix : InferTensorTypeAdaptorBase<methods>;
}

#endif // MLIR_INFERTYPEOPINTERFACE
