// RUN: ods-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{expected 'gpu.container_module' attribute to be attached to 'builtin.module'}}
func.func private @f() attributes {gpu.container_module}

// -----

// expected-error @below {{gpu.known_block_size must be a dense i32 array}}
func.func private @f() attributes {gpu.known_block_size = 1}

// -----

// expected-error @below {{gpu.known_grid_size must contain exactly 3 elements}}
func.func private @f() attributes {gpu.known_grid_size = array<i32: 1, 2>}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected the closest surrounding module to have the 'gpu.container_module' attribute}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
  func.func @f(%n: index) {
    // expected-error @below {{kernel container 'm' is undefined}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  module @m {}
  func.func @f(%n: index) {
    // expected-error @below {{kernel module 'm' is undefined}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m {}
  func.func @f(%n: index) {
    // expected-error @below {{kernel function '@m::@k' is undefined}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  // expected-note @below {{see the kernel definition here}}
  gpu.module @m { memref.global @k : memref<f32> }
  func.func @f(%n: index) {
    // expected-error @below {{referenced kernel '@m::@k' is not a function}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k() { gpu.return } }
  func.func @f(%n: index) {
    // expected-error @below {{kernel function is missing the 'gpu.kernel' attribute}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k() kernel { gpu.return } }
  func.func @f(%n: index) {
    // expected-error @below {{got 1 kernel operands but expected 0}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @f(%n: index) {
    // expected-error @below {{type of function argument 0 does not match}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @f(%n: index) {
  // expected-note @below {{in 'gpu.launch' body region}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    // expected-error @below {{expected 'gpu.terminator' or a terminator with successors}}
    gpu.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected memref type in attribution}}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) workgroup(%w: f32) { gpu.terminator }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{unexpected number of region arguments}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({ gpu.terminator }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{cluster size must be all present}}
  "gpu.launch"(%n, %n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({}) : (index, index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs to be named when marked 'async'}}
  gpu.wait async
  return
}

// -----

gpu.module @m {
  // expected-error @below {{gpu.func requires named arguments}}
  gpu.func @k(f32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expected void return type for kernel function}}
  gpu.func @k(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

gpu.module @m {
  // expected-error @below {{expected memory space private in attribution}}
  gpu.func @k() private(%p: memref<1xf32, #gpu.address_space<workgroup>>) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expected at least 2 arguments to body region}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) {sym_name = "k", workgroup_attributions = 2} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{expected body with at least one block}}
  "gpu.func"() <{function_type = () -> ()}> ({}) {sym_name = "k", sym_visibility = "private"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{expected body region argument #0 to be of type 'f32', got 'i32'}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({ ^bb0(%x: i32): gpu.return }) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-note @below {{return type declared here}}
  gpu.func @k() -> f32 {
    // expected-error @below {{expected 1 result operands}}
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%i: i32) -> f32 {
    // expected-error @below {{unexpected type `'i32'' for operand #0}}
    gpu.return %i : i32
  }
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{expected either an op attribute or a non-empty body}}
  %0 = gpu.all_reduce %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{`and` reduction operation is not compatible with type 'f32'}}
  %0 = gpu.all_reduce and %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{invalid op kind}}
  %0 = gpu.all_reduce mean %x {} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{expected two region arguments}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{incorrect region argument type}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: i32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{expected one gpu.yield operand}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{incorrect gpu.yield type}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    %c = arith.constant 0 : i32
    gpu.yield %c : i32
  } : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{expected gpu.yield op in region}}
  %0 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    ub.unreachable
  } : (f32) -> f32
  return
}

// -----

func.func @f(%v: vector<2xi32>) {
  // expected-error @below {{`minnumf` reduction operation is not compatible with type 'vector<2xi32>'}}
  %0 = gpu.subgroup_reduce minnumf %v : (vector<2xi32>) -> vector<2xi32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{cluster size 3 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{cluster stride 0 is not a power of two}}
  %0 = gpu.subgroup_reduce add %x cluster(size = 4, stride = 0) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{cluster stride can only be specified if cluster size is specified}}
  %0 = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{offset must be in the range [0, 16)}}
  %0:2 = gpu.rotate %x, 16, 16 : f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{lane can only be specified for `specific_lane` broadcast}}
  %0 = gpu.subgroup_broadcast %x, first_active_lane %i : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{lane must be specified for `specific_lane` broadcast}}
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected same number op arguments and block arguments.}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%n : index) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected same number of yield operands and return values.}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> f32 {}
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @below {{expected vector type for distributed operands.}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : f32) {
  ^bb0(%a: i32):
  }
  return
}

// -----

