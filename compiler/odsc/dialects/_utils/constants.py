"""What the constant ops of several dialects share."""

from collections.abc import Sequence

from odsgen.ir import Attribute, Context, Operation, Type


def fold_constant(op: Operation, constants: Sequence[Attribute | None], /) -> Attribute:
    return op.attributes["value"]


def materialize_in(dialect_name: str, value: Attribute, type: Type) -> Operation | None:
    """The constant op of another dialect, which loads only now."""
    dialect = Context.current().load_dialect(dialect_name)
    return dialect.materialize_constant(value, type) if dialect and dialect.materialize_constant else None
