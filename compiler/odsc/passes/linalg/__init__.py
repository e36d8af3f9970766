"""The structured level: tensor ops become linalg, which is checked, fused and lowered to loops."""