func.func @f(%n: index, %v: vector<1xf32>) {
  // expected-error @below {{expected distributed vectors to have same rank and element type.}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<1xf32>) {
  ^bb0(%a: vector<32xi32>):
  }
  return
}

// -----

func.func @f(%n: index, %v: vector<3xf32>) {
  // expected-error @below {{expected expanded vector dimension #0 (32) to be a multipler of the distributed vector dimension (3)}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<3xf32>) {
  ^bb0(%a: vector<32xf32>):
  }
  return
}

// -----

func.func @f(%n: index, %v: vector<2xf32>) {
  // expected-error @below {{incompatible distribution dimensions from 'vector<32xf32>' to 'vector<2xf32>' with warp size = 32}}
  gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<2xf32>) {
  ^bb0(%a: vector<32xf32>):
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{symbol operand count does not equal memref symbol count}}
  %0 = gpu.alloc () [%n] : memref<4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xi32>) {
  // expected-error @below {{arguments have incompatible element type}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<4xi32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @below {{arguments have incompatible shape}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{address space must be address_space<workgroup>}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8, 3>
  return
}

// -----

func.func @f() {
  // expected-error @below {{result memref type must be memref<?xi8, #gpu.address_space<workgroup>>}}
  %0 = gpu.dynamic_shared_memory : memref<8xi8, #gpu.address_space<workgroup>>
  return
}

// -----

// expected-error @below {{operand expected to be one of AOp, BOp or COp}}
module attributes {my.a = !gpu.mma_matrix<4x4xf16, "DOp">} {}

// -----

// expected-error @below {{MMAMatrixType must have exactly two dimensions}}
module attributes {my.a = !gpu.mma_matrix<4xf16, "AOp">} {}

// -----

// expected-error @below {{MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64}}
module attributes {my.a = !gpu.mma_matrix<4x4xi16, "AOp">} {}

// -----

func.func @f(%m: memref<4xf16, strided<[2]>>, %n: index) {
  // expected-error @below {{expected source memref most minor dim must have unit stride}}
  %0 = gpu.subgroup_mma_load_matrix %m[%n] {leadDimension = 4 : index} : memref<4xf16, strided<[2]>> -> !gpu.mma_matrix<4x4xf16, "AOp">
  return
}

// -----

func.func @f(%m: memref<4xf16>, %n: index, %a: !gpu.mma_matrix<4x4xf16, "AOp">) {
  // expected-error @below {{expected the operand matrix being stored to have 'COp' operand type}}
  gpu.subgroup_mma_store_matrix %a, %m[%n] {leadDimension = 4 : index} : !gpu.mma_matrix<4x4xf16, "AOp">, memref<4xf16>
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<4x4xf16, "AOp">, %c: !gpu.mma_matrix<4x4xf16, "COp">) {
  // expected-error @below {{operands must be in the order AOp, BOp, COp}}
  %0 = gpu.subgroup_mma_compute %a, %a, %c : !gpu.mma_matrix<4x4xf16, "AOp">, !gpu.mma_matrix<4x4xf16, "AOp"> -> !gpu.mma_matrix<4x4xf16, "COp">
  return
}

// -----

func.func @f(%a: !gpu.mma_matrix<4x4xf16, "AOp">, %b: !gpu.mma_matrix<8x4xf16, "BOp">, %c: !gpu.mma_matrix<4x4xf16, "COp">) {
  // expected-error @below {{operand shapes do not satisfy matmul constraints}}
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<4x4xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<4x4xf16, "COp">
  return
}

// -----

// expected-error @below {{the target attribute must implement or promise the `gpu::TargetAttrInterface`}}
module attributes {my.a = #gpu.object<1, "code">} {}

// -----

// expected-error @below {{the object index must be positive}}
module attributes {my.a = #gpu.select_object<-1>} {}

// -----

// expected-error @below {{the target attribute must be a GPU Target attribute}}
module attributes {my.a = #gpu.select_object<"a">} {}

// -----

// expected-error @below {{the kernel name can't be empty}}
module attributes {my.a = #gpu.kernel_metadata<"", () -> ()>} {}

// -----

// expected-error @below {{all attributes in the array must be a dictionary attribute}}
module attributes {my.a = #gpu.kernel_metadata<"a", () -> (), arg_attrs = [1]>} {}

// -----

// expected-error @below {{expected all kernels to be uniquely named}}
module attributes {my.a = #gpu.kernel_table<[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"a", () -> i1>]>} {}

// -----

func.func @f() {
  // expected-error @below {{mapping attribute size must match op rank}}
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// -----

func.func @f() {
  // expected-error @below {{"mapping" supports at most one device masking attribute}}
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<1>, #gpu.mask<3>]}
  return
}
