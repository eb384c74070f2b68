"""The numbers in cells, whose decimal mark is not known beforehand."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from elicitor.distributions import Floats
from elicitor.numerals import parse

#: Text with no space around it, or a workbook's number. An empty cell is "".
Cell = str | float

OTHER_MARK = {".": ",", ",": "."}

_CURRENCY = "$£€¥"
_AROUND = rf"[{_CURRENCY}%+− -]*"
#: Such as 1,234: it has three decimals, or else a thousands separator.
EITHER_WAY = re.compile(rf"^{_AROUND}[1-9]\d{{0,2}}([.,])\d{{3}}{_AROUND}$", re.MULTILINE)
_MARKED = re.compile(rf"{_AROUND}[\d.,' \u00a0\u202f]*([.,])\d+(?:[eE][+-]?\d+)?{_AROUND}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})+")
_PLAIN = re.compile(r"-?\d{1,15}(?:\.(?:\d\d?|\d{4,}))?", re.ASCII)
_NUMBER_LIKE = re.compile(
    rf"{_AROUND}[.,]?\d[\d.,' \u00a0\u202f]*(e[+-]?\d+| in [\d., ]+)?{_AROUND}|[+−-]?inf(inity)?",
    re.IGNORECASE,
)
_INFINITE = re.compile(r"([+−-]?)(inf|infinity|∞)", re.IGNORECASE)
_NOT_DIGITS = str.maketrans("", "", "0123456789+-eE\n")


def is_number(cell: Cell) -> bool:
    """Whether a cell looks like a number in some notation."""
    return not isinstance(cell, str) or (len(cell) < 60 and bool(_NUMBER_LIKE.fullmatch(cell)))


def marks_shown(cells: Iterable[Cell]) -> set[str]:
    """The decimal marks of the numbers that can be read only one way."""
    marks = set()
    for cell in cells:
        if isinstance(cell, str) and len(cell) < 60 and (number := _MARKED.fullmatch(cell)):
            last = number[1]
            if EITHER_WAY.match(cell):
                # Those who write $ or £ before a number write decimal points.
                marks |= {"."} if cell.startswith(("$", "£")) and last == "," else set()
            elif cell.count(last) == 1:
                marks.add(last)
            elif _GROUPED.fullmatch(cell.strip(f"{_CURRENCY}%+−- ")):
                marks.add(OTHER_MARK[last])
    return marks


def read_number(cell: Cell, mark: str | None, usual: str = ".") -> float:
    """A cell's number. With no `mark`, 1,234 is refused unless its mark is the `usual` one."""
    if not isinstance(cell, str) or _PLAIN.fullmatch(cell):
        return float(cell)
    return parse(re.sub(f"[{_CURRENCY}]", "", cell), mark=mark or usual, certain=bool(mark))


def without_percent(cell: Cell) -> Cell:
    return cell.removesuffix("%").rstrip() if isinstance(cell, str) else cell


def infinity_in(text: str) -> float | None:
    """For a bound that is written as -inf, Infinity or ∞."""
    if not (infinite := _INFINITE.fullmatch(text)):
        return None
    return math.inf if infinite[1] in ("", "+") else -math.inf


def plain_numbers(cells: Sequence[Cell], mark: str) -> Floats | None:
    """A whole column at once, if each cell is a plain number or empty, which gives NaN."""
    try:
        text = "\n".join(cells)  # type: ignore[arg-type]
    except TypeError:
        if any(type(cell) is not float and cell != "" for cell in cells):
            return None
    else:
        if text.translate(_NOT_DIGITS).strip(mark) or text.count("\n") >= len(cells):
            return None
        if mark == "," and "," in text:
            cells = text.replace(",", ".").split("\n")
    with suppress(ValueError):
        filled = [cell if cell != "" else "nan" for cell in cells] if "" in cells else cells
        values = np.fromiter(map(float, filled), float, len(cells))
        return None if np.isinf(values).any() else values
    return None
