"""Keeps a dialect's canonicalization patterns out of the runs that only read and write IR."""

from collections.abc import Callable, Collection
from functools import cache

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.lazy_hooks import hook_module
from odsgen.ir import Dialect, Operation, hooks_of
from odsgen.ir.rewrite import RewritePattern, pattern
from odsgen.ir.rewrite.patterns import Rewrite


class Patterns(list[RewritePattern]):
    """A module's patterns. They are tried in the order of their definitions."""

    def on(self, *roots: type[Operation] | str) -> Callable[[Rewrite], RewritePattern]:
        """Like `pattern`, and adds it to the list."""

        def add(rewrite: Rewrite) -> RewritePattern:
            self.append(pattern(*roots)(rewrite))
            return self[-1]

        return add


def load_patterns_lazily(dialect: Dialect, *, also_for: Collection[str] = ()) -> None:
    """Gives each op its share of `PATTERNS` in the dialect's `patterns` module, which loads when it is first needed.

    The ops in `also_for` ask for no patterns, since MLIR's folders do that work; theirs come with every other op's.
    """

    @cache
    def rooted_at(*names: str) -> list[RewritePattern]:
        wanted = set(names)
        return [each for each in hook_module(dialect, "patterns").PATTERNS if not wanted.isdisjoint(each.roots)]

    @implements(hooks_of(f"{dialect.name}.*").canonicalization_patterns)
    def patterns_of(cls: type[Operation], /) -> list[RewritePattern]:
        return rooted_at(cls.OPERATION_NAME, *also_for).copy()
