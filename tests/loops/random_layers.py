"""Random layers as affine nests: padding, a fill, a sum over a window and an activation, some not safe to fuse."""

import random

import numpy as np

# The loops, and the axes of the image, the weights and the result. `y` and `x` slide by the windows `u` and `v`.
LAYOUTS = (
    ("yxfuvc", "yxc", "uvcf", "yxf"),
    ("fyxcuv", "cyx", "fcuv", "fyx"),
    ("yxcuv", "yxc", "uvc", "yxc"),
    ("cyxuv", "cyx", "cuv", "cyx"),
    ("yxcuv", "yxc", "", "yxc"),
    ("nxcv", "nxc", "vc", "nxc"),
    ("nfc", "nc", "cf", "nf"),
    ("nfc", "cn", "fc", "nf"),
)
WINDOWS = {"y": "u", "x": "v"}
SIZES = {"n": (3, 7), "y": (1, 3), "x": (3, 7, 10), "u": (2, 3), "v": (2, 3), "c": (3, 8, 19), "f": (4, 9)}
HAZARDS = ("shifted epilogue", "short epilogue", "short fill", "source overwritten", "short prologue")
MOST_ITERATIONS = 6000


class Layer:
    def __init__(self, seed, hazard=None):
        self.random = choose = random.Random(seed)
        self.hazard = hazard
        self.loops, image, weights, self.result = LAYOUTS[seed % len(LAYOUTS)]
        while np.prod(list((sizes := {it: choose.choice(SIZES[it]) for it in self.loops}).values())) > MOST_ITERATIONS:
            pass
        self.sizes, self.lines = sizes, []
        self.element, self.suffix = choose.choice((("f32", "f"), ("f32", "f"), ("f64", "f"), ("i32", "i")))
        self.flags = choose.choice(("", "fastmath<contract,reassoc>")) if self.suffix == "f" else ""
        stride, dilation = choose.choice(((1, 1), (1, 1), (2, 1), (1, 2)))
        at, padded = [], []
        for axis in image:
            window = WINDOWS.get(axis)
            at.append(f"%{axis} * {stride} + %{window} * {dilation}" if window else f"%{axis}")
            padded.append((sizes[axis] - 1) * stride + (sizes[window] - 1) * dilation + 1 if window else sizes[axis])
        self.shapes = {"padded": padded, "weights": self.shape(weights), "out": self.shape(self.result)}
        self.shapes |= {"bias": self.shape(bias := choose.choice((*self.result, self.result)))}
        self.pad(image)
        self.prologue(bias)
        self.sum(", ".join(at), weights)
        self.epilogue(bias)

    def shape(self, axes):
        return [self.sizes[axis] for axis in axes]

    def type(self, name):
        return f"memref<{'x'.join(map(str, (*self.shapes[name], self.element)))}>"

    def at(self, name, axes):
        return f"%{name}[{', '.join(f'%{axis}' for axis in axes)}] : {self.type(name)}"

    def nest(self, loops, sizes, *body, is_short=False):
        sizes = [*sizes[:-1], sizes[-1] - 1] if is_short else sizes
        self.lines += [f"affine.for %{loop} = 0 to {size} {{" for loop, size in zip(loops, sizes, strict=True)]
        self.lines += [*body, "}" * len(loops)]

    def pad(self, image):
        shape, choose = self.shapes["padded"], self.random
        lows, sizes = [], []
        for axis, size in zip(image, shape, strict=True):
            most = 2 if axis in WINDOWS or len(image) == 2 or choose.random() < 0.2 else 0
            lows.append(choose.randint(0, min(most, size - 1)))
            sizes.append(max(1, size - lows[-1] - choose.randint(0, most)))
        self.shapes["image"], strides = sizes, [int(np.prod(shape[axis + 1 :])) for axis in range(len(shape))]
        view = f"{self.type('image')[:-1]}, strided<{strides}, offset: {np.dot(lows, strides)}>>"
        self.lines.append(f"%padded = memref.alloc() : {self.type('padded')}")
        if self.hazard == "short fill":
            self.nest(image, shape, f"affine.store %two, {self.at('padded', image)}")
        self.nest(image, shape, f"affine.store %one, {self.at('padded', image)}", is_short=self.hazard == "short fill")
        self.lines.append(
            f"%view = memref.subview %padded{lows} {sizes} {[1] * len(shape)} : {self.type('padded')} to {view}"
        )
        self.lines.append(f"memref.copy %image, %view : {self.type('image')} to {view}")
        if self.hazard == "source overwritten":
            self.nest(image, sizes, f"affine.store %two, {self.at('image', image)}")

    def over_result(self, *body, is_short):
        loops = self.random.sample(self.result, len(self.result))
        self.nest(loops, self.shape(loops), *body, is_short=is_short)

    def prologue(self, bias):
        out, is_short = self.at("out", self.result), self.hazard == "short prologue"
        bodies = (
            [f"affine.store %two, {out}"],
            [f"%0 = affine.load {self.at('bias', bias)}", f"affine.store %0, {out}"],
            [f"%0 = affine.load {out}", self.compute(1, "mul", "%0, %two"), f"affine.store %1, {out}"],
        )
        if is_short or self.random.random() < 0.8:
            self.over_result(*self.random.choice(bodies), is_short=is_short)

    def compute(self, number, op, operands, flags=""):
        name = {"maxf": "maximumf", "maxi": "maxsi"}.get(op + self.suffix, op + self.suffix)
        return f"%{number} = arith.{name} {operands} {flags} : {self.element}"

    def sum(self, at, weights):
        out = self.at("out", self.result)
        body = [f"%0 = affine.load %padded[{at}] : {self.type('padded')}", f"%1 = affine.load {out}"]
        if weights:
            body += [f"%2 = affine.load {self.at('weights', weights)}", self.compute(3, "mul", "%0, %2", self.flags)]
        body.append(self.compute(4, "add", "%1, %3", self.flags) if weights else self.compute(4, "max", "%1, %0"))
        self.nest(self.loops, self.shape(self.loops), *body, f"affine.store %4, {out}")
        self.lines.append(f"memref.dealloc %padded : {self.type('padded')}")

    def epilogue(self, bias):
        out, other = self.at("out", self.result), self.at("bias", bias)
        if self.hazard == "shifted epilogue":
            other = out.replace("]", " floordiv 2]")
        body = [f"%0 = affine.load {out}", f"%1 = affine.load {other}", self.compute(2, "add", "%0, %1")]
        body += [self.compute(3, "max", "%2, %one"), f"affine.store %3, {out}"]
        if self.hazard or self.random.random() < 0.8:
            self.over_result(*body, is_short=self.hazard == "short epilogue")


def layer_nests(seed, hazard=None):
    """Whole numbers where the sum may take any order; otherwise floats, which show a change of order."""
    layer, names = Layer(seed, hazard), ("image", "weights", "bias", "out")
    point = ".0" * (layer.suffix == "f")
    text = "\n".join(
        [
            f"func.func @main({', '.join(f'%{name}: {layer.type(name)} {{llvm.noalias}}' for name in names)}) {{",
            f"%one = arith.constant 1{point} : {layer.element}",
            f"%two = arith.constant 2{point} : {layer.element}",
            *layer.lines,
            "return }",
        ]
    )
    numbers, dtype = np.random.default_rng(seed), {"f32": np.float32, "f64": np.float64, "i32": np.int32}[layer.element]
    draw = numbers.integers if layer.flags or layer.suffix == "i" else numbers.uniform
    return text, [np.array(draw(-3, 4, layer.shapes[name]), dtype) for name in names]
