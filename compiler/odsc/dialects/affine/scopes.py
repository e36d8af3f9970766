"""Which values may be the dimensions and the symbols of a map.

A symbol stays the same throughout the nearest affine scope, such as a function. A dimension may also
depend on the induction variables of affine loops.
"""

from collections.abc import Callable, Sequence

from ods_dialects import affine
from odsc.dialects._utils.static_values import constant_int
from odsgen.ir import Block, Operation, Region, Value, index, traits
from odsgen.ir.effects import is_pure

_DIM_OPS = ("memref.dim", "tensor.dim")


def scope_of(inner: Operation | Value) -> Region | None:
    """The region of the nearest affine scope that holds an op, or the definition of a value."""
    while (block := inner.parent_block) is not None and (parent := block.parent_op) is not None:
        if parent.has_trait(traits.AffineScope):
            return block.parent_region
        inner = parent
    return None


def is_induction_variable(value: Value) -> bool:
    if not isinstance(value.owner, Block):
        return False
    loop = value.owner.parent_op
    return (isinstance(loop, affine.AffineForOp) and value.index == 0) or isinstance(loop, affine.AffineParallelOp)


def is_valid_symbol(value: Value, scope: Region | None) -> bool:
    return _holds_throughout(value, lambda each: _symbol_needs(each, scope))


def is_valid_dim(value: Value, scope: Region | None) -> bool:
    return _holds_throughout(value, lambda each: _dim_needs(each, scope))


def _holds_throughout(value: Value, needs: Callable[[Value], Sequence[Value] | None]) -> bool:
    """`needs` gives the values that must qualify for one to qualify, or None if it cannot."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        if value.type is not index or (needed := needs(value)) is None:
            return False
        pending += [other for other in needed if other not in seen]
        seen.update(needed)
    return True


def _region_of(value: Value) -> Region | None:
    block = value.parent_block
    return None if block is None else block.parent_region


def _is_top_level(value: Value) -> bool:
    region = _region_of(value)
    return region is not None and region.parent_op is not None and region.parent_op.has_trait(traits.AffineScope)


def _is_fixed_in(value: Value, scope: Region | None) -> bool:
    """Whether `value` is defined directly in `scope` or in a region around it."""
    region = _region_of(value)
    while scope is not None and scope is not region:
        op = scope.parent_op
        if op is None or op.parent_block is None or op.has_trait(traits.IsolatedFromAbove):
            return False
        scope = op.parent_block.parent_region
    return scope is not None


def _symbol_needs(value: Value, scope: Region | None) -> Sequence[Value] | None:
    op = value.defining_op
    if _is_fixed_in(value, scope) or (op is not None and op.has_trait(traits.ConstantLike)):
        return ()
    if op is None:
        return None
    if op.OPERATION_NAME in _DIM_OPS:
        return _size_needs(*op.operands)
    return op.operands if not op.regions and is_pure(op) else None


def _size_needs(shaped: Value, dimension: Value) -> Sequence[Value] | None:
    from odsc.dialects.memref.layouts import known_sizes

    if _is_top_level(shaped):
        return ()
    position, sizes = constant_int(dimension), known_sizes(shaped)
    if position is None or sizes is None or not 0 <= position < len(sizes):
        return None
    size = sizes[position]
    return () if isinstance(size, int) else (size,)


def _dim_needs(value: Value, scope: Region | None) -> Sequence[Value] | None:
    if is_induction_variable(value) or _is_fixed_in(value, scope):
        return ()
    if isinstance(value.owner, affine.AffineApplyOp | affine.AffineDelinearizeIndexOp | affine.AffineLinearizeIndexOp):
        return value.owner.operands
    return () if is_valid_symbol(value, scope) else None


def verify_dims_and_symbols(op: Operation, operands: Sequence[Value], num_dims: int) -> None:
    if len(operands) == num_dims and all(map(is_induction_variable, operands)):
        return
    scope = scope_of(op)
    if not all(is_valid_dim(operand, scope) for operand in operands[:num_dims]):
        raise op.op_error("operand cannot be used as a dimension id")
    if not all(is_valid_symbol(operand, scope) for operand in operands[num_dims:]):
        raise op.op_error("operand cannot be used as a symbol")
