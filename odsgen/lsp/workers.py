"""The processes that do all the work on files.

Generated classes, their hooks and interned types last as long as their process. So a worker serves one state of the
.td files, and keeps whatever it computes. Ending it both frees that and cancels its job. Workers are forked from a
template, which has the generator warm and the files' includes evaluated, and which runs no generated code.
"""

from __future__ import annotations

import asyncio
import gc
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import recv_handle, send_handle
from typing import Any, TypeVar

from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.lsp import languages  # noqa: F401 (so that the template has every job)
from odsgen.lsp.messages import Version
from odsgen.lsp.td.evaluation import evaluate_includes
from odsgen.lsp.td.generation import warm_up

_Result = TypeVar("_Result")

_FORK, _STOP = "fork", "stop"


class JobFailed(Exception):
    """A job raised, or its process died. The text is for the user."""


class Workers:
    """There is at most one at a time, and it runs one job at a time."""

    def __init__(self) -> None:
        self._template = _start(_be_template) if hasattr(os, "fork") else None
        self._connection: Connection | None = None
        self._unforked: BaseProcess | None = None

    async def run(self, job: Callable[..., _Result], *arguments: object) -> _Result:
        """Cancelling it ends the worker."""
        try:
            self._connection = self._connection or self._new_worker()
            result: _Result | JobFailed = await asyncio.to_thread(_exchange, self._connection, job, arguments)
        except asyncio.CancelledError:
            self.end_worker()
            raise
        except (EOFError, OSError):
            self.end_worker()
            raise JobFailed("odsgen's worker process died") from None
        if isinstance(result, JobFailed):
            raise result
        return result

    def end_worker(self) -> None:
        self._connection = None
        self._tell_template(_STOP)
        if self._unforked:
            self._unforked.kill()

    def prepare_for(self, versions: list[Version]) -> None:
        """Later workers will find the includes of these files evaluated."""
        self._tell_template(versions)

    def _tell_template(self, message: object) -> None:
        if self._template:
            with suppress(OSError):  # it has died, and is replaced when a worker is needed
                self._template[1].send(message)

    def _new_worker(self) -> Connection:
        if self._template is None:
            self._unforked, connection = _start(_be_worker)
            return connection
        if not self._template[0].is_alive():
            self._template = _start(_be_template)
        process, template = self._template
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            template.send(_FORK)
            send_handle(template, theirs.fileno(), process.pid)
        return ours


def _start(main: Callable[[Connection], None]) -> tuple[BaseProcess, Connection]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=main, args=[theirs], daemon=True)
    with theirs:
        process.start()
    return process, ours


def _exchange(connection: Connection, job: Callable[..., object], arguments: tuple[object, ...]) -> Any:
    connection.send((job, arguments))
    return connection.recv()


def _be_template(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    worker = 0
    _in_template(warm_up)
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            message = connection.recv()
            if message == _FORK:
                worker = _fork_worker(connection)
            elif message == _STOP:
                worker = _stop(worker)
            else:
                _in_template(evaluate_includes, message)
    _stop(worker)


def _in_template(job: Callable[..., bool], *arguments: object) -> None:
    """The job says whether it has made anything."""
    with room_for_ir(), collect():
        if _outcome(job, arguments):
            gc.unfreeze()
            gc.collect()
            gc.freeze()  # or each worker's first collection would copy every page


def _fork_worker(template: Connection) -> int:
    with Connection(recv_handle(template)) as connection:
        if pid := os.fork():
            return pid
        try:
            template.close()
            _be_worker(connection)
        finally:
            os._exit(0)


def _stop(worker: int) -> int:
    if worker:
        os.kill(worker, signal.SIGKILL)
        os.waitpid(worker, 0)
    return 0


def _be_worker(connection: Connection) -> None:
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            job, arguments = connection.recv()
            with room_for_ir(), collect():
                connection.send(_outcome(job, arguments))


def _outcome(job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return job(*arguments)
    except Diagnostic as problem:
        return JobFailed(f"{problem.location}: {problem.message}" if problem.location else problem.message)
    except Exception as problem:
        traceback.print_exc()
        return JobFailed(f"a bug in odsgen or in a hook: {problem!r}; the server's log has the traceback")
