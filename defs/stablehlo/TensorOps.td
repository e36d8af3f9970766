// The ops of stablehlo that make, move and contract tensors. Ops.td includes this.

class StableHLO_TensorOp<string mnemonic, string purpose, dag inputs, string syntax = "",
                         list<Trait> traits = [], Type result = HLO_Tensor>
    : StableHLO_Op<mnemonic, purpose, [Pure] # traits> {
  let arguments = inputs;
  let results = (outs result:$result);
  let assemblyFormat = !if(!empty(syntax), ?, !strconcat(syntax, StableHLO_Signature));
  let hasVerifier = 1;
}

defvar HLO_AnyRanked = HLO_TensorOrPerAxisQuantizedTensor;
defvar HLO_StaticOrBounded = HLO_StaticShapeTensorPerAxisQuantizedTensorOrBoundedTensor;
defvar HLO_FalseByDefault = DefaultValuedOptionalAttr<BoolAttr, "false">;

def StableHLO_ConstantOp : StableHLO_Op<"constant", "A tensor of given elements",
    [ConstantLike, Pure, HLO_Inferred, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_StaticShapeTensorOrPerAxisQuantizedTensor:$output);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_IotaOp : StableHLO_TensorOp<"iota", "Each element's index along one dimension",
    (ins I64Attr:$iota_dimension)> {
  let results = (outs StaticShapeTensorOf<[HLO_Int, AnyFloat, AnyComplex, HLO_QuantizedInt]>:$output);
  let assemblyFormat = "`dim` `=` $iota_dimension attr-dict `:` type($output)";
}

def StableHLO_BitcastConvertOp : StableHLO_TensorOp<"bitcast_convert",
    "Reads the same bits as another type; the narrower one has one more dimension",
    (ins HLO_AnyRanked:$operand), "$operand", [], HLO_AnyRanked>;

def StableHLO_BroadcastInDimOp : StableHLO_TensorOp<"broadcast_in_dim",
    "Places the operand's dimensions in a larger shape, and repeats it along the others",
    (ins HLO_AnyRanked:$operand, DenseI64ArrayAttr:$broadcast_dimensions),
    "$operand `,` `dims` `=` $broadcast_dimensions", [], HLO_StaticOrBounded>;

def StableHLO_ReshapeOp : StableHLO_TensorOp<"reshape", "The same elements, in row-major order, in another shape",
    (ins HLO_AnyRanked:$operand), "$operand", [], HLO_StaticOrBounded>;

def StableHLO_TransposeOp : StableHLO_TensorOp<"transpose", "Reorders the dimensions",
    (ins HLO_AnyRanked:$operand, DenseI64ArrayAttr:$permutation),
    "$operand `,` `dims` `=` $permutation", [], HLO_AnyRanked>;

def StableHLO_ReverseOp : StableHLO_TensorOp<"reverse", "Reverses the order along some dimensions",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions), "", [HLO_Inferred]> {
  let assemblyFormat = [{
    $operand `,` `dims` `=` $dimensions attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))
  }];
}

def StableHLO_SliceOp : StableHLO_TensorOp<"slice", "A strided box of the operand",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices, DenseI64ArrayAttr:$limit_indices,
         DenseI64ArrayAttr:$strides),
    "$operand custom<SliceRanges>($start_indices, $limit_indices, $strides)">;

def StableHLO_DynamicSliceOp : StableHLO_TensorOp<"dynamic_slice",
    "A box at a computed place, which is moved to lie inside the operand",
    (ins HLO_Tensor:$operand, Variadic<HLO_IntTensor>:$start_indices, DenseI64ArrayAttr:$slice_sizes),
    "$operand `,` custom<VariadicOperandWithAttribute>($start_indices) `sizes` `=` $slice_sizes">;

def StableHLO_DynamicUpdateSliceOp : StableHLO_TensorOp<"dynamic_update_slice",
    "The operand with a box replaced at a computed place, which is moved to lie inside it",
    (ins HLO_Tensor:$operand, HLO_Tensor:$update, Variadic<HLO_IntTensor>:$start_indices),
    "operands">;

