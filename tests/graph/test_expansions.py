"""The ops that are written in terms of others, compiled and interpreted, against XLA or NumPy."""

import math

import numpy as np
import pytest

import odsc
from odsc.extend import tensor_type
from odsc.interpreter import Interpreter
from odsgen import ir
from odsgen.diagnostics import Diagnostic
from tests.graph.peers import expect, expect_as_jax, expect_as_xla, jax, normal, program

fft = jax.numpy.fft


# One matrix, a prime's matrix, two and three factors, a convolution, and a convolution inside a factor.
@pytest.mark.parametrize("length", [1, 6, 37, 35, 1024, 101, 2 * 103])
def test_transforms_of_any_length(length):
    expect_as_jax(lambda x: (fft.fft(x), fft.ifft(x)), normal((2, length), np.complex128), tolerance=2e-15)


@pytest.mark.parametrize("shape", [(1,), (2,), (9,), (2, 3, 40), (2, 3, 4, 5)], ids=str)
def test_real_transforms(shape):
    axes, lengths = range(len(shape))[-3:], shape[-3:]
    spectrum = normal((*shape[:-1], shape[-1] // 2 + 1), np.complex64)

    def both(x, z):
        return fft.rfftn(x, axes=axes), fft.irfftn(z, lengths, axes)

    expect_as_jax(both, normal(shape), spectrum, tolerance=1e-6)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float16, 2e-3), (np.float32, 1e-6), (np.complex128, 1e-15)])
def test_cholesky_reads_one_triangle(dtype, tolerance):
    x = normal((2, 5, 5), dtype).astype(np.result_type(dtype, float))
    a = (x @ x.conj().mT + 5 * np.eye(5)).astype(dtype)
    lower, junk = np.linalg.cholesky(a.astype(x.dtype)).astype(dtype), np.triu(np.full_like(a, np.nan), 1)
    arguments = a + junk, a + junk.mT
    body = "%0 = stablehlo.cholesky %a, lower = true : !a\n%1 = stablehlo.cholesky %b, lower = false : !b"
    text = program(arguments, body, [tensor_type(a.shape, dtype)] * 2)
    expect(text, arguments, [lower, lower.conj().mT], tolerance)


def test_cholesky_of_what_is_not_positive_definite_is_nan():
    a = np.float32([[[4, 2], [2, 10]], [[1, 2], [2, 1]], [[1, 1], [1, 1]]])
    wanted = np.float32([[[2, 0], [1, 3]], *[np.full((2, 2), np.nan)] * 2])
    expect(program([a], "%0 = stablehlo.cholesky %a, lower = true : !a", ["3x2x2xf32"]), [a], [wanted])


@pytest.mark.parametrize("transpose", ["NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"])
def test_triangular_solve(transpose):
    arguments = (
        normal((2, 4, 4), np.complex128) + 3 * np.eye(4),
        *(normal(it, complex) for it in [(2, 4, 3), (2, 3, 4)]),
    )
    forms = [("b", "true", "true", "false"), ("b", "true", "false", "true")]
    forms += [("c", "false", "true", "true"), ("c", "false", "false", "false")]
    lines = [
        f"""%{n} = "stablehlo.triangular_solve"(%a, %{b}) {{left_side = {left}, lower = {lower}, unit_diagonal = {unit},
          transpose_a = #stablehlo<transpose {transpose}>}} : (!a, !{b}) -> !{b}"""
        for n, (b, left, lower, unit) in enumerate(forms)
    ]
    text = program(arguments, "\n".join(lines), ["2x4x3xcomplex<f64>"] * 2 + ["2x3x4xcomplex<f64>"] * 2)
    expect_as_xla(text, *arguments, tolerance=1e-14)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, 1e-5), (np.complex128, 1e-14)])
def test_jax_s_calls_to_lapack(dtype, tolerance):
    def calls(a, b):
        factor = jax.numpy.linalg.cholesky(a @ a.conj().mT + np.eye(4, dtype=dtype))
        solved = jax.lax.linalg.triangular_solve(factor, b.mT, lower=True, transpose_a=True, conjugate_a=True)
        return factor, solved, jax.numpy.linalg.solve(a, b), jax.lax.linalg.lu(b), jax.lax.linalg.lu(b.mT)

    expect_as_jax(calls, normal((2, 4, 4), dtype), normal((2, 4, 3), dtype, seed=1), tolerance=tolerance)


def test_lapack_reports_the_first_step_that_fails():
    a = np.float32([[4, 2, 4], [2, 1, 2], [4, 2, 4]])
    body = """%factor, %0 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {mhlo.backend_config = {uplo = 85 : ui8}}
        : (!a) -> (!a, !r0)
      %1, %2, %3 = stablehlo.custom_call @lapack_sgetrf_ffi(%a) : (!a) -> (!a, !r2, !r3)"""
    wanted = np.int32(2), np.float32([[4, 2, 4], [0.5, 0, 0], [1, 0, 0]]), np.int32([1, 2, 3]), np.int32(2)
    expect(program([a], body, ["i32", "3x3xf32", "3xi32", "i32"]), [a], wanted)


