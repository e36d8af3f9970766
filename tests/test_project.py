"""What holds for the project as a whole: fresh generated code, a neutral generator, and a wheel that stands alone."""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GENERATED = ROOT / "generated" / "ods_dialects"
MISTYPED_HOOK = """import odsc.extend
from ods_dialects import arith
from odsgen.ir import implements

@implements(arith.ConstantOp.verify)
def verify(op: arith.AddIOp, /) -> None: ...
"""


def test_generated_code_is_fresh(tmp_path):
    command = ["make", "--silent", "--jobs=2", "generate", f"OUT={tmp_path}", f"ODSGEN={shutil.which('odsgen')}"]
    subprocess.run(command, cwd=ROOT, check=True)
    fresh, stored = ({path.name: path.read_bytes() for path in folder.glob("*.py")} for folder in (tmp_path, GENERATED))
    stale = sorted(name for name in {*fresh, *stored} if fresh.get(name) != stored.get(name))
    assert stale == [], "run `make generate`"


def test_the_generator_names_no_op_but_builtins():
    op_names = {
        name for path in GENERATED.glob("*.py") for name in re.findall(r'NAME = "(\w+\.[\w.]+)"', path.read_text())
    }
    op_names = {name for name in op_names if not name.startswith("builtin.")}
    assert len(op_names) > 300
    for path in (ROOT / "odsgen").rglob("*.py"):
        literals = {node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant)}
        assert not literals & op_names, path


def test_a_dialect_imports_nothing_heavy():
    script = "import sys, ods_dialects.arith; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"lark", "jinja2", "llvmlite", "numpy", "odsgen.tablegen", "odsgen.backends"}
    assert {name for name in loaded if name.startswith("odsc.")} <= {"odsc.dialects", "odsc.dialects._former_names"}


def dependencies_only(folder):
    """A new environment that sees this one's libraries, but not its editable odsgen, which a .pth file adds."""
    venv.create(folder)
    paths = [path for path in sys.path if path.endswith("-packages")]
    site = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    (site / "dependencies.pth").write_text("\n".join(paths))


def as_wheel(folder):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    return f"git+file://{ROOT}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_runs_with_no_other_tools(tmp_path, package):
    home = tmp_path / "environment"
    dependencies_only(home)
    offline = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    subprocess.run([home / "bin/python", "-m", "pip", "install", *offline, package(tmp_path)], check=True)

    def run(*command):
        environment = {"PATH": str(home / "bin"), "ODSGEN_CACHE": os.environ["ODSGEN_CACHE"]}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    definitions = Path(run("odsgen", "--includedir").strip())
    assert definitions.is_relative_to(home)
    assert {path.name for path in definitions.parents[1].iterdir() if path.is_dir() and "-" not in path.name} == {
        "odsgen",
        "odsc",
        "ods_dialects",
    }
    program = shutil.copy(ROOT / "examples/toy/program.toy", tmp_path)
    output = run("toyc", program, "-emit=jit", "-opt", "--defs", definitions / "toy/Ops.td")
    assert output.startswith("1.500000 40.500000")

    (tmp_path / "hooks.py").write_text(MISTYPED_HOOK)
    command = [sys.executable, "-m", "mypy", "--python-executable", home / "bin/python", "hooks.py"]
    findings = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"^hooks.py:(\d+): error: .*\[(.*)\]$", findings, re.MULTILINE) == [("5", "arg-type")], findings
