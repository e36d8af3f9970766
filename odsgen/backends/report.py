"""--report: everything that a dialect's definitions leave to C++, and so to hooks."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.ignored_fields import ignored_fields
from odsgen.backends.module import DialectModule
from odsgen.backends.passes import pass_classes
from odsgen.backends.rewriters import pattern_functions
from odsgen.backends.stock_hooks import stock_hooks
from odsgen.ods.dialects import own_dialects
from odsgen.ods.patterns import read_patterns
from odsgen.pycode.scope import Need
from odsgen.tablegen import Records


def report(records: Records, options: Options) -> str:
    dialects = [options.dialect] if options.dialect else _dialects(records)
    needs = {name: _dialect_needs(DialectModule(records, options._replace(dialect=name))) for name in dialects}
    if records.derived_from("Pattern"):
        needs[f"{dialects[0]}_patterns"] = pattern_functions(records, options)[0].needs
    if records.derived_from("PassBase"):
        needs["passes"] = pass_classes(records)[0].needs
    return "".join(_line(need, owner) for owner, owned in needs.items() for need in dict.fromkeys(owned))


def _dialects(records: Records) -> list[str]:
    """The file's own. For a file of patterns, those of the ops in them, and MLIR's only if there are no others."""
    own = [dialect.name for dialect in own_dialects(records)]
    if any(record.location.source is records.main for record in records.derived_from("Op")):
        return own
    used = [op.dialect for pattern in read_patterns(records) for op in pattern.ops]
    users = [dialect for dialect in used if "mlir/Dialect/" not in dialect.record.location.source.name]
    return list(dict.fromkeys(dialect.name for dialect in users or used)) or own


def _dialect_needs(module: DialectModule) -> list[Need]:
    scope, dialect = module.scope, module.dialect
    assert dialect, "it was selected by name"
    if dialect.record.get(flag := "hasConstantMaterializer"):
        scope.need("DIALECT.constant_materializer", flag, dialect.record.field_location(flag))
    module.dialect_hooks()
    _, op_classes = module.classes()
    named = {need.hook for need in scope.needs}
    for op_class in op_classes:
        for method in op_class.methods:
            if method.is_hook and (hook := f"{op_class.op.class_name}.{method.name}") not in named:
                scope.need(hook, "an interface method", op_class.op.location_of("traits"))
    roots = [dialect.record, *(each.record for group in (scope.enums, scope.definitions, module.ops) for each in group)]
    ignored = [Need("(no hook)", message, location) for message, location in ignored_fields(roots, scope)]
    served = set(stock_hooks(module))
    return [*(_with_stock(need) if need.hook in served else need for need in scope.needs), *ignored]


def _with_stock(need: Need) -> Need:
    return need._replace(reason=f"{need.reason}; a stock hook stands in")


def _line(need: Need, dialect: str) -> str:
    location = f"{need.location}: " if need.location else ""
    return f"{location}{dialect}.{need.hook}: {' '.join(need.reason.split())}\n"
