"""What the predicates, builder calls and defaults of a `.td` file call, once translated from C++."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import pairwise
from operator import attrgetter
from typing import Any, NoReturn, TypeGuard, TypeVar, TypeVarTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.attributes import DenseArrayAttr, FloatAttr, IntegerAttr, OpaqueAttr, StringAttr, SymbolRefAttr
from odsgen.ir.builtin.elements import DenseElementsAttr, DenseStringElementsAttr, ElementsAttr
from odsgen.ir.builtin.shaped import BaseMemRefType, ShapedType, TensorType, VectorType
from odsgen.ir.builtin.types import FloatType, IndexType, IntegerType, OpaqueType, Signedness, f32
from odsgen.ir.interfaces import attached_interfaces
from odsgen.ir.loading.context import FOUND_MARK, Context
from odsgen.ir.loading.hooks import MissingHook
from odsgen.ir.shapes import broadcast_shapes
from odsgen.ir.shapes import have_compatible_shapes as have_compatible_shapes
from odsgen.ir.syntax.opaque import class_of_opaque, may_be_a, missing_parser
from odsgen.ir.uniqued import Attribute, Type, Uniqued
from odsgen.ir.values import Value
from odsgen.ir.verification.unknowns import Mismatch, Questions
from odsgen.ir.verification.unknowns import certainly as certainly
from odsgen.ir.verification.unknowns import compute as compute
from odsgen.ir.verification.unknowns import evaluate as evaluate
from odsgen.ir.verification.unknowns import possibly as possibly
from odsgen.ir.verification.unknowns import present as present

_T = TypeVar("_T")
_Uniqued = TypeVar("_Uniqued", bound=Uniqued)
_Arguments = TypeVarTuple("_Arguments")


def succeeded(result: object) -> bool:
    """A hook gives None or False for failure, so that 0 can be a result."""
    return result is not None and result is not False


def cast(entity: object, cls: type[_T]) -> _T:
    if isinstance(entity, cls):
        return entity
    if not issubclass(cls, Uniqued) or cls.DIALECT is None:
        _require_parameters(entity, cls)
        raise Mismatch(f"expected {cls.__name__}, but got '{entity}'")
    result: _T = as_a(entity, cls.NAME)
    return result


def as_a(entity: object, name: str) -> Any:
    """`entity`, if it is the dialect's type or attribute called `name`."""
    if not is_a(entity, name):
        raise Mismatch(f"expected '{name}', but got '{entity}'")
    _require_parameters(entity, Uniqued)
    return entity


def _require_parameters(entity: object, base: type) -> None:
    """Raises `MissingHook` for an instance of `base` whose body is kept as text."""
    if isinstance(entity, OpaqueType | OpaqueAttr) and (cls := class_of_opaque(entity)) and issubclass(cls, base):
        raise MissingHook(f"{entity.dialect}.{cls.__name__}.parse")


def is_a(entity: object, name: str) -> bool:
    """Whether `entity` is the dialect's type or attribute called `name`, even if its body is kept as text."""
    if isinstance(entity, OpaqueType | OpaqueAttr) and may_be_a(entity, name):
        raise MissingHook(str(missing_parser(entity)))
    return isinstance(entity, Uniqued) and _name_of(entity) == name


def _name_of(entity: Uniqued) -> str:
    return (_class_of(entity) or entity).NAME


def _class_of(entity: Uniqued) -> type[Uniqued] | None:
    return class_of_opaque(entity) if isinstance(entity, OpaqueType | OpaqueAttr) else type(entity)


def type_class(name: str) -> Any:
    """Another dialect's type."""
    return Context.current().type_class(name) or _refuse_unloaded("type", name)


def attribute_class(name: str) -> Any:
    """Another dialect's attribute."""
    return Context.current().attribute_class(name) or _refuse_unloaded("attribute", name)


def _refuse_unloaded(kind: str, name: str) -> NoReturn:
    raise Diagnostic(f"the {kind} '{name}' is needed, but its dialect is not loaded; pass its .td file to --defs")


def class_named(name: str) -> Any:
    """The class that `dialect.ClassName` means, if some loaded file defines it."""
    dialect_name, _, class_name = name.partition(".")
    dialect = Context.current().load_dialect(dialect_name)
    classes = [*dialect.types.values(), *dialect.attributes.values()] if dialect else []
    return next((cls for cls in classes if cls.__name__ == class_name), None)


# A file may name a class that it does not include. These use it if it is loaded, and otherwise a hook.


def is_instance(name: str, hook: Callable[[_Uniqued], bool], entity: _Uniqued) -> bool:
    cls = class_named(name)
    return is_a(entity, cls.NAME) if cls else hook(entity)


def parameter(name: str, hook: Callable[[_Uniqued], _T], entity: _Uniqued) -> _T:
    return getattr(entity, name) if entity.DIALECT and name in entity.PARAMETERS else hook(entity)


