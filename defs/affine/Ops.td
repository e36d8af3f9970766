// The affine dialect: loops, conditions and subscripts that are affine, so that they can be analysed.

#ifndef ODSC_AFFINE_OPS_TD
#define ODSC_AFFINE_OPS_TD

include "arith/Attributes.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "Loops, conditions and subscripts that are affine functions";
  let cppNamespace = "::mlir::affine";
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::ub::UBDialect"];
}

// The operands of a map or a set are its dimensions, then its symbols.
class Affine_Op<string mnemonic, string purpose, list<Trait> traits = []>
    : Op<Affine_Dialect, mnemonic, traits> {
  let summary = purpose;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

// Index arithmetic

let hasCanonicalizer = 1, hasFolder = 1, results = (outs Index) in {
  def AffineApplyOp : Affine_Op<"apply", "Evaluates a map with one result", [Pure]> {
    let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  }

  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$operands) in {
    def AffineMinOp : Affine_Op<"min", "The least result of a map", [Pure]>;
    def AffineMaxOp : Affine_Op<"max", "The greatest result of a map", [Pure]>;
  }
}

// A basis lists the size of each digit. It may leave out the first, which changes no result.
let hasCanonicalizer = 1, hasCustomAssemblyFormat = 0, hasFolder = 1 in {
  def AffineDelinearizeIndexOp : Affine_Op<"delinearize_index",
      "Splits an index into its digits in a mixed basis", [Pure]> {
    let arguments = (ins Index:$linear_index,
                         Variadic<Index>:$dynamic_basis,
                         DenseI64ArrayAttr:$static_basis);
    let results = (outs Variadic<Index>:$multi_index);
    let assemblyFormat = [{
      $linear_index `into`
      custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}", "::mlir::AsmParser::Delimiter::Paren")
      attr-dict `:` type($multi_index)
    }];
  }

  def AffineLinearizeIndexOp : Affine_Op<"linearize_index",
      "Joins digits in a mixed basis into one index", [Pure, AttrSizedOperandSegments]> {
    let arguments = (ins Variadic<Index>:$multi_index,
                         Variadic<Index>:$dynamic_basis,
                         DenseI64ArrayAttr:$static_basis,
                         UnitProp:$disjoint);
    let results = (outs Index:$linear_index);
    let assemblyFormat = [{
      (`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by`
      custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}", "::mlir::AsmParser::Delimiter::Paren")
      attr-dict `:` type($linear_index)
    }];
  }
}

// Control flow

class Affine_StructuredOp<string mnemonic, string purpose, list<Trait> traits>
    : Affine_Op<mnemonic, purpose,
          traits # [SingleBlockImplicitTerminator<"AffineYieldOp">, RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasFolder = 1;
}

def AffineForOp : Affine_StructuredOp<"for",
    "Counts from the greatest result of one map up to the least result of another",
    [AttrSizedOperandSegments, AutomaticAllocationScope,
     DeclareOpInterfaceMethods<ConditionallySpeculatable>,
     DeclareOpInterfaceMethods<LoopLikeOpInterface>,
     DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorOperands"]>]> {
  let arguments = (ins Variadic<Index>:$lowerBoundOperands,
                       Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits,
                       AffineMapAttr:$lowerBoundMap,
                       AffineMapAttr:$upperBoundMap,
                       IndexAttr:$step);
  let regions = (region SizedRegion<1>:$region);
  let hasRegionVerifier = 1;
  let hasVerifier = 0;
}

// Each loop takes as many results of a bounds map as its entry in the groups says.
def AffineParallelOp : Affine_StructuredOp<"parallel",
    "Runs a nest of loops in any order, with reductions",
    [AutomaticAllocationScope, RecursivelySpeculatable,
     DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
                       AffineMapAttr:$lowerBoundsMap,
                       I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap,
                       I32ElementsAttr:$upperBoundsGroups,
                       I64SmallVectorArrayAttr:$steps,
                       Variadic<Index>:$mapOperands);
  let regions = (region SizedRegion<1>:$region);
}

def AffineIfOp : Affine_StructuredOp<"if", "Runs one region inside an integer set and another outside",
    [RecursivelySpeculatable, NoRegionArguments, DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$inputs, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  let hasCanonicalizer = 1;
}

def AffineYieldOp : Affine_Op<"yield", "Ends a region and hands values to the op around it",
    [Pure, Terminator, ReturnLike]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasCustomAssemblyFormat = 0;
}

// Memory

class Affine_ReadOp<string mnemonic, string purpose, Type type> : Affine_Op<mnemonic, purpose> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices,
                       AffineMapAttr:$map);
  let results = (outs type:$result);
  let hasCanonicalizer = 1;
}

class Affine_WriteOp<string mnemonic, string purpose, Type type> : Affine_Op<mnemonic, purpose> {
  let arguments = (ins type:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref,
                       Variadic<Index>:$indices, AffineMapAttr:$map);
  let hasCanonicalizer = 1;
}

def AffineVectorLoadOp : Affine_ReadOp<"vector_load", "Reads adjacent elements as a vector",
                                       AnyVectorOfNonZeroRank>;
def AffineVectorStoreOp : Affine_WriteOp<"vector_store", "Writes a vector to adjacent elements",
                                         AnyVectorOfNonZeroRank>;

let hasFolder = 1 in {
  def AffineLoadOp : Affine_ReadOp<"load", "Reads one element", AnyType>;
  def AffineStoreOp : Affine_WriteOp<"store", "Writes one element", AnyType>;

  def AffinePrefetchOp : Affine_Op<"prefetch", "Asks for an element to be brought into a cache"> {
    let arguments = (ins AnyMemRef:$memref,
                         Variadic<Index>:$indices,
                         BoolAttr:$isWrite,
                         ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                         BoolAttr:$isDataCache,
                         AffineMapAttr:$map);
    let hasCanonicalizer = 1;
  }

  // MLIR keeps the maps of these two as discardable attributes: src_map, dst_map and tag_map.
  let arguments = (ins Variadic<AnyType>:$operands) in {
    def AffineDmaStartOp : Affine_Op<"dma_start", "Starts a copy that runs in the background">;
    def AffineDmaWaitOp : Affine_Op<"dma_wait", "Waits for the copy that a tag stands for">;
  }
}

#endif // ODSC_AFFINE_OPS_TD
