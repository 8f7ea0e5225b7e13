"""Terraform's numbers: binary floating point with 512 bits, held exactly as an int or a fraction."""

import re
from typing import TYPE_CHECKING, TypeAlias

from tfbdd.plan.terraform.hcl.errors import Gap, HclError

if TYPE_CHECKING:
    from fractions import Fraction

Number: TypeAlias = "int | Fraction"

BITS = 512
_MAX_DIGITS = 1000
_MAX_BITS = 3400
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?")
_EXOTIC = r"[-+]?(?:[iI]nf|[0-9.]+[pP][-+]?[0-9]+)"


def ratio(top: "Number | float | str", bottom: "Number" = 1) -> "Fraction":
    # Few sources have a number that is not whole, and this import takes 3 ms.
    from fractions import Fraction

    return Fraction(top) / bottom


def out_of_range() -> Gap:
    return Gap(f"a number in it is infinite or has more than {_MAX_DIGITS} digits")


def _last_place(number: Number, bits: int) -> "Fraction":
    """Return what the last of its bits is worth."""
    top, bottom = abs(number.numerator), number.denominator
    exponent = top.bit_length() - bottom.bit_length()
    if abs(exponent) > _MAX_BITS:
        raise out_of_range()
    if ratio(top, bottom) >= ratio(2) ** exponent:
        exponent += 1
    return ratio(2) ** (exponent - bits)


def rounded(number: Number, bits: int = BITS) -> Number:
    """Return the nearest number that has only so many bits."""
    if number.denominator != 1 or number.numerator.bit_length() > bits:
        unit = _last_place(number, bits)
        number = round(number / unit) * unit
    return number.numerator if number.denominator == 1 else number


def parse_number(text: str) -> Number:
    written = _DECIMAL.fullmatch(text)
    if written is None:
        raise out_of_range() if re.fullmatch(_EXOTIC, text) else HclError("a number is required")
    if len(text) > _MAX_DIGITS or abs(int(written[1] or 0)) > _MAX_DIGITS:
        raise out_of_range()
    return rounded(int(text) if text.lstrip("+-").isdecimal() else ratio(text))


def with_decimals(scaled: int, places: int) -> str:
    """Spell an integer that stands for itself divided by ten to the power of `places`."""
    digits = str(abs(scaled)).rjust(places + 1, "0")
    sign = "-" if scaled < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places > 0 else sign + digits


def number_text(number: Number, bits: int = BITS) -> str:
    """Return the shortest decimal that reads back as this number, without an exponent."""
    if type(number) is int and number.bit_length() <= bits:
        return str(number)
    margin = _last_place(number, bits) / 2
    places = -len(str(abs(int(number))))
    while True:
        scale = ratio(10) ** places
        scaled = round(number * scale)
        if abs(scaled / scale - number) < margin:
            return with_decimals(scaled, places) if places > 0 else str(scaled * 10**-places)
        places += 1
