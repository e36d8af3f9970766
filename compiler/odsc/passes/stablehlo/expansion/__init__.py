"""Writes the ops that have no lowering of their own in terms of those that have."""
