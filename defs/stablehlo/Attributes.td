// The enums and attributes of stablehlo. Base.td includes this.

class StableHLO_Enum<string name, string purpose, list<string> cases, int first = 0>
    : I32EnumAttr<name, purpose, !foreach(i, !range(cases), I32EnumAttrCase<cases[i], !add(first, i)>)> {
  let cppNamespace = "::mlir::stablehlo";
  let genSpecializedAttr = 0;
}

def StableHLO_ComparisonDirection : StableHLO_Enum<"ComparisonDirection",
    "What a comparison asks", ["EQ", "NE", "GE", "GT", "LE", "LT"]>;
def StableHLO_ComparisonType : StableHLO_Enum<"ComparisonType",
    "How a comparison orders values", ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]>;
def StableHLO_Precision : StableHLO_Enum<"Precision",
    "How much accuracy a contraction may give up", ["DEFAULT", "HIGH", "HIGHEST"]>;
def StableHLO_ResultAccuracyMode : StableHLO_Enum<"ResultAccuracyMode",
    "How the accuracy of a function is chosen", ["DEFAULT", "HIGHEST", "TOLERANCE"]>;
def StableHLO_FftType : StableHLO_Enum<"FftType",
    "Forward or inverse, of complex or real numbers", ["FFT", "IFFT", "RFFT", "IRFFT"]>;
def StableHLO_Transpose : StableHLO_Enum<"Transpose",
    "How a matrix is read", ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]>;
def StableHLO_RngDistribution : StableHLO_Enum<"RngDistribution",
    "What random numbers are drawn from", ["UNIFORM", "NORMAL"], 1>;
def StableHLO_RngAlgorithm : StableHLO_Enum<"RngAlgorithm",
    "A generator of random bits", ["DEFAULT", "THREE_FRY", "PHILOX"]>;

let genSpecializedAttr = 1 in
def StableHLO_CustomCallApiVersionAttr : StableHLO_Enum<"CustomCallApiVersion",
    "The calling convention of a custom call",
    !foreach(each, ["UNSPECIFIED", "ORIGINAL", "STATUS_RETURNING", "STATUS_RETURNING_UNIFIED", "TYPED_FFI"],
             "API_VERSION_" # each)>;

def StableHLO_ComparisonDirectionAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonDirection, "comparison_direction">;
def StableHLO_ComparisonTypeAttr : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonType, "comparison_type">;
def StableHLO_PrecisionAttr : EnumAttr<StableHLO_Dialect, StableHLO_Precision, "precision">;
def StableHLO_FftTypeAttr : EnumAttr<StableHLO_Dialect, StableHLO_FftType, "fft_type">;
def StableHLO_TransposeAttr : EnumAttr<StableHLO_Dialect, StableHLO_Transpose, "transpose">;
def StableHLO_RngDistributionAttr : EnumAttr<StableHLO_Dialect, StableHLO_RngDistribution, "rng_distribution">;
def StableHLO_RngAlgorithmAttr : EnumAttr<StableHLO_Dialect, StableHLO_RngAlgorithm, "rng_algorithm">;

let assemblyFormat = "`<` $value `>`" in
def StableHLO_ResultAccuracyModeAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ResultAccuracyMode, "result_accuracy_mode">;

def StableHLO_PrecisionConfigAttr : TypedArrayAttrBase<StableHLO_PrecisionAttr, "a precision for each operand">;

class StableHLO_Attr<string name, string keyword, string purpose, string syntax = "">
    : AttrDef<StableHLO_Dialect, name> {
  let mnemonic = keyword;
  let summary = purpose;
  let assemblyFormat = !if(!empty(syntax), ?, syntax);
  let hasCustomAssemblyFormat = !empty(syntax);
}

defvar StableHLO_Struct = "`<` struct(params) `>`";

// The roles of an op's dimensions

def StableHLO_Dims : ArrayRefParameter<"int64_t"> {
  let parser = "parseDimSizes($_parser)";
  let printer = "printDimSizes($_printer, $_self)";
}

def StableHLO_DotDimensionNumbers : StableHLO_Attr<"DotDimensionNumbers", "dot",
    "The dimensions that a product runs along, and those that it sums over"> {
  let parameters = (ins StableHLO_Dims:$lhsBatchingDimensions, StableHLO_Dims:$rhsBatchingDimensions,
                        StableHLO_Dims:$lhsContractingDimensions, StableHLO_Dims:$rhsContractingDimensions);
}

def StableHLO_ConvDimensionNumbers : StableHLO_Attr<"ConvDimensionNumbers", "conv",
    "The layouts of a convolution's input, kernel and output"> {
  let parameters = (ins "int64_t":$inputBatchDimension, "int64_t":$inputFeatureDimension,
                        StableHLO_Dims:$inputSpatialDimensions,
                        "int64_t":$kernelInputFeatureDimension, "int64_t":$kernelOutputFeatureDimension,
                        StableHLO_Dims:$kernelSpatialDimensions,
                        "int64_t":$outputBatchDimension, "int64_t":$outputFeatureDimension,
                        StableHLO_Dims:$outputSpatialDimensions);
}

def StableHLO_GatherDimensionNumbers : StableHLO_Attr<"GatherDimensionNumbers", "gather",
    "How a gather's indices pick slices, and where the slices go"> {
  let parameters = (ins StableHLO_Dims:$offsetDims, StableHLO_Dims:$collapsedSliceDims,
                        StableHLO_Dims:$operandBatchingDims, StableHLO_Dims:$startIndicesBatchingDims,
                        StableHLO_Dims:$startIndexMap, "int64_t":$indexVectorDim);
}

def StableHLO_ScatterDimensionNumbers : StableHLO_Attr<"ScatterDimensionNumbers", "scatter",
    "How a scatter's updates split into windows, and where its indices put them"> {
  let parameters = (ins StableHLO_Dims:$updateWindowDims, StableHLO_Dims:$insertedWindowDims,
                        StableHLO_Dims:$inputBatchingDims, StableHLO_Dims:$scatterIndicesBatchingDims,
                        StableHLO_Dims:$scatterDimsToOperandDims, "int64_t":$indexVectorDim);
}

def StableHLO_TypeExtensions : StableHLO_Attr<"TypeExtensions", "type_extensions",
    "A tensor's encoding: the most that each dynamic size can be",
    "`<` `bounds` `=` ` ` custom<DimSizes>($bounds) `>`"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$bounds);
}

