"""Patterns, and the table that finds those of an op."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from odsgen.ir.loading.dialect import Dialect
from odsgen.ir.loading.hooks import Skipped, hook_name, is_implemented, report_unchecked
from odsgen.ir.operation import Operation
from odsgen.ir.rewrite.rewriter import Rewriter

Rewrite = Callable[[Any, Rewriter], bool]


class RewritePattern(NamedTuple):
    """A function that rewrites an op and returns true, or leaves the IR as it is and returns false."""

    name: str
    rewrite: Rewrite
    roots: tuple[str, ...] = ()
    benefit: int = 1
    needs: tuple[Callable[..., Any], ...] = ()
    location: str = ""  # `file:line` of the declarative rule


def pattern(
    *roots: type[Operation] | str, benefit: int = 1, needs: Sequence[Callable[..., Any]] = (), location: str = ""
) -> Callable[[Rewrite], RewritePattern]:
    """Makes a pattern for the given op classes or op names; with none, for every op.

    Patterns of higher benefit are tried first. The pattern is off while a hook in `needs` is missing.
    A generated pattern has the `location` of its rule.
    """
    names = tuple(root if isinstance(root, str) else root.OPERATION_NAME for root in roots)
    return lambda rewrite: RewritePattern(rewrite.__name__, rewrite, names, benefit, tuple(needs), location)


def is_available(stub: Callable[..., Any] | None, skipped: Skipped = Skipped.REWRITES) -> bool:
    """Whether a hook can be called. One that is declared and missing is reported, with what is then `skipped`."""
    if stub is not None and not is_implemented(stub):
        report_unchecked(hook_name(stub), skipped=skipped)
        return False
    return stub is not None


class PatternTable:
    """Patterns by the op that they start from."""

    def __init__(self, patterns: Iterable[RewritePattern] = ()) -> None:
        self._patterns = list(patterns)

    def patterns_for(self, op_class: type[Operation]) -> list[RewritePattern]:
        """The patterns to try on ops of this class, best first."""
        return [each for each in self.rooted_at(op_class) if all(map(is_available, each.needs))]

    def rooted_at(self, op_class: type[Operation]) -> list[RewritePattern]:
        """Those, and the ones that are off for want of a hook."""
        rooted = [each for each in self._patterns if not each.roots or op_class.OPERATION_NAME in each.roots]
        return sorted(rooted, key=lambda each: -each.benefit)

    def meet(self, op_class: type[Operation]) -> bool:
        """Learns that the IR holds ops of this class. Returns whether that added patterns."""
        return False


class CanonicalPatterns(PatternTable):
    """The canonicalization patterns of each dialect that the IR turns out to use, if their names are wanted."""

    def __init__(self, is_wanted: Callable[[str], bool] = lambda name: True) -> None:
        super().__init__()
        self._is_wanted = is_wanted
        self._dialects: set[Dialect] = set()

    def meet(self, op_class: type[Operation]) -> bool:
        for name in ("canonicalize", "canonicalization_patterns"):
            is_available(getattr(op_class, name, None))
        dialect = op_class.DIALECT
        if dialect is None or dialect in self._dialects:
            return False
        self._dialects.add(dialect)
        found = (each for sibling in dialect.operations.values() for each in _canonical_patterns(sibling))
        self._patterns = list(dict.fromkeys([*self._patterns, *(each for each in found if self._is_wanted(each.name))]))
        return True


def _canonical_patterns(op_class: Any) -> Iterator[RewritePattern]:
    if is_implemented(getattr(op_class, "canonicalize", None)):
        name = op_class.OPERATION_NAME
        yield RewritePattern(f"{name}.canonicalize", op_class.canonicalize, (name,))
    if is_implemented(getattr(op_class, "canonicalization_patterns", None)):
        yield from op_class.canonicalization_patterns()
