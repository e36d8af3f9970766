"""The programs that models.py times, with random weights."""

from __future__ import annotations

import runpy
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

EXAMPLES = Path(__file__).parents[1] / "examples/jax"
small, gpt2 = (runpy.run_path(str(EXAMPLES / name)) for name in ("models.py", "gpt2.py"))
random, normal, layer, dense = (small[name] for name in ("random", "normal", "layer", "dense"))

Array = Any


class Network(NamedTuple):
    """A function with state gives the next state and a result. Its first argument is the state, which is donated."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    has_state: bool = False


DISTILGPT2 = {"n_layer": 6, "n_head": 12, "n_embd": 768, "n_positions": 1024, "vocab_size": 50257}


def gpt2_weights(config: dict[str, int]) -> dict[str, Array]:
    width = config["n_embd"]
    products = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}
    pairs = {"ln_f": layer(width)}
    for index in range(config["n_layer"]):
        pairs |= {f"h.{index}.{name}": layer(width) for name in ("ln_1", "ln_2")}
        pairs |= {f"h.{index}.{name}": layer(width * into, width * out) for name, (into, out) in products.items()}
    weights = {f"{name}.{part}": pair[at] for name, pair in pairs.items() for at, part in enumerate(("weight", "bias"))}
    tables = {"wte.weight": config["vocab_size"], "wpe.weight": config["n_positions"]}
    return weights | {name: normal(rows, width, scale=0.05) for name, rows in tables.items()}


def prefill() -> Network:
    """DistilGPT-2's logits and cache for 128 tokens."""

    def read(weights: Any, tokens: Array) -> Any:
        return gpt2["forward"](gpt2["empty_cache"](DISTILGPT2, len(tokens)), weights, tokens, 0)

    return Network(read, (gpt2_weights(DISTILGPT2), random.integers(0, DISTILGPT2["vocab_size"], 128, np.int32)))


def decode() -> Network:
    """DistilGPT-2's logits for one token, with a cache of 256."""
    cache = jax.tree.map(lambda each: normal(*each.shape), gpt2["empty_cache"](DISTILGPT2, 256))
    arguments = (cache, gpt2_weights(DISTILGPT2), np.array([464], np.int32), np.int32(128))
    return Network(gpt2["forward"], arguments, has_state=True)


def normalized_kernel(side: int, inputs: int, outputs: int) -> tuple[Array, ...]:
    """A kernel, and the bias, scale, mean and variance of the batch norm after it."""
    scale, variance = random.uniform(0.5, 1, (2, outputs)).astype(np.float32)
    return *layer(side, side, inputs, outputs), scale, normal(outputs, scale=0.1), variance


def convolve(x: Array, weights: tuple[Array, ...], stride: int = 1) -> Array:
    kernel, bias, scale, mean, variance = weights
    padding = [(len(kernel) // 2,) * 2] * 2
    x = jax.lax.conv_general_dilated(x, kernel, (stride, stride), padding, dimension_numbers=("NHWC", "HWIO", "NHWC"))
    return (x - mean) * (scale * jax.lax.rsqrt(variance + 1e-5)) + bias


def resnet18() -> Network:
    """One image of 224x224."""

    def classify(stem: Any, blocks: list[Any], head: Any, x: Array) -> Array:
        x = jax.nn.relu(convolve(x, stem, 2))
        x = jax.lax.reduce_window(
            x, -jnp.inf, jax.lax.max, (1, 3, 3, 1), (1, 2, 2, 1), [(0, 0), (1, 1), (1, 1), (0, 0)]
        )
        for first, second, shortcut in blocks:
            residual = convolve(jax.nn.relu(convolve(x, first, 2 if shortcut else 1)), second)
            x = jax.nn.relu(residual + (convolve(x, shortcut, 2) if shortcut else x))
        return dense(x.mean((1, 2)), head)

    widths = [64, 64, 64, 128, 128, 256, 256, 512, 512]
    blocks = [
        (
            normalized_kernel(3, inputs, outputs),
            normalized_kernel(3, outputs, outputs),
            normalized_kernel(1, inputs, outputs) if inputs != outputs else None,
        )
        for inputs, outputs in pairwise(widths)
    ]
    return Network(classify, (normalized_kernel(7, 3, 64), blocks, layer(512, 1000), normal(1, 224, 224, 3)))


def lstm() -> Network:
    """128 inputs and 256 cells, on 32 sequences of 128."""

    def run(from_input: Any, from_hidden: Array, sequences: Array) -> Array:
        def step(state: tuple[Array, Array], x: Array) -> tuple[tuple[Array, Array], Array]:
            hidden, cell = state
            admit, keep, candidate, emit = jnp.split(dense(x, from_input) + hidden @ from_hidden, 4, axis=1)
            cell = jax.nn.sigmoid(keep) * cell + jax.nn.sigmoid(admit) * jnp.tanh(candidate)
            hidden = jax.nn.sigmoid(emit) * jnp.tanh(cell)
            return (hidden, cell), hidden

        return jax.lax.scan(step, (jnp.zeros((32, 256)), jnp.zeros((32, 256))), sequences)[1]

    return Network(run, (layer(128, 1024), normal(256, 1024, scale=1 / 16), normal(128, 32, 128)))


def training(logits_of: Callable[[Any, Array], Array], weights: Any, inputs: Array, labels: Array) -> Network:
    """One step of Adam on the cross-entropy."""
    optimizer = optax.adam(1e-4, eps=1e-5)  # a smaller eps would make whole steps of the gradients' rounding errors

    def loss_of(weights: Any, inputs: Array, labels: Array) -> Array:
        return optax.softmax_cross_entropy_with_integer_labels(logits_of(weights, inputs), labels).mean()

    def step(state: Any, inputs: Array, labels: Array) -> Any:
        weights, moments = state
        loss, gradients = jax.value_and_grad(loss_of)(weights, inputs, labels)
        updates, moments = optimizer.update(gradients, moments)
        return (optax.apply_updates(weights, updates), moments), loss

    return Network(step, ((weights, optimizer.init(weights)), inputs, labels), has_state=True)


def cnn_training() -> Network:
    """The examples' CNN, on 32 images of 32x32."""
    classify, (weights, images) = small["cnn"]()
    return training(lambda *given: jnp.log(classify(*given)), weights, images, random.integers(0, 10, 32, np.int32))


def gpt2_training() -> Network:
    """Two layers of width 256 with 4,096 words, on 4 sequences of 128."""
    config = {"n_layer": 2, "n_head": 4, "n_embd": 256, "n_positions": 128, "vocab_size": 4096}

    def logits_of(weights: Any, tokens: Array) -> Array:
        return gpt2["forward"](gpt2["empty_cache"](config, len(tokens)), weights, tokens, 0)[1]

    text = random.integers(0, config["vocab_size"], (4, 129), np.int32)
    return training(jax.vmap(logits_of, (None, 0)), gpt2_weights(config), text[:, :-1], text[:, 1:])


NETWORKS: dict[str, Callable[[], Network]] = {
    "GPT-2 prefill": prefill,
    "GPT-2 decode": decode,
    "ResNet-18": resnet18,
    "LSTM": lstm,
    "CNN training step": cnn_training,
    "GPT-2 training step": gpt2_training,
    "MLP training step": lambda: Network(*small["mlp"]()),
    "CNN": lambda: Network(*small["cnn"]()),
    "transformer block": lambda: Network(*small["transformer"]()),
}
