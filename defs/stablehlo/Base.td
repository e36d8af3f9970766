// The stablehlo dialect, and the constraints and traits that it shares with chlo.

#ifndef ODSC_STABLEHLO_BASE_TD
#define ODSC_STABLEHLO_BASE_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def StableHLO_Dialect : Dialect {
  let name = "stablehlo";
  let summary = "Graphs of tensor ops, as JAX writes them";
  let cppNamespace = "::mlir::stablehlo";
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 0; // for `#stablehlo.bounds`
  let useDefaultTypePrinterParser = 1;
}

include "stablehlo/Attributes.td"

def StableHLO_Token : TypeDef<StableHLO_Dialect, "Token"> {
  let mnemonic = "token";
  let summary = "Holds nothing, and orders the ops that pass it on";
}

def StableHLO_Future : TypeDef<StableHLO_Dialect, "Future"> {
  let mnemonic = "future";
  let summary = "Tensors that are still being computed";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$types);
  let assemblyFormat = "`<` $types `>`";
  let genVerifyDecl = 1;
}

defvar HLO_Token = StableHLO_Token;
defvar HLO_Future = StableHLO_Future;

// Elements. A signless integer is signed.

def HLO_Int : Type<And<[AnyInteger.predicate, Neg<I1.predicate>]>, "integer">;

class HLO_Quantized<string cppClass, string purpose>
    : Type<And<[CPred<"::llvm::isa<::mlir::quant::" # cppClass # ">($_self)">,
                CPred<"mlir::hlo::isValidStablehloQuantizedElementType($_self)">]>, purpose>;

def HLO_QuantizedInt : HLO_Quantized<"UniformQuantizedType", "per-tensor quantized">;
def HLO_PerAxisQuantizedInt : HLO_Quantized<"UniformQuantizedPerAxisType", "per-axis quantized">;

defvar HLO_Plain = [I1, HLO_Int, AnyFloat, AnyComplex];
defvar HLO_AnyQuantized = [HLO_QuantizedInt, HLO_PerAxisQuantizedInt];

// Tensors. Their sizes may be dynamic.

def IsValidQuantizedDimension : CPred<"mlir::hlo::isValidQuantizedDimension($_self)">;
def HLO_HasSingleBoundedDimensionPred : CPred<"mlir::hlo::hasSingleBoundedDimension($_self)">;

class HLO_AnyElementTensor<list<Pred> shape = [], string purpose = "ranked tensor">
    : RankedTensorOf<HLO_Plain # HLO_AnyQuantized, [IsValidQuantizedDimension] # shape, purpose>;

def HLO_Tensor : RankedTensorOf<HLO_Plain # [HLO_QuantizedInt]>;
def HLO_NonQuantizedTensor : RankedTensorOf<HLO_Plain>;
def HLO_TensorOrPerAxisQuantizedTensor : HLO_AnyElementTensor;
def HLO_PredTensor : RankedTensorOf<[I1]>;
def HLO_IntTensor : RankedTensorOf<[HLO_Int]>;
def HLO_FpTensor : RankedTensorOf<[AnyFloat]>;
def HLO_ComplexTensor : RankedTensorOf<[AnyComplex]>;
def HLO_PredOrIntTensor : RankedTensorOf<[I1, HLO_Int]>;
def HLO_IntOrFpTensor : RankedTensorOf<[HLO_Int, AnyFloat]>;
def HLO_FpOrComplexTensor : RankedTensorOf<[AnyFloat, AnyComplex]>;
def HLO_FpOrQuantizedIntTensor : RankedTensorOf<[AnyFloat, HLO_QuantizedInt]>;
def HLO_FpComplexOrQuantizedIntTensor : RankedTensorOf<[AnyFloat, AnyComplex, HLO_QuantizedInt]>;
def HLO_IntFpOrComplexOrQuantizedIntTensor : RankedTensorOf<[HLO_Int, AnyFloat, AnyComplex, HLO_QuantizedInt]>;
def HLO_QuantizedIntOrPerAxisQuantizedIntTensor : RankedTensorOf<HLO_AnyQuantized, [IsValidQuantizedDimension]>;

def HLO_StaticShapeTensorOrPerAxisQuantizedTensor
    : HLO_AnyElementTensor<[HasStaticShapePred], "statically shaped tensor">;
def HLO_StaticShapeTensorPerAxisQuantizedTensorOrBoundedTensor
    : HLO_AnyElementTensor<[Or<[HasStaticShapePred, HLO_HasSingleBoundedDimensionPred]>],
                           "statically shaped or single bounded dimension tensor">;

def HLO_DimensionTensor : 1DTensorOf<[Index, HLO_Int]>;
def HLO_StaticDimensionTensor : RankedTensorOf<[Index, HLO_Int], [HasStaticShapePred, HasAnyRankOfPred<[1]>],
                                               "statically shaped 1-dimensional tensor">;

// These may be unranked too.
def HLO_AnyTensor : TensorOf<HLO_Plain # HLO_AnyQuantized, [IsValidQuantizedDimension]>;
def HLO_AnyPredTensor : TensorOf<[I1]>;
def HLO_AnyPredOrIntTensor : TensorOf<[I1, HLO_Int]>;
def HLO_AnyFpTensor : TensorOf<[AnyFloat]>;
def HLO_AnyComplexTensor : TensorOf<[AnyComplex]>;
def HLO_AnyFpOrComplexTensor : TensorOf<[AnyFloat, AnyComplex]>;

def HLO_Buffer : MemRefOf<HLO_Plain # [HLO_QuantizedInt]>;
def HLO_TensorOrPerAxisQuantizedTensorOrToken : AnyTypeOf<[HLO_TensorOrPerAxisQuantizedTensor, HLO_Token]>;
def HLO_TensorOrPerAxisQuantizedTensorOrTokenOrBuffer
    : AnyTypeOf<[HLO_TensorOrPerAxisQuantizedTensorOrToken, HLO_Buffer]>;
def HLO_Tuple : NestedTupleOf<[HLO_TensorOrPerAxisQuantizedTensorOrTokenOrBuffer]>;
def HLO_TensorOrPerAxisQuantizedTensorOrTokenOrTupleOrBuffer
    : AnyTypeOf<[HLO_TensorOrPerAxisQuantizedTensorOrTokenOrBuffer, HLO_Tuple]>;

// Types are compatible if they differ only in sizes that are dynamic in one, and in scales and zero points.

defvar HLO_Inferred = DeclareOpInterfaceMethods<InferTypeOpInterface>;

let cppNamespace = "::mlir::hlo::OpTrait" in
def HLO_CompatibleTypesTrait : NativeOpTrait<"CompatibleOperandsAndResultType">;
def HLO_CompatibleOperandsAndResultType : TraitList<[HLO_Inferred, HLO_CompatibleTypesTrait]>;

class StableHLO_Op<string mnemonic, string purpose, list<Trait> traits = [Pure]>
    : Op<StableHLO_Dialect, mnemonic, traits> {
  let summary = purpose;
}

defvar StableHLO_Signature = " attr-dict `:` functional-type(operands, results)";

include "stablehlo/FormerBase.td"

#endif // ODSC_STABLEHLO_BASE_TD
