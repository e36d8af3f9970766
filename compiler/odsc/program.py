"""`odsc.compile`: a module as Python functions on NumPy arrays."""

from __future__ import annotations

import ctypes
import operator
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from ods_dialects import llvm, memref
from odsc.codegen.arguments import Array, ArrayArgument, address, argument_for
from odsc.codegen.entry_points import passed_types
from odsc.codegen.jit import Library
from odsc.codegen.machine_code import MachineCode
from odsc.codegen.results import Results
from odsc.codegen.signatures import ArgumentError, Signature
from odsc.codegen.targets import Target
from odsc.passes.graph.reading import parse_program
from odsc.passes.lowering.types import pointer
from odsc.pipeline import Options, lower
from odsgen.diagnostics import Diagnostic, Place, Source, suggest
from odsgen.ir import Type, f32, f64, i8, i16, i32, i64
from odsgen.ir.syntax.limits import room_for_ir

_C_TYPES: dict[Type, type] = {
    i8: ctypes.c_int8,
    i16: ctypes.c_int16,
    i32: ctypes.c_int32,
    i64: ctypes.c_int64,
    f32: ctypes.c_float,
    f64: ctypes.c_double,
    pointer: ctypes.c_void_p,
}
_MOST_C_ARGUMENTS = 1024  # ctypes' limit
_PLACED_MESSAGE = re.compile(r"(.*?):(\d+):(\d+): (.*)", re.DOTALL)


def compile(text: str | Source, threads: int = 1, *, optimize: bool = True, explain: bool = False) -> Program:
    """Compiles MLIR's text for this machine. Each public function becomes an attribute of the result.

    Up to `threads` threads run each parallel loop. With `optimize=False`, loops stay as they are written.
    With `explain`, remarks on standard error say how each nest of loops is tiled, and why.
    """
    if not isinstance(text, str | Source):
        raise TypeError(f"expected MLIR's text, not a {type(text).__name__}")
    if not isinstance(threads, int) or threads < 1:
        raise ValueError(f"threads must be a whole number from 1 up, not {threads!r}")
    source = Source.from_bytes("<string>", text.encode(errors="surrogateescape")) if isinstance(text, str) else text
    return Program(source, Options(Target.host(), threads, optimize, explain=explain))


class Program:
    """A compiled module. `program.name` and `program["any name"]` give its functions."""

    def __init__(self, source: Source, options: Options) -> None:
        self.__code = _Code(source, options)

    def __getitem__(self, name: str) -> Function:
        if name not in self.__code.signatures:
            raise KeyError(f"the module has no public function '{name}'{suggest(name, self.__code.signatures)}")
        return Function(self.__code, name)

    def __getattr__(self, name: str) -> Function:
        if not self.__dict__:  # being copied or unpickled
            raise AttributeError(name)
        try:
            function = self.__dict__[name] = self[name]
        except KeyError as problem:
            raise AttributeError(problem.args[0]) from None
        return function

    def __dir__(self) -> list[str]:
        return list(self.__code.signatures)


class _Code:
    """The loaded code of one module."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source, self.is_optimized = source, options.optimize
        with room_for_ir():
            module = parse_program(source)
            ops = module.regions[0].entry
            self.has_state = any(isinstance(op, memref.GlobalOp | llvm.GlobalOp) and not op.constant for op in ops)
            self.signatures = {signature.name: signature for signature in lower(module, options, _entry_name)}
            exports = [_entry_name(name) for name, signature in self.signatures.items() if not signature.refusal()]
            self.library = Library(MachineCode(module), exports)

    @cached_property
    def unoptimized(self) -> _Code:
        return _Code(self.source, Options(Target.host(), optimize=False))

    def failure(self, message: bytes) -> Diagnostic:
        text = message.decode(errors="replace")
        if (parts := _PLACED_MESSAGE.fullmatch(text)) is None:
            return Diagnostic(text)
        offset = self.source.offset(int(parts[2]), int(parts[3])) if parts[1] == self.source.name else None
        return Diagnostic(parts[4], ":".join(parts.groups()[:3]) if offset is None else Place(self.source, offset))


class Function:
    """A compiled function. It changes memref arguments in place, and returns None, a result or a tuple of them."""

    def __init__(self, code: _Code, name: str) -> None:
        self._code, self._signature = code, code.signatures[name]
        if refusal := self._signature.refusal():
            raise refusal
        parameters = self._signature.parameters
        self._inputs = [argument_for(parameter) for parameter in parameters if not parameter.is_result]
        self._outputs = [ArrayArgument(parameter) for parameter in parameters if parameter.is_result]
        # Where each parameter is among the inputs followed by the outputs.
        grouped = sorted(range(len(parameters)), key=lambda number: parameters[number].is_result)
        self._order = sorted(range(len(parameters)), key=grouped.__getitem__)
        self._written = [n for n, number in enumerate(grouped[: len(self._inputs)]) if parameters[number].is_written]
        arrays = [n for n, each in enumerate(self._inputs) if isinstance(each, ArrayArgument)]
        self._hazards = [pair for pair in combinations(arrays, 2) if not set(self._written).isdisjoint(pair)]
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
        for first, second in self._hazards:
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

    def _must_fall_back(self, given: Sequence[Array], passed: Sequence[Array], first: int, second: int) -> bool:
        """Whether two arguments overlap, which only the unoptimised code allows."""
        if not _share_memory(given[first], given[second]):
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
        return self._results.read(slots, values)

    def _check(self, message: bytes | None) -> None:
        if message is not None:
            raise self._code.failure(message)


def _entry_name(function: str) -> str:
    return f"odsc.call.{function.encode(errors='surrogateescape').hex()}"


def _share_memory(first: Array, second: Array) -> bool:
    try:
        return bool(np.shares_memory(first, second, max_work=10_000))  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return True


def _native_function(code: _Code, signature: Signature) -> Callable[..., bytes | None]:
    types = [type for parameter in signature.parameters for type in passed_types(parameter)]
    c_types = [_C_TYPES[type] for type in (*types, *[pointer] * len(signature.results))]
    if len(c_types) > _MOST_C_ARGUMENTS:
        raise Diagnostic(f"Python cannot pass more than {_MOST_C_ARGUMENTS} arguments to native code", signature.place)
    return code.library.function(_entry_name(signature.name), ctypes.c_char_p, c_types)
