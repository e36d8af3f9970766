"""How each builtin type, attribute and location is written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from odsgen.ir.builtin import attributes, elements, locations, shaped, types
from odsgen.ir.builtin.attributes import DYNAMIC, wrap
from odsgen.ir.builtin.raw_buffers import raw_buffer
from odsgen.ir.builtin.types import f64, i64
from odsgen.ir.syntax.float_text import float_text
from odsgen.ir.syntax.limits import MAX_DECIMAL_DIGITS
from odsgen.ir.syntax.strings import hex_text, keyword_or_string, quote
from odsgen.ir.uniqued import Attribute, Type, Uniqued

if TYPE_CHECKING:
    from odsgen.ir.syntax.entity_printer import EntityPrinter

_Dense = elements.DenseElementsAttr | elements.DenseStringElementsAttr
_MAX_LISTED_ELEMENTS = 100
_ELIDED = "dense_resource<__elided__>"
_has_pretty_form = re.compile(r"[A-Za-z][A-Za-z0-9._]*(<.*>)?", re.DOTALL).fullmatch


def dialect_symbol(prefix: str, dialect: str, body: str) -> str:
    return f"{prefix}{dialect}.{body}" if _has_pretty_form(body) else f"{prefix}{dialect}<{body}>"


def size_text(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


def symbol_text(name: str) -> str:
    return "@" + keyword_or_string(name)


def signature(printer: EntityPrinter, inputs: Iterable[Type], results: Sequence[Type]) -> str:
    return f"({printer.list_text(inputs)}) -> {result_list(printer, results)}"


def result_list(printer: EntityPrinter, results: Sequence[Type]) -> str:
    if len(results) == 1 and not isinstance(results[0], types.FunctionType):
        return printer.text(results[0])
    return f"({printer.list_text(results)})"


def dictionary(printer: EntityPrinter, entries: Iterable[tuple[str, Attribute]]) -> str:
    texts = [
        keyword_or_string(name) + ("" if type(value) is attributes.UnitAttr else f" = {printer.text(value)}")
        for name, value in entries
    ]
    return f"{{{', '.join(texts)}}}"


def array_values(array: attributes.DenseArrayAttr) -> str:
    return ", ".join(_numbers(array.element_type, array.raw))


def location_body(printer: EntityPrinter, location: locations.Location) -> str:
    """What stands inside `loc(...)`."""
    inner = printer.location_text
    match location:
        case locations.FileLineColLoc(file=file, line=line, column=column, end_line=end_line, end_column=end_column):
            start = f"{quote(file)}:{line}:{column}"
            is_point = (line, column) == (end_line, end_column)
            return start if is_point else f"{start} to {'' if line == end_line else end_line}:{end_column}"
        case locations.NameLoc(name=name, child=child):
            return quote(name) + ("" if isinstance(child, locations.UnknownLoc) else f"({inner(child)})")
        case locations.CallSiteLoc(callee=callee, caller=caller):
            return f"callsite({inner(callee)} at {inner(caller)})"
        case locations.FusedLoc(locations=parts, metadata=metadata):
            return f"fused{f'<{printer.text(metadata)}>' if metadata else ''}[{', '.join(map(inner, parts))}]"
    return "unknown" if isinstance(location, locations.UnknownLoc) else printer.dialect_text(location)


def _integer(value: int) -> str:
    return str(value) if value.bit_length() <= 3 * MAX_DECIMAL_DIGITS else f"{value:#x}"


def _numbers(type: elements.Scalar, words: Sequence[int]) -> list[str]:
    if isinstance(type, types.FloatType):
        texts = {bits: float_text(type.format, bits) for bits in set(words)}
        return [texts[bits] for bits in words]
    if type.width == 1:
        return ["true" if word else "false" for word in words]
    return [_integer(wrap(type, word)) for word in words]


def _brief(printer: EntityPrinter, attribute: Attribute) -> str:
    """In an array or a memref, a number goes without its type if reading would supply that."""
    text = printer.text(attribute)
    if isinstance(attribute, attributes.IntegerAttr) and attribute.type is i64:
        return text.removesuffix(" : i64")
    if isinstance(attribute, attributes.FloatAttr) and attribute.type is f64 and "x" not in text:
        return text.removesuffix(" : f64")
    return text


def _vector(printer: EntityPrinter, type: shaped.VectorType) -> str:
    sizes = zip(type.shape, type.scalable_dims, strict=True)
    shape = "".join(f"[{size}]x" if is_scalable else f"{size}x" for size, is_scalable in sizes)
    return f"vector<{shape}{printer.text(type.element_type)}>"


def _shape_and_element(printer: EntityPrinter, type: shaped.ShapedType) -> str:
    sizes = map(size_text, type.shape) if type.has_rank else ["*"]
    return "x".join([*sizes, printer.text(type.element_type)])


def _tensor(printer: EntityPrinter, type: shaped.TensorType) -> str:
    encoding = getattr(type, "encoding", None)
    return f"tensor<{_shape_and_element(printer, type)}{f', {printer.text(encoding)}' if encoding else ''}>"


def _memref(printer: EntityPrinter, type: shaped.BaseMemRefType) -> str:
    parts = [_shape_and_element(printer, type)]
    parts += [_brief(printer, extra) for extra in (getattr(type, "layout", None), type.memory_space) if extra]
    return f"memref<{', '.join(parts)}>"


def _strided(_: EntityPrinter, layout: attributes.StridedLayoutAttr) -> str:
    offset = f", offset: {size_text(layout.offset)}" if layout.offset else ""
    return f"strided<[{', '.join(map(size_text, layout.strides))}]{offset}>"


def _dense_array(printer: EntityPrinter, array: attributes.DenseArrayAttr) -> str:
    return f"array<{printer.text(array.element_type)}{': ' if array.raw else ''}{array_values(array)}>"


def _distinct(printer: EntityPrinter, attribute: attributes.DistinctAttr) -> str:
    referenced = "" if isinstance(attribute.referenced, attributes.UnitAttr) else printer.text(attribute.referenced)
    return f"distinct[{printer.aliases.distinct_number(attribute)}]<{referenced}>"


def _elements(attribute: _Dense, allow_hex: bool = True) -> str:
    if isinstance(attribute, elements.DenseStringElementsAttr):
        texts = list(map(quote, attribute.strings))
    elif allow_hex and not attribute.is_splat and attribute.num_elements > _MAX_LISTED_ELEMENTS:
        return f'"{hex_text(raw_buffer(attribute))}"'
    else:
        scalar = elements.scalar_type(attribute.element_type)
        texts = _numbers(scalar, elements.unpack_words(scalar, attribute.data))
        if scalar is not attribute.element_type:
            texts = [f"({real},{imaginary})" for real, imaginary in zip(texts[::2], texts[1::2], strict=True)]
    if len(texts) > 1:
        for size in reversed(attribute.type.shape):
            texts = [f"[{', '.join(texts[start : start + size])}]" for start in range(0, len(texts), size)]
    return "".join(texts)


def _is_elided(printer: EntityPrinter, attribute: _Dense) -> bool:
    limit = printer.large_elements_limit
    return limit is not None and not attribute.is_splat and attribute.num_elements > limit


def _dense(printer: EntityPrinter, attribute: _Dense) -> str:
    return _ELIDED if _is_elided(printer, attribute) else f"dense<{_elements(attribute)}>"


def _sparse(printer: EntityPrinter, attribute: elements.SparseElementsAttr) -> str:
    if _is_elided(printer, attribute.indices) or _is_elided(printer, attribute.values):
        return _ELIDED
    if not attribute.values.num_elements:
        return "sparse<>"
    indices = attribute.indices
    if indices.is_splat and indices.type.shape[0] > 1:  # one number alone would be read as one index
        rows = ["[" + ", ".join([_elements(indices)] * attribute.type.rank) + "]"] * indices.type.shape[0]
        return f"sparse<[{', '.join(rows)}], {_elements(attribute.values)}>"
    return f"sparse<{_elements(indices, allow_hex=False) or '[[]]'}, {_elements(attribute.values)}>"


def _location(printer: EntityPrinter, location: locations.Location) -> str:
    return f"loc({location_body(printer, location)})"


# An attribute's trailing `: type` is not part of its spelling here, as formats may leave it out.
SPELLINGS: dict[type[Uniqued], Callable[[EntityPrinter, Any], str]] = {
    types.IntegerType: lambda _, type: f"{type.signedness.value}{type.width}",
    types.IndexType: lambda *_: "index",
    types.FloatType: lambda _, type: type.name,
    types.NoneType: lambda *_: "none",
    types.TokenType: lambda *_: "token",
    types.ComplexType: lambda printer, type: f"complex<{printer.text(type.element_type)}>",
    types.TupleType: lambda printer, type: f"tuple<{printer.list_text(type.types)}>",
    types.FunctionType: lambda printer, type: signature(printer, type.inputs, type.results),
    types.GraphType: lambda printer, type: signature(printer, type.inputs, type.results),
    types.OpaqueType: lambda _, type: dialect_symbol("!", type.dialect, type.data),
    shaped.VectorType: _vector,
    shaped.RankedTensorType: _tensor,
    shaped.UnrankedTensorType: _tensor,
    shaped.MemRefType: _memref,
    shaped.UnrankedMemRefType: _memref,
    attributes.IntegerAttr: lambda _, attribute: _integer(attribute.value),
    attributes.BoolAttr: lambda _, attribute: "true" if attribute.value else "false",
    attributes.FloatAttr: lambda _, attribute: float_text(attribute.type.format, attribute.bits),
    attributes.StringAttr: lambda _, attribute: quote(attribute.value),
    attributes.UnitAttr: lambda *_: "unit",
    attributes.TypeAttr: lambda printer, attribute: printer.text(attribute.value),
    attributes.ArrayAttr: lambda printer, array: f"[{', '.join([_brief(printer, each) for each in array])}]",
    attributes.DictionaryAttr: lambda printer, attribute: dictionary(printer, attribute.entries),
    attributes.DenseArrayAttr: _dense_array,
    attributes.SymbolRefAttr: lambda _, symbol: "::".join(map(symbol_text, (symbol.root, *symbol.nested))),
    attributes.AffineMapAttr: lambda _, attribute: f"affine_map<{attribute.value}>",
    attributes.IntegerSetAttr: lambda _, attribute: f"affine_set<{attribute.value}>",
    attributes.StridedLayoutAttr: _strided,
    attributes.DistinctAttr: _distinct,
    attributes.OpaqueAttr: lambda _, attribute: dialect_symbol("#", attribute.dialect, attribute.data),
    elements.DenseElementsAttr: _dense,
    elements.DenseStringElementsAttr: _dense,
    elements.SparseElementsAttr: _sparse,
    elements.DenseResourceElementsAttr: lambda printer, attribute: (
        f"dense_resource<{keyword_or_string(printer.resource_name(attribute.resource))}>"
    ),
    locations.UnknownLoc: _location,
    locations.FileLineColLoc: _location,
    locations.NameLoc: _location,
    locations.CallSiteLoc: _location,
    locations.FusedLoc: _location,
}
