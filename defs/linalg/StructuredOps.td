// The structured ops whose loops or body are part of their text, and the base of all.

#ifndef ODSC_LINALG_STRUCTURED_OPS_TD
#define ODSC_LINALG_STRUCTURED_OPS_TD

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Linalg_Op<string mnemonic, string purpose, list<Trait> traits = []>
    : Op<Linalg_Dialect, mnemonic, traits> {
  let summary = purpose;
}

defvar Linalg_NamesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar Linalg_NamesArguments =
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>;

class LinalgStructuredBase_Op<string mnemonic, string purpose, list<Trait> traits>
    : Linalg_Op<mnemonic, purpose, [
        SingleBlockImplicitTerminator<"YieldOp">,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
        DeclareOpInterfaceMethods<ConditionallySpeculatable>,
        RecursiveMemoryEffects, DestinationStyleOpInterface, LinalgStructuredInterface] # traits> {
  let hasCustomAssemblyFormat = 1;
}

// Has a list of inputs and a list of inits, which may be of any length.
class Linalg_InsOutsOp<string mnemonic, string purpose, dag attributes = (ins),
                       list<Trait> traits = []>
    : LinalgStructuredBase_Op<mnemonic, purpose, [AttrSizedOperandSegments] # traits> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs), attributes);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
  let hasFolder = 1;
}

let hasCanonicalizer = 1 in
def GenericOp : Linalg_InsOutsOp<"generic", "Runs its body at every point of a loop nest",
                                 (ins AffineMapArrayAttr:$indexing_maps,
                                      IteratorTypeArrayAttr:$iterator_types,
                                      OptionalAttr<StrAttr>:$doc,
                                      OptionalAttr<StrAttr>:$library_call),
                                 [Linalg_NamesArguments]>;

def ElementwiseOp : Linalg_InsOutsOp<
    "elementwise", "Applies a scalar function to inputs that may be broadcast or transposed",
    (ins ElementwiseKindAttr:$kind,
         DefaultValuedOptionalAttr<AffineMapArrayAttr, "{}">:$indexing_maps)>;

def TensorOrMemref : AnyTypeOf<[AnyMemRef, AnyRankedTensor], "", "::mlir::ShapedType">;

let hasVerifier = 1 in {

def MapOp : LinalgStructuredBase_Op<"map", "Runs its body on each element of inputs of one shape",
                                    [Linalg_NamesResults, Linalg_NamesArguments]> {
  let arguments = (ins Variadic<TensorOrMemref>:$inputs, TensorOrMemref:$init);
  let results = (outs Variadic<AnyTensor>:$result);
  let regions = (region SizedRegion<1>:$mapper);
}

def ReduceOp : LinalgStructuredBase_Op<
    "reduce", "Combines the elements along some dimensions into the inits",
    [Linalg_NamesResults, Linalg_NamesArguments, SameVariadicOperandSize]> {
  let arguments = (ins
    Variadic<TensorOrMemref>:$inputs, Variadic<TensorOrMemref>:$inits,
    ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions);
  let results = (outs Variadic<AnyTensor>);
  let regions = (region SizedRegion<1>:$combiner);
}

class Linalg_RearrangingOp<string mnemonic, string purpose, dag attributes>
    : LinalgStructuredBase_Op<mnemonic, purpose, [Linalg_NamesResults]> {
  let arguments = !con((ins TensorOrMemref:$input, TensorOrMemref:$init), attributes);
  let results = (outs Variadic<AnyTensor>:$result);
  let regions = (region SizedRegion<1>:$region);
  let hasCanonicalizer = 1;
}

let hasFolder = 1 in
def TransposeOp : Linalg_RearrangingOp<"transpose", "Copies with the dimensions in another order",
                                       (ins DenseI64ArrayAttr:$permutation)>;
def BroadcastOp : Linalg_RearrangingOp<"broadcast", "Repeats its input along new dimensions",
                                       (ins DenseI64ArrayAttr:$dimensions)>;

}

#endif // ODSC_LINALG_STRUCTURED_OPS_TD
