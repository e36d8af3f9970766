"""One .td goes through mlir-tblgen and g++, and through odsgen. Its traits must compute the same values in both."""

import random
import shutil
import subprocess

import pytest

import odsgen
from odsgen.ir import Context, implements, parse_module

WIDTHS = (8, 16, 32, 64)
INTEGERS = {f"{sign.lower()}{width}": f"{sign}{width}Attr" for sign in ("I", "SI", "UI") for width in (1, *WIDTHS)}
ARGUMENTS = {
    **INTEGERS,
    "index": "IndexAttr",
    "any": "AnyI8Attr",
    "wide": "APIntAttr",
    "small": "OptionalAttr<I8Attr>",
    "implied": 'DefaultValuedOptionalAttr<I64Attr, "~0u">',
    "custom": "Doubled",
    "f32": "F32Attr",
    "f64": "F64Attr",
    "text": "StrAttr",
    "bytes": "DenseI8ArrayAttr",
    "longs": "DenseI64ArrayAttr",
    "floats": "DenseF32ArrayAttr",
    "array": "I32ArrayAttr",
    "mode": "Mode",
    "flags": "Flags",
    "shaped": "TypeAttr",
    "cell": "TypeAttr",
    "prop": "I32Prop",
    "count": "I64Prop",
}
SHAPED = "cast<VectorType>($shaped)"
CELL = "cast<CellType>($cell)"
A, B, WIDE = "$any", "cast<IntegerAttr>(getI8Attr()).getValue()", "$wide"
SIGNED, UNSIGNED = (f"cast<IntegerAttr>(get{name}Attr()).getAPSInt()" for name in ("Si8", "Ui8"))

