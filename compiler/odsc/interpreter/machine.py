"""The interpreter's loop, and the tables of hooks that give each op its meaning."""

from __future__ import annotations

import copy
import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn, Protocol, TextIO

import numpy as np

from odsc.interpreter.boundary import Boundary
from odsc.interpreter.data import Datum, Fault, from_attribute
from odsc.interpreter.memory import Memory
from odsc.interpreter.memrefs import fill_dynamic
from odsc.rules import Rules, name_of
from odsgen.diagnostics import Diagnostic, suggest
from odsgen.ir import Block, Operation, Region, Value, traits
from odsgen.ir.origins import location_of_op
from odsgen.ir.rewrite import constant_value
from odsgen.ir.symbols import SymbolTables, symbol_name

_PYTHON_FRAMES = 8000  # about 1,500 nested calls, well within the C stack

Results = Any  # what a hook returns: None, its op's one result, or a sequence of several


class Hook(Protocol):
    def __call__(self, interpreter: Interpreter, /, *arguments: Any, **named: Any) -> Results: ...


_hooks = Rules[Hook]()
_externals = Rules[Hook]()


class Jump(NamedTuple):
    """What the hook of a branch returns."""

    block: Block
    arguments: Sequence[Datum] = ()


def interprets(*ops: type[Operation] | str) -> Callable[[Hook], Hook]:
    """Decorates `hook(interpreter, op, *operands)`, which returns the op's result, or a sequence of several."""
    for op in ops:
        hook_for(name_of(op))  # the bundled hooks load first, so that this one wins
    return _hooks(*ops)


def provides(*names: str) -> Callable[[Hook], Hook]:
    """Decorates `hook(interpreter, *arguments)`, which stands for a function that the IR only declares."""
    importlib.import_module("odsc.interpreter.libc")
    return _externals(*names)


def hook_for(name: str) -> Hook | None:
    dialect = name.partition(".")[0]
    if name not in _hooks.table and dialect.isidentifier() and importlib.util.find_spec(f"odsc.interpreter.{dialect}"):
        importlib.import_module(f"odsc.interpreter.{dialect}")
    return _hooks.table.get(name)


