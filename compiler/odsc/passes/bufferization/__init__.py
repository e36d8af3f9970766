"""From tensors to memrefs: in place where that is safe, and each temporary freed."""
