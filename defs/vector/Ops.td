// The vector dialect: SIMD values of any rank, whose dimensions may be scalable.

#ifndef VECTOR_OPS
#define VECTOR_OPS

include "arith/Attributes.td"
include "mlir/Dialect/Vector/IR/VectorAttributes.td"
include "mlir/Dialect/Vector/Interfaces/MaskableOpInterface.td"
include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.td"
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

defvar Lanes = AnyVectorOfNonZeroRank;
defvar Mask = VectorOfNonZeroRankOf<[I1]>;
defvar Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;
defvar Kind = DefaultValuedAttr<Vector_CombiningKindAttr, "CombiningKind::ADD">;
defvar Maskable = DeclareOpInterfaceMethods<MaskableOpInterface>;

class Vector_ElementOf<string vector, string element>
    : TypesMatchWith<"source operand and result have same element type", vector, element,
                     "::llvm::cast<::mlir::VectorType>($_self).getElementType()">;

// The result has the element type of an operand, which `name` stands for in the message.
class Vector_KeepsElementType<string name, int operand = 0>
    : PredOpTrait<name # " and result have same element type", TCresVTEtIsSameAsOpBase<0, operand>>;

// Making vectors.

let hasFolder = 1, hasCanonicalizer = 1 in {
  def Vector_BroadcastOp : Vector_Op<"broadcast", [Pure, Vector_KeepsElementType<"source operand">]> {
    let summary = "Repeats a scalar or a vector along new leading dimensions, and along those of size 1";
    let arguments = (ins AnyType:$source);
    let results = (outs AnyVectorOfAnyRank:$vector);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type($vector)";
    let hasVerifier = 1;
  }

  def Vector_FromElementsOp
      : Vector_Op<"from_elements", [Pure, ShapedTypeMatchesElementCountAndTypes<"dest", "elements">]> {
    let summary = "Makes a vector from one scalar for each lane, in row-major order";
    let arguments = (ins Variadic<AnyType>:$elements);
    let results = (outs AnyFixedVectorOfAnyRank:$dest);
    let assemblyFormat = "$elements attr-dict `:` type($dest)";
  }

  def Vector_ToElementsOp : Vector_Op<"to_elements",
      [Pure, InferTypeOpAdaptor, ShapedTypeMatchesElementCountAndTypes<"source", "elements">]> {
    let summary = "Gives each lane as a scalar, in row-major order";
    let arguments = (ins AnyVectorOfAnyRank:$source);
    let results = (outs Variadic<AnyType>:$elements);
    let assemblyFormat = "$source attr-dict `:` type($source)";
  }
}

def Vector_StepOp : Vector_Op<"step", [Pure]> {
  let summary = "The lanes' own numbers: 0, 1, 2...";
  let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
}

def VectorScaleOp : Vector_Op<"vscale", [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "The factor by which this machine multiplies a scalable dimension";
  let results = (outs Index:$res);
  let assemblyFormat = "attr-dict";
}

// Masks.

