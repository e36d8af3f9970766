"""The `--gen-*-doc` actions: a dialect's reference, in Markdown."""

from __future__ import annotations

from inspect import getmembers, isfunction
from pathlib import Path

from odsgen.backends import Options
from odsgen.backends.rendering import environment, generated_notice
from odsgen.diagnostics import Diagnostic, warn
from odsgen.instances.sandbox import Sandbox
from odsgen.ods.dialects import select_dialect
from odsgen.ods.interfaces import own_interfaces
from odsgen.ods.passes import read_passes
from odsgen.progress import progress
from odsgen.reference import filters, markdown
from odsgen.reference.examples import Examples
from odsgen.tablegen import Records

_CHAPTERS = {"op": "operations", "typedef": "types", "attrdef": "attributes", "enum": "enums", "pass": "passes"}
_CHAPTERS |= {f"{kind}-interface": "interfaces" for kind in ("op", "type", "attr")}


def write_reference(subject: str, records: Records, options: Options) -> str:
    """`subject` is `dialect`, or the one chapter to write."""
    page: dict[str, object] = dict.fromkeys(("dialect", *_CHAPTERS.values()), ())
    if subject == "pass":
        page["passes"] = sorted(read_passes(records), key=lambda definition: definition.flag)
    elif subject.endswith("-interface"):
        interfaces = own_interfaces(records, subject.removesuffix("-interface").title())
        page["interfaces"] = sorted(interfaces, key=lambda interface: interface.class_name)
    elif dialect := select_dialect(records, options.dialect):
        examples = Examples(Sandbox(records, options))
        chapters = ("op", "typedef", "attrdef", "enum") if subject == "dialect" else [subject]
        page |= {_CHAPTERS[chapter]: _entries(chapter, examples) for chapter in chapters}
        page["dialect"] = dialect if subject == "dialect" else None
    else:
        raise Diagnostic(f"{records.main.name} defines no dialect")
    if not any(page.values()):
        warn(f"{records.main.name} defines no {_CHAPTERS[subject]}")
    # Each function of these two modules is a filter of the template.
    functions = dict(getmembers(markdown, isfunction) + getmembers(filters, isfunction))
    template = environment(Path(__file__).with_name("templates"), **functions).get_template("page.md.jinja")
    return template.render(page, notice=" ".join(generated_notice(records).replace(">", "&gt;").split()))


def _entries(chapter: str, examples: Examples) -> list[object]:
    """An op, a type or an attribute comes with its example."""
    scope = examples.sandbox.own.scope
    if chapter == "op":
        ops = sorted(examples.sandbox.ops, key=lambda op: op.name)
        return [(op, examples.of_op(op)) for op in progress(ops, lambda op: f"documenting {op.name}")]
    if chapter == "enum":
        return [*sorted(scope.enums, key=lambda enum: enum.class_name)]
    definitions = sorted(scope.definitions, key=lambda definition: definition.name)
    return [(each, examples.of_entity(each)) for each in definitions if each.is_type == (chapter == "typedef")]
