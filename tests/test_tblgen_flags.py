"""The command lines that MLIR's CMake functions give mlir-tblgen."""

import subprocess
from pathlib import Path

import pytest

from odsgen.cli import main

TWO_DIALECTS = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Pass/PassBase.td"
foreach each = ["oak", "elm"] in {
  def each : Dialect { let name = each; }
  def each # Leaf : TypeDef<!cast<Dialect>(each), each # "Leaf"> { let mnemonic = "leaf"; }
  def each # Age : AttrDef<!cast<Dialect>(each), each # "Age"> { let mnemonic = "age"; }
}
def Prune : Pass<"prune">;
def Plant : OpInterface<"Plant">;
def Tree : OpInterface<"Tree", [Plant]> {
  let description = "Has <rings>.";
  let methods = [InterfaceMethod<"Counts a|b.", "int", "rings", (ins "bool":$all), "", "return 0;">];
}
def Wood : TypeInterface<"Wood">;
def Forest : DialectInterface<"Forest"> {
  let methods = [InterfaceMethod<"Fells one.", "bool", "canFell", (ins "::mlir::Operation *":$op)>];
}
"""


@pytest.fixture
def output_of(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(flags, text=TWO_DIALECTS, status=0):
        Path("in.td").write_text(text)
        assert main([*flags.split(), "in.td"]) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("-gen-typedef-decls -typedefs-dialect=elm", "--gen-typedef-decls --dialect elm"),
        ("-gen-attrdef-defs --attrdefs-dialect oak", "--gen-attrdef-defs --dialect oak"),
        ("-gen-pass-decls -name Trees --long-string-literals=0", "--gen-pass-decls"),
        (
            "-gen-op-decls -dialect=oak -op-shard-count=4 -no-warn-on-unused-template-args",
            "--gen-op-decls --dialect oak",
        ),
        ("-gen-pass-doc -allow-hugo-specific-features", "--gen-pass-doc"),
    ],
)
def test_their_flags_mean_ours(output_of, theirs, ours):
    assert output_of(theirs) == output_of(ours)


def test_an_action_for_the_cpp_library_names_the_nearest(output_of, capsys):
    with pytest.raises(SystemExit):
        output_of("-bind-dialect=oak -gen-python-op-bindings")
    assert "the nearest here is --gen-op-decls" in capsys.readouterr().err


def test_interface_docs(output_of):
    page = output_of("-gen-op-interface-docs")
    assert "### `Tree`\n\nHas \\<rings>.\n\nExtends: `Plant`" in page
    assert "| `int rings(bool all)` | a default | Counts a\\|b. |" in page
    assert "Wood" not in page
    assert "### `Wood`" in output_of("-gen-type-interface-docs")
    assert "in.td defines no interfaces" in output_of("-gen-attr-interface-docs")


def test_a_dialect_interface_is_a_protocol(output_of):
    code = output_of("-gen-dialect-interface-decls")
    assert "class Forest(Protocol):" in code
    assert "def can_fell(self, op_: Operation, /) -> bool:" in code
    exec(code, {"__name__": "forest"})


def test_on_deprecated(output_of):
    text = TWO_DIALECTS + 'def Old : Deprecated<"use New">; def User { Deprecated uses = Old; }'
    assert "warning: Using deprecated def `Old`" in output_of("-gen-pass-decls", text)
    assert "deprecated" not in output_of("-gen-pass-decls -on-deprecated=none", text)
    assert "error: Using deprecated def `Old`" in output_of("-gen-pass-decls -on-deprecated=error", text, status=1)


def test_print_records_is_llvms(output_of, mlir):
    text = """
    class Size<int n, string unit = "m"> { int twice = !mul(n, 2); string label = unit; bits<2> b = 1; }
    class Big : Size<9> { field list<int> more = []; code text = [{ x }]; }
    def Zed : Big; def Abe : Size<1> { dag d = (Zed 1:$one); }
    """
    ours = output_of("-print-records", text)
    assert ours == subprocess.check_output([mlir.tool("llvm-tblgen"), "in.td"], text=True)
