"""Between builtin's attributes and types and the members that BuiltinDialectBytecode.td gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.attributes import MEMREF_LAYOUT
from odsgen.ir.builtin.elements import Scalar, array_of_words, pack_words, storage_size, unpack_words
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.builtin.raw_buffers import from_raw_buffer, raw_buffer
from odsgen.ir.bytecode.members import static
from odsgen.ir.uniqued import Uniqued

_SIGNEDNESS = (ir.Signedness.SIGNLESS, ir.Signedness.SIGNED, ir.Signedness.UNSIGNED)
_FLOATS = {name: f"Float{name[1:]}Type" for name in FORMATS} | {"bf16": "BFloat16Type", "tf32": "FloatTF32Type"}
_ENCODED_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")  # MLIR 22 reads the others only as text
_SMALL_CONSTANT = 4096  # bytes that are copied, so as not to keep the whole file alive
_MAX_REPEATED_INDICES = 2**16  # of a sparse constant: the verifier and the printer visit each


def _require(condition: object, message: str) -> None:
    if not condition:
        raise Diagnostic(message)


def _dictionary(entries: tuple[tuple[ir.StringAttr, ir.Attribute], ...]) -> ir.Attribute:
    mapping = {name.value: value for name, value in entries}
    _require(len(mapping) == len(entries), "duplicate key in dictionary attribute")
    _require("" not in mapping, "expected valid attribute name")
    return ir.DictionaryAttr(mapping)


def _integer(type: ir.Type, bits: int) -> ir.Attribute:
    _require(not isinstance(type, ir.FloatType), "expected integer or index type for IntegerAttr")
    return ir.IntegerAttr(type, bits)


def _range(file: ir.StringAttr, numbers: tuple[int, ...]) -> ir.Location:
    _require(len(numbers) <= 4, "a range of lines and columns has at most four numbers")
    if len(numbers) == 3:
        return ir.FileLineColLoc(file.value, numbers[0], numbers[1], None, numbers[2])
    return ir.FileLineColLoc(file.value, *numbers or (0,))


def _dense_array(type: ir.Type, size: int, data: memoryview) -> ir.Attribute:
    if not isinstance(type, ir.IntegerType | ir.FloatType) or (type.width % 8 and type is not ir.i1):
        raise Diagnostic("a dense array holds integers or floats of whole bytes")
    _require(len(data) == size * storage_size(type), f"{len(data)} bytes are not {size} elements of '{type}'")
    return array_of_words(type, unpack_words(type, data))


def _dense(type: ir.ShapedType, data: memoryview) -> ir.Attribute:
    if (attribute := from_raw_buffer(static(type), data if len(data) > _SMALL_CONSTANT else bytes(data))) is None:
        raise Diagnostic(f"{len(data)} bytes are not the elements of '{type}'")
    return attribute


def _dense_strings(type: ir.ShapedType, is_splat: int, strings: list[str]) -> ir.Attribute:
    _require(not isinstance(type.element_type, Scalar | ir.ComplexType), f"strings are not the elements of '{type}'")
    return ir.DenseStringElementsAttr(static(type), strings)


def _sparse(type: ir.ShapedType, indices: ir.DenseElementsAttr, values: ir.DenseElementsAttr) -> ir.Attribute:
    _require(isinstance(indices.element_type, ir.IntegerType | ir.IndexType), "sparse indices must be integers")
    is_bounded = max(indices.num_elements, values.num_elements) <= max(len(indices.buffer), _MAX_REPEATED_INDICES)
    _require(is_bounded, f"a sparse constant may repeat one index {_MAX_REPEATED_INDICES} times at most")
    return ir.SparseElementsAttr(static(type), indices, values)


def _integer_type(width_and_signedness: int) -> ir.Type:
    width, signedness = divmod(width_and_signedness, 4)
    _require(signedness < len(_SIGNEDNESS), f"invalid signedness: {signedness}")
    return ir.IntegerType(width, _SIGNEDNESS[signedness])


def _shape(sizes: tuple[int, ...]) -> tuple[int, ...]:
    _require(all(size >= 0 or size == ir.DYNAMIC for size in sizes), "invalid dimension")
    return sizes


def _element(container: type[ir.TensorType | ir.BaseMemRefType], type: ir.Type) -> ir.Type:
    _require(container.can_hold(type), f"invalid {'tensor' if container is ir.TensorType else 'memref'} element type")
    return type


def _tensor(encoding: ir.Attribute | None, sizes: tuple[int, ...], element: ir.Type) -> ir.Type:
    return ir.RankedTensorType(_shape(sizes), _element(ir.TensorType, element), encoding)


def _memref(space: ir.Attribute | None, sizes: tuple[int, ...], element: ir.Type, layout: ir.Attribute) -> ir.Type:
    _require(MEMREF_LAYOUT in layout.INTERFACES, f"expected a memref's layout, but got {layout.NAME}")
    return ir.MemRefType(_shape(sizes), _element(ir.BaseMemRefType, element), layout, space)


def _unranked_memref(space: ir.Attribute | None, element: ir.Type) -> ir.Type:
    return ir.UnrankedMemRefType(_element(ir.BaseMemRefType, element), space)


def _scalable_vector(scalable_dims: tuple[bool, ...], sizes: tuple[int, ...], element: ir.Type) -> ir.Type:
    _require(len(scalable_dims) == len(sizes), "a scalable vector needs one flag for each dimension")
    return ir.VectorType(sizes, element, scalable_dims)


def _constant(entity: Uniqued) -> Callable[[], Uniqued]:
    return lambda: entity


BUILDERS: dict[str, Callable[..., Uniqued]] = {
    "ArrayAttr": ir.ArrayAttr,
    "DictionaryAttr": _dictionary,
    "StringAttr": ir.StringAttr,
    "StringAttrWithType": ir.StringAttr,
    "FlatSymbolRefAttr": lambda root: ir.SymbolRefAttr(root.value),
    "SymbolRefAttr": lambda root, nested: ir.SymbolRefAttr(root.value, [each.root for each in nested]),
    "TypeAttr": ir.TypeAttr,
    "UnitAttr": ir.UnitAttr,
    "IntegerAttr": _integer,
    "FloatAttr": ir.FloatAttr.from_bits,
    "CallSiteLoc": ir.CallSiteLoc,
    "FileLineColLoc": lambda file, line, column: ir.FileLineColLoc(file.value, line, column),
    "FileLineColRange": _range,
    "FusedLoc": ir.FusedLoc,
    "FusedLocWithMetadata": ir.FusedLoc,
    "NameLoc": lambda name, child: ir.NameLoc(name.value, child),
    "UnknownLoc": ir.UnknownLoc,
    "DenseResourceElementsAttr": ir.DenseResourceElementsAttr,
    "DenseArrayAttr": _dense_array,
    "DenseIntOrFPElementsAttr": _dense,
    "DenseStringElementsAttr": _dense_strings,
    "SparseElementsAttr": _sparse,
    "DistinctAttr": ir.DistinctAttr,
    "IntegerType": _integer_type,
    "IndexType": ir.IndexType,
    "FunctionType": ir.FunctionType,
    **{encoding: _constant(ir.FloatType(name)) for name, encoding in _FLOATS.items()},
    "ComplexType": ir.ComplexType,
    "MemRefType": lambda *members: _memref(None, *members),
    "MemRefTypeWithMemSpace": _memref,
    "NoneType": ir.NoneType,
    "RankedTensorType": lambda *members: _tensor(None, *members),
    "RankedTensorTypeWithEncoding": _tensor,
    "TupleType": ir.TupleType,
    "UnrankedMemRefType": lambda element: _unranked_memref(None, element),
    "UnrankedMemRefTypeWithMemSpace": _unranked_memref,
    "UnrankedTensorType": lambda element: ir.UnrankedTensorType(_element(ir.TensorType, element)),
    "VectorType": ir.VectorType,
    "VectorTypeWithScalableDims": _scalable_vector,
}
"""By the name of an encoding, what makes an attribute or a type of its members."""


def _with(name: str, suffix: str, extra: object, *members: object) -> tuple[Any, ...]:
    """An encoding, or its variant that starts with one more member."""
    return (name + suffix, extra, *members) if extra else (name, *members)


def _flat_symbols(names: Iterable[str]) -> list[ir.Attribute]:
    return [ir.SymbolRefAttr(name) for name in names]


def _split_string(string: ir.StringAttr) -> tuple[Any, ...]:
    if isinstance(string.type, ir.NoneType):
        return "StringAttr", string.value
    return "StringAttrWithType", string.value, string.type


def _split_symbol(symbol: ir.SymbolRefAttr) -> tuple[Any, ...]:
    root = ir.StringAttr(symbol.root)
    return ("SymbolRefAttr", root, _flat_symbols(symbol.nested)) if symbol.nested else ("FlatSymbolRefAttr", root)


def _split_range(location: ir.FileLineColLoc) -> tuple[Any, ...]:
    start, end = (location.line, location.column), (location.end_line, location.end_column)
    file = ir.StringAttr(location.file)
    if start == end:
        return "FileLineColLoc", file, *start
    return "FileLineColRange", file, (*start, location.end_column) if start[0] == end[0] else (*start, *end)


def _split_fused(location: ir.FusedLoc) -> tuple[Any, ...]:
    if location.metadata:
        return "FusedLocWithMetadata", location.locations, location.metadata
    return "FusedLoc", location.locations


def _split_memref(type: ir.MemRefType) -> tuple[Any, ...]:
    layout = type.layout or ir.AffineMapAttr(ir.AffineMap.identity(type.rank))
    return _with("MemRefType", "WithMemSpace", type.memory_space, type.shape, type.element_type, layout)


SPLITTERS: dict[type[Uniqued], Callable[[Any], tuple[Any, ...] | None]] = {
    ir.ArrayAttr: lambda it: ("ArrayAttr", it.elements),
    ir.DictionaryAttr: lambda it: ("DictionaryAttr", [(ir.StringAttr(name), value) for name, value in it.entries]),
    ir.StringAttr: _split_string,
    ir.SymbolRefAttr: _split_symbol,
    ir.TypeAttr: lambda it: ("TypeAttr", it.value),
    ir.UnitAttr: lambda _: ("UnitAttr",),
    ir.BoolAttr: lambda it: ("IntegerAttr", it.type, it.value),
    ir.IntegerAttr: lambda it: ("IntegerAttr", it.type, it.value),
    ir.FloatAttr: lambda it: ("FloatAttr", it.type, it.bits),
    ir.CallSiteLoc: lambda it: ("CallSiteLoc", it.callee, it.caller),
    ir.FileLineColLoc: _split_range,
    ir.FusedLoc: _split_fused,
    ir.NameLoc: lambda it: ("NameLoc", ir.StringAttr(it.name), it.child),
    ir.UnknownLoc: lambda _: ("UnknownLoc",),
    ir.DenseResourceElementsAttr: lambda it: ("DenseResourceElementsAttr", it.type, it.resource),
    ir.DenseArrayAttr: lambda it: ("DenseArrayAttr", it.element_type, len(it), pack_words(it.element_type, it.raw)),
    ir.DenseElementsAttr: lambda it: ("DenseIntOrFPElementsAttr", it.type, raw_buffer(it)),
    ir.DenseStringElementsAttr: lambda it: ("DenseStringElementsAttr", it.type, it.is_splat, it.strings),
    ir.SparseElementsAttr: lambda it: ("SparseElementsAttr", it.type, it.indices, it.values),
    ir.DistinctAttr: lambda it: ("DistinctAttr", it.referenced),
    ir.IntegerType: lambda it: ("IntegerType", 4 * it.width + _SIGNEDNESS.index(it.signedness)),
    ir.IndexType: lambda _: ("IndexType",),
    ir.FunctionType: lambda it: ("FunctionType", it.inputs, it.results),
    ir.FloatType: lambda it: (_FLOATS[it.name],) if it.name in _ENCODED_FLOATS else None,
    ir.ComplexType: lambda it: ("ComplexType", it.element_type),
    ir.MemRefType: _split_memref,
    ir.NoneType: lambda _: ("NoneType",),
    ir.RankedTensorType: lambda it: _with("RankedTensorType", "WithEncoding", it.encoding, it.shape, it.element_type),
    ir.TupleType: lambda it: ("TupleType", it.types),
    ir.UnrankedMemRefType: lambda it: _with("UnrankedMemRefType", "WithMemSpace", it.memory_space, it.element_type),
    ir.UnrankedTensorType: lambda it: ("UnrankedTensorType", it.element_type),
    ir.VectorType: lambda it: _with(
        "VectorType", "WithScalableDims", it.is_scalable and it.scalable_dims, it.shape, it.element_type
    ),
}
"""By class, what gives the name of an encoding followed by its members, or None for what goes as text."""
