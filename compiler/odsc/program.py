"""`odsc.compile`: a module as Python functions on NumPy arrays."""

from __future__ import annotations

import ctypes
import operator
import re
import struct
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np
from numpy.lib.array_utils import byte_bounds

from ods_dialects import llvm, memref
from odsc import code_cache
from odsc.codegen.arguments import Array, ArrayArgument, address, argument_for, hazards, share_memory
from odsc.codegen.entry_points import add_packed_entry_point, entry_types, passed_types
from odsc.codegen.jit import Library, ObjectFile
from odsc.codegen.machine_code import MachineCode
from odsc.codegen.results import Results, host_array
from odsc.codegen.signatures import Signature
from odsc.passes.lowering.types import pointer
from odsc.pipeline import Options, lower, lower_for_gpu
from odsc.target import CPU, Target
from odsgen.diagnostics import ArgumentError, Diagnostic, Source, SourceLocation, suggest
from odsgen.ir import Operation, Type, f32, f64, i8, i16, i32, i64, parse_module
from odsgen.ir.syntax.limits import room_for_ir

if TYPE_CHECKING:
    from odsc.codegen.kernels import Kernels

_C_TYPES: dict[Type, type] = {
    i8: ctypes.c_int8,
    i16: ctypes.c_int16,
    i32: ctypes.c_int32,
    i64: ctypes.c_int64,
    f32: ctypes.c_float,
    f64: ctypes.c_double,
    pointer: ctypes.c_void_p,
}
_MOST_C_ARGUMENTS = 1024  # ctypes' limit; more are packed into one buffer
_PACKED_FORMATS: dict[Type, str] = {f32: "f4x", f64: "d"}
_FEW_PAIRS = 64
_LOCATED_MESSAGE = re.compile(r"(.*?):(\d+):(\d+): (.*)", re.DOTALL)


def compile(
    text: str | bytes | Source, threads: int = 1, *, optimize: bool = True, explain: bool = False, device: str = CPU
) -> Program:
    """Compiles MLIR's text or bytecode for this machine. Each public function becomes an attribute of the result.

    Up to `threads` threads run each parallel loop. With `optimize=False`, loops stay as they are written.
    With `explain`, remarks on standard error say how each nest of loops is tiled, and why.
    The `device` "opencl" or "cuda" runs the functions on this machine's GPU.
    """
    if not isinstance(text, str | bytes | Source):
        raise TypeError(f"expected MLIR's text or bytecode, not a {type(text).__name__}")
    check_threads(threads)
    data = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    source = Source.from_bytes("<string>", data) if isinstance(data, bytes) else data
    return Program(source, Options(target_here(device), threads, optimize, explain=explain))


def target_here(device: str) -> Target:
    """This machine, with the GPU that `device` reaches."""
    if device == CPU:
        return Target.host()
    from odsc.device.memory import open_device

    return replace(Target.host(), gpu=open_device(device).driver.gpu)


def check_threads(threads: object) -> None:
    if not isinstance(threads, int) or threads < 1:
        raise ValueError(f"threads must be a whole number from 1 up, not {threads!r}")


class Program:
    """A compiled module. `program.name` and `program["any name"]` give its functions."""

    def __init__(self, source: Source, options: Options, *, use_cache: bool = False) -> None:
        self.__code = _Code(source, options, use_cache)

    def __getitem__(self, name: str) -> Callable[..., Any]:
        if name not in self.__code.signatures:
            raise KeyError(f"the module has no public function '{name}'{suggest(name, self.__code.signatures)}")
        return self.__code.function(name)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if not self.__dict__:  # being copied
            raise AttributeError(name)
        try:
            function = self.__dict__[name] = self[name]
        except KeyError as problem:
            raise AttributeError(problem.args[0]) from None
        return function

    def __dir__(self) -> list[str]:
        return list(self.__code.signatures)


class _Compiled(NamedTuple):
    has_state: bool
    signatures: dict[str, Signature]
    exports: dict[str, str]
    file: ObjectFile
    kernels: Kernels | None


