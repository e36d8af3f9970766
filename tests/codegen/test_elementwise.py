"""Each arith and math op in each type, as scalars and as vectors: machine code against the interpreter."""

import itertools
import re

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsgen.ir import Diagnostic, parse_module, parse_type
from odsgen.ir.builtin.elements import numpy_dtype

LANES = 4
BITS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}


def same(names, operands):
    """`T` is the type under test. `<i1>` is `i1` in as many lanes."""
    return {name: (f"%r = {name} {operands} : T", "T") for name in names.split()}


def cast(name, to, flag=""):
    return {f"{name} {flag} {to}": (f"%r = {name} %x {flag} : T to <{to}>", f"<{to}>")}


def integer_ops(width):
    arith = "addi subi muli andi ori xori maxsi minsi maxui minui"
    ops = same(" ".join(f"arith.{name}" for name in arith.split()), "%x, %y")
    ops |= same("math.absi math.ctlz math.cttz math.ctpop", "%x")
    ops |= same("arith.divsi arith.divui arith.remsi arith.remui", "%x, %divisor")
    ops |= same("arith.ceildivsi arith.ceildivui arith.floordivsi", "%x, %divisor")
    ops |= same("arith.shli arith.shrsi arith.shrui", "%x, %amount")
    ops |= same("math.ipowi", "%divisor, %y")
    ops |= {f"{name} by 3": (f"%r = arith.{name} %x, %three : T", "T") for name in ("floordivsi", "ceildivsi")}
    ops |= {name: (f"%low, %r = arith.{name} %x, %y : T", "T") for name in ("mulsi_extended", "mului_extended")}
    ops["carry"] = ("%sum, %r = arith.addui_extended %x, %y : T, <i1>", "<i1>")
    for predicate in ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"):
        ops[predicate] = (f"%r = arith.cmpi {predicate}, %x, %y : T", "<i1>")
    for name in ("arith.extsi", "arith.extui") if width < 64 else ():
        ops |= cast(name, "i64")
    for name, to in itertools.product(("arith.sitofp", "arith.uitofp"), BITS):
        ops |= cast(name, to)
    return ops | cast("arith.trunci", "i1") | cast("arith.index_cast", "index") | cast("arith.index_castui", "index")


def exact_float_ops(type):
    arith = "addf subf mulf divf remf maximumf minimumf"
    ops = same(" ".join(f"arith.{name}" for name in arith.split()) + " math.copysign", "%x, %y")
    ops |= same("arith.negf math.absf math.ceil math.floor math.trunc math.round math.roundeven math.sqrt", "%x")
    ops |= same("math.fma", "%x, %y, %x")
    ops |= {name: (f"%r = math.{name} %x : T", "<i1>") for name in ("isnan", "isinf", "isfinite", "isnormal")}
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():  # noqa: SIM905
        ops[predicate] = (f"%r = arith.cmpf {predicate}, %x, %y : T", "<i1>")
    for other, width in BITS.items():
        ops |= cast("arith.extf", other) if width > BITS[type] else {}
        for mode in ("", "downward", "upward", "toward_zero", "to_nearest_away") if width < BITS[type] else ():
            ops |= cast("arith.truncf", other, mode)
    return ops | cast("arith.bitcast", f"i{BITS[type]}")


def rounded_float_ops():
    names = "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log2 log10 log1p rsqrt sin"
    ops = same(" ".join(f"math.{name}" for name in f"{names} sinh tan tanh".split()), "%x")
    ops |= same("math.atan2 math.powf arith.maxnumf arith.minnumf", "%x, %y")
    ops["sincos"] = ("%sine, %r = math.sincos %x : T", "T")
    ops["clampf"] = (
        "%high = math.absf %y : T\n%low = arith.negf %high : T\n%r = math.clampf %x to [%low, %high] : T",
        "T",
    )
    for power in (-3, 0, 5):
        ops[f"fpowi {power}"] = (f"%n = arith.constant [{power}] : <i32>\n%r = math.fpowi %x, %n : T, <i32>", "T")
    return ops