# Each is tested for its value, and for its type by `x - x - 1`.
TYPED = [
    *(f"${name}" for name in (*INTEGERS, "implied", "custom", "bytes[0]", "longs[1]")),
    *("1", "1u", "1l", "1ul", "1LL", "2147483648", "0x80000000", "0x100000000", "0xffffffffffffffff", "037777777777"),
    *("0b11", "'a'", "'\\n'", "true", "INT_MAX", "UINT32_MAX", "INT8_MIN", "UINT8_MAX", "SIZE_MAX"),
    *("getProp()", "getCount()", "std::numeric_limits<uint16_t>::max()", "ShapedType::kDynamic"),
    *(f"({type})$si64" for type in ("short", "unsigned", "unsigned char", "long int", "size_t", "bool", "signed char")),
    *(f"{SHAPED}.{call}" for call in ["getRank()", "getDimSize(0)", "getNumElements()", "getShape().size()"]),
    *(f"{SHAPED}.{call}" for call in ["getNumDynamicDims()", "getElementTypeBitWidth()", "getNumScalableDims()"]),
    *(f"{CELL}.{call}" for call in ("getWidth()", "getOffset()", "getSizes()[0]")),
    *(f"{A}.{call}()" for call in ["getBitWidth", "getZExtValue", "getSExtValue", "popcount", "getActiveBits"]),
    *(f"cast<{cls}>(get{name}Attr()).size()" for cls, name in (("ArrayAttr", "Array"), ("StringAttr", "Text"))),
    *("cast<DenseArrayAttr>(getBytesAttr()).size()", "$bytes.size()", "$text.size()", "$text.back()", "$text[0]"),
    *("$_op.getNumOperands()", "$_op.getOperands().size()", "$_op.getNumRegions()", "llvm::count($longs, -1)"),
    *("$i1 ? $si8 : $ui8", "$i1 ? $si32 : $ui32", "$i1 ? $si32 : 1ul", "$i1 ? $i8 : $ui8", "$i1 + $i1"),
    *("static_cast<uint32_t>($mode)", "static_cast<int8_t>(~$flags)", "uint64_t($flags | Flags::b)"),
    *("std::min<unsigned>($si32, 7)", "std::max($si8, int8_t(3))", "std::abs($si8)", f"{WIDE}.getLimitedValue()"),
    "cast<IntegerAttr>($array[0]).getInt()",
    "[](uint8_t n) { return n; }($si32)",
    "[&]() -> uint16_t { return $si32; }()",
    "[&] { unsigned long n = $si8; auto m = n >> 1; return m; }()",
    "llvm::count_if($longs, [](unsigned n) { return n > 5; })",
]
APINTS = [
    *(f"{A} {operator} {other}" for operator in "+-*&|^" for other in (B, "200", "-1")),
    *(f"{WIDE} + -1", f"{WIDE} * {WIDE}", f"3 - {A}", f"2 * {A}", f"-{A}", f"~{A}", f"{A} << 3", f"{A} << {B}"),
    *(f"{A}.{call}" for call in ("shl(8)", "lshr(1)", "ashr(1)", "abs()")),
    *(f"{A}.{call}" for call in ("sext(20)", "zext(20)", "trunc(3)", "sextOrTrunc(4)")),
    *(f"{A}.{name}({B} | 1)" for name in ("sdiv", "udiv", "srem", "urem")),
    *(f"({A} + {B}) * {A} - 1", "$index + $index", "APInt(8, 200)", "APInt(128, -1, true)", "APInt(128, $si8)"),
    *(f"{one} {operator} {one}" for one in (SIGNED, UNSIGNED) for operator in "+*"),
    *(f"{one} >> 1" for one in (SIGNED, UNSIGNED)),
]
VALUES = [
    *(f"+({each})" for each in TYPED),
    *(f"({each}) - ({each}) - 1" for each in TYPED),
    *(f"({each}).{getter}" for each in APINTS for getter in ("getLimitedValue()", "isNegative()")),
    *(f"{A}.{sign}{name}({other})" for sign in "su" for name in ("lt", "ge") for other in (B, "-1", "100")),
    *(f"{A} == {other}" for other in (B, "-1", "255", f"-{B}", "APInt(8, 255)")),
    *(f"{one} {test}" for one in (SIGNED, UNSIGNED) for test in ("< 0", "== -1", ">= 128", f"<= {one} + {one}")),
    *(f"{A}.{name}()" for name in ["isMinSignedValue", "isMaxSignedValue", "isAllOnes", "isPowerOf2"]),
    *(f"$small {operator} {other}" for operator in ("<", ">=", "==", "!=") for other in ("255", "-1")),
    *("$small ? *$small + 1 : -1", "3 > $small", f"{A} + {B} == 0", "$index == -1", "(int)-1.9", "(unsigned)-1"),
    *("$i32 < $_op.getNumOperands()", "$si32 < $bytes.size()", "$si32 == $ui32", "$si64 == $bytes.size()"),
    *("$i8 == -1", "$i32 == -1", "$i1 == 2", "$ui8 == true", "~$ui8", "-$ui32", "~$i1", "1 << 31", "1u << 31 << 1"),
    *("$si32 >= 0 ? $si32 / 2u : $si32 % 3u", "$ui32 > 0 && $ui32 - 1 < 5", "$ui32 <= 1 ? $ui32 - 1 : $ui32 - 2"),
    *("0 < $si8 || $si8 + 0u > 9", "!($si8 < 1) ? $si8 - 2u : -$si8 + 0u", "$i8 > 127 ? $i8 - 129u : $i8 - 1u"),
    *("$ui32 == 0 ? $ui32 - 1 : $ui32 - 1 + 0ul", "$ui32 != 1 ? $ui32 - 1 : 0", "$i1 == 0 ? $i1 - 1u : $i1 - 2u"),
    *("-7 / 2", "-7 % 2", "-7 / 2u", "$si8 / 3", "$si8 % 3", "$si8 % -3", "$si8 >> 1", "$ui32 / 3", "$si8 / 3u"),
    *("llvm::is_contained({1u, 4294967295u}, $si32)", "llvm::is_contained($bytes, $i8)", "llvm::isPowerOf2_32($si64)"),
    *("llvm::is_contained($bytes, $i32)", "llvm::is_contained($longs, $i64)", "std::less<unsigned>()($si8, 5)"),
    *("$bytes == ArrayRef<int8_t>({-1, 2})", "$text.front() == 'a'", "$text.size() == 3", f"{CELL}.getScale() == 0.1"),
    *("0.1f", "0.1f == 0.1", "0.1f + 0.2f", "1 / 2.0", "1.0f / 3", "16777217 == 16777216.0f", "$si64 * 1.0", "1.0 / 0"),
    *("$f32.convertToFloat() * 0.1f", "$f32.convertToFloat() * 0.1", "$f32.convertToFloat() == 0.1f", "(float)$si32"),
    *("($f32 + $f32 * $f32).convertToFloat()", "1 / $f64.convertToDouble()", "!($f64.convertToDouble() < 1)"),
    *("$floats[0] / 3", "(int)($floats[0] * 25)", "(float)$f64.convertToDouble()", f"{CELL}.getScale() * 3"),
    *("$i1 ? 1 : 0.5", "$si64 == 9007199254740992.0", "(bool)0.5", "$floats[0] == 0.1"),
]

