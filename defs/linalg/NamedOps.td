// The ops whose name says what they compute. odsc/dialects/linalg/named.py has their maps and bodies.

#ifndef ODSC_LINALG_NAMED_OPS_TD
#define ODSC_LINALG_NAMED_OPS_TD

include "linalg/StructuredOps.td"

defvar Linalg_Cast = (ins DefaultValuedOptionalAttr<TypeFnAttr, "TypeFn::cast_signed">:$cast);

// Element by element

let hasCanonicalizer = 1 in {
def CopyOp : Linalg_InsOutsOp<"copy", "Copies, converting to the init's element type", Linalg_Cast>;
def FillOp : Linalg_InsOutsOp<"fill", "Writes a scalar everywhere", (ins), [LinalgFillOpInterface]>;
}
def FillRng2DOp : Linalg_InsOutsOp<
    "fill_rng_2d", "Fills a matrix with pseudo-random numbers, given two bounds and a seed">;

class Linalg_PointwiseOp<string mnemonic, string value>
    : Linalg_InsOutsOp<mnemonic, "Gives " # value # ", for each element">;

def ExpOp : Linalg_PointwiseOp<"exp", "e to the power of x">;
def LogOp : Linalg_PointwiseOp<"log", "the natural logarithm">;
def AbsOp : Linalg_PointwiseOp<"abs", "the magnitude">;
def CeilOp : Linalg_PointwiseOp<"ceil", "x rounded up">;
def FloorOp : Linalg_PointwiseOp<"floor", "x rounded down">;
def NegFOp : Linalg_PointwiseOp<"negf", "-x">;
def ReciprocalOp : Linalg_PointwiseOp<"reciprocal", "1 / x">;
def RoundOp : Linalg_PointwiseOp<"round", "the nearest integer, with ties away from zero">;
def SqrtOp : Linalg_PointwiseOp<"sqrt", "the square root">;
def RsqrtOp : Linalg_PointwiseOp<"rsqrt", "1 over the square root">;
def SquareOp : Linalg_PointwiseOp<"square", "x times x">;
def TanhOp : Linalg_PointwiseOp<"tanh", "the hyperbolic tangent">;
def ErfOp : Linalg_PointwiseOp<"erf", "the error function">;
def AddOp : Linalg_PointwiseOp<"add", "the sum">;
def SubOp : Linalg_PointwiseOp<"sub", "the difference">;
def MulOp : Linalg_PointwiseOp<"mul", "the product">;
def DivOp : Linalg_PointwiseOp<"div", "the signed quotient">;
def DivUnsignedOp : Linalg_PointwiseOp<"div_unsigned", "the unsigned quotient">;
def MaxOp : Linalg_PointwiseOp<"max", "the signed maximum">;
def MinOp : Linalg_PointwiseOp<"min", "the signed minimum">;
def PowFOp : Linalg_PointwiseOp<"powf", "x to the power of y">;
def SelectOp : Linalg_PointwiseOp<"select", "the second input where the first is true, else the third">;

// Contractions

class Linalg_ProductOp<string mnemonic, string product, dag attributes = (ins)>
    : Linalg_InsOutsOp<mnemonic, "Adds " # product # " to its init", attributes,
                       [LinalgContractionOpInterface]>;

def DotOp : Linalg_ProductOp<"dot", "the inner product of two vectors">;
def MatvecOp : Linalg_ProductOp<"matvec", "a matrix times a vector">;
def VecmatOp : Linalg_ProductOp<"vecmat", "a vector times a matrix">;
def BatchMatvecOp : Linalg_ProductOp<"batch_matvec", "a batch of matrices times vectors">;
def BatchVecmatOp : Linalg_ProductOp<"batch_vecmat", "a batch of vectors times matrices">;
def Mmt4DOp : Linalg_ProductOp<"mmt4d", "a tiled matrix times the transpose of another">;
def BatchMmt4DOp : Linalg_ProductOp<"batch_mmt4d", "a batch of what `mmt4d` computes">;

// Maps, if given, transpose or broadcast the inputs.
defvar Linalg_MapsAndCast = !con((ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps), Linalg_Cast);

