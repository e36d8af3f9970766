"""LLVM's own objects: target machines, and modules with the context that they live in."""

from __future__ import annotations

import weakref
from contextlib import ExitStack
from functools import cache
from importlib import resources

from llvmlite import binding

from odsc.target import Target

_OPTIONS = (
    # Wider integers would call into compiler-rt, which is not there.
    "--expand-div-rem-bits=64",
    "--expand-fp-convert-bits=64",
    # LLVM 22 drops a memmove after a memset, even where it reads past the bytes that were set.
    "--opt-disable=memcpyopt",
)
# Features that LLVM must not use, whatever the CPU has.
_HIDDEN_FEATURES = {
    # These conversions to bf16 flush subnormals, and with the first LLVM cannot select a vector of one bf16.
    "x86_64": "-avx512bf16,-avxneconvert",
    "aarch64": "-sve,-sve2,-sme",  # LLVM cannot select some masked accesses with these
}


@cache
def _start_llvm() -> None:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    for option in _OPTIONS:
        binding.set_option("odsc", option)


@cache
def machine_for(target: Target, optimize: bool = True) -> binding.TargetMachine:
    _start_llvm()
    if target.triple != Target.host().triple:  # the other back ends take 7 MiB
        binding.initialize_all_targets()
        binding.initialize_all_asmprinters()
    hidden = _HIDDEN_FEATURES[target.system.architecture]
    features = ",".join(filter(None, [target.features, hidden]))  # the last word wins
    return binding.Target.from_triple(target.triple).create_target_machine(
        cpu=target.cpu, features=features, opt=3 if optimize else 0, reloc="pic", codemodel="default"
    )


class Workspace:
    """An LLVM context for one target. Its modules are valid for as long as it is referred to."""

    def __init__(self, target: Target, optimize: bool = True) -> None:
        self.machine = machine_for(target, optimize)
        # The modules must go before their context, and the garbage collector keeps no order.
        self._owned = ExitStack()
        self._context = self._owned.enter_context(binding.create_context())
        weakref.finalize(self, self._owned.close)

    def parse(self, text: str) -> binding.ModuleRef:
        """Also verifies, since LLVM's passes end the process on IR that is not valid."""
        header = f'target datalayout = "{self.machine.target_data}"\ntarget triple = "{self.machine.triple}"\n'
        code = self._owned.enter_context(binding.parse_assembly(header + text, self._context))
        code.verify()
        return code

    def runtime(self, part: str) -> binding.ModuleRef:
        """One of the files in runtime/."""
        return self.parse((resources.files(__package__) / "runtime" / f"{part}.ll").read_text())
