"""Layers of well-known networks as linalg on tensors, each with its result as NumPy computes it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

Shape = tuple[int, ...]


class Layer(NamedTuple):
    name: str
    text: str
    shapes: Sequence[Shape]  # of the arguments
    reference: Callable[..., np.ndarray]
    flops: int


class _Activation(NamedTuple):
    body: str  # from %x to %y
    reference: Callable[[np.ndarray], np.ndarray]


_ACTIVATIONS = {
    "relu": _Activation("%y = arith.maximumf %x, %zero : f32", lambda x: np.maximum(x, 0)),
    "relu6": _Activation(
        "%low = arith.maximumf %x, %zero : f32\n%y = arith.minimumf %low, %six : f32", lambda x: np.clip(x, 0, 6)
    ),
    "tanh": _Activation("%y = math.tanh %x : f32", np.tanh),
}


def _tensor(shape: Shape) -> str:
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


def _padding(shape: Shape, widths: Sequence[int]) -> tuple[str, Shape]:
    padded = tuple(size + 2 * width for size, width in zip(shape, widths, strict=True))
    indices = ", ".join(f"%i{axis}: index" for axis in range(len(shape)))
    return (
        f"""%padded = tensor.pad %input low{list(widths)} high{list(widths)} {{
        ^bb0({indices}): tensor.yield %zero : f32
      }} : {_tensor(shape)} to {_tensor(padded)}""",
        padded,
    )


def _layer(
    name: str,
    op: str,
    shapes: tuple[Shape, Shape, Shape],
    product: Callable[[np.ndarray, np.ndarray], np.ndarray],
    terms: int,
    activation: str,
    *,
    channels: int = -1,
    padding: Sequence[int] = (),
) -> Layer:
    """`activation(op(input, weights) + bias)`, where the bias runs along the axis `channels` of the result."""
    input, weights, result = shapes
    dims, bias, out = [f"d{axis}" for axis in range(len(result))], (result[channels],), _tensor(result)
    whole, along = (f"affine_map<({', '.join(dims)}) -> ({each})>" for each in (", ".join(dims), dims[channels]))
    pad, padded = _padding(input, padding) if any(padding) else ("", input)
    text = f"""
    func.func @main(%input: {_tensor(input)}, %weights: {_tensor(weights)}, %bias: {_tensor(bias)}) -> {out} {{
      %zero = arith.constant 0.0 : f32
      %six = arith.constant 6.0 : f32
      {pad}
      %empty = tensor.empty() : {out}
      %init = linalg.fill ins(%zero : f32) outs(%empty : {out}) -> {out}
      %sum = linalg.{op} ins({"%padded" if pad else "%input"}, %weights : {_tensor(padded)}, {_tensor(weights)})
        outs(%init : {out}) -> {out}
      %result = linalg.generic
        {{indexing_maps = [{whole}, {along}, {whole}], iterator_types = [{", ".join('"parallel"' for _ in dims)}]}}
        ins(%sum, %bias : {out}, {_tensor(bias)}) outs(%empty : {out}) {{
      ^bb0(%total: f32, %offset: f32, %unused: f32):
        %x = arith.addf %total, %offset : f32
        {_ACTIVATIONS[activation].body}
        linalg.yield %y : f32
      }} -> {out}
      return %result : {out}
    }}"""

    def reference(x: np.ndarray, w: np.ndarray, b: np.ndarray) -> np.ndarray:
        total = product(np.pad(x, [(width, width) for width in padding]) if pad else x, w)
        return _ACTIVATIONS[activation].reference(total + b.reshape(-1, *[1] * (-1 - channels)))

    return Layer(f"{name}, {activation}", text, [input, weights, bias], reference, 2 * terms * prod(result))


def matmul(rows: int, columns: int, depth: int, activation: str, batch: Shape = ()) -> Layer:
    shapes = (*batch, rows, depth), (*batch, depth, columns), (*batch, rows, columns)
    op = "batch_matmul" if batch else "matmul"
    return _layer(
        f"{op} {'x'.join(map(str, (*batch, rows, columns, depth)))}", op, shapes, np.matmul, depth, activation
    )


def convolution(layout: str, size: int, channels: int, filters: int, window: int, stride: int, pad: int) -> Layer:
    """`layout` is a key of `forms`. The image and the window are square."""
    side = (size + 2 * pad - window) // stride + 1
    forms = {
        "NHWC": ("conv_2d_nhwc_hwcf", "nhwcuv,uvcf->nhwf", "relu"),
        "NCHW": ("conv_2d_nchw_fchw", "nchwuv,fcuv->nfhw", "relu"),
        "depthwise": ("depthwise_conv_2d_nhwc_hwc", "nhwcuv,uvc->nhwc", "relu6"),
    }
    op, formula, activation = forms[layout]
    input, weights, result = formula.replace("->", ",").split(",")
    sizes = {"n": 1, "c": channels, "f": filters, "u": window, "v": window, "h": side, "w": side}
    image = tuple(size if axis in "hw" else sizes[axis] for axis in input[:4])
    shapes = image, tuple(sizes[axis] for axis in weights), tuple(sizes[axis] for axis in result)

    def product(x: np.ndarray, w: np.ndarray) -> np.ndarray:
        windows = sliding_window_view(x, (window, window), (input.index("h"), input.index("w")))
        strided = windows[tuple(slice(None, None, stride if axis in "hw" else 1) for axis in input)]
        return np.asarray(np.einsum(formula, strided, w, optimize=True))

    notes = [f" to {filters}"] * ("f" in result) + [f", stride {stride}"] * (stride > 1) + [", padded"] * (pad > 0)
    return _layer(
        f"{layout} {window}x{window} on {size}x{size}x{channels}{''.join(notes)}",
        f"{op} {{strides = dense<{stride}> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}}",
        shapes,
        product,
        prod(sizes[axis] for axis in weights if axis not in result),
        activation,
        channels=result.index("f" if "f" in result else "c") - 4,
        padding=[pad if axis in "hw" else 0 for axis in input[:4]],
    )


def softmax(*shape: int) -> Layer:
    type = _tensor(shape)
    text = f"""
    func.func @main(%input: {type}) -> {type} {{
      %empty = tensor.empty() : {type}
      %result = linalg.softmax dimension({len(shape) - 1}) ins(%input : {type}) outs(%empty : {type}) -> {type}
      return %result : {type}
    }}"""

    def reference(x: np.ndarray) -> np.ndarray:
        powers = np.exp(x - x.max(-1, keepdims=True))
        return np.asarray(powers / powers.sum(-1, keepdims=True))

    return Layer(f"softmax {'x'.join(map(str, shape))}", text, [shape], reference, 0)


LAYERS = [
    matmul(1024, 1024, 1024, "relu"),
    matmul(384, 768, 768, "relu"),
    matmul(128, 3072, 768, "tanh"),
    matmul(1000, 777, 523, "relu"),
    matmul(12544, 64, 32, "relu6"),
    matmul(8, 1000, 2048, "relu"),
    matmul(128, 128, 64, "relu", batch=(12,)),
    matmul(384, 64, 384, "relu", batch=(16,)),
    convolution("NHWC", 224, 3, 64, window=7, stride=2, pad=3),
    convolution("NHWC", 56, 64, 64, window=3, stride=1, pad=1),
    convolution("NHWC", 30, 128, 128, window=3, stride=1, pad=0),
    convolution("NHWC", 14, 256, 256, window=3, stride=1, pad=1),
    convolution("NHWC", 28, 128, 512, window=1, stride=1, pad=0),
    convolution("NCHW", 28, 128, 128, window=3, stride=1, pad=1),
    convolution("depthwise", 112, 32, 32, window=3, stride=1, pad=1),
    convolution("depthwise", 56, 144, 144, window=3, stride=2, pad=1),
    convolution("depthwise", 30, 192, 192, window=3, stride=1, pad=0),
    convolution("depthwise", 113, 96, 96, window=3, stride=2, pad=0),
    convolution("depthwise", 14, 672, 672, window=5, stride=1, pad=2),
    softmax(12, 384, 384),
    softmax(64, 32000),
]
