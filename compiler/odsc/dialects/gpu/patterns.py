"""gpu's canonicalization patterns."""

from ods_dialects import arith, gpu, memref
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.gpu.launches import launch_levels
from odsgen.ir import DYNAMIC, IntegerAttr, MemRefType, Operation, Value, index
from odsgen.ir.effects import EffectInstance, EffectKind, own_effects
from odsgen.ir.rewrite import Rewriter

PATTERNS = Patterns()


@PATTERNS.on(gpu.LaunchOp)
def fold_only_ids(op: gpu.LaunchOp, rewriter: Rewriter) -> bool:
    """Along a dimension of size 1, the id is 0."""
    levels = launch_levels(op).values() if op.body.blocks else ()
    pairs = (pair for level in levels for pair in zip(level.ids, level.size_operands, strict=True))
    ids = [id for id, size in pairs if id.use_count and constant_int(size) == 1]
    if ids:
        zero = arith.ConstantOp(IntegerAttr(index, 0))
        zero.move_before(op.body.entry.operations[0])
        for id in ids:
            rewriter.replace_uses(id, zero.result)
    return bool(ids)


@PATTERNS.on(gpu.BarrierOp)
def erase_repeated_barrier(op: gpu.BarrierOp, rewriter: Rewriter) -> bool:
    if not isinstance(op.next_op, gpu.BarrierOp):
        return False
    rewriter.erase(op)
    return True


@PATTERNS.on(gpu.WaitOp)
def drop_ready_tokens(op: gpu.WaitOp, rewriter: Rewriter) -> bool:
    pending = [token for token in op.operands if not isinstance(token.owner, gpu.WaitOp) or token.owner.operands]
    if len(pending) == len(op.operands):
        return False
    op.set_operands(pending)
    return True


@PATTERNS.on(gpu.WaitOp)
def erase_idle_wait(op: gpu.WaitOp, rewriter: Rewriter) -> bool:
    if len(op.operands) == len(op.results):
        rewriter.replace(op, op.operands)
    elif op.async_token is not None and not op.async_token.use_count:
        rewriter.erase(op)
    else:
        return False
    return True


@PATTERNS.on(gpu.AllocOp)
def fold_dims_of_allocation(op: gpu.AllocOp, rewriter: Rewriter) -> bool:
    type = op.memref.type
    assert isinstance(type, MemRefType)
    dims = [dim for dim, size in enumerate(type.shape) if size == DYNAMIC]
    sizes: dict[int | None, Value] = dict(zip(dims, op.dynamic_sizes, strict=True))
    known = [user for user in op.memref.users if isinstance(user, memref.DimOp) and constant_int(user.index) in sizes]
    for user in known:
        rewriter.replace(user, sizes[constant_int(user.index)])
    return bool(known)


def _only(op: Operation | None, kind: EffectKind, buffer: Value) -> bool:
    return op is not None and own_effects(op) == [EffectInstance(kind, buffer)]


@PATTERNS.on(gpu.MemcpyOp)
def erase_unread_copy(op: gpu.MemcpyOp, rewriter: Rewriter) -> bool:
    """Its target is a new buffer that is only freed."""
    is_unread = all(user is op or _only(user, "free", op.dst) for user in op.dst.users)
    if not (is_unread and _only(op.dst.defining_op, "allocate", op.dst)):
        return False
    if len(op.async_dependencies) != len(op.results):
        return False
    rewriter.replace(op, op.async_dependencies)
    return True
