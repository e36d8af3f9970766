// The dialect that is always loaded.

#ifndef BUILTIN_BASE
#define BUILTIN_BASE

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let cppNamespace = "::mlir";
  let summary = "The module op, and the types and attributes that every dialect shares";
}

#endif // BUILTIN_BASE