def StableHLO_ConcatenateOp : StableHLO_TensorOp<"concatenate", "Joins tensors along one dimension",
    (ins Variadic<HLO_Tensor>:$inputs, I64Attr:$dimension),
    "custom<VariadicOperandWithAttribute>($inputs) `dim` `=` $dimension">;

def StableHLO_PadOp : StableHLO_TensorOp<"pad",
    "Puts a value around and between the elements; a negative edge cuts some off",
    (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value, DenseI64ArrayAttr:$edge_padding_low,
         DenseI64ArrayAttr:$edge_padding_high, DenseI64ArrayAttr:$interior_padding),
    [{
      $operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high
      `,` `interior` `=` $interior_padding
    }]>;

def StableHLO_GatherOp : StableHLO_TensorOp<"gather", "A slice of the operand for each of many start indices",
    (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices,
         StableHLO_GatherDimensionNumbers:$dimension_numbers, DenseI64ArrayAttr:$slice_sizes,
         HLO_FalseByDefault:$indices_are_sorted)>;

def StableHLO_BroadcastOp : StableHLO_TensorOp<"broadcast", "Repeats the operand along new leading dimensions",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_sizes),
    "$operand `,` `sizes` `=` $broadcast_sizes", [HLO_Inferred]>;

def StableHLO_TorchIndexSelectOp : StableHLO_TensorOp<"torch_index_select",
    "Picks along one dimension, for each index of a batch",
    (ins HLO_Tensor:$operand, HLO_Tensor:$index, I64Attr:$dim, I64Attr:$batch_dims)> {
  let hasVerifier = 0;
}

// Contractions. Their sums may be taken in any order.

def StableHLO_DotGeneralOp : StableHLO_TensorOp<"dot_general",
    "Sums products; the result has the batch dimensions, then the rest of lhs, then of rhs",
    (ins HLO_Tensor:$lhs, HLO_AnyRanked:$rhs, StableHLO_DotDimensionNumbers:$dot_dimension_numbers,
         OptionalAttr<StableHLO_PrecisionConfigAttr>:$precision_config,
         OptionalAttr<StableHLO_DotAlgorithm>:$algorithm),
    [{
      $lhs `,` $rhs `,` custom<DotDimensionNumbers>($dot_dimension_numbers) ``
      custom<PrecisionConfigAndAlgorithm>($precision_config, $algorithm)
    }], [], HLO_AnyRanked>;

def StableHLO_DotOp : StableHLO_TensorOp<"dot", "The product of vectors or matrices",
    (ins HLO_Tensor:$lhs, HLO_AnyRanked:$rhs, OptionalAttr<StableHLO_PrecisionConfigAttr>:$precision_config),
    "$lhs `,` $rhs `` custom<PrecisionConfig>($precision_config)", [], HLO_AnyRanked>;

let hasVerifier = 0 in {
  def StableHLO_EinsumOp : StableHLO_TensorOp<"einsum", "A product in Einstein's notation",
      (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StrAttr:$einsum_config),
      "$lhs `,` $rhs `,` `config` `=` $einsum_config">;
  def StableHLO_UnaryEinsumOp : StableHLO_TensorOp<"unary_einsum", "A sum or transpose in Einstein's notation",
      (ins HLO_Tensor:$operand, StrAttr:$einsum_config), "$operand `,` `config` `=` $einsum_config">;
}

defvar StableHLO_ConvolutionAttributes = (ins
    OptionalAttr<DenseI64ArrayAttr>:$lhs_dilation, OptionalAttr<DenseI64ArrayAttr>:$rhs_dilation,
    OptionalAttr<DenseBoolArrayAttr>:$window_reversal, StableHLO_ConvDimensionNumbers:$dimension_numbers,
    ConfinedAttr<I64Attr, [IntPositive]>:$feature_group_count,
    ConfinedAttr<I64Attr, [IntPositive]>:$batch_group_count,
    OptionalAttr<StableHLO_PrecisionConfigAttr>:$precision_config);

