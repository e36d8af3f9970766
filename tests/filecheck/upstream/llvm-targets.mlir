// The ops of the nvvm, rocdl, amdgpu and ptr dialects whose syntax needs a hook.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

!four = !llvm.struct<(f32, f32, f32, f32)>

llvm.func @nvvm(%h: vector<2xf16>, %f: f32, %d: f64, %i: i32, %s: i16) {
  %0 = nvvm.mma.sync A[%h, %h] B[%h] C[%f, %f, %f, %f]
      {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>}
      : (vector<2xf16>, vector<2xf16>, f32) -> !four
  %1 = nvvm.mma.sync A[%d] B[%d] C[%d, %d]
      {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>}
      : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  %2 = nvvm.mma.sync A[%i, %i] B[%i] C[%f, %f, %f, %f]
      {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 4>,
       multiplicandAPtxType = #nvvm.mma_type<tf32>, multiplicandBPtxType = #nvvm.mma_type<tf32>} : (i32, i32, f32) -> !four
  %3 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%i]
      {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, f32) -> !four
  %4 = nvvm.mma.block_scale A[%i, %i, %i, %i] B[%i, %i] C[%f, %f, %f, %f] scaleA[%i, %s, %s] scaleB[%i, %s, %s]
      {shape = #nvvm.shape<m = 16, n = 8, k = 32>, multiplicandAPtxType = #nvvm.mma_type<e2m1>,
       multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x1>,
       blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (i32, i32, f32) -> !four
  %5 = nvvm.mma.sp.block_scale A[%i, %i, %i, %i] B[%i, %i, %i, %i] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%i]
      scaleA[%i, %s, %s] scaleB[%i, %s, %s]
      {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m1>,
       multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x1>,
       blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (i32, i32, f32) -> !four
  %6 = nvvm.read.ptx.sreg.tid.x range <i32, 0, 1024> : i32
  llvm.return
}

llvm.func @rocdl(%buffer: vector<4xi32>, %i: i32, %f: f32, %p: !llvm.ptr<8>) {
  %0 = rocdl.raw.buffer.load %buffer, %i, %i, %i : vector<2xf32>
  rocdl.raw.buffer.store %0, %buffer, %i, %i, %i : vector<2xf32>
  rocdl.raw.buffer.atomic.fadd %f, %buffer, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.fmax %f, %buffer, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.smax %i, %buffer, %i, %i, %i : i32
  rocdl.raw.buffer.atomic.umin %i, %buffer, %i, %i, %i : i32
  %1 = rocdl.raw.ptr.buffer.load %p, %i, %i, %i : f32
  %2 = rocdl.workitem.id.x range <i32, 0, 64> : i32
  %3 = rocdl.permlane16.swap %i, %i, 0, -1 : (i32, i32) -> !llvm.struct<(i32, i32)>
  llvm.return
}

func.func @amdgpu(%h: vector<4xf16>, %c: vector<4xf32>, %w: vector<16xf16>, %e: vector<8xf32>) {
  %0 = amdgpu.mfma 16x16x16 %h * %h + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.wmma 16x16x16 %w * %w + %e : vector<16xf16>, vector<16xf16>, vector<8xf32>
  return
}

!address = !ptr.ptr<#llvm.address_space<1>>
func.func @ptr(%p: !address, %ps: vector<2x!address>, %i: index, %is: vector<2xindex>) {
  %0 = ptr.ptr_add nusw %p, %i : !address, index
  %1 = ptr.ptr_add %p, %is : !address, vector<2xindex>
  %2 = ptr.ptr_add %ps, %i : vector<2x!address>, index
  %3 = ptr.ptr_add %ps, %is : vector<2x!address>, vector<2xindex>
  %4 = llvm.freeze %0 : !address
  return
}

// Its parameter `verifyTarget` has the name of its interface's method.
gpu.module @kernels [#nvvm.target<chip = "sm_80", verifyTarget = false>] {
}
