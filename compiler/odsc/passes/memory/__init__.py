"""Passes that decide where buffers live, and which of them may overlap."""
