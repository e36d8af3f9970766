// The elementwise ops of CHLO, which JAX writes for functions that StableHLO lacks.

#ifndef ODSC_CHLO_OPS_TD
#define ODSC_CHLO_OPS_TD

include "stablehlo/Base.td"

def CHLO_Dialect : Dialect {
  let name = "chlo";
  let summary = "Functions that JAX uses beside StableHLO's";
  let cppNamespace = "::mlir::chlo";
}

class CHLO_Op<string mnemonic, string purpose, Type type = HLO_InexactTensor>
    : Op<CHLO_Dialect, mnemonic, [Pure, Elementwise, SameOperandsAndResultType]> {
  let summary = purpose;
  let arguments = (ins type:$operand);
  let results = (outs type:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `->` type($result)";
}

def CHLO_SquareOp : CHLO_Op<"square", "x * x", HLO_NumberTensor>;

def CHLO_ErfOp : CHLO_Op<"erf", "Gauss's error function", HLO_FloatTensor>;
def CHLO_ErfcOp : CHLO_Op<"erfc", "1 - erf(x), accurate for large x", HLO_FloatTensor>;

def CHLO_SinhOp : CHLO_Op<"sinh", "The hyperbolic sine">;
def CHLO_CoshOp : CHLO_Op<"cosh", "The hyperbolic cosine">;

def CHLO_AsinOp : CHLO_Op<"asin", "The inverse of sin">;
def CHLO_AcosOp : CHLO_Op<"acos", "The inverse of cos">;
def CHLO_AtanOp : CHLO_Op<"atan", "The inverse of tan">;
def CHLO_AsinhOp : CHLO_Op<"asinh", "The inverse of sinh">;
def CHLO_AcoshOp : CHLO_Op<"acosh", "The inverse of cosh">;
def CHLO_AtanhOp : CHLO_Op<"atanh", "The inverse of tanh">;

#endif // ODSC_CHLO_OPS_TD
