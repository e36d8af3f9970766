"""Takes a user's module through the passes in passes/order.py, and gives its functions entry points."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from odsc.codegen.entry_points import add_entry_points
from odsc.codegen.light_functions import mark_light_functions
from odsc.codegen.names import rename_clashes
from odsc.codegen.signatures import Signature, public_signatures
from odsc.passes import order
from odsc.passes.target_pass import run_for_target
from odsc.target import Target
from odsgen.diagnostics import ArgumentError
from odsgen.ir import Operation

if TYPE_CHECKING:
    from odsc.codegen.kernels import Kernels


class Options(NamedTuple):
    target: Target
    threads: int = 1
    optimize: bool = True  # optimised code assumes that its arguments do not overlap
    check_overlap: bool = False  # makes it fail if they do
    explain: bool = False


def lower(module: Operation, options: Options, entry_name: Callable[[str], str]) -> list[Signature]:
    """Lowers `module` in place. Each public function that can have one gets an entry point, named by `entry_name`."""
    _run(module, options, order.TO_LOOPS)
    if on_gpu := next((op for op in module.walk() if op.OPERATION_NAME.startswith("gpu.")), None):
        raise on_gpu.op_error("needs a GPU").note("choose the device 'opencl' or 'cuda'")
    signatures = list(public_signatures(module))
    _run(module, options, order.to_scf(options.threads, optimize=options.optimize, check_overlap=options.check_overlap))
    mark_light_functions(module)
    _lower_host(module, options, order.TO_LLVM, signatures, entry_name)
    return signatures


def lower_for_gpu(
    module: Operation, options: Options, entry_name: Callable[[str], str]
) -> tuple[list[Signature], Kernels]:
    """The same, but what is left of `module` only launches the kernels."""
    signatures, kernels = compile_kernels(module, options)
    _lower_host(module, options, order.GPU_HOST_TO_LLVM, signatures, entry_name)
    return signatures, kernels


def compile_kernels(module: Operation, options: Options) -> tuple[list[Signature], Kernels]:
    from odsc.codegen.kernels import Kernels, kernel_binary, name_kernels

    device = options.target.gpu
    assert device is not None
    if options.threads > 1 or not options.optimize:
        raise ArgumentError("only the CPU has a number of threads to choose, and loops to leave as they are")
    _run(module, options, order.TO_LAUNCHES)
    signatures = list(public_signatures(module))
    _run(module, options, (*order.TO_KERNELS, "convert-gpu-to-llvm"))
    named = name_kernels(module)
    if device.device == "opencl":
        _run(module, options, ["legalize-for-spirv"])
    return signatures, Kernels(kernel_binary(module, device) if named else b"", named)


def _run(module: Operation, options: Options, flags: Iterable[str]) -> None:
    run_for_target(module, flags, options.target, options.explain)


def _lower_host(
    module: Operation,
    options: Options,
    flags: Iterable[str],
    signatures: Sequence[Signature],
    entry_name: Callable[[str], str],
) -> None:
    exported = [signature for signature in signatures if not signature.refusal()]
    renamed = rename_clashes(module, {entry_name(signature.name) for signature in exported})
    _run(module, options, flags)
    add_entry_points(module, [(entry_name(each.name), renamed.get(each.name, each.name), each) for each in exported])
