"""The meaning of the `gpu` dialect, and of the builtins that it is lowered to.

Blocks run in order. So do the threads of a block, each until it ends or waits for the others.
"""

from __future__ import annotations

import contextvars
import itertools
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import numpy as np

from ods_dialects import gpu, llvm
from odsc.dialects.gpu.functions import function_attributions
from odsc.dialects.gpu.launches import launch_attributions
from odsc.dialects.memref.layouts import memref_type
from odsc.interpreter.data import Datum, Fault, lanes, zero
from odsc.interpreter.libc import print_formatted
from odsc.interpreter.machine import Interpreter, Results, interprets, mixed_values, provides, results_of
from odsc.interpreter.memrefs import MemRef, allocate, static_layout
from odsc.interpreter.scalars import combine
from odsc.target import GPU_APIS
from odsgen.ir import DYNAMIC, ComplexType, MemRefType, Operation, Type, Value, VectorType, i16

_MOST_THREADS = 1024


class _Abandoned(BaseException):
    """Ends a thread that waits for one that has failed."""


class _Block:
    """Each thread that waits at a barrier is one of Python's, but only one of them runs at a time."""

    def __init__(self, size: int) -> None:
        self._turns = [threading.Semaphore(0) for _ in range(size)]
        self._paused = threading.Semaphore(0)
        self._waiting: dict[int, tuple[object, Any]] = {}  # each thread's barrier, and the value that it brings
        self._brought: list[Datum] = []
        self._failure: BaseException | None = None

    def run(self, threads: Sequence[Callable[[], object]]) -> None:
        for number, body in enumerate(threads):
            threading.Thread(target=contextvars.copy_context().run, args=(self._work, body), daemon=True).start()
            self._paused.acquire()
            if self._failure or (number == 0 and not self._waiting):
                break
        if not self._failure and not self._waiting:  # the usual case, which is much faster this way
            self._turns = []
            for body in threads[1:]:
                body()
        while self._waiting:
            waiting, self._waiting = self._waiting, {}
            if len(waiting) < len(threads) or len({barrier for barrier, _ in waiting.values()}) > 1:
                self._failure = self._failure or Fault("has a barrier that only some threads of a block reach")
            self._brought = [value for _, value in waiting.values()]
            for number in waiting:
                self._turns[number].release()
                self._paused.acquire()
        if self._failure:
            raise self._failure

    def _work(self, body: Callable[[], object]) -> None:
        try:
            body()
        except BaseException as problem:
            self._failure = self._failure or problem
        finally:
            self._paused.release()

    def meet(self, number: int, barrier: object, value: Datum = None) -> list[Datum]:
        """Waits for all the threads to reach `barrier`, and gives what each has brought."""
        if not self._turns:
            raise Fault("is a barrier that only some threads of a block reach")
        self._waiting[number] = barrier, value
        self._paused.release()
        self._turns[number].acquire()
        if self._failure:
            raise _Abandoned
        return self._brought


@dataclass
class _Thread:
    block: _Block
    number: int
    indices: dict[str, Sequence[int]]  # x, y and z, by the name of the op that gives them


_threads: contextvars.ContextVar[_Thread] = contextvars.ContextVar("thread")


def _this_thread() -> _Thread:
    if (thread := _threads.get(None)) is None:
        raise Fault("is outside of any kernel")
    return thread


