"""Tiers, hooks that are named without their classes, the stock hooks, and hooks that return the wrong thing."""

import re
import subprocess
import sys

import pytest

import odsgen
from odsgen import ir
from odsgen.diagnostics import collect
from odsgen.ir import hooks_of, implements, is_implemented
from odsgen.ir.interfaces import FunctionOpInterface
from odsgen.ir.loading.registry import Tier
from odsgen.ir.loading.sites import site_of
from odsgen.ir.rewrite import apply_patterns, canonicalize, pattern

DEFINITION = """
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect { let name = "reg"; }
class Word<string name, list<Trait> traits = []> : Op<D, name, traits> { let hasCustomAssemblyFormat = 1; }
def AOp : Word<"a", [Commutative]>;
def BOp : Word<"b">;
def FuncOp : Op<D, "func", [FunctionOpInterface, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
class List<string name, dag more, string rest> : Op<D, name> {
  let arguments = !con((ins Variadic<AnyType>:$values, DenseI64ArrayAttr:$numbers), more);
  let assemblyFormat = "custom<DynamicIndexList>($values, $numbers, " # rest # ") attr-dict";
}
def TypedOp : List<"typed", (ins), "type($values)">;
def ScalableOp : List<"scalable", (ins DenseBoolArrayAttr:$flags),
                      "$flags, type($values), \\"::mlir::AsmParser::Delimiter::Paren\\"">;
def OtherOp : List<"other", (ins StrAttr:$note), "$note, type($values)">;
def ScopeOp : Op<D, "scope", [DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$body);
}
def YieldOp : Op<D, "yield", [ReturnLike, Terminator]> { let arguments = (ins Variadic<AnyType>); }
def ValueOp : Op<D, "value", [DeclareOpInterfaceMethods<InferTypeOpInterface>,
                              DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins I32Attr:$n);
  let results = (outs AnyType:$out);
  let assemblyFormat = "custom<Number>($n) attr-dict";
  let hasFolder = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}
"""


@pytest.fixture
def reg(tmp_path):
    (tmp_path / "Ops.td").write_text(DEFINITION)
    with ir.Context(), collect():
        yield odsgen.load(tmp_path / "Ops.td")


def round_trip(text):
    return " ".join(str(ir.parse_module(text)).split()).removeprefix("module { ").removesuffix(" }")


def give_syntax(hooks, word):
    implements(hooks.parse)(lambda cls, parser: parser.expect(word) or cls.create())
    implements(hooks.print)(lambda op, printer: printer.write(f" {word}"))


def test_the_most_specific_hook_serves_whenever_it_was_given(reg):
    give_syntax(hooks_of(ir.traits.Commutative), "trait")
    give_syntax(hooks_of("reg.*"), "dialect")
    assert round_trip(text := "reg.a trait reg.b dialect") == text
    give_syntax(hooks_of("reg.b"), "own")
    give_syntax(hooks_of(td_class="Word"), "class")
    assert round_trip(text := "reg.a class reg.b own") == text


def test_a_hook_may_be_named_before_its_dialect_loads(tmp_path):
    (tmp_path / "Ops.td").write_text(DEFINITION)
    with ir.Context():
        give_syntax(hooks_of("reg.a"), "early")
        odsgen.load(tmp_path / "Ops.td")
        assert round_trip("reg.a early") == "reg.a early"


def test_a_misspelled_hook_is_reported(reg):
    implements(hooks_of("reg.a").verfy)(lambda op: None)
    ir.Context.current().strict = True
    with pytest.raises(ir.Diagnostic, match=r"the user hook `reg\.AOp\.verfy` is not used"):
        ir.parse_module('"reg.a"() : () -> ()')


def hook_tier(target):
    return site_of(target).rank[0] if is_implemented(target) and site_of(target).body else None


def test_each_tier_is_told_apart(reg):
    from ods_dialects import func

    assert [hook_tier(each) for each in (reg.FuncOp.print, func.ReturnOp.verify, reg.AOp.print)] == [
        Tier.STOCK,
        Tier.DIALECT,
        None,
    ]
    assert round_trip(text := "reg.func private @f(i32) -> f32") == text
    implements(hooks_of("reg", interface=FunctionOpInterface.INTERFACE_NAME).print)(lambda op, printer: None)
    assert hook_tier(reg.FuncOp.print) is Tier.USER
    assert round_trip(text) == "reg.func"


def test_a_trait_verifier_runs_on_each_op_that_has_the_trait(reg):
    seen = []
    implements(hooks_of(ir.traits.Commutative).verify_trait)(lambda op: seen.append(op.OPERATION_NAME))
    ir.parse_module('"reg.a"() : () -> () "reg.b"() : () -> ()')
    assert seen == ["reg.a"]


