"""What --report and the generator tell the author of a .td file."""

import pytest

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.cli import main
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Context, implements, parse_module
from odsgen.tablegen import evaluate

HEADER = """include "mlir/IR/PatternBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/LoopLikeInterface.td" include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; let useDefaultTypePrinterParser = 1; }
"""


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "D.td").write_text(HEADER + text)
        return tmp_path / "D.td"

    return write


@pytest.fixture(params=["ours", "MLIR's"])
def report(request, write):
    includes = [request.getfixturevalue("mlir").include_dir] if request.param == "MLIR's" else []
    return lambda text: ACTIONS["report"].run(evaluate(write(text), includes), Options())


def test_what_the_base_files_set_is_not_reported(report):
    text = """
        def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"a", 0>]>;
        def Plain : Attr<I64Attr.predicate, ""> {
          let convertFromStorage = "$_self.getValue().getSExtValue()";
          let constBuilderCall = "$_builder.getIntegerAttr($_builder.getI64Type(), $0)";
        }
        def AsAttribute : IntProp<"int32_t"> {
          let readFromMlirBytecode = readMlirBytecodeUsingConvertFromAttribute;
          let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute;
        }
        def T : TypeDef<D, "T"> {
          let mnemonic = "t";
          let parameters = (ins APFloatParameter<"">:$a, StringRefParameter<>:$b, EnumParameter<E>:$c,
                                OptionalParameter<"::mlir::Type">:$d, OptionalArrayRefParameter<"int">:$e);
          let assemblyFormat = "`<` struct(params) `>`";
        }
        def A : Op<D, "a", [MemoryEffects<[MemRead]>]> {
          let arguments = (ins OptionalAttr<I32ArrayAttr>:$a, Plain:$b, E:$c, ArrayProp<StringProp>:$d, AsAttribute:$e);
        }"""
    assert report(text) == ""


def test_an_ignored_field_is_named_where_it_is_set(report):
    text = """def Twice : TypedSignlessIntegerAttrBase<I32, "int", ""> {
  let convertFromStorage = "2 * $_self.getInt()"; }
def A : Op<D, "a"> { let arguments = (ins ConfinedAttr<Twice, [IntPositive]>:$a, OptionalAttr<Twice>:$b); }"""
    (line,) = report(text).splitlines()
    assert "D.td:8:7: d.(no hook): `convertFromStorage` of Twice is ignored: the accessor gives" in line


def test_a_default_of_a_parameter_that_needs_cpp_is_named(report):
    text = """def T : TypeDef<D, "T"> {
        let mnemonic = "t"; let parameters = (ins DefaultValuedParameter<"int", "kWidth">:$width); }"""
    assert "d.(no hook): the default `kWidth` of TType's 'width' is None here" in report(text)


def test_interface_methods_and_the_verifiers_that_the_runtime_lacks_are_named(report):
    text = report("""def A : Op<D, "a", [DeclareOpInterfaceMethods<LoopLikeOpInterface>, CastOpInterface,
                                 MemorySpaceCastOpInterface]>;""")
    assert "d.A.get_loop_regions: an interface method" in text
    assert "d.A.are_cast_compatible: an interface method" in text
    assert "`verify` of MemorySpaceCastOpInterface is ignored" in text
    assert "`verify` of CastOpInterface" not in text


def test_a_file_of_patterns_reports_the_dialects_that_they_use(write, tmp_path):
    write('def A : Op<D, "a"> { let hasVerifier = 1; }\ndef E : Dialect { let name = "e"; }\ndef B : Op<E, "b">;')
    (tmp_path / "Rules.td").write_text('include "D.td"\ndef : Pattern<(A), []>;')
    assert "d.A.verify: hasVerifier" in ACTIONS["report"].run(evaluate(tmp_path / "Rules.td"), Options())


def test_a_use_of_a_deprecated_def_is_a_warning(write, capfd):
    path = write("""def Old : Type<CPred<"true">>, Deprecated<"use AnyType">;
def A : Op<D, "a"> { let arguments = (ins Variadic<Old>:$x, IntProperty<"int">:$y); }
def B : Op<D, "b">;""")
    assert main(["--gen-op-decls", str(path)]) == 0
    assert [line.partition("D.td:")[2] for line in capfd.readouterr().err.splitlines() if "warning" in line] == [
        "8:5: warning: Using deprecated def `Old`: use AnyType",
        "8:5: warning: Using deprecated def `IntProperty`: moved to shorter name IntProp",
    ]


INTERFACES = """
let cppNamespace = "::mlir", verify = "return check($_op);" in {
  def Base : OpInterface<"Base">;
  def Late : OpInterface<"Late", [DeclareOpInterfaceMethods<Base>]> { let verifyWithRegions = 1; }
}
def OuterOp : Op<D, "outer", [SameTypeOperands, DeclareOpInterfaceMethods<Late>, NoTerminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let regions = (region AnyRegion:$body);
}
def InnerOp : Op<D, "inner", [Base]> { let results = (outs AnyType); }
"""


def test_the_verifier_of_an_interface_runs_in_mlirs_order(write):
    with Context():
        d, calls = odsgen.load(write(INTERFACES)), []
        implements(d.verify_base)(lambda op: calls.append(f"Base {op.OPERATION_NAME}"))
        implements(d.verify_late)(lambda op: calls.append(f"Late {op.OPERATION_NAME}"))
        parse_module('%0 = "d.inner"() : () -> i1  "d.outer"(%0) ({ %1 = "d.inner"() : () -> i1 }) : (i1) -> ()')
        assert calls == ["Base d.inner", "Base d.outer", "Base d.inner", "Late d.outer"]

        calls.clear()
        values = '%0 = "d.inner"() : () -> i1  %1 = "d.inner"() : () -> i2'
        with pytest.raises(Diagnostic, match="requires all operands to have the same type"):
            parse_module(values + ' "d.outer"(%0, %1) ({}) : (i1, i2) -> ()')
        assert "Base d.outer" not in calls


@pytest.mark.parametrize("value", ["$k", "getK()"])
def test_a_trait_does_not_take_the_stored_value_for_a_converted_one(write, value):
    path = write(f"""
        def Twice : TypedSignlessIntegerAttrBase<I32, "int", ""> {{ let convertFromStorage = "2 * $_self.getInt()"; }}
        def A : Op<D, "a", [PredOpTrait<"k is 4", CPred<"{value} == 4">>]> {{ let arguments = (ins Twice:$k); }}""")
    with Context():
        odsgen.load(path)
        parse_module('"d.a"() <{k = 2 : i32}> : () -> ()')
        with pytest.raises(Diagnostic, match="k is 4"):
            parse_module('"d.a"() <{k = 4 : i32}> : () -> ()')
