"""A convolution of a dilated input is split into phases, which skip the holes."""

import random

import numpy as np
import pytest

from odsc.passes import PassManager
from odsgen.ir import parse_module, to_text
from tests.graph.peers import expect, expect_as_jax, jax


@pytest.fixture(autouse=True)
def _small_ones_too(monkeypatch):
    monkeypatch.setattr("odsc.passes.stablehlo.transposed_convolution.LEAST_WORK", 0)


@pytest.mark.parametrize("seed", range(16))
def test_any_layout_and_padding(seed):
    choose, numbers = random.Random(seed), np.random.default_rng(seed)
    spatial = "HW"[: choose.choice([1, 2, 2])]
    layouts = tuple("".join(choose.sample(it + spatial, 2 + len(spatial))) for it in ("NC", "IO", "NC"))
    image = {"N": choose.choice([1, 2]), "C": 3, "H": choose.randint(3, 5), "W": choose.randint(3, 5)}
    kernel = {"I": 3, "O": choose.choice([1, 4]), "H": choose.randint(1, 5), "W": choose.randint(1, 4)}
    x, w = (
        numbers.integers(-4, 5, [sizes[axis] for axis in layout]).astype(np.float32)
        for sizes, layout in zip((image, kernel), layouts, strict=False)
    )
    spreads, strides = [choose.randint(2, 4), choose.randint(1, 3)], [1, choose.choice([1, 1, 2])]
    padding = [(choose.randint(-1, 4), choose.randint(2, 4)) for _ in spatial]

    def convolve(x, w):
        rank = len(spatial)
        return jax.lax.conv_general_dilated(x, w, strides[:rank], padding, spreads[:rank], None, layouts)

    expect_as_jax(convolve, x, w)


def upsampling(reversed):
    return f"""func.func @main(%x: tensor<1x3x1xf32>, %w: tensor<3x1x1xf32>) -> tensor<1x7x1xf32> {{
      %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
        window = {{pad = [[2, 2]], lhs_dilate = [2], reverse = [{reversed}]}}
        {{batch_group_count = 1 : i64, feature_group_count = 1 : i64}}
        : (tensor<1x3x1xf32>, tensor<3x1x1xf32>) -> tensor<1x7x1xf32>
      return %0 : tensor<1x7x1xf32>
    }}"""


@pytest.mark.parametrize(
    ("reversed", "wanted"), [("false", [3, 2, np.inf, np.inf, np.inf, 20, 10]), ("true", [1, 2, *[np.inf] * 3, 20, 30])]
)
def test_an_infinity_reaches_only_its_own_window(reversed, wanted):
    arguments = np.float32([1, np.inf, 10]).reshape(1, 3, 1), np.float32([1, 2, 3]).reshape(3, 1, 1)
    expect(upsampling(reversed), arguments, [np.float32(wanted).reshape(1, 7, 1)])


def test_no_holes_are_stored():
    module = parse_module(upsampling("false"))
    PassManager.parse("builtin.module(stablehlo-decompose)").run(module)
    assert to_text(module).count("stablehlo.convolution") == 2
    assert "interior = [0, 1, 0]" not in to_text(module)
