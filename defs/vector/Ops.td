// The vector dialect: SIMD values of one dimension.

#ifndef VECTOR_OPS
#define VECTOR_OPS

include "arith/Attributes.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let cppNamespace = "::mlir::vector";
  let summary = "Explicit SIMD code";
  let hasConstantMaterializer = 1;
}

let cppNamespace = "::mlir::vector", genSpecializedAttr = 0 in {
  defvar kinds = ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
                  "minimumf", "maximumf"];
  def CombiningKind : I32EnumAttr<"CombiningKind", "Kind of combining function for contractions and reductions",
      !foreach(i, !range(kinds), I32EnumAttrCase<!toupper(kinds[i]), i, kinds[i]>)>;

  def PrintPunctuation : I32EnumAttr<"PrintPunctuation", "Punctuation for separating vectors or vector elements", [
    I32EnumAttrCase<"NoPunctuation", 0, "no_punctuation">,
    I32EnumAttrCase<"NewLine", 1, "newline">,
    I32EnumAttrCase<"Comma", 2, "comma">,
    I32EnumAttrCase<"Open", 3, "open">,
    I32EnumAttrCase<"Close", 4, "close">
  ]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, CombiningKind, "kind">;
  def Vector_PrintPunctuation : EnumAttr<Vector_Dialect, PrintPunctuation, "punctuation">;
}

defvar Lanes = FixedVectorOfRank<[1]>;
defvar Mask = FixedVectorOfRankAndType<[1], [I1]>;
defvar Alignment = OptionalAttr<ConfinedAttr<I64Attr, [IntPositive, IntPowerOf2]>>;

class Vector_Op<string mnemonic, list<Trait> traits = []> : Op<Vector_Dialect, mnemonic, traits>;

class Vector_ElementOf<string vector, string element>
    : TypesMatchWith<element # " type matches the element type of " # vector, vector, element,
                     "::llvm::cast<::mlir::VectorType>($_self).getElementType()">;

// Making vectors.

def Vector_BroadcastOp : Vector_Op<"broadcast", [Pure]> {
  let summary = "Repeats a scalar, or a vector of one element, in every lane";
  let arguments = (ins AnyType:$source);
  let results = (outs Lanes:$vector);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($vector)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_FromElementsOp : Vector_Op<"from_elements", [Pure]> {
  let summary = "Makes a vector from one scalar for each lane";
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs Lanes:$dest);
  let assemblyFormat = "$elements attr-dict `:` type($dest) `` custom<LaneTypes>(type($elements), ref(type($dest)))";
  let hasVerifier = 1;
}

def Vector_StepOp : Vector_Op<"step", [Pure]> {
  let summary = "The lanes' own numbers: 0, 1, 2...";
  let results = (outs FixedVectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Vector_CreateMaskOp : Vector_Op<"create_mask", [Pure]> {
  let summary = "A mask of the lanes below a bound, which may be negative or past the last lane";
  let arguments = (ins Variadic<Index>:$operands);
  let results = (outs Mask:$result);
  let assemblyFormat = "$operands attr-dict `:` type(results)";
  let hasVerifier = 1;
}

def Vector_ConstantMaskOp : Vector_Op<"constant_mask", [Pure]> {
  let summary = "A mask of the lanes below a constant";
  let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
  let results = (outs Mask:$result);
  let assemblyFormat = "$mask_dim_sizes attr-dict `:` type(results)";
  let hasVerifier = 1;
}

// Moving lanes.

def Vector_ExtractOp : Vector_Op<"extract", [Pure, Vector_ElementOf<"source", "result">]> {
  let summary = "Reads one lane";
  let arguments = (ins Lanes:$source, Variadic<Index>:$dynamic_position, DenseI64ArrayAttr:$static_position);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
    `:` type($result) `from` type($source)
  }];
  let hasVerifier = 1;
}

def Vector_InsertOp
    : Vector_Op<"insert", [Pure, AllTypesMatch<["dest", "result"]>, Vector_ElementOf<"dest", "valueToStore">]> {
  let summary = "Replaces one lane";
  let arguments = (ins AnyType:$valueToStore, Lanes:$dest, Variadic<Index>:$dynamic_position,
                       DenseI64ArrayAttr:$static_position);
  let results = (outs Lanes:$result);
  let assemblyFormat = [{
    $valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
    `:` type($valueToStore) `into` type($dest)
  }];
  let hasVerifier = 1;
}

