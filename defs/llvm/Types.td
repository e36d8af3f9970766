// The types of the llvm dialect.

#ifndef LLVM_TYPES
#define LLVM_TYPES

include "llvm/Attributes.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

// Inside one of these, another drops its `!llvm.` prefix.

class LLVMType<string name, string keyword, list<Trait> traits = []> : TypeDef<LLVM_Dialect, name, traits> {
  let mnemonic = keyword;
}

def LLVMPointerType : LLVMType<"LLVMPointer", "ptr", [VectorElementTypeInterface]> {
  let summary = "LLVM pointer type";
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

def LLVMVoidType : LLVMType<"LLVMVoid", "void"> {
  let summary = "The result type of a function that returns nothing";
}

foreach name = ["Label", "Metadata", "Token"] in
  def LLVM # name # Type : LLVMType<"LLVM" # name, !tolower(name)> {
    let summary = "LLVM " # mnemonic # " type";
  }

def LLVMX86AMXType : LLVMType<"LLVMX86AMX", "x86_amx"> {
  let summary = "A tile register of x86";
}

def LLVMPPCFP128Type : LLVMType<"LLVMPPCFP128", "ppc_fp128", [VectorElementTypeInterface]> {
  let summary = "PowerPC's float of two doubles";
}

def LLVMTargetExtType : LLVMType<"LLVMTargetExt", "target"> {
  let summary = "A type that only one target understands";
  let parameters = (ins StringRefParameter<>:$extTypeName, OptionalArrayRefParameter<"::mlir::Type">:$typeParams,
                        OptionalArrayRefParameter<"unsigned">:$intParams);
  let assemblyFormat = "`<` $extTypeName (`,` custom<ExtTypeParams>($typeParams, $intParams)^)? `>`";
}

let hasCustomAssemblyFormat = 1 in {
  def LLVMArrayType : LLVMType<"LLVMArray", "array"> {
    let summary = "LLVM array type";
    let parameters = (ins "::mlir::Type":$elementType, "uint64_t":$numElements);
  }

  def LLVMStructType : LLVMType<"LLVMStruct", "struct"> {
    let summary = "LLVM structure type";
    let description = [{
      Like every type, it is immutable. So where an identified structure recurs inside itself, `body` holds a
      reference: a structure with the same `identifier`, `isReference` and no body.
    }];
    let parameters = (ins ArrayRefParameter<"::mlir::Type">:$body,
                          OptionalParameter<"std::optional<std::string>">:$identifier, LLVM_False:$isPacked,
                          LLVM_False:$isOpaque, LLVM_False:$isReference);
  }

  def LLVMFunctionType : LLVMType<"LLVMFunction", "func"> {
    let summary = "LLVM function type";
    let parameters = (ins "::mlir::Type":$returnType, ArrayRefParameter<"::mlir::Type">:$params, "bool":$varArg);
  }
}

def LLVM_Integer : AnyTypeOf<[AnySignlessInteger, VectorOfNonZeroRankOf<[AnySignlessInteger]>],
                             "signless integer or LLVM dialect-compatible vector of signless integer">;
def LLVM_Float : AnyTypeOf<[AnyFloat, LLVMPPCFP128Type, VectorOfNonZeroRankOf<[AnyFloat, LLVMPPCFP128Type]>],
                           "floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type">;
def LLVM_Condition : AnyTypeOf<[I1, VectorOfNonZeroRankOf<[I1]>]>;
def LLVM_Mask : VectorOfRankAndType<[1], [I1]>;
def LLVM_AnyVector : VectorOfRank<[1]>;
def LLVM_Pointers : AnyTypeOf<[LLVMPointerType, VectorOfNonZeroRankOf<[LLVMPointerType]>]>;
def LLVM_AnyAggregate : AnyTypeOf<[LLVMStructType, LLVMArrayType], "LLVM aggregate type">;

include "llvm/FormerNames.td"

#endif // LLVM_TYPES
