// The math dialect: the functions of a C maths library, and bit counting.

#ifndef ODSC_MATH_OPS_TD
#define ODSC_MATH_OPS_TD

include "arith/Attributes.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "Mathematical functions, on scalars, vectors and tensors";
  let cppNamespace = "::mlir::math";
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

class Math_Op<string mnemonic, string purpose, list<Trait> traits>
    : Op<Math_Dialect, mnemonic, traits # [Pure] # ElementwiseMappable.traits> {
  let summary = purpose;
  let hasFolder = 1;
}

// Functions of floats

class Math_FloatOp<string mnemonic, string purpose, dag inputs, string inputSyntax>
    : Math_Op<mnemonic, purpose, [SameOperandsAndResultType]> {
  let arguments = !con(inputs, (ins Arith_FastMath:$fastmath));
  let results = (outs FloatLike:$result);
  let assemblyFormat = inputSyntax # " (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
}

class Math_UnaryOp<string mnemonic, string purpose>
    : Math_FloatOp<mnemonic, purpose, (ins FloatLike:$operand), "$operand">;

class Math_BinaryOp<string mnemonic, string purpose>
    : Math_FloatOp<mnemonic, purpose, (ins FloatLike:$lhs, FloatLike:$rhs), "$lhs `,` $rhs">;

def Math_AbsFOp : Math_UnaryOp<"absf", "Clears the sign of a float">;
def Math_CopySignOp : Math_BinaryOp<"copysign", "The size of one float with the sign of another">;

def Math_CeilOp : Math_UnaryOp<"ceil", "Rounds up to a whole number">;
def Math_FloorOp : Math_UnaryOp<"floor", "Rounds down to a whole number">;
def Math_TruncOp : Math_UnaryOp<"trunc", "Rounds toward zero to a whole number">;
def Math_RoundOp : Math_UnaryOp<"round", "The nearest whole number; ties go away from zero">;
def Math_RoundEvenOp : Math_UnaryOp<"roundeven", "The nearest whole number; ties go to the even one">;

def Math_ExpOp : Math_UnaryOp<"exp", "e to the power of x">;
def Math_Exp2Op : Math_UnaryOp<"exp2", "2 to the power of x">;
def Math_ExpM1Op : Math_UnaryOp<"expm1", "exp(x) - 1, accurate near zero">;
def Math_LogOp : Math_UnaryOp<"log", "The logarithm to base e">;
def Math_Log2Op : Math_UnaryOp<"log2", "The logarithm to base 2">;
def Math_Log10Op : Math_UnaryOp<"log10", "The logarithm to base 10">;
def Math_Log1pOp : Math_UnaryOp<"log1p", "log(1 + x), accurate near zero">;
def Math_PowFOp : Math_BinaryOp<"powf", "A float to the power of a float">;
def Math_SqrtOp : Math_UnaryOp<"sqrt", "The square root">;

def Math_SinOp : Math_UnaryOp<"sin", "The sine of an angle in radians">;
def Math_CosOp : Math_UnaryOp<"cos", "The cosine of an angle in radians">;
def Math_TanOp : Math_UnaryOp<"tan", "The tangent of an angle in radians">;
def Math_AsinOp : Math_UnaryOp<"asin", "The inverse of sin">;
def Math_AcosOp : Math_UnaryOp<"acos", "The inverse of cos">;
def Math_AtanOp : Math_UnaryOp<"atan", "The inverse of tan">;
def Math_Atan2Op : Math_BinaryOp<"atan2", "The angle of the point (rhs, lhs)">;
def Math_SinhOp : Math_UnaryOp<"sinh", "The hyperbolic sine">;
def Math_CoshOp : Math_UnaryOp<"cosh", "The hyperbolic cosine">;
def Math_TanhOp : Math_UnaryOp<"tanh", "The hyperbolic tangent">;
def Math_AsinhOp : Math_UnaryOp<"asinh", "The inverse of sinh">;
def Math_AcoshOp : Math_UnaryOp<"acosh", "The inverse of cosh">;
def Math_AtanhOp : Math_UnaryOp<"atanh", "The inverse of tanh">;

def Math_ErfOp : Math_UnaryOp<"erf", "Gauss's error function">;
def Math_ErfcOp : Math_UnaryOp<"erfc", "1 - erf(x), accurate for large x">;

let hasFolder = 0 in {
  def Math_CbrtOp : Math_UnaryOp<"cbrt", "The cube root">;
  def Math_RsqrtOp : Math_UnaryOp<"rsqrt", "One over the square root">;

  def Math_FmaOp : Math_FloatOp<"fma", "a * b + c, rounded once",
      (ins FloatLike:$a, FloatLike:$b, FloatLike:$c), "$a `,` $b `,` $c">;

  def Math_ClampFOp : Math_FloatOp<"clampf", "The nearest float in a range",
      (ins FloatLike:$value, FloatLike:$min, FloatLike:$max),
      "$value `to` ` ` `[` $min `,` $max `]`">;

  def Math_SincosOp : Math_Op<"sincos", "The sine and the cosine of one angle",
      [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>]> {
    let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
    let results = (outs FloatLike:$sin, FloatLike:$cos);
    let assemblyFormat = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)";
  }

  def Math_FPowIOp : Math_Op<"fpowi", "A float to the power of a signed integer",
      [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
    let arguments = (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs, Arith_FastMath:$fastmath);
    let results = (outs FloatLike:$result);
    let assemblyFormat = [{
      $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)
    }];
  }
}

// Questions about a float

class Math_TestOp<string mnemonic, string purpose>
    : Math_Op<mnemonic, purpose, [Arith_BoolResultLike<"operand">]> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}

def Math_IsFiniteOp : Math_TestOp<"isfinite", "Whether a float is neither infinite nor NaN">;
def Math_IsInfOp : Math_TestOp<"isinf", "Whether a float is infinite">;
def Math_IsNaNOp : Math_TestOp<"isnan", "Whether a float is NaN">;
def Math_IsNormalOp : Math_TestOp<"isnormal", "Whether a float is finite, and not zero or subnormal">;

// Functions of integers

class Math_IntegerOp<string mnemonic, string purpose>
    : Math_Op<mnemonic, purpose, [SameOperandsAndResultType]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$operand);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
}

def Math_AbsIOp : Math_IntegerOp<"absi", "The size of a signed integer">;
def Math_CountLeadingZerosOp : Math_IntegerOp<"ctlz", "How many zeros stand above the highest one">;
def Math_CountTrailingZerosOp : Math_IntegerOp<"cttz", "How many zeros stand below the lowest one">;
def Math_CtPopOp : Math_IntegerOp<"ctpop", "How many bits are one">;

def Math_IPowIOp : Math_IntegerOp<"ipowi", "A signed integer to the power of another"> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

#endif // ODSC_MATH_OPS_TD
