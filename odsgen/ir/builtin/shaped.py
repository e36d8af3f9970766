"""The builtin types that have a shape: vectors, tensors and memrefs."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from odsgen.diagnostics import ArgumentError, Diagnostic
from odsgen.ir.builtin import arguments
from odsgen.ir.builtin.affine import AffineBinary, AffineConstant, AffineDim, AffineExpr, AffineKind
from odsgen.ir.builtin.affine_maps import AffineMap
from odsgen.ir.builtin.attributes import (
    DYNAMIC,
    MEMREF_LAYOUT,
    AffineMapAttr,
    DictionaryAttr,
    IntegerAttr,
    StridedLayoutAttr,
    StringAttr,
)
from odsgen.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType, OpaqueType
from odsgen.ir.uniqued import Attribute, Type, Uniqued

_SCALARS = (IntegerType, IndexType, FloatType, ComplexType)


class ShapedType(Type):
    """A vector, tensor or memref. One that has no rank has no `shape` either."""

    __slots__ = ()
    INTERFACES = frozenset({"mlir::ShapedType"})
    has_rank = True

    if TYPE_CHECKING:  # read-only, so that a subclass may store them or compute them

        @property
        def shape(self) -> tuple[int, ...]: ...
        @property
        def element_type(self) -> Type: ...

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    @property
    def num_dynamic_dims(self) -> int:
        return self.shape.count(DYNAMIC)

    @property
    def num_elements(self) -> int:
        if not self.has_static_shape:
            raise ValueError(f"'{self}' has no static shape")
        return math.prod(self.shape)

    def with_element_type(self, element_type: Type) -> Self:
        raise NotImplementedError

    def with_shape(self, shape: Iterable[int]) -> ShapedType:
        raise NotImplementedError


class VectorType(ShapedType):
    """`vector<4x[8]xf32>`. `scalable_dims` has a flag for each dimension."""

    __slots__ = ("shape", "element_type", "scalable_dims")
    NAME = "builtin.vector"
    scalable_dims: tuple[bool, ...]

    def __new__(cls, shape: Iterable[int], element_type: Type, scalable_dims: Iterable[bool] = ()) -> Self:
        shape = _sizes(shape)
        scalable_dims = tuple(map(bool, scalable_dims)) or (False,) * len(shape)
        if len(scalable_dims) != len(shape):
            raise ArgumentError(f"scalable_dims needs a flag for each of {len(shape)} dimensions")
        return cls.intern(shape, arguments.one(Type, element_type), scalable_dims)

    @property
    def is_scalable(self) -> bool:
        return any(self.scalable_dims)

    def with_element_type(self, element_type: Type) -> Self:
        return self.intern(self.shape, arguments.one(Type, element_type), self.scalable_dims)

    def with_shape(self, shape: Iterable[int]) -> VectorType:
        shape = tuple(shape)
        return VectorType(shape, self.element_type, self.scalable_dims if len(shape) == self.rank else ())

    def verify(self) -> None:
        if not _may_implement(self.element_type, "mlir::VectorElementTypeInterface"):
            raise Diagnostic("failed to verify 'elementType': VectorElementTypeInterface instance")
        if any(size <= 0 for size in self.shape):
            raise Diagnostic(
                f"vector types must have positive constant sizes but got {', '.join(map(str, self.shape))}"
            )


class TensorType(ShapedType):
    """A tensor, with a rank or without."""

    __slots__ = ()

    @staticmethod
    def can_hold(type: Type) -> bool:
        return isinstance(type, (*_SCALARS, VectorType, OpaqueType)) or not is_builtin(type)


class RankedTensorType(TensorType):
    """`tensor<?x4xf32>`"""

    __slots__ = ("shape", "element_type", "encoding")
    NAME = "builtin.tensor"
    encoding: Attribute | None

    def __new__(cls, shape: Iterable[int], element_type: Type, encoding: Attribute | None = None) -> Self:
        return cls.intern(_sizes(shape), arguments.one(Type, element_type), arguments.optional(Attribute, encoding))

    def with_element_type(self, element_type: Type) -> Self:
        return self.intern(self.shape, arguments.one(Type, element_type), self.encoding)

    def with_shape(self, shape: Iterable[int]) -> RankedTensorType:
        return RankedTensorType(shape, self.element_type, self.encoding)


class UnrankedTensorType(TensorType):
    """`tensor<*xf32>`"""

    __slots__ = ("element_type",)
    NAME = "builtin.unranked_tensor"
    has_rank = False

    def __new__(cls, element_type: Type) -> Self:
        return cls.intern(arguments.one(Type, element_type))

    def with_element_type(self, element_type: Type) -> Self:
        return self.intern(arguments.one(Type, element_type))

    def with_shape(self, shape: Iterable[int]) -> RankedTensorType:
        return RankedTensorType(shape, self.element_type)


class BaseMemRefType(ShapedType):
    """A memref, with a rank or without. The default memory space is None."""

    __slots__ = ()
    INTERFACES = ShapedType.INTERFACES | {"mlir::PtrLikeTypeInterface"}
    memory_space: Attribute | None

    @staticmethod
    def can_hold(type: Type) -> bool:
        builtins = (*_SCALARS, VectorType, BaseMemRefType)
        return isinstance(type, builtins) or _may_implement(type, "mlir::MemRefElementTypeInterface")

    def verify(self) -> None:
        space = self.memory_space
        if space and is_builtin(space) and not isinstance(space, IntegerAttr | StringAttr | DictionaryAttr):
            raise Diagnostic("unsupported memory space Attribute")


class MemRefType(BaseMemRefType):
    """`memref<?x4xf32, strided<[8, 1]>>`. The identity layout is None."""

    __slots__ = ("shape", "element_type", "layout", "memory_space")
    NAME = "builtin.memref"
    layout: Attribute | None

    def __new__(
        cls,
        shape: Iterable[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> Self:
        shape, layout = _sizes(shape), arguments.optional(Attribute, layout)
        if layout is not None and not _may_implement(layout, MEMREF_LAYOUT):
            raise ArgumentError(f"'{layout}' is no layout; the memory space is the next argument")
        if isinstance(layout, AffineMapAttr) and layout.value.is_identity and layout.value.num_dims == len(shape):
            layout = None
        return cls.intern(shape, arguments.one(Type, element_type), layout, _unless_default(memory_space))

    def with_element_type(self, element_type: Type) -> Self:
        return self.intern(self.shape, arguments.one(Type, element_type), self.layout, self.memory_space)

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        return MemRefType(shape, self.element_type, self.layout, self.memory_space)

    @property
    def layout_map(self) -> AffineMap | None:
        """The layout as an affine map, or None for a dialect's own kind of layout."""
        if self.layout is None:
            return AffineMap.identity(self.rank)
        return self.layout.affine_map if isinstance(self.layout, AffineMapAttr | StridedLayoutAttr) else None

    @property
    def has_identity_layout(self) -> bool:
        return self.layout is None or ((layout := self.layout_map) is not None and layout.is_identity)

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        """Both in elements, and DYNAMIC where unknown. None if the layout is not strided."""
        if self.layout is None:
            return row_major_strides(self.shape), 0
        if isinstance(self.layout, StridedLayoutAttr):
            return self.layout.strides, self.layout.offset
        if not isinstance(self.layout, AffineMapAttr) or len(self.layout.value.results) != 1:
            return None
        terms: list[AffineExpr] = [AffineConstant(0)] * (self.rank + 1)
        if not _add_terms(self.layout.value.results[0], AffineConstant(1), terms):
            return None
        *strides, offset = (term.value if isinstance(term, AffineConstant) else DYNAMIC for term in terms)
        return tuple(strides), offset

    def verify(self) -> None:
        if isinstance(self.layout, StridedLayoutAttr) and len(self.layout.strides) != self.rank:
            raise Diagnostic("expected the number of strides to match the rank")
        if isinstance(self.layout, AffineMapAttr) and (num_dims := self.layout.value.num_dims) != self.rank:
            raise Diagnostic(f"memref layout mismatch between rank and affine map: {self.rank} != {num_dims}")
        super().verify()


