"""The syntax tree as text, laid out as the tutorial's `-emit=ast` has it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from odsc.toy import ast
from odsgen.diagnostics import Diagnostic

_Node = ast.Statement | ast.Function | ast.Struct
_Item = _Node | str | int  # a node to lay out, a line, or a change of depth
_STEP = "  "
MAX_DEPTH = 2000  # the indents grow with its square


def dump(program: ast.Program) -> str:
    lines = [f"{_STEP}Module:"]
    # A stack, because a long sum is a deep tree.
    pending: list[_Item] = [-2, *reversed(program), 2]
    depth = 0
    prefix = ""
    while pending:
        item = pending.pop()
        if isinstance(item, int):
            depth += item
        elif not isinstance(item, str):
            if depth > MAX_DEPTH:
                raise Diagnostic(f"a tree of more than {MAX_DEPTH} levels is too deep to print", item.location)
            pending += reversed(list(_layout(item)))
        elif item == "Struct Literal: ":  # its first member follows on the same line
            prefix += _STEP * depth + item
        else:
            lines.append(prefix + _STEP * depth + item)
            prefix = ""
    return "\n".join(lines) + "\n"


def _nested(items: Iterable[_Item]) -> list[_Item]:
    return [1, *items, -1]


def _layout(node: _Node) -> Iterator[_Item]:
    at = f"@{node.location}"
    match node:
        case ast.Struct():
            yield f"Struct: {node.name} {at}"
            yield from _nested(["Variables: [", *_nested(node.members), "]"])
        case ast.Function():
            parameters = ", ".join(parameter.name for parameter in node.parameters)
            header = [f"Proto '{node.name}' {at}", f"Params: [{parameters}]"]
            yield from ["Function ", *_nested([*header, "Block {", *_nested(node.body), "} // Block"])]
        case ast.Declaration():
            yield f"VarDecl {node.name}<{node.struct or _sizes(node.shape)}> {at}"
            yield from _nested([] if node.value is None else [node.value])
        case ast.Return():
            yield from ["Return", *_nested([node.value or "(void)"])]
        case ast.Binary():
            yield from [f"BinOp: {node.operator} {at}", *_nested([node.lhs, node.rhs])]
        case ast.Call():
            title = "Print" if node.callee == "print" else f"Call '{node.callee}'"
            yield from [f"{title} [ {at}", *_nested(node.arguments), "]"]
        case ast.Variable():
            yield f"var: {node.name} {at}"
        case ast.StructLiteral():
            yield from ["Struct Literal: ", *_nested(node.members), f" {at}"]
        case ast.Tensor():
            yield f"Literal: {_literal(node)} {at}"
        case ast.Number():
            yield f"{_literal(node)} {at}"


def _sizes(shape: Iterable[int]) -> str:
    return ", ".join(map(str, shape))


def _literal(node: ast.Tensor | ast.Number) -> str:
    if isinstance(node, ast.Number):
        return f"{node.value:e}"
    return f"<{_sizes(node.shape)}>[ {', '.join(map(_literal, node.elements))}]"
