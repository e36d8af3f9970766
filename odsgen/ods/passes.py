"""Passes, as `PassBase.td` declares them."""

from __future__ import annotations

import re
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ods.cpp_names import qualify, split_template, unqualified
from odsgen.ods.ops import op_names_by_class
from odsgen.ods.predicates import Code, read_code
from odsgen.tablegen import Record, Records

# An entry of `llvm::cl::values(...)`: the C++ value, and its word on the command line.
_CHOICE = re.compile(r'clEnumValN\(\s*([\w:]+)\s*,\s*"([^"]*)"')


class PassOption(NamedTuple):
    """`choices` maps the last part of each C++ value to its word, for an option that is an enum."""

    name: str
    flag: str
    cpp_type: str
    is_list: bool
    default: Code | None
    description: str
    choices: dict[str, str]


class PassDefinition:
    def __init__(self, record: Record, records: Records) -> None:
        self.record = record
        self.flag: str = record.required("argument")
        self.summary: str = record["summary"] or ""
        self.description: str = record["description"] or ""
        self.anchor = _anchor(record.required("baseClass"), records)
        self.options = [_read_option(option) for option in record.required("options")]
        flags = [option.flag for option in self.options]
        if repeated := next((flag for flag in flags if flags.count(flag) > 1), None):
            raise Diagnostic(f"pass '{self.flag}' has two options named '{repeated}'", record.field_location("options"))


def _read_option(record: Record) -> PassOption:
    choices = {unqualified(value): word for value, word in _CHOICE.findall(record["additionalOptFlags"] or "")}
    default, is_list = read_code(record, "defaultValue"), record.is_a("ListOption")
    name, flag, cpp_type = map(record.required, ("cppName", "argument", "type"))
    return PassOption(name, flag, cpp_type, is_list, default, record.get("description", ""), choices)


def _anchor(base_class: str, records: Records) -> str | None:
    """The name of the op or interface in `OperationPass<...>` or `InterfacePass<...>`."""
    template, arguments = split_template(base_class)
    if not arguments:
        return None
    cpp_name = qualify(arguments[0])
    if unqualified(template) == "InterfacePass":
        return cpp_name if "::" in cpp_name else f"mlir::{cpp_name}"
    for op_class, name in op_names_by_class(records).items():
        if f"::{op_class}".endswith(f"::{cpp_name}"):
            return name
    # Files of passes seldom include the ops, so the name is left for the pass manager to match.
    return "::".join(cpp_name.split("::")[-2:])


def read_passes(records: Records) -> list[PassDefinition]:
    return [PassDefinition(record, records) for record in records.derived_from("PassBase")]
