"""Any field may be `?`. Where the generator needs its value, that is an error in the file."""

from contextlib import suppress

import pytest

from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic, Source, collect
from odsgen.tablegen import evaluate

TEXT = """\
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"
def D : Dialect { let name = "d"; }
def Case : I32EnumCase<"a", 0>;
def Side : I32Enum<"Side", "", [Case]>;
def SideAttr : EnumAttr<D, Side, "side">;
def Box : TypeDef<D, "Box"> { let mnemonic = "box"; }
def Method : InterfaceMethod<"", "int", "size", (ins "int":$x)>;
def Sized : OpInterface<"Sized"> { let methods = [Method]; }
def Native : NativeOpTrait<"Native">;
def Count : IntProp<"int32_t">;
def Pack : Op<D, "pack", [Sized, Native]> {
  let arguments = (ins I32:$a, SideAttr:$side, Count:$count);
  let results = (outs Box:$box);
  let assemblyFormat = "$a $side $count attr-dict";
}
def Call : NativeCodeCall<"f($0)">;
def Rule : Pat<(Pack $a, $side, $count), (Call $a)>;
def Level : Option<"level", "level", "int", "0", "">;
def Tidy : Pass<"tidy"> { let options = [Level]; }
"""
READERS = {
    "gen-op-decls": "D Case Side SideAttr Box Method Sized Native Count Pack",
    "gen-op-interface-decls": "Method Sized",
    "gen-rewriters": "Pack Call Rule",
    "gen-pass-decls": "Level Tidy",
}


@pytest.mark.parametrize("action", READERS)
def test_no_unset_field_gives_a_traceback(action):
    records = evaluate(Source("d.td", TEXT))
    assert ACTIONS[action].run(records, Options())
    for name in READERS[action].split():
        values = records.defs[name].values
        for field, value in list(values.items()):
            values[field] = None
            with collect(), suppress(Diagnostic):
                ACTIONS[action].run(records, Options())
            values[field] = value


def test_the_error_names_the_field():
    records = evaluate(Source("d.td", TEXT.replace("[Method]", "?")))
    with pytest.raises(Diagnostic, match=r"d\.td:10:40: error: field 'methods' of 'Sized' needs a value, but is '\?'"):
        ACTIONS["gen-op-decls"].run(records, Options())
