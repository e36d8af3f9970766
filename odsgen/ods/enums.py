"""Integer and bit enums, of the old style (`I32EnumAttr`) and the new (`I32Enum`)."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ods.cpp_names import qualify
from odsgen.pycode import names
from odsgen.tablegen import Record

# What Python's enums need for themselves, and the names that ruff finds ambiguous.
_RESERVED = frozenset({"name", "value", "mro", "l", "I", "O", *dir(int)})


class EnumCase(NamedTuple):
    symbol: str
    value: int
    spelling: str
    member: str  # its name in Python
    is_group: bool


class Enum:
    """An enum. `separator` joins the flags of a bit enum, and is None for an integer enum."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.class_name: str = record.required("className")
        self.cpp_name = qualify(record["cppNamespace"], self.class_name)
        self.summary: str = record["summary"] or ""
        self.description: str = record.get("description", "")
        self.width: int = record.required("bitwidth")
        self.separator: str | None = record["separator"] if record.is_a("BitEnumBase") else None
        self.prints_groups_alone = bool(record.get("printBitEnumPrimaryGroups", 0))
        self.quotes_combinations = bool(record.get("printBitEnumQuoted", 0))

    @property
    def is_bit_enum(self) -> bool:
        return self.separator is not None

    def case_named(self, symbol: str) -> EnumCase | None:
        return next((case for case in self.cases if case.symbol == symbol), None)

    @cached_property
    def cases(self) -> list[EnumCase]:
        """The cases, with their values read as unsigned."""
        cases: dict[str, EnumCase] = {}
        namer = names.Namer(_RESERVED)
        for case in self.record.required("enumerants"):
            symbol = case.required("symbol")
            if symbol in cases:
                raise Diagnostic(f"enum '{self.class_name}' has two cases named '{symbol}'", self.record.location)
            member = namer.claim(names.identifier(symbol))
            is_group = case.is_a("BitEnumCaseGroup") or case.is_a("BitEnumAttrCaseGroup")
            value = case.required("value") % (1 << self.width)
            cases[symbol] = EnumCase(symbol, value, case.required("str"), member, is_group)
        return list(cases.values())
