"""DistilGPT-2 continues a text, with top-p sampling: python gpt2.py "Once upon a time, a small"

It needs `pip install huggingface_hub safetensors "tokenizers>=1"`, and downloads 350 MB at its first run.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp

import odsc.jax

Array = Any
Weights = dict[str, Array]  # by the names in the checkpoint
Cache = list[tuple[Array, Array]]  # each layer's keys and values, as [head, position, feature]


def dense(weights: Weights, name: str, x: Array) -> Array:
    return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def layer_norm(weights: Weights, name: str, x: Array) -> Array:
    standard = jax.nn.standardize(x, variance=x.var(-1, keepdims=True), epsilon=1e-5)
    return standard * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def attend(projected: Array, keys: Array, values: Array, start: Array) -> tuple[Array, tuple[Array, Array]]:
    """Stores the new keys and values from position `start` on. Each token then attends to those up to its own."""
    heads, capacity, features = keys.shape
    count = len(projected)
    queries, new_keys, new_values = projected.reshape(count, 3, heads, features).transpose(1, 2, 0, 3)
    keys = jax.lax.dynamic_update_slice_in_dim(keys, new_keys, start, axis=1)
    values = jax.lax.dynamic_update_slice_in_dim(values, new_values, start, axis=1)
    scores = jnp.einsum("hqf,hkf->hqk", queries, keys) * features**-0.5
    is_visible = jnp.arange(capacity) <= start + jnp.arange(count)[:, None]
    shares = jax.nn.softmax(jnp.where(is_visible, scores, -jnp.inf))
    return jnp.einsum("hqk,hkf->qhf", shares, values).reshape(count, -1), (keys, values)


def forward(cache: Cache, weights: Weights, tokens: Array, start: Array) -> tuple[Cache, Array]:
    """The cache with `tokens` in it, and the logits of what follows each of them."""
    x = weights["wte.weight"][tokens] + jax.lax.dynamic_slice_in_dim(weights["wpe.weight"], start, len(tokens))
    updated = []
    for layer, (keys, values) in enumerate(cache):
        projected = dense(weights, f"h.{layer}.attn.c_attn", layer_norm(weights, f"h.{layer}.ln_1", x))
        attended, stored = attend(projected, keys, values, start)
        updated.append(stored)
        x += dense(weights, f"h.{layer}.attn.c_proj", attended)
        hidden = dense(weights, f"h.{layer}.mlp.c_fc", layer_norm(weights, f"h.{layer}.ln_2", x))
        x += dense(weights, f"h.{layer}.mlp.c_proj", jax.nn.gelu(hidden))
    return updated, layer_norm(weights, "ln_f", x) @ weights["wte.weight"].T


def empty_cache(config: dict[str, Any], capacity: int) -> Cache:
    shape = (config["n_head"], capacity, config["n_embd"] // config["n_head"])
    return [(jnp.zeros(shape), jnp.zeros(shape)) for _ in range(config["n_layer"])]


def sample(key: Array, logits: Array, top_p: float) -> Array:
    """Draws from the fewest likeliest tokens whose probabilities add up to `top_p`."""
    order = jnp.argsort(logits, descending=True)
    probabilities = jax.nn.softmax(logits[order])
    is_kept = jnp.cumsum(probabilities) - probabilities < top_p
    return order[jax.random.categorical(key, jnp.where(is_kept, logits[order], -jnp.inf))]


def generate(
    config: dict[str, Any], weights: Weights, prompt: list[int], count: int, top_p: float, seed: int, device: str
) -> Array:
    """The next `count` tokens. Reading the prompt, the loop and the sampling are all one compiled program."""

    @odsc.jax.jit(device=device)
    def run(weights: Weights, prompt: Array, key: Array) -> Array:
        def step(state: tuple[Cache, Array], position: Array) -> tuple[tuple[Cache, Array], Array]:
            cache, logits = state
            token = sample(jax.random.fold_in(key, position), logits, top_p)
            cache, logits = forward(cache, weights, token[None], position)
            return (cache, logits[0]), token

        cache, logits = forward(empty_cache(config, len(prompt) + count), weights, prompt, 0)
        return jax.lax.scan(step, (cache, logits[-1]), len(prompt) + jnp.arange(count))[1]

    return run(weights, jnp.array(prompt), jax.random.key(seed))


def load(model: str) -> tuple[dict[str, Any], Weights, Any]:
    """The configuration, the weights and the tokenizer, from a folder or from Hugging Face."""
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config, checkpoint, tokenizer = (
        str(Path(model, name)) if Path(model).is_dir() else hf_hub_download(model, name)
        for name in ("config.json", "model.safetensors", "tokenizer.json")
    )
    settings = json.loads(Path(config).read_bytes())
    weights = {name.removeprefix("transformer."): array for name, array in load_file(checkpoint).items()}
    return settings, weights, Tokenizer.from_file(tokenizer).compile()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Continues a text with GPT-2.")
    parser.add_argument("prompt")
    parser.add_argument("--model", default="distilbert/distilgpt2", help="a name on Hugging Face, or a folder")
    parser.add_argument("--tokens", type=int, default=40, help="the most tokens to write")
    parser.add_argument("--top-p", type=float, default=0.9)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", choices=["cpu", "opencl", "cuda"], default="cpu")
    options = parser.parse_args(arguments)
    if not (options.prompt and options.tokens > 0 and 0 < options.top_p <= 1):
        parser.error("expected a prompt, --tokens above 0, and --top-p above 0 and at most 1")
    try:
        config, weights, tokenizer = load(options.model)
    except Exception as error:  # the three libraries' errors have no closer base
        parser.error(f"cannot load {options.model}: {error}")
    prompt = tokenizer.encode(options.prompt).ids
    if len(prompt) + options.tokens > config["n_positions"]:
        parser.error(f"the model has room for {config['n_positions']} tokens, not {len(prompt)} + {options.tokens}")
    written = generate(config, weights, prompt, options.tokens, options.top_p, options.seed, options.device).tolist()
    if config["eos_token_id"] in written:
        del written[written.index(config["eos_token_id"]) :]
    print(tokenizer.decode(prompt + written))


if __name__ == "__main__":
    main()
