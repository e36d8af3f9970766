"""The shapes that the three stages of a Winograd convolution take and give."""

from collections.abc import Sequence

from ods_dialects import linalg
from odsc.dialects._utils.hooks import implements
from odsc.dialects.linalg.structured import shape_of
from odsgen.ir import DYNAMIC, Operation
from odsgen.ir.shapes import could_be_equal


def _sizes(fmr: linalg.WinogradConv2DFmr) -> tuple[int, int, int]:
    """Along one dimension: the outputs of a tile, the size of the filter, and the size of a tile."""
    outputs, filter_size = map(int, fmr.name.split("_")[1:])
    return outputs, filter_size, outputs + filter_size - 1


def _verify_output(op: Operation, expected: Sequence[int]) -> None:
    if not could_be_equal(expected, shape_of(op.operands[1])):
        raise op.op_error("the output shape is not expected")


@implements(linalg.WinogradFilterTransformOp.verify)
def verify_filter_transform(op: linalg.WinogradFilterTransformOp, /) -> None:
    _, filter_size, tile = _sizes(op.fmr)
    filters, height, width, channels = shape_of(op.filter)
    for name, size in (("height", height), ("width", width)):
        if size not in (filter_size, 1):
            raise op.op_error(f"expect filter {name} either equals to r or 1")
    if height == width == 1:
        raise op.op_error("expect either filter height or width equals to r")
    _verify_output(op, [*(1 if size == 1 else tile for size in (height, width)), channels, filters])


@implements(linalg.WinogradInputTransformOp.verify)
def verify_input_transform(op: linalg.WinogradInputTransformOp, /) -> None:
    outputs, filter_size, tile = _sizes(op.fmr)
    batch, height, width, channels = shape_of(op.input)

    def tile_and_count(size: int, given_tile: int) -> tuple[int, int]:
        if size == DYNAMIC:
            return tile, DYNAMIC
        if given_tile == 1:
            return 1, size
        return tile, max(size - filter_size + 1, 0) // outputs

    tiles, counts = zip(*map(tile_and_count, (height, width), shape_of(op.output)), strict=True)
    _verify_output(op, [*tiles, *counts, batch, channels])


@implements(linalg.WinogradOutputTransformOp.verify)
def verify_output_transform(op: linalg.WinogradOutputTransformOp, /) -> None:
    outputs, _, tile = _sizes(op.fmr)
    tile_height, tile_width, rows, columns, batch, filters = shape_of(op.value)

    def image_size(name: str, given_tile: int, count: int) -> int:
        if DYNAMIC in (given_tile, count):
            return DYNAMIC
        if given_tile not in (tile, 1):
            raise op.op_error(f"expect input {name} equals to input tile size")
        return count if given_tile == 1 else count * outputs

    height, width = image_size("height", tile_height, rows), image_size("width", tile_width, columns)
    _verify_output(op, [batch, height, width, filters])