def Vector_CreateMaskOp : Vector_Op<"create_mask", [Pure]> {
  let summary = "A mask of the lanes below a bound in each dimension, which may be negative or past the last lane";
  let arguments = (ins Variadic<Index>:$operands);
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$operands attr-dict `:` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_ConstantMaskOp : Vector_Op<"constant_mask", [Pure]> {
  let summary = "A mask of the lanes below a constant in each dimension";
  let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$mask_dim_sizes attr-dict `:` type(results)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_MaskOp : Vector_Op<"mask", [SingleBlockImplicitTerminator<"vector::YieldOp">, RecursiveMemoryEffects,
                                       DeclareOpInterfaceMethods<MaskingOpInterface>, NoRegionArguments]> {
  let summary = "Runs the one op in its region on the selected lanes only";
  let arguments = (ins Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_YieldOp : Vector_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region, and gives the results of the op that holds it";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

// Moving lanes. A position of -1 gives poison.

let hasVerifier = 1, hasFolder = 1, hasCanonicalizer = 1 in {
  def Vector_ExtractOp
      : Vector_Op<"extract", [Pure, Vector_KeepsElementType<"operand">, InferTypeOpAdaptorWithIsCompatible]> {
    let summary = "Reads the lane, or the vector of lower rank, at a position in the leading dimensions";
    let arguments = (ins AnyVectorOfAnyRank:$source, Variadic<Index>:$dynamic_position,
                         DenseI64ArrayAttr:$static_position);
    let results = (outs AnyType:$result);
    let assemblyFormat = [{
      $source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
      `:` type($result) `from` type($source)
    }];
  }

  def Vector_InsertOp
      : Vector_Op<"insert", [Pure, Vector_KeepsElementType<"source operand">, AllTypesMatch<["dest", "result"]>]> {
    let summary = "Replaces the lane, or the vector of lower rank, at a position in the leading dimensions";
    let arguments = (ins AnyType:$valueToStore, AnyVectorOfAnyRank:$dest, Variadic<Index>:$dynamic_position,
                         DenseI64ArrayAttr:$static_position);
    let results = (outs AnyVectorOfAnyRank:$result);
    let assemblyFormat = [{
      $valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
      `:` type($valueToStore) `into` type($dest)
    }];
  }

  def Vector_ExtractStridedSliceOp : Vector_Op<"extract_strided_slice", [Pure, Vector_KeepsElementType<"operand">]> {
    let summary = "Reads a range of each leading dimension";
    let arguments = (ins Lanes:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes, I64ArrayAttr:$strides);
    let results = (outs Lanes:$result);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type(results)";
  }

  def Vector_InsertStridedSliceOp : Vector_Op<"insert_strided_slice",
      [Pure, Vector_KeepsElementType<"operand #0">, AllTypesMatch<["dest", "result"]>]> {
    let summary = "Replaces the block of `dest` that starts at `offsets`";
    let arguments = (ins Lanes:$valueToStore, Lanes:$dest, I64ArrayAttr:$offsets, I64ArrayAttr:$strides);
    let results = (outs Lanes:$result);
    let assemblyFormat = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
  }

  def Vector_ShuffleOp : Vector_Op<"shuffle", [Pure, Vector_KeepsElementType<"first operand v1">,
                                               Vector_KeepsElementType<"second operand v2", 1>, InferTypeOpAdaptor]> {
    let summary = "Picks along the first dimension of two vectors laid end to end";
    let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2, DenseI64ArrayAttr:$mask);
    let results = (outs Lanes:$vector);
    let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
  }

  def Vector_TransposeOp : Vector_Op<"transpose", [Pure, Vector_KeepsElementType<"operand">]> {
    let summary = "Dimension `i` of the result is dimension `permutation[i]` of the operand";
    let arguments = (ins AnyVectorOfAnyRank:$vector, DenseI64ArrayAttr:$permutation);
    let results = (outs AnyVectorOfAnyRank:$result);
    let assemblyFormat = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
  }

  def Vector_ShapeCastOp : Vector_Op<"shape_cast", [Pure]> {
    let summary = "Gives the same lanes, in the same row-major order, another shape";
    let arguments = (ins AnyVectorOfAnyRank:$source);
    let results = (outs AnyVectorOfAnyRank:$result);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  }
}

def Vector_BitCastOp : Vector_Op<"bitcast", [Pure, AllRanksMatch<["source", "result"]>]> {
  let summary = "Reads the bits along the last dimension as lanes of another type";
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

// C++ for the size of the last dimension of a vector type, and for `$_self` with that size changed.
class Vector_LastDim<string type> : StrFunc<"::llvm::cast<::mlir::VectorType>(" # type # ").getShape().back()">;
class Vector_WithLastDim<string change> : StrFunc<
    "::mlir::VectorType(::mlir::VectorType::Builder(::llvm::cast<::mlir::VectorType>($_self)).setDim("
    "::llvm::cast<::mlir::VectorType>($_self).getRank() - 1, " # Vector_LastDim<"$_self">.result # change # "))">;

def ResultIsDoubleSourceVectorType : TypesMatchWith<"type of 'result' is double the width of the inputs",
    "lhs", "result",
    "::llvm::cast<::mlir::VectorType>($_self).getRank() == 0"
    " ? ::mlir::VectorType::get({2}, ::mlir::getElementTypeOrSelf($_self))"
    " : " # Vector_WithLastDim<" * 2">.result>;

class ResultIsHalfSourceVectorType<string result> : TypesMatchWith<
    "the trailing dimension of the results is half the width of source trailing dimension", "source", result,
    Vector_WithLastDim<" / 2">.result>;

def SourceVectorEvenElementCount : PredOpTrait<
    "the trailing dimension of the source vector has an even number of elements",
    CPred<Vector_LastDim<"$source.getType()">.result # " % 2 == 0">>;

def Vector_InterleaveOp
    : Vector_Op<"interleave", [Pure, AllTypesMatch<["lhs", "rhs"]>, ResultIsDoubleSourceVectorType]> {
  let summary = "Takes lanes from `lhs` and `rhs` in turn, along the last dimension";
  let arguments = (ins AnyVectorOfAnyRank:$lhs, AnyVectorOfAnyRank:$rhs);
  let results = (outs Lanes:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

def Vector_DeinterleaveOp : Vector_Op<"deinterleave",
    [Pure, SourceVectorEvenElementCount, ResultIsHalfSourceVectorType<"res1">, AllTypesMatch<["res1", "res2"]>]> {
  let summary = "Parts the even lanes of the last dimension from the odd ones";
  let arguments = (ins Lanes:$source);
  let results = (outs Lanes:$res1, Lanes:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
}

class Vector_PositionIsMultipleOf<string name, string value>
    : PredOpTrait<"position is a multiple of the " # name # " length.",
                  CPred<"getPos() % " # ElementCount<value>.result # " == 0">>;

def Vector_ScalableExtractOp : Vector_Op<"scalable.extract",
    [Pure, AllElementTypesMatch<["source", "result"]>, Vector_PositionIsMultipleOf<"result", "result">]> {
  let summary = "Reads consecutive lanes of a scalable vector";
  let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
  let results = (outs VectorOfRank<[1]>:$result);
  let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
}

def Vector_ScalableInsertOp : Vector_Op<"scalable.insert",
    [Pure, AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>,
     Vector_PositionIsMultipleOf<"source", "valueToStore">]> {
  let summary = "Replaces consecutive lanes of a scalable vector";
  let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest, I64Attr:$pos);
  let results = (outs ScalableVectorOfRank<[1]>:$result);
  let assemblyFormat = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)";
}

// Arithmetic, beyond what the arith and math dialects do lane by lane.

def Vector_FMAOp
    : Vector_Op<"fma", [Pure, AllTypesMatch<["lhs", "rhs", "acc", "result"]>] # ElementwiseMappable.traits> {
  let summary = "lhs * rhs + acc, rounded once";
  defvar Floats = VectorOfAnyRankOf<[AnyFloat]>;
  let arguments = (ins Floats:$lhs, Floats:$rhs, Floats:$acc);
  let results = (outs Floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

let hasVerifier = 1 in {
  def Vector_ReductionOp : Vector_Op<"reduction", [Pure, Maskable, Vector_ElementOf<"vector", "dest">,
      OptionalTypesMatchWith<"dest and acc have the same type", "dest", "acc", "::llvm::cast<Type>($_self)">]> {
    let summary = "Combines `acc` and the lanes, from first to last unless `fastmath` allows another order";
    let arguments = (ins Vector_CombiningKindAttr:$kind, AnyVectorOfAnyRank:$vector, Optional<AnyType>:$acc,
                         DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
    let results = (outs AnyType:$dest);
    let assemblyFormat = [{
      $kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)
      `` custom<AccumulatorType>(type($acc), ref($acc), ref(type($dest)))
    }];
    let hasCanonicalizer = 1;
  }

  def Vector_MultiDimReductionOp : Vector_Op<"multi_reduction",
      [Pure, Maskable, AllTypesMatch<["dest", "acc"]>, Vector_KeepsElementType<"source operand">]> {
    let summary = "Combines `acc` and the lanes along some dimensions, which the result lacks";
    let arguments = (ins Vector_CombiningKindAttr:$kind, Lanes:$source, AnyType:$acc,
                         DenseI64ArrayAttr:$reduction_dims);
    let results = (outs AnyType:$dest);
    let assemblyFormat = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
    let hasFolder = 1;
    let hasCanonicalizer = 1;
  }

  def Vector_ScanOp : Vector_Op<"scan",
      [Pure, AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>]> {
    let summary = "The running totals along one dimension, and the last of them";
    let arguments = (ins Vector_CombiningKindAttr:$kind, Lanes:$source, AnyVectorOfAnyRank:$initial_value,
                         I64Attr:$reduction_dim, BoolAttr:$inclusive);
    let results = (outs Lanes:$dest, AnyVectorOfAnyRank:$accumulated_value);
    let assemblyFormat = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
  }

  def Vector_ContractionOp : Vector_Op<"contract", [Pure, Maskable, IndexingMapOpInterface,
      PredOpTrait<"lhs and rhs have same element type", TCopVTEtIsSameAs<0, 1>>,
      Vector_KeepsElementType<"third operand acc", 2>]> {
    let summary = "Combines into `acc` the products of `lhs` and `rhs`, in a loop nest that three maps index";
    let arguments = (ins Lanes:$lhs, Lanes:$rhs, AnyType:$acc, ArrayAttr:$indexing_maps,
                         Vector_IteratorTypeArrayAttr:$iterator_types, Kind:$kind);
    let results = (outs AnyType:$result);
    let hasCustomAssemblyFormat = 1;
    let hasCanonicalizer = 1;
  }

  def Vector_OuterProductOp : Vector_Op<"outerproduct",
      [Pure, Maskable, Vector_KeepsElementType<"lhs operand">, Vector_KeepsElementType<"rhs operand", 1>]> {
    let summary = "Multiplies each lane of `lhs` by the vector or scalar `rhs`, and combines that with `acc`";
    let arguments = (ins Lanes:$lhs, AnyType:$rhs, Optional<Lanes>:$acc, Kind:$kind);
    let results = (outs Lanes:$result);
    let hasCustomAssemblyFormat = 1;
  }
}

// Memory.

class Vector_TransferOp<string mnemonic> : Vector_Op<mnemonic, [
    VectorTransferOpInterface, Maskable, AttrSizedOperandSegments, DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_TransferReadOp : Vector_TransferOp<"transfer_read"> {
  let summary = "Reads a block of a memref or tensor; a lane that is out of bounds or masked off gets `padding`";
  let arguments = (ins AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map, AnyType:$padding,
                       Optional<Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs AnyVectorOfAnyRank:$vector);
}

def Vector_TransferWriteOp : Vector_TransferOp<"transfer_write"> {
  let summary = "Writes a block of a memref or tensor, less the lanes that are out of bounds or masked off";
  let arguments = (ins AnyVectorOfAnyRank:$valueToStore, AnyShaped:$base, Variadic<Index>:$indices,
                       AffineMapAttr:$permutation_map, Optional<Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs Optional<AnyRankedTensor>:$result);
}

class Vector_AccessOp<string mnemonic, list<Trait> traits = []>
    : Vector_Op<mnemonic, traits # [AlignmentAttrOpInterface]> {
  let hasVerifier = 1;
}

let hasFolder = 1 in {
  def Vector_LoadOp : Vector_AccessOp<"load"> {
    let summary = "Reads consecutive elements along the last dimensions";
    let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices,
                         DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, Alignment:$alignment);
    let results = (outs AnyVectorOfAnyRank:$result);
    let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
  }

  def Vector_StoreOp : Vector_AccessOp<"store"> {
    let summary = "Writes consecutive elements along the last dimensions";
    let arguments = (ins AnyVectorOfAnyRank:$valueToStore, Arg<AnyMemRef, "", [MemWrite]>:$base,
                         Variadic<Index>:$indices, DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                         Alignment:$alignment);
    let assemblyFormat = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
  }
}

class Vector_MaskedReadOp<string mnemonic, Type maskType> : Vector_AccessOp<mnemonic, [InferTypeOpAdaptor]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices, maskType:$mask,
                       Lanes:$pass_thru, Alignment:$alignment);
  let results = (outs Lanes:$result);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
    `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

class Vector_MaskedWriteOp<string mnemonic, Type maskType> : Vector_AccessOp<mnemonic> {
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices, maskType:$mask,
                       Lanes:$valueToStore, Alignment:$alignment);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
    `:` type($base) `,` type($mask) `,` type($valueToStore)
  }];
}

let hasCanonicalizer = 1 in {
  let summary = "Reads the lanes that the mask selects, and takes the others from `pass_thru`", hasFolder = 1 in
  def Vector_MaskedLoadOp : Vector_MaskedReadOp<"maskedload", Mask>;

  let summary = "Writes the lanes that the mask selects", hasFolder = 1 in
  def Vector_MaskedStoreOp : Vector_MaskedWriteOp<"maskedstore", Mask>;

  let summary = "Reads one element after another into the selected lanes, and takes the others from `pass_thru`" in
  def Vector_ExpandLoadOp : Vector_MaskedReadOp<"expandload", FixedVectorOfNonZeroRankOf<[I1]>>;

  let summary = "Writes the selected lanes with no gaps between them" in
  def Vector_CompressStoreOp : Vector_MaskedWriteOp<"compressstore", FixedVectorOfNonZeroRankOf<[I1]>>;

  defvar Distances = VectorOfNonZeroRankOf<[AnyInteger, Index]>;

  def Vector_GatherOp : Vector_AccessOp<"gather", [Maskable, InferTypeOpAdaptor]> {
    let summary = "Reads each selected lane `indices` elements past `base[offsets]`";
    let arguments = (ins Arg<TensorOrMemRef<[AnyType]>, "", [MemRead]>:$base, Variadic<Index>:$offsets,
                         Distances:$indices, Mask:$mask, Lanes:$pass_thru, Alignment:$alignment);
    let results = (outs Lanes:$result);
    let assemblyFormat = [{
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
    }];
  }

  def Vector_ScatterOp : Vector_AccessOp<"scatter", [InferTypeOpAdaptorWithIsCompatible]> {
    let summary = "Writes each selected lane `indices` elements past `base[offsets]`";
    let arguments = (ins Arg<TensorOrMemRef<[AnyType]>, "", [MemWrite]>:$base, Variadic<Index>:$offsets,
                         Distances:$indices, Mask:$mask, Lanes:$valueToStore, Alignment:$alignment);
    let results = (outs Optional<AnyRankedTensor>:$result);
    let assemblyFormat = [{
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?
    }];
  }
}

def Vector_TypeCastOp : Vector_Op<"type_cast", [Pure, ViewLikeOpInterface]> {
  let summary = "Views the last dimensions of a memref as those of its elements, which are vectors";
  let arguments = (ins StaticShapeMemRefOf<[AnyType]>:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
  let hasVerifier = 1;
}

def Vector_PrintOp : Vector_Op<"print", [MemoryEffects<[MemWrite]>,
    PredOpTrait<"`source` or `punctuation` are not set when printing strings",
                CPred<"!getStringLiteral() || (!getSource() && getPunctuation() == PrintPunctuation::NewLine)">>]> {
  let summary = "Writes a scalar, a vector or a string to standard output";
  let arguments = (ins Optional<AnyTypeOf<[AnyVectorOfAnyRank, AnyInteger, Index, AnyFloat]>>:$source,
                       DefaultValuedAttr<Vector_PrintPunctuation,
                                         "::mlir::vector::PrintPunctuation::NewLine">:$punctuation,
                       OptionalAttr<Builtin_StringAttr>:$stringLiteral);
  let assemblyFormat = [{
    ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
  }];
}

#endif // VECTOR_OPS
