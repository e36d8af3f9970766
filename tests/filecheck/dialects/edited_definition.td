// The bundled hooks load over edited ops, and give them only what the edit still asks for.
// RUN: sed -n 's|^// INPUT: ||p' %s > %t
// RUN: ods-opt --defs %s --canonicalize %t 2>&1 | filecheck %s
// RUN: not ods-opt --defs %s --strict %t 2>&1 | filecheck %s --check-prefix=STRICT

include "arith/Attributes.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// No folder, no patterns and no result name.
def Arith_MulIOp : Op<Arith_Dialect, "muli", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$lhs `*` $rhs attr-dict `:` type($result)";
}

// INPUT: func.func @f() -> i32 {
// INPUT:   %one = arith.constant 1 : i32
// INPUT:   %two = arith.addi %one, %one : i32
// INPUT:   %four = arith.muli %two * %two : i32
// INPUT:   return %four : i32
// INPUT: }

// STRICT: edited_definition.td: error: the dialect hook `arith.MulIOp.fold` is not used

// CHECK:      edited_definition.td: warning: the dialect hook `arith.MulIOp.fold` is not used: the definition of 'arith.muli' does not ask for it
// CHECK:      %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: arith.muli %c2_i32 * %c2_i32 : i32
