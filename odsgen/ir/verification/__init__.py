"""The verifier, and the checks that traits and interfaces bring."""
