"""The odsgen command, and what the compiler's commands share with it."""

from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    from odsgen.cli import command  # the other commands use this package, and must not pay for the generator

    return command.main(argv)
