// A memory space that is a number reaches the pointer. odsc, whose CPUs have one space, erases it first.
// REQUIRES: mlir
// RUN: ods-opt %s --convert-to-llvm -o %t && filecheck %s < %t
// RUN: mlir-opt %t | diff -b - %t
// RUN: mlir-runner %t --entry-point-result=void | filecheck %s --check-prefix=OUTPUT
// RUN: odsc run %t --interpret | filecheck %s --check-prefix=OUTPUT
// RUN: odsc run %s | filecheck %s --check-prefix=OUTPUT

// CHECK: llvm.mlir.global private @table{{.*}}addr_space = 4
memref.global "private" @table : memref<2x2xf32, 4> = dense<[[1.0, 2.0], [3.0, 4.0]]>

// CHECK: @total(%{{.*}}: !llvm.ptr<3>, %{{.*}}: !llvm.ptr<3>, %{{.*}}: i64
// CHECK: llvm.getelementptr {{.*}} -> !llvm.ptr<3>,
// CHECK: llvm.load {{.*}} : !llvm.ptr<3> -> vector<2xf32>
func.func private @total(%a: memref<2x2xf32, 3>, %row: index) -> f32 {
  %c0 = arith.constant 0 : index
  %lanes = vector.load %a[%row, %c0] : memref<2x2xf32, 3>, vector<2xf32>
  %total = vector.reduction <add>, %lanes : vector<2xf32> into f32
  return %total : f32
}

// CHECK-LABEL: @main
// CHECK: llvm.mlir.addressof @table : !llvm.ptr<4>
// CHECK: llvm.addrspacecast %{{.*}} : !llvm.ptr to !llvm.ptr<3>
// CHECK: llvm.alloca {{.*}} -> !llvm.ptr<5>
// CHECK: llvm.call @free(%{{.*}}) : (!llvm.ptr) -> ()
func.func @main() {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x2xf32, 4>
  %heap = memref.alloc() : memref<2x2xf32, 3>
  %stack = memref.alloca() : memref<2x2xf32, 5>
  memref.copy %table, %stack : memref<2x2xf32, 4> to memref<2x2xf32, 5>
  %from = memref.cast %stack : memref<2x2xf32, 5> to memref<*xf32, 5>
  %into = memref.cast %heap : memref<2x2xf32, 3> to memref<*xf32, 3>
  memref.copy %from, %into : memref<*xf32, 5> to memref<*xf32, 3>
  // OUTPUT: 7
  %total = call @total(%heap, %c1) : (memref<2x2xf32, 3>, index) -> f32
  vector.print %total : f32
  // OUTPUT-NEXT: 4
  %anywhere = memref.memory_space_cast %into : memref<*xf32, 3> to memref<*xf32>
  %ranked = memref.cast %anywhere : memref<*xf32> to memref<2x2xf32>
  %named = memref.memory_space_cast %ranked : memref<2x2xf32> to memref<2x2xf32, "named">
  %back = memref.memory_space_cast %named : memref<2x2xf32, "named"> to memref<2x2xf32, 3>
  %last = memref.load %back[%c1, %c1] : memref<2x2xf32, 3>
  vector.print %last : f32
  memref.dealloc %heap : memref<2x2xf32, 3>
  return
}
