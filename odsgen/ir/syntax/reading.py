"""Reads a whole file: aliases, ops and resources."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from odsgen.diagnostics import ArgumentError, Diagnostic, Source
from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.locations import FileLineColLoc
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.unregistered import unregistered_op_class
from odsgen.ir.operation import Operation
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.ir.syntax.parser import Parser
from odsgen.ir.syntax.strings import hex_bytes
from odsgen.ir.uniqued import Attribute, Type
from odsgen.ir.verification import verifier

_Entity = TypeVar("_Entity")
_MODULE = "builtin.module"
_BYTECODE = re.compile("ML[\udcef\xef\ufffd]R")

ExternalResources = dict[str, dict[str, str | bool]]
"""The entries of `external_resources`, by the name of the tool that each group is for."""


class File(NamedTuple):
    """What a file holds. External resources belong to no op; a tool passes them on."""

    module: Operation
    external_resources: ExternalResources


def parse_module(text: str | bytes | Source, *, verify: bool = True) -> Operation:
    """The module that some text or bytecode is, or a new one around its ops. Bad input raises a `Diagnostic`."""
    return parse_file(_as_source(text), verify=verify).module


def parse_type(text: str) -> Type:
    return _parse_all(text, Parser.type)


def parse_attribute(text: str, type: Type | None = None) -> Attribute:
    """An attribute. If it has a type and `type` is given, the text leaves that out."""
    return _parse_all(text, lambda parser: parser.attribute(type))


def parse_file(
    source: Source, start: int = 0, end: int | None = None, *, verify: bool = True, implicit_module: bool = True
) -> File:
    """Reads `source.text[start:end]`, so that messages about one part of a file have its true lines."""
    if source.bytecode is None and _BYTECODE.match(source.text, start):
        raise Diagnostic("this is MLIR bytecode that was decoded as text; pass its bytes", source.name)
    with room_for_ir():
        if source.bytecode is None:
            body, external_resources = _read_text(_parser_class()(source, start, end))
        else:
            from odsgen.ir.bytecode.reading import read_bytecode

            body, external_resources = read_bytecode(source.name, source.bytecode)
        file = File(_as_module(source, body) if implicit_module else _only_op(source, body), external_resources)
        if verify:
            verifier.verify(file.module)
    return file


def _parser_class() -> type[Parser]:
    if not Context.current().keep_value_names:
        return Parser
    from odsgen.ir.syntax.source_names import NameKeepingParser

    return NameKeepingParser


def _read_text(parser: Parser) -> tuple[Block, ExternalResources]:
    body = Block()
    external_resources: ExternalResources = {}
    while not parser.at_end:
        if parser.text[parser.pos] in "#!":
            parser.define_alias()
        elif parser.accept("{-#"):
            parser.until("#-}", lambda: _metadata_section(parser, external_resources))
        else:
            parser.operation(body)
    parser.scopes.finish()
    parser.resolve_locations()
    return body, external_resources


def _only_op(source: Source, body: Block) -> Operation:
    if len(ops := body.operations) != 1:
        raise Diagnostic(f"source must contain a single top-level operation, found: {len(ops)}", f"{source.name}:0:0")
    return ops[0].detach()


def _as_module(source: Source, body: Block) -> Operation:
    only = body.first_op
    if only is not None and only is body.last_op and only.OPERATION_NAME == _MODULE:
        return only.detach()
    module = (Context.current().op_class(_MODULE) or unregistered_op_class(_MODULE)).create(regions=[Region([body])])
    module.location = FileLineColLoc(source.name, 0, 0)
    return module


def _as_source(text: str | bytes | Source) -> Source:
    if isinstance(text, bytes):
        return Source.from_bytes("<bytes>", text)
    if not isinstance(text, str | Source):
        raise ArgumentError(f"expected MLIR's text or bytecode, not a {type(text).__name__}")
    return Source("<string>", text) if isinstance(text, str) else text


def _parse_all(text: str, parse: Callable[[Parser], _Entity]) -> _Entity:
    with room_for_ir():
        parser = Parser(_as_source(text))
        entity = parse(parser)
    if not parser.at_end:
        raise parser.syntax_error(f"found trailing characters: '{text[parser.pos :]}'")
    return entity


def _metadata_section(parser: Parser, external_resources: ExternalResources) -> None:
    at = parser.pos
    section = _key(parser, "expected identifier key in file metadata dictionary")
    if section not in ("dialect_resources", "external_resources"):
        raise parser.syntax_error(f"unknown key '{section}' in file metadata dictionary", at)

    def group() -> None:
        at, name = parser.pos, _key(parser, "expected identifier key for 'resource' entry")
        if section == "external_resources":
            entries = external_resources.setdefault(name, {})
            _braced(parser, lambda: entries.update([_external_resource(parser)]))
        elif name == "builtin":
            _braced(parser, lambda: _builtin_resource(parser))
        elif parser.context.load_dialect(name):
            raise parser.syntax_error(f"unexpected 'resource' section for dialect '{name}'", at)
        else:
            raise parser.syntax_error(f"dialect '{name}' is unknown", at)

    _braced(parser, group)


def _braced(parser: Parser, entry: Callable[[], None]) -> None:
    parser.expect("{")
    parser.until("}", entry)


def _key(parser: Parser, message: str) -> str:
    if (key := parser.accept_keyword_or_string()) is None:
        raise parser.syntax_error(message)
    parser.expect(":")
    return key


def _external_resource(parser: Parser) -> tuple[str, str | bool]:
    key = _key(parser, "expected identifier key for 'external_resources' entry")
    truth = parser.accept_keyword(("true", "false"))
    return key, truth == "true" if truth else parser.string()


def _builtin_resource(parser: Parser) -> None:
    key = _key(parser, "expected identifier key for 'resource' entry")
    at, blob = parser.pos, hex_bytes(parser.accept_string() or "")
    problem = f"expected hex string blob for key '{key}'"
    if blob is None:
        raise parser.syntax_error(problem, at)
    if len(blob) < 4:
        raise parser.syntax_error(f"{problem} to encode alignment in first 4 bytes", at)
    alignment = int.from_bytes(blob[:4], "little")
    if alignment.bit_count() > 1:
        problem += f" to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
        raise parser.syntax_error(problem, at)
    resource = parser.resource(key)
    resource.data, resource.alignment = blob[4:], alignment
