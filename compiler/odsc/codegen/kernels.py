"""The kernels of a module as PTX or SPIR-V, and what a launcher must know of each."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ods_dialects import gpu, llvm
from odsc.codegen.translation import is_defined, symbols_of, translate
from odsc.dialects.gpu.functions import is_kernel
from odsc.passes.gpu.outlining import unused_name
from odsc.passes.lowering.types import size_of
from odsc.target import Gpu
from odsgen import progress
from odsgen.ir import Operation, StringAttr, SymbolRefAttr, Type
from odsgen.ir.symbols import symbol_name

POINTER = 0  # stands among the sizes of a kernel's parameters

_WORKER = Path(__file__).with_name("kernel_worker.py")
_OWN_NAME = re.compile(r"[A-Za-z]\w*_kernel(_\d+)?", re.ASCII)


class Kernel(NamedTuple):
    name: str  # in the binary
    parameters: Sequence[int]  # the bytes of each, as the host passes them


class Kernels(NamedTuple):
    binary: bytes
    by_reference: dict[str, Kernel]  # as gpu.launch_func writes it


def name_kernels(module: Operation) -> dict[str, Kernel]:
    """Gives each a name that is unique, valid in PTX, and no builtin of OpenCL's."""
    kernels: dict[str, Kernel] = {}
    symbols = (op for inner in _gpu_modules(module) for op in inner.body_region.entry)
    taken = {symbol_name(op) or "" for op in symbols if not is_kernel(op)}
    for inner in _gpu_modules(module):
        for kernel in (op for op in inner.body_region.entry if isinstance(op, llvm.LLVMFuncOp) and is_kernel(op)):
            reference, name = SymbolRefAttr(inner.sym_name, (kernel.sym_name,)), kernel.sym_name
            if not _OWN_NAME.fullmatch(name):
                name = "_".join([*re.findall("[A-Za-z][A-Za-z0-9]*", name), "kernel"])
            taken.add(name := unused_name(name, taken))
            kernel.attributes["sym_name"] = StringAttr(name)
            kernels[str(reference)] = Kernel(name, list(map(_size, kernel.function_type.params)))
    return kernels


def _size(type: Type) -> int:
    return POINTER if isinstance(type, llvm.LLVMPointerType) else size_of(type)


def _gpu_modules(module: Operation) -> list[gpu.GPUModuleOp]:
    return [op for op in module.regions[0].entry if isinstance(op, gpu.GPUModuleOp)]


def kernel_binary(module: Operation, device: Gpu) -> bytes:
    """Of all the modules of kernels together."""
    texts = [_llvm_ir(inner, device) for inner in _gpu_modules(module)]
    is_ptx = device.device == "cuda"
    job = {"triple": device.api.triple, "chip": device.chip if is_ptx else "", "is_ptx": is_ptx, "modules": texts}
    with progress.step("LLVM"):
        command = [sys.executable, "-P", str(_WORKER)]
        done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True, check=False)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()[-500:] or f"it ended with the status {done.returncode}"
        raise module.error(f"LLVM cannot compile these kernels for {device.device}: {reason}")
    return done.stdout


def _llvm_ir(module: Operation, device: Gpu) -> str:
    symbols = symbols_of(module, device.api.architecture)
    for op in symbols:
        if is_kernel(op) and (size := _parameter_bytes(op)) > device.api.parameter_bytes:
            raise op.error(f"this kernel has {size} bytes of arguments; the limit is {device.api.parameter_bytes}")
        if not is_defined(op) and not op.sym_name.startswith(tuple(device.api.builtins.values())):
            raise op.error(f"'{op.sym_name}' is declared, but no GPU has it")
    return "".join(map(translate, symbols))


def _parameter_bytes(kernel: Operation) -> int:
    assert isinstance(kernel, llvm.LLVMFuncOp)
    return size_of(llvm.LLVMStructType(kernel.function_type.params))