// Accuracy

let genVerifyDecl = 1 in {
  def StableHLO_DotAlgorithm : StableHLO_Attr<"DotAlgorithm", "dot_algorithm",
      "The types that a product is asked to be computed in", StableHLO_Struct> {
    let parameters = (ins "::mlir::Type":$lhs_precision_type, "::mlir::Type":$rhs_precision_type,
                          "::mlir::Type":$accumulation_type,
                          "int64_t":$lhs_component_count, "int64_t":$rhs_component_count,
                          "int64_t":$num_primitive_operations, "bool":$allow_imprecise_accumulation);
  }

  def StableHLO_ResultAccuracyAttr : StableHLO_Attr<"ResultAccuracy", "result_accuracy",
      "How far a function's result may be from the true value"> {
    let parameters = (ins "APFloat":$atol, "APFloat":$rtol, "int64_t":$ulps,
                          StableHLO_ResultAccuracyModeAttr:$mode);
    let constBuilderCall = [{
      ::mlir::stablehlo::ResultAccuracyAttr::get($_builder.getContext(), APFloat(0.0), APFloat(0.0), 0,
          ::mlir::stablehlo::ResultAccuracyModeAttr::get($_builder.getContext(), $0))
    }];
  }
}

// Custom calls

def StableHLO_OutputOperandAlias : StableHLO_Attr<"OutputOperandAlias", "output_operand_alias",
    "Lets a result of a custom call share an operand's memory", [{
      `<` `output_tuple_indices` `=` $outputTupleIndices `,` `operand_index` `=` $operandIndex `,`
      `operand_tuple_indices` `=` $operandTupleIndices `>`
    }]> {
  let parameters = (ins StableHLO_Dims:$outputTupleIndices, "int64_t":$operandIndex,
                        StableHLO_Dims:$operandTupleIndices);
}

def StableHLO_ArrayOfLayoutAttr : TypedArrayAttrBase<IndexElementsAttr, "an order of dimensions for each value">;

// Communication

def StableHLO_ChannelHandle : StableHLO_Attr<"ChannelHandle", "channel_handle",
    "Pairs up the ops that talk to each other", StableHLO_Struct> {
  let parameters = (ins "int64_t":$handle, "int64_t":$type);
}

def StableHLO_MeshAxis : StableHLO_Attr<"MeshAxis", "mesh_axis", "One axis of a mesh", StableHLO_Struct> {
  let parameters = (ins StringRefParameter<>:$name, "int64_t":$size);
}

def StableHLO_Mesh : StableHLO_Attr<"Mesh", "mesh", "A grid of devices",
    "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`"> {
  let parameters = (ins ArrayRefParameter<"stablehlo::MeshAxisAttr">:$axes,
                        OptionalParameter<"DenseIntElementsAttr">:$device_ids);
}

def StableHLO_SubAxisInfo : StableHLO_Attr<"SubAxisInfo", "sub_axis_info",
    "A factor of an axis, after the product of those before it", "`(` $pre_size `)` `` $size"> {
  let parameters = (ins "int64_t":$pre_size, "int64_t":$size);
}

def StableHLO_AxisRef : StableHLO_Attr<"AxisRef", "axis_ref",
    "Names an axis of a mesh, or a part of one", StableHLO_Struct> {
  let parameters = (ins StringRefParameter<>:$name, OptionalParameter<"SubAxisInfoAttr">:$sub_axis_info);
}

def StableHLO_ReplicaGroupMeshAxes : StableHLO_Attr<"ReplicaGroupMeshAxes", "replica_group_mesh_axes",
    "Groups the devices that differ only along some axes of a mesh", StableHLO_Struct> {
  let parameters = (ins "Attribute":$mesh, "ArrayAttr":$axes);
  let genVerifyDecl = 1;
}

def StableHLO_ReplicaGroups : AnyAttrOf<[I64ElementsAttr, StableHLO_ReplicaGroupMeshAxes]>;