TYPES = [f"{sign}int{width}_t" for sign in ("", "u") for width in WIDTHS]
# The operand types for which `+`, `-` and `*` cannot overflow a signed type, which C++ leaves undefined.
NO_OVERFLOW = [
    *((one, other) for one in ("int8_t", "uint8_t", "int16_t") for other in ("int8_t", "uint8_t", "uint16_t")),
    *(("uint64_t", other) for other in TYPES),
    *((other, "uint32_t") for other in TYPES if "64" not in other),
]


def random_expression(rng, depth):
    if depth == 0:
        return rng.choice([*(f"${name}" for name in INTEGERS), "1", "7u", "255", "-3", "0x80000000", "$bytes.size()"])
    one, other = (f"({random_expression(rng, rng.randrange(depth))})" for _ in range(2))
    left, right = rng.choice(NO_OVERFLOW)
    return rng.choice(
        [
            *[f"static_cast<{left}>{one} {rng.choice('+-*')} static_cast<{right}>{other}"] * 3,
            f"{one} {rng.choice('&|^')} {other}",
            f"{one} {rng.choice(['<', '<=', '==', '!=', '>'])} {other}",
            f"{one} {rng.choice('/%')} {rng.choice('+-')}(({other} & 63) + 2)",
            f"{one} {rng.choice(['<<', '>>'])} ({other} & 31)",
            f"({rng.choice(TYPES)})~{one}",
            f"$i1 ? {one} : {other}",
        ]
    )


