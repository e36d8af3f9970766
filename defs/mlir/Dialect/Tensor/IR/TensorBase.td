// The tensor dialect, without its ops.

#ifndef TENSOR_BASE
#define TENSOR_BASE

include "mlir/IR/OpBase.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Making, slicing and reshaping tensors of any element type";
  let cppNamespace = "::mlir::tensor";
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::complex::ComplexDialect"];
}

#endif // TENSOR_BASE
