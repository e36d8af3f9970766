"""The base of every interface, and typed views of those that the runtime and the bundled passes call."""

from __future__ import annotations

from collections.abc import Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

from odsgen.ir.loading.hooks import add_member
from odsgen.ir.loading.registry import ATTACHED
from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Attribute, Type

if TYPE_CHECKING:
    from odsgen.ir.blocks import Region
    from odsgen.ir.builtin.attributes import SymbolRefAttr
    from odsgen.ir.symbols import SymbolTables
    from odsgen.ir.values import Value


class _ByName(type):
    """Makes `isinstance` go by name, so that modules generated apart agree."""

    INTERFACE_NAME: str

    def __instancecheck__(cls, instance: object) -> bool:
        return cls.INTERFACE_NAME in getattr(instance, "INTERFACES", ())

    def __subclasscheck__(cls, subclass: type) -> bool:
        return cls.INTERFACE_NAME in getattr(subclass, "INTERFACES", ()) or super().__subclasscheck__(subclass)


class Interface(metaclass=_ByName):
    """A set of methods that a class has if it lists `INTERFACE_NAME` in its `INTERFACES`."""

    INTERFACE_NAME: ClassVar[str] = ""


if TYPE_CHECKING:
    # What passes `isinstance` is itself the op, type or attribute.
    class OpInterface(Interface, Operation): ...

    class TypeInterface(Interface, Type): ...

    class AttrInterface(Interface, Attribute): ...

else:
    OpInterface = TypeInterface = AttrInterface = Interface

# The interfaces that some class was given by hand. Whether a class has one of these is never unknown.
attached_interfaces: set[str] = set()


def attach_interface(cls: type[Operation | Type | Attribute], interface: type[Interface] | str, **methods: Any) -> None:
    """Gives `cls` an interface, by class or C++ name, that its definition does not list."""
    from odsgen.ir.loading.results import checked

    name = interface.removeprefix("::") if isinstance(interface, str) else interface.INTERFACE_NAME
    attached_interfaces.add(name)
    add_member(cls, ATTACHED, name)
    known = (each for each in Interface.__subclasses__() if name == each.INTERFACE_NAME)
    view = next(known, None) if isinstance(interface, str) else interface
    for method, function in methods.items():
        declared = getattr(view, method, None)
        if isinstance(function, FunctionType) and isinstance(declared, FunctionType):
            function = checked(function, f"{cls.__name__}.{method}", declared.__annotations__.get("return", "Any"))
        add_member(cls, method, function)


class SymbolOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::SymbolOpInterface"


class FunctionOpInterface(OpInterface):
    """Its signature is the attribute `function_type`, and its body its first region."""

    INTERFACE_NAME = "mlir::FunctionOpInterface"


class SymbolUserOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::SymbolUserOpInterface"

    def verify_symbol_uses(self, symbols: SymbolTables, /) -> None:
        raise NotImplementedError


class CallOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::CallOpInterface"

    def get_callable_for_callee(self, /) -> SymbolRefAttr | Value:
        raise NotImplementedError

    def get_arg_operands(self, /) -> Sequence[Value]:
        raise NotImplementedError


class CallableOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::CallableOpInterface"

    def get_callable_region(self, /) -> Region | None:
        raise NotImplementedError


class BranchOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::BranchOpInterface"

    def get_successor_operands(self, index: int, /) -> Sequence[Value]:
        raise NotImplementedError


class WeightedBranchOpInterface(OpInterface):
    """Its weights are the attribute `branch_weights`."""

    INTERFACE_NAME = "mlir::WeightedBranchOpInterface"


# Where control goes, and the values that take what is passed there. None stands for the op's own results.
RegionSuccessor = tuple["Region | None", "Sequence[Value]"]
# The fewest and the most times that a region runs each time its op does. None stands for no limit.
InvocationBounds = tuple[int, int | None]


class RegionBranchOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::RegionBranchOpInterface"

    def get_successor_regions(self, point: Operation, regions: list[RegionSuccessor], /) -> None:
        """Adds to `regions` where control may go from `point`: this op, or a terminator of one of its regions."""
        raise NotImplementedError


class LoopLikeOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::LoopLikeOpInterface"

    def get_loop_regions(self, /) -> Sequence[Region]:
        raise NotImplementedError


class ViewLikeOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::ViewLikeOpInterface"

    def get_view_source(self, /) -> Value:
        raise NotImplementedError


class OffsetSizeAndStrideOpInterface(OpInterface):
    """In a static list, each DYNAMIC stands for the next operand of the list of that name."""

    INTERFACE_NAME = "mlir::OffsetSizeAndStrideOpInterface"

    offsets: Sequence[Value]
    sizes: Sequence[Value]
    strides: Sequence[Value]
    static_offsets: Sequence[int]
    static_sizes: Sequence[int]
    static_strides: Sequence[int]

    def get_array_attr_max_ranks(self, /) -> Sequence[int]:
        """How many offsets, sizes and strides the op must have."""
        raise NotImplementedError


class DestinationStyleOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::DestinationStyleOpInterface"

    def get_dps_inits_mutable(self, /) -> Sequence[Value]:
        """The operands that the op writes into. Each tensor among them is tied to the next tensor result."""
        raise NotImplementedError


class CastOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::CastOpInterface"

    @classmethod
    def are_cast_compatible(cls, inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
        raise NotImplementedError


class InferTypeOpInterface(OpInterface):
    INTERFACE_NAME = "mlir::InferTypeOpInterface"

    @classmethod
    def infer_return_types(
        cls, operands: Sequence[Value], attributes: dict[str, Attribute], regions: Sequence[Region], /
    ) -> Sequence[Type]:
        raise NotImplementedError
