"""Every place where a format needs more than MLIR does, to read back what it prints."""

from odsgen.formats.ambiguity import find_ambiguities
from odsgen.formats.elements import OpFormat
from odsgen.formats.layout import Layout
from odsgen.formats.losses import find_losses
from odsgen.formats.mends import Mend


def find_mends(format: OpFormat) -> list[Mend]:
    """Empty for a format that is sound in MLIR too, as far as its hooks are."""
    return [*find_losses(format), *find_ambiguities(format), *Layout(format).mends()]
