"""Constant folding: the corners by hand, and every op on awkward numbers against mlir-opt."""

import random
import subprocess

import pytest

from odsgen.ir import parse_module
from odsgen.ir.rewrite import canonicalize, constant_value


def function(op, type, operands, result_type):
    names = [f"%a{position}" for position in range(len(operands))]
    constants = "".join(
        f"{name} = arith.constant {value} : {type}\n" for name, value in zip(names, operands, strict=True)
    )
    is_cast = result_type != type and not op.startswith(("arith.cmp", "math.is"))
    line = f"{op} {', '.join(names)} : {type}{f' to {result_type}' if is_cast else ''}"
    return f"func.func @f() -> {result_type} {{\n{constants}%r = {line}\nreturn %r : {result_type}\n}}\n"


def returned(module):
    *_, end = module.walk()
    value = constant_value(end.operands[0])
    return value and str(value)


def folded(text):
    module = parse_module(text)
    canonicalize(module)
    return returned(module)


@pytest.mark.parametrize(
    ("op", "type", "operands", "expected"),
    [
        ("arith.addi", "i8", [127, 1], "-128 : i8"),
        ("arith.muli", "i128", [2**100, 2**27], f"{-(2**127)} : i128"),
        ("arith.divsi", "i8", [-7, 2], "-3 : i8"),
        ("arith.divui", "i8", [-7, 2], "124 : i8"),
        ("arith.floordivsi", "i8", [-7, 2], "-4 : i8"),
        ("arith.ceildivsi", "i8", [-7, -2], "4 : i8"),
        ("arith.remsi", "i8", [-7, 2], "-1 : i8"),
        ("arith.shrui", "i8", [-128, 7], "1 : i8"),
        ("arith.minui", "index", [-1, 3], "3 : index"),
        ("arith.cmpi ult,", "i8", [-1, 0], "false"),
        ("arith.cmpi slt,", "i1", [1, 0], "true"),
        ("arith.addf", "f32", ["16777216.0", "1.0"], "0x4B800000 : f32"),
        ("arith.subf", "f64", ["0x7FF0000000000000"] * 2, "0x7FF8000000000000 : f64"),
        ("arith.divf", "f16", ["1.0", "-0.0"], "0xFC00 : f16"),
        ("arith.maximumf", "f32", ["-0.0", "0.0"], "0.000000e+00 : f32"),
        ("arith.minnumf", "f32", ["0x7FC00000", "2.0"], "2.000000e+00 : f32"),
        ("arith.cmpf une,", "f32", ["0x7FC00000", "2.0"], "true"),
        ("arith.sitofp", "i64", [2**53 + 2**29 + 1], "9.007200e+15 : f32"),
        ("arith.uitofp", "i8", [-1], "2.550000e+02 : f32"),
        ("math.round", "f64", ["0.49999999999999994"], "0.000000e+00 : f64"),
        ("math.ceil", "f32", ["-0.5"], "-0.000000e+00 : f32"),
        ("math.ipowi", "i8", [3, 5], "-13 : i8"),
        ("arith.muli", "vector<2xi8>", ["dense<[16, 3]>", "dense<16>"], "dense<[0, 48]> : vector<2xi8>"),
        ("arith.addi", "tensor<0xi8>", ["dense<>", "dense<>"], "dense<> : tensor<0xi8>"),
    ],
)
def test_folds_to(op, type, operands, expected):
    result_type = expected.partition(" : ")[2] or "i1"
    assert folded(function(op, type, operands, result_type)) == expected


@pytest.mark.parametrize(
    ("op", "type", "operands", "result_type"),
    [
        ("arith.divsi", "i8", [1, 0], "i8"),
        ("arith.divsi", "i8", [-128, -1], "i8"),
        ("arith.remui", "vector<2xi8>", ["dense<4>", "dense<[2, 0]>"], "vector<2xi8>"),
        ("arith.shli", "i8", [1, 8], "i8"),
        ("arith.shrsi", "i8", [1, -1], "i8"),
        ("arith.fptosi", "f32", ["128.0"], "i8"),
        ("arith.fptoui", "f32", ["0x7FC00000"], "i8"),
        ("arith.truncf", "f64", ["0.1"], "f32"),
        ("arith.addf", "f128", ["1.0", "1.0e-20"], "f128"),
        ("math.sqrt", "f32", ["-1.0"], "f32"),
        ("math.ipowi", "i8", [0, -1], "i8"),
    ],
)
def test_what_is_undefined_or_inexact_stays(op, type, operands, result_type):
    assert folded(function(op, type, operands, result_type)) is None


