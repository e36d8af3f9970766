"""Runs a pipeline of passes, and verifies what each leaves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from typing import Any, Self

from odsc.passes.instruments import Instrument
from odsc.passes.pipelines import ANY_OP, Pipeline, parse_pipeline
from odsc.passes.traversal import child_ops
from odsgen import progress
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Operation, traits
from odsgen.ir.operation import ancestors
from odsgen.ir.passes import Analyses, Pass
from odsgen.ir.verification.verifier import Verifier


class PassManager:
    """Runs passes in order. A pass with an `ANCHOR` runs on each op of that kind, at any depth."""

    def __init__(
        self,
        steps: Iterable[Pass | Pipeline] = (),
        *,
        anchor: str = ANY_OP,
        verify_each: bool = True,
        instruments: Sequence[Instrument] = (),
    ) -> None:
        self.pipeline = Pipeline(anchor, list(steps))
        self.verify_each = verify_each
        self.instruments = instruments
        self._verifier = Verifier()

    @classmethod
    def parse(cls, text: str, **settings: Any) -> Self:
        """Makes a manager from the syntax of `--pass-pipeline`."""
        anchor, steps = parse_pipeline(text)
        return cls(steps, anchor=anchor, **settings)

    def run(self, op: Operation) -> None:
        """Transforms `op` in place. A pass that fails, or leaves invalid IR, raises a `Diagnostic`."""
        if self.pipeline.anchor not in (ANY_OP, op.OPERATION_NAME):
            raise op.error(f"can't run '{self.pipeline.anchor}' pass manager on '{op.OPERATION_NAME}' op")
        self._verifier = Verifier()
        self._run_steps(self.pipeline.steps, op, Analyses(op))

    def _run_steps(self, steps: Sequence[Pass | Pipeline], op: Operation, analyses: Analyses) -> bool:
        changed = False
        for step in steps:
            if isinstance(step, Pipeline):
                targets = [child for child in child_ops(op) if _is_scheduled(step.anchor, child)]
                for target in targets:
                    _refuse_module_passes(step.steps, target)
                changed |= self._run_nested(step.steps, targets, analyses)
            elif _runs_on(step.ANCHOR, op):
                changed |= self._run_pass(step, op, analyses)
            else:
                changed |= self._run_nested([step], [child for child in child_ops(op) if child.regions], analyses)
        return changed

    def _run_nested(self, steps: Sequence[Pass | Pipeline], targets: list[Operation], analyses: Analyses) -> bool:
        changes = [self._run_steps(steps, target, analyses.of(target)) for target in targets]
        if any(changes):
            analyses.forget_own()
        return any(changes)

    def _run_pass(self, step: Pass, op: Operation, analyses: Analyses) -> bool:
        name = getattr(step, "NAME", type(step).__name__)  # a pass that is no flag needs none
        with progress.step(name), ExitStack() as stack:
            for instrument in self.instruments:
                stack.enter_context(instrument(step, op))
            step.run(op, analyses)
        changed = analyses.finish_pass()
        self._verifier.symbols.keep_only(ancestors(op))  # reading them again for each function would be quadratic
        for each in changed if self.verify_each else ():
            self._verify(each, name)
        return bool(changed)

    def _verify(self, op: Operation, pass_name: str) -> None:
        with suppress(Diagnostic):
            return self._verifier.verify(op)
        self._verifier = Verifier()  # the pass may only have declared a symbol outside its op
        try:
            self._verifier.verify(op)
        except Diagnostic as problem:
            raise problem.note(f"the IR became invalid in pass '{pass_name}'") from None


def run_passes(op: Operation, passes: Iterable[Pass], *, verify: bool = True) -> None:
    """Runs `passes` on `op` in order, verifying the IR after each unless told not to."""
    PassManager(passes, verify_each=verify).run(op)


def _runs_on(anchor: str | None, op: Operation) -> bool:
    """An anchor is the name of an op or an interface, or a C++ class such as `func::FuncOp`."""
    if anchor is None or anchor == op.OPERATION_NAME or anchor in op.INTERFACES:
        return True
    namespace, _, class_name = anchor.lower().rpartition("::")
    return class_name == type(op).__name__.lower() and namespace in ("", "mlir", op.OPERATION_NAME.partition(".")[0])


def _refuse_module_passes(steps: Sequence[Pass | Pipeline], op: Operation) -> None:
    """Such a pass would find no module in a function, and do nothing."""
    for step in steps if "mlir::FunctionOpInterface" in op.INTERFACES else ():
        if isinstance(step, Pass) and step.ANCHOR == "builtin.module":
            name = getattr(step, "NAME", type(step).__name__)
            raise op.error(f"can't run the module pass '{name}' on '{op.OPERATION_NAME}' op")


def _is_scheduled(anchor: str, op: Operation) -> bool:
    is_isolated = op.has_trait(traits.IsolatedFromAbove)
    if anchor == op.OPERATION_NAME and not is_isolated:
        raise op.op_error("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")
    return is_isolated and anchor in (ANY_OP, op.OPERATION_NAME)
