"""The vector dialect's builders, its folds against NumPy, and what the lowering and the interpreter refuse."""

import random
import subprocess
import sys

import numpy as np
import pytest

from ods_dialects import arith, func, vector
from odsc.dialects._utils import builders
from odsc.dialects.vector import builders as vectors
from odsc.interpreter import Interpreter
from odsgen import ir
from odsgen.ir.rewrite import canonicalize


def vector_of(*shape):
    return ir.VectorType(shape, ir.i32) if shape else ir.i32


def shape_of(value):
    return getattr(value.type, "shape", ())


def test_builders_give_the_types_maps_and_regions():
    types = ["tensor<?x8xf32>", "memref<8xf32>", "index", "f32", "vector<4x2xi1>"]
    function = builders.function("f", list(map(ir.parse_type, types)))
    tensor, buffer, i, x, mask = function.body.entry.arguments
    row, column = ir.AffineDim(0), ir.AffineDim(1)
    with builders.inside(function):
        read = vectors.transfer_read(ir.VectorType([4, 2], ir.f32), tensor, [i, i], x)
        turned = vectors.transpose(read.vector, [1, 0]).result
        vectors.mask(read, mask)
        v = vectors.transfer_read(ir.VectorType([4], ir.f32), buffer, [i], x, in_bounds=[True]).vector
        half = vectors.extract_strided_slice(v, [1], [2]).result
        maps = [ir.AffineMap(2, 0, results) for results in ([row, column], [column], [row])]
        product = vectors.contract(turned, v, half, maps).result
        vectors.transfer_write(vectors.outer_product(product, v).result, tensor, [i, i])
        vectors.transfer_write(v, buffer, [i])
        func.ReturnOp([])
    ir.verify(function)
    ops = function.body.entry.operations
    assert [" ".join(str(result.type) for result in op.results) for op in ops[:-1]] == [
        *("vector<4x2xf32>", "vector<2x4xf32>", "vector<4xf32>", "vector<2xf32>", "vector<2xf32>", "vector<2x4xf32>"),
        *("tensor<?x8xf32>", ""),
    ]
    assert ops[1].operands == ops[0].results
    assert [each.name for each in ops[4].iterator_types] == ["parallel", "reduction"]
    with pytest.raises(ir.Diagnostic, match="no permutation"):
        vectors.transpose(turned, [0, 2])


def add_random_op(rng, values):
    """Builds one op that moves lanes."""
    source = rng.choice([value for value in values[-6:] if shape_of(value)] or values[:1])
    shape = shape_of(source)
    position = [rng.randrange(size) for size in shape[: rng.randint(1, len(shape))]]

    def like(*wanted):
        found = [value for value in values if shape_of(value) == wanted]
        return rng.choice(found) if found else vector.BroadcastOp(vector_of(*wanted), like()).vector

    def at():
        constants = [builders.index_constant(position[0])] * rng.randrange(2)
        return constants, [ir.DYNAMIC] * len(constants) + position[len(constants) :]

    def broadcast():
        wider = [2] * (len(shape) < 3) + [3 if size == 1 else size for size in shape]
        return vector.BroadcastOp(vector_of(*wider), rng.choice([source, like()]))

    count = source.type.num_elements
    sizes = [rng.randint(1, size - offset) for size, offset in zip(shape, position, strict=False)]
    return rng.choice(
        [
            broadcast,
            lambda: vector.ExtractOp(source, *at()),
            lambda: vector.ExtractOp(source, *at()),
            lambda: vector.InsertOp(like(*shape[len(position) :]), source, *at()),
            lambda: vector.ShuffleOp(source, like(*shape), rng.choices(range(2 * shape[0]), k=rng.randint(1, 3))),
            lambda: vector.ShapeCastOp(vector_of(*rng.choice([(count,), (1, count), shape[::-1]])), source),
            lambda: vector.FromElementsOp(vector_of(2, 2), [like() for _ in range(4)]),
            lambda: vectors.transpose(source, rng.sample(range(len(shape)), len(shape))),
            lambda: vectors.extract_strided_slice(source, position, sizes),
        ]
    )().results[0]


