"""The hooks that an op asks for with `hasVerifier` and the like."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.backends.ops.context import OpContext
from odsgen.backends.syntax.writer import syntax_methods
from odsgen.pycode.functions import Function

_ON_CLASS = ["classmethod"]
_FOLDED = "Attribute | Value | Sequence[Attribute | Value] | None"
_BY_FLAG: dict[str, Sequence[Function]] = {
    "hasCustomAssemblyFormat": syntax_methods(),
    "hasVerifier": (Function("verify", ["self", "/"], "None"),),
    "hasRegionVerifier": (Function("verify_regions", ["self", "/"], "None"),),
    "hasFolder": (Function("fold", ["self", "constants: Sequence[Attribute | None]", "/"], _FOLDED),),
    "hasCanonicalizer": (
        Function("canonicalization_patterns", ["cls", "/"], "Iterable[RewritePattern]", decorators=_ON_CLASS),
    ),
    "hasCanonicalizeMethod": (Function("canonicalize", ["self", "rewriter: Rewriter", "/"], "bool"),),
}
_INFER = Function(
    "infer_return_types",
    ["cls", "operands: Sequence[Value]", "attributes: Mapping[str, Attribute]", "regions: Sequence[Region]", "/"],
    "Sequence[Type]",
    decorators=_ON_CLASS,
)
_IS_COMPATIBLE = Function(
    "is_compatible_return_types",
    ["cls", "inferred: Sequence[Type]", "actual: Sequence[Type]", "/"],
    "bool",
    decorators=_ON_CLASS,
)


def stubs(context: OpContext) -> list[Function]:
    op, scope = context.op, context.scope
    for name in ("RewritePattern", "Rewriter"):
        scope.imported("odsgen.ir.rewrite", name, for_annotations=True)
    found = list(_asked_for(context))
    for stub, field, reason in found:
        scope.need(f"{op.class_name}.{stub.name}", reason, op.location_of(field))
    return [stub for stub, _, _ in found]


def _asked_for(context: OpContext) -> Iterator[tuple[Function, str, str]]:
    """Each stub, the field that asks for it, and why."""
    op = context.op
    for flag, functions in _BY_FLAG.items():
        is_overruled = flag == "hasCustomAssemblyFormat" and op.record["assemblyFormat"] is not None
        if op.record.get(flag, 0) and not is_overruled:
            yield from ((function, flag, flag) for function in functions)
    if context.needs_inference_hook:
        yield _INFER, "traits", "InferTypeOpInterface"
        declarations = [trait.get("extraConcreteClassDeclaration", "") for trait in op.traits]
        declarations.append(op.record.get("extraClassDeclaration", ""))
        if any("isCompatibleReturnTypes" in text for text in declarations):
            yield _IS_COMPATIBLE, "traits", "the op declares isCompatibleReturnTypes"
