"""Lowers graphs of tensor ops to affine loops over flat buffers."""
