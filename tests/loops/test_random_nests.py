"""Whatever the loop passes do to a nest, native code gives what the interpreter gives for the original."""

import copy
import random

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen.ir import parse_module, to_text
from tests.loops.random_nests import contraction_nest, general_nest

# Tiny caches make small nests take every path that large ones do.
TARGETS = (
    "target=x86_64-linux-gnu cpu=avx2 l1-size=512 l2-size=1024",
    "target=x86_64-linux-gnu cpu=avx512 l1-size=2048 l2-size=4096",
    "target=aarch64-linux-gnu l1-size=256 l2-size=512",
    "target=x86_64-linux-gnu",
)


def check(text, arguments, passes):
    expected = copy.deepcopy(arguments)
    Interpreter(parse_module(text)).call("main", *expected)
    module = parse_module(text)
    PassManager.parse(f"builtin.module({passes})").run(module)
    odsc.compile(to_text(module)).main(*arguments)
    for got, wanted in zip(arguments, expected, strict=True):
        np.testing.assert_array_equal(got, wanted, err_msg=f"{passes}\n{text}")


@pytest.mark.parametrize("seed", range(60))
def test_general_nest(seed):
    first = random.Random(seed).choice(
        ["", "", "affine-loop-fusion, affine-scalrep,", "affine-loop-tile{tile-size=4},"]
    )
    check(*general_nest(seed), f"{first} affine-optimize{{{TARGETS[seed % len(TARGETS)]}}}")


@pytest.mark.parametrize("seed", range(40))
def test_contraction(seed):
    check(*contraction_nest(seed), f"affine-optimize{{{TARGETS[seed % len(TARGETS)]}}}")


@pytest.mark.parametrize("seed", range(100, 120))
def test_threads(seed, monkeypatch):
    monkeypatch.setattr("odsc.passes.loops.parallel.LEAST_SHARED_WORK", 1)
    nest = general_nest if seed % 2 else contraction_nest
    check(*nest(seed), f"affine-optimize{{threads={2 + seed % 3} {TARGETS[0]}}}")
