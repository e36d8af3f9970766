// The functions that test_memrefs.py calls.

!any = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @subview(%a: memref<3x?x?xf32>, %plane: index, %size: index, %step: index) -> !any {
  %view = memref.subview %a[%plane, 1, 3] [1, %size, %size] [1, %step, %step] : memref<3x?x?xf32> to !any
  return %view : !any
}

func.func @transposed_copy(%a: memref<?x5xf32>) -> memref<5x?xf32> {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %a, %c0 : memref<?x5xf32>
  %view = memref.transpose %a (i, j) -> (j, i) : memref<?x5xf32> to memref<5x?xf32, strided<[1, 5]>>
  %copy = memref.alloc(%rows) : memref<5x?xf32>
  memref.copy %view, %copy : memref<5x?xf32, strided<[1, 5]>> to memref<5x?xf32>
  return %copy : memref<5x?xf32>
}

func.func @reassociate(%a: memref<?x4xf32>, %outer: index) -> (memref<?x3x4xf32>, memref<?x12xf32>) {
  %expanded = memref.expand_shape %a [[0, 1], [2]] output_shape [%outer, 3, 4] : memref<?x4xf32> into memref<?x3x4xf32>
  %collapsed = memref.collapse_shape %expanded [[0], [1, 2]] : memref<?x3x4xf32> into memref<?x12xf32>
  return %expanded, %collapsed : memref<?x3x4xf32>, memref<?x12xf32>
}

func.func @collapse_strided(%a: !any) -> memref<?xf32, strided<[?], offset: ?>> {
  %flat = memref.collapse_shape %a [[0, 1]] : !any into memref<?xf32, strided<[?], offset: ?>>
  return %flat : memref<?xf32, strided<[?], offset: ?>>
}

func.func @view(%bytes: memref<40xi8>, %rows: index) -> memref<?x2xf32> {
  %c8 = arith.constant 8 : index
  %view = memref.view %bytes[%c8][%rows] : memref<40xi8> to memref<?x2xf32>
  return %view : memref<?x2xf32>
}

func.func @metadata(%a: !any) -> (index, index, index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a
    : !any -> memref<f32>, index, index, index, index, index
  return %sizes#0, %sizes#1, %strides#0, %strides#1 : index, index, index, index
}

func.func @reshape(%a: memref<?xf32>, %pair: memref<2xi32>, %list: memref<?xindex>) -> (memref<?x?xf32>, memref<*xf32>) {
  %ranked = memref.reshape %a(%pair) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
  %unranked = memref.reshape %a(%list) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  return %ranked, %unranked : memref<?x?xf32>, memref<*xf32>
}

func.func @unranked(%source: memref<*xf32>, %target: memref<*xf32>) -> (index, index) {
  memref.copy %source, %target : memref<*xf32> to memref<*xf32>
  %c1 = arith.constant 1 : index
  %rank = memref.rank %source : memref<*xf32>
  %last = arith.subi %rank, %c1 : index
  %size = memref.dim %source, %last : memref<*xf32>
  return %rank, %size : index, index
}

func.func private @make_unranked() -> memref<*xi32> attributes {no_inline} {
  %seven = arith.constant 7 : i32
  %ranked = memref.alloc() : memref<2x2xi32>
  affine.store %seven, %ranked[1, 1] : memref<2x2xi32>
  %unranked = memref.cast %ranked : memref<2x2xi32> to memref<*xi32>
  return %unranked : memref<*xi32>
}

func.func @through_unranked() -> i32 {
  %unranked = call @make_unranked() : () -> memref<*xi32>
  %ranked = memref.cast %unranked : memref<*xi32> to memref<?x?xi32>
  %value = affine.load %ranked[1, 1] : memref<?x?xi32>
  memref.dealloc %unranked : memref<*xi32>
  return %value : i32
}

memref.global "private" constant @start : memref<3xi16> = dense<[1, 2, 3]>

func.func @grow(%size: index) -> memref<?xi16> {
  %start = memref.get_global @start : memref<3xi16>
  %small = memref.alloc() : memref<3xi16>
  memref.copy %start, %small : memref<3xi16> to memref<3xi16>
  %large = memref.realloc %small(%size) : memref<3xi16> to memref<?xi16>
  return %large : memref<?xi16>
}

func.func @aligned(%size: index) -> memref<?xi8> {
  %buffer = memref.alloc(%size) {alignment = 256} : memref<?xi8>
  return %buffer : memref<?xi8>
}

memref.global "private" @counters : memref<2xi64> = dense<[10, 20]>

func.func @count() -> memref<2xi64> {
  %one = arith.constant 1 : i64
  %counters = memref.get_global @counters : memref<2xi64>
  %old = affine.load %counters[0] : memref<2xi64>
  %new = arith.addi %old, %one : i64
  affine.store %new, %counters[0] : memref<2xi64>
  return %counters : memref<2xi64>
}

func.func @scratch(%trips: index, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %c0 to %trips step %c1 iter_args(%sum = %c0) -> index {
    %slot = arith.remui %i, %size : index
    %fixed = memref.alloca() : memref<1024xindex>
    memref.store %i, %fixed[%slot] : memref<1024xindex>
    %first = memref.load %fixed[%slot] : memref<1024xindex>
    %second = memref.alloca_scope -> index {
      %sized = memref.alloca(%size) : memref<?xindex>
      scf.for %j = %slot to %size step %size {
        memref.store %i, %sized[%j] : memref<?xindex>
      }
      %value = memref.load %sized[%slot] : memref<?xindex>
      memref.alloca_scope.return %value : index
    }
    %both = arith.addi %first, %second : index
    %next = arith.addi %sum, %both : index
    scf.yield %next : index
  }
  return %total : index
}

