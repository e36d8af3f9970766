"""Scatters and sorts, compiled and interpreted, against XLA."""

import numpy as np
import pytest

import odsc
from tests.graph.peers import expect, expect_as_jax, expect_as_xla, jax, normal, program

lax, jnp = jax.lax, jax.numpy


def numbers(shape, dtype=np.int32, low=0, high=9, seed=0):
    return np.random.default_rng(seed).integers(low, high, shape).astype(dtype)


def test_updates_by_index():
    def updates(x, i, rows):
        dropped = x.at[i, i].max(rows[:, 0], mode="drop")
        return x.at[i].add(rows), x.at[i].set(rows), x.at[:, 1:3].mul(2), dropped, jnp.bincount(i, length=3)

    expect_as_jax(updates, numbers((5, 4)), np.int32([4, 0, 4, 9, -1, 1]), numbers((6, 4), seed=1))


@pytest.mark.parametrize("dtype", [bool, np.float16, np.complex64])
def test_a_scatter_of_each_kind_of_element(dtype):
    x, i = numbers((4, 3), dtype, high=2), np.uint8([3, 200, 3])
    expect_as_jax(lambda x, i: (x.at[i].max(x[:3]), x.at[i, 1].set(x[0])), x, i)


def dims(**lists):
    return ", ".join(f"{name} = {value}" for name, value in lists.items())


@pytest.mark.parametrize("seed", range(12))
def test_random_scatters(seed):
    """Any order of dimensions, windows that are partly outside, batches, and a body that does not commute."""
    random = np.random.default_rng(seed)
    shape = random.integers(1, 5, random.integers(1, 5)).tolist()
    roles = random.choice(["window", "window", "inserted", "batching"], len(shape))
    windowed, inserted, batching = (np.flatnonzero(roles == it).tolist() for it in ("window", "inserted", "batching"))
    indexed = random.permutation(windowed + inserted).astype(int)[: random.integers(1, 4)].tolist()
    batch = [shape[axis] for axis in batching] + random.integers(1, 6, random.integers(0, 3)).tolist()
    vector, rank = int(random.integers(len(batch) + 1)), len(batch) + len(windowed)
    window_dims, sizes = sorted(random.permutation(rank)[: len(windowed)].tolist()), list(batch)
    for dimension, axis in zip(window_dims, windowed, strict=True):
        sizes.insert(dimension, int(random.integers(shape[axis])) + 1)
    indices = random.choice([-1, 0, 0, 0, 0, 1, 1, 3], (*batch[:vector], len(indexed), *batch[vector:]))
    arguments = numbers(shape), indices, numbers(sizes, low=1, seed=1)
    fields = dims(
        update_window_dims=window_dims,
        inserted_window_dims=inserted,
        input_batching_dims=batching,
        scatter_indices_batching_dims=[n + (n >= vector) for n in range(len(batching))],
        scatter_dims_to_operand_dims=indexed,
        index_vector_dim=vector,
    )
    body = f"""%0 = "stablehlo.scatter"(%a, %b, %c) ({{
    ^bb0(%old: tensor<i32>, %new: tensor<i32>):
      %difference = stablehlo.subtract %new, %old : tensor<i32>
      stablehlo.return %difference : tensor<i32>
    }}) {{scatter_dimension_numbers = #stablehlo.scatter<{fields}>}} : (!a, !b, !c) -> !a"""
    expect_as_xla(program(arguments, body, ["x".join([*map(str, shape), "i32"])]), *arguments)


def test_a_scatter_of_two_tensors_in_a_wider_type():
    arguments = (
        np.int8([100, 1]),
        np.float32([1, 2]),
        np.int32([0, 0, 2]),
        np.int8([100, 100, 5]),
        np.float32([3, 4, 5]),
    )
    body = """%0, %1 = "stablehlo.scatter"(%a, %b, %c, %d, %e) ({
    ^bb0(%sum: tensor<i32>, %product: tensor<f32>, %term: tensor<i32>, %factor: tensor<f32>):
      %x = stablehlo.add %sum, %term : tensor<i32>
      %y = stablehlo.multiply %product, %factor : tensor<f32>
      stablehlo.return %x, %y : tensor<i32>, tensor<f32>
    }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0],
        index_vector_dim = 1>} : (!a, !b, !c, !d, !e) -> (!r0, !r1)"""
    expect(program(arguments, body, ["2xi32", "2xf32"]), arguments, [np.int32([300, 1]), np.float32([12, 2])])


@pytest.mark.parametrize(
    ("window", "strides", "padding"), [((1, 2, 2), (1, 2, 2), "VALID"), ((2, 3, 4), (1, 2, 1), "SAME")]
)
def test_the_gradient_of_max_pooling_goes_to_the_first_of_equals(window, strides, padding):
    def loss(x):
        pooled = lax.reduce_window(x, -np.inf, lax.max, window, strides, padding)
        return (pooled * jnp.arange(pooled.size).reshape(pooled.shape)).sum()

    expect_as_jax(jax.grad(loss), numbers((2, 5, 6), np.float32, high=3))


def test_a_window_of_only_padding_selects_nothing():
    arguments = np.int32([-1, -5, -2]), np.int32([1, 10, 100]), np.int32(1000)
    body = """%0 = "stablehlo.select_and_scatter"(%a, %b, %c) ({
    ^bb0(%x: !c, %y: !c):
      %stays = stablehlo.compare GE, %x, %y : (!c, !c) -> tensor<i1>
      stablehlo.return %stays : tensor<i1>
    }, {
    ^bb0(%x: !c, %y: !c):
      %sum = stablehlo.add %x, %y : !c
      stablehlo.return %sum : !c
    }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, padding = dense<[[3, 0]]> : tensor<1x2xi64>}
      : (!a, !b, !c) -> !a"""
    expect(program(arguments, body, ["3xi32"]), arguments, [np.int32([1010, 1000, 1100])])


@pytest.mark.parametrize(
    ("shape", "axis"), [((1,), 0), ((2,), 0), ((3, 16), 1), ((2, 17, 3), 1), ((70, 1), 0)], ids=str
)
def test_a_sort_is_stable(shape, axis):
    expect_as_jax(lambda x: (jnp.sort(x, axis), jnp.argsort(x, axis)), numbers(shape, high=5))


def test_sorts_of_several_keys_and_of_every_float():
    x = np.float32([1, np.nan, -0.0, np.inf, 0, -np.inf, 1, -3])
    expect_as_jax(lambda x, flags: lax.sort((flags, x, x + 1j), num_keys=2), x, numbers(8, bool, high=2))


def test_a_long_sort():
    """Too long for a quadratic one."""
    x = normal((1_000_003,))
    np.testing.assert_array_equal(odsc.jax.jit(jnp.sort)(x), np.sort(x))


@pytest.mark.parametrize(
    "x", [np.float32([[0, -0.0, np.nan, 2, 2, -np.inf], [-0.0, 0, -1, -1, 0, -2]]), np.uint8([3, 200, 0, 3, 3, 1])]
)
def test_top_k_takes_the_first_of_equals(x):
    expect_as_jax(lambda x: lax.top_k(x, 4), x)


@pytest.mark.parametrize("k", [1, 128, 200])
def test_top_k_by_insertion_and_by_sorting(k):
    expect_as_jax(lambda x: lax.top_k(x, k), numbers((2, 200), np.float16, -30, 30))
