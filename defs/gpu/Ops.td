// The gpu dialect: kernels, their launches, and the device's memory.

#ifndef ODSC_GPU_OPS_TD
#define ODSC_GPU_OPS_TD

include "gpu/Base.td"
include "gpu/Matrices.td"
include "gpu/Sparse.td"
include "mlir/Dialect/GPU/IR/CompilationAttrs.td"
include "mlir/Dialect/GPU/IR/GPUDeviceMappingAttr.td"
include "mlir/Dialect/GPU/IR/ParallelLoopMapperAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// Modules and kernels

def GPU_GPUModuleOp : GPU_Op<"module", "Holds the code that is compiled for a device",
    [IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol] # GraphRegionNoTerminator.traits> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<GPUNonEmptyTargetArrayAttr>:$targets,
                       OptionalAttr<OffloadingTranslationAttr>:$offloadingHandler);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion";
  let hasVerifier = 1;
}

def GPU_BinaryOp : GPU_Op<"binary", "A module after compilation, with an object for each target", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<OffloadingTranslationAttr>:$offloadingHandler,
                       ConfinedAttr<GPUObjectArrayAttr, [ArrayMinCount<1>]>:$objects);
  let assemblyFormat = "$sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects";
}

def GPU_OptionalDimSizeHintAttr : ConfinedAttr<OptionalAttr<DenseI32ArrayAttr>,
    [AttrConstraint<Or<[IsNullAttr.predicate, DenseArrayCount<3>.predicate]>, "with 3 elements (if present)">]>;

