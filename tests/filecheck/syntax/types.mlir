// RUN: ods-opt --allow-unregistered-dialect --split-input-file --mlir-print-local-scope %s | filecheck %s

// CHECK: () -> (i0, si7, ui64, index, none, bf16, f8E4M3FN, tf32, f128, complex<f32>, tuple<>, tuple<i1, tuple<f16>>)
"test.scalars"() : () -> (i0, si7, ui64, index, none, bf16, f8E4M3FN, tf32, f128, complex<f32>, tuple<>, tuple<i1,tuple<f16>>)

// -----

// CHECK: () -> (tensor<f32>, tensor<*xi8>, tensor<0x?x4xf32>, tensor<2xi1, "encoding">, vector<f32>, vector<2x[4]xindex>)
"test.shapes"() : () -> (tensor<f32>, tensor<*xi8>, tensor<0 x ? x 4 x f32>, tensor<2xi1, "encoding">, vector<f32>, vector<2x[4]xindex>)

// -----

// The identity layout and memory space 0 are the defaults.
// CHECK: () -> (memref<2xf32>, memref<?xf32, strided<[?], offset: 4>, 1>, memref<*xf32, 3 : i32>)
"test.memrefs"() : () -> (memref<2xf32, affine_map<(i) -> (i)>, 0>, memref<?xf32, strided<[?], offset: 4>, 1>, memref<*xf32, 3 : i32>)

// -----

!pair = tuple<i1, i1>
// CHECK: () -> ((tuple<i1, i1>) -> (() -> i1), !ext.a, !ext.a<(i1) -> <">">>, !ext<two words>, !ext.b)
"test.others"() : () -> ((!pair) -> (() -> (i1)), !ext.a, !ext.a<(i1) -> <">">>, !ext<two words>, !ext<b>)
