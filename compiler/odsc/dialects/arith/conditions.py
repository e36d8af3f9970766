"""Comparisons and arith.select."""

import math
import operator
from collections.abc import Callable
from typing import Any

from ods_dialects import arith, ub
from odsc.dialects._utils.folding import filled, fold_elements, from_words, to_words, uniform, width_of
from odsc.dialects._utils.hooks import implements
from odsc.dialects.arith.integers import uniform_integer
from odsgen.ir import (
    BoolAttr,
    FloatAttr,
    IntegerAttr,
    Parser,
    Printer,
    ShapedType,
    TensorType,
    Type,
    Value,
    VectorType,
    i1,
    i64,
)
from odsgen.ir.rewrite.folding import Constants, Folded

# A predicate's name ends in its relation.
_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
_SWAPPED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_NEGATED = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


def _with_relation(predicate: arith.CmpIPredicate, table: dict[str, str]) -> arith.CmpIPredicate:
    return arith.CmpIPredicate[predicate.name[:-2] + table[predicate.name[-2:]]]


def negated(predicate: arith.CmpIPredicate) -> arith.CmpIPredicate:
    """The predicate of arith.cmpi that gives the opposite answer."""
    return _with_relation(predicate, _NEGATED)


@implements(arith.get_i1_same_shape)
def bools_like(type: Type, /) -> Type:
    return type.with_element_type(i1) if isinstance(type, ShapedType) else i1


@implements(arith.CmpIOp.fold)
def fold_integer_comparison(op: arith.CmpIOp, constants: Constants, /) -> Folded:
    name = op.predicate.name
    holds = _RELATIONS[name[-2:]]
    if op.lhs is op.rhs:
        return filled(op.result.type, 1 if holds(0, 0) else 0)
    if constants[1] is not None:
        return _tested_bool(op) or fold_elements(op.result.type, constants, holds, signed=name[0] == "s")
    if constants[0] is not None:
        op.attributes["predicate"] = IntegerAttr(i64, _with_relation(op.predicate, _SWAPPED).value)
        op.set_operands((op.rhs, op.lhs))
        return op.result
    return None


def _tested_bool(op: arith.CmpIOp) -> Value | None:
    """`x`, if `op` only asks whether the i1 `x` is true."""
    question, tested = (op.predicate.name, uniform_integer(op.rhs)), op.lhs
    if question == ("ne", 0) and isinstance(tested.owner, arith.ExtSIOp | arith.ExtUIOp):
        tested = tested.owner.in_
    return tested if question in (("ne", 0), ("eq", -1)) and width_of(tested) == 1 else None


def _compare_floats(name: str, lhs: float, rhs: float) -> bool:
    if name.startswith("Always"):
        return name == "AlwaysTrue"
    if math.isnan(lhs) or math.isnan(rhs):
        return name[0] == "U"
    return name == "ORD" if name in ("ORD", "UNO") else _RELATIONS[name[1:].lower()](lhs, rhs)


@implements(arith.CmpFOp.fold)
def fold_float_comparison(op: arith.CmpFOp, constants: Constants, /) -> Folded:
    name = op.predicate.name
    if any(isinstance(found := uniform(constant), FloatAttr) and math.isnan(found.value) for constant in constants):
        return filled(op.result.type, 1 if _compare_floats(name, math.nan, math.nan) else 0)
    return fold_elements(op.result.type, constants, lambda lhs, rhs: _compare_floats(name, lhs, rhs))


@implements(arith.SelectOp.parse)
def parse_select(parser: Parser, /) -> arith.SelectOp:
    operands, attributes = parser.operands(), parser.attr_dict()
    if len(operands) != 3:
        raise parser.error("expected 3 operands", parser.op_start)
    parser.expect(":")
    first = parser.type()
    condition, result = (first, parser.type()) if parser.accept(",") else (i1, first)
    return arith.SelectOp.create(parser.resolve_all(operands, [condition, result, result]), [result], attributes)


@implements(arith.SelectOp.print)
def print_select(op: arith.SelectOp, printer: Printer, /) -> None:
    condition, result = op.condition.type, op.result.type
    printer.write(" ")
    printer.operands(op.operands)
    printer.attr_dict(op.attributes)
    printer.write(" : ")
    printer.types((condition, result) if isinstance(condition, ShapedType) else (result,))


@implements(arith.SelectOp.verify)
def verify_select(op: arith.SelectOp, /) -> None:
    condition, result = op.condition.type, op.result.type
    if condition is i1:
        return
    if not isinstance(result, TensorType | VectorType):
        raise op.op_error(f"expected condition to be a signless i1, but got '{condition}'")
    if condition is not bools_like(result):
        raise op.op_error(
            "expected condition type to have the same shape as the result type, "
            f"expected '{bools_like(result)}', but got '{condition}'"
        )


@implements(arith.SelectOp.fold)
def fold_select(op: arith.SelectOp, constants: Constants, /) -> Folded:
    condition, if_true, if_false = op.operands
    if isinstance(known := uniform(constants[0]), BoolAttr):
        return if_true if known.value else if_false
    if if_true is if_false or isinstance(constants[1], ub.PoisonAttr):
        return if_false
    if isinstance(constants[2], ub.PoisonAttr):
        return if_true
    if constants[1] is BoolAttr(True) and constants[2] is BoolAttr(False):
        return condition
    test = condition.owner
    if isinstance(test, arith.CmpIOp) and {*test.operands} == {if_true, if_false}:
        if test.predicate.name == "eq":
            return if_false
        if test.predicate.name == "ne":
            return if_true
    return _select_elements(op.result.type, constants)


def _select_elements(type: Type, constants: Constants) -> Folded:
    columns = [found[1] for constant in constants if (found := to_words(constant))]
    if len(columns) < len(constants):
        return None
    flags, if_true, if_false = (column if len(column) > 1 else [*column] * len(columns[0]) for column in columns)
    return from_words(type, [a if flag else b for flag, a, b in zip(flags, if_true, if_false, strict=True)])