let hasVerifier = 1 in {
def MatmulOp : Linalg_ProductOp<"matmul", "the product of two matrices", Linalg_MapsAndCast>;
def BatchMatmulOp : Linalg_ProductOp<"batch_matmul", "a batch of matrix products", Linalg_MapsAndCast>;
def BatchReduceMatmulOp
    : Linalg_ProductOp<"batch_reduce_matmul", "the sum of a batch of matrix products", Linalg_MapsAndCast>;

def ContractOp : Linalg_ProductOp<"contract", "the contraction that its maps describe",
                                  !con((ins AffineMapArrayAttr:$indexing_maps), Linalg_Cast)> {
  let results = (outs Variadic<AnyShaped>:$result_tensors);
  let regions = (region SizedRegion<1>:$combiner);
}
}

def QuantizedMatmulOp : Linalg_InsOutsOp<
    "quantized_matmul", "A `matmul` that first subtracts a zero point from each input">;
def QuantizedBatchMatmulOp : Linalg_InsOutsOp<
    "quantized_batch_matmul", "A `batch_matmul` that first subtracts a zero point from each input">;

// Windows

class Linalg_PlainConvOp<int rank>
    : Linalg_InsOutsOp<"conv_" # rank # "d", "A " # rank # "-D convolution without batch or channels",
                       (ins), [LinalgConvolutionOpInterface]>;

def Conv1DOp : Linalg_PlainConvOp<1>;
def Conv2DOp : Linalg_PlainConvOp<2>;
def Conv3DOp : Linalg_PlainConvOp<3>;

class Linalg_WindowSteps<int rank>
    : DefaultValuedOptionalAttr<RankedI64ElementsAttr<[rank]>,
                                "{ " # !interleave(!listsplat("static_cast<int64_t>(1)", rank), ", ") # " }">;

class Linalg_WindowOp<string mnemonic, string purpose, int rank>
    : Linalg_InsOutsOp<mnemonic, purpose,
                       (ins Linalg_WindowSteps<rank>:$strides, Linalg_WindowSteps<rank>:$dilations),
                       [LinalgConvolutionOpInterface]>;