class UnrankedMemRefType(BaseMemRefType):
    """`memref<*xf32>`"""

    __slots__ = ("element_type", "memory_space")
    NAME = "builtin.unranked_memref"
    has_rank = False

    def __new__(cls, element_type: Type, memory_space: Attribute | None = None) -> Self:
        return cls.intern(arguments.one(Type, element_type), _unless_default(memory_space))

    def with_element_type(self, element_type: Type) -> Self:
        return self.intern(arguments.one(Type, element_type), self.memory_space)

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        return MemRefType(shape, self.element_type, None, self.memory_space)


def element_type_or_self(type: Type) -> Type:
    return type.element_type if isinstance(type, ShapedType) else type


def row_major_strides(shape: tuple[int, ...]) -> tuple[int, ...]:
    """The strides of contiguous elements. As in MLIR, those to the left of a size 0 are DYNAMIC too."""
    strides, running = [], 1
    for size in reversed(shape):
        strides.append(running)
        running = running * size if size > 0 and running != DYNAMIC else DYNAMIC
    return tuple(reversed(strides))


def is_builtin(entity: Uniqued | type[Uniqued]) -> bool:
    return entity.NAME.startswith("builtin.")


def _may_implement(entity: Uniqued, interface: str) -> bool:
    # A dialect may attach an interface in C++, where its .td does not show it.
    return interface in entity.INTERFACES or not is_builtin(entity)


def _sizes(shape: Iterable[int]) -> tuple[int, ...]:
    sizes = tuple(map(arguments.integer, shape))
    for size in sizes:
        if size < 0 and size != DYNAMIC:
            raise ArgumentError(f"a size cannot be {size}; DYNAMIC stands for one that is not known")
    return sizes


def _unless_default(memory_space: Attribute | None) -> Attribute | None:
    memory_space = arguments.optional(Attribute, memory_space)
    return None if isinstance(memory_space, IntegerAttr) and memory_space.value == 0 else memory_space


def _add_terms(expr: AffineExpr, factor: AffineExpr, terms: list[AffineExpr]) -> bool:
    """Adds `expr * factor` to the strides and, last, the offset. False if it is not of that form."""
    match expr:
        case AffineBinary(AffineKind.ADD, lhs, rhs):
            return _add_terms(lhs, factor, terms) and _add_terms(rhs, factor, terms)
        case AffineBinary(AffineKind.MUL, lhs, rhs) if rhs.is_symbolic:
            return _add_terms(lhs, factor * rhs, terms)
        case AffineBinary():
            return False
        case AffineDim(position):
            terms[position] += factor
        case _:
            terms[-1] += expr * factor
    return True
