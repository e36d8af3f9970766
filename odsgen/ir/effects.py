"""What ops do to memory, and whether they can be dropped or hoisted."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Literal, NamedTuple

from odsgen.ir import traits
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.operation import Operation
from odsgen.ir.values import Value

EffectKind = Literal["allocate", "free", "read", "write"]


class Effect(NamedTuple):
    """An effect in a definition. `on` names the accessor of the operands or results that it touches."""

    kind: EffectKind
    on: str | None = None


class EffectInstance(NamedTuple):
    """An effect of one op. Without a value, it may touch any memory."""

    kind: EffectKind
    value: Value | None = None


class Speculatability(Enum):
    NotSpeculatable = 0
    Speculatable = 1
    RecursivelySpeculatable = 2


def own_effects(op: Operation) -> list[EffectInstance] | None:
    """The effects of `op` without those of the ops inside it. None means that it may do anything."""
    get_effects = getattr(type(op), "get_effects", None)
    if get_effects is not None and is_implemented(get_effects):
        return list(get_effects(op))
    if op.EFFECTS is not None:
        return _instances(op, op.EFFECTS)
    is_known = traits.NoMemoryEffect in op._trait_set or traits.RecursiveMemoryEffects in op._trait_set
    return [] if is_known and get_effects is None else None


def _instances(op: Operation, effects: tuple[Effect, ...]) -> list[EffectInstance]:
    found = []
    for kind, on in effects:
        if on is None:
            found.append(EffectInstance(kind))
        elif (touched := getattr(op, on)) is not None:
            for value in touched if isinstance(touched, (tuple, list)) else (touched,):
                found.append(EffectInstance(kind, value if isinstance(value, Value) else None))
    return found


def _nested(op: Operation) -> Iterator[Operation]:
    return (inner for region in op.regions for block in region.blocks for inner in block)


def effects_of(op: Operation) -> list[EffectInstance] | None:
    """The effects of running `op`, its regions included. None means that it may do anything."""
    effects = own_effects(op)
    if effects is not None and op.regions and op.has_trait(traits.RecursiveMemoryEffects):
        for inner in _nested(op):
            inner_effects = effects_of(inner)
            if inner_effects is None:
                return None
            effects += inner_effects
    return effects


def is_memory_effect_free(op: Operation) -> bool:
    if traits.NoMemoryEffect in op._trait_set and not op.regions:
        return True
    if own_effects(op) != []:
        return False
    return not op.has_trait(traits.RecursiveMemoryEffects) or all(map(is_memory_effect_free, _nested(op)))


def is_speculatable(op: Operation) -> bool:
    """Whether `op` may run where the program would not have run it."""
    if op.has_trait(traits.AlwaysSpeculatable):
        return True
    if op.has_trait(traits.RecursivelySpeculatable):
        return all(map(is_speculatable, _nested(op)))
    ask = getattr(type(op), "get_speculatability", None)
    answer = ask(op) if ask is not None and is_implemented(ask) else Speculatability.NotSpeculatable
    if answer is Speculatability.RecursivelySpeculatable:
        return all(map(is_speculatable, _nested(op)))
    return answer is Speculatability.Speculatable


def is_pure(op: Operation) -> bool:
    return is_speculatable(op) and is_memory_effect_free(op)


def is_trivially_dead(op: Operation) -> bool:
    """Whether erasing `op` changes nothing: its results are unused, and at most it reads or allocates them."""
    for result in op.results:
        if result._users:
            return False
    if traits.Terminator in op._trait_set or "mlir::SymbolOpInterface" in op.INTERFACES:
        return False
    return _leaves_no_trace(op)


def _leaves_no_trace(op: Operation) -> bool:
    effects = own_effects(op)
    if effects is None:
        return False
    for kind, value in effects:
        if kind != "read" and not (value is not None and value.owner is op and ("allocate", value) in effects):
            return False
    return traits.RecursiveMemoryEffects not in op._trait_set or all(map(_leaves_no_trace, _nested(op)))


def always_stays(op_class: type[Operation]) -> bool:
    """Whether the class alone shows that its ops are never dead, which spares asking about each."""
    if op_class.has_trait(traits.Terminator):
        return True
    kinds = {effect.kind for effect in op_class.EFFECTS or ()}
    return "write" in kinds and "allocate" not in kinds and not hasattr(op_class, "get_effects")
