// What other dialects' attributes offer in order to stand as the target of a gpu.module.

#ifndef GPU_COMPILATIONATTRINTERFACES
#define GPU_COMPILATIONATTRINTERFACES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::gpu" in {
  def GPUTargetAttrInterface : AttrInterface<"TargetAttrInterface">;
  def GPUTargetAttrVerifyInterface : AttrInterface<"TargetAttrVerifyInterface"> {
    let methods = [
      InterfaceMethod<"Refuses a gpu.module that this target cannot run", "::mlir::LogicalResult", "verifyTarget",
                      (ins "::mlir::Operation *":$module)>
    ];
  }
  def OffloadingLLVMTranslationAttrInterface : AttrInterface<"OffloadingLLVMTranslationAttrInterface">;
  def OffloadingTranslationAttrTrait : NativeTrait<"OffloadingTranslationAttrTrait", "">;
}

def GPUTargetAttr : ConfinedAttr<AnyAttr, [PromisedAttrInterface<GPUTargetAttrInterface>]>;
def GPUTargetArrayAttr : TypedArrayAttrBase<GPUTargetAttr, "array of GPU target attributes">;
def GPUNonEmptyTargetArrayAttr : ConfinedAttr<GPUTargetArrayAttr, [ArrayMinCount<1>]>;

def HasOffloadingTranslationAttrTrait : AttrConstraint<
    CPred<"$_self.hasTrait<::mlir::gpu::OffloadingTranslationAttrTrait>()">,
    "with the `OffloadingTranslationAttrTrait` trait.">;
def OffloadingTranslationAttr : ConfinedAttr<AnyAttr, [HasOffloadingTranslationAttrTrait]>;

#endif // GPU_COMPILATIONATTRINTERFACES
