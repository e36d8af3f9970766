"""Divisions in affine maps, some of which are lowered unsigned or share their quotient."""

import itertools

import numpy as np
import pytest

import odsc

CASES = list(itertools.product((1, 6, 8, -4), (-5, 0, 3, 11), (7, 14, 32), ("mod", "floordiv")))


@pytest.mark.parametrize("start", [0, -9])
def test_quotients_and_remainders_are_pythons(start):
    body = "".join(
        f"""%x{n} = affine.apply affine_map<(i) -> ((i * {factor} + {addend}) {kind} {divisor})>(%i)
            affine.store %x{n}, %out[{n}, %i + {-start}] : !table\n"""
        for n, (factor, addend, divisor, kind) in enumerate(CASES)
    )
    text = f"""!table = memref<{len(CASES)}x20xindex>
    func.func @main(%out: !table) {{
      affine.for %i = {start} to {start + 20} {{ {body} }}
      return
    }}"""
    out, i = np.zeros((len(CASES), 20), np.int64), np.arange(start, start + 20)
    odsc.compile(text, optimize=False).main(out)
    expected = [divmod(i * factor + addend, divisor)[kind == "mod"] for factor, addend, divisor, kind in CASES]
    np.testing.assert_array_equal(out, expected)
