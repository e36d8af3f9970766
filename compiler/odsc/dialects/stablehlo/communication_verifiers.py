"""The rules of the ops that reach other devices or the host."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from odsc.dialects._utils.hooks import implements, implements_for
from odsc.dialects._utils.syntax import class_named, is_a, parameter
from odsc.dialects._utils.tensors import element_of, shape_of, tensor_like
from odsc.dialects.stablehlo.region_verifiers import check_reducer, returned_by
from odsc.dialects.stablehlo.rules import (
    check_dimensions,
    checks,
    expect_results,
    expect_types,
    if_static,
    infers,
    require,
    with_element,
)
from odsgen.ir import (
    DYNAMIC,
    ArrayAttr,
    DenseElementsAttr,
    Diagnostic,
    IntegerType,
    Operation,
    RankedTensorType,
    Signedness,
    SymbolRefAttr,
    Type,
    Value,
    hooks_of,
    i32,
    support,
)
from odsgen.ir.symbols import SymbolTables

if TYPE_CHECKING:
    from ods_dialects import stablehlo

_GROUPED = ("all_gather", "all_reduce", "all_to_all", "collective_broadcast", "collective_reduce", "reduce_scatter")
_ASYNCHRONOUS = (*_GROUPED, "collective_permute", "dynamic_slice", "dynamic_update_slice", "slice")
_DEVICE_TO_DEVICE, _DEVICE_TO_HOST, _HOST_TO_DEVICE = 1, 2, 3
_UNUSED = -1  # fills the shorter replica groups


@infers("stablehlo.replica_id", "stablehlo.partition_id")
def infer_process_id(op: Operation) -> Sequence[Type]:
    return [RankedTensorType((), IntegerType(32, Signedness.UNSIGNED))]


@infers("stablehlo.create_token", "stablehlo.after_all", "stablehlo.outfeed")
def infer_token(op: Operation) -> Sequence[Type]:
    return [class_named("!stablehlo.token")()]


def _check_channel(op: stablehlo.SendOp | stablehlo.RecvOp, with_host: int) -> None:
    wanted = with_host if op.is_host_transfer else _DEVICE_TO_DEVICE
    require(op.channel_handle.type == wanted, f"expects a channel of type {wanted}, but got {op.channel_handle.type}")
    _check_pairs(op)


@infers("stablehlo.send")
def infer_send(op: stablehlo.SendOp) -> Sequence[Type]:
    _check_channel(op, _DEVICE_TO_HOST)
    return infer_token(op)


@checks("stablehlo.recv")
def check_recv(op: stablehlo.RecvOp) -> None:
    _check_channel(op, _HOST_TO_DEVICE)
    check_received(op)


@checks("stablehlo.infeed")
def check_received(op: Operation) -> None:
    are_tokens = [is_a(result.type, "!stablehlo.token") for result in op.results]
    count = len(are_tokens) - 1
    require(are_tokens == [*[False] * count, True], "expects its results to be tensors and then one token")
    if isinstance(layout := op.attributes.get("layout"), ArrayAttr):
        is_valid = len(layout) == count and all(isinstance(each, ArrayAttr) for each in layout)
        require(is_valid, f"expects layout to have a list for each of {count} tensors")


def _check_pairs(op: Operation) -> None:
    if isinstance(pairs := op.attributes.get("source_target_pairs"), DenseElementsAttr) and pairs.num_elements:
        require(pairs.type.shape[1:] == (2,), f"expects source_target_pairs to be pairs, but got '{pairs.type}'")
        for name, ids in {"sources": pairs.values[::2], "targets": pairs.values[1::2]}.items():
            require(len(set(ids)) == len(ids) and min(ids, default=0) >= 0, f"expects distinct {name} of at least 0")


@infers("stablehlo.collective_permute")
def infer_collective_permute(op: stablehlo.CollectivePermuteOp) -> Sequence[Type]:
    _check_pairs(op)
    return [op.operand.type]


def _check_groups(op: Operation, *, may_be_uneven: bool = False, has_all: bool = True) -> int:
    """Gives the size of a group, or DYNAMIC."""
    groups = op.attributes["replica_groups"]
    if not isinstance(groups, DenseElementsAttr):
        return DYNAMIC
    require(len(groups.type.shape) == 2, f"expects replica_groups to be a matrix, but got '{groups.type}'")
    ids = [id for id in groups.values if id != _UNUSED or not may_be_uneven]
    if "use_global_device_ids" in op.attributes:
        has_channel = getattr(op.attributes.get("channel_handle"), "handle", 0) >= 0
        require(ids and has_channel, "expects replica_groups, and no negative channel, with use_global_device_ids")
    check_dimensions("the ids in replica_groups", ids, len(ids) if has_all else max(ids, default=0) + 1)
    return groups.type.shape[1] or DYNAMIC


def _data(op: Operation) -> Sequence[Value]:
    """The operands, less the one that names the root for each."""
    count = len(op.operands) - 1 if "has_dynamic_root" in op.attributes else len(op.operands)
    require(count > 0, "expects at least one tensor to send")
    for roots in op.operands[count:]:
        expect_types("the roots", [roots], [RankedTensorType([count], i32)])
    return op.operands[:count]


def _resized(value: Value, name: str, axis: int, size: int) -> list[int]:
    shape = list(shape_of(value))
    check_dimensions(name, [axis], len(shape))
    shape[axis] = size
    return shape


@checks("stablehlo.all_gather")
def check_all_gather(op: stablehlo.AllGatherOp) -> None:
    """The number of processes in a group may also depend on the number of partitions."""
    _check_groups(op)
    axis = op.all_gather_dim
    expect_results(op, [tensor_like(each, _resized(each, "all_gather_dim", axis, DYNAMIC)) for each in _data(op)])
    for operand, result in zip(op.operands, op.results, strict=True):
        part, whole = shape_of(operand)[axis], shape_of(result)[axis]
        is_valid = DYNAMIC in (part, whole) or (part and whole % part == 0)
        require(is_valid, f"cannot join parts of size {part} into {whole}")


@infers("stablehlo.all_to_all")
def infer_all_to_all(op: stablehlo.AllToAllOp) -> Sequence[Type]:
    count, split, joined = op.split_count, op.split_dimension, op.concat_dimension
    require(_check_groups(op) in (count, DYNAMIC), f"expects replica groups of {count}")
    types = []
    for operand in _data(op):
        shape = list(shape_of(operand))
        check_dimensions("split_dimension", [split], len(shape))
        check_dimensions("concat_dimension", [joined], len(shape))
        require(shape[split] == DYNAMIC or shape[split] % count == 0, f"cannot split {shape[split]} into {count} parts")
        shape[split] = if_static(lambda size: size // count, shape[split])
        shape[joined] = if_static(lambda size: size * count, shape[joined])
        types.append(tensor_like(operand, shape))
    return types


@infers("stablehlo.collective_broadcast")
def infer_collective_broadcast(op: Operation) -> Sequence[Type]:
    _check_groups(op, has_all=False)
    return support.types(_data(op))


def _combined_element(op: Operation, operand: Value) -> Type:
    return element_of(check_reducer("the computation", op.regions[0], [operand])[0])


@infers("stablehlo.all_reduce", "stablehlo.collective_reduce")
def infer_all_reduce(op: Operation) -> Sequence[Type]:
    _check_groups(op, may_be_uneven=True)
    return [with_element(operand, _combined_element(op, operand)) for operand in _data(op)]


@checks("stablehlo.reduce_scatter")
def check_reduce_scatter(op: stablehlo.ReduceScatterOp) -> None:
    _check_groups(op)
    shape = _resized(op.operand, "scatter_dimension", op.scatter_dimension, DYNAMIC)
    expect_results(op, [tensor_like(op.operand, shape, _combined_element(op, op.operand))])
    whole, part = (shape_of(each)[op.scatter_dimension] for each in (op.operand, op.result))
    is_valid = DYNAMIC in (part, whole) or (part and whole and whole % part == 0)
    require(is_valid, f"cannot split {whole} into parts of size {part}")


@implements_for("verify_symbol_uses", *(f"stablehlo.{mnemonic}" for mnemonic in _GROUPED))
def verify_mesh_use(op: Operation, symbols: SymbolTables, /) -> None:
    mesh = getattr(op.attributes["replica_groups"], "mesh", None)
    if isinstance(mesh, SymbolRefAttr) and symbols.lookup(op, mesh) is None:
        raise op.op_error(f"has replica groups on the mesh {mesh}, which is not defined")


@implements(hooks_of("#stablehlo.replica_group_mesh_axes").verify)
def verify_mesh_axes(groups: Any, /) -> None:
    if isinstance(groups.mesh, SymbolRefAttr):
        return
    if not is_a(groups.mesh, "#stablehlo.mesh"):
        raise Diagnostic(f"expected a mesh or its name, but got {groups.mesh}")
    names = {axis.name for axis in groups.mesh.axes}
    for axis in groups.axes:
        if not is_a(axis, "#stablehlo.axis_ref") or axis.name not in names:
            raise Diagnostic(f"expected a reference to an axis of the mesh, but got {axis}")


# Futures


@implements(hooks_of("!stablehlo.future").verify)
def verify_future(future: stablehlo.FutureType, /) -> None:
    for type in future.types:
        if not isinstance(type, RankedTensorType):
            raise Diagnostic(f"expected a future of ranked tensors, but got '{type}'")


@infers("stablehlo.async_start")
def infer_async_start(op: stablehlo.AsyncStartOp) -> Sequence[Type]:
    results = returned_by("the body", op.body)
    *started, _ = (inner.OPERATION_NAME.removeprefix("stablehlo.") for inner in op.body.entry)
    require(len(started) == 1 and started[0] in _ASYNCHRONOUS, "expects the body to be one collective or slice")
    expect_types("the arguments of the body", op.body.entry.arguments, support.types(op.operands))
    return [class_named("!stablehlo.future")(support.types(results))]


@infers("stablehlo.async_done")
def infer_async_done(op: stablehlo.AsyncDoneOp) -> Sequence[Type]:
    return list(parameter(op.operand.type, "types"))
