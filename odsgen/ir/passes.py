"""What a pass is: its options, and the analyses that it may ask for and preserve."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from odsgen.ir.loading.hooks import is_implemented

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation

__all__ = ["Analyses", "Pass", "option"]

T = TypeVar("T")

Analysis = Callable[["Operation"], T]

# Every pass class defined so far, by flag name. A later definition replaces an earlier one.
DEFINED_PASSES: dict[str, type[Pass]] = {}


class Analyses:
    """The analyses of one op. Each is computed once, and kept until a pass does not preserve it."""

    def __init__(self, op: Operation) -> None:
        self._op = op
        self._results: dict[Analysis[Any], object] = {}
        self._nested: dict[Operation, Analyses] = {}
        self._preserved: set[Analysis[Any]] = set()
        self._changed: Sequence[Operation] = (op,)

    def get(self, analysis: Analysis[T]) -> T:
        """Returns `analysis(op)`, from the cache where it is still valid."""
        if analysis not in self._results:
            self._results[analysis] = analysis(self._op)
        return cast(T, self._results[analysis])

    def preserve(self, *analyses: Analysis[Any]) -> None:
        """States that the running pass leaves these analyses valid."""
        self._preserved.update(analyses)

    def preserve_all(self) -> None:
        """States that the running pass changed nothing."""
        self._changed = ()

    def changed_only(self, ops: Sequence[Operation]) -> None:
        """States that the running pass changed nothing outside these isolated ops, so only they are verified."""
        self._changed = ops

    def of(self, nested: Operation) -> Analyses:
        """The analyses of an op inside this one."""
        if nested not in self._nested:
            self._nested[nested] = Analyses(nested)
        return self._nested[nested]

    def finish_pass(self) -> Sequence[Operation]:
        """Drops what the pass did not preserve, and gives the ops that it may have changed."""
        changed = self._changed
        if changed:
            self._keep(self._preserved)
        self._preserved, self._changed = set(), (self._op,)
        return changed

    def forget_own(self) -> None:
        """Drops this op's results after a pass changed an op inside it."""
        self._results.clear()

    def _keep(self, preserved: set[Analysis[Any]]) -> None:
        self._results = {key: result for key, result in self._results.items() if key in preserved}
        if not preserved:
            self._nested.clear()
        for nested in self._nested.values():
            nested._keep(preserved)


def option(default: T, help: str = "", *, flag: str | None = None) -> T:
    """Declares a field of a pass as an option. Its flag is the field's name with dashes, unless given."""
    return dataclasses.field(default=default, metadata={"help": help, "flag": flag})


@dataclasses.dataclass
class Pass:
    """A transformation of one op. A subclass that adds options is a dataclass, with a field for each.

    Defining a subclass with a `NAME` makes it a flag of `ods-opt` and a name in pipelines.
    """

    NAME: ClassVar[str]
    # The op name or C++ interface name that the pass runs on. With none it runs on any op.
    ANCHOR: ClassVar[str | None] = None

    def __init_subclass__(cls) -> None:
        # A subclass with no name of its own replaces its base only if that is a bare declaration.
        if "NAME" in vars(cls) or (hasattr(cls, "NAME") and not is_implemented(DEFINED_PASSES[cls.NAME].run)):
            DEFINED_PASSES[cls.NAME] = cls

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        """Transforms what is inside `op`, or raises a `Diagnostic`."""
        raise op.error(f"pass '{self.NAME}' does not define 'run'")
