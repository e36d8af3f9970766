"""What is shown for a name in a .td file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from inspect import cleandoc

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.backends.ops.op_class import OpClass
from odsgen.diagnostics import Diagnostic
from odsgen.lsp.messages import Document, Hover, Span
from odsgen.lsp.td.evaluation import Unit, last_good_unit
from odsgen.lsp.td.findings import sandbox_of
from odsgen.lsp.td.generation import generated
from odsgen.lsp.td.names import Found, Names
from odsgen.lsp.td.navigation import mention_at
from odsgen.lsp.td.outline import outline_of
from odsgen.ods.dialects import dialect_of
from odsgen.ods.ops import Op, OpNames
from odsgen.reference import filters, markdown
from odsgen.reference.examples import Examples
from odsgen.tablegen import Dag, Record
from odsgen.tablegen.values import Value

_VALUE_WIDTH = 300
_COMMENT_BEFORE = re.compile(r"(?:^[ \t]*//(?!=|-{3}).*\n)+[ \t]*\Z", re.MULTILINE)
_LONGEST_COMMENT = 4000


def hover(document: Document, offset: int) -> Hover | None:
    names = Names(document)
    mention, targets = mention_at(names, names.source, offset)
    if mention is None or not (sections := list(filter(None, _sections(names, mention, targets)))):
        return None
    return Hover(mention, "\n\n".join(sections))


def _sections(names: Names, mention: Span, targets: list[Span]) -> Iterator[str]:
    outline = outline_of(mention.source.text)
    number = outline.token_from(mention.start)
    statement = outline.statement_at(number)
    if mention.text.startswith('"'):
        yield from (markdown.code(each.path) for each in targets)
    elif mention.text.startswith("$"):
        yield from _part(names.records_of(mention.source, statement.record or statement), mention.text[1:])
    elif number in statement.name and statement.keyword in ("def", "defm"):
        yield from _records(names, names.records_of(mention.source, statement))
    elif (found := names.word(mention.source, number)) and found.declaration.keyword != "def":
        yield from _declaration(found)
        owner = statement.record if found.declaration.keyword == "field" else None
        records = names.records_of(mention.source, owner) if owner and owner.keyword == "def" else []
        if len(records) == 1 and mention.text in records[0] and outline.text(number - 1) != ".":
            yield f"In {markdown.code(records[0].name)}: {markdown.code(_spelled(records[0].values[mention.text]))}"
    elif record := names.record_named(mention.text):
        yield from _records(names, [record])
    elif found:
        yield from _declaration(found)


def _declaration(found: Found) -> Iterator[str]:
    """As it is written, with the comment above it."""
    text, declaration = found.source.text, found.declaration
    outline, statement = outline_of(text), declaration.statement
    start, end = outline.bounds(statement)
    if declaration.keyword in ("parameter", "variable"):
        yield markdown.fenced(f"{declaration.type} {found.span.text}".strip(), "tablegen")
        return
    if statement.children:
        end = outline.tokens[statement.children[0].first - 1].start
    yield markdown.fenced(_shortened(text[start:end].strip(), 4 * _VALUE_WIDTH), "tablegen")
    if comment := _COMMENT_BEFORE.search(text, max(start - _LONGEST_COMMENT, 0), start):
        yield markdown.description("\n" + re.sub(r"(?m)^[ \t]*/+", "", comment[0]), level=3)


def _part(records: list[Record], name: str) -> Iterator[str]:
    rows: dict[str, None] = {}
    for record in records:
        with suppress(Diagnostic):
            if record.is_a("Op") and (part := Op(record).named.get(name)):
                label, kind, constraint = filters.part_row(part)
                rows[f"{kind} {label}: {constraint}"] = None
        if isinstance(dag := record.values.get("parameters"), Dag) and name in dag.names:
            rows[f"parameter {markdown.code(name)}: {markdown.code(_spelled(dag.args[dag.names.index(name)]))}"] = None
    yield from rows


def _records(names: Names, records: list[Record]) -> Iterator[str]:
    """A def in a loop, or a defm, gives several."""
    if not records:
        return
    record = records[0]
    yield f"### {markdown.code(record.name)}"
    if records[1:]:
        yield "Also defined here: " + ", ".join(markdown.code(each.name) for each in records[1:])
    if isinstance(summary := record.values.get("summary"), str):
        yield markdown.text(summary)
    if record.is_a("Op") or record.is_a("AttrOrTypeDef"):
        yield from _in_ir(names, record.name)
    yield markdown.fenced(_fields(record), "tablegen")


def _in_ir(names: Names, name: str) -> Iterator[str]:
    """An example and the hooks, from the last good version if this one cannot be generated."""
    unit: Unit | None = names.unit
    generation = generated(names.unit)
    if name not in generation.sound.defs or (generation.errors and not generation.code):
        unit = last_good_unit(names.document)
    if unit is None or (record := generated(unit).sound.defs.get(name)) is None:
        return
    try:
        dialect = dialect_of(record)["name"]
        yield from _example(unit, record, dialect)
        if record.is_a("Op"):
            yield _hooks(unit, record, dialect)
    except Diagnostic as problem:
        yield f"It has no example, as its dialect cannot be generated: {markdown.text(problem.message)}"


def _example(unit: Unit, record: Record, dialect: str) -> Iterator[str]:
    examples = Examples(sandbox_of(unit, dialect))
    live = examples.sandbox.own
    found = [examples.of_op(op) for op in live.ops if op.record is record]
    found += [examples.of_entity(each) for each in live.scope.definitions if each.record is record]
    yield from (markdown.fenced(example.text, "mlir") for example in found if example)


def _hooks(unit: Unit, record: Record, dialect: str) -> str:
    records = generated(unit).sound
    module = DialectModule(records, Options(dialect, selects=lambda _: False))
    op = Op(record, module.class_names[record])
    methods = OpClass(op, module.scope, OpNames(records)).methods
    hooks = {f"{op.class_name}.{method.name}": "an interface method" for method in methods if method.is_hook}
    hooks |= {need.hook: need.reason for need in module.scope.needs}
    lines = [f"- {markdown.code(f'{dialect}.{hook}')}: {markdown.text(reason)}" for hook, reason in hooks.items()]
    return "\n".join(["Hooks:", *lines]) if lines else "It needs no hooks."


def _fields(record: Record) -> str:
    """Those that are unset or empty are left out."""
    shown = {name: value for name, value in record.values.items() if value not in (None, "", ())}
    lines = [f"  {record.fields[name].type} {name} = {_shortened(_spelled(value))};" for name, value in shown.items()]
    parents = ", ".join(parent.title for parent in record.parents)
    return "\n".join([f"def {record.name}{f' : {parents}' if parents else ''} {{", *lines, "}"])


def _spelled(value: Value, depth: int = 3) -> str:
    """Unlike llvm-tblgen, it writes an anonymous record as the instance that made it."""
    if isinstance(value, str):
        return '"' + " ".join(cleandoc(value).split()) + '"'
    if isinstance(value, tuple):
        return f"[{', '.join(_spelled(each, depth) for each in value)}]"
    if isinstance(value, Dag):
        arguments = zip(value.args, value.names, strict=True)
        listed = ", ".join(_spelled(each, depth) + (f":${name}" if name else "") for each, name in arguments)
        return f"({_spelled(value.operator, depth)} {listed}".rstrip() + ")"
    if isinstance(value, Record) and value.is_anonymous and value.parents:
        parent = value.parents[0]
        given = zip(parent.parameters.values(), value.template_arguments(parent.title), strict=True)
        changed = [each for parameter, each in given if each != parent.defaults.get(parameter)]
        return f"{parent.title}<{', '.join(_spelled(each, depth - 1) for each in changed) if depth else '...'}>"
    return "?" if value is None else str(value)


def _shortened(text: str, width: int = _VALUE_WIDTH) -> str:
    return text if len(text) <= width else f"{text[:width]}..."