class Linalg_ConvOp<int rank, string image, string filter, bit isQuantized = false, string kind = "">
    : Linalg_WindowOp<
        !if(!empty(kind), "", kind # "_") # "conv_" # rank # "d_" # image # "_" # filter
            # !if(isQuantized, "_q", ""),
        "A " # !if(!empty(kind), "", kind # " ") # "convolution of an " # !toupper(image)
            # " image with a filter in " # !toupper(filter) # " order"
            # !if(isQuantized, ", each less its zero point", ""),
        rank>;

class Linalg_DepthwiseConvOp<int rank, string image, string filter, bit isQuantized = false>
    : Linalg_ConvOp<rank, image, filter, isQuantized, "depthwise">;

// The second input gives the window its shape, and is not read.
class Linalg_PoolingOp<string image, string combiner>
    : Linalg_WindowOp<"pooling_" # image # "_" # combiner,
                      "Combines each window of an " # !toupper(image) # " image by `" # combiner # "`",
                      !sub(!size(image), 2)>;

def Conv1DNwcWcfOp : Linalg_ConvOp<1, "nwc", "wcf">;
def Conv1DNcwFcwOp : Linalg_ConvOp<1, "ncw", "fcw">;
def Conv2DNhwcHwcfOp : Linalg_ConvOp<2, "nhwc", "hwcf">;
def Conv2DNhwcFhwcOp : Linalg_ConvOp<2, "nhwc", "fhwc">;
def Conv2DNhwcHwcfQOp : Linalg_ConvOp<2, "nhwc", "hwcf", true>;
def Conv2DNhwcFhwcQOp : Linalg_ConvOp<2, "nhwc", "fhwc", true>;
def Conv2DNchwFchwQOp : Linalg_ConvOp<2, "nchw", "fchw", true>;
def Conv2DNchwFchwOp : Linalg_ConvOp<2, "nchw", "fchw">;
def Conv2DNgchwFgchwOp : Linalg_ConvOp<2, "ngchw", "fgchw">;
def Conv2DNgchwGfchwOp : Linalg_ConvOp<2, "ngchw", "gfchw">;
def Conv2DNhwgcGfhwcOp : Linalg_ConvOp<2, "nhwgc", "gfhwc">;
def Conv2DNhwgcGfhwcQOp : Linalg_ConvOp<2, "nhwgc", "gfhwc", true>;
def Conv2DNgchwGfchwQOp : Linalg_ConvOp<2, "ngchw", "gfchw", true>;
def Conv3DNdhwcDhwcfOp : Linalg_ConvOp<3, "ndhwc", "dhwcf">;
def Conv3DNdhwcDhwcfQOp : Linalg_ConvOp<3, "ndhwc", "dhwcf", true>;
def Conv3DNcdhwFcdhwOp : Linalg_ConvOp<3, "ncdhw", "fcdhw">;

def DepthwiseConv1DNwcWcOp : Linalg_DepthwiseConvOp<1, "nwc", "wc">;
def DepthwiseConv1DNcwCwOp : Linalg_DepthwiseConvOp<1, "ncw", "cw">;
def DepthwiseConv1DNwcWcmOp : Linalg_DepthwiseConvOp<1, "nwc", "wcm">;
def DepthwiseConv2DNhwcHwcOp : Linalg_DepthwiseConvOp<2, "nhwc", "hwc">;
def DepthwiseConv2DNchwChwOp : Linalg_DepthwiseConvOp<2, "nchw", "chw">;
def DepthwiseConv2DNhwcHwcQOp : Linalg_DepthwiseConvOp<2, "nhwc", "hwc", true>;
def DepthwiseConv2DNhwcHwcmOp : Linalg_DepthwiseConvOp<2, "nhwc", "hwcm">;
def DepthwiseConv2DNhwcHwcmQOp : Linalg_DepthwiseConvOp<2, "nhwc", "hwcm", true>;
def DepthwiseConv3DNdhwcDhwcOp : Linalg_DepthwiseConvOp<3, "ndhwc", "dhwc">;
def DepthwiseConv3DNcdhwCdhwOp : Linalg_DepthwiseConvOp<3, "ncdhw", "cdhw">;
def DepthwiseConv3DNdhwcDhwcmOp : Linalg_DepthwiseConvOp<3, "ndhwc", "dhwcm">;

def PoolingNhwcSumOp : Linalg_PoolingOp<"nhwc", "sum">;
def PoolingNchwSumOp : Linalg_PoolingOp<"nchw", "sum">;
def PoolingNhwcMaxOp : Linalg_PoolingOp<"nhwc", "max">;
def PoolingNhwcMaxUnsignedOp : Linalg_PoolingOp<"nhwc", "max_unsigned">;
def PoolingNchwMaxOp : Linalg_PoolingOp<"nchw", "max">;
def PoolingNhwcMinOp : Linalg_PoolingOp<"nhwc", "min">;
def PoolingNhwcMinUnsignedOp : Linalg_PoolingOp<"nhwc", "min_unsigned">;
def PoolingNwcSumOp : Linalg_PoolingOp<"nwc", "sum">;
def PoolingNcwSumOp : Linalg_PoolingOp<"ncw", "sum">;
def PoolingNwcMaxOp : Linalg_PoolingOp<"nwc", "max">;
def PoolingNwcMaxUnsignedOp : Linalg_PoolingOp<"nwc", "max_unsigned">;
def PoolingNcwMaxOp : Linalg_PoolingOp<"ncw", "max">;
def PoolingNwcMinOp : Linalg_PoolingOp<"nwc", "min">;
def PoolingNwcMinUnsignedOp : Linalg_PoolingOp<"nwc", "min_unsigned">;
def PoolingNdhwcSumOp : Linalg_PoolingOp<"ndhwc", "sum">;
def PoolingNdhwcMaxOp : Linalg_PoolingOp<"ndhwc", "max">;
def PoolingNdhwcMinOp : Linalg_PoolingOp<"ndhwc", "min">;

#endif // ODSC_LINALG_NAMED_OPS_TD
