// The elementwise ops of stablehlo. Their syntax gives one type where all types are the same. Ops.td includes this.

defvar HLO_Numbers = HLO_IntFpOrComplexOrQuantizedIntTensor;
defvar HLO_Inexact = HLO_FpComplexOrQuantizedIntTensor;
defvar HLO_Floats = HLO_FpOrQuantizedIntTensor;

class StableHLO_UnaryOp<string mnemonic, string purpose, Type from, Type to = from,
                        list<Trait> traits = [HLO_CompatibleOperandsAndResultType]>
    : StableHLO_Op<mnemonic, purpose, [Pure, Elementwise] # traits> {
  let arguments = (ins from:$operand);
  let results = (outs to:$result);
  let assemblyFormat = "$operand attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))";
}

class StableHLO_BinaryOp<string mnemonic, string purpose, Type type, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, purpose, [Pure, Elementwise, HLO_CompatibleOperandsAndResultType] # traits> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<SameOperandsAndResultType>(type($lhs), type($rhs), type($result))
  }];
}

def StableHLO_AddOp : StableHLO_BinaryOp<"add", "The sum; for booleans, or",
    HLO_TensorOrPerAxisQuantizedTensor, [Commutative]>;
def StableHLO_SubtractOp : StableHLO_BinaryOp<"subtract", "The difference", HLO_Numbers>;
def StableHLO_MulOp : StableHLO_BinaryOp<"multiply", "The product; for booleans, and", HLO_Tensor, [Commutative]>;
def StableHLO_DivOp : StableHLO_BinaryOp<"divide", "The quotient; an integer one rounds toward zero",
    HLO_Numbers>;
def StableHLO_RemOp : StableHLO_BinaryOp<"remainder", "The remainder, with the sign of lhs", HLO_Numbers>;
def StableHLO_PowOp : StableHLO_BinaryOp<"power", "lhs to the power of rhs", HLO_Numbers>;
def StableHLO_MaxOp : StableHLO_BinaryOp<"maximum", "The greater value; NaN wins", HLO_Tensor, [Commutative]>;
def StableHLO_MinOp : StableHLO_BinaryOp<"minimum", "The lesser value; NaN wins", HLO_Tensor, [Commutative]>;
def StableHLO_Atan2Op : StableHLO_BinaryOp<"atan2", "The angle of the point (rhs, lhs)", HLO_Inexact>;

def StableHLO_AndOp : StableHLO_BinaryOp<"and", "Bitwise and", HLO_PredOrIntTensor, [Commutative]>;
def StableHLO_OrOp : StableHLO_BinaryOp<"or", "Bitwise or", HLO_PredOrIntTensor, [Commutative]>;
def StableHLO_XorOp : StableHLO_BinaryOp<"xor", "Bitwise exclusive or", HLO_PredOrIntTensor, [Commutative]>;
def StableHLO_NotOp : StableHLO_UnaryOp<"not", "Flips every bit", HLO_PredOrIntTensor>;
def StableHLO_ShiftLeftOp : StableHLO_BinaryOp<"shift_left", "Shifts left", HLO_IntTensor>;
def StableHLO_ShiftRightLogicalOp : StableHLO_BinaryOp<"shift_right_logical",
    "Shifts right, filling with zeros", HLO_IntTensor>;
def StableHLO_ShiftRightArithmeticOp : StableHLO_BinaryOp<"shift_right_arithmetic",
    "Shifts right, repeating the top bit", HLO_IntTensor>;
def StableHLO_ClzOp : StableHLO_UnaryOp<"count_leading_zeros", "How many zeros lead the bits", HLO_IntTensor>;
def StableHLO_PopulationCountOp : StableHLO_UnaryOp<"popcnt", "How many bits are one", HLO_IntTensor>;

def StableHLO_NegOp : StableHLO_UnaryOp<"negate", "The negative", HLO_Numbers>;
def StableHLO_SignOp : StableHLO_UnaryOp<"sign", "x / abs(x), or x where that is zero", HLO_Numbers>;

def StableHLO_CeilOp : StableHLO_UnaryOp<"ceil", "Rounds up to a whole number", HLO_Floats>;
def StableHLO_FloorOp : StableHLO_UnaryOp<"floor", "Rounds down to a whole number", HLO_Floats>;
def StableHLO_RoundOp : StableHLO_UnaryOp<"round_nearest_afz",
    "The nearest whole number; ties go away from zero", HLO_Floats>;
def StableHLO_RoundNearestEvenOp : StableHLO_UnaryOp<"round_nearest_even",
    "The nearest whole number; ties go to the even one", HLO_Floats>;

class StableHLO_FunctionOp<string mnemonic, string purpose> : StableHLO_UnaryOp<mnemonic, purpose, HLO_Inexact> {
  let arguments = (ins HLO_Inexact:$operand,
      DefaultValuedOptionalAttr<StableHLO_ResultAccuracyAttr,
                                "::mlir::stablehlo::ResultAccuracyMode::DEFAULT">:$result_accuracy);
}

