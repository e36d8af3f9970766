"""The syntax of the nvvm dialect's matrix products, for MLIR's own definitions of them."""

from collections.abc import Sequence
from typing import NamedTuple

import odsc.dialects.llvm  # noqa: F401 (its hooks serve this dialect's constraints)
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import class_named, generic_unless, write
from odsgen.ir import (
    Attribute,
    Operation,
    Parser,
    Printer,
    Type,
    UnitAttr,
    UnresolvedOperand,
    VectorType,
    f16,
    f32,
    f64,
    hooks_of,
    i16,
    i32,
    support,
)

_MATRICES = ("A", "B", "C")
_PTX_TYPES = ("multiplicandAPtxType", "multiplicandBPtxType")
_IMPLIED_PTX_TYPES = {f16: "f16", VectorType([2], f16): "f16", f32: "tf32", f64: "f64"}

_SPARSE: dict[str, list[Type]] = {"sparseMetadata": [i32], "selector": [i32]}
_SCALED: dict[str, list[Type]] = {"scaleA": [i32, i16, i16], "scaleB": [i32, i16, i16]}


class _Syntax(NamedTuple):
    clauses: dict[str, list[Type]]  # what follows the matrices, with its operands' types
    padding: str = ""  # after each clause
    implied: tuple[str, ...] = ()  # the unit attributes that the parser adds


_SYNTAXES = {
    "nvvm.mma.sync": _Syntax({}, padding=" "),
    "nvvm.mma.sp.sync": _Syntax(_SPARSE),
    "nvvm.mma.block_scale": _Syntax(_SCALED),
    "nvvm.mma.sp.block_scale": _Syntax(_SPARSE | _SCALED, implied=("orderedMetadata",)),
}


def _implied_ptx_types(types: Sequence[Type]) -> dict[str, Attribute]:
    """Those that follow from the types of the registers of A and B."""
    cls, named = class_named("#nvvm.mma_type"), zip(_PTX_TYPES, types, strict=False)
    return {name: cls(_IMPLIED_PTX_TYPES[type]) for name, type in named if type in _IMPLIED_PTX_TYPES}


def _parse_clause(parser: Parser, keyword: str) -> list[UnresolvedOperand]:
    parser.expect(keyword)
    start, names = parser.mark(), parser.operands("[")
    if not names:
        raise parser.error("expected SSA operand", start)
    return names


@implements(hooks_of(*_SYNTAXES).parse)
def parse_product(cls: type[Operation], parser: Parser, /) -> Operation:
    syntax = _SYNTAXES[cls.OPERATION_NAME]
    matrices = [_parse_clause(parser, keyword) for keyword in _MATRICES]
    others = [parser.resolve_all(_parse_clause(parser, keyword), types) for keyword, types in syntax.clauses.items()]
    attributes = parser.attr_dict()
    parser.expect(":")
    start, type = parser.mark(), parser.function_type()
    if len(type.inputs) != len(matrices):
        raise parser.error(f"expected one type for each operand segment but got {len(type.inputs)} types", start)
    attributes = _implied_ptx_types(type.inputs) | dict.fromkeys(syntax.implied, UnitAttr()) | attributes
    if missing := [name for name in _PTX_TYPES if name not in attributes]:
        raise parser.error(f"attribute {missing[0]} is not provided explicitly and cannot be inferred", parser.op_start)
    segments = [*map(parser.resolve_all, matrices, type.inputs), *([value] for value in support.flattened(others))]
    attributes["operandSegmentSizes"] = support.sizes(*segments)
    return cls.create(support.flattened(segments), type.results, attributes)


@implements(hooks_of(*_SYNTAXES).print)
def print_product(op: Operation, printer: Printer, /) -> None:
    syntax = _SYNTAXES[op.OPERATION_NAME]
    groups = [support.operand_segment(op, number) for number in range(len(_MATRICES))]
    generic_unless(all(len(set(support.types(group))) == 1 for group in groups))
    generic_unless(all(name in op.attributes for name in (*_PTX_TYPES, *syntax.implied)))
    types = [group[0].type for group in groups]
    for clause in syntax.clauses.values():
        start = sum(map(len, groups))
        groups.append(op.operands[start : start + len(clause)])
    for keyword, group in zip((*_MATRICES, *syntax.clauses), groups, strict=True):
        write(printer, f" {keyword}[", group, f"]{syntax.padding}")
    printer.attr_dict(op.attributes, ["operandSegmentSizes", *support.at_default(op, _implied_ptx_types(types))])
    printer.write(" : ")
    printer.function_type(types, support.types(op.results))
