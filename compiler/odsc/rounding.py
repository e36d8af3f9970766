"""Rounding of counts and sizes."""


def ceil_div(total: int, part: int) -> int:
    return -(-total // part)


def round_up(number: int, multiple: int) -> int:
    return ceil_div(number, multiple) * multiple


def next_power_of_two(number: int) -> int:
    """The least that is not below `number`."""
    return 1 << max(number - 1, 0).bit_length()