def _compile(source: Source, options: Options, cache_llvm: bool = False) -> _Compiled:
    module = parse_module(source)
    ops = module.regions[0].entry
    has_state = any(isinstance(op, memref.GlobalOp | llvm.GlobalOp) and not op.constant for op in ops)
    kernels = None
    if options.target.gpu:
        found, kernels = lower_for_gpu(module, options, _entry_name)
    else:
        found = lower(module, options, _entry_name)
    signatures = {signature.name: signature for signature in found}
    exports = {name: _export(module, each) for name, each in signatures.items() if not each.refusal()}

    def emit() -> ObjectFile:
        return ObjectFile.of(MachineCode(module, optimize=kernels is None))  # a host that only steers gains nothing

    file = code_cache.cached(emit, options, "LLVM", *code_cache.llvm_input(module, options)) if cache_llvm else emit()
    return _Compiled(has_state, signatures, exports, file, kernels)


def _compile_with_cache(source: Source, options: Options) -> _Compiled:
    if source.bytecode or code_cache.is_extended():
        return _compile(source, options, cache_llvm=True)
    return code_cache.cached(partial(_compile, source, options), options, "MLIR", source.name, source.text)


class _Code:
    """The loaded code of one module."""

    def __init__(self, source: Source, options: Options, use_cache: bool = False) -> None:
        self.source, self.is_optimized = source, options.optimize
        with room_for_ir():
            compiled = _compile_with_cache(source, options) if use_cache else _compile(source, options)
        self.has_state, self.signatures, self.exports, file, kernels = compiled
        self._kernels, imports = None, None
        if kernels and options.target.gpu:
            from odsc.device import launcher, memory

            self._kernels = launcher.LoadedKernels(memory.open_device(options.target.gpu.device), kernels)
            imports = launcher.SYMBOLS
        self.library = Library(file, self.exports.values(), imports)

    def function(self, name: str) -> Callable[..., Any]:
        signature = self.signatures[name]
        if refusal := signature.refusal():
            raise refusal
        if self._kernels is None:
            return Function(self, name)
        from odsc.device.function import DeviceFunction

        return DeviceFunction(signature, _native_function(self, signature), self._kernels, self.failure)

    def __reduce__(self) -> NoReturn:
        raise TypeError("machine code cannot be pickled or deep-copied; compile its text again")

    @cached_property
    def unoptimized(self) -> _Code:
        return _Code(self.source, Options(Target.host(), optimize=False))

    def failure(self, message: bytes) -> Diagnostic:
        text = message.decode(errors="replace")
        if (parts := _LOCATED_MESSAGE.fullmatch(text)) is None:
            return Diagnostic(text)
        file, line, column, reason = parts.groups()
        offset = self.source.offset(int(line), int(column)) if file == self.source.name else None
        return Diagnostic(reason, f"{file}:{line}:{column}" if offset is None else SourceLocation(self.source, offset))


