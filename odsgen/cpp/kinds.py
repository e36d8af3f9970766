"""Kinds: the static types of translated expressions, named after their C++ classes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from odsgen.ods.enums import Enum
from odsgen.ods.typedefs import Definition


class BuiltinClass(NamedTuple):
    """A C++ class of MLIR's. Its values are those of the runtime's `python` class that pass `test`."""

    parent: str
    python: str
    test: str = ""


FLOAT_TYPES = {
    "BFloat16Type": "bf16",
    "FloatTF32Type": "tf32",
    **{f"Float{width}Type": f"f{width}" for width in (16, 32, 64, 80, 128)},
    **{
        f"Float{layout}Type": f"f{layout}"
        for layout in (
            *("4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3FN", "8E4M3FNUZ", "8E4M3B11FNUZ"),
            *("8E5M2", "8E5M2FNUZ", "8E8M0FNU"),
        )
    },
}
DENSE_ARRAYS = {"DenseBoolArrayAttr": "i1"} | {
    f"Dense{element.upper()}ArrayAttr": element for element in ("i8", "i16", "i32", "i64", "f32", "f64")
}
DENSE_ITEMS = {"i1": "bool", "f32": "float", "f64": "double"} | {
    f"i{width}": f"int{width}_t" for width in (8, 16, 32, 64)
}

# The classes that the runtime has under their own names, by parent.
_SAME_NAMES = {
    "": "Type Attribute Value Operation Region Block AffineMap IntegerSet",
    "Type": "IntegerType IndexType NoneType ComplexType TupleType FunctionType GraphType OpaqueType TokenType",
    "Value": "OpResult BlockArgument",
    "ShapedType": "VectorType TensorType BaseMemRefType",
    "TensorType": "RankedTensorType UnrankedTensorType",
    "BaseMemRefType": "MemRefType UnrankedMemRefType",
    "Attribute": "IntegerAttr FloatAttr StringAttr UnitAttr TypeAttr ArrayAttr DictionaryAttr DenseArrayAttr "
    "SymbolRefAttr AffineMapAttr IntegerSetAttr StridedLayoutAttr DistinctAttr OpaqueAttr ElementsAttr Location",
    "IntegerAttr": "BoolAttr",
    "ElementsAttr": "DenseStringElementsAttr SparseElementsAttr DenseResourceElementsAttr",
    "Location": "UnknownLoc FileLineColLoc NameLoc CallSiteLoc FusedLoc",
}
CLASSES = {
    **{name: BuiltinClass(parent, name) for parent, names in _SAME_NAMES.items() for name in names.split()},
    **{name: BuiltinClass("FloatType", "FloatType", f"{{0}} is {{{type}}}") for name, type in FLOAT_TYPES.items()},
    **{
        name: BuiltinClass("DenseArrayAttr", "DenseArrayAttr", f"predicates.is_dense_array({{0}}, {{{element}}})")
        for name, element in DENSE_ARRAYS.items()
    },
    "FloatType": BuiltinClass("Type", "Type", "predicates.is_float({0})"),  # A dialect may add its own.
    "ShapedType": BuiltinClass("Type", "ShapedType", "predicates.is_shaped({0})"),
    "FixedVectorType": BuiltinClass("VectorType", "VectorType", "predicates.is_fixed_vector({0})"),
    "ScalableVectorType": BuiltinClass("VectorType", "VectorType", "predicates.is_scalable_vector({0})"),
    "FlatSymbolRefAttr": BuiltinClass("SymbolRefAttr", "SymbolRefAttr", "predicates.is_flat_symbol({0})"),
    "DenseElementsAttr": BuiltinClass("ElementsAttr", "ElementsAttr", "predicates.is_dense({0})"),
    "DenseIntOrFPElementsAttr": BuiltinClass("ElementsAttr", "DenseElementsAttr"),
    "DenseIntElementsAttr": BuiltinClass("ElementsAttr", "DenseElementsAttr", "predicates.is_dense_int({0})"),
    "DenseFPElementsAttr": BuiltinClass("ElementsAttr", "DenseElementsAttr", "predicates.is_dense_float({0})"),
    "LocationAttr": BuiltinClass("Location", "Location"),
    "TypedAttr": BuiltinClass("Attribute", "Attribute", '"mlir::TypedAttr" in {0}.INTERFACES'),
}
_OTHER_PARENTS = {"APSInt": "APInt"}


class Kind(NamedTuple):
    """A key of `CLASSES`; or `bool`, `int`, `float`, `str`, `list`, `context`, `builder`; or `any` for the unknown.

    A dialect's own class is a `Type` or an `Attribute` with a `definition`, or else with just its `cpp_name`.
    The Python for an `APInt` or an `APSInt` is the `IntegerAttr` that has its bits.
    """

    name: str
    element: Kind | None = None
    is_nullable: bool = False
    definition: Definition | None = None
    enum: Enum | None = None
    cpp_name: str = ""
    width: int = 0  # of a number, in bits; 0 for any integer, and for a `double`
    is_unsigned: bool = False
    has_own_width: bool = False  # an `APInt` or an `APFloat` of which Python keeps only the number
    in_cpp: tuple[str, Kind] | None = None  # the code and kind of C++'s getter, where it differs from the accessor

    def lineage(self) -> Iterator[str]:
        """This kind's name, then those of its base classes."""
        name = self.name
        while name:
            yield name
            name = CLASSES[name].parent if name in CLASSES else _OTHER_PARENTS.get(name, "")

    def is_a(self, name: str) -> bool:
        return name in self.lineage()

    @property
    def root(self) -> str:
        return [*self.lineage()][-1]

    @property
    def is_interned(self) -> bool:
        return self.root in ("Type", "Attribute")

    @property
    def nullable(self) -> Kind:
        return self._replace(is_nullable=True)

    @property
    def present(self) -> Kind:
        return self._replace(is_nullable=False)

    @property
    def content(self) -> Kind | None:
        """What an optional or a list holds."""
        return self.present if self.is_nullable else self.element

    @property
    def general(self) -> Kind:
        """What a hook's parameter takes, as other calls share its stub."""
        return self if self.name == "list" else Kind(self.root, is_nullable=self.is_nullable)