def Vector_ShuffleOp
    : Vector_Op<"shuffle", [Pure, AllElementTypesMatch<["v1", "v2"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "Picks lanes from two vectors laid end to end; -1 picks poison";
  let arguments = (ins Lanes:$v1, Lanes:$v2, DenseI64ArrayAttr:$mask);
  let results = (outs Lanes:$vector);
  let assemblyFormat = "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)";
  let hasVerifier = 1;
}

def Vector_BitCastOp : Vector_Op<"bitcast", [Pure]> {
  let summary = "Reads the same bits as lanes of another type";
  let arguments = (ins Lanes:$source);
  let results = (outs Lanes:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
}

// Arithmetic, beyond what the arith and math dialects do lane by lane.

def Vector_FMAOp : Vector_Op<"fma", [Pure, AllTypesMatch<["lhs", "rhs", "acc", "result"]>]> {
  let summary = "lhs * rhs + acc, rounded once";
  defvar Floats = FixedVectorOfRankAndType<[1], [AnyFloat]>;
  let arguments = (ins Floats:$lhs, Floats:$rhs, Floats:$acc);
  let results = (outs Floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

def Vector_ReductionOp : Vector_Op<"reduction", [Pure, Vector_ElementOf<"vector", "dest">]> {
  let summary = "Combines `acc` and the lanes, from first to last unless `fastmath` allows another order";
  let arguments = (ins Vector_CombiningKindAttr:$kind, Lanes:$vector, Optional<AnyType>:$acc,
                       DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
  let results = (outs AnyType:$dest);
  let assemblyFormat = [{
    $kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)
    `` custom<AccumulatorType>(type($acc), ref($acc), ref(type($dest)))
  }];
  let hasVerifier = 1;
}

// Memory. Lanes lie along the last dimension of the memref, whose stride must be 1.

let hasVerifier = 1 in {
  def Vector_LoadOp : Vector_Op<"load"> {
    let summary = "Reads consecutive elements";
    let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices,
                         DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, Alignment:$alignment);
    let results = (outs Lanes:$result);
    let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
  }

  def Vector_StoreOp : Vector_Op<"store"> {
    let summary = "Writes consecutive elements";
    let arguments = (ins Lanes:$valueToStore, Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices,
                         DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, Alignment:$alignment);
    let assemblyFormat = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
  }

  def Vector_MaskedLoadOp : Vector_Op<"maskedload", [AllTypesMatch<["pass_thru", "result"]>]> {
    let summary = "Reads the lanes that the mask selects, and takes the others from `pass_thru`";
    let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices, Mask:$mask,
                         Lanes:$pass_thru, Alignment:$alignment);
    let results = (outs Lanes:$result);
    let assemblyFormat = [{
      $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
    }];
  }

  def Vector_MaskedStoreOp : Vector_Op<"maskedstore"> {
    let summary = "Writes the lanes that the mask selects";
    let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices, Mask:$mask,
                         Lanes:$valueToStore, Alignment:$alignment);
    let assemblyFormat = [{
      $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($mask) `,` type($valueToStore)
    }];
  }

  defvar Distances = FixedVectorOfRankAndType<[1], [AnyInteger, Index]>;

  def Vector_GatherOp : Vector_Op<"gather", [AllTypesMatch<["pass_thru", "result"]>]> {
    let summary = "Reads each selected lane `indices` elements past `base[offsets]`";
    let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$offsets, Distances:$indices,
                         Mask:$mask, Lanes:$pass_thru, Alignment:$alignment);
    let results = (outs Lanes:$result);
    let assemblyFormat = [{
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
    }];
  }

  def Vector_ScatterOp : Vector_Op<"scatter"> {
    let summary = "Writes each selected lane `indices` elements past `base[offsets]`";
    let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$offsets, Distances:$indices,
                         Mask:$mask, Lanes:$valueToStore, Alignment:$alignment);
    let assemblyFormat = [{
      $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict
      `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore)
    }];
  }
}

def Vector_PrintOp : Vector_Op<"print", [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes a scalar, a vector or a string to standard output";
  let arguments = (ins Optional<AnyTypeOf<[Lanes, AnyInteger, Index, AnyFloat]>>:$source,
                       DefaultValuedAttr<Vector_PrintPunctuation,
                                         "::mlir::vector::PrintPunctuation::NewLine">:$punctuation,
                       OptionalAttr<StrAttr>:$stringLiteral);
  let assemblyFormat = [{
    ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
  }];
}

#endif // VECTOR_OPS
