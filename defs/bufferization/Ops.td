// The ops of the bufferization dialect.

#ifndef BUFFERIZATION_OPS
#define BUFFERIZATION_OPS

include "mlir/Dialect/Bufferization/IR/BufferizationBase.td"
include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Bufferization_Op<string mnemonic, string purpose, list<Trait> traits = []>
    : Op<Bufferization_Dialect, mnemonic, traits> {
  let summary = purpose;
}

// Tensors with a buffer of their own

def Bufferization_AllocTensorOp : Bufferization_Op<"alloc_tensor",
    "A tensor that gets a new buffer, perhaps filled from another", [AttrSizedOperandSegments]> {
  let description = "`size_hint` is a guess at how many elements of a sparse tensor are stored.";
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<AnyTensor>:$copy,
                       Optional<Index>:$size_hint, OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs AnyTensor:$result);
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_Op<"dealloc_tensor", "Frees a tensor's buffer"> {
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

// Between tensors and buffers. `restrict` promises that no other tensor comes from the same
// memory, and `writable` lets ops on the tensor overwrite it.

def Bufferization_MaterializeInDestinationOp : Bufferization_Op<"materialize_in_destination",
    "Makes a tensor end up in a given buffer, or in that of another tensor",
    [AllElementTypesMatch<["source", "dest"]>, DestinationStyleOpInterface,
     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyTensor:$source, AnyShaped:$dest, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = [{
    $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

class Bufferization_ConversionOp<string mnemonic, string purpose, string tensor,
                                 list<Trait> traits = []>
    : Bufferization_Op<mnemonic, purpose, traits # [
        SameOperandsAndResultShape, SameOperandsAndResultElementType,
        PredOpTrait<"specified tensor and buffer types match",
            CPred<"::mlir::bufferization::detail::typesMatchAfterBufferization($_op, $" # tensor #
                  ", $buffer)">>]> {
  let hasCanonicalizer = 1;
  let hasFolder = 1;
}

def Bufferization_ToTensorOp : Bufferization_ConversionOp<"to_tensor",
    "What a buffer holds now, as a tensor", "result"> {
  let arguments = (ins Arg<Bufferization_BufferLikeTypeInterface, "", [MemRead]>:$buffer,
                       UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Bufferization_TensorLikeTypeInterface:$result);
  let assemblyFormat = [{
    $buffer (`restrict` $restrict^)? (`writable` $writable^)?
    attr-dict `:` type($buffer) `to` type($result)
  }];
}

def Bufferization_ToBufferOp : Bufferization_ConversionOp<"to_buffer",
    "The buffer that will hold a tensor", "tensor", [Pure]> {
  let arguments = (ins Bufferization_TensorLikeTypeInterface:$tensor, UnitAttr:$read_only);
  let results = (outs Bufferization_BufferLikeTypeInterface:$buffer);
  let assemblyFormat = [{
    $tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)
  }];
}

// Ownership of buffers

defvar Bufferization_Buffer = AnyRankedOrUnrankedMemRef;

def Bufferization_CloneOp : Bufferization_Op<"clone",
    "A copy of a buffer, to be freed apart from it; neither may be written afterwards"> {
  let arguments = (ins Arg<Bufferization_Buffer, "", [MemRead]>:$input);
  let results = (outs Res<Bufferization_Buffer, "", [MemWrite, MemAlloc]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc",
    "Frees each buffer whose condition holds, unless a retained one shares its memory",
    [AttrSizedOperandSegments, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let description = "Each result says whether that retained buffer kept one from being freed.";
  let arguments = (ins Variadic<Bufferization_Buffer>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<Bufferization_Buffer>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let assemblyFormat = [{
    (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
    (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

#endif // BUFFERIZATION_OPS
