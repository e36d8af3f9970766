"""`@implements` for the bundled dialects: at the dialect tier, whoever imports them."""

from collections.abc import Callable
from typing import Any

from odsgen.ir import hooks_of
from odsgen.ir.loading.hooks import Implementer
from odsgen.ir.loading.registry import Tier

implements = Implementer(Tier.DIALECT)


def implements_for(member: str, *names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Like `implements`, but only in the definitions of these ops that ask for the hook."""

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        target = getattr(hooks_of(f"{names[0].partition('.')[0]}.*"), member)
        implements.each(target)(lambda cls: function if cls.OPERATION_NAME in names else None)
        return function

    return register
