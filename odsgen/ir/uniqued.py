"""The bases of types and attributes: immutable and interned, so equality is identity."""

from __future__ import annotations

import operator
import struct
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, cast

if TYPE_CHECKING:
    from odsgen.ir.loading.dialect import Dialect
    from odsgen.ir.syntax.parser import Parser
    from odsgen.ir.syntax.printer import Printer


def _key(parameter: object) -> object:
    """Floats are keyed by their bits, because 0.0 == -0.0 and nan != nan."""
    if type(parameter) is float:
        return (float, struct.pack("d", parameter))
    if type(parameter) is tuple:
        return tuple([_key(item) for item in parameter])
    return parameter


class Uniqued:
    """A value that exists once for each set of parameters. A subclass lists these in `__slots__`."""

    __slots__ = ()

    NAME: ClassVar[str] = ""
    INTERFACES: ClassVar[frozenset[str]] = frozenset()
    DIALECT: ClassVar[Dialect | None] = None
    PARAMETERS: ClassVar[tuple[str, ...]] = ()
    _instances: ClassVar[dict[object, Any]]
    _integers: ClassVar[frozenset[str]] = frozenset()  # the parameters that are annotated `int`

    def __init_subclass__(cls) -> None:
        cls._instances = {}
        cls._integers |= {name for name, kind in cls.__annotations__.items() if kind in (int, "int")}
        if "PARAMETERS" not in vars(cls):
            cls.PARAMETERS += tuple(name for name in vars(cls).get("__slots__", ()) if not name.startswith("_"))

    @classmethod
    def intern(cls, *parameters: object) -> Self:
        """The one instance with these parameters."""
        instances: dict[object, Self] = cls._instances
        instance = instances.get(parameters)  # without floats, they are their own key
        if instance is None and (instance := instances.get(key := _key(parameters))) is None:
            instance = instances.setdefault(key, cls._allocate(*parameters))
        return instance

    @classmethod
    def _allocate(cls, *parameters: object) -> Self:
        instance = object.__new__(cls)
        for name, value in zip(cls.PARAMETERS, parameters, strict=True):
            if name in cls._integers and not isinstance(value, int | None):
                value = operator.index(cast(int, value))
            object.__setattr__(instance, name, value)
        return instance

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            self._refuse_change()
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_change()

    def _refuse_change(self) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is immutable: build another one")

    def __reduce__(self) -> tuple[Any, ...]:
        return self.intern, tuple(getattr(self, name) for name in self.PARAMETERS)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    def parse(cls, parser: Parser, /) -> Self:
        """Reads what follows the mnemonic."""
        return cls.intern()

    def print(self, printer: Printer, /) -> None:
        """Writes what follows the mnemonic."""

    def verify_invariants(self, /) -> None:
        """Checks the constraints that the definition puts on the parameters."""

    def verify(self, /) -> None:
        """Raises a `Diagnostic` if the parameters are not valid."""

    def __str__(self) -> str:
        from odsgen.ir import to_text

        return to_text(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Type(Uniqued):
    """The type of a value."""

    __slots__ = ()


class Attribute(Uniqued):
    """Constant data on an op."""

    __slots__ = ()
