"""What the meaning of a table's numbers adds to the evidence about its decimal mark."""

import math
from collections.abc import Sequence
from contextlib import suppress

from elicitor.errors import ElicitorError
from elicitor.io.importers.meanings import Meaning
from elicitor.io.importers.parts import is_part
from elicitor.io.layouts import Inquiry
from elicitor.io.layouts.block import Block
from elicitor.io.layouts.numbers import decimal_mark
from elicitor.io.tables import Cell, is_number
from elicitor.io.tables.notation import (
    EITHER_WAY,
    OTHER_MARK,
    marks_shown,
    read_number,
    without_percent,
)

_NUMERIC = ("lower", "upper", "true value", "value", "chips", "bin from", "bin to")
_RISING = {"lowest": -1.0, "low": -1.0, "best": 0.5, "mode": 0.5, "high": 2.0, "highest": 2.0}
_MOST_ROWS = 2000


def mark_of(block: Block, roles: Sequence[Meaning], inquiry: Inquiry) -> str:
    columns = [c for c, role in enumerate(roles) if is_part(role.key) or role.key in _NUMERIC]
    return decimal_mark(block, columns, inquiry, lambda marks: _reviewed(block, roles, marks))


def _reviewed(block: Block, roles: Sequence[Meaning], marks: set[str]) -> set[str]:
    answers: dict[str, list[tuple[float, int]]] = {}
    for column, (key, name, _) in enumerate(roles):
        rank = key if isinstance(key, float) else 0.5 if key == "value" else _RISING.get(str(key))
        if rank is not None:
            answers.setdefault(name, []).append((rank, column))
    named = [block.columns[c] for c, role in enumerate(roles) if role.key == "quantity"]
    by_quantity: dict[tuple[Cell, ...], list[list[Cell]]] = {}
    for name, ranked in answers.items():
        for index in range(min(len(block.rows), _MOST_ROWS)):
            cells = [block.columns[column][index] for _, column in sorted(ranked)]
            quantity = (name, *(names[index] for names in named))
            by_quantity.setdefault(quantity, []).append(list(filter(is_number, cells)))
    for rows in by_quantity.values():
        with suppress(ElicitorError):
            marks = marks | _shown_by(rows, marks)
    return marks


def _shown_by(rows: Sequence[Sequence[Cell]], marks: set[str]) -> set[str]:
    """From the order of each answer, and from what others said of the same quantity."""
    shown: set[str] = set()
    sure = [abs(_number(c, ".")) for row in rows if not _doubtful_mark(row) for c in row]
    for row in rows:
        if own := _doubtful_mark(row):
            readings = {mark: [_number(cell, mark) for cell in row] for mark in ".,"}
            rising = {mark for mark, values in readings.items() if values == sorted(values)}
            if len(rising) == 1:
                shown |= rising
            elif OTHER_MARK[own] in marks and not marks_shown(row) and any(sure):
                # One expert's 1,2 does not make another's 1.125 a thousand times as large.
                middle = math.log(max(sure))
                near = min(
                    readings, key=lambda m: abs(math.log(max(map(abs, readings[m]))) - middle)
                )
                shown.add(near)
    return shown


def _doubtful_mark(row: Sequence[Cell]) -> str:
    found = (EITHER_WAY.match(cell) for cell in row if isinstance(cell, str))
    return next((match[1] for match in found if match), "")


def _number(cell: Cell, mark: str) -> float:
    return read_number(without_percent(cell), mark)