def StableHLO_ConvolutionOp : StableHLO_TensorOp<"convolution", "Sums the products of a kernel and each window",
    !con((ins HLO_Tensor:$lhs, HLO_AnyRanked:$rhs, OptionalAttr<DenseI64ArrayAttr>:$window_strides,
              OptionalAttr<I64ElementsAttr>:$padding), StableHLO_ConvolutionAttributes),
    [{
      `(` operands `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers) `,` `window` `=` `{`
      custom<WindowAttributes>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`
    }], [], HLO_AnyRanked>;

// Linear algebra, transforms and normalisation

def StableHLO_CholeskyOp : StableHLO_TensorOp<"cholesky", "The triangular factor of each positive definite matrix",
    (ins HLO_Inexact:$a, HLO_FalseByDefault:$lower), "", [HLO_Inferred], HLO_Inexact> {
  let assemblyFormat = [{
    $a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SameOperandsAndResultType>(type($a), type($result))
  }];
}

def StableHLO_TriangularSolveOp : StableHLO_TensorOp<"triangular_solve",
    "The x of a x = b, or of x a = b, for each triangular matrix a",
    (ins HLO_FpOrComplexTensor:$a, HLO_FpOrComplexTensor:$b, BoolAttr:$left_side, BoolAttr:$lower,
         BoolAttr:$unit_diagonal, StableHLO_TransposeAttr:$transpose_a),
    "", [HLO_Inferred], HLO_FpOrComplexTensor>;

def StableHLO_FftOp : StableHLO_TensorOp<"fft", "The Fourier transform along the last dimensions",
    (ins HLO_FpOrComplexTensor:$operand, StableHLO_FftTypeAttr:$fft_type, DenseI64ArrayAttr:$fft_length),
    "$operand `,` `type` `=` `` $fft_type `,` `length` `=` $fft_length", [HLO_Inferred], HLO_FpOrComplexTensor>;

class StableHLO_BatchNormOp<string stage, string purpose, list<string> inputs, list<string> outputs>
    : StableHLO_Op<"batch_norm_" # stage, purpose, [Pure, HLO_Inferred]> {
  let arguments = !con(!dag(ins, !listsplat(HLO_Floats, !size(inputs)), inputs),
                       (ins F32Attr:$epsilon, I64Attr:$feature_index));
  let results = !dag(outs, !listsplat(HLO_Floats, !size(outputs)), outputs);
}

def StableHLO_BatchNormInferenceOp : StableHLO_BatchNormOp<"inference",
    "Normalises each feature by a given mean and variance",
    ["operand", "scale", "offset", "mean", "variance"], ["result"]>;
def StableHLO_BatchNormTrainingOp : StableHLO_BatchNormOp<"training",
    "Normalises each feature by its own mean and variance",
    ["operand", "scale", "offset"], ["output", "batch_mean", "batch_var"]>;
def StableHLO_BatchNormGradOp : StableHLO_BatchNormOp<"grad", "The gradients of batch_norm_training",
    ["operand", "scale", "mean", "variance", "grad_output"], ["grad_operand", "grad_scale", "grad_offset"]>;

// Random numbers

def StableHLO_RngOp : StableHLO_Op<"rng", "Draws between a and b, or around a with the deviation b", [HLO_Inferred]> {
  defvar elements = [I1, HLO_Int, AnyFloat];
  let arguments = (ins 0DTensorOf<elements>:$a, 0DTensorOf<elements>:$b, HLO_StaticDimensionTensor:$shape,
                       StableHLO_RngDistributionAttr:$rng_distribution);
  let results = (outs RankedTensorOf<elements>:$result);
  let assemblyFormat = !strconcat("$a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution",
      StableHLO_Signature);
}

