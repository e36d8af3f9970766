// The builtin locations, for use as constraints. The runtime implements them.

#ifndef BUILTIN_LOCATION_ATTRIBUTES_TD
#define BUILTIN_LOCATION_ATTRIBUTES_TD

include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []>
    : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
}

class _Builtin_Location<string name, string key, string text, dag fields = (ins)>
    : Builtin_LocationAttr<name> {
  let attrName = "builtin." # key;
  let summary = text;
  let parameters = fields;
}

def UnknownLoc : _Builtin_Location<"UnknownLoc", "unknown_loc", "An unspecified source location">;

def FileLineColRange : _Builtin_Location<"FileLineColRange", "file_line_range",
    "A file:line:column source location range",
    (ins "StringAttr":$filename, "unsigned":$start_line, "unsigned":$start_column,
         "unsigned":$end_line, "unsigned":$end_column)>;

def NameLoc : _Builtin_Location<"NameLoc", "name_loc", "A named source location",
    (ins "StringAttr":$name, "Location":$childLoc)>;

def CallSiteLoc : _Builtin_Location<"CallSiteLoc", "call_site_loc", "A callsite source location",
    (ins "Location":$callee, "Location":$caller)>;

def FusedLoc : _Builtin_Location<"FusedLoc", "fused_loc", "A tuple of other source locations",
    (ins ArrayRefParameter<"Location">:$locations, "Attribute":$metadata)>;

def OpaqueLoc : _Builtin_Location<"OpaqueLoc", "opaque_loc", "An opaque source location",
    (ins "uintptr_t":$underlyingLocation, "TypeID":$underlyingTypeID,
         "Location":$fallbackLocation)>;

#endif // BUILTIN_LOCATION_ATTRIBUTES_TD
