// The ops of stablehlo that reach other devices or the host. Ops.td includes this.

class StableHLO_SourceOp<string mnemonic, string purpose, dag output> : StableHLO_Op<mnemonic, purpose,
    [Pure, HLO_Inferred]> {
  let results = output;
  let assemblyFormat = "attr-dict `:` type(results)";
}

def StableHLO_ReplicaIdOp : StableHLO_SourceOp<"replica_id", "Which replica this process is",
    (outs HLO_IntTensor:$result)>;
def StableHLO_PartitionIdOp : StableHLO_SourceOp<"partition_id", "Which partition this process is",
    (outs HLO_IntTensor:$result)>;
def StableHLO_CreateTokenOp : StableHLO_SourceOp<"create_token", "A token that waits for nothing",
    (outs HLO_Token:$output)>;

def StableHLO_AfterAllOp : StableHLO_Op<"after_all", "A token that waits for all of some others",
    [Pure, HLO_Inferred]> {
  let arguments = (ins Variadic<HLO_Token>:$inputs);
  let results = (outs HLO_Token:$result);
  let assemblyFormat = [{
    $inputs attr-dict `:` custom<VariadicSameOperandsAndResultType>(ref($inputs), type($inputs), type($result))
  }];
}

// Transfers. Each takes a token, and gives the next as its last result.

defvar StableHLO_Transfer = (ins HLO_Token:$token, StableHLO_ChannelHandle:$channel_handle,
    HLO_FalseByDefault:$is_host_transfer, OptionalAttr<I64ElementsAttr>:$source_target_pairs);

let results = (outs HLO_Token:$result) in {
  def StableHLO_OutfeedOp : StableHLO_Op<"outfeed", "Writes tensors to the host's queue", [HLO_Inferred]> {
    let arguments = (ins Variadic<HLO_AnyRanked>:$inputs, HLO_Token:$token,
                         DefaultValuedStrAttr<StrAttr, "">:$outfeed_config);
  }

  def StableHLO_SendOp : StableHLO_Op<"send", "Writes tensors to a channel", [HLO_Inferred]> {
    let arguments = !con((ins Variadic<HLO_AnyRanked>:$inputs), StableHLO_Transfer);
  }
}

let hasVerifier = 1,
    results = (outs Variadic<AnyTypeOf<[HLO_StaticShapeTensorOrPerAxisQuantizedTensor, HLO_Token]>>) in {
  def StableHLO_InfeedOp : StableHLO_Op<"infeed", "Reads tensors from the host's queue", []> {
    let arguments = (ins HLO_Token:$token, DefaultValuedStrAttr<StrAttr, "">:$infeed_config,
                         OptionalAttr<ArrayAttr>:$layout);
  }

  def StableHLO_RecvOp : StableHLO_Op<"recv", "Reads tensors from a channel", []> {
    let arguments = StableHLO_Transfer;
  }
}

// Collectives, in which each process of a group takes part

class StableHLO_CollectiveOp<string mnemonic, string purpose, dag inputs, dag flags = (ins)>
    : StableHLO_Op<mnemonic, purpose, [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = !con(inputs, (ins StableHLO_ReplicaGroups:$replica_groups,
                                    OptionalAttr<StableHLO_ChannelHandle>:$channel_handle), flags);
  let results = (outs Variadic<HLO_Tensor>);
  let hasVerifier = 1;
}

def StableHLO_AllGatherOp : StableHLO_CollectiveOp<"all_gather", "Gives each process the operands of all, joined",
    (ins Variadic<HLO_Tensor>:$operands, I64Attr:$all_gather_dim), (ins UnitAttr:$use_global_device_ids)>;

def StableHLO_AllToAllOp : StableHLO_CollectiveOp<"all_to_all",
    "Splits each operand among the processes, and joins the parts that arrive",
    (ins Variadic<HLO_Tensor>:$operands, I64Attr:$split_dimension, I64Attr:$concat_dimension,
         ConfinedAttr<I64Attr, [IntPositive]>:$split_count)>;

def StableHLO_CollectiveBroadcastOp : StableHLO_CollectiveOp<"collective_broadcast",
    "Gives each process the operands of the root", (ins Variadic<HLO_Tensor>:$operands),
    (ins UnitAttr:$has_dynamic_root)>;

let regions = (region SizedRegion<1>:$computation) in {
  def StableHLO_AllReduceOp : StableHLO_CollectiveOp<"all_reduce", "Gives each process the operands of all, combined",
      (ins Variadic<HLO_Tensor>:$operands), (ins UnitAttr:$use_global_device_ids)>;

  def StableHLO_CollectiveReduceOp : StableHLO_CollectiveOp<"collective_reduce",
      "Gives the root the operands of all, combined", (ins Variadic<HLO_Tensor>:$operands),
      (ins UnitAttr:$use_global_device_ids, UnitAttr:$has_dynamic_root)>;

  def StableHLO_ReduceScatterOp : StableHLO_CollectiveOp<"reduce_scatter",
      "Combines the operands of all, and gives each process a part",
      (ins HLO_Tensor:$operand, I64Attr:$scatter_dimension), (ins UnitAttr:$use_global_device_ids)> {
    let results = (outs HLO_Tensor:$result);
  }
}

let results = (outs HLO_Tensor:$result) in {
  def StableHLO_CollectivePermuteOp : StableHLO_Op<"collective_permute", "Passes the operand from sources to targets",
      [HLO_Inferred]> {
    let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$source_target_pairs,
                         OptionalAttr<StableHLO_ChannelHandle>:$channel_handle);
  }

  def StableHLO_CrossReplicaSumOp : StableHLO_Op<"cross-replica-sum", "An all_reduce that adds",
      [Pure, HLO_CompatibleOperandsAndResultType]> {
    let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$replica_groups);
  }

  def StableHLO_AsyncDoneOp : StableHLO_Op<"async_done", "Waits for a future", [HLO_Inferred]> {
    let arguments = (ins HLO_Future:$operand);
  }
}

def StableHLO_AsyncStartOp : StableHLO_Op<"async_start", "Starts the one op of its body", [IsolatedFromAbove]> {
  let arguments = (ins Variadic<HLO_Tensor>:$operands);
  let results = (outs HLO_Future:$result);
  let regions = (region SizedRegion<1>:$body);
  let hasRegionVerifier = 1;
}
