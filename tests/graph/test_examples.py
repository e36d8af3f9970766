"""The GPT-2 and Flax programs of examples/jax/, small and with no download, and benchmarks/models.py."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import odsc

jax = pytest.importorskip("jax")
pytest.importorskip("odsc.jax")

ROOT = Path(__file__).parents[2]
GPT2 = runpy.run_path(str(ROOT / "examples/jax/gpt2.py"))
CONFIG = {"n_layer": 2, "n_head": 2, "n_embd": 16, "n_positions": 12, "vocab_size": 26, "eos_token_id": None}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


@pytest.fixture(scope="module")
def weights():
    pytest.importorskip("optax")
    return runpy.run_path(str(ROOT / "benchmarks/networks.py"))["gpt2_weights"](CONFIG)


@pytest.fixture
def checkpoint(weights, tmp_path):
    """A folder laid out as the model is on Hugging Face, with a token for each letter."""
    tokenizers, safetensors = pytest.importorskip("tokenizers"), pytest.importorskip("safetensors.numpy")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE({letter: at for at, letter in enumerate(LETTERS)}, []))
    tokenizer.decoder = tokenizers.decoders.Fuse()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    safetensors.save_file(
        {f"transformer.{name}": each for name, each in weights.items()}, tmp_path / "model.safetensors"
    )
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    return tmp_path


def plain_logits(weights, tokens):
    """GPT-2 in NumPy, one head at a time and with no cache."""

    def affine(name, x, product=np.matmul):
        return product(x, weights[f"{name}.weight"]) + weights[f"{name}.bias"]

    def normalized(name, x):
        return affine(name, (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5), np.multiply)

    def head(query, key, value):
        shares = np.tril(np.exp(query @ key.T / np.sqrt(query.shape[1])))
        return shares / shares.sum(1, keepdims=True) @ value

    x = np.float64(weights["wte.weight"][tokens]) + weights["wpe.weight"][: len(tokens)]
    for layer in ("h.0", "h.1"):
        parts = np.hsplit(affine(f"{layer}.attn.c_attn", normalized(f"{layer}.ln_1", x)), 6)
        x += affine(f"{layer}.attn.c_proj", np.hstack([head(*parts[0::2]), head(*parts[1::2])]))
        y = affine(f"{layer}.mlp.c_fc", normalized(f"{layer}.ln_2", x))
        x += affine(f"{layer}.mlp.c_proj", y / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (y + 0.044715 * y**3))))
    return normalized("ln_f", x) @ weights["wte.weight"].T


def test_gpt2_reads_a_text_in_parts_through_its_cache(weights):
    tokens, cache = np.int32([3, 1, 4, 1, 5, 9]), GPT2["empty_cache"](CONFIG, 8)
    forward = odsc.jax.jit(GPT2["forward"])
    for start in (0, 2, 4):
        cache, logits = forward(cache, weights, tokens[start : start + 2], start)
        np.testing.assert_allclose(logits, plain_logits(weights, tokens)[start : start + 2], atol=1e-6)


def test_top_p_draws_from_the_likeliest_in_proportion():
    logits, keys = np.log(np.float32([0.05, 0.3, 0.1, 0.4, 0.15])), jax.random.split(jax.random.key(0), 4000)
    drawn = odsc.jax.jit(jax.vmap(GPT2["sample"], (0, None, None)))(keys, logits, 0.8)
    assert set(drawn) == {1, 3, 4}
    np.testing.assert_allclose(np.bincount(drawn) / len(keys), np.array([0, 0.3, 0, 0.4, 0.15]) / 0.85, atol=0.03)


def test_gpt2_writes_from_a_checkpoint(weights, checkpoint, capsys):
    GPT2["main"](["cab", "--model", str(checkpoint), "--tokens", "6", "--top-p", "0.7", "--seed", "3"])
    tokens = [2, 0, 1]
    for position in range(3, 9):
        key = jax.random.fold_in(jax.random.key(3), position)
        tokens.append(int(GPT2["sample"](key, jax.numpy.float32(plain_logits(weights, tokens)[-1]), 0.7)))
    assert capsys.readouterr().out == "".join(LETTERS[each] for each in tokens) + "\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--tokens", "10"], r"room for 12 tokens, not 3 \+ 10"),
        (["--top-p", "0"], "--top-p above 0"),
        (["--model", str(ROOT / "examples")], "cannot load .*config.json"),
    ],
)
def test_gpt2_refuses(flags, message, checkpoint, capsys):
    with pytest.raises(SystemExit):
        GPT2["main"](["cab", "--model", str(checkpoint), *flags])
    assert re.search(message, capsys.readouterr().err)


def test_flax_learns_and_steps_as_with_xla(capsys):
    pytest.importorskip("flax")
    example = runpy.run_path(str(ROOT / "examples/jax/train_flax.py"))
    example["main"]()
    assert int(re.search(r"accuracy on new images: (\d+)%", capsys.readouterr().out)[1]) > 80  # chance is 12

    key, step = jax.random.key(1), example["train_step"]
    state = example["initialize"](key)
    ((_, ours), our_loss), ((_, theirs), their_loss) = step(state, key), jax.jit(step)(state, key)
    assert our_loss == pytest.approx(float(their_loss), rel=1e-5)
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, atol=1e-4 * np.abs(y).max()), ours, theirs)


def test_the_benchmarks_resnet_depends_on_its_image():
    """With every ReLU shut, the check of its result would pass whatever the convolutions gave."""
    pytest.importorskip("optax")
    classify, (*weights, image), _ = runpy.run_path(str(ROOT / "benchmarks/networks.py"))["resnet18"]()
    logits = jax.jit(classify)(*weights, image[0, :64, :32].reshape(2, 32, 32, 3))
    assert np.abs(logits[0] - logits[1]).max() > 0.01 * np.abs(logits).max()


def test_the_benchmark_prints_both_tables():
    pytest.importorskip("optax")
    printed = subprocess.check_output([sys.executable, ROOT / "benchmarks/models.py", "LSTM"], text=True)
    rows = re.findall(r"^\| (?:LSTM|geometric mean).*", printed, re.MULTILINE)
    speed, mean, start = (row.strip("| ").split(" | ") for row in rows)
    assert float(mean[3]) == min(float(speed[3]), 1.5)
    assert float(start[3]) == pytest.approx(float(start[1]) / float(start[2]), rel=0.02)
