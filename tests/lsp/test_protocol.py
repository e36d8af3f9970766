import os
import re
import subprocess
import sys

import pytest

from tests.lsp.client import Editor, Refused
from tests.lsp.samples import BASE, INPUT, OPS, open_calc


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8", "utf-32"])
def test_columns_after_text_that_is_not_ascii(tmp_path, encoding):
    (folder := tmp_path / "größe 😀").mkdir()
    with Editor(folder, encoding=encoding) as editor:
        assert editor.server["capabilities"]["positionEncoding"] == encoding
        editor.open("A.td", '// \f\u2028\r\ndef A { string s = "é😀日"; int n = 1; int m = n; }\r\n')
        assert editor.definition("A.td", "= ‸n") == ['A.td: def A { string s = "é😀日"; int «n» = 1; int m = n; }']
        editor.edit("A.td", "m = n", "m = /* 😀😀 */ wrong")
        assert editor.errors("A.td") == [("wrong", "variable not defined: 'wrong'")]
        editor.open(
            "a.mlir",
            '%a = arith.constant 1 : i8\r\n%b = arith.addi %a, %a {s = "é😀"} : i8 %c = arith.addi %b, %no : i8',
        )
        assert editor.errors("a.mlir") == [("%no", "use of undeclared SSA value name")]
        assert editor.references("a.mlir", "%‸b =")[0].endswith("arith.addi «%b», %no : i8")


def test_edits_that_come_faster_than_answers(editor):
    open_calc(editor)
    editor.open("a.mlir", INPUT)
    hovers = {}
    for number in range(150):
        old = re.search(r"\$lhs `\S+`", editor.texts["Ops.td"])[0]
        editor.edit("Ops.td", old, f"$lhs `word{number}`")
        editor.edit("a.mlir", "{", "{ // é\n")
        if number % 50 == 0:
            hovers[number] = editor.start("textDocument/hover", **editor.cursor("Ops.td", "Calc_‸AddOp"))
        cancelled = editor.start("textDocument/completion", **editor.cursor("a.mlir", "calc.‸add"))
        editor.notify("$/cancelRequest", id=cancelled)
    assert editor.errors("a.mlir", until=lambda found: "word149" in str(found))[0][0] == ","
    # Each request is answered for the text as it was then.
    for number, request in hovers.items():
        assert f"%arg0 word{number} %arg1" in editor.answer(request)["contents"]["value"]
    for name in ("Ops.td", "a.mlir"):
        notices = [each["params"] for each in editor.received if each.get("params", {}).get("uri") == editor.uri(name)]
        versions = [each["version"] for each in notices]
        assert versions == sorted(versions)


def test_a_request_right_after_an_edit_sees_it(editor):
    open_calc(editor)
    editor.open("a.mlir", INPUT)
    editor.edit("Ops.td", "Adds <two>", "Sums")
    assert "Sums" in editor.hover("a.mlir", "calc.‸add")


def test_a_whole_text_may_replace_the_file(editor):
    editor.open("A.td", "def A;")
    editor.texts["A.td"], editor.versions["A.td"] = "\r\ndef A : B;", 10**6
    document = editor.document("A.td") | {"version": 10**6}
    editor.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": editor.texts["A.td"]}])
    assert editor.errors("A.td") == [("B", "couldn't find class 'B'")]


def test_closing_a_file_clears_its_diagnostics(editor):
    editor.open("A.td", "def A : B;")
    cursor = editor.cursor("A.td", "‸B")
    assert editor.errors("A.td")
    editor.close("A.td")
    editor.wait_until(lambda: editor.published[editor.uri("A.td")]["diagnostics"] == [])
    with pytest.raises(Refused, match="is not open"):
        editor.request("textDocument/hover", **cursor)


def test_includes_from_the_flag_and_a_clean_exit(tmp_path):
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    with Editor(tmp_path, "-I", "include", "-DWANTED", capabilities=watching) as editor:
        editor.write("include/Base.td", f"#ifdef WANTED\n{BASE}#endif\n")
        editor.open("Ops.td", OPS)
        assert editor.errors("Ops.td") == []
        [registration] = [each for each in editor.received if each.get("method") == "client/registerCapability"]
        assert {"globPattern": "**/*.td"} in registration["params"]["registrations"][0]["registerOptions"]["watchers"]
        editor.request("shutdown")
        editor.notify("exit")
        assert editor.process.wait(60) == 0


def test_includes_from_the_compile_commands_of_cmake(editor):
    editor.write("base/Base.td", BASE)
    editor.write("wrong/Base.td", "oops")
    entry = '--- !FileInfo:\n  filepath: "{0}/{1}"\n  includes: "{0}/{2};{0}/calc"\n'
    entries = entry.format(editor.folder, "other/Ops.td", "wrong") + entry.format(editor.folder, "calc/Ops.td", "base")
    editor.write("build/tablegen_compile_commands.yml", entries)
    editor.write("calc/Ops.td", OPS)
    editor.open("calc/test/a.mlir", INPUT)
    assert editor.errors("calc/test/a.mlir") == []
    editor.open("calc/Ops.td")
    assert editor.errors("calc/Ops.td") == []