INTEGER_OPERANDS = """
%three = arith.constant [3] : T
%zero = arith.constant [0] : T
%minus_one = arith.constant [-1] : T
%most = arith.constant [MOST] : T
%is_zero = arith.cmpi eq, %y, %zero : T
%is_minus_one = arith.cmpi eq, %y, %minus_one : T
%is_unsafe = arith.ori %is_zero, %is_minus_one : <i1>
%divisor = arith.select %is_unsafe, %three, %y : <i1>, T
%amount = arith.andi %y, %most : T
"""


def function(type, ops, count, is_vector, prelude):
    def spelled(text):
        text = text.replace("T", f"<{type}>")
        text = re.sub(r"constant \[(.*?)\]", r"constant dense<\1>" if is_vector else r"constant \1", text)
        return re.sub(r"(?<!dense)<(\w+)>", rf"vector<{LANES}x\1>" if is_vector else r"\1", text)

    def access(verb, operands, element):
        dialect, lanes = ("vector", f", vector<{LANES}x{element}>") if is_vector else ("memref", "")
        return f"{dialect}.{verb} {operands}[%i] : memref<{count}x{element}>{lanes}"

    results = [type if result == "T" else result[1:-1] for _, result in ops.values()]
    outputs = "".join(f", %out{n}: memref<{count}x{result}>" for n, result in enumerate(results))
    lines = [f"%x = {access('load', '%xs', type)}", f"%y = {access('load', '%ys', type)}", spelled(prelude)]
    for n, ((text, _), result) in enumerate(zip(ops.values(), results, strict=True)):
        lines += ["scf.execute_region {", spelled(text), access("store", f"%r, %out{n}", result), "scf.yield }"]
    header = f"func.func @main(%xs: memref<{count}x{type}>, %ys: memref<{count}x{type}>{outputs})"
    body = "\n".join(lines)
    return (
        f"{header} {{ affine.for %i = 0 to {count} step {LANES if is_vector else 1} {{\n{body}\n}}\nreturn }}",
        results,
    )


def compare(type, ops, values, check, prelude=""):
    xs, ys = (np.array(column) for column in zip(*itertools.product(values, repeat=2), strict=True))
    runs = []
    for is_vector, is_native in ((False, False), (False, True), (True, True)):
        text, results = function(type, ops, len(xs), is_vector, prelude)
        outputs = [np.zeros(len(xs), numpy_dtype(parse_type(result))) for result in results]
        if is_native:
            odsc.compile(text, optimize=False).main(xs, ys, *outputs)
        else:
            Interpreter(parse_module(text)).call("main", xs, ys, *outputs)
        runs.append(outputs)
    for name, expected, *native in zip(ops, *runs, strict=True):
        for got in native:
            check(got, expected, name)


def identical(got, expected, name):
    if got.dtype.kind not in "ib":
        got, expected = got.astype(float), expected.astype(float)
        np.testing.assert_array_equal(np.signbit(got[got == 0]), np.signbit(expected[got == 0]), err_msg=name)
    np.testing.assert_array_equal(got, expected, err_msg=name)


def floats(type):
    tie = 1 + 2.0**-11
    numbers = [0.0, -0.0, np.inf, -np.inf, np.nan, 1.0, -2.5, 0.3, tie, -65519.0, 3e-8, 1e30]
    with np.errstate(over="ignore"):
        return np.array(numbers).astype(numpy_dtype(parse_type(type)))


@pytest.mark.parametrize("width", [8, 32, 64])
def test_integers(width):
    limits = np.iinfo(f"int{width}")
    values = np.array([0, 1, -1, 2, -7, 100, limits.min, limits.max], f"int{width}")
    compare(f"i{width}", integer_ops(width), values, identical, INTEGER_OPERANDS.replace("MOST", str(width - 1)))


