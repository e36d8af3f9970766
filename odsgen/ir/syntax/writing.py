"""Writes a whole file: aliases, ops and resources."""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar

from odsgen.diagnostics import Diagnostic
from odsgen.ir.hooks import MissingHook
from odsgen.ir.operation import Operation, ancestors
from odsgen.ir.syntax.limits import room_for_ir
from odsgen.ir.syntax.printer import Printer
from odsgen.ir.syntax.reading import ExternalResources
from odsgen.ir.syntax.strings import keyword_or_string, quote
from odsgen.ir.traits import IsolatedFromAbove
from odsgen.ir.uniqued import Uniqued
from odsgen.ir.verifier import verify

_is_verifying = ContextVar("verifying for the printer", default=False)


def to_text(
    what: Operation | Uniqued,
    generic: bool = False,
    local_scope: bool = False,
    debuginfo: bool = False,
    *,
    assume_verified: bool = False,
    external_resources: ExternalResources | None = None,
) -> str:
    """MLIR's text for an op, type or attribute. IR that does not verify is printed in generic form.

    An op with no parent is printed as a file, with aliases, resources and a last newline, unless `local_scope`.
    """
    if isinstance(what, Uniqued):
        printer = Printer()
        return printer.aliases.complete(printer.text(what))
    is_file = what.parent_block is None and not local_scope
    scope = _naming_scope(what)
    with room_for_ir():
        generic = generic or not (assume_verified or _verifies(scope))
        printer = Printer(scope, generic=generic, aliases=is_file, debuginfo=debuginfo)
        printer.operation(what)
        printer.write("\n" if is_file else "")
        text = printer.finish()
    return text + _metadata(printer, external_resources or {}) if is_file else text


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
        name: f"0x{(resource.alignment.to_bytes(4, 'little') + resource.data).hex().upper()}"
        for resource, name in printer.resources.items()
        if resource.data is not None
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
