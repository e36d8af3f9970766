"""What the hooks of several dialects share. The underscore keeps it from being taken for the hooks of a dialect."""
