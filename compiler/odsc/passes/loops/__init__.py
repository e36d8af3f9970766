"""Analyses and transformations of affine loops."""
