"""The language server's work on .td files."""
