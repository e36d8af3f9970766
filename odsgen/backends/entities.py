"""The actions that need no dialect: a module of enums, or of interfaces."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.enums import render_enum
from odsgen.backends.interfaces import render_interface
from odsgen.backends.rendering import render_generated
from odsgen.cpp.scope import DialectScope
from odsgen.ods.dialects import own_dialects, select_dialect
from odsgen.ods.interfaces import own_interfaces
from odsgen.pycode import names
from odsgen.tablegen import Records


def enum_decls(records: Records, options: Options) -> str:
    scope = DialectScope(records, _dialect_name(records, options), only="enums")
    return render_generated(scope, records, ["Enums."], *(render_enum(enum, scope) for enum in scope.enums))


def interface_decls(records: Records, options: Options, kind: str) -> str:
    namer = names.Namer()
    interfaces = {namer.claim(names.class_name(each.class_name)): each for each in own_interfaces(records, kind)}
    scope = DialectScope(records, _dialect_name(records, options), interfaces, only="interfaces")
    classes = [render_interface(interface, name, scope) for name, interface in interfaces.items()]
    return render_generated(scope, records, [f"{kind} interfaces."], *classes)


def _dialect_name(records: Records, options: Options) -> str:
    """Enums and interfaces need no dialect, so a file may have none, or several."""
    dialects = [select_dialect(records, options.dialect)] if options.dialect else own_dialects(records)
    return next((dialect.name for dialect in dialects if dialect), "")
