"""StableHLO's generators of random bits, on Python's integers. Counters and results are laid out as XLA's are."""

from __future__ import annotations

from math import prod

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import shape_of
from odsc.interpreter.data import Array
from odsc.interpreter.machine import Interpreter
from odsc.interpreter.stablehlo.elementwise import dtype_for
from odsc.interpreter.stablehlo.support import interprets

_WORD = 2**32


def _words(number: int, count: int) -> list[int]:
    return [number // _WORD**position % _WORD for position in range(count)]


def _threefry(key: int, counter: int) -> list[int]:
    (k0, k1), (x, y) = _words(key, 2), _words(counter, 2)
    keys = [k0, k1, k0 ^ k1 ^ 0x1BD11BDA]
    for step in range(21):
        if step % 4 == 0:
            x, y = (x + keys[step // 4 % 3]) % _WORD, (y + keys[(step // 4 + 1) % 3] + step // 4) % _WORD
        if step < 20:
            x = (x + y) % _WORD
            y = sum(_words(y << (13, 15, 26, 6, 17, 29, 16, 24)[step % 8], 2)) ^ x
    return [x, y]


def _philox(key: int, counter: int) -> list[int]:
    (k0, k1), x = _words(key, 2), _words(counter, 4)
    for step in range(10):
        (low0, high0), (low2, high2) = _words(x[0] * 0xD2511F53, 2), _words(x[2] * 0xCD9E8D57, 2)
        x = [
            high2 ^ x[1] ^ (k0 + step * 0x9E3779B9) % _WORD,
            low2,
            high0 ^ x[3] ^ (k1 + step * 0xBB67AE85) % _WORD,
            low0,
        ]
    return x


def _in_pairs(key: int, counter: int, shape: tuple[int, ...]) -> tuple[int, Array]:
    """Each counter gives two neighbours along the first dimension of even size, or else the longest."""
    evens = [axis for axis, size in enumerate(shape) if size % 2 == 0]
    axis, bits = evens[0] if evens else int(np.argmax(shape)), np.zeros(shape, np.uint32)
    halves = [(size + 1) // 2 if each == axis else size for each, size in enumerate(shape)]
    for at in np.ndindex(shape):
        pair = np.ravel_multi_index((*at[:axis], at[axis] // 2, *at[axis + 1 :]), halves)
        bits[at] = _threefry(key, counter + int(pair))[at[axis] % 2]
    return prod(halves), bits


@interprets(stablehlo.RngBitGeneratorOp)
def _random_bits(interpreter: Interpreter, op: stablehlo.RngBitGeneratorOp, state: Array) -> list[Array]:
    shape, dtype, (key, low, high) = shape_of(op.output), dtype_for(op.output), np.resize(state, 3).tolist()
    generate, width = (_threefry, 2) if op.rng_algorithm.name == "THREE_FRY" else (_philox, 4)
    counter, is_wide = low + (high << 64), dtype.itemsize == 8
    if generate is _threefry and not is_wide:
        used, bits = _in_pairs(key, counter, shape or (1,))
    else:
        used = -(-prod(shape) * (2 if is_wide else 1) // width)
        words = np.array([generate(key, counter + step) for step in range(used)], "<u4").ravel()
        bits = (words.view("<u8") if is_wide else words)[: prod(shape)]
    carried, low = divmod(counter + used, 2**64)
    following = [key, low, high if generate is _threefry else carried % 2**64]
    return [np.array(following[: len(state)], np.uint64), bits.reshape(shape).astype(dtype)]
