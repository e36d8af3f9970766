"""Each field of MLIR's base files is read by the generator, named by --report, or of no meaning outside C++."""

import re
import subprocess
from pathlib import Path

import pytest

from odsgen.backends import ACTIONS, Options
from odsgen.backends.ignored_fields import IGNORED
from odsgen.diagnostics import collect
from odsgen.ods.references import deprecated_uses
from odsgen.reference import write_reference
from odsgen.tablegen import Record, evaluate

EVERY_FIELD = Path(__file__).parent / "EveryField.td"
FOLDERS = ("IR", "Interfaces", "Pass", "Rewrite", "Bytecode")

AS_HOOKS = {"parser": "d.parse_spelled", "printer": "d.print_printed"}

# For each reason, the fields of each class.
ONLY_FOR_CPP = {
    "C++ that is pasted into a class": {
        "AttrOrTypeDef": "extraClassDefinition",
        "Dialect": "extraClassDeclaration",
        "Interface": "extraClassDeclaration extraSharedClassDeclaration",
        "InterfaceTrait": "extraTraitClassDeclaration",
        "NativeTrait": "extraConcreteClassDeclaration extraConcreteClassDefinition",
        "Op": "extraClassDefinition",
    },
    "more ways for C++ to build or to reach the same thing": {
        "AttrOrTypeBuilder": "body dagParams hasInferredContextParam returnType",
        "AttrOrTypeDef": "builders genAccessors",
        "CArg": "defaultValue type",
        "CppDeprecated": "odsCppDeprecated",
        "Dialect": "discardableAttrs",
        "Op": "builders skipDefaultBuilders",
        "OpBuilder": "body dagParams",
        "PassBase": "constructor",
    },
    "the name of a C++ class, type or function": {
        "AttrOrTypeDef": "cppBaseClassName storageClass storageNamespace",
        "AttrOrTypeParameter": "cppAccessorType",
        "AttrTypeConstraint": "cppFunctionName",
        "BitEnumAttr": "parseSeparatorFn",
        "EffectOpInterfaceBase": "baseEffectName",
        "EnumAttrInfo": "baseAttrClass",
        "EnumInfo": "cppType maxEnumValFnName stringToSymbolFnName symbolToStringFnName symbolToStringFnRetType "
        "underlyingToSymbolFnName underlyingType",
        "PropConstraint": "interfaceType",
        "SideEffect": "baseEffectName cppNamespace interfaceTrait",
        "SideEffectsTraitBase": "baseEffectName",
        "Statistic": "cppName",
    },
    "memory, hashing and the order of loading, which Python sees to": {
        "AttrOrTypeParameter": "allocator",
        "Dialect": "dependentDialects hasNonDefaultDestructor",
        "PassBase": "dependentDialects",
        "Property": "hashProperty storageTypeValueOverride",
    },
    "C++ that builds a value or picks its encoding, for which members go with parameters by name": {
        "Array": "cBuilder",
        "Bytecode": "cBuilder printerPredicate",
        "DialectAttrOrType": "postProcess",
    },
    "TableGen has already made it part of a predicate, or of another field": {
        "AllOfType": "allowedTypes",
        "AnyAttrOf": "allowedAttributes",
        "AnyTypeOf": "allowedTypes",
        "BitEnumBase": "validBits",
        "Complex": "elementType",
        "ConfinedAttr": "attrConstraints",
        "ConfinedType": "baseType predicateList",
        "EffectRange": "Value",
        "EnumCase": "width",
        "InputAddressIsCombinationOf": "allowedCombinationList inputArgList",
        "InputMatchesTypes": "allowedTypeList inputArgList",
        "MixedContainerType": "elementType getElementTypesCall",
        "Resource": "name",
        "StrFunc": "result",
        "_namedEnumPropFields": "optionalParser parser printer",
        "_snakeCaseHelper": "idx ret",
        **dict.fromkeys(("AnyI", "F", "I", "SI", "UI"), "bitwidth"),
        **dict.fromkeys(("_bitSymbolsToValue", "_symbolToValue"), "value"),
        **dict.fromkeys(("NormalizeIndex", "firstCharToUpper", "snakeCaseToCamelCase"), "ret"),
        **dict.fromkeys(("_makePropStorage", "_makeStorageWrapperPred"), "ret"),
    },
    "mlir-tblgen does not read it either": {"Variadic": "minSize"},
}


