"""Structured ops whose bodies need care when they become loops."""

import numpy as np
import pytest

from tests.structured.checks import PIPELINES, Checker


@pytest.mark.parametrize(("expression", "expected"), [("2 - s0", [2, 1, 0]), ("s0 * s0", [0, 1, 4])])
def test_an_index_that_is_used_as_a_symbol(expression, expected):
    text = f"""func.func @main(%x: tensor<?xindex>) -> tensor<?xindex> {{
      %r = linalg.map outs(%x : tensor<?xindex>) (%old: index) {{
        %i = linalg.index 0 : index
        %new = affine.apply affine_map<()[s0] -> ({expression})>()[%i]
        linalg.yield %new : index
      }}
      return %r : tensor<?xindex>
    }}"""
    checker = Checker(text, [[np.zeros(3, np.int64)]])
    assert checker.expected[0][0].tolist() == expected
    checker.check_passes(PIPELINES["linalg-compile"])
    checker.check_compiled()
