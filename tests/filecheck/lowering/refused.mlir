// RUN: ods-opt %s --convert-to-llvm --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @dma(%tag: memref<1xi32>, %i: index) {
  // expected-error @+1 {{failed to legalize operation 'memref.dma_wait'}}
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

// -----

func.func @unknown(%i: index) {
  // expected-error @+1 {{failed to legalize operation 'mine.op'}}
  "mine.op"(%i) : (index) -> ()
  return
}

// -----

func.func @eight_bits(%x: f32) {
  // expected-error @+1 {{'arith.truncf' op cannot be lowered to LLVM: the type 'f8E5M2' is not supported}}
  %y = arith.truncf %x : f32 to f8E5M2
  return
}

// -----

// expected-error @+1 {{the type 'vector<[4]xf32>' is not supported}}
func.func private @scalable(vector<[4]xf32>)

// -----

// expected-error @+1 {{the type 'vector<100000xf32>' is not supported}}
func.func private @endless(vector<100000xf32>)

// -----

// expected-error @+1 {{is not supported}}
func.func private @tiled(memref<8xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>)

// -----

func.func @rows(%a: memref<4x4xf32>) {
  // expected-error @+1 {{can be lowered only on a vector of one dimension}}
  %x = affine.vector_load %a[0, 0] : memref<4x4xf32>, vector<2x2xf32>
  return
}

// -----

func.func @stack() {
  // expected-error @+1 {{would overflow a stack of 8 MiB; use memref.alloc}}
  %a = memref.alloca() : memref<4096x4096xf32>
  return
}

// -----

// expected-error @+1 {{'free' hides the C function that lowered code calls; rename it}}
func.func @free(%a: memref<f32>) {
  memref.dealloc %a : memref<f32>
  return
}
