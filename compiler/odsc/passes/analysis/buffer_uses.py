"""What is done with a buffer, followed through its views and into callees."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

from ods_dialects import func, memref
from odsc.passes.analysis.aliasing import memrefs_among
from odsgen.ir import BlockArgument, Operation, SymbolTables, Value, traits
from odsgen.ir.effects import own_effects
from odsgen.ir.interfaces import ViewLikeOpInterface

_Aliases = Callable[[Operation, Value, SymbolTables], Iterable[Value]]


def may_be_written(buffer: Value, symbols: SymbolTables) -> bool:
    """Whether anything may write through `buffer`, or through a memref that it reaches."""
    uses = list(_uses(buffer, _aliases_unless_returned, symbols))
    if any(isinstance(user, func.ReturnOp) for user, _ in uses):
        uses = list(_uses(buffer, _may_aliases, symbols))
    return any(_may_write(user, alias, symbols) for user, alias in uses)


def users_unless_escaping(
    buffer: Value, symbols: SymbolTables, harmless: set[Value] | None = None
) -> list[Operation] | None:
    """The calls and accesses that need the contents of a new buffer. None if any op may keep it.

    `harmless` collects the callees' parameters that keep nothing, whose users a later call then leaves out.
    """
    users, reached = [], set()
    for user, alias in _uses(buffer, _must_aliases, symbols, harmless or ()):
        reached.add(alias)
        if _is_view_of(user, alias) or (isinstance(user, memref.DeallocOp) and alias is buffer):
            continue
        if not _callee_parameters(user, symbols) and not _only_accesses(user, alias):
            return None
        users.append(user)
    if harmless is not None:
        harmless.update(alias for alias in reached if isinstance(alias, BlockArgument))
    return users


def _uses(
    buffer: Value, aliases: _Aliases, symbols: SymbolTables, skipped: Container[Value] = ()
) -> Iterator[tuple[Operation, Value]]:
    """Each user of `buffer` or of one of its aliases, with the value that it uses."""
    pending, seen = [buffer], {buffer}
    while pending:
        value = pending.pop()
        for user in value.users:
            yield user, value
            for alias in aliases(user, value, symbols):
                if alias not in seen and alias not in skipped:
                    seen.add(alias)
                    pending.append(alias)


def _must_aliases(user: Operation, value: Value, symbols: SymbolTables) -> list[Value]:
    if _is_view_of(user, value):
        return [user.results[0]]
    return [parameter for parameter, given in _callee_parameters(user, symbols).items() if given is value]


def _may_aliases(user: Operation, value: Value, symbols: SymbolTables) -> list[Value]:
    is_yield = user.has_trait(traits.Terminator) and not user.successors and not isinstance(user, func.ReturnOp)
    holder = user.parent if is_yield and user.parent else user
    blocks = [*user.successors, *(region.entry for region in holder.regions if region.blocks)]
    arguments = (argument for block in blocks for argument in block.arguments)
    return memrefs_among([*_must_aliases(user, value, symbols), *holder.results, *arguments])


def _aliases_unless_returned(user: Operation, value: Value, symbols: SymbolTables) -> list[Value]:
    """The results of a call are other buffers, if no function returns this one."""
    return (_must_aliases if _callee_parameters(user, symbols) else _may_aliases)(user, value, symbols)


def _is_view_of(op: Operation, value: Value) -> bool:
    return isinstance(op, ViewLikeOpInterface) and op.get_view_source() is value


def _callee_parameters(call: Any, symbols: SymbolTables) -> dict[Value, Value]:
    """With what each is given. Empty unless this is a call or a launch, and the body of its callee is known."""
    if isinstance(call, func.CallOp):
        callee, given = symbols.lookup(call, call.callee), call.operands
    elif call.OPERATION_NAME == "gpu.launch_func":  # by name, since most programs never load that dialect
        callee, given = symbols.lookup(call, call.kernel), call.kernel_operands
    else:
        return {}
    if callee is None or callee.OPERATION_NAME not in ("func.func", "gpu.func") or not callee.regions[0].blocks:
        return {}
    return dict(zip(callee.regions[0].entry.arguments, given, strict=False))


def _only_accesses(op: Operation, value: Value) -> bool:
    has_effect = any(effect.value is value for effect in own_effects(op) or ())
    return has_effect and not isinstance(op, memref.DeallocOp) and not memrefs_among(op.results)


def _may_write(op: Operation, value: Value, symbols: SymbolTables) -> bool:
    if op.has_trait(traits.Terminator) or _callee_parameters(op, symbols):
        return False
    if isinstance(op, memref.ExtractAlignedPointerAsIndexOp) or op.DIALECT is None or op.DIALECT.name == "builtin":
        return True  # its address escapes
    effects = own_effects(op)
    is_stored = isinstance(op, memref.StoreOp) and op.value is value
    return effects is None or is_stored or any(kind == "write" and on in (None, value) for kind, on in effects)
