"""Vectors of any rank, against NumPy."""

import io

import numpy as np
import pytest

from odsc.interpreter import Interpreter
from odsgen.ir import Diagnostic, parse_module
from tests.codegen.test_vectors import FAMILIES, cases_of, source


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_agrees_with_numpy(family):
    cases = cases_of(family, FAMILIES[family])
    interpreter = Interpreter(parse_module(source(cases.items())))
    for name, case in cases.items():
        interpreter.call(name, *case.arguments)
        for got, expected in case.checks:
            np.testing.assert_array_equal(got, expected, case.function(name))


def run(line, output=None):
    text = f"""func.func @f(%i: index, %t: tensor<4xi32>, %b: memref<2x3xi32>) {{
      %c0 = arith.constant 0 : index
      %x = arith.constant 9 : i32
      %v = arith.constant dense<[1, 0, 2]> : vector<3xi32>
      %m = arith.constant dense<[true, false, true]> : vector<3xi1>
      {line}
      return
    }}"""
    Interpreter(parse_module(text), output).call("f", 2, np.int32([5, 6, 7, 8]), np.int32([[1, 2, 3], [4, 5, 6]]))


GATHER = (
    "vector.gather %t[{}][%v], %m, %v : tensor<4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>"
)


@pytest.mark.parametrize(
    ("line", "type", "printed"),
    [
        (f"%r = {GATHER.format('%c0')}", "3xi32", "( 6, 0, 7 )"),
        (
            "%w = vector.transfer_write %v, %t[%i] : vector<3xi32>, tensor<4xi32>"
            " %r = vector.transfer_read %w[%c0], %x : tensor<4xi32>, vector<5xi32>",
            "5xi32",
            "( 5, 6, 1, 0, 9 )",
        ),
        (
            "%w = vector.type_cast %b : memref<2x3xi32> to memref<vector<2x3xi32>>"
            " %r = memref.load %w[] : memref<vector<2x3xi32>>",
            "2x3xi32",
            "( ( 1, 2, 3 ), ( 4, 5, 6 ) )",
        ),
        (
            "%e:3 = vector.to_elements %v : vector<3xi32> %r = vector.from_elements %e#2, %e#0 : vector<2x1xi32>",
            "2x1xi32",
            "( ( 2 ), ( 1 ) )",
        ),
    ],
)
def test_tensors_and_whole_vectors(line, type, printed):
    run(f"{line} vector.print %r : vector<{type}>", output := io.StringIO())
    assert output.getvalue() == f"{printed}\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("vector.step : vector<[4]xindex>", "uses a scalable vector"),
        ("vector.load %b[%c0, %c0] : memref<2x3xi32>, vector<[2]xi32>", "uses a scalable vector"),
        ("vector.vscale", "cannot be interpreted"),
        ("vector.load %b[%c0, %i] : memref<2x3xi32>, vector<2x2xi32>", "accesses bytes 20 to 28"),
        ("vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<4xi32>, vector<3xi32>", r"accesses \[4\]"),
        ("vector.transfer_write %v, %b[%i, %c0] : vector<3xi32>, memref<2x3xi32>", r"accesses \[2, 0\]"),
        (GATHER.format("%i"), "accesses bytes 16 to 20"),
    ],
)
def test_an_error_is_at_the_op(line, message):
    with pytest.raises(Diagnostic, match=rf":6:\d+: error: .*{message}"):
        run(line)
