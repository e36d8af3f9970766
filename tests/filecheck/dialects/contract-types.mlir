// MLIR reads more types than a contraction needs, and its own tests write them.
// RUN: ods-opt %s | filecheck %s

// CHECK: %arg0, %arg0, %arg1 : vector<4xf32>, vector<4xf32> into f32
func.func @dot(%v: vector<4xf32>, %sum: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %sum : vector<4xf32>, vector<4xf32>, f32 into f32
  return
}
