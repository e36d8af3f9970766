"""How a name from a .td file becomes a Python name."""

import builtins
import keyword
import re
from collections.abc import Iterable
from functools import cache

# A member with one of these names would hide it from the annotations and decorators of its own class.
_CLASS_BODY_NAMES = frozenset(
    {"bool", "classmethod", "enum", "float", "hook", "int", "ir", "property", "staticmethod", "str", "support", "tuple"}
)
RUNTIME_MODULES = frozenset({"checks", "enums", "fields", "predicates", "support", "traits"})
# What the bodies of generated functions refer to, apart from Python's builtins.
_BODY_NAMES = RUNTIME_MODULES | {"as_value", "cast", "cls", "enum", "ir", "op", "parser", "printer", "self"}
_AMBIGUOUS = frozenset({"l", "I", "O"})
# What every generated module may use unqualified.
_CORE_CLASSES = frozenset(
    {"Any", "AtLeast", "Attribute", "Block", "Context", "Counts", "DIALECT", "Diagnostic", "Dialect", "InsertionPoint"}
    | {"Iterable", "Location", "Mapping", "Operation", "Parser", "Printer", "Region", "Self", "Sequence", "Type"}
    | {"NeedsGenericForm", "OpResult", "RewritePattern", "Rewriter", "UnresolvedOperand", "Value"}
)
_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def identifier(text: str) -> str:
    """`text` with everything that Python refuses in a name replaced."""
    name = re.sub(r"\W+", "_", text, flags=re.ASCII).lstrip("_") or "unnamed"
    if name[0].isdigit():
        return f"n{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


@cache
def snake_case(name: str) -> str:
    """`lowerBound` -> `lower_bound`; always a valid name."""
    return identifier(_WORD_BOUNDARY.sub("_", name).lower())


def member_name(name: str, reserved: frozenset[str] = frozenset()) -> str:
    """The accessor for a .td name, in a class whose base has the `reserved` members."""
    snake = snake_case(name)
    return f"{snake}_" if snake in reserved or snake in _CLASS_BODY_NAMES or snake in _AMBIGUOUS else snake


def local_name(name: str) -> str:
    """A variable for a .td name that hides nothing that generated code uses."""
    snake = snake_case(name)
    return f"{snake}_" if snake in _BODY_NAMES or snake in _AMBIGUOUS or hasattr(builtins, snake) else snake


def parameter_name(accessor: str) -> str:
    """A constructor's parameter is named after the accessor, unless the constructor needs that name."""
    return f"{accessor}_" if accessor in _BODY_NAMES - {"op"} | {"dict", "isinstance", "super"} else accessor


def class_name(name: str) -> str:
    """The Python class for a C++ class."""
    name = identifier(name)
    is_taken = name in _CORE_CLASSES | _BODY_NAMES | _AMBIGUOUS | _CLASS_BODY_NAMES or hasattr(builtins, name)
    return f"{name}_" if is_taken else name


class Namer:
    """Hands out names that differ from each other and from those already `taken`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)

    def claim(self, wanted: str) -> str:
        name, attempt = wanted, 1
        while name in self.taken:
            name = f"{wanted}_" if attempt == 1 and not wanted.endswith("_") else f"{wanted.rstrip('_')}_{attempt}"
            attempt += 1
        self.taken.add(name)
        return name
