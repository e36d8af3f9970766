"""Lets the generator and the search read an editor's text in place of the files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from odsgen.diagnostics import Diagnostic, Source, unsaved_texts


@contextmanager
def reading(texts: Iterable[tuple[str, str]]) -> Iterator[None]:
    """Only texts that differ from their files count as unsaved, since those keep results out of the cache."""
    outer = dict(unsaved_texts)
    unsaved_texts.clear()
    unsaved_texts.update([(path, text) for path, text in texts if text != _saved_text(path)])
    try:
        yield
    finally:
        unsaved_texts.clear()
        unsaved_texts.update(outer)


def _saved_text(path: str) -> str | None:
    with suppress(Diagnostic):
        return Source.read(path).text
    return None
