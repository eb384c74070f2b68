"""Numbers and short lists as people type them into a field."""

import re
from collections.abc import Iterable

from elicitor.errors import ElicitorError
from elicitor.numerals import chance_in, exact, list_separator, parse, plain, significant


def read_number(text: str, *, in_percent: bool = False, whole: float | None = 1) -> float | None:
    """The typed number, or None for a blank. With `in_percent`, 5, 5% and 0.05 give 0.05.

    "1 in 20" is that share of `whole`, so 5 for a percentage.
    """
    if not (text := text.strip()):
        return None
    if chance_in(chance := text.removesuffix("%")):
        return significant(parse(chance) * (1 if in_percent else whole or 1), 15)
    value = parse(text.removesuffix("%") if in_percent else text)
    if value and not 1e-30 <= abs(value) <= 1e30:
        raise ElicitorError(
            f"{exact(value)} is beyond the sizes that can be used, 1e-30 to 1e30. Change the units."
        )
    if not in_percent:
        return value
    return value if 0 < abs(value) < 1 and not text.endswith("%") else significant(value / 100, 15)


def write_number(value: float | None, *, in_percent: bool = False) -> str:
    if value is None:
        return ""
    return f"{plain(100 * value, 4)}%" if in_percent else exact(value)


def read_names(text: str) -> list[str]:
    """Names between semicolons or, if there are none, between commas."""
    names = (name.strip() for name in text.split(";" if ";" in text else ","))
    return [name for name in names if name]


def write_names(names: Iterable[str]) -> str:
    listed = list(names)
    # A last semicolon keeps a lone name with a comma in one piece.
    return "; ".join(listed) + ";" * (len(listed) == 1)


def read_numbers(text: str) -> list[float]:
    """A bare comma separates only where it is not the decimal mark and nothing else does."""
    text = text.strip()
    marks = (";", ", ", " ", *("," if list_separator() == ", " else ""))
    mark = next((mark for mark in marks if mark in text), None)
    if mark in (" ", ",") and re.search(rf"\d{mark}0\d\d(?!\d)", text):
        raise ElicitorError(
            f"“{text:.40}” could mean one number or several. "
            "Leave out thousands separators, and put semicolons between the numbers."
        )
    return [parse(part) for part in text.split(mark) if part.strip()]


def write_numbers(values: Iterable[float]) -> str:
    return list_separator().join(map(exact, values))
