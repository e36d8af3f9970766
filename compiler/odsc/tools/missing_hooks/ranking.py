"""Counts the chunks that need each hook."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from odsc.tools.missing_hooks.chunks import Chunk
from odsc.tools.missing_hooks.families import Family, family_of, find_stub
from odsgen.diagnostics import Where
from odsgen.ir.loading.hooks import Skipped


@dataclass
class Rank:
    """One function to write."""

    family: Family | None = None
    hooks: Counter[str] = field(default_factory=Counter)  # those that it would implement, by how often each was met
    chunks: int = 0
    alone: int = 0  # the chunks in which no other hook was found to be missing
    example: Where = None
    kinds: set[Skipped] = field(default_factory=set)

    @property
    def hook(self) -> str:
        return self.hooks.most_common(1)[0][0]

    @property
    def label(self) -> str:
        if self.family is None:
            return self.hook
        return f"one parser for {len(self.family.ops)} ops of the class {self.family.td_class}, such as {self.hook}"

    @property
    def skipped(self) -> str:
        """Where a body is kept as text, the checks that look into it are skipped too."""
        kinds = (kind for kind in (Skipped.PARSING, Skipped.SYNTAX) if kind in self.kinds)
        return next(kinds, Skipped.CHECKS).name.lower()


def rank(chunks: Sequence[Chunk]) -> tuple[list[Rank], list[Rank]]:
    """The hooks that block some chunk, and the others."""
    families = {hook: _family(hook) for hook in {hook for chunk in chunks for hook in chunk.blocking}}
    blocking: defaultdict[Family | str, Rank] = defaultdict(Rank)
    others: defaultdict[str, Rank] = defaultdict(Rank)
    for chunk in chunks:
        for hook, location in chunk.blocking.items():
            entry = blocking[families[hook] or hook]
            entry.family, entry.example = families[hook], entry.example or location
            entry.hooks[hook] += 1
        needed = {families[hook] or hook for hook in chunk.blocking}
        for key in needed:
            blocking[key].chunks += 1
            if len(needed) == 1:
                blocking[key].alone += 1
        for hook in chunk.skipped.keys() - families.keys():
            others[hook].hooks[hook] += 1
            others[hook].chunks += 1
            others[hook].kinds |= chunk.skipped[hook]
    return sorted(blocking.values(), key=_order), sorted(others.values(), key=_order)


def _family(hook: str) -> Family | None:
    stub = find_stub(hook)
    return family_of(stub) if stub else None


def _order(entry: Rank) -> tuple[int, int, str]:
    return -entry.chunks, -entry.alone, entry.hook
