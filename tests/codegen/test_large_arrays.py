"""The memory of a large result is used again, but only once nothing can see it."""

import numpy as np

import odsc
from odsc.codegen.large_arrays import LARGE


def test_a_view_keeps_its_memory_from_the_next_result():
    fill = odsc.compile(f"""func.func @main(%x: tensor<i8>) -> tensor<{LARGE}xi8> {{
      %0 = stablehlo.broadcast_in_dim %x, dims = [] : (tensor<i8>) -> tensor<{LARGE}xi8>
      return %0 : tensor<{LARGE}xi8>
    }}""").main
    view = fill(np.int8(1))[:4].reshape(2, 2)
    second = fill(np.int8(2))
    assert (view.tolist(), second[-1]) == ([[1, 1], [1, 1]], 2)
    location = view.ctypes.data
    del view
    third = fill(np.int8(3))
    assert (third.ctypes.data, third.min(), second.max()) == (location, 3, 2)
