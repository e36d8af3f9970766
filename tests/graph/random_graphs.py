"""Random JAX functions. Their values are small whole numbers, so that every order of summing gives the same bits."""

import random
from math import prod

import jax.numpy as jnp
import numpy as np
from jax import lax


def sizes(rng, rank, low=1, high=5):
    return [rng.randint(low, high) for _ in range(rank)]


def some_axes(rng, x):
    return rng.sample(range(x.ndim), rng.randint(0, x.ndim))


def shaped(rng, x, shape):
    """Something of this shape that depends on `x`."""
    count = prod(shape)
    if x.size < count:
        return jnp.sum(x, dtype=x.dtype) % 5 + lax.iota(x.dtype, count).reshape(shape) % 3
    if rng.random() < 0.5:
        return x.reshape(-1)[:count].reshape(shape)
    return x.reshape(-1)[:count].reshape(shape[::-1]).T


def arithmetic(rng, x, y):
    y = y if y.shape == x.shape else shaped(rng, y, [rng.choice([1, size]) for size in x.shape])
    return rng.choice([jnp.add, jnp.subtract, jnp.multiply, jnp.maximum, lambda a, b: jnp.where(a > b, a, -b)])(x, y)


def transpose(rng, x, y):
    return x.transpose(rng.sample(range(x.ndim), x.ndim))


def reshape(rng, x, y):
    shape, rest = [], x.size
    while rest != 1 and len(shape) < 3:
        shape.append(rng.choice([n for n in range(1, min(rest, 12) + 1) if rest % n == 0] or [2]))
        rest //= shape[-1]
    return x.reshape(*shape, rest)


