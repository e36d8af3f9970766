"""How the definitions under defs/ differ from those of the earlier release, in the names that others rely on."""

from odsgen.ir.loading.former_names import FormerNames

_REGION_BRANCH = "mlir::RegionBranchOpInterface"
_SCF_REGION_OPS = ("ExecuteRegionOp", "ForOp", "ForallOp", "IfOp", "IndexSwitchOp", "ParallelOp", "WhileOp")
_WIDTH_CASTS = ("ExtF", "ExtSI", "ExtUI", "ScalingExtF", "ScalingTruncF", "TruncF", "TruncI")
_UNARY_INTRINSICS = (
    "FAbs Sqrt Round RoundEven Exp Exp2 Log Log2 Log10 Sin Cos Tan ASin ACos ATan Sinh Cosh Tanh FCeil FFloor FTrunc"
)
_HLO_DIRECTIVES = {
    "binary_type": "same_operands_and_result_type__type_type_type",
    "clamp_type": "same_operands_and_result_type__type_type_type_type",
    "complex_type": "complex_op_type",
    "float_format": "exponent_mantissa",
    "layouts": "convolution_dimensions",
    "leading_operands": "variadic_operand_with_attribute",
    "ranges": "slice_ranges",
    "select_type": "select_op_type",
    "unary_type": "same_operands_and_result_type__type_type",
}

FORMER_NAMES = {
    "affine": FormerNames(
        dropped_hooks=["AffineForOp.canonicalization_patterns"],
        added_hooks=[
            "AffineForOp.get_entry_successor_operands",
            "AffineForOp.get_successor_regions",
            "AffineIfOp.get_successor_regions",
        ],
        added_interfaces={"AffineForOp": _REGION_BRANCH, "AffineIfOp": _REGION_BRANCH},
    ),
    "arith": FormerNames(added_hooks=[f"{name}Op.verify" for name in _WIDTH_CASTS]),
    "cf": FormerNames(
        dropped_hooks=["BranchOp.canonicalization_patterns", "CondBranchOp.verify", "SwitchOp.parse"],
        added_hooks=[
            *(f"{name}.get_successor_for_operands" for name in ("BranchOp", "CondBranchOp", "SwitchOp")),
            "BranchOp.canonicalize",
            "parse_switch_op_cases",
            "print_switch_op_cases",
        ],
        added_interfaces={"CondBranchOp": "mlir::WeightedBranchOpInterface"},
    ),
    "llvm": FormerNames(
        renamed={
            **{f"{name}Op.a": "in_" for name in _UNARY_INTRINSICS.split()},
            "MaskedGatherOp.data": "ptrs",
            "MaskedScatterOp.data": "ptrs",
            "parse_member_type": "parse_insert_extract_value_element_type",
            "print_member_type": "print_insert_extract_value_element_type",
        },
        added_hooks=["LoadOp.get_effects", "StoreOp.get_effects"],
        bridge="odsc.dialects._former_llvm",
    ),
    "memref": FormerNames(
        dropped_hooks=["AllocaScopeOp.verify_regions", "ExtractStridedMetadataOp.canonicalization_patterns"],
        added_hooks=["AllocaScopeOp.get_successor_regions", "ExtractStridedMetadataOp.fold"],
        added_interfaces={"AllocaScopeOp": _REGION_BRANCH},
    ),
    "scf": FormerNames(
        dropped_hooks=["ExecuteRegionOp.verify_regions", "IfOp.verify_regions", "WhileOp.verify_regions"],
        added_hooks=[
            *(f"{name}.get_successor_regions" for name in _SCF_REGION_OPS),
            *(f"{name}.get_entry_successor_operands" for name in ("ForOp", "WhileOp")),
            *(f"{name}.get_mutable_successor_operands" for name in ("ConditionOp", "ReduceOp")),
            *(f"{name}.get_entry_successor_regions" for name in ("IfOp", "IndexSwitchOp")),
            *(f"{name}.get_region_invocation_bounds" for name in ("IfOp", "IndexSwitchOp")),
            "ConditionOp.get_successor_regions",
            "IfOp.infer_return_types",
        ],
        added_interfaces={
            **dict.fromkeys(_SCF_REGION_OPS, _REGION_BRANCH),
            "ConditionOp": "mlir::RegionBranchTerminatorOpInterface",
        },
    ),
    "stablehlo": FormerNames(
        renamed={
            "IotaOp.result": "output",
            "IsFiniteOp.operand": "x",
            "IsFiniteOp.result": "y",
            "OptimizationBarrierOp.inputs": "operand",
            "OptimizationBarrierOp.outputs": "result",
            "ReturnOp.values": "results_",
            "WhileOp.inits": "operand",
            **{f"{verb}_{old}": f"{verb}_{new}" for verb in ("parse", "print") for old, new in _HLO_DIRECTIVES.items()},
        },
        dropped_hooks=[f"{verb}_{name}" for verb in ("parse", "print") for name in ("dot", "passed", "window")],
        bridge="odsc.dialects._former_stablehlo",
    ),
    "vector": FormerNames(dropped_hooks=["FromElementsOp.verify", "parse_lane_types", "print_lane_types"]),
}
