"""The commands: ods-opt, toyc and odsc."""
