"""The syntax of the shard dialect."""

from odsc.dialects._utils.syntax import name_results

_COLLECTIVES = (
    "all_gather all_reduce all_slice all_to_all broadcast gather recv reduce reduce_scatter scatter send shift"
)
_RESULT_NAMES = {
    **{mnemonic: [mnemonic] for mnemonic in [*_COLLECTIVES.split(), "grid_shape", "sharding", "shard_shape"]},
    "neighbors_linear_indices": ["down_linear_idx", "up_linear_idx"],
    "process_linear_index": ["proc_linear_idx"],
    "process_multi_index": ["proc_linear_idx"],
    "shard": ["sharding_annotated"],
}

name_results("shard", _RESULT_NAMES)
