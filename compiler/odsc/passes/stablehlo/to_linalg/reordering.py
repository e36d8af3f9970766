"""The rules for sort and top_k, which write elements where their operands' values say."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ods_dialects import arith, chlo, stablehlo
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects._utils.tensors import Shape
from odsc.dialects.tensor.builders import insert_slice
from odsc.passes.scalar.numbers import Integer, Number, Real
from odsc.passes.stablehlo.to_linalg.control_flow import while_loop
from odsc.passes.stablehlo.to_linalg.generic import Generic, generate, generate_all, view
from odsc.passes.stablehlo.to_linalg.legalizer import RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.tensors import Tensor, squeezed
from odsgen.ir import i32, i64, index


def _scalar(number: Number | int) -> Tensor:
    return Tensor.splat((), Integer.constant(i64, number) if isinstance(number, int) else number)


def _index(position: Integer) -> Mixed:
    return arith.IndexCastOp(index, position.value).out


def _count(
    start: Integer | int,
    stop: Integer | int,
    following: Callable[[Integer], Integer],
    inits: Sequence[Tensor],
    body: Callable[[Any, list[Tensor]], Iterable[Tensor]],
) -> list[Tensor]:
    """A loop whose `body` gets the induction variable and what is carried."""
    return while_loop(
        [_scalar(start), *inits],
        lambda carried: carried[0].number < stop,
        lambda carried: [_scalar(following(carried[0].number)), *body(carried[0].number, carried[1:])],
    )[1:]


def for_each(
    shape: Shape, inits: Sequence[Tensor], body: Callable[[list[Mixed], Sequence[Tensor]], Sequence[Tensor]]
) -> Sequence[Tensor]:
    """Runs `body` for each position in a shape, in order."""
    if not shape:
        return body([], inits)

    def inner(position: Mixed, carried: Sequence[Tensor]) -> Sequence[Tensor]:
        return for_each(shape[1:], carried, lambda at, tensors: body([position, *at], tensors))

    if shape[0] == 1:
        return inner(0, inits)
    return _count(0, shape[0], lambda step: step + 1, inits, lambda step, carried: inner(_index(step), carried))


def put_back(window: Tensor, whole: Tensor, offsets: Sequence[Mixed]) -> Tensor:
    """Nothing is fused into this insertion. A slice that was updated where it lies needs no copy."""
    if window.number is not None or window.shape == whole.shape:
        return whole.insert_slice(window, offsets)
    box = squeezed(offsets, whole.shape), squeezed(window.shape, whole.shape)
    pairs = zip(window.parts, whole.materialized(), strict=True)
    return Tensor.of(whole.shape, whole.element, (insert_slice(*pair, *box) for pair in pairs))


Subscripts = Callable[[Integer], Sequence[Mixed]]  # of the element at a position in one row
IsLess = Callable[[Sequence[Number], Sequence[Number]], Integer]


def _merge_runs(
    is_less: IsLess,
    length: int,
    width: Integer,
    source: tuple[Sequence[Tensor], Subscripts],
    destination: tuple[Sequence[Tensor], Subscripts],
) -> list[Tensor]:
    """Merges each pair of sorted runs of one row. No branch depends on an element, since none could be predicted."""

    def read(position: Integer) -> list[Number]:
        at = source[1](position.minimum(length - 1))
        return [each.extract(at) for each in source[0]]

    def merge_pair(start: Integer, outputs: list[Tensor]) -> list[Tensor]:
        middle, end = (start + width).minimum(length), (start + 2 * width).minimum(length)

        def take(position: Integer, carried: list[Tensor]) -> list[Tensor]:
            left, right = carried[0].number, carried[1].number
            lefts, rights, at = read(left), read(right), destination[1](position)
            takes_right = (right < end) & ((left >= middle) | is_less(rights, lefts))
            taken = [each.unless(takes_right, other) for each, other in zip(lefts, rights, strict=True)]
            written = [output.insert(number, at) for output, number in zip(carried[2:], taken, strict=True)]
            return [_scalar(left + (~takes_right).to(i64)), _scalar(right + takes_right.to(i64)), *written]

        return _count(start, end, lambda position: position + 1, [_scalar(start), _scalar(middle), *outputs], take)[2:]

    return _count(0, length, lambda start: start + 2 * width, destination[0], merge_pair)


def _bitonic_sort(is_less: IsLess, inputs: Sequence[Tensor], axis: int) -> list[Tensor]:
    """For a GPU: in each step, every element meets one other. Their first positions break ties, and come last."""
    shape, length = inputs[0].shape, inputs[0].shape[axis]

    def exchange(mask: Integer, tensors: list[Tensor]) -> list[Tensor]:
        def elements(generic: Generic, at: Any) -> list[Number]:
            own = generic.number(at[axis], length).to(i64)
            other = (own ^ mask).choose((own ^ mask) < length, own)
            row = [generic.index(each) for each in at]
            low, high = (
                [each.extract([*row[:axis], _index(position), *row[axis + 1 :]]) for each in tensors]
                for position in (own.minimum(other), own.maximum(other))
            )
            swaps = is_less(high[:-1], low[:-1]) | (~is_less(low[:-1], high[:-1]) & (high[-1] < low[-1]))
            return [each.choose(swaps.equals(own > other), rival) for each, rival in zip(low, high, strict=True)]

        return generate_all(shape, [each.element for each in tensors], elements)

    def merge(width: Integer, tensors: list[Tensor]) -> list[Tensor]:
        """The first step compares one run with the next reversed, so that no run needs padding."""
        return _count(1, 2 * width, lambda n: 2 * n, tensors, lambda n, carried: exchange(mask(width, n), carried))

    def mask(width: Integer, divisor: Integer) -> Any:
        return (width / divisor).unless(divisor.equals(1), 2 * width - 1)

    positions = generate(shape, i32 if length <= 2**31 else i64, lambda generic, at: generic.number(at[axis], length))
    return _count(1, length, lambda width: 2 * width, [*inputs, positions], merge)


@RULES(stablehlo.SortOp)
def _sort(legalizer: Legalizer, op: stablehlo.SortOp, *inputs: Tensor) -> Sequence[Tensor]:
    """A merge sort, which is stable. Each turn merges a row into spare tensors, and back."""
    shape, count = inputs[0].shape, len(inputs)
    axis = op.dimension % len(shape)
    length = shape[axis]
    if length == 1:
        return inputs

    def is_less(first: Sequence[Number], second: Sequence[Number]) -> Any:
        return legalizer.apply(op.comparator, [each for pair in zip(first, second, strict=True) for each in pair])[0]

    if legalizer.target.gpu:
        return _bitonic_sort(is_less, inputs, axis)[:count]

    def in_spare(position: Integer) -> list[Mixed]:
        return [_index(position)]

    def sort_row(at: list[Mixed], tensors: Sequence[Tensor]) -> list[Tensor]:
        def in_row(position: Integer) -> list[Mixed]:
            return [*at[:axis], _index(position), *at[axis:]]

        def merge_twice(width: Integer, carried: list[Tensor]) -> list[Tensor]:
            rows = carried[:count], in_row
            spare = _merge_runs(is_less, length, width, rows, (carried[count:], in_spare))
            return _merge_runs(is_less, length, 2 * width, (spare, in_spare), rows) + spare

        return _count(1, length, lambda width: 4 * width, tensors, merge_twice)

    spares = [Tensor.empty((length,), each.element) for each in inputs]
    return for_each(shape[:axis] + shape[axis + 1 :], [*inputs, *spares], sort_row)[:count]


def _is_greater(x: Number, y: Number) -> Any:
    return x.total_order() > x.like(y).total_order() if isinstance(x, Real) else x > y


@RULES(chlo.TopKOp)
def _top_k(legalizer: Legalizer, op: chlo.TopKOp, x: Tensor) -> Sequence[Tensor]:
    """Inserts each element into a sorted list, which is quick for a small k. One more slot takes what falls out."""
    batch, length = x.shape[:-1], x.shape[-1]
    if legalizer.target.gpu and length > 1:
        ranked = _bitonic_sort(lambda first, second: _is_greater(first[0], second[0]), [x], len(batch))
        return [view(each, (*batch, op.k), lambda at: at) for each in ranked]

    def select_row(at: list[Mixed], lists: Sequence[Tensor]) -> list[Tensor]:
        def write(numbers: Iterable[Number], slot: Integer, lists: Sequence[Tensor]) -> list[Tensor]:
            return [each.insert(number, [*at, _index(slot)]) for each, number in zip(lists, numbers, strict=True)]

        def insert(position: Integer, lists: list[Tensor]) -> list[Tensor]:
            element = x.extract([*at, _index(position)])

            def goes_up(carried: list[Tensor]) -> Any:
                slot, values = carried[0].number, carried[1]
                return (slot > 0) & _is_greater(element, values.extract([*at, _index((slot - 1).maximum(0))]))

            def shift(carried: list[Tensor]) -> list[Tensor]:
                slot, lists = carried[0].number, carried[1:]
                return [
                    _scalar(slot - 1),
                    *write([each.extract([*at, _index(slot - 1)]) for each in lists], slot, lists),
                ]

            slot, *lists = while_loop([_scalar(position.minimum(op.k)), *lists], goes_up, shift)
            return write([element, position.to(i32)], slot.number, lists)

        return _count(0, length, lambda position: position + 1, lists, insert)

    lists = for_each(batch, [Tensor.zeros((*batch, op.k + 1), each) for each in (x.element, i32)], select_row)
    return [view(each, (*batch, op.k), lambda at: at) for each in lists]
