"""Which memrefs may share memory."""

from __future__ import annotations

from collections.abc import Iterable

from ods_dialects import func, memref
from odsgen.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    BaseMemRefType,
    BlockArgument,
    DictionaryAttr,
    MemRefType,
    Operation,
    SymbolTables,
    UnitAttr,
    Value,
)
from odsgen.ir.effects import EffectInstance, own_effects
from odsgen.ir.interfaces import FunctionOpInterface, ViewLikeOpInterface
from odsgen.ir.syntax.functions import attribute_dictionaries

_NOALIAS = "llvm.noalias"


def memrefs_among(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, BaseMemRefType)]


def underlying(buffer: Value) -> Value:
    """The memref of which `buffer` is a view, or `buffer` itself."""
    while isinstance(op := buffer.defining_op, ViewLikeOpInterface):
        buffer = op.get_view_source()
    return buffer


def uncast(buffer: Value) -> Value:
    while isinstance(buffer.owner, memref.CastOp):
        buffer = buffer.owner.source
    return buffer


def is_fresh(buffer: Value) -> bool:
    op = buffer.defining_op
    return op is not None and EffectInstance("allocate", buffer) in (own_effects(op) or ())


def _function_of(buffer: Value) -> Operation | None:
    """The function of which `buffer` is a parameter."""
    if isinstance(buffer, BlockArgument) and isinstance(function := buffer.owner.parent_op, FunctionOpInterface):
        return function if function.regions[0].entry is buffer.owner else None
    return None


def argument_attribute(function: Operation, number: int, name: str) -> Attribute | None:
    dictionaries = function.attributes.get("arg_attrs")
    found = dictionaries[number] if isinstance(dictionaries, ArrayAttr) else None
    return found.get(name) if isinstance(found, DictionaryAttr) else None


def is_unshared_parameter(buffer: Value) -> bool:
    function = _function_of(buffer)
    return function is not None and argument_attribute(function, buffer.index, _NOALIAS) is not None


def mark_disjoint(function: func.FuncOp) -> None:
    inputs = function.function_type.inputs
    function.attributes["arg_attrs"] = ArrayAttr(
        DictionaryAttr({**old, _NOALIAS: UnitAttr()} if isinstance(type, MemRefType) else old)
        for type, old in zip(inputs, attribute_dictionaries(function, "arg_attrs", len(inputs)), strict=True)
    )


def _global_name(buffer: Value) -> str | None:
    op = buffer.defining_op
    return op.name if isinstance(op, memref.GetGlobalOp) else None


def may_alias(first: Value, second: Value) -> bool:
    """Parameters may overlap unless one is marked `llvm.noalias`."""
    roots = underlying(first), underlying(second)
    if roots[0] is roots[1]:
        return True
    if not all(is_fresh(root) or _function_of(root) or _global_name(root) for root in roots):
        return True
    if any(is_fresh(root) or is_unshared_parameter(root) for root in roots):
        return False
    names = [_global_name(root) for root in roots]
    return None in names or names[0] == names[1]


def are_disjoint(values: Iterable[Value]) -> bool:
    """Whether each memref among `values` is known to lie in a buffer that nothing else can reach."""
    buffers = [buffer for buffer in map(underlying, memrefs_among(values)) if not _is_constant(buffer)]
    return len(set(buffers)) == len(buffers) and all(is_fresh(each) or is_unshared_parameter(each) for each in buffers)


def _is_constant(value: Value) -> bool:
    op = value.defining_op
    return isinstance(op, memref.GetGlobalOp) and getattr(SymbolTables().lookup(op, op.name), "constant", False)


def has_distinct_elements(buffer: Value) -> bool:
    """Whether different subscripts of `buffer` always mean different memory."""
    type, op = buffer.type, buffer.defining_op
    if not isinstance(type, MemRefType):
        return False
    if type.has_identity_layout:
        return True
    if isinstance(op, memref.SubViewOp) and not {0, DYNAMIC} & set(op.static_strides):
        return has_distinct_elements(op.source)
    if isinstance(op, memref.CollapseShapeOp):
        return has_distinct_elements(op.src)
    strides, _ = type.strides_and_offset() or ((DYNAMIC,), 0)
    if DYNAMIC in strides:
        return False
    span = 1
    for stride, size in sorted(zip(map(abs, strides), type.shape, strict=True)):
        if size != 1 and stride < span:
            return False
        span += stride * (2**63 if size == DYNAMIC else size - 1)
    return True
