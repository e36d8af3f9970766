"""What translated predicates accept and reject."""

import pytest

import odsgen
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir import Context, MissingHook, attach_interface, i32, implements, parse_module, verify

HEADER = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"a", 1>, I32EnumAttrCase<"b", 4>]> { let cppNamespace = "::d"; }
def Sized : TypeInterface<"Sized"> { let cppNamespace = "::d"; }
def Attached : TypeInterface<"Attached"> { let cppNamespace = "::d"; }
def Box : TypeDef<D, "Box", [Sized]> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}
def Grid : TypeDef<D, "Grid", [ShapedTypeInterface]> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType);
  let assemblyFormat = "`<` $shape `of` $elementType `>`";
}
def Tile : TypeDef<D, "Tile", [ShapedTypeInterface]> {
  let mnemonic = "tile";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType);
  let hasCustomAssemblyFormat = 1;
}
class Where<code test> : Type<CPred<test>, "suitable">;
def Unknown : CPred<"::d::isNice($_self)">;
"""
VECTOR = "::llvm::cast<::mlir::VectorType>($_self)"
LAST_IS_EVEN = f"""[&]() -> bool {{
  const auto type = {VECTOR};  // a comment
  if (type.getRank() == 0) {{ return false; }}
  int64_t last = type.getDimSize(type.getRank() - 1);
  return last % 2 == 0;
}}()"""

# A constraint, what it accepts, and what it rejects.
TYPES = [
    ("AnyInteger", "i1 si8 ui64", "index f32"),
    ("SI32", "si32", "i32 ui32 si64"),
    ("AnyTypeOf<[I8, Index, F8E5M2]>", "i8 index f8E5M2", "i16 f8E4M3FN"),
    ("Complex<AnyFloat>", "complex<f32>", "complex<i32> f32"),
    ("SignlessIntegerLike", "i7 vector<2xi7> tensor<*xi7>", "si7 memref<2xi7> tensor<2xf32>"),
    ("FixedVectorOfLengthAndType<[4], [F32]>", "vector<4xf32> vector<2x2xf32>", "vector<[4]xf32> vector<3xf32>"),
    ("ScalableVectorOfRank<[2]>", "vector<2x[2]xi1>", "vector<[2]xi1> vector<2x2xi1>"),
    ("StaticShapeTensorOf<[F32]>", "tensor<f32> tensor<2xf32>", "tensor<?xf32> tensor<*xf32>"),
    ("2DTensorOf<[AnyType]>", "tensor<?x1xi1>", "tensor<*xi1> tensor<1xi1>"),
    ("AnyStridedMemRef", "memref<2x2xi1>", "memref<2xi1,affine_map<(i)->(i,i)>> memref<*xi1>"),
    ("NestedTupleOf<[I1]>", "tuple<> tuple<i1,tuple<i1>>", "tuple<tuple<i2>> i1"),
    ("Box", "!d.box<1>", "i1 !ext.box<1>"),
    ("Sized", "!d.box<1> !ext.unknown", "i1"),
    ('ShapedContainerType<[F32], IsShapedTypePred, "">', "!d.grid<2\tof\tf32> !d.tile<2xi1>", "!d.grid<2\tof\ti1>"),
    ('Where<"cast<BoxType>($_self).getSize() > 0x10u">', "!d.box<17>", "!d.box<16> i1"),
    (f"Where<[{{{LAST_IS_EVEN}}}]>", "vector<3x4xi1>", "vector<4x3xi1> vector<i1> i1"),
    (f'Where<"llvm::none_of({VECTOR}.getShape(), [](auto n) {{ return n<2; }})">', "vector<2x3xi1>", "vector<2x1xi1>"),
    (f'Where<"(int64_t){VECTOR}.getShape()[1] == -7 / 2 + 5">', "vector<1x2xi1>", "vector<1x1xi1> vector<2xi1>"),
    ('Where<"$_self.isIndex() ? true : $_self.getIntOrFloatBitWidth() <= 16">', "index bf16", "i17 none"),
    ('Where<"llvm::dyn_cast<VectorType>($_self) != nullptr">', "vector<1xi1>", "i1"),
    # What is unknown never rejects, and what is known still does.
    ("Type<Unknown>", "i1", ""),
    ("Type<Neg<Unknown>>", "i1", ""),
    ("Type<And<[Unknown, I1.predicate]>>", "i1", "i2"),
    ("Type<Neg<Or<[Unknown, I1.predicate]>>>", "i2", "i1"),
    ("Type<Neg<And<[Unknown, I1.predicate]>>>", "i1 i2", ""),
    ("Type<And<[Unknown, HasStaticShapePred]>>", "i1 tensor<1xi1>", "tensor<?xi1>"),
    ('Where<"!(!weight($_self) && $_self.isF32()) && weight($_self) > 3">', "f32", ""),
    ("TupleOf<[Type<Neg<Unknown>>]>", "tuple<i1>", "i1"),
    ('Type<And<[CPred<"for (;;) {}">, I1.predicate]>>', "i1", "i2"),
    ("Attached", "i1", ""),
]
ATTRIBUTES = [
    ("ConfinedAttr<I64Attr, [IntMinValue<-1>, IntMaxValue<3>]>", "-1 3", "-2 4 1:i32"),
    ("ConfinedAttr<I8Attr, [IntPositivePowerOf2]>", "64:i8", "0:i8 3:i8 128:i8"),
    ("ConfinedAttr<I32Attr, [IntIsOneOf<[16, 32]>]>", "16:i32", "8:i32"),
    ("ConfinedAttr<I64ArrayAttr, [ArrayMinCount<2>, IntArrayNthElemEq<1, 5>]>", "[0,5]", "[5] [5,0] [0,5.0]"),
    (
        "ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>",
        "array<i64> array<i64:1,2>",
        "array<i64:1,1> array<i64:2,1> array<i32:1>",
    ),
    ("TypeAttrOf<FunctionType>", "()->()", "i1 1"),
    ("FlatSymbolRefArrayAttr", "[] [@a]", "[@a::@b] @a"),
    ("RankedI32ElementsAttr<[2]>", "dense<1>:tensor<2xi32>", "dense<1>:tensor<3xi32> dense<1.0>:tensor<2xf32>"),
    ("AnyAttrOf<[UnitAttr, F32Attr]>", "unit 1.0:f32", "1.0"),
    ("Mode", "1:i32 4:i32", "2:i32 1"),
    ('ConfinedAttr<StrAttr, [ConstantStrAttr<StrAttr, "x">]>', '"x"', '"y"'),
]


def load(tmp_path, definitions, include_dirs=()):
    (path := tmp_path / "d.td").write_text(HEADER + definitions)
    return odsgen.load(path, include_dirs)


def verifies(op):
    module = parse_module(op, verify=False)
    try:
        verify(module)
    except Diagnostic:
        return False
    return True


def produces(name, type):
    return verifies(f'"d.{name}"() : () -> ({type})')


@pytest.fixture(autouse=True)
def context():
    with Context(allow_unregistered=True) as context, collect():
        yield context


@pytest.mark.parametrize("base_files", ["ours", "upstream's"])
def test_constraints(tmp_path, request, base_files):
    ops = [f'def : Op<D, "t{n}"> {{ let results = (outs {row[0]}); }}' for n, row in enumerate(TYPES)]
    ops += [f'def : Op<D, "a{n}"> {{ let arguments = (ins {row[0]}:$a); }}' for n, row in enumerate(ATTRIBUTES)]
    load(tmp_path, "\n".join(ops), [] if base_files == "ours" else [request.getfixturevalue("mlir").include_dir])

    def has(name, attribute):
        return verifies(f'"d.{name}"() <{{a = {attribute}}}> : () -> ()')

    for prefix, rows, accepts in (("t", TYPES, produces), ("a", ATTRIBUTES, has)):
        for n, (constraint, good, bad) in enumerate(rows):
            candidates = filter(None, f"{good} {bad}".split(" "))
            assert " ".join(each for each in candidates if accepts(f"{prefix}{n}", each)) == good, constraint


NICE = 'def : Op<D, "nice"> { let results = (outs Type<Unknown>); }'


@pytest.mark.parametrize(
    ("link", "limit"),
    [
        ("Neg<Neg<P#>>", "100 levels"),
        ("Or<[P#, P#]>", "20,000 parts"),
        ('SubstLeaves<"$_self", "f($_self, $_self)", P#>', "4,194,304 characters"),
    ],
)
def test_a_predicate_that_doubles_is_refused(tmp_path, link, limit):
    chain = "".join(f"def P{n + 1} : {link.replace('#', str(n))};" for n in range(60))
    with pytest.raises(Diagnostic, match=f"this predicate has more than {limit}"):
        load(tmp_path, f'def P0 : CPred<"f($_self)">; {chain} def : Op<D, "a"> {{ let results = (outs Type<P60>); }}')


def test_a_range_between_iterators(tmp_path):
    trait = 'RangedTypesMatchWith<"same", "in", "out", "llvm::make_range($_self.begin(), $_self.end())">'
    parts = "let arguments = (ins Variadic<AnyType>:$in); let results = (outs Variadic<AnyType>:$out);"
    format = 'let assemblyFormat = "$in attr-dict `:` type($in)";'
    load(tmp_path, f'def : Op<D, "same", [{trait}]> {{ {parts} {format} }}')
    module = parse_module('%0:2 = "x.y"() : () -> (i32, f32)\n%1:2 = d.same %0#0, %0#1 : i32, f32')
    assert [str(result.type) for result in module.regions[0].entry.last_op.results] == ["i32", "f32"]
    assert verifies('"d.same"() : () -> ()')
    assert not produces("same", "i1")


def test_a_hook_decides_once_it_is_implemented(tmp_path):
    dialect = load(tmp_path, NICE)
    assert produces("nice", "f32")
    implements(dialect.is_nice)(lambda type: type is i32)
    assert produces("nice", "i32")
    assert not produces("nice", "f32")


def test_functions_of_one_name_share_a_hook_only_within_a_namespace(tmp_path):
    code = "isNice($_self) && ::d::isNice($_self) && !other::isNice($_self) && promotedType($_self) == $_self"
    dialect = load(tmp_path, f'def : Op<D, "nice"> {{ let results = (outs Where<"{code}">); }}')
    assert [name for name in vars(dialect) if name.startswith(("is_", "pro"))] == [
        "is_nice",
        "is_nice_",
        "promoted_type",
    ]


def test_the_hook_of_a_static_method_names_its_class(tmp_path):
    code = "DMA::fits($_self) && Bus::fits($_self) && LL::fits($_self)"
    other = 'def L : Dialect { let name = "l"; let cppNamespace = "::LL"; }'
    dialect = load(tmp_path, f'{other} def : Op<D, "fit"> {{ let results = (outs Where<"{code}">); }}')
    assert [name for name in vars(dialect) if name.endswith("fits")] == ["dma_fits", "bus_fits", "fits"]


def test_missing_hooks_warn_once_or_fail_if_strict(tmp_path, context):
    load(tmp_path, NICE)
    module = parse_module('"d.nice"() : () -> i1\n"d.nice"() : () -> i2', verify=False)
    with collect() as warnings:
        verify(module)
    assert ["`d.is_nice`" in warning.message for warning in warnings] == [True]
    context.strict = True
    with pytest.raises(MissingHook, match=r"d\.is_nice"):
        verify(module)


def test_a_bug_in_a_hook_is_not_taken_for_bad_input(tmp_path):
    implements(load(tmp_path, NICE).is_nice)(lambda type: type.no_such_member)
    with pytest.raises(AttributeError, match="no_such_member"):
        produces("nice", "i1")


def test_a_constraint_with_no_hook_is_judged_once_for_each_type(tmp_path, monkeypatch):
    constraint = load(tmp_path, 'def : Op<D, "once"> { let results = (outs AnyFloat); }')._any_float
    judged, test = [], constraint.test
    monkeypatch.setattr(constraint, "test", lambda type: judged.append(str(type)) or test(type))
    assert all(produces("once", type) for type in ("f32", "f16", "f32", "f16"))
    assert judged == ["f32", "f16"]


def test_a_hook_file_can_attach_an_interface(tmp_path):
    interface = 'def Late : TypeInterface<"Late"> { let cppNamespace = "::d"; }'
    dialect = load(tmp_path, interface + 'def : Op<D, "late"> { let results = (outs Late); }')
    assert produces("late", "i1")
    attach_interface(dialect.BoxType, "d::Late")
    assert produces("late", "!d.box<1>")
    assert not produces("late", "i1")


def test_the_verifier_of_an_interface_is_a_hook(tmp_path, context):
    interface = 'def Even : OpInterface<"Even"> { let cppNamespace = "::d"; let verify = "return check($_op);"; }'
    dialect = load(tmp_path, interface + 'def : Op<D, "even", [Even]> { let results = (outs AnyType); }')
    assert produces("even", "i1")
    assert list(context.unchecked) == ["d.verify_even"]

    @implements(dialect.verify_even)
    def verify_even(op):
        if op.result.type.width % 2:
            raise op.op_error("is odd")

    assert [produces("even", type) for type in ("i1", "i2")] == [False, True]


def test_traits_see_where_a_value_comes_from(tmp_path):
    tests = [
        "$x.getDefiningOp<::d::MakeOp>()",
        "isa<OpResult>($x) && !isa<MakeOp>($x.getDefiningOp())",
        "matchPattern($x, m_One())",
        "succeeded(lookUp($x))",
    ]
    ops = [
        f'def : Op<D, "use{n}", [PredOpTrait<"", CPred<"{test}">>]> {{ let arguments = (ins I32:$x); }}'
        for n, test in enumerate(tests)
    ]
    dialect = load(tmp_path, 'def MakeOp : Op<D, "make"> { let results = (outs I32); }' + "".join(ops))
    implements(dialect.look_up)(lambda value: None if value.defining_op.attributes else 0)
    sources = ['"d.make"() : () -> i32', "arith.constant 1 : i32", "arith.constant 2 : i32"]
    found = [
        [verifies(f'%0 = {source}\n"d.use{n}"(%0) : (i32) -> ()') for source in sources] for n in range(len(tests))
    ]
    assert found == [[True, False, False], [False, True, True], [False, True, False], [True, False, False]]


def test_a_class_that_only_another_file_defines(tmp_path):
    (user := tmp_path / "user.td").write_text("""
        include "mlir/IR/OpBase.td"
        def U : Dialect { let name = "u"; }
        def SmallBox : Type<CPred<"isa<::d::BoxType>($_self) && cast<::d::BoxType>($_self).getSize() < 3">, "small box",
                            "::d::BoxType">, BuildableType<"$_builder.getType<::d::BoxType>(2)">;
        def : Op<U, "make"> { let results = (outs SmallBox); let assemblyFormat = "attr-dict"; }
        def : Op<U, "take"> { let arguments = (ins SmallBox:$x); let assemblyFormat = "$x `:` type($x) attr-dict"; }
    """)
    odsgen.load(user)
    load(tmp_path, "")
    assert "%0 = u.make\n  u.take %0 : <2>" in str(parse_module("%0 = u.make\nu.take %0 : <2>"))
    assert not verifies('"u.make"() : () -> !d.box<3>')


@pytest.mark.parametrize(
    "code",
    [
        '__import__("os").remove("x") # """ \\ {{ 1 }} {0}',
        'isNice($_self, "\\"); raise SystemExit(\\"", "{VectorType}")',
        "(" * 3000 + "true" + ")" * 3000,
        "[&]{ auto a0 = $_self.isF32();"
        + "".join(f"auto a{n + 1} = a{n} == a{n};" for n in range(80))
        + "return a80; }()",
        "[&]{" + "if (f()) { if (g()) return true; }" * 60 + "return true; }()",
        "9" * 5000 + " > f()",
        "$nothing || $_child",
    ],
    ids=["python", "strings", "deep", "doubling", "branches", "long number", "unbound"],
)
def test_strange_code_is_left_to_a_hook(tmp_path, code):
    load(
        tmp_path, f'def : Op<D, "odd"> {{ let results = (outs Type<CPred<[{{{code} }}]>, [{{"""\\{{{{ x }}}} }}]>); }}'
    )
    assert produces("odd", "f32")
