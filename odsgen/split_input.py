"""`--split-input-file`: the parts of a file that are each read alone."""

import itertools
import re
from collections.abc import Iterator

MARKER = "// -----"


def parts(text: str, marker: str = MARKER) -> Iterator[tuple[int, int]]:
    """The start and the end of each part."""
    markers = re.finditer(re.escape(marker) + "-*", text)
    bounds = iter([0, *itertools.chain.from_iterable(found.span() for found in markers), len(text)])
    return zip(bounds, bounds, strict=True)
