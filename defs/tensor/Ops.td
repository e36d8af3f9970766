// The ops of the tensor dialect. A tensor is a value: an op that changes one gives a new one.

#ifndef TENSOR_OPS
#define TENSOR_OPS

include "mlir/Dialect/Tensor/IR/TensorBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class Tensor_Op<string mnemonic, string purpose, list<Trait> traits>
    : Op<Tensor_Dialect, mnemonic, traits> {
  let summary = purpose;
}

defvar Tensor_NamesResult = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;
defvar Tensor_Yields = SingleBlockImplicitTerminator<"mlir::tensor::YieldOp">;

class Tensor_PureOp<string mnemonic, string purpose, list<Trait> traits = []>
    : Tensor_Op<mnemonic, purpose, [Tensor_NamesResult, Pure] # traits> {
  let hasFolder = 1;
  let hasVerifier = 1;
}

class Tensor_IsElement<string name, string tensor, string message>
    : TypesMatchWith<message, tensor, name, "::llvm::cast<TensorType>($_self).getElementType()">;

// Making a tensor. Each `?` in the result's shape takes one operand.

def Tensor_EmptyOp : Tensor_Op<"empty", "A tensor that has a shape and no known contents", [Pure]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def Tensor_SplatOp : Tensor_PureOp<"splat", "A tensor with one value in every element",
    [Tensor_IsElement<"input", "aggregate", "operand type matches element type of result">]> {
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
}

def Tensor_FromElementsOp : Tensor_PureOp<"from_elements", "A tensor of its operands, row by row",
    [TypesMatchWith<"operand types match result element type", "result", "elements",
        "SmallVector<Type, 2>(::llvm::cast<RankedTensorType>($_self).getNumElements(), "
        "::llvm::cast<RankedTensorType>($_self).getElementType())">]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
  let hasVerifier = 0;
}

let hasCanonicalizer = 1, hasRegionVerifier = 1, hasVerifier = 1 in {
  def Tensor_GenerateOp : Tensor_Op<"generate",
      "A tensor whose region computes each element from its indices",
      [Tensor_NamesResult, RecursiveMemoryEffects, Tensor_Yields]> {
    let arguments = (ins Variadic<Index>:$dynamicExtents);
    let results = (outs AnyRankedTensor:$result);
    let regions = (region SizedRegion<1>:$body);
    let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  }

  def Tensor_PadOp : Tensor_PureOp<"pad",
      "Surrounds a tensor with elements that its region computes from their indices",
      [AttrSizedOperandSegments, Tensor_Yields]> {
    let description = "With `nofold`, the op stays even if it adds nothing.";
    let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                         DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high,
                         UnitAttr:$nofold);
    let results = (outs AnyRankedTensor:$result);
    let regions = (region SizedRegion<1>:$region);
    let assemblyFormat = [{
      $source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
      `high` `` custom<DynamicIndexList>($high, $static_high)
      $region attr-dict `:` type($source) `to` type($result)
    }];
  }
}

def Tensor_YieldOp : Tensor_Op<"yield", "Gives one element of tensor.generate or tensor.pad",
    [Pure, ReturnLike, Terminator, ParentOneOf<["GenerateOp", "PadOp"]>]> {
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_PureOp<"concat", "Joins tensors along one dimension"> {
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  let hasCanonicalizer = 1;
}

// Questions about a tensor

def Tensor_RankOp : Tensor_PureOp<"rank", "How many dimensions a tensor has"> {
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let hasVerifier = 0;
}

def Tensor_DimOp : Tensor_Op<"dim", "The size of one dimension",
    [Tensor_NamesResult, DeclareOpInterfaceMethods<ConditionallySpeculatable>, NoMemoryEffect]> {
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasCanonicalizer = 1;
  let hasFolder = 1;
}

// Single elements

def Tensor_ExtractOp : Tensor_PureOp<"extract", "Reads one element",
    [Tensor_IsElement<"result", "tensor", "result type matches element type of tensor">]> {
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasCanonicalizer = 1;
}

def Tensor_InsertOp : Tensor_PureOp<"insert", "A tensor with one element replaced",
    [DestinationStyleOpInterface,
     TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
     Tensor_IsElement<"scalar", "dest", "scalar type matches element type of dest">]> {
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
}

// Slices. The slice's type may leave out dimensions of size 1.

class Tensor_SliceOp<string mnemonic, string purpose, list<Trait> traits, dag tensors,
                     string operandSyntax, string typeSyntax>
    : Tensor_Op<mnemonic, purpose,
                traits # [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]> {
  let arguments = !con(tensors,
      (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
           DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
           DenseI64ArrayAttr:$static_strides));
  let assemblyFormat = operandSyntax # [{
    `` custom<DynamicIndexList>($offsets, $static_offsets)
    custom<DynamicIndexList>($sizes, $static_sizes)
    custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source)
  }] # typeSyntax;
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

