"""The example package. Importing it changes the compiler's tables, so its own tests run in a process of their own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "examples/power_difference"


def test_its_own_tests_pass():
    pytest.importorskip("jax")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", PACKAGE / "tests"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(PACKAGE)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_tutorial_shows_its_files():
    tutorial = (ROOT / "docs/custom-op.md").read_text(encoding="utf-8")
    shown = dict(re.findall(r"^```\w*\n(?://|#) package/(\S+)\n(.*?)^```$", tutorial, re.MULTILINE | re.DOTALL))
    written = [*PACKAGE.glob("*.*"), *PACKAGE.glob("ods_hooks/*/*.py")]
    assert shown == {str(path.relative_to(PACKAGE)): path.read_text() for path in written if path.suffix != ".md"}


@pytest.mark.parametrize(
    ("module", "arguments"),
    [
        ("power_difference.py", ["--gen-op-decls", "--dialect=power_difference", "PowerDifference.td"]),
        ("power_difference_patterns.py", ["--gen-rewriters", "Patterns.td"]),
    ],
)
def test_its_generated_modules_are_fresh(module, arguments):
    fresh = subprocess.check_output(["odsgen", *arguments], cwd=PACKAGE, text=True)
    assert (PACKAGE / "ods_dialects" / module).read_text() == fresh, "run `make generate`"