def test_a_file_that_a_project_includes_takes_its_folders(editor):
    editor.write("project/odsgen.toml", 'include = ["../library"]\n')
    editor.write("library/calc/Base.td", BASE)
    editor.open("project/a.mlir", INPUT)
    editor.open("library/calc/Ops.td", OPS.replace("Base.td", "calc/Base.td"))
    assert editor.errors("library/calc/Ops.td") == []


def test_a_wrong_configuration_is_named(editor):
    editor.write("odsgen.toml", 'includes = ["x"]\n')
    editor.open("A.td", "def A;")
    assert editor.errors("A.td")[0][1].endswith("odsgen.toml:1:1: unknown key 'includes'; did you mean 'include'?")


def test_two_projects_keep_their_dialects_apart(editor):
    for project, word in (("one", "`first`"), ("two", "`second`")):
        editor.write(f"{project}/odsgen.toml", "")
        editor.write(f"{project}/Base.td", BASE)
        editor.open(f"{project}/Ops.td", OPS.replace("`,`", word))
        editor.open(f"{project}/a.mlir", INPUT)
    assert "'first'" in editor.errors("one/a.mlir")[0][1] and "'second'" in editor.errors("two/a.mlir")[0][1]


@pytest.mark.parametrize("python_path", ["", "."])
def test_opening_a_folder_runs_none_of_its_code(tmp_path, python_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'a').write(__name__)\n"
    modules = ["ods_hooks/calc", "ods_hooks/func", "ods_dialects/calc", "multiprocessing/__init__", "pygls/__init__"]
    for module in (*modules, "jinja2", "calc", "conftest"):
        (tmp_path / module).parent.mkdir(exist_ok=True)
        (tmp_path / f"{module}.py").write_text(trap)
    with Editor(tmp_path, "-I", ".", env=os.environ | {"PYTHONPATH": python_path}) as editor:
        open_calc(editor)
        editor.open("a.mlir", "// RUN: ods-opt --load calc.py %s\n" + INPUT)
        assert editor.errors("a.mlir") == [] and "calc.add" in editor.hover("Ops.td", "Calc_‸AddOp")
    assert not (tmp_path / "ran").exists()


def test_installed_hooks_run_and_cannot_break_the_server(tmp_path):
    (hooks := tmp_path / "site/ods_hooks").mkdir(parents=True)
    (hooks / "calc.py").write_text("""\
import os
from ods_dialects import calc
from odsgen.ir import implements

@implements(calc.AddOp.verify)
def verify(op):
    print("this is no message of the protocol", flush=True)
    if "die" in op.attributes:
        os._exit(1)
    if "fail" in op.attributes:
        return 1 / 0
    raise op.op_error("is refused")
""")
    (folder := tmp_path / "project").mkdir()
    with Editor(folder, env=os.environ | {"PYTHONPATH": str(hooks.parent)}, stderr=subprocess.DEVNULL) as editor:
        open_calc(editor, OPS.replace("hasVerifier = 0", "hasVerifier = 1"))
        editor.open("a.mlir", INPUT.replace("%a, %a", "%a, %a {die}"))
        assert "worker process died" in editor.errors("a.mlir")[0][1]
        editor.edit("a.mlir", "die", "fail")
        assert "ZeroDivisionError" in editor.errors("a.mlir")[0][1]
        editor.edit("a.mlir", "{fail}", "")
        assert editor.errors("a.mlir") == [("calc.add", "'calc.add' op is refused")]


def test_unsaved_edits_leave_nothing_in_the_cache(tmp_path):
    with Editor(tmp_path, "-I", ".", env=os.environ | {"ODSGEN_CACHE": str(tmp_path / ".cache")}) as editor:
        editor.write("Ops.td", OPS)
        editor.open("Base.td", BASE)
        editor.open("Patterns.td", 'include "Ops.td"\ndef Unused;\n')
        editor.open("a.mlir", "func.func @f(%a: i32) {\n  %0 = calc.abs %a\n  return\n}\n")
        counts = []
        for word in ("one", "two", "six"):
            editor.edit("Base.td", 'Format = "', f'Format = "`{word}` ')
            editor.diagnostics("a.mlir", until=lambda found, word=word: word in str(found))
            counts.append(len(os.listdir(tmp_path / ".cache")))
        assert counts[0] == counts[-1] > 0


def test_a_system_that_cannot_fork(tmp_path):
    script = "import os, random, sys; del os.fork; from odsgen.cli import main; sys.exit(main())"
    with Editor(tmp_path, command=[sys.executable, "-c", script]) as editor:
        editor.open("A.td", "def A;")
        assert editor.errors("A.td") == []
        editor.edit("A.td", ";", " : B;")
        assert editor.errors("A.td") == [("B", "couldn't find class 'B'")]


def test_a_missing_pygls_is_a_clear_error():
    script = "import sys; from odsgen.cli import main; sys.modules['pygls'] = None; sys.exit(main(['--lsp']))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr == "error: the language server needs pygls; install it with: pip install 'odsgen[lsp]'\n"
