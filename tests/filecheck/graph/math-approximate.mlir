// RUN: ods-opt %s --math-approximate | filecheck %s

// CHECK-LABEL: @only_with_the_flag
// CHECK-NEXT: math.exp %arg0 : f32
// CHECK-NOT: math.exp
func.func @only_with_the_flag(%x: f32) -> f32 {
  %0 = math.exp %x : f32
  %1 = math.exp %0 fastmath<afn> : f32
  return %1 : f32
}
