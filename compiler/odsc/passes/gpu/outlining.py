"""`gpu-kernel-outlining`: the body of each gpu.launch becomes a gpu.func, and equal ones share it."""

from __future__ import annotations

import itertools
from collections.abc import Container, Sequence

from ods_dialects import func, gpu, memref
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.gpu import builders
from odsc.dialects.gpu.kernel_calls import CONTAINER
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import may_alias, memrefs_among
from odsc.passes.analysis.buffer_uses import may_be_written
from odsc.passes.gpu.launches import is_workgroup_memory
from odsc.passes.gpu.placement import host_functions
from odsc.passes.transforms.extract import numbered_names, without_constants
from odsgen.ir import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    InsertionPoint,
    Operation,
    StringAttr,
    SymbolRefAttr,
    SymbolTables,
    UnitAttr,
    Value,
    i32,
    located_at,
    to_text,
)
from odsgen.ir.effects import is_trivially_dead
from odsgen.ir.operation import is_defined_in
from odsgen.ir.symbols import symbol_name, symbol_references

# What gives the arguments of a launch's body, three each.
_IDS_AND_SIZES = (gpu.BlockIdOp, gpu.ThreadIdOp, gpu.GridDimOp, gpu.BlockDimOp)
_KNOWN_SIZES = {"threads": "known_block_size", "blocks": "known_grid_size"}
_UNNAMED = "kernel"


class OutlineKernels(Pass):
    """Replace each gpu.launch with a gpu.launch_func of a kernel in one new gpu.module."""

    NAME = "gpu-kernel-outlining"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        launches = [(it, each) for it in host_functions(op) for each in it.walk() if isinstance(each, gpu.LaunchOp)]
        if not launches:
            return
        symbols = SymbolTables()
        with InsertionPoint.at_block_begin(op.regions[0].entry), located_at(op):
            module = builders.module(unused_name("kernels", symbols.symbols(op)))
        op.attributes[CONTAINER] = UnitAttr()
        taken, known = set(symbols.symbols(op)), dict[str, str]()
        for function, launch in launches:
            kernel, arguments = _outline(launch)
            if (text := to_text(kernel, generic=True, local_scope=True)) not in known:
                known[text] = unused_name(launch.function or f"{function.sym_name}_kernel", taken)
                taken.add(known[text])
                kernel.attributes["sym_name"] = StringAttr(known[text])
                module.body_region.entry.append(kernel)
            with InsertionPoint(launch), located_at(launch):
                builders.launch_func(SymbolRefAttr(module.sym_name, (known[text],)), launch.operands[:6], arguments)
            launch.erase()
        _copy_used_symbols(module, symbols.symbols(op))


def unused_name(stem: str, taken: Container[str | None]) -> str:
    return next(numbered_names(stem, taken)) if stem in taken else stem


def _outline(launch: gpu.LaunchOp) -> tuple[gpu.GPUFuncOp, list[Value]]:
    """Moves the body into a kernel that is in no module, and gives the arguments for that."""
    if launch.cluster_size_x or launch.async_token or launch.async_dependencies:
        raise launch.op_error("cannot have clusters or tokens")
    for op in reversed(list(launch.body.walk())):
        if is_trivially_dead(op):
            op.erase()
        elif isinstance(op, memref.GetGlobalOp) and not is_workgroup_memory(op.result.type):
            op.move_before(launch)  # all the kernels of a program must see one copy
    used = dict.fromkeys(it for op in launch.body.walk() for it in op.operands if not is_defined_in(it, launch))
    arguments = without_constants(used)
    constants = [value.defining_op for value in used if value not in arguments and value.defining_op]
    workgroup, private = ([it.type for it in each] for each in builders.launch_attributions(launch))
    with InsertionPoint(launch), located_at(launch):
        types = [each.type for each in arguments]
        kernel = builders.function(_UNNAMED, types, workgroup=workgroup, private=private, kernel=True).detach()
        for level, name in _KNOWN_SIZES.items():
            sizes = list(map(constant_int, builders.launch_levels(launch)[level].size_operands))
            if all(size and 0 < size < 2**31 for size in sizes):
                kernel.attributes[name] = DenseArrayAttr(i32, sizes)
        _move_body(launch, kernel, arguments, constants)
    kernel.attributes["arg_attrs"] = _aliasing(kernel, arguments)
    return kernel, arguments


def _move_body(
    launch: gpu.LaunchOp, kernel: gpu.GPUFuncOp, arguments: Sequence[Value], constants: Sequence[Operation]
) -> None:
    (old, *others), entry = launch.body.take_blocks(), kernel.body.entry
    ids = list(itertools.product(_IDS_AND_SIZES, gpu.Dimension))
    inside: dict[Value, Value] = dict(zip([*arguments, *old.arguments[len(ids) :]], entry.arguments, strict=True))
    with InsertionPoint(entry) as start:
        inside |= {
            it: get(dimension).result for it, (get, dimension) in zip(old.arguments, ids, strict=False) if it.users
        }
        inside |= {op.result: start.insert(op.clone()).result for op in constants}
    for op in old.operations:
        entry.append(op.detach())
    kernel.body.set_blocks([entry, *others])
    for op in list(kernel.body.walk()):
        op.set_operands([inside.get(operand, operand) for operand in op.operands])
        if isinstance(op, gpu.TerminatorOp):
            gpu.ReturnOp([], ip=InsertionPoint(op))
            op.erase()


def _aliasing(kernel: gpu.GPUFuncOp, arguments: Sequence[Value]) -> ArrayAttr:
    """A buffer is `llvm.noalias` unless another may overlap it, and one of the two may be written."""
    buffers, inside = memrefs_among(arguments), dict(zip(arguments, kernel.body.entry.arguments, strict=False))
    written = {buffer for buffer in buffers if may_be_written(inside[buffer], SymbolTables())}
    # LLVM would move an access of a noalias buffer across a barrier, behind which another thread has written to it.
    may_wait = any(isinstance(op, gpu.BarrierOp | gpu.AllReduceOp | func.CallOp) for op in kernel.walk())

    def facts(buffer: Value) -> list[str]:
        others = buffers if buffer in written else written
        if buffer not in buffers or any(other is not buffer and may_alias(buffer, other) for other in others):
            return []
        if buffer not in written:
            return ["llvm.noalias", "llvm.readonly"]
        return [] if may_wait else ["llvm.noalias"]

    return ArrayAttr(DictionaryAttr(dict.fromkeys(facts(each), UnitAttr())) for each in arguments)


def _copy_used_symbols(module: gpu.GPUModuleOp, host: dict[str, Operation]) -> None:
    body, copied = module.body_region.entry, set()
    pending = body.operations
    while pending:
        for user in pending.pop().walk():
            for name in [each.root for each in symbol_references(user) if each.root not in copied]:
                if isinstance(user, memref.GetGlobalOp) and not is_workgroup_memory(user.result.type):
                    raise user.op_error("cannot be in a function that a kernel calls; pass the global to it")
                if isinstance(symbol := host.get(name), func.FuncOp | memref.GlobalOp):
                    copied.add(symbol_name(symbol))
                    body.append(copy := symbol.clone())
                    copy.attributes["sym_visibility"] = StringAttr("private")
                    pending.append(copy)
