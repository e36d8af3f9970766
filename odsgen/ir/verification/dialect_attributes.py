"""Lets each dialect verify the attributes that have its name as their prefix, on whatever op they stand."""

from __future__ import annotations

from collections.abc import Mapping

from odsgen.ir.loading.context import Context
from odsgen.ir.loading.hooks import hook_name, is_implemented, report_unchecked
from odsgen.ir.operation import Operation
from odsgen.ir.origins import location_of_op
from odsgen.ir.uniqued import Attribute


def verify_dialect_attributes(hook: str, op: Operation, attributes: Mapping[str, Attribute], *position: int) -> None:
    """`position` is that of a region and of its argument or result, for the hooks that take them."""
    for name in sorted(name for name in attributes if "." in name):
        dialect = Context.current().load_dialect(name.partition(".")[0])
        if dialect is None or (verify := next(dialect.functions_named(hook, with_overloads=False), None)) is None:
            continue
        if is_implemented(verify):
            verify(op, *position, name, attributes[name])
        else:
            report_unchecked(hook_name(verify), location_of_op(op))
