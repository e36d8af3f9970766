"""What page.md.jinja asks about an op, a type, an attribute, an enum or a pass. Rows and lists are Markdown."""

from __future__ import annotations

import shlex
import textwrap

from odsgen.ir.traits import BY_CPP_NAME
from odsgen.ods.cpp_names import qualify, unqualified
from odsgen.ods.enums import EnumCase
from odsgen.ods.interfaces import Method
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, ValuePart
from odsgen.ods.passes import PassDefinition, PassOption
from odsgen.ods.predicates import Code
from odsgen.ods.traits import NativeTrait, memory_effects, native_trait
from odsgen.ods.typedefs import Definition, Parameter
from odsgen.reference.markdown import code, text
from odsgen.tablegen import Record

_SYNTAX_WIDTH = 100
_ARITIES = {Arity.SINGLE: "", Arity.OPTIONAL: "optional ", Arity.VARIADIC: "variadic ", Arity.NESTED: "groups of "}


def syntax(record: Record, name: str) -> str:
    words = " ".join([f"`{name}`", *record["assemblyFormat"].split()])
    return textwrap.fill(words, _SYNTAX_WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)


def trait_names(owner: Op | Definition) -> list[str]:
    return sorted(code(_trait_name(native)) for native in map(native_trait, owner.traits) if native)


def interface_names(owner: Op | Definition) -> list[str]:
    return sorted(code(unqualified(use.interface.cpp_name)) for use in owner.interfaces)


def predicate_summaries(owner: Op | Definition) -> list[str]:
    return [summary for trait in owner.traits if trait.is_a("PredTrait") and (summary := text(trait["summary"] or ""))]


def effects(op: Op) -> list[str]:
    stated = [trait for trait in op.traits if trait.is_a("MemoryEffects")]
    on_op = [kind for trait in stated for kind in memory_effects(trait["effects"])]
    on_parts = [f"{kind} {code(part.name)}" for part in op.parts for kind in memory_effects(part.decorators)]
    return [*on_op, *on_parts] or (["none"] if stated else [])


def command(definition: PassDefinition) -> str:
    settings = " ".join(f"{option.flag}={value}" for option in definition.options[:1] if (value := _setting(option)))
    flag = f"--{definition.flag}={settings}" if settings else f"--{definition.flag}"
    return f"ods-opt {shlex.quote(flag)} input.mlir"


def part_row(part: Part) -> tuple[str, str, str]:
    constraint = part.constraint.element if isinstance(part, ValuePart) else part.constraint
    kind, details = part.KIND, [text(constraint.summary or _own_name(constraint.record)), text(part.summary)]
    if isinstance(part, Attribute):
        kind = "property" if part.is_property else kind
        details.insert(1, f"by default {_default(part.constraint.default)}" if part.has_default else "")
    return code(part.name), _ARITIES[part.arity] + kind, "; ".join(filter(None, details))


def parameter_row(parameter: Parameter) -> tuple[str, ...]:
    summary = parameter.record.get("summary", "") if parameter.record else ""
    return code(parameter.name), code(parameter.cpp_type), _default(parameter.default), text(summary)


def case_row(case: EnumCase) -> tuple[str, ...]:
    return code(case.spelling), str(case.value), code(case.symbol)


def statistic_row(statistic: Record) -> tuple[str, ...]:
    return code(statistic["name"]), text(statistic["description"])


def option_row(option: PassOption) -> tuple[str, ...]:
    kind = " or ".join(map(code, option.choices.values())) or code(option.cpp_type)
    default = code(_setting(option)) or _default(option.default)
    return code(option.flag), f"list of {kind}" if option.is_list else kind, default, text(option.description)


def _setting(option: PassOption) -> str:
    default = option.default.text.strip('"') if option.default else ""
    return option.choices.get(unqualified(default), default if default.isalnum() else "")


def _trait_name(trait: NativeTrait) -> str:
    name = unqualified(trait.cpp_name)
    name = BY_CPP_NAME[name].name if name in BY_CPP_NAME else name
    return f"{name}<{', '.join(trait.parameters)}>" if trait.parameters else name


def _default(default: Code | None) -> str:
    return code(default.text) if default else ""


def _own_name(record: Record) -> str:
    return qualify(record.get("cppType", "")) if record.is_anonymous else record.name


def method_row(method: Method) -> tuple[str, str, str]:
    arguments = ", ".join(" ".join(argument) for argument in method.arguments)
    signature = f"{'static ' if method.is_static else ''}{method.return_type} {method.name}({arguments})"
    implementer = "the interface" if method.has_body else "a default" if method.has_default else "each class"
    return code(" ".join(signature.split())), implementer, text(method.description)
