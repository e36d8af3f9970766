"""`odsc run`: reads the arguments, calls the function, and prints or saves what it gives."""

from __future__ import annotations

import argparse
import ctypes
import io
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

import odsc
from odsc.codegen.arguments import ArrayArgument
from odsc.codegen.results import as_list
from odsc.codegen.signatures import Parameter, Signature, public_signatures
from odsc.target import CPU
from odsgen import progress
from odsgen.diagnostics import Diagnostic, Source, suggest
from odsgen.files import write_atomically
from odsgen.ir import IntegerType, Operation, ShapedType, Type, bf16, parse_module
from odsgen.ir.builtin.elements import numpy_dtype
from odsgen.ir.syntax.limits import room_for_ir

_BOOLEANS = {"true": True, "false": False}


def run(source: Source, options: argparse.Namespace) -> None:
    with room_for_ir():
        module = parse_module(source)
    signature = _entry(module, options.entry)
    given = [parameter for parameter in signature.parameters if not parameter.is_result]
    if len(options.arguments) != len(given):
        raise signature.miscounted(len(options.arguments))
    arguments = list(map(_read, options.arguments, given))
    if options.interpret and options.device != CPU:
        raise Diagnostic("--interpret runs on the CPU; give it what `ods-opt --gpu-compile` prints, and no --device")
    if options.interpret:
        results = _interpret(module, signature, arguments)
    else:
        results = _run_natively(source, signature.name, arguments, options)
    outputs = results + [array for array, parameter in zip(arguments, given, strict=True) if parameter.is_written]
    if options.output:
        _save(options.output, outputs)
    else:
        for output in outputs:
            print(np.array2string(np.asarray(output), floatmode="unique") if np.ndim(output) else output)


def _entry(module: Operation, name: str | None) -> Signature:
    signatures = {signature.name: signature for signature in public_signatures(module)}
    if name is None:
        name = next(iter(signatures)) if len(signatures) == 1 else "main"
    if name not in signatures:
        problem = module.error(f"there is no public function '{name}' to run{suggest(name, signatures)}")
        raise problem.note(f"choose one with --entry: {', '.join(signatures)}") if signatures else problem
    return signatures[name]


def _read(word: str, parameter: Parameter) -> Any:
    type = parameter.outer_type or parameter.type
    if not isinstance(type, ShapedType):
        readers: list[Callable[[str], Any]] = [_BOOLEANS.__getitem__, partial(int, base=0), float, complex]
        for read_number in readers:
            with suppress(KeyError, ValueError):
                return read_number(word)
    try:
        with open(word, "rb") as file:
            array = np.asarray(np.lib.format.read_array(file), order="C")  # so that `_as_memref` gives a view
    except (OSError, ValueError, MemoryError) as problem:
        reason = getattr(problem, "strerror", None) or problem
        raise Diagnostic(f"cannot read '{word}' as a .npy file: {reason}") from None
    is_bf16 = getattr(type, "element_type", type) is bf16 and array.dtype == "V2"  # .npy has no name for it
    return array.view(numpy_dtype(bf16)) if is_bf16 else array


def _run_natively(source: Source, name: str, arguments: Sequence[Any], options: argparse.Namespace) -> list[Any]:
    from odsc.program import target_here

    target_here(options.device)  # a driver that loaded later would take a library's LLVM for its own, and crash
    for path in (path for paths in options.shared_libs for path in paths.split(",")):
        try:
            ctypes.CDLL(os.path.abspath(path) if os.path.exists(path) else path, ctypes.RTLD_GLOBAL)
        except OSError as problem:
            raise Diagnostic(f"cannot load a shared library: {problem}") from None
    with progress.activity(options.input):
        chosen = {"optimize": options.optimize, "explain": options.explain, "device": options.device}
        function = odsc.compile(source, options.threads, **chosen)[name]
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's would wait for the native code to return
    try:
        return as_list(function(*arguments))
    finally:
        signal.signal(signal.SIGINT, handler)


def _interpret(module: Operation, signature: Signature, arguments: Sequence[Any]) -> list[Any]:
    """Like a compiled function, it allocates each `bufferize.result`, and converts each `odsc.type`."""
    from odsc.interpreter import Interpreter

    remaining = iter(arguments)
    values = [ArrayArgument(each).allocate() if each.is_result else next(remaining) for each in signature.parameters]
    returned = as_list(Interpreter(module).call(signature.name, *map(_as_memref, values, signature.parameters)))
    returned = list(map(_with_dtype, returned, signature.results))
    return returned + [value for value, each in zip(values, signature.parameters, strict=True) if each.is_result]


def _with_dtype(value: Any, type: Type) -> Any:
    """The interpreter's integers are Python's, and a compiled function's are NumPy's."""
    is_narrow = isinstance(type, IntegerType) and type.width <= 64
    return numpy_dtype(type).type(value) if is_narrow else value


def _as_memref(value: Any, parameter: Parameter) -> Any:
    if parameter.outer_type is None or not isinstance(type := parameter.type, ShapedType):
        return value
    return ArrayArgument(parameter).check(value).reshape(-1).view(numpy_dtype(type.element_type)).reshape(type.shape)


def _save(path: str, outputs: Sequence[Any]) -> None:
    buffer = io.BytesIO()
    if path.endswith(".npz"):
        np.savez(buffer, *outputs)
    elif len(outputs) == 1:
        np.save(buffer, outputs[0])
    else:
        raise Diagnostic(f"'{path}' can hold one array, but the function gives {len(outputs)}; name a .npz file")
    write_atomically(path, buffer.getvalue())
