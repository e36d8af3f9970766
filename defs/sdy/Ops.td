// What JAX writes of Shardy for arrays that are placed on a device, and for random keys.
// Sharding never changes a result, so the compiler reads it and drops it.

#ifndef ODSC_SDY_OPS_TD
#define ODSC_SDY_OPS_TD

include "mlir/IR/SymbolInterfaces.td"
include "stablehlo/Base.td"

def Sdy_Dialect : Dialect {
  let name = "sdy";
  let summary = "How tensors are spread over devices";
  let cppNamespace = "::mlir::sdy";
  let useDefaultAttributePrinterParser = 1;
}

// The text in the angle brackets is kept as it is.
class Sdy_Attr<string name, string keyword, string purpose> : AttrDef<Sdy_Dialect, name> {
  let mnemonic = keyword;
  let summary = purpose;
  let parameters = (ins StringRefParameter<>:$text);
  let hasCustomAssemblyFormat = 1;
}

def Sdy_Mesh : Sdy_Attr<"Mesh", "mesh", "A grid of devices">;
def Sdy_Sharding : Sdy_Attr<"Sharding", "sharding", "How one tensor is spread over a mesh">;
def Sdy_ShardingPerValue : Sdy_Attr<"ShardingPerValue", "sharding_per_value", "A sharding for each result">;
def Sdy_OpShardingRule : Sdy_Attr<"OpShardingRule", "op_sharding_rule", "How an op may be spread">;

def Sdy_MeshOp : Op<Sdy_Dialect, "mesh", [Symbol]> {
  let summary = "Names a mesh";
  let arguments = (ins SymbolNameAttr:$sym_name, Sdy_Mesh:$mesh);
  let assemblyFormat = "$sym_name `=` $mesh attr-dict";
}

def Sdy_ShardingConstraintOp : Op<Sdy_Dialect, "sharding_constraint", [Pure, SameOperandsAndResultType]> {
  let summary = "Gives its operand, spread as it says";
  let arguments = (ins HLO_Tensor:$input, Sdy_Sharding:$sharding);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "$input $sharding attr-dict `:` type($result)";
}

#endif // ODSC_SDY_OPS_TD
