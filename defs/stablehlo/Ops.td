// The ops of StableHLO that the compiler runs. Shapes are static.

#ifndef ODSC_STABLEHLO_OPS_TD
#define ODSC_STABLEHLO_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "stablehlo/Base.td"

defvar StableHLO_Signature = " attr-dict `:` functional-type(operands, results)";

// Elementwise ops. Their syntax gives one type where all types are the same.

class StableHLO_UnaryOp<string mnemonic, string purpose, Type from, Type to = from,
                        list<Trait> traits = [SameOperandsAndResultType]>
    : StableHLO_Op<mnemonic, purpose, [Pure, Elementwise] # traits> {
  let arguments = (ins from:$operand);
  let results = (outs to:$result);
  let assemblyFormat = "$operand attr-dict `:` custom<UnaryType>(type($operand), type($result))";
}

class StableHLO_BinaryOp<string mnemonic, string purpose, Type type, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, purpose, [Pure, Elementwise, SameOperandsAndResultType] # traits> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<BinaryType>(type($lhs), type($rhs), type($result))
  }];
}

def AddOp : StableHLO_BinaryOp<"add", "The sum; for booleans, or", HLO_Tensor, [Commutative]>;
def SubtractOp : StableHLO_BinaryOp<"subtract", "The difference", HLO_NumberTensor>;
def MulOp : StableHLO_BinaryOp<"multiply", "The product; for booleans, and", HLO_Tensor, [Commutative]>;
def DivOp : StableHLO_BinaryOp<"divide", "The quotient; an integer one rounds toward zero",
                               HLO_NumberTensor>;
def RemOp : StableHLO_BinaryOp<"remainder", "The remainder, with the sign of lhs", HLO_NumberTensor>;
def PowOp : StableHLO_BinaryOp<"power", "lhs to the power of rhs", HLO_NumberTensor>;
def MaxOp : StableHLO_BinaryOp<"maximum", "The greater value; NaN wins", HLO_Tensor, [Commutative]>;
def MinOp : StableHLO_BinaryOp<"minimum", "The lesser value; NaN wins", HLO_Tensor, [Commutative]>;
def Atan2Op : StableHLO_BinaryOp<"atan2", "The angle of the point (rhs, lhs)", HLO_InexactTensor>;

def AndOp : StableHLO_BinaryOp<"and", "Bitwise and", HLO_BitsTensor, [Commutative]>;
def OrOp : StableHLO_BinaryOp<"or", "Bitwise or", HLO_BitsTensor, [Commutative]>;
def XorOp : StableHLO_BinaryOp<"xor", "Bitwise exclusive or", HLO_BitsTensor, [Commutative]>;
def NotOp : StableHLO_UnaryOp<"not", "Flips every bit", HLO_BitsTensor>;
def ShiftLeftOp : StableHLO_BinaryOp<"shift_left", "Shifts left", HLO_IntTensor>;
def ShiftRightLogicalOp : StableHLO_BinaryOp<"shift_right_logical",
    "Shifts right, filling with zeros", HLO_IntTensor>;
def ShiftRightArithmeticOp : StableHLO_BinaryOp<"shift_right_arithmetic",
    "Shifts right, repeating the top bit", HLO_IntTensor>;
def ClzOp : StableHLO_UnaryOp<"count_leading_zeros", "How many zeros lead the bits", HLO_IntTensor>;
def PopulationCountOp : StableHLO_UnaryOp<"popcnt", "How many bits are one", HLO_IntTensor>;

def NegOp : StableHLO_UnaryOp<"negate", "The negative", HLO_NumberTensor>;
def SignOp : StableHLO_UnaryOp<"sign", "x / abs(x), or x where that is zero", HLO_NumberTensor>;

def CeilOp : StableHLO_UnaryOp<"ceil", "Rounds up to a whole number", HLO_FloatTensor>;
def FloorOp : StableHLO_UnaryOp<"floor", "Rounds down to a whole number", HLO_FloatTensor>;
def RoundOp : StableHLO_UnaryOp<"round_nearest_afz",
    "The nearest whole number; ties go away from zero", HLO_FloatTensor>;
def RoundNearestEvenOp : StableHLO_UnaryOp<"round_nearest_even",
    "The nearest whole number; ties go to the even one", HLO_FloatTensor>;

