"""The machine code that `odsc.jax.jit` keeps on disk. Each run is a new process, since extensions stay registered."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import odsc
from odsgen import cache

pytest.importorskip("jax")

PRELUDE = """
import dataclasses, os, pathlib, jax, numpy as np, odsc.jax
from odsc import program
from odsc.target import Target

steps = []
def watch(name):
    original = getattr(program, name)
    setattr(program, name, lambda *given, **named: steps.append(name) or original(*given, **named))
watch("lower"), watch("MachineCode")

def show(function=lambda x: x * 2, **options):
    print(odsc.jax.jit(function, **options)(np.int32([1, 2])).tolist(), *steps)
    steps.clear()
"""
LOADED, COMPILED = "[2, 4]", "[2, 4] lower MachineCode"


@pytest.fixture
def run(tmp_path):
    def lines(script, **variables):
        variables = os.environ | {"ODSGEN_CACHE": str(tmp_path / "cache")} | variables
        done = subprocess.run([sys.executable, "-c", PRELUDE + script], env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return lines


def test_a_second_process_compiles_only_what_differs_or_is_damaged(run):
    assert run("show()") == [COMPILED]
    script = """
show()
show(lambda x: x * 3)
show(threads=2)
for entry in pathlib.Path(os.environ["ODSGEN_CACHE"]).iterdir():
    entry.write_bytes(entry.read_bytes()[:-1])
show(), show()
other = dataclasses.replace(Target.host(), vector_registers=12)
Target.host = lambda: other
show(), show()
jax.config.update("jax_enable_compilation_cache", False)
show()
"""
    assert run(script) == [LOADED, "[3, 6] lower MachineCode", COMPILED, *[COMPILED, LOADED] * 2, COMPILED]


def test_captured_weights_are_not_part_of_an_entry(run):
    script = "for weights in np.arange(999), -np.arange(999): show(lambda x: jax.numpy.asarray(weights)[x])"
    assert run(script) == ["[1, 2] lower MachineCode", "[-1, -2]"]


EXTENSIONS = {
    "kernel": """
from odsc.extend import kernel
from ods_dialects import stablehlo
kernel(stablehlo.MulOp)(lambda op, x, y: x * y + shift)
""",
    "hook": """
from ods_dialects import arith
from odsgen import ir
@ir.implements(arith.MulIOp.fold)
def fold(op, *constants):
    return op.lhs if shift else None
""",
}


@pytest.mark.parametrize(("name", "shifted"), [("kernel", "[3, 5]"), ("hook", "[1, 2]")])
def test_an_extension_never_gets_stale_code(run, name, shifted):
    script = f"show()\n{EXTENSIONS[name]}\nfor shift in 1, 1, 0: show()"
    assert run(script) == [COMPILED, f"{shifted} lower MachineCode", f"{shifted} lower", COMPILED]


def test_an_edit_of_the_compiler_gives_new_code(run, tmp_path):
    shutil.copytree(Path(odsc.__file__).parent, tmp_path / "copy/odsc")
    time.sleep(0.2)  # or the copy is too new to be trusted
    edit = "\nwith open(odsc.__path__[0] + '/codegen/runtime/calls.ll', 'a') as file: file.write('; edited')\n"
    path = str(tmp_path / "copy")
    checked = f"assert odsc.__file__.startswith({path!r})\nshow(), show(){edit}show(), show()"
    assert run(checked, PYTHONPATH=path) == [COMPILED, LOADED, COMPILED, COMPILED]
    time.sleep(0.2)
    assert run("show(), show()", PYTHONPATH=path) == [COMPILED, LOADED]


def test_the_oldest_entries_go_when_the_folder_is_full(tmp_path, monkeypatch):
    monkeypatch.setenv("ODSGEN_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_BYTES_KEPT", 2500)
    names = [cache.key(str(number)) for number in range(4)]
    for age, name in zip((40, 30, 20, 10), names, strict=True):
        cache.store(name, bytes(1000))
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    assert [cache.fetch(name) is not None for name in names] == [False, False, True, True]
