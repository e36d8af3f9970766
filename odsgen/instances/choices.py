"""Combinations of choices, the smallest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import TypeVar

_Key = TypeVar("_Key")
_Choice = TypeVar("_Choice")

MAX_COMBINATIONS = 256


def combinations(
    sizes: Mapping[_Key, Sequence[_Choice]], variants: Mapping[_Key, Sequence[_Choice]]
) -> Iterator[dict[_Key, _Choice]]:
    """Combines `sizes`, each listed smallest first. Then puts each variant into the smallest and the largest."""
    lengths = [len(choices) for choices in sizes.values()]
    picks = product(*map(range, lengths)) if prod(lengths) <= MAX_COMBINATIONS else _sample(lengths)
    ordered = sorted(dict.fromkeys(islice(picks, MAX_COMBINATIONS + 3 * len(lengths))), key=sum)
    shapes = [{key: sizes[key][index] for key, index in zip(sizes, pick, strict=True)} for pick in ordered]
    yield from shapes
    for shape in shapes[:: max(len(shapes) - 1, 1)]:
        yield from (shape | {key: variant} for key, others in variants.items() for variant in others)


def _sample(lengths: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Everything at one size; each choice alone; everything but one; and then pairs, the closest first."""
    keys = [key for key, length in enumerate(lengths) if length > 1]

    def pick(chosen: Mapping[int, int], others: int = 0) -> tuple[int, ...]:
        return tuple(min(chosen.get(key, others), length - 1) for key, length in enumerate(lengths))

    yield from (pick({}, size) for size in range(max(lengths)))
    yield from (pick({key: size}) for key in keys for size in range(1, lengths[key]))
    yield from (pick({key: 0}, 1) for key in keys)
    for distance in range(1, len(keys)):
        yield from (pick({first: 1, second: 1}) for first, second in zip(keys, keys[distance:], strict=False))
