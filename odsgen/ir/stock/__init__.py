"""The stock hooks: what MLIR's own libraries give every dialect. Each serves where no other hook does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from odsgen.ir.loading.hooks import stock
from odsgen.ir.loading.names import hooks_of
from odsgen.ir.stock import constants, functions, index_lists  # noqa: F401
from odsgen.ir.verification import interface_checks  # noqa: F401

_DIRECTIVES = (
    "dimension_list",
    "packed_or_dynamic_index_list",
    "semi_function_type",
    "symbol_visibility",
    "transform_match_dims",
    "type_or_attr",
)


def _directive_body(name: str, stub: Callable[..., Any]) -> Callable[..., Any] | None:
    from odsgen.ir.stock.directives import body_for  # few dialects use any of them

    return body_for(name, stub)


for _name in (f"{verb}_{directive}" for directive in _DIRECTIVES for verb in ("parse", "print")):
    stock.each(getattr(hooks_of(), _name))(partial(_directive_body, _name))