def GPU_GPUFuncOp : GPU_Op<"func", "Defines a kernel, or a function that kernels call",
    [HasParent<"GPUModuleOp">, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove, AffineScope]> {
  let description = [{
    After the function's own arguments, the body takes `workgroup_attributions` buffers that a block
    shares, and then buffers that each thread has to itself.
    A kernel has the attribute `gpu.kernel`.
  }];
  let arguments = (ins TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs,
                       OptionalAttr<DictArrayAttr>:$workgroup_attrib_attrs,
                       OptionalAttr<DictArrayAttr>:$private_attrib_attrs,
                       GPU_OptionalDimSizeHintAttr:$known_block_size,
                       GPU_OptionalDimSizeHintAttr:$known_grid_size,
                       GPU_OptionalDimSizeHintAttr:$known_cluster_size);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def GPU_ReturnOp : GPU_Op<"return", "Leaves a gpu.func", [HasParent<"GPUFuncOp">, Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

// Launches

class GPU_LaunchSizes<Type size> {
  dag operands = (ins size:$gridSizeX, size:$gridSizeY, size:$gridSizeZ,
                      size:$blockSizeX, size:$blockSizeY, size:$blockSizeZ,
                      Optional<size>:$clusterSizeX, Optional<size>:$clusterSizeY, Optional<size>:$clusterSizeZ,
                      Optional<I32>:$dynamicSharedMemorySize);
}

def LaunchIndx : AnyTypeOf<[Index, I32, I64]>;

def GPU_LaunchFuncOp : GPU_AsyncOp<"launch_func", "Runs a named kernel on a grid of blocks of threads",
    !con((ins SymbolRefAttr:$kernel), GPU_LaunchSizes<LaunchIndx>.operands,
         (ins Variadic<AnyType>:$kernelOperands, Optional<AnyType>:$asyncObject)),
    (outs), [{
      (`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel
      (`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)?
      `blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`
      `threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`
      custom<LaunchDimType>(type($gridSizeX), ref($clusterSizeX),
                            type($clusterSizeX), type($clusterSizeY), type($clusterSizeZ))
      (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
      custom<LaunchFuncOperands>($kernelOperands, type($kernelOperands)) attr-dict
    }],
    [AttrSizedOperandSegments,
     AllTypesMatch<["gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ"]>]> {
  let hasVerifier = 1;
}

def GPU_LaunchOp : GPU_Op<"launch", "Runs its body on a grid of blocks of threads",
    [AffineScope, AutomaticAllocationScope, AttrSizedOperandSegments, GPU_AsyncOpInterface, RecursiveMemoryEffects]> {
  let description = [{
    The body takes x, y and z of the block's id, the thread's id, the grid's size and the block's size;
    with clusters, also of the cluster's id and size. Buffers follow, as in `gpu.func`.
  }];
  let arguments = !con((ins Variadic<GPU_AsyncToken>:$asyncDependencies), GPU_LaunchSizes<Index>.operands,
                       (ins OptionalAttr<FlatSymbolRefAttr>:$module, OptionalAttr<FlatSymbolRefAttr>:$function));
  let results = (outs Optional<GPU_AsyncToken>:$asyncToken);
  let regions = (region AnyRegion:$body);
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasVerifier = 1;
}

def GPU_TerminatorOp : GPU_Op<"terminator", "Ends a thread of a gpu.launch",
    [HasParent<"LaunchOp">, Pure, Terminator]> {
  let assemblyFormat = "attr-dict";
}

// Where a thread is

class GPU_IndexOp<string mnemonic, string purpose> : GPU_Op<mnemonic, purpose # ", along one dimension",
    [Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins GPU_DimensionAttr:$dimension, OptionalAttr<IndexAttr>:$upper_bound);
  let results = (outs Index);
  let assemblyFormat = "$dimension (`upper_bound` $upper_bound^)? attr-dict";
}

def GPU_ThreadIdOp : GPU_IndexOp<"thread_id", "The thread's position in its block">;
def GPU_GlobalIdOp : GPU_IndexOp<"global_id", "The thread's position in the grid">;
def GPU_BlockIdOp : GPU_IndexOp<"block_id", "The block's position in the grid">;
def GPU_ClusterBlockIdOp : GPU_IndexOp<"cluster_block_id", "The block's position in its cluster">;
def GPU_ClusterIdOp : GPU_IndexOp<"cluster_id", "The cluster's position in the grid">;
def GPU_BlockDimOp : GPU_IndexOp<"block_dim", "How many threads a block has">;
def GPU_GridDimOp : GPU_IndexOp<"grid_dim", "How many blocks the grid has">;
def GPU_ClusterDimBlocksOp : GPU_IndexOp<"cluster_dim_blocks", "How many blocks a cluster has">;
def GPU_ClusterDimOp : GPU_IndexOp<"cluster_dim", "How many clusters the grid has">;

class GPU_SubgroupIndexOp<string mnemonic, string purpose, string ending = " `:` type($result)">
    : GPU_Op<mnemonic, purpose, [Pure]> {
  let arguments = (ins OptionalAttr<IndexAttr>:$upper_bound);
  let results = (outs Index:$result);
  let assemblyFormat = "(`upper_bound` $upper_bound^)? attr-dict" # ending;
}

def GPU_LaneIdOp : GPU_SubgroupIndexOp<"lane_id", "The thread's position in its subgroup", "">;
def GPU_SubgroupIdOp : GPU_SubgroupIndexOp<"subgroup_id", "The subgroup's position in its block">;
def GPU_SubgroupSizeOp : GPU_SubgroupIndexOp<"subgroup_size", "How many threads a subgroup has">;
def GPU_NumSubgroupsOp : GPU_SubgroupIndexOp<"num_subgroups", "How many subgroups a block has">;

// What threads do together

def GPU_BarrierOp : GPU_Op<"barrier", "Waits for the block's other threads, and then sees what they wrote"> {
  let assemblyFormat = "attr-dict";
  let hasCanonicalizer = 1;
}

def GPU_YieldOp : GPU_Op<"yield", "Ends a region with these values", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def GPU_AllReduceOp : GPU_Op<"all_reduce", "Combines a value from each thread of a block, by `op` or by its body",
    [SameOperandsAndResultType, IsolatedFromAbove]> {
  let arguments = (ins AnyIntegerOrFloat:$value, OptionalAttr<GPU_AllReduceOperationAttr>:$op, UnitAttr:$uniform);
  let results = (outs AnyIntegerOrFloat:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = [{
    custom<AllReduceOperation>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
  let hasRegionVerifier = 1;
}

def GPU_SubgroupReduceOp : GPU_Op<"subgroup_reduce", "Combines a value from each lane, or from each cluster of lanes",
    [SameOperandsAndResultType]> {
  let arguments = (ins AnyIntegerOrFloatOr1DVector:$value, GPU_AllReduceOperationAttr:$op, UnitAttr:$uniform,
                       OptionalAttr<I32Attr>:$cluster_size, DefaultValuedAttr<I32Attr, "1">:$cluster_stride);
  let results = (outs AnyIntegerOrFloatOr1DVector:$result);
  let assemblyFormat = [{
    custom<AllReduceOperation>($op) $value (`uniform` $uniform^)?
    (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

def GPU_ShuffleOp : GPU_Op<"shuffle", "Gives the value of the lane that `mode` and `offset` name",
    [Pure, AllTypesMatch<["value", "shuffleResult"]>]> {
  let arguments = (ins AnyIntegerOrFloatOr1DVector:$value, I32:$offset, I32:$width, GPU_ShuffleModeAttr:$mode);
  let results = (outs AnyIntegerOrFloatOr1DVector:$shuffleResult, I1:$valid);
  let assemblyFormat = "$mode $value `,` $offset `,` $width attr-dict `:` type($value)";
}

def GPU_RotateOp : GPU_Op<"rotate", "Gives the value of the lane `offset` further on, in a ring of `width`",
    [Pure, AllTypesMatch<["value", "rotateResult"]>]> {
  let arguments = (ins AnyIntegerOrFloatOr1DVector:$value, ConfinedAttr<I32Attr, [IntMinValue<0>]>:$offset,
                       ConfinedAttr<I32Attr, [IntPowerOf2]>:$width);
  let results = (outs AnyIntegerOrFloatOr1DVector:$rotateResult, I1:$valid);
  let assemblyFormat = "$value `,` $offset `,` $width attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def GPU_SubgroupBroadcastOp : GPU_Op<"subgroup_broadcast", "Gives every lane the value of one",
    [NoMemoryEffect, AllTypesMatch<["result", "src"]>,
     DeclareOpInterfaceMethods<ConditionallySpeculatable, ["getSpeculatability"]>] # ElementwiseMappable.traits> {
  let arguments = (ins AnyType:$src, Optional<I32>:$lane, GPU_BroadcastTypeAttr:$broadcast_type);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def GPU_WarpExecuteOnLane0Op : GPU_Op<"warp_execute_on_lane_0",
    "Runs its body on one lane, with whole vectors where each lane outside has a share",
    [DeclareOpInterfaceMethods<RegionBranchOpInterface, ["areTypesCompatible"]>,
     SingleBlockImplicitTerminator<"gpu::YieldOp">, RecursiveMemoryEffects]> {
  let arguments = (ins Index:$laneid, I64Attr:$warp_size, Variadic<AnyType>:$args);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$warpRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def GPU_PrintfOp : GPU_Op<"printf", "Prints from a kernel, by a format of C's", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins StrAttr:$format, Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>:$args);
  let assemblyFormat = "$format attr-dict (`,` $args^ `:` type($args))?";
}

// Memory

def GPU_DynamicSharedMemoryOp : GPU_Op<"dynamic_shared_memory", "The bytes that the launch reserved for each block",
    [Pure]> {
  let results = (outs MemRefRankOf<[I8], [1]>:$resultMemref);
  let assemblyFormat = "attr-dict `:` type($resultMemref)";
  let hasVerifier = 1;
}

def GPU_AllocOp : GPU_AsyncOp<"alloc", "Reserves a buffer on the device",
    (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, UnitAttr:$hostShared),
    (outs Res<AnyMemRef, "", [MemAlloc]>:$memref),
    [{ (` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)?
       attr-dict `:` type($memref) }],
    [AttrSizedOperandSegments]> {
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

def GPU_DeallocOp : GPU_AsyncOp<"dealloc", "Frees what gpu.alloc reserved",
    (ins Arg<AnyMemRef, "", [MemFree]>:$memref), (outs), "$memref attr-dict `:` type($memref)">;

def GPU_MemcpyOp : GPU_AsyncOp<"memcpy", "Copies a buffer, to or from the device or within it",
    (ins Arg<AnyMemRef, "", [MemWrite]>:$dst, Arg<AnyMemRef, "", [MemRead]>:$src), (outs),
    "$dst `,` $src `:` type($dst) `,` type($src) attr-dict"> {
  let hasCanonicalizer = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

def GPU_MemsetOp : GPU_AsyncOp<"memset", "Fills a buffer with one value",
    (ins Arg<AnyMemRef, "", [MemWrite]>:$dst, AnyType:$value), (outs),
    "$dst `,` $value `:` type($dst) `,` type($value) attr-dict", [AllElementTypesMatch<["dst", "value"]>]> {
  let hasFolder = 1;
}

let arguments = (ins AnyUnrankedMemRef:$value), assemblyFormat = "$value attr-dict `:` type($value)" in {
  def GPU_HostRegisterOp : GPU_Op<"host_register", "Lets the device reach a buffer of the host's">;
  def GPU_HostUnregisterOp : GPU_Op<"host_unregister", "Undoes gpu.host_register">;
}

// The host

def GPU_WaitOp : GPU_AsyncOp<"wait", "Waits for tokens, or with `async` joins them into one",
    (ins), (outs), "attr-dict"> {
  let hasCanonicalizer = 1;
}

def GPU_SetDefaultDeviceOp : GPU_Op<"set_default_device", "Chooses the device for the ops that follow",
    [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins I32:$devIndex);
  let assemblyFormat = "attr-dict $devIndex";
}

#endif // ODSC_GPU_OPS_TD
