"""Fixtures for every test, and the runner of the RUN lines under filecheck/."""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from odsc.device.memory import open_device
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Context

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

FILECHECK_DIR = Path(__file__).parent / "filecheck"
NO_MLIR = "needs MLIR 22: apt-get install mlir-22-tools libmlir-22-dev llvm-22 llvm-22-tools"

# `not` passes only on a clean refusal, never on a crash or bad usage.
PRELUDE = 'set -o pipefail; not() { "$@"; [ $? -eq 1 ]; }\n'


class Mlir:
    def __init__(self, bin_dir, include_dir):
        self.bin_dir = Path(bin_dir)
        self.include_dir = Path(include_dir)

    def tool(self, name):
        return str(self.bin_dir / name)


@cache
def find_mlir():
    if not shutil.which("llvm-config-22"):
        return None
    found = Mlir(*subprocess.check_output(["llvm-config-22", "--bindir", "--includedir"], text=True).splitlines())
    return found if (found.bin_dir / "mlir-opt").exists() and (found.include_dir / "mlir").is_dir() else None


@pytest.fixture(scope="session")
def mlir():
    return find_mlir() or pytest.skip(NO_MLIR)


@pytest.fixture(scope="session")
def opencl():
    try:
        return open_device("opencl")
    except Diagnostic as problem:
        pytest.skip(f"{problem.message}; docs/gpu.md says how to get PoCL")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--update-goldens", action="store_true", help="rewrite golden files in place of comparing them")


def pytest_configure(config):
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of hundreds of commands compiles the project again
    cache_dir = tempfile.TemporaryDirectory(prefix="odsgen-cache-")
    config.add_cleanup(cache_dir.cleanup)
    os.environ["ODSGEN_CACHE"] = cache_dir.name


@pytest.fixture(autouse=True)
def _settings_of_the_default_context():
    """A command that a test runs in this process sets these from its flags."""
    yield
    context = Context.current()
    context.allow_unregistered, context.strict, context.bundled = False, False, True
    context.keep_value_names = False
    context.unchecked.clear()
    context.search_in(())


@pytest.fixture
def golden(request):
    def compare(path, text):
        if request.config.getoption("--update-goldens"):
            Path(path).write_text(text, encoding="utf-8")
        assert text == Path(path).read_text(encoding="utf-8"), "pass --update-goldens if the change is meant"

    return compare


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr}"
    return report


def pytest_collect_file(file_path, parent):
    if FILECHECK_DIR in file_path.parents and file_path.suffix != ".pyc" and run_lines(file_path):
        return RunFile.from_parent(parent, path=file_path)
    return None


def run_lines(path):
    lines = re.findall(r"^\s*(?://|#) RUN: *(.*)", path.read_text(encoding="utf-8", errors="replace"), re.MULTILINE)
    return "\n".join(lines).replace("\\\n", " ").splitlines()


class RunFile(pytest.File):
    def collect(self):
        yield RunItem.from_parent(self, name="run")


class RunItem(pytest.Item):
    def runtest(self):
        environment = dict(os.environ)
        if re.search(r"REQUIRES: mlir", self.path.read_text(encoding="utf-8", errors="replace")):
            mlir = find_mlir() or pytest.skip(NO_MLIR)
            environment["PATH"] = f"{mlir.bin_dir}{os.pathsep}{environment['PATH']}"
            environment["MLIR_INCLUDE"] = str(mlir.include_dir)
        with tempfile.TemporaryDirectory() as scratch:
            words = {"%s": self.path, "%S": self.path.parent, "%t": Path(scratch, "out")}
            for line in run_lines(self.path):
                script = re.sub(r"%[sSt]", lambda word: shlex.quote(str(words[word[0]])), line)
                command = ["bash", "-c", PRELUDE + script]
                done = subprocess.run(command, env=environment, capture_output=True, errors="replace", timeout=300)
                if done.returncode:
                    pytest.fail(f"RUN: {line}\n{done.stdout[-2000:]}{done.stderr[-4000:]}", pytrace=False)

    def reportinfo(self):
        return self.path, None, self.path.name
