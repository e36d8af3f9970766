"""The name under which `odsc.passes.scalar.numbers` was released."""
