"""The job that answers each request, for each of the two languages. Jobs run in a worker."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from odsgen.lsp.messages import Completions, Document, Hover, Span, Symbol
from odsgen.lsp.mlir import completion as mlir_completion
from odsgen.lsp.mlir import navigation as mlir_navigation
from odsgen.lsp.td import completion as td_completion
from odsgen.lsp.td import hover as td_hover
from odsgen.lsp.td import navigation as td_navigation


class Language(NamedTuple):
    definition: Callable[[Document, int], list[Span]]
    references: Callable[[Document, int, bool], list[Span]]
    hover: Callable[[Document, int], Hover | None]
    completion: Callable[[Document, int], Completions | None]
    symbols: Callable[[Document], list[Symbol]]


TABLEGEN = Language(
    td_navigation.definition, td_navigation.references, td_hover.hover, td_completion.complete, td_navigation.symbols
)
MLIR = Language(
    mlir_navigation.definition,
    mlir_navigation.references,
    mlir_navigation.hover,
    mlir_completion.complete,
    mlir_navigation.symbols,
)
