"""The rules of reductions, of the other ops that apply a region to elements, and of control flow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from odsc.dialects._utils.sizes import common_shape, may_equal
from odsc.dialects._utils.stablehlo_geometry import Window, windows_of
from odsc.dialects._utils.tensors import element_of, others, pick, shape_of, tensor_like
from odsc.dialects.stablehlo.rules import (
    Invalid,
    check_dimensions,
    check_lists,
    checks,
    expect_one_shape,
    expect_types,
    if_static,
    infers,
    rank_of,
    require,
    with_element,
)
from odsc.dialects.stablehlo.types import is_promotable
from odsgen.ir import DYNAMIC, DenseElementsAttr, Operation, RankedTensorType, Region, Type, Value, i1, support

if TYPE_CHECKING:
    from ods_dialects import stablehlo

_FLAG = RankedTensorType((), i1)


def returned_by(name: str, region: Region) -> tuple[Value, ...]:
    """The ops in the region need not have been verified."""
    terminator = region.entry.last_op if region.blocks else None
    if terminator is None or terminator.OPERATION_NAME != "stablehlo.return":
        raise Invalid(f"expects {name} to end with stablehlo.return")
    return terminator.operands


def check_region(name: str, region: Region, arguments: Sequence[Type], results: Sequence[Type]) -> None:
    values = returned_by(name, region)
    expect_types(f"the arguments of {name}", region.entry.arguments, arguments)
    expect_types(f"what {name} returns", values, results)


def _returned_tensors(name: str, region: Region, count: int) -> tuple[Value, ...]:
    values = returned_by(name, region)
    is_valid = len(values) == count and all(isinstance(value.type, RankedTensorType) for value in values)
    require(is_valid, f"expects {name} to return {count} tensor{'' if count == 1 else 's'}")
    return values


def check_reducer(name: str, region: Region, inputs: Sequence[Value], kept: Sequence[int] = ()) -> Sequence[Value]:
    """Gives the running values. They may be wider than the inputs, and may have some of the `kept` sizes."""
    totals = _returned_tensors(name, region, len(inputs))
    expect_types(f"the arguments of {name}", region.entry.arguments, support.types(totals) * 2)
    for input, total in zip(inputs, totals, strict=True):
        narrow, wide = element_of(input), element_of(total)
        require(is_promotable(narrow, wide), f"cannot take {narrow} into {name}, which computes in {wide}")
        left = iter(kept)
        fits = all(any(may_equal(size, each) for each in left) for size in shape_of(total))
        require(fits, f"expects {name} to work on scalars, but got '{total.type}'")
    return totals


def _input_shape(op: stablehlo.ReduceOp | stablehlo.ReduceWindowOp) -> list[int]:
    require(op.operands and len(op.operands) % 2 == 0, "expects inputs, and an init value for each")
    expect_one_shape("all inputs", op.inputs)
    return common_shape(*map(shape_of, op.inputs))


def _check_inits(inits: Sequence[Value], totals: Sequence[Value]) -> None:
    wanted = [
        init.type
        if shape_of(init) == shape_of(total) and is_promotable(element_of(init), element_of(total))
        else total.type
        for init, total in zip(inits, totals, strict=True)
    ]
    expect_types("the init values", inits, wanted)


def _reduced(
    op: stablehlo.ReduceOp | stablehlo.ReduceWindowOp, shape: Sequence[int], kept: Sequence[int]
) -> list[Type]:
    totals = check_reducer("the body", op.body, op.inputs, kept)
    _check_inits(op.init_values, totals)
    return [tensor_like(total, shape) for total in totals]


@infers("stablehlo.reduce")
def infer_reduce(op: stablehlo.ReduceOp) -> Sequence[Type]:
    shape = _input_shape(op)
    check_dimensions("dimensions", op.dimensions, len(shape))
    kept = pick(shape, others(len(shape), op.dimensions))
    return _reduced(op, kept, kept)


def check_window(op: Operation, rank: int, *steps: str) -> None:
    """An empty list stands for the default."""
    given = [name for name in ("window_strides", *steps) if getattr(op, name)]
    check_lists(op, rank, *given, least=1)
    padding = op.attributes.get("padding")
    is_valid = padding is None or (isinstance(padding, DenseElementsAttr) and padding.type.shape in ((rank, 2), (0, 2)))
    require(is_valid, f"expects a low and a high padding for each of {rank} dimensions")


def window_counts(windows: Sequence[Window], shape: Sequence[int]) -> list[int]:
    pairs = zip(windows, shape, strict=True)
    return [DYNAMIC if window.size == DYNAMIC else if_static(window.count, size) for window, size in pairs]


@infers("stablehlo.reduce_window")
def infer_reduce_window(op: stablehlo.ReduceWindowOp) -> Sequence[Type]:
    shape = _input_shape(op)
    check_lists(op, len(shape), "window_dimensions", least=1)
    check_window(op, len(shape), "base_dilations", "window_dilations")
    return _reduced(op, window_counts(windows_of(op), shape), op.window_dimensions)


@infers("stablehlo.select_and_scatter")
def infer_select_and_scatter(op: stablehlo.SelectAndScatterOp) -> Sequence[Type]:
    shape = shape_of(op.operand)
    require(op.window_dimensions or not shape, "expects window_dimensions")
    check_window(op, len(shape), "window_dimensions")
    check_region("the selection", op.select, [tensor_like(op.operand, ())] * 2, [_FLAG])
    expect_types("the source", [op.source], [tensor_like(op.operand, window_counts(windows_of(op), shape))])
    totals = check_reducer("the scatter", op.scatter, [op.source])
    _check_inits([op.init_value], totals)
    return [with_element(op.operand, element_of(totals[0]))]


@infers("stablehlo.sort")
def infer_sort(op: stablehlo.SortOp) -> Sequence[Type]:
    require(op.inputs, "expects at least one input")
    expect_one_shape("all inputs", op.inputs)
    rank = rank_of(op.inputs[0])
    require(-rank <= op.dimension < rank, f"expects dimension to be in [{-rank}, {rank}), but got {op.dimension}")
    check_region("the comparator", op.comparator, [tensor_like(it, ()) for it in op.inputs for _ in range(2)], [_FLAG])
    return support.types(op.inputs)


@infers("stablehlo.map")
def infer_map(op: stablehlo.MapOp) -> Sequence[Type]:
    require(op.inputs, "expects at least one input")
    expect_one_shape("all inputs", op.inputs)
    every = list(range(rank_of(op.inputs[0])))
    require(list(op.dimensions) == every, f"expects dimensions to be {every}, but got {list(op.dimensions)}")
    (result,) = _returned_tensors("the computation", op.computation, 1)
    scalars = [tensor_like(input, ()) for input in op.inputs]
    check_region("the computation", op.computation, scalars, [tensor_like(result, ())])
    return [with_element(op.inputs[0], element_of(result))]


# Control flow


@infers("stablehlo.while")
def infer_while(op: stablehlo.WhileOp) -> Sequence[Type]:
    types = support.types(op.operands)
    check_region("the condition", op.cond, types, [_FLAG])
    check_region("the body", op.body, types, types)
    return types


def _check_branches(op: Operation, types: Sequence[Type]) -> None:
    require(not shape_of(op.operands[0]), "expects a scalar to choose the branch")
    require(op.regions, "expects at least one branch")
    for position, branch in enumerate(op.regions):
        check_region(f"branch #{position}", branch, [], types)


@checks("stablehlo.if", "stablehlo.case")
def check_branches(op: Operation) -> None:
    _check_branches(op, support.types(op.results))


@infers("stablehlo.if", "stablehlo.case")
def infer_branches(op: Operation) -> Sequence[Type]:
    """A size is static only where all branches agree on it."""
    branches = [support.types(returned_by("each branch", branch)) for branch in op.regions]
    _check_branches(op, branches[0] if branches else [])
    return [_least_specific(types) for types in zip(*branches, strict=True)]


def _least_specific(types: Sequence[Type]) -> Type:
    tensors = [type for type in dict.fromkeys(types) if isinstance(type, RankedTensorType)]
    if len(tensors) <= 1:
        return types[0]
    shape = [min(sizes) for sizes in zip(*(each.shape for each in tensors), strict=True)]  # DYNAMIC is negative
    return RankedTensorType(shape, tensors[0].element_type)
