"""Runs the examples in the README and docs/, each page from top to bottom in a folder of its own.

A block whose first line is a comment with a file name is saved as that file. Any other `python` block is run, after
those before it. A `console` block is run, and must print what it shows, where `...` stands for any text.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def as_pattern(shown):
    return r".*?".join(r"\s*".join(map(re.escape, part.split())).join([r"\s*"] * 2) for part in shown.split("..."))


def run_console(text, folder):
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        assert re.fullmatch(as_pattern(shown), done.stdout, re.DOTALL), f"$ {command}\n{done.stdout}"
        assert bool(done.returncode) == ("error:" in shown), f"$ {command}\nexit status {done.returncode}"


def has_examples(page):
    return any(language in ("python", "console") for language, _ in blocks(page))


@pytest.mark.parametrize("page", [page for page in PAGES if has_examples(page)], ids=lambda page: page.name)
def test_examples(page, tmp_path, request):
    if 'device="opencl"' in page.read_text(encoding="utf-8"):
        request.getfixturevalue("opencl")
    for name in ("examples", "defs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    script = ""
    for language, text in blocks(page):
        if file_name := re.match(r"(?://|#) ([\w/-]+\.\w+)\n", text):
            (tmp_path / file_name[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file_name[1]).write_text(text, encoding="utf-8")
        elif language == "console":
            run_console(text, tmp_path)
        elif language == "python":
            script += text
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
