"""Run these with the package installed."""

from functools import partial

import jax
import ml_dtypes
import numpy as np
import pytest
from power_difference import power_difference

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen import ir

DTYPES = [ml_dtypes.bfloat16, np.float16, np.float32, np.float64, np.int32, np.int64, np.complex64, np.complex128]


def after(passes, text):
    module = ir.parse_module(text)
    PassManager.parse(f"builtin.module({passes})").run(module)
    return str(module)


def program(element="f32", exponent="3.0"):
    type = f"tensor<4x{element}>"
    return f"""func.func @main(%x: {type}, %y: {type}) -> {type} {{
      %pow = stablehlo.constant dense<{exponent}> : {type}
      %0 = stablehlo.subtract %x, %y : {type}
      %1 = stablehlo.power %0, %pow : {type}
      return %1 : {type}
    }}"""


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("pow", [3, np.array([0, 1, 2])], ids=["constant", "array"])
def test_every_type(dtype, pow):
    x, y = np.array([[5, 1, 4], [-2, 3, 9]]), np.array([2, 3, 6])
    if np.dtype(dtype).kind == "c":
        x = x + 1j
    result = power_difference(x.astype(dtype), y.astype(dtype), pow)
    assert result.dtype == dtype
    np.testing.assert_allclose(result.astype(complex), (x - y) ** pow, 1e-6)


def test_general_exponents_follow_the_c_library():
    sizes = np.float16([0, 0.5, 1, 2, 2.5, 3, 6e4, np.inf])
    base, pow = np.meshgrid(*[np.concatenate([sizes, -sizes, [np.nan]], dtype=np.float16)] * 2)
    with np.errstate(all="ignore"):
        wanted = (base.astype(float) ** pow).astype(np.float16)
    result = power_difference(base, 0, pow)
    np.testing.assert_allclose(result, wanted, 1e-3)
    np.testing.assert_array_equal(np.signbit(result[wanted == 0]), np.signbit(wanted[wanted == 0]))


@pytest.mark.parametrize("pow", [3, 2.5])
def test_mean_relative_error(pow):
    x, y = np.random.default_rng(0).random((2, 10_000), np.float32)
    x += np.float32(pow != 3)
    assert np.mean(abs(power_difference(x, y, pow) / (x.astype(float) - y) ** pow - 1)) < 5.9e-6


def test_integers_to_a_fraction_give_floats():
    assert power_difference(np.int32([5, 10]), np.int32(1), 0.5).tolist() == [2, 3]


def test_from_jax_with_the_exponent_as_an_operand_or_an_option():
    def function(x, y):
        call = jax.ffi.ffi_call("power_difference", jax.ShapeDtypeStruct(x.shape, x.dtype))
        return power_difference(x, y, 3) + call(x, y, pow=np.int64(2))

    x, y = np.float32([[3, 4], [5, 6]]), np.float32([1, 1])
    assert odsc.jax.jit(function)(x, y).tolist() == [[12, 36], [80, 150]]
    module = ir.parse_module(jax.jit(function).lower(x, y).as_text())
    assert Interpreter(module).call("main", x, y).tolist() == [[12, 36], [80, 150]]


def test_lists():
    assert power_difference([3.0, 5.0], (1, 2), [2, 3]).tolist() == [4, 27]
    assert odsc.jax.jit(lambda x: power_difference([x, 2 * x], [1, 2], 2))(3.0).tolist() == [4, 16]


TRANSFORMATIONS = {
    "grad": lambda f: jax.grad(lambda *operands: f(*operands).sum(), (0, 1, 2)),
    "vmap": lambda f: jax.vmap(f, (1, 0, None)),
    "vmap of grad": lambda f: jax.vmap(jax.grad(lambda *operands: f(*operands).sum()), (0, None, None)),
    "hessian": lambda f: jax.hessian(lambda *operands: f(*operands).sum(), 1),
}


@pytest.mark.parametrize("outer", [lambda f: f, odsc.jax.jit], ids=["bare", "compiled"])
@pytest.mark.parametrize("name", TRANSFORMATIONS)
def test_transformations_agree_with_plain_jax(name, outer):
    transform, arguments = TRANSFORMATIONS[name], (np.float32([[3, 4], [5, 7]]), np.float32([1, 2]), 2.5)
    wanted = jax.jit(transform(lambda x, y, pow: (x - y) ** pow))(*arguments)
    jax.tree.map(partial(np.testing.assert_allclose, rtol=1e-5), outer(transform(power_difference))(*arguments), wanted)


def test_the_slope_at_a_base_that_is_negative_or_zero():
    x, pow = np.float32([-1, 1, 1]), np.float32([3, 2, 0])
    assert jax.jvp(lambda x: power_difference(x, 1, pow), [x], [np.ones_like(x)])[1].tolist() == [12, 0, 0]


def test_a_whole_exponent_is_multiplied_out_in_a_gradient_too():
    text = jax.jit(jax.value_and_grad(lambda x: power_difference(x, 1, 3).sum())).lower(np.ones(40)).as_text()
    assert text.count("@power_difference") == 2
    assert "math.powf" not in after("stablehlo-compile", text)


def test_the_interpreter_agrees_on_negative_powers_of_integers():
    text, arguments = after("stablehlo-simplify", program("i32", "-3")), (np.int32([0, 1, 2, 3]), np.int32([1] * 4))
    assert Interpreter(ir.parse_module(text)).call("main", *arguments).tolist() == [-1, 0, 1, 0]
    assert odsc.compile(text).main(*arguments).tolist() == [-1, 0, 1, 0]


def test_the_pattern_fuses_only_types_with_a_kernel():
    assert "power_difference.compute %arg0, %arg1, %cst" in after("stablehlo-simplify", program())
    assert "stablehlo.power" in after("stablehlo-simplify", program("ui8", "3"))


@pytest.mark.parametrize(
    ("element", "exponent", "cpu", "calls"),
    [
        ("f16", "3.0", "haswell", []),
        ("f16", "2.5", "haswell", ["log"]),
        ("f16", "2.5", "x86-64", ["powf"]),
        ("f32", "2.5", "haswell", ["powf"]),
    ],
)
def test_the_most_specific_kernel_wins(element, exponent, cpu, calls):
    lowered = after(f"stablehlo-compile{{target=x86_64-linux-gnu cpu={cpu}}}", program(element, exponent))
    assert [name for name in ("log", "powf") if f"math.{name}" in lowered] == calls


def test_a_type_with_no_kernel_lists_those_that_exist():
    with pytest.raises(ir.Diagnostic, match=r"no kernel for ui8.*general for bf16, f16, f32, f64, i32, i64, complex"):
        power_difference(np.uint8([1]), np.uint8([1]), 2)


def test_the_verifier():
    with pytest.raises(ir.Diagnostic, match=r"cannot broadcast the shapes \[\[2\], \[3\], \[2\]\]"):
        ir.parse_module("""func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
          %0 = power_difference.compute %x, %y, %x : (tensor<2xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<2xf32>
          return }""")
