"""Our base files offer what MLIR's do, and give a dialect the same meaning."""

import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from odsgen.diagnostics import Source
from odsgen.files import defs_dir
from odsgen.tablegen import Dag, Record, evaluate

DEFS = Path(defs_dir())
BASE_FILES = sorted(path.relative_to(DEFS).as_posix() for path in DEFS.glob("mlir/*/*.td"))
ENCODINGS = ("mlir/IR/BytecodeBase.td", "mlir/IR/BuiltinDialectBytecode.td")  # they reuse the names of the others
DIALECT_FILES = sorted(path.relative_to(DEFS).as_posix() for path in DEFS.glob("mlir/Dialect/**/*.td"))
INCLUDE_ALL = "".join(f'include "{name}"\n' for name in BASE_FILES if name not in ENCODINGS)

# Prose, and what shapes only a C++ class.
UNCOMPARED = re.compile(
    r"description|extra\w+|builders|skipDefaultBuilders|methods|verify|parameterParser|\w+Bytecode|hashProperty"
    r"|\w+(From|To)(Attribute|Storage)|(optional)?[pP]arser|printer|allocator|comparator|odsDeprecated"
    r"|hasCustomPropertiesPrinter|useStrictPropertiesInAssemblyFormat"  # added since 22
)

# A template argument of each type. Neighbouring arguments alternate, so that a swap shows.
SAMPLES = {
    "string": ['"lower_bound"', '"f($_self)"'],
    "int": ["2", "3", "4", "5"],
    "bit": ["1"],
    "bits<1>": ["1"],
    "dag": ["(ins)"],
    "Pred": ["HasRankPred", "HasStridesPred"],
    "PredCombinerKind": ["PredCombinerOr"],
    "Dialect": ["Sample"],
    "Trait": ["Commutative"],
    "Type": ["F32", "I32"],
    "Constraint": ["I32"],
    **{name: [f"{name}32"] for name in ("I", "SI", "UI", "AnyI", "F")},
    **{name: ["I32Attr"] for name in ("Attr", "SignlessIntegerAttrBase")},
    "AttrConstraint": ["IntPositive", "IntMaxValue<9>"],
    "DenseArrayAttrBase": ["DenseI32ArrayAttr"],
    "Property": ['ConstantProp<StringProp, "x">'],
    "Region": ["AnyRegion"],
    "Successor": ["AnySuccessor"],
    **{name: ["Case"] for name in ("EnumCase", "IntEnumAttrCaseBase", "I32EnumAttrCase")},
    "I64EnumAttrCase": ['I64EnumAttrCase<"A", 1>'],
    **{name: ["Bit"] for name in ("BitEnumCaseBase", "BitEnumAttrCaseBase")},
    **{name: ["Enum"] for name in ("EnumInfo", "EnumAttrInfo")},
    **{name: ["Symbol"] for name in ("Interface", "OpInterface")},
    "AttrInterface": ["TypedAttrInterface"],
    "TypeInterface": ["ShapedTypeInterface"],
    **{name: ["MemRead"] for name in ("OpVariableDecorator", "MemoryEffect", "SideEffect")},
    "EffectOpInterfaceBase": ["MemoryEffectsOpInterface"],
    "EffectRange": ["FullEffect"],
    "Resource": ["DefaultResource"],
}
SAMPLE_DEFINITIONS = """
def Sample : Dialect { let name = "sample"; let cppNamespace = "::ns"; }
def Case : I32EnumAttrCase<"A", 1, "a">;
def Bit : I32BitEnumAttrCaseBit<"B", 1, "b">;
def Enum : I32EnumAttr<"Enum", "", [Case]>;
def Bits : I32BitEnumAttr<"Bits", "", [Bit]>;
def OneCase : ConstantEnumCase<Enum, "a">;
def TwoBits : ConstantEnumCase<Bits, "b|b">;
def BitsProp : EnumProp<Bits>;
def LastDimension : ShapedTypeWithNthDimOfSize<-1, [4]>;
def ThreeAlike : AllTypesMatch<["a", "b", "c"]>;
let mnemonic = "m" in {
  def OwnType : TypeDef<Sample, "Own">;
  def OwnAttr : AttrDef<Sample, "Own">;
  def OwnLocation : LocationAttrDef<Sample, "Where">;
}
"""
SAMPLED_BY_HAND = re.compile(r"Pred|Dialect|ConstantEnumCase\w*|(Type|Attr|LocationAttr)Def|Builtin_\w+")


@cache
def exports(tool, include_dir, text):
    """The template arguments of each public class, and the names of the defs."""
    listing = subprocess.check_output([tool, "-I", include_dir], input=text, text=True)
    classes = {
        name: re.findall(rf"([\w<>]+) {name}:(\w+) = ", re.sub(r"\bcode ", "string ", arguments))
        for name, arguments in re.findall(r"^class ([^\W_]\w*)(?:<(.*)>)? \{(?:\t//.*)?$", listing, re.MULTILINE)
    }
    return classes, set(re.findall(r"^def (?!anonymous_)(\w+) \{", listing, re.MULTILINE))


def plain(cpp):
    return re.sub(r"\s|/\*\w+=\*/|(::)?(llvm|mlir)::|;$", "", cpp)


