"""`#sparse_tensor.encoding`. Its `lvl_types` are their canonical spellings, and it has no `lvl_to_dim`."""

from typing import Any

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import class_named, is_a, parse_i64, write
from odsgen.ir import AffineExpr, Attribute, FloatAttr, IntegerAttr, Parser, Printer, fields, hooks_of
from odsgen.ir.syntax.affine_parser import AffineParser

_ENCODING, _SLICE = hooks_of("#sparse_tensor.encoding"), hooks_of("#sparse_tensor.slice")
_FORMATS = ("dense", "batch", "compressed", "loose_compressed", "singleton", "structured")
_PROPERTIES = ("nonunique", "nonordered", "soa")  # in the order of printing
_WIDTHS = {"posWidth": "pos_width", "crdWidth": "crd_width"}
_VALUES = {"explicitVal": "explicit_val", "implicitVal": "implicit_val"}
_DYNAMIC_SLICE = -1

implements(_ENCODING.get_alias)(lambda _: "sparse")


@implements(_SLICE.parse)
def parse_slice(cls: Any, parser: Parser, /) -> Any:
    def number() -> int:
        if parser.accept("?"):
            return _DYNAMIC_SLICE
        at, value = parser.mark(), parse_i64(parser)
        if value < 0:
            raise parser.error("expect positive value or ? for slice offset/size/stride", at)
        return value

    at, numbers = parser.mark(), parser.separated(number, "(")
    if len(numbers) != 3:
        raise parser.error("expected an offset, a size and a stride", at)
    return cls(*numbers)


@implements(_SLICE.print)
def print_slice(slice: Any, printer: Printer, /) -> None:
    numbers = (slice.offset, slice.size, slice.stride)
    write(printer, "(", ["?" if number == _DYNAMIC_SLICE else str(number) for number in numbers], ")")


class _Variables(AffineParser):
    """The symbols, and either the dimensions or the levels."""

    def declare(self, is_symbol: bool = False) -> None:
        self._declare(is_symbol)


class _MapReader:
    """`[symbols] {levels} (dimension = expression : slice, ...) -> (level = expression : type, ...)`"""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._dims, self._levels = _Variables(parser), _Variables(parser)
        self._level_count = 0

    def read(self) -> dict[str, Any]:
        parser = self._parser
        if parser.peek("["):
            parser.separated(self._symbol, "[", context=" in symbol binding list")
        if parser.peek("{"):
            parser.separated(self._levels.declare, "{", context=" in level declaration list")
        slices = parser.separated(self._dimension, "(", context=" in dimension-specifier list")
        parser.expect("->")
        at, levels = parser.mark(), parser.separated(self._level, "(", context=" in level-specifier list")
        if not levels or len(self._levels.dims) not in (0, len(levels)):
            raise parser.error("expected one specifier for each level, and at least one", at)
        whole = class_named("#sparse_tensor.slice")(0, _DYNAMIC_SLICE, 1)
        return {
            "lvl_types": [type for _, type in levels],
            "dim_to_lvl": self._dims.map_of([expression for expression, _ in levels]),
            "dim_slices": [slice or whole for slice in slices] if any(slices) else [],
        }

    def _symbol(self) -> None:
        at = self._parser.mark()
        self._levels.declare(is_symbol=True)
        self._parser.reset(at)
        self._dims.declare(is_symbol=True)

    def _dimension(self) -> Attribute | None:
        self._dims.declare()
        if self._parser.accept("="):
            self._levels.expression()  # the inverse of the map, which MLIR does not print either
        if not self._parser.accept(":"):
            return None
        slice: Attribute = fields.attribute(self._parser, class_named("#sparse_tensor.slice"))
        return slice

    def _level(self) -> tuple[AffineExpr, str]:
        parser = self._parser
        if declared := self._levels.dims:
            if self._level_count >= len(declared) or not parser.accept(declared[self._level_count][0]):
                raise parser.error("expected the level variables in the order of their declaration")
            parser.expect("=")
        self._level_count += 1
        expression = self._dims.expression()
        parser.expect(":")
        return expression, _parse_level_type(parser)


def _parse_level_type(parser: Parser) -> str:
    def choice(words: tuple[str, ...], kind: str) -> str:
        if not (word := parser.accept_keyword(words)):
            raise parser.error(f"unknown level {kind}; expected one of: {', '.join(words)}")
        return word

    text = choice(_FORMATS, "format")
    if text == "structured":
        at, sizes = parser.mark(), parser.separated(parser.integer, "[")
        if len(sizes) != 2 or not 0 <= sizes[0] <= sizes[1] < 256:
            raise parser.error("expected structured[n, m], with n <= m < 256", at)
        text += str(sizes)
    given = parser.separated(lambda: choice(_PROPERTIES, "property"), "(") if parser.peek("(") else []
    return f"{text}({', '.join(each for each in _PROPERTIES if each in given)})" if given else text


@implements(_ENCODING.parse)
def parse_encoding(cls: Any, parser: Parser, /) -> Any:
    parameters: dict[str, Any] = dict.fromkeys(_WIDTHS.values(), 0) | dict.fromkeys([*_VALUES.values(), "lvl_to_dim"])
    start = parser.mark()
    parser.expect("<")
    parser.expect("{")
    while not parser.peek("}"):
        at, key = parser.mark(), parser.keyword()
        parser.expect("=")
        if key == "map":
            parameters |= _MapReader(parser).read()
        elif key in _WIDTHS:
            width = parser.attribute()
            if not isinstance(width, IntegerAttr) or width.value not in (0, 8, 16, 32, 64):
                raise parser.error(f"expected a {key} of 0, 8, 16, 32 or 64", at)
            parameters[_WIDTHS[key]] = width.value
        elif key in _VALUES:
            parameters[_VALUES[key]] = value = parser.attribute()
            if not isinstance(value, IntegerAttr | FloatAttr) and not is_a(value, "#complex.number"):
                raise parser.error(f"expected a numeric value for {key}", at)
        else:
            raise parser.error(f"unexpected key: {key}", at)
        if not parser.accept(","):
            break
    parser.expect("}")
    parser.expect(">")
    if "lvl_types" not in parameters:
        raise parser.error("expected a non-empty array for lvlTypes", start)
    return cls(**parameters)


@implements(_ENCODING.print)
def print_encoding(encoding: Any, printer: Printer, /) -> None:
    map, slices = encoding.dim_to_lvl, encoding.dim_slices
    symbols = ", ".join(f"s{position}" for position in range(map.num_symbols))
    dims = [f"d{dim} : {printer.text(slices[dim])}" if slices else f"d{dim}" for dim in range(map.num_dims)]
    levels = [f"{expression} : {type}" for expression, type in zip(map.results, encoding.lvl_types, strict=True)]
    write(printer, "<{ map = ", f"[{symbols}]" if symbols else "", "(", dims, ") -> (", levels, ")")
    for key, name in _WIDTHS.items():
        if width := getattr(encoding, name):
            printer.write(f", {key} = {width}")
    for key, name in _VALUES.items():
        if (value := getattr(encoding, name)) is not None:
            write(printer, f", {key} = ", value)
    printer.write(" }>")
