"""What each named op computes. Its region, its indexing maps and its iterator types all follow from its row here.

Loops are written as in `einsum`: their letters, outermost first, then the subscripts of the inputs and the init.
A capital is a loop over a window. Where there is an `H`, the `h` of the first input is `h * stride + H * dilation`.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from odsc.dialects.linalg.scalars import ARITIES, ScalarBuilder
from odsgen.ir import AffineDim, AffineExpr, AffineMap, Value, f64, i32, i64

# It gets the block's arguments, and whether the op's `cast` is unsigned.
Body = Callable[[ScalarBuilder, Sequence[Value], bool], Value]


class NamedOp(NamedTuple):
    num_inputs: int
    body: Body
    loops: str = ""  # empty where the op has no fixed rank


def _apply(function: str, build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    return build.apply(function, *arguments[:-1])


def _forward(build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    return arguments[0]


def _convert(build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    return build.cast(arguments[0], arguments[1].type, is_unsigned)


def _multiply_add(build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    *inputs, total = arguments
    factors = [build.cast(value, total.type, is_unsigned) for value in inputs]
    return build.apply("add", total, build.apply("mul", *factors))


def _signed_multiply_add(build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    if is_unsigned:
        build.warn("'cast_unsigned' has no effect on this op, as in MLIR 22: its inputs are taken to be signed")
    return _multiply_add(build, arguments, is_unsigned=False)


def _quantized_multiply_add(build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    lhs, rhs, lhs_zero, rhs_zero, total = arguments
    factors = [
        build.apply("sub", build.cast(value, total.type), build.cast(zero_point, total.type))
        for value, zero_point in ((lhs, lhs_zero), (rhs, rhs_zero))
    ]
    return build.apply("add", total, build.apply("mul", *factors))


def _pool(function: str, build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    value, _, total = arguments
    return build.apply(function, total, build.cast(value, total.type, function.endswith("_unsigned")))


def _random(build: ScalarBuilder, arguments: Sequence[Value], is_unsigned: bool) -> Value:
    """Two rounds of a linear congruential generator, one for each index, scaled to lie between the bounds."""
    lowest, highest, seed, element = arguments

    def scramble(state: Value) -> Value:
        product = build.apply("mul", state, build.cast(build.constant(i64, 1103515245), i32))
        return build.apply("add", product, build.cast(build.constant(i64, 12345), i32))

    offset = build.cast(build.constant(i64, 2**31 - 1), f64)
    column, row = build.cast(build.index(1), i32), build.cast(build.index(0), i32)
    state = scramble(build.apply("add", column, scramble(build.apply("add", row, seed))))
    number = build.apply("add", offset, build.cast(state, f64))
    scale = build.apply("mul", build.apply("sub", highest, lowest), build.constant(f64, 2.3283064e-10))
    return build.cast(build.apply("add", build.apply("mul", number, scale), lowest), element.type)


_PRODUCTS = {
    "contract": "",
    "dot": "k: k, k -> ",
    "matvec": "mk: mk, k -> m",
    "vecmat": "nk: k, kn -> n",
    "matmul": "mnk: mk, kn -> mn",
    "mmt4d": "mnkijl: mkil, nkjl -> mnij",
    "batch_matvec": "bmk: bmk, bk -> bm",
    "batch_vecmat": "bnk: bk, bkn -> bn",
    "batch_matmul": "bmnk: bmk, bkn -> bmn",
    "batch_mmt4d": "bmnkijl: bmkil, bnkjl -> bmnij",
    "conv_1d": "wW: w, W -> w",
    "conv_2d": "hwHW: hw, HW -> hw",
    "conv_3d": "dhwDHW: dhw, DHW -> dhw",
    "conv_1d_nwc_wcf": "nwfWc: nwc, Wcf -> nwf",
    "conv_1d_ncw_fcw": "nfwcW: ncw, fcW -> nfw",
    "conv_2d_nhwc_hwcf": "nhwfHWc: nhwc, HWcf -> nhwf",
    "conv_2d_nhwc_fhwc": "nhwfHWc: nhwc, fHWc -> nhwf",
    "conv_2d_nchw_fchw": "nfhwcHW: nchw, fcHW -> nfhw",
    "conv_2d_ngchw_fgchw": "ngfhwcHW: ngchw, fgcHW -> ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhwcHW: ngchw, gfcHW -> ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgfHWc: nhwgc, gfHWc -> nhwgf",
    "conv_3d_ndhwc_dhwcf": "ndhwfDHWc: ndhwc, DHWcf -> ndhwf",
    "conv_3d_ncdhw_fcdhw": "nfdhwcDHW: ncdhw, fcDHW -> nfdhw",
    "depthwise_conv_1d_nwc_wc": "nwcW: nwc, Wc -> nwc",
    "depthwise_conv_1d_ncw_cw": "nwcW: ncw, cW -> ncw",
    "depthwise_conv_1d_nwc_wcm": "nwcmW: nwc, Wcm -> nwcm",
    "depthwise_conv_2d_nhwc_hwc": "nhwcHW: nhwc, HWc -> nhwc",
    "depthwise_conv_2d_nchw_chw": "nhwcHW: nchw, cHW -> nchw",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcmHW: nhwc, HWcm -> nhwcm",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc: ndhwc, DHWc -> ndhwc",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc: ncdhw, cDHW -> ncdhw",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc: ndhwc, DHWcm -> ndhwcm",
}

# Each is one of the products, with two more inputs: the zero points, which are scalars.
_QUANTIZED = (
    *("quantized_matmul", "quantized_batch_matmul", "conv_2d_nhwc_hwcf_q", "conv_2d_nhwc_fhwc_q"),
    *("conv_2d_nchw_fchw_q", "conv_2d_ngchw_gfchw_q", "conv_2d_nhwgc_gfhwc_q", "conv_3d_ndhwc_dhwcf_q"),
    *("depthwise_conv_2d_nhwc_hwc_q", "depthwise_conv_2d_nhwc_hwcm_q"),
)

_POOLS = {
    "nwc": ("nwcW: nwc, W -> nwc", ("sum", "max", "min", "max_unsigned", "min_unsigned")),
    "ncw": ("ncwW: ncw, W -> ncw", ("sum", "max")),
    "nhwc": ("nhwcHW: nhwc, HW -> nhwc", ("sum", "max", "min", "max_unsigned", "min_unsigned")),
    "nchw": ("nchwHW: nchw, HW -> nchw", ("sum", "max")),
    "ndhwc": ("ndhwcDHW: ndhwc, DHW -> ndhwc", ("sum", "max", "min")),
}

_POINTWISE = (
    *("exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square", "tanh", "erf"),
    *("add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf", "select"),
)

# Where an op's name is not that of its function.
_FUNCTIONS = {"sum": "add", "max": "max_signed", "min": "min_signed"}


def pointwise(function: str) -> NamedOp:
    return NamedOp(ARITIES[function], partial(_apply, function))


def _quantized(name: str) -> NamedOp:
    loops = _PRODUCTS[name.removeprefix("quantized_").removesuffix("_q")]
    return NamedOp(4, _quantized_multiply_add, loops.replace(" ->", ", , ->"))


NAMED_OPS = {
    "linalg.copy": NamedOp(1, _convert),
    "linalg.fill": NamedOp(1, _forward),
    "linalg.transpose": NamedOp(1, _forward),
    "linalg.broadcast": NamedOp(1, _forward),
    "linalg.fill_rng_2d": NamedOp(3, _random, "mn: , , -> mn"),
    **{f"linalg.{name}": pointwise(_FUNCTIONS.get(name, name)) for name in _POINTWISE},
    **{f"linalg.{name}": NamedOp(2, _multiply_add, loops) for name, loops in _PRODUCTS.items()},
    "linalg.batch_reduce_matmul": NamedOp(2, _signed_multiply_add, "bmnk: bmk, bkn -> mn"),
    **{f"linalg.{name}": _quantized(name) for name in _QUANTIZED},
    **{
        f"linalg.pooling_{layout}_{combiner}": NamedOp(2, partial(_pool, _FUNCTIONS.get(combiner, combiner)), loops)
        for layout, (loops, combiners) in _POOLS.items()
        for combiner in combiners
    },
}


@cache
def maps_of(loops: str, strides: tuple[int, ...] = (), dilations: tuple[int, ...] = ()) -> tuple[AffineMap, ...]:
    """The indexing maps that a row spells. Strides and dilations that are left out are 1."""
    letters, subscripts = loops.replace("->", ",").replace(" ", "").split(":")
    dims: dict[str, AffineExpr] = {letter: AffineDim(position) for position, letter in enumerate(letters)}
    windows = [letter for letter in letters if letter.isupper()]
    ones = (1,) * len(windows)
    sliding = {
        window.lower(): dims[window.lower()] * stride + dims[window] * dilation
        for window, stride, dilation in zip(windows, strides or ones, dilations or ones, strict=True)
    }
    first, *others = subscripts.split(",")
    results = [[(dims | sliding)[letter] for letter in first], *([dims[letter] for letter in each] for each in others)]
    return tuple(AffineMap(len(letters), 0, each) for each in results)
