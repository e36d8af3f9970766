// RUN: odsgen --gen-rewriters %S/Inputs/CalcPatterns.td -o %t.py
// RUN: not ods-opt %s --defs %S/Inputs/CalcOps.td --load %t.py --apply-patterns 2>&1 | filecheck %s

// The rule's C++ takes for granted that an op defines the operand.
// CHECK: failure.mlir:8:8: error:
// CHECK: note: in the pattern 'shift_by_nothing'
func.func @f(%x: i32) {
  %0 = calc.shift %x by 0 : i32
  calc.keep %0 : i32
  return
}
