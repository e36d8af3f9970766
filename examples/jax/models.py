"""Three models in plain JAX. Running this file runs each through odsc, and compares the result with XLA's."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import odsc.jax

Array = Any
Example = tuple[Callable[..., Any], tuple[Any, ...]]

random = np.random.default_rng(0)


def normal(*shape: int, scale: float = 1.0) -> Array:
    return (random.standard_normal(shape) * scale).astype(np.float32)


def layer(*shape: int) -> tuple[Array, Array]:
    """Weights and biases. The last dimension is the output's."""
    return normal(*shape, scale=np.prod(shape[:-1]) ** -0.5), normal(shape[-1], scale=0.1)


def dense(x: Array, parameters: tuple[Array, Array]) -> Array:
    return x @ parameters[0] + parameters[1]


def mlp_loss(layers: list[Any], x: Array, labels: Array) -> Array:
    for hidden in layers[:-1]:
        x = jax.nn.relu(dense(x, hidden))
    logits = dense(x, layers[-1])
    return -jnp.mean(jnp.sum(jax.nn.one_hot(labels, logits.shape[1]) * jax.nn.log_softmax(logits), axis=1))


def training_step(layers: list[Any], x: Array, labels: Array) -> tuple[Array, list[Any]]:
    loss, gradients = jax.value_and_grad(mlp_loss)(layers, x, labels)
    return loss, jax.tree.map(lambda weight, gradient: weight - 0.1 * gradient, layers, gradients)


def mlp() -> Example:
    """One step of gradient descent on a 784-512-256-10 network, with a batch of 128."""
    layers = [layer(*sizes) for sizes in pairwise([784, 512, 256, 10])]
    return training_step, (layers, normal(128, 784), random.integers(0, 10, 128, np.int32))


def classify(parameters: dict[str, Any], x: Array) -> Array:
    for kernel, bias in parameters["convolutions"]:
        x = jax.lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        x = jax.lax.reduce_window(jax.nn.relu(x + bias), -jnp.inf, jax.lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    x = jax.nn.relu(dense(x.reshape(len(x), -1), parameters["hidden"]))
    return jax.nn.softmax(dense(x, parameters["output"]))


def cnn() -> Example:
    """Two 3x3 convolutions with pooling, then two dense layers, on 32 colour images of 32x32."""
    convolutions = [layer(3, 3, 3, 32), layer(3, 3, 32, 64)]
    parameters = {"convolutions": convolutions, "hidden": layer(8 * 8 * 64, 128), "output": layer(128, 10)}
    return classify, (parameters, normal(32, 32, 32, 3))


def layer_norm(x: Array, scale: Array) -> Array:
    return (x - x.mean(-1, keepdims=True)) * jax.lax.rsqrt(x.var(-1, keepdims=True) + 1e-5) * scale


def attention(parameters: dict[str, Any], x: Array, heads: int = 8) -> Array:
    batch, length, _ = x.shape
    query, key, value = (dense(x, parameters[name]).reshape(batch, length, heads, -1) for name in "qkv")
    scores = jnp.einsum("bqhd,bkhd->bhqk", query, key) * query.shape[-1] ** -0.5
    weights = jax.nn.softmax(jnp.where(jnp.tri(length, dtype=bool), scores, -1e9))
    return dense(jnp.einsum("bhqk,bkhd->bqhd", weights, value).reshape(x.shape), parameters["o"])


def transformer_block(parameters: dict[str, Any], x: Array) -> Array:
    x = x + attention(parameters, layer_norm(x, parameters["scales"][0]))
    hidden = jax.nn.gelu(dense(layer_norm(x, parameters["scales"][1]), parameters["up"]))
    return x + dense(hidden, parameters["down"])


def transformer() -> Example:
    """Causal attention with 8 heads and a feed-forward layer, of width 256, on 4 sequences of 128."""
    parameters: dict[str, Any] = {name: layer(256, 256) for name in "qkvo"}
    parameters |= {"up": layer(256, 1024), "down": layer(1024, 256), "scales": 1 + normal(2, 256, scale=0.1)}
    return transformer_block, (parameters, normal(4, 128, 256))


MODELS = {"MLP training step": mlp, "CNN": cnn, "transformer block": transformer}


def largest_error(ours: Any, theirs: Any) -> float:
    """The largest difference in any array, relative to that array's largest element."""
    errors = jax.tree.map(lambda x, y: np.abs(x - np.asarray(y)).max() / np.abs(y).max(), ours, theirs)
    return float(np.max(jax.tree.leaves(errors)))


if __name__ == "__main__":
    for name, example in MODELS.items():
        function, arguments = example()
        error = largest_error(odsc.jax.jit(function)(*arguments), jax.jit(function)(*arguments))
        print(f"{name}: differs from XLA by {error:.1e}")