def SqrtOp : StableHLO_UnaryOp<"sqrt", "The square root", HLO_InexactTensor>;
def RsqrtOp : StableHLO_UnaryOp<"rsqrt", "1 / sqrt(x)", HLO_InexactTensor>;
def CbrtOp : StableHLO_UnaryOp<"cbrt", "The cube root", HLO_InexactTensor>;
def ExpOp : StableHLO_UnaryOp<"exponential", "e to the power of x", HLO_InexactTensor>;
def Expm1Op : StableHLO_UnaryOp<"exponential_minus_one", "exp(x) - 1, accurate near zero",
                                HLO_InexactTensor>;
def LogOp : StableHLO_UnaryOp<"log", "The logarithm to base e", HLO_InexactTensor>;
def Log1pOp : StableHLO_UnaryOp<"log_plus_one", "log(1 + x), accurate near zero", HLO_InexactTensor>;
def LogisticOp : StableHLO_UnaryOp<"logistic", "1 / (1 + exp(-x))", HLO_InexactTensor>;
def SineOp : StableHLO_UnaryOp<"sine", "The sine", HLO_InexactTensor>;
def CosineOp : StableHLO_UnaryOp<"cosine", "The cosine", HLO_InexactTensor>;
def TanOp : StableHLO_UnaryOp<"tan", "The tangent", HLO_InexactTensor>;
def TanhOp : StableHLO_UnaryOp<"tanh", "The hyperbolic tangent", HLO_InexactTensor>;

def IsFiniteOp : StableHLO_UnaryOp<"is_finite", "Whether a float is neither infinite nor NaN",
                                   HLO_FloatTensor, HLO_PredTensor, [SameOperandsAndResultShape]>;
def ConvertOp : StableHLO_UnaryOp<"convert", "The nearest value of another element type",
                                  HLO_Tensor, HLO_Tensor, [SameOperandsAndResultShape]>;

let hasVerifier = 1 in {
  def AbsOp : StableHLO_UnaryOp<"abs", "The distance from zero",
                                HLO_NumberTensor, HLO_NumberTensor, []>;
  def RealOp : StableHLO_UnaryOp<"real", "The real part", HLO_InexactTensor, HLO_FloatTensor, []>;
  def ImagOp : StableHLO_UnaryOp<"imag", "The imaginary part", HLO_InexactTensor, HLO_FloatTensor, []>;

  def ComplexOp : StableHLO_Op<"complex", "Joins a real and an imaginary part",
      [Pure, Elementwise, SameTypeOperands]> {
    let arguments = (ins HLO_FloatTensor:$lhs, HLO_FloatTensor:$rhs);
    let results = (outs HLO_ComplexTensor:$result);
    let assemblyFormat = [{
      $lhs `,` $rhs attr-dict `:` custom<ComplexType>(type($lhs), type($rhs), type($result))
    }];
  }

  def SelectOp : StableHLO_Op<"select", "Picks from two tensors by a mask, or by one boolean",
      [Pure, AllTypesMatch<["on_true", "on_false", "result"]>]> {
    let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true, HLO_Tensor:$on_false);
    let results = (outs HLO_Tensor:$result);
    let assemblyFormat = [{
      operands attr-dict `:`
      custom<SelectType>(type($pred), type($on_true), type($on_false), type($result))
    }];
  }

  def ClampOp : StableHLO_Op<"clamp", "Limits values to bounds, which may be scalars",
      [Pure, SameOperandsElementType, AllTypesMatch<["operand", "result"]>]> {
    let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
    let results = (outs HLO_Tensor:$result);
    let assemblyFormat = [{
      operands attr-dict `:`
      custom<ClampType>(type($min), type($operand), type($max), type($result))
    }];
  }
}

def CompareOp : StableHLO_Op<"compare", "Compares values; complex ones by real part first",
    [Pure, Elementwise, SameTypeOperands, SameOperandsAndResultShape]> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
                       StableHLO_ComparisonDirectionAttr:$comparison_direction,
                       OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_PredTensor:$result);
  let assemblyFormat = !strconcat("$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?",
                                  StableHLO_Signature);
}

def ReducePrecisionOp : StableHLO_UnaryOp<"reduce_precision",
    "Rounds to a narrower float format, and keeps the type", HLO_FloatTensor> {
  let arguments = (ins HLO_FloatTensor:$operand,
                       ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let assemblyFormat = [{
    $operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits)
    attr-dict `:` custom<UnaryType>(type($operand), type($result))
  }];
}

// Ops that make or move elements. A verifier checks the shape of each result.

