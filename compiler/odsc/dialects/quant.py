"""The syntax and the bytecode of the quantized types."""

import functools
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ods_dialects import quant
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import parse_i64, write
from odsgen.ir import (
    Diagnostic,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Parser,
    Printer,
    Signedness,
    Type,
    fields,
    hooks_of,
    parse_type,
)

_MAX_STORAGE_BITS = 32
_STORED = (quant.AnyQuantizedType, quant.UniformType)

# What the constraints of MLIR's own ops ask about these types.
_CONSTRAINTS = hooks_of("quant", "tosa")
implements(_CONSTRAINTS.is_quantized_type)(lambda type: isinstance(type, (*_STORED, quant.CalibratedQuantizedType)))


class _Storage(NamedTuple):
    is_signed: bool
    type: IntegerType
    min: int
    max: int


def _full_range(is_signed: bool, width: int) -> tuple[int, int]:
    return (-(1 << (width - 1)), (1 << (width - 1)) - 1) if is_signed else (0, (1 << width) - 1)


def _parse_storage(parser: Parser) -> _Storage:
    """`<i8` or `<u4<1:15>`"""
    parser.expect("<")
    at = parser.mark()
    if unsigned := re.fullmatch("u([0-9]{1,7})", parser.peek_keyword() or ""):
        parser.keyword()
    type = IntegerType(int(unsigned[1])) if unsigned else parser.of_class(IntegerType, at, parser.type())
    if not 0 < type.width <= _MAX_STORAGE_BITS:
        raise parser.error(f"illegal storage type size: {type.width}", at)
    is_signed = not unsigned and type.signedness is not Signedness.UNSIGNED
    low, high = lowest, highest = _full_range(is_signed, type.width)
    if parser.accept("<"):
        low = parser.integer()
        parser.expect(":")
        high = parser.integer()
        parser.expect(">")
    if not lowest <= low < high <= highest:
        raise parser.error(f"illegal storage min and storage max: ({low}:{high})", at)
    return _Storage(is_signed, type, low, high)


def _print_storage(type: quant.AnyQuantizedType | quant.UniformType, printer: Printer) -> None:
    width, bounds = type.storage_type.width, (type.storage_type_min, type.storage_type_max)
    printer.write(f"<{'i' if type.is_signed else 'u'}{width}")
    if bounds != _full_range(type.is_signed, width):
        printer.write(f"<{bounds[0]}:{bounds[1]}>")
    if type.expressed_type is not None:
        write(printer, ":", type.expressed_type)


@implements(quant.AnyQuantizedType.parse)
def parse_any(parser: Parser, /) -> quant.AnyQuantizedType:
    storage = _parse_storage(parser)
    expressed = fields.type_of_class(parser, FloatType) if parser.accept(":") else None
    parser.expect(">")
    return quant.AnyQuantizedType(*storage, expressed)


@implements(quant.AnyQuantizedType.print)
def print_any(type: quant.AnyQuantizedType, printer: Printer, /) -> None:
    _print_storage(type, printer)
    printer.write(">")


@implements(quant.CalibratedQuantizedType.parse)
def parse_calibrated(parser: Parser, /) -> quant.CalibratedQuantizedType:
    parser.expect("<")
    expressed = fields.type_of_class(parser, FloatType)
    parser.expect("<")
    at, low = parser.mark(), parser.float()
    parser.expect(":")
    if (high := parser.float()) <= low:
        raise parser.error(f"illegal min and max: ({low:e}:{high:e})", at)
    parser.expect(">")
    parser.expect(">")
    return quant.CalibratedQuantizedType(expressed, low, high)


@implements(quant.CalibratedQuantizedType.print)
def print_calibrated(type: quant.CalibratedQuantizedType, printer: Printer, /) -> None:
    write(printer, "<", type.expressed_type, "<")
    printer.float(type.min)
    printer.write(":")
    printer.float(type.max)
    printer.write(">>")


def _parse_axis(parser: Parser) -> int:
    at, axis = parser.mark(), parser.integer()
    if not 0 <= axis < 2**31:
        raise parser.error(f"illegal quantized dimension: {axis}", at)
    return axis


def _parse_block(parser: Parser) -> tuple[int, int]:
    axis = _parse_axis(parser)
    parser.expect(":")
    at, size = parser.mark(), parse_i64(parser)
    if size <= 0:
        raise parser.error(f"illegal block size: {size}", at)
    return axis, size


