"""The class of an op, one module for each of its parts."""