class Tensor_InsertionOp<string mnemonic, string purpose, list<Trait> traits>
    : Tensor_SliceOp<mnemonic, purpose, traits, (ins AnyRankedTensor:$source, AnyRankedTensor:$dest),
                     "$source `into` $dest", "`into` type($dest)">;

let results = (outs AnyRankedTensor:$result), hasFolder = 1 in {
  def Tensor_ExtractSliceOp : Tensor_SliceOp<"extract_slice", "A strided part of a tensor",
      [Tensor_NamesResult, Pure], (ins AnyRankedTensor:$source), "$source", "`to` type($result)">;

  def Tensor_InsertSliceOp : Tensor_InsertionOp<"insert_slice",
      "A tensor with a strided part replaced",
      [Tensor_NamesResult, Pure, DestinationStyleOpInterface,
       TypesMatchWith<"expected result type to match dest type", "dest", "result", "$_self">]>;
}

def Tensor_ParallelInsertSliceOp : Tensor_InsertionOp<"parallel_insert_slice",
    "Gives the part of a parallel loop's result that one iteration computes",
    [DeclareOpInterfaceMethods<ParallelCombiningOpInterface>]>;

// The last dimension of `indices` holds one coordinate for each of the listed dimensions.
// `unique` promises that no coordinates repeat.

defvar Tensor_Coordinates = RankedTensorOf<[AnySignlessIntegerOrIndex]>;

def Tensor_GatherOp : Tensor_PureOp<"gather", "Reads the slices at a list of coordinates"> {
  let arguments = (ins AnyRankedTensor:$source, Tensor_Coordinates:$indices,
                       DenseI64ArrayAttr:$gather_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def Tensor_ScatterOp : Tensor_PureOp<"scatter",
    "A tensor with the slices at a list of coordinates replaced"> {
  let arguments = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest, Tensor_Coordinates:$indices,
                       DenseI64ArrayAttr:$scatter_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 0;
}

// The same elements as another type

class Tensor_ConversionOp<string mnemonic, string purpose, Type type, list<Trait> traits = []>
    : Tensor_Op<mnemonic, purpose, traits # [DeclareOpInterfaceMethods<CastOpInterface>, Pure]> {
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasCanonicalizer = 1;
}

def Tensor_CastOp : Tensor_ConversionOp<"cast", "Makes more or less of a tensor's shape static",
    AnyTensor, [Tensor_NamesResult]>;
def Tensor_BitcastOp : Tensor_ConversionOp<"bitcast",
    "Reads the bits of each element as another type of that width",
    TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>>;

let results = (outs AnyTensor:$result) in {
  def Tensor_ReshapeOp : Tensor_PureOp<"reshape", "A tensor in the shape that another one holds"> {
    let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
    let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  }

  def Tensor_ExpandShapeOp : Tensor_PureOp<"expand_shape", "Splits dimensions into groups"> {
    let arguments = (ins AnyTensor:$src, IndexListArrayAttr:$reassociation,
                         Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
    let assemblyFormat = [{
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
    }];
    let hasCanonicalizer = 1;
  }

  def Tensor_CollapseShapeOp : Tensor_PureOp<"collapse_shape", "Merges groups of dimensions"> {
    let arguments = (ins AnyTensor:$src, IndexListArrayAttr:$reassociation);
    let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
    let hasCanonicalizer = 1;
  }
}

#endif // TENSOR_OPS
