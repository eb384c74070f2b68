"""Numbers as every target reads them."""

import math

from elicitor.errors import ElicitorError

#: Keeps a typed value as it was typed, and hides the rounding error of arithmetic on it.
ALL_DIGITS = 15


def number(value: float, digits: int | None = None) -> str:
    """`value` in the strictest syntax of any target, which is that of BUGS.

    An exponent has a decimal point before it, and what has neither fits a 32-bit integer.
    """
    if not math.isfinite(value):
        raise ElicitorError(
            "A parameter is too large or too small to be written as code. "
            "Give the quantity in units that bring its values nearer to 1."
        )
    text = f"{value + 0.0:.{digits or ALL_DIGITS}g}"
    size = abs(float(text))
    if "e" not in text and size < 1e9:
        return text
    if 1 <= size < 1e9:
        return f"{float(text):.0f}"
    mantissa, exponent = f"{value:.{(digits or ALL_DIGITS) - 1}E}".split("E")
    whole, _, decimals = mantissa.partition(".")
    return f"{whole}.{decimals.rstrip('0') or '0'}E{int(exponent)}"


def bounds_of(support: tuple[float, float], lower: str, upper: str) -> list[str]:
    """Each finite end, after the text that introduces it."""
    ends = zip((lower, upper), support, strict=True)
    return [start + number(end) for start, end in ends if math.isfinite(end)]


def digits_for(sharpness: float) -> int:
    """Enough digits to keep a CDF within 1e-5.

    `sharpness` is about how far the CDF moves for each unit of relative error in a parameter.
    """
    return min(7 + max(0, math.ceil(math.log10(min(max(sharpness, 1), 1e20) / 10))), 17)
