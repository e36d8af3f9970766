"""--gen-op-decls and its like: one module for a dialect, or for a part of it."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.enums import render_enum
from odsgen.backends.ops.families import render_ops
from odsgen.backends.ops.op_class import OpClass
from odsgen.backends.rendering import render, render_generated
from odsgen.backends.typedefs import DefinitionClass
from odsgen.backends.typedefs.dialect_syntax import declare_dialect_syntax
from odsgen.cpp.scope import DialectScope
from odsgen.ods.dialects import select_dialect
from odsgen.ods.ops import Op, OpNames, cpp_class_name, op_name, op_records
from odsgen.pycode import names
from odsgen.pycode.functions import Function
from odsgen.tablegen import Records

# The hook that each field of a dialect asks for, the parameters that say where the attribute stands, and that in words.
_ATTRIBUTE_VERIFIERS = {
    "hasOperationAttrVerify": ("verify_operation_attribute", [], "any op"),
    "hasRegionArgAttrVerify": ("verify_region_arg_attribute", ["region", "argument"], "a function's argument"),
    "hasRegionResultAttrVerify": ("verify_region_result_attribute", ["region", "result"], "a function's result"),
}


class DialectModule:
    """The dialect that `options` selects, with its selected ops; or `only` its `types`, `attributes` or `dialect`."""

    def __init__(self, records: Records, options: Options, only: str = "") -> None:
        self.records = records
        self.dialect = select_dialect(records, options.dialect)
        self.name = self.dialect.name if self.dialect else ""
        namer = names.Namer()
        all_ops = op_records(records, self.dialect) if self.dialect and not only else []
        self.class_names = {record: namer.claim(names.class_name(cpp_class_name(record))) for record in all_ops}
        self.scope = DialectScope(records, self.name, self.class_names.values(), only=only)
        self.ops = [Op(record, name) for record, name in self.class_names.items() if options.selects(op_name(record))]
        self.scope.memo("selected ops", lambda: {op.record: op for op in self.ops})

    def classes(self) -> tuple[list[DefinitionClass], list[OpClass]]:
        return self.scope.memo("classes", self._make_classes)

    def _make_classes(self) -> tuple[list[DefinitionClass], list[OpClass]]:
        """Types and attributes come first, so they name the hooks that they share with ops."""
        op_names = OpNames(self.records)
        definitions = [DefinitionClass(definition, self.scope) for definition in self.scope.definitions]
        return definitions, [OpClass(op, self.scope, op_names) for op in self.ops]

    def dialect_hooks(self) -> list[str]:
        """Declares the hooks that the runtime finds by name in the module, and returns their names."""
        scope = self.scope
        declared = declare_dialect_syntax(self.dialect, scope) if self.dialect else []
        for field, (name, position, where) in _ATTRIBUTE_VERIFIERS.items():
            if self.dialect and self.dialect.record.get(field):
                parameters = [f"op: {scope.runtime('Operation')}", *(f"{each}: int" for each in position)]
                parameters += ["name: str", f"value: {scope.runtime('Attribute')}", "/"]
                doc = f"Verifies an attribute on {where}, if its name starts with the dialect's and a dot."
                stub = Function(name, parameters, "None", doc=doc)
                declared.append(scope.hook(stub, field, self.dialect.record.field_location(field)))
        return declared

    def render(self) -> str:
        scope, dialect = self.scope, self.dialect
        dialect_hooks = self.dialect_hooks()
        definitions, op_classes = self.classes()
        code = render(
            "dialect",
            dialect=dialect,
            dialect_hooks=dialect_hooks,
            enum_classes=[render_enum(enum, scope) for enum in scope.enums],
            type_and_attribute_classes=[each.render() for each in definitions],
            op_classes=render_ops(op_classes),
            operations=[op.class_name for op in self.ops],
            types=[each.name for each in definitions if each.definition.is_type],
            attributes=[each.name for each in definitions if not each.definition.is_type],
        )
        doc = [dialect.summary or f"The {dialect.name} dialect.", dialect.description] if dialect else []
        return render_generated(scope, self.records, doc, code)


def dialect_module(records: Records, options: Options, only: str = "") -> str:
    return DialectModule(records, options, only).render()