def _points(sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """x changes fastest."""
    return [point[::-1] for point in itertools.product(*map(range, reversed(sizes)))]


def _launch(
    interpreter: Interpreter,
    op: Any,
    buffers: Sequence[Sequence[Value]],
    body: Callable[[Interpreter, list[MemRef]], object],
) -> Results:
    """`body` gets a thread's interpreter, and its workgroup and private buffers."""
    if op.cluster_size_x:
        raise Fault("has clusters, which the interpreter does not know")
    sizes = interpreter.values(op.operands[len(op.async_dependencies) :][:6])
    grid, size = sizes[:3], sizes[3:]
    if min(sizes) < 0 or math.prod(size) > _MOST_THREADS:
        raise Fault(f"cannot launch {grid} blocks of {size} threads")

    def allocate_all(own: Interpreter, values: Sequence[Value]) -> list[MemRef]:
        return [allocate(own.memory, memref_type(it), memref_type(it).shape, "stack") for it in values]

    def run(thread: _Thread, workgroup: list[MemRef]) -> None:
        own, token = interpreter.fork(), _threads.set(thread)
        try:
            with own.memory.stack_scope():
                body(own, workgroup + allocate_all(own, buffers[1]))
        finally:
            _threads.reset(token)

    for block_id in _points(grid) if all(size) else ():
        block, shared = _Block(math.prod(size)), {"gpu.block_id": block_id, "gpu.grid_dim": grid, "gpu.block_dim": size}
        threads = [_Thread(block, n, {**shared, "gpu.thread_id": each}) for n, each in enumerate(_points(size))]
        with interpreter.memory.stack_scope():
            workgroup = allocate_all(interpreter, buffers[0])
            block.run([partial(run, thread, workgroup) for thread in threads])
    return _with_token(op)


def _with_token(op: Operation, *results: Datum) -> Results:
    """An op is done when it returns, so its token need hold nothing."""
    return results_of(op, [*results, None][: len(op.results)])


@interprets(gpu.LaunchOp)
def _launch_body(interpreter: Interpreter, op: gpu.LaunchOp, *_: Datum) -> Results:
    def body(own: Interpreter, buffers: list[MemRef]) -> None:
        names, indices = ("gpu.block_id", "gpu.thread_id", "gpu.grid_dim", "gpu.block_dim"), _this_thread().indices
        own.run_region(op.body, [*(each for name in names for each in indices[name]), *buffers])

    return _launch(interpreter, op, launch_attributions(op), body)


@interprets(gpu.LaunchFuncOp)
def _launch_kernel(interpreter: Interpreter, op: gpu.LaunchFuncOp, *_: Datum) -> Results:
    kernel, arguments = interpreter.symbols.lookup(op, op.kernel), interpreter.values(op.kernel_operands)
    if isinstance(kernel, llvm.LLVMFuncOp):
        pairs = zip(op.kernel_operands, arguments, strict=True)
        words = [word for operand, value in pairs for word in _lowered(operand.type, value)]
        arguments = list(_as_parameters(words, kernel.function_type.params))
    if kernel is None or not kernel.regions:
        raise Fault("launches a kernel that is not in the module")
    buffers = function_attributions(kernel) if isinstance(kernel, gpu.GPUFuncOp) else ((), ())
    return _launch(interpreter, op, buffers, lambda own, more: own.invoke(kernel, [*arguments, *more]))


def _as_parameters(words: Sequence[Datum], types: Sequence[Type]) -> Iterator[Any]:
    """A kernel that is legal for SPIR-V takes an offset after each pointer, and a float of 16 bits as an integer."""
    has_offsets, remaining = len(types) > len(words), iter(types)
    for word, type in zip(words, remaining, strict=False):
        yield word.view(np.int16).item() if type is i16 and not isinstance(word, int) else word
        if has_offsets and isinstance(type, llvm.LLVMPointerType):
            yield zero(next(remaining))


def _lowered(type: Type, value: Datum) -> list[Datum]:
    """What a kernel in the llvm dialect takes for one argument."""
    match type:
        case MemRefType():
            (offset, *strides), is_plain = static_layout(type), type.has_identity_layout
            stated = [offset, *type.shape, *([] if is_plain else strides)]
            fields = zip([value.offset, *value.sizes, *value.strides], stated, strict=False)
            return [value.allocation.address, *(field for field, known in fields if known == DYNAMIC)]
        case ComplexType():
            return [value.real, value.imag]
        case VectorType():
            return list(lanes(value))
    return [value]


@interprets(gpu.ThreadIdOp, gpu.BlockIdOp, gpu.BlockDimOp, gpu.GridDimOp)
def _index(interpreter: Interpreter, op: gpu.ThreadIdOp) -> int:
    return int(_this_thread().indices[op.OPERATION_NAME][op.dimension])


@interprets(gpu.GlobalIdOp)
def _global_id(interpreter: Interpreter, op: gpu.GlobalIdOp) -> int:
    at = {name: each[op.dimension] for name, each in _this_thread().indices.items()}
    return at["gpu.block_id"] * at["gpu.block_dim"] + at["gpu.thread_id"]


@interprets(gpu.BarrierOp)
def _barrier(interpreter: Interpreter, barrier: object) -> None:
    """`barrier` is the op, or the argument of the builtin that it was lowered to."""
    thread = _this_thread()
    thread.block.meet(thread.number, barrier)


@interprets(gpu.AllReduceOp)
def _all_reduce(interpreter: Interpreter, op: gpu.AllReduceOp, value: Datum) -> Datum:
    def combined(first: Datum, second: Datum) -> Datum:
        if op.op is None:
            return interpreter.run_region(op.body, [first, second])[0]
        return combine(op.op.name.lower(), op.value.type, first, second)

    thread = _this_thread()
    return reduce(combined, thread.block.meet(thread.number, op, value))


@interprets(gpu.PrintfOp)
def _printf(interpreter: Interpreter, op: gpu.PrintfOp, *arguments: Datum) -> None:
    print_formatted(op.format, interpreter, *arguments)


def _builtin_index(op_name: str, interpreter: Interpreter, dimension: int) -> int:
    return _this_thread().indices[op_name][dimension]


for _api in GPU_APIS.values():
    for _op_name, _builtin in _api.builtins.items():
        if _op_name == gpu.BarrierOp.OPERATION_NAME:
            provides(_builtin)(_barrier)
        elif _builtin.endswith("."):
            for _dimension in gpu.Dimension:
                provides(_builtin + _dimension.name)(partial(_builtin_index, _op_name, dimension=_dimension))
        elif _op_name != gpu.PrintfOp.OPERATION_NAME:
            provides(_builtin)(partial(_builtin_index, _op_name))


# The host and the device share the interpreter's memory.


@interprets(gpu.AllocOp)
def _allocate(interpreter: Interpreter, op: gpu.AllocOp, *_: Datum) -> Results:
    type, symbols = memref_type(op.memref), interpreter.values(op.symbol_operands)
    sizes = mixed_values(interpreter, type.shape, op.dynamic_sizes)
    return _with_token(op, allocate(interpreter.memory, type, sizes, "heap", symbols))


@interprets(gpu.DeallocOp)
def _free(interpreter: Interpreter, op: gpu.DeallocOp, *operands: Datum) -> Results:
    interpreter.memory.free(operands[-1].allocation)
    return _with_token(op)


@interprets(gpu.MemcpyOp)
def _copy(interpreter: Interpreter, op: gpu.MemcpyOp, *operands: Datum) -> Results:
    target, source = operands[-2:]
    if tuple(target.sizes) != tuple(source.sizes):
        raise Fault(f"copies the sizes {list(source.sizes)} to {list(target.sizes)}")
    return _fill(interpreter, op, target, np.asarray(source))


@interprets(gpu.MemsetOp)
def _fill(interpreter: Interpreter, op: Operation, *operands: Datum) -> Results:
    target, value = operands[-2:]
    target.writable()[...] = value
    return _with_token(op)


@interprets(gpu.WaitOp, gpu.HostRegisterOp, gpu.HostUnregisterOp)
def _nothing(interpreter: Interpreter, op: Operation, *_: Datum) -> Results:
    return _with_token(op)