def fields_in(table):
    return {(name, field) for name, fields in table.items() for field in fields.split()}


@pytest.fixture(scope="module")
def declared(mlir):
    files = [path for folder in FOLDERS for path in sorted((mlir.include_dir / "mlir" / folder).glob("*.td"))]
    # The files for --gen-bytecode reuse the names of the others' classes.
    encodings = [path for path in files if path.stem in ("BytecodeBase", "BuiltinDialectBytecode")]
    return fields_declared(mlir, encodings) | fields_declared(mlir, [each for each in files if each not in encodings])


def fields_declared(mlir, files):
    """Each class with each field that none of its superclasses has, as llvm-tblgen lists them."""
    text = "".join(f'include "{path}"\n' for path in files)
    listing = subprocess.check_output([mlir.tool("llvm-tblgen"), "-I", mlir.include_dir], input=text, text=True)
    listing = re.sub(r"\[\{.*?\}\]", "", listing.partition("--- Defs ---")[0], flags=re.DOTALL)
    classes = {
        name: (parents.split(), set(re.findall(r"^  \S+ (\w+) = ", body, re.MULTILINE)))
        for name, parents, body in re.findall(r"^class (\w+).* \{(?:\t//(.*))?\n((?:.*\n)*?)\}$", listing, re.MULTILINE)
    }
    return {
        (name, field)
        for name, (parents, fields) in classes.items()
        for field in fields.difference(*(classes[parent][1] for parent in parents))
    }


@pytest.fixture(scope="module")
def records(mlir):
    return evaluate(EVERY_FIELD, [mlir.include_dir])


@pytest.fixture(scope="module")
def read(records, mlir):
    """What the actions that write code and docs ask of the records."""
    asked, get = set(), Record.get

    def watched(record, field, default=None):
        asked.add((record, field))
        return get(record, field, default)

    with pytest.MonkeyPatch.context() as patch, collect():
        patch.setattr(Record, "get", watched)
        for name, action in ACTIONS.items():
            if name.startswith("gen-"):
                action.run(records, Options())
        encodings = evaluate(mlir.include_dir / "mlir/IR/BuiltinDialectBytecode.td", [mlir.include_dir])
        ACTIONS["gen-bytecode"].run(encodings, Options())
        for part in ("dialect", "pass"):
            write_reference(part, records, Options())
        list(deprecated_uses(records))
    return {(name, field) for record, field in asked for name in record.superclasses}


@pytest.fixture(scope="module")
def reported(records):
    """The fields that --report names for EveryField.td."""
    report = ACTIONS["report"].run(records, Options())
    as_hooks = {("Property", field) for field, hook in AS_HOOKS.items() if f"{hook}: " in report}
    return as_hooks | {
        (row.class_name, field)
        for row in IGNORED
        for field in row.fields.split()
        if re.search(rf"`{field}` of \w+ is ignored: {re.escape(row.instead)}\n", report)
    }


def test_each_field_is_read_or_reported_or_only_for_cpp(declared, read, reported):
    excused = set().union(*map(fields_in, ONLY_FOR_CPP.values()))
    assert len(declared) > 250
    assert excused <= declared
    assert not (ignored := declared - read - reported - excused), " ".join(sorted(map(".".join, ignored)))


def test_report_names_each_field_of_its_table(reported):
    assert {(row.class_name, field) for row in IGNORED for field in row.fields.split()} <= reported