def test_each_overload_of_an_index_list_is_served_unless_it_is_not_mlirs(reg):
    text = "reg.func @f(%arg0: i8) { reg.typed [1, %arg0 : i8] reg.scalable ([4], %arg0 : i8, [%arg0 : i8]) }"
    assert round_trip(text) == text
    with pytest.raises(ir.Diagnostic, match="cannot have a scalable entry"):
        ir.parse_module("reg.typed [[1]]")
    with pytest.raises(ir.MissingHook):
        ir.parse_module("reg.other [1]")
    generic = '"reg.typed"() <{numbers = array<i64: -9223372036854775808>}> : () -> ()'
    assert round_trip(generic) == generic


def test_region_branches_are_verified_once_the_successors_are_known(reg):
    text = '%0 = "reg.scope"() ({ "reg.yield"() : () -> () }) : () -> i32'
    ir.parse_module(text)
    assert "reg.ScopeOp.get_successor_regions" in ir.Context.current().unchecked

    @implements(reg.ScopeOp.get_successor_regions)
    def successors(op, point, regions):
        regions.append((op.body, ()) if point is op else (None, op.results))

    with pytest.raises(ir.Diagnostic, match=r"from Operation reg\.yield to parent: region branch point has 0 operands"):
        ir.parse_module(text)


RIGHT = {
    "parse_number": lambda parser: ir.IntegerAttr(ir.i32, parser.integer()),
    "print_number": lambda printer, op, number: printer.write(str(number.value)),
    "ValueOp.infer_return_types": lambda operands, attributes, regions: iter([ir.i32]),
    "ValueOp.fold": lambda op, constants: op.attributes["n"],
}


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("parse_number", 7),
        ("ValueOp.parse", None),
        ("ValueOp.infer_return_types", ir.i32),
        ("ValueOp.infer_return_types", ["i32"]),
        ("ValueOp.verify", False),
        ("ValueOp.verify", ir.Diagnostic("returned")),
        ("ValueOp.get_asm_result_names", "name"),
        ("ValueOp.fold", 3),
        ("ValueOp.canonicalization_patterns", [print]),
        ("DIALECT.materialize_constant", 3),
    ],
)
def test_a_wrong_result_names_the_hook(reg, name, wrong):
    for each, body in (RIGHT | {name: lambda *arguments: wrong}).items():
        owner, _, member = each.rpartition(".")
        if owner == "DIALECT":
            reg.DIALECT.constant_materializer(body)
        else:
            implements(getattr(getattr(reg, owner) if owner else reg, member))(body)
    with pytest.raises(ir.Diagnostic, match=re.escape(f"the hook `reg.{name}` must")):
        str(module := ir.parse_module("%0 = reg.value 1"))
        canonicalize(module)


def test_a_wrong_result_names_an_attached_method_or_a_pattern(reg):
    ir.attach_interface(reg.BOp, "mlir::ViewLikeOpInterface", get_view_source=lambda op: 0)
    with pytest.raises(ir.Diagnostic, match=r"`BOp\.get_view_source` must return Value, but returned 0"):
        reg.BOp().get_view_source()

    @pattern("reg.b")
    def returns_the_replacement(op, rewriter):
        return reg.AOp()

    with pytest.raises(ir.Diagnostic, match="'returns_the_replacement' must return whether it rewrote"):
        apply_patterns(ir.parse_module('"reg.b"() : () -> ()'), [returns_the_replacement])


def test_threads_that_meet_dialects_together_get_them_whole():
    script = """
import importlib, sys, threading
from concurrent.futures import ThreadPoolExecutor
from odsgen import ir
sys.setswitchinterval(1e-5)
ir.Context.current().strict = True
TEXT = "func.func @f(%m: memref<4xf32>) { affine.for %i = 0 to 4 { %0 = memref.load %m[%i] : memref<4xf32> } return }"
start = threading.Barrier(6)
def read(number):
    start.wait()
    if number == 0:
        importlib.import_module("odsc.dialects.affine.loops")
    return str(ir.parse_module(TEXT))
(text,) = set(ThreadPoolExecutor(6).map(read, range(6)))
print(text)
"""
    for _ in range(3):
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=100)
        assert ("affine.for %arg1 = 0 to 4" in done.stdout, done.stderr) == (True, "")


def test_the_names_that_the_bundled_definitions_have_lost_still_work(tmp_path):
    from ods_dialects import llvm

    value = llvm.PoisonOp(ir.f32).res
    assert llvm.SqrtOp(a=value).a is llvm.SqrtOp(in_=value).in_ is value
    (tmp_path / "hooks.py").write_text(
        "from ods_dialects import llvm, scf\nfrom odsgen.ir import implements\n"
        "implements(llvm.print_member_type)(lambda printer, *parts: printer.write(' mine'))\n"
        "implements(scf.IfOp.verify_regions)(lambda op: print('verified'))\n"
    )
    text = """func.func @f(%c: i1, %s: !llvm.struct<(i1)>) {
      scf.if %c {}
      llvm.insertvalue %c, %s[0] : !llvm.struct<(i1)>
      return
    }"""
    output = subprocess.check_output(["ods-opt", "--load", tmp_path / "hooks.py"], input=text, text=True)
    assert "verified" in output
    assert "!llvm.struct<(i1)> mine" in " ".join(output.split())
