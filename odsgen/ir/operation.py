"""The base class of every op."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from odsgen.diagnostics import Diagnostic, Source
from odsgen.ir.ambient import ambient
from odsgen.ir.blocks import Block, Region
from odsgen.ir.origins import Origin, as_location, location_of_op, origin_of
from odsgen.ir.values import OpResult, Picklable, Value

if TYPE_CHECKING:
    from odsgen.ir.builtin.locations import Location
    from odsgen.ir.effects import Effect
    from odsgen.ir.insertion import InsertionPoint
    from odsgen.ir.loading.dialect import Dialect
    from odsgen.ir.syntax.parser import Parser
    from odsgen.ir.syntax.printer import Printer
    from odsgen.ir.traits import Trait
    from odsgen.ir.uniqued import Attribute, Type

# A `.td` name on this list gets a trailing underscore. Generated modules rely on it, so it never
# changes: new behaviour for ops goes into functions, not methods.
RESERVED_NAMES = frozenset(
    {
        *("operands", "results", "attributes", "regions", "successors", "location"),
        *("parent", "parent_block", "next_op", "prev_op"),
        *("create", "parse", "print", "verify", "verify_invariants", "verify_regions"),
        *("fold", "canonicalize", "canonicalization_patterns"),
        *("set_operand", "set_operands", "erase", "detach", "move_before", "move_after", "clone", "walk"),
        *("has_trait", "error", "op_error", "loc", "ip", "self", "cls"),
    }
)

_allocate = object.__new__


class AtLeast(NamedTuple):
    """A count with no upper bound."""

    minimum: int


class Counts(NamedTuple):
    """How many operands, results, regions and successors an op has."""

    operands: int | AtLeast = 0
    results: int | AtLeast = 0
    regions: int | AtLeast = 0
    successors: int | AtLeast = 0


class Operation(Picklable):
    """An op. Change `operands` through `set_operand` and `set_operands`, which keep the uses right."""

    __slots__ = (
        *("operands", "results", "attributes", "regions", "successors"),
        *("parent_block", "next_op", "prev_op", "_source", "_origin"),
    )

    OPERATION_NAME: ClassVar[str] = ""
    DIALECT: ClassVar[Dialect | None] = None
    TRAITS: ClassVar[tuple[Trait, ...]] = ()
    INTERFACES: ClassVar[frozenset[str]] = frozenset()
    INHERENT: ClassVar[tuple[str, ...]] = ()
    PROPERTIES: ClassVar[tuple[str, ...] | None] = None  # those of INHERENT that go in `<{...}>`, if not all do
    DEFAULTS: ClassVar[dict[str, Attribute]] = {}
    GENERIC_FORMS: ClassVar[tuple[tuple[str, Any], ...]] = ()  # the properties that the generic form spells differently
    BYTECODE: ClassVar[tuple[tuple[str, Any], ...] | None] = None  # how each property is encoded, in order
    COUNTS: ClassVar[Counts] = Counts(AtLeast(0), AtLeast(0), AtLeast(0), AtLeast(0))
    EFFECTS: ClassVar[tuple[Effect, ...] | None] = None
    TD_CLASSES: ClassVar[tuple[str, ...]] = ()  # those between `Op` and its def
    _trait_set: ClassVar[frozenset[Trait | type[Trait]]] = frozenset()
    _trait_names: ClassVar[frozenset[str]] = frozenset()

    operands: tuple[Value, ...]
    results: tuple[OpResult, ...]
    attributes: dict[str, Attribute]
    regions: tuple[Region, ...]
    successors: tuple[Block, ...]
    parent_block: Block | None
    next_op: Operation | None
    prev_op: Operation | None
    _origin: Origin | int | None  # an offset into the text `_source`, or the number of a location in bytecode
    _source: Source | Callable[[int], Location]

    def __init_subclass__(cls) -> None:
        traits = [part for trait in cls.TRAITS for part in trait.expand()]
        cls._trait_set = frozenset([*traits, *map(type, traits)])
        cls._trait_names = frozenset([trait.name for trait in traits])

    def __init__(
        self,
        operands: Iterable[Value | Operation] = (),
        result_types: Sequence[Type] = (),
        attributes: dict[str, Attribute] | None = None,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
        *,
        loc: Origin | None = None,
        ip: InsertionPoint | None = None,
    ) -> None:
        values = []
        for operand in operands:  # a comprehension would cost a call
            values.append(operand if isinstance(operand, Value) else as_value(operand))
        self._fill(values, result_types, attributes, regions, successors)
        if loc is None and (locations := ambient.locations):
            loc = locations[-1]
        self._origin = loc
        if ip is None and (insertion_points := ambient.insertion_points):
            ip = insertion_points[-1]
        if ip is not None:
            ip.insert(self)

    @classmethod
    def create(
        cls,
        operands: Iterable[Value] = (),
        result_types: Sequence[Type] = (),
        attributes: dict[str, Attribute] | None = None,
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
    ) -> Self:
        """A detached op with exactly these parts. It takes over `attributes` and `regions`."""
        op = _allocate(cls)
        op._fill(operands, result_types, attributes, regions, successors)
        return op

    def _fill(
        self,
        operands: Iterable[Value],
        result_types: Sequence[Type],
        attributes: dict[str, Attribute] | None,
        regions: Sequence[Region],
        successors: Sequence[Block],
    ) -> None:
        self.operands = operands = tuple(operands)
        for operand in operands:
            operand._users.append(self)
        if len(result_types) == 1:  # by far the commonest case, and the parser's hottest line
            result = _allocate(OpResult)
            result.type, result.owner, result.index = result_types[0], self, 0
            result._users, result._name = [], None
            self.results = (result,)
        elif result_types:
            self.results = tuple([OpResult(type, self, index) for index, type in enumerate(result_types)])
        else:
            self.results = ()
        defaults = self.DEFAULTS
        if attributes is None:
            self.attributes = defaults.copy()
        else:
            self.attributes = defaults | attributes if defaults else attributes
        self.regions = tuple(regions) if regions else ()
        for region in regions:
            region.parent_op = self
        self.successors = ()
        if successors:
            self.successors = tuple(successors)
            for successor in successors:
                successor._branches[self] = None
        self.parent_block = self.next_op = self.prev_op = self._origin = None

    if TYPE_CHECKING:
        # A definition may give this name to an accessor of any type.
        result: Any
    else:

        @property
        def result(self) -> OpResult:
            """The only result."""
            return as_value(self)

    @property
    def parent(self) -> Operation | None:
        block = self.parent_block
        return None if block is None or block.parent_region is None else block.parent_region.parent_op

    @property
    def location(self) -> Location:
        return as_location(origin_of(self))

    @location.setter
    def location(self, origin: Origin | None) -> None:
        self._origin = origin

    @classmethod
    def has_trait(cls, trait: Trait | type[Trait]) -> bool:
        """Whether the op has `trait`; a class such as `HasParent` stands for any of its instances."""
        return trait in cls._trait_set

    def set_operand(self, index: int, value: Value) -> None:
        operands, value = list(self.operands), as_value(value)
        operands[index]._drop_user(self)
        operands[index] = value
        value._users.append(self)
        self.operands = tuple(operands)

    def set_operands(self, values: Iterable[Value]) -> None:
        operands = tuple(values)
        for operand in self.operands:
            operand._drop_user(self)
        for operand in operands:
            operand._users.append(self)
        self.operands = operands

    def detach(self) -> Self:
        """Takes the op out of its block. It still uses its operands."""
        block, before, after = self.parent_block, self.prev_op, self.next_op
        if block is not None:
            if before is None:
                block.first_op = after
            else:
                before.next_op = after
            if after is None:
                block.last_op = before
            else:
                after.prev_op = before
            self.parent_block = self.prev_op = self.next_op = None
        return self

    def erase(self) -> None:
        """Removes the op and all that it holds. Nothing may use its results."""
        for result in self.results:
            if result._users:
                raise self.op_error(f"cannot be erased while '{result.users[0].OPERATION_NAME}' uses its result")
        self.detach()
        for op in self.walk() if self.regions else (self,):
            for operand in op.operands:
                operand._drop_user(op)
            op.operands = ()
            for successor in op.successors:
                successor._branches.pop(op, None)

    def move_before(self, other: Operation) -> None:
        if other is not self:
            _block_outside(other, self).insert(self.detach(), before=other)

    def move_after(self, other: Operation) -> None:
        if other is not self:
            _block_outside(other, self).insert(self.detach(), before=other.next_op)

    def clone(self, mapping: dict[Any, Any] | None = None) -> Self:
        """A detached deep copy. `mapping` replaces values and blocks, and receives the clones of those defined."""
        mapping = {} if mapping is None else mapping
        clone = self.create(
            [mapping.get(operand, operand) for operand in self.operands],
            [result.type for result in self.results],
            dict(self.attributes),
            [region.clone(mapping) for region in self.regions],
            [mapping.get(block, block) for block in self.successors],
        )
        clone._origin = origin_of(self)
        for result, new_result in zip(self.results, clone.results, strict=True):
            mapping[result], new_result._name = new_result, result._name
        return clone

    def __copy__(self) -> Self:
        return self.clone()

    def walk(self) -> Iterator[Operation]:
        """This op and all inside it, parents first. The op just given out may be erased or moved."""
        yield self
        pending: list[Operation] = []
        _push_first_ops(self, pending)
        while pending:
            op: Operation | None = pending.pop()
            while op is not None:
                block, following = op.parent_block, op.next_op
                yield op
                if op.regions and op.parent_block is block:
                    if following is not None:
                        pending.append(following)
                    _push_first_ops(op, pending)
                    break
                op = following

    def error(self, message: str) -> Diagnostic:
        """An error at this op, for the caller to raise."""
        return Diagnostic(message, location_of_op(self))

    def op_error(self, message: str) -> Diagnostic:
        """Like `error`, with the op's name in front."""
        return self.error(f"'{self.OPERATION_NAME}' op {message}")

    @classmethod
    def parse(cls, parser: Parser, /) -> Self:
        """Reads what follows the op's name."""
        raise parser.error("has no custom assembly form", parser.op_start)

    def print(self, printer: Printer, /) -> None:
        """Writes what follows the op's name."""
        raise self.op_error("has no custom assembly form")

    def verify_invariants(self, /) -> None:
        """Checks the constraints in the op's definition."""

    def __str__(self) -> str:
        from odsgen.ir import to_text

        return to_text(self)

    def __repr__(self) -> str:
        return f"<{self.OPERATION_NAME} at {id(self):#x}>"


