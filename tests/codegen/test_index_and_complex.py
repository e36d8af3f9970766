"""Every op of the index and complex dialects, compiled and compared with Python and NumPy."""

import itertools
import operator
import subprocess

import numpy as np
import pytest

import odsc
from ods_dialects import complex as complex_dialect
from ods_dialects import index as index_dialect
from odsgen.ir import Diagnostic


def unsigned(function):
    return lambda a, b: function(a % 2**64, b % 2**64)


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def ceiling(a, b):
    return -(-a // b)


INDEX = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "xor")},
    "and": operator.and_,
    "or": operator.or_,
    "maxs": max,
    "mins": min,
    "maxu": unsigned(max),
    "minu": unsigned(min),
    "divs": truncated,
    "rems": lambda a, b: a - b * truncated(a, b),
    "floordivs": operator.floordiv,
    "divu": unsigned(operator.floordiv),
    "remu": unsigned(operator.mod),
    "ceildivs": ceiling,
    "ceildivu": unsigned(ceiling),
    "shl": operator.lshift,
    "shrs": operator.rshift,
    "shru": unsigned(operator.rshift),
}
PREDICATES = {
    **{name: getattr(operator, name) for name in ("eq", "ne")},
    **{f"s{name}": getattr(operator, name) for name in ("lt", "le", "gt", "ge")},
    **{f"u{name}": unsigned(getattr(operator, name)) for name in ("lt", "le", "gt", "ge")},
}
PAIRS = list(itertools.product([-(2**63), -7, -6, 0, 7, 2**63 - 1], [-3, 2, 7]))


def binary(name, text, result):
    return f"func.func @{name}(%a: index, %b: index) -> {result} {{ %r = {text} return %r : {result} }}\n"


def test_index_arithmetic():
    text = "".join(binary(name, f"index.{name} %a, %b", "index") for name in INDEX)
    program = odsc.compile(text + "".join(binary(name, f"index.cmp {name}(%a, %b)", "i1") for name in PREDICATES))
    for (name, function), (a, b) in itertools.product((INDEX | PREDICATES).items(), PAIRS):
        if b > 0 or not name.startswith("sh"):
            assert int(program[name](a, b)) % 2**64 == function(a, b) % 2**64, (name, a, b)
    with pytest.raises(Diagnostic, match=r"'index\.ceildivu' op divides by zero"):
        program.ceildivu(1, 0)
    with pytest.raises(Diagnostic, match="quotient overflows"):
        program.divs(-(2**63), -1)


def test_index_constants_and_casts():
    program = odsc.compile("""func.func @f(%x: i8) -> (index, index, ui8, index, index, i1) {
      %signed = index.casts %x : i8 to index
      %unsigned = index.castu %x : i8 to index
      %constant = index.constant -258
      %low = index.castu %constant : index to ui8
      %size = index.sizeof
      %true = index.bool.constant true
      return %signed, %unsigned, %low, %constant, %size, %true : index, index, ui8, index, index, i1
    }""")
    assert program.f(-2) == (-2, 254, 254, -258, 64, True)
    tested = {*INDEX, "cmp", "casts", "castu", "constant", "sizeof", "bool.constant"}
    assert {f"index.{name}" for name in tested} == set(index_dialect.DIALECT.operations)


UNARY = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log", "log1p", "sqrt", "sin", "cos", "tan", "tanh")},
    "neg": np.negative,
    "conj": np.conj,
    "sign": lambda z: z / abs(z),
    "rsqrt": lambda z: 1 / np.sqrt(z),
    "abs": np.abs,
    "angle": np.angle,
    "re": np.real,
    "im": np.imag,
}
BINARY = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    "atan2": lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)),
    "eq": np.equal,
    "neq": np.not_equal,
}


def elementwise(name, real):
    result = "i1" if name in ("eq", "neq") else real if name in ("abs", "angle", "re", "im") else f"complex<{real}>"
    number = f"complex<{real}>"
    return f"""func.func @{name}(%x: tensor<?x{number}>, %y: tensor<?x{number}>) -> tensor<?x{result}> {{
      %c0 = arith.constant 0 : index
      %size = tensor.dim %x, %c0 : tensor<?x{number}>
      %init = tensor.empty(%size) : tensor<?x{result}>
      %all = linalg.map ins(%x, %y : tensor<?x{number}>, tensor<?x{number}>) outs(%init : tensor<?x{result}>)
        (%a: {number}, %b: {number}, %out: {result}) {{
          %r = complex.{name} %a{", %b" * (name in BINARY)} : {number}
          linalg.yield %r : {result}
        }}
      return %all : tensor<?x{result}>
    }}\n"""


