"""Random attributes, printed by us and by mlir-opt."""

import random
import subprocess

import pytest

from odsgen.ir import Context, parse_attribute, parse_module, to_text
from odsgen.ir.builtin.floats import FORMATS


def assert_prints_as_mlir(mlir, attributes, *, local_scope=True):
    text = "".join(f'"test.op"() {{a = {attribute}}} : () -> ()\n' for attribute in attributes)
    flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic", *["--mlir-print-local-scope"] * local_scope]
    expected = subprocess.run([mlir.tool("mlir-opt"), *flags], input=text, capture_output=True, text=True, check=True)
    with Context(allow_unregistered=True):
        printed = to_text(parse_module(text), generic=True, local_scope=local_scope)
    assert printed.strip().splitlines() == expected.stdout.strip().splitlines()


def random_affine(generator, depth, symbolic=False):
    if depth == 0 or generator.random() < 0.15:
        return generator.choice(["s0", "s1", "0", "1", "2", "4", "-1", "-4", "6", *["d0", "d1"] * 3 * (not symbolic)])
    operator = generator.choice(["+", "+", "-", "*", "*", "mod", "floordiv", "ceildiv"])
    lhs = random_affine(generator, depth - 1, symbolic)
    is_sum = operator in "+-"
    rhs = random_affine(generator, depth - 1 if is_sum else generator.choice([0, 0, 1]), symbolic or not is_sum)
    return f"({rhs} * {lhs})" if operator == "*" and generator.random() < 0.3 else f"({lhs} {operator} {rhs})"


def test_affine_expressions_simplify_and_print_alike(mlir):
    generator = random.Random(1)
    expressions = [random_affine(generator, generator.randint(1, 4)) for _ in range(3000)]
    expressions += [f"d0 - (d0 floordiv {q}) * {q}" for q in ("4", "s0", "-4")]
    expressions += ["d0 * 64 + d1 - (d1 floordiv 4) * 4"]
    assert_prints_as_mlir(mlir, [f"affine_map<(d0, d1)[s0, s1] -> ({expression})>" for expression in expressions])


@pytest.mark.parametrize("name", [name for name, format in FORMATS.items() if format.width <= 64])
def test_bit_patterns_print_alike(mlir, name):
    width, generator = FORMATS[name].width, random.Random(2)
    patterns = range(2**width) if width <= 8 else [generator.getrandbits(width) for _ in range(600)]
    assert_prints_as_mlir(mlir, [f"0x{bits:X} : {name}" for bits in patterns])


@pytest.mark.parametrize("name", FORMATS)
def test_decimal_literals_round_alike(mlir, name):
    generator = random.Random(3)
    values = [round(generator.random(), generator.randint(1, 17)) * 10 ** generator.randint(-9, 12) for _ in range(200)]
    values += [step / 16 for step in range(130)] + [2.0**power * 1.5 for power in range(-130, 130, 7)]
    sign = "-" * FORMATS[name].is_signed
    assert_prints_as_mlir(mlir, [f"{sign * (n % 2)}{value:.17e} : {name}" for n, value in enumerate(values)])


@pytest.mark.parametrize("type", ["i1", "i4", "ui8", "i32", "index", "i100", "bf16", "tf32", "f80", "complex<f32>"])
def test_long_constants_print_as_the_same_hexadecimal(mlir, type):
    generator = random.Random(4)
    form = "({0}.0, 1.0)" if type.startswith("complex") else "{0}.5" if "f" in type else "{0}"
    elements = [form.format(generator.randrange(2)) for _ in range(101)]
    attribute = f"dense<[{', '.join(elements)}]> : tensor<101x{type}>"
    assert_prints_as_mlir(mlir, [attribute])
    assert parse_attribute(str(parse_attribute(attribute))) is parse_attribute(attribute)


def random_nest(generator, depth):
    def inner():
        return random_nest(generator, depth - 1)

    number = generator.randrange(6)
    leaves = [f"affine_map<() -> ({number})>", f"affine_set<() : ({number} == 0)>", f'loc("f":{number}:1)', "unit"]
    nests = [
        lambda: f"[{inner()}, {inner()}]",
        lambda: f"{{z = {inner()}, a = {inner()}}}",
        lambda: f"tensor<1xi1, [{inner()}]>",
        lambda: f"tuple<{'i1, ' * 16}tensor<1xi1, [{inner()}]>>",
        lambda: f'loc(fused<{inner()}>["{number}"])',
        lambda: f"distinct[{generator.getrandbits(40)}]<{inner()}>",
    ]
    return generator.choice(nests)() if depth else generator.choice(leaves)


def test_aliases_get_the_same_names_and_order(mlir):
    generator = random.Random(5)
    assert_prints_as_mlir(mlir, [random_nest(generator, generator.randrange(4)) for _ in range(150)], local_scope=False)
