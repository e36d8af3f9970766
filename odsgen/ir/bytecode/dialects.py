"""Between a dialect's attributes and types and its encodings. A member goes with the parameter of the same name."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterator, Mapping
from typing import Any, cast

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.bytecode import builtin
from odsgen.ir.bytecode.encodings import Encoding, Encodings, Members
from odsgen.ir.bytecode.members import Codec, Kind, codec
from odsgen.ir.uniqued import Uniqued

_WORD = 2**64


class DialectEncodings:
    """The encodings of one dialect's attributes, or of its types."""

    def __init__(self, dialect: str, is_type: bool, encodings: Encodings) -> None:
        self.dialect = dialect
        self.is_type = is_type
        self.encodings = encodings
        self.codes = {encoding.name: code for code, encoding in enumerate(encodings) if encoding}
        self.at = functools.cache(self._at)

    def _at(self, code: int) -> tuple[Encoding, dict[str, Codec]]:
        what = "type" if self.is_type else "attribute"
        if not self.encodings:
            error = Diagnostic(f"the dialect '{self.dialect}' has its own encoding for this {what}, which is unknown")
            raise error.note("pass -I with a folder that holds the dialect's *Bytecode.td, or convert the file to text")
        if code >= len(self.encodings) or not (encoding := self.encodings[code]):
            raise Diagnostic(f"unknown {what} code {code} in dialect '{self.dialect}'")
        if encoding.members is None:
            raise Diagnostic(f"only C++ can read the encoding '{encoding.name}' of dialect '{self.dialect}'")
        return encoding, {name: codec(kind) for name, kind in encoding.members.items()}

    def build(self, encoding: Encoding, members: Members) -> Uniqued:
        if (entity := self._built_by_hook(encoding, members)) is not None:
            return entity
        cls = ir.Context.current().class_called(self.dialect, encoding.class_name)
        if not cls or issubclass(cls, ir.Type) != self.is_type:
            error = Diagnostic(f"no loaded definition of dialect '{self.dialect}' is called {encoding.class_name}")
            raise error.note(ir.Context.current().advice_for(self.dialect))
        parameters, arguments, is_ambiguous = _parameters(cls), {}, False
        for member, kind in (encoding.members or {}).items():
            if not (parameter := parameters.get(_key(member))):
                raise Diagnostic(f"the member '{member}' of encoding '{encoding.name}' is no parameter of {cls.NAME}")
            value = members[member]
            if kind == "string" and "StringAttr" in str(parameter.annotation):
                value = ir.StringAttr(value)
            elif kind == "varint" and value >= _WORD // 2:
                value, is_ambiguous = value - _WORD, True
            arguments[parameter.name] = bytes(value) if kind == "blob" else value
        try:
            entity = cast(Uniqued, cls(**arguments))
        except (TypeError, ValueError) as problem:
            raise Diagnostic(f"invalid parameters for {cls.NAME}: {problem}") from None
        if is_ambiguous:  # only the generated parser knows which parameters are unsigned
            return ir.parse_type(str(entity)) if self.is_type else ir.parse_attribute(str(entity))
        return entity

    def _built_by_hook(self, encoding: Encoding, members: Members) -> Uniqued | None:
        context = ir.Context.current()
        context.load_hooks(dialect := context.load_dialect(self.dialect))
        build = dialect.build_from_bytecode if dialect else None
        return build(encoding.name, dict(members)) if build else None

    def split(self, entity: Uniqued) -> tuple[int, Members] | None:
        """The code and the members of the first encoding that loses nothing, if there is one."""
        for code, encoding in enumerate(self.encodings):
            if encoding and encoding.members is not None and encoding.class_name == type(entity).__name__:
                members = dict(_members_of(entity, encoding.members))
                if len(members) == len(encoding.members) and self._rebuilds(entity, encoding, members):
                    return code, members
        return None

    def _rebuilds(self, entity: Uniqued, encoding: Encoding, members: Members) -> bool:
        try:
            return self.build(encoding, members) is entity
        except Diagnostic:
            return False


class _BuiltinEncodings(DialectEncodings):
    def build(self, encoding: Encoding, members: Members) -> Uniqued:
        return builtin.BUILDERS[encoding.name](*members.values())

    def split(self, entity: Uniqued) -> tuple[int, Members] | None:
        splitter = builtin.SPLITTERS.get(type(entity))
        if not splitter or not (parts := splitter(entity)):
            return None
        code = self.codes[parts[0]]
        return code, dict(zip(self.at(code)[1], parts[1:], strict=True))


def dialect_encodings(dialect: str, is_type: bool) -> DialectEncodings:
    tables = ir.Context.current().bytecode_tables(dialect)
    encodings = getattr(tables, "TYPES" if is_type else "ATTRIBUTES", ())
    return (_BuiltinEncodings if dialect == "builtin" else DialectEncodings)(dialect, is_type, encodings)


def _key(name: str) -> str:
    """The same for `sizeInBits` and `size_in_bits`."""
    return name.replace("_", "").lower()


@functools.cache
def _parameters(cls: type) -> dict[str, inspect.Parameter]:
    return {_key(name): parameter for name, parameter in inspect.signature(cls).parameters.items()}


def _members_of(entity: Uniqued, members: Mapping[str, Kind]) -> Iterator[tuple[str, Any]]:
    """Leaves out those that have no value to write."""
    cls: type = type(entity)
    parameters = _parameters(cls)
    for member, kind in members.items():
        if parameter := parameters.get(_key(member)):
            value, word = getattr(entity, parameter.name), kind if isinstance(kind, str) else kind[0]
            if word == "string" and isinstance(value, ir.StringAttr):
                yield member, value.value
            elif value is not None or word.startswith("optional"):
                yield member, value
