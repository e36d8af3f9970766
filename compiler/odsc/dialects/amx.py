"""The syntax of the amx dialect."""

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import parse_static_shaped_type, print_shaped_body
from odsgen.ir import hooks_of

implements(hooks_of("!amx.tile").parse)(parse_static_shaped_type)
implements(hooks_of("!amx.tile").print)(print_shaped_body)