func.func @unscoped_scratch(%trips: index, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total:2 = scf.while (%done = %c0, %so_far = %c0) : (index, index) -> (index, index) {
    %more = arith.cmpi ult, %done, %trips : index
    scf.condition(%more) %done, %so_far : index, index
  } do {
  ^bb0(%i: index, %sum: index):
    %after = arith.addi %i, %c1 : index
    %next = scf.for %j = %i to %after step %c1 iter_args(%partial = %sum) -> index {
      %slot = arith.remui %j, %size : index
      %fixed = memref.alloca() : memref<1024xindex>
      %sized = memref.alloca(%size) : memref<?xindex>
      memref.store %j, %fixed[%slot] : memref<1024xindex>
      %view = memref.subview %fixed[0] [%size] [1] : memref<1024xindex> to memref<?xindex, strided<[1]>>
      memref.copy %view, %sized : memref<?xindex, strided<[1]>> to memref<?xindex>
      %value = memref.load %sized[%slot] : memref<?xindex>
      %more = arith.addi %partial, %value : index
      scf.yield %more : index
    }
    scf.yield %after, %next : index, index
  }
  return %total#1 : index
}

func.func @sum_of_negative_zeros() -> f32 {
  %zeros = arith.constant dense<-0.0> : vector<4xf32>
  %sum = vector.reduction <add>, %zeros : vector<4xf32> into f32
  return %sum : f32
}

func.func @atomics(%integers: memref<3xi32>, %reals: memref<3xf32>) -> (i32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %three = arith.constant 3 : i32
  %real = arith.constant 3.0 : f32
  %0 = memref.atomic_rmw addi %three, %integers[%c0] : (i32, memref<3xi32>) -> i32
  %1 = memref.atomic_rmw muli %three, %integers[%c1] : (i32, memref<3xi32>) -> i32
  %2 = memref.atomic_rmw mins %three, %integers[%c2] : (i32, memref<3xi32>) -> i32
  %3 = memref.atomic_rmw addf %real, %reals[%c0] : (f32, memref<3xf32>) -> f32
  %4 = memref.atomic_rmw maxnumf %real, %reals[%c1] : (f32, memref<3xf32>) -> f32
  %5 = memref.generic_atomic_rmw %reals[%c2] : memref<3xf32> {
  ^bb0(%old: f32):
    %square = arith.mulf %old, %old : f32
    memref.atomic_yield %square : f32
  }
  return %1, %5 : i32, f32
}

func.func @masked(%source: memref<8xf32>, %target: memref<8xf32>, %count: index) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %zeros = vector.broadcast %zero : f32 to vector<8xf32>
  %mask = vector.create_mask %count : vector<8xi1>
  %x = vector.maskedload %source[%c0], %mask, %zeros : memref<8xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
  %y = vector.fma %x, %x, %x : vector<8xf32>
  vector.maskedstore %target[%c0], %mask, %y : memref<8xf32>, vector<8xi1>, vector<8xf32>
  %sum = vector.reduction <add>, %x, %zero fastmath<reassoc> : vector<8xf32> into f32
  return %sum : f32
}

func.func @permute(%source: memref<2x8xf32>, %target: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = vector.step : vector<4xindex>
  %evens = arith.addi %lanes, %lanes : vector<4xindex>
  %backwards = arith.constant dense<[6, 4, 2, 0]> : vector<4xi32>
  %otherwise = arith.constant dense<-1.0> : vector<4xf32>
  %three = vector.constant_mask [3] : vector<4xi1>
  %all = vector.constant_mask [4] : vector<4xi1>
  %x = vector.gather %source[%c1, %c0] [%evens], %three, %otherwise
    : memref<2x8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %target[%c0] [%backwards], %all, %x : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @lanes(%out: memref<4xi32>, %lane: index) -> (i32, i32, i32, i64) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %new = arith.constant 99 : i32
  %long = arith.constant dense<[10, 20, 30]> : vector<3xi32>
  %short = vector.from_elements %one, %two : vector<2xi32>
  %changed = vector.insert %new, %long[%lane] : i32 into vector<3xi32>
  %mixed = vector.shuffle %short, %changed [1, 2, 3, 0] : vector<2xi32>, vector<3xi32>
  affine.vector_store %mixed, %out[0] : memref<4xi32>, vector<4xi32>
  %last = vector.extract %changed[2] : i32 from vector<3xi32>
  %most = vector.reduction <maxsi>, %mixed, %two : vector<4xi32> into i32
  %bits = vector.reduction <xor>, %short : vector<2xi32> into i32
  %pairs = vector.bitcast %mixed : vector<4xi32> to vector<2xi64>
  %pair = vector.extract %pairs[0] : i64 from vector<2xi64>
  return %last, %most, %bits, %pair : i32, i32, i32, i64
}

func.func @ordered_sum(%a: memref<4xf32>) -> f32 {
  %x = affine.vector_load %a[0] : memref<4xf32>, vector<4xf32>
  %sum = vector.reduction <add>, %x : vector<4xf32> into f32
  return %sum : f32
}

func.func @duplicate_first(%a: memref<2xcomplex<f32>>) {
  %first = affine.load %a[0] : memref<2xcomplex<f32>>
  affine.store %first, %a[1] : memref<2xcomplex<f32>>
  return
}
