"""Short ways to build common ops."""

from odsc.dialects._utils.builders import *  # noqa: F403
from odsc.dialects._utils.builders import __all__ as __all__
