"""The C++ functions of MLIR and LLVM that belong to no dialect, and the Python for each.

In the Python, `{0}` is the object or the first argument, and `{Name}` is a name from the runtime. Contexts are
dropped from the arguments. `T[]` is a list; `self` and `item` are the kinds of `{0}` and of its elements.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from odsgen.cpp.kinds import ANY, DENSE_ARRAYS, FLOAT_TYPES, Kind, list_of

_SIGNEDNESS = {"Signless": "signless", "Signed": "signed", "Unsigned": "unsigned"}
_ARRAYS = {
    "Bool": "{BoolAttr}(item)",
    "Str": "{StringAttr}(item)",
    "Type": "{TypeAttr}(item)",
    "AffineMap": "{AffineMapAttr}(item)",
    "Index": "{IntegerAttr}({index}, item)",
    **{name.upper(): f"{{IntegerAttr}}({{{name}}}, item)" for name in ("i32", "i64")},
    **{name.upper(): f"{{FloatAttr}}({{{name}}}, item)" for name in ("f32", "f64")},
}

_SCALAR_MATCHERS = {
    "Zero": "{IntegerAttr}, 0",
    "One": "{IntegerAttr}, 1",
    "AnyZeroFloat": "{FloatAttr}, 0",
    "OneFloat": "{FloatAttr}, 1",
}

METHODS = {
    "Type": {
        "getContext() context": "",
        "getTypeID() any": "predicates.type_id({0})",
        "isIndex() bool": "{0} is {index}",
        "isInteger() bool": "isinstance({0}, {IntegerType})",
        "isInteger(int) bool": "predicates.is_integer({0}, {1})",
        "isFloat() bool": "predicates.is_float({0})",
        "isFloat(int) bool": "predicates.is_float({0}, {1})",
        **{f"is{name}Integer() bool": f"predicates.is_{word}_integer({{0}})" for name, word in _SIGNEDNESS.items()},
        "isSignlessInteger(int) bool": "{0} is {IntegerType}({1})",
        "isSignedInteger(int) bool": "{0} is {IntegerType}({1}, {Signedness}.SIGNED)",
        "isUnsignedInteger(int) bool": "{0} is {IntegerType}({1}, {Signedness}.UNSIGNED)",
        **{f"is{name.upper()}() bool": f"{{0}} is {{{name}}}" for name in FLOAT_TYPES.values() if name.islower()},
        "isIntOrIndex() bool": "isinstance({0}, {IntegerType} | {IndexType})",
        "isIntOrFloat() bool": "isinstance({0}, {IntegerType}) or predicates.is_float({0})",
        "isIntOrIndexOrFloat() bool": "isinstance({0}, {IntegerType} | {IndexType}) or predicates.is_float({0})",
        "isSignlessIntOrIndex() bool": "predicates.is_signless_integer({0}) or {0} is {index}",
        "isSignlessIntOrFloat() bool": "predicates.is_signless_integer({0}) or predicates.is_float({0})",
        "isSignlessIntOrIndexOrFloat() bool": (
            "predicates.is_signless_integer({0}) or {0} is {index} or predicates.is_float({0})"
        ),
        **dict.fromkeys(("getIntOrFloatBitWidth() int", "getWidth() int"), "predicates.bit_width({0})"),
    },
    "IntegerType": {
        "getWidth() int": "{0}.width",
        **{f"is{name}() bool": f"{{0}}.is_{word}" for name, word in _SIGNEDNESS.items()},
    },
    "ComplexType": {"getElementType() Type": "{0}.element_type"},
    "TupleType": {
        "getTypes() Type[]": "{0}.types",
        "getType(int) Type": "{0}.types[{1}]",
        "size() int": "len({0}.types)",
    },
    "FunctionType": {
        "getInputs() Type[]": "{0}.inputs",
        "getResults() Type[]": "{0}.results",
        "getInput(int) Type": "{0}.inputs[{1}]",
        "getResult(int) Type": "{0}.results[{1}]",
        "getNumInputs() int": "len({0}.inputs)",
        "getNumResults() int": "len({0}.results)",
    },
    "ShapedType": {
        "getElementType() Type": "{0}.element_type",
        "getElementTypeBitWidth() int": "predicates.bit_width({0}.element_type)",
        "hasRank() bool": "{0}.has_rank",
        "getRank() int": "{0}.rank",
        "getShape() int[]": "{0}.shape",
        "getDimSize(int) int": "{0}.shape[{1}]",
        "isDynamicDim(int) bool": "{0}.shape[{1}] == {DYNAMIC}",
        "getNumDynamicDims() int": "{0}.num_dynamic_dims",
        "getNumElements() int": "{0}.num_elements",
        "hasStaticShape() bool": "{0}.has_static_shape",
        "hasStaticShape(int[]) bool": "{0}.has_static_shape and {0}.shape == {1}",
        "clone(Type) self": "{0}.with_element_type({1})",
        "clone(int[]) ShapedType": "{0}.with_shape({1})",
        "clone(int[], Type) ShapedType": "{0}.with_shape({1}).with_element_type({2})",
        "cloneWith(none, Type) self": "{0}.with_element_type({2})",
        "cloneWith(int[], Type) ShapedType": "{0}.with_shape({1}).with_element_type({2})",
        # Those of `VectorType::Builder` and its like, which stand for the type that they build.
        "setElementType(Type) self": "{0}.with_element_type({1})",
        "setShape(int[]) ShapedType": "{0}.with_shape({1})",
        "setDim(int, int) ShapedType": "predicates.with_dim({0}, {1}, {2})",
        "dropDim(int) ShapedType": "predicates.without_dim({0}, {1})",
    },
    "VectorType": {
        "isScalable() bool": "{0}.is_scalable",
        "allDimsScalable() bool": "all({0}.scalable_dims)",
        "getScalableDims() bool[]": "{0}.scalable_dims",
        "getNumScalableDims() int": "sum({0}.scalable_dims)",
        "scaleElementBitwidth(int) VectorType?": "predicates.scale_element_width({0}, {1})",
    },
    "RankedTensorType": {"getEncoding() Attribute?": "{0}.encoding"},
    "BaseMemRefType": {
        "getMemorySpace() Attribute?": "{0}.memory_space",
        "getMemorySpaceAsInt() int": "predicates.memory_space_number({0})",
    },
    "MemRefType": {"isStrided() bool": "{0}.strides_and_offset() is not None"},
    "Attribute": {"getContext() context": "", "getType() Type": "predicates.type_of({0})"},
    "IntegerAttr": {
        "getType() Type": "{0}.type",
        "getValue() APInt": "{0}",
        "getInt() int": "{0}.signed_value",
        "getSInt() int": "{0}.signed_value",
        "getUInt() int": "{0}.unsigned_value",
    },
    "APInt": {
        "getSExtValue() int": "{0}.signed_value",
        "getZExtValue() int": "{0}.unsigned_value",
        "getBitWidth() int": "{0}.type.width",
        "isZero() bool": "{0}.value == 0",
        "isOne() bool": "{0}.unsigned_value == 1",
        "isAllOnes() bool": "{0}.signed_value == -1",
        "isNegative() bool": "{0}.signed_value < 0",
        "isNonNegative() bool": "{0}.signed_value >= 0",
        "isStrictlyPositive() bool": "{0}.signed_value > 0",
        "isPowerOf2() bool": "{0}.unsigned_value.bit_count() == 1",
        "eq(int) bool": "{0}.unsigned_value == {1}",
        **{
            f"{sign[0]}{name}(int) bool": f"{{0}}.{sign}_value {operator} {{1}}"
            for sign in ("signed", "unsigned")
            for name, operator in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items()
        },
    },
    "BoolAttr": {"getValue() bool": "{0}.value"},
    "FloatAttr": {
        "getType() Type": "{0}.type",
        "getValue() float": "{0}.value",
        "getValueAsDouble() float": "{0}.value",
    },
    "StringAttr": {
        "getType() Type": "{0}.type",
        **dict.fromkeys(("getValue() str", "str() str", "strref() str"), "{0}.value"),
        "size() int": "len({0}.value)",
        "empty() bool": "not {0}.value",
    },
    "TypeAttr": {"getValue() Type": "{0}.value"},
    "AffineMapAttr": dict.fromkeys(("getValue() AffineMap", "getAffineMap() AffineMap"), "{0}.value"),
    "AffineMap": {
        "getNumDims() int": "{0}.num_dims",
        "getNumSymbols() int": "{0}.num_symbols",
        "getNumInputs() int": "{0}.num_dims + {0}.num_symbols",
        "getNumResults() int": "len({0}.results)",
        "isIdentity() bool": "{0}.is_identity",
    },
    "FlatSymbolRefAttr": {"getValue() str": "{0}.root"},
    "ArrayAttr": {
        "getValue() Attribute[]": "{0}.elements",
        "size() int": "len({0})",
        "empty() bool": "len({0}) == 0",
        "at(int) Attribute": "{0}.elements[{1}]",
    },
    "DictionaryAttr": {
        "size() int": "len({0})",
        "empty() bool": "len({0}) == 0",
        "get(str) Attribute?": "{0}.get({1})",
        "contains(str) bool": "{0}.get({1}) is not None",
    },
    "DenseArrayAttr": {
        "asArrayRef() int[]": "{0}.values",
        **dict.fromkeys(("size() int", "getSize() int"), "len({0})"),
        "empty() bool": "len({0}) == 0",
        "at(int) int": "{0}[{1}]",
    },
    "ElementsAttr": {
        **dict.fromkeys(("getType() ShapedType", "getShapedType() ShapedType"), "{0}.type"),
        "getElementType() Type": "{0}.element_type",
        **dict.fromkeys(("size() int", "getNumElements() int"), "{0}.num_elements"),
        "isSplat() bool": "predicates.is_splat({0})",
    },
    "Value": {
        "getContext() context": "",
        "getType() Type": "{0}.type",
        "getDefiningOp() Operation?": "{0}.defining_op",
        "hasOneUse() bool": "{0}.use_count == 1",
        "use_empty() bool": "{0}.use_count == 0",
        **dict.fromkeys(("getUses() Operation[]", "getUsers() Operation[]"), "{0}.users"),
    },
    "Operation": {
        "getContext() context": "",
        "getOperation() self": "{0}",
        "getOperand() Value": "{0}.operands[0]",
        "getResult() Value": "{0}.results[0]",
        "getType() Type": "{0}.results[0].type",
        "getParentOp() Operation?": "{0}.parent",
        "getAttr(str) Attribute?": "{0}.attributes.get({1})",
        "hasAttr(str) bool": "{1} in {0}.attributes",
        **{
            signature: code
            for part, kind in {"Operand": "Value", "Result": "Value", "Region": "Region", "Successor": "Block"}.items()
            for signature, code in {
                f"get{part}s() {kind}[]": f"{{0}}.{part.lower()}s",
                f"get{part}(int) {kind}": f"{{0}}.{part.lower()}s[{{1}}]",
                f"getNum{part}s() int": f"len({{0}}.{part.lower()}s)",
            }.items()
        },
        "getOperandTypes() Type[]": "predicates.types_of({0}.operands)",
        "getResultTypes() Type[]": "predicates.types_of({0}.results)",
    },
    "Region": {
        "getBlocks() Block[]": "{0}.blocks",
        "empty() bool": "not {0}.blocks",
        "hasOneBlock() bool": "len({0}.blocks) == 1",
        "front() Block": "{0}.blocks[0]",
        "getNumArguments() int": "len({0}.entry.arguments) if {0}.blocks else 0",
    },
    "Block": {
        "getArguments() Value[]": "{0}.arguments",
        "getArgument(int) Value": "{0}.arguments[{1}]",
        "getNumArguments() int": "len({0}.arguments)",
        "empty() bool": "{0}.first_op is None",
    },
    "list": {
        "size() int": "len({0})",
        "empty() bool": "not {0}",
        "at(int) item": "{0}[{1}]",
        "front() item": "{0}[0]",
        "back() item": "{0}[-1]",
        "begin() self": "{0}",
        "end() self": "{0}[:0]",
        "drop_front() self": "{0}[1:]",
        "drop_back() self": "{0}[:-1]",
        "drop_front(int) self": "{0}[{1} :]",
        "take_front(int) self": "{0}[: {1}]",
        **dict.fromkeys(("getType() Type[]", "getTypes() Type[]"), "predicates.types_of({0})"),
    },
    "str": {
        "size() int": "len({0})",
        "empty() bool": "not {0}",
        "str() str": "{0}",
        "starts_with(str) bool": "{0}.startswith({1})",
        "ends_with(str) bool": "{0}.endswith({1})",
        "contains(str) bool": "{1} in {0}",
    },
    "float": {"convertToDouble() float": "{0}", "convertToFloat() float": "{0}", "isZero() bool": "{0} == 0"},
    "builder": {
        "getContext() context": "",
        "getIndexType() IndexType": "{index}",
        "getNoneType() NoneType": "{NoneType}()",
        "getIntegerType(int) IntegerType": "{IntegerType}({1})",
        "getIntegerType(int, bool) IntegerType": "predicates.integer_type({1}, is_signed={2})",
        **{f"getI{width}Type() IntegerType": f"{{IntegerType}}({width})" for width in (1, 2, 4, 8, 16, 32, 64)},
        **{f"get{name.upper()}Type() FloatType": f"{{{name}}}" for name in FLOAT_TYPES.values() if name.islower()},
        "getFunctionType(Type[], Type[]) FunctionType": "{FunctionType}({1}, {2})",
        "getTupleType(Type[]) TupleType": "{TupleType}({1})",
        "getUnknownLoc() Location": "{UnknownLoc}()",
        "getZeroAttr(Type) Attribute": "predicates.zero({1})",
        "getUnitAttr() UnitAttr": "{UnitAttr}()",
        "getBoolAttr(bool) BoolAttr": "{BoolAttr}({1})",
        "getStringAttr(str) StringAttr": "{StringAttr}({1})",
        "getIntegerAttr(Type, int) IntegerAttr": "{IntegerAttr}({1}, {2})",
        "getIndexAttr(int) IntegerAttr": "{IntegerAttr}({index}, {1})",
        **{f"getI{n}IntegerAttr(int) IntegerAttr": f"{{IntegerAttr}}({{i{n}}}, {{1}})" for n in (8, 16, 32, 64)},
        "getFloatAttr(Type, float) FloatAttr": "{FloatAttr}({1}, {2})",
        **{f"getF{n}FloatAttr(float) FloatAttr": f"{{FloatAttr}}({{f{n}}}, {{1}})" for n in (16, 32, 64)},
        "getArrayAttr(Attribute[]) ArrayAttr": "{ArrayAttr}({1})",
        "getDictionaryAttr() DictionaryAttr": "{DictionaryAttr}({{}})",
        "getDictionaryAttr(none) DictionaryAttr": "{DictionaryAttr}({{}})",
        **{f"get{name}ArrayAttr(none) ArrayAttr": "{ArrayAttr}(())" for name in _ARRAYS},
        **{
            f"get{name}ArrayAttr(any[]) ArrayAttr": f"{{ArrayAttr}}({item} for item in {{1}})"
            for name, item in _ARRAYS.items()
        },
        **{f"get{name}(any[]) {name}": f"{{DenseArrayAttr}}({{{item}}}, {{1}})" for name, item in DENSE_ARRAYS.items()},
    },
}

FUNCTIONS = {
    "getElementTypeOrSelf(Type) Type": "predicates.element_type({0})",
    "getElementTypeOrSelf(Value) Type": "predicates.element_type({0}.type)",
    "getElementTypeOrSelf(Attribute) Type": "predicates.element_type(predicates.type_of({0}))",
    "getFlattenedTypes(TupleType) Type[]": "{0}.flattened()",
    "getBroadcastedType(Type, Type) bool": "predicates.can_broadcast({0}, {1})",
    "verifyCompatibleShape(Type, Type) bool": "predicates.have_compatible_shapes({0}, {1})",
    "succeeded(any) bool": "predicates.succeeded({0})",
    "failed(any) bool": "not predicates.succeeded({0})",
    "m_Constant() matcher": "lambda constant: True",
    **{f"m_{name}() matcher": f"predicates.scalar({test})" for name, test in _SCALAR_MATCHERS.items()},
    "matchPattern(Value, matcher) bool": "predicates.matches({0}, {1})",
    "matchPattern(Attribute, matcher) bool": "predicates.matches({0}, {1})",
    "success() bool": "True",
    "failure() bool": "False",
    "hasNItems(any[], int) bool": "len({0}) == {1}",
    "hasNItemsOrMore(any[], int) bool": "len({0}) >= {1}",
    "hasNItemsOrLess(any[], int) bool": "len({0}) <= {1}",
    "hasSingleElement(any[]) bool": "len({0}) == 1",
    "is_contained(any[], any) bool": "{1} in {0}",
    "count(any[], any) int": "{0}.count({1})",
    "equal(any[], any[]) bool": "tuple({0}) == tuple({1})",
    "all_equal(any[]) bool": "predicates.are_equal({0})",
    "is_sorted(any[]) bool": "list({0}) == sorted({0})",
    "to_vector(any[]) self": "{0}",
    # An iterator is the rest of its list.
    "begin(any[]) self": "{0}",
    "end(any[]) self": "{0}[:0]",
    "make_range(any[], any[]) self": "{0}[: len({0}) - len({1})]",
    "adjacent_find(any[], any[]) self": "predicates.from_first_repeat({0})",
    "min(int, int) int": "min({0}, {1})",
    "max(int, int) int": "max({0}, {1})",
    "abs(int) int": "abs({0})",
    **{f"isPowerOf2_{width}(int) bool": "predicates.is_power_of_two({0})" for width in (32, 64)},
    "bitEnumContainsAny(int, int) bool": "({0} & {1}) != 0",
    "bitEnumContainsAll(int, int) bool": "({0} & {1}) == {1}",
    "APInt(int, int) int": "{1} & ((1 << {0}) - 1)",
    "Builder(ShapedType) self": "{0}",
    "ShapedType::isDynamic(int) bool": "{0} == {DYNAMIC}",
    "ShapedType::isStatic(int) bool": "{0} != {DYNAMIC}",
    "IndexType::get() IndexType": "{index}",
    "NoneType::get() NoneType": "{NoneType}()",
    "IntegerType::get(int) IntegerType": "{IntegerType}({0})",
    "IntegerType::get(int, Signedness) IntegerType": "{IntegerType}({0}, {1})",
    **{f"{name}::get() FloatType": f"{{{type}}}" for name, type in FLOAT_TYPES.items()},
    "ComplexType::get(Type) ComplexType": "{ComplexType}({0})",
    "TupleType::get(Type[]) TupleType": "{TupleType}({0})",
    "FunctionType::get(Type[], Type[]) FunctionType": "{FunctionType}({0}, {1})",
    "VectorType::get(int[], Type) VectorType": "{VectorType}({0}, {1})",
    "VectorType::get(int[], Type, bool[]) VectorType": "{VectorType}({0}, {1}, {2})",
    "RankedTensorType::get(int[], Type) RankedTensorType": "{RankedTensorType}({0}, {1})",
    "RankedTensorType::get(int[], Type, Attribute?) RankedTensorType": "{RankedTensorType}({0}, {1}, {2})",
    "UnrankedTensorType::get(Type) UnrankedTensorType": "{UnrankedTensorType}({0})",
    "MemRefType::get(int[], Type) MemRefType": "{MemRefType}({0}, {1})",
    "UnitAttr::get() UnitAttr": "{UnitAttr}()",
    "BoolAttr::get(bool) BoolAttr": "{BoolAttr}({0})",
    "IntegerAttr::get(Type, int) IntegerAttr": "{IntegerAttr}({0}, {1})",
    "FloatAttr::get(Type, float) FloatAttr": "{FloatAttr}({0}, {1})",
    "StringAttr::get() StringAttr": '{StringAttr}("")',
    "StringAttr::get(str) StringAttr": "{StringAttr}({0})",
    "TypeAttr::get(Type) TypeAttr": "{TypeAttr}({0})",
    "ArrayAttr::get(Attribute[]) ArrayAttr": "{ArrayAttr}({0})",
    "DictionaryAttr::get() DictionaryAttr": "{DictionaryAttr}({{}})",
    "AffineMapAttr::get(AffineMap) AffineMapAttr": "{AffineMapAttr}({0})",
    "IntegerSetAttr::get(IntegerSet) IntegerSetAttr": "{IntegerSetAttr}({0})",
    "UnknownLoc::get() Location": "{UnknownLoc}()",
    **{
        f"{name}::get(str) FlatSymbolRefAttr": "{SymbolRefAttr}({0})" for name in ("SymbolRefAttr", "FlatSymbolRefAttr")
    },
    **{f"{name}::get(any[]) {name}": f"{{DenseArrayAttr}}({{{item}}}, {{0}})" for name, item in DENSE_ARRAYS.items()},
    **{
        f"Dense{elements}ElementsAttr::get(ShapedType, any[]) DenseIntOrFPElementsAttr": "predicates.dense({0}, {1})"
        for elements in ("", "Int", "FP")
    },
}

CONSTANTS = {
    "kDynamic": ("{DYNAMIC}", Kind("int")),
    **{name: (f"{{Signedness}}.{word.upper()}", Kind("Signedness")) for name, word in _SIGNEDNESS.items()},
}

# What is iterated over where C++ takes one of these as a range.
RANGES = {
    "ArrayAttr": ("{0}.elements", list_of(Kind("Attribute"))),
    "DenseArrayAttr": ("{0}.values", list_of(ANY)),
    "TupleType": ("{0}.types", list_of(Kind("Type"))),
    "Region": ("{0}.blocks", list_of(Kind("Block"))),
}


class Overload(NamedTuple):
    parameters: Sequence[Kind]
    result: Kind
    template: str


def overloads(name: str, owner: str = "") -> list[Overload]:
    """The functions called `name`, or the methods of the class `owner`."""
    return [
        Overload([_kind(each) for each in parameters.split(", ") if each], _kind(result), template)
        for signature, template in _by_name(owner).get(name, ())
        for parameters, result in [signature.split(") ")]
    ]


@cache
def _by_name(owner: str) -> dict[str, list[tuple[str, str]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for signature, template in (METHODS.get(owner, {}) if owner else FUNCTIONS).items():
        name, _, rest = signature.partition("(")
        groups.setdefault(name, []).append((rest, template))
    return groups


def _kind(text: str) -> Kind:
    return list_of(Kind(text[:-2])) if text.endswith("[]") else Kind(text.rstrip("?"), is_nullable=text.endswith("?"))
