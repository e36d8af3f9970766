// Custom to generic and back, for each directive.
// RUN: ods-opt --allow-unregistered-dialect --defs %S/../../backends/shapes.td %s --mlir-print-op-generic > %t
// RUN: filecheck %s --check-prefix GENERIC < %t
// RUN: ods-opt --allow-unregistered-dialect --defs %S/../../backends/shapes.td %t | filecheck %s

"ext.f"() ({
^entry(%f: f32, %n: i32, %i: index, %b: i1, %m: memref<4xf32>):
  // CHECK: shapes.add exact %arg0, %arg0 {note} : f32
  // GENERIC: "shapes.add"(%arg0, %arg0) <{exact}> {note} : (f32, f32) -> f32
  %0 = shapes.add %f, %f {exact, note} : f32

  // An oilist is read in any order, and a default is left out.
  // CHECK: shapes.load %arg4[%arg2] if %arg3 hint "cold" : memref<4xf32>
  // GENERIC: <{cacheHint = "cold", operandSegmentSizes = array<i32: 1, 1, 1>, stride = 1 : i64}> : (memref<4xf32>, index, i1) -> f32
  %1 = shapes.load %m[%i] hint "cold" stride 1 if %b : memref<4xf32>

  // CHECK: %pairs:2, %done = shapes.zip %arg0, %arg1, %arg0 <{skip = 2 : i64}> {note} : (f32, i32, f32) -> (f32, f32, i1)
  // GENERIC: "shapes.zip"(%arg0, %arg1, %arg0) <{skip = 2 : i64}> {note}
  %2:3 = shapes.zip %f, %n, %f <{skip = 2}> {note} : (f32, i32, f32) -> (f32, f32, i1)

  // CHECK:      shapes.choose %arg2 attributes {note} {
  // CHECK-NEXT: } cases {
  // CHECK-NEXT:   shapes.yield %arg0 : f32
  // CHECK-NEXT: }, {
  // CHECK-NEXT: }
  // GENERIC:      "shapes.choose"(%arg2) ({
  // GENERIC-NEXT:   "shapes.yield"() : () -> ()
  shapes.choose %i attributes {note} {} cases { shapes.yield %f : f32 }, { shapes.yield }

  // CHECK: shapes.jump ^bb1, ^bb1 with (%arg0, %arg1), () : (f32, i32), ()
  // GENERIC: "shapes.jump"(%arg0, %arg1)[^bb1, ^bb1] <{sizes = array<i32: 2, 0>}>
  shapes.jump ^next, ^next with (%f, %n), () : (f32, i32), ()
^next:
  // The label that follows is not a successor.
  // CHECK: shapes.jump{{ $}}
  // GENERIC: "shapes.jump"() <{sizes = array<i32>}>
  shapes.jump
^last:
  "ext.end"() : () -> ()
}) : () -> ()
