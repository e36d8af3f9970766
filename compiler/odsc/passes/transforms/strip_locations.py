"""The `strip-debuginfo` pass."""

from odsc.passes import Analyses, Pass
from odsgen.ir import Operation, UnknownLoc


class StripDebugInfo(Pass):
    """Make the location of every op and block argument unknown."""

    NAME = "strip-debuginfo"

    def run(self, op: Operation, analyses: Analyses) -> None:
        unknown = UnknownLoc()
        for inner in op.walk():
            inner.location = unknown
            for argument in (each for region in inner.regions for block in region.blocks for each in block.arguments):
                argument.origin = unknown
