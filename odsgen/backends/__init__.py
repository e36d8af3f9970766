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

    def run(self, records: Records, options: Options) -> str:
        module, _, function = self.backend.partition(":")
        output: str = getattr(import_module(f"{__name__}.{module}"), function)(records, options)
        return output


def _both(part: str, backend: str, help: str) -> dict[str, Action]:
    """For a part that has no hooks, and so nothing to put in a second file."""
    same = f"the same as --gen-{part}-decls"
    return {f"gen-{part}-decls": Action(backend, help), f"gen-{part}-defs": Action(backend, same)}


ACTIONS = {
    "gen-op-decls": Action("module:op_decls", "write a dialect's enums, types, attributes and ops as one module"),
    "gen-op-defs": Action("hook_module:op_defs", "write the ops' parsers and printers as hooks, ready to change"),
    "gen-dialect-decls": Action("module:dialect_decls", "write a module with the dialect and nothing in it"),
    "gen-dialect-defs": Action("hook_module:dialect_defs", "write the start of a file for the dialect's own hooks"),
    "gen-typedef-decls": Action("entities:typedef_decls", "write a module with only the dialect's types"),
    "gen-typedef-defs": Action("entities:typedef_defs", "write the types' parsers and printers as hooks"),
    "gen-attrdef-decls": Action("entities:attrdef_decls", "write a module with only the dialect's attributes"),
    "gen-attrdef-defs": Action("entities:attrdef_defs", "write the attributes' parsers and printers as hooks"),
    **_both("enum", "entities:enum_decls", "write a module with only the enums"),
    **_both("op-interface", "entities:op_interface_decls", "write a class for each op interface"),
    **_both("type-interface", "entities:type_interface_decls", "write a class for each type interface"),
    **_both("attr-interface", "entities:attr_interface_decls", "write a class for each attribute interface"),
    "gen-rewriters": Action("rewriters:rewriters", "write a function for each declarative rewrite pattern"),
    "gen-pass-decls": Action("passes:pass_decls", "write a class for each pass, with its options"),
    "report": Action("report:report", "list what the definitions leave to hooks"),
    "dump-json": Action("dump_json:dump_json", "print every record as JSON, as llvm-tblgen does"),
}
