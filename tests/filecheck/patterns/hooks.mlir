// RUN: mkdir %t && odsgen --gen-rewriters %S/Inputs/CalcPatterns.td -o %t/calc_patterns.py && cp %S/Inputs/calc_hooks.py %t
// RUN: ods-opt %s --defs %S/Inputs/CalcOps.td --load %t/calc_hooks.py --apply-patterns | filecheck %s
// RUN: ods-opt %s --defs %S/Inputs/CalcOps.td --load %t/calc_patterns.py --apply-patterns 2>&1 \
// RUN:   | filecheck %s --check-prefix=OFF
// RUN: not ods-opt %s --defs %S/Inputs/CalcOps.td --load %t/calc_patterns.py --apply-patterns --strict 2>&1 \
// RUN:   | filecheck %s --check-prefix=STRICT

// CHECK:      %[[NEG:.*]] = calc.neg %arg1
// CHECK-NEXT: calc.sub %arg1, %[[NEG]] {marked}
// CHECK-NEXT: calc.mul %arg2, %arg2

// OFF:      warning: {{.*}}`calc_patterns.is_small
// OFF:      calc.mul %arg0, %arg1
// OFF-NEXT: calc.add
// OFF-NEXT: calc.div

// STRICT: error: the hook `calc_patterns.is_small` is not implemented
func.func @f(%x: i1, %y: i1, %h: f16) {
  %0 = calc.mul %x, %y : (i1, i1) -> i1
  %1 = calc.add %h, %h : (f16, f16) -> f16
  %2 = calc.div %1, %h : (f16, f16) -> f16
  calc.keep %0, %2 : i1, f16
  return
}
