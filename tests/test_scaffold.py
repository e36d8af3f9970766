import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from odsgen.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_package_passes_its_tests_and_its_check():
    assert main(["--new", "big_int"]) == 0
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd="big_int", capture_output=True, text=True)
    assert "3 passed" in done.stdout
    assert main(["--check-formats", "big_int/BigIntOps.td"]) == 0


def test_its_wheel_brings_the_dialect_and_the_hook_to_ods_opt():
    assert main(["--new", "big_int", "-o", "déjà vu"]) == 0
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd="déjà vu", check=True)
    [wheel] = Path("déjà vu/dist").iterdir()
    zipfile.ZipFile(wheel).extractall("site")
    program = "%0 = big_int.constant 1\n%1 = big_int.divide %0 by 0"
    environment = os.environ | {"PYTHONPATH": "site"}
    done = subprocess.run(["ods-opt"], input=program, env=environment, capture_output=True, text=True)
    assert "<stdin>:2:6: error: 'big_int.divide' op cannot divide by zero" in done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["../up"], "cannot name a dialect"),
        (["class"], "cannot name a dialect"),
        (["arith"], "bundled dialect"),
        (["taken"], "already exists"),
        (["poly", "-o", "missing/poly"], "its parent is not a folder"),
    ],
)
def test_a_refusal_writes_nothing(capsys, words, message):
    Path("taken").write_text("mine")
    assert main(["--new", *words]) == 1
    assert message in capsys.readouterr().err
    assert (os.listdir(), Path("taken").read_text()) == (["taken"], "mine")
