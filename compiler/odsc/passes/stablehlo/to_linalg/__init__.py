"""The rules that write each op of StableHLO with linalg, tensor and scf."""
