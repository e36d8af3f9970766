"""Toy source to its syntax tree."""

from __future__ import annotations

import re
from pathlib import Path

from lark import Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from odsc.toy import ast
from odsgen import lalr
from odsgen.diagnostics import Diagnostic, Source, SourceLocation, unexpected_character

MAX_RANK = 32
MAX_SIZE = 2**40

_BLANKS = re.compile(r"(?:\s|#[^\n]*)*")
_TERMINAL_NAMES = {"NAME": "a name", "NUMBER": "a number", "$END": "the end of the file"}


def parse(source: Source) -> ast.Program:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    parser = lalr.build(grammar, start="module", lexer="basic", transformer=_Builder(source))
    try:
        return parser.parse(source.text)  # type: ignore[return-value]
    except UnexpectedCharacters as problem:
        raise unexpected_character(SourceLocation(source, problem.pos_in_stream or 0)) from None
    except UnexpectedToken as problem:
        spellings = {terminal.name: f"'{terminal.pattern.value}'" for terminal in parser.terminals} | _TERMINAL_NAMES
        *others, last = sorted(spellings[name] for name in problem.accepts or problem.expected)
        token = problem.token
        found, offset = (f"'{token[:40]}'", token.start_pos) if token else (spellings["$END"], token.end_pos)
        expected = f"{', '.join(others)} or {last}" if others else last
        raise Diagnostic(f"expected {expected}, but found {found}", SourceLocation(source, offset or 0)) from None


@v_args(inline=True)
class _Builder(Transformer[Token, ast.Program]):
    """One method for each rule of the grammar."""

    def __init__(self, source: Source) -> None:
        super().__init__(visit_tokens=False)
        self._source = source

    def _at(self, token: Token) -> SourceLocation:
        return SourceLocation(self._source, token.start_pos or 0)

    def module(self, *definitions: ast.Function | ast.Struct) -> ast.Program:
        return definitions

    def struct(self, keyword: Token, name: Token, *members: ast.Declaration) -> ast.Struct:
        return ast.Struct(self._at(keyword), str(name), members)

    def tensor_member(self, keyword: Token, name: Token) -> ast.Declaration:
        return ast.Declaration(self._at(keyword), str(name))

    def struct_member(self, struct: Token, name: Token) -> ast.Declaration:
        return ast.Declaration(self._at(struct), str(name), str(struct))

    def tensor_parameter(self, name: Token) -> ast.Declaration:
        return ast.Declaration(self._at(name), str(name))

    def function(self, keyword: Token, name: Token, *parts: ast.Declaration | list[ast.Statement]) -> ast.Function:
        parameters = tuple(part for part in parts if isinstance(part, ast.Declaration))
        body = tuple(statement for part in parts if isinstance(part, list) for statement in part)
        return ast.Function(self._at(keyword), str(name), parameters, body)

    def block(self, *statements: ast.Statement) -> list[ast.Statement]:
        return list(statements)

    def tensor_declaration(
        self, keyword: Token, name: Token, shape: tuple[int, ...] | None, value: ast.Expression
    ) -> ast.Declaration:
        return ast.Declaration(self._at(keyword), str(name), None, shape or (), value)

    def struct_declaration(self, struct: Token, name: Token, value: ast.Expression) -> ast.Declaration:
        return ast.Declaration(self._at(struct), str(name), str(struct), (), value)

    def shape(self, *sizes: Token) -> tuple[int, ...]:
        count = 1.0
        for rank, size in enumerate(sizes, 1):
            count *= float(size) or 1
            if count > MAX_SIZE or rank > MAX_RANK:
                raise Diagnostic(f"a tensor has at most {MAX_RANK} axes and {MAX_SIZE} elements", self._at(size))
            if not float(size).is_integer():
                raise Diagnostic("the size of an axis must be a whole number", self._at(size))
        return tuple(int(float(size)) for size in sizes)

    def return_(self, keyword: Token, value: ast.Expression | None = None) -> ast.Return:
        return ast.Return(self._at(keyword), value)

    def binary(self, lhs: ast.Expression, operator: Token, rhs: ast.Expression) -> ast.Binary:
        # As in the tutorial, an operation is located where its right side starts.
        blanks = _BLANKS.match(self._source.text, operator.end_pos or 0)
        return ast.Binary(
            SourceLocation(self._source, blanks.end()) if blanks else rhs.location, str(operator), lhs, rhs
        )

    def variable(self, name: Token) -> ast.Variable:
        return ast.Variable(self._at(name), str(name))

    def call(self, callee: Token, *arguments: ast.Expression) -> ast.Call:
        return ast.Call(self._at(callee), str(callee), arguments)

    def number(self, digits: Token) -> ast.Number:
        if float(digits) == float("inf"):
            raise Diagnostic("this number is too large for f64", self._at(digits))
        return ast.Number(self._at(digits), float(digits))

    def tensor(self, bracket: Token, *elements: ast.Tensor | ast.Number) -> ast.Tensor:
        shapes = [element.shape if isinstance(element, ast.Tensor) else () for element in elements]
        for element, shape in zip(elements, shapes, strict=True):
            if shape != shapes[0]:
                raise Diagnostic("the elements of a tensor literal must all have the same shape", element.location)
        if len(shapes[0]) == MAX_RANK:
            raise Diagnostic(f"a tensor has at most {MAX_RANK} axes", self._at(bracket))
        return ast.Tensor(self._at(bracket), (len(elements), *shapes[0]), elements)

    def struct_literal(self, brace: Token, *members: ast.Literal) -> ast.StructLiteral:
        return ast.StructLiteral(self._at(brace), members)
