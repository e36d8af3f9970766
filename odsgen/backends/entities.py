"""The actions that write one part of a dialect: its enums, types, attributes or interfaces."""

from __future__ import annotations

from functools import partial

from odsgen.backends import Options
from odsgen.backends.enums import render_enum
from odsgen.backends.hook_module import definition_defs
from odsgen.backends.interfaces import render_interface
from odsgen.backends.module import DialectModule
from odsgen.backends.rendering import render_generated
from odsgen.cpp.scope import DialectScope
from odsgen.ods.dialects import own_dialects, select_dialect
from odsgen.ods.interfaces import Interface
from odsgen.pycode import names
from odsgen.tablegen import Records


def _definition_decls(part: str, records: Records, options: Options) -> str:
    module = DialectModule(records, options._replace(selects=lambda _: False))
    scope = module.scope = DialectScope(records, module.name, only=part)
    classes = module.entity_classes()
    return module.render(classes, module.registration(**{part: list(map(scope.class_name, scope.definitions))}))


def enum_decls(records: Records, options: Options) -> str:
    scope = DialectScope(records, _dialect_name(records, options), only="enums")
    return render_generated(scope, records, ["Enums."], [render_enum(enum, scope) for enum in scope.enums])


def _interface_decls(kind: str, records: Records, options: Options) -> str:
    """As in mlir-tblgen, only the interfaces that the main file defines."""
    own = [each for each in records.derived_from(f"{kind}Interface") if each.place.source is records.main]
    namer = names.Namer()
    interfaces = {
        namer.claim(names.class_name(record["cppInterfaceName"])): Interface(record)
        for record in own
        if not record.is_a("DeclareInterfaceMethods")
    }
    scope = DialectScope(records, _dialect_name(records, options), interfaces, only="interfaces")
    classes = [render_interface(interface, name, scope) for name, interface in interfaces.items()]
    return render_generated(scope, records, [f"{kind} interfaces."], classes)


def _dialect_name(records: Records, options: Options) -> str:
    """Enums and interfaces need no dialect, so a file may have none, or several."""
    dialects = [select_dialect(records, options.dialect)] if options.dialect else own_dialects(records)
    return next((dialect.name for dialect in dialects if dialect), "")


typedef_decls = partial(_definition_decls, "types")
attrdef_decls = partial(_definition_decls, "attributes")
typedef_defs = partial(definition_defs, is_type=True)
attrdef_defs = partial(definition_defs, is_type=False)
op_interface_decls = partial(_interface_decls, "Op")
type_interface_decls = partial(_interface_decls, "Type")
attr_interface_decls = partial(_interface_decls, "Attr")
