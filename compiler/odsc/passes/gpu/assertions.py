"""`gpu-defer-assertions`: a thread whose assertion fails says which it was and ends, and the host then stops."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import arith, cf, gpu, memref
from odsc.dialects._utils.builders import constant
from odsc.dialects._utils.region_rewrites import insert_blocks_after
from odsc.dialects.gpu.builders import launch_func
from odsc.passes import Analyses, Pass
from odsc.passes.gpu.launches import store
from odsc.passes.gpu.placement import device_slot, read_on_host, write_from_host
from odsc.passes.lowering.structured import lower_to_branches
from odsgen.ir import (
    ArrayAttr,
    Block,
    DictionaryAttr,
    FunctionType,
    InsertionPoint,
    MemRefType,
    Operation,
    SymbolTables,
    TypeAttr,
    Value,
    i32,
    located_at,
)
from odsgen.ir.operation import block_of


class DeferAssertions(Pass):
    """Move each cf.assert of a kernel to the host, after the launch."""

    NAME = "gpu-defer-assertions"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        symbols, launches = SymbolTables(), dict[Operation | None, list[gpu.LaunchFuncOp]]()
        for launch in (inner for inner in op.walk() if isinstance(inner, gpu.LaunchFuncOp)):
            launches.setdefault(symbols.lookup(launch, launch.kernel), []).append(launch)
        for kernel in [inner for inner in op.walk() if isinstance(inner, gpu.GPUFuncOp)]:
            if assertions := [inner for inner in kernel.walk() if isinstance(inner, cf.AssertOp)]:
                for launch in launches.get(kernel, ()):
                    _check_after(launch, assertions)
                _report_in(kernel, assertions)


def _check_after(launch: gpu.LaunchFuncOp, assertions: Sequence[cf.AssertOp]) -> None:
    with InsertionPoint(launch), located_at(launch):
        write_from_host(none := constant(i32, 0), status := device_slot(none))
        launch_func(launch.kernel, launch.operands[:6], [*launch.kernel_operands, status])
        failed = read_on_host(status)
        memref.DeallocOp(status)
        for number, assertion in enumerate(assertions, 1):
            with located_at(assertion):
                cf.AssertOp(arith.CmpIOp(arith.CmpIPredicate.ne, failed, constant(i32, number)), assertion.msg)
    launch.erase()


def _report_in(kernel: gpu.GPUFuncOp, assertions: Sequence[cf.AssertOp]) -> None:
    if any(isinstance(op, gpu.BarrierOp | gpu.AllReduceOp) for op in kernel.walk()):
        raise assertions[0].op_error("cannot be in a kernel whose threads wait for each other")
    status = _add_parameter(kernel, MemRefType((), i32))
    lower_to_branches(kernel)
    for number, assertion in enumerate(assertions, 1):
        if assertion.parent is not kernel:
            raise assertion.op_error("cannot end a kernel from inside this region")
        head, failure = block_of(assertion), Block()
        rest = head.split_before(assertion.next_op)
        insert_blocks_after(head, [failure, rest])
        with located_at(assertion):
            cf.CondBranchOp(assertion.arg, [], [], rest, failure, ip=InsertionPoint(head))
            with InsertionPoint(failure):
                store(constant(i32, number), status)
                gpu.ReturnOp([])
        assertion.erase()


def _add_parameter(kernel: gpu.GPUFuncOp, type: MemRefType) -> Value:
    """It goes before the kernel's own buffers."""
    entry, inputs = kernel.body.entry, kernel.function_type.inputs
    buffers, added = entry.arguments[len(inputs) :], entry.add_argument(type)
    for buffer in buffers:
        buffer.replace_all_uses_with(entry.add_argument(buffer.type))
        entry.erase_argument(buffer.index)
    kernel.attributes["function_type"] = TypeAttr(FunctionType([*inputs, type], []))
    if kernel.arg_attrs is not None:
        kernel.attributes["arg_attrs"] = ArrayAttr([*kernel.arg_attrs, DictionaryAttr({})])
    return added
