"""Numbers as people read and type them, and the words around them. Exports write their own."""

import math
import numbers
import re
from collections.abc import Iterable
from string import ascii_uppercase

from elicitor.errors import ElicitorError

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
_CHANCE = re.compile(
    r"([\d.,]+) +(?:in|out of) +(\d[\d.,' ]*?(?:e\d+)?) ?(thousand|million|billion)?", re.IGNORECASE
)
_THOUSANDS = r"(?<=\d)[.,' ](?=\d{3}(?!\d))"
_MULTIPLES = {"": 1, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_decimal_mark = "."


def use_decimal_mark(mark: str) -> None:
    """Show and read numbers with this mark from now on. The window sets it from the locale."""
    global _decimal_mark
    _decimal_mark = "," if mark == "," else "."


def decimal_mark() -> str:
    return _decimal_mark


def list_separator() -> str:
    return "; " if _decimal_mark == "," else ", "


def checked(value: object, name: str) -> float:
    """`value` as a float, if it is a finite number."""
    if type(value) is float and math.isfinite(value):
        return value
    if isinstance(value, (float, int, numbers.Real)) and not isinstance(value, bool):
        try:
            if math.isfinite(value):
                return float(value)
        except OverflowError:
            pass
    raise ElicitorError(f"{name} must be a finite number, but is {value!r:.40}.")


def positive(value: object, name: str) -> float:
    """`value` as a float, if it is a finite number above 0."""
    if (number := checked(value, name)) <= 0:
        raise ElicitorError(f"{name} must be above 0, but is {exact(number)}.")
    return number


def check_share(value: float, name: str, example: float) -> None:
    """It must lie strictly between 0 and 1. The remedy shows how to write the `example`."""
    if not 0 < checked(value, name) < 1:
        raise ElicitorError(
            f"{name} must be between 0 and 1, but is {exact(value)}. "
            f"Write {example:.0%} as {example}."
        )


def check_level(level: float) -> None:
    check_share(level, "The interval's probability", 0.95)


def required(value: float | None, what: str = "a number") -> float:
    """What was typed in a field that may not be left blank."""
    if value is None:
        raise ElicitorError(f"It cannot be blank. Type {what}, or press Escape.")
    return value


def significant(value: float, digits: int) -> float:
    """`value` rounded to `digits` significant digits.

    >>> significant(1234.5, 2)
    1200.0
    """
    return float(f"{value:.{digits}g}")


def rounded_like(value: float, unit: float, digits: int) -> float:
    """`value` rounded at the place where `unit`, above 0, has `digits` significant digits.

    >>> rounded_like(1234.567, 2.5, 2)
    1234.6
    """
    return float(round(value, digits - 1 - math.floor(math.log10(unit)))) + 0.0


def digits_to_resolve(value: float, spread: float) -> int:
    """Significant digits, 3 or more, that tell `value` from numbers a part of `spread` away.

    >>> digits_to_resolve(0.57, 0.3), digits_to_resolve(1990.4, 1.5)
    (3, 6)
    """
    return 3 + int(math.log10(min(abs(value) / spread, 1e14))) if abs(value) > spread > 0 else 3


def plain(value: float, digits: int = 3, *, mark: str | None = None) -> str:
    """`value` to `digits` significant digits, keeping every digit before the decimal mark."""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    text = f"{value + 0.0:.{digits}g}"
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{value:.0f}" if 0 < int(exponent) < 9 else f"{mantissa}e{int(exponent)}"
    return text.replace(".", mark or _decimal_mark)


def fixed(value: float, places: int) -> str:
    """Trailing zeros stay, so that a column of figures lines up."""
    return f"{value:.{places}f}".replace(".", _decimal_mark)


def exact(value: float, *, mark: str | None = None) -> str:
    """`value` with all the digits that someone could have typed."""
    return plain(value, 12, mark=mark)


def percent(probability: float, *, mark: str | None = None) -> str:
    """A probability in percent. Only an impossibility reads 0%, and only a certainty 100%."""
    tail = 100 * min(probability, 1 - probability)
    if 0 < tail < 0.001:
        near, word = (0.001, "under") if probability < 0.5 else (99.999, "over")
        return f"{word} {exact(near, mark=mark)}%"
    places = 1 if tail >= 1 or tail <= 0 else 1 - math.floor(math.log10(tail))
    return f"{exact(round(100 * probability, places), mark=mark)}%"


def letter(index: int) -> str:
    """An expert's letter, or a spreadsheet's column, counted from 0.

    >>> [letter(index) for index in (0, 25, 26, 701, 702)]
    ['A', 'Z', 'AA', 'ZZ', 'AAA']
    """
    return (letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def counted(number: float, singular: str, plural: str = "", *, digits: int = 6) -> str:
    return f"{plain(number, digits)} {singular if number == 1 else plural or singular + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the case of names and units alone."""
    return text[:1].upper() + text[1:]


def in_a_list(texts: Iterable[str]) -> str:
    """One or more, as in "a, b and c"."""
    *first, last = texts
    return f"{', '.join(first)} and {last}" if first else last


def abridged(text: str, most: int) -> str:
    """`text` in at most so many characters."""
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def one_line(text: str) -> str:
    """`text` without line breaks, control characters or anything else invisible."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def with_units(text: str, units: str) -> str:
    return f"{text}{units}" if units in ("", "%", "‰", "°") else f"{text} {units}"


def chance_in(text: str) -> re.Match[str] | None:
    """The parts of a chance such as "1 in 200", if `text` is one."""
    return _CHANCE.fullmatch(re.sub(r" in (a|one) ", " in 1 ", text.strip()[:80], flags=re.I))


def parse(text: str, *, mark: str | None = None, certain: bool = False) -> float:
    """Read a typed number, written with a decimal point or a decimal comma.

    `mark` is the decimal mark that the writer is known to use. The other one is accepted too,
    except where it could equally separate thousands, as in 1,234. If `mark` is `certain`, it does
    separate them. A chance may be written as "1 in 10,000".

    >>> parse("1 in 10,000"), parse("2,5"), parse("1.250", mark=",", certain=True)
    (0.0001, 2.5, 1250.0)
    """
    mark = mark or _decimal_mark
    other = "," if mark == "." else "."
    typed = text.translate(_TYPOGRAPHY).strip()
    if chance := chance_in(typed):
        # Nobody says "1 in 10.000" to mean one in ten.
        part, whole = parse(chance[1], mark=mark), parse(re.sub(_THOUSANDS, "", chance[2]))
        whole *= _MULTIPLES[(chance[3] or "").lower()]
        if not 0 <= part <= whole or whole == 0:
            raise ElicitorError(f"“{typed:.40}” is not a chance. Write one such as 1 in 200.")
        return part / whole
    digits = typed.replace(",", ".")
    for group, decimal in ((other, mark), (mark, other), (" ", ".,"), ("'", ".,")):
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}([{group}]\d{{3}})+([{decimal}]\d*)?", typed):
            if group in " '" or sum(map(typed.count, ".,")) > 1 or (certain and group == other):
                digits = typed.replace(group, "").replace(",", ".")
            elif group == other:
                raise ElicitorError(
                    f"“{typed}” could mean {typed.replace(other, '')} or "
                    f"{typed.replace(other, mark)}. Write the one that you mean."
                )
            break
    if not _NUMBER.fullmatch(digits):
        raise ElicitorError(f"“{typed:.40}” is not a number. Write one such as 12 or 0{mark}5.")
    if math.isinf(value := float(digits)):
        raise ElicitorError(f"“{typed:.40}” is too large. Use larger units.")
    return value
