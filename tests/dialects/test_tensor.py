"""tensor's builders, and the meaning of its canonicalization."""

import math
import random

import numpy as np
import pytest

from ods_dialects import func, tensor
from odsc.dialects import builders
from odsc.dialects._utils.reshapes import collapsed_shape, reassociation
from odsc.dialects._utils.slices import window
from odsc.dialects._utils.static_values import mixed
from odsc.dialects.tensor import builders as tensors
from odsgen.ir import DYNAMIC, FunctionType, RankedTensorType, TypeAttr, f32, i32, index, parse_type, verify
from odsgen.ir.rewrite import canonicalize, constant_value


def test_builders_work_out_result_types():
    function = builders.function("f", [parse_type("tensor<?x6xf32>"), f32, parse_type("tensor<5x1xi32>")])
    source, element, indices = function.body.entry.arguments
    with builders.inside(function):
        rows, columns = tensors.sizes_of(source)
        row = tensors.extract_slice(source, [0, 0], [1, 3], [1, 2], dropped_dims=[0])
        built = {
            "tensor<?x6xi32>": tensors.empty([rows, columns], i32),
            "tensor<2x?xf32>": tensors.splat(element, [2, rows]),
            "tensor<3xf32>": row,
            "tensor<?x6xf32>": tensors.insert_slice(row, source, [rows, 3], [1, 3]),
            "tensor<?xf32>": tensors.collapse_shape(source, [[0, 1]]),
            "tensor<?x2x3xf32>": tensors.expand_shape(source, [[0], [1, 2]], [rows, 2, 3]),
            "tensor<?x12xf32>": tensors.concat(1, [source, source]),
            "tensor<5x1x6xf32>": tensors.gather(source, indices, [0]),
            "tensor<?x9xf32>": tensors.pad(source, [rows, 1], [0, 2], element),
        }
        func.ReturnOp([])
    verify(function)
    assert [str(value.type) for value in built.values()] == list(built)


def evaluate(function, argument):
    """Runs a function of tensor ops with NumPy, and checks each value against its type."""
    values = {function.body.entry.arguments[0]: argument}

    def numbers(entries):
        return [entry if isinstance(entry, int) else values[entry] for entry in entries]

    def part(op):
        lists = zip(*map(numbers, window(op)), strict=True)
        return tuple(slice(offset, offset + size * stride, stride) for offset, size, stride in lists)

    for op in function.body.entry.operations[:-1]:
        source = values[op.operands[0]] if op.operands else None
        match op:
            case tensor.CastOp():
                result = source
            case tensor.ExtractSliceOp():
                result = source[part(op)]
            case tensor.InsertSliceOp():
                result = values[op.dest].copy()
                result[part(op)] = source
            case tensor.CollapseShapeOp():
                result = source.reshape(collapsed_shape(source.shape, reassociation(op)))
            case tensor.ExpandShapeOp():
                result = source.reshape(numbers(mixed(op.static_output_shape, op.output_shape)))
                assert tuple(collapsed_shape(result.shape, reassociation(op))) == source.shape
            case tensor.PadOp():
                widths = zip(
                    numbers(mixed(op.static_low, op.low)), numbers(mixed(op.static_high, op.high)), strict=True
                )
                result = np.pad(source, list(widths))
            case tensor.ConcatOp():
                result = np.concatenate(numbers(op.inputs), op.dim)
            case tensor.DimOp():
                result = source.shape[values[op.index]]
            case _:
                result = constant_value(op.result).value
        if isinstance(type := op.result.type, RankedTensorType):
            assert all(size in (DYNAMIC, actual) for size, actual in zip(type.shape, result.shape, strict=True))
        values[op.result] = result
    return values[function.body.entry.terminator.operands[0]]


def random_step(value, shape, rng):
    """Builds one op or two on `value`, which has this shape at run time. Returns the same for the new value."""

    def disguised(numbers):
        return [builders.constant(index, number) if rng.random() < 0.3 else number for number in numbers]

    axis = rng.randrange(len(shape))
    alone = [[each] for each in range(len(shape) + 1)]
    kind = rng.choice(["cast", "extract", "move", "collapse", "expand", "expand", "pad", "concat"])
    if kind == "cast":
        return tensor.CastOp(value.type.with_shape(rng.choice([size, DYNAMIC]) for size in shape), value).dest, shape
    if kind in ("extract", "move"):
        sizes = [rng.choice([size, rng.randint(1, size)]) for size in shape]
        source, dest = ([rng.randint(0, whole - size) for whole, size in zip(shape, sizes, strict=True)] for _ in "ab")
        given = disguised(sizes)
        piece = tensors.extract_slice(value, disguised(source), given)
        return (
            (piece, sizes) if kind == "extract" else (tensors.insert_slice(piece, value, disguised(dest), given), shape)
        )
    if kind == "collapse" and axis:
        groups = [*alone[: axis - 1], [axis - 1, axis], *alone[axis + 1 : -1]]
        return tensors.collapse_shape(value, groups), collapsed_shape(shape, groups)
    if kind == "expand":
        factor = math.gcd(shape[axis], rng.choice([2, 3]))
        sizes = tensors.sizes_of(value)
        outer = shape[axis] // factor
        sizes[axis : axis + 1] = [outer if isinstance(sizes[axis], int) else builders.constant(index, outer), factor]
        groups = [*alone[:axis], [axis, axis + 1], *alone[axis + 2 :]]
        return tensors.expand_shape(value, groups, sizes), [*shape[:axis], outer, factor, *shape[axis + 1 :]]
    if kind == "pad":
        low = [rng.choice([0, 0, 1]) for _ in shape]
        padded = tensors.pad(value, disguised(low), disguised([0] * len(shape)), builders.constant(i32, 0))
        return padded, [size + more for size, more in zip(shape, low, strict=True)]
    return tensors.concat(axis, [value, value]), [*shape[:axis], 2 * shape[axis], *shape[axis + 1 :]]


@pytest.mark.parametrize("seed", range(4))
def test_canonicalization_keeps_the_result(seed):
    rng, simplified = random.Random(seed), 0
    for _ in range(60):
        shape = [rng.choice([1, 2, 4, 6]) for _ in range(rng.randint(1, 3))]
        argument = np.arange(1, math.prod(shape) + 1).reshape(shape)
        function = builders.function("f", [RankedTensorType([rng.choice([size, DYNAMIC]) for size in shape], i32)])
        (value,) = function.body.entry.arguments
        with builders.inside(function):
            for _ in range(5):
                value, shape = random_step(value, shape, rng)
            func.ReturnOp([value])
        function.attributes["function_type"] = TypeAttr(
            FunctionType([function.body.entry.arguments[0].type], [value.type])
        )
        verify(function)
        expected, count = evaluate(function, argument), len(function.body.entry.operations)
        canonicalize(function)
        verify(function)
        np.testing.assert_array_equal(evaluate(function, argument), expected, strict=True)
        simplified += len(function.body.entry.operations) < count
    assert simplified > 30
