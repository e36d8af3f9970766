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


@pytest.fixture
def compiled(monkeypatch):
    """The text of each program that is compiled."""
    texts, program = [], odsc.jax.computation.Program

    def record(source, *rest, **named):
        texts.append(source.text)
        return program(source, *rest, **named)

    monkeypatch.setattr(odsc.jax.computation, "Program", record)
    return texts


def test_compiles_once_for_each_signature(compiled):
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


def test_all_that_is_unsupported_is_listed():
    with pytest.raises(Diagnostic, match=r"not supported: the type tensor<4xf8E5M2>, the type tensor<4xi4>\n"):
        odsc.jax.jit(lambda x: (x.astype(jnp.float8_e5m2), x.astype(jnp.int4)))(np.ones(4))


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


def test_a_setting_that_changes_the_trace_gives_new_code():
    ours, row, matrix = odsc.jax.jit(lambda a, b: a + b), np.ones(2, np.float32), np.ones((2, 2), np.float32)
    assert ours(row, matrix).tolist() == [[2, 2], [2, 2]]
    with jax.numpy_rank_promotion("raise"), pytest.raises(ValueError, match="rank_promotion"):
        ours(row, matrix)


@pytest.mark.parametrize("options", [{"static_argnames": "count"}, {"static_argnums": [1]}])
def test_a_decorator_whose_static_argument_is_given_by_position_or_name(options):
    @odsc.jax.jit(**options)
    def repeat(x, count=1, shift=0):
        return jnp.tile(x, count) + shift

    x = np.int32([1])
    results = [repeat(x), repeat(x, 2), repeat(x, count=3), repeat(shift=5, count=2, x=x)]
    assert [each.tolist() for each in results] == [[1], [1, 1], [1, 1, 1], [6, 6]]
    assert repeat.__name__ == "repeat"


def test_bad_arguments_and_options_get_the_errors_of_jax():
    with pytest.raises(ValueError, match="Non-hashable static arguments"):
        odsc.jax.jit(lambda x, axes: x.sum(axes), static_argnames="axes")(np.ones(2), [0])
    with pytest.raises(TypeError, match="at path mode"):
        odsc.jax.jit(lambda x, mode: x)(1, "fast")
    with pytest.raises(ValueError, match="cannot intersect"):
        odsc.jax.jit(lambda x: x, static_argnums=0, donate_argnums=0)
    with pytest.raises(ValueError, match="threads must be a whole number"):
        odsc.jax.jit(threads=0)


@pytest.mark.parametrize("options", [{"donate_argnums": 0}, {"donate_argnames": ["cache"]}])
def test_a_donated_argument_is_fed_from_the_last_result(options):
    update, start = odsc.jax.jit(lambda cache, at: cache.at[at].set(at + 1), **options), np.zeros(1000, np.int32)
    first = update(start, 0)
    last = update(update(first, 1), at=2)
    assert last[:4].tolist() == [1, 2, 3, 0]
    assert np.shares_memory(first, last)
    assert not start.any()
    with pytest.raises(RuntimeError, match="donated before"):
        update(first, 3)


def fresh_result(count=1000):
    return odsc.jax.jit(lambda: jnp.arange(count))()


