"""Reads integer arithmetic as affine expressions, where both have the same value."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, TypeGuard

from ods_dialects import affine, arith
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.affine.scopes import is_induction_variable, is_valid_symbol, scope_of
from odsc.dialects.affine.simplify import divides, linear_form, value_range
from odsc.passes.analysis.speculation import may_divide_by_zero
from odsc.passes.loops.space import Space, as_number
from odsgen.ir import (
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineKind,
    InsertionPoint,
    IntegerType,
    Operation,
    Type,
    Value,
    index,
    located_at,
)

_INDEX_WIDTH = 64
_LARGEST_FACTOR = 2**24  # with no larger factors, a sum of sizes and induction variables stays far from wrapping
_LARGEST_NUMBER = 2**40
_MOST_PARTS = 100  # of one expression, and of one chain of ops


_Rule = Callable[..., AffineExpr | None]


def _product(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    return lhs * rhs if lhs.is_symbolic or rhs.is_symbolic else None


def _by_positive_number(apply: Callable[[AffineExpr, int], AffineExpr | None]) -> _Rule:
    return lambda lhs, rhs: apply(lhs, number) if (number := as_number(rhs) or 0) > 0 else None


def _shift(apply: Callable[[AffineExpr, int], AffineExpr]) -> _Rule:
    return _by_positive_number(lambda lhs, bits: apply(lhs, 2**bits) if bits < _INDEX_WIDTH - 1 else None)


def _low_bits(lhs: AffineExpr, mask: int) -> AffineExpr | None:
    return lhs % (mask + 1) if (mask + 1).bit_count() == 1 and mask < _LARGEST_NUMBER else None


def _same(operand: AffineExpr) -> AffineExpr:
    return operand


_RULES: dict[str, _Rule] = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": _product,
    "arith.shli": _shift(operator.mul),
    "arith.index_cast": _same,
    "arith.extsi": _same,
    "arith.trunci": _same,
}
# These hold if the first operand is not negative, so that signed and unsigned, and each way to round down, agree.
_RULES_FOR_NATURALS: dict[str, _Rule] = {
    **dict.fromkeys(("arith.divsi", "arith.divui", "arith.floordivsi"), _by_positive_number(operator.floordiv)),
    **dict.fromkeys(("arith.ceildivsi", "arith.ceildivui"), _by_positive_number(AffineExpr.ceildiv)),
    **dict.fromkeys(("arith.remsi", "arith.remui"), _by_positive_number(operator.mod)),
    **dict.fromkeys(("arith.shrsi", "arith.shrui"), _shift(operator.floordiv)),
    **dict.fromkeys(("arith.index_castui", "arith.extui"), _same),
    "arith.andi": _by_positive_number(_low_bits),
}
_MAY_OVERFLOW = {*_RULES, "arith.index_castui"} - {"arith.extsi"}


def width_of(type: Type) -> int | None:
    """None for a type whose values an index cannot all hold."""
    if isinstance(type, IntegerType):
        return type.width if 1 < type.width <= _INDEX_WIDTH else None
    return _INDEX_WIDTH if type is index else None


class Indices:
    """The signed value of each integer in one nest, in terms of valid dimensions and symbols."""

    def __init__(self) -> None:
        self.space = Space()
        self._exprs: dict[Value, AffineExpr | None] = {}

    def define(self, value: Value, expr: AffineExpr) -> None:
        self._exprs[value] = expr

    def expr(self, value: Value, depth: int = 0) -> AffineExpr | None:
        if value not in self._exprs:
            self._exprs[value] = self._read(value, depth) if width_of(value.type) else None
        return self._exprs[value]

    def exprs(self, values: Sequence[Value], depth: int = 0) -> list[AffineExpr] | None:
        found = [expr for value in values if (expr := self.expr(value, depth)) is not None]
        return found if len(found) == len(values) else None

    def bound(self, value: Value, extremum: tuple[type[Operation], ...], depth: int = 0) -> list[AffineExpr] | None:
        """The expressions of which `value` is the least or the greatest, by the ops in `extremum`."""
        if (expr := self.expr(value)) is not None:
            return [expr]
        op = value.defining_op
        if not isinstance(op, extremum) or depth > 3:
            return None
        if isinstance(op, affine.AffineMinOp | affine.AffineMaxOp):
            return self._mapped(op, depth)
        lhs, rhs = (self.bound(operand, extremum, depth + 1) for operand in op.operands)
        return lhs and rhs and lhs + rhs

    def _read(self, value: Value, depth: int) -> AffineExpr | None:
        if (number := constant_int(value)) is not None:
            return AffineConstant(number)
        op = value.defining_op
        expr = self._result_of(op, depth + 1) if op is not None and depth < _MOST_PARTS else None
        if op is not None and expr is not None and _is_small(expr) and self._cannot_wrap(op, expr):
            return expr
        return self._variable(value)

    def _result_of(self, op: Operation, depth: int) -> AffineExpr | None:
        if isinstance(op, affine.AffineApplyOp):
            results = self._mapped(op, depth)
            return results[0] if results else None
        if isinstance(op, arith.SelectOp):  # MLIR lowers floordiv and mod with a choice by the sign
            return self.expr(op.false_value, depth) if self._is_never_less(op.condition.owner, depth) else None
        name = op.OPERATION_NAME
        rule = _RULES.get(name) or _RULES_FOR_NATURALS.get(name)
        if rule is None or (operands := self.exprs(op.operands, depth)) is None:
            return None
        return rule(*operands) if name in _RULES or self._is_natural(operands[0]) else None

    def _mapped(self, op: Any, depth: int) -> list[AffineExpr] | None:
        if (operands := self.exprs(op.operands, depth)) is None:
            return None
        dims, symbols = operands[: op.map.num_dims], operands[op.map.num_dims :]
        results = [result.replace(dims, symbols) for result in op.map.results]
        products = [part for result in results for part in result.walk() if _is_product(part)]
        if may_divide_by_zero(results) or not all(part.rhs.is_symbolic for part in products):
            return None
        # A dividend that has wrapped around can still give a subscript in bounds.
        is_divided = any(map(divides, op.map.results))
        computed = [operand for operand in operands if isinstance(operand, AffineBinary)]
        return None if is_divided and not all(map(self._is_natural, computed)) else results

    def _is_never_less(self, comparison: object, depth: int) -> bool:
        if not isinstance(comparison, arith.CmpIOp) or comparison.predicate != arith.CmpIPredicate.slt:
            return False
        sides = self.exprs(comparison.operands, depth)
        return sides is not None and as_number(sides[1]) == 0 and self._is_natural(sides[0])

    def _is_natural(self, expr: AffineExpr) -> bool:
        ends = value_range(expr, self.space.range_of)
        return ends is not None and 0 <= ends[0] < _LARGEST_NUMBER

    def _cannot_wrap(self, op: Operation, expr: AffineExpr) -> bool:
        width = width_of(op.results[0].type) or 0
        ends, (terms, offset) = value_range(expr, self.space.range_of), linear_form(expr)
        factor = max(map(abs, terms.values()), default=0)
        if max(factor, abs(offset)) > _LARGEST_NUMBER:
            return False
        if ends is not None and -(2 ** (width - 1)) <= ends[0] and ends[1] < 2 ** (width - 1):
            return True
        if width < _INDEX_WIDTH and op.OPERATION_NAME in _MAY_OVERFLOW and not _has_nsw(op):
            return False
        return factor <= _LARGEST_FACTOR

    def _variable(self, value: Value) -> AffineExpr | None:
        scope, block = scope_of(value), value.parent_block
        if value.type is index:
            return self.space.expr(value) if is_induction_variable(value) or is_valid_symbol(value, scope) else None
        if block is None or block.parent_region is not scope:
            return None
        op = value.defining_op
        with InsertionPoint.after(op) if op else InsertionPoint.at_block_begin(block), located_at(block.terminator):
            return self.space.expr(arith.IndexCastOp(index, value).result)


def _is_product(expr: AffineExpr) -> TypeGuard[AffineBinary]:
    return isinstance(expr, AffineBinary) and expr.kind is AffineKind.MUL


def _is_small(expr: AffineExpr) -> bool:
    return next(islice(expr.walk(), _MOST_PARTS, None), None) is None


def _has_nsw(op: Operation) -> bool:
    return arith.IntegerOverflowFlags.nsw in getattr(op, "overflow_flags", arith.IntegerOverflowFlags.none)
