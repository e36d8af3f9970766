"""Which hooks of a dialect the runtime's stock ones serve."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.backends.module import DialectModule
from odsgen.installation import new_module
from odsgen.ir.loading import registry
from odsgen.ir.loading.sites import is_hook, site_of


def stock_hooks(module: DialectModule) -> Iterator[str]:
    """Each as `Class.member` or `function`. The module is run, since a stock hook chooses by the class or the stub."""
    namespace = vars(new_module(module.name, module.render()))
    dialect = namespace["DIALECT"]
    registry.bind(dialect, {registry.Tier.STOCK}, is_final=False)
    for members in (namespace, *map(vars, dialect.entities.values())):
        sites = (site_of(member) for member in members.values() if is_hook(member))
        yield from (site.generated.__qualname__ for site in sites if site.body)
