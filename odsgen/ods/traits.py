"""An op's list of traits, flattened, and the memory effects that it states."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ods.cpp_names import qualify
from odsgen.ods.references import reachable
from odsgen.tablegen import Record

_PARAMETRIC = re.compile(r"([\w:]+)<(.*)>(?:::Impl)?", re.DOTALL)
_MEMORY_EFFECT = "mlir::MemoryEffects::"


class NativeTrait(NamedTuple):
    """A trait that C++ implements: `mlir::OpTrait::HasParent` with the parameters `("FuncOp",)`."""

    cpp_name: str
    parameters: tuple[str, ...]


def flatten_traits(owner: Record, field: str = "traits") -> list[Record]:
    """Each trait once, with every `TraitList` replaced by its members."""
    traits = reachable(_listed(owner, field), lambda trait: _listed(trait, "traits") if trait.is_a("TraitList") else ())
    return [trait for trait in traits if not trait.is_a("TraitList")]


def _listed(owner: Record, field: str) -> list[Record]:
    traits = list(owner.get(field, ()))
    if None in traits:
        raise Diagnostic("a list of traits cannot hold '?'", owner.location)
    return traits


def check_trait_order(op: Record, traits: list[Record]) -> None:
    seen: set[Record] = set()
    for trait in traits:
        seen.add(trait)
        for needed in flatten_traits(trait, "dependentTraits"):
            if needed not in seen:
                names = [each.get("trait") or each.name for each in (trait, needed)]
                raise Diagnostic(f"{names[0]} requires {names[1]} to precede it in traits list", op.location)


def native_trait(trait: Record) -> NativeTrait | None:
    if trait.is_a("GenInternalTrait"):
        return NativeTrait(qualify(trait.required("trait")), ())
    if not trait.is_a("NativeTrait") or trait.is_a("InterfaceTrait"):
        return None
    spelling = trait.required("trait")
    name, parameters = found.groups() if (found := _PARAMETRIC.fullmatch(spelling)) else (spelling, "")
    cpp_name = qualify(trait["cppNamespace"], name)
    return NativeTrait(cpp_name, tuple(filter(None, map(str.strip, parameters.split(",")))))


def memory_effects(decorators: Iterable[Record]) -> list[str]:
    """The kinds (`read`, `write`...) of the memory effects among some decorators."""
    names = [qualify(decorator["effect"]) for decorator in decorators if decorator.is_a("SideEffect")]
    return [name.removeprefix(_MEMORY_EFFECT).lower() for name in names if name.startswith(_MEMORY_EFFECT)]
