"""--report: everything that a dialect's definitions leave to C++, and so to hooks."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.module import DialectModule
from odsgen.backends.passes import pass_classes
from odsgen.backends.rewriters import pattern_functions
from odsgen.pycode.scope import Need
from odsgen.tablegen import Records

# What a dialect may ask for as a whole: the hook, or None where odsgen has none and never does the check.
_DIALECT_FLAGS = {
    "hasConstantMaterializer": "DIALECT.constant_materializer",
    "hasCanonicalizer": None,
    "hasOperationAttrVerify": None,
    "hasRegionArgAttrVerify": None,
    "hasRegionResultAttrVerify": None,
}


def report(records: Records, options: Options) -> str:
    module = DialectModule(records, options)
    if dialect := module.dialect:
        for flag, hook in _DIALECT_FLAGS.items():
            if dialect.record.get(flag, 0):
                reason = flag if hook else f"{flag} has no hook, and is not done"
                module.scope.need(hook or "DIALECT", reason, dialect.record.field_place(flag))
    module.entity_classes()
    module.op_classes()
    needs = {module.name: module.scope.needs}
    if records.derived_from("Pattern"):
        needs[f"{module.name}_patterns"] = pattern_functions(records, options)[0].needs
    if records.derived_from("PassBase"):
        needs["passes"] = pass_classes(records)[0].needs
    return "".join(_line(need, owner) for owner, owned in needs.items() for need in dict.fromkeys(owned))


def _line(need: Need, dialect: str) -> str:
    place = f"{need.place}: " if need.place else ""
    return f"{place}{dialect}.{need.hook}: {' '.join(need.reason.split())}\n"
