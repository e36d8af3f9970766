// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @helper(%arg0: f32 {my.note}) -> f32 {
      gpu.return %arg0 : f32
    }
    gpu.func @kernel(%arg0: f32, %arg1: memref<?xf32>) workgroup(%arg2 : memref<32xf32, #gpu.address_space<workgroup>> {my.align = 16 : i64}) private(%arg3 : memref<1xf32, #gpu.address_space<private>>, %arg4 : memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 8, 4, 1>} {
      %thread_id_x = gpu.thread_id  x
      %global_id_y = gpu.global_id  y upper_bound 64
      %block_id_z = gpu.block_id  z
      %cluster_block_id_x = gpu.cluster_block_id  x
      %cluster_id_x = gpu.cluster_id  x
      %block_dim_x = gpu.block_dim  x
      %grid_dim_x = gpu.grid_dim  x
      %cluster_dim_blocks_x = gpu.cluster_dim_blocks  x
      %cluster_dim_x = gpu.cluster_dim  x
      %0 = gpu.lane_id upper_bound 32
      %1 = gpu.subgroup_id : index
      %2 = gpu.subgroup_size upper_bound 64 : index
      %3 = gpu.num_subgroups : index
      %4 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.printf "none\0A"
      gpu.printf "%f %d", %arg0, %thread_id_x : f32, index
      gpu.return
    }
  }
  gpu.module @handled<#gpu.select_object<1 : i64>> attributes {my.note} {
  }
  func.func @launches(%arg0: index, %arg1: i32, %arg2: f32, %arg3: memref<?xf32>, %arg4: !gpu.async.token) attributes {gpu.known_grid_size = array<i32: 1, 2, 3>} {
    gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) {
      gpu.terminator
    }
    %0 = gpu.launch async [%arg4] clusters(%arg17, %arg18, %arg19) in (%arg20 = %arg0, %arg21 = %arg0, %arg22 = %arg0) blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg0, %arg12 = %arg0, %arg13 = %arg0) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg0, %arg15 = %arg0, %arg16 = %arg0) dynamic_shared_memory_size %arg1 module(@m) function(@f) workgroup(%arg23 : memref<4xf32, 3>) private(%arg24 : memref<1xf32, #gpu.address_space<private>>) {
      gpu.printf "", %arg17, %arg21, %arg7, %arg11, %arg9, %arg16 : index, index, index, index, index, index
      gpu.terminator
    } {my.note}
    gpu.launch_func  @kernels::@kernel blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32, %arg3 : memref<?xf32>)
    %1 = gpu.launch_func async [%arg4, %0] @kernels::@kernel clusters in (%arg1, %arg1, %arg1) blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 dynamic_shared_memory_size %arg1 args(%arg2 : f32, %arg3 : memref<?xf32>)
    gpu.launch_func <%arg1 : i32> @kernels::@kernel blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg2 : f32, %arg3 : memref<?xf32>)
    return
  }
  func.func @collectives(%arg0: f32, %arg1: i32, %arg2: vector<2xi32>, %arg3: index) {
    %0 = gpu.all_reduce  add %arg0 uniform {
    } : (f32) -> f32
    %1 = gpu.all_reduce  %arg0 {
    ^bb0(%arg4: f32, %arg5: f32):
      gpu.yield %arg4 : f32
    } : (f32) -> f32
    %2 = gpu.subgroup_reduce  maxnumf %arg0 : (f32) -> f32
    %3 = gpu.subgroup_reduce  xor %arg2 uniform cluster(size = 4, stride = 2) : (vector<2xi32>) -> vector<2xi32>
    %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg1, %arg1 : f32
    %rotateResult, %valid_0 = gpu.rotate %arg2, 1, 16 : vector<2xi32>
    %4 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
    %5 = gpu.subgroup_broadcast %arg0,  specific_lane %arg1 : f32
    gpu.warp_execute_on_lane_0(%arg3)[32] {
    }
    %6:2 = gpu.warp_execute_on_lane_0(%arg3)[4] args(%arg2, %arg0 : vector<2xi32>, f32) -> (vector<2xi32>, f32) {
    ^bb0(%arg4: vector<8xi32>, %arg5: f32):
      gpu.yield %arg4, %arg5 : vector<8xi32>, f32
    }
    return
  }
  func.func @memory(%arg0: index, %arg1: i32, %arg2: f32, %arg3: memref<?xf32>, %arg4: memref<*xf32>) {
    gpu.set_default_device %arg1
    gpu.host_register %arg4 : memref<*xf32>
    %0 = gpu.wait async
    %memref, %asyncToken = gpu.alloc async [%0] (%arg0) : memref<?xf32>
    %memref_0 = gpu.alloc  host_shared ()[%arg0] : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
    %1 = gpu.memcpy async [%asyncToken] %memref, %arg3 : memref<?xf32>, memref<?xf32>
    gpu.memset [%1] %memref, %arg2 : memref<?xf32>, f32
    gpu.dealloc  %memref : memref<?xf32>
    gpu.wait [%asyncToken, %1]
    gpu.host_unregister %arg4 : memref<*xf32>
    return
  }
  func.func @matrices(%arg0: memref<32x32xf16>, %arg1: index, %arg2: f16) {
    %0 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<8x16xf16, "AOp">
    %1 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<16x4xf16, "BOp">
    %2 = gpu.subgroup_mma_constant_matrix %arg2 : !gpu.mma_matrix<8x4xf16, "COp">
    %3 = gpu.subgroup_mma_compute %0, %1, %2 {b_transpose} : !gpu.mma_matrix<8x16xf16, "AOp">, !gpu.mma_matrix<16x4xf16, "BOp"> -> !gpu.mma_matrix<8x4xf16, "COp">
    %4 = gpu.subgroup_mma_elementwise  addf %2, %3 : (!gpu.mma_matrix<8x4xf16, "COp">, !gpu.mma_matrix<8x4xf16, "COp">) -> !gpu.mma_matrix<8x4xf16, "COp">
    %5 = gpu.subgroup_mma_extract_thread_local %4[%arg1] : !gpu.mma_matrix<8x4xf16, "COp"> -> f16
    %6 = gpu.subgroup_mma_insert_thread_local %5, %4[%arg1] : f16, !gpu.mma_matrix<8x4xf16, "COp"> -> !gpu.mma_matrix<8x4xf16, "COp">
    gpu.subgroup_mma_store_matrix %6, %arg0[%arg1, %arg1] {leadDimension = 32 : index} : !gpu.mma_matrix<8x4xf16, "COp">, memref<32x32xf16>
    return
  }
  func.func @sparse(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xf32>, %arg3: !gpu.async.token, %arg4: !gpu.sparse.spmat_handle, %arg5: !gpu.sparse.dntensor_handle, %arg6: !gpu.sparse.spgemmop_handle) {
    %dnTensor, %asyncToken = gpu.create_dn_tensor async [%arg3] %arg2, %arg0, %arg0 : index, index into memref<?xf32>
    %spmat = gpu.create_coo  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_0 = gpu.create_coo_aos  %arg0, %arg0, %arg0, %arg1, %arg2 : memref<?xindex>, memref<?xf32>
    %spmat_1 = gpu.create_csr  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_2 = gpu.create_csc  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_3 = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spMat, %asyncToken_4 = gpu.create_2to4_spmat async [%arg3]{ PRUNE_ONLY} %arg0, %arg0, %arg2 : memref<?xf32>
    %rows, %cols, %nnz = gpu.spmat_get_size  %arg4
    gpu.set_csr_pointers  %arg4, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %bufferSz = gpu.spmv_buffer_size  %arg4{ TRANSPOSE}, %arg5, %arg5 into f32
    gpu.spmv  %arg4, %arg5, %arg5, %arg2 : memref<?xf32> into f32
    %bufferSzs:2, %asyncToken_5 = gpu.spmm_buffer_size async [%arg3] %arg4, %arg5{ CONJUGATE_TRANSPOSE}, %arg5 : index, index into f32
    gpu.spmm  %arg4, %arg5, %arg5, %arg2, %arg2 : memref<?xf32>, memref<?xf32> into f32
    %bufferSz_6 = gpu.sddmm_buffer_size  %arg5, %arg5, %arg4 into f32
    gpu.sddmm  %arg5{ TRANSPOSE}, %arg5, %arg4, %arg2 : memref<?xf32> into f32
    %desc, %asyncToken_7 = gpu.spgemm_create_descr async
    %bufferSzNew = gpu.spgemm_work_estimation_or_compute { COMPUTE} %arg4, %arg4, %arg4, %arg6, %arg0, %arg2 : f32 into memref<?xf32>
    gpu.spgemm_copy  %arg4, %arg4, %arg4, %arg6 : f32
    gpu.spgemm_destroy_descr  %arg6
    gpu.destroy_sp_mat  %arg4
    gpu.destroy_dn_tensor  %arg5
    return
  }
  func.func private @attributes() attributes {a = [#gpu.block<x>, #gpu.warpgroup<y>, #gpu.warp<z>, #gpu.thread<linear_dim_0>, #gpu.lane<linear_dim_9>, #gpu.mask<255>, #gpu.memory_space<private>], b = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>, c = #gpu.kernel_table<[#gpu.kernel_metadata<"a", (i32) -> (), arg_attrs = [{my.note}], metadata = {registers = 8 : i64}>, #gpu.kernel_metadata<"b", () -> ()>]>, d = #gpu.kernel_table<>}
}
