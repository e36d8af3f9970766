"""Fuzzes the reader: anything but a `Diagnostic` is a finding. It needs `pip install atheris`.

python tests/ir/bytecode/fuzz.py CORPUS_FOLDER -max_total_time=60 -rss_limit_mb=1000 -timeout=5
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["odsgen.ir.bytecode"]):
    import odsgen.ir.bytecode.reading  # noqa: F401

from odsgen import ir
from odsgen.diagnostics import Diagnostic, collect


def read(data):
    with collect():
        try:
            module = ir.parse_module(data)
        except Diagnostic:
            return
        ir.to_text(module, debuginfo=True, assume_verified=True)


@atheris.instrument_func
def mutate(data, max_size, seed):
    """Most changes of size only break the table of sections, so few are kept."""
    changed = atheris.Mutate(data, max_size)
    while seed % 8 and len(changed) != len(data) and (seed := seed // 2):
        changed = atheris.Mutate(data, max_size)
    return changed


with ir.Context(allow_unregistered=True):
    sample = ir.parse_module(Path(__file__).with_name("everything.mlir").read_bytes())
    ops = [op for op in sample.regions[0].entry if not getattr(op, "properties", None)]
    for number, op in enumerate(op for op in ops if op.OPERATION_NAME != "any.graph"):
        for version in (0, 6):
            Path(sys.argv[1], f"seed-{number}-{version}").write_bytes(ir.to_bytecode(op, version))
    Path(sys.argv[1], "seed-all").write_bytes(ir.to_bytecode(sample))
    atheris.Setup(sys.argv, read, custom_mutator=mutate)
    atheris.Fuzz()