def cut(rng, x, y):
    starts = [rng.randint(0, size // 2) for size in x.shape]
    return lax.rev(lax.slice(x, starts, x.shape, sizes(rng, x.ndim, 1, 2)), some_axes(rng, x))


def broadcast(rng, x, y):
    shape = [size if size != 1 else rng.randint(1, 3) for size in x.shape]
    axis = rng.randint(0, x.ndim)
    shape.insert(axis, rng.randint(1, 3))
    return lax.broadcast_in_dim(x, shape, [each for each in range(x.ndim + 1) if each != axis])


def pad(rng, x, y):
    edges = [(rng.randint(-(size // 2), 2), rng.randint(-(size // 2), 2), rng.randint(0, 2)) for size in x.shape]
    return lax.pad(x, shaped(rng, y, []), edges)


def concatenate(rng, x, y):
    x = jnp.atleast_1d(x)
    axis = rng.randrange(x.ndim)
    return jnp.concatenate([x, shaped(rng, y, [*x.shape[:axis], 2, *x.shape[axis + 1 :]]), x], axis)


def starts_in(rng, x, y):
    return [shaped(rng, y, []).astype(jnp.int32) + rng.randint(-3, 3) for _ in x.shape]


def dynamic_slice(rng, x, y):
    return lax.dynamic_slice(x, starts_in(rng, x, y), [rng.randint(0, size) or size for size in x.shape])


def update(rng, x, y):
    for _ in range(rng.randint(1, 2)):
        x = lax.dynamic_update_slice(
            x, shaped(rng, y, [rng.randint(0, size) for size in x.shape]), starts_in(rng, x, y)
        )
    return x


def gather(rng, x, y):
    if not x.size or not x.ndim:
        return x
    axis = rng.randrange(x.ndim)
    if rng.random() < 0.5:
        return jnp.take(x, shaped(rng, y, sizes(rng, rng.randint(0, 2))).astype(jnp.int32), axis, mode="clip")
    indices = shaped(rng, y, [*x.shape[:axis], 3, *x.shape[axis + 1 :]]).astype(jnp.int32)
    return jnp.take_along_axis(x, indices % x.shape[axis], axis)


def reduce(rng, x, y):
    if x.size and x.ndim and rng.random() < 0.5:
        return rng.choice([jnp.argmax, jnp.cumsum, jnp.min])(x, rng.randrange(x.ndim)).astype(x.dtype)
    return jnp.sum(x, some_axes(rng, x), x.dtype)


def scan(rng, x, y):
    x = jnp.atleast_1d(x)
    return rng.choice([lax.cumsum, lax.cummax])(x, rng.randrange(x.ndim), rng.random() < 0.5)


def window(rng, x, y):
    x = shaped(rng, x, sizes(rng, 2, 3, 7))
    init, combine = rng.choice([(0, lax.add), (-99, lax.max)])
    edges, (strides, spread, dilation) = [sizes(rng, 2, 0, 2) for _ in x.shape], (sizes(rng, 2, 1, 2) for _ in range(3))
    return lax.reduce_window(x, np.array(init, x.dtype), combine, sizes(rng, 2, 1, 4), strides, edges, spread, dilation)


def dot(rng, x, y):
    shared = some_axes(rng, x)
    cut = rng.randint(0, len(shared))
    shape = [x.shape[axis] for axis in shared] + sizes(rng, rng.randint(0, 2), 1, 9)
    order = rng.sample(range(len(shape)), len(shape))
    other, positions = shaped(rng, y, shape).transpose(order), [order.index(n) for n in range(len(shared))]
    return lax.dot_general(x, other, ((shared[cut:], positions[cut:]), (shared[:cut], positions[:cut])))


def convolution(rng, x, y):
    rank, groups = rng.randint(1, 2), rng.choice([(1, 1), (1, 1), (2, 1), (1, 2)])
    image = [2 * groups[1], 3 * groups[0], *sizes(rng, rank, 4, 7)]
    kernel = [rng.choice([2, 10]), 3, *sizes(rng, rank, 1, 3)]
    layouts = [tuple(rng.sample(range(rank + 2), rank + 2)) for _ in range(3)]
    x, y = (
        shaped(rng, *each).transpose(np.argsort(order))
        for each, order in zip([(x, image), (y, kernel)], layouts, strict=False)
    )
    edges, (strides, spread, dilation) = (
        [sizes(rng, 2, -1, 2) for _ in range(rank)],
        (sizes(rng, rank, 1, 2) for _ in range(3)),
    )
    return lax.conv_general_dilated(x, y, strides, edges, spread, dilation, lax.ConvDimensionNumbers(*layouts), *groups)


def inner(rng):
    """A function that keeps the shape of its first argument."""
    seed = rng.random()
    return lambda x, y: shaped(random.Random(seed), grow(random.Random(seed), [x, y], 2, STEPS[:-3])[-1], list(x.shape))


def branch(rng, x, y):
    branches = [inner(rng), lambda x, y: x, inner(rng)]
    return lax.switch(shaped(rng, y, []).astype(jnp.int32) % 3, branches, x, y)


def loop(rng, x, y):
    step = inner(rng)
    bodies = [
        lambda n, pair: (pair[1], step(pair[0], y)),
        lambda n, pair: (update(rng, pair[0], pair[1] + n), pair[1].T.reshape(x.shape)),
    ]
    return jnp.subtract(*lax.fori_loop(0, shaped(rng, y, []).astype(jnp.int32) % 4, rng.choice(bodies), (x, -x)))


def rows(rng, x, y):
    step = inner(rng)
    x = x if x.ndim and len(x) else x[None]
    return lax.scan(lambda carry, row: (step(carry, row), carry + row), x[0], x)[1]


STEPS = [
    *(arithmetic, arithmetic, arithmetic, transpose, reshape, cut, broadcast, pad, concatenate, dynamic_slice, update),
    *(gather, reduce, scan, window, dot, convolution, branch, loop, rows),
]


def grow(rng, values, count, steps):
    for _ in range(count):
        step = rng.choice(steps)
        value = step(rng, rng.choice(values[-2:]), rng.choice(values))
        value = jnp.fmod(value, 7) if step in (arithmetic, reduce, scan, window, dot, convolution) else value
        values.append(value if value.size < 2000 and value.ndim < 5 else value.reshape(-1)[:60])
    return values


def random_graph(seed, count=8):
    """A function and its arguments."""
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    dtype = rng.choice([np.float32, np.float32, np.int32])
    arguments = [numbers.integers(-4, 5, sizes(rng, rng.randint(1, 3), 2, 9)).astype(dtype) for _ in range(2)]
    return lambda *inputs: grow(random.Random(seed), list(inputs), count, STEPS)[3::2], arguments


def random_recurrence(seed):
    """Ops on square matrices, most of them elementwise, whose results compete for the buffers of their arguments."""
    steps = [
        *(jnp.add, jnp.subtract, jnp.multiply, jnp.bitwise_xor, jnp.matmul),
        *(lambda x, y: (x << 3) | (y >> 2), lambda x, y: jnp.where(x > y, x, -y), lambda x, y: x + y[0]),
        *(lambda x, y: x.T - y, lambda x, y: x[::-1] + y, lambda x, y: lax.dynamic_update_slice(x, y[:2], (3, 0))),
    ]

    def step(rng, values):
        values = list(values)
        for _ in range(rng.randint(2, 10)):
            values.append(rng.choice(steps)(rng.choice(values[-3:]), rng.choice(values)))
        return tuple(rng.choice(values[-6:]) for _ in range(3))

    def function(*inputs):
        rng = random.Random(seed)
        start = step(rng, inputs) if seed % 2 else inputs
        end = lax.fori_loop(0, 3, lambda _, values: step(rng, values), start)
        return step(rng, (*inputs, *end)) if seed % 3 else end

    return function, list(np.random.default_rng(seed).integers(-99, 99, (3, 18, 18), np.int32))
