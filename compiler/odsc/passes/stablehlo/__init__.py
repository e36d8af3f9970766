"""Simplifies StableHLO, and takes it to the structured level."""