def test_xla_s_stand_ins_for_ops():
    x = np.float32([0.5, -1, 2])
    body = """%x = stablehlo.custom_call @Sharding(%a) {mhlo.sharding = "{replicated}"} : (!a) -> !a
      %y = stablehlo.custom_call @mhlo.erf(%x) : (!a) -> !a
      %0, %1 = stablehlo.custom_call @mhlo.topk(%y) {mhlo.attributes = {k = 2}} : (!a) -> (!r0, !r1)"""
    wanted = np.float32([math.erf(2), math.erf(0.5)]), np.int32([2, 0])
    expect(program([x], body, ["2xf32", "2xi32"]), [x], wanted, 1e-6)


@pytest.mark.parametrize(("algorithm", "words"), [("THREE_FRY", 2), ("PHILOX", 3), ("DEFAULT", 2)])
@pytest.mark.parametrize("outputs", [("ui32", "3x5x3xui32"), ("3x2x3xui8", "5xui64")], ids=" ".join)
def test_random_bits_are_xla_s(algorithm, words, outputs):
    state = np.uint64([0x123456789ABCDEF, 2**64 - 2, 7][:words])  # the counter's lower half overflows
    body = f"""%0, %1 = stablehlo.rng_bit_generator %a, algorithm = {algorithm} : (!a) -> (!a, !r1)
      %2, %3 = stablehlo.rng_bit_generator %0, algorithm = {algorithm} : (!a) -> (!a, !r3)"""
    expect_as_xla(program([state], body, [it for each in outputs for it in (f"{words}xui64", each)]), state)


def test_batch_norms():
    arguments = normal((3, 4, 5)), normal((4,)), normal((4,), seed=1), normal((3, 4, 5), seed=2)
    options = "{epsilon = 0.01 : f32, feature_index = 1}"
    body = f"""%0, %1, %2 = "stablehlo.batch_norm_training"(%a, %b, %c) {options} : (!a, !b, !b) -> (!a, !b, !b)
      %3 = "stablehlo.batch_norm_inference"(%d, %b, %c, %1, %2) {options} : (!a, !b, !b, !b, !b) -> !a
      %4, %5, %6 = "stablehlo.batch_norm_grad"(%a, %b, %1, %2, %d) {options} : (!a, !b, !b, !b, !a) -> (!a, !b, !b)"""
    whole, vector = "3x4x5xf32", "4xf32"
    text = program(arguments, body, [whole, vector, vector, whole, whole, vector, vector])
    expect_as_xla(text, *arguments, tolerance=2e-6)


A, B, C = np.arange(6, dtype=np.int32).reshape(2, 3), np.int32([5, -1, 2]), np.int32([1, 0])
SHORTHANDS = {
    "chlo.broadcast_subtract %a, %b : (!a, !b) -> !r0": A - B,
    "chlo.broadcast_maximum %c, %a {broadcast_dimensions = array<i64: 0>} : (!c, !a) -> !r0": np.maximum(C[:, None], A),
    "chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction LT>} : (!a, !b) -> !r0": A < B,
    "chlo.constant dense<[1, 2]> : tensor<2xi32>": np.int32([1, 2]),
    '"chlo.constant_like"(%a) {value = 2.5 : f32} : (!a) -> !r0': np.full((2, 3), 2.5, np.float32),
    "stablehlo.broadcast %b, sizes = [2] : (!b) -> !r0": np.stack([B, B]),
    "stablehlo.get_dimension_size %a, dim = 1 : (!a) -> !r0": np.int32(3),
    "stablehlo.dot %a, %b : (!a, !b) -> !r0": A @ B,
    "stablehlo.dot %c, %a : (!c, !a) -> !r0": C @ A,
    'stablehlo.einsum %a, %a, config = "ij,kj->kji" : (!a, !a) -> !r0': np.einsum("ij,kj->kji", A, A),
    'stablehlo.einsum %a, %b, config = "ij,k->k" : (!a, !b) -> !r0': 15 * B,
    'stablehlo.einsum %c, %a, config = "i,ij" : (!c, !a) -> !r0': C @ A,
    'stablehlo.unary_einsum %a, config = "ij->j" : (!a) -> !r0': A[0] + A[1],
    '"stablehlo.torch_index_select"(%a, %c) {dim = 1, batch_dims = 0} : (!a, !c) -> !r0': A[:, C],
    '"stablehlo.torch_index_select"(%a, %c) {dim = -1, batch_dims = 1} : (!a, !c) -> !r0': np.int32([1, 3]),
    "stablehlo.dynamic_reshape %a, %shape : (!a, tensor<2xindex>) -> !r0": A.reshape(3, 2),
    "stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xindex>) -> !r0": np.int32([[0, 1]] * 3),
    "stablehlo.dynamic_broadcast_in_dim %b, %shape, dims = [0] : (!b, tensor<2xindex>) -> !r0": np.stack([B, B], 1),
}


