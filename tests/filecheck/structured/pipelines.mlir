// The pipelines that tutorials write for mlir-opt run as they are, and mlir-runner takes what they give.
// REQUIRES: mlir
// RUN: odsc run %s | filecheck %s --match-full-lines
// RUN: ods-opt %s --convert-elementwise-to-linalg --convert-tensor-to-linalg --empty-tensor-to-alloc-tensor \
// RUN:   --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops --expand-strided-metadata --convert-math-to-funcs \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-cf-to-llvm --convert-arith-to-llvm \
// RUN:   --llvm-request-c-wrappers --convert-func-to-llvm --finalize-memref-to-llvm --reconcile-unrealized-casts \
// RUN:   --canonicalize --sccp --cse --symbol-dce \
// RUN:   | mlir-runner -e _mlir_ciface_main --entry-point-result=void | filecheck %s --match-full-lines
// RUN: ods-opt %s --pass-pipeline='builtin.module(func.func(convert-elementwise-to-linalg), \
// RUN:   one-shot-bufferize{bufferize-function-boundaries}, buffer-deallocation-pipeline, \
// RUN:   func.func(convert-linalg-to-loops, expand-strided-metadata, convert-scf-to-cf, convert-vector-to-llvm, \
// RUN:     convert-math-to-llvm, convert-arith-to-llvm), \
// RUN:   finalize-memref-to-llvm, convert-func-to-llvm, convert-cf-to-llvm, reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=void | filecheck %s --match-full-lines
// RUN: not ods-opt %s --pass-pipeline='builtin.module(func.func(convert-func-to-llvm))' 2>&1 \
// RUN:   | filecheck %s --check-prefix=NESTED

// NESTED: error: can't run the module pass 'convert-func-to-llvm' on 'func.func' op

// CHECK: 4
func.func private @squares(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %two = arith.constant 2 : i32
  vector.print %c4 : index
  %empty = tensor.empty() : tensor<4xi32>
  %all = scf.for %i = %c0 to %c4 step %c1 iter_args(%some = %empty) -> tensor<4xi32> {
    %element = tensor.extract %x[%i] : tensor<4xi32>
    %square = math.ipowi %element, %two : i32
    %more = tensor.insert %square into %some[%i] : tensor<4xi32>
    scf.yield %more : tensor<4xi32>
  }
  return %all : tensor<4xi32>
}

// The differences are 2, 6, 12 and 20. The second and the last are added up, and the sum is cubed.
// CHECK-NEXT: 17576
func.func @main() {
  %x = arith.constant dense<[2, 3, 4, 5]> : tensor<4xi32>
  %zero = arith.constant dense<0> : tensor<i32>
  %three = arith.constant 3 : i32
  %squares = call @squares(%x) : (tensor<4xi32>) -> tensor<4xi32>
  %differences = arith.subi %squares, %x : tensor<4xi32>
  %odd = tensor.extract_slice %differences[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %sum = linalg.reduce { arith.addi } ins(%odd : tensor<2xi32>) outs(%zero : tensor<i32>) dimensions = [0]
  %total = tensor.extract %sum[] : tensor<i32>
  %cube = math.ipowi %total, %three : i32
  vector.print %cube : i32
  return
}
