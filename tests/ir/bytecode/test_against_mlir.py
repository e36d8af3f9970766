"""mlir-opt reads what we write, and we read what it writes."""

import io
import subprocess

import pytest

from odsgen import ir
from odsgen.files import defs_dir
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ods.encodings import read_encodings
from odsgen.tablegen import evaluate

SHOW = ("--mlir-print-op-generic", "--mlir-print-debuginfo")


@pytest.fixture
def mlir_opt(mlir):
    def run(data, *flags):
        return subprocess.check_output([mlir.tool("mlir-opt"), "--allow-unregistered-dialect", *flags], input=data)

    return run


@pytest.mark.parametrize("version", range(7))
def test_each_version_in_both_directions(sample, mlir_opt, version):
    ours = sample.bytecode(version)
    theirs = mlir_opt(sample.text.encode(), "--emit-bytecode", f"--emit-bytecode-version={version}")
    assert sample.show_bytecode(theirs) == sample.text
    assert mlir_opt(ours, *SHOW) == mlir_opt(theirs, *SHOW)


def test_use_list_orders_are_those_of_the_text(context, mlir_opt):
    """A parser makes an op after those in its regions, so the file has to say that their uses came first."""
    few = '"t.outer"(%a) ({ "t.inner"(%a) : (i1) -> () }) : (i1) -> ()'
    many = "".join(f'"t.use{n}"(%b, %c) : (i1, i1) -> ()\n' for n in range(9))
    rotated = (
        '"t.outer"(%b, %c) ({ "t.one"(%b, %c) : (i1, i1) -> ()\n "t.two"(%b, %c) : (i1, i1) -> () }) : (i1, i1) -> ()'
    )
    body = f'%a, %b = "t.define"() : () -> (i1, i1)\n {few} {many} {rotated}'
    text = f'"t.f"() ({{ ^bb(%x: i1, %c: i1): {body} }}) : () -> ()'

    def users(module):
        block = module.regions[0].entry.first_op.regions[0].entry
        return [[op.OPERATION_NAME for op in value.users] for value in (*block.first_op.results, block.arguments[1])]

    expected = users(ir.parse_module(text))
    assert users(ir.parse_module(mlir_opt(text.encode(), "--emit-bytecode"))) == expected
    assert users(ir.parse_module(mlir_opt(text.encode(), "--emit-bytecode", "--emit-bytecode-version=2"))) != expected


@pytest.mark.parametrize("list_class", ["DialectAttributes", "DialectTypes"])
def test_builtins_encodings_have_mlirs_codes(mlir, list_class):
    name = "mlir/IR/BuiltinDialectBytecode.td"
    ours = read_encodings(evaluate(defs_dir() / name), "Builtin", list_class)
    theirs = evaluate(mlir.include_dir / name, [mlir.include_dir]).derived_from(list_class)[0]["elems"]
    assert [each.name for each in ours[: len(theirs)]] == [each.name for each in theirs]


def test_the_float_types_of_the_later_mlir_in_jax(context):
    later = pytest.importorskip("jaxlib.mlir.ir")
    text, written = f"module attributes {{a.types = [{', '.join(FORMATS)}]}} {{}}", io.BytesIO()
    with later.Context():
        later.Module.parse(text).operation.write_bytecode(written)
    assert str(ir.parse_module(written.getvalue())) == str(ir.parse_module(text))
