"""The generators Threefry and Philox of Salmon and others, with counters and results laid out as XLA's are."""

from __future__ import annotations

from math import prod

from ods_dialects import stablehlo
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.tensors import element_of, shape_of
from odsc.passes.stablehlo.expansion.arrays import Array, expands
from odsc.rounding import ceil_div
from odsgen.ir import IntegerType, Signedness, Type

_U32, _U64 = IntegerType(32, Signedness.UNSIGNED), IntegerType(64, Signedness.UNSIGNED)
_ROTATIONS = ((13, 15, 26, 6), (17, 29, 16, 24))


def _halves(x: Array) -> tuple[Array, Array]:
    return x.to(_U32), (x >> 32).to(_U32)


def _joined(low: Array, high: Array) -> Array:
    return low.to(_U64) | (high.to(_U64) << 32)


def _bitcast(x: Array, shape: tuple[int, ...], element: Type) -> Array:
    return Array(stablehlo.BitcastConvertOp(x.type(shape, element), x.value).result)


def _threefry(key: Array, counter: Array) -> Array:
    (x, y), keys = _halves(counter), list(_halves(key))
    keys.append(keys[0] ^ keys[1] ^ 0x1BD11BDA)
    x, y = x + keys[0], y + keys[1]
    for group in range(1, 6):
        for rotation in _ROTATIONS[(group - 1) % 2]:
            x += y
            y = ((y << rotation) | (y >> (32 - rotation))) ^ x
        x, y = x + keys[group % 3], y + (keys[(group + 1) % 3] + group)
    return _joined(x, y)


def _threefry_bits(state: Array, shape: tuple[int, ...], is_wide: bool) -> tuple[Array, Array]:
    """Narrow results come in pairs along the first dimension of even size, or else the longest."""
    shape = shape or (1,)
    axis = next((axis for axis, size in enumerate(shape) if size % 2 == 0), shape.index(max(shape)))
    counts = shape if is_wide else (*shape[:axis], (shape[axis] + 1) // 2, *shape[axis + 1 :])
    bits = _threefry(state.at(0, 0), Array.iota(prod(counts), _U64) + state.at(0, 1)).reshape(*counts)
    if not is_wide:
        pairs = _bitcast(bits, (*counts, 2), _U32).moved(len(counts), axis + 1)
        bits = pairs.reshape(*shape[:axis], 2 * counts[axis], *shape[axis + 1 :]).slice(axis, 0, shape[axis])
    return state + Array.constant([0, prod(counts), 0][: state.shape[0]], _U64), bits


def _philox(key: Array, low: Array, high: Array) -> Array:
    (a, b), (c, d), (first, second) = _halves(low), _halves(high), _halves(key)
    for _ in range(10):
        (a_low, a_high), (c_low, c_high) = _halves(a.to(_U64) * 0xD2511F53), _halves(c.to(_U64) * 0xCD9E8D57)
        a, b, c, d = c_high ^ b ^ first, c_low, a_high ^ d ^ second, a_low
        first, second = first + 0x9E3779B9, second + 0xBB67AE85
    return Array.stacked([_joined(a, b), _joined(c, d)], 1)


def _philox_bits(state: Array, shape: tuple[int, ...], is_wide: bool) -> tuple[Array, Array]:
    """The counter has 128 bits. A state of two words takes the upper half from the key."""
    key, low, high = (state.at(0, word % state.shape[0]) for word in range(3))

    def advanced(steps: Array) -> tuple[Array, Array]:
        total = low + steps
        return total, high + total.compare("LT", low).to(_U64)

    count = ceil_div(prod(shape), 2 if is_wide else 4)
    bits = _philox(key, *advanced(Array.iota(count, _U64)))
    bits = bits if is_wide else _bitcast(bits, (count, 2, 2), _U32)
    following = Array.stacked([key, *advanced(low.like(count))][: state.shape[0]], 0)
    return following, bits.flat().slice(0, 0, prod(shape))


@expands(stablehlo.RngBitGeneratorOp)
def _random_bits(op: stablehlo.RngBitGeneratorOp, state: Array) -> list[Array]:
    shape, element = shape_of(op.output), element_of(op.output)
    generate = _threefry_bits if op.rng_algorithm.name == "THREE_FRY" else _philox_bits
    state, bits = generate(state, shape, bit_width(element) == 64)
    return [state, bits.reshape(*shape).to(element)]
