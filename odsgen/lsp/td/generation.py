"""Runs the generator on a unit, for its code and for every mistake that the generator finds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial

from odsgen.backends import ACTIONS, Options
from odsgen.backends.enums import render_enum
from odsgen.backends.ops.op_class import OpClass
from odsgen.backends.typedefs import DefinitionClass
from odsgen.cpp.scope import DialectScope
from odsgen.diagnostics import Diagnostic, collect
from odsgen.files import defs_dir
from odsgen.lsp.messages import Version
from odsgen.lsp.settings import Settings
from odsgen.lsp.td.evaluation import Unit
from odsgen.ods.dialects import own_dialects
from odsgen.ods.ops import Op, OpNames, op_name
from odsgen.tablegen import Record, Records

_MEMBERS = ("Dialect", "Op", "AttrOrTypeDef")
_OTHER_ACTIONS = {"Pattern": "gen-rewriters", "PassBase": "gen-pass-decls"}
_SAMPLE = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"a", 0>]>;
def T : TypeDef<D, "T"> { let mnemonic = "t"; let parameters = (ins "int":$n); let assemblyFormat = "`<` $n `>`"; }
def O : Op<D, "o"> {
  let arguments = (ins Variadic<I32>:$a, OptionalAttr<E>:$e);
  let results = (outs T:$r);
  let assemblyFormat = "$a (`,` $e^)? attr-dict `:` type($r)";
}
"""


class Generation:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.records = unit.records
        self.code: dict[str, str] = {}
        """Of each of the root's own dialects. It leaves out what is wrong, and the ops of files that are not open."""
        self.ops: set[str] = set()  # the names of those in the code
        self.errors: list[Diagnostic] = []
        self.sound = unit.records
        """The records without those definitions."""
        self._faulty = {record for record in unit.world.defs.values() if unit.damaged and not unit.is_sound(record)}
        self._open = {source for path, source in unit.sources.items() if path in dict(unit.version.texts)}
        with collect() as self.warnings:
            with self._noting_errors():
                for name in self._dialects():
                    self._generate(name)
            for class_name, action in _OTHER_ACTIONS.items():
                self._check_each(class_name, action)

    def _dialects(self) -> list[str]:
        """A file of patterns or enums has none. One that only includes others has theirs."""
        own = [each for each in self.records.defs.values() if each.location.source is self.records.main]
        if own and not any(record.is_a(kind) for record in own for kind in _MEMBERS):
            return []
        return [dialect.name for dialect in own_dialects(self._without(self._faulty))]

    def _generate(self, dialect: str) -> None:
        try:
            self._render(dialect)
        except Diagnostic as problem:
            count = len(self._faulty)
            self._find_faulty(dialect)
            if len(self._faulty) > count:
                with suppress(Diagnostic):
                    self._render(dialect)
            if not (self.unit.errors and dialect in self.code):
                self.errors.append(problem)

    def _render(self, dialect: str) -> None:
        self.sound = self._without(self._faulty)
        ops = {op_name(record) for record in self.sound.derived_from("Op") if self._is_open(record)}
        self.code[dialect] = ACTIONS["gen-op-decls"].run(self.sound, Options(dialect, ops.__contains__))
        self.ops = ops

    def _is_open(self, record: Record) -> bool:
        return record.location.source in self._open

    def _find_faulty(self, dialect: str) -> None:
        """The generator stops at its first error, so each definition is given to it alone."""
        records = self._without(self._faulty)
        scope = DialectScope(records, dialect)
        jobs: dict[Record, Callable[[], object]] = {}
        jobs |= {each.record: partial(render_enum, each, scope) for each in scope.enums}
        jobs |= {each.record: partial(DefinitionClass, each, scope) for each in scope.definitions}
        op_names, seen = OpNames(records), dict[str, Record]()
        for record in records.derived_from("Op"):
            if record["opDialect"]["name"] == dialect:
                if seen.setdefault(op_name(record), record) is not record:
                    self._faulty.add(record)
                if self._is_open(record):
                    jobs[record] = partial(_op_class, record, scope, op_names)
        for record, job in jobs.items():
            with self._noting_errors(record):
                job()

    def _check_each(self, class_name: str, action: str) -> None:
        derived = self.records.derived_from(class_name)
        everywhere = set(derived)
        if own := [each for each in derived if self._is_open(each) and each not in self._faulty]:
            try:
                ACTIONS[action].run(self._without(everywhere - {*own}), Options())
            except Diagnostic:
                for record in own:
                    with self._noting_errors():
                        ACTIONS[action].run(self._without(everywhere - {record}), Options())

    def _without(self, dropped: set[Record]) -> Records:
        if not dropped:
            return self.records
        defs = {name: record for name, record in self.records.defs.items() if record not in dropped}
        return Records(defs, self.records.classes, list(self.unit.preprocessor.files.values()))

    @contextmanager
    def _noting_errors(self, record: Record | None = None) -> Iterator[None]:
        try:
            yield
        except Diagnostic as problem:
            self.errors.append(problem)
            if record:
                self._faulty.add(record)


def _op_class(record: Record, scope: DialectScope, op_names: OpNames) -> OpClass:
    return OpClass(Op(record), scope, op_names)


def warm_up() -> bool:
    """Loads the grammars and the templates, and compiles the regular expressions."""
    path = str(defs_dir() / "sample.td")
    return bool(Generation(Unit(Version(path, Settings(), ((path, _SAMPLE),)))).code)


@cache
def generated(unit: Unit) -> Generation:
    return Generation(unit)