@pytest.mark.parametrize(("real", "dtype", "tolerance"), [("f32", np.complex64, 1e-6), ("f64", np.complex128, 1e-13)])
def test_complex_functions_on_tensors(real, dtype, tolerance):
    program = odsc.compile("".join(elementwise(name, real) for name in UNARY | BINARY))
    x, y = np.random.default_rng(0).uniform(-3, 3, (2, 40, 2)).view(complex)[..., 0].astype(dtype)
    y[0], y[1], y[2] = x[0], x[1].conj(), -x[2].conj()
    for name, function in (UNARY | BINARY).items():
        expected = function(*(each.astype(complex) for each in (x, y)[: 1 + (name in BINARY)]))
        np.testing.assert_allclose(program[name](x, y), expected, tolerance, err_msg=name)


def test_complex_constants_casts_and_powers():
    program = odsc.compile("""func.func @f(%out: memref<3xcomplex<f32>>, %n: i32, %bits: f64) -> i64 {
      %z = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
      %power = complex.powi %z, %n : complex<f32>, i32
      %cast = complex.bitcast %bits : f64 to complex<f32>
      %real = arith.sitofp %n : i32 to f32
      %created = complex.create %real, %real : complex<f32>
      affine.store %power, %out[0] : memref<3xcomplex<f32>>
      affine.store %cast, %out[1] : memref<3xcomplex<f32>>
      affine.store %created, %out[2] : memref<3xcomplex<f32>>
      %word = complex.bitcast %z : complex<f32> to i64
      return %word : i64
    }""")
    out = np.zeros(3, np.complex64)
    assert program.f(out, -3, np.complex64(-5 + 7j).view(np.float64)) == np.complex64(1 - 2j).view(np.int64)
    np.testing.assert_allclose(out, [(1 - 2j) ** -3, -5 + 7j, -3 - 3j], 1e-6)
    tested = {*UNARY, *BINARY, "constant", "powi", "bitcast", "create"}
    assert {f"complex.{name}" for name in tested} == set(complex_dialect.DIALECT.operations)


@pytest.mark.parametrize(("real", "dtype"), [("f32", np.complex64), ("f64", np.complex128)])
def test_complex_scalars_cross_the_boundary(real, dtype):
    type = f"complex<{real}>"
    program = odsc.compile(f"""func.func @f(%a: {type}, %n: i8, %b: {type}) -> ({type}, i8) {{
      %c = complex.sub %a, %b : {type}
      return %c, %n : {type}, i8
    }}""")
    difference, n = program.f(np.complex64(1 + 2j), 5, 4)
    assert (difference, difference.dtype, n) == (-3 + 2j, dtype, 5)
    with pytest.raises(TypeError, match="argument #2 must be a number of type 'complex"):
        program.f(1, 5, "2")


MATMUL = """func.func @f(%a: tensor<9x2xcomplex<f32>>) -> tensor<9x2xcomplex<f32>> {
  %b = arith.constant dense<[[(1.0, 2.0), (0.0, 1.0)], [(3.0, 0.0), (-1.0, -1.0)]]> : tensor<2x2xcomplex<f32>>
  %init = arith.constant dense<(0.5, 1.0)> : tensor<9x2xcomplex<f32>>
  %c = linalg.matmul ins(%a, %b : tensor<9x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>)
    outs(%init : tensor<9x2xcomplex<f32>>) -> tensor<9x2xcomplex<f32>>
  return %c : tensor<9x2xcomplex<f32>>
}"""


def test_a_complex_product_with_constants():
    a = (np.arange(18).reshape(9, 2) * (1 - 2j)).astype(np.complex64)
    np.testing.assert_array_equal(odsc.compile(MATMUL).f(a), a @ [[1 + 2j, 1j], [3, -1 - 1j]] + (0.5 + 1j))


def test_the_exponential_in_a_complex_one_is_approximated(tmp_path):
    command = ["odsc", "build", "-", "--target", "aarch64-linux-gnu", "-o", tmp_path / "exp.ll"]
    subprocess.run(command, input=elementwise("exp", "f32").replace("@exp", "@f"), text=True, check=True)
    text = (tmp_path / "exp.ll").read_text()
    assert "@llvm.cos" in text and "@llvm.exp" not in text


def test_expanded_extrema_order_the_zeros():
    text = """func.func @f(%x: f32, %y: f32) -> (f32, f32) {
      %most = arith.maximumf %x, %y : f32
      %least = arith.minimumf %x, %y : f32
      return %most, %least : f32, f32
    }"""
    program = odsc.compile(subprocess.check_output(["ods-opt", "--arith-expand"], input=text, text=True))
    assert np.signbit([*program.f(0.0, -0.0), *program.f(-0.0, 0.0)]).tolist() == [False, True, False, True]