def _parse_scales(parser: Parser, expressed: FloatType, pairs: list[tuple[float, int]]) -> tuple[int, ...]:
    """`scale:zero_point`, or such pairs in nested braces. It returns their shape."""
    at = parser.mark()
    if parser.peek("{"):
        shapes = parser.nested(parser.separated, lambda: _parse_scales(parser, expressed, pairs), "{")
        if len(set(shapes)) != 1:
            raise parser.error("tensor literal is invalid; ranks are not consistent between elements", at)
        return (len(shapes), *shapes[0])
    scale, (smallest, largest) = parser.float(), _positive_range(expressed)
    if scale < smallest or scale > largest:
        raise parser.error(f"scale {scale:e} out of expressed type range [{smallest:e}, {largest:e}]", at)
    pairs.append((scale, parse_i64(parser) if parser.accept(":") else 0))
    return ()


@functools.cache
def _positive_range(type: FloatType) -> tuple[float, float]:
    format = type.format
    return format.decode(0) or format.decode(1), format.decode(format._pack(False, format._largest))


@implements(quant.UniformType.parse)
def parse_uniform(parser: Parser, /) -> quant.UniformType:
    storage = _parse_storage(parser)
    parser.expect(":")
    expressed, axis, blocks = fields.type_of_class(parser, FloatType), None, None
    if parser.accept(":"):
        if parser.peek("{"):
            blocks = parser.separated(lambda: _parse_block(parser), "{")
        else:
            axis = _parse_axis(parser)
    parser.expect(",")
    pairs: list[tuple[float, int]] = []
    at, shape = parser.mark(), _parse_scales(parser, expressed, pairs)
    if bool(shape) != (axis is not None or blocks is not None):
        raise parser.error("expected scales in braces if, and only if, there is a quantized dimension", at)
    parser.expect(">")
    scales, zero_points = [scale for scale, _ in pairs], [zero_point for _, zero_point in pairs]
    if blocks is None:
        return quant.UniformType(*storage, expressed, scales, zero_points, [len(pairs)] if shape else [], axis)
    # MLIR holds those of blocks as tensors of the two types.
    scales = [FloatAttr(expressed, scale).value for scale in scales]
    zero_points = [IntegerAttr(storage.type, zero_point).signed_value for zero_point in zero_points]
    axes, sizes = [axis for axis, _ in blocks], [size for _, size in blocks]
    return quant.UniformType(*storage, expressed, scales, zero_points, shape, None, axes, sizes)


@implements(quant.UniformType.print)
def print_uniform(type: quant.UniformType, printer: Printer, /) -> None:
    pairs = zip(type.scales, type.zero_points, strict=True)
    is_blockwise = type.axis is None and bool(type.scale_shape)

    def scales(shape: Sequence[int]) -> None:
        if shape:
            for position in range(shape[0]):
                printer.write("{" if not position else ", " if is_blockwise else ",")
                scales(shape[1:])
            printer.write("}")
            return
        scale, zero_point = next(pairs)
        if is_blockwise:
            printer.attribute_without_type(FloatAttr(type.expressed_type, scale))
        else:
            printer.float(scale)
        printer.write(f":{zero_point}" if zero_point else "")

    _print_storage(type, printer)
    if is_blockwise:
        blocks = [f"{axis}:{size}" for axis, size in zip(type.block_axes, type.block_sizes, strict=True)]
        write(printer, ":{", blocks, "}")
    elif type.axis is not None:
        printer.write(f":{type.axis}")
    printer.write(", ")
    scales(type.scale_shape)
    printer.write(">")


@implements(hooks_of("quant").build_from_bytecode)
def build_from_bytecode(encoding: str, members: dict[str, Any], /) -> Type | None:
    """MLIR has a class for each kind of scales. The type goes through its text, whose parser checks it."""
    if "flags" not in members:
        return None
    try:
        return parse_type(str(_from_members(members)))
    except (AttributeError, StopIteration, TypeError, ValueError):
        raise Diagnostic(f"invalid members in the encoding '{encoding}'") from None


def _from_members(members: dict[str, Any]) -> Type:
    storage = _Storage(
        members["flags"] == 1, members["storageType"], members["storageTypeMin"], members["storageTypeMax"]
    )
    expressed: Any = members.get("expressedType")
    if "scale" in members:
        return quant.UniformType(*storage, expressed, [members["scale"]], [members["zeroPoint"]], [])
    if "scales" not in members:
        return quant.AnyQuantizedType(*storage, expressed)
    scales, zero_points = members["scales"], members["zeroPoints"]
    if "quantizedDimension" in members:
        return quant.UniformType(*storage, expressed, scales, zero_points, [len(scales)], members["quantizedDimension"])
    blocks = members["quantizedDimensions"], members["blockSizes"]
    return quant.UniformType(*storage, expressed, scales.values, zero_points.values, scales.type.shape, None, *blocks)
