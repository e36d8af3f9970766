// The compiled code that a gpu.binary holds.

#ifndef GPU_COMPILATION_ATTRS
#define GPU_COMPILATION_ATTRS

include "mlir/Dialect/GPU/IR/CompilationAttrInterfaces.td"
include "mlir/Dialect/GPU/IR/GPUBase.td"

def GPU_ObjectOffload : I32EnumAttrCase<"Offload", 1, "offload">;
def GPU_ObjectISA : I32EnumAttrCase<"Assembly", 2, "assembly">;
def GPU_ObjectBinary : I32EnumAttrCase<"Binary", 3, "bin">;
def GPU_ObjectFatbin : I32EnumAttrCase<"Fatbin", 4, "fatbin">;
def GPU_CompilationTargetEnum : GPU_I32Enum<"CompilationTarget", "GPU compilation format",
    [GPU_ObjectOffload, GPU_ObjectISA, GPU_ObjectBinary, GPU_ObjectFatbin]>;

let genVerifyDecl = 1 in {
  def GPU_KernelMetadataAttr : GPU_Attr<"KernelMetadata", "kernel_metadata"> {
    let summary = "What is known of one compiled kernel";
    let parameters = (ins "StringAttr":$name, "Type":$function_type, OptionalParameter<"ArrayAttr">:$arg_attrs,
                          OptionalParameter<"DictionaryAttr">:$metadata);
    let assemblyFormat = "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`";
  }

  def GPU_KernelTableAttr : GPU_Attr<"KernelTable", "kernel_table"> {
    let summary = "The kernels of an object; reading sorts them by name";
    let parameters = (ins OptionalArrayRefParameter<"KernelMetadataAttr">:$kernel_table);
    let hasCustomAssemblyFormat = 1;
  }

  def GPU_ObjectAttr : GPU_Attr<"Object", "object"> {
    let summary = "The code for one target";
    let parameters = (ins "Attribute":$target,
                          DefaultValuedParameter<"CompilationTarget", "CompilationTarget::Fatbin">:$format,
                          "StringAttr":$object, OptionalParameter<"DictionaryAttr">:$properties,
                          OptionalParameter<"KernelTableAttr">:$kernels);
    let assemblyFormat = [{
      `<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)?
      custom<Object>($format, $object) `>`
    }];
  }

  def GPU_SelectObjectAttr : GPU_Attr<"SelectObject", "select_object", [OffloadingTranslationAttrTrait]> {
    let summary = "Picks the object of a binary by its target or position, by default the first";
    let parameters = (ins OptionalParameter<"Attribute">:$target);
    let assemblyFormat = "(`<` $target^ `>`)?";
  }
}

def GPUObjectArrayAttr : TypedArrayAttrBase<GPU_ObjectAttr, "an array of GPU object attributes">;

#endif // GPU_COMPILATION_ATTRS
