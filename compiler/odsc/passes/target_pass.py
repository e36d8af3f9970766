"""The options with which a pass learns what machine it works for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from odsc.passes import Pass, option, run_passes
from odsc.passes.registry import bundled_passes
from odsc.target import Gpu, Target
from odsgen.diagnostics import Diagnostic, report
from odsgen.ir import Operation
from odsgen.ir.origins import location_of_op

_SMALLEST_CACHE = 256


@dataclass
class TargetPass(Pass):
    target: str = option("", "a target triple; the default is this machine")
    cpu: str = option("", "a CPU of that target")
    l1_size: int = option(0, "bytes of first-level data cache, in place of the target's")
    l2_size: int = option(0, "bytes of second-level cache, in place of the target's")
    device: str = option("", "opencl or cuda, to make kernels for a GPU")
    chip: str = option("", "a chip of that device, such as sm_90")
    explain: bool = option(False, "give the reasons for each choice in a remark")

    @cached_property
    def machine(self) -> Target:
        target = Target.named(self.target or None, self.cpu or None)
        if any(size and size < _SMALLEST_CACHE for size in (self.l1_size, self.l2_size)):
            raise Diagnostic(f"a cache must have at least {_SMALLEST_CACHE} bytes")
        sizes = [self.l1_size, self.l2_size, *[0] * len(target.caches)]
        caches = [cache._replace(size=size or cache.size) for cache, size in zip(target.caches, sizes, strict=False)]
        gpu = Gpu.named(self.device, self.chip or None) if self.device else None
        return replace(target, caches=tuple(caches), gpu=gpu)

    @property
    def gpu(self) -> Gpu:
        """For a pass that only serves GPUs."""
        return self.machine.gpu or Gpu.named("cuda", self.chip or None)

    def remark(self, op: Operation, message: str) -> None:
        if self.explain:
            report(Diagnostic(message, location_of_op(op), severity="remark"))


def run_for_target(op: Operation, flags: Iterable[str], target: Target, explain: bool) -> None:
    """Runs the bundled passes that `flags` name, and verifies nothing."""
    passes = list(bundled_passes(flags))
    for each in passes:
        if isinstance(each, TargetPass):
            each.machine, each.explain = target, explain
    run_passes(op, passes, verify=False)
