"""How dialects and their hooks are found and bound."""