@pytest.mark.parametrize("type", BITS)
def test_exact_floats(type):
    compare(type, exact_float_ops(type), floats(type), identical)


@pytest.mark.parametrize(("type", "tolerance"), [("f16", 1e-3), ("bf16", 8e-3), ("f32", 3e-7), ("f64", 1e-15)])
def test_library_functions(type, tolerance):
    def close(got, expected, name):
        np.testing.assert_allclose(got.astype(float), expected.astype(float), rtol=tolerance, err_msg=name)

    compare(type, rounded_float_ops(), floats(type)[2:10], close)


def test_wide_integers_need_no_support_library():
    program = odsc.compile("""
        func.func @scale(%a: i64, %b: i64, %c: i64) -> (i64, f64) {
          %wide_a = arith.extsi %a : i64 to i128
          %wide_b = arith.extsi %b : i64 to i128
          %wide_c = arith.extsi %c : i64 to i128
          %product = arith.muli %wide_a, %wide_b : i128
          %quotient = arith.divsi %product, %wide_c : i128
          %narrow = arith.trunci %quotient : i128 to i64
          %float = arith.sitofp %product : i128 to f64
          return %narrow, %float : i64, f64
        }""")
    assert program.scale(-(2**62), 3**30, 3**31) == (-(2**62 // 3), float(-(2**62) * 3**30))


@pytest.mark.parametrize("type", ["i32", "vector<2xi32>"])
def test_a_division_that_would_trap_is_an_exception(type):
    def lanes(name):
        return f"{'vector.broadcast' if 'vector' in type else 'arith.bitcast'} %{name} : i32 to {type}"

    divide = odsc.compile(f"""func.func @divide(%a: i32, %b: i32) -> i32 {{
      %lhs = {lanes("a")}
      %rhs = {lanes("b")}
      %quotient = arith.divsi %lhs, %rhs : {type}
      %spread = vector.broadcast %quotient : {type} to vector<2xi32>
      %last = vector.extract %spread[1] : i32 from vector<2xi32>
      return %last : i32
    }}""").divide
    assert divide(7, -1) == -7
    for operands in ((1, 0), (-(2**31), -1)):
        with pytest.raises(Diagnostic, match="op divides by zero"):
            divide(*operands)


def test_every_atomic_update():
    kinds = {"i32": "addi andi assign maxs maxu mins minu muli ori xori", "f32": "addf mulf maximumf minimumf minnumf"}
    for type, names in kinds.items():
        body = "".join(
            f"%at{n} = arith.constant {n} : index\n"
            f"%old{n} = memref.atomic_rmw {kind} %x, %cells[%at{n}] : ({type}, memref<?x{type}>) -> {type}\n"
            for n, kind in enumerate(names.split())
        )
        text = f"func.func @main(%x: {type}, %cells: memref<?x{type}>) {{ {body} return }}"
        got, expected = np.full((2, len(names.split())), 10, numpy_dtype(parse_type(type)))
        odsc.compile(text).main(-7, got)
        Interpreter(parse_module(text)).call("main", -7, expected)
        np.testing.assert_array_equal(got, expected)


def test_vectors_of_several_dimensions():
    program = odsc.compile(
        """
        func.func @main(%out: memref<32xi8>) {
          %c0 = arith.constant 0 : index
          %x = arith.constant dense<[[1.0, 4.0], [9.0, 16.0]]> : vector<2x2xf64>
          %root = math.sqrt %x : vector<2x2xf64>
          %view = memref.view %out[%c0][] : memref<32xi8> to memref<vector<2x2xf64>>
          memref.store %root, %view[] {alignment = 1} : memref<vector<2x2xf64>>
          return
        }""",
        optimize=False,
    )
    out = np.zeros(4)
    program.main(out.view(np.int8))
    assert out.tolist() == [1, 2, 3, 4]
