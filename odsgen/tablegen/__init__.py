"""TableGen, as LLVM 22 defines it: from text to records."""

import gc
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from odsgen.diagnostics import Source
from odsgen.files import StrPath
from odsgen.tablegen import limits
from odsgen.tablegen.preprocessor import Preprocessor
from odsgen.tablegen.records import Record, Records
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.values import Bits, Dag

__all__ = ["Bits", "Dag", "Preprocessor", "Record", "Records", "evaluate", "evaluate_preprocessed"]


def evaluate(path: StrPath | Source, include_dirs: Iterable[StrPath] = (), defines: Iterable[str] = ()) -> Records:
    """Reads a .td file and its includes. Raises a Diagnostic at the first mistake."""
    preprocessor = Preprocessor(include_dirs, defines)
    preprocessor.run(path if isinstance(path, Source) else Source.read(path))
    return evaluate_preprocessed(preprocessor)


def evaluate_preprocessed(preprocessor: Preprocessor) -> Records:
    # A module that comes from the cache needs only the preprocessor.
    from odsgen.tablegen.definitions import World
    from odsgen.tablegen.evaluator import Evaluator
    from odsgen.tablegen.syntax import parse

    world = World(preprocessor.sources)
    try:
        with _tuned_interpreter():
            Evaluator(world).run(parse(preprocessor.stretches))
    except Failure as failure:
        raise preprocessor.sources.explain(failure) from None
    return Records(world.defs, world.classes, list(preprocessor.files.values()))


@contextmanager
def _tuned_interpreter() -> Iterator[None]:
    """Evaluation recurses as deep as classes do, and keeps most of what it makes, so collecting only wastes time."""
    was_collecting, frames = gc.isenabled(), sys.getrecursionlimit()
    gc.disable()
    sys.setrecursionlimit(max(frames, limits.PYTHON_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(frames)
        if was_collecting:
            gc.enable()
