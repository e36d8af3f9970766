"""Builds gpu's ops with the blocks, arguments and attributes that their constructors leave out."""

from collections.abc import Sequence

from ods_dialects import gpu
from odsc.dialects.gpu.attributions import count_attribute
from odsc.dialects.gpu.functions import KERNEL, function_attributions
from odsc.dialects.gpu.launches import launch_attributions, launch_levels
from odsgen.ir import Block, FunctionType, InsertionPoint, StringAttr, SymbolRefAttr, Type, UnitAttr, Value, index

__all__ = ["function", "function_attributions", "launch", "launch_attributions", "launch_levels", "module"]


def module(name: str) -> gpu.GPUModuleOp:
    op = gpu.GPUModuleOp(name)
    op.body_region.append(Block())
    return op


def function(
    name: str,
    inputs: Sequence[Type],
    results: Sequence[Type] = (),
    *,
    workgroup: Sequence[Type] = (),
    private: Sequence[Type] = (),
    kernel: bool = False,
) -> gpu.GPUFuncOp:
    op = gpu.GPUFuncOp(FunctionType(inputs, results))
    op.attributes |= {"sym_name": StringAttr(name), **count_attribute(workgroup)}
    if kernel:
        op.attributes[KERNEL] = UnitAttr()
    op.body.append(Block([*inputs, *workgroup, *private]))
    return op


def launch_func(kernel: SymbolRefAttr, sizes: Sequence[Value], arguments: Sequence[Value]) -> gpu.LaunchFuncOp:
    """`sizes` are x, y and z of the grid, and then of a block."""
    grid_x, grid_y, grid_z, block_x, block_y, block_z = sizes
    return gpu.LaunchFuncOp(None, [], kernel, grid_x, grid_y, grid_z, block_x, block_y, block_z, arguments)


def launch(
    grid: tuple[Value, Value, Value],
    block: tuple[Value, Value, Value],
    *,
    workgroup: Sequence[Type] = (),
    private: Sequence[Type] = (),
) -> gpu.LaunchOp:
    op = gpu.LaunchOp(None, (), *grid, *block)
    op.attributes |= count_attribute(workgroup)
    body = op.body.append(Block([*[index] * 12, *workgroup, *private]))
    gpu.TerminatorOp(ip=InsertionPoint(body))
    return op