def _push_first_ops(op: Operation, stack: list[Operation]) -> None:
    """The first op of each block in `op`, so that the first block's is on top."""
    for region in op.regions[::-1]:
        for block in region.blocks[::-1]:
            if block.first_op is not None:
                stack.append(block.first_op)


def as_value(operand: Value | Operation) -> Value:
    """A value itself, or the only result of an op."""
    if isinstance(operand, Value):
        return operand
    if not isinstance(operand, Operation):
        raise TypeError(f"expected a Value or an Operation, but got {operand!r}")
    if len(operand.results) != 1:
        raise ValueError(f"'{operand.OPERATION_NAME}' has {len(operand.results)} results, not one")
    return operand.results[0]


def block_of(op: Operation) -> Block:
    if op.parent_block is None:
        raise ValueError(f"'{op.OPERATION_NAME}' is not in a block")
    return op.parent_block


def _block_outside(op: Operation, moved: Operation) -> Block:
    if moved.regions and moved in ancestors(op):
        raise ValueError(f"'{moved.OPERATION_NAME}' cannot move into itself")
    return block_of(op)


def ancestors(op: Operation) -> Iterator[Operation]:
    """The ops around `op`, the nearest first."""
    parent = op.parent
    while parent is not None:
        yield parent
        parent = parent.parent


def is_defined_in(value: Value, op: Operation) -> bool:
    """Whether `value` is defined somewhere in the regions of `op`."""
    block = value.parent_block
    while block is not None and (region := block.parent_region) is not None and region.parent_op is not None:
        if region.parent_op is op:
            return True
        block = region.parent_op.parent_block
    return False