@pytest.mark.parametrize("other", [lambda x: x, lambda x: x[:], lambda x: x[::-1], lambda x: x[500:], jnp.asarray])
@pytest.mark.parametrize("donated", [0, (0, 1)])
def test_a_donated_argument_may_share_memory_with_another(other, donated):
    def function(x, y):
        return x.at[:700].set(-1), y[::-1] * 2

    x = fresh_result()
    wanted = function(jnp.array(x), jnp.array(other(x)))
    for ours, theirs in zip(odsc.jax.jit(function, donate_argnums=donated)(x, other(x)), wanted, strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_a_donated_argument_that_is_read_only_or_captured_is_kept():
    frozen, captured = fresh_result(), fresh_result(2**23)  # so large a result is aligned, and JAX need not copy it
    frozen.flags.writeable = False
    assert odsc.jax.jit(lambda x: x + 1, donate_argnums=0)(frozen)[0] == 1
    assert frozen[0] == 0
    weight = jax.device_put(captured, may_alias=True)
    assert np.shares_memory(weight, captured)
    add = odsc.jax.jit(lambda x: x + weight[::-1], donate_argnums=0)
    assert (add(captured) == 2**23 - 1).all()
    assert weight[1] == 1


def test_nothing_is_overwritten_under_a_transformation():
    scale = odsc.jax.jit(lambda w, x: w * x, donate_argnums=0)
    weights = odsc.jax.jit(lambda: jnp.full(1000, 2.0))()
    assert jax.grad(lambda x: scale(weights, x).sum())(3.0) == 2000
    assert (weights == 2).all()


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: (y, x),
        lambda x, y: (x, x, x),
        lambda x, y: (x.T, y + x),
        lambda x, y: (x @ y, x * y, y),
        lambda x, y: (x + y, x - y, x.sum()),
        lambda x, y: (x.reshape(-1), x.at[3].set(x[4]), x),
        lambda x, y: jax.lax.fori_loop(0, 3, lambda _, pair: (pair[1] + 1, pair[0] * pair[1]), (x, y)),
        lambda x, y: jax.lax.cond(x[0, 0] > 0, lambda: (x, y + 1), lambda: (y, x)),
    ],
)
@pytest.mark.parametrize("dtype", [np.int32, np.complex64])
def test_results_that_take_the_place_of_arguments_see_their_old_elements(function, dtype):
    arguments = np.random.default_rng(0).integers(-4, 5, (2, 20, 20)).astype(dtype)
    results = odsc.jax.jit(function, donate_argnums=(0, 1))(*arguments)
    for ours, theirs in zip(results, jax.jit(function)(*arguments), strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_captured_weights_are_arguments_and_keep_their_first_values(compiled):
    first = np.random.default_rng(0).random((64, 64))
    second, bias = jnp.asarray(first.T), np.arange(64, dtype=np.float32)
    inner = odsc.jax.jit(lambda x: x @ second)
    model, x = odsc.jax.jit(lambda x: inner(x @ first) + bias), np.ones(64, np.float32)
    wanted = x @ first @ first.T + bias
    for _ in range(2):
        np.testing.assert_allclose(model(x), wanted, 1e-5)
        first[:] = bias[:] = 0
    [text] = compiled
    assert len(text) < 64 * 64


def test_nested_calls_are_one_program_even_on_constants(compiled):
    table = odsc.jax.jit(lambda count: jnp.arange(count) * 2, static_argnums=0)
    assert odsc.jax.jit(lambda at: table(5)[at])(3) == 6
    assert jax.jit(lambda at: table(5)[at])(4) == 8
    assert len(compiled) == 1


@jax.custom_vjp
def steep(x):
    return x


steep.defvjp(lambda x: (x, None), lambda _, cotangent: (10 * cotangent,))


def energy(x, scale, count):
    total, _ = jax.lax.scan(lambda total, each: (total * jnp.tanh(each * scale) + 1, None), 1.0, x)
    return total * count, count + 1


TRANSFORMATIONS = {
    "grad": lambda jit: jax.grad(jit(energy), (0, 1), has_aux=True),
    "vmap": lambda jit: jax.vmap(jit(energy), (None, 0, None)),
    "vmap of grad": lambda jit: jax.vmap(jax.grad(jit(energy), has_aux=True), (None, 0, None)),
    "vmap with a named axis and an unmapped result": lambda jit: jax.vmap(
        jit(lambda x, scale, count: (x * scale, jax.lax.psum(scale, "i"))), (None, 0, None), (0, None), "i"
    ),
    "hessian": lambda jit: jax.hessian(jit(lambda x, scale, count: jnp.sum(x**3) * scale)),
    "custom_vjp": lambda jit: jax.grad(jit(lambda x, scale, count: steep(x * scale).sum())),
    "captured tracer": lambda jit: jax.grad(lambda x, scale, count: jit(lambda by: (x * x).sum() * by)(scale)),
}


@pytest.mark.parametrize("name", TRANSFORMATIONS)
def test_a_transformation_around_it_runs_compiled_code(name, compiled):
    arguments = np.float32([1, 2, 3]), np.float32([0.5, 0.25] if "vmap" in name else 0.5), 2
    ours, wanted = TRANSFORMATIONS[name](odsc.jax.jit), TRANSFORMATIONS[name](jax.jit)(*arguments)
    assert EXAMPLES["largest_error"](ours(*arguments), wanted) < 1e-5
    count = len(compiled)
    assert count > 0
    assert EXAMPLES["largest_error"](ours(*arguments), wanted) < 1e-5
    assert len(compiled) == count or name == "captured tracer"


def test_a_pullback_is_staged_by_a_later_jit():
    _, pull_back = jax.vjp(odsc.jax.jit(lambda x: x * x), 3.0)
    assert jax.jit(pull_back)(1.0) == odsc.jax.jit(pull_back)(1.0) == (6,)
