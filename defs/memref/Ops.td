// The memref dialect: buffers, their elements, and views of them.

#ifndef ODSC_MEMREF_OPS_TD
#define ODSC_MEMREF_OPS_TD

include "arith/Attributes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers, their elements, and views of them";
  let cppNamespace = "::mlir::memref";
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::ub::UBDialect"];
}

class MemRef_Op<string mnemonic, string purpose, list<Trait> traits = []>
    : Op<MemRef_Dialect, mnemonic, traits> {
  let summary = purpose;
}

defvar MemRef_NamesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar MemRef_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;
defvar MemRef_Flat = MemRefRankOf<[AnyType], [1]>;

class MemRef_IsElement<string name, string message>
    : TypesMatchWith<message, "memref", name, "::llvm::cast<MemRefType>($_self).getElementType()">;

// Allocation

class MemRef_AllocationOp<string mnemonic, string purpose, Resource resource>
    : MemRef_Op<mnemonic, purpose, [AttrSizedOperandSegments, MemRef_NamesResults]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes,
                       Variadic<Index>:$symbolOperands,
                       MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<resource, 0, FullEffect>]>:$memref);
  let assemblyFormat = [{
    `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def MemRef_AllocOp : MemRef_AllocationOp<"alloc", "Allocates a buffer on the heap", DefaultResource>;
def MemRef_AllocaOp : MemRef_AllocationOp<"alloca", "Allocates a buffer on the stack",
                                          AutomaticAllocationScopeResource>;

def MemRef_ReallocOp : MemRef_Op<"realloc", "Moves a heap buffer into one of another size"> {
  let arguments = (ins Arg<MemRef_Flat, "", [MemFreeAt<0, FullEffect>]>:$source,
                       Optional<Index>:$dynamicResultSize,
                       MemRef_Alignment:$alignment);
  let results = (outs Res<MemRef_Flat, "", [MemAlloc<DefaultResource, 1, FullEffect>]>);
  let assemblyFormat = [{
    $source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", "Frees a heap buffer"> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope",
    "Runs a region, then frees the stack buffers that it allocated",
    [AutomaticAllocationScope, SingleBlockImplicitTerminator<"AllocaScopeReturnOp">,
     RecursiveMemoryEffects, NoRegionArguments, DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return",
    "Gives the results of memref.alloca_scope",
    [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// Globals

def MemRefTypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type attribute"> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}

def MemRef_GlobalOp : MemRef_Op<"global", "Names a buffer that lasts as long as the program",
    [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       MemRefTypeAttr:$type,
                       OptionalAttr<AnyAttr>:$initial_value,
                       UnitAttr:$constant,
                       MemRef_Alignment:$alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name
    `:` custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", "Gives the buffer of a memref.global",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

// Reading and writing

let hasFolder = 1, hasVerifier = 1 in {
  def MemRef_LoadOp : MemRef_Op<"load", "Reads one element",
      [MemRef_IsElement<"result", "result type matches element type of 'memref'">]> {
    let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$memref,
                         Variadic<Index>:$indices,
                         DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                         MemRef_Alignment:$alignment);
    let results = (outs AnyType:$result);
    let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  }

  def MemRef_StoreOp : MemRef_Op<"store", "Writes one element",
      [MemRef_IsElement<"value", "type of 'value' matches element type of 'memref'">]> {
    let arguments = (ins AnyType:$value,
                         Arg<AnyMemRef, "", [MemWrite]>:$memref,
                         Variadic<Index>:$indices,
                         DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                         MemRef_Alignment:$alignment);
    let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  }

  def MemRef_PrefetchOp : MemRef_Op<"prefetch", "Asks for an element to be brought into a cache"> {
    let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$memref,
                         Variadic<Index>:$indices,
                         BoolAttr:$isWrite,
                         ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                         BoolAttr:$isDataCache);
    let hasCustomAssemblyFormat = 1;
  }

  def MemRef_DmaStartOp : MemRef_Op<"dma_start", "Starts a copy that runs in the background"> {
    let arguments = (ins Variadic<AnyType>:$operands);
    let hasCustomAssemblyFormat = 1;
  }

  def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", "Waits for the copy that a tag stands for"> {
    let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
    let assemblyFormat = [{
      $tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)
    }];
  }
}

def MemRef_CopyOp : MemRef_Op<"copy", "Copies every element to a buffer of the same shape",
    [SameOperandsElementType, SameOperandsShape]> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<AnyRankedOrUnrankedMemRef, "", [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
}

// Atomic updates

defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_Updated = Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "", [MemRead, MemWrite]>;

def MemRef_AtomicRMWOp : MemRef_Op<"atomic_rmw",
    "Combines a value into an element in one step, and gives the old element",
    [AllTypesMatch<["value", "result"]>,
     MemRef_IsElement<"value", "value type matches element type of memref">]> {
  let arguments = (ins AtomicRMWKindAttr:$kind, MemRef_Number:$value, MemRef_Updated:$memref,
                       Variadic<Index>:$indices);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict
    `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw",
    "Updates an element in one step, to what a region computes from it",
    [SingleBlockImplicitTerminator<"AtomicYieldOp">,
     MemRef_IsElement<"result", "result type matches element type of memref">]> {
  let arguments = (ins MemRef_Updated:$memref, Variadic<Index>:$indices);
  let results = (outs MemRef_Number:$result);
  let regions = (region AnyRegion:$atomic_body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def MemRef_AtomicYieldOp : MemRef_Op<"atomic_yield", "Gives the new element of an atomic update",
    [HasParent<"GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

// Questions about a buffer

def MemRef_RankOp : MemRef_Op<"rank", "How many dimensions a buffer has", [Pure]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_DimOp : MemRef_Op<"dim", "The size of one dimension",
    [MemRef_NamesResults, DeclareOpInterfaceMethods<ConditionallySpeculatable>, NoMemoryEffect]> {
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
}

def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index",
    "The address of a buffer's data, before its offset", [MemRef_NamesResults, Pure]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
}

def MemRef_DistinctObjectsOp : MemRef_Op<"distinct_objects",
    "Gives back its buffers, with the promise that no two overlap",
    [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
  let hasVerifier = 1;
}

// Views: the first result shares its memory with the first operand.

class MemRef_ViewOfOp<string mnemonic, string purpose, list<Trait> traits = []>
    : MemRef_Op<mnemonic, purpose, traits # [MemRef_NamesResults, Pure,
                                             DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let hasFolder = 1;
  let hasVerifier = 1;
}

def MemRef_AssumeAlignmentOp : MemRef_ViewOfOp<"assume_alignment",
    "Gives back a buffer, with a promise about its address", [SameOperandsAndResultType]> {
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
}

def MemRef_ExtractStridedMetadataOp : MemRef_ViewOfOp<"extract_strided_metadata",
    "Takes a buffer apart into its base, offset, sizes and strides",
    [SameVariadicResultSize, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                      Variadic<Index>:$sizes, Variadic<Index>:$strides);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  let hasVerifier = 0;
}

class MemRef_ConversionOp<string mnemonic, string purpose>
    : MemRef_ViewOfOp<mnemonic, purpose, [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasVerifier = 0;
}

def MemRef_CastOp : MemRef_ConversionOp<"cast", "Makes more or less of a buffer's type static">;
def MemRef_MemorySpaceCastOp : MemRef_ConversionOp<"memory_space_cast",
    "Views a buffer from another memory space">;

// In a static list, the mark of a dynamic size stands for the next operand.
class MemRef_WindowOp<string mnemonic, string purpose, Type source>
    : MemRef_ViewOfOp<mnemonic, purpose, [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]> {
  let arguments = (ins source:$source,
                       Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$static_strides);
  let hasCanonicalizer = 1;
}

def MemRef_SubViewOp : MemRef_WindowOp<"subview", "Views a strided part of a buffer", AnyMemRef> {
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = [{
    $source `` custom<DynamicIndexList>($offsets, $static_offsets)
    custom<DynamicIndexList>($sizes, $static_sizes)
    custom<DynamicIndexList>($strides, $static_strides)
    attr-dict `:` type($source) `to` type($result)
  }];
}

def MemRef_ReinterpretCastOp : MemRef_WindowOp<"reinterpret_cast",
    "Views a buffer's base with a new offset, sizes and strides", AnyRankedOrUnrankedMemRef> {
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)
    `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
    `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
    attr-dict `:` type($source) `to` type($result)
  }];
}

def MemRef_ViewOp : MemRef_ViewOfOp<"view", "Views raw bytes as a buffer of any type"> {
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef);
  let assemblyFormat = [{
    $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)
  }];
  let hasCanonicalizer = 1;
}

def MemRef_TransposeOp : MemRef_ViewOfOp<"transpose", "Views a buffer with its dimensions reordered"> {
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef);
  let hasCustomAssemblyFormat = 1;
}

def MemRef_ReshapeOp : MemRef_Op<"reshape", "Views a buffer in the shape that another one holds",
    [MemRef_NamesResults, AlwaysSpeculatable, DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
                       Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape);
  let results = (outs AnyRankedOrUnrankedMemRef:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

let hasCanonicalizer = 1, results = (outs AnyStridedMemRef:$result) in {
  def MemRef_ExpandShapeOp : MemRef_ViewOfOp<"expand_shape", "Splits dimensions into groups"> {
    let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation,
                         Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
    let assemblyFormat = [{
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
    }];
  }

  def MemRef_CollapseShapeOp : MemRef_ViewOfOp<"collapse_shape", "Merges groups of dimensions"> {
    let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation);
    let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  }
}

#endif // ODSC_MEMREF_OPS_TD
