// All the ops of CHLO: what StableHLO lacks, and ops that broadcast their operands.

#ifndef ODSC_CHLO_OPS_TD
#define ODSC_CHLO_OPS_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "stablehlo/Base.td"

def CHLO_Dialect : Dialect {
  let name = "chlo";
  let summary = "Functions that JAX uses beside StableHLO's";
  let cppNamespace = "::mlir::chlo";
  let useDefaultAttributePrinterParser = 1;
}

class CHLO_Enum<I32EnumAttr model>
    : I32EnumAttr<model.className, model.summary, !foreach(each, model.enumerants, !cast<I32EnumAttrCase>(each))> {
  let cppNamespace = "::mlir::chlo";
  let genSpecializedAttr = 0;
}

def CHLO_ComparisonDirection : CHLO_Enum<StableHLO_ComparisonDirection>;
def CHLO_ComparisonType : CHLO_Enum<StableHLO_ComparisonType>;
def CHLO_Precision : CHLO_Enum<StableHLO_Precision>;

def CHLO_ComparisonDirectionAttr : EnumAttr<CHLO_Dialect, CHLO_ComparisonDirection, "comparison_direction">;
def CHLO_ComparisonTypeAttr : EnumAttr<CHLO_Dialect, CHLO_ComparisonType, "comparison_type">;
def CHLO_PrecisionAttr : EnumAttr<CHLO_Dialect, CHLO_Precision, "precision">;
def CHLO_PrecisionConfigAttr : TypedArrayAttrBase<CHLO_PrecisionAttr, "a precision for each operand">;

def CHLO_RaggedDotDimensionNumbers : AttrDef<CHLO_Dialect, "RaggedDotDimensionNumbers"> {
  let mnemonic = "ragged_dot";
  let summary = "The dimensions of a product, with the one that is split into groups";
  let parameters = !con(StableHLO_DotDimensionNumbers.parameters,
                        (ins StableHLO_Dims:$lhsRaggedDimensions, StableHLO_Dims:$rhsGroupDimensions));
  let hasCustomAssemblyFormat = 1;
}

class CHLO_BaseOp<string mnemonic, string purpose, dag inputs, dag outputs, list<Trait> traits = [Pure, HLO_Inferred]>
    : Op<CHLO_Dialect, mnemonic, traits> {
  let summary = purpose;
  let arguments = inputs;
  let results = outputs;
}

// Functions of one element

class CHLO_Op<string mnemonic, string purpose, Type type = HLO_AnyFpOrComplexTensor, Type to = type,
              Trait inference = HLO_CompatibleOperandsAndResultType>
    : CHLO_BaseOp<mnemonic, purpose, (ins type:$operand), (outs to:$result), [Pure, Elementwise, inference]> {
  let assemblyFormat = "$operand attr-dict `:` type($operand) `->` type($result)";
}

def CHLO_SquareOp : CHLO_Op<"square", "x * x", TensorOf<[HLO_Int, AnyFloat, AnyComplex]>>;
def CHLO_ConjOp : CHLO_Op<"conj", "The complex conjugate">;

def CHLO_ErfOp : CHLO_Op<"erf", "Gauss's error function", HLO_AnyFpTensor>;
def CHLO_ErfcOp : CHLO_Op<"erfc", "1 - erf(x), accurate for large x", HLO_AnyFpTensor>;
def CHLO_ErfInvOp : CHLO_Op<"erf_inv", "The inverse of erf", HLO_AnyFpTensor>;
def CHLO_LgammaOp : CHLO_Op<"lgamma", "log(abs(gamma(x)))", HLO_AnyFpTensor>;
def CHLO_DigammaOp : CHLO_Op<"digamma", "The derivative of lgamma", HLO_AnyFpTensor>;
def CHLO_BesselI1eOp : CHLO_Op<"bessel_i1e", "Bessel's I1(x), times exp(-abs(x))">;

def CHLO_TanOp : CHLO_Op<"tan", "The tangent">;
def CHLO_SinhOp : CHLO_Op<"sinh", "The hyperbolic sine">;
def CHLO_CoshOp : CHLO_Op<"cosh", "The hyperbolic cosine">;