class Function:
    """A compiled function. It changes memref arguments in place, and returns None, a result or a tuple of them."""

    def __init__(self, code: _Code, name: str) -> None:
        self._code, self._signature = code, code.signatures[name]
        parameters = self._signature.parameters
        self._inputs = [argument_for(parameter) for parameter in parameters if not parameter.is_result]
        self._outputs = [ArrayArgument(parameter) for parameter in parameters if parameter.is_result]
        # Where each parameter is among the inputs followed by the outputs.
        grouped = sorted(range(len(parameters)), key=lambda number: parameters[number].is_result)
        self._order = sorted(range(len(parameters)), key=grouped.__getitem__)
        self._written = [n for n, number in enumerate(grouped[: len(self._inputs)]) if parameters[number].is_written]
        self._arrays = [n for n, each in enumerate(self._inputs) if isinstance(each, ArrayArgument)]
        # The pairs of arrays that must not overlap. With many, their bounds are compared all at once instead.
        self._hazards = None
        if len(self._written) * len(self._arrays) <= _FEW_PAIRS:
            self._hazards = hazards(self._written, self._arrays)
        self._results = Results(self._signature.results)
        self._native = _native_function(code, self._signature)
        self._quick_tests = [each.is_ready for each in self._inputs]
        is_one_word_each = all(len(passed_types(parameter)) == 1 for parameter in parameters)
        self._is_plain = is_one_word_each and grouped == sorted(grouped) and not self._signature.results

    def __repr__(self) -> str:
        return f"<compiled function @{self._signature.name}>"

    def __call__(self, *arguments: Any) -> Any:
        if len(arguments) != len(self._inputs):
            raise self._signature.miscounted(len(arguments))
        is_ready = all(map(operator.call, self._quick_tests, arguments))
        given, passed = (arguments, arguments) if is_ready else self._adapt(arguments)
        for first, second in self._overlapping_bounds(given) if self._hazards is None else self._hazards:
            if np.may_share_memory(given[first], given[second]) and self._must_fall_back(given, passed, first, second):
                return Function(self._code.unoptimized, self._signature.name)(*arguments)
        outputs = [each.allocate() for each in self._outputs]
        if is_ready and self._is_plain:
            self._check(self._native(*map(address, arguments), *map(address, outputs)))
        else:
            outputs[:0] = self._run(given, passed, outputs)
        return outputs[0] if len(outputs) == 1 else tuple(outputs) or None

    def _adapt(self, arguments: Sequence[Any]) -> tuple[Sequence[Any], Sequence[Any]]:
        """Each argument as a number or an array, and what is passed for it, which may be a copy."""
        given: list[Any] = []
        for number, (each, argument) in enumerate(zip(self._inputs, arguments, strict=True)):
            try:
                given.append(each.check(argument))
            except ArgumentError as problem:
                raise self._signature.misused(f"argument #{number} {problem.message}") from None
        return given, [each.laid_out(value) for each, value in zip(self._inputs, given, strict=True)]

    def _overlapping_bounds(self, given: Sequence[Array]) -> list[tuple[int, int]]:
        """The pairs of arrays whose bounds overlap, where the first is written."""
        pairs, unfinished = [], list[tuple[int, int]]()
        for start, end, number in sorted((*_bounds(given[number]), number) for number in self._arrays):
            unfinished = [each for each in unfinished if each[0] > start]
            pairs += [pair for _, other in unfinished for pair in ((number, other), (other, number))]
            unfinished.append((end, number))
        return [pair for pair in pairs if pair[0] in self._written]

    def _must_fall_back(self, given: Sequence[Array], passed: Sequence[Array], first: int, second: int) -> bool:
        """Whether two arguments overlap, which only the unoptimised code allows."""
        if not share_memory(given[first], given[second]):
            return False
        if passed[first] is not given[first] or passed[second] is not given[second]:
            raise self._signature.misused("cannot take overlapping arrays that it would have to copy")
        if self._code.is_optimized and self._code.has_state:
            raise self._signature.misused("takes overlapping arrays only if compiled with optimize=False")
        return self._code.is_optimized

    def _run(self, given: Sequence[Any], passed: Sequence[Any], outputs: Sequence[Array]) -> list[Any]:
        values: list[Any] = [*passed, *outputs]
        slots = self._results.slots()
        words = [each.words(value) for each, value in zip((*self._inputs, *self._outputs), values, strict=True)]
        message = self._native(*[word for number in self._order for word in words[number]], *slots)
        for number in self._written:
            if passed[number] is not given[number]:
                given[number][...] = passed[number]
        self._check(message)
        return self._results.read(slots, partial(host_array, {}, values)) if slots else []

    def _check(self, message: bytes | None) -> None:
        if message is not None:
            raise self._code.failure(message)


def _bounds(array: Array) -> tuple[int, int]:
    """`byte_bounds` takes five times as long."""
    return (start := address(array), start + array.nbytes) if array.flags.c_contiguous else byte_bounds(array)


def _entry_name(function: str) -> str:
    return f"odsc.call.{function.encode(errors='surrogateescape').hex()}"


def _export(module: Operation, signature: Signature) -> str:
    name = _entry_name(signature.name)
    if len(entry_types(signature)) <= _MOST_C_ARGUMENTS:
        return name
    add_packed_entry_point(module, f"{name}.packed", name, signature)
    return f"{name}.packed"


def _native_function(code: _Code, signature: Signature) -> Callable[..., bytes | None]:
    name, types = code.exports[signature.name], entry_types(signature)
    if len(types) <= _MOST_C_ARGUMENTS:
        return code.library.function(name, ctypes.c_char_p, [_C_TYPES[type] for type in types])
    native = code.library.function(name, ctypes.c_char_p, [ctypes.c_void_p])
    layout = struct.Struct("<" + "".join(_PACKED_FORMATS.get(type, "Q") for type in types))
    return lambda *words: native(layout.pack(*map(_packed_word, words, types)))


def _packed_word(word: Any, type: Type) -> Any:
    if isinstance(word, ctypes.Array):
        return ctypes.addressof(word)
    return _C_TYPES[type](word).value if type in _PACKED_FORMATS else word % 2**64
