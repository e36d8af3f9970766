"""`--check-formats`: finds the ops, types and attributes that a format does not read back."""