class Interpreter:
    """Runs the functions of one module. Undefined behaviour that it meets is an error at the op."""

    def __init__(self, module: Operation, output: TextIO | None = None) -> None:
        self.module = module
        self.memory = Memory()
        self.symbols = SymbolTables()
        self.globals: dict[Operation, Datum] = {}
        self.iteration: Sequence[int] = ()  # of the innermost structured op that is running
        self._output = output
        self._frame: dict[Value, Datum] = {}

    def call(self, name: str, *arguments: object) -> Any:
        """Calls a function with numbers and arrays. It gives None, the one result, or a tuple of several."""
        function = self.symbols.lookup(self.module, name)
        if function is None or not function.regions or not function.regions[0].blocks:
            known = self.symbols.symbols(self.module)
            raise self.module.error(f"there is no function '{name}' with a body{suggest(name, known)}")
        boundary = Boundary(function, self.memory)
        with np.errstate(all="ignore"), _deep_recursion():
            results = boundary.leave(self.invoke(function, boundary.enter(arguments)))
        return results[0] if len(results) == 1 else tuple(results) or None

    def invoke(self, function: Operation | None, arguments: Sequence[Datum]) -> Sequence[Datum]:
        """Runs a function op on the interpreter's own values, and gives its results."""
        if function is None:
            raise Fault("calls a function that does not exist")
        if not function.regions[0].blocks:
            return self._call_external(symbol_name(function) or "", arguments)
        caller_frame, self._frame = self._frame, {}
        try:
            with self.memory.stack_scope():
                return self.run_region(function.regions[0], arguments)
        except RecursionError:
            raise Fault("is nested in too many calls; the recursion may never end") from None
        finally:
            self._frame = caller_frame

    def fork(self) -> Interpreter:
        """One for another thread. It sees the values that exist now, and has a stack of its own."""
        other = copy.copy(self)
        other.memory, other._frame = self.memory.fork(), dict(self._frame)
        return other

    def run_region(self, region: Region, arguments: Sequence[Datum] = ()) -> Sequence[Datum]:
        """Runs a region from its entry, and gives the operands of the terminator that ends it."""
        outcome = self._run_block(region.entry, arguments)
        while isinstance(outcome, Jump):
            outcome = self._run_block(*outcome)
        return outcome

    def values(self, values: Sequence[Value]) -> list[Datum]:
        """What these SSA values hold now."""
        return [self._frame[value] for value in values]

    def write(self, text: str) -> None:
        """Adds to the program's output."""
        (self._output or sys.stdout).write(text)

    def _run_block(self, block: Block, arguments: Sequence[Datum]) -> Sequence[Datum] | Jump:
        frame = self._frame
        frame.update(zip(block.arguments, arguments, strict=True))
        for op in block:
            operands = [frame[operand] for operand in op.operands]
            hook = _hooks.table.get(op.OPERATION_NAME) or _default_hook(type(op))
            try:
                outcome = hook(self, op, *operands)
            except Fault as fault:
                raise op.op_error(fault.message) from None
            except Diagnostic as problem:
                problem.location = problem.location or location_of_op(op)
                raise
            if len(op.results) == 1:
                frame[op.results[0]] = outcome
            elif op.results:
                frame.update(zip(op.results, outcome, strict=True))
            elif op.next_op is None and outcome is not None:
                return outcome  # type: ignore[no-any-return]
        return ()

    def _call_external(self, name: str, arguments: Sequence[Datum]) -> Sequence[Datum]:
        importlib.import_module("odsc.interpreter.libc")
        if name not in _externals.table:
            raise Fault(f"calls '{name}', which has no body; give the interpreter one with @provides")
        result = _externals.table[name](self, *arguments)
        if result is None:
            return ()
        return result if isinstance(result, tuple) else (result,)


def results_of(op: Operation, values: Sequence[Datum]) -> Results:
    """What the hook of an op with any number of results returns."""
    if len(values) < len(op.results):
        raise op.op_error(f"has {len(op.results)} results, but got {len(values)} values")
    if not op.results:
        return None
    return values[0] if len(op.results) == 1 else values


def mixed_values(interpreter: Interpreter, static: Sequence[int], dynamic: Sequence[Value]) -> list[int]:
    """A list such as `[0, %i, 4]`, from the two halves in which an op stores it."""
    return fill_dynamic(static, interpreter.values(dynamic))


def offsets_sizes_and_strides(interpreter: Interpreter, op: Any) -> list[list[int]]:
    """For an op with the `OffsetSizeAndStrideOpInterface`."""
    lists = (op.static_offsets, op.offsets), (op.static_sizes, op.sizes), (op.static_strides, op.strides)
    return [mixed_values(interpreter, static, dynamic) for static, dynamic in lists]


def _default_hook(op_class: type[Operation]) -> Hook:
    """Constants and the terminators that end a region need no hook of their own."""
    name = op_class.OPERATION_NAME
    if hook := hook_for(name):
        return hook
    if op_class.has_trait(traits.Terminator) and op_class.COUNTS.successors == 0:
        return _hooks.table.setdefault(name, lambda interpreter, op, *operands: operands)
    return _hooks.table.setdefault(name, _constant) if op_class.has_trait(traits.ConstantLike) else _unknown


def _constant(interpreter: Interpreter, op: Operation) -> Datum:
    value = constant_value(op.results[0])
    return _unknown(interpreter, op) if value is None else from_attribute(value, op.results[0].type)


def _unknown(interpreter: Interpreter, op: Operation, *operands: Datum) -> NoReturn:
    raise op.op_error("cannot be interpreted; write a hook for it with @interprets and pass --load")


@contextmanager
def _deep_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _PYTHON_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
