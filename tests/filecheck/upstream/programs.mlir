// The hand-written syntax and the result names of ml_program, shape, async and shard.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<?xi32>
ml_program.global public @weights(#ml_program.extern : tensor<4xf32>) : tensor<4xf32>
ml_program.global private mutable @unset : i32
ml_program.func private @declared(i32) -> i32

ml_program.func @loads() -> tensor<4xf32> {
  %0 = ml_program.global_load @state : tensor<?xi32>
  %1 = ml_program.global_load_const @weights : tensor<4xf32>
  ml_program.return %1 : tensor<4xf32>
}

ml_program.subgraph @ordered() {
  %start = ml_program.token
  %0, %first = ml_program.global_load_graph @unset ordering(() -> !ml_program.token) : i32
  %second = ml_program.global_store_graph @unset = %0 ordering(%start, %first -> !ml_program.token) : i32
  ml_program.output
}

shape.function_library @shapes attributes {note} {
  func @same(%x: !shape.value_shape) -> !shape.shape {
    %0 = shape_of %x : !shape.value_shape -> !shape.shape
    return %0 : !shape.shape
  }
} mapping {toy.same = @same}

func.func @shape(%w: !shape.witness) {
  %0 = shape.const_shape [2, 3] : !shape.shape
  %1 = shape.const_shape {note} [] : tensor<0xindex>
  %one = shape.const_size 1
  %2 = shape.reduce(%0, %one) : !shape.shape -> !shape.size {
  ^bb0(%position: index, %extent: !shape.size, %total: !shape.size):
    %product = shape.mul %total, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %product : !shape.size
  }
  %3 = shape.assuming %w -> (!shape.size) {
    shape.assuming_yield %2 : !shape.size
  }
  shape.assuming %w {
  } {note}
  return
}

async.func @later(%x: f32) -> !async.value<f32> {
  %token, %value = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  %done = async.execute [%token] (%value as %y: !async.value<f32>) attributes {note} {
    async.yield
  }
  async.await %done : !async.token
  %0 = async.await %value : !async.value<f32>
  return %0 : f32
}

shard.grid @grid(shape = 2x?)
func.func @shard(%x: tensor<4xf32>) {
  %0 = shard.sharding @grid split_axes = [[0]] : !shard.sharding
  %1 = shard.shard %x to %0 : tensor<4xf32>
  %2 = shard.all_gather %1 on @grid grid_axes = [0] gather_axis = 0 : tensor<4xf32> -> tensor<8xf32>
  %3 = shard.all_reduce %1 on @grid grid_axes = [1] reduction = max : tensor<4xf32> -> tensor<4xf32>
  %4:2 = shard.grid_shape @grid : index, index
  %5 = shard.process_linear_index on @grid : index
  %6:2 = shard.process_multi_index on @grid : index, index
  %7:2 = shard.neighbors_linear_indices on @grid[%6#0, %6#1] split_axes = [0] : index, index
  return
}
