// The linalg dialect: loop nests over tensors or buffers, described by indexing maps.

#ifndef ODSC_LINALG_OPS_TD
#define ODSC_LINALG_OPS_TD

include "linalg/NamedOps.td"
include "linalg/StructuredOps.td"
include "mlir/Dialect/Linalg/IR/RelayoutOpInterface.td"

// Inside a body

def Linalg_YieldOp : Linalg_Op<"yield", "Gives the new element of each init",
                               [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Linalg_IndexOp : Linalg_Op<"index", "Gives an induction variable of the op around it", [Pure]> {
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

// More than one loop nest

def Linalg_SoftmaxOp : Linalg_Op<"softmax", "Scales exponentials to sum to 1 along a dimension", [
    DestinationStyleOpInterface,
    PredOpTrait<"input and output have same element type", TCopVTEtIsSameAs<0, 1>>,
    AggregatedOpInterface, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
    `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

class Linalg_WinogradOp<string stage, string purpose, string source, int sourceRank, int rank>
    : Linalg_Op<"winograd_" # stage # "_transform", purpose,
                [AllElementTypesMatch<[source, "output"]>, DestinationStyleOpInterface]> {
  let arguments = !dag(ins, [TensorRankOf<[AnyType], [sourceRank]>, TensorRankOf<[AnyType], [rank]>,
                             WinogradConv2DFmr],
                       [source, "output", "fmr"]);
  let results = (outs TensorRankOf<[AnyType], [rank]>:$result);
  let assemblyFormat = "attr-dict `fmr` `(` $fmr `)` `ins` `(` $" # source # " `:` type($" # source
                     # ") `)` `outs` `(` $output `:` type($output) `)` `->` type($result)";
  let hasVerifier = 1;
}

def Linalg_WinogradFilterTransformOp
    : Linalg_WinogradOp<"filter", "Takes a filter into Winograd's domain", "filter", 4, 4>;
def Linalg_WinogradInputTransformOp
    : Linalg_WinogradOp<"input", "Takes the tiles of an image into Winograd's domain", "input", 4, 6>;
def Linalg_WinogradOutputTransformOp
    : Linalg_WinogradOp<"output", "Takes tiles out of Winograd's domain, as an image", "value", 6, 4>;

// Tiled layouts

class Linalg_RelayoutOp<string mnemonic, string purpose, dag padding, string paddingFormat,
                        list<Trait> traits = []>
    : Linalg_Op<mnemonic, purpose, traits # [
        Linalg_NamesResults, DestinationStyleOpInterface, LinalgRelayoutOpInterface,
        ConditionallySpeculatable, NoMemoryEffect,
        TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">]> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), padding,
                       (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm,
                            DenseI64ArrayAttr:$inner_dims_pos,
                            Variadic<Index>:$inner_tiles,
                            DenseI64ArrayAttr:$static_inner_tiles));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source " # paddingFormat # [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }];
  let hasCanonicalizeMethod = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Linalg_PackOp : Linalg_RelayoutOp<
    "pack", "Cuts dimensions into tiles, which become the innermost dimensions",
    (ins Optional<AnyType>:$padding_value),
    "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?",
    [AttrSizedOperandSegments]>;
def Linalg_UnPackOp
    : Linalg_RelayoutOp<"unpack", "Joins the tiles of a packed tensor, without its padding", (ins), "">;

#endif // ODSC_LINALG_OPS_TD
