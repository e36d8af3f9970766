"""Writes a float with the same digits as MLIR."""

from __future__ import annotations

from odsgen.ir.builtin.floats import FloatFormat

_SHORT_DIGITS = 6
_MAX_PADDING_ZEROS = 3
_BITS_PER_59_DIGITS = 196


def float_text(format: FloatFormat, bits: int) -> str:
    """Six digits if they read back as these bits, else all that the format has, else the bits in hexadecimal."""
    if parts := format.split(bits):
        negative, significand, exponent = parts
        sign = "-" if negative else ""
        if not significand:
            return f"{sign}0.000000e+00"
        short = sign + _short(*_decimal_digits(significand, exponent, _SHORT_DIGITS))
        if format.encode(float(short)) == bits and _is_exact_enough(format, bits, short):
            return short
        precision = 2 + format.precision * 59 // _BITS_PER_59_DIGITS
        full = sign + _full(*_decimal_digits(significand, exponent, precision), precision)
        # The parser rounds to an f64 first, so the wider formats have values that only their bits can carry.
        if "." in full and format.encode(float(full)) == bits:
            return full
    return f"0x{bits:X}"


def _is_exact_enough(format: FloatFormat, bits: int, text: str) -> bool:
    """MLIR tests its six digits in the format itself, which matters where that is finer than an f64."""
    if format.width <= 64:
        return True
    from fractions import Fraction

    return format.encode_ratio(text[0] == "-", *abs(Fraction(text)).as_integer_ratio()) == bits


def _decimal_digits(significand: int, exponent: int, precision: int) -> tuple[str, int]:
    """Digits with no trailing zero, and the power of ten of the first one.

    As in LLVM, surplus digits are first cut off by an estimate of their number, and only the rest is rounded.
    """
    zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> zeros, exponent + zeros
    number, power = (significand << exponent, 0) if exponent >= 0 else (significand * 5**-exponent, exponent)
    surplus_bits = number.bit_length() - (precision * _BITS_PER_59_DIGITS + 58) // 59
    cut = max(surplus_bits, 0) * 59 // _BITS_PER_59_DIGITS
    digits, power = str(number // 10**cut), power + cut
    if len(digits) > precision:
        power += len(digits) - precision
        kept = int(digits[:precision])
        digits = str(kept + 1 if digits[precision] >= "5" else kept)
    return digits.rstrip("0"), power + len(digits) - 1


def _short(digits: str, power: int) -> str:
    return f"{digits[0]}.{digits[1:]:0<{_SHORT_DIGITS}}e{power:+03}"


def _full(digits: str, power: int, precision: int) -> str:
    padding = power + 1 - len(digits)
    if padding > _MAX_PADDING_ZEROS or power >= precision or -power > _MAX_PADDING_ZEROS:
        return f"{digits[0]}.{digits[1:] or 0}E{power:+}"
    if padding >= 0:
        return digits + "0" * padding
    return f"{digits[: power + 1]}.{digits[power + 1 :]}" if power >= 0 else f"0.{'0' * (-power - 1)}{digits}"
