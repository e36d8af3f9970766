// All the ops of StableHLO. Here are those with regions, the calls and the tuples.

#ifndef ODSC_STABLEHLO_OPS_TD
#define ODSC_STABLEHLO_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "stablehlo/Base.td"
include "stablehlo/ElementwiseOps.td"
include "stablehlo/TensorOps.td"

// Ops that apply a function of scalars. A reduction may combine in any order, and in a wider type.

class StableHLO_RegionOp<string mnemonic, string purpose, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, purpose, [RecursiveMemoryEffects] # traits> {
  let results = (outs Variadic<HLO_Tensor>);
  let hasRegionVerifier = 1;
}

// The body takes a running value for each input, then an element of each.
let regions = (region SizedRegion<1>:$body) in {
  def StableHLO_ReduceOp : StableHLO_RegionOp<"reduce", "Combines the elements along some dimensions",
      [SameVariadicOperandSize]> {
    let arguments = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Tensor>:$init_values,
                         DenseI64ArrayAttr:$dimensions);
    let hasCustomAssemblyFormat = 1;
  }

  def StableHLO_ReduceWindowOp : StableHLO_RegionOp<"reduce_window", "Combines the elements of each window",
      [SameVariadicOperandSize]> {
    let arguments = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Tensor>:$init_values,
                         DenseI64ArrayAttr:$window_dimensions,
                         OptionalAttr<DenseI64ArrayAttr>:$window_strides,
                         OptionalAttr<DenseI64ArrayAttr>:$base_dilations,
                         OptionalAttr<DenseI64ArrayAttr>:$window_dilations,
                         OptionalAttr<I64ElementsAttr>:$padding);
  }
}

def StableHLO_ScatterOp : StableHLO_RegionOp<"scatter",
    "Combines a window of updates into the inputs at each of many start indices", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, RankedTensorOf<[AnyInteger, Index]>:$scatter_indices,
                       Variadic<HLO_Tensor>:$updates, StableHLO_ScatterDimensionNumbers:$scatter_dimension_numbers,
                       HLO_FalseByDefault:$indices_are_sorted, HLO_FalseByDefault:$unique_indices);
  let regions = (region SizedRegion<1>:$update_computation);
}

def StableHLO_SelectAndScatterOp : StableHLO_RegionOp<"select_and_scatter",
    "Combines each element of the source into the element that its window selects"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$source, HLO_Tensor:$init_value,
                       OptionalAttr<DenseI64ArrayAttr>:$window_dimensions,
                       OptionalAttr<DenseI64ArrayAttr>:$window_strides, OptionalAttr<I64ElementsAttr>:$padding);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$select, SizedRegion<1>:$scatter);
}

def StableHLO_SortOp : StableHLO_RegionOp<"sort",
    "Sorts the inputs together along one dimension; the comparator takes two elements of each in turn"> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, DefaultValuedOptionalAttr<I64Attr, "-1">:$dimension,
                       HLO_FalseByDefault:$is_stable);
  let regions = (region SizedRegion<1>:$comparator);
}

def StableHLO_MapOp : StableHLO_RegionOp<"map", "Computes each element from those of the inputs"> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$computation);
}

// Control flow

defvar HLO_Value = HLO_TensorOrPerAxisQuantizedTensorOrToken;
defvar HLO_Carried = HLO_TensorOrPerAxisQuantizedTensorOrTokenOrBuffer;
defvar HLO_Nested = HLO_TensorOrPerAxisQuantizedTensorOrTokenOrTupleOrBuffer;

def StableHLO_ReturnOp : StableHLO_Op<"return", "Ends a region and hands values to the op around it",
    [Pure, Terminator, ReturnLike]> {
  let arguments = (ins Variadic<HLO_Carried>:$results);
  let assemblyFormat = "$results attr-dict (`:` type($results)^)?";
}