DEFINITIONS = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def G : Dialect { let name = "gxx"; let cppNamespace = "::gxx"; let useDefaultTypePrinterParser = 1; }
let cppNamespace = "::gxx" in {
  def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"a", 1>, I32EnumAttrCase<"b", 4>]>;
  def Flags : I32BitEnumAttr<"Flags", "", [I32BitEnumAttrCaseBit<"a", 0>, I32BitEnumAttrCaseBit<"b", 2>]>;
}
def Doubled : TypedSignlessIntegerAttrBase<I8, "int16_t", ""> { let convertFromStorage = "$_self.getInt() * 2"; }
def Cell : TypeDef<G, "Cell"> {
  let mnemonic = "cell";
  let parameters = (ins "unsigned":$width, "int16_t":$offset, "float":$scale, ArrayRefParameter<"uint64_t">:$sizes);
  let assemblyFormat = "`<` $width `,` $offset `,` $scale `,` $sizes `>`";
}
def AllOp : Op<G, "all", [%s]> { let arguments = (ins %s); }
"""
PROGRAM = r"""
namespace llvm { class hash_code; hash_code hash_value(float); }
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
using namespace mlir;
llvm::hash_code llvm::hash_value(float value) { return hash_value(bit_cast<int>(value)); }
template <> struct mlir::FieldParser<float> {
  static FailureOr<float> parse(AsmParser &parser) { double value; (void)parser.parseFloat(value); return value; }
};
template <typename T> bool answer(int number, T value) {
  if constexpr (std::is_floating_point_v<T>) printf("%d %a\n", number, double(value));
  else printf("%d %s\n", number, std::to_string(value).c_str());
  return true;
}
#include "dialect-decls"
#include "enum-decls"
#include "enum-defs"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs"
#define GET_OP_CLASSES
#include "op-decls"
#define GET_OP_CLASSES
#include "op-defs"
#include "dialect-defs"
void gxx::G::initialize() { addTypes<CellType>(); addOperations<AllOp>(); }
int main(int, char **arguments) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<gxx::G>();
  return !parseSourceString<ModuleOp>(arguments[1], &context);
}
"""


def instance(number, real, text):
    """An op whose integers have the low bits of `number(width)`."""

    def integer(type):
        width = 64 if type == "index" else int(type.lstrip("sui"))
        bits = number(width) % (1 << width)
        return f"{bits - (bits >> width - 1 << width) if type[0] == 's' or type == 'index' else bits} : {type}"

    attributes = {name: integer(name) for name in (*INTEGERS, "index")}
    attributes |= {"any": "-1 : i8" if text == "a" else integer("i8"), "wide": integer("i128"), "custom": integer("i8")}
    attributes |= {"f32": "0.1 : f32", "f64": f"{real} : f64", "text": f'"{text}"', "floats": "array<f32: 0.1>"}
    attributes |= {"bytes": "array<i8: -1, 2>", "longs": "array<i64: 4294967296, -1>", "array": f"[{integer('i32')}]"}
    attributes |= {"mode": "4 : i32", "flags": "1 : i32", "prop": integer("i32"), "count": integer("i64")}
    attributes |= {"shaped": "vector<2x[3]xi8>", "cell": "!gxx.cell<4000000000, -5, 0.1, 7>"}
    attributes |= {"small": integer("i8")} if text != "a" else {}
    return f'"gxx.all"() <{{{", ".join(f"{name} = {value}" for name, value in attributes.items())}}}> : () -> ()'


INSTANCES = [
    instance(lambda width: 1, "0.0", "a"),
    instance(lambda width: 0, "-0.0", "é!"),
    instance(lambda width: -1, "0x7FF8000000000000", "\\FFa€"),
    instance(lambda width: 1 << width - 1, "1.0e300", "abc"),
    instance(lambda width: (1 << width - 1) - 1, "0.1", "é"),
    instance(lambda width: 2**53 + 1, "2.5", "ab"),
    instance(lambda width: -0x1234_5678_9ABC_DEF7, "-2.5", "ab"),
]


def test_expressions_have_the_values_that_gxx_gives(tmp_path, mlir):
    libraries = mlir.bin_dir.parent / "lib"
    if not shutil.which("g++") or not (libraries / "libMLIR.so").exists():
        pytest.skip("needs g++ and libMLIR.so: apt-get install g++ libmlir-22-dev")
    rng = random.Random(0)
    expressions = VALUES + [random_expression(rng, 4) for _ in range(300)]
    traits = ",\n".join(f'PredOpTrait<"", CPred<[{{answer({n}, {each}) }}]>>' for n, each in enumerate(expressions))
    arguments = ", ".join(f"{constraint}:${name}" for name, constraint in ARGUMENTS.items())
    (definitions := tmp_path / "gxx.td").write_text(DEFINITIONS % (traits, arguments))

    for part in ("dialect", "enum", "typedef", "op"):
        for file in (f"{part}-decls", f"{part}-defs"):
            generate = [mlir.tool("mlir-tblgen"), f"--gen-{file}", "-I", mlir.include_dir, definitions, "-o", file]
            subprocess.run(generate, cwd=tmp_path, check=True)
    (tmp_path / "main.cpp").write_text(PROGRAM)
    flags = ["-std=c++20", "-w", "-ffp-contract=off", "-fsigned-char", f"-I{mlir.include_dir}", f"-L{libraries}"]
    subprocess.run(["g++", *flags, "main.cpp", "-lMLIR", "-lLLVM", f"-Wl,-rpath,{libraries}"], cwd=tmp_path, check=True)
    outputs = [subprocess.check_output([tmp_path / "a.out", text], text=True) for text in INSTANCES]

    for include_dirs in ([], [mlir.include_dir]):
        with Context() as context:
            context.strict = True
            found = {}
            implements(odsgen.load(definitions, include_dirs).answer)(recorder(found))
            for text, output in zip(INSTANCES, outputs, strict=True):
                found.clear()
                parse_module(text)
                wanted = {int(number): exact(value) for number, value in map(str.split, output.splitlines())}
                assert len(wanted) == len(expressions)
                wrong = {expressions[n]: (found.get(n), value) for n, value in wanted.items() if found.get(n) != value}
                assert not wrong, f"{wrong} in {text}"


def exact(printed):
    return printed if printed.lstrip("-").isdigit() else float.fromhex(printed).hex()


def recorder(found):
    def answer(number, value):
        found[number] = value.hex() if isinstance(value, float) else str(int(value))
        return True

    return answer
