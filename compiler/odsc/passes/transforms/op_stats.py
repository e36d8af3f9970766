"""The `print-op-stats` pass."""

import json
from collections import Counter
from dataclasses import dataclass

from odsc.passes import Analyses, Pass, option
from odsgen.ir import Operation
from odsgen.progress import print_message


@dataclass
class PrintOpStats(Pass):
    """Print how many ops of each kind there are, to standard error."""

    NAME = "print-op-stats"

    as_json: bool = option(False, "print JSON", flag="json")

    def run(self, op: Operation, analyses: Analyses) -> None:
        counts = dict(sorted(Counter(inner.OPERATION_NAME for inner in op.walk()).items()))
        print_message(json.dumps(counts, indent=2, separators=(",", " : ")) if self.as_json else _table(counts))
        analyses.preserve_all()


def _table(counts: dict[str, int]) -> str:
    """The names line up at their first dots."""
    parts = {name: name.partition(".") for name in counts}
    left, _, right = (max(map(len, column)) for column in zip(*parts.values(), strict=True))
    rows = [
        f"{dialect:>{left + 2}}{dot}{rest:<{right}} , {counts[name]}" for name, (dialect, dot, rest) in parts.items()
    ]
    return "\n".join(["Operations encountered:", "-----------------------", *rows])
