"""Records as a typed model: dialects, ops, types, attributes, enums, interfaces, patterns and passes."""
