"""`parse` and `print`, from the format of an op, a type or an attribute. Each element's two halves stand together."""