INTEGER_TYPES = ["i1", "i8", "i32", "i64", "i65", "index"]
FLOAT_BITS = {
    "f16": "0000 8000 3C00 C100 3800 0001 7BFF 7C00 FC00 7E00 3555",
    "bf16": "0000 8000 3F80 C020 3F00 0001 7F7F 7F80 FF80 7FC0 3EAB",
    "f32": "00000000 80000000 3F800000 C0200000 3F000000 00000001 7F7FFFFF 7F800000 FF800000 7FC00000 43000000",
    "f64": "0000000000000000 8000000000000000 3FF0000000000000 C004000000000000 3FB999999999999A 7FF8000000000000",
}
INTEGER_OPS = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi shrui"
INTEGER_OPS += " maxsi maxui minsi minui"
FLOAT_OPS = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"


def width(type):
    return 64 if type == "index" else int(type.lstrip("ibf"))


def awkward(rng, type):
    if type in FLOAT_BITS:
        return "0x" + rng.choice(FLOAT_BITS[type].split())
    half = 2 ** width(type) // 2
    return (rng.choice([0, 1, -1, 2, 3, -7, width(type), half, half - 1, rng.getrandbits(70)]) + half) % (
        2 * half
    ) - half


def signatures():
    """Each op with its count of operands, their type and the result's."""
    for type in INTEGER_TYPES:
        yield from ((f"arith.{name}", 2, type, type) for name in INTEGER_OPS.split())
        yield from ((f"arith.cmpi {name},", 2, type, "i1") for name in ["eq", "ne", "slt", "sge", "ule", "ugt"])
        yield from ((f"math.{name}", 1, type, type) for name in ["absi", "ctlz", "cttz", "ctpop"])
    for type in FLOAT_BITS:
        yield from ((f"arith.{name}", 2, type, type) for name in FLOAT_OPS.split())
        yield from ((f"arith.cmpf {name},", 2, type, "i1") for name in FLOAT_PREDICATES.split())
        yield from ((f"math.{name}", 1, type, "i1") for name in ["isnan", "isinf", "isfinite", "isnormal"])
        yield from ((f"math.{name}", 1, type, type) for name in ["absf", "ceil", "floor"])
        yield from (("arith.negf", 1, type, type), ("math.copysign", 2, type, type))
        yield from ((f"arith.{name}", 1, "i64", type) for name in ["sitofp", "uitofp"])
        yield from ((f"arith.{name}", 1, type, "i8") for name in ["fptosi", "fptoui"])
        yield "arith.bitcast", 1, type, f"i{width(type)}"
    yield from ((f"math.{name}", 1, "f32", "f32") for name in ["round", "roundeven", "trunc"])
    yield from ((f"arith.{name}", 1, "i8", "i65") for name in ["extsi", "extui"])
    yield from ((f"arith.{name}", 1, "i8", "index") for name in ["index_cast", "index_castui"])
    yield from (("arith.trunci", 1, "i65", "i8"), ("arith.extf", 1, "f16", "f64"), ("arith.truncf", 1, "f64", "f16"))


def test_every_op_folds_as_in_mlir(mlir):
    rng = random.Random(0)
    texts = [
        function(op, type, [awkward(rng, type) for _ in range(count)], result_type)
        for op, count, type, result_type in signatures()
        for _ in range(2)
    ]
    command = [mlir.tool("mlir-opt"), "--canonicalize", "--split-input-file"]
    outputs = subprocess.check_output(command, input="// -----\n".join(texts), text=True).split("// -----\n")
    expected = [returned(parse_module(output)) for output in outputs]
    answers = zip(texts, map(folded, texts), expected, strict=True)
    assert [(text, ours, theirs) for text, ours, theirs in answers if theirs and ours != theirs] == []


def test_a_constant_too_wide_for_decimal_has_a_plain_name():
    assert "%cst = arith.constant 0x1000" in str(parse_module(f"%0 = arith.constant 0x1{'0' * 5000} : i32000"))
