"""Runs the IR of any stage with NumPy. It is the reference that lowerings are tested against."""

from odsc.interpreter.machine import Interpreter, Jump, interprets, provides
from odsc.interpreter.memrefs import MemRef

__all__ = ["Interpreter", "Jump", "MemRef", "interprets", "provides"]
