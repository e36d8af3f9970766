"""The meaning of the `vector` dialect."""

from odsc.interpreter.vector import lanes, memory, reductions

__all__ = ["lanes", "memory", "reductions"]