class StableHLO_TensorOp<string mnemonic, string purpose, dag inputs, string syntax = "",
                         list<Trait> traits = []>
    : StableHLO_Op<mnemonic, purpose, [Pure] # traits> {
  let arguments = inputs;
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = !if(!empty(syntax), ?, !strconcat(syntax, StableHLO_Signature));
  let hasVerifier = 1;
}

def ConstantOp : StableHLO_Op<"constant", "A tensor of given elements",
    [ConstantLike, Pure, AllTypesMatch<["value", "output"]>,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_Tensor:$output);
  let assemblyFormat = "attr-dict $value";
}

def IotaOp : StableHLO_TensorOp<"iota", "Each element's index along one dimension",
    (ins I64Attr:$iota_dimension)> {
  let results = (outs HLO_NumberTensor:$result);
  let assemblyFormat = "`dim` `=` $iota_dimension attr-dict `:` type($result)";
}

def BitcastConvertOp : StableHLO_TensorOp<"bitcast_convert",
    "Reads the same bits as another type; the narrower one has one more dimension",
    (ins HLO_Tensor:$operand), "$operand">;

def BroadcastInDimOp : StableHLO_TensorOp<"broadcast_in_dim",
    "Places the operand's dimensions in a larger shape, and repeats it along the others",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_dimensions),
    "$operand `,` `dims` `=` $broadcast_dimensions">;

def ReshapeOp : StableHLO_TensorOp<"reshape", "The same elements, in row-major order, in another shape",
    (ins HLO_Tensor:$operand), "$operand">;

def TransposeOp : StableHLO_TensorOp<"transpose", "Reorders the dimensions",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$permutation),
    "$operand `,` `dims` `=` $permutation">;

def ReverseOp : StableHLO_TensorOp<"reverse", "Reverses the order along some dimensions",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions), "", [SameOperandsAndResultType]> {
  let assemblyFormat = [{
    $operand `,` `dims` `=` $dimensions attr-dict `:` custom<UnaryType>(type($operand), type($result))
  }];
}

def SliceOp : StableHLO_TensorOp<"slice", "A strided box of the operand",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices, DenseI64ArrayAttr:$limit_indices,
         DenseI64ArrayAttr:$strides),
    "$operand custom<Ranges>($start_indices, $limit_indices, $strides)">;

def DynamicSliceOp : StableHLO_TensorOp<"dynamic_slice",
    "A box at a computed place, which is moved to lie inside the operand",
    (ins HLO_Tensor:$operand, Variadic<HLO_IntTensor>:$start_indices, DenseI64ArrayAttr:$slice_sizes),
    "$operand `,` custom<LeadingOperands>($start_indices) `sizes` `=` $slice_sizes">;

def DynamicUpdateSliceOp : StableHLO_TensorOp<"dynamic_update_slice",
    "The operand with a box replaced at a computed place, which is moved to lie inside it",
    (ins HLO_Tensor:$operand, HLO_Tensor:$update, Variadic<HLO_IntTensor>:$start_indices),
    "operands">;

def ConcatenateOp : StableHLO_TensorOp<"concatenate", "Joins tensors along one dimension",
    (ins Variadic<HLO_Tensor>:$inputs, I64Attr:$dimension),
    "custom<LeadingOperands>($inputs) `dim` `=` $dimension">;

def PadOp : StableHLO_TensorOp<"pad",
    "Puts a value around and between the elements; a negative edge cuts some off",
    (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value, DenseI64ArrayAttr:$edge_padding_low,
         DenseI64ArrayAttr:$edge_padding_high, DenseI64ArrayAttr:$interior_padding),
    [{
      $operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high
      `,` `interior` `=` $interior_padding
    }]>;

def GatherOp : StableHLO_TensorOp<"gather", "A slice of the operand for each of many start indices",
    (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
         StableHLO_GatherDimensionNumbers:$dimension_numbers, DenseI64ArrayAttr:$slice_sizes,
         OptionalAttr<BoolAttr>:$indices_are_sorted)>;

// Contractions and reductions. Their sums may be taken in any order.

def DotGeneralOp : StableHLO_TensorOp<"dot_general",
    "Sums products; the result has the batch dimensions, then the rest of lhs, then of rhs",
    (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StableHLO_DotDimensionNumbers:$dot_dimension_numbers,
         OptionalAttr<StableHLO_Precisions>:$precision_config,
         OptionalAttr<StableHLO_DotAlgorithm>:$algorithm),
    "$lhs `,` $rhs `,` custom<Dot>($dot_dimension_numbers, $precision_config, $algorithm)">;

