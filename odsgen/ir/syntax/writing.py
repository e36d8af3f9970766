"""Writes a whole file: aliases, ops and resources."""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar

from odsgen.diagnostics import ArgumentError, Diagnostic
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.hooks import MissingHook
from odsgen.ir.operation import Operation, ancestors
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.ir.syntax.naming import Names
from odsgen.ir.syntax.printer import Printer
from odsgen.ir.syntax.reading import ExternalResources
from odsgen.ir.syntax.strings import blob_text, keyword_or_string, quote
from odsgen.ir.traits import IsolatedFromAbove
from odsgen.ir.uniqued import Uniqued
from odsgen.ir.verification.verifier import verify

_is_verifying = ContextVar("verifying for the printer", default=False)


def to_text(
    what: Operation | Uniqued,
    generic: bool = False,
    local_scope: bool = False,
    debuginfo: bool = False,
    *,
    assume_verified: bool = False,
    external_resources: ExternalResources | None = None,
    large_elements_limit: int | None = None,
    use_name_loc_as_prefix: bool = False,
) -> str:
    """MLIR's text for an op, type or attribute. IR that does not verify is printed in generic form.

    An op with no parent is printed as a file, with aliases, resources and a last newline, unless `local_scope`.
    A constant that lists more than `large_elements_limit` elements is elided.
    With `use_name_loc_as_prefix`, a value whose location has a name is called after it.
    """
    if isinstance(what, Uniqued):
        printer = Printer()
        printer.large_elements_limit = large_elements_limit
        return printer.aliases.complete(printer.text(what))
    if not isinstance(what, Operation):
        raise ArgumentError(f"expected an op, a type or an attribute, not a {type(what).__name__}")
    is_file = what.parent_block is None and not local_scope
    scope = _naming_scope(what)
    with room_for_ir():
        generic = generic or not (assume_verified or _verifies(scope))
        naming = _naming(use_name_loc_as_prefix)
        printer = Printer(scope, generic=generic, aliases=is_file, debuginfo=debuginfo, naming=naming)
        printer.large_elements_limit = large_elements_limit
        printer.operation(what)
        if is_file:
            printer.write("\n")
        text = printer.finish()
    return text + _metadata(printer, external_resources or {}) if is_file else text


def to_bytecode(
    op: Operation,
    version: int | None = None,
    *,
    assume_verified: bool = False,
    external_resources: ExternalResources | None = None,
) -> bytes:
    """MLIR's bytecode for an op, by default in the latest version. IR that does not verify raises a `Diagnostic`."""
    from odsgen.ir.bytecode.writing import write_bytecode

    with room_for_ir():
        if not assume_verified:
            verify(op)
        return write_bytecode(op, version, external_resources or {})


def printer_within(op: Operation) -> Printer:
    """A printer for any number of the ops and values inside `op`, until the IR changes."""
    scope = op if op.has_trait(IsolatedFromAbove) else _naming_scope(op)
    return Printer(scope, generic=not _verifies(scope), naming=_naming(use_name_loc_as_prefix=False))


def _naming(use_name_loc_as_prefix: bool) -> type[Names]:
    keeps_names = Context.current().keep_value_names
    if not (keeps_names or use_name_loc_as_prefix):
        return Names
    from odsgen.ir.syntax.source_names import KeptAndLocationNames, KeptNames, LocationNames

    if not keeps_names:
        return LocationNames
    return KeptAndLocationNames if use_name_loc_as_prefix else KeptNames


def _naming_scope(op: Operation) -> Operation:
    """The nearest op that holds every value that `op` may use."""
    if op.has_trait(IsolatedFromAbove) and not op.operands and not op.results:
        return op
    scope = op
    for scope in ancestors(op):
        if scope.has_trait(IsolatedFromAbove):
            break
    return scope


def _verifies(op: Operation) -> bool:
    if _is_verifying.get():  # a verifier is printing the op that it complains of
        return False
    token = _is_verifying.set(True)
    try:
        verify(op)
    except MissingHook:
        raise
    except Diagnostic:
        return False
    finally:
        _is_verifying.reset(token)
    return True


def _metadata(printer: Printer, external_resources: ExternalResources) -> str:
    blobs = {
        name: blob_text(resource.alignment, resource.buffer)
        for resource, name in printer.resources.items()
        if resource.buffer is not None
    }
    sections = {"dialect_resources": {"builtin": blobs}, "external_resources": external_resources}
    return f"\n{{-#\n{entries}\n#-}}\n" if (entries := _entries(sections, "  ")) else ""


def _entries(entries: Mapping[str, object], indent: str) -> str:
    """Nested dictionaries, less the empty ones."""
    lines = []
    for key, value in entries.items():
        if isinstance(value, Mapping):
            text = f"{{\n{inner}\n{indent}}}" if (inner := _entries(value, indent + "  ")) else ""
        else:
            text = quote(value) if isinstance(value, str) else str(value).lower()
        if text:
            lines.append(f"{indent}{keyword_or_string(key)}: {text}")
    return ",\n".join(lines)
