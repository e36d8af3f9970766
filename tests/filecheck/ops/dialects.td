// RUN: not odsgen --gen-op-decls %s 2>&1 | filecheck %s --check-prefix BOTH
// BOTH: dialects.td:15:5: error: when more than 1 dialect is present, one must be selected via '--dialect': 'left', 'right'

// RUN: not odsgen --gen-op-decls %s --dialect rihgt 2>&1 | filecheck %s --check-prefix TYPO
// TYPO: has no dialect named 'rihgt'; did you mean 'right'?

// RUN: odsgen --gen-op-decls %s --dialect right | filecheck %s
// CHECK-NOT: LeftOp
// CHECK:     TRAITS = (traits.HasParent("left.op", "builtin.module", "func::FuncOp"),)
// CHECK:     DIALECT = Dialect("right", operations=[RightOp])

include "mlir/IR/OpBase.td"

def Left : Dialect { let name = "left"; let cppNamespace = "::outer::left"; }
def Right : Dialect { let name = "right"; let cppNamespace = "::outer::right"; }

def LeftOp : Op<Left, "op">;
def RightOp : Op<Right, "op", [ParentOneOf<["left::LeftOp", "ModuleOp", "::mlir::func::FuncOp"]>]>;
