"""The little that is asked of OpenCL or of CUDA."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from odsc.codegen.arguments import Array
from odsc.target import Gpu
from odsgen.diagnostics import Diagnostic


class Pointer(NamedTuple):
    memory: Any  # as `allocate` gave it
    offset: int  # in bytes


class OutOfMemory(Diagnostic):
    """The device has no room for a buffer."""


class Driver(Protocol):
    """One device, and one queue that runs what it is given in order. A failure is a Diagnostic."""

    gpu: Gpu
    memory_bytes: int

    def enter(self) -> None:
        """Lets this thread make the other calls, until it `leave`s."""

    def leave(self) -> None: ...

    def allocate(self, size: int) -> Any: ...

    def free(self, memory: Any) -> None: ...

    def upload(self, target: Pointer, source: Array) -> None:
        """`source` may change as soon as this returns."""

    def download(self, target: Array, source: Pointer) -> None:
        """It waits for all that came before."""

    def load(self, binary: bytes) -> Any: ...

    def unload(self, module: Any) -> None: ...

    def kernel(self, module: Any, name: str) -> Any: ...

    def launch(
        self, kernel: Any, grid: Sequence[int], block: Sequence[int], arguments: Sequence[Pointer | bytes]
    ) -> None: ...

    def synchronize(self) -> None: ...


def missing_package(device: str, package: str) -> Diagnostic:
    problem = Diagnostic(f"the device '{device}' needs the package {package}, which is not installed")
    return problem.note(f"install odsgen with its extra, as in `pip install '.[{device}]'`")
