// The scf dialect: loops and conditionals whose bodies are regions.

#ifndef ODSC_SCF_OPS_TD
#define ODSC_SCF_OPS_TD

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Structured control flow";
  let cppNamespace = "::mlir::scf";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

class SCF_Op<string mnemonic, string purpose, list<Trait> traits>
    : Op<SCF_Dialect, mnemonic, traits> {
  let summary = purpose;
}

// An op that runs its regions, and whose results are what they yield.
class SCF_StructuredOp<string mnemonic, string purpose, list<Trait> traits = []>
    : SCF_Op<mnemonic, purpose, traits # [RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

defvar SCF_Regions = DeclareOpInterfaceMethods<RegionBranchOpInterface>;
defvar SCF_ChosenRegions = DeclareOpInterfaceMethods<RegionBranchOpInterface,
    ["getEntrySuccessorRegions", "getRegionInvocationBounds"]>;
defvar SCF_CarryingRegions = DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorOperands"]>;
defvar SCF_PassesValues =
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface, ["getMutableSuccessorOperands"]>;
defvar SCF_Loop = DeclareOpInterfaceMethods<LoopLikeOpInterface>;
defvar SCF_ImplicitYield = SingleBlockImplicitTerminator<"scf::YieldOp">;

def SCF_YieldOp : SCF_Op<"yield", "Ends a region and hands values to the op around it",
    [Pure, ReturnLike, Terminator,
     ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// Conditionals

def SCF_IfOp : SCF_StructuredOp<"if", "Runs one of two regions",
    [SCF_ImplicitYield, SCF_ChosenRegions, RecursivelySpeculatable, NoRegionArguments,
     DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
}

def SCF_IndexSwitchOp : SCF_StructuredOp<"index_switch", "Runs the region that an index picks",
    [SCF_ImplicitYield, SCF_ChosenRegions]> {
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions)
    `\n` `` `default` $defaultRegion
  }];
  let hasCustomAssemblyFormat = 0;
}

def SCF_ExecuteRegionOp : SCF_StructuredOp<"execute_region",
    "Runs a region once; it may have many blocks", [SCF_Regions]> {
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
}

// Sequential loops

def SCF_ForOp : SCF_StructuredOp<"for", "Counts up to a bound, carrying values between iterations",
    [AutomaticAllocationScope, SCF_Loop, AllTypesMatch<["lowerBound", "upperBound", "step"]>,
     DeclareOpInterfaceMethods<ConditionallySpeculatable>, SCF_CarryingRegions, SCF_ImplicitYield]> {
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound,
                       AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step,
                       Variadic<AnyType>:$initArgs,
                       UnitAttr:$unsignedCmp);
  let regions = (region SizedRegion<1>:$region);
  let hasRegionVerifier = 1;
}

def SCF_WhileOp : SCF_StructuredOp<"while", "Runs two regions in turn, until the first says to stop",
    [SCF_Loop, SCF_CarryingRegions, SingleBlock]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def SCF_ConditionOp : SCF_Op<"condition", "Passes values to the body of scf.while, or out of it",
    [HasParent<"WhileOp">, Pure, Terminator,
     DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface,
                               ["getMutableSuccessorOperands", "getSuccessorRegions"]>]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

// Parallel loops

def SCF_ParallelOp : SCF_StructuredOp<"parallel", "Runs a nest of loops in any order, with reductions",
    [AutomaticAllocationScope, AttrSizedOperandSegments, SCF_Loop, SCF_Regions,
     SingleBlockImplicitTerminator<"scf::ReduceOp">, HasParallelRegion]> {
  let arguments = (ins Variadic<Index>:$lowerBound,
                       Variadic<Index>:$upperBound,
                       Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region SizedRegion<1>:$region);
}

def SCF_ReduceOp : SCF_Op<"reduce", "Ends scf.parallel, with a region to combine each value",
    [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects, SCF_PassesValues]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def SCF_ReduceReturnOp : SCF_Op<"reduce.return", "Gives the combination of two values",
    [HasParent<"ReduceOp">, Pure, Terminator]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def SCF_ForallOp : SCF_StructuredOp<"forall", "Runs a region once for each thread of a grid",
    [AttrSizedOperandSegments, AutomaticAllocationScope, SCF_Loop, SCF_Regions,
     SingleBlockImplicitTerminator<"scf::InParallelOp">, HasParallelRegion,
     DestinationStyleOpInterface]> {
  let arguments = (ins Variadic<Index>:$dynamicLowerBound,
                       Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep,
                       DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound,
                       DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let regions = (region SizedRegion<1>:$region);
}

def SCF_InParallelOp : SCF_Op<"forall.in_parallel",
    "Ends scf.forall, with the ops that merge each thread's results",
    [Pure, Terminator, HasParent<"ForallOp">, InParallelOpInterface] #
    GraphRegionNoTerminator.traits> {
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // ODSC_SCF_OPS_TD