def StableHLO_WhileOp : StableHLO_RegionOp<"while", "Replaces values with the body's for as long as a test holds",
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let arguments = (ins Variadic<HLO_Carried>:$operand);
  let results = (outs Variadic<HLO_Carried>);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

let results = (outs Variadic<HLO_Value>) in {
  def StableHLO_IfOp : StableHLO_RegionOp<"if", "Runs one of two regions"> {
    let arguments = (ins HLO_PredTensor:$pred);
    let regions = (region SizedRegion<1>:$true_branch, SizedRegion<1>:$false_branch);
  }

  def StableHLO_CaseOp : StableHLO_RegionOp<"case", "Runs the region that an index picks, or else the last"> {
    let arguments = (ins RankedTensorOf<[I32]>:$index);
    let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
  }
}

def StableHLO_OptimizationBarrierOp : StableHLO_Op<"optimization_barrier",
    "Gives its operands, and lets no rewrite see through it"> {
  let arguments = (ins Variadic<HLO_Value>:$operand);
  let results = (outs Variadic<HLO_Value>:$result);
  let assemblyFormat = [{
    attr-dict ($operand^ `:` custom<PairwiseOpType>(type($operand), type($result))) : (`(` `)`)?
  }];
  let hasVerifier = 1;
}

// Calls

def StableHLO_CustomCallOp : StableHLO_Op<"custom_call", "Calls something that is defined elsewhere, by name", []> {
  let arguments = (ins Variadic<AnyType>:$inputs, StrAttr:$call_target_name, HLO_FalseByDefault:$has_side_effect,
      OptionalAttr<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config,
      DefaultValuedOptionalAttr<StableHLO_CustomCallApiVersionAttr,
          "::mlir::stablehlo::CustomCallApiVersion::API_VERSION_ORIGINAL">:$api_version,
      DefaultValuedOptionalAttr<FlatSymbolRefArrayAttr, "{}">:$called_computations,
      OptionalAttr<StableHLO_ArrayOfLayoutAttr>:$operand_layouts,
      OptionalAttr<StableHLO_ArrayOfLayoutAttr>:$result_layouts,
      DefaultValuedOptionalAttr<TypedArrayAttrBase<StableHLO_OutputOperandAlias, "aliases of results">,
                                "{}">:$output_operand_aliases,
      OptionalAttr<ArrayAttr>:$result_tilings);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = !strconcat("custom<CustomCallTarget>($call_target_name) `(` $inputs `)`", StableHLO_Signature);
  let hasVerifier = 1;
}

def StableHLO_CompositeOp : StableHLO_Op<"composite", "A named op, which a call of its decomposition can replace",
    [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins Variadic<HLO_Nested>:$inputs, StrAttr:$name,
                       DefaultValuedOptionalAttr<DictionaryAttr, "{}">:$composite_attributes,
                       FlatSymbolRefAttr:$decomposition, DefaultValuedOptionalAttr<I32Attr, "0">:$version);
  let results = (outs Variadic<HLO_Nested>);
  let regions = (region VariadicRegion<AnyRegion>:$composite_regions);
  let assemblyFormat = !strconcat("$name operands (` ` `(` $composite_regions^ `)`)?", StableHLO_Signature);
}

// Tuples

def StableHLO_TupleOp : StableHLO_Op<"tuple", "Packs values into one", [Pure, HLO_Inferred]> {
  let arguments = (ins Variadic<HLO_Nested>:$val);
  let results = (outs HLO_Tuple:$result);
  let assemblyFormat = "$val attr-dict `:` custom<TupleOpType>(type($val), type($result))";
}

def StableHLO_GetTupleElementOp : StableHLO_TensorOp<"get_tuple_element", "One value of a tuple",
    (ins HLO_Tuple:$operand, I32Attr:$index), "$operand `[` $index `]`", [HLO_Inferred], HLO_Nested>;

include "stablehlo/CommunicationOps.td"
include "stablehlo/FormerOps.td"

#endif // ODSC_STABLEHLO_OPS_TD
