"""What an earlier runtime version wrote or offered still works. A folder in stored/ never changes."""

import importlib
import subprocess
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"
VERSIONS = sorted(STORED.iterdir())
CASES = [case for version in VERSIONS for case in sorted(version.iterdir()) if case.is_dir()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}-{case.name}")
def test_stored_modules_and_hooks_load(case):
    loads = [word for module in sorted(case.glob("*.py.txt")) for word in ("--load", module)]
    passes = ["--apply-patterns"] if case.name == "patterns" else []
    command = ["ods-opt", "--allow-unregistered-dialect", *passes, *loads, case / "input.mlir"]
    assert subprocess.check_output(command, text=True) == (case / "output.mlir").read_text()


@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_promised_names_remain(version):
    lines = (line.split() for line in (version / "names.txt").read_text().splitlines())
    missing = [
        (module, name)
        for module, *names in lines
        for name in names
        if not hasattr(importlib.import_module(module), name)
    ]
    assert missing == []
