"""What MLIR verifies about slices and their sizes, and about ops that write into a destination."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.ir import interfaces
from odsgen.ir.builtin.attributes import DYNAMIC
from odsgen.ir.builtin.shaped import BaseMemRefType, TensorType
from odsgen.ir.builtin.types import index
from odsgen.ir.operation import Operation
from odsgen.ir.values import Value

SUBSET_EXTRACTION = "mlir::SubsetExtractionOpInterface"


def verify_index_list(op: Operation, name: str, count: int, static: Sequence[int], dynamic: Sequence[Value]) -> None:
    if len(static) != count:
        raise op.error(f"expected {count} {name} values, got {len(static)}")
    if static.count(DYNAMIC) != len(dynamic):
        raise op.error(f"expected {static.count(DYNAMIC)} dynamic {name} values")


def verify_offsets_sizes_and_strides(op: interfaces.OffsetSizeAndStrideOpInterface) -> None:
    static = {"offset": op.static_offsets, "size": op.static_sizes, "stride": op.static_strides}
    dynamic = {"offset": op.offsets, "size": op.sizes, "stride": op.strides}
    for name in ("size", "stride", "offset"):
        if (count := static[name].count(DYNAMIC)) != len(dynamic[name]):
            raise op.error(
                f"expected the number of '{name}s' to match the number of dynamic entries in 'static_{name}s' "
                f"({len(dynamic[name])} vs {count})"
            )
    lengths = dict(zip(static, op.get_array_attr_max_ranks(), strict=True))
    has_flat_offset = len(static["offset"]) == lengths["offset"] == 1
    for first, second in [("size", "stride")] if has_flat_offset else [("offset", "size"), ("size", "stride")]:
        if len(static[first]) != len(static[second]):
            raise op.error(
                f"expected mixed {first}s rank to match mixed {second}s rank "
                f"({len(static[first])} vs {len(static[second])}) so the rank of the result type is well-formed."
            )
    for name, length in lengths.items():
        verify_index_list(op, name, length, static[name], dynamic[name])
    for name in ("offset", "size"):
        if negative := [number for number in static[name] if DYNAMIC < number < 0]:
            raise op.error(f"expected {name}s to be non-negative, but got {negative[0]}")


def verify_dimension_size(op: Operation) -> None:
    if len(op.results) != 1:
        raise op.error("expected single op result")
    if op.results[0].type is not index:
        raise op.error("expect index result type")


def verify_subset(op: Operation) -> None:
    if (SUBSET_EXTRACTION in op.INTERFACES) == ("mlir::SubsetInsertionOpInterface" in op.INTERFACES):
        raise op.op_error(
            "SubsetOpInterface ops must implement either SubsetExtractionOpInterface or SubsetInsertionOpInterface"
        )


def verify_subset_extraction(op: Operation) -> None:
    if len(op.results) != 1:
        raise op.op_error("SubsetExtractionOpInterface ops must have one result")


def verify_destination_style(op: interfaces.DestinationStyleOpInterface) -> None:
    inits = tuple(op.get_dps_inits_mutable())
    for position, init in enumerate(inits):
        if not isinstance(init.type, TensorType | BaseMemRefType):
            raise op.op_error(f"expected that operand #{_start_of(inits, op) + position} is a tensor or a memref")
    tensors = [(position, init) for position, init in enumerate(inits) if isinstance(init.type, TensorType)]
    results = [result for result in op.results if isinstance(result.type, TensorType)]
    if len(results) != len(tensors):
        raise op.op_error(
            f"expected the number of tensor results ({len(results)}) "
            f"to be equal to the number of output tensors ({len(tensors)})"
        )
    for (position, init), result in zip(tensors, results, strict=True):
        if init.type is not result.type:
            raise op.op_error(
                f"expected type of operand #{_start_of(inits, op) + position} ('{init.type}') "
                f"to match type of corresponding result ('{result.type}')"
            )


def _start_of(inits: tuple[Value, ...], op: Operation) -> int:
    """The last position where they stand among the operands, since an input may be the same value as an init."""
    starts = reversed(range(len(op.operands)))
    return next((start for start in starts if tuple(op.operands[start : start + len(inits)]) == inits), 0)
