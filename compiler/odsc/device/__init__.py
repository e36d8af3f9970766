"""Runs compiled kernels on a GPU: the two drivers, the device's memory, and the calls from Python."""
