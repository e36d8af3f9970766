"""Keeps machine code on disk, under keys that cover all that it was made from."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib import import_module
from typing import TypeVar

import ods_dialects
import odsgen
from ods_dialects import llvm
from odsc import registry
from odsc.codegen.machine_code import VECTORIZED
from odsc.codegen.translation import symbols_of, translate
from odsc.pipeline import Options
from odsc.rules import import_installed_hooks
from odsgen import cache
from odsgen.ir import Context, Operation
from odsgen.ir.loading.registry import user_hooks

Made = TypeVar("Made")

_LIBRARIES = ("llvmlite", "numpy", "ml_dtypes")
_FILE_CLOCK_LAG = 0.1  # seconds; files are stamped by a coarse clock


def is_extended() -> bool:
    """Whether code other than ours has a part in lowering. It may read anything, so only its output can be a key."""
    import_installed_hooks()
    has_packages = any(name.startswith("ods_hooks.") for name in list(sys.modules))
    has_dialects = bool(Context.current().dialects_not_installed())
    has_hooks = not all(str(getattr(hook, "__module__", "")).startswith("odsc.passes.") for hook in user_hooks())
    return has_packages or has_dialects or has_hooks or registry.has_entries()


def llvm_input(module: Operation, options: Options) -> Iterator[str]:
    """All that LLVM is given of a lowered module."""
    for op in symbols_of(module, options.target.architecture):
        yield translate(op, options.target.vector_bits)
        yield str(VECTORIZED in op.attributes)


def cached(make: Callable[[], Made], options: Options, *inputs: str) -> Made:
    """What `make` gives. It must depend only on `options`, on `inputs` and on the compiler."""
    if (compiler := _compiler_digest()) is None:
        return make()
    key = cache.key("machine code", compiler, repr(options), *inputs)
    made: Made = pickle.loads(stored) if (stored := cache.fetch(key)) else make()
    if not stored and _compiler_digest() == compiler:  # passes are imported as they run
        cache.store(key, pickle.dumps(made))
    return made


def _compiler_digest() -> str | None:
    """None if the files may not hold what this process has imported."""
    versions = [import_module(name).__version__ for name in _LIBRARIES]
    digest = sha256(repr((sys.version, versions, import_module("llvmlite.binding").llvm_version_info)).encode())
    folders = {*odsgen.__path__, os.path.dirname(__file__), os.path.dirname(llvm.__file__)}
    try:
        for folder in sorted(folders | set(filter(os.path.isdir, ods_dialects.__path__))):
            for path in _sources(folder):
                with open(path, "rb") as file:
                    digest.update(os.fsencode(os.path.relpath(path, folder)) + sha256(file.read()).digest())
                    if os.fstat(file.fileno()).st_ctime > odsgen._IMPORTED_AT - _FILE_CLOCK_LAG:
                        return None
    except OSError:
        return None
    return digest.hexdigest()


def _sources(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".ll")):
            yield entry.path
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _sources(entry.path)
