"""--gen-bytecode: the tables by which a dialect's attributes and types are read and written."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.backends.rendering import render, render_generated
from odsgen.diagnostics import warn
from odsgen.ods import encodings
from odsgen.pycode.literals import nested
from odsgen.pycode.scope import Scope
from odsgen.tablegen import Records

_TABLES = {"ATTRIBUTES": "DialectAttributes", "TYPES": "DialectTypes"}


def encoding_tables(records: Records, options: Options) -> str:
    dialect = encodings.select_dialect(records, options.dialect)
    if dialect is None:
        wanted = f" for dialect '{options.dialect}'" if options.dialect else ""
        warn(f"{records.main.name} defines no DialectAttributes or DialectTypes{wanted}")
        dialect = options.dialect or "no dialect"
    scope = Scope(dialect)
    scope.imported("odsgen.ir.bytecode.encodings", "Encoding")
    tables = [
        render("encodings", table=table, encodings=encodings.read_encodings(records, dialect, cls), literal=nested)
        for table, cls in _TABLES.items()
    ]
    return render_generated(scope, records, [f"How {dialect}'s attributes and types are encoded."], *tables)