def with_numpy(op, operands):
    def position(dynamic):
        dynamic = iter(dynamic)
        return tuple(int(next(dynamic)) if each == ir.DYNAMIC else each for each in op.static_position)

    shape = shape_of(op.results[0])
    match op:
        case arith.ConstantOp():
            return op.value.to_numpy() if shape else np.array(op.value.value)
        case vector.BroadcastOp():
            return np.broadcast_to(operands[0], shape)
        case vector.ExtractOp():
            return operands[0][position(operands[1:])]
        case vector.InsertOp():
            result = operands[1].copy()
            result[position(operands[2:])] = operands[0]
            return result
        case vector.ShuffleOp():
            return np.concatenate(operands)[list(op.mask)]
        case vector.ShapeCastOp() | vector.FromElementsOp():
            return np.reshape(operands, shape)
        case vector.TransposeOp():
            return operands[0].transpose(op.permutation)
    return operands[0][tuple(slice(start, start + size) for start, size in zip(op.offsets, op.sizes, strict=True))]


def evaluate(function, arguments):
    block = function.body.entry
    known = dict(zip(block.arguments, arguments, strict=True))
    for op in block.operations[:-1]:
        known[op.results[0]] = with_numpy(op, [known[operand] for operand in op.operands])
    return [known[operand].tolist() for operand in block.terminator.operands]


@pytest.mark.parametrize("seed", range(4))
def test_canonicalization_keeps_every_lane(seed):
    rng, removed = random.Random(seed), 0
    arguments = [np.arange(6).reshape(2, 3), np.array(10), np.array(11)]
    for _ in range(40):
        function = builders.function("f", [vector_of(2, 3), ir.i32, ir.i32])
        with builders.inside(function):
            table = arith.ConstantOp(ir.DenseElementsAttr(vector_of(3, 2), list(range(20, 26)))).result
            values = [*function.body.entry.arguments, builders.constant(ir.i32, 30), table]
            for _ in range(14):
                values.append(add_random_op(rng, values))
            func.ReturnOp(values[5:])
        function.attributes["function_type"] = ir.TypeAttr(
            ir.FunctionType(function.function_type.inputs, [value.type for value in values[5:]])
        )
        ir.verify(function)
        expected, before = evaluate(function, arguments), len(function.body.entry.operations)
        canonicalize(function)
        ir.verify(function)
        assert evaluate(function, arguments) == expected
        removed += before - len(function.body.entry.operations)
    assert removed > 80


def program(line):
    return f"""func.func @f() {{
      %i = arith.constant 0 : index
      %x = arith.constant 1.0 : f32
      %z = arith.constant dense<1.0> : vector<f32>
      %v = arith.constant dense<1.0> : vector<4xf32>
      %w = arith.constant dense<1.0> : vector<2x4xf32>
      %m = arith.constant dense<true> : vector<4xi1>
      %d = arith.constant dense<1> : vector<4xi32>
      %b = memref.alloca() : memref<8x8xf32>
      %s = memref.transpose %b (i, j) -> (j, i) : memref<8x8xf32> to !strided
      {line}
      return
    }}""".replace("!strided", "memref<8x8xf32, strided<[1, 8]>>")


def lower(text):
    return subprocess.run(
        ["ods-opt", "--convert-to-llvm", "--split-input-file"], input=text, capture_output=True, text=True
    )


def test_fma_takes_any_rank():
    module = """func.func @f() -> vector<2x2xf32> {
      %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
      %r = vector.fma %a, %a, %a : vector<2x2xf32>
      return %r : vector<2x2xf32>
    }"""
    assert Interpreter(ir.parse_module(module)).call("f").tolist() == [[2, 6], [12, 20]]
    assert np.ravel(Interpreter(ir.parse_module(lower(module).stdout)).call("f")).tolist() == [2, 6, 12, 20]


def test_a_run_imports_only_the_hooks_that_its_ops_need():
    script = f"""
import sys
from odsgen import ir
ir.verify(ir.parse_module({program("vector.store %v, %b[%i, %i] : memref<8x8xf32>, vector<4xf32>")!r}))
print(*sorted(name.rpartition(".")[2] for name in sys.modules if name.startswith("odsc.dialects.vector.")))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["lanes", "memory", "types"]
