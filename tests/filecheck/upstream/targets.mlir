// The hand-written syntax of amx, xegpu and wasmssa, and the types that arm_sme and arm_sve infer.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

func.func @amx() {
  %0 = amx.tile_zero : !amx.tile<16x32xbf16>
  return
}

func.func @arm(%v: vector<[4]xf32>, %m: vector<[4]xi1>, %tile: vector<[4]x[4]xf32>, %i: index, %all: vector<[16]xi1>) {
  %0 = arm_sme.outerproduct %v, %v acc(%tile) masks(%m, %m) : vector<[4]xf32>, vector<[4]xf32>
  %1 = arm_sme.extract_tile_slice %tile[%i] layout<vertical> : vector<[4]xf32> from vector<[4]x[4]xf32>
  %2 = arm_sme.insert_tile_slice %v, %tile[%i] : vector<[4]xf32> into vector<[4]x[4]xf32>
  %3 = arm_sve.masked.addf %m, %v, %v : vector<[4]xi1>, vector<[4]xf32>
  %4 = arm_sve.convert_to_svbool %m : vector<[4]xi1>
  %5 = arm_sve.convert_from_svbool %all : vector<[2]xi1>
  return
}

func.func @xegpu(%source: memref<24x32xf32>, %i: index, %scattered: !xegpu.tensor_desc<4xf32, #xegpu.scatter_tdesc_attr<>>,
                 %laid_out: !xegpu.tensor_desc<8x16xf32, #xegpu.block_tdesc_attr<array_length = 2>, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>,
                 %plain: !xegpu.mem_desc<16x64xf16>, %strided: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16]>>) {
  %0 = xegpu.create_nd_tdesc %source : memref<24x32xf32> -> !xegpu.tensor_desc<8x16xf32>
  %1 = xegpu.load_nd %0[%i, 0] <{l1_hint = #xegpu.cache_hint<cached>}> : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
  %2 = xegpu.create_nd_tdesc %source[0, %i] : memref<24x32xf32> -> !xegpu.tensor_desc<8x16xf32>
  return
}

wasmssa.import_global "limit" from "host" as @limit mutable : i32
wasmssa.global exported @one i32 : {
  %0 = wasmssa.const 1 : i32
  wasmssa.return %0 : i32
}
wasmssa.func exported @pick(%flag: !wasmssa<local ref to i32>) -> i32 {
  %own = wasmssa.local of type i32
  %0 = wasmssa.local_get %flag : ref to i32
  %1 = wasmssa.local_tee %own : ref to i32 to %0 : i32
  wasmssa.if %0 : {
    wasmssa.block_return %0 : i32
  } else {
    wasmssa.block_return %1 : i32
  } > ^end
^end(%result: i32):
  wasmssa.return %result : i32
}
