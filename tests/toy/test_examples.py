"""The demo, and the three ways of changing a dialect, do what their pages say."""

import subprocess
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
RESULT = "1.500000 40.500000 \n4.500000 100.500000 \n9.500000 180.500000 \n"


def run(script):
    return subprocess.check_output(["bash", EXAMPLES / script], text=True)


def test_demo():
    output = run("demo.sh")
    assert "class TransposeOp(Operation):" in output
    assert output.endswith(RESULT)


def test_one_op_alone():
    output = run("toy/filter.sh")
    assert output.count("OPERATION_NAME") == 1
    assert "toy.print %0 : tensor<2xf64>" in output


def test_edited_format():
    first, _, rest = run("toy/edit.sh").partition("\n")
    assert (first.strip(), rest) == ("toy.print(%3) of tensor<*xf64>", RESULT)


def test_format_overridden_by_hand():
    first, _, rest = run("toy/override.sh").partition("\n")
    assert first.strip().startswith('toy.print hello_change %3 : tensor<*xf64> loc("')
    assert rest == RESULT


def test_an_override_needs_no_change_to_the_definition(tmp_path):
    (tmp_path / "hooks.py").write_text(
        "from ods_dialects import toy\n"
        "from odsgen.ir import implements, original\n"
        "@implements(toy.PrintOp.print)\n"
        "def greet(op, printer):\n"
        "    printer.write(' hello_change')\n"
        "    original(toy.PrintOp.print)(op, printer)\n"
    )
    command = ["toyc", EXAMPLES / "toy/program.toy", "-emit=mlir", "--load", tmp_path / "hooks.py"]
    assert "toy.print hello_change %3 : tensor<*xf64>" in subprocess.check_output(command, text=True)
