// What buffer passes ask of an op that allocates.

#ifndef ALLOCATION_OP_INTERFACE
#define ALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

def AllocationOpInterface : OpInterface<"AllocationOpInterface"> {
  let cppNamespace = "::mlir::bufferization";
  let description = "An op that allocates, and knows the ops that go with its buffer.";
  defvar buffer = (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$alloc);
  defvar built = "::std::optional<::mlir::Operation *>";
  let methods = [
    _OptionalStaticMethod<"Builds the op that frees it.", built, "buildDealloc", buffer>,
    _OptionalStaticMethod<"Builds a copy.", "::std::optional<::mlir::Value>", "buildClone", buffer>,
    _OptionalStaticMethod<"What it may be moved out of.", "::mlir::HoistingKind", "getHoistingKind",
        (ins)>,
    _OptionalStaticMethod<"Builds it on the stack instead.", built, "buildPromotedAlloc", buffer>,
  ];
}

#endif // ALLOCATION_OP_INTERFACE
