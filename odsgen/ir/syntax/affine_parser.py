"""Reads affine expressions, maps and sets."""

from __future__ import annotations

from collections.abc import Callable

from odsgen.ir.builtin.affine import AffineConstant, AffineDim, AffineExpr, AffineKind, AffineSymbol, combine
from odsgen.ir.builtin.affine_maps import AffineMap, IntegerSet
from odsgen.ir.syntax.limits import MAX_AFFINE_DEPTH
from odsgen.ir.syntax.scanner import Scanner

_DIVISIONS = {kind.value: kind for kind in (AffineKind.MOD, AffineKind.FLOORDIV, AffineKind.CEILDIV)}


class AffineParser:
    """Reads expressions over one set of variables: declared names, or SSA values if `operand` reads those."""

    def __init__(self, scanner: Scanner, operand: Callable[[], tuple[str, int]] | None = None) -> None:
        self._scanner = scanner
        self._operand = operand
        self._variables: dict[str, AffineExpr] = {}
        self.dims: list[tuple[str, int]] = []
        self.symbols: list[tuple[str, int]] = []

    def map_or_set(self) -> AffineMap | IntegerSet:
        scanner = self._scanner
        scanner.separated(lambda: self._declare(is_symbol=False), "(", context=" in dimensional identifier list")
        if scanner.peek("["):
            scanner.separated(lambda: self._declare(is_symbol=True), "[", context=" in symbol list")
        if scanner.accept("->"):
            return self.map_of(scanner.separated(self.expression, "(", context=" in affine map range"))
        scanner.require(":", "expected '->' or ':'")
        pairs = scanner.separated(self._constraint, "(", context=" in integer set constraint list")
        constraints, equalities = zip(*pairs or [(AffineConstant(0), True)], strict=True)
        return IntegerSet(len(self.dims), len(self.symbols), constraints, equalities)

    def map_of(self, results: list[AffineExpr]) -> AffineMap:
        return AffineMap(len(self.dims), len(self.symbols), results)

    def expression(self) -> AffineExpr:
        total = self._product(after_operator=False)
        scanner = self._scanner
        while (sign := scanner.text[scanner.pos]) in "+-" and scanner.accept(sign):
            term = self._product(after_operator=True)
            total = self._within_limit(total - term if sign == "-" else total + term)
        return total

    def _product(self, after_operator: bool) -> AffineExpr:
        scanner = self._scanner
        product = self._factor(after_operator)
        while scanner.text[at := scanner.pos] not in "+-,)]":
            kind = AffineKind.MUL if scanner.accept("*") else _DIVISIONS.get(scanner.accept_keyword(_DIVISIONS) or "")
            if kind is None:
                break
            factor = self._factor(after_operator=True)
            if not factor.is_symbolic and not (kind is AffineKind.MUL and product.is_symbolic):
                is_product = kind is AffineKind.MUL
                side = "at least one of the multiply operands" if is_product else f"right operand of {kind.value}"
                raise scanner.syntax_error(f"non-affine expression: {side} has to be either a constant or symbolic", at)
            product = self._within_limit(combine(kind, product, factor))
        return product

    def _within_limit(self, expr: AffineExpr) -> AffineExpr:
        if expr.depth > MAX_AFFINE_DEPTH:
            raise self._scanner.syntax_error(f"an affine expression is limited to {MAX_AFFINE_DEPTH} levels")
        return expr

    def _factor(self, after_operator: bool) -> AffineExpr:
        scanner = self._scanner
        first = scanner.text[scanner.pos]
        if first == "%":
            return self._value(is_symbol=False)
        if "0" <= first <= "9":
            return self._constant()
        if first == "-" and scanner.accept(str(-(2**63))):  # its digits alone are too large
            return AffineConstant(-(2**63))
        if scanner.accept("-"):
            return -scanner.nested(self._factor, after_operator)
        if scanner.accept("("):
            if scanner.peek(")"):
                raise scanner.syntax_error("no expression inside parentheses")
            expr = scanner.nested(self.expression)
            scanner.expect(")")
            return expr
        if name := scanner.peek_keyword():
            return self._named(name)
        if after_operator:
            raise scanner.syntax_error("missing right operand of binary operator")
        if first in "+*":
            raise scanner.syntax_error("missing left operand of binary operator")
        raise scanner.syntax_error("expected affine expression")

    def _constant(self) -> AffineExpr:
        at = self._scanner.pos
        value = self._scanner.accept_integer()
        if value is None:
            raise self._scanner.syntax_error("expected affine expression")
        if value >= 2**63:
            raise self._scanner.syntax_error("constant too large for index", at)
        return AffineConstant(value)

    def _named(self, name: str) -> AffineExpr:
        scanner = self._scanner
        if name == "symbol" and name not in self._variables:
            scanner.keyword()
            scanner.expect("(")
            symbol = self._value(is_symbol=True)
            scanner.expect(")")
            return symbol
        if name not in self._variables:
            raise scanner.missing("use of undeclared identifier")
        return self._variables[scanner.keyword()]

    def _value(self, is_symbol: bool) -> AffineExpr:
        scanner = self._scanner
        if self._operand is None:
            raise scanner.missing("unexpected ssa identifier")
        if scanner.text[scanner.pos] != "%":
            raise scanner.missing("expected ssa identifier")
        name, at = self._operand()
        return self._variables.get(name) or self._add(name, at, is_symbol)

    def _declare(self, is_symbol: bool) -> None:
        scanner = self._scanner
        if not (name := scanner.peek_keyword()):
            raise scanner.missing("expected bare identifier")
        if name in self._variables:
            raise scanner.syntax_error(f"redefinition of identifier '{name}'")
        self._add(name, scanner.pos, is_symbol)
        scanner.keyword()

    def _add(self, name: str, at: int, is_symbol: bool) -> AffineExpr:
        variable = self._variables[name] = AffineSymbol(len(self.symbols)) if is_symbol else AffineDim(len(self.dims))
        (self.symbols if is_symbol else self.dims).append((name, at))
        return variable

    def _constraint(self) -> tuple[AffineExpr, bool]:
        """An expression, and whether it is `== 0` rather than `>= 0`."""
        scanner = self._scanner
        lhs = self.expression()
        relation = next(filter(scanner.accept, "><="), None)
        if relation is None or not scanner.accept("="):
            raise scanner.syntax_error("expected '== affine-expr' or '>= affine-expr' at end of affine constraint")
        rhs = self.expression()
        return rhs - lhs if relation == "<" else lhs - rhs, relation == "="