def spell_out(predicate):
    """A predicate as its C++ leaves, whatever the nesting of its conjunctions."""
    if predicate.is_a("CPred"):
        return plain(predicate["predExpr"])
    parts = [spell_out(child) for child in predicate["children"]]
    match predicate["kind"].name.removeprefix("PredCombiner"):
        case "And":
            return "&&".join(filter(None, parts))
        case "SubstLeaves":
            return parts[0].replace(predicate["pattern"], plain(predicate["replacement"]))
        case "Concat":
            return plain(predicate["prefix"]) + parts[0] + plain(predicate["suffix"])
        case kind:
            return f"{kind}({','.join(parts)})"


def meaning(value):
    match value:
        case Record():
            return record_meaning(value)
        case Dag():
            return list(zip(value.names, map(meaning, value.args), strict=True))
        case tuple():
            return list(map(meaning, value))
        case str():
            return plain(value)
    return value


@cache
def record_meaning(record):
    if record.is_a("Pred"):
        return spell_out(record)
    # The runtime implements builtin's types and attributes, so only their use as constraints counts.
    if record.name == "Builtin_Dialect" or getattr(record.get("dialect"), "name", "") == "Builtin_Dialect":
        fields = [name for name in ("predicate", "cppType", "builderCall") if name in record]
        return [record.is_a("Constraint") and record["summary"], *(meaning(record[name]) for name in fields)]
    fields = [name for name in record.values if not UNCOMPARED.fullmatch(name) and name[0].islower()]
    return {
        "has_verifier": bool(record.get("verify", "").strip()),
        "classes": {name for name in record.superclasses if not name.startswith("_")},
        **{name: record[name] if name == "summary" else meaning(record[name]) for name in fields},
    }


def sample(type_name, position):
    if element := re.fullmatch(r"list<(.*)>", type_name):
        return f"[{sample(element[1], position)}, {sample(element[1], position + 1)}]"
    choices = SAMPLES[type_name]
    return choices[position % len(choices)]


def test_predicates_hold_the_values_of_our_helpers_not_their_names():
    defs = evaluate(Source("all.td", INCLUDE_ALL)).defs
    assert "cast<ShapedType>($_self).getElementType()" in spell_out(defs["F64Tensor"]["predicate"])
    assert spell_out(defs["IntNonNegative"]["predicate"]) == "(!cast<IntegerAttr>($_self).getValue().isNegative())"


@pytest.mark.parametrize("name", BASE_FILES)
def test_each_file_exports_what_mlirs_does(mlir, name):
    tool, text = mlir.tool("llvm-tblgen"), f'include "{name}"\n'
    our_classes, our_defs = exports(tool, DEFS, text)
    their_classes, their_defs = exports(tool, mlir.include_dir, text)
    assert their_classes
    assert {name: our_classes.get(name) for name in their_classes} == their_classes
    assert their_defs <= our_defs


@pytest.mark.parametrize("name", DIALECT_FILES)
def test_a_dialects_file_has_the_defs_that_others_name(mlir, name):
    text = f'include "{name}"\n' * 2
    theirs = evaluate(Source("user.td", text), [mlir.include_dir]).defs.values()
    kinds = ["Op"] if name.endswith("Ops.td") else ["Dialect", "Constraint", "EnumCase", "Interface"]
    named = [each for each in theirs if not each.is_anonymous and any(map(each.is_a, kinds))]
    assert named
    text += f"def User {{ dag uses = (? {', '.join(each.name for each in named)}); }}"
    for ours, each in zip(evaluate(Source("user.td", text)).defs["User"]["uses"].args, named, strict=True):
        for field in ("opName", "predicate", "enumerants", "value", "str", "mnemonic", "cppNamespace"):
            if each.get(field) is not None and each.name != "ElementwiseCaseLimits":  # C++ fills in what these lack
                assert meaning(ours.get(field)) == meaning(each.get(field)), (each.name, field)


def test_each_def_and_an_instance_of_each_class_mean_the_same(mlir):
    classes, _ = exports(mlir.tool("llvm-tblgen"), mlir.include_dir, INCLUDE_ALL)
    instances = [
        f"def A{name}Sample : {name}<{', '.join(sample(kind, i) for i, (kind, _) in enumerate(arguments))}>;\n"
        for name, arguments in classes.items()
        if not SAMPLED_BY_HAND.fullmatch(name)
    ]
    assert len(instances) > 300
    source = Source("samples.td", INCLUDE_ALL + SAMPLE_DEFINITIONS + "".join(instances))
    ours = evaluate(source).defs
    for theirs in evaluate(source, [mlir.include_dir]).defs.values():
        if theirs.is_a("Op") and theirs["opDialect"].name == "Builtin_Dialect":
            theirs.values["summary"] = ours[theirs.name]["summary"]
        if not theirs.is_anonymous:
            assert meaning(ours[theirs.name]) == meaning(theirs), theirs.name


@pytest.mark.parametrize(
    "name", ["Arith/IR/ArithOps", "MemRef/IR/MemRefOps", "SCF/IR/SCFOps", "Ptr/IR/PtrOps", "Vector/IR/VectorOps"]
)
def test_mlirs_dialects_have_the_same_ops_on_ours(mlir, name, tmp_path):
    (tmp_path / "mlir").mkdir()
    (tmp_path / "mlir/Dialect").symlink_to(mlir.include_dir / "mlir/Dialect")
    file = tmp_path / f"mlir/Dialect/{name}.td"
    ours, theirs = evaluate(file, [tmp_path]), evaluate(file, [mlir.include_dir])
    assert str(DEFS / "mlir/IR/OpBase.td") in ours.files
    assert theirs.derived_from("Op")
    for our_op, their_op in zip(ours.derived_from("Op"), theirs.derived_from("Op"), strict=True):
        assert meaning(our_op) == meaning(their_op), their_op.name
