"""Arithmetic on single elements."""
