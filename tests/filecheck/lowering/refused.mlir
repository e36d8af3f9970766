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

func.func @other_lanes(%a: memref<4xi8>, %i: index, %pad: i8) {
  // expected-error @+1 {{cannot be lowered: 'vector<2xi16>' is not made of elements of type 'i8'}}
  %x = vector.transfer_read %a[%i], %pad : memref<4xi8>, vector<2xi16>
  return
}

// -----

func.func @padded_rows(%a: memref<4x3xf32>) {
  // expected-error @+1 {{the lanes of 'memref<4xvector<3xf32>>' do not lie as the elements of an array do}}
  %x = vector.type_cast %a : memref<4x3xf32> to memref<4xvector<3xf32>>
  return
}

// -----

func.func @scalable_transfer(%a: memref<?xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{'vector.transfer_read' op cannot be lowered to LLVM: the type 'vector<[4]xf32>' is not supported}}
  %x = vector.transfer_read %a[%i], %pad : memref<?xf32>, vector<[4]xf32>
  return
}

// -----

func.func @transfer_on_tensor(%a: tensor<4xf32>, %i: index, %pad: f32) {
  // expected-error @+1 {{the type 'tensor<4xf32>' is not supported}}
  %x = vector.transfer_read %a[%i], %pad : tensor<4xf32>, vector<4xf32>
  return
}

// -----

func.func @narrowing(%a: vector<2xf64>, %acc: f32) {
  // expected-error @+1 {{cannot be lowered: 'f64' does not extend to 'f32'}}
  %x = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                        iterator_types = ["reduction"]} %a, %a, %acc : vector<2xf64>, vector<2xf64> into f32
  return
}

// -----

func.func @scale() {
  // expected-error @+1 {{failed to legalize operation 'vector.vscale'}}
  %x = vector.vscale
  return
}

// -----

// expected-error @+1 {{the type 'memref<4xf32, -1>' is not supported}}
func.func private @no_such_space(memref<4xf32, -1>)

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
