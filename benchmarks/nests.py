"""The plain affine nests that benchmarks/loops.py times, each with NumPy's answer."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import NamedTuple

import numpy as np

FLAGS = "fastmath<contract,reassoc>"
DTYPES = {"f32": np.float32, "f64": np.float64}


class Operand(NamedTuple):
    shape: tuple[int, ...]
    subscripts: str


class Nest(NamedTuple):
    """`out = <body>(out, inputs...)` for each point of `loops`. In the body they are %out, %in0, %in1..."""

    name: str
    element: str
    loops: dict[str, int]
    inputs: list[Operand]
    out: Operand
    body: list[str]
    reference: Callable[..., np.ndarray]
    shared_input: bool = False

    @property
    def operands(self) -> list[Operand]:
        return [*(self.inputs[:1] if self.shared_input else self.inputs), self.out]

    @property
    def types(self) -> list[str]:
        return [f"memref<{'x'.join(map(str, (*operand.shape, self.element)))}>" for operand in self.operands]

    @property
    def flops(self) -> int:
        return 2 * prod(self.loops.values())

    def text(self, order: str = "", name: str = "main") -> str:
        """The function, with its loops in `order`; each loop's name is one letter."""
        last = len(self.operands) - 1
        lines = [f"affine.for %{loop} = 0 to {self.loops[loop]} {{" for loop in order or self.loops]
        for number, operand in enumerate(self.inputs):
            source = 0 if self.shared_input else number
            lines.append(f"%in{number} = affine.load %arg{source}[{operand.subscripts}] : {self.types[source]}")
        target = f"%arg{last}[{self.out.subscripts}] : {self.types[last]}"
        lines += [f"%out = affine.load {target}"] * any("%out" in line for line in self.body)
        lines += [f"{line} {FLAGS} : {self.element}" for line in self.body]
        lines += [f"affine.store {'%new' if self.body else '%in0'}, {target}", "}" * len(self.loops), "return"]
        parameters = ", ".join(f"%arg{number}: {type}" for number, type in enumerate(self.types))
        return f"func.func @{name}({parameters}) {{\n" + "\n".join(lines) + "\n}\n"

    def arrays(self) -> list[np.ndarray]:
        """Random inputs, and a zeroed output."""
        random, dtype = np.random.default_rng(0), DTYPES[self.element]
        inputs = [random.standard_normal(operand.shape).astype(dtype) for operand in self.operands[:-1]]
        return [*inputs, np.zeros(self.out.shape, dtype)]

    def check(self, result: np.ndarray, inputs: list[np.ndarray]) -> None:
        expected = self.reference(*(array.astype(np.float64) for array in inputs))
        tolerance = 1e-4 if self.element == "f32" else 1e-12
        np.testing.assert_allclose(result, expected, rtol=0, atol=tolerance * np.abs(expected).max())


MULTIPLY_ADD = ["%product = arith.mulf %in0, %in1", "%new = arith.addf %out, %product"]
ACCUMULATE = ["%new = arith.addf %out, %in0"]


def matmul(m: int, n: int, k: int, element: str, transposed: str = "") -> Nest:
    a = Operand((k, m), "%k, %i") if "A" in transposed else Operand((m, k), "%i, %k")
    b = Operand((n, k), "%j, %k") if "B" in transposed else Operand((k, n), "%k, %j")
    name = f"{element} {m}x{n}x{k}" + f", {transposed} transposed" * bool(transposed)

    def reference(left: np.ndarray, right: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        return np.matmul(left.T if "A" in transposed else left, right.T if "B" in transposed else right, out=out)

    return Nest(name, element, {"i": m, "j": n, "k": k}, [a, b], Operand((m, n), "%i, %j"), MULTIPLY_ADD, reference)


def batched_matmul(batch: int, size: int) -> Nest:
    a, b, c = (Operand((batch, size, size), f"%b, {axes}") for axes in ("%i, %k", "%k, %j", "%i, %j"))
    loops = {"b": batch, "i": size, "j": size, "k": size}
    return Nest(f"f32 {batch} x {size}x{size}x{size}", "f32", loops, [a, b], c, MULTIPLY_ADD, np.matmul)


def convolution(layout: str, side: int = 56, channels: int = 64) -> Nest:
    """3x3 with as many filters as channels, over an input that is padded already."""
    padded = side + 2
    if layout == "NHWC":
        image = Operand((1, padded, padded, channels), "0, %y + %u, %x + %v, %c")
        weights = Operand((3, 3, channels, channels), "%u, %v, %c, %f")
        out, order, axes, formula = (
            Operand((1, side, side, channels), "0, %y, %x, %f"),
            "yxfuvc",
            (1, 2),
            "nyxcuv,uvcf->nyxf",
        )
    else:
        image = Operand((1, channels, padded, padded), "0, %c, %y + %u, %x + %v")
        weights = Operand((channels, channels, 3, 3), "%f, %c, %u, %v")
        out, order, axes, formula = (
            Operand((1, channels, side, side), "0, %f, %y, %x"),
            "fyxcuv",
            (2, 3),
            "ncyxuv,fcuv->nfyx",
        )

    def reference(pixels: np.ndarray, filters: np.ndarray) -> np.ndarray:
        return np.einsum(
            formula, np.lib.stride_tricks.sliding_window_view(pixels, (3, 3), axes), filters, optimize=True
        )

    sizes = {"y": side, "x": side, "f": channels, "c": channels, "u": 3, "v": 3}
    loops = {loop: sizes[loop] for loop in order}
    return Nest(
        f"3x3 on {side}x{side}x{channels}, {layout}", "f32", loops, [image, weights], out, MULTIPLY_ADD, reference
    )


def other_nests(size: int = 1024) -> list[Nest]:
    square, loops = (size, size), {"i": size, "j": size}
    matrix, by_row, by_column = Operand(square, "%i, %j"), Operand((size,), "%i"), Operand((size,), "%j")
    cross = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]
    neighbours = [Operand((size + 2, size + 2), f"%i + {down}, %j + {right}") for down, right in cross]
    sums = ["%a = arith.addf %in0, %in1", "%b = arith.addf %in2, %in3", "%c = arith.addf %a, %b"]

    def stencil(grid: np.ndarray) -> np.ndarray:
        return sum(grid[down : down + size, right : right + size] for down, right in cross)

    return [
        Nest("elementwise", "f32", loops, [matrix, matrix], matrix, MULTIPLY_ADD, np.multiply),
        Nest(
            "elementwise, by columns",
            "f32",
            {"j": size, "i": size},
            [matrix, matrix],
            matrix,
            MULTIPLY_ADD,
            np.multiply,
        ),
        Nest("transpose", "f32", loops, [Operand(square, "%j, %i")], matrix, [], np.transpose),
        Nest("5-point stencil", "f32", loops, neighbours, matrix, [*sums, "%new = arith.addf %c, %in4"], stencil, True),
        Nest("row sums", "f32", loops, [matrix], by_row, ACCUMULATE, lambda a: a.sum(1)),
        Nest("column sums", "f32", {"j": size, "i": size}, [matrix], by_column, ACCUMULATE, lambda a: a.sum(0)),
        Nest("matrix times vector", "f32", loops, [matrix, by_column], by_row, MULTIPLY_ADD, np.matmul),
    ]
