// Which hardware runs each dimension of an scf.forall.

#ifndef GPU_DEVICE_MAPPING_ATTR
#define GPU_DEVICE_MAPPING_ATTR

include "mlir/Dialect/GPU/IR/GPUBase.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"

def DimX : I64EnumAttrCase<"DimX", 0, "x">;
def DimY : I64EnumAttrCase<"DimY", 1, "y">;
def DimZ : I64EnumAttrCase<"DimZ", 2, "z">;
foreach n = 0...9 in
  def LinearDim#n : I64EnumAttrCase<"LinearDim" # n, !add(n, 3), "linear_dim_" # n>;

def MappingIdEnum : I64EnumAttr<"MappingId", "Mapping ids for loop mapping",
    [DimX, DimY, DimZ] # !foreach(n, !range(10), !cast<I64EnumAttrCase>("LinearDim" # n))> {
  let cppNamespace = "::mlir::gpu";
}

let assemblyFormat = "`<` params `>`" in {
  foreach unit = ["Block", "Warpgroup", "Warp", "Thread", "Lane"] in
    def GPU#unit#MappingAttr : GPU_Attr<"GPU" # unit # "Mapping", !tolower(unit),
                                        [DeclareAttrInterfaceMethods<DeviceMappingAttrInterface>]> {
      let summary = "Gives each " # mnemonic # " along a dimension one iteration";
      let parameters = !dag(ins, [EnumParameter<MappingIdEnum>], [mnemonic]);
    }

  def GPUMappingMaskAttr
      : GPU_Attr<"GPUMappingMask", "mask", [DeclareAttrInterfaceMethods<DeviceMaskingAttrInterface>]> {
    let summary = "One bit for each unit that takes part";
    let parameters = (ins "uint64_t":$mask);
  }

  def GPUMemorySpaceMappingAttr
      : GPU_Attr<"GPUMemorySpaceMapping", "memory_space", [DeclareAttrInterfaceMethods<DeviceMappingAttrInterface>]> {
    let summary = "Names the memory that a buffer should be put in";
    let parameters = (ins EnumParameter<GPU_AddressSpaceEnum>:$address_space);
  }
}

#endif // GPU_DEVICE_MAPPING_ATTR
