"""The native traits, under the names that `.td` files give them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from odsgen.ir.verification import structure_checks as structure
from odsgen.ir.verification import type_checks as types

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation

Check = Callable[["Operation"], None]


class Trait:
    """A property of an op class, with the checks that come with it.

    `structure` runs before the op's constraints, `check` after them, and `regions` once the ops inside are verified.
    """

    def __init__(
        self,
        name: str,
        *implied: Trait,
        structure: Check | None = None,
        check: Check | None = None,
        regions: Check | None = None,
    ) -> None:
        self.name = name
        self.implied = implied
        self.structure = structure
        self.check = check
        self.regions = regions

    def expand(self) -> list[Trait]:
        """The traits that this one implies, then itself."""
        return [*(part for trait in self.implied for part in trait.expand()), self]

    def __repr__(self) -> str:
        return f"<trait {self.name}>"


class Marker(Trait):
    """A native trait that odsgen knows by name alone. Markers of one name are equal."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Marker) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


class HasParent(Trait):
    """The op stands directly in one of the named ops."""

    def __init__(self, *parents: str) -> None:
        super().__init__("HasParent", structure=lambda op: structure.has_parent(op, parents))
        self.parents = parents


class HasAncestor(Trait):
    """The op stands at any depth inside one of the named ops."""

    def __init__(self, *ancestors: str) -> None:
        super().__init__("HasAncestor", structure=lambda op: structure.has_ancestor(op, ancestors))
        self.ancestors = ancestors


class SingleBlockImplicitTerminator(Trait):
    """Each region is one block, whose terminator the custom form may leave out."""

    def __init__(self, terminator: str) -> None:
        check = partial(structure.ends_with, terminator=terminator)
        super().__init__("SingleBlockImplicitTerminator", SingleBlock, regions=check)
        self.terminator = terminator


def implicit_terminator(op_class: type[Operation]) -> str | None:
    """The name of the terminator that the custom form of `op_class` leaves out."""
    names = (trait.terminator for trait in op_class.TRAITS if isinstance(trait, SingleBlockImplicitTerminator))
    return next(names, None)


AffineScope = Trait("AffineScope")
AutomaticAllocationScope = Trait("AutomaticAllocationScope", check=structure.has_regions)
AttrSizedOperandSegments = Trait("AttrSizedOperandSegments", structure=structure.operand_segments)
AttrSizedResultSegments = Trait("AttrSizedResultSegments", structure=structure.result_segments)
Commutative = Trait("Commutative")
ConstantLike = Trait("ConstantLike")
HasOnlyGraphRegion = Trait("HasOnlyGraphRegion")
Idempotent = Trait("Idempotent")
Involution = Trait("Involution")
IsolatedFromAbove = Trait("IsolatedFromAbove")  # checked along with dominance
MemRefsNormalizable = Trait("MemRefsNormalizable")
NoRegionArguments = Trait("NoRegionArguments", structure=structure.no_region_arguments)
NoTerminator = Trait("NoTerminator")
SingleBlock = Trait("SingleBlock", structure=lambda op: structure.single_block(op, op.has_trait(NoTerminator)))
SymbolTable = Trait("SymbolTable", regions=structure.symbol_table)
Terminator = Trait("Terminator", check=structure.is_last)
ReturnLike = Trait("ReturnLike")
TokenConsumerTrait = Trait("TokenConsumerTrait")
TokenProducerTrait = Trait("TokenProducerTrait")

Elementwise = Trait("Elementwise", check=types.elementwise)
Scalarizable = Trait("Scalarizable")
Vectorizable = Trait("Vectorizable")
Tensorizable = Trait("Tensorizable")
ElementwiseMappable = Trait("ElementwiseMappable", Elementwise, Scalarizable, Vectorizable, Tensorizable)
ResultsAreFloatLike = Trait("ResultsAreFloatLike", check=types.float_results)
ResultsBroadcastableShape = Trait("ResultsBroadcastableShape", check=types.broadcastable)
SameOperandsAndResultElementType = Trait("SameOperandsAndResultElementType", check=types.same_element_type)
SameOperandsAndResultRank = Trait("SameOperandsAndResultRank", check=types.same_rank)
SameOperandsAndResultShape = Trait("SameOperandsAndResultShape", check=types.same_shape)
SameOperandsAndResultType = Trait("SameOperandsAndResultType", check=types.same_type)
SameOperandsElementType = Trait("SameOperandsElementType", check=types.same_operand_element_type)
SameOperandsShape = Trait("SameOperandsShape", check=types.same_operand_shape)
SameTypeOperands = Trait("SameTypeOperands", check=types.same_operand_type)

AlwaysSpeculatable = Trait("AlwaysSpeculatable")
RecursivelySpeculatable = Trait("RecursivelySpeculatable")
NoMemoryEffect = Trait("NoMemoryEffect")
RecursiveMemoryEffects = Trait("RecursiveMemoryEffects")
Pure = Trait("Pure", AlwaysSpeculatable, NoMemoryEffect)

_CPP_SPELLINGS = {
    Commutative: "IsCommutative",
    Idempotent: "IsIdempotent",
    Involution: "IsInvolution",
    IsolatedFromAbove: "IsIsolatedFromAbove",
    Terminator: "IsTerminator",
    AlwaysSpeculatable: "AlwaysSpeculatableImplTrait",
    RecursivelySpeculatable: "RecursivelySpeculatableImplTrait",
    RecursiveMemoryEffects: "HasRecursiveMemoryEffects",
}

# From the `trait` field of a NativeOpTrait to the trait that stands for it here.
BY_CPP_NAME = {_CPP_SPELLINGS.get(it, it.name): it for it in list(globals().values()) if type(it) is Trait}
