"""Searches for a nearby format under which every instance reads back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from itertools import islice
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.format_check.trace import Fault
from odsgen.formats.elements import Custom, Directive, Element, Group, Literal, OIList, String, Variable, Whitespace
from odsgen.formats.syntax import FIELD, parse_format
from odsgen.ods.typedefs import Parameter
from odsgen.pycode.names import snake_case
from odsgen.tablegen import Record

_Edit = Mapping[Element, str]
Judge = Callable[[Record], Fault | None]
"""The first fault under a record's format. It raises a `Diagnostic` if the format is not legal."""

_ATTEMPTS = 120
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}"}


def suggest_format(record: Record, fault: Fault, judge: Judge, parameters: Sequence[Parameter] = ()) -> str | None:
    """The first format that `judge` passes, among those that small edits lead to."""

    def search(record: Record, fault: Fault, seen: set[str]) -> Iterator[str | None]:
        nodes = parse_format(record) or [Whitespace(record, 0, "")]  # an edit needs something to replace
        for edit in _edits(nodes, fault, parameters):
            edited = _with_format(record, spell(nodes, edit))
            try:
                remaining = judge(edited)
            except Diagnostic:
                continue
            yield None if remaining else edited[FIELD]
            if remaining and remaining.problem not in seen:
                yield from search(edited, remaining, seen | {remaining.problem})

    return next(filter(None, islice(search(record, fault, {fault.problem}), _ATTEMPTS)), None)


def _with_format(record: Record, format: str) -> Record:
    edited = copy(record)
    edited.values = record.values | {FIELD: format}
    return edited


def spell(nodes: Sequence[Element], edit: _Edit, anchor: Element | None = None) -> str:
    """The text of a format, with the nodes in `edit` replaced."""
    words = (edit[node] if node in edit else _spell(node, edit) + _mark(node is anchor) for node in nodes)
    return " ".join(filter(None, words))


def _mark(is_anchor: bool) -> str:
    return "^" if is_anchor else ""


def _spell(node: Element, edit: _Edit) -> str:
    match node:
        case Literal() | Whitespace():
            return "`" + node.text.replace("\n", "\\n") + "`"
        case Variable():
            return f"${node.name}"
        case String():
            return '"' + node.text.replace("\\", "\\\\").replace('"', '\\"') + '"'
        case Directive() | Custom():
            arguments = ", ".join(spell([argument], edit) for argument in node.arguments)
            if isinstance(node, Custom):
                return f"custom<{node.name}>({arguments})"
            return f"{node.name}({arguments})" if arguments else node.name
        case OIList():
            separator = f"<{_spell(node.separator, edit)}>" if node.separator else ""
            return f"oilist{separator}({' | '.join(spell(clause.elements, edit) for clause in node.clauses)})"
    assert isinstance(node, Group)
    branches = [f"({spell(branch, edit, node.anchor)})" for branch in (node.then, node.otherwise) if branch]
    return " : ".join(branches) + "?"


class _Site(NamedTuple):
    """An element, the literals on either side of it, and the group that holds it."""

    node: Element
    before: Element | None
    after: Element | None
    group: Group | None


def _find(nodes: Sequence[Element], offset: int, group: Group | None = None) -> _Site:
    """The innermost element, other than an argument, that holds `offset`."""
    index = max((index for index, node in enumerate(nodes) if node.offset <= offset), default=0)
    node = nodes[index]
    clauses = node.clauses if isinstance(node, OIList) else ()
    branches = [node.then, node.otherwise] if isinstance(node, Group) else [clause.elements for clause in clauses]
    if inner := [branch for branch in branches if branch and branch[0].offset <= offset]:
        return _find(inner[-1], offset, node if isinstance(node, Group) else None)
    before, _, after = (each if isinstance(each, Literal) else None for each in [None, *nodes, None][index : index + 3])
    return _Site(node, before, after, group)


