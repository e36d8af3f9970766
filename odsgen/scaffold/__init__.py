"""`--new`: starts an installable package for a dialect."""

from __future__ import annotations

import keyword
import os
import re
import shlex
import tempfile
from pathlib import Path

from odsgen.backends import ACTIONS, Options
from odsgen.backends.rendering import environment
from odsgen.diagnostics import Diagnostic
from odsgen.files import defs_dir
from odsgen.tablegen import evaluate

# Each template, and where it goes.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "Makefile": "Makefile",
    "Ops.td": "{title}Ops.td",
    "Patterns.td": "{title}Patterns.td",
    "hooks.py": "ods_hooks/{name}.py",
    "test.py": "tests/test_{name}.py",
}
_GENERATED = {
    "gen-op-decls": ("{title}Ops.td", "ods_dialects/{name}.py"),
    "gen-rewriters": ("{title}Patterns.td", "ods_dialects/{name}_patterns.py"),
}


def create_package(name: str, folder: str) -> str:
    """Makes the whole folder or nothing. Returns what to tell the user."""
    _check_name(name)
    target = Path(folder).absolute()
    if os.path.lexists(target):
        raise Diagnostic(f"'{folder}' already exists; choose another folder with -o")
    if not target.parent.is_dir():
        raise Diagnostic(f"cannot create '{folder}': its parent is not a folder")
    with tempfile.TemporaryDirectory(prefix=".odsgen-", dir=target.parent) as temporary:
        _fill(draft := Path(temporary, name), name)
        draft.rename(target)
    return f"Started the dialect '{name}'. Next:\n  cd {shlex.quote(folder)}\n  pip install -e '.[test]'\n  pytest"


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or keyword.iskeyword(name):
        rule = "use lower-case letters, digits and underscores, as in 'my_ops', and no keyword of Python"
        raise Diagnostic(f"'{name}' cannot name a dialect: {rule}")
    if name == "builtin" or (defs_dir() / name / "Ops.td").exists():
        raise Diagnostic(f"'{name}' is the name of a bundled dialect")


def _fill(folder: Path, name: str) -> None:
    names = {"name": name, "title": name.title().replace("_", "")}
    templates = environment(Path(__file__).with_name("templates"))

    def write(path: str, content: str) -> None:
        file = folder / path.format_map(names)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content, encoding="utf-8")

    for template, path in _FILES.items():
        write(path, templates.get_template(f"{template}.jinja").render(names))
    for action, (source, path) in _GENERATED.items():
        write(path, ACTIONS[action].run(evaluate(folder / source.format_map(names)), Options()))
