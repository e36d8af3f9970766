"""A program written against the release keeps working. released/ lists what the release offered."""

import inspect
import os
import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from odsgen.tablegen import evaluate

ROOT = Path(__file__).parents[1]
RELEASE = "ace459a"


def listing(name):
    """The indented words under each heading."""
    sections = re.findall(r"^(\S.*)\n((?: .*\n)*)", (ROOT / "tests/released" / name).read_text(), re.MULTILINE)
    return [pytest.param(heading, words.split(), id=heading) for heading, words in sections]


def takes(function, parameters):
    """`_` is passed by position, `*name` by name, and `name` either way; `=` marks one that may be left out."""
    signature = inspect.signature(function)
    required = [parameter for parameter in parameters if not parameter.endswith("=")]
    for given in (required, [parameter.rstrip("=") for parameter in parameters]):
        by_position = [name for name in given if name[0] != "*"]
        by_name = {name.lstrip("*"): name for name in given if name != "_"}
        try:
            first = signature.bind(*by_position, **{key: name for key, name in by_name.items() if name[0] == "*"})
            second = signature.bind(*["_"] * given.count("_"), **by_name)
        except TypeError:
            return False
        if first.arguments != second.arguments:
            return False
    return True


@pytest.mark.parametrize(("module", "words"), listing("python.txt"))
def test_python_names_and_parameters_remain(module, words):
    broken, owner = [], None
    for word in words:
        name, has_parameters, parameters = word.partition("(")
        owner, path = (owner, owner + name) if name[0] == "." else (name, name)
        try:
            found = resolve_name(f"{module}.{path}")
        except AttributeError:
            broken.append(path)
            continue
        if has_parameters and not takes(found, re.findall(r"[^,)]+", parameters)):
            broken.append(f"{path}({parameters}")
    assert broken == []


@pytest.mark.parametrize(("command", "flags"), listing("flags.txt"))
def test_flags_and_pass_options_remain(command, flags):
    text = subprocess.check_output([*command.split(), "--help"], text=True, env=os.environ | {"COLUMNS": "5000"})
    entries = re.findall(r"^  -.*(?:\n   .*)*", text, re.MULTILINE)

    def is_offered(flag, option):
        described = [entry for entry in entries if re.match(rf"(?:  |.*?, ){flag}(?![\w-])", entry)]
        return any(not option or re.search(rf"[( ]{option}: ", entry) for entry in described)

    assert [flag for flag in flags if not is_offered(*flag.partition("=")[::2])] == []


@pytest.mark.parametrize(("file", "names"), listing("defs.txt"))
def test_defs_and_classes_remain(file, names, tmp_path):
    """A def that was renamed lives on as a `defvar`."""
    classes = evaluate(ROOT / "defs" / file).classes
    uses = {f"Uses{name}": f"def Uses{name} {{ defvar it = {name}; }}" for name in names if name not in classes}
    (tmp_path / "Uses.td").write_text("\n".join([f'include "{file}"', *uses.values()]))
    assert uses.keys() <= evaluate(tmp_path / "Uses.td", [(ROOT / "defs" / file).parent, ROOT / "defs"]).defs.keys()


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE, "generated", "examples"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs the git history")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def test_the_modules_that_it_generated_compile_a_program(release):
    modules = sorted((release / "generated/ods_dialects").glob("*.py"))
    script = "import sys; from odsc.tools.toyc import main; main(sys.argv[2:]); from ods_dialects import arith, toy\n"
    script += "assert arith.__file__.startswith(sys.argv[1]) and toy.__file__.startswith(sys.argv[1])\n"
    script += "".join(f"import ods_dialects.{module.stem}\n" for module in modules)
    command = [sys.executable, "-c", script, release, release / "examples/toy/program.toy", "-emit=jit", "-opt"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release / "generated")}, text=True)
    assert output.startswith("1.500000 40.500000")


def test_its_stablehlo_module_reads_and_prints_as_todays_does(release):
    command = ["ods-opt", ROOT / "tests/filecheck/graph/syntax.mlir"]
    former = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release / "generated")}, text=True)
    assert former.split() == subprocess.check_output(command, text=True).split()


def test_its_example_package_passes_its_tests(release):
    pytest.importorskip("jax")
    package = release / "examples/power_difference"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", package / "tests"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(package)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
