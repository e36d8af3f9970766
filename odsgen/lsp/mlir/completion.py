"""What may be written at a position in an .mlir file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.syntax.strings import BARE_NAME
from odsgen.lsp.messages import Choice, Completions, Document, Span
from odsgen.lsp.mlir.dialects import Dialects, dialects_named_in
from odsgen.lsp.mlir.navigation import part_at
from odsgen.lsp.mlir.outline import Outline, Scope

_LONGEST_NAME = 200
_TYPED = re.compile(r"[%^@#!]?[\w$.]*\Z")
_BARE = re.compile(f"@{BARE_NAME}")
_IN_COMMENT = re.compile(r'(?:[^"/]|"(?:[^"\\]|\\.)*"|/(?!/))*//')
_BEFORE_OP = re.compile(r'(?:^|^\s*%[^=]*=|[{:]\s+%[^=]*=)\s*"?\Z')
_BEFORE_KEY = re.compile(r"\{(?:[^{}]*,)?\s*\Z")
_TYPES = (*FORMATS, "i1", "i8", "i16", "i32", "i64", "index", "none", "complex", "memref", "tensor", "tuple", "vector")
_ATTRIBUTES = ("true", "false", "unit", "affine_map", "affine_set", "array", "dense", "dense_resource", "loc", "sparse")
_KINDS = {"%": "Variable", "^": "Reference", "@": "Function", "!": "TypeParameter", "#": "Constant", "": "Method"}


def complete(document: Document, offset: int) -> Completions | None:
    text = document.source.text
    line_start = text.rfind("\n", 0, offset) + 1
    typed = _TYPED.search(text, max(line_start, offset - _LONGEST_NAME), offset)
    assert typed, "the pattern matches the empty text"
    before = text[line_start : typed.start()]
    is_after_mark = not typed[0] and before.endswith(("/", '"')) and not _BEFORE_OP.search(before)
    if is_after_mark or _IN_COMMENT.match(before):
        return None
    with part_at(document, offset) as (outline, dialects):
        choices = {each.text: each for each in _choices(outline, dialects, offset, before, typed[0])}
    return Completions(Span(document.source, typed.start(), offset), list(choices.values()))


def _choices(outline: Outline, dialects: Dialects, offset: int, before: str, typed: str) -> Iterator[Choice]:
    scope, sigil = outline.scope_at(offset), typed[:1] if typed[:1] in _KINDS else ""
    if sigil:
        yield from _defined(scope, sigil, offset)
    if sigil in ("!", "#") or (not sigil and ("." in typed or _BEFORE_OP.search(before))):
        yield from _of_dialects(outline, dialects, sigil, typed.removeprefix(sigil))
        if not sigil and "." not in typed and not before.endswith('"'):
            ops = _entities(dialects, [scope.dialect] if scope.dialect else [], "")
            yield from (each._replace(text=each.text.partition(".")[2]) for each in ops)
    elif not sigil and _BEFORE_KEY.search(before):
        inherent = scope.owner.cls.INHERENT if scope.owner and scope.owner.cls else ()
        yield from (Choice(name, "Property", "attribute") for name in inherent)
    elif not sigil:
        yield from (Choice(name, "Keyword", "attribute") for name in _ATTRIBUTES if before.rstrip().endswith("="))
        yield from (Choice(name, "TypeParameter", "type") for name in _TYPES)


def _defined(scope: Scope, sigil: str, offset: int) -> Iterator[Choice]:
    """A block is seen in its own region only, and a value from its definition on."""
    for each in [scope] if sigil == "^" else scope.outwards():
        for text, name in each.defined.items():
            if text.startswith(sigil) and (sigil != "%" or name.end < offset):
                yield Choice(f'@"{text[1:]}"' if sigil == "@" and not _BARE.fullmatch(text) else text, _KINDS[sigil])


def _of_dialects(outline: Outline, dialects: Dialects, sigil: str, typed: str) -> Iterator[Choice]:
    """Before the dot, every dialect, and what those in use have. Loading them all would take long."""
    dialect, dot, _ = typed.partition(".")
    if dot:
        yield from _entities(dialects, [dialect], sigil)
        return
    known = dialects.names()
    yield from (Choice(f"{sigil}{name}", "Module", origin) for name, origin in known.items())
    in_use = dialects_named_in(outline.text) & known.keys() | dialects.opened.keys()
    yield from _entities(dialects, sorted(in_use), sigil)


def _entities(dialects: Dialects, names: Iterable[str], sigil: str) -> Iterator[Choice]:
    for dialect in names:
        for name, summary in dialects.summaries(dialect).items():
            if name.startswith(f"{sigil}{dialect}."):
                yield Choice(name, _KINDS[sigil], summary)
