// RUN: ods-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error @below {{expected to have pure tensor or buffer semantics}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{unexpected symbols in indexing_map #1}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @below {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0 + d1, d0))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @below {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%b : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 5, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{unexpected result less than 0 at expression #0 in (d0) -> (-d0 + 2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected type of bb argument #0 ('i1') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: i1, %y: f32):
    linalg.yield %y : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @below {{expected number of yield values (2) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
    linalg.yield %x, %y : f32, f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf16>, %b: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf16>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f16, %y: f32):
    // expected-error @below {{type of yield operand 1 ('f16') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
    linalg.yield %x : f16
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    // expected-error @below {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = []} outs(%a : memref<4xf32>) {}
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{unexpected iterator_type (window)}}
  linalg.generic {iterator_types = ["window"]} outs(%a : memref<4xf32>) {}
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected parent op with LinalgOp interface}}
  linalg.yield
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.copy ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>)
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  %0 = linalg.copy ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected op with scalar input}}
  linalg.fill ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: f32, %b: memref<4xf16>) {
  // expected-error @below {{expected fill value type ('f32') to match output element type ('f16')}}
  linalg.fill ins(%a : f32) outs(%b : memref<4xf16>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>, %c: memref<f32>) {
  // expected-error @below {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.dot ins(%a, %b : memref<4xf32>, memref<5xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expected operand #0 rank (1) to match the result rank of indexing_map (2)}}
  linalg.matvec ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<1x4x1xf32>, %b: memref<2x1x1xf32>, %c: memref<1x3x1xf32>) {
  // expected-error @below {{inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 6, but found 4}}
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%a, %b : memref<1x4x1xf32>, memref<2x1x1xf32>) outs(%c : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%a: memref<1x4x1xf32>, %b: memref<2x1x1xf32>, %c: memref<1x3x1xf32>) {
  // expected-error @below {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%a, %b : memref<1x4x1xf32>, memref<2x1x1xf32>) outs(%c : memref<1x3x1xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{expects number of operands to match the arity of mapper, but got: 3 and 2}}
  linalg.map ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4xf16>, %b: memref<4xf32>) {
  // expected-error @below {{expected element type of input 'f16' to match bbArg type 'f32'}}
  linalg.map ins(%a : memref<4xf16>) outs(%b : memref<4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<5xf32>, %b: memref<4xf32>) {
  // expected-error @below {{expected shape of input (5) to match shape of output (4)}}
  linalg.map { math.absf } ins(%a : memref<5xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4x4xf32>, %c: memref<4xf32>) {
  // expected-error @below {{expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.}}
  linalg.reduce { arith.addf } ins(%a, %b : memref<4x5xf32>, memref<4x4xf32>) outs(%c, %c : memref<4xf32>, memref<4xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf32>, %c: memref<5xf32>) {
  // expected-error @below {{expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.}}
  linalg.reduce { arith.addf } ins(%a, %a : memref<4x5xf32>, memref<4x5xf32>) outs(%b, %c : memref<4xf32>, memref<5xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf32>) {
  // expected-error @below {{dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%a : memref<4x5xf32>) outs(%b : memref<4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf32>) {
  // expected-error @below {{number of dimensions after reduction 0 doesn't match the init rank 1}}
  linalg.reduce { arith.addf } ins(%a : memref<4x5xf32>) outs(%b : memref<4xf32>) dimensions = [0, 1]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf32>) {
  // expected-error @below {{init dimensions [4] doesn't match input dimensions after reduction [5]}}
  linalg.reduce { arith.addf } ins(%a : memref<4x5xf32>) outs(%b : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf32>) {
  // expected-error @below {{mismatching number of operands and block arguments}}
  linalg.reduce ins(%a, %a : memref<4x5xf32>, memref<4x5xf32>) outs(%b, %b : memref<4xf32>, memref<4xf32>) dimensions = [1] (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf16>) {
  // expected-error @below {{output element type 'f16' does not match corresponding block argument type 'f32'}}
  linalg.reduce ins(%a : memref<4x5xf32>) outs(%b : memref<4xf16>) dimensions = [1] (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<5x4xf32>) {
  // expected-error @below {{permutation is not valid}}
  linalg.transpose ins(%a : memref<4x5xf32>) outs(%b : memref<5x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<4xf32>) {
  // expected-error @below {{input rank 2 does not match init rank 1}}
  linalg.transpose ins(%a : memref<4x5xf32>) outs(%b : memref<4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>, %b: memref<5x4xf32>) {
  // expected-error @below {{size of permutation 1 does not match the argument rank 2}}
  linalg.transpose ins(%a : memref<4x5xf32>) outs(%b : memref<5x4xf32>) permutation = [0]
  return
}

// -----

func.func @f(%a: memref<4x5xf32>) {
  // expected-error @below {{dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 5}}
  linalg.transpose ins(%a : memref<4x5xf32>) outs(%a : memref<4x5xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4x5xf32>) {
  // expected-error @below {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 2, init rank: 2}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x5xf32>) dimensions = [0, 1]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4x5xf32>) {
  // expected-error @below {{dimension 0 is out of range. expected range: [0, 1], got: 2}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x5xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4x5xf32>) {
  // expected-error @below {{input dim 0 should match init dim 1. input: 4, init: 5}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x5xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @below {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4x4xf32>) {
  // expected-error @below {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : memref<4xf32>, memref<4x4xf32>) outs(%b : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<?x?xf32>) {
  // expected-error @below {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n + k)>]
      ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>) {
  // expected-error @below {{Indexing_map attribute must have 3 affine maps.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>) {
  // expected-error @below {{Unexpected result dim expression (outside the set of default result dims).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>) {
  // expected-error @below {{no. of result dim expressions exceeds 3.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>) {
  // expected-error @below {{Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (k, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>) {
  // expected-error @below {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>) {
  // expected-error @below {{expects 3 dims, but got (2).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (m, n)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%a : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<2x2x2xf32>, %b: memref<2x2xf32>) {
  // expected-error @below {{Invalid output map result dimension.}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (n, m)>]
      ins(%a, %a : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%b : memref<2x2xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @below {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @below {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @below {{iteration space dim at index 2 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  // expected-error @below {{iteration space dim at index 2 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(m) -> (m)>, affine_map<(m) -> (m)>, affine_map<(m) -> (m)>]
      ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: f32, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @below {{affine_map specifies shaped access while operand has non-shaped type}}
  linalg.contract indexing_maps = [affine_map<(m) -> (m)>, affine_map<(m) -> (m)>, affine_map<(m) -> ()>]
      ins(%a, %b : f32, memref<4xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @below {{expected add/mul op in the body}}
  "linalg.dot"(%a, %a, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %x, %z : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @below {{incompatible output shape}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @below {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @f(%a: tensor<2x2x3x5xf32>, %b: tensor<6x6x5x2xf32>) {
  // expected-error @below {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x2x3x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x1x1x5xf32>, %b: tensor<1x1x5x2xf32>) {
  // expected-error @below {{expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x1x1x5xf32>) outs(%b : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<6x6x2x5xf32>) {
  // expected-error @below {{the output shape is not expected}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<6x6x2x5xf32>) -> tensor<6x6x2x5xf32>
  return
}

// -----

func.func @f(%a: tensor<1x10x10x5xf32>, %b: tensor<6x6x2x3x1x5xf32>) {
  // expected-error @below {{the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<1x10x10x5xf32>) outs(%b : tensor<6x6x2x3x1x5xf32>) -> tensor<6x6x2x3x1x5xf32>
  return
}

// -----

func.func @f(%a: tensor<6x5x2x2x1x5xf32>, %b: tensor<1x8x8x5xf32>) {
  // expected-error @below {{expect input width equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x5x2x2x1x5xf32>) outs(%b : tensor<1x8x8x5xf32>) -> tensor<1x8x8x5xf32>
  return
}

// -----

func.func @f(%a: tensor<6x6x2x2x1x5xf32>, %b: tensor<1x8x9x5xf32>) {
  // expected-error @below {{the output shape is not expected}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x1x5xf32>) outs(%b : tensor<1x8x9x5xf32>) -> tensor<1x8x9x5xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{invalid zero tile factor}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %a inner_dims_pos = [2] inner_tiles = [4] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{invalid outer_dims_perm vector}}
  %0 = linalg.pack %a outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{outer_dims_perm must be a permutation or empty}}
  %0 = linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4, 4, 4] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{tiling factors must equal the number of dimensions to tile}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4, 4] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{packed rank != (unpacked rank + num tiling factors), got 3 != 4}}
  %0 = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4x8x4xf32>, %b: tensor<16x8xf32>) {
  // expected-error @below {{expected 'tensor<16x2x4xf32>' for the packed domain value, got 'tensor<4x8x4xf32>'}}
  %0 = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [4] into %b : tensor<4x8x4xf32> -> tensor<16x8xf32>
  return
}

// -----

func.func @f(%a: tensor<15x8xf32>, %b: tensor<4x8x4xf32>) {
  // expected-error @below {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<15x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

func.func @f(%a: tensor<16x8xf32>, %b: i32, %c: tensor<4x8x4xf32>) {
  // expected-error @below {{expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %a padding_value(%b : i32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return
}

// -----

// expected-error @below {{attribute '"linalg.tiled"' not supported by the linalg dialect}}
func.func private @unknown_attribute() attributes {linalg.tiled}