@pytest.mark.parametrize("line", SHORTHANDS)
def test_shorthands(line):
    wanted, shape = SHORTHANDS[line], "%shape = arith.constant dense<[3, 2]> : tensor<2xindex>"
    text = program([A, B, C], f"{shape}\n%0 = {line}", [tensor_type(wanted.shape, wanted.dtype)])
    expect(text, [A, B, C], [wanted])


def test_a_composite_is_its_decomposition_and_tuples_pass_through_calls():
    body = """%pair = stablehlo.tuple %a, %b : tuple<!a, !b>
      %0 = stablehlo.composite "my.second" %pair {decomposition = @second} : (tuple<!a, !b>) -> !b"""
    callee = """func.func private @second(%pair: tuple<!a, !b>) -> !b {
      %0 = stablehlo.get_tuple_element %pair[1] : (tuple<!a, !b>) -> !b
      %1 = stablehlo.negate %0 : !b
      return %1 : !b
    }"""
    expect(f"{program([A, B], body, ['3xi32'])}\n{callee}", [A, B], [-B])


@pytest.mark.parametrize(
    "square", ["stablehlo.multiply %x, %x : tensor<i32>", 'stablehlo.einsum %x, %x, config = ",->" : (!s, !s) -> !s']
)
def test_map(square):
    body = f"""%outside = stablehlo.get_dimension_size %a, dim = 1 : (!a) -> !s
    %0 = "stablehlo.map"(%a) ({{
    ^bb0(%x: !s):
      %ten = stablehlo.constant dense<10> : !s
      %square = {square}
      %inside = stablehlo.clamp %outside, %square, %ten : !s
      stablehlo.return %inside : !s
    }}) {{dimensions = array<i64: 0, 1>}} : (!a) -> !a"""
    expect(f"!s = tensor<i32>\n{program([A], body, ['2x3xi32'])}", [A], [np.clip(A * A, 3, 10)])


@pytest.mark.parametrize(("reverse", "sums"), [("false", [[1, 2, 4], [3, 7, 12]]), ("true", [[4, 4, 3], [12, 9, 5]])])
def test_scan(reverse, sums):
    body = f"""%0, %1 = chlo.scan(%a) inits (%b) dimension=1 attributes {{is_reverse = {reverse}}} {{
    ^bb0(%x: !b, %total: !b):
      %sum = stablehlo.add %x, %total : !b
      stablehlo.return %sum, %sum : !b, !b
    }} : (!a, !b) -> (!a, !b)"""
    expect(program([A, C], body, ["2x3xi32", "2xi32"]), [A, C], [np.int32(sums), np.int32([4, 12])])


def product(precision, components=1):
    return f"""%0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <
      lhs_precision_type = {precision}, rhs_precision_type = {precision}, accumulation_type = f32,
      lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = {components},
      allow_imprecise_accumulation = false> : (!a, !a) -> !r0"""


@pytest.mark.parametrize(
    ("precision", "products", "rounded"), [("bf16", 1, 1), ("tf32", 1, 1 + 2**-9), ("bf16", 6, 1 + 2**-9 + 2**-12)]
)
def test_an_algorithm_rounds_the_operands(precision, products, rounded):
    x = np.float32([1 + 2**-9 + 2**-12, 0])
    expect(program([x], product(precision, products), ["f32"]), [x], [np.float32(rounded**2)])


def tanh_within(accuracy):
    return f"%0 = stablehlo.tanh %a {{result_accuracy = #stablehlo.result_accuracy<{accuracy}>}} : !a"


@pytest.mark.parametrize("accuracy", ["mode = <HIGHEST>", "ulps = 1, mode = <TOLERANCE>"])
def test_an_accuracy_is_met(accuracy):
    x = normal((1000,))
    expect(program([x], tanh_within(accuracy), ["1000xf32"]), [x], [np.tanh(x.astype(float)).astype(np.float32)])


REFUSED = {
    "%0 = stablehlo.custom_call @lapack_dgetrf_ffi(%a) : (!a) -> !a": "lapack_dgetrf_ffi",
    tanh_within("ulps = 1, mode = <TOLERANCE>"): "stablehlo.tanh with a result_accuracy that cannot be promised",
    product("f8E4M3FN").replace("!r0", "tensor<f64>").replace("%0", "%s")
    + "\n%0 = stablehlo.broadcast %s, sizes = [2] : (tensor<f64>) -> !a": "stablehlo.dot_general with an algorithm",
    '%0 = stablehlo.einsum %a, %a, config = "i,j->ij" : (!a, !a) -> !a': "stablehlo.einsum without one letter for each",
    '%0 = "stablehlo.torch_index_select"(%a, %a) {dim = 0, batch_dims = 0} : (!a, !a) -> !a': "with types that do not",
}


@pytest.mark.parametrize("body", REFUSED, ids=REFUSED.values())
def test_what_cannot_be_honoured_is_named(body):
    x = np.ones(2)
    text = program([x], body, ["2xf64"])
    with pytest.raises(Diagnostic, match=REFUSED[body]):
        odsc.compile(text)
    with pytest.raises(Diagnostic, match=REFUSED[body]):
        Interpreter(ir.parse_module(text)).call("main", x)
