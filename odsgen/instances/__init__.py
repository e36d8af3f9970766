"""Builds valid ops, types and attributes from the constraints in their definitions."""