def _edits(nodes: Sequence[Element], fault: Fault, parameters: Sequence[Parameter]) -> Iterator[_Edit]:
    """The least visible first."""
    site = _find(nodes, fault.offset)
    node, keyword = site.node, _keyword(getattr(fault.subject, "name", "") or _name_in(site.node))
    if group := node if isinstance(node, Group) else site.group:
        for text in _regroupings(group):
            yield {group: text}
    if isinstance(node, Directive) and node.name in ("struct", "params"):
        yield from _spelt_out(node, parameters)
    elif isinstance(node, Directive) and node.name.endswith("-dict"):
        yield {node: "attr-dict-with-keyword" if node.name == "attr-dict" else ""}
    elif not isinstance(node, Group):
        yield from _around(site, keyword)
    # For something that the format leaves out.
    last = spell(nodes[-1:], {})
    if isinstance(fault.subject, Parameter):
        yield {nodes[-1]: f"({keyword} ${fault.subject.name}^)? {last}"}
    else:
        yield {nodes[-1]: f"{last} prop-dict"}


def _around(site: _Site, keyword: str) -> Iterator[_Edit]:
    node, before, after, group = site
    text, mark = spell([node], {}), _mark(group is not None and group.anchor is node)
    opening, closing = (getattr(each, "text", "") for each in (before, after))
    if before and after and _BRACKETS.get(opening) == closing:
        yield {before: "", node: f"({spell([before], {})} {text}^ {spell([after], {})})?", after: ""}
    if before and opening not in (*_BRACKETS, *_BRACKETS.values()):
        yield {before: "", node: f"({spell([before], {})} {text}^)?"}
    if text == "type(operands)":
        yield {node: "functional-type(operands, results)"}
    for shape in ("` ` {0}{1}", "`(` {0}{1} `)`", "`[` {0}{1} `]`", "({2} {0}^)?", "({2} `(` {0}^ `)`)?"):
        yield {node: shape.format(text, mark, keyword)}
    yield {node: f"({keyword} `(` qualified({text})^ `)`)?"}
    yield {node: ""}  # an attribute then goes into the dictionary


def _regroupings(group: Group) -> Iterator[str]:
    first, *rest = group.then
    keyword = _keyword(_name_in(group.anchor))
    opens_with_comma = isinstance(first, Literal) and first.text == ","
    body = spell(rest if opens_with_comma else group.then, {}, group.anchor)
    ending = f" : ({spell(group.otherwise, {}, group.anchor)})?" if group.otherwise else "?"
    if opens_with_comma and rest and isinstance(rest[0], Literal):
        yield f"({body}){ending}"
    yield f"({keyword} {body}){ending}"
    yield f"({keyword} `(` {body} `)`){ending}"
    values = [node for node in (*group.then, *group.otherwise) if not isinstance(node, Literal | Whitespace)]
    names = dict.fromkeys(map(_name_in, values))
    if len(names) > 1:
        parts = ([value for value in values if _name_in(value) == name] for name in names)
        yield " ".join(
            f"({_keyword(name)} `(` {' `:` '.join(spell([each], {}, part[0]) for each in part)} `)`)?"
            for name, part in zip(names, parts, strict=True)
        )


def _spelt_out(node: Directive, parameters: Sequence[Parameter]) -> Iterator[_Edit]:
    """Each parameter under its own name, with each list in brackets."""
    named = [_name_in(argument) for argument in node.arguments if _name_in(argument) != "params"]
    listed = [each for each in parameters if not each.is_self_type and (each.name in named or not named)]

    def entry(parameter: Parameter) -> str:
        value = f"${parameter.name}{_mark(parameter.is_optional)}"
        return f"`{parameter.name}` `=` " + (f"`[` {value} `]`" if "ArrayRef" in parameter.cpp_type else value)

    required = " `,` ".join(entry(each) for each in listed if not each.is_optional)
    yield {node: " ".join([required, *(f"({entry(each)})?" for each in listed if each.is_optional)]).strip()}


def _name_in(node: Element) -> str:
    while isinstance(node, Directive | Custom) and node.arguments:
        node = node.arguments[0]
    return getattr(node, "name", "with")


def _keyword(name: str) -> str:
    return f"`{snake_case(name)}`"
