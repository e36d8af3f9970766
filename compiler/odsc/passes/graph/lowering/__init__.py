"""Lowers graphs of tensor ops to affine loops over flat buffers."""

from odsc.passes.graph.lowering import control_flow, movement, sums
from odsc.passes.graph.lowering.functions import LowerToAffine

__all__ = ["LowerToAffine", "control_flow", "movement", "sums"]
