// RUN: ods-opt %s --assume-disjoint-arguments --affine-promote-accumulators \
// RUN:   --affine-vectorize="target=x86_64-linux-gnu cpu=avx2 explain" 2> %t | filecheck %s
// RUN: filecheck %s --check-prefix=WHY < %t

// CHECK-LABEL: @awkward_length
// CHECK: affine.for %{{.*}} = 0 to 32 step 16
// CHECK: vector.fma {{.*}} : vector<16xf32>
// CHECK: affine.for %{{.*}} = 32 to 37 step 5
// CHECK: vector.store {{.*}}, vector<5xf32>
func.func @awkward_length(%a: memref<37xf32>, %scale: f32) {
  affine.for %i = 0 to 37 {
    %x = affine.load %a[%i] : memref<37xf32>
    %product = arith.mulf %x, %scale fastmath<contract> : f32
    %y = arith.addf %product, %x fastmath<contract> : f32
    affine.store %y, %a[%i] : memref<37xf32>
  }
  return
}

// CHECK-LABEL: @dynamic_sum
// CHECK: arith.constant dense<-0.000000e+00> : vector<32xf32>
// CHECK: step 32 iter_args
// CHECK: %[[PART:.*]] = vector.reduction <add>, {{.*}} fastmath<reassoc>
// CHECK: iter_args(%{{.*}} = %[[PART]]) -> (f32)
func.func @dynamic_sum(%a: memref<?xf32>, %n: index, %start: f32) -> f32 {
  %sum = affine.for %i = 0 to %n iter_args(%old = %start) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %new = arith.addf %old, %x fastmath<reassoc> : f32
    affine.yield %new : f32
  }
  return %sum : f32
}

// Each sum keeps its order, so the lanes hold different rows.
// CHECK-LABEL: @ordered_row_sums
// CHECK: affine.for %{{.*}} = 0 to 16 step 8
// CHECK: affine.for %{{.*}} = 0 to 100 iter_args({{.*}}) -> (vector<8xf32>)
// CHECK: vector.from_elements
// CHECK-NOT: vector.reduction
func.func @ordered_row_sums(%a: memref<16x100xf32>, %sums: memref<16xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 100 {
      %x = affine.load %a[%i, %j] : memref<16x100xf32>
      %old = affine.load %sums[%i] : memref<16xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%i] : memref<16xf32>
    }
  }
  return
}

// CHECK-LABEL: @recurrence
// CHECK-NOT: vector
// WHY: not vectorised: an iteration may depend on an earlier one
func.func @recurrence(%a: memref<100xi32>) {
  affine.for %i = 0 to 99 {
    %x = affine.load %a[%i] : memref<100xi32>
    affine.store %x, %a[%i + 1] : memref<100xi32>
  }
  return
}

// The halves and the parities never meet.
// CHECK-LABEL: @apart
// CHECK: vector.store
// CHECK: vector.load
func.func @apart(%a: memref<128xi32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i + 64] : memref<128xi32>
    affine.store %x, %a[%i] : memref<128xi32>
  }
  affine.for %i = 0 to 32 {
    %x = affine.load %a[%i + 64] : memref<128xi32>
    %y = affine.load %a[%i * 2 + 1] : memref<128xi32>
    %sum = arith.addi %x, %y : i32
    affine.store %sum, %a[%i * 2] : memref<128xi32>
  }
  return
}

// WHY: not vectorised: two of its memrefs may overlap
func.func private @not_an_entry_point(%a: memref<64xi32>, %b: memref<64xi32>) {
  affine.for %i = 0 to 64 {
    %x = affine.load %a[%i] : memref<64xi32>
    affine.store %x, %b[%i] : memref<64xi32>
  }
  return
}

func.func @caller(%a: memref<64xi32>) {
  call @not_an_entry_point(%a, %a) : (memref<64xi32>, memref<64xi32>) -> ()
  return
}

// CHECK-LABEL: @rows_of_a_table
// CHECK-NOT: vector.gather
// CHECK: vector.load %arg0
// CHECK-NOT: vector.gather
// CHECK: return
func.func @rows_of_a_table(%table: memref<100x80xf32>, %rows: memref<9xindex>, %start: index, %out: memref<9x64xf32>) {
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to 64 {
      %row = affine.load %rows[%i] : memref<9xindex>
      %column = arith.addi %start, %j : index
      %x = memref.load %table[%row, %column] : memref<100x80xf32>
      affine.store %x, %out[%i, %j] : memref<9x64xf32>
    }
  }
  return
}
