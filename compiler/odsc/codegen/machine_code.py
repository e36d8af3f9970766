"""Runs LLVM: checks the IR, optimises it for a target and emits it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from llvmlite import binding
from llvmlite.binding import ModulePassManager, ModuleRef

from ods_dialects import llvm
from odsc.codegen.translation import Symbol, declaration, definition, is_defined, symbols_of
from odsc.codegen.workspace import Workspace
from odsc.target import Target
from odsgen import progress
from odsgen.ir import Operation, SymbolRefAttr

# On a function where LLVM's full pipeline would only take time, such as one whose loops are vector code already.
VECTORIZED = "odsc.vectorized"
_LIGHT_PASSES = ("sroa", "instruction_combine", "simplify_cfg", "loop_rotate", "global_dead_code_eliminate")

# The files in runtime/, each with what marks the IR that needs it.
_RUNTIME = {
    "calls": re.compile(r'^declare .*@"odsc_', re.MULTILINE),
    "threads": re.compile(r'^declare .*@"odsc_parallel"', re.MULTILINE),
    "halves": re.compile(r"half\b|bfloat\b"),
}


class MachineCode:
    """A module of the llvm dialect, optimised for a target."""

    def __init__(self, module: Operation, target: Target | None = None, *, optimize: bool = True) -> None:
        self.target = target or Target.host()
        self.runtime: list[str] = []  # the parts that it needs
        self._workspace = Workspace(self.target, optimize)
        self._module = module
        self._symbols = symbols_of(module, self.target.architecture)
        defined = [op for op in self._symbols if is_defined(op)]
        with progress.step("LLVM"):
            self._code = self._optimized(defined) if optimize else self._translate(defined)

    def llvm_ir(self) -> str:
        return str(self._code)

    def assembly(self) -> str:
        with progress.step("LLVM"), self._code.clone() as code:  # emitting changes it
            return str(self._workspace.machine.emit_assembly(code))

    def object_code(self) -> bytes:
        with progress.step("LLVM"), self._code.clone() as code:
            return bytes(self._workspace.machine.emit_object(code))

    def imports(self) -> list[Symbol]:
        """The declarations that the code still needs from elsewhere."""
        remaining = {value.name for value in (*self._code.functions, *self._code.global_variables)}
        return [op for op in self._symbols if not is_defined(op) and op.sym_name in remaining]

    def embed_runtime(self) -> None:
        """Makes the code stand alone, with its own copy of the runtime."""
        parts = [self._workspace.runtime(part) for part in self.runtime]
        names = {function.name for part in parts for function in part.functions if function.name.startswith("odsc_")}
        for part in parts:
            self._code.link_in(part)
        for name in names:
            self._code.get_function(name).linkage = "internal"
        self.runtime = []

    def _optimized(self, defined: Sequence[Symbol]) -> ModuleRef:
        """A pipeline runs on a whole module, so the vectorised functions get a module of their own."""
        light = [op for op in defined if VECTORIZED in op.attributes]
        full = [op for op in defined if VECTORIZED not in op.attributes]
        shared = _shared(light, full) + _shared(full, light)
        code = self._run_passes(self._translate(light, shared), _pipeline(*_LIGHT_PASSES))
        if full:
            code.link_in(self._run_passes(self._translate(full, shared)))
        for op in shared:
            find = code.get_function if isinstance(op, llvm.LLVMFuncOp) else code.get_global_variable
            find(op.sym_name).linkage = op.linkage.name.lower()
        return self._run_passes(code, _pipeline("dead_arg_elimination"))  # most fields of a descriptor are unused

    def _translate(self, defined: Iterable[Symbol], shared: Collection[Symbol] = ()) -> ModuleRef:
        linkages = {op: op.linkage for op in defined} | dict.fromkeys(set(shared) & set(defined), llvm.Linkage.External)
        bits = self.target.vector_bits
        pieces = [definition(op, linkages[op], bits) if op in linkages else declaration(op) for op in self._symbols]
        functions = "".join(piece for piece in pieces if not piece.startswith("@"))
        self.runtime = [part for part, mark in _RUNTIME.items() if part in self.runtime or mark.search(functions)]
        try:
            return self._workspace.parse("".join(pieces))
        except RuntimeError as problem:
            raise self._module.error(f"LLVM refuses this module: {str(problem).strip()[:500]}") from None

    def _run_passes(self, code: ModuleRef, passes: ModulePassManager | None = None) -> ModuleRef:
        """The default is LLVM's full pipeline."""
        options = binding.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization = options.slp_vectorization = True
        builder = binding.create_pass_builder(self._workspace.machine, options)
        passes = builder.getModulePassManager() if passes is None else passes
        passes.run(code, builder)
        binding.NewPassManager._dispose(passes)  # llvmlite 0.50 never does, and would leak it
        passes.detach()
        return code


def _pipeline(*names: str) -> ModulePassManager:
    passes = binding.create_new_module_pass_manager()
    for name in names:
        getattr(passes, f"add_{name}_pass")()
    return passes


def _shared(owners: Sequence[Symbol], users: Sequence[Symbol]) -> list[Symbol]:
    """The local symbols among `owners` that `users` refer to."""
    references = (
        op.attributes.get("callee") or op.attributes.get("global_name") for user in users for op in user.walk()
    )
    local = {op.sym_name: op for op in owners if op.linkage is not llvm.Linkage.External}
    names = {reference.root for reference in references if isinstance(reference, SymbolRefAttr)} if local else set()
    return [op for name, op in local.items() if name in names]