def build(name: str, hook: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
    cls = class_named(name)
    return cls(*arguments) if cls and len(cls.PARAMETERS) == len(arguments) else hook(*arguments)


def has_interface(entity: Uniqued, name: str) -> bool:
    """Raises `MissingHook` where C++ may attach the interface.

    That is so if nothing loaded declares it, or only other dialects from the include folders, whose C++ we do not see.
    """
    cls = _class_of(entity)
    if cls is None:
        raise MissingHook(missing_parser(entity) or name)
    if name in cls.INTERFACES:
        return True
    holders = [each for each in _classes(Uniqued) if name in each.INTERFACES]
    if any(each.NAME.partition(".")[0] == cls.NAME.partition(".")[0] for each in holders):
        return False
    if name not in attached_interfaces and all(map(_is_from_include_folder, holders)):
        raise MissingHook(name)
    Questions.lacking_interface = name
    return False


def _is_from_include_folder(cls: type[Uniqued]) -> bool:
    return cls.DIALECT is not None and any(FOUND_MARK in namespace for namespace in cls.DIALECT.namespaces)


def _classes(base: type[Uniqued]) -> Iterator[type[Uniqued]]:
    for cls in base.__subclasses__():
        yield cls
        yield from _classes(cls)


def is_marked(entity: Uniqued, trait: str) -> bool:
    """Whether a type or an attribute has a native trait."""
    if trait == "ValueSemantics" and isinstance(entity, TensorType | VectorType):
        return True
    if (cls := _class_of(entity)) is None and (hook := missing_parser(entity)):
        raise MissingHook(hook)
    return trait in getattr(cls, "TRAITS", ())


def type_id(entity: Uniqued) -> object:
    return entity if isinstance(entity, FloatType) else _name_of(entity)


def is_integer(type: Type, width: int) -> bool:
    return isinstance(type, IntegerType) and type.width == width


def is_float(type: Type, width: int | None = None) -> bool:
    """Whether this is a builtin float type, or a dialect's."""
    return "mlir::FloatType" in type.INTERFACES and (width is None or bit_width(type) == width)


def is_signless_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.is_signless


def is_signed_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.is_signed


def is_unsigned_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.is_unsigned


def is_shaped(type: Type) -> TypeGuard[ShapedType]:
    _require_parameters(type, ShapedType)
    return isinstance(type, ShapedType)


def element_type(type: Type) -> Type:
    """That of a shaped type, or else the type itself."""
    return type.element_type if isinstance(type, ShapedType) or is_shaped(type) else type


def is_fixed_vector(type: Type) -> TypeGuard[VectorType]:
    return isinstance(type, VectorType) and not type.is_scalable


def is_scalable_vector(type: Type) -> TypeGuard[VectorType]:
    return isinstance(type, VectorType) and type.is_scalable


def is_flat_symbol(attribute: Attribute) -> TypeGuard[SymbolRefAttr]:
    return isinstance(attribute, SymbolRefAttr) and not attribute.nested


def is_dense_array(attribute: Attribute, element_type: Type) -> TypeGuard[DenseArrayAttr]:
    return isinstance(attribute, DenseArrayAttr) and attribute.element_type is element_type


def is_dense(attribute: Attribute) -> TypeGuard[ElementsAttr]:
    return isinstance(attribute, DenseElementsAttr | DenseStringElementsAttr)


def is_dense_int(attribute: Attribute) -> TypeGuard[DenseElementsAttr]:
    return isinstance(attribute, DenseElementsAttr) and isinstance(attribute.element_type, IntegerType | IndexType)


def is_dense_float(attribute: Attribute) -> TypeGuard[DenseElementsAttr]:
    return isinstance(attribute, DenseElementsAttr) and isinstance(attribute.element_type, FloatType)


def is_splat(attribute: ElementsAttr) -> bool:
    return isinstance(attribute, DenseElementsAttr | DenseStringElementsAttr) and attribute.is_splat


def are_equal(items: Iterable[object]) -> bool:
    return len(set(items)) <= 1


def is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def type_of(attribute: Attribute) -> Type:
    type = getattr(attribute, "type", None)
    if not isinstance(type, Type):
        raise Mismatch(f"expected an attribute that has a type, but got '{attribute}'")
    return type


def types_of(values: Iterable[Value]) -> tuple[Type, ...]:
    """Called by modules of runtime version 1. Later ones call `support.types`."""
    return tuple([value.type for value in values])


def bit_width(type: Type) -> int:
    if isinstance(type, IntegerType | FloatType):
        return type.width
    if is_float(type):
        raise MissingHook(f"the width of {type}")
    raise Mismatch(f"expected an integer or a float type, but got '{type}'")


def with_member(type: Type, name: str) -> ShapedType:
    """A type whose class the C++ does not state. A dialect's may have a method that only C++ knows."""
    if is_shaped(type) or hasattr(type, name):
        return type  # type: ignore[return-value]
    if type.DIALECT or isinstance(type, OpaqueType):
        raise MissingHook(f"the methods of {type}")
    raise Mismatch(f"expected ShapedType, but got '{type}'")


def width(type: Type) -> int:
    """`getWidth()`, which a dialect's type may have too."""
    return int(attrgetter("width")(with_member(type, "width"))) if type.DIALECT else bit_width(type)


def with_width(type: IntegerType, width: int) -> IntegerType:
    return IntegerType(width, type.signedness)


def integer_type(width: int, *, is_signed: bool) -> IntegerType:
    return IntegerType(width, Signedness.SIGNED if is_signed else Signedness.UNSIGNED)


def memory_space_number(type: BaseMemRefType) -> int:
    return cast(type.memory_space, IntegerAttr).value if type.memory_space else 0


def with_dim(type: ShapedType, axis: int, size: int) -> ShapedType:
    shape = list(type.shape)
    shape[axis] = size
    return type.with_shape(shape)


def without_dim(type: ShapedType, axis: int) -> ShapedType:
    shape = type.shape[:axis] + type.shape[axis + 1 :]
    if isinstance(type, VectorType):
        return VectorType(shape, type.element_type, type.scalable_dims[:axis] + type.scalable_dims[axis + 1 :])
    return type.with_shape(shape)


def scale_element_width(type: VectorType, factor: int) -> VectorType:
    element, width = type.element_type, bit_width(type.element_type) * factor
    scaled = IntegerType(width, element.signedness) if isinstance(element, IntegerType) else FloatType(f"f{width}")
    return type.with_element_type(scaled)


def zero(type: Type) -> Attribute:
    if isinstance(type, ShapedType):
        return DenseElementsAttr(type, 0)
    return FloatAttr(type, 0) if isinstance(type, FloatType) else IntegerAttr(type, 0)


def dense(type: ShapedType, values: Sequence[Any]) -> DenseElementsAttr:
    return DenseElementsAttr(type, values[0] if len(values) == 1 else values)


def matches(subject: Value | Attribute, matcher: Callable[[Attribute], bool]) -> bool:
    """Whether an attribute, or the constant that gives a value, passes a test."""
    from odsgen.ir.rewrite import constant_value

    constant = constant_value(subject) if isinstance(subject, Value) else subject
    return constant is not None and matcher(constant)


def scalar(cls: type[IntegerAttr | FloatAttr], number: int) -> Callable[[Attribute], bool]:
    """The test for one number, or a splat of it."""

    def test(constant: Attribute) -> bool:
        found = constant.splat_value if isinstance(constant, DenseElementsAttr) else constant
        return isinstance(found, cls) and found.value == number

    return test


def can_broadcast(left: Type, right: Type) -> bool:
    if element_type(left) is not element_type(right):
        return False
    if {isinstance(type, VectorType) for type in (left, right) if isinstance(type, ShapedType)} == {True, False}:
        return False
    shapes = [type.shape if isinstance(type, ShapedType) and type.has_rank else () for type in (left, right)]
    return broadcast_shapes(*shapes) is not None


def from_first_repeat(items: tuple[_T, ...]) -> tuple[_T, ...]:
    """The items from the first that equals its successor."""
    return next((items[at:] for at, (item, following) in enumerate(pairwise(items)) if item == following), ())


def characters(text: str) -> Sequence[int]:
    return memoryview(text.encode("utf-8", "surrogateescape")).cast("b")


def size(items: Sized | StringAttr) -> int:
    """The size of a string is in bytes."""
    items = items.value if isinstance(items, StringAttr) else items
    return len(characters(items) if isinstance(items, str) else items)


def unsigned(number: int, width: int) -> int:
    return int(number) % (1 << width)


def signed(number: int, width: int) -> int:
    half = 1 << width - 1
    return unsigned(number + half, width) - half


def extended(number: int, *, is_signed: bool) -> int:
    """What an `APInt` makes of a `uint64_t`."""
    return signed(number, 64) if is_signed else unsigned(number, 64)


def shift_count(count: int, width: int) -> int:
    if not 0 <= count < width:
        raise Mismatch(f"cannot shift an integer of {width} bits by {count}")
    return count


def single(number: float) -> float:
    """Rounds to C++'s `float`."""
    return f32.format.decode(f32.format.encode(number))


def divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else dividend * math.copysign(math.inf, divisor)


def quotient(dividend: int, divisor: int) -> int:
    """Rounds towards zero, as C++ does."""
    return abs(dividend) // abs(divisor) * (1 if (dividend < 0) == (divisor < 0) else -1)


def remainder(dividend: int, divisor: int) -> int:
    return dividend - quotient(dividend, divisor) * divisor
