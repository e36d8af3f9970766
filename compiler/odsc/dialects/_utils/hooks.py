"""`@implements` for the bundled dialects: at the dialect tier, whoever imports them."""

from odsgen.ir.loading.hooks import Implementer
from odsgen.ir.loading.registry import Tier

implements = Implementer(Tier.DIALECT)