def CHLO_AsinOp : CHLO_Op<"asin", "The inverse of sin">;
def CHLO_AcosOp : CHLO_Op<"acos", "The inverse of cos">;
def CHLO_AtanOp : CHLO_Op<"atan", "The inverse of tan">;
def CHLO_AsinhOp : CHLO_Op<"asinh", "The inverse of sinh">;
def CHLO_AcoshOp : CHLO_Op<"acosh", "The inverse of cosh">;
def CHLO_AtanhOp : CHLO_Op<"atanh", "The inverse of tanh">;
def CHLO_AsinAcosKernelOp : CHLO_Op<"_asin_acos_kernel", "The step that complex asin and acos share",
                                    HLO_AnyComplexTensor>;

class CHLO_TestOp<string mnemonic, string purpose>
    : CHLO_Op<mnemonic, purpose, HLO_AnyFpTensor, HLO_AnyPredTensor, HLO_Inferred>;

def CHLO_IsInfOp : CHLO_TestOp<"is_inf", "Whether a float is infinite">;
def CHLO_IsPosInfOp : CHLO_TestOp<"is_pos_inf", "Whether a float is +inf">;
def CHLO_IsNegInfOp : CHLO_TestOp<"is_neg_inf", "Whether a float is -inf">;

// Functions of two elements

class CHLO_BinaryOp<string mnemonic, string purpose, string lhs, string rhs, Type type = HLO_AnyFpTensor>
    : CHLO_BaseOp<mnemonic, purpose, !dag(ins, [type, type], [lhs, rhs]), (outs type:$result),
                  [Pure, HLO_CompatibleOperandsAndResultType]> {
  let assemblyFormat = !strconcat("$", lhs, " `,` $", rhs, " attr-dict `:` type($", lhs, ") `,` type($", rhs,
                                  ") `->` type($result)");
}

def CHLO_NextAfterOp : CHLO_BinaryOp<"next_after", "The float beside x, on the side of y", "x", "y">;
def CHLO_PolygammaOp : CHLO_BinaryOp<"polygamma", "The nth derivative of digamma", "n", "x">;
def CHLO_ZetaOp : CHLO_BinaryOp<"zeta", "The sum of (k + q) ** -x over all k from 0", "x", "q">;
def CHLO_MulhiOp : CHLO_BinaryOp<"mulhi", "The upper half of the full product", "lhs", "rhs", HLO_IntTensor>;

// Ops that broadcast as NumPy does, unless `broadcast_dimensions` places the operand of lower rank

class CHLO_BroadcastOp<string name, Type type = HLO_AnyTensor, Type to = type, dag more = (ins)>
    : CHLO_BaseOp<"broadcast_" # name, "`" # name # "` of operands that are broadcast to one shape",
                  !con((ins type:$lhs, type:$rhs, OptionalAttr<DenseI64ArrayAttr>:$broadcast_dimensions), more),
                  (outs to:$result)> {
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($result)";
}

def CHLO_BroadcastAddOp : CHLO_BroadcastOp<"add">;
def CHLO_BroadcastSubOp : CHLO_BroadcastOp<"subtract">;
def CHLO_BroadcastMulOp : CHLO_BroadcastOp<"multiply">;
def CHLO_BroadcastDivOp : CHLO_BroadcastOp<"divide">;
def CHLO_BroadcastRemOp : CHLO_BroadcastOp<"remainder">;
def CHLO_BroadcastPowOp : CHLO_BroadcastOp<"power">;
def CHLO_BroadcastMaxOp : CHLO_BroadcastOp<"maximum">;
def CHLO_BroadcastMinOp : CHLO_BroadcastOp<"minimum">;
def CHLO_BroadcastAtan2Op : CHLO_BroadcastOp<"atan2">;
def CHLO_BroadcastNextAfterOp : CHLO_BroadcastOp<"next_after">;
def CHLO_BroadcastPolygammaOp : CHLO_BroadcastOp<"polygamma">;
def CHLO_BroadcastZetaOp : CHLO_BroadcastOp<"zeta", HLO_AnyFpTensor>;
def CHLO_BroadcastShiftLeftOp : CHLO_BroadcastOp<"shift_left">;
def CHLO_BroadcastShiftRightArithmeticOp : CHLO_BroadcastOp<"shift_right_arithmetic">;
def CHLO_BroadcastShiftRightLogicalOp : CHLO_BroadcastOp<"shift_right_logical">;
def CHLO_BroadcastAndOp : CHLO_BroadcastOp<"and", HLO_AnyPredOrIntTensor>;
def CHLO_BroadcastOrOp : CHLO_BroadcastOp<"or", HLO_AnyPredOrIntTensor>;
def CHLO_BroadcastXorOp : CHLO_BroadcastOp<"xor", HLO_AnyPredOrIntTensor>;
def CHLO_BroadcastComplexOp : CHLO_BroadcastOp<"complex", HLO_AnyFpTensor, HLO_AnyComplexTensor>;
def CHLO_BroadcastCompareOp : CHLO_BroadcastOp<"compare", HLO_AnyTensor, HLO_AnyPredTensor,
    (ins CHLO_ComparisonDirectionAttr:$comparison_direction, OptionalAttr<CHLO_ComparisonTypeAttr>:$compare_type)>;

