import pytest

from odsc.codegen.light_functions import mark_light_functions
from odsc.codegen.machine_code import VECTORIZED
from odsgen.ir import parse_module

TEXT = """
func.func private @nest(%a: memref<64xf32>) attributes {{no_inline}} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c1 {{}}
  return
}}
func.func @f(%a: memref<64xf32>, %low: index, %high: index, %step: index) {{
  %packed = memref.alloca() : memref<64xf32>
  {}
  return
}}"""


def loop(*body):
    return "scf.for %i = %low to %high step %step {\n" + "\n".join(body) + "\n}\n"


LOAD = "%j = arith.muli %i, %step : index\n%x = memref.load %a[%j] : memref<64xf32>"
CALL = "func.call @nest(%a) : (memref<64xf32>) -> ()\n"
VECTORS = loop(
    "%v = vector.load %packed[%i] : memref<64xf32>, vector<4xf32>",
    "vector.store %v, %a[%i] : memref<64xf32>, vector<4xf32>",
)
PACKING = loop(LOAD, "memref.store %x, %packed[%i] : memref<64xf32>")
COPY = loop(LOAD, "memref.store %x, %a[%i] : memref<64xf32>")
ARITHMETIC = loop(LOAD, "%y = arith.mulf %x, %x : f32", "memref.store %y, %packed[%i] : memref<64xf32>")


@pytest.mark.parametrize(
    ("body", "is_light"),
    [
        (VECTORS, True),
        (PACKING + VECTORS, True),
        (CALL, True),
        (loop(CALL), True),
        ("", False),
        (PACKING, False),
        (COPY + VECTORS, False),
        (ARITHMETIC + VECTORS, False),
        (CALL + ARITHMETIC, False),
    ],
)
def test_only_scalar_work_needs_the_full_pipeline(body, is_light):
    module = parse_module(TEXT.format(body))
    mark_light_functions(module)
    assert [VECTORIZED in function.attributes for function in module.regions[0].entry] == [False, is_light]
