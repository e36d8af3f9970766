"""The limits that more than one stage enforces."""

MOST_INLINED_OPS = 500_000  # into one function
