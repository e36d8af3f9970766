"""The actions of the odsgen command. Each backend is imported only when its action runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from odsgen.tablegen import Records


class Options(NamedTuple):
    """`selects` is asked about each op's full name. `dialect_modules` says where a dialect's module lives."""

    dialect: str | None = None
    selects: Callable[[str], bool] = lambda op_name: True
    dialect_modules: Mapping[str, str] = {}

    def module_of(self, dialect: str) -> str:
        return self.dialect_modules.get(dialect, f"ods_dialects.{dialect}")


class Action(NamedTuple):
    backend: str  # "module:function", under this package
    help: str
    arguments: tuple[str, ...] = ()  # what the function takes after the records and the options

    def run(self, records: Records, options: Options) -> str:
        module, _, function = self.backend.partition(":")
        output: str = getattr(import_module(f"{__name__}.{module}"), function)(records, options, *self.arguments)
        return output


def _both(part: str, action: Action) -> dict[str, Action]:
    """For a part that has no hooks, and so nothing to put in a second file."""
    return {f"gen-{part}-decls": action, f"gen-{part}-defs": action._replace(help=f"the same as --gen-{part}-decls")}


_MODULE, _HOOKS, _INTERFACES = "module:dialect_module", "hook_module:class_hooks", "entities:interface_decls"
ACTIONS = {
    "gen-op-decls": Action(_MODULE, "write a dialect's enums, types, attributes and ops as one module"),
    "gen-op-defs": Action(_HOOKS, "write the ops' parsers and printers as hooks, ready to change", ("op",)),
    "gen-dialect-decls": Action(_MODULE, "write a module with the dialect and nothing in it", ("dialect",)),
    "gen-dialect-defs": Action("hook_module:dialect_hooks", "write the start of a file for the dialect's own hooks"),
    "gen-typedef-decls": Action(_MODULE, "write a module with only the dialect's types", ("types",)),
    "gen-typedef-defs": Action(_HOOKS, "write the types' parsers and printers as hooks", ("type",)),
    "gen-attrdef-decls": Action(_MODULE, "write a module with only the dialect's attributes", ("attributes",)),
    "gen-attrdef-defs": Action(_HOOKS, "write the attributes' parsers and printers as hooks", ("attribute",)),
    **_both("enum", Action("entities:enum_decls", "write a module with only the enums")),
    **_both("op-interface", Action(_INTERFACES, "write a class for each op interface", ("Op",))),
    **_both("type-interface", Action(_INTERFACES, "write a class for each type interface", ("Type",))),
    **_both("attr-interface", Action(_INTERFACES, "write a class for each attribute interface", ("Attr",))),
    "gen-dialect-interface-decls": Action(_INTERFACES, "write a protocol for each dialect interface", ("Dialect",)),
    "gen-rewriters": Action("rewriters:rewriters", "write a function for each declarative rewrite pattern"),
    "gen-pass-decls": Action("passes:pass_decls", "write a class for each pass, with its options"),
    "gen-bytecode": Action("bytecode:encoding_tables", "write the encodings of a *Bytecode.td as tables"),
    "report": Action("report:report", "list what the definitions leave to hooks"),
    "print-records": Action("print_records:print_records", "print every class and record, as llvm-tblgen does"),
    "dump-json": Action("dump_json:dump_json", "print every record as JSON, as llvm-tblgen does"),
}
