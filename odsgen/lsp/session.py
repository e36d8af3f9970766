"""The open files, and the order in which a worker checks them and answers requests about them."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from odsgen.diagnostics import Source
from odsgen.lsp.messages import Definitions, Document, Problem, Span
from odsgen.lsp.mlir import checks as mlir_checks
from odsgen.lsp.settings import Settings
from odsgen.lsp.td import checks as td_checks
from odsgen.lsp.td.findings import format_findings
from odsgen.lsp.workers import JobFailed, Workers

_Result = TypeVar("_Result")
_Waiter = Callable[[asyncio.Future[Any]], Awaitable[Any]]

_BURST_SECONDS = 0.003  # edits that are waiting already are read within this time, and checked as one
_PAUSE_SECONDS = 0.3  # of no typing, before the formats are checked
_EDITS_OF_A_WORKER = 100  # each edit to an .mlir file may intern something new


@dataclass(eq=False)
class OpenFile:
    uri: str
    source: Source
    is_tablegen: bool
    version: int
    newline: str
    is_checked: bool = False
    problems: list[Problem] = field(default_factory=list)
    # The rest is for a .td file.
    reads: frozenset[str] = frozenset()
    has_formats_to_check: bool = False
    findings: list[Problem] = field(default_factory=list)


class Session:
    """`publish` is called whenever a file's problems are known for its present text."""

    def __init__(self, flags: Settings, publish: Callable[[OpenFile], None]) -> None:
        self.files: dict[str, OpenFile] = {}  # by real path, the one edited last at the end
        self._flags = flags
        self._publish = publish
        self._definitions: dict[str, Definitions] = {}
        self._state = 0  # counts the changes after which a worker is out of date
        self._edits = 0
        self._checking: asyncio.Task[None] | None = None
        self._edited = asyncio.Event()
        self._turn = asyncio.Lock()
        self._workers = Workers()
        self._worker_state = 0

    def update(self, file: OpenFile) -> None:
        """A file was opened or edited."""
        self.files.pop(file.source.name, None)
        self.files[file.source.name] = file
        file.is_checked = False
        self._changed(file)

    def close(self, file: OpenFile) -> None:
        self.files.pop(file.source.name, None)
        if self._definitions.pop(file.source.name, None):
            self._recheck_mlir()
        self._changed(file)

    def reload(self) -> None:
        """Something on disk has changed."""
        for file in self.files.values():
            file.is_checked = False
        self._outdate_worker()

    def ask(self, job: Callable[..., _Result], file: OpenFile, *arguments: object) -> Awaitable[_Result]:
        """Runs a job on the files as they are now, whatever edits arrive before its turn.

        Editors cancel many requests, so one that has begun goes on, and the worker keeps what it knows.
        """
        return self._in_turn(asyncio.shield, self._state, job, self._document(file), *arguments)

    def end(self) -> None:
        self._workers.end_worker()

    def _changed(self, file: OpenFile) -> None:
        for other in self.files.values():
            if file.source.name in other.reads:
                other.is_checked = False
        self._edits += 1
        if file.is_tablegen or self._edits % _EDITS_OF_A_WORKER == 0:
            self._outdate_worker()
        elif not self._checking or self._checking.done():
            self._checking = asyncio.ensure_future(self._check_all())
        self._edited.set()

    def _outdate_worker(self) -> None:
        self._state += 1
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.ensure_future(self._check_all())

    def _recheck_mlir(self) -> None:
        for file in self.files.values():
            if not file.is_tablegen:
                file.is_checked = False

    def _document(self, file: OpenFile) -> Document:
        texts = sorted((path, each.source.text) for path, each in self.files.items() if each.is_tablegen)
        unchecked = tuple(path for path, _ in texts if not self.files[path].is_checked)
        return Document(
            file.source, self._flags, tuple(texts), dict(self._definitions), unchecked, tuple(sorted(self.files))
        )

    def _check(self, job: Callable[..., _Result], file: OpenFile, *arguments: object) -> Awaitable[_Result]:
        """Like `ask`, but cancelling it stops the worker."""
        return self._in_turn(lambda running: running, self._state, job, self._document(file), *arguments)

    async def _in_turn(self, wait_for: _Waiter, state: int, job: Callable[..., _Result], *arguments: object) -> _Result:
        await self._turn.acquire()
        running = asyncio.ensure_future(self._run(state, job, *arguments))
        running.add_done_callback(lambda _: self._turn.release())
        result: _Result = await wait_for(running)
        return result

    async def _run(self, state: int, job: Callable[..., _Result], *arguments: object) -> _Result:
        if self._worker_state != state:
            self._workers.end_worker()
            self._worker_state = state
        return await self._workers.run(job, *arguments)

    # Checks. An edit to a .td file cancels them, and one to an .mlir file is taken up after the present job.

    async def _check_all(self) -> None:
        await asyncio.sleep(_BURST_SECONDS)
        await self._check_edited()
        if any(file.has_formats_to_check for file in self.files.values()):
            self._workers.prepare_for([each.version for each in self._definitions.values()])
        while waiting := [file for file in self.files.values() if file.has_formats_to_check]:
            await self._check_formats(waiting[-1])
            await self._check_edited()

    def _unchecked(self) -> Iterator[OpenFile]:
        """The .td files come first, since the others depend on them."""
        while waiting := [file for file in reversed(self.files.values()) if not file.is_checked]:
            yield next((file for file in waiting if file.is_tablegen), waiting[0])

    async def _check_edited(self) -> None:
        self._edited.clear()
        for file in self._unchecked():
            source = file.source
            try:
                check = self._check_tablegen(file) if file.is_tablegen else self._check(mlir_checks.check, file)
                problems = await check
            except JobFailed as failure:
                problems = [Problem(Span(source, 0, 0), "error", f"this file could not be checked: {failure}")]
            if file.source is source and self.files.get(source.name) is file:
                file.is_checked, file.problems = True, problems
                self._publish(file)

    async def _check_tablegen(self, file: OpenFile) -> list[Problem]:
        await self._check(td_checks.evaluate, file)  # apart, so that a request need not wait for the generator
        problems, file.reads, definitions = await self._check(td_checks.check, file)
        if definitions != self._definitions.get(file.source.name):
            self._definitions[file.source.name] = definitions
            self._recheck_mlir()
        # Until the formats are checked again, the warnings stay where they were, or they would flicker.
        file.findings = [each._replace(span=each.span.moved_to(file.source), fix=None) for each in file.findings]
        file.has_formats_to_check = True
        return problems

    async def _until_typing_pauses(self) -> None:
        with suppress(TimeoutError):
            while True:
                async with asyncio.timeout(_PAUSE_SECONDS):
                    await self._edited.wait()
                await self._check_edited()

    async def _check_formats(self, file: OpenFile) -> None:
        await self._until_typing_pauses()
        findings: list[Problem] = []
        number = 0
        try:
            while (found := await self._check(format_findings, file, number)) is not None:
                findings += found
                number += 1
                await self._check_edited()
        except JobFailed as failure:
            findings.append(Problem(Span(file.source, 0, 0), "warning", f"the formats were not checked: {failure}"))
        file.has_formats_to_check = False
        if findings or file.findings:
            file.findings = findings
            self._publish(file)