def CHLO_BroadcastSelectOp : CHLO_BaseOp<"broadcast_select", "`select` of operands that are broadcast to one shape",
    (ins HLO_PredTensor:$pred, HLO_AnyTensor:$on_true, HLO_AnyTensor:$on_false), (outs HLO_AnyTensor:$result)> {
  let assemblyFormat = [{
    operands attr-dict `:` `(` type($pred) `,` type($on_true) `,` type($on_false) `)` `->` type($result)
  }];
}

// The rest

def CHLO_ConstantOp : CHLO_BaseOp<"constant", "A tensor of given elements", (ins ElementsAttr:$value),
    (outs HLO_StaticShapeTensorOrPerAxisQuantizedTensor:$output), [ConstantLike, Pure, HLO_Inferred]> {
  let assemblyFormat = "attr-dict $value";
}

def CHLO_ConstantLikeOp : CHLO_BaseOp<"constant_like", "One value in every element of the operand's shape",
    (ins TypedAttrInterface:$value, HLO_AnyTensor:$operand), (outs HLO_AnyTensor:$result)>;

def CHLO_TopKOp : CHLO_BaseOp<"top_k", "The k greatest elements along the last dimension, and their indices",
    (ins HLO_AnyTensor:$operand, I64Attr:$k, DefaultValuedOptionalAttr<BoolAttr, "true">:$is_stable),
    (outs HLO_AnyTensor:$values, HLO_AnyTensor:$indices)> {
  let assemblyFormat = [{
    `(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` type($operand) `->`
    `(` type($values) `,` type($indices) `)`
  }];
}

def CHLO_RaggedDotOp : CHLO_BaseOp<"ragged_dot", "A dot_general with one dimension of lhs split into groups",
    (ins HLO_AnyTensor:$lhs, HLO_AnyTensor:$rhs, HLO_IntTensor:$group_sizes,
         CHLO_RaggedDotDimensionNumbers:$ragged_dot_dimension_numbers,
         OptionalAttr<CHLO_PrecisionConfigAttr>:$precision_config),
    (outs HLO_AnyTensor:$result), [Pure]> {
  let hasVerifier = 1;
}

def CHLO_ScanOp : CHLO_BaseOp<"scan", "Runs its body on each slice along a dimension, and carries values between them",
    (ins Variadic<HLO_AnyTensor>:$inputs, Variadic<HLO_AnyTensor>:$inits,
         ConfinedAttr<I64Attr, [IntNonNegative]>:$dimension,
         OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>:$scan_dim_size,
         DefaultValuedOptionalAttr<BoolAttr, "false">:$is_reverse, OptionalAttr<BoolAttr>:$is_associative),
    (outs Variadic<HLO_AnyTensor>:$outputs, Variadic<HLO_AnyTensor>:$carries),
    [AttrSizedOperandSegments, AttrSizedResultSegments, IsolatedFromAbove, RecursiveMemoryEffects,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // ODSC_CHLO_OPS_TD
