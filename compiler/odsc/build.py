"""Compiles a module to a file: an object, a shared library, LLVM IR, assembly, or the kernels for a GPU."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from odsc.codegen.header import BANNER, c_header, identifier
from odsc.codegen.machine_code import MachineCode
from odsc.pipeline import Options, compile_kernels, lower
from odsc.target import GPU_APIS, Target
from odsgen.diagnostics import Diagnostic, warn
from odsgen.files import write_atomically
from odsgen.ir import Operation


def build(module: Operation, output: Path, options: Options) -> None:
    """The suffix of `output` chooses the format. An object or a library gets a C header beside it."""
    if options.target.gpu:
        write_atomically(output, _kernels(module, output, options))
        return
    if device := next((name for name, api in GPU_APIS.items() if api.suffix == output.suffix), None):
        raise Diagnostic(f"'{output}' would hold kernels for a GPU, which needs --device {device}")
    if output.suffix not in _FORMATS:
        raise Diagnostic(f"cannot tell what to write to '{output}'; its name must end in {', '.join(_FORMATS)}")
    header = None if output.suffix in (".ll", ".s") else _header_path(output)

    def entry_name(function: str) -> str:
        return identifier(f"{output.stem.removeprefix('lib') or output.stem}_{function}")

    exported = {}
    for signature in lower(module, options._replace(check_overlap=True), entry_name):
        if refusal := signature.refusal():
            warn(refusal.message, refusal.location)
        else:
            exported[entry_name(signature.name)] = signature
    code = MachineCode(module, options.target)
    code.embed_runtime()
    write_atomically(output, _FORMATS[output.suffix](code))
    if header:
        write_atomically(header, c_header(exported))


def _kernels(module: Operation, output: Path, options: Options) -> bytes:
    device = options.target.gpu
    assert device is not None
    if output.suffix != device.api.suffix:
        raise Diagnostic(f"for {device.device}, only the kernels can be written; name a {device.api.suffix} file")
    _, kernels = compile_kernels(module, options)
    if not kernels.by_reference:
        raise module.error("this module has no work for a GPU, so there is no kernel to write")
    return kernels.binary


def _header_path(output: Path) -> Path:
    header = output.with_suffix(".h")
    if os.path.isfile(header) and not (os.access(header, os.R_OK) and header.read_bytes().startswith(BANNER.encode())):
        raise Diagnostic(f"'{header}' was not written by odsc build, so it will not be replaced; choose another name")
    return header


def _linker(target: Target) -> list[str]:
    if command := shlex.split(os.environ.get("CC", "")):
        return command
    cross = [f"{target.triple}-gcc", f"{'-'.join(target.system)}-gnu-gcc"]
    names = ["cc", "gcc", "clang"] if target.system == Target.host().system else cross
    if (found := next(filter(shutil.which, names), None)) is None:
        problem = Diagnostic(f"a shared library needs a C compiler to link it, and '{names[0]}' is not installed")
        raise problem.note("set CC to one, or write an object file")
    return [found]


def _shared_library(code: MachineCode) -> bytes:
    # It must call its own functions, not others of the same name, and stay loaded while threads sleep in it.
    flags = [] if code.target.system.os in ("darwin", "macosx") else ["-Wl,-Bsymbolic-functions", "-Wl,-z,nodelete"]
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(folder, "code.o"), Path(folder, "code.so")
        write_atomically(source, code.object_code())
        command = [*_linker(code.target), "-shared", str(source), "-o", str(library), "-lm", "-pthread", *flags]
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        except OSError as problem:
            raise Diagnostic(f"cannot run '{command[0]}': {problem.strerror}") from None
        if done.returncode:
            raise Diagnostic(f"'{command[0]}' could not link the library:\n{done.stderr.strip()}")
        return library.read_bytes()


_FORMATS: dict[str, Callable[[MachineCode], str | bytes]] = {
    ".o": MachineCode.object_code,
    ".so": _shared_library,
    ".dylib": _shared_library,
    ".ll": MachineCode.llvm_ir,
    ".s": MachineCode.assembly,
}
