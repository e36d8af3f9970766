// MLIR declares the quantized types in C++ alone, so they are defined here. The dialect's ops come from its .td files.

#ifndef ODSC_QUANT_OPS_TD
#define ODSC_QUANT_OPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Quant_Dialect : Dialect {
  let name = "quant";
  let summary = "Real numbers that are stored as small integers";
  let cppNamespace = "::mlir::quant";
  let useDefaultTypePrinterParser = 1;
}

class Quant_Type<string name, string keyword, string purpose> : TypeDef<Quant_Dialect, name> {
  let mnemonic = keyword;
  let summary = purpose;
  let hasCustomAssemblyFormat = 1;
}

defvar quantStorage = (ins "bool":$isSigned, "::mlir::IntegerType":$storageType,
                           "int64_t":$storageTypeMin, "int64_t":$storageTypeMax);

def Quant_AnyType : Quant_Type<"AnyQuantized", "any", "Integers whose mapping to real numbers is not chosen yet"> {
  let parameters = !con(quantStorage, (ins OptionalParameter<"::mlir::Type">:$expressedType));
}

def Quant_CalibratedType
    : Quant_Type<"CalibratedQuantized", "calibrated",
                 "Floats with the range seen in calibration"> {
  let parameters = (ins "::mlir::Type":$expressedType, "double":$min, "double":$max);
}

def Quant_UniformType : Quant_Type<"Uniform", "uniform", "Integers that stand for `(stored - zero point) * scale`"> {
  let description = [{
    `scales` and `zeroPoints` fill `scaleShape` in row-major order. With an empty shape, one pair serves the whole
    tensor. Otherwise there is a pair for each index along `axis`, or if that is absent, for each block that has
    `blockSizes` along `blockAxes`.
  }];
  let parameters = !con(quantStorage, (ins "::mlir::Type":$expressedType,
      ArrayRefParameter<"double">:$scales, ArrayRefParameter<"int64_t">:$zeroPoints,
      ArrayRefParameter<"int64_t">:$scaleShape, OptionalParameter<"std::optional<int32_t>">:$axis,
      OptionalArrayRefParameter<"int32_t">:$blockAxes, OptionalArrayRefParameter<"int64_t">:$blockSizes));
}

#endif // ODSC_QUANT_OPS_TD
