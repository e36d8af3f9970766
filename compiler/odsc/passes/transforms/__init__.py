"""Passes that keep the IR in the same dialects."""