def list_of(element: Kind) -> Kind:
    return Kind("list", element)


ANY, BOOL, INT, FLOAT, STR = map(Kind, ("any", "bool", "int", "float", "str"))
TYPE, ATTRIBUTE, VALUE, OPERATION = map(Kind, ("Type", "Attribute", "Value", "Operation"))
CONTEXT, BUILDER = Kind("context"), Kind("builder")
INT32, INT64, SINGLE = Kind("int", width=32), Kind("int", width=64), Kind("float", width=32)
UNKNOWN_GETTER = ("{0}", ANY)  # the `in_cpp` of a getter that we cannot translate
APINT, APFLOAT = Kind("APInt"), Kind("float", has_own_width=True)
ZEROS = {"bool": "False", "int": "0", "float": "0.0", "str": '""', "list": "()"}  # what `T()` is

_SIGNED = {"char": 8, "short": 16, "int": 32, "long": 64, "long long": 64, "ssize_t": 64, "ptrdiff_t": 64}
_SIGNED |= {f"int{width}_t": width for width in (8, 16, 32, 64)}
PLAIN_KINDS = {
    **{name: Kind("int", width=width) for name, width in _SIGNED.items()},
    **{
        f"u{name}" if name.endswith("_t") else f"unsigned {name}": Kind("int", width=width, is_unsigned=True)
        for name, width in _SIGNED.items()
    },
    "unsigned": Kind("int", width=32, is_unsigned=True),
    "size_t": Kind("int", width=64, is_unsigned=True),
    **dict.fromkeys(("APInt", "APSInt"), Kind("int", has_own_width=True)),
    "bool": BOOL,
    "float": SINGLE,
    "double": FLOAT,
    "APFloat": APFLOAT,
    **dict.fromkeys(("StringRef", "string", "string_view", "StringLiteral", "Twine", "SmallString"), STR),
    **dict.fromkeys(("ValueRange", "OperandRange", "ResultRange", "operand_range", "result_range"), list_of(VALUE)),
    "TypeRange": list_of(TYPE),
    "MLIRContext": CONTEXT,
}
_SPELLINGS = {"signed": "int", "intptr_t": "long", "uintptr_t": "size_t", "intmax_t": "long", "uintmax_t": "size_t"}


def number_type(cpp_type: str) -> Kind | None:
    """The kind of a built-in arithmetic type, however it is spelt."""
    words = " ".join(cpp_type.split()).replace("unsigned int", "unsigned")
    name = re.sub(r"^(::)?std::|^signed |(?<=\w) int$", "", words)
    kind = PLAIN_KINDS.get(_SPELLINGS.get(name, name))
    return kind if kind and kind.name in ("bool", "int", "float") and not kind.has_own_width else None


LIST_TEMPLATES = frozenset({"ArrayRef", "MutableArrayRef", "SmallVector", "SmallVectorImpl", "vector", "array"})
OPTIONAL_TEMPLATES = frozenset({"optional", "FailureOr"})
