"""SSA values and their uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from odsgen.diagnostics import SourceLocation
    from odsgen.ir.blocks import Block
    from odsgen.ir.builtin.locations import Location
    from odsgen.ir.operation import Operation
    from odsgen.ir.uniqued import Type

_FEW_USERS = 16


class Picklable:
    """The base of ops, blocks, regions and values."""

    __slots__ = ()

    def __reduce__(self: Any) -> tuple[Any, ...]:
        from odsgen.ir.pickling import reduce

        return reduce(self)


class _ManyUsers:
    """A multiset with the methods of a list, for values with too many users to search."""

    __slots__ = ("counts", "total")

    def __init__(self, users: Iterable[Operation]) -> None:
        self.counts: dict[Operation, int] = {}
        self.total = 0
        for user in users:
            self.append(user)

    def append(self, user: Operation) -> None:
        self.counts[user] = self.counts.get(user, 0) + 1
        self.total += 1

    def remove(self, user: Operation) -> None:
        self.total -= 1
        if self.counts[user] == 1:
            del self.counts[user]
        else:
            self.counts[user] -= 1

    def __len__(self) -> int:
        return self.total

    def __iter__(self) -> Iterator[Operation]:
        return (user for user, count in self.counts.items() for _ in range(count))


class Value(Picklable):
    """An op's result or a block's argument."""

    __slots__ = ("_name", "_users", "index", "owner", "type")

    owner: Operation | Block

    def __init__(self, type: Type, owner: Operation | Block, index: int) -> None:
        self.type = type
        self.owner = owner
        self.index = index
        self._name: str | None = None  # what the source called it, if the context keeps that
        self._users: list[Operation] | _ManyUsers = []

    @property
    def defining_op(self) -> Operation | None:
        return None

    @property
    def parent_block(self) -> Block | None:
        return None

    @property
    def users(self) -> list[Operation]:
        """A snapshot of the ops that use this value, with one entry for each use."""
        return list(self._users)

    @property
    def use_count(self) -> int:
        return len(self._users)

    def replace_all_uses_with(self, other: Value, where: Callable[[Operation], bool] | None = None) -> None:
        """Makes every user, or those that `where` selects, use `other` instead."""
        if other is self:
            return
        if not isinstance(other, Value):
            raise TypeError(f"expected a Value, but got {other!r}")
        if self._name and where is None:
            pass_name_on(self, other)
        users, self._users = self._users, []
        for user in users:
            if where is None or where(user):
                other._users.append(user)
                if self in user.operands:
                    user.operands = tuple([other if operand is self else operand for operand in user.operands])
            else:
                self._users.append(user)

    def _drop_user(self, user: Operation) -> None:
        users = self._users
        if type(users) is list and len(users) > _FEW_USERS:
            users = self._users = _ManyUsers(users)
        users.remove(user)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} #{self.index} of {self.owner!r} : {self.type}>"


def pass_name_on(old: Value, new: Value) -> None:
    """A value that stands for another takes its name from the source, unless it has its own."""
    new._name = new._name or old._name


class OpResult(Value):
    """A value that an op defines."""

    __slots__ = ()

    owner: Operation

    @property
    def defining_op(self) -> Operation:
        return self.owner

    @property
    def parent_block(self) -> Block | None:
        return self.owner.parent_block


class BlockArgument(Value):
    """A value that a block receives."""

    __slots__ = ("_origin",)

    owner: Block

    def __init__(self, type: Type, owner: Block, index: int, origin: Location | SourceLocation | None = None) -> None:
        super().__init__(type, owner, index)
        self._origin: Location | SourceLocation | Callable[[], Location] | None = origin  # bytecode defers a location

    @property
    def origin(self) -> Location | SourceLocation | None:
        return self._origin() if callable(self._origin) else self._origin

    @origin.setter
    def origin(self, origin: Location | SourceLocation | None) -> None:
        self._origin = origin

    @property
    def parent_block(self) -> Block:
        return self.owner
