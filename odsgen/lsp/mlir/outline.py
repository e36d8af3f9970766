"""The ops of one part of an .mlir file and the names that they define and use.

It reads tokens and braces, and no op's own syntax, so it has answers however broken the file or its dialects are.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from odsgen.diagnostics import Diagnostic
from odsgen.ir import Operation, traits
from odsgen.ir.interfaces import SymbolOpInterface
from odsgen.ir.syntax.naming import default_dialect
from odsgen.ir.syntax.scanner import SUFFIX_NAME
from odsgen.lsp.mlir.dialects import Dialects

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_TOKEN = re.compile(
    rf"""//.* | \{{-\# (?s:.*?) \#-\}}
      | (?P<value> %{SUFFIX_NAME} ) (?:\#[0-9]+)? | (?P<block> \^{SUFFIX_NAME} )
      | (?P<symbol> @(?:[A-Za-z_][\w$.]*|{_STRING}) ) | (?P<prefixed> [\#!][A-Za-z_$][\w$.-]*(?<!-) )
      | "?sym_name"? \s*=\s* (?P<sym_name> {_STRING} )
      | (?P<string> {_STRING} ) | (?P<word> [A-Za-z_][\w$.]* ) | (?P<bracket> [][(){{}}] ) | [0-9][\w.]*""",
    re.VERBOSE,
)
_RESULT = rf"%{SUFFIX_NAME}(?:\s*:\s*[0-9]+)?"
_RESULTS = re.compile(rf'{_RESULT}(?:\s*,\s*{_RESULT})*\s*=\s*(?P<op>[A-Za-z_][\w$.]*|"(?=[^"]*"\s*\())')
_LABEL = re.compile(rf"\^{SUFFIX_NAME}\s*(?::|\(\s*\)\s*:|(?P<arguments>\((?=\s*%{SUFFIX_NAME}\s*:)))")
# How the syntaxes of ops name a region's arguments: `%a: type`, `%i = %start`, `(%i, %j) in`.
_ARGUMENT = re.compile(rf"%{SUFFIX_NAME}(?::|(?:\s*,\s*%{SUFFIX_NAME})*\)?\s*(?:=|in\b))")
_OPERANDS = re.compile(r"\s*\(\s*[%)]")
_BEFORE_EQUALS = re.compile(r"\s*=")
_AFTER_KEY = re.compile(r"\s*[=,]")
_ENDS_ENTRY = re.compile(r" *\}")
_BEFORE_COLON = re.compile(r"\s*:")


@dataclass(eq=False)
class Name:
    """`%value`, `^block`, `@symbol`, an alias, or the name of an op, a type or an attribute."""

    kind: str
    text: str  # in full, for an op; without quotes, for a symbol
    start: int
    end: int
    scope: Scope
    definition: Name | None = None
    op: Op | None = None  # the one that a symbol or an op's name names


@dataclass(eq=False)
class Op:
    name: str
    cls: type[Operation] | None
    start: int  # with its results
    end: int
    symbol: Name | None = None
    scopes: list[Scope] = field(default_factory=list)

    @property
    def is_symbol_table(self) -> bool:
        return self.cls is not None and self.cls.has_trait(traits.SymbolTable)


@dataclass(eq=False)
class Scope:
    """What stands between braces: a region, or a dictionary."""

    outer: Scope | None
    owner: Op | None
    start: int
    end: int
    dialect: str  # whose ops go without a prefix
    defined: dict[str, Name] = field(default_factory=dict)
    ops: list[Op] = field(default_factory=list)
    inner: list[Scope] = field(default_factory=list)
    depth: int = 0  # of the round and square brackets that are open, while it is being read

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def lookup(self, text: str) -> Name | None:
        return next((scope.defined[text] for scope in self.outwards() if text in scope.defined), None)

    def op_at(self, offset: int) -> Op | None:
        at = bisect_right(self.ops, offset, key=lambda op: op.start)
        return self.ops[at - 1] if at else None


class Outline:
    def __init__(self, text: str, start: int, end: int, dialects: Dialects) -> None:
        self.text = text
        self.root = Scope(None, None, start, end, "builtin")
        self.names: list[Name] = []
        self._dialects = dialects
        self._entities: dict[str, Mapping[str, type[Operation]]] = {}
        self._scope = self.root
        self._op_follows_at = self._results_start = self._label_end = -1
        self._is_in_label = False
        for found in _TOKEN.finditer(text, start, end):
            if kind := found.lastgroup:
                getattr(self, f"_{kind}")(found[kind], found.start(kind))
        for number, name in enumerate(self.names):
            name.definition = name.definition or self._resolve(name, self.names[number - 1])

    def name_at(self, offset: int) -> Name | None:
        at = bisect_right(self.names, offset, key=lambda name: name.start)
        return self.names[at - 1] if at and offset <= self.names[at - 1].end else None

    def scope_at(self, offset: int) -> Scope:
        scope = self.root
        while inner := next((each for each in scope.inner if each.start < offset <= each.end), None):
            scope = inner
        return scope

    # Reading

    def _add(self, kind: str, text: str, start: int, length: int, defined_in: Scope | None = None) -> Name:
        name = Name(kind, text, start, start + length, self._scope)
        self.names.append(name)
        if defined_in:
            name.definition = name
            defined_in.defined.setdefault(text, name)
        return name

    def _starts_statement(self, start: int) -> bool:
        scope = self._scope
        if scope.depth:
            return False
        after_brace = scope.start + 1 if scope.outer else scope.start
        line_start = max(self.text.rfind("\n", 0, start) + 1, after_brace, self._label_end)
        return not self.text[line_start:start].strip()

    def _bracket(self, mark: str, start: int) -> None:
        scope = self._scope
        if mark == "{":
            owner = scope.ops[-1] if scope.ops else None
            dialect = default_dialect(owner.cls) if owner and owner.cls else scope.dialect
            self._scope = Scope(scope, owner, start, self.root.end, dialect)
            scope.inner.append(self._scope)
            if owner:
                owner.scopes.append(self._scope)
        elif mark == "}":
            if scope.outer:
                self._end_op(start)
                scope.end, self._scope = start, scope.outer
        else:
            scope.depth = scope.depth + 1 if mark in "([" else max(scope.depth - 1, 0)
            if self._is_in_label and not scope.depth:
                colon = _BEFORE_COLON.match(self.text, start + 1)
                self._is_in_label, self._label_end = False, colon.end() if colon else start

    def _value(self, text: str, start: int) -> None:
        if start > self._op_follows_at and (results := _RESULTS.match(self.text, start)):
            is_op = results["op"] == '"' or "." in results["op"]
            if is_op or self._starts_statement(start):
                self._op_follows_at, self._results_start = results.start("op"), start
                self._scope.depth = 0  # a bracket that was left open spoils only its own op
        is_defined = start < self._op_follows_at or self._is_in_label
        self._add("value", text, start, len(text), self._scope if is_defined else None)

    def _block(self, text: str, start: int) -> None:
        label = _LABEL.match(self.text, start) if self._starts_statement(start) else None
        if label and label["arguments"] and not self._closes_with_colon(label.end()):
            label = None  # a successor at the start of a line
        if label:
            self._is_in_label, self._label_end = bool(label["arguments"]), label.end()
        self._add("block", text, start, len(text), self._scope if label else None)

    def _closes_with_colon(self, start: int) -> bool:
        depth = 1
        for found in _TOKEN.finditer(self.text, start):
            depth += {"(": 1, ")": -1}.get(found[0], 0)
            if depth == 0:
                return bool(_BEFORE_COLON.match(self.text, found.end()))
        return False

    def _prefixed(self, text: str, start: int) -> None:
        if "." in text:
            self._add("entity", text, start, len(text))
            return
        is_defined = self._scope is self.root and _BEFORE_EQUALS.match(self.text, start + len(text))
        if is_defined:
            self._end_op(start)
        self._add("alias", text, start, len(text), self.root if is_defined else None)

    def _symbol(self, text: str, start: int) -> None:
        op = self._scope.ops[-1] if self._scope.ops else None
        is_defined = op and op.cls and not op.symbol and not op.scopes and not self._scope.depth and _is_symbol(op.cls)
        self._add_symbol(text, start, op if is_defined else None, self._scope)

    def _sym_name(self, text: str, start: int) -> None:
        scope = self._scope
        if scope.outer and scope.owner:
            self._add_symbol(text, start, scope.owner, scope.outer)

    def _add_symbol(self, text: str, start: int, op: Op | None, scope: Scope) -> None:
        name = self._add("symbol", "@" + text.lstrip("@").strip('"'), start, len(text), scope if op else None)
        if op:
            name.op, op.symbol = op, name

    def _string(self, text: str, start: int) -> None:
        is_after_op = self.names and self.names[-1].kind == "op" and not self.text[self.names[-1].end : start].strip()
        may_be_op = ("." in text and not is_after_op) or start == self._op_follows_at or self._starts_statement(start)
        if may_be_op and _OPERANDS.match(self.text, start + len(text)):
            self._add_op(text[1:-1], start, len(text))

    def _word(self, text: str, start: int) -> None:
        if start == self._op_follows_at:
            self._add_op(text if "." in text else f"{self._scope.dialect}.{text}", start, len(text))
        elif _AFTER_KEY.match(self.text, start + len(text)):
            return  # a key
        elif "." in text:
            is_in_dictionary = _ENDS_ENTRY.match(self.text, start + len(text))
            if self._class(text) or (self._starts_statement(start) and not is_in_dictionary):
                self._add_op(text, start, len(text))
        elif self._starts_statement(start) and self._class(f"{self._scope.dialect}.{text}"):
            self._add_op(f"{self._scope.dialect}.{text}", start, len(text))

    def _add_op(self, name: str, start: int, length: int) -> None:
        op_start = self._results_start if start == self._op_follows_at else start
        self._end_op(op_start)
        cls = None
        with suppress(Diagnostic):  # the parser reports it
            cls = self._class(name) or self._dialects.op_class(name)
        op = Op(name, cls, op_start, self.root.end)
        self._scope.ops.append(op)
        self._scope.depth = 0
        self._add("op", name, start, length).op = op

    def _end_op(self, offset: int) -> None:
        if self._scope.ops:
            last = self._scope.ops[-1]
            last.end = min(last.end, offset)

    def _class(self, name: str) -> type[Operation] | None:
        dialect = name.partition(".")[0]
        if dialect not in self._entities:
            self._entities[dialect] = self._dialects.classes(dialect) if dialect else {}
        return self._entities[dialect].get(name)

    # Resolving

    def _resolve(self, name: Name, previous: Name) -> Name | None:
        if name.kind == "block":
            return name.scope.defined.get(name.text)
        if name.kind == "symbol" and self.text[previous.end : name.start].strip() == "::":
            table = previous.definition.op if previous.definition else None
            scopes = table.scopes if table else []
            return next((scope.defined[name.text] for scope in scopes if name.text in scope.defined), None)
        found = name.scope.lookup(name.text)
        is_defined_later = found is None or found.start > name.start
        if name.kind == "value" and is_defined_later and (found is None or _ARGUMENT.match(self.text, name.start)):
            return self._define_argument(name) or found
        return found

    def _define_argument(self, name: Name) -> Name | None:
        """A value that an op names ahead of regions is an argument of theirs."""
        op = name.scope.op_at(name.start)
        regions = [each for each in op.scopes if each.start > name.start and each.ops] if op else []
        for region in regions:
            if region.defined.get(name.text, name).start < region.start:  # unless it has its own
                region.defined[name.text] = name
        is_declared = op is not None and op.symbol is not None and _BEFORE_COLON.match(self.text, name.end)
        return name if regions or is_declared else None


def _is_symbol(cls: type[Operation]) -> bool:
    return "sym_name" in cls.INHERENT or SymbolOpInterface.INTERFACE_NAME in cls.INTERFACES
