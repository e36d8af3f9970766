"""Binary floating-point formats: from numbers to bit patterns and back."""

from __future__ import annotations

import enum
import math
import struct
from typing import NamedTuple


class Specials(enum.Enum):
    """Which bit patterns of a format are not finite numbers."""

    IEEE = enum.auto()  # the top exponent holds the infinities and NaNs
    NAN_ALL_ONES = enum.auto()
    NAN_NEGATIVE_ZERO = enum.auto()
    NONE = enum.auto()


class FloatFormat(NamedTuple):
    """The layout of one float type. A finite number is `significand * 2**exponent`."""

    exponent_bits: int
    fraction_bits: int
    bias: int
    specials: Specials = Specials.IEEE
    dtype: str | None = None  # its name in NumPy or ml_dtypes
    struct_code: str | None = None
    is_signed: bool = True
    stores_leading_bit: bool = False

    @property
    def width(self) -> int:
        return self._unsigned_width + 1 if self.is_signed else self._unsigned_width

    @property
    def _unsigned_width(self) -> int:
        return self.exponent_bits + (self.precision if self.stores_leading_bit else self.fraction_bits)

    @property
    def precision(self) -> int:
        return self.fraction_bits + 1

    def encode(self, value: float) -> int:
        """The bits of the nearest number, with ties to even."""
        if self.struct_code:
            try:
                return int.from_bytes(struct.pack("<" + self.struct_code, value), "little")
            except OverflowError:
                value = math.copysign(math.inf, value)
        negative = math.copysign(1, value) < 0
        if math.isnan(value):
            return self._pack(negative, self._nan)
        if math.isinf(value):
            return self._pack(negative, self._overflow)
        return self.encode_ratio(negative, *abs(value).as_integer_ratio())

    def encode_ratio(self, negative: bool, numerator: int, denominator: int) -> int:
        """As `encode`, for a magnitude that a Python float may not hold exactly."""
        magnitude = self._round(numerator, denominator) if numerator else 0
        if magnitude > self._largest:
            magnitude = self._overflow
        elif magnitude == 0 and (self.specials is Specials.NAN_NEGATIVE_ZERO or not self.is_signed):
            return 0  # there is no negative zero
        return self._pack(negative, magnitude)

    def decode(self, bits: int) -> float:
        """The nearest Python float."""
        if self.struct_code:
            return float(struct.unpack("<" + self.struct_code, bits.to_bytes(self.width // 8, "little"))[0])
        negative, magnitude = self._unpack(bits)
        if parts := self.split(bits):
            _, significand, exponent = parts
            try:
                value = float(significand << exponent) if exponent >= 0 else significand / (1 << -exponent)
            except OverflowError:
                value = math.inf
        else:
            value = math.inf if self.specials is Specials.IEEE and magnitude == self._overflow else math.nan
        return -value if negative else value

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        """The sign, significand and exponent of a finite number; None for any other."""
        negative, magnitude = self._unpack(bits)
        if magnitude > self._largest or (negative and not magnitude and self.specials is Specials.NAN_NEGATIVE_ZERO):
            return None
        biased, fraction = divmod(magnitude, 1 << self.fraction_bits)
        if biased >= self._least_normal:
            fraction |= 1 << self.fraction_bits
        return negative, fraction, max(biased, self._least_normal) - self.bias - self.fraction_bits

    # A "magnitude" is the exponent field followed by the fraction: it grows with the number.

    def _round(self, numerator: int, denominator: int) -> int:
        scale = numerator.bit_length() - denominator.bit_length()
        if numerator << max(-scale, 0) < denominator << max(scale, 0):
            scale -= 1
        biased = max(scale + self.bias, self._least_normal)
        shift = biased - self.bias - self.fraction_bits
        numerator, denominator = numerator << max(-shift, 0), denominator << max(shift, 0)
        significand, rest = divmod(numerator, denominator)
        if 2 * rest + (significand & 1) > denominator:  # past the half, or at it and odd
            significand += 1
        return max(((biased - 1) << self.fraction_bits) + significand, 0)

    def _pack(self, negative: bool, magnitude: int) -> int:
        if self.stores_leading_bit:
            biased, fraction = divmod(magnitude, 1 << self.fraction_bits)
            magnitude = (biased << 1 | (1 if biased else 0)) << self.fraction_bits | fraction
        if negative and not self.is_signed:
            return self._nan
        return magnitude | 1 << self._unsigned_width if negative else magnitude

    def _unpack(self, bits: int) -> tuple[bool, int]:
        negative, magnitude = divmod(bits, 1 << self._unsigned_width)
        if self.stores_leading_bit:
            biased, fraction = divmod(magnitude, 1 << self.fraction_bits)
            magnitude = (biased >> 1) << self.fraction_bits | fraction
        return bool(negative), magnitude

    @property
    def _least_normal(self) -> int:
        return 1 if self.fraction_bits else 0  # with no fraction there are no subnormals, and no zero

    @property
    def _largest(self) -> int:
        reserved = {Specials.IEEE: 1 << self.fraction_bits, Specials.NAN_ALL_ONES: 1}.get(self.specials, 0)
        return (1 << (self.exponent_bits + self.fraction_bits)) - 1 - reserved

    @property
    def _overflow(self) -> int:
        return self._largest if self.specials is Specials.NONE else self._largest + 1

    @property
    def _nan(self) -> int:
        return self._overflow | (1 << (self.fraction_bits - 1) if self.specials is Specials.IEEE else 0)


FORMATS = {
    "f4E2M1FN": FloatFormat(2, 1, 1, Specials.NONE, "float4_e2m1fn"),
    "f6E2M3FN": FloatFormat(2, 3, 1, Specials.NONE, "float6_e2m3fn"),
    "f6E3M2FN": FloatFormat(3, 2, 3, Specials.NONE, "float6_e3m2fn"),
    "f8E3M4": FloatFormat(3, 4, 3, Specials.IEEE, "float8_e3m4"),
    "f8E4M3": FloatFormat(4, 3, 7, Specials.IEEE, "float8_e4m3"),
    "f8E4M3FN": FloatFormat(4, 3, 7, Specials.NAN_ALL_ONES, "float8_e4m3fn"),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, Specials.NAN_NEGATIVE_ZERO, "float8_e4m3fnuz"),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, Specials.NAN_NEGATIVE_ZERO, "float8_e4m3b11fnuz"),
    "f8E5M2": FloatFormat(5, 2, 15, Specials.IEEE, "float8_e5m2"),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, Specials.NAN_NEGATIVE_ZERO, "float8_e5m2fnuz"),
    "f8E8M0FNU": FloatFormat(8, 0, 127, Specials.NAN_ALL_ONES, "float8_e8m0fnu", is_signed=False),
    "bf16": FloatFormat(8, 7, 127, dtype="bfloat16"),
    "f16": FloatFormat(5, 10, 15, dtype="float16", struct_code="e"),
    "tf32": FloatFormat(8, 10, 127),
    "f32": FloatFormat(8, 23, 127, dtype="float32", struct_code="f"),
    "f64": FloatFormat(11, 52, 1023, dtype="float64", struct_code="d"),
    "f80": FloatFormat(15, 63, 16383, stores_leading_bit=True),
    "f128": FloatFormat(15, 112, 16383),
}
