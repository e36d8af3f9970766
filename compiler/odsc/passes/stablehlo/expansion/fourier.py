"""Fourier transforms of any length in n log n steps, as products with small matrices.

A signal here is real, with a first dimension of size 2 for the real and the imaginary parts.
"""

from __future__ import annotations

from math import isqrt, prod
from typing import Any

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import element_of, shape_of
from odsc.passes.stablehlo.expansion.arrays import Array, expands

_RADIX = 16  # a larger matrix costs more arithmetic, and a smaller one more passes over memory
_LARGEST_MATRIX = 100  # a longer prime is cheaper as a convolution


def _roots(exponents: Any, order: int) -> Any:
    """Powers of a root of unity. Those on an axis are exact."""
    quarters, rest = np.divmod(4 * (exponents % order), order)
    return np.array([1, 1j, -1, -1j])[quarters] * np.exp(0.5j * np.pi * rest / order)


def _times(signal: Array, factors: Any) -> Array:
    """Multiplies by complex constants, which are the same all along the last dimension."""
    real, imag, signs = (Array.constant(each, signal.element) for each in (factors.real, factors.imag, [-1, 1]))
    inner, swapped = range(1, signal.rank - 1), signal.reverse(0) * signs.broadcast(signal.shape, [0])
    return signal * real.broadcast(signal.shape, inner) + swapped * imag.broadcast(signal.shape, inner)


def _by_matrix(signal: Array, sign: int) -> Array:
    _, length, batch = signal.shape
    roots = _roots(sign * np.outer(range(length), range(length)), length)
    matrix = Array.constant(np.block([[roots.real, -roots.imag], [roots.imag, roots.real]]), signal.element)
    return matrix.dot(signal.reshape(2 * length, batch), ([1], [0])).reshape(*signal.shape)


def _by_factors(signal: Array, sign: int, outer: int) -> Array:
    """Cooley and Tukey's step. What is already transformed joins the batch, so the result comes out in order."""
    _, length, batch = signal.shape
    inner = length // outer
    first = _transform(signal.reshape(2, outer, inner * batch), sign).reshape(2, outer, inner, batch)
    twiddled = _times(first, _roots(sign * np.outer(range(outer), range(inner)), length))
    return _transform(twiddled.transpose(0, 2, 1, 3).reshape(2, inner, outer * batch), sign).reshape(*signal.shape)


def _by_convolution(signal: Array, sign: int) -> Array:
    """Bluestein's way: a convolution with a chirp, by transforms of a length that has small factors."""
    _, length, batch = signal.shape
    padded = min(odd << ((2 * length - 2) // odd).bit_length() for odd in (1, 3, 5, 7))
    chirp = _roots(sign * np.arange(length) ** 2, 2 * length)
    kernel = np.concatenate([chirp, np.zeros(padded - 2 * length + 1), chirp[:0:-1]]).conj()
    zeros = signal.like(0).broadcast((2, padded - length, batch))
    spectrum = _transform(Array.concatenated([_times(signal, chirp), zeros], 1), -1)
    return _times(_transform(_times(spectrum, np.fft.fft(kernel) / padded), 1).slice(1, 0, length), chirp)


def _transform(signal: Array, sign: int) -> Array:
    """Transforms the middle one of three dimensions. `sign` is that of the exponent."""
    length = signal.shape[1]
    if length <= 2 * _RADIX:
        return signal if length == 1 else _by_matrix(signal, sign)
    if factors := [each for each in range(2, isqrt(length) + 1) if length % each == 0]:
        return _by_factors(signal, sign, max((each for each in factors if each <= _RADIX), default=factors[0]))
    return _by_matrix(signal, sign) if length <= _LARGEST_MATRIX else _by_convolution(signal, sign)


def _along(signal: Array, axis: int, sign: int) -> Array:
    moved = signal.moved(axis, 1)
    return _transform(moved.reshape(*moved.shape[:2], prod(moved.shape[2:])), sign).reshape(*moved.shape).moved(1, axis)


def _mirrored(half: Array, length: int) -> Array:
    """The whole spectrum of a real signal."""
    last = half.rank - 1
    rest = half.slice(last, 1, length - half.shape[last] + 1).reverse(last)
    return Array.concatenated([half, rest * Array.constant([1, -1], half.element).broadcast(rest.shape, [0])], last)


@expands(stablehlo.FftOp)
def _fft(op: stablehlo.FftOp, x: Array) -> Array:
    kind, shape = op.fft_type.name, shape_of(op.result)
    if 0 in shape:
        return Array.constant(0, element_of(op.result)).broadcast(shape)
    signal, sign = Array.stacked([x.real(), x.imag()], 0), 1 if kind.startswith("I") else -1
    *leading, last = range(signal.rank - len(op.fft_length), signal.rank)
    if kind != "IRFFT":
        signal = _along(signal, last, sign).slice(last, 0, shape[-1])
    for axis in leading:
        signal = _along(signal, axis, sign)
    if kind == "IRFFT":
        return _along(_mirrored(signal, shape[-1]), last, sign).at(0, 0) / prod(op.fft_length)
    if kind == "IFFT":
        signal /= prod(op.fft_length)
    return Array(stablehlo.ComplexOp(op.result.type, signal.at(0, 0).value, signal.at(0, 1).value).result)
