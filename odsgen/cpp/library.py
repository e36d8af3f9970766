"""The C++ functions of MLIR and LLVM that belong to no dialect, and the Python for each.

In the Python, `{0}` is the object or the first argument, and `{Name}` is a name from the runtime. Contexts are
dropped from the arguments. `T[]` is a list; `self` and `item` are the kinds of `{0}` and of its elements. Numbers have
their C++ types, except that `int` is any integer and `number` any number, unconverted. A signature that starts with
`+` is one that runtime version 1 left to a hook: see versions.py.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from odsgen.cpp.kinds import ANY, DENSE_ARRAYS, DENSE_ITEMS, FLOAT_TYPES, INT64, PLAIN_KINDS, Kind, list_of

_SIGNEDNESS = {"Signless": "signless", "Signed": "signed", "Unsigned": "unsigned"}
_ARRAYS = {
    "Bool": ("bool", "{BoolAttr}(item)"),
    "Str": ("str", "{StringAttr}(item)"),
    "Type": ("Type", "{TypeAttr}(item)"),
    "AffineMap": ("AffineMap", "{AffineMapAttr}(item)"),
    **{name.title(): ("int", f"{{IntegerAttr}}({{{name}}}, item)") for name in ("index", "i32", "i64")},
    **{name.upper(): ("double", f"{{FloatAttr}}({{{name}}}, item)") for name in ("f32", "f64")},
}
_SCALAR_MATCHERS = {
    "Zero": "{IntegerAttr}, 0",
    "One": "{IntegerAttr}, 1",
    "AnyZeroFloat": "{FloatAttr}, 0",
    "OneFloat": "{FloatAttr}, 1",
}

_ORDERS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_PLAIN = {"signed": "int64_t", "unsigned": "uint64_t"}


def _apint(bits: str, type: str = "{0}.type") -> str:
    return f"{{IntegerAttr}}({type}, {bits})"


METHODS = {
    "Type": {
        "getContext() context": "",
        "getTypeID() any": "predicates.type_id({0})",
        "isIndex() bool": "{0} is {index}",
        "isInteger() bool": "isinstance({0}, {IntegerType})",
        "isInteger(unsigned) bool": "predicates.is_integer({0}, {1})",
        "isFloat() bool": "predicates.is_float({0})",
        "isFloat(unsigned) bool": "predicates.is_float({0}, {1})",
        **{f"is{name}Integer() bool": f"predicates.is_{word}_integer({{0}})" for name, word in _SIGNEDNESS.items()},
        "isSignlessInteger(unsigned) bool": "{0} is {IntegerType}({1})",
        "isSignedInteger(unsigned) bool": "{0} is {IntegerType}({1}, {Signedness}.SIGNED)",
        "isUnsignedInteger(unsigned) bool": "{0} is {IntegerType}({1}, {Signedness}.UNSIGNED)",
        **{f"is{name.upper()}() bool": f"{{0}} is {{{name}}}" for name in FLOAT_TYPES.values() if name.islower()},
        "isIntOrIndex() bool": "isinstance({0}, {IntegerType} | {IndexType})",
        "isIntOrFloat() bool": "isinstance({0}, {IntegerType}) or predicates.is_float({0})",
        "isIntOrIndexOrFloat() bool": "isinstance({0}, {IntegerType} | {IndexType}) or predicates.is_float({0})",
        "isSignlessIntOrIndex() bool": "predicates.is_signless_integer({0}) or {0} is {index}",
        "isSignlessIntOrFloat() bool": "predicates.is_signless_integer({0}) or predicates.is_float({0})",
        "isSignlessIntOrIndexOrFloat() bool": (
            "predicates.is_signless_integer({0}) or {0} is {index} or predicates.is_float({0})"
        ),
        "getIntOrFloatBitWidth() unsigned": "predicates.bit_width({0})",
        "getWidth() unsigned": "predicates.width({0})",
    },
    "IntegerType": {
        "getWidth() unsigned": "{0}.width",
        **{f"is{name}() bool": f"{{0}}.is_{word}" for name, word in _SIGNEDNESS.items()},
    },
    "ComplexType": {"getElementType() Type": "{0}.element_type"},
    "TupleType": {
        "getTypes() Type[]": "{0}.types",
        "getType(size_t) Type": "{0}.types[{1}]",
        "size() size_t": "len({0}.types)",
    },
    "FunctionType": {
        "getInputs() Type[]": "{0}.inputs",
        "getResults() Type[]": "{0}.results",
        "getInput(unsigned) Type": "{0}.inputs[{1}]",
        "getResult(unsigned) Type": "{0}.results[{1}]",
        "getNumInputs() unsigned": "len({0}.inputs)",
        "getNumResults() unsigned": "len({0}.results)",
    },
    "ShapedType": {
        "getElementType() Type": "{0}.element_type",
        "getElementTypeBitWidth() unsigned": "predicates.bit_width({0}.element_type)",
        "hasRank() bool": "{0}.has_rank",
        "getRank() int64_t": "{0}.rank",
        "getShape() int64_t[]": "{0}.shape",
        "getDimSize(unsigned) int64_t": "{0}.shape[{1}]",
        "isDynamicDim(unsigned) bool": "{0}.shape[{1}] == {DYNAMIC}",
        "getNumDynamicDims() size_t": "{0}.num_dynamic_dims",
        "getNumElements() int64_t": "{0}.num_elements",
        "hasStaticShape() bool": "{0}.has_static_shape",
        "hasStaticShape(int64_t[]) bool": "{0}.has_static_shape and {0}.shape == {1}",
        "clone(Type) self": "{0}.with_element_type({1})",
        "clone(int64_t[]) ShapedType": "{0}.with_shape({1})",
        "clone(int64_t[], Type) ShapedType": "{0}.with_shape({1}).with_element_type({2})",
        "cloneWith(none, Type) self": "{0}.with_element_type({2})",
        "cloneWith(int64_t[], Type) ShapedType": "{0}.with_shape({1}).with_element_type({2})",
        # Those of `VectorType::Builder` and its like, which stand for the type that they build.
        "setElementType(Type) self": "{0}.with_element_type({1})",
        "setShape(int64_t[]) ShapedType": "{0}.with_shape({1})",
        "setDim(unsigned, int) ShapedType": "predicates.with_dim({0}, {1}, {2})",
        "dropDim(unsigned) ShapedType": "predicates.without_dim({0}, {1})",
    },
    "VectorType": {
        "isScalable() bool": "{0}.is_scalable",
        "allDimsScalable() bool": "all({0}.scalable_dims)",
        "getScalableDims() bool[]": "{0}.scalable_dims",
        "getNumScalableDims() size_t": "sum({0}.scalable_dims)",
        "scaleElementBitwidth(unsigned) VectorType?": "predicates.scale_element_width({0}, {1})",
    },
    "RankedTensorType": {"getEncoding() Attribute?": "{0}.encoding"},
    "BaseMemRefType": {
        "getMemorySpace() Attribute?": "{0}.memory_space",
        "getMemorySpaceAsInt() unsigned": "predicates.memory_space_number({0})",
    },
    "MemRefType": {"isStrided() bool": "{0}.strides_and_offset() is not None"},
    "Attribute": {"getContext() context": "", "getType() Type": "predicates.type_of({0})"},
    "IntegerAttr": {
        "getType() Type": "{0}.type",
        "getValue() APInt": "{0}",
        "+getAPSInt() APSInt": "{0}",
        "getInt() int64_t": "{0}.signed_value",
        "getSInt() int64_t": "{0}.signed_value",
        "getUInt() uint64_t": "{0}.unsigned_value",
    },
    "APInt": {
        "getSExtValue() int64_t": "{0}.signed_value",
        "getZExtValue() uint64_t": "{0}.unsigned_value",
        "getBitWidth() unsigned": "{0}.type.width",
        "isZero() bool": "{0}.value == 0",
        "isOne() bool": "{0}.unsigned_value == 1",
        "isAllOnes() bool": "{0}.signed_value == -1",
        "isNegative() bool": "{0}.signed_value < 0",
        "isNonNegative() bool": "{0}.signed_value >= 0",
        "isStrictlyPositive() bool": "{0}.signed_value > 0",
        "isPowerOf2() bool": "{0}.unsigned_value.bit_count() == 1",
        "+getLimitedValue() uint64_t": "min({0}.unsigned_value, 2**64 - 1)",
        "+getBoolValue() bool": "{0}.value != 0",
        "+getActiveBits() unsigned": "{0}.unsigned_value.bit_length()",
        "+popcount() unsigned": "{0}.unsigned_value.bit_count()",
        "+isIntN(unsigned) bool": "{0}.unsigned_value.bit_length() <= {1}",
        "+isMinSignedValue() bool": "{0}.signed_value == -(1 << {0}.type.width - 1)",
        "+isMaxSignedValue() bool": "{0}.signed_value == (1 << {0}.type.width - 1) - 1",
        **{
            f"{name}({other}) bool": f"{{0}}.{sign}_value {operator} {{1}}{member}"
            for name, sign, operator in (
                *((name, "unsigned", "==") for name in ("eq", "operator==")),
                ("+ne", "unsigned", "!="),
                *((sign[0] + name, sign, operator) for sign in _PLAIN for name, operator in _ORDERS.items()),
            )
            for other, member in (("APInt", f".{sign}_value"), (_PLAIN[sign], ""))
        },
        **{f"operator{sign}() self": _apint(f"{sign}{{0}}.value") for sign in "-~"},
        **{f"operator{sign}(APInt) APInt": _apint(f"{{0}}.value {sign} {{1}}.value") for sign in "+-*&|^"},
        **{f"operator{sign}(uint64_t) APInt": _apint(f"{{0}}.value {sign} {{1}}") for sign in "+-*&|^"},
        **{
            f"{name}({count}) {result}": _apint(f"{{0}}.{bits} {operator} min({{1}}{member}, {{0}}.type.width)")
            for name, result, bits, operator in (
                ("operator<<", "self", "value", "<<"),
                ("+shl", "APInt", "value", "<<"),
                ("+lshr", "APInt", "unsigned_value", ">>"),
                ("+ashr", "APInt", "signed_value", ">>"),
            )
            for count, member in (("APInt", ".unsigned_value"), ("unsigned", ""))
        },
        **{
            f"+{sign[0]}{name}(APInt) APInt": _apint(f"predicates.{function}({{0}}.{sign}_value, {{1}}.{sign}_value)")
            for sign in _PLAIN
            for name, function in (("div", "quotient"), ("rem", "remainder"))
        },
        "+abs() APInt": _apint("abs({0}.signed_value)"),
        **{
            f"+{name}(unsigned) APInt": f"{{IntegerAttr}}({{IntegerType}}({{1}}), {{0}}.{sign}_value)"
            for sign in _PLAIN
            for name in (("sext", "sextOrTrunc") if sign == "signed" else ("zext", "zextOrTrunc", "trunc"))
        },
    },
    # The `value` of an `IntegerAttr` has the sign that its type states, as an `APSInt` has.
    "APSInt": {
        "getExtValue() int64_t": "{0}.value",
        **{
            f"is{name}() bool": f"{{0}}.value {operator} 0"
            for name, operator in (("Negative", "<"), ("NonNegative", ">="), ("StrictlyPositive", ">"))
        },
        **{
            f"operator{operator}({other}) bool": f"{{0}}.value {operator} {{1}}{member}"
            for operator in ("==", *_ORDERS.values())
            for other, member in (("APSInt", ".value"), ("int64_t", ""))
        },
        **{f"operator{sign}(APSInt) self": _apint(f"{{0}}.value {sign} {{1}}.value") for sign in "+-*&|^"},
        "operator/(APSInt) self": _apint("predicates.quotient({0}.value, {1}.value)"),
        "operator%(APSInt) self": _apint("predicates.remainder({0}.value, {1}.value)"),
        "operator>>(unsigned) self": _apint("{0}.value >> {1}"),
        "trunc(unsigned) self": _apint("{0}.value", "predicates.with_width({0}.type, {1})"),
    },
    "BoolAttr": {"getValue() bool": "{0}.value"},
    "FloatAttr": {
        "getType() Type": "{0}.type",
        "getValue() APFloat": "{0}.value",
        "getValueAsDouble() double": "{0}.value",
    },
    "StringAttr": {
        "getType() Type": "{0}.type",
        **dict.fromkeys(("getValue() str", "str() str", "strref() str"), "{0}.value"),
        "size() size_t": "predicates.size({0}.value)",
        "empty() bool": "not {0}.value",
    },
    "TypeAttr": {"getValue() Type": "{0}.value"},
    "AffineMapAttr": dict.fromkeys(("getValue() AffineMap", "getAffineMap() AffineMap"), "{0}.value"),
    "AffineMap": {
        "getNumDims() unsigned": "{0}.num_dims",
        "getNumSymbols() unsigned": "{0}.num_symbols",
        "getNumInputs() unsigned": "{0}.num_dims + {0}.num_symbols",
        "getNumResults() unsigned": "len({0}.results)",
        "isIdentity() bool": "{0}.is_identity",
    },
    "FlatSymbolRefAttr": {"getValue() str": "{0}.root"},
    "ArrayAttr": {
        "getValue() Attribute[]": "{0}.elements",
        "size() size_t": "len({0})",
        "empty() bool": "len({0}) == 0",
        "at(size_t) Attribute": "{0}.elements[{1}]",
    },
    "DictionaryAttr": {
        "size() size_t": "len({0})",
        "empty() bool": "len({0}) == 0",
        "get(str) Attribute?": "{0}.get({1})",
        "contains(str) bool": "{0}.get({1}) is not None",
    },
    "DenseArrayAttr": {
        **dict.fromkeys(("size() int64_t", "getSize() int64_t"), "len({0})"),
        "empty() bool": "len({0}) == 0",
        "asArrayRef() any[]": "{0}.values",
        "at(size_t) any": "{0}[{1}]",
    },
    **{
        name: {f"asArrayRef() {DENSE_ITEMS[item]}[]": "{0}.values", f"at(size_t) {DENSE_ITEMS[item]}": "{0}[{1}]"}
        for name, item in DENSE_ARRAYS.items()
    },
    "ElementsAttr": {
        **dict.fromkeys(("getType() ShapedType", "getShapedType() ShapedType"), "{0}.type"),
        "getElementType() Type": "{0}.element_type",
        **dict.fromkeys(("size() int64_t", "getNumElements() int64_t"), "{0}.num_elements"),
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
                f"get{part}(unsigned) {kind}": f"{{0}}.{part.lower()}s[{{1}}]",
                f"getNum{part}s() unsigned": f"len({{0}}.{part.lower()}s)",
            }.items()
        },
        "getOperandTypes() Type[]": "tuple(support.types({0}.operands))",
        "getResultTypes() Type[]": "tuple(support.types({0}.results))",
    },
    "Region": {
        "getBlocks() Block[]": "{0}.blocks",
        "empty() bool": "not {0}.blocks",
        "hasOneBlock() bool": "len({0}.blocks) == 1",
        "front() Block": "{0}.blocks[0]",
        "getNumArguments() unsigned": "len({0}.entry.arguments) if {0}.blocks else 0",
    },
    "Block": {
        "getArguments() Value[]": "{0}.arguments",
        "getArgument(unsigned) Value": "{0}.arguments[{1}]",
        "getNumArguments() unsigned": "len({0}.arguments)",
        "empty() bool": "{0}.first_op is None",
    },
    "list": {
        "size() size_t": "len({0})",
        "empty() bool": "not {0}",
        "at(size_t) item": "{0}[{1}]",
        "front() item": "{0}[0]",
        "back() item": "{0}[-1]",
        "begin() self": "{0}",
        "end() self": "{0}[:0]",
        "drop_front() self": "{0}[1:]",
        "drop_back() self": "{0}[:-1]",
        "drop_front(size_t) self": "{0}[{1} :]",
        "take_front(size_t) self": "{0}[: {1}]",
        **dict.fromkeys(("getType() Type[]", "getTypes() Type[]"), "tuple(support.types({0}))"),
    },
    # What a hook gives may be a string or a list, and a value or an attribute.
    "any": {"size() size_t": "predicates.size({0})", "getType() Type": "predicates.type_of({0})"},
    "str": {
        **dict.fromkeys(("size() size_t", "+length() size_t"), "predicates.size({0})"),
        "+at(size_t) char": "predicates.characters({0})[{1}]",
        "+front() char": "predicates.characters({0})[0]",
        "+back() char": "predicates.characters({0})[-1]",
        "empty() bool": "not {0}",
        "str() str": "{0}",
        "starts_with(str) bool": "{0}.startswith({1})",
        "ends_with(str) bool": "{0}.endswith({1})",
        "contains(str) bool": "{1} in {0}",
    },
    "float": {"convertToDouble() double": "{0}", "convertToFloat() float": "{0}", "isZero() bool": "{0} == 0"},
    "builder": {
        "getContext() context": "",
        "getIndexType() IndexType": "{index}",
        "getNoneType() NoneType": "{NoneType}()",
        "getIntegerType(unsigned) IntegerType": "{IntegerType}({1})",
        "getIntegerType(unsigned, bool) IntegerType": "predicates.integer_type({1}, is_signed={2})",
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
        "getFloatAttr(Type, double) FloatAttr": "{FloatAttr}({1}, {2})",
        **{f"getF{n}FloatAttr(double) FloatAttr": f"{{FloatAttr}}({{f{n}}}, {{1}})" for n in (16, 32, 64)},
        "getArrayAttr(Attribute[]) ArrayAttr": "{ArrayAttr}({1})",
        "getDictionaryAttr() DictionaryAttr": "{DictionaryAttr}({{}})",
        "getDictionaryAttr(none) DictionaryAttr": "{DictionaryAttr}({{}})",
        **{f"get{name}ArrayAttr(none) ArrayAttr": "{ArrayAttr}(())" for name in _ARRAYS},
        **{
            f"get{name}ArrayAttr({element}[]) ArrayAttr": f"{{ArrayAttr}}({item} for item in {{1}})"
            for name, (element, item) in _ARRAYS.items()
        },
        **{
            f"get{name}({DENSE_ITEMS[item]}[]) {name}": f"{{DenseArrayAttr}}({{{item}}}, {{1}})"
            for name, item in DENSE_ARRAYS.items()
        },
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
    "hasNItems(any[], unsigned) bool": "len({0}) == {1}",
    "hasNItemsOrMore(any[], unsigned) bool": "len({0}) >= {1}",
    "hasNItemsOrLess(any[], unsigned) bool": "len({0}) <= {1}",
    "hasSingleElement(any[]) bool": "len({0}) == 1",
    "is_contained(any[], any) bool": "{1} in {0}",
    "count(any[], any) int64_t": "{0}.count({1})",
    "equal(any[], any[]) bool": "tuple({0}) == tuple({1})",
    "all_equal(any[]) bool": "predicates.are_equal({0})",
    "is_sorted(any[]) bool": "list({0}) == sorted({0})",
    "to_vector(any[]) self": "{0}",
    # An iterator is the rest of its list.
    "begin(any[]) self": "{0}",
    "end(any[]) self": "{0}[:0]",
    "make_range(any[], any[]) self": "{0}[: len({0}) - len({1})]",
    "adjacent_find(any[], any[]) self": "predicates.from_first_repeat({0})",
    "min(number, number) self": "min({0}, {1})",
    "max(number, number) self": "max({0}, {1})",
    "abs(number) self": "abs({0})",
    **{f"isPowerOf2_{width}(uint{width}_t) bool": "predicates.is_power_of_two({0})" for width in (32, 64)},
    "bitEnumContainsAny(int, int) bool": "({0} & {1}) != 0",
    "bitEnumContainsAll(int, int) bool": "({0} & {1}) == {1}",
    "APInt(unsigned, uint64_t) APInt": _apint("{1}", "{IntegerType}({0})"),
    "+APInt(unsigned, int, bool) APInt": _apint("predicates.extended({1}, is_signed={2})", "{IntegerType}({0})"),
    "Builder(ShapedType) self": "{0}",
    "ShapedType::isDynamic(int64_t) bool": "{0} == {DYNAMIC}",
    "ShapedType::isStatic(int64_t) bool": "{0} != {DYNAMIC}",
    "IndexType::get() IndexType": "{index}",
    "NoneType::get() NoneType": "{NoneType}()",
    "TokenType::get() TokenType": "{TokenType}()",
    "IntegerType::get(unsigned) IntegerType": "{IntegerType}({0})",
    "IntegerType::get(unsigned, Signedness) IntegerType": "{IntegerType}({0}, {1})",
    **{f"{name}::get() FloatType": f"{{{type}}}" for name, type in FLOAT_TYPES.items()},
    "ComplexType::get(Type) ComplexType": "{ComplexType}({0})",
    "TupleType::get(Type[]) TupleType": "{TupleType}({0})",
    "FunctionType::get(Type[], Type[]) FunctionType": "{FunctionType}({0}, {1})",
    "VectorType::get(int64_t[], Type) VectorType": "{VectorType}({0}, {1})",
    "VectorType::get(int64_t[], Type, bool[]) VectorType": "{VectorType}({0}, {1}, {2})",
    "RankedTensorType::get(int64_t[], Type) RankedTensorType": "{RankedTensorType}({0}, {1})",
    "RankedTensorType::get(int64_t[], Type, Attribute?) RankedTensorType": "{RankedTensorType}({0}, {1}, {2})",
    "UnrankedTensorType::get(Type) UnrankedTensorType": "{UnrankedTensorType}({0})",
    "MemRefType::get(int64_t[], Type) MemRefType": "{MemRefType}({0}, {1})",
    "UnitAttr::get() UnitAttr": "{UnitAttr}()",
    "BoolAttr::get(bool) BoolAttr": "{BoolAttr}({0})",
    "IntegerAttr::get(Type, int) IntegerAttr": "{IntegerAttr}({0}, {1})",
    "FloatAttr::get(Type, double) FloatAttr": "{FloatAttr}({0}, {1})",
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
    **{
        f"{name}::get({DENSE_ITEMS[item]}[]) {name}": f"{{DenseArrayAttr}}({{{item}}}, {{0}})"
        for name, item in DENSE_ARRAYS.items()
    },
    **{
        f"Dense{elements}ElementsAttr::get(ShapedType, any[]) DenseIntOrFPElementsAttr": "predicates.dense({0}, {1})"
        for elements in ("", "Int", "FP")
    },
}

CONSTANTS = {
    "kDynamic": ("{DYNAMIC}", INT64),
    **{name: (f"{{Signedness}}.{word.upper()}", Kind("Signedness")) for name, word in _SIGNEDNESS.items()},
}

# What is iterated over where C++ takes one of these as a range.
RANGES = {
    "ArrayAttr": ("{0}.elements", list_of(Kind("Attribute"))),
    "DenseArrayAttr": ("{0}.values", list_of(ANY)),
    **{name: ("{0}.values", list_of(PLAIN_KINDS[DENSE_ITEMS[item]])) for name, item in DENSE_ARRAYS.items()},
    "TupleType": ("{0}.types", list_of(Kind("Type"))),
    "Region": ("{0}.blocks", list_of(Kind("Block"))),
}


class Overload(NamedTuple):
    parameters: Sequence[Kind]
    result: Kind
    template: str
    is_addition: bool


@cache
def overloads(name: str, owner: str = "") -> list[Overload]:
    """The functions called `name`, or the methods of the class `owner`."""
    return [
        Overload([_kind(each) for each in parameters.split(", ") if each], _kind(result), template, signature[0] == "+")
        for signature, template in (METHODS.get(owner, {}) if owner else FUNCTIONS).items()
        if signature.removeprefix("+").startswith(f"{name}(")
        for parameters, result in [signature.partition("(")[2].split(") ")]
    ]


def _kind(text: str) -> Kind:
    if text.endswith("[]"):
        return list_of(_kind(text[:-2]))
    if text in PLAIN_KINDS and text not in ("int", "APInt", "APSInt"):
        return PLAIN_KINDS[text]
    return Kind(text.rstrip("?"), is_nullable=text.endswith("?"))
