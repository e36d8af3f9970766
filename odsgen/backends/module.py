"""--gen-op-decls and --gen-dialect-decls: one module for a dialect."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.enums import render_enum
from odsgen.backends.ops.op_class import OpClass
from odsgen.backends.rendering import render_generated
from odsgen.backends.typedefs import render_definition
from odsgen.cpp.scope import DialectScope
from odsgen.ods.dialects import select_dialect
from odsgen.ods.ops import Op, OpNames, cpp_class_name, op_name, op_records
from odsgen.pycode import literals, names
from odsgen.tablegen import Records


class DialectModule:
    """The dialect that `options` selects, and its selected ops."""

    def __init__(self, records: Records, options: Options) -> None:
        self.records = records
        self.dialect = select_dialect(records, options.dialect)
        self.name = self.dialect.name if self.dialect else ""
        namer = names.Namer()
        all_ops = op_records(records, self.dialect) if self.dialect else []
        self.class_names = {record: namer.claim(names.class_name(cpp_class_name(record))) for record in all_ops}
        self.scope = DialectScope(records, self.name, self.class_names.values())
        self.ops = [Op(record, name) for record, name in self.class_names.items() if options.selects(op_name(record))]

    def op_classes(self) -> list[OpClass]:
        op_names = OpNames(self.records)
        return [OpClass(op, self.scope, op_names) for op in self.ops]

    def entity_classes(self) -> list[str]:
        scope = self.scope
        enums = [render_enum(enum, scope) for enum in scope.enums]
        return enums + [render_definition(definition, scope) for definition in scope.definitions]

    def registration(self, **members: list[str | None]) -> list[str]:
        """The statement that makes the module's classes known as a dialect."""
        lists = [f"{kind}=[{', '.join(filter(None, classes))}]" for kind, classes in members.items() if classes]
        return [f"DIALECT = Dialect({', '.join([literals.string(self.name), *lists])})"] if self.dialect else []

    def render(self, classes: list[str], ending: list[str]) -> str:
        scope, dialect = self.scope, self.dialect
        hooks = [hook.render() for hook in scope.hooks]
        helpers = scope.helpers_for("\n".join(classes))
        doc = [dialect.summary or f"The {dialect.name} dialect.", dialect.description] if dialect else []
        return render_generated(scope, self.records, doc, [*hooks, *helpers, *classes, *ending])

    def render_whole(self) -> str:
        scope = self.scope
        classes = [*self.entity_classes(), *(op_class.render() for op_class in self.op_classes())]
        registration = self.registration(
            operations=[op.class_name for op in self.ops],
            types=[scope.class_name(each) for each in scope.definitions if each.is_type],
            attributes=[scope.class_name(each) for each in scope.definitions if not each.is_type],
        )
        return self.render(classes, registration)


def op_decls(records: Records, options: Options) -> str:
    return DialectModule(records, options).render_whole()


def dialect_decls(records: Records, options: Options) -> str:
    module = DialectModule(records, options)
    return module.render([], module.registration())
