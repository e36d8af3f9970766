// The stablehlo dialect, and the types and attributes that its ops take.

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
  let useDefaultAttributePrinterParser = 1;
}

// Tensors. A signless integer is signed.

def HLO_Int : Type<And<[AnyInteger.predicate, Neg<I1.predicate>]>, "integer">;

def HLO_Tensor : StaticShapeTensorOf<[I1, HLO_Int, AnyFloat, AnyComplex]>;
def HLO_NumberTensor : StaticShapeTensorOf<[HLO_Int, AnyFloat, AnyComplex]>;
def HLO_BitsTensor : StaticShapeTensorOf<[I1, HLO_Int]>;
def HLO_PredTensor : StaticShapeTensorOf<[I1]>;
def HLO_IntTensor : StaticShapeTensorOf<[HLO_Int]>;
def HLO_FloatTensor : StaticShapeTensorOf<[AnyFloat]>;
def HLO_InexactTensor : StaticShapeTensorOf<[AnyFloat, AnyComplex]>;
def HLO_ComplexTensor : StaticShapeTensorOf<[AnyComplex]>;

// Enums

class StableHLO_Enum<string name, string purpose, list<string> cases>
    : I32EnumAttr<name, purpose, !foreach(i, !range(cases), I32EnumAttrCase<cases[i], i>)> {
  let cppNamespace = "::mlir::stablehlo";
  let genSpecializedAttr = 0;
}

def StableHLO_ComparisonDirection : StableHLO_Enum<"ComparisonDirection",
    "What a comparison asks", ["EQ", "NE", "GE", "GT", "LE", "LT"]>;
def StableHLO_ComparisonType : StableHLO_Enum<"ComparisonType",
    "How a comparison orders values", ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]>;
def StableHLO_Precision : StableHLO_Enum<"Precision",
    "How much accuracy a contraction may give up", ["DEFAULT", "HIGH", "HIGHEST"]>;

def StableHLO_ComparisonDirectionAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonDirection, "comparison_direction">;
def StableHLO_ComparisonTypeAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonType, "comparison_type">;
def StableHLO_PrecisionAttr : EnumAttr<StableHLO_Dialect, StableHLO_Precision, "precision">;
def StableHLO_Precisions : TypedArrayAttrBase<StableHLO_PrecisionAttr, "a precision for each operand">;

// The roles of an op's dimensions

def StableHLO_Dims : ArrayRefParameter<"int64_t">;

class StableHLO_Attr<string name, string keyword, string purpose> : AttrDef<StableHLO_Dialect, name> {
  let mnemonic = keyword;
  let summary = purpose;
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_DotDimensionNumbers : StableHLO_Attr<"DotDimensionNumbers", "dot",
    "The dimensions that a product runs along, and those that it sums over"> {
  let parameters = (ins StableHLO_Dims:$lhs_batching_dimensions,
                        StableHLO_Dims:$rhs_batching_dimensions,
                        StableHLO_Dims:$lhs_contracting_dimensions,
                        StableHLO_Dims:$rhs_contracting_dimensions);
}

def StableHLO_ConvDimensionNumbers : StableHLO_Attr<"ConvDimensionNumbers", "conv",
    "The layouts of a convolution's input, kernel and output"> {
  let description = [{
    Each lists two dimensions, then the spatial ones. The two are batch and feature, or for the
    kernel, input feature and output feature.
  }];
  let parameters = (ins StableHLO_Dims:$input, StableHLO_Dims:$kernel, StableHLO_Dims:$output);
}

def StableHLO_GatherDimensionNumbers : StableHLO_Attr<"GatherDimensionNumbers", "gather",
    "How a gather's indices pick slices, and where the slices go"> {
  let parameters = (ins StableHLO_Dims:$offset_dims,
                        StableHLO_Dims:$collapsed_slice_dims,
                        StableHLO_Dims:$operand_batching_dims,
                        StableHLO_Dims:$start_indices_batching_dims,
                        StableHLO_Dims:$start_index_map,
                        "int64_t":$index_vector_dim);
}

def StableHLO_DotAlgorithm : StableHLO_Attr<"DotAlgorithm", "dot_algorithm",
    "The types that a product is asked to be computed in"> {
  let parameters = (ins "::mlir::Type":$lhs_precision_type,
                        "::mlir::Type":$rhs_precision_type,
                        "::mlir::Type":$accumulation_type,
                        "int64_t":$lhs_component_count,
                        "int64_t":$rhs_component_count,
                        "int64_t":$num_primitive_operations,
                        "bool":$allow_imprecise_accumulation);
  let assemblyFormat = "`<` struct(params) `>`";
  let hasCustomAssemblyFormat = 0;
}

def StableHLO_OutputOperandAlias : StableHLO_Attr<"OutputOperandAlias", "output_operand_alias",
    "Lets a result of a custom call share an operand's memory"> {
  let parameters = (ins StableHLO_Dims:$output_tuple_indices,
                        "int64_t":$operand_index,
                        StableHLO_Dims:$operand_tuple_indices);
}

class StableHLO_Op<string mnemonic, string purpose, list<Trait> traits = [Pure]>
    : Op<StableHLO_Dialect, mnemonic, traits> {
  let summary = purpose;
}

#endif // ODSC_STABLEHLO_BASE_TD
