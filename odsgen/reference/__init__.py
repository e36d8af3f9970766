"""The `--gen-*-doc` actions: a dialect's reference, in Markdown."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from odsgen.backends import Options
from odsgen.backends.rendering import generated_notice
from odsgen.diagnostics import Diagnostic, warn
from odsgen.instances.sandbox import Sandbox
from odsgen.ods.dialects import select_dialect
from odsgen.ods.passes import read_passes
from odsgen.progress import progress
from odsgen.reference import markdown, sections
from odsgen.reference.examples import Examples
from odsgen.tablegen import Records

_TITLES = {"op": "Operations", "typedef": "Types", "attrdef": "Attributes", "enum": "Enums", "pass": "Passes"}


def write_reference(subject: str, records: Records, options: Options) -> str:
    """`subject` is `dialect`, or the one chapter to write."""
    if subject == "pass":
        passes = sorted(read_passes(records), key=lambda definition: definition.flag)
        blocks = _chapter(subject, chain.from_iterable(map(sections.pass_section, passes)))
    else:
        blocks = list(_dialect(subject, records, options))
    if not blocks:
        warn(f"{records.main.name} defines no {_TITLES[subject].lower()}")
    notice = " ".join(generated_notice(records).replace(">", "&gt;").split())
    return "\n\n".join([f"<!-- {notice} -->", *filter(None, blocks)]) + "\n"


def _dialect(subject: str, records: Records, options: Options) -> Iterator[str]:
    dialect = select_dialect(records, options.dialect)
    if dialect is None:
        raise Diagnostic(f"{records.main.name} defines no dialect")
    if subject == "dialect":
        yield f"# The {markdown.code(dialect.name)} dialect"
        yield from (markdown.text(dialect.summary), markdown.description(dialect.description, level=1))
    examples = Examples(Sandbox(records, options))
    for chapter in ("op", "typedef", "attrdef", "enum") if subject == "dialect" else [subject]:
        yield from _chapter(chapter, _entries(chapter, examples))


def _entries(chapter: str, examples: Examples) -> Iterator[str]:
    live = examples.sandbox.own
    if chapter == "op":
        for op in progress(sorted(examples.sandbox.ops, key=lambda op: op.name), lambda op: f"documenting {op.name}"):
            yield from sections.op_section(op, examples.of_op(op))
    elif chapter == "enum":
        for enum in sorted(live.scope.enums, key=lambda enum: enum.class_name):
            yield from sections.enum_section(enum)
    else:
        for definition in sorted(live.scope.definitions, key=lambda definition: definition.name):
            if definition.is_type == (chapter == "typedef"):
                yield from sections.entity_section(definition, examples.of_entity(definition))


def _chapter(name: str, entries: Iterator[str]) -> list[str]:
    blocks = list(entries)
    return blocks and [f"## {_TITLES[name]}", *blocks]
