"""Loads machine code into this process."""

from __future__ import annotations

import ctypes
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from llvmlite import binding
from llvmlite.binding import ResourceTracker

from ods_dialects import llvm
from odsc.codegen.machine_code import MachineCode
from odsc.codegen.workspace import Workspace, machine_for
from odsc.target import Target
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Operation, SymbolTables

process = ctypes.CDLL(None, use_errno=True)
process.free.argtypes, process.free.restype = [ctypes.c_void_p], None

_PRINTERS = {"printf", "puts", "putchar"}
_library_numbers = itertools.count()


class ObjectFile(NamedTuple):
    """Code that is ready to be loaded."""

    code: bytes
    runtime: Sequence[str]  # the parts that it needs
    prints: bool

    @classmethod
    def of(cls, code: MachineCode) -> ObjectFile:
        imports = code.imports()
        for op in imports:
            is_ours = op.sym_name.startswith(("llvm.", "odsc_"))
            if not is_ours and not hasattr(process, op.sym_name):
                problem = op.error(f"'{op.sym_name}' is declared, but neither the module nor this process defines it")
                raise problem.note("load its library with --shared-libs, or ctypes.CDLL(path, ctypes.RTLD_GLOBAL)")
        return cls(code.object_code(), code.runtime, any(op.sym_name in _PRINTERS for op in imports))


class Library:
    """Loaded code. It is unloaded when this object goes."""

    def __init__(self, file: ObjectFile, exports: Iterable[str], imports: Mapping[str, int] | None = None) -> None:
        """`imports` has the addresses of symbols that the process does not export."""
        self._prints = file.prints
        self._loaded = _link(file.code, exports, [_runtime(part) for part in file.runtime], imports or {})

    def function(self, name: str, result: type | None, parameters: Sequence[type]) -> Callable[..., Any]:
        """A ctypes function, which runs without the global interpreter lock."""
        function: Any = ctypes.CFUNCTYPE(result, *parameters, use_errno=self._prints)(self._loaded[name])
        function.library = self  # keeps the code loaded
        return partial(_call_printer, function) if self._prints else function


def _call_printer(function: Callable[..., Any], *arguments: Any) -> Any:
    """Keeps what C prints in order with what Python does. Each has a buffer of its own."""
    sys.stdout.flush()
    try:
        return function(*arguments)
    finally:
        _flush_c_output()


def _flush_c_output() -> None:
    stream = ctypes.c_void_p.in_dll(process, "stdout" if sys.platform == "linux" else "__stdoutp")
    if process.fflush(stream) or process.ferror(stream):  # with no buffer, the write has failed already
        number = ctypes.get_errno()
        process.clearerr(stream)
        raise OSError(number, os.strerror(number))


def run_main(module: Operation, *, optimize: bool = True) -> None:
    """Compiles a module of the llvm dialect, and calls its `main`, which takes and returns nothing."""
    main = SymbolTables().lookup(module, "main")
    if not isinstance(main, llvm.LLVMFuncOp) or not main.body.blocks or main.linkage is not llvm.Linkage.External:
        raise module.error("there is no public function 'main' to run")
    if main.function_type is not llvm.LLVMFunctionType(llvm.LLVMVoidType(), (), False):
        raise main.error("'main' must take no arguments and return nothing")
    Library(ObjectFile.of(MachineCode(module, optimize=optimize)), ["main"]).function("main", None, [])()


@cache
def _engine() -> binding.LLJIT:
    return binding.create_lljit_compiler(machine_for(Target.host()), use_jit_link=True, suppress_errors=True)


def _link(
    object_code: bytes, exports: Iterable[str], libraries: Sequence[ResourceTracker], imports: Mapping[str, int]
) -> ResourceTracker:
    builder = binding.JITLibraryBuilder().add_object_img(object_code)
    for library in libraries:
        builder.add_jit_library(library.name)
    for name, address in imports.items():
        builder.import_symbol(name, address)
    for name in exports:
        builder.export_symbol(name)
    try:
        return builder.add_current_process().link(_engine(), f"odsc.{next(_library_numbers)}")
    except RuntimeError as problem:
        raise Diagnostic(f"cannot load the compiled code: {problem}") from None


@cache
def _runtime(part: str) -> ResourceTracker:
    """Every program shares one copy, which is never unloaded: threads sleep in it."""
    # Every first call waits for `calls`, which spends its own time in the C library.
    workspace = Workspace(Target.host(), optimize=part != "calls")
    starts = ["odsc_start"] if part == "calls" else []
    code = workspace.machine.emit_object(workspace.runtime(part))
    library = _link(code, starts, [_runtime("calls")] if part == "threads" else [], {})
    for name in starts:
        ctypes.CFUNCTYPE(None)(library[name])()
    return library