def ConvolutionOp : StableHLO_TensorOp<"convolution", "Sums the products of a kernel and each window",
    (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs,
         OptionalAttr<DenseI64ArrayAttr>:$window_strides,
         OptionalAttr<I64ElementsAttr>:$padding,
         OptionalAttr<DenseI64ArrayAttr>:$lhs_dilation,
         OptionalAttr<DenseI64ArrayAttr>:$rhs_dilation,
         OptionalAttr<DenseBoolArrayAttr>:$window_reversal,
         StableHLO_ConvDimensionNumbers:$dimension_numbers,
         ConfinedAttr<I64Attr, [IntPositive]>:$feature_group_count,
         ConfinedAttr<I64Attr, [IntPositive]>:$batch_group_count,
         OptionalAttr<StableHLO_Precisions>:$precision_config),
    [{
      `(` operands `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,` `window` `=`
      custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)
    }]>;

class StableHLO_RegionOp<string mnemonic, string purpose, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, purpose, [RecursiveMemoryEffects] # traits> {
  let results = (outs Variadic<HLO_Tensor>);
  let hasRegionVerifier = 1;
}

// The body takes a running value for each input, then an element of each.
let regions = (region SizedRegion<1>:$body) in {
  def ReduceOp : StableHLO_RegionOp<"reduce", "Combines the elements along some dimensions",
      [SameVariadicOperandSize]> {
    let arguments = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Tensor>:$init_values,
                         DenseI64ArrayAttr:$dimensions);
    let hasCustomAssemblyFormat = 1;
  }

  def ReduceWindowOp : StableHLO_RegionOp<"reduce_window", "Combines the elements of each window",
      [SameVariadicOperandSize]> {
    let arguments = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Tensor>:$init_values,
                         DenseI64ArrayAttr:$window_dimensions,
                         OptionalAttr<DenseI64ArrayAttr>:$window_strides,
                         OptionalAttr<DenseI64ArrayAttr>:$base_dilations,
                         OptionalAttr<DenseI64ArrayAttr>:$window_dilations,
                         OptionalAttr<I64ElementsAttr>:$padding);
  }
}

// Control flow

def ReturnOp : StableHLO_Op<"return", "Ends a region and hands values to the op around it",
    [Pure, Terminator, ReturnLike,
     ParentOneOf<["ReduceOp", "ReduceWindowOp", "WhileOp", "IfOp", "CaseOp"]>]> {
  let arguments = (ins Variadic<HLO_Tensor>:$values);
  let assemblyFormat = "$values attr-dict (`:` type($values)^)?";
}

def WhileOp : StableHLO_RegionOp<"while", "Replaces values with the body's for as long as a test holds",
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let arguments = (ins Variadic<HLO_Tensor>:$inits);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def IfOp : StableHLO_RegionOp<"if", "Runs one of two regions"> {
  let arguments = (ins HLO_PredTensor:$pred);
  let regions = (region SizedRegion<1>:$true_branch, SizedRegion<1>:$false_branch);
}

def CaseOp : StableHLO_RegionOp<"case", "Runs the region that an index picks, or else the last"> {
  let arguments = (ins StaticShapeTensorOf<[I32]>:$index);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
}

def OptimizationBarrierOp : StableHLO_Op<"optimization_barrier",
    "Gives its operands, and lets no rewrite see through it"> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs);
  let results = (outs Variadic<HLO_Tensor>:$outputs);
  let assemblyFormat = "attr-dict custom<Passed>($inputs, type($inputs), type($outputs))";
  let hasVerifier = 1;
}

def CustomCallOp : StableHLO_Op<"custom_call", "Calls something that is defined elsewhere, by name", []> {
  let arguments = (ins Variadic<AnyType>:$inputs,
                       SymbolNameAttr:$call_target_name,
                       OptionalAttr<BoolAttr>:$has_side_effect,
                       OptionalAttr<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config,
                       OptionalAttr<I32Attr>:$api_version,
                       OptionalAttr<FlatSymbolRefArrayAttr>:$called_computations,
                       OptionalAttr<ArrayAttr>:$operand_layouts,
                       OptionalAttr<ArrayAttr>:$result_layouts,
                       OptionalAttr<ArrayAttr>:$output_operand_aliases);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = !strconcat("$call_target_name `(` $inputs `)`", StableHLO_Signature);
}

#endif // ODSC_STABLEHLO_OPS_TD
