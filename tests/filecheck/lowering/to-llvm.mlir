// RUN: ods-opt %s --convert-to-llvm | filecheck %s

// CHECK: llvm.func @malloc(i64) -> !llvm.ptr

// With static strides, an access is one address computation, and no descriptor is built.
// CHECK-LABEL: llvm.func @static_load
// CHECK-SAME: (%arg0: !llvm.ptr, %arg1: !llvm.ptr {llvm.noalias}, %arg2: i64,
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr inbounds %arg1[%arg7, 2] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<5 x f32>
// CHECK-NEXT: %[[X:.*]] = llvm.load %[[AT]] : !llvm.ptr -> f32
// CHECK-NEXT: llvm.return %[[X]]
func.func @static_load(%a: memref<4x5xf32> {llvm.noalias}, %i: index) -> f32 {
  %x = affine.load %a[%i, 2] : memref<4x5xf32>
  return %x : f32
}

// CHECK-LABEL: llvm.func internal @flags
func.func private @flags(%i: i32, %x: f32) -> (i32, i1) {
  // CHECK-NEXT: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
  %sum = arith.addi %i, %i overflow<nsw, nuw> : i32
  // CHECK-NEXT: llvm.sdiv exact
  %quotient = arith.divsi %sum, %i exact : i32
  // CHECK-NEXT: llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<contract, reassoc>} : f32
  %square = arith.mulf %x, %x fastmath<reassoc,contract> : f32
  // CHECK-NEXT: llvm.intr.exp({{.*}}) {fastmathFlags = #llvm.fastmath<fast>}
  %exp = math.exp %square fastmath<fast> : f32
  // CHECK-NEXT: llvm.fcmp "_true"
  %always = arith.cmpf true, %exp, %x : f32
  return %quotient, %always : i32, i1
}

// CHECK-LABEL: llvm.func @small_buffer
// CHECK-NEXT: %[[SIZE:.*]] = llvm.mlir.constant(48 : i64)
// CHECK-NEXT: %[[BLOCK:.*]] = llvm.call @malloc(%[[SIZE]])
// CHECK-NEXT: llvm.call @free(%[[BLOCK]])
func.func @small_buffer() {
  %buffer = memref.alloc() : memref<2x3xf64>
  memref.dealloc %buffer : memref<2x3xf64>
  return
}

// CHECK-LABEL: llvm.func private @imported(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> f32
// CHECK: %[[SLOT:.*]] = llvm.alloca
// CHECK: llvm.call @_mlir_ciface_imported(%[[SLOT]]) : (!llvm.ptr) -> f32
func.func private @imported(memref<f32>) -> f32 attributes {llvm.emit_c_interface}
