"""One example of each op, type and attribute, taken from the instances that its constraints allow."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from inspect import cleandoc, getsource
from itertools import islice
from typing import NamedTuple

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.installation import PACKAGE, is_importable
from odsgen.instances.ops import ATTEMPTS, OpInstances, first_op, wrapper_text
from odsgen.instances.samples import NoInstance, Samples, is_printable
from odsgen.instances.sandbox import Sandbox
from odsgen.ir import traits
from odsgen.ods.ops import Op
from odsgen.ods.typedefs import Definition

_VERIFIERS = ("verify", "verify_regions", "verify_symbol_uses")
_CANDIDATES = 24
_ATTEMPTS_WITH_REGIONS = 40  # a hook that refuses an op's empty body does so whatever the types


class Example(NamedTuple):
    text: str
    is_verified: bool


class Examples:
    """Where the installed dialect is this very one, its hooks verify and print the examples."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.samples = Samples(sandbox)

    @cached_property
    def _installed(self) -> ir.Context | None:
        live, name = self.sandbox.own, self.sandbox.own.dialect.name
        module = import_module(f"{PACKAGE}.{name}") if is_importable(name) else None
        # One that `odsgen.load` made has no file, and no hooks that are installed.
        is_same = module is not None and hasattr(module, "__file__") and getsource(module) == live.source
        return ir.Context(allow_unregistered=True) if is_same else None

    def of_entity(self, definition: Definition) -> Example | None:
        with self.sandbox.entered():
            for entity in filter(is_printable, self.samples.entities(definition)):
                with suppress(Diagnostic), self._installed or self.sandbox.context:
                    parsed = (ir.parse_type if definition.is_type else ir.parse_attribute)(str(entity))
                    return Example(str(parsed), ir.is_implemented(parsed.verify))
        return None

    def of_op(self, op: Op) -> Example | None:
        with self.sandbox.entered():
            try:
                attempts = _ATTEMPTS_WITH_REGIONS if op.regions and self._installed else ATTEMPTS
                found = OpInstances(op, self.samples, self._with_hooks, with_note=False, attempts=attempts)
                instances = list(islice(found, _CANDIDATES))
            except NoInstance:
                return None
            for instance in sorted(instances, key=lambda each: _plainness(op, each)):
                with suppress(ir.MissingHook):
                    if example := self._printed(self._with_hooks(instance)):
                        return example
        return None

    def _with_hooks(self, instance: ir.Operation) -> ir.Operation:
        """Raises a `Diagnostic` where a hook refuses the instance."""
        if self._installed is None:
            return instance
        text = wrapper_text(instance, generic=True)
        with self._installed:
            op = first_op(ir.parse_module(text, verify=False))
            if not _needs_surroundings(op):
                ir.verify(op)
        return op

    def _printed(self, op: ir.Operation) -> Example | None:
        """None for an instance so odd that the op's own syntax cannot express it."""
        with self._installed or self.sandbox.context:
            hooks = filter(None, (getattr(op, name, None) for name in _VERIFIERS))
            is_verified = all(ir.is_implemented(hook) and not _needs_surroundings(op) for hook in hooks)
            text = ir.to_text(op, local_scope=True, assume_verified=True)
        if self._installed and type(op).print is not ir.Operation.print and f'"{op.OPERATION_NAME}"(' in text:
            return None
        body = re.sub(r'(?m)^(\s*)"ext\.end"\(\) : \(\) -> \(\)$', r"\1...", text)
        return Example(cleandoc("\n" + body), is_verified)


def _needs_surroundings(op: ir.Operation) -> bool:
    """An example stands alone, with no parent and none of the symbols that it names."""
    return op.has_trait(traits.HasParent) or op.has_trait(traits.HasAncestor) or hasattr(op, "verify_symbol_uses")


def _plainness(op: Op, instance: ir.Operation) -> tuple[int, int]:
    """Lists that are not empty show best how an op is written; then, the less the better."""
    empty_lists = [part for part in op.parts if part.is_variadic and not getattr(instance, part.accessor)]
    return len(empty_lists), len(instance.operands) + len(instance.results) + len(instance.attributes)
