// The vocabulary of a dialect's *Bytecode.td, which says how its attributes and types are encoded.

#ifndef BYTECODE_BASE
#define BYTECODE_BASE

// One member of an encoding. odsgen knows it by the function that `cParser` calls.
class Bytecode<string parse = "", string build = "", string print = "", string get = "", string t = ""> {
  string cParser = parse;
  string cBuilder = build;
  string cPrinter = print;
  string cGetter = get;
  string cType = t;
  // When C++ picks this one among the encodings of a class. odsgen picks the first that loses nothing.
  string printerPredicate = "";
}

//--- A member like another, but for one field

class _Like<Bytecode other> : Bytecode<other.cParser, other.cBuilder, other.cPrinter, other.cGetter, other.cType>;

class WithParser<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : _Like<t> { let cBuilder = b; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cPrinter = p; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : _Like<t> { let cGetter = g; }
class WithType<string ty = "", Bytecode t = Bytecode<>> : _Like<t> { let cType = ty; }

//--- Members

class _Primitive<string method, string cppType = "", string writeMethod = method>
    : Bytecode<parse = "$_reader.read" # method # "($_var)", print = "$_writer.write" # writeMethod # "($_getter)",
               t = cppType>;

class AttributeKind : _Primitive<"Attribute">;
class TypeKind : _Primitive<"Type">;

def Attribute : AttributeKind;
def Type : TypeKind;
def VarInt : _Primitive<"VarInt", "uint64_t">;
def SignedVarInt : _Primitive<"SignedVarInt", "int64_t">;
def Bool : _Primitive<"Bool", "bool", "OwnedBool">;
def Blob : _Primitive<"Blob", "ArrayRef<char>", "OwnedBlob">;

// `s` names the earlier member that holds the number's type.
class _Number<string method, string s> : _Primitive<method> {
  let cParser = "read" # method # "($_reader, " # s # ", $_var)";
}
class KnownWidthAPInt<string s> : _Number<"APIntWithKnownWidth", s>;
class KnownSemanticsAPFloat<string s> : _Number<"APFloatWithKnownSemantics", s>;

class ResourceHandle<string s> : _Primitive<"ResourceHandle", s>;

// Takes no room in the file: `d` computes it from earlier members.
class LocalVar<string t, string d> : Bytecode<parse = "($_var = " # d # ")", t = t>;

// A count, then that many of `t`.
class Array<Bytecode t> {
  Bytecode elemT = t;
  string cBuilder = "";
}

// For the items of an array that are written as they are.
class List<Bytecode t> : WithGetter<"$_member", t>;
def SignedVarIntList : List<SignedVarInt>;
def BoolList : List<Bool>;

// Several members in a row, which the record lists in a field `members`.
class CompositeBytecode<string t = ""> : WithType<t>;

//--- Encodings

// The operators of a list of members.
def attr;
def type;
def none;

// It encodes the class `cType`, or else the class of the record's own name.
class DialectAttrOrType<dag d> {
  dag members = d;
  string cType = "";
  code postProcess = "";
}

class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;

// An encoding's position in `elems` is its code in the file, so a list may only grow at its end.
class _Encodings<string d> {
  string dialect = d;
  list<DialectAttrOrType> elems;
}

class DialectAttributes<string d> : _Encodings<d>;
class DialectTypes<string d> : _Encodings<d>;

// Holds a code that no encoding has.
def ReservedOrDead : DialectAttrOrType<(none)>;

#endif // BYTECODE_BASE
