"""`odsc.jax.jit`, and the models of examples/jax/."""

import resource
import runpy
from pathlib import Path

import numpy as np
import pytest

import odsc
from odsgen.diagnostics import Diagnostic

jax = pytest.importorskip("jax")
jnp = jax.numpy

EXAMPLES = runpy.run_path(str(Path(__file__).parents[2] / "examples/jax/models.py"))


@pytest.mark.parametrize("name", EXAMPLES["MODELS"])
def test_model_matches_xla(name):
    function, arguments = EXAMPLES["MODELS"][name]()
    assert EXAMPLES["largest_error"](odsc.jax.jit(function)(*arguments), jax.jit(function)(*arguments)) < 1e-5


def test_compiles_once_for_each_signature(monkeypatch):
    compiled = []
    monkeypatch.setattr(odsc.jax, "compile", lambda *arguments: compiled.append(1) or odsc.compile(*arguments))
    scale = odsc.jax.jit(lambda x, by: x * by)
    calls = [
        (np.float32([1, 2]), 2),
        (np.float32([3, 4]), 5),
        (np.float32([1]), 2),
        (np.int8([1, 2]), 2),
        (np.int8([1, 2]), 0.5),
    ]
    assert [scale(*each).tolist() for each in calls] == [[2, 4], [15, 20], [2], [2, 4], [0.5, 1]]
    assert len(compiled) == 4


def test_trees_keywords_and_static_and_unused_arguments():
    def function(pair, count, unused, *, shift):
        return {"sum": pair[0] + pair[1] + shift, "none": None, "range": (jnp.arange(count),)}

    compiled = odsc.jax.jit(function, static_argnums=1)
    for count in (2, 3):
        result = compiled([np.float64([1, 2]), jnp.ones(2)], count, np.zeros(5), shift=10)
        assert jax.tree.map(np.ndarray.tolist, result) == {"sum": [12, 13], "none": None, "range": ([*range(count)],)}
        assert result["sum"].dtype == np.float32


def test_a_function_without_results():
    assert odsc.jax.jit(lambda x: None)(np.ones(2)) is None


def test_threads():
    x = np.arange(256 * 256, dtype=np.float32).reshape(256, 256) % 3
    np.testing.assert_array_equal(
        odsc.jax.jit(lambda x: (x @ x + 1).sum(0) // 8, threads=2)(x), (x @ x + 1).sum(0) // 8
    )


def test_random_keys_and_placed_arrays():
    def function(key, x):
        return jax.random.fold_in(key, 1), jax.random.bits(key, x.shape) + x

    arguments = jax.random.key(7), jax.device_put(np.uint32([1, 2, 3]), jax.devices("cpu")[0])
    (key, bits), (their_key, their_bits) = odsc.jax.jit(function)(*arguments), function(*arguments)
    assert key == their_key
    assert bits.tolist() == their_bits.tolist()


def test_unsupported_ops_are_listed():
    with pytest.raises(Diagnostic, match=r"not supported: stablehlo.sort, stablehlo.fft\n"):
        odsc.jax.jit(lambda x: jnp.fft.fft(jnp.sort(x)))(np.ones(4))


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads the memory in use from /proc")
def test_a_thousand_calls_leak_nothing():
    step = odsc.jax.jit(lambda x: jax.lax.fori_loop(0, 2, lambda _, y: jnp.tanh(y @ x), x))
    x = np.ones((64, 64), np.float32)  # the result and each temporary are 16 KiB
    sizes = []
    for count in (50, 1000):
        for _ in range(count):
            step(x)
        sizes.append(resident_bytes())
    assert sizes[1] - sizes[0] < 2**21
