// What may stand in the `mapping` of an scf.forall.

#ifndef MLIR_DEVICEMAPPINGINTERFACE
#define MLIR_DEVICEMAPPINGINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
    let methods = [
      InterfaceMethod<"The number of the hardware dimension", "int64_t", "getMappingId">,
      InterfaceMethod<"Whether it counts through all units in one row", "bool", "isLinearMapping">,
      InterfaceMethod<"Its position among the dimensions of its kind", "int64_t", "getRelativeIndex">
    ];
  }
  def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface"> {
    let methods = [InterfaceMethod<"How many units the mask covers", "int64_t", "getMaxNumPhysicalIds">];
  }
}

def DeviceMappingArrayAttr : TypedArrayAttrBase<
    AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>,
    "Device Mapping array attribute">;

#endif // MLIR_DEVICEMAPPINGINTERFACE
