// RUN: ods-opt %s --mlir-elide-elementsattrs-if-larger=2 | filecheck %s
// RUN: ods-opt %s --mlir-elide-elementsattrs-if-larger=2 --emit-bytecode | ods-opt | not grep elided
// RUN: (ods-opt %s --mlir-elide-elementsattrs-if-larger=-1; test $? = 2) 2>&1 | grep 'expected a whole number'

// CHECK:      dense_resource<__elided__> : tensor<3xi8>
// CHECK-NEXT: dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT: dense<7> : tensor<3xi8>
// CHECK-NEXT: dense_resource<__elided__> : tensor<4x4xi8>
// CHECK-NEXT: sparse<{{.*}}, [1, 2]> : tensor<4xi8>
// CHECK-NEXT: {kept = array<i8: 1, 2, 3>, nested = [dense_resource<__elided__> : tensor<3xi8>]}
%0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
%1 = arith.constant dense<[1, 2]> : tensor<2xi8>
%2 = arith.constant dense<7> : tensor<3xi8>
%3 = arith.constant sparse<[[0, 1], [1, 0]], [1, 2]> : tensor<4x4xi8>
%4 = arith.constant sparse<[[0], [1]], [1, 2]> : tensor<4xi8>
%5 = arith.constant {kept = array<i8: 1, 2, 3>, nested = [dense<[4, 5, 6]> : tensor<3xi8>]} true