def StableHLO_SqrtOp : StableHLO_FunctionOp<"sqrt", "The square root">;
def StableHLO_RsqrtOp : StableHLO_FunctionOp<"rsqrt", "1 / sqrt(x)">;
def StableHLO_CbrtOp : StableHLO_FunctionOp<"cbrt", "The cube root">;
def StableHLO_ExpOp : StableHLO_FunctionOp<"exponential", "e to the power of x">;
def StableHLO_Exp2Op : StableHLO_FunctionOp<"exp2", "2 to the power of x">;
def StableHLO_Expm1Op : StableHLO_FunctionOp<"exponential_minus_one", "exp(x) - 1, accurate near zero">;
def StableHLO_LogOp : StableHLO_FunctionOp<"log", "The logarithm to base e">;
def StableHLO_Log2Op : StableHLO_FunctionOp<"log2", "The logarithm to base 2">;
def StableHLO_Log1pOp : StableHLO_FunctionOp<"log_plus_one", "log(1 + x), accurate near zero">;
def StableHLO_LogisticOp : StableHLO_FunctionOp<"logistic", "1 / (1 + exp(-x))">;
def StableHLO_SineOp : StableHLO_FunctionOp<"sine", "The sine">;
def StableHLO_CosineOp : StableHLO_FunctionOp<"cosine", "The cosine">;
def StableHLO_TanOp : StableHLO_FunctionOp<"tan", "The tangent">;
def StableHLO_TanhOp : StableHLO_FunctionOp<"tanh", "The hyperbolic tangent">;

def StableHLO_IsFiniteOp : StableHLO_Op<"is_finite", "Whether a float is neither infinite nor NaN",
    [Pure, Elementwise, SameOperandsAndResultShape]> {
  let arguments = (ins HLO_Floats:$x);
  let results = (outs HLO_PredTensor:$y);
  let assemblyFormat = !strconcat("$x", StableHLO_Signature);
}

def StableHLO_ConvertOp : StableHLO_UnaryOp<"convert", "The nearest value of another element type",
    HLO_NonQuantizedTensor, HLO_NonQuantizedTensor, [SameOperandsAndResultShape]>;

def StableHLO_UniformDequantizeOp : StableHLO_UnaryOp<"uniform_dequantize", "The float that each value stands for",
    HLO_QuantizedIntOrPerAxisQuantizedIntTensor, HLO_FpTensor, [HLO_Inferred]>;

let hasVerifier = 1 in {
  def StableHLO_UniformQuantizeOp : StableHLO_UnaryOp<"uniform_quantize", "The nearest quantized value",
      AnyTypeOf<[HLO_FpTensor, HLO_QuantizedIntOrPerAxisQuantizedIntTensor]>,
      HLO_QuantizedIntOrPerAxisQuantizedIntTensor, []>;
  def StableHLO_AbsOp : StableHLO_UnaryOp<"abs", "The distance from zero",
      HLO_Numbers, HLO_Numbers, []>;
  def StableHLO_RealOp : StableHLO_UnaryOp<"real", "The real part", HLO_FpOrComplexTensor, HLO_FpTensor, []>;
  def StableHLO_ImagOp : StableHLO_UnaryOp<"imag", "The imaginary part", HLO_FpOrComplexTensor, HLO_FpTensor, []>;

  def StableHLO_ComplexOp : StableHLO_Op<"complex", "Joins a real and an imaginary part",
      [Pure, Elementwise, SameOperandsElementType]> {
    let arguments = (ins HLO_FpTensor:$lhs, HLO_FpTensor:$rhs);
    let results = (outs HLO_ComplexTensor:$result);
    let assemblyFormat = [{
      $lhs `,` $rhs attr-dict `:` custom<ComplexOpType>(type($lhs), type($rhs), type($result))
    }];
  }

  def StableHLO_SelectOp : StableHLO_Op<"select", "Picks from two tensors by a mask, or by one boolean",
      [Pure, HLO_Inferred]> {
    let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true, HLO_Tensor:$on_false);
    let results = (outs HLO_Tensor:$result);
    let assemblyFormat = [{
      operands attr-dict `:`
      custom<SelectOpType>(type($pred), type($on_true), type($on_false), type($result))
    }];
  }

  def StableHLO_ClampOp : StableHLO_Op<"clamp", "Limits values to bounds, which may be scalars",
      [Pure, HLO_Inferred]> {
    let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
    let results = (outs HLO_Tensor:$result);
    let assemblyFormat = [{
      operands attr-dict `:`
      custom<SameOperandsAndResultType>(type($min), type($operand), type($max), type($result))
    }];
  }
}

// An enum prints its own leading space, hence the empty literals.
def StableHLO_CompareOp : StableHLO_Op<"compare", "Compares values; complex ones by real part first",
    [Pure, Elementwise, SameOperandsAndResultShape]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
                       StableHLO_ComparisonDirectionAttr:$comparison_direction,
                       OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_PredTensor:$result);
  let assemblyFormat = !strconcat("`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)?",
                                  StableHLO_Signature);
  let hasVerifier = 1;
}

def StableHLO_ReducePrecisionOp : StableHLO_UnaryOp<"reduce_precision",
    "Rounds to a narrower float format, and keeps the type", HLO_Floats> {
  let arguments = (ins HLO_Floats:$operand,
                       ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let results = (outs HLO_Floats:$output);
  let assemblyFormat = [{
    $operand `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits)
    attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($output))
  }];
}
