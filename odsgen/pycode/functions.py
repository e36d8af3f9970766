"""Generated functions, and a writer for their bodies."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from odsgen.pycode.literals import docstring


@dataclass
class Function:
    """A function or method. With no body it is a hook: a stub that the user implements."""

    name: str
    parameters: Sequence[str]
    returns: str
    body: Sequence[str] = ()
    decorators: Sequence[str] = ()
    doc: str = ""
    aliases: Sequence[str] = ()

    @property
    def is_hook(self) -> bool:
        return not self.body

    def statements(self, depth: int) -> list[str]:
        """The docstring, which fits when indented `depth` levels, and the body."""
        return [*docstring(self.doc, depth=depth), *(self.body or ["raise NotImplementedError"])]

    def render(self, depth: int = 0) -> str:
        decorators = [*self.decorators, "hook"] if self.is_hook else self.decorators
        lines = [f"@{decorator}" for decorator in decorators]
        lines.append(f"def {self.name}({', '.join(self.parameters)}) -> {self.returns}:")
        lines += indented(self.statements(depth + 1))
        lines += ["", "", *(f"{alias} = {self.name}" for alias in self.aliases)] if self.aliases else []
        return "\n".join(indented(lines, depth))


def stub_for(what: str, name: str, parameters: Sequence[str], returns: str) -> Function:
    """A hook that stands for some C++, and takes its arguments by position."""
    return Function(name, [*parameters, "/"] if parameters else [], returns, doc=f"Stands for {what}.")


def return_annotation(values: Sequence[str]) -> str:
    """For a function that returns a value of each of these types."""
    if len(values) > 1:
        return f"tuple[{', '.join(values)}]"
    return values[0] if values else "None"


def indented(lines: Iterable[str], depth: int = 1) -> list[str]:
    return ["    " * depth + line if line else line for line in lines]


class Writer:
    """Collects the statements of a body, one a line, however long."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._depth = 0

    def line(self, *statements: str) -> None:
        self.lines += indented(statements, self._depth)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        """Indents what is written inside under `header`, which has no colon."""
        self.line(f"{header}:")
        length = len(self.lines)
        self._depth += 1
        yield
        if len(self.lines) == length:
            self.line("pass")
        self._depth -= 1
