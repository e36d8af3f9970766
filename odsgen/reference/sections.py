"""The Markdown blocks for one op, type, attribute, enum or pass."""

from __future__ import annotations

import shlex
import textwrap
from collections.abc import Iterable, Iterator

from odsgen.formats.syntax import FIELD
from odsgen.ir.traits import BY_CPP_NAME
from odsgen.ods.cpp_names import qualify, unqualified
from odsgen.ods.enums import Enum
from odsgen.ods.interfaces import InterfaceUse
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, ValuePart
from odsgen.ods.passes import PassDefinition, PassOption
from odsgen.ods.predicates import Code
from odsgen.ods.traits import NativeTrait, memory_effects, native_trait
from odsgen.ods.typedefs import Definition, Parameter
from odsgen.reference import markdown
from odsgen.reference.examples import Example
from odsgen.reference.markdown import code, fenced, table, text
from odsgen.tablegen import Record

LEVEL = 3
_SYNTAX_WIDTH = 100
_ARITIES = {Arity.SINGLE: "", Arity.OPTIONAL: "optional ", Arity.VARIADIC: "variadic ", Arity.NESTED: "groups of "}


def op_section(op: Op, example: Example | None) -> Iterator[str]:
    yield from _opening(op.name, op.summary, op.description)
    yield from _syntax(op.name, op.record)
    yield from _example(example)
    yield table(("Name", "Kind", "Constraint"), map(_part_row, op.parts))
    yield from _traits(op.traits, op.interfaces)
    stated = [trait for trait in op.traits if trait.is_a("MemoryEffects")]
    on_op = [kind for trait in stated for kind in memory_effects(trait["effects"])]
    on_parts = [f"{kind} {code(part.name)}" for part in op.parts for kind in memory_effects(part.decorators)]
    if stated or on_parts:
        yield _listed("Memory effects", [*on_op, *on_parts] or ["none"])


def _part_row(part: Part) -> tuple[str, str, str]:
    constraint = part.constraint.element if isinstance(part, ValuePart) else part.constraint
    kind, details = part.KIND, [text(constraint.summary or _own_name(constraint.record)), text(part.summary)]
    if isinstance(part, Attribute):
        kind = "property" if part.is_property else kind
        details.insert(1, f"by default {_default(part.constraint.default)}" if part.has_default else "")
    return code(part.name), _ARITIES[part.arity] + kind, "; ".join(filter(None, details))


def entity_section(definition: Definition, example: Example | None) -> Iterator[str]:
    name = definition.prefixed_name
    yield from _opening(name, definition.summary, definition.description)
    yield from _syntax(name, definition.record)
    yield from _example(example)
    yield table(("Parameter", "C++ type", "Default", "Description"), map(_parameter_row, definition.parameters))
    yield from _traits(definition.traits, definition.interfaces)


def _parameter_row(parameter: Parameter) -> tuple[str, ...]:
    summary = parameter.record.get("summary", "") if parameter.record else ""
    return code(parameter.name), code(parameter.cpp_type), _default(parameter.default), text(summary)


def enum_section(enum: Enum) -> Iterator[str]:
    yield from _opening(enum.class_name, enum.summary, "")
    if enum.separator:
        yield f"Flags are joined by {code(enum.separator)}."
    rows = ((code(case.spelling), str(case.value), code(case.symbol)) for case in enum.cases)
    yield table(("Written", "Value", "Symbol"), rows)


def pass_section(definition: PassDefinition) -> Iterator[str]:
    yield from _opening(f"--{definition.flag}", definition.summary, definition.description)
    yield f"Runs on {code(definition.anchor)}." if definition.anchor else ""
    settings = " ".join(f"{option.flag}={value}" for option in definition.options[:1] if (value := _setting(option)))
    flag = f"--{definition.flag}={settings}" if settings else f"--{definition.flag}"
    yield from ("Example:", fenced(f"ods-opt {shlex.quote(flag)} input.mlir", "console"))
    yield table(("Option", "Type", "Default", "Description"), map(_option_row, definition.options))
    statistics = definition.record.get("statistics", ())
    yield table(("Statistic", "Description"), ((code(each["name"]), text(each["description"])) for each in statistics))


def _setting(option: PassOption) -> str:
    default = option.default.text.strip('"') if option.default else ""
    return option.choices.get(unqualified(default), default if default.isalnum() else "")


def _option_row(option: PassOption) -> tuple[str, ...]:
    kind = " or ".join(map(code, option.choices.values())) or code(option.cpp_type)
    default = code(_setting(option)) or _default(option.default)
    return code(option.flag), f"list of {kind}" if option.is_list else kind, default, text(option.description)


def _opening(name: str, summary: str, description: str) -> Iterator[str]:
    yield f"{'#' * LEVEL} {code(name)}"
    yield text(summary)
    yield markdown.description(description, LEVEL)


def _syntax(name: str, record: Record) -> Iterator[str]:
    if record[FIELD] is not None:
        words = " ".join([f"`{name}`", *record[FIELD].split()])
        lines = textwrap.wrap(
            words, _SYNTAX_WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
        )
        yield from ("Syntax:", fenced("\n".join(lines), "text"))
    elif record["hasCustomAssemblyFormat"]:
        yield "Its syntax is written by hand."


def _example(example: Example | None) -> Iterator[str]:
    if example:
        yield "Example:" if example.is_verified else "Example, which its hand-written verifier has not seen:"
        yield fenced(example.text, "mlir")


def _traits(traits: list[Record], interfaces: list[InterfaceUse]) -> Iterator[str]:
    yield _listed("Traits", sorted(code(_trait_name(native)) for native in map(native_trait, traits) if native))
    yield _listed("Interfaces", sorted(code(unqualified(use.interface.cpp_name)) for use in interfaces))
    yield _listed("Verifies that", (text(each["summary"] or "") for each in traits if each.is_a("PredTrait")), "; ")


def _trait_name(trait: NativeTrait) -> str:
    name = unqualified(trait.cpp_name)
    name = BY_CPP_NAME[name].name if name in BY_CPP_NAME else name
    return f"{name}<{', '.join(trait.parameters)}>" if trait.parameters else name


def _listed(label: str, items: Iterable[str], separator: str = ", ") -> str:
    joined = separator.join(filter(None, dict.fromkeys(items)))
    return joined and f"{label}: {joined}"


def _default(default: Code | None) -> str:
    return code(default.text) if default else ""


def _own_name(record: Record) -> str:
    return qualify(record.get("cppType", "")) if record.is_anonymous else record.name
