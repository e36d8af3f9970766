"""JAX functions, GPT-2 and PowerDifference give the CPU's answers on OpenCL."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import odsc

jax = pytest.importorskip("jax")
pytest.importorskip("odsc.jax")
pytestmark = pytest.mark.usefixtures("opencl")

ROOT = Path(__file__).parents[2]
X = np.linspace(-1, 1, 600, dtype=np.float32).reshape(20, 30)


def test_captured_weights_are_copied_once(opencl, monkeypatch):
    layer = odsc.jax.jit(lambda x: {"y": jax.numpy.tanh(x @ X.T)}, device="opencl")
    on_host = layer(X)["y"]
    assert isinstance(on_host, np.ndarray)
    np.testing.assert_allclose(on_host, np.tanh(X @ X.T), atol=1e-5)
    there = odsc.to_device(X, "opencl")
    monkeypatch.setattr(opencl.driver, "upload", None)
    assert layer(there)["y"].device == "opencl"
    np.testing.assert_array_equal(layer(there)["y"], on_host)


def test_donation():
    step = odsc.jax.jit(lambda x, y: x + y[::-1], donate_argnums=0, device="opencl")
    first = odsc.to_device(X, "opencl")
    np.testing.assert_array_equal(step(first, first), X + X[::-1])  # it must not overwrite what it reads
    np.testing.assert_array_equal(step(step(first, X), X), X + X[::-1] + X[::-1])
    with pytest.raises(RuntimeError, match="was donated before"):
        step(first, X)


def test_transformations_and_random_keys():
    def noisy(x, key):
        return ((x + jax.random.uniform(key, x.shape)) ** 2).sum()

    found = jax.grad(odsc.jax.jit(noisy, device="opencl"))(X, jax.random.key(1))
    np.testing.assert_allclose(found, jax.grad(noisy)(X, jax.random.key(1)), atol=1e-6)


@pytest.mark.parametrize(("shape", "axis"), [((1031,), 0), ((5, 70), 1), ((13, 4, 2), 0)])
def test_sorts_are_stable(shape, axis):
    def ranked(x):
        return jax.numpy.argsort(x, axis), jax.lax.top_k(x, 2)

    x = np.random.default_rng(0).choice(np.float32([-1, 0, 2.5, 7, np.inf, np.nan]), shape)
    jax.tree.map(np.testing.assert_array_equal, odsc.jax.jit(ranked, device="opencl")(x), ranked(x))


def test_an_inner_function_says_that_it_runs_elsewhere():
    inner = odsc.jax.jit(lambda x: x + 1, device="opencl")
    with pytest.warns(UserWarning, match="runs on cpu, as its caller does, and not on opencl"):
        np.testing.assert_array_equal(odsc.jax.jit(lambda x: inner(x) * 2)(X), (X + 1) * 2)


def test_gpt2():
    pytest.importorskip("optax")
    gpt2 = runpy.run_path(str(ROOT / "examples/jax/gpt2.py"))
    config = {"n_layer": 2, "n_head": 2, "n_embd": 16, "n_positions": 12, "vocab_size": 26}
    weights = runpy.run_path(str(ROOT / "benchmarks/networks.py"))["gpt2_weights"](config)
    arguments = gpt2["empty_cache"](config, 12), weights, np.int32([3, 1, 4, 1, 5, 9, 2, 6, 5]), 0
    found, wanted = (odsc.jax.jit(gpt2["forward"], device=device)(*arguments) for device in ("opencl", "cpu"))
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, atol=1e-5), found, wanted)


def test_the_benchmark_agrees_with_its_peers():
    printed = subprocess.check_output([sys.executable, ROOT / "benchmarks/gpu.py", "--dry-run"], text=True)
    differences = [float(row.split(" | ")[2]) for row in printed.splitlines() if "not timed" in row]
    assert len(differences) == 7 and max(differences) < 1e-5


def test_power_difference():
    """In a process of its own, since it installs a dialect."""
    program = """
import numpy as np
from power_difference import power_difference
for dtype, tolerance in ((np.float32, 2e-7), (np.float16, 1e-3)):
    x, y = np.linspace(-3, 5, 99, dtype=dtype), np.ones((2, 1), dtype)
    for pow in (3, np.linspace(-2, 2.9, 99, dtype=dtype).round(1)):
        np.testing.assert_allclose(power_difference(x, y, pow, "opencl"), power_difference(x, y, pow), tolerance)
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT / "examples/power_difference", check=True)
