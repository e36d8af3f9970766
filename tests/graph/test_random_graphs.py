"""Random graphs give XLA's results, in the interpreter before and after each pass, and as native code."""

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen import ir

jax = pytest.importorskip("jax")

import odsc.jax  # noqa: E402
from tests.graph.random_graphs import random_graph, random_recurrence  # noqa: E402


def assert_same(got, wanted, stage):
    for ours, theirs in zip(got, wanted, strict=True):
        np.testing.assert_array_equal(ours, theirs, stage, strict=True)


@pytest.mark.parametrize("seed", range(6))
def test_random_graph(seed):
    function, arguments = random_graph(seed)
    lowered = jax.jit(function, keep_unused=True).lower(*arguments)
    wanted, module = list(map(np.asarray, lowered.compile()(*arguments))), ir.parse_module(lowered.as_text())
    for passes in ("", "inline,stablehlo-simplify", "stablehlo-decompose,cse"):
        PassManager.parse(f"builtin.module({passes})").run(module)
        module = ir.parse_module(str(module))
        assert_same(Interpreter(module).call("main", *arguments), wanted, f"interpreted after '{passes}'")
    structured = ir.parse_module(str(module))
    PassManager.parse("builtin.module(stablehlo-legalize-to-linalg,linalg-fuse-elementwise-ops)").run(structured)
    PassManager.parse("builtin.module(stablehlo-to-affine,plan-buffers)").run(module)
    assert_same(odsc.compile(lowered.as_text()).main(*arguments), wanted, "native")


@pytest.mark.parametrize("seed", range(4))
def test_elementwise_steps_of_a_loop_on_donated_arguments(seed):
    function, arguments = random_recurrence(seed)
    wanted = list(map(np.asarray, jax.jit(function)(*arguments)))
    assert_same(odsc.jax.jit(function, donate_argnums=range(len(arguments)))(*arguments), wanted, "native")
