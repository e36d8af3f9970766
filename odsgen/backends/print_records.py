"""`--print-records`: every class and def, laid out as llvm-tblgen lays them out."""

from __future__ import annotations

from odsgen.backends import Options
from odsgen.tablegen import Records


def print_records(records: Records, options: Options) -> str:
    classes = "".join(f"class {records.classes[name].describe()}" for name in sorted(records.classes))
    defs = "".join(f"def {records.defs[name].describe()}" for name in sorted(records.defs))
    return f"------------- Classes -----------------\n{classes}------------- Defs -----------------\n{defs}"
