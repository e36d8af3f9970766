"""Seeded random vector ops of any rank, compiled and compared with NumPy."""

import itertools
import subprocess

import numpy as np
import pytest

import odsc

ELEMENTS = {"float32": "f32", "float16": "f16", "int32": "i32", "int8": "i8", "bool": "i1"}
KINDS = {
    "float32": {"add": np.add, "mul": np.multiply, "maxnumf": np.fmax, "minimumf": np.minimum},
    "int32": {"add": np.add, "xor": np.bitwise_xor, "and": np.bitwise_and, "minsi": np.minimum, "maxsi": np.maximum},
}


def spelled(array, container="vector"):
    if isinstance(array, np.generic):
        return ELEMENTS[array.dtype.name]
    return f"{container}<{''.join(f'{size}x' for size in array.shape)}{ELEMENTS[array.dtype.name]}>"


def listed(numbers):
    return f"[{', '.join(map(str, numbers))}]"


def affine_map(count, results):
    return f"affine_map<({', '.join(f'd{dim}' for dim in range(count))}) -> ({', '.join(results)})>"


class Case:
    """A function whose inputs arrive in memory, so that nothing folds. A NumPy scalar stands for a scalar."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.parameters, self.arguments, self.lines, self.checks = [], [], [], []

    def number(self, low, high):
        return int(self.random.integers(low, high + 1))

    def choice(self, options):
        return list(options)[self.number(0, len(options) - 1)]

    def shape(self, least_rank=0, most_rank=3):
        return [self.number(1, 4) for _ in range(self.number(least_rank, most_rank))]

    def array(self, shape, dtype="float32"):
        return np.array(self.random.integers(0 if dtype == "bool" else -3, 2 if dtype == "bool" else 4, shape), dtype)

    def argument(self, value, type):
        self.arguments.append(value)
        self.parameters.append(f"%a{len(self.arguments)}: {type}")
        return f"%a{len(self.arguments)}"

    def index(self, number):
        return self.argument(number, "index")

    def op(self, text, results=""):
        self.lines.append(f"%v{len(self.lines)}{results} = {text}")
        return f"%v{len(self.lines) - 1}"

    def access(self, value):
        buffer = spelled(np.asarray(value), "memref")
        where = self.argument(np.array(value), buffer) + listed(["%c0"] * value.ndim)
        return (
            ("memref", where, buffer)
            if isinstance(value, np.generic)
            else ("vector", where, f"{buffer}, {spelled(value)}")
        )

    def given(self, value):
        return self.op("{}.load {} : {}".format(*self.access(value)))

    def expect(self, name, value):
        dialect, where, types = self.access(value)
        self.arguments[-1][...] = ~value if value.dtype == bool else 99
        self.lines.append(f"{dialect}.store {name}, {where} : {types}")
        self.checks.append((self.arguments[-1], value))

    def mask(self, shape):
        """Its name and its lanes."""
        lanes, source = self.array(shape, "bool"), self.choice(["memory", "create_mask", "constant_mask"])
        if source == "memory" or not shape:
            return self.given(lanes), lanes
        bounds = [self.number(-1 if source == "create_mask" else 1, size + (source == "create_mask")) for size in shape]
        lanes = np.all([along < bound for along, bound in zip(np.indices(shape), bounds, strict=True)], axis=0)
        operands = ", ".join(map(self.index, bounds)) if source == "create_mask" else listed(bounds)
        return self.op(f"vector.{source} {operands} : {spelled(lanes)}"), lanes

    def maybe_masked(self, text, shape, result):
        """The name of the result, and the lanes that are on."""
        if self.number(0, 1) or not len(shape):
            return self.op(text), np.ones(shape, bool)
        mask, lanes = self.mask(list(shape))
        return self.op(f"vector.mask {mask} {{ {text} }} : {spelled(lanes)} -> {spelled(result)}"), lanes

    def function(self, name):
        body = "\n".join(["%c0 = arith.constant 0 : index", *self.lines, "return"])
        return f"func.func @{name}({', '.join(self.parameters)}) {{\n{body}\n}}\n"


def transfer(case, is_read):
    dtype, rank = case.choice(["float32", "int8", "bool"]), case.number(0, 3)
    step = case.choice([1, 1, 2]) if rank else 1
    sizes = [case.number(2, 5) for _ in range(rank)]
    base = case.array([size * step for size in sizes], dtype)[(*[slice(None, None, step)] * rank, ...)]
    base_type = f"memref<{'?x' * rank}{ELEMENTS[dtype]}{f', strided<{listed(chr(63) * rank)}>' if step > 1 else ''}>"
    dims = list(case.random.permutation(rank)[: case.number(0, rank)])
    if is_read and case.number(0, 2) == 0:
        dims.insert(case.number(0, len(dims)), None)
    shape = [case.number(1, 4) for _ in dims]
    start = [case.number(-1, size) if dim in dims else case.number(0, size - 1) for dim, size in enumerate(sizes)]
    in_bounds = [dim is None or 0 <= start[dim] <= sizes[dim] - size for dim, size in zip(dims, shape, strict=True)]
    axes = [dims.index(dim) for dim in range(rank) if dim in dims]
    masked = case.choice(["no", "operand", "region"]) if axes else "no"
    mask, lanes = case.mask([shape[axis] for axis in axes]) if masked != "no" else (None, None)
    value, padding, after = case.array(shape, dtype), case.array([], dtype)[()], base.copy()
    read, passed = np.full(shape, padding), value.copy()
    for point in np.ndindex(*shape):
        at = tuple(first + (point[dims.index(dim)] if dim in dims else 0) for dim, first in enumerate(start))
        if mask is None or lanes[tuple(point[axis] for axis in axes)]:
            if all(0 <= index < size for index, size in zip(at, sizes, strict=True)):
                read[point], after[at] = base[at], value[point]
            passed[point] = read[point]
    where = case.argument(base, base_type) + listed(map(case.index, start))
    layout = affine_map(rank, ["0" if dim is None else f"d{dim}" for dim in dims])
    tail = (
        f"{f', {mask}' * (masked == 'operand')} {{permutation_map = {layout}, in_bounds = {listed(in_bounds).lower()}}}"
    )
    if not is_read:
        text = f"vector.transfer_write {case.given(value)}, {where}{tail} : {spelled(value)}, {base_type}"
        case.lines.append(f"vector.mask {mask} {{ {text} }} : {spelled(lanes)}" if masked == "region" else text)
        case.checks.append((base, after))
        return
    text = f"vector.transfer_read {where}, {case.given(padding)}{tail} : {base_type}, {spelled(read)}"
    if masked == "region":
        passthru = case.choice(["", f", {case.given(value)}"])
        text = f"vector.mask {mask}{passthru} {{ {text} }} : {spelled(lanes)} -> {spelled(read)}"
        read = passed if passthru else read
    case.expect(case.op(text), read)


def transfer_read(case):
    transfer(case, is_read=True)


def transfer_write(case):
    transfer(case, is_read=False)


def transpose_and_broadcast(case):
    x = case.array(case.shape(1), case.choice(ELEMENTS))
    order = case.random.permutation(x.ndim)
    y = x.transpose(order)
    z = np.broadcast_to(y, [*case.shape(0, 1), *(3 if size == 1 else size for size in y.shape)])
    turned = case.op(f"vector.transpose {case.given(x)}, {listed(order)} : {spelled(x)} to {spelled(y)}")
    wide = case.op(f"vector.broadcast {turned} : {spelled(y)} to {spelled(z)}")
    case.expect(case.op(f"vector.shape_cast {wide} : {spelled(z)} to {spelled(z.reshape(1, -1))}"), z.reshape(1, -1))


def extract_and_insert(case):
    x = case.array(case.shape())
    at = tuple(case.number(0, size - 1) for size in x.shape[: case.number(0, x.ndim)])
    position, whole = listed(case.index(each) if case.number(0, 1) else each for each in at), case.given(x)
    case.expect(case.op(f"vector.extract {whole}{position} : {spelled(x[at])} from {spelled(x)}"), x[at])
    y, part = x.copy(), x[at] + np.float32(10)
    y[at] = part
    case.expect(case.op(f"vector.insert {case.given(part)}, {whole}{position} : {spelled(part)} into {spelled(x)}"), y)


def strided_slices(case):
    x = case.array(case.shape(1))
    offsets = [case.number(0, size - 1) for size in x.shape]
    sizes = [case.number(1, size - offset) for size, offset in zip(x.shape, offsets, strict=True)]
    window, rank = tuple(map(slice, offsets, np.add(offsets, sizes))), case.number(1, x.ndim)
    taken, whole = x[window[:rank]], case.given(x)
    where = f"offsets = {offsets[:rank]}, sizes = {sizes[:rank]}, strides = {[1] * rank}"
    case.expect(case.op(f"vector.extract_strided_slice {whole} {{{where}}} : {spelled(x)} to {spelled(taken)}"), taken)
    y, part = x.copy(), case.array(sizes[-rank:]) + 10
    y[(*offsets[:-rank], *window[-rank:])] = part
    where, types = f"offsets = {offsets}, strides = {[1] * rank}", f"{spelled(part)} into {spelled(x)}"
    case.expect(case.op(f"vector.insert_strided_slice {case.given(part)}, {whole} {{{where}}} : {types}"), y)


def shuffles(case):
    x = case.array(case.shape())
    y = case.array(x.shape)
    operands, rows = f"{case.given(x)}, {case.given(y)}", np.concatenate(np.atleast_1d(x, y))
    order = case.random.integers(0, len(rows), 3)
    case.expect(case.op(f"vector.shuffle {operands} {listed(order)} : {spelled(x)}, {spelled(y)}"), rows[order])
    woven = np.stack([x, y], -1).reshape(*x.shape[:-1], -1)
    case.expect(both := case.op(f"vector.interleave {operands} : {spelled(x)} -> {spelled(woven)}"), woven)
    halves = case.op(f"vector.deinterleave {both} : {spelled(woven)} -> {spelled(np.atleast_1d(x))}", ":2")
    case.expect(f"{halves}#1", np.atleast_1d(y))


def reduced(combine, acc, terms, lanes, kept):
    total = np.array(acc)
    for point in zip(*np.nonzero(lanes), strict=True):
        at = tuple(point[axis] for axis in kept)
        total[at] = combine(total[at], terms[point])
    return total[()]


def reductions(case):
    dtype = case.choice(KINDS)
    kind, combine = case.choice(KINDS[dtype].items())
    x = case.array([2, 300] if case.number(0, 9) == 0 and kind != "mul" else case.shape(1), dtype)
    kept = [axis for axis in range(x.ndim) if case.number(0, 1)]
    acc, dims = case.array([x.shape[axis] for axis in kept], dtype)[()], sorted({*range(x.ndim)} - {*kept})
    text = (
        f"vector.multi_reduction <{kind}>, {case.given(x)}, {case.given(acc)} {dims} : {spelled(x)} to {spelled(acc)}"
    )
    if x.ndim == 1 and not kept:
        text = f"vector.reduction <{kind}>, {case.given(x)}, {case.given(acc)} : {spelled(x)} into {spelled(acc)}"
    name, lanes = case.maybe_masked(text, x.shape, acc)
    case.expect(name, reduced(combine, acc, x, lanes, kept))


def scan(case):
    dtype = case.choice(KINDS)
    (kind, combine), x, inclusive = (
        case.choice(KINDS[dtype].items()),
        case.array(case.shape(1), dtype),
        case.number(0, 1),
    )
    axis = case.number(0, x.ndim - 1)
    initial = case.array(np.delete(x.shape, axis), dtype)
    terms = x if inclusive else np.delete(np.insert(x, 0, initial, axis), -1, axis)
    totals = combine.accumulate(terms, axis, dtype=dtype)
    options = f"inclusive = {['false', 'true'][inclusive]}, reduction_dim = {axis}"
    operands = f"{case.given(x)}, {case.given(initial)}"
    name = case.op(f"vector.scan <{kind}>, {operands} {{{options}}} : {spelled(x)}, {spelled(initial)}", ":2")
    case.expect(f"{name}#0", totals)
    case.expect(f"{name}#1", np.array(totals.take(-1, axis)))


def contract(case):
    narrow, dtype = case.choice([("float32", "float32"), ("float16", "float32"), ("int8", "int32")])
    kind, combine = case.choice([each for each in KINDS[dtype].items() if each[0] != "mul"])
    loops = list(case.random.permutation(list(case.choice(["k", "kl", "mk", "mnk", "bmnk", "mnkl"]))))
    shape = [case.number(1, 3) for _ in loops]
    axes = [
        [axis for axis in case.random.permutation(len(loops)) if loops[axis] in own] for own in ("bmkl", "bnkl", "bmn")
    ]
    lhs, rhs, acc = (case.array([shape[axis] for axis in own], narrow) for own in axes)
    acc = acc.astype(dtype)[()]
    terms = np.einsum(lhs.astype(dtype), axes[0], rhs.astype(dtype), axes[1], range(len(loops)))
    maps = listed(affine_map(len(loops), [f"d{axis}" for axis in own]) for own in axes)
    iterators = listed('"reduction"' if loop in "kl" else '"parallel"' for loop in loops)
    options = f"indexing_maps = {maps}, iterator_types = {iterators}, kind = #vector.kind<{kind}>"
    operands, types = ", ".join(map(case.given, (lhs, rhs, acc))), f"{spelled(lhs)}, {spelled(rhs)} into {spelled(acc)}"
    name, lanes = case.maybe_masked(f"vector.contract {{{options}}} {operands} : {types}", shape, acc)
    case.expect(name, reduced(combine, acc, terms, lanes, axes[2]))


def outer_product(case):
    dtype = case.choice(KINDS)
    kind, combine = case.choice(KINDS[dtype].items())
    lhs, rhs = case.array(case.shape(1, 1), dtype), case.array(case.shape(0, 1), dtype)[()]
    product, operands = np.multiply.outer(lhs, rhs), f"{case.given(lhs)}, {case.given(rhs)}"
    acc, types = case.array(product.shape, dtype), f"{spelled(lhs)}, {spelled(rhs)}"
    case.expect(case.op(f"vector.outerproduct {operands} : {types}"), product)
    text = f"vector.outerproduct {operands}, {case.given(acc)} {{kind = #vector.kind<{kind}>}} : {types}"
    name, lanes = case.maybe_masked(text, acc.shape, acc)
    case.expect(name, np.where(lanes, combine(acc, product), acc))


def masked_accesses(case):
    x = case.array(case.shape(1, 2))
    (mask, lanes), value, step = case.mask(list(x.shape)), case.given(x), case.choice([1, 3])
    type, types = f"memref<5x20xf32, strided<[{20 * step}, {step}]>>", f"{spelled(lanes)}, {spelled(x)}"
    distances = case.random.permutation(18)[: x.size].reshape(x.shape).astype("int8")
    rows, columns = np.indices(x.shape if x.ndim == 2 else (1, *x.shape)).reshape(2, *x.shape)
    forms = [
        ("maskedload", "maskedstore", "", types, (1 + rows, 2 + columns)),
        ("gather", "scatter", f"[{case.given(distances)}]", f"{spelled(distances)}, {types}", (1, 2 + distances)),
        ("expandload", "compressstore", "", types, (1, 1 + np.cumsum(lanes))),
    ]
    for read, write, extra, listed_types, (row, column) in forms[: 4 - x.ndim]:
        base = (case.array([5, 20 * step]) + 10)[:, ::step]
        operands = f"{case.argument(base, type)}[{case.index(1)}, {case.index(2)}]{extra}, {mask}, {value}"
        loaded = case.op(f"vector.{read} {operands} : {type}, {listed_types} into {spelled(x)}")
        case.expect(loaded, np.where(lanes, base[row, column], x))
        case.lines.append(f"vector.{write} {operands} : {type}, {listed_types}")
        after = base.copy()
        after[np.broadcast_to(row, x.shape)[lanes], column[lanes]] = x[lanes]
        case.checks.append((base, after))


FAMILIES = {
    **dict.fromkeys((transfer_read, transfer_write, reductions, contract), 24),
    **dict.fromkeys((transpose_and_broadcast, extract_and_insert, strided_slices, shuffles), 8),
    **dict.fromkeys((scan, outer_product, masked_accesses), 8),
}


def cases_of(family, count):
    cases = {f"{family.__name__}{seed}": Case(seed) for seed in range(count)}
    for case in cases.values():
        family(case)
    return cases


def source(cases):
    return "".join(case.function(name) for name, case in cases)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_agrees_with_numpy(family):
    cases = cases_of(family, FAMILIES[family])
    program = odsc.compile(source(cases.items()))
    for name, case in cases.items():
        program[name](*case.arguments)
        for got, expected in case.checks:
            np.testing.assert_array_equal(got, expected, case.function(name))


@pytest.mark.parametrize("cpu", ["x86-64", "znver3", "sapphirerapids", "neoverse-v2"])
def test_each_kind_of_cpu_takes_them(tmp_path, cpu):
    triple = f"{'aarch64' if cpu.startswith('neoverse') else 'x86_64'}-linux-gnu"
    text = source(itertools.chain.from_iterable(cases_of(family, 2).items() for family in FAMILIES))
    command = ["odsc", "build", "-", "--target", triple, "--cpu", cpu, "-o", tmp_path / "all.o"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_memref_of_vectors_is_padded_by_whole_elements():
    program = odsc.compile("""func.func @f(%a: memref<3x2xf32>, %b: memref<3x2xf32>, %i: index) {
      %c0 = arith.constant 0 : index
      %pad = arith.constant dense<[8.0, 9.0]> : vector<2xf32>
      %from = vector.type_cast %a : memref<3x2xf32> to memref<3xvector<2xf32>>
      %into = vector.type_cast %b : memref<3x2xf32> to memref<3xvector<2xf32>>
      %v = vector.transfer_read %from[%i], %pad : memref<3xvector<2xf32>>, vector<4x2xf32>
      vector.transfer_write %v, %into[%c0] : vector<4x2xf32>, memref<3xvector<2xf32>>
      return
    }""")
    a, b = np.arange(6, dtype="f").reshape(3, 2), np.zeros((4, 2), "f")
    program.f(a, b[:3], 1)
    assert b.tolist() == [[2, 3], [4, 5], [8, 9], [0, 0]]


def test_a_type_cast_needs_no_alignment():
    program = odsc.compile("""func.func @f(%a: memref<4x4xf32>) {
      %whole = vector.type_cast %a : memref<4x4xf32> to memref<vector<4x4xf32>>
      %v = memref.load %whole[] : memref<vector<4x4xf32>>
      %t = vector.transpose %v, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
      memref.store %t, %whole[] : memref<vector<4x4xf32>>
      return
    }""")
    for start in (0, 1):
        a = np.arange(17, dtype="f")[start : start + 16].reshape(4, 4)
        expected = a.T.copy()
        program.f(a)
        np.testing.assert_array_equal(a, expected)


def test_a_loop_carries_a_tile_of_any_size():
    text = """func.func @f(%a: memref<3x5xf32>, %n: index) -> index {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %tile = vector.load %a[%c0, %c0] : memref<3x5xf32>, vector<3x5xf32>
      %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %tile, %last = %c0, %y = %tile)
          -> (vector<3x5xf32>, index, vector<3x5xf32>) {
        %sum = arith.addf %x, %y : vector<3x5xf32>
        scf.yield %y, %i, %sum : vector<3x5xf32>, index, vector<3x5xf32>
      }
      vector.store %r#2, %a[%c0, %c0] : memref<3x5xf32>, vector<3x5xf32>
      return %r#1 : index
    }"""
    a = np.arange(15, dtype="f").reshape(3, 5)
    assert odsc.compile(text).f(a, 4) == 3
    assert a.ravel().tolist() == list(range(0, 120, 8))
    unrolled = subprocess.check_output(["ods-opt", "--vector-unroll"], input=text, text=True)
    assert "-> (vector<16xf32>, index, vector<16xf32>)" in unrolled


def test_narrow_lanes_lie_where_single_elements_do():
    program = odsc.compile("""func.func @f(%x: i4) -> (i4, i4) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %a = memref.alloca() : memref<3xi4>
      %v = arith.constant dense<[[1, -2, 3]]> : vector<1x3xi4>
      %all = vector.constant_mask [1, 3] : vector<1x3xi1>
      vector.maskedstore %a[%c0], %all, %v : memref<3xi4>, vector<1x3xi1>, vector<1x3xi4>
      %second = memref.load %a[%c1] : memref<3xi4>
      memref.store %x, %a[%c1] : memref<3xi4>
      %mask = arith.constant dense<[[true, false, true]]> : vector<1x3xi1>
      %w = vector.expandload %a[%c0], %mask, %v : memref<3xi4>, vector<1x3xi1>, vector<1x3xi4> into vector<1x3xi4>
      %third = vector.extract %w[0, 2] : i4 from vector<1x3xi4>
      return %second, %third : i4, i4
    }""")
    assert program.f(-7) == (-2, -7)