def StableHLO_RngBitGeneratorOp : StableHLO_TensorOp<"rng_bit_generator", "A generator's next state, and random bits",
    (ins StableHLO_RngAlgorithmAttr:$rng_algorithm, HLO_IntOrFpTensor:$initial_state),
    "$initial_state `,` `algorithm` `=` `` $rng_algorithm"> {
  let results = (outs HLO_IntOrFpTensor:$output_state, StaticShapeTensorOf<[HLO_Int, AnyFloat]>:$output);
}

// Sizes that are known only at run time

def StableHLO_GetDimensionSizeOp : StableHLO_TensorOp<"get_dimension_size", "The size of one dimension",
    (ins HLO_AnyRanked:$operand, I64Attr:$dimension), "$operand `,` `dim` `=` $dimension", [HLO_Inferred]>;

def StableHLO_SetDimensionSizeOp : StableHLO_TensorOp<"set_dimension_size",
    "The operand with one dimension cut to a computed size",
    (ins HLO_Tensor:$operand, 0DTensorOf<[I32]>:$size, I64Attr:$dimension),
    "$operand `,` $size `,` `dim` `=` $dimension", [HLO_Inferred]>;

def StableHLO_DynamicIotaOp : StableHLO_TensorOp<"dynamic_iota", "An iota of a computed shape",
    (ins HLO_StaticDimensionTensor:$output_shape, I64Attr:$iota_dimension),
    "$output_shape `,` `dim` `=` $iota_dimension">;

def StableHLO_DynamicReshapeOp : StableHLO_TensorOp<"dynamic_reshape", "A reshape to a computed shape",
    (ins HLO_AnyRanked:$operand, HLO_StaticDimensionTensor:$output_shape), "operands", [], HLO_AnyRanked>;

def StableHLO_DynamicBroadcastInDimOp : StableHLO_TensorOp<"dynamic_broadcast_in_dim",
    "A broadcast_in_dim to a computed shape",
    (ins HLO_AnyRanked:$operand, HLO_StaticDimensionTensor:$output_dimensions,
         DenseI64ArrayAttr:$broadcast_dimensions, OptionalAttr<DenseI64ArrayAttr>:$known_expanding_dimensions,
         OptionalAttr<DenseI64ArrayAttr>:$known_nonexpanding_dimensions),
    "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions", [], HLO_AnyRanked>;

def StableHLO_RealDynamicSliceOp : StableHLO_TensorOp<"real_dynamic_slice", "A slice with computed ranges",
    (ins HLO_Tensor:$operand, HLO_DimensionTensor:$start_indices, HLO_DimensionTensor:$limit_indices,
         HLO_DimensionTensor:$strides),
    "operands", [AllTypesMatch<["start_indices", "limit_indices", "strides"]>]>;

def StableHLO_DynamicPadOp : StableHLO_TensorOp<"dynamic_pad", "A pad by computed amounts",
    (ins HLO_Tensor:$operand, HLO_Tensor:$padding_value, HLO_StaticDimensionTensor:$edge_padding_low,
         HLO_StaticDimensionTensor:$edge_padding_high, HLO_StaticDimensionTensor:$interior_padding),
    "operands", [AllTypesMatch<["edge_padding_low", "edge_padding_high", "interior_padding"]>]>;

def StableHLO_DynamicGatherOp : StableHLO_TensorOp<"dynamic_gather", "A gather of slices of a computed shape",
    (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices, HLO_StaticDimensionTensor:$slice_sizes,
         StableHLO_GatherDimensionNumbers:$dimension_numbers, HLO_FalseByDefault:$indices_are_sorted),
    "", [HLO_Inferred]>;

def StableHLO_DynamicConvOp : StableHLO_TensorOp<"dynamic_conv", "A convolution with computed padding",
    !con((ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StaticShapeTensorOf<[HLO_Int]>:$padding,
              OptionalAttr<DenseI64ArrayAttr>:$window_strides), StableHLO_ConvolutionAttributes)>;
