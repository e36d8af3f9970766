import json
import subprocess

import pytest

from odsgen.backends.dump_json import dump_json
from odsgen.diagnostics import Diagnostic
from odsgen.tablegen import evaluate


@pytest.fixture
def run_td(tmp_path, monkeypatch):
    """Evaluates main.td beside other files, each given as a keyword."""
    monkeypatch.chdir(tmp_path)

    def run(text, defines=(), **others):
        for name, content in {"main": text, **others}.items():
            (tmp_path / f"{name}.td").write_bytes(content if isinstance(content, bytes) else content.encode())
        return evaluate("main.td", defines=defines)

    return run


@pytest.fixture
def error_of(run_td):
    def run(text, **others):
        with pytest.raises(Diagnostic) as caught:
            run_td(text, **others)
        return caught.value

    return run


@pytest.fixture
def both_dumps(run_td, mlir):
    """Our --dump-json and llvm-tblgen's, without the places."""

    def run(text):
        ours = dump_json(run_td(text))
        theirs = subprocess.check_output([mlir.tool("llvm-tblgen"), "--dump-json", "main.td"])
        return [json.loads(dump, object_hook=lambda entry: entry | {"!locs": None}) for dump in (ours, theirs)]

    return run
